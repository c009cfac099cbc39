//! The effects that sell a hit, each with its own switch. They only listen to events, so none of
//! them can change a fight.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{curves::wave, synth::Sound};
use crate::{
    sim::{ChargeEnding, Cue, Event, Stage, What, Who},
    tuning::{Feel, FreezeKind, Ticks},
};

/// Any longer, and the game would seem to have hung.
const LONGEST_STOP: Ticks = Ticks(60);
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
    #[strum(to_string = "Close framing")]
    Framing,
    Sound,
    #[strum(to_string = "Pad rumble")]
    Rumble,
}

impl Effect {
    /// Whether reduced motion turns it off.
    pub fn is_motion(self) -> bool {
        matches!(self, Self::Shake | Self::Flash | Self::Squash | Self::Framing)
    }
}

/// The effects that are on.
pub type Effects = BTreeSet<Effect>;

/// The hit-stop of a hit, and how far it throws the view. Lava has neither.
fn weigh(event: &Event, feel: &Feel) -> Option<(Ticks, Vec2)> {
    let wounds = event.target == Some(Who::Player);
    let (weight, heading, impact) = match event.what {
        _ if event.source.is_none() => return None,
        What::Death { heading } => (feel.kill, heading, 1.0),
        What::Parried { .. } | What::PoiseBroken | What::Dazed { .. } | What::PhaseStart { .. } => {
            (feel.kill, Vec2::Y, 1.0)
        }
        What::Slam { toward, .. } => (feel.heavy, toward, 1.0),
        What::Guarded { .. } => (feel.light, Vec2::Y, 1.0),
        What::Damage { wound, .. } => (
            if wound.heavy || wounds { feel.heavy } else { feel.light },
            wound.heading,
            wound.impact,
        ),
        _ => return None,
    };
    let stop = Ticks((weight.stop.ticks().0 as f32 * impact).round() as u32);
    Some((stop.min(LONGEST_STOP), heading * weight.shake.get() * impact))
}

/// How long the fight should stand still after a tick's events.
pub fn hit_stop(events: &[Event], feel: &Feel) -> Ticks {
    events.iter().filter_map(|it| weigh(it, feel)).map(|(stop, _)| stop).max().unwrap_or_default()
}

/// A pulse of a pad's motors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub seconds: f32,
}

/// The rumble of a blow that the player gives or takes. It is as heavy as its hit-stop is long.
pub fn rumble(event: &Event, feel: &Feel) -> Option<Rumble> {
    let own = [event.source, event.target].contains(&Some(Who::Player));
    let stop = weigh(event, feel).filter(|_| own)?.0.seconds();
    Some(Rumble { strength: (0.2 + 7.0 * stop).min(1.0), seconds: 0.06 + stop })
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
    pub fn hear(&mut self, event: &Event, feel: &Feel) {
        if let Some((_, kick)) = weigh(event, feel)
            && kick.length() > self.kick.length() * self.left
        {
            *self = Self { kick, left: 1.0 };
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
        What::Damage { wound, .. } if wound.heavy => Sound::HeavyHit,
        What::Guarded { .. } => Sound::Guard,
        What::Slam { .. } => Sound::Slam,
        What::Parried { .. } => Sound::Parry,
        What::PoiseBroken | What::Dazed { .. } => Sound::Break,
        What::PhaseStart { .. } => Sound::Phase,
        What::Damage { .. } => Sound::Hit,
        What::Death { .. } => Sound::Kill,
        What::Swing { .. } => Sound::Swing,
        What::Shoot | What::Attack { stage: Stage::Fired, .. } => Sound::Shoot,
        What::Dash | What::ChargeRushStart | What::Lunge | What::Leap { .. } => Sound::Dash,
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
