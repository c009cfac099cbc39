//! What is on each menu.

use strum::VariantArray;

use super::{Choice, Menu, Page};
use crate::{
    app::{App, Request, Settings, game::Mode, lessons::LESSONS},
    scenario::Loader,
    sim::Outcome,
    tuning::Name,
    view::{feel::Effect, keys::Control, list::Row},
};

/// A row, what it does, and a sentence about it.
#[derive(Clone)]
pub(super) struct Entry {
    pub row: Row,
    pub choice: Choice,
    pub note: String,
}

impl Entry {
    fn new(row: Row, choice: Choice) -> Self {
        Self { row, choice, note: String::new() }
    }

    fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

fn entry(label: &str, choice: Choice) -> Entry {
    Entry::new(Row::new(label), choice)
}

fn link(label: &str, page: Page) -> Entry {
    entry(label, Choice::Page(page))
}

impl App {
    pub(super) fn entries(&self, menu: &Menu) -> Vec<Entry> {
        let game = self.game.as_ref();
        match menu.page {
            Page::Title => title(&self.settings),
            Page::Lessons | Page::Scenarios => menu.scenarios.clone(),
            Page::Settings => settings(&self.settings),
            Page::Keys => keys(&self.settings, menu),
            Page::Rebind { control, .. } => {
                let note = format!("The next key that you press: {}.", control.label());
                vec![entry("Cancel", Choice::Close).noting(note)]
            }
            Page::Help => vec![entry("Back", Choice::Close)],
            Page::Pause => pause(game.is_some_and(|it| matches!(it.mode, Mode::Trials { .. }))),
            Page::Result => result(game.and_then(|it| it.session.timeline().sim().outcome())),
        }
    }

    /// The scenarios that a page lists.
    pub(super) fn scenarios_on(&self, page: Page) -> Vec<Entry> {
        match page {
            Page::Lessons => lessons(&self.loader),
            Page::Scenarios => arenas(&self.loader),
            _ => Vec::new(),
        }
    }
}

fn title(settings: &Settings) -> Vec<Entry> {
    let last = if cfg!(target_arch = "wasm32") {
        entry("Open a file", Choice::Host(Request::PickFile))
            .noting("A replay or a scenario. Dropping one on the page works too.")
    } else {
        entry("Quit", Choice::Host(Request::Quit))
    };
    vec![
        Entry::new(Row::choice("Trials", settings.difficulty), Choice::Trials)
            .noting("Wave upon wave, up to Cerberus and Zeus. Enter begins."),
        link("Lessons", Page::Lessons)
            .noting("Seven short scenes. Flip one rule in each, and feel what it is for."),
        entry("Sandbox", Choice::Open("sandbox".into()))
            .noting("Practice targets and every weapon. Spawn, build, rewind and retune."),
        link("Arenas and duels", Page::Scenarios)
            .noting("Medusa's arena, a horde of thousands, and a duel with each kind."),
        link("Settings", Page::Settings).noting("Sound, motion, effects and keys."),
        link("Help", Page::Help).noting("Every key."),
        last,
    ]
}

fn lessons(loader: &Loader) -> Vec<Entry> {
    let row = |name: &String| {
        let choice = Choice::Open(name.clone());
        match loader.built_in(name) {
            Ok(it) => entry(it.title(), choice).noting(it.file.about.clone().unwrap_or_default()),
            // One that the config keeps from opening stays listed, so that choosing it says why.
            Err(_) => entry(name, choice),
        }
    };
    LESSONS.iter().map(|lesson| row(&lesson.scenario)).collect()
}

fn arenas(loader: &Loader) -> Vec<Entry> {
    let row = |(name, about): (String, String)| {
        let label = match name.split_once('-') {
            Some(("duel", kind)) => format!("duel: {kind}"),
            Some((crowd, size)) => format!("{crowd} of {size}"),
            None => name.clone(),
        };
        entry(&Name::new(&label).title(), Choice::Open(name)).noting(about)
    };
    let all = loader.catalogue().unwrap_or_default().into_iter();
    all.filter(|(name, _)| Mode::of(name) == Mode::Free).map(row).collect()
}

fn settings(settings: &Settings) -> Vec<Entry> {
    let mut entries = vec![
        Entry::new(Row::choice("Volume", settings.volume), Choice::Volume),
        Entry::new(Row::switch("Reduced motion", settings.reduced_motion), Choice::ReducedMotion)
            .noting("No shake, flash or squash."),
        Entry::new(Row::switch("Aim assist", settings.aim_assist), Choice::AimAssist)
            .noting("Shots turn toward an enemy near your aim."),
        link("Keys", Page::Keys).noting("Give any control other keys."),
    ];
    let on = settings.effects();
    entries.extend(Effect::VARIANTS.iter().map(|effect| {
        Entry::new(Row::switch(effect.to_string(), on.contains(effect)), Choice::Effect(*effect))
            .noting(
                "Each effect has its own switch, so that you can judge it. None changes a fight.",
            )
    }));
    entries
}

fn keys(settings: &Settings, menu: &Menu) -> Vec<Entry> {
    let row = |(index, &control): (usize, &Control)| {
        let [first, second] = [false, true].map(|second| {
            let key = settings.keys.keys(control).get(usize::from(second));
            let cap = key.map_or("–".to_owned(), |key| key.cap());
            let picked = index == menu.list.selected && second == menu.second;
            if picked { format!("[ {cap} ]") } else { cap }
        });
        Entry::new(
            Row::choice(control.label(), format!("{first}   {second}")),
            Choice::Key(control),
        )
        .noting("Left and right pick its first or second key, and Enter changes it.")
    };
    let keys = Control::VARIANTS.iter().enumerate().map(row);
    keys.chain([entry("Restore the default keys", Choice::DefaultKeys)]).collect()
}

fn pause(in_trials: bool) -> Vec<Entry> {
    let mut entries = vec![entry("Resume", Choice::Close)];
    entries.extend(in_trials.then(|| entry("Retry the wave", Choice::Retry)));
    entries.extend([
        entry("Restart", Choice::Restart).noting("Tuning edits and lab settings stay."),
        entry("Save a replay", Choice::SaveReplay)
            .noting("One file with everything that it takes to see this fight again."),
        link("Settings", Page::Settings),
        link("Help", Page::Help),
        entry("Title screen", Choice::Leave),
    ]);
    entries
}

fn result(outcome: Option<Outcome>) -> Vec<Entry> {
    let retry = (outcome == Some(Outcome::Defeat)).then(|| entry("Retry the wave", Choice::Retry));
    let rest = [
        entry("Start over", Choice::Restart),
        entry("Study it in the lab", Choice::Study).noting("Rewind to the last blow."),
        entry("Save a replay", Choice::SaveReplay),
        entry("Title screen", Choice::Leave),
    ];
    retry.into_iter().chain(rest).collect()
}
