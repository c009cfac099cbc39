//! The effects that sell a hit, each with its own switch. They only listen to events, so none of
//! them can change a fight.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{curves::wave, synth::Sound};
use crate::{
    sim::{ChargeEnding, Cue, Event, Stage, What, Who},
    tuning::{FreezeKind, Ticks},
};

const SHAKE_SECONDS: f32 = 0.22;
const SHAKE_HERTZ: f32 = 16.0;

/// One switchable effect.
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
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Effect {
    #[strum(to_string = "Hit-stop")]
    HitStop,
    Shake,
    Flash,
    Squash,
    #[strum(to_string = "Weapon trails")]
    Trails,
    Sparks,
    #[strum(to_string = "Slide dust")]
    Dust,
    #[strum(to_string = "Damage numbers")]
    Numbers,
    Sound,
}

impl Effect {
    /// Whether reduced motion turns it off.
    pub fn is_motion(self) -> bool {
        matches!(self, Self::Shake | Self::Flash | Self::Squash)
    }
}

/// The effects that are on.
pub type Effects = BTreeSet<Effect>;

/// How hard a hit is felt.
#[derive(Clone, Copy)]
struct Weight {
    stop: Ticks,
    /// How far it throws the view, in metres.
    shake: f32,
}

const LIGHT: Weight = Weight { stop: Ticks(3), shake: 0.05 };
/// A heavy attack, or any wound to the player.
const HEAVY: Weight = Weight { stop: Ticks(6), shake: 0.11 };
const KILL: Weight = Weight { stop: Ticks(8), shake: 0.15 };

/// The weight and the direction of a hit. Lava has neither.
fn weigh(event: &Event) -> Option<(Weight, Vec2)> {
    let wounds = event.target == Some(Who::Player);
    match event.what {
        _ if event.source.is_none() => None,
        What::Death { heading } => Some((KILL, heading)),
        What::Damage { heavy, heading, .. } if heavy || wounds => Some((HEAVY, heading)),
        What::Damage { heading, .. } => Some((LIGHT, heading)),
        _ => None,
    }
}

/// How long the fight should stand still after a tick's events.
pub fn hit_stop(events: &[Event]) -> Ticks {
    events.iter().filter_map(weigh).map(|(weight, _)| weight.stop).max().unwrap_or_default()
}

/// A jolt of the view along the line of a hit. It runs in real time, so it plays through hit-stop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    kick: Vec2,
    /// From 1 down to 0.
    left: f32,
}

impl Shake {
    /// Starts a jolt if an event calls for a stronger one than is running.
    pub fn hear(&mut self, event: &Event) {
        if let Some((Weight { shake, .. }, heading)) = weigh(event)
            && shake > self.kick.length() * self.left
        {
            *self = Self { kick: heading * shake, left: 1.0 };
        }
    }

    /// Lets time pass, and says how far the arena is thrown.
    pub fn advance(&mut self, seconds: f32) -> Vec2 {
        self.left = (self.left - seconds / SHAKE_SECONDS).max(0.0);
        self.kick * self.left * wave(0.25 + (1.0 - self.left) * SHAKE_SECONDS * SHAKE_HERTZ)
    }
}

/// The sound of an event.
pub fn sound(event: &Event) -> Option<Sound> {
    Some(match event.what {
        What::Damage { .. } if event.target == Some(Who::Player) => Sound::Hurt,
        What::Damage { heavy: true, .. } => Sound::HeavyHit,
        What::Damage { .. } => Sound::Hit,
        What::Death { .. } => Sound::Kill,
        What::Swing { .. } => Sound::Swing,
        What::Shoot | What::Attack { stage: Stage::Fired, .. } => Sound::Shoot,
        What::Dash | What::ChargeRushStart => Sound::Dash,
        What::Attack { stage: Stage::Whiff { .. }, .. } => Sound::Whiff,
        What::Attack { stage: Stage::Windup { cue }, .. } => match cue {
            Cue::Blow => Sound::WarnMelee,
            Cue::Shot => Sound::WarnShot,
            Cue::Sky => Sound::WarnSky,
        },
        What::ChargeWindupStart => Sound::WarnCharge,
        What::Freeze { kind: FreezeKind::Freeze, .. } => Sound::Freeze,
        What::Freeze { kind: FreezeKind::Petrify, .. } => Sound::Petrify,
        What::ChargeEnd { reason: ChargeEnding::Blocked } => Sound::Thud,
        What::ProjectileEnd { splash, .. } if splash > 0.0 => Sound::Thud,
        What::Pickup { .. } => Sound::Pickup,
        What::WaveStart { .. } => Sound::Wave,
        What::Victory => Sound::Victory,
        What::Defeat => Sound::Defeat,
        _ => return None,
    })
}
