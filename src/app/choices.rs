//! What choosing a row of a menu does.

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::{
    App, Request, Shell, Source,
    menus::{self, About, Choice, Page, Slot},
    session::controller::Switch,
    settings::{LOUDEST, toggle},
    shelf::{self, WorkId},
};
use crate::{
    scenario::{DEFAULT, Part},
    tuning::Difficulty,
    view::{
        keys::{Bindable, Bindings, Button, Control, Key},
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
        let about = About::new(&shell.settings, &shell.caps, self.game.as_ref());
        let Some(choice) = shell.menus.key(nav, about) else { return };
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
            (Choice::Rebind(slot), _) => shell.menus.open(Page::Rebind(slot)),
            (Choice::BindEnter, _) => self.rebind(Switch::Key(KeyCode::Enter), None),
            (Choice::DefaultKeys, _) => shell.settings.keys = Bindings::default(),
            (Choice::DefaultButtons, _) => shell.settings.buttons = Bindings::default(),
            (Choice::Command(control), _) => self.command(control),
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

    /// Gives a key or a button to the control that the open dialog is about, unless it is one that
    /// leaves the dialog. `nav` is what it means in other menus.
    pub(super) fn rebind(&mut self, switch: Switch, nav: Option<Nav>) {
        let Some(Page::Rebind(slot)) = self.shell.menus.top() else { return };
        let Shell { settings, caps, notices, menus, .. } = &mut self.shell;
        let leaves = matches!(nav, Some(Nav::Accept | Nav::Back));
        let bound = match switch {
            Switch::Pad(button) if slot.on_pad && button != Button::Start => {
                bind(&mut settings.buttons, slot, button, |it| it.to_string())
            }
            _ if leaves => Ok(None),
            Switch::Key(code) if !slot.on_pad => Key::new(code)
                .ok_or("That key cannot be bound.".to_owned())
                .and_then(|key| bind(&mut settings.keys, slot, key, |it| caps.key(it))),
            _ => return,
        };
        match bound {
            Ok(news) => {
                news.into_iter().for_each(|it| notices.answer(it));
                menus.close();
            }
            Err(cause) => notices.answer(format!("{cause} Try another, or Esc.")),
        }
    }
}

/// Says what became of the control that had the key before, or why it keeps it.
fn bind<K: Bindable>(
    all: &mut Bindings<K>,
    slot: Slot,
    key: K,
    name: impl Fn(K) -> String,
) -> Result<Option<String>, String> {
    let (loser, cap) = (all.control(key).filter(|&other| other != slot.control), name(key));
    all.bind(slot.control, slot.second, key)
        .map_err(|owner| format!("{cap} is the only key for: {}.", owner.label()))?;
    Ok(loser.map(|loser| {
        let now = all.keys(loser).first().map_or("unbound".to_owned(), |&it| name(it));
        format!("{cap} was for: {}. That is now {now}.", loser.label())
    }))
}
