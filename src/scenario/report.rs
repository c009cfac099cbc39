//! The lines of `agon sim --json`. Expectations are checked against the same lines.

use std::borrow::Cow;

use glam::Vec2;
use serde::{Serialize, Serializer};

use crate::{
    sim::{ActorId, Event, Motion, Outcome, Projectile, Sim, Tick, What, Who},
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
        let (now, player) = (sim.now(), sim.player());
        if id == ActorId::PLAYER {
            let moving = if player.dash.covers(now) { Motion::Rush } else { Motion::Steer };
            return Some(Self {
                at: player.body.at,
                velocity: player.body.velocity + 0.0,
                health: player.vitals.health,
                stagger: Ticks::ZERO,
                freeze: player.hold.left(now),
                motion: if player.hold.left(now) < player.hold.length() && player.hold.covers(now) {
                    Motion::Freeze
                } else {
                    moving
                },
            });
        }
        sim.enemy(id, |enemy| Self {
            at: enemy.body.at,
            velocity: enemy.body.velocity + 0.0,
            health: enemy.vitals.health,
            stagger: enemy.status.stagger.left(now),
            freeze: enemy.status.freeze.left(now),
            motion: enemy.status.motion,
        })
    }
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
            velocity: it.velocity() + 0.0,
        };
        Self {
            tick: sim.now(),
            actors: sim
                .actors()
                .filter_map(|who| Some((sim.name(who), ActorState::of(sim, who.id())?)))
                .collect(),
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
