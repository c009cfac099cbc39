//! A stretch of a fight played under two tunings, with the paths kept.

use std::{collections::BTreeMap, rc::Rc};

use glam::Vec2;

use super::{Difference, Journal, Measure, Score, Slide};
use crate::{
    scenario::Fight,
    sim::{ActorId, Body, Command, Enemy, Tick, Who},
    tuning::Setting,
};

/// Paths are kept for this many actors: those that start nearest to the player, then newcomers.
const MOST_TRACKS: usize = 256;
/// And for this many ticks of each.
const MOST_POINTS: usize = 36_000;

/// Where one actor went.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Who.
    pub who: Who,
    /// The tick of the first point.
    pub since: Tick,
    /// Its centre after each tick that it lived.
    pub points: Vec<Vec2>,
}

impl Trail {
    /// Where it was after a tick.
    pub fn at(&self, tick: Tick) -> Option<Vec2> {
        self.points.get(tick.0.checked_sub(self.since.0)? as usize).copied()
    }
}

/// One playing of a stretch of a fight.
pub struct Take {
    /// The fight at the end.
    pub fight: Fight,
    /// The tick before the first one played.
    pub from: Tick,
    /// What happened.
    pub journal: Journal,
    /// Its measures.
    pub score: Score,
    /// Where the actors went.
    pub tracks: BTreeMap<ActorId, Trail>,
}

impl Take {
    /// A take that starts where a fight stands. `watched` is tracked however far from the player.
    pub fn new(fight: Fight, watched: &[Who]) -> Self {
        let (journal, score, tracks) = Default::default();
        let mut take = Self { from: fight.sim.now(), fight, journal, score, tracks };
        for &who in watched.iter().filter(|it| take.fight.sim.body(it.id()).is_some()) {
            take.tracks.insert(who.id(), Trail { who, since: take.from, points: Vec::new() });
        }
        take.track();
        take
    }

    /// Plays one more tick.
    pub fn step(&mut self, inputs: &[Command]) {
        self.fight.step(inputs);
        self.journal.write(&self.fight.sim);
        self.score.write(&self.fight.sim);
        self.track();
    }

    fn track(&mut self) {
        let (sim, player) = (&self.fight.sim, self.fight.sim.player().body.at);
        if self.tracks.len() < MOST_TRACKS {
            let mut enemies = sim.world().query::<(&Enemy, &Body)>();
            let mut all: Vec<_> = enemies
                .iter()
                .map(|(it, body)| (body.at.distance(player), Who::Enemy(*it)))
                .collect();
            all.push((-1.0, Who::Player));
            all.retain(|(_, who)| !self.tracks.contains_key(&who.id()));
            all.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, who) in all.into_iter().take(MOST_TRACKS - self.tracks.len()) {
                self.tracks.insert(who.id(), Trail { who, since: sim.now(), points: Vec::new() });
            }
        }
        for (&id, track) in self.tracks.iter_mut().filter(|(_, it)| it.points.len() < MOST_POINTS) {
            track.points.extend(sim.body(id).map(|body| body.at));
        }
    }

    /// The last tick played.
    pub fn until(&self) -> Tick {
        self.fight.sim.now()
    }

    /// Every slide in it.
    pub fn slides(&self) -> impl DoubleEndedIterator<Item = &Slide> {
        self.journal.slides(self.from..=self.until())
    }
}

/// Two takes of one stretch.
pub struct Comparison {
    /// What was changed.
    pub settings: Vec<Setting>,
    /// Under the tuning as it is. Each nudge of a value shares it.
    pub base: Rc<Take>,
    /// Under the changed tuning.
    pub changed: Take,
}

impl Comparison {
    /// One measure of both.
    pub fn difference(&self, measure: Measure) -> Difference {
        Difference {
            measure,
            base: self.base.score.read(measure),
            changed: self.changed.score.read(measure),
        }
    }
}

/// Adds the settings at the start, and again after any recorded edit, which might undo them.
pub(super) fn pinned(mut inputs: Vec<Command>, settings: &[Setting], start: bool) -> Vec<Command> {
    if !settings.is_empty() && (start || inputs.iter().any(|it| matches!(it, Command::Tune(_)))) {
        inputs.push(Command::Tune(settings.to_vec()));
    }
    inputs
}
