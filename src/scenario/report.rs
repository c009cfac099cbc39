//! The lines of `agon sim --json`. Expectations are checked against the same lines.

use std::borrow::Cow;

use glam::Vec2;
use serde::{Serialize, Serializer};

use crate::{
    sim::{ActorId, EnemyRef, Event, Motion, Outcome, Player, Projectile, Sim, Tick, What, Who},
    tuning::{Name, Ticks},
};

/// One event.
#[derive(Serialize)]
pub struct EventLine<'a> {
    tick: Tick,
    event: Cow<'static, str>,
    source: Option<Name>,
    target: Option<Name>,
    #[serde(flatten)]
    details: &'a What,
}

impl<'a> EventLine<'a> {
    /// The line for an event of `sim`.
    pub fn new(event: &'a Event, sim: &Sim) -> Self {
        let name = |who: Option<Who>| who.map(|who| sim.name(who));
        let Event { tick, source, target, what, .. } = event;
        Self {
            tick: *tick,
            event: what.name(),
            source: name(*source),
            target: name(*target),
            details: what,
        }
    }
}

/// One actor at the end of a tick. Timers are ticks left.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs)]
pub struct ActorState {
    pub at: Vec2,
    pub velocity: Vec2,
    pub health: u32,
    pub stagger: Ticks,
    pub freeze: Ticks,
    pub motion: Motion,
}

impl ActorState {
    /// The state of the player or of a living enemy.
    pub fn of(sim: &Sim, id: ActorId) -> Option<Self> {
        match id {
            ActorId::PLAYER => Some(Self::of_player(sim.player(), sim.now())),
            _ => sim.enemy(id, |enemy| Self::of_enemy(enemy, sim.now())),
        }
    }

    fn of_player(player: &Player, now: Tick) -> Self {
        Self {
            at: player.body.at,
            velocity: unsigned_zeros(player.body.velocity),
            health: player.vitals.health,
            stagger: Ticks::ZERO,
            freeze: player.hold.left(now),
            motion: player.motion,
        }
    }

    fn of_enemy(enemy: EnemyRef, now: Tick) -> Self {
        Self {
            at: enemy.body.at,
            velocity: unsigned_zeros(enemy.body.velocity),
            health: enemy.vitals.health,
            stagger: enemy.status.stagger.left(now),
            freeze: enemy.status.freeze.left(now),
            motion: enemy.status.motion,
        }
    }
}

/// Adding zero turns -0 into 0.
fn unsigned_zeros(velocity: Vec2) -> Vec2 {
    velocity + 0.0
}

#[derive(Serialize)]
struct ShotState {
    at: Vec2,
    height: f32,
    velocity: Vec2,
}

/// The whole state at the end of a tick.
#[derive(Serialize)]
pub struct StateLine {
    tick: Tick,
    #[serde(serialize_with = "as_object")]
    actors: Vec<(Name, ActorState)>,
    projectiles: Vec<ShotState>,
}

fn as_object<S: Serializer>(actors: &[(Name, ActorState)], output: S) -> Result<S::Ok, S::Error> {
    output.collect_map(actors.iter().map(|(name, state)| (name, state)))
}

impl StateLine {
    /// The state of `sim` now.
    pub fn new(sim: &Sim) -> Self {
        let shot = |it: &Projectile| ShotState {
            at: it.at(),
            height: it.height(),
            velocity: unsigned_zeros(it.velocity()),
        };
        let now = sim.now();
        let mut actors = sim.each_enemy(|it| (sim.name(it.who()), ActorState::of_enemy(it, now)));
        actors.insert(0, (sim.name(Who::Player), ActorState::of_player(sim.player(), now)));
        Self {
            tick: now,
            actors,
            projectiles: sim.world().query::<&Projectile>().iter().map(shot).collect(),
        }
    }

    /// The player and the living enemies, oldest first.
    pub fn actors(&self) -> &[(Name, ActorState)] {
        &self.actors
    }
}

/// The last line.
#[derive(Serialize)]
pub struct EndLine {
    ticks: Tick,
    outcome: Option<Outcome>,
    hash: String,
}

impl EndLine {
    /// The line for a run that ends now.
    pub fn new(sim: &Sim) -> Self {
        Self { ticks: sim.now(), outcome: sim.outcome(), hash: sim.hash().to_string() }
    }
}
