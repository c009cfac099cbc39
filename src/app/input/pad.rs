//! A gamepad: its buttons become presses, and its sticks walk, aim and work the menus.

use glam::Vec2;
use strum::VariantArray;

use super::Presses;
use crate::{
    app::{
        App, Keyholder,
        menus::Page,
        session::{
            analog::{Aim, Analog},
            controller::Switch,
        },
    },
    view::{
        keys::{Button, Device},
        list::Nav,
    },
};

/// As shares of a stick's throw: where a walk begins and is at full speed, where an aim begins, and
/// where a stick counts as an arrow key. A stick that is let go swings past its rest, and must not
/// turn the aim about.
const DEAD_ZONE: f32 = 0.2;
const FULL: f32 = 0.9;
const AIMS: f32 = 0.45;
const STEERS: f32 = 0.6;
/// In seconds: when a held direction first repeats, and how often after that.
const FIRST_REPEAT: f32 = 0.35;
const REPEAT: f32 = 0.09;

/// A pad at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PadState {
    /// A bit for each [`Button`] that is down, the first lowest.
    pub buttons: u16,
    /// The left stick, with y up.
    pub left: Vec2,
    /// The right stick.
    pub right: Vec2,
}

impl PadState {
    /// With some buttons down, and the sticks at rest.
    pub fn holding(buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons = buttons.into_iter().fold(0, |bits, it| bits | 1 << it as u16);
        Self { buttons, ..Self::default() }
    }

    fn holds(self, button: Button) -> bool {
        self.buttons & 1 << button as u16 != 0
    }

    /// Whether a hand is on it.
    pub fn is_in_use(self) -> bool {
        self.buttons != 0 || self.left.length().max(self.right.length()) > AIMS
    }

    /// The way that the cross or the left stick points.
    fn arrow(self) -> Option<Nav> {
        let leans = |way: Vec2| self.left.length() > STEERS && self.left.normalize().dot(way) > 0.7;
        let ways = [
            (Button::Up, Vec2::Y, Nav::Up),
            (Button::Down, Vec2::NEG_Y, Nav::Down),
            (Button::Left, Vec2::NEG_X, Nav::Left),
            (Button::Right, Vec2::X, Nav::Right),
        ];
        ways.into_iter().find(|&(button, way, _)| self.holds(button) || leans(way)).map(|it| it.2)
    }
}

/// What is known of the pad.
#[derive(Default)]
pub struct Pad {
    state: PadState,
    /// Whether another window has the focus. The system tells every program of a pad.
    pub(super) elsewhere: bool,
    /// When the direction that is held in a menu next repeats.
    repeats: Option<f32>,
    presses: Presses,
}

impl Pad {
    pub(super) fn is_in_use(&self) -> bool {
        self.state.is_in_use()
    }

    pub(super) fn analog(&self) -> Analog {
        let PadState { left, right, .. } = self.state;
        let pace = ((left.length() - DEAD_ZONE) / (FULL - DEAD_ZONE)).clamp(0.0, 1.0);
        let aim = if right.length() > AIMS { Aim::Along(right) } else { Aim::Walk };
        Analog { walk: left.normalize_or_zero() * pace, aim }
    }
}

impl App {
    pub(super) fn read_pad(&mut self, state: Option<PadState>) {
        let new = state.unwrap_or_default();
        let old = std::mem::replace(&mut self.shell.pad.state, new);
        if new.is_in_use() {
            self.turn_to(Device::Pad);
        }
        let binding = matches!(self.shell.menus.top(), Some(Page::Rebind(_)));
        if new.arrow() != old.arrow() {
            let steers = new.arrow().filter(|_| self.keyholder() != Keyholder::Fight && !binding);
            self.shell.pad.repeats = steers.map(|_| self.age + FIRST_REPEAT);
            steers.into_iter().for_each(|nav| self.steer(nav));
        }
        for &button in Button::VARIANTS {
            match (old.holds(button), new.holds(button)) {
                (false, true) => self.press(button),
                (true, false) => self.release(Switch::Pad(button)),
                _ => {}
            }
        }
        if state.is_none() && self.shell.caps.device == Device::Pad {
            self.turn_to(Device::Keys);
            self.shell.notices.warn("The pad has been unplugged.");
            if self.keyholder() == Keyholder::Fight {
                self.shell.menus.open(Page::Pause);
            }
        }
    }

    fn press(&mut self, button: Button) {
        let mashed = self.shell.pad.presses.note(self.age);
        let nav = match button {
            Button::South | Button::East
                if mashed && self.shell.menus.top() == Some(Page::Result) =>
            {
                return;
            }
            Button::South => Some(Nav::Accept),
            Button::East | Button::Start => Some(Nav::Back),
            Button::Up | Button::Down | Button::Left | Button::Right
                if self.shell.pad.repeats.is_some() =>
            {
                return self.shell.pad.presses = Presses::default();
            }
            _ => None,
        };
        self.route(Switch::Pad(button), nav, self.shell.settings.buttons.control(button), false);
    }

    fn steer(&mut self, nav: Nav) {
        match self.keyholder() {
            Keyholder::Menu => self.menu_key(nav),
            Keyholder::Fight => {}
            _ => self.panel_key(nav),
        }
    }

    /// Repeats a direction that is held in a menu or a panel.
    pub(super) fn repeat_pad(&mut self) {
        let pad = &mut self.shell.pad;
        if let Some(nav) =
            pad.state.arrow().filter(|_| pad.repeats.is_some_and(|it| it <= self.age))
        {
            pad.repeats = Some(self.age + REPEAT);
            self.steer(nav);
        }
    }
}
