//! What has happened in a fight: its events, its slides, and marks for the timeline.
//!
//! Effects and overlays are drawn from this rather than kept as state of their own, so they are
//! right on any tick, however it was reached.

use std::{
    collections::{VecDeque, vec_deque},
    ops::RangeInclusive,
};

use super::Slide;
use crate::{
    sim::{ActorId, Event, Sim, Tick, What, Who},
    tuning::Ticks,
};

/// Over an hour of an ordinary fight. Past this, the oldest go.
const MOST_EVENTS: usize = 100_000;
const MOST_SLIDES: usize = 10_000;

/// The most notable thing about a tick, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The player hit an enemy.
    Hit,
    /// An enemy died.
    Kill,
    /// The player was hurt.
    Hurt,
    /// The tuning changed.
    Edit,
    /// A wave began.
    Wave,
}

impl Mark {
    fn of(event: &Event) -> Option<Self> {
        match (&event.what, event.source, event.target) {
            (What::Damage { .. }, _, Some(Who::Player)) => Some(Self::Hurt),
            (What::Damage { .. }, Some(Who::Player), _) => Some(Self::Hit),
            (What::Death { .. }, _, Some(Who::Enemy(_))) => Some(Self::Kill),
            (What::Retune, ..) => Some(Self::Edit),
            (What::WaveStart { .. }, ..) => Some(Self::Wave),
            _ => None,
        }
    }

    /// Whether it stands for a blow landed, by either side.
    pub fn is_hit(self) -> bool {
        self <= Self::Hurt
    }
}

/// A fight's history.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    events: VecDeque<Event>,
    slides: VecDeque<Slide>,
    marks: Vec<(Tick, Mark)>,
    /// The ticks on which a blow landed. A mark can hide one, behind an edit or a wave.
    hits: Vec<Tick>,
}

impl Journal {
    /// Adds the tick that has just run.
    pub fn write(&mut self, sim: &Sim) {
        let now = sim.now();
        let first = self.slides.partition_point(|slide| slide.tick < now.back(Slide::LONGEST));
        self.slides.range_mut(first..).for_each(|slide| slide.follow(sim));
        self.slides.extend(sim.events().iter().filter_map(|event| Slide::start(event, sim)));
        self.events.extend(sim.events().iter().cloned());
        let mut marks = sim.events().iter().filter_map(Mark::of);
        self.marks.extend(marks.clone().max().map(|mark| (now, mark)));
        self.hits.extend(marks.any(Mark::is_hit).then_some(now));
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        self.slides.drain(..self.slides.len().saturating_sub(MOST_SLIDES));
    }

    /// Forgets everything after a tick.
    pub fn cut(&mut self, after: Tick) {
        self.events.truncate(self.events.partition_point(|event| event.tick <= after));
        self.slides.truncate(self.slides.partition_point(|slide| slide.tick <= after));
        self.slides.iter_mut().for_each(|slide| slide.cut(after));
        self.marks.truncate(self.marks.partition_point(|(tick, _)| *tick <= after));
        self.hits.truncate(self.hits.partition_point(|&tick| tick <= after));
    }

    /// The events of some ticks, oldest first.
    pub fn events(
        &self,
        ticks: RangeInclusive<Tick>,
    ) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        during(&self.events, ticks, |event| event.tick)
    }

    /// The damage dealt on one tick, by either side.
    pub fn blows(&self, tick: Tick) -> impl DoubleEndedIterator<Item = &Event> {
        self.events(tick..=tick).filter(|event| matches!(event.what, What::Damage { .. }))
    }

    /// The events of the last `span` ticks, `now` included.
    pub fn recent(
        &self,
        now: Tick,
        span: Ticks,
    ) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.events(now.back(span)..=now)
    }

    /// The slides that began on some ticks, oldest first.
    pub fn slides(&self, ticks: RangeInclusive<Tick>) -> impl DoubleEndedIterator<Item = &Slide> {
        during(&self.slides, ticks, |slide| slide.tick)
    }

    /// Every notable tick, in order.
    pub fn marks(&self) -> &[(Tick, Mark)] {
        &self.marks
    }

    /// The last of some ticks that has a mark.
    pub fn last_mark(&self, mark: Mark, ticks: RangeInclusive<Tick>) -> Option<Tick> {
        let until = &self.marks[..self.marks.partition_point(|(tick, _)| tick <= ticks.end())];
        let mut within = until.iter().rev().take_while(|(tick, _)| tick >= ticks.start());
        within.find(|(_, found)| *found == mark).map(|(tick, _)| *tick)
    }

    /// The last tick before this one on which a blow landed.
    pub fn previous_hit(&self, now: Tick) -> Option<Tick> {
        self.hits[..self.hits.partition_point(|&tick| tick < now)].last().copied()
    }

    /// The first tick after this one on which a blow landed.
    pub fn next_hit(&self, now: Tick) -> Option<Tick> {
        self.hits.get(self.hits.partition_point(|&tick| tick <= now)).copied()
    }

    /// The last blow that landed, up to `now`. Of several on one tick it is one that killed, or
    /// else the last.
    pub fn last_blow(&self, now: Tick) -> Option<&Event> {
        let tick = self.previous_hit(now.next())?;
        let killed = |blow: &&Event| {
            let mut events = self.events(tick..=tick);
            events.any(|it| matches!(it.what, What::Death { .. }) && it.target == blow.target)
        };
        self.blows(tick).rev().find(killed).or_else(|| self.blows(tick).next_back())
    }

    /// The tick on which an actor died, if it has by `now`.
    pub fn death_of(&self, who: Who, now: Tick) -> Option<Tick> {
        let is_death =
            |it: &&Event| matches!(it.what, What::Death { .. }) && it.target == Some(who);
        self.events(Tick::START..=now).rev().find(is_death).map(|it| it.tick)
    }

    /// The last damage that an actor took, up to `now`.
    pub fn last_damage(&self, id: ActorId, now: Tick) -> Option<&Event> {
        let mut events = self.events(Tick::START..=now).rev();
        events
            .find(|it| matches!(it.what, What::Damage { .. }) && it.target.map(Who::id) == Some(id))
    }
}

/// The entries of some ticks, from a list in order of tick.
fn during<T>(
    list: &VecDeque<T>,
    ticks: RangeInclusive<Tick>,
    tick: fn(&T) -> Tick,
) -> vec_deque::Iter<'_, T> {
    let first = list.partition_point(|entry| tick(entry) < *ticks.start());
    let end = list.partition_point(|entry| tick(entry) <= *ticks.end());
    list.range(first..end.max(first))
}
