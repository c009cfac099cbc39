//! The components of an enemy, and the names by which events refer to actors.

use glam::Vec2;
use hecs::Query;

use super::{Attacks, Brain, Condition, Mover, Status, Tick, geometry::Disc};
use crate::tuning::{Kind, KindId, TICK_SECONDS, units::Health};

/// An actor's spawn number, never reused within a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u32);

impl ActorId {
    /// The player comes before every enemy.
    pub const PLAYER: Self = Self(0);
}

/// Which enemy. It holds its kind's id and none of its numbers, so a tuning edit applies at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    /// Its spawn number.
    pub id: ActorId,
    /// Its kind.
    pub kind: KindId,
}

/// An actor, in a form that still means something after it has died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The player.
    Player,
    /// An enemy.
    Enemy(Enemy),
}

impl Who {
    /// Its spawn number.
    pub fn id(self) -> ActorId {
        match self {
            Self::Player => ActorId::PLAYER,
            Self::Enemy(enemy) => enemy.id,
        }
    }
}

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its centre.
    pub at: Vec2,
    /// Its centre before this tick's movement.
    pub previous: Vec2,
    /// In metres a second. A body that is blocked keeps the velocity that it is trying to move at.
    pub velocity: Vec2,
}

impl Body {
    /// A body at rest.
    pub fn resting(at: Vec2) -> Self {
        Self { at, previous: at, velocity: Vec2::ZERO }
    }

    /// Its centre part of the way through the last tick.
    pub fn between(&self, share: f32) -> Vec2 {
        self.previous.lerp(self.at, share)
    }

    /// How it really moved in the last tick, in metres a second.
    pub fn pace(&self) -> Vec2 {
        (self.at - self.previous) / TICK_SECONDS
    }

    /// Puts it somewhere else, as if it had been there all tick.
    pub(super) fn place(&mut self, at: Vec2) {
        (self.at, self.previous) = (at, at);
    }

    /// Its disc.
    pub fn disc(&self, radius: f32) -> Disc {
        Disc { at: self.at, radius }
    }
}

/// What keeps a body alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    /// Zero is dead.
    pub health: u32,
    /// While it stands in lava, the tick of its next burn.
    pub next_burn: Option<Tick>,
}

impl Vitals {
    pub(super) fn new(health: u32) -> Self {
        Self { health, next_burn: None }
    }

    /// Its health as a share of `full`.
    pub fn share_of(&self, full: Health) -> f32 {
        self.health as f32 / full.get() as f32
    }

    /// Whether it has health left.
    pub fn alive(&self) -> bool {
        self.health > 0
    }
}

/// All of one enemy, to read.
#[derive(Clone, Copy, Query)]
#[allow(missing_docs)]
pub struct EnemyRef<'a> {
    pub enemy: &'a Enemy,
    pub body: &'a Body,
    pub vitals: &'a Vitals,
    pub status: &'a Status,
    pub attacks: &'a Attacks,
    pub brain: &'a Brain,
    pub condition: &'a Condition,
}

impl EnemyRef<'_> {
    /// How events refer to it.
    pub fn who(&self) -> Who {
        Who::Enemy(*self.enemy)
    }
}

/// All of one enemy, to change.
#[derive(Query)]
pub(super) struct EnemyMut<'a> {
    pub enemy: &'a Enemy,
    pub body: &'a mut Body,
    pub vitals: &'a mut Vitals,
    pub status: &'a mut Status,
    pub attacks: &'a mut Attacks,
    pub brain: &'a mut Brain,
    pub condition: &'a mut Condition,
}

impl EnemyMut<'_> {
    pub fn who(&self) -> Who {
        Who::Enemy(*self.enemy)
    }
}

impl Mover {
    /// An enemy of this kind, moving of its own will.
    pub fn of(kind: &Kind) -> Self {
        Self { radius: kind.radius(), shuns_lava: !kind.stats.flying }
    }
}
