//! What the user did, and who gets it: a menu, a panel or the fight.

mod mouse;
mod pad;
mod routing;

use egui::{Pos2, Vec2};
use macroquad::input::KeyCode;

pub use mouse::Mouse;
pub use pad::{Pad, PadState};

use super::{
    App, Keyholder,
    menus::Page,
    session::{analog::Analog, controller::Switch},
};
use crate::view::{
    keys::{Control, Device, Key},
    list::Nav,
};

/// One thing that the user did. Places are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key went down.
    Down(KeyCode),
    /// A key that is being held went down again.
    Repeat(KeyCode),
    /// A key came up.
    Up(KeyCode),
    /// Ctrl+Z, or its like. It works even where letters are being typed.
    Undo,
    /// Ctrl+Y, or its like.
    Redo,
    /// A letter was typed. It comes straight after its key.
    Text(char),
    /// What a key types with no modifier, in the user's layout.
    Legend(KeyCode, char),
    /// The pointer moved.
    Pointer(Pos2),
    /// The main button went down, or came up.
    Button(Pos2, bool),
    /// The other button did.
    SecondButton(bool),
    /// The pad is in a new state, or has been unplugged.
    Pad(Option<PadState>),
    /// The wheel turned: 1 for a notch up, -1 for a notch down.
    Wheel(f32),
    /// The window lost the keys.
    Blur,
    /// It has them again.
    Focus,
}

impl Input {
    /// egui gets only the mouse. Keys go through [`Nav`], so no widget can take one from the fight.
    pub(super) fn for_egui(self, pixels_per_point: f32) -> Option<egui::Event> {
        let modifiers = egui::Modifiers::NONE;
        Some(match self {
            Self::Pointer(at) => egui::Event::PointerMoved(at / pixels_per_point),
            Self::Button(at, pressed) => egui::Event::PointerButton {
                pos: at / pixels_per_point,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers,
            },
            Self::Wheel(notches) => egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: Vec2::Y * notches,
                modifiers,
            },
            _ => return None,
        })
    }
}

/// When a device's buttons were last pressed. The result screen ignores a button that is being mashed.
#[derive(Default)]
struct Presses(Option<f32>);

impl Presses {
    /// Notes a press, and says whether it came hard upon the last.
    fn note(&mut self, now: f32) -> bool {
        const MASHING_SECONDS: f32 = 0.5;
        self.0.replace(now).is_some_and(|then| now - then < MASHING_SECONDS)
    }
}

impl App {
    pub(super) fn handle(&mut self, input: &Input) {
        let (echo, menu) = (std::mem::take(&mut self.echo), self.shell.menus.top());
        match *input {
            Input::Down(key) => self.key(key, false),
            Input::Repeat(key) => self.key(key, true),
            Input::Up(key) => self.release(Switch::Key(key)),
            Input::Undo | Input::Redo if menu.is_none() => {
                self.control(if *input == Input::Undo { Control::Undo } else { Control::Redo })
            }
            Input::Text(letter) if !echo && !letter.is_control() => match menu {
                Some(Page::Commands) => self.menu_key(Nav::Text(letter)),
                None if self.shell.panels.takes_letters() => self.panel_key(Nav::Text(letter)),
                _ => {}
            },
            Input::Legend(code, letter) => {
                Key::new(code).into_iter().for_each(|key| self.shell.caps.learn(key, letter))
            }
            Input::Pointer(at) => self.move_mouse(at),
            Input::Button(at, down) => {
                self.move_mouse(at);
                self.click(Control::Attack, down);
            }
            Input::SecondButton(down) => self.click(Control::Heavy, down),
            Input::Pad(state) if state.is_none() || !self.shell.pad.elsewhere => {
                self.read_pad(state)
            }
            Input::Focus => self.shell.pad.elsewhere = false,
            Input::Blur => {
                self.read_pad(Some(PadState::default()));
                self.shell.pad.elsewhere = true;
                if let Some(session) = self.session_mut() {
                    session.controller.release_all();
                    session.pause();
                }
                self.keep();
            }
            _ => {}
        }
    }

    /// Acts on what is held and does not only happen: the sticks, and the pointer.
    pub(super) fn follow_hands(&mut self) {
        self.echo = false;
        self.repeat_pad();
        self.shell.mouse.plays = self.mouse_may_play();
        let analog = match self.shell.caps.device {
            Device::Keys => Analog::default(),
            Device::Mouse => self.mouse_analog(),
            Device::Pad => self.shell.pad.analog(),
        };
        let has_the_keys = self.keyholder() == Keyholder::Fight;
        if let Some(session) = self.session_mut() {
            session.controller.steer(analog);
            if !has_the_keys {
                session.controller.release_all();
            }
        }
    }

    /// A pad that is in use stays the device, whatever else is touched.
    fn turn_to(&mut self, device: Device) {
        let device = if self.shell.pad.is_in_use() { Device::Pad } else { device };
        self.shell.caps.device = device;
        self.shell.mouse.has_attacked &= device == Device::Mouse;
    }

    fn release(&mut self, switch: Switch) {
        self.session_mut().into_iter().for_each(|it| it.controller.release(switch));
    }
}
