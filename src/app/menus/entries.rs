//! What is on each menu.

use strum::VariantArray;

use super::{About, Choice, Menu, Page, controls};
use crate::{
    app::{
        Request, Settings,
        game::Mode,
        lessons::LESSONS,
        shelf::{Label, WorkId},
    },
    scenario::Loader,
    sim::Outcome,
    tuning::Name,
    view::{feel::Effect, keys::Control, list::Row},
};

/// This many letters of a title fit on a row.
const LONGEST_TITLE: usize = 24;

/// A row, what it does, and a sentence about it.
#[derive(Clone)]
pub struct Entry {
    pub row: Row,
    pub choice: Choice,
    pub note: String,
}

impl Entry {
    pub(super) fn new(row: Row, choice: Choice) -> Self {
        Self { row, choice, note: String::new() }
    }

    pub(super) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

pub(super) fn entry(label: &str, choice: Choice) -> Entry {
    Entry::new(Row::new(label), choice)
}

fn link(label: &str, page: Page) -> Entry {
    entry(label, Choice::Page(page))
}

fn control(label: &str, control: Control) -> Entry {
    entry(label, Choice::Control(control))
}

impl Menu {
    pub(super) fn entries(&self, about: About) -> Vec<Entry> {
        let About { settings: chosen, caps, game } = about;
        match self.page {
            Page::Title => {
                self.listed.get(self.column).cloned().into_iter().chain(title(chosen)).collect()
            }
            Page::Lessons | Page::Arenas => self.listed.clone(),
            Page::LessonsDone => lessons_done(chosen),
            Page::Settings => settings(chosen),
            Page::Keys | Page::Buttons => self.bindings(caps),
            Page::Rebind(slot) => controls::rebind(slot),
            Page::Commands => controls::commands(&self.query, caps),
            Page::Overlays => controls::overlays(about),
            Page::Help => controls::help(self.cramped, caps),
            Page::Pause => pause(game.is_some_and(|it| it.mode == Mode::Trials)),
            Page::Result => result(game.and_then(|it| it.session.timeline().sim().outcome())),
        }
    }
}

/// The title screen's first row, once for each piece of work that it can offer.
pub fn kept(all: Vec<(WorkId, Label)>) -> Vec<Entry> {
    let count = all.len();
    let row = |(index, (id, Label { title, note })): (usize, _)| {
        let short: String = title.chars().take(LONGEST_TITLE).collect();
        let more = format!(". Left and right for other work: {} of {count}", index + 1);
        let row = Row { adjustable: count > 1, ..Row::choice("Continue", short) };
        Entry::new(row, Choice::Continue(id))
            .noting(format!("{title}: {note}{}.", if count > 1 { &more } else { "" }))
    };
    all.into_iter().enumerate().map(row).collect()
}

fn trials(settings: &Settings) -> Entry {
    Entry::new(Row::choice("Trials", settings.difficulty), Choice::Trials)
        .noting("Wave upon wave, up to Cerberus and Zeus.")
}

fn sandbox() -> Entry {
    entry("Sandbox", Choice::Open("sandbox".into()))
        .noting("Practice targets and every weapon. Build, try, rewind and retune.")
}

fn lessons_done(settings: &Settings) -> Vec<Entry> {
    let seen = "That was the last lesson. Now put their rules to use.";
    vec![trials(settings).noting(seen), sandbox(), link("Title screen", Page::Title)]
}

fn title(settings: &Settings) -> Vec<Entry> {
    let last = if cfg!(target_arch = "wasm32") {
        entry("Open a file", Choice::Host(Request::PickFile))
            .noting("A replay or a scenario. Dropping one on the page works too.")
    } else {
        entry("Quit", Choice::Host(Request::Quit))
    };
    vec![
        trials(settings),
        link("Lessons", Page::Lessons)
            .noting("Short scenes. Flip one rule in each, and feel what it is for."),
        sandbox(),
        link("Arenas and duels", Page::Arenas)
            .noting("Medusa's arena, a horde of thousands, and a duel with each kind."),
        link("Settings", Page::Settings).noting("Sound, motion, effects, keys and buttons."),
        link("Help", Page::Help).noting("Every key."),
        last,
    ]
}

pub fn lessons(loader: &Loader) -> Vec<Entry> {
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

pub fn arenas(loader: &Loader) -> Vec<Entry> {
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
            .noting("No shake, flash, squash or close framing."),
        Entry::new(Row::switch("Aim assist", settings.aim_assist), Choice::AimAssist)
            .noting("Shots turn toward an enemy near your aim."),
        link("Keys", Page::Keys).noting("Give any control other keys."),
        link("Pad", Page::Buttons).noting("Give any control other buttons."),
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

fn pause(in_trials: bool) -> Vec<Entry> {
    let mut entries = vec![entry("Resume", Choice::Resume)];
    entries.extend(in_trials.then(|| control("Retry the wave", Control::Restart)));
    entries.extend([
        entry("Restart", Choice::Restart)
            .noting("Your edits, your layout and this attempt all stay."),
        control("Save a replay", Control::SaveReplay)
            .noting("One file with every attempt, and all that it takes to see them again."),
        link("Settings", Page::Settings),
        link("Help", Page::Help),
        control("Copy the link", Control::CopyLink)
            .noting("It opens this fight, with your layout and edits."),
        link("Overlays", Page::Overlays).noting("What is drawn over the fight."),
        link("Commands", Page::Commands).noting("All that the lab can do, to search."),
        link("Title screen", Page::Title).noting("Continue, there, brings this fight back."),
    ]);
    entries
}

fn result(outcome: Option<Outcome>) -> Vec<Entry> {
    let retry =
        (outcome == Some(Outcome::Defeat)).then(|| control("Retry the wave", Control::Restart));
    let rest = [
        entry("Start over", Choice::Restart),
        entry("Study it in the lab", Choice::Study).noting("Rewind to the last blow."),
        control("Save a replay", Control::SaveReplay),
        link("Title screen", Page::Title),
    ];
    retry.into_iter().chain(rest).collect()
}
