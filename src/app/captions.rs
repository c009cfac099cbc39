//! What the screen says about the open fight, in words.

use egui::Color32;

use super::{
    game::{Game, Mode},
    lessons::LESSONS,
};
use crate::{
    lab::Tally,
    sim::{Outcome, Tick},
    view::{
        banner::Banner,
        keys::{Bindings, Control},
        theme::{BLOOD, GHOST, GOLD, STAGGER},
    },
};

fn clock(tick: Tick) -> String {
    let seconds = tick.seconds() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The line under the fight's title.
pub fn detail(game: &Game, edits: usize) -> String {
    let (session, sim) = (&game.session, game.session.timeline().sim());
    let waves = sim.waves();
    let parts = [
        (edits > 0 && game.scenario.tape.is_none())
            .then(|| format!("{edits} tuning edit{}", if edits == 1 { "" } else { "s" })),
        (session.speed() < 1.0).then(|| format!("1/{:.0} speed", 1.0 / session.speed())),
        (waves.started > 0).then(|| format!("wave {} of {}", waves.started, waves.plan.len())),
        Some(sim.difficulty().to_string().to_lowercase()),
        Some(clock(sim.now())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Why time is not simply running, and what to do about it.
pub fn state(game: &Game, keys: &Bindings) -> Option<Banner> {
    let (session, timeline) = (&game.session, game.session.timeline());
    let [pause, take_over] = [Control::Pause, Control::TakeOver].map(|it| keys.cap(it));
    let past = timeline.now() < timeline.end();
    Some(if let Some(share) = session.loading() {
        Banner::new("Loading the replay", format!("{:.0}%", share * 100.0), GOLD)
    } else if let Some(what_if) = session.what_if() {
        let last = what_if.settings.last().map(ToString::to_string).unwrap_or_default();
        let more = if what_if.settings.len() > 1 { ", and more" } else { "" };
        Banner::new("What if: the ghost has your edit", format!("{last}{more}"), GHOST)
    } else if session.paused() {
        let how = if past {
            format!("{pause} plays the recording, {take_over} takes over")
        } else {
            format!("{pause} resumes")
        };
        Banner::new(format!("Paused on tick {}", timeline.now()), how, GOLD)
    } else if past || session.bot_plays() {
        let who = if past { "The recording plays" } else { "A bot plays" };
        Banner::new(who, "any fighting key takes over", GOLD)
    } else {
        return None;
    })
}

/// The banner over a fight that is decided.
pub fn outcome(game: &Game, keys: &Bindings) -> Option<Banner> {
    let (headline, colour) = verdict(game.session.timeline().sim().outcome()?);
    let [restart, rewind] = [Control::Restart, Control::PreviousHit].map(|it| keys.cap(it));
    let next = (game.mode == Mode::Free)
        .then(|| format!("{restart} fights again. {rewind} rewinds to the last hit."));
    (!game.session.paused()).then(|| Banner::new(headline, next.unwrap_or_default(), colour))
}

fn verdict(outcome: Outcome) -> (&'static str, Color32) {
    if outcome == Outcome::Victory { ("Victory", GOLD) } else { ("Fallen", BLOOD) }
}

/// A lesson's rule, what to do, and what there is to see.
pub fn lesson(game: &Game) -> Option<Banner> {
    let Mode::Lesson { index, rule_on } = game.mode else { return None };
    let lesson = &LESSONS[index];
    let (state, text, colour) =
        if rule_on { ("on", &lesson.on, STAGGER) } else { ("off", &lesson.off, BLOOD) };
    let task = game.scenario.file.about.as_deref().unwrap_or_default();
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
        let retries = if let Mode::Trials { retries } = game.mode { retries } else { 0 };
        let facts = format!(
            "Wave {} of {} · {} · {} · {} slain · {retries} {}",
            sim.waves().started,
            sim.waves().plan.len(),
            sim.difficulty(),
            clock(tally.decided.unwrap_or(sim.now())),
            tally.kills,
            if retries == 1 { "retry" } else { "retries" },
        );
        Self { heading: sim.outcome().map_or("Result", |it| verdict(it).0), facts, tally }
    }
}
