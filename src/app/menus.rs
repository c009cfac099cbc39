//! What is on each menu, and what choosing it does.

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::{
    App, Request, Source,
    game::Mode,
    lessons::LESSONS,
    library::TRIALS,
    settings::{LOUDEST, toggle},
};
use crate::{
    scenario::DEFAULT,
    sim::Outcome,
    tuning::{Difficulty, Name},
    view::{
        feel::Effect,
        keys::{Bindings, Control, Key},
        list::{List, Nav, Row, cycle},
        synth::Sound,
    },
};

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
    pub list: List,
    /// On the page of keys: whether the second key is the one picked.
    second: bool,
    /// On a page of scenarios: each one's name, label and note, read once.
    scenarios: Vec<(String, String, String)>,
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

/// A row, what it does, and a sentence about it.
pub(super) struct Entry {
    pub row: Row,
    choice: Choice,
    pub note: String,
}

fn entry(label: &str, choice: Choice, note: &str) -> Entry {
    Entry { row: Row::new(label), choice, note: note.to_owned() }
}

impl App {
    /// The rows of a menu.
    pub(super) fn entries(&self, menu: &Menu) -> Vec<Entry> {
        let settings = &self.settings;
        let page = |label, page, note| entry(label, Choice::Page(page), note);
        let with = |row: Row, choice, note: &str| Entry { row, ..entry("", choice, note) };
        let leave = || entry("Title screen", Choice::Leave, "");
        match menu.page {
            Page::Title => {
                let last = match cfg!(target_arch = "wasm32") {
                    true => entry(
                        "Open a file",
                        Choice::Host(Request::PickFile),
                        "A replay or a scenario. Dropping one on the page works too.",
                    ),
                    false => entry("Quit", Choice::Host(Request::Quit), ""),
                };
                vec![
                    with(
                        Row::choice("Trials", settings.difficulty),
                        Choice::Trials,
                        "Wave upon wave, up to Cerberus and Zeus. Enter begins.",
                    ),
                    page(
                        "Lessons",
                        Page::Lessons,
                        "Seven short scenes. Flip one rule in each, and feel what it is for.",
                    ),
                    entry(
                        "Sandbox",
                        Choice::Open("sandbox".into()),
                        "Practice targets and every weapon. Spawn, build, rewind and retune.",
                    ),
                    page(
                        "Arenas and duels",
                        Page::Scenarios,
                        "Medusa's arena, a horde of thousands, and a duel with each kind.",
                    ),
                    page("Settings", Page::Settings, "Sound, motion, effects and keys."),
                    page("Help", Page::Help, "Every key."),
                    last,
                ]
            }
            Page::Lessons | Page::Scenarios => menu
                .scenarios
                .iter()
                .map(|(name, label, note)| entry(label, Choice::Open(name.clone()), note))
                .collect(),
            Page::Settings => {
                let effect = |&it: &Effect| {
                    let row = Row::switch(it.to_string(), settings.effects().contains(&it));
                    with(
                        row,
                        Choice::Effect(it),
                        "Each effect has its own switch, so that you can judge it. None changes a fight.",
                    )
                };
                let general = [
                    with(Row::choice("Volume", settings.volume), Choice::Volume, ""),
                    with(
                        Row::switch("Reduced motion", settings.reduced_motion),
                        Choice::ReducedMotion,
                        "No shake, flash or squash.",
                    ),
                    with(
                        Row::switch("Aim assist", settings.aim_assist),
                        Choice::AimAssist,
                        "Shots turn toward an enemy near your aim.",
                    ),
                    page("Keys", Page::Keys, "Give any control other keys."),
                ];
                general.into_iter().chain(Effect::VARIANTS.iter().map(effect)).collect()
            }
            Page::Keys => {
                let key = |(index, &control): (usize, &Control)| {
                    let keys = settings.keys.keys(control);
                    let cap = |second: bool| {
                        let cap =
                            keys.get(usize::from(second)).map_or("–".to_owned(), |key| key.cap());
                        if index == menu.list.selected && second == menu.second {
                            format!("[ {cap} ]")
                        } else {
                            cap
                        }
                    };
                    let row =
                        Row::choice(control.label(), format!("{}   {}", cap(false), cap(true)));
                    with(
                        row,
                        Choice::Key(control),
                        "Left and right pick its first or second key, and Enter changes it.",
                    )
                };
                let keys = Control::VARIANTS.iter().enumerate().map(key);
                keys.chain([entry("Restore the default keys", Choice::DefaultKeys, "")]).collect()
            }
            Page::Rebind { control, .. } => vec![entry(
                "Cancel",
                Choice::Close,
                &format!("The next key that you press: {}.", control.label()),
            )],
            Page::Help => vec![entry("Back", Choice::Close, "")],
            Page::Pause => {
                let retry =
                    matches!(self.game.as_ref().map(|it| it.mode), Some(Mode::Trials { .. }));
                let retry = retry.then(|| entry("Retry the wave", Choice::Retry, ""));
                let rest = [
                    entry("Restart", Choice::Restart, "Tuning edits and lab settings stay."),
                    entry(
                        "Save a replay",
                        Choice::SaveReplay,
                        "One file with everything that it takes to see this fight again.",
                    ),
                    page("Settings", Page::Settings, ""),
                    page("Help", Page::Help, ""),
                    leave(),
                ];
                [entry("Resume", Choice::Close, "")].into_iter().chain(retry).chain(rest).collect()
            }
            Page::Result => {
                let lost = self.session().and_then(|it| it.timeline().sim().outcome())
                    == Some(Outcome::Defeat);
                let rest = [
                    entry("Start over", Choice::Restart, ""),
                    entry("Study it in the lab", Choice::Study, "Rewind to the last blow."),
                    entry("Save a replay", Choice::SaveReplay, ""),
                    leave(),
                ];
                lost.then(|| entry("Retry the wave", Choice::Retry, ""))
                    .into_iter()
                    .chain(rest)
                    .collect()
            }
        }
    }

    /// The name, label and note of each scenario that a page lists.
    fn scenarios_on(&self, page: Page) -> Vec<(String, String, String)> {
        match page {
            Page::Lessons => {
                // One that the config keeps from opening stays listed, so that choosing it says why.
                let row = |name: &String| match self.loader.built_in(name) {
                    Ok(it) => (
                        name.clone(),
                        it.title().to_owned(),
                        it.file.about.clone().unwrap_or_default(),
                    ),
                    Err(_) => (name.clone(), name.clone(), String::new()),
                };
                LESSONS.iter().map(|lesson| row(&lesson.scenario)).collect()
            }
            Page::Scenarios => {
                let mut all = self.loader.catalogue().unwrap_or_default();
                all.retain(|(name, _)| {
                    name != TRIALS && LESSONS.iter().all(|it| it.scenario != *name)
                });
                let row = |(name, about): (String, String)| {
                    let label =
                        Name::new(&name.replace("duel-", "duel: ").replace('-', " of ")).title();
                    (name, label, about)
                };
                all.into_iter().map(row).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Opens a menu over whatever is showing.
    pub(super) fn show_menu(&mut self, mut menu: Menu) {
        menu.scenarios = self.scenarios_on(menu.page);
        menu.list.selected =
            menu.scenarios.iter().position(|(name, ..)| name == DEFAULT).unwrap_or(0);
        self.session_mut().into_iter().for_each(|session| session.pad.release_all());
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
                self.menus.last_mut().into_iter().for_each(|menu| menu.second = by > 0)
            }
            (_, Some(_)) => {}
            (Choice::Key(control), _) => {
                self.show_menu(Menu::new(Page::Rebind { control, second }))
            }
            (Choice::DefaultKeys, _) => settings.keys = Bindings::default(),
            (Choice::Trials, _) => self.open_or_complain(Source::BuiltIn(TRIALS.to_owned())),
            (Choice::Open(name), _) => self.open_or_complain(Source::BuiltIn(name)),
            (Choice::Page(page), _) => self.show_menu(Menu::new(page)),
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
