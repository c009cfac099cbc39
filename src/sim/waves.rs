//! Waves, and the outcome.

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::{
    ActorId, Loot, Mover, Projectile, Sim, Spawn, State, Terrain, Tick, Trap, What, ai::Landmarks,
    items, retain,
};
use crate::tuning::{Item, Name, Rules, Ticks};

/// How a fight ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// The last enemy of the last wave died.
    Victory,
    /// The player died first.
    Defeat,
}

/// Enemies that come once everything before them is dead.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// Its banner.
    pub title: Option<Name>,
    /// A line of advice under the banner.
    pub hint: Option<String>,
    /// A new arena, and where the player starts in it.
    pub arena: Option<(Arc<Terrain>, Vec2)>,
    /// Health given back as it starts.
    pub heal: u32,
    /// Items given as it starts.
    pub gifts: Vec<Item>,
    /// Its enemies, each with its delay, earliest first.
    pub spawns: Vec<(Ticks, Spawn)>,
}

/// An enemy whose landing place is marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// What lands, and where.
    pub spawn: Spawn,
    /// When.
    pub lands: Tick,
}

/// How far a fight has got through its waves.
#[derive(Clone, Debug, PartialEq)]
pub struct Waves {
    /// Every wave.
    pub plan: Arc<[Wave]>,
    /// How many have started.
    pub started: usize,
    /// The marks on the floor.
    pub arrivals: Vec<Arrival>,
    /// How many of this wave's enemies have been marked.
    marked: usize,
    /// This wave's own time, which skips ahead while nobody is left to fight.
    clock: Ticks,
    rests_until: Option<Tick>,
}

impl Waves {
    pub(super) fn new(plan: Arc<[Wave]>) -> Self {
        Self {
            plan,
            started: 0,
            arrivals: Vec::new(),
            marked: 0,
            clock: Ticks::ZERO,
            rests_until: None,
        }
    }

    /// The wave being fought.
    pub fn current(&self) -> Option<&Wave> {
        self.plan.get(self.started.checked_sub(1)?)
    }

    /// Whether the last wave to start has been cleared, and the next has yet to come.
    pub fn resting(&self) -> bool {
        self.rests_until.is_some()
    }

    fn next_spawn(&self) -> Option<(Ticks, Spawn)> {
        self.current()?.spawns.get(self.marked).copied()
    }

    /// The next enemy to mark, if its time has come.
    fn take_due(&mut self) -> Option<Spawn> {
        let (_, spawn) = self.next_spawn().filter(|(delay, _)| *delay <= self.clock)?;
        self.marked += 1;
        Some(spawn)
    }

    fn all_landed(&self) -> bool {
        self.arrivals.is_empty() && self.next_spawn().is_none()
    }
}

pub(super) fn advance(sim: &mut Sim) {
    let State { waves, now, outcome, last_id, .. } = &mut sim.state;
    if waves.plan.is_empty() || outcome.is_some() {
        return;
    }
    let (now, quiet) = (*now, sim.index.is_empty());
    if quiet && waves.all_landed() && waves.started < waves.plan.len() {
        let first = *last_id == ActorId::PLAYER;
        let pause = if first { Ticks::ZERO } else { sim.rules.combat.waves.pause.ticks() };
        let (wave, just_cleared) = (waves.started, waves.rests_until.is_none() && !first);
        let rested = now >= *waves.rests_until.get_or_insert(now + pause);
        if just_cleared {
            sim.state.announce_to_all(Vec2::ZERO, What::WaveCleared { wave });
        }
        if rested {
            start_next(sim);
        }
    }
    mark(&mut sim.state, &sim.rules, quiet);
    let landing: Vec<Arrival> =
        sim.state.waves.arrivals.extract_if(.., |it| it.lands <= now).collect();
    for arrival in landing {
        sim.arrive(clear_of_player(arrival.spawn, &sim.state, &sim.rules), None);
    }
}

fn start_next(sim: &mut Sim) {
    let (state, rules) = (&mut sim.state, &*sim.rules);
    let plan = state.waves.plan.clone();
    let (wave, number) = (&plan[state.waves.started], state.waves.started + 1);
    state.waves = Waves { started: number, ..Waves::new(plan.clone()) };
    state.announce_to_all(Vec2::ZERO, What::WaveStart { wave: number });
    state.player.heal(wave.heal, rules);
    wave.gifts.iter().for_each(|&item| items::give(state, rules, Loot::Item(item)));
    if let Some((terrain, start)) = &wave.arena {
        // Nothing is left behind: drops are gathered, and unsprung traps go back in the bag.
        items::gather(&mut sim.world, state, rules, |_| true);
        retain(&mut sim.world, |_: &mut Projectile| false);
        retain(&mut sim.world, |_: &mut Trap| {
            items::give(state, rules, Loot::Item(Item::Trap));
            false
        });
        state.terrain = terrain.clone();
        state.player.set_down(*start);
        state.landmarks = Landmarks::at(*start);
        sim.settle();
    }
}

/// Marks the landing places of the enemies whose time has come.
fn mark(state: &mut State, rules: &Rules, quiet: bool) {
    let waves = &mut state.waves;
    if let Some((delay, _)) = waves.next_spawn().filter(|_| quiet && waves.arrivals.is_empty()) {
        waves.clock = waves.clock.max(delay);
    }
    let lands = state.now + rules.combat.waves.warning.ticks();
    while let Some(spawn) = state.waves.take_due() {
        let spawn = clear_of_player(spawn, state, rules);
        state.waves.arrivals.push(Arrival { spawn, lands });
        state
            .announce_to_all(spawn.at, What::Arrival { kind: rules.kind(spawn.kind).name.clone() });
    }
    state.waves.clock.0 += 1;
}

fn clear_of_player(spawn: Spawn, state: &State, rules: &Rules) -> Spawn {
    let mover = Mover::of(rules.kind(spawn.kind));
    let player = state.player.body.disc(rules.player.radius.get() + mover.radius);
    let clear_by =
        |gap: f32| state.terrain.nearest_fit(spawn.at, mover, |spot| !player.within(gap, spot));
    let at = clear_by(rules.combat.waves.clearing.get());
    // An arena too small for the whole clearing may still have room beside the player.
    Spawn { at: if player.within(0.0, at) { clear_by(0.0) } else { at }, ..spawn }
}

/// Decides the outcome, once.
pub(super) fn judge(sim: &mut Sim) {
    let state = &mut sim.state;
    let waves_done = state.waves.started == state.waves.plan.len() && state.waves.all_landed();
    let (outcome, what) = if state.outcome.is_some() {
        return;
    } else if !state.player.vitals.alive() {
        (Outcome::Defeat, What::Defeat)
    } else if sim.index.is_empty() && state.last_id != ActorId::PLAYER && waves_done {
        (Outcome::Victory, What::Victory)
    } else {
        return;
    };
    state.outcome = Some(outcome);
    state.announce_to_all(state.player.body.at, what);
}
