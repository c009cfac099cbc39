//! Finds the last blow that an edit would have changed, and plays it both ways.

use glam::Vec2;

use super::{Comparison, Journal, Measure, Timeline, Unit};
use crate::{
    sim::{Event, Stage, Tick, What, Who, geometry::Rect},
    tuning::{Setting, Ticks},
};

/// How long is shown before a blow, at the least.
const RUN_UP: Ticks = Ticks(45);
/// How far back the start of a blow is looked for, and how long a shot is taken to have flown.
const LONGEST_ATTACK: Ticks = Ticks(300);
const LONGEST_FLIGHT: Ticks = Ticks(150);
/// A hit on the same victim within this long of a blow is taken for that blow.
const SAME_BLOW: Ticks = Ticks(10);
/// With no blow to show, this long on either side of the current tick is.
const AROUND: Ticks = Ticks(120);
/// The search goes back through this many stretches of a small fight; through fewer of a crowd's.
const MOST_STRETCHES: usize = 40;
const SEARCH_BUDGET: usize = 2000;

/// What a what-if is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// The last blow that the edit changes.
    Blow(Event),
    /// The edit changes none of the last blows; this many were tried.
    NoBlow(usize),
}

/// A recorded stretch of a fight, beside the same inputs under an edit.
pub struct WhatIf {
    /// The two takes. Neither goes past the end of the recording.
    pub takes: Comparison,
    /// Why it is this stretch.
    pub subject: Subject,
    /// The ground that the player and the blow's enemy cover in either take.
    pub ground: Rect,
}

/// A tick before the attack that led to a blow began, so that an edit to the attack takes part.
fn start_of(blow: &Event, journal: &Journal) -> Tick {
    let own = |event: &&Event| event.source == blow.source;
    let mut same_tick = journal.events(blow.tick..=blow.tick).filter(own);
    let shot = same_tick.any(|it| it.what == What::ProjectileHit);
    // Of several shots in the air, there is no telling from the events which one this was.
    let earliest = if shot { blow.tick.back(LONGEST_FLIGHT) } else { blow.tick };
    let began = |event: &&Event| {
        use What::*;
        matches!(
            event.what,
            Swing { .. } | ChargeStart | Attack { stage: Stage::Windup { .. }, .. }
        )
    };
    let mut starts = journal.recent(blow.tick, LONGEST_ATTACK).filter(own).filter(began);
    let start = starts.clone().find(|it| it.tick >= earliest).or(starts.next_back());
    start.map_or(blow.tick, |it| it.tick.back(Ticks(1))).min(blow.tick.back(RUN_UP))
}

impl WhatIf {
    /// How long is shown after a blow, if that much is recorded.
    pub const AFTERMATH: Ticks = Ticks(90);

    /// The what-if of some settings, for the tick that a timeline is on.
    pub fn of(timeline: &Timeline, settings: &[Setting]) -> Self {
        let (journal, now, end) = (timeline.journal(), timeline.now(), timeline.end());
        let crowd = timeline.sim().enemy_ids().len().max(1);
        let (mut before, mut tried) = (now.next(), 0);
        for _ in 0..(SEARCH_BUDGET / crowd).clamp(1, MOST_STRETCHES) {
            let Some(blow) = journal.last_blow(before.back(Ticks(1))) else { break };
            let parties = Vec::from_iter([blow.source, blow.target].into_iter().flatten());
            let ticks = start_of(blow, journal)..=(blow.tick + Self::AFTERMATH).min(end);
            let takes = Comparison::of_recording(timeline, ticks, settings, &parties);
            if differs(&takes, blow) {
                return Self::framing(takes, Subject::Blow(blow.clone()), &parties);
            }
            (before, tried) = (blow.tick, tried + 1);
        }
        let ticks = now.back(AROUND)..=(now + AROUND).min(end);
        Self::framing(
            Comparison::of_recording(timeline, ticks, settings, &[]),
            Subject::NoBlow(tried),
            &[],
        )
    }

    fn framing(takes: Comparison, subject: Subject, parties: &[Who]) -> Self {
        let ids = parties.iter().chain([&Who::Player]).map(|who| who.id());
        let tracks = ids.flat_map(|id| [&takes.base, &takes.changed].map(|it| it.tracks.get(&id)));
        let points = tracks.flatten().flat_map(|track| track.points.iter().copied());
        let ground = Rect {
            min: points.clone().fold(Vec2::MAX, Vec2::min),
            max: points.fold(Vec2::MIN, Vec2::max),
        };
        Self { takes, subject, ground }
    }

    /// The table of differences: how far the blow's victim slid, then the whole stretch.
    pub fn measures(&self) -> Vec<Measure> {
        let Subject::Blow(blow) = &self.subject else { return self.takes.measures() };
        let [base, changed] = [&self.takes.base, &self.takes.changed].map(|take| {
            // In the changed take the blow may land a little sooner or later.
            let victims = take.slides().filter(|it| Some(it.who) == blow.target);
            let nearest = victims.min_by_key(|it| it.tick.0.abs_diff(blow.tick.0));
            let own = nearest.filter(|it| it.tick.0.abs_diff(blow.tick.0) <= SAME_BLOW.0);
            own.map(|slide| slide.distance(take.until()).into())
        });
        let mut all = self.takes.measures();
        all[0] = Measure { name: "Its slide", unit: Unit::Metres, base, changed };
        all
    }

    /// Whether the recording ends before a slide does.
    pub fn is_cut_short(&self) -> bool {
        let Comparison { base, changed, .. } = &self.takes;
        let Subject::Blow(blow) = &self.subject else { return false };
        let mut slides = base.slides().chain(changed.slides()).filter(|it| it.tick == blow.tick);
        slides.any(|slide| !slide.landed(base.until()))
    }
}

/// Whether a blow, what it did to its victim, or the victim's way from there is otherwise in the
/// changed take.
fn differs(takes: &Comparison, blow: &Event) -> bool {
    let [base, changed] = [&takes.base, &takes.changed].map(|take| {
        let done = take.journal.events(blow.tick..=blow.tick).filter(|it| it.target == blow.target);
        let track = blow.target.and_then(|who| take.tracks.get(&who.id()));
        let way = (blow.tick.0..=(blow.tick + RUN_UP).0).map(|it| track?.at(Tick(it)));
        (Vec::from_iter(done), Vec::from_iter(way))
    });
    base != changed
}
