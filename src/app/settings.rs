//! What the player has chosen, kept between runs.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    json::{self, Document, Error, Fault, Path},
    tuning::Difficulty,
    view::{
        feel::{Effect, Effects},
        keys::Bindings,
        overlay::{Overlay, Overlays},
    },
};

const VERSION: u32 = 1;
/// The volume's top step.
pub const LOUDEST: u8 = 10;

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    version: u32,
    /// The difficulty of the Trials.
    pub difficulty: Difficulty,
    /// From 0 to 10.
    pub volume: u8,
    /// Turns off shake, flash and squash, whatever their own switches say.
    pub reduced_motion: bool,
    /// Whether shots turn toward an enemy near the aim.
    pub aim_assist: bool,
    /// The effects that are switched off. Any that is added later starts on.
    pub effects_off: Effects,
    /// The overlays that are on.
    pub overlays: Overlays,
    /// The keys.
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            difficulty: Difficulty::Normal,
            volume: 6,
            reduced_motion: false,
            aim_assist: true,
            effects_off: Effects::new(),
            overlays: Overlay::first_launch(),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// Reads stored settings. The caller sets aside a file that this refuses.
    pub fn parse(origin: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = Document::parse(origin, bytes)?;
        let settings: Self = json::typed(&file.tree).map_err(|fault| file.blame(fault))?;
        let refuse = |key, cause: String| Err(file.blame(Fault::new(Path::of(key), cause)));
        match settings {
            Self { version, .. } if version != VERSION => {
                refuse("version", format!("{version} is not {VERSION}"))
            }
            Self { volume, .. } if volume > LOUDEST => {
                refuse("volume", format!("{volume} is above {LOUDEST}"))
            }
            _ => Ok(settings),
        }
    }

    /// The text to store.
    pub fn text(&self) -> String {
        json::pretty(self)
    }

    /// The effects that are on.
    pub fn effects(&self) -> Effects {
        let off = |effect: &Effect| {
            self.effects_off.contains(effect) || (self.reduced_motion && effect.is_motion())
        };
        Effect::VARIANTS.iter().copied().filter(|effect| !off(effect)).collect()
    }
}

/// Adds a member that a set lacks, and removes one that it has.
pub fn toggle<T: Ord>(set: &mut std::collections::BTreeSet<T>, member: T) {
    if !set.remove(&member) {
        set.insert(member);
    }
}
