//! What the keyboard and the mouse did, and who gets each key: a menu, a panel or the fight.

use egui::{Pos2, Vec2};
use macroquad::input::KeyCode;

use super::{
    App,
    menus::Page,
    pad::{self, Pad},
};
use crate::view::{
    keys::{Control, Key},
    list::Nav,
    panel,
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
    /// A letter was typed.
    Text(char),
    /// The pointer moved.
    Pointer(Pos2),
    /// The main button went down, or came up.
    Button(Pos2, bool),
    /// The wheel turned: 1 for a notch up, -1 for a notch down.
    Wheel(f32),
    /// The window lost the keys.
    Blur,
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

/// These keys mean the same in every menu and panel, however the controls are bound.
fn nav(key: KeyCode) -> Option<Nav> {
    Some(match key {
        KeyCode::Up => Nav::Up,
        KeyCode::Down => Nav::Down,
        KeyCode::Left => Nav::Left,
        KeyCode::Right => Nav::Right,
        KeyCode::PageUp => Nav::PageUp,
        KeyCode::PageDown => Nav::PageDown,
        KeyCode::Enter | KeyCode::KpEnter => Nav::Accept,
        KeyCode::Escape => Nav::Back,
        KeyCode::Tab => Nav::Next,
        KeyCode::Backspace => Nav::Backspace,
        KeyCode::Delete => Nav::Delete,
        _ => return None,
    })
}

/// The walking keys steer a menu too. Attack and dash do not accept: a player who is still
/// mashing them when the result comes up would dismiss it.
fn menu_nav(control: Control) -> Option<Nav> {
    match control {
        Control::WalkUp => Some(Nav::Up),
        Control::WalkDown => Some(Nav::Down),
        Control::WalkLeft => Some(Nav::Left),
        Control::WalkRight => Some(Nav::Right),
        _ => None,
    }
}

impl App {
    pub(super) fn handle(&mut self, input: &Input) {
        let echo = self.echo.take();
        match *input {
            Input::Down(key) => self.key(key, false),
            Input::Repeat(key) => self.key(key, true),
            Input::Up(key) => {
                if let Some(session) = self.session_mut() {
                    session.pad.release(key);
                }
            }
            Input::Text(letter) if self.menus.is_empty() && self.panels.focused => {
                let echoes = echo == Some(letter.to_uppercase().to_string());
                if !echoes && !letter.is_control() {
                    self.panel_key(Nav::Text(letter));
                }
            }
            Input::Blur => {
                if let Some(session) = self.session_mut() {
                    session.pad.release_all();
                    session.pause();
                }
            }
            _ => {}
        }
    }

    fn key(&mut self, key: KeyCode, repeat: bool) {
        let control = self.settings.keys.control(key);
        let nav = nav(key).filter(|nav| !(repeat && matches!(nav, Nav::Accept | Nav::Back)));
        if let Some(menu) = self.menus.last() {
            match (menu.page, control) {
                (Page::Rebind { .. }, _) if repeat => {}
                (Page::Rebind { control, second }, _) if key != KeyCode::Escape => {
                    self.rebind(control, second, key)
                }
                (Page::Result, Some(Control::Restart)) if !repeat => self.retry(),
                (Page::Help, Some(Control::Help)) if !repeat => self.menu_key(Nav::Back),
                (Page::Title | Page::Pause, Some(Control::Help)) if !repeat => {
                    self.show_menu(Page::Help)
                }
                (Page::Result, _) if repeat => {}
                _ => nav
                    .or(control.and_then(menu_nav))
                    .into_iter()
                    .for_each(|nav| self.menu_key(nav)),
            }
        } else if self.panels.focused {
            match (nav, control.and_then(pad::heading), &self.game) {
                (Some(nav), ..) => self.panel_key(nav),
                (_, Some(way), Some(game)) if self.panels.page == panel::Page::Sandbox => {
                    self.panels.sandbox.nudge(way, game.session.timeline().sim());
                }
                _ => {}
            }
        } else if nav == Some(Nav::Back) {
            self.show_menu(Page::Pause);
        } else if let Some(control) = control {
            self.fight_key(key, control, repeat);
        }
    }

    fn fight_key(&mut self, key: KeyCode, control: Control, repeat: bool) {
        if Pad::plays(control) {
            // A repeat may be the first that is heard of a key that was held through a menu.
            if let Some(session) =
                self.session_mut().filter(|it| !repeat || it.pad.lacks(key, control))
            {
                session.pad.press(key, control);
            }
        } else if !repeat || control.scrubs() {
            self.control(control);
            // A browser sends the letter after the key, by when the panel is listening.
            self.echo = Key::new(key).map(Key::cap);
        }
    }

    pub(super) fn panel_key(&mut self, nav: Nav) {
        let intent = self
            .game
            .as_ref()
            .and_then(|game| self.panels.key(nav, &game.bench(&self.settings.keys)));
        intent.into_iter().for_each(|intent| self.intend(intent));
    }
}
