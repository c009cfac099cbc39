//! `player.json`: the player's body, dash and items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Interval, Seconds, Ticks,
    units::{Damage, Degrees, Health, Impulse, Mass, Metres, Multiplier, Radius, ShotSpeed, Speed},
};

/// The player's body, dash and items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerTuning {
    /// Full health.
    pub health: Health,
    /// The radius of the body's disc.
    pub radius: Radius,
    /// A heavier player is pushed less.
    pub mass: Mass,
    /// Walking speed, in every direction.
    pub speed: Speed,
    /// The damage of a strike, before its own factor.
    pub attack: Damage,
    /// The time from one attack to the next, before the attack's own factor.
    pub cooldown: Interval,
    /// Multiplies all damage that the player deals.
    pub damage_multiplier: Multiplier,
    /// The push of a strike, before its own factor. At 0, hits neither push nor stagger.
    pub knockback: Impulse,
    /// How long the player is invulnerable after being hurt.
    pub hurt_immunity: Seconds,
    /// Whether shots can freeze or petrify the player.
    pub holdable: bool,
    /// A press that comes up to this early still acts.
    pub buffer: Seconds,
    /// An attack that has waited longer than this gives way to a dash or a step away. A dash or an
    /// item waits no longer than this for its own cooldown.
    pub stale: Seconds,
    /// How long after a move's cooldown its button still makes its next.
    pub chain: Seconds,
    /// An assisted shot turns up to this far toward an enemy.
    pub aim_assist: Degrees,
    /// The dash.
    pub dash: Dash,
    /// The freeze bomb: it freezes every enemy in range of the player.
    pub bomb: Chill,
    /// The freeze trap: it freezes the first ground enemy in range of it.
    pub trap: Chill,
    /// The gorgon's head: a shot that petrifies.
    pub gorgon: Gorgon,
}

impl PlayerTuning {
    /// The damage that each strike's factor multiplies.
    pub fn power(&self) -> f64 {
        self.attack.get() * self.damage_multiplier.get()
    }
}

/// A burst of speed during which nothing can touch the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    /// The speed of the dash.
    pub speed: Speed,
    /// How long it lasts.
    pub seconds: Interval,
    /// The wait after it ends.
    pub cooldown: Interval,
}

impl Dash {
    /// From the start of one dash until the next is ready.
    pub fn cycle(&self) -> Ticks {
        self.seconds.ticks() + self.cooldown.ticks()
    }
}

/// An item that freezes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chill {
    /// From its centre to an enemy's nearest edge.
    pub range: Metres,
    /// How long the enemy is frozen.
    pub seconds: Interval,
}

/// The gorgon's head.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gorgon {
    /// How far the shot flies.
    pub range: Metres,
    /// How fast it flies.
    pub speed: ShotSpeed,
    /// The shot's radius.
    pub radius: Metres,
    /// How long the enemy is stone.
    pub seconds: Interval,
}

/// A thing that the player carries and uses up.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    /// The freeze bomb.
    #[strum(to_string = "Freeze bomb")]
    Bomb,
    /// The freeze trap.
    #[strum(to_string = "Freeze trap")]
    Trap,
    /// The gorgon's head.
    #[strum(to_string = "Gorgon's head")]
    Gorgon,
}
