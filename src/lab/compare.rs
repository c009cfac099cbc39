//! The same inputs under two tunings: `agon compare`, and the lab's what-if.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use glam::Vec2;

use super::{Journal, Pilot, Slide, Tally, Timeline};
use crate::{
    json::Fault,
    scenario::{Fight, Scenario, Tape},
    sim::{ActorId, Body, Command, Enemy, Event, Tick, What, Who},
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
    /// Damage and kills.
    pub tally: Tally,
    /// Where the actors went.
    pub tracks: BTreeMap<ActorId, Trail>,
}

impl Take {
    fn play(
        fight: Fight,
        until: Tick,
        watched: &[Who],
        mut inputs: impl FnMut(&Fight) -> Vec<Command>,
    ) -> Self {
        let mut take = Self {
            from: fight.sim.now(),
            fight,
            journal: Journal::default(),
            tally: Tally::default(),
            tracks: BTreeMap::new(),
        };
        for &who in watched.iter().filter(|it| take.fight.sim.body(it.id()).is_some()) {
            take.tracks.insert(who.id(), Trail { who, since: take.from, points: Vec::new() });
        }
        take.track();
        while take.fight.sim.now() < until {
            take.fight.step(&inputs(&take.fight));
            let sim = &take.fight.sim;
            take.journal.write(sim);
            take.tally.add(sim.events(), sim.rules());
            take.track();
        }
        take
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

/// Two takes of the same inputs.
pub struct Comparison {
    /// What was changed.
    pub settings: Vec<Setting>,
    /// Under the tuning as it is.
    pub base: Take,
    /// Under the changed tuning.
    pub changed: Take,
}

impl Comparison {
    /// Plays a whole scenario twice. A bot plays only the first take, and the second gets its
    /// inputs.
    pub fn of_scenario(scenario: &Arc<Scenario>, settings: &[Setting]) -> Result<Self, Fault> {
        let other = Fight::new(Arc::new(scenario.with(settings)?));
        let (until, mut pilot, mut tape) =
            (Tick::START + scenario.ticks(), Pilot::of(scenario), Tape::default());
        let base = Take::play(Fight::new(scenario.clone()), until, &[], |fight| {
            let inputs = pilot.inputs(&fight.sim);
            tape.write_inputs(fight.sim.now().next(), &inputs);
            inputs
        });
        let changed = Take::play(other, until, &[], |fight| {
            pinned(tape.inputs(fight.sim.now().next()), settings, false)
        });
        Ok(Self { settings: settings.to_vec(), base, changed })
    }

    /// Plays some recorded ticks again, as if the values had been changed before them. `watched`
    /// is tracked however far from the player it is.
    pub fn of_recording(
        timeline: &Timeline,
        ticks: RangeInclusive<Tick>,
        settings: &[Setting],
        watched: &[Who],
    ) -> Self {
        let (from, until) = ticks.into_inner();
        let inputs = |fight: &Fight| timeline.recording().inputs(fight.sim.now().next());
        let start = timeline.fight_at(from);
        let other = start.duplicate();
        Self {
            settings: settings.to_vec(),
            base: Take::play(start, until, watched, inputs),
            changed: Take::play(other, until, watched, |fight| {
                pinned(inputs(fight), settings, fight.sim.now() == from)
            }),
        }
    }

    /// The first tick on which any actor is somewhere else, or hurt otherwise.
    pub fn departs(&self) -> Option<Tick> {
        let (base, changed) = (&self.base, &self.changed);
        let differs = |&tick: &Tick| {
            let place = |take: &Take, id| take.tracks.get(id).and_then(|track| track.at(tick));
            !base.journal.blows(tick).map(dealt).eq(changed.journal.blows(tick).map(dealt))
                || base.tracks.keys().any(|id| place(base, id) != place(changed, id))
        };
        (base.from.0..=base.until().0).map(Tick).find(differs)
    }
}

/// Who hurt whom, and by how much.
fn dealt(blow: &Event) -> (Option<Who>, Option<Who>, u32) {
    (blow.source, blow.target, if let What::Damage { amount, .. } = blow.what { amount } else { 0 })
}

/// Adds the settings at the start, and again after any recorded edit, which might undo them.
fn pinned(mut inputs: Vec<Command>, settings: &[Setting], start: bool) -> Vec<Command> {
    if start || inputs.iter().any(|command| matches!(command, Command::Tune(_))) {
        inputs.push(Command::Tune(settings.to_vec()));
    }
    inputs
}
