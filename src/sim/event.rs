//! What a tick announces. Logs, effects, sound and overlays hear these.

use std::{borrow::Cow, sync::Arc};

use glam::Vec2;
use serde::Serialize;

use super::{Action, ChargeEnding, Loot, Miss, Obstacle, Push, Refusal, Tick, Who};
use crate::tuning::{FlightPath, FreezeKind, Item, Name, Ticks};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// When.
    pub tick: Tick,
    /// Who did it. A shot or a hitbox reports its owner; lava has none.
    pub source: Option<Who>,
    /// Whom it was done to.
    pub target: Option<Who>,
    /// Where.
    pub at: Vec2,
    /// What.
    pub what: What,
}

/// The kinds of event. Each one's fields are those of its line in `sim --json`.
#[derive(Clone, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(untagged)]
#[strum(serialize_all = "camelCase")]
#[allow(missing_docs)]
pub enum What {
    /// A melee or ranged attack reached a stage. The event's name is the two joined.
    Attack {
        #[serde(skip)]
        prefix: Name,
        #[serde(flatten)]
        stage: Stage,
    },
    /// A trigger failed a check.
    AttackRefused { attack: Name, reason: Refusal },
    /// A charge was accepted.
    ChargeStart,
    /// A charge's direction locked.
    ChargeWindupStart,
    /// A charge began to move.
    ChargeRushStart,
    /// A charge is over.
    ChargeEnd { reason: ChargeEnding },
    /// The movement guard stopped an enemy at lava, or a rush met a wall.
    MovementBlocked { by: Obstacle },
    /// A touch, or a rush, hurt the player.
    TouchAttackHit,
    /// A shot hit a body.
    ProjectileHit,
    /// A shot's flight ended at a wall or on the ground, with no body in its way.
    ProjectileEnd {
        splash: f32,
        #[serde(skip)]
        path: FlightPath,
    },
    /// A body lost health.
    Damage {
        amount: u32,
        /// The health that it took, which is less if the body had less.
        #[serde(skip)]
        lost: u32,
        weapon: Name,
        #[serde(skip)]
        heading: Vec2,
        #[serde(skip)]
        heavy: bool,
    },
    /// A body was pushed.
    Knockback(Push),
    /// A hit on an enemy did not push it.
    NoKnockback { reason: NoPush },
    /// An enemy was frozen, or the player held.
    Freeze { kind: FreezeKind, ticks: Ticks },
    /// A freeze found a body that it could not hold.
    FreezeResisted,
    /// The target died.
    Death {
        #[serde(skip)]
        heading: Vec2,
    },
    /// The source left a weapon.
    Drop { weapon: Name },
    /// The source left an item.
    ItemDrop { item: Item },
    /// The player picked something up.
    Pickup {
        #[serde(flatten)]
        loot: Loot,
        upgrade: bool,
        healed: u32,
    },
    /// The player began an attack.
    Swing { weapon: Name, heavy: bool },
    /// The player loosed a shot.
    Shoot,
    /// The player began a dash.
    Dash,
    /// The player used an item.
    ItemUsed { item: Item },
    /// A press came to nothing.
    PressRefused { press: Action, reason: PressRefusal },
    /// A wave began; the first is 1.
    WaveStart { wave: usize },
    /// A wave's last enemy died.
    WaveCleared { wave: usize },
    /// An enemy's landing place was marked.
    Arrival { kind: Name },
    /// An enemy entered the fight.
    Spawn,
    /// The tuning changed.
    Retune,
    /// A step or an input could not be carried out.
    InputIgnored { cause: Arc<str> },
    /// The player won.
    Victory,
    /// The player lost.
    Defeat,
}

impl What {
    /// Whether it is an enemy's attack going off or landing: a swing, a shot, or a touch.
    pub fn is_enemys_strike(&self) -> bool {
        let Self::Attack { stage, .. } = self else { return *self == Self::TouchAttackHit };
        matches!(stage, Stage::Hit | Stage::Whiff { .. } | Stage::Fired)
    }

    /// The event's name, such as `damage` or `meleeAttackWindup`.
    pub fn name(&self) -> Cow<'static, str> {
        match self {
            Self::Attack { prefix, stage } => format!("{prefix}{}", <&str>::from(stage)).into(),
            _ => <&str>::from(self).into(),
        }
    }
}

/// The stages of a melee or ranged attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Stage {
    /// It was accepted, and warns.
    Windup {
        #[serde(skip)]
        cue: Cue,
    },
    /// The swing or the shot landed.
    Hit,
    /// The swing found nothing to hit.
    Whiff { reason: Miss },
    /// The shot left.
    Fired,
    /// The shot's target died first.
    Cancelled,
}

/// What a windup warns of, for those who play a sound without asking which attack it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A blow all round the attacker.
    Blow,
    /// A shot along the ground.
    Shot,
    /// Something that comes down from above.
    Sky,
}

/// Why a hit did not push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum NoPush {
    /// The strike's knockback is 0.
    ZeroKnockback,
    /// An armored rush takes the damage only.
    Armored,
}

/// Why a press came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PressRefusal {
    /// It came too early to be buffered.
    Cooldown,
    /// The player is frozen or petrified.
    Held,
    /// A heavy attack needs the weapon's upgrade.
    NotUpgraded,
    /// The player has none of that item.
    NoneLeft,
}
