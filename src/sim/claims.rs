//! Who moves a body.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Attacks, Player, Status, Tick, Travel};
use crate::tuning::{Combat, Kind};

/// What owns a body's velocity for a tick.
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
#[strum(serialize_all = "lowercase")]
pub enum Motion {
    /// A leap: nothing else can move it until it lands.
    Leap,
    /// A charge, or the player's dash.
    Rush,
    /// A push: it coasts.
    Stagger,
    /// A freeze: it is still.
    Freeze,
    /// A broken poise: it is still.
    Stun,
    /// A lunge.
    Lunge,
    /// A warning: it is still.
    Windup,
    /// The strikes or the recovery of a move that it cannot walk in.
    Attack,
    /// Its AI, or the player's walk.
    #[default]
    Steer,
}

/// Everything that wants a body on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims {
    /// What is carrying it.
    travel: Option<Motion>,
    armored: bool,
    frozen: bool,
    staggered: bool,
    stunned: bool,
    /// What keeps it on the spot.
    planted: Option<Motion>,
}

fn carried_by(travel: Option<Travel>, now: Tick) -> Option<Motion> {
    match travel? {
        Travel::Leap { .. } => Some(Motion::Leap),
        Travel::Rush { .. } => Some(Motion::Rush),
        Travel::Lunge { ends, .. } => (now <= ends).then_some(Motion::Lunge),
    }
}

impl Claims {
    /// Those on an enemy.
    #[inline(always)]
    pub fn of_enemy(now: Tick, status: &Status, attacks: &Attacks, kind: &Kind) -> Self {
        let [frozen, staggered, stunned] =
            [status.freeze, status.stagger, status.stun].map(|it| it.covers(now));
        let held = Self { frozen, staggered, stunned, ..Self::default() };
        let Some((doing, attack)) = attacks.under_way(kind) else { return held };
        let travel = carried_by(doing.travel, now);
        let planted = if doing.winding { Motion::Windup } else { Motion::Attack };
        Self {
            travel,
            armored: travel == Some(Motion::Rush) && kind.armored(),
            planted: (attack.walk == 0.0 && travel.is_none()).then_some(planted),
            ..held
        }
    }

    /// Those on the player, whom nothing staggers. A dash outranks a lunge.
    pub fn of_player(player: &Player, now: Tick) -> Self {
        let own = carried_by(player.under_way().and_then(|(doing, _)| doing.travel), now);
        let dash = (player.dash.covers(now) && own != Some(Motion::Leap)).then_some(Motion::Rush);
        Self { travel: dash.or(own), frozen: player.held(now).is_some(), ..Self::default() }
    }

    /// Each of them, strongest first. This is the one place that decides who moves a body: the
    /// first claim owns the tick.
    ///
    /// Steering replaces velocity outright, so a push needs a stagger to outlive its tick; and a
    /// stagger has to outrank a freeze, or nothing with hit recovery would ever slide.
    #[inline]
    pub fn in_order(self, combat: &Combat) -> impl Iterator<Item = Motion> + use<> {
        let unstoppable = self.armored || self.travel == Some(Motion::Leap);
        let fault = combat.freeze_overrides_stagger;
        (self.travel.filter(|_| unstoppable).into_iter())
            .chain((self.frozen && fault).then_some(Motion::Freeze))
            .chain(self.staggered.then_some(Motion::Stagger))
            .chain((self.frozen && !fault).then_some(Motion::Freeze))
            .chain(self.stunned.then_some(Motion::Stun))
            .chain(self.travel.filter(|_| !unstoppable))
            .chain(self.planted)
            .chain(Some(Motion::Steer))
    }

    /// The one that owns the tick.
    #[inline(always)]
    pub fn owner(self, combat: &Combat) -> Motion {
        // Nothing wants most of a crowd.
        let held = self.frozen | self.staggered | self.stunned;
        if held || self.travel.or(self.planted).is_some() {
            self.strongest(combat)
        } else {
            Motion::Steer
        }
    }

    #[inline(never)]
    fn strongest(self, combat: &Combat) -> Motion {
        self.in_order(combat).next().unwrap_or_default()
    }
}
