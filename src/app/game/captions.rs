//! What the screen says about the open fight, in words.

use egui::Color32;

use super::{Game, Mode};
use crate::{
    json::{counted, few},
    lab::{Run, Tally, prose::clock},
    scenario::{CheckedDraft, Layer, Part},
    sim::{Outcome, Tick},
    tuning::{Setting, differences},
    view::{
        banner::Banner,
        keys::{Caps, Control},
        panel::Page,
        theme::{BLOOD, GHOST, GOLD, STAGGER},
    },
};

/// The wave that the attempt on the screen has got to, and how many there are.
pub(super) fn wave(game: &Game) -> (usize, usize) {
    let waves = game.session.timeline().sim().waves();
    let skipped = match game.from {
        Part::Wave(index) if game.is_current() => index,
        _ => 0,
    };
    (skipped + waves.started, skipped + waves.plan.len())
}

/// The line under the fight's title.
pub fn detail(game: &Game, building: bool) -> String {
    let (session, sim) = (&game.session, game.session.timeline().sim());
    let (edits, (wave, waves), attempt) =
        (game.draft.edits().len(), wave(game), session.run().shown());
    let edits = (edits > 0).then(|| counted(edits, "edit"));
    let parts = match building {
        true => vec![edits, Some(game.draft.draft().file.difficulty.to_string().to_lowercase())],
        false => vec![
            edits,
            (session.speed() < 1.0).then(|| format!("1/{:.0} speed", 1.0 / session.speed())),
            (attempt > Default::default()).then(|| format!("attempt {attempt}")),
            (sim.waves().started > 0).then(|| format!("wave {wave} of {waves}")),
            Some(sim.difficulty().to_string().to_lowercase()),
            Some(clock(sim.now())),
        ],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Why time is not simply running, and what to do about it.
pub fn state(game: &Game, focus: Option<Page>, keys: &Caps) -> Option<Banner> {
    let (session, now) = (&game.session, game.session.timeline().now());
    let [pause, take_over, restart] =
        [Control::Pause, Control::TakeOver, Control::Restart].map(|it| keys.cap(it));
    let past = session.in_the_past();
    Some(if focus == Some(Page::Sandbox) {
        Banner::new("Building", format!("time stands still; {pause} tries it"), GOLD)
    } else if focus == Some(Page::Moves) {
        Banner::new(
            "A move, on a loop",
            format!("the fight is paused; {} goes back to it", keys.menu()),
            GOLD,
        )
    } else if let Some(share) = session.loading() {
        Banner::new("Loading the attempt", format!("{:.0}%", share * 100.0), GOLD)
    } else if session.is_studying() && session.what_if().is_none() {
        Banner::new("What if", "playing the blow again", GHOST)
    } else if let Some(what_if) = session.what_if() {
        let settings = &what_if.takes.settings;
        let last = settings.last().map(Setting::brief).unwrap_or_default();
        let more = if settings.len() > 1 { ", and more" } else { "" };
        Banner::new("What if: the ghost has your edit", format!("{last}{more}"), GHOST)
    } else if focus.is_some() {
        Banner::new(
            "Tuning has the keys",
            format!("paused on tick {now}; {} gives them back", keys.menu()),
            GOLD,
        )
    } else if !game.is_current() {
        Banner::new("Not the present layout", format!("{restart} starts that"), GOLD)
    } else if session.paused() {
        let how = match past {
            true => format!("{pause} plays the recording, {take_over} takes over"),
            false => format!("{pause} resumes"),
        };
        Banner::new(format!("Paused on tick {now}"), how, GOLD)
    } else if past || session.bot_plays() {
        let who = if past { "The recording plays" } else { "A bot plays" };
        Banner::new(who, "any fighting key takes over", GOLD)
    } else {
        return None;
    })
}

/// The banner over a fight that is decided, unless its past is being studied.
pub fn outcome(game: &Game, keys: &Caps) -> Option<Banner> {
    let session = &game.session;
    let (headline, colour) = verdict(session.timeline().sim().outcome()?);
    let [restart, rewind] = [Control::Restart, Control::PreviousHit].map(|it| keys.cap(it));
    let next = match game.mode {
        Mode::Free => format!("{restart} fights again. {rewind} rewinds to the last hit."),
        Mode::Trials => format!("{} shows the result.", keys.menu()),
        Mode::Lesson(_) => String::new(),
    };
    let studied = session.paused() && (session.in_the_past() || session.what_if().is_some());
    (!studied).then(|| Banner::new(headline, next, colour))
}

/// What a replay that has loaded comes to.
pub fn loaded(run: &Run) -> String {
    let (end, attempts) = (run.timeline().end(), run.outlines().len());
    let others = format!(" This is attempt {}; the file has {attempts}.", run.shown());
    format!(
        "Replay loaded: all {end} ticks match its hashes.{}",
        if attempts > 1 { &others } else { "" }
    )
}

/// What differs between two drafts.
pub fn change(old: &CheckedDraft, new: &CheckedDraft) -> String {
    let values = differences(old.tree(Layer::Edit), new.tree(Layer::Edit));
    match (old.draft(), new.draft()) {
        (old, new) if old.file != new.file => "a change to the layout".to_owned(),
        _ if values.is_empty() => "an edit that makes no difference here".to_owned(),
        _ => format!("now {}", few(values.iter().map(Setting::brief))),
    }
}

/// The answer to Save to config when there are no edits.
pub fn nothing_to_save(draft: &CheckedDraft) -> String {
    match draft.scenarios_own().len() {
        0 => "There are no edits to save.".to_owned(),
        own => format!(
            "There are no edits. For the scenario's {}, press Save ◆ to config.",
            counted(own, "own value")
        ),
    }
}

fn verdict(outcome: Outcome) -> (&'static str, Color32) {
    if outcome == Outcome::Victory { ("Victory", GOLD) } else { ("Fallen", BLOOD) }
}

/// A lesson's rule, what to do, and what there is to see.
pub fn lesson(game: &Game) -> Option<Banner> {
    let (lesson, rule_on) = (game.lesson()?, game.draft.draft().lesson.is_empty());
    let (state, text, colour) =
        if rule_on { ("on", &lesson.on, STAGGER) } else { ("off", &lesson.off, BLOOD) };
    let task = game.draft.draft().file.about.as_deref().unwrap_or_default();
    Some(Banner::new(format!("{}: {state}", lesson.rule), format!("{task} {text}"), colour))
}

/// What the result screen shows.
pub struct Summary {
    pub heading: &'static str,
    pub facts: String,
    pub tally: Tally,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let (timeline, sim) = (game.session.timeline(), game.session.timeline().sim());
        let mut tally = Tally::default();
        tally.add(timeline.journal().events(Tick::START..=sim.now()), sim.rules());
        let (wave, waves) = wave(game);
        let facts = format!(
            "Wave {wave} of {waves} · {} · {} · {} slain · attempt {}",
            sim.difficulty(),
            clock(tally.decided.unwrap_or(sim.now())),
            tally.kills,
            game.session.run().shown(),
        );
        Self { heading: sim.outcome().map_or("Result", |it| verdict(it).0), facts, tally }
    }
}
