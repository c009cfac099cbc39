//! `combat.json` and `difficulty.json`: the rules that every body shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Interval, Seconds,
    units::{Count, Damage, Damping, Gravity, Metres, Multiplier, Share, Speed},
};

/// Rules that every body shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// How long a push owns an enemy. At 0, steering erases every push a tick later.
    pub stagger: Seconds,
    /// Each tick, a coasting body's speed is divided by 1 + damping / 60.
    pub damping: Damping,
    /// No push leaves a body faster than this.
    pub max_knockback_speed: Speed,
    /// A body that a strike with slam has pushed must close on a wall or a body this fast to slam.
    pub slam_speed: Speed,
    /// Where a blade's push comes from. "hitbox" is a fault: close enemies go sideways or inward.
    pub push_from: PushFrom,
    /// A fault: a frozen enemy never slides, so nothing pushes one that has hit recovery.
    pub freeze_overrides_stagger: bool,
    /// A fault: a push is added to the run that it meets, so chasers are only halted.
    pub keep_momentum: bool,
    /// A fault: a hold can start during or right after another, so the player may never get a turn.
    pub holds_chain: bool,
    /// The widest gap between two bodies that counts as touching.
    pub contact: Metres,
    /// What hazards do.
    pub lava: Lava,
    /// How shots fly.
    pub shots: Shots,
    /// How enemies choose their place and their moment.
    pub ai: Ai,
    /// How waves arrive.
    pub waves: WaveTiming,
    /// What the dead leave on the floor.
    pub drops: Drops,
    /// How hits are felt. It spends real time and moves the view, so the fight cannot see it.
    pub feel: Feel,
}

/// How hits are felt, before each strike's own impact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    /// A light attack, or a guarded hit.
    pub light: Weight,
    /// A heavy attack, a slam, or any wound to the player.
    pub heavy: Weight,
    /// A death, a parry or a broken poise.
    pub kill: Weight,
}

/// How hard a hit is felt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weight {
    /// The hit-stop: how long the picture stands still.
    pub stop: Seconds,
    /// How far it throws the view.
    pub shake: Metres,
}

/// The source of a blade's push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PushFrom {
    /// The player's centre.
    Attacker,
    /// The blade's centre.
    Hitbox,
}

/// What hazards do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lava {
    /// Dealt to a ground body when its centre enters, and again after each interval.
    pub damage: Damage,
    /// The time between burns.
    pub interval: Interval,
}

/// How shots fly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shots {
    /// Pulls a shot on the arc path down.
    pub gravity: Gravity,
    /// The height of walls and bodies: a shot touches them only below it.
    pub clearance: Metres,
    /// The height that a shot on the arc path starts from.
    pub throw_height: Metres,
    /// The height that a shot on the vertical path starts from.
    pub sky_height: Metres,
}

/// How enemies choose their place and their moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ai {
    /// The share of its range that a melee enemy steps in to before it swings.
    pub step_in: Share,
    /// How long it tries to step in before it swings from where it is.
    pub patience: Seconds,
    /// An enemy that fights from afar backs off inside this share of its range.
    pub keep_near: Share,
    /// An enemy that fights from afar closes in outside this share of its range.
    pub keep_far: Share,
    /// The share of its speed at which it backs off.
    pub retreat_speed: Share,
    /// Melee enemies this near the player spread out round them.
    pub spread_range: Metres,
    /// The share of its speed at which an idle enemy wanders.
    pub wander_speed: Share,
    /// How far one wander goes.
    pub wander_range: Metres,
    /// About how long from one wander to the next.
    pub wander_time: Interval,
    /// An unaware enemy notices the player this near, unless a wall is between them.
    pub sight: Metres,
    /// How often an enemy picks its way afresh.
    pub rethink: Interval,
    /// Among many walls, routes join each corner only to about this many of its nearest. 0 is all,
    /// which is slow to work out.
    pub route_corners: Count,
    /// The most enemies that may be winding up or striking at once, not counting bosses. 0 is no limit.
    pub attackers: Count,
    /// For a kind with strikes or phases: an attack that has been ready this long is tried first.
    pub overdue: Interval,
}

/// How waves arrive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaveTiming {
    /// The rest between one wave's last death and the next wave.
    pub pause: Seconds,
    /// How long an arrival is marked on the floor before it lands.
    pub warning: Interval,
    /// The least gap between an arrival and the player.
    pub clearing: Metres,
}

/// What the dead leave on the floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drops {
    /// The player picks up a drop this near their edge.
    pub reach: Metres,
    /// The most drops that lie about at once. Past it, the oldest goes.
    pub most: Count,
    /// The health that a weapon gives back when the player already has its upgrade.
    pub spare_heal: Count,
}

/// What each difficulty multiplies the damage of every enemy attack, touch and charge by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DifficultyScale {
    /// Multiplies enemy damage on easy.
    pub easy: Multiplier,
    /// Multiplies enemy damage on normal.
    pub normal: Multiplier,
    /// Multiplies enemy damage on hard.
    pub hard: Multiplier,
}

/// How hard enemies hit.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Less than the weapons say.
    Easy,
    /// As the weapons say.
    #[default]
    Normal,
    /// More than the weapons say.
    Hard,
}

impl DifficultyScale {
    /// The multiplier for one difficulty.
    pub fn of(&self, difficulty: Difficulty) -> f64 {
        match difficulty {
            Difficulty::Easy => self.easy.get(),
            Difficulty::Normal => self.normal.get(),
            Difficulty::Hard => self.hard.get(),
        }
    }
}
