//! What the player has chosen, kept between runs.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Notices, Store};
use crate::{
    json::{self, Document, Error, Fault, Path},
    tuning::Difficulty,
    view::{
        feel::{Effect, Effects},
        keys::{Bindings, Button},
        overlay::{Overlay, Overlays},
    },
};

const VERSION: u32 = 1;
/// Their name in the store.
const NAME: &str = "settings";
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
    /// Turns off shake, flash, squash and close framing, whatever their own switches say.
    pub reduced_motion: bool,
    /// Whether shots turn toward an enemy near the aim.
    pub aim_assist: bool,
    /// The effects that are switched off. Any that is added later starts on.
    pub effects_off: Effects,
    /// The overlays that are on.
    pub overlays: Overlays,
    /// The keys.
    pub keys: Bindings,
    /// The pad's buttons.
    pub buttons: Bindings<Button>,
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
            buttons: Bindings::default(),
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

/// Keeps settings in step with a store that other windows and tabs write to as well.
pub(super) struct Stored {
    /// As they were when the store was last read or written.
    known: Settings,
}

impl Stored {
    pub fn new(known: Settings) -> Self {
        Self { known }
    }

    /// Whether the player has changed something since then.
    pub fn lacks(&self, settings: &Settings) -> bool {
        self.known != *settings
    }

    /// Takes in what others have stored, unless it cannot be read just now.
    pub fn refresh(&mut self, settings: &mut Settings, store: &dyn Store) {
        let stored = store.read(NAME).ok().flatten().and_then(|it| Settings::parse(NAME, &it).ok());
        if let Some(theirs) = stored.filter(|_| !self.lacks(settings)) {
            (self.known, *settings) = (theirs.clone(), theirs);
        }
    }

    /// Lays the player's own changes over what is stored, and stores that. What is damaged is set
    /// aside, never overwritten.
    pub fn merge(&mut self, settings: &mut Settings, store: &dyn Store, notices: &mut Notices) {
        let changes = json::patch(&[&json::tree_of(&self.known)], &json::tree_of(settings));
        let kept = read(store, notices).and_then(|theirs| {
            let merged = theirs.map(|it| json::typed(&json::patched(json::tree_of(&it), &changes)));
            *settings = merged.and_then(Result::ok).unwrap_or_else(|| settings.clone());
            if changes.is_empty() { Ok(()) } else { store.write(NAME, settings.text().as_bytes()) }
        });
        if let Err(cause) = kept {
            notices.warn(format!("Settings will not be kept: {}: {cause}", store.place(NAME)));
        }
        self.known = settings.clone();
    }
}

fn read(store: &dyn Store, notices: &mut Notices) -> std::io::Result<Option<Settings>> {
    let Some(bytes) = store.read(NAME)? else { return Ok(None) };
    let error = match Settings::parse(&store.place(NAME), &bytes) {
        Ok(settings) => return Ok(Some(settings)),
        Err(error) => error,
    };
    let (taken, mut aside) = (store.names(), format!("{NAME}-damaged"));
    for number in 2..taken.len() + 2 {
        if taken.contains(&aside) {
            aside = format!("{NAME}-damaged-{number}");
        }
    }
    store.write(&aside, &bytes)?;
    store.remove(NAME);
    notices.warn(format!("{error}\nIt is set aside as {}.", store.place(&aside)));
    Ok(None)
}

/// Adds a member that a set lacks, and removes one that it has.
pub fn toggle<T: Ord>(set: &mut std::collections::BTreeSet<T>, member: T) {
    if !set.remove(&member) {
        set.insert(member);
    }
}
