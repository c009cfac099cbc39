//! What a tick announces. Logs, effects, sound and overlays hear these.

use std::{borrow::Cow, sync::Arc};

use glam::Vec2;
use serde::Serialize;

use super::{Action, Against, ChargeEnding, Loot, Obstacle, Push, Refusal, Shape, Tick, Who};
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
        weapon: Name,
        #[serde(skip)]
        wound: Wound,
    },
    /// A hit came `angle` degrees from the middle of a guard or a shield, and did no damage.
    Guarded {
        weapon: Name,
        by: Defence,
        #[serde(skip)]
        angle: f32,
        #[serde(skip)]
        arc: f32,
    },
    /// A hit was parried.
    Parried { weapon: Name },
    /// An enemy's poise broke.
    PoiseBroken,
    /// A charge ran into a wall, and its owner is stunned.
    Dazed { ticks: Ticks },
    /// A pushed body met something hard.
    Slam {
        against: Against,
        speed: f32,
        #[serde(skip)]
        toward: Vec2,
    },
    /// An enemy's phase began; the second is 2.
    PhaseStart { phase: u32 },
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
    Swing {
        weapon: Name,
        heavy: bool,
        #[serde(rename = "move")]
        name: Name,
    },
    /// The player's move ended before its time.
    MoveCancelled {
        #[serde(rename = "move")]
        name: Name,
        by: CancelledBy,
    },
    /// An area was struck. An enemy's plain blow all round it is not announced so.
    Area {
        #[serde(skip)]
        shape: Shape,
    },
    /// The source began a lunge.
    Lunge,
    /// The source left the ground.
    Leap { to: Vec2 },
    /// The source put up a guard.
    Guard { parry: bool },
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
    /// A broken poise or a parry ended it.
    Interrupted,
}

/// Why a strike whiffed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Miss {
    /// The target died.
    TargetDead,
    /// The target was not on the ground that it covered.
    OutOfRange,
    /// The target got behind a wall.
    Blocked,
    /// The target is dashing, or was hurt a moment ago.
    Invulnerable,
    /// The target's guard took it.
    Guarded,
}

/// What there is to show of some damage, besides its amount.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wound {
    /// The health that it took, which is less if the body had less.
    pub lost: u32,
    /// The way that the blow went; zero for lava.
    pub heading: Vec2,
    /// Whether the blow was a heavy one.
    pub heavy: bool,
    /// Multiplies hit-stop and shake.
    pub impact: f32,
    /// The poise that it left, if the victim has any.
    pub poise_left: Option<f32>,
    /// Whether the victim was an enemy in the middle of a move.
    pub mid_move: bool,
}

/// What guarded a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Defence {
    Guard,
    Shield,
}

/// What ended the player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum CancelledBy {
    Dash,
    Parry,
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
    /// So does a leap.
    Airborne,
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
    /// The last move was still in its recovery, or in the air.
    Recovering,
    /// A dash came before the move could be cancelled.
    Committed,
    /// It had waited, and the player has dashed or stepped away since.
    Stale,
}
