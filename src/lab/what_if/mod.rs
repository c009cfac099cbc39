//! The last blow that an edit would have changed, played both ways.

mod inquiry;
mod reel;

use glam::Vec2;

pub use inquiry::{Answer, Inquiry, Target};
pub use reel::Reel;

use super::{Comparison, Difference, Journal, Measure, Slide, Take};
use crate::{
    sim::{Event, Stage, Tick, What, Who, geometry::Rect},
    tuning::Ticks,
};

/// How long is shown before a blow, at the least.
const RUN_UP: Ticks = Ticks(45);
/// How far back the start of a blow is looked for, and how long a shot is taken to have flown.
const LONGEST_ATTACK: Ticks = Ticks(300);
const LONGEST_FLIGHT: Ticks = Ticks(150);
/// A hit on the same victim within this long of a blow is taken for that blow.
const SAME_BLOW: Ticks = Ticks(10);

/// What a what-if is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// The last blow that the edit changes.
    Blow(Event),
    /// The edit changes none of the last blows; this many were tried.
    NoBlow(usize),
}

impl Subject {
    fn blow(&self) -> Option<&Event> {
        if let Self::Blow(blow) = self { Some(blow) } else { None }
    }

    fn parties(&self) -> Vec<Who> {
        self.blow().into_iter().flat_map(|it| [it.source, it.target]).flatten().collect()
    }

    /// The slide of the blow's victim in a take, where it may land a little sooner or later.
    pub fn slide<'a>(&self, take: &'a Take) -> Option<&'a Slide> {
        let blow = self.blow()?;
        let victims = take.slides().filter(|it| Some(it.who) == blow.target);
        let nearest = victims.min_by_key(|it| it.tick.0.abs_diff(blow.tick.0));
        nearest.filter(|it| it.tick.0.abs_diff(blow.tick.0) <= SAME_BLOW.0)
    }

    /// A measure of a take. The first slide is the blow's own.
    fn read(&self, measure: Measure, take: &Take) -> Option<f64> {
        match (measure, self) {
            (Measure::FirstSlide, Self::Blow(_)) => {
                Some(self.slide(take)?.distance(take.until()).into())
            }
            _ => take.score.read(measure),
        }
    }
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

    fn new(takes: Comparison, subject: Subject) -> Self {
        let parties = subject.parties();
        let ids = parties.iter().chain([&Who::Player]).map(|who| who.id());
        let tracks = ids.flat_map(|id| [&*takes.base, &takes.changed].map(|it| it.tracks.get(&id)));
        let points = tracks.flatten().flat_map(|track| track.points.iter().copied());
        let ground = Rect {
            min: points.clone().fold(Vec2::MAX, Vec2::min),
            max: points.fold(Vec2::MIN, Vec2::max),
        };
        Self { takes, subject, ground }
    }

    /// The table of differences: how far the blow's victim slid, then the whole stretch.
    pub fn differences(&self) -> Vec<Difference> {
        let difference = |&measure: &Measure| {
            let [base, changed] =
                [&*self.takes.base, &self.takes.changed].map(|it| self.subject.read(measure, it));
            Difference { measure, base, changed }
        };
        Measure::OF_A_STRETCH.iter().map(difference).collect()
    }

    /// What the table calls a measure.
    pub fn label(&self, measure: Measure) -> String {
        let own = measure == Measure::FirstSlide && self.subject.blow().is_some();
        if own { measure.label().replace("First", "Its") } else { measure.label() }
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
    let [base, changed] = [&*takes.base, &takes.changed].map(|take| {
        let done = take.journal.events(blow.tick..=blow.tick).filter(|it| it.target == blow.target);
        let track = blow.target.and_then(|who| take.tracks.get(&who.id()));
        let way = (blow.tick.0..=(blow.tick + RUN_UP).0).map(|it| track?.at(Tick(it)));
        (Vec::from_iter(done), Vec::from_iter(way))
    });
    base != changed
}
