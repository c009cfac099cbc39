//! What choosing a row of a menu does.

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::{
    App, Request, Source,
    menus::{self, Choice, Page},
    settings::{LOUDEST, toggle},
    shelf::{self, WorkId},
};
use crate::{
    scenario::{DEFAULT, Part},
    tuning::Difficulty,
    view::{
        keys::{Bindings, Control, Key},
        list::{Nav, cycle},
        synth::Sound,
    },
};

impl App {
    /// Goes to the title screen. It offers the open fight and all that is kept, `first` first.
    pub(super) fn show_title(&mut self, first: Option<WorkId>) {
        self.keep();
        let open = self.game.as_ref().map(|game| game.work());
        let mut all = shelf::list(&*self.store);
        all.retain(|(id, _)| open.as_ref().is_none_or(|it| it.id != *id));
        all.splice(..0, open.map(|it| (it.id, it.label(&it.records.attempts()))));
        self.shell.menus.open_listing(Page::Title, menus::kept(all), first.map(Choice::Continue));
    }

    pub(super) fn menu_key(&mut self, nav: Nav) {
        let shell = &mut self.shell;
        shell.requests.push(Request::Sound(Sound::Select));
        let Some(choice) = shell.menus.key(nav, &shell.settings, self.game.as_ref()) else {
            return;
        };
        if (&choice, nav) == (&Choice::Trials, Nav::Accept) {
            self.open_or_warn(Source::Trials(self.shell.settings.difficulty));
        } else if !self.adjust(&choice, nav.sideways().unwrap_or(1)) && nav.sideways().is_none() {
            self.choose(choice);
        }
    }

    /// Changes a setting, and says whether that is what the row is for.
    fn adjust(&mut self, choice: &Choice, by: i32) -> bool {
        let settings = &mut self.shell.settings;
        match *choice {
            Choice::Trials => {
                settings.difficulty = cycle(Difficulty::VARIANTS, &settings.difficulty, by)
            }
            Choice::Volume => {
                settings.volume = settings.volume.saturating_add_signed(by as i8).min(LOUDEST)
            }
            Choice::ReducedMotion => settings.reduced_motion = !settings.reduced_motion,
            Choice::AimAssist => settings.aim_assist = !settings.aim_assist,
            Choice::Effect(effect) if effect.is_motion() && settings.reduced_motion => {
                self.shell.notices.answer("Reduced motion keeps this off.");
            }
            Choice::Effect(effect) => toggle(&mut settings.effects_off, effect),
            _ => return false,
        }
        true
    }

    fn choose(&mut self, choice: Choice) {
        let (shell, loader) = (&mut self.shell, &self.loader);
        match (choice, &mut self.game) {
            (Choice::Continue(id), Some(game)) if game.id == id => {
                game.session.pause();
                shell.menus.close_all();
            }
            (Choice::Continue(id), _) => self.open_or_warn(Source::Kept(id)),
            (Choice::Open(name), _) => self.open_or_warn(Source::BuiltIn(name)),
            (Choice::Page(Page::Title), _) => self.show_title(None),
            (Choice::Page(Page::Lessons), _) => {
                shell.menus.open_listing(Page::Lessons, menus::lessons(loader), None)
            }
            (Choice::Page(Page::Arenas), _) => {
                let first = Some(Choice::Open(DEFAULT.to_owned()));
                shell.menus.open_listing(Page::Arenas, menus::arenas(loader), first);
            }
            (Choice::Page(page), _) => shell.menus.open(page),
            (Choice::Key { control, second }, _) => {
                shell.menus.open(Page::Rebind { control, second })
            }
            (Choice::BindEnter, _) => self.rebind(KeyCode::Enter),
            (Choice::DefaultKeys, _) => shell.settings.keys = Bindings::default(),
            (Choice::Close, _) => shell.menus.close(),
            (Choice::Host(request), _) => shell.requests.push(request),
            (Choice::Resume, Some(game)) => game.resume(shell),
            (Choice::Restart, Some(game)) => game.restart(Part::Opening, shell),
            (Choice::Control(control), Some(game)) => game.control(control, shell),
            (Choice::Study, Some(game)) => {
                shell.return_to_the_fight();
                shell.panels.turn_to(Default::default());
                game.spotlight.picked = None;
                game.control(Control::PreviousHit, shell);
            }
            _ => {}
        }
    }

    /// Gives a key to the control that the open dialog is about.
    pub(super) fn rebind(&mut self, code: KeyCode) {
        let Some(Page::Rebind { control, second }) = self.shell.menus.top() else { return };
        let (keys, notices) = (&mut self.shell.settings.keys, &mut self.shell.notices);
        let Some(key) = Key::new(code) else {
            return notices.answer("That key cannot be bound. Try another, or Esc.");
        };
        let (loser, cap) = (keys.control(code).filter(|&other| other != control), key.cap());
        if let Err(owner) = keys.bind(control, second, key) {
            return notices.answer(format!(
                "{cap} is the only key for: {}. Try another, or Esc.",
                owner.label()
            ));
        } else if let Some(loser) = loser {
            notices.answer(format!(
                "{cap} was a key for: {}. That is now {}.",
                loser.label(),
                keys.cap(loser)
            ));
        }
        self.shell.menus.close();
    }
}
