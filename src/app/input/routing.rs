//! Who gets each press of a key or a button.

use macroquad::input::KeyCode;

use crate::{
    app::{
        App, Source,
        game::Mode,
        lessons::LESSONS,
        menus::Page,
        session::controller::{self, Controller, Switch},
    },
    view::{
        keys::{Button, Control, Device, Key},
        list::Nav,
        panel::Page as Panel,
    },
};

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

/// Whether a control works while the sandbox or the Moves panel has the keys. The others are about a
/// fight's time.
fn works_in(panel: Panel, control: Control) -> bool {
    use Control::*;
    match control {
        Undo | Redo | CopyLink | ZoomIn | ZoomOut | Help | Commands | Pause => true,
        Tune | Moves | Sandbox | Inspect | Lab => true,
        // A move's loop has its own time, and overlays.
        _ => panel == Panel::Moves && (control == Slow || control >= AllOverlays),
    }
}

impl App {
    pub(super) fn key(&mut self, code: KeyCode, repeat: bool) {
        let control = Key::new(code).and_then(|key| self.shell.settings.keys.control(key));
        let attacks = match control {
            Some(Control::Attack | Control::Heavy | Control::KeepAim) => true,
            Some(Control::Bomb | Control::Trap | Control::Gorgon) => !self.shell.mouse.has_attacked,
            _ => false,
        };
        if self.shell.caps.device == Device::Pad || (attacks && self.shell.mouse.is_idle(self.age))
        {
            self.turn_to(Device::Keys);
        }
        self.route(Switch::Key(code), nav(code), control, repeat);
    }

    /// Gives a press to whoever has the keys: as `nav` to a menu or a panel, or else as `control`.
    pub(super) fn route(
        &mut self,
        switch: Switch,
        nav: Option<Nav>,
        control: Option<Control>,
        repeat: bool,
    ) {
        let nav = nav.filter(|nav| !(repeat && matches!(nav, Nav::Accept | Nav::Back)));
        let once = control.filter(|it| !repeat || it.repeats());
        if let Some(page) = self.shell.menus.top() {
            // A pad's buttons have other meanings in a menu.
            match (page, once.filter(|_| nav.is_none() || matches!(switch, Switch::Key(_)))) {
                (Page::Rebind(_) | Page::Result, _) if repeat => {}
                (Page::Rebind(_), _) => self.rebind(switch, nav),
                // There, letters are for the search.
                (Page::Commands, _) => nav.into_iter().for_each(|nav| self.menu_key(nav)),
                (Page::Help, Some(Control::Help))
                | (Page::Overlays, Some(Control::OverlayMenu)) => self.menu_key(Nav::Back),
                (Page::Title | Page::Pause | Page::Result, Some(Control::Help)) => {
                    self.shell.menus.open(Page::Help)
                }
                (Page::Pause, Some(it @ (Control::Commands | Control::OverlayMenu))) => {
                    self.control(it)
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
            let works = once.filter(|&it| works_in(panel, it));
            match (nav, control.and_then(controller::heading), works) {
                (None | Some(Nav::Backspace | Nav::Next), _, Some(control)) => {
                    self.control(control)
                }
                (Some(nav), ..) => self.panel_key(nav),
                (_, Some(way), _) if panel == Panel::Moves => self.nudge_strike(way),
                (_, Some(way), _) => self.shell.panels.sandbox.nudge(way),
                _ => {}
            }
        } else if let Some(game) = &mut self.game {
            let decided =
                game.mode == Mode::Trials && game.session.timeline().sim().outcome().is_some();
            match (control, once) {
                _ if [Switch::Key(KeyCode::Escape), Switch::Pad(Button::Start)]
                    .contains(&switch)
                    && !repeat =>
                {
                    self.shell.menus.open(if decided { Page::Result } else { Page::Pause })
                }
                // A repeat may be the first that is heard of a key that was held through a menu.
                (Some(control), _)
                    if Controller::plays(control)
                        && (!repeat || game.session.controller.lacks(switch, control)) =>
                {
                    game.session.controller.press(switch, control);
                }
                (_, Some(control)) => self.control(control),
                _ => {}
            }
        }
    }

    /// Acts on a control that is not one of those that play.
    pub(in crate::app) fn control(&mut self, control: Control) {
        let Some(game) = &mut self.game else { return };
        // Its key's letter comes next, by when a panel may be listening.
        self.echo = true;
        match (control, game.mode) {
            (Control::TakeOver, Mode::Lesson(index)) if !game.session.in_the_past() => {
                match LESSONS.get(index + 1) {
                    Some(next) => self.open_or_warn(Source::BuiltIn(next.scenario.clone())),
                    None => self.shell.menus.open(Page::LessonsDone),
                }
            }
            _ => game.control(control, &mut self.shell),
        }
    }

    /// Acts on a control that was chosen from the list of commands.
    pub(in crate::app) fn command(&mut self, control: Control) {
        self.shell.menus.close_all();
        if self.shell.panels.focus().is_some_and(|panel| !works_in(panel, control)) {
            self.shell.panels.release_keys();
        }
        self.control(control);
    }

    fn nudge_strike(&mut self, way: glam::Vec2) {
        let (Some(game), shell) = (&mut self.game, &mut self.shell) else { return };
        if let Some(intent) = shell.panels.moves.nudge(way, game.draft()) {
            game.intend(intent, shell);
        }
    }

    pub(super) fn panel_key(&mut self, nav: Nav) {
        let (Some(game), shell) = (&mut self.game, &mut self.shell) else { return };
        if let Some(intent) = shell.panels.key(nav, &game.lab(&shell.caps)) {
            game.intend(intent, shell);
        }
    }
}
