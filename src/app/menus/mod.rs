//! Menus: moving through them, and what choosing a row does.

mod entries;
mod show;

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::{
    App, Request, Source,
    game::Mode,
    settings::{LOUDEST, toggle},
};
use crate::{
    scenario::{DEFAULT, TRIALS},
    tuning::Difficulty,
    view::{
        feel::Effect,
        keys::{Bindings, Control, Key},
        list::{List, Nav, cycle},
        synth::Sound,
    },
};
use entries::Entry;

/// A menu's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Page {
    Title,
    Lessons,
    Scenarios,
    Settings,
    Keys,
    #[strum(to_string = "Press a key")]
    Rebind {
        control: Control,
        second: bool,
    },
    Help,
    #[strum(to_string = "Paused")]
    Pause,
    Result,
}

/// An open menu.
pub(super) struct Menu {
    pub page: Page,
    list: List,
    /// On the page of keys: whether the second key is the one picked.
    second: bool,
    /// The rows of a page of scenarios, which are read once.
    scenarios: Vec<Entry>,
}

impl Menu {
    pub fn new(page: Page) -> Self {
        Self { page, list: List::default(), second: false, scenarios: Vec::new() }
    }
}

/// What a row does.
#[derive(Clone, Debug, PartialEq)]
enum Choice {
    Trials,
    Open(String),
    Page(Page),
    Close,
    Retry,
    Restart,
    Study,
    SaveReplay,
    Leave,
    Host(Request),
    Volume,
    ReducedMotion,
    AimAssist,
    Effect(Effect),
    Key(Control),
    DefaultKeys,
}

impl App {
    /// Opens a menu over whatever is showing.
    pub(super) fn show_menu(&mut self, page: Page) {
        let mut menu = Menu { scenarios: self.scenarios_on(page), ..Menu::new(page) };
        let default = Choice::Open(DEFAULT.to_owned());
        menu.list.selected = menu.scenarios.iter().position(|it| it.choice == default).unwrap_or(0);
        if let Some(session) = self.session_mut() {
            session.pad.release_all();
        }
        self.menus.push(menu);
    }

    /// Ends the fight, and goes to the title screen.
    pub(super) fn leave(&mut self) {
        (self.game, self.menus) = (None, vec![Menu::new(Page::Title)]);
    }

    pub(super) fn menu_key(&mut self, nav: Nav) {
        let Some(entries) = self.menus.last().map(|menu| self.entries(menu)) else { return };
        let Some(menu) = self.menus.last_mut() else { return };
        menu.list.steer(nav, entries.len());
        let choice = match nav {
            Nav::Back if menu.page == Page::Title => return,
            Nav::Back => Some(Choice::Close),
            _ => entries.into_iter().nth(menu.list.selected).map(|entry| entry.choice),
        };
        self.requests.push(Request::Sound(Sound::Select));
        if let Some(choice) =
            choice.filter(|_| matches!(nav, Nav::Accept | Nav::Back | Nav::Left | Nav::Right))
        {
            let before = self.settings.clone();
            self.choose(choice, nav.sideways());
            self.requests.extend((self.settings != before).then_some(Request::SaveSettings));
        }
    }

    fn choose(&mut self, choice: Choice, sideways: Option<i32>) {
        let settings = &mut self.settings;
        let second = self.menus.last().is_some_and(|menu| menu.second);
        match (choice, sideways) {
            (Choice::Trials, Some(by)) => {
                settings.difficulty = cycle(Difficulty::VARIANTS, &settings.difficulty, by)
            }
            (Choice::Volume, by) => {
                settings.volume =
                    settings.volume.saturating_add_signed(by.unwrap_or(1) as i8).min(LOUDEST)
            }
            (Choice::ReducedMotion, _) => settings.reduced_motion = !settings.reduced_motion,
            (Choice::AimAssist, _) => settings.aim_assist = !settings.aim_assist,
            (Choice::Effect(effect), _) if effect.is_motion() && settings.reduced_motion => {
                self.notify("Reduced motion keeps this off.")
            }
            (Choice::Effect(effect), _) => toggle(&mut settings.effects_off, effect),
            (Choice::Key(_), Some(by)) => {
                if let Some(menu) = self.menus.last_mut() {
                    menu.second = by > 0;
                }
            }
            (_, Some(_)) => {}
            (Choice::Key(control), _) => self.show_menu(Page::Rebind { control, second }),
            (Choice::DefaultKeys, _) => settings.keys = Bindings::default(),
            (Choice::Trials, _) => self.open_or_complain(Source::BuiltIn(TRIALS.to_owned())),
            (Choice::Open(name), _) => self.open_or_complain(Source::BuiltIn(name)),
            (Choice::Page(page), _) => self.show_menu(page),
            (Choice::Close, _) => drop(self.menus.pop()),
            (Choice::Retry, _) => self.retry(),
            (Choice::Restart, _) => {
                if let Some(Mode::Trials { retries }) =
                    self.game.as_mut().map(|game| &mut game.mode)
                {
                    *retries = 0;
                }
                self.restart();
            }
            (Choice::Study, _) => {
                self.menus.clear();
                self.panels.open = true;
                self.control(Control::PreviousHit);
            }
            (Choice::SaveReplay, _) => self.control(Control::SaveReplay),
            (Choice::Leave, _) => self.leave(),
            (Choice::Host(request), _) => self.requests.push(request),
        }
    }

    pub(super) fn rebind(&mut self, control: Control, second: bool, code: KeyCode) {
        let Some(key) = Key::new(code) else {
            return self.notify("That key cannot be bound. Try another, or Esc.");
        };
        if let Some(other) = self.settings.keys.control(code).filter(|&other| other != control) {
            self.notify(format!(
                "{} was the key for: {}. The two have swapped.",
                key.cap(),
                other.label()
            ));
        }
        self.settings.keys.bind(control, second, key);
        self.menus.pop();
        self.requests.push(Request::SaveSettings);
    }
}
