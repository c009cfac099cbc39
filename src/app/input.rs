//! What the keyboard and the mouse did, and who gets each key: a menu, a panel or the fight.

use egui::{Pos2, Vec2};
use macroquad::input::KeyCode;

use super::{
    App, Source,
    game::Mode,
    lessons::LESSONS,
    menus::Page,
    session::pad::{self, Pad},
};
use crate::view::{
    keys::{Control, Key},
    list::Nav,
    panel::Page as Panel,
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

/// The controls that work while the sandbox or the Moves panel has the keys. The others are about a fight's time.
fn works_while_building(control: Control) -> bool {
    use Control::*;
    matches!(
        control,
        Undo | Redo
            | CopyLink
            | ZoomIn
            | ZoomOut
            | Help
            | Pause
            | Tune
            | Moves
            | Sandbox
            | Inspect
            | Lab
    )
}

impl App {
    pub(super) fn handle(&mut self, input: &Input) {
        let (echo, in_menu) = (self.echo.take(), self.shell.menus.top().is_some());
        match *input {
            Input::Down(key) => self.key(key, false),
            Input::Repeat(key) => self.key(key, true),
            Input::Up(key) => self.session_mut().into_iter().for_each(|it| it.pad.release(key)),
            Input::Undo if !in_menu => self.control(Control::Undo),
            Input::Redo if !in_menu => self.control(Control::Redo),
            Input::Text(letter) if !in_menu && self.shell.panels.takes_letters() => {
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
                self.keep();
            }
            _ => {}
        }
    }

    fn key(&mut self, key: KeyCode, repeat: bool) {
        let control = self.shell.settings.keys.control(key);
        let nav = nav(key).filter(|nav| !(repeat && matches!(nav, Nav::Accept | Nav::Back)));
        let once = control.filter(|it| !repeat || it.repeats());
        if let Some(page) = self.shell.menus.top() {
            match (page, once) {
                (Page::Rebind { .. } | Page::Result, _) if repeat => {}
                (Page::Rebind { .. }, _) if matches!(nav, Some(Nav::Accept | Nav::Back)) => {
                    self.menu_key(Nav::Back)
                }
                (Page::Rebind { .. }, _) => self.rebind(key),
                (Page::Help, Some(Control::Help)) => self.menu_key(Nav::Back),
                (Page::Title | Page::Pause | Page::Result, Some(Control::Help)) => {
                    self.shell.menus.open(Page::Help)
                }
                (Page::Result, Some(it @ Control::Restart))
                | (
                    Page::Result | Page::Pause,
                    Some(it @ (Control::SaveReplay | Control::CopyLink | Control::CopyReplayLink)),
                ) => {
                    self.control(it);
                }
                _ => nav
                    .or(control.and_then(menu_nav))
                    .into_iter()
                    .for_each(|nav| self.menu_key(nav)),
            }
        } else if self.shell.panels.takes_letters() {
            nav.into_iter().for_each(|nav| self.panel_key(nav));
        } else if let Some(panel @ (Panel::Sandbox | Panel::Moves)) = self.shell.panels.focus() {
            // A move's loop has its own time, and overlays.
            let of_the_loop =
                |it| panel == Panel::Moves && (it == Control::Slow || it >= Control::AllOverlays);
            let works = once.filter(|&it| works_while_building(it) || of_the_loop(it));
            match (nav, control.and_then(pad::heading), works) {
                (None | Some(Nav::Backspace | Nav::Next), _, Some(control)) => {
                    self.control_by(key, control)
                }
                (Some(nav), ..) => self.panel_key(nav),
                (_, Some(way), _) if panel == Panel::Moves => self.nudge_strike(way),
                (_, Some(way), _) => self.shell.panels.sandbox.nudge(way),
                _ => {}
            }
        } else if let Some(game) = &mut self.game {
            let decided =
                game.mode == Mode::Trials && game.session.timeline().sim().outcome().is_some();
            match (control, once, game.mode) {
                _ if nav == Some(Nav::Back) => {
                    self.shell.menus.open(if decided { Page::Result } else { Page::Pause })
                }
                // A repeat may be the first that is heard of a key that was held through a menu.
                (Some(control), ..)
                    if Pad::plays(control) && (!repeat || game.session.pad.lacks(key, control)) =>
                {
                    game.session.pad.press(key, control);
                }
                (_, Some(Control::TakeOver), Mode::Lesson(index))
                    if !game.session.in_the_past() =>
                {
                    match LESSONS.get(index + 1) {
                        Some(next) => self.open_or_warn(Source::BuiltIn(next.scenario.clone())),
                        None => self.shell.menus.open(Page::LessonsDone),
                    }
                }
                (_, Some(control), _) => self.control_by(key, control),
                _ => {}
            }
        }
    }

    fn control_by(&mut self, key: KeyCode, control: Control) {
        self.control(control);
        // A browser sends the letter after the key, by when a panel may be listening.
        self.echo = Key::new(key).map(Key::cap);
    }

    fn control(&mut self, control: Control) {
        self.game.iter_mut().for_each(|game| game.control(control, &mut self.shell));
    }

    fn nudge_strike(&mut self, way: glam::Vec2) {
        let (Some(game), shell) = (&mut self.game, &mut self.shell) else { return };
        if let Some(intent) = shell.panels.moves.nudge(way, game.draft()) {
            game.intend(intent, shell);
        }
    }

    fn panel_key(&mut self, nav: Nav) {
        let (Some(game), shell) = (&mut self.game, &mut self.shell) else { return };
        if let Some(intent) = shell.panels.key(nav, &game.lab(&shell.settings.keys)) {
            game.intend(intent, shell);
        }
    }
}
