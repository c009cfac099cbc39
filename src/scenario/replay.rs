//! What a replay adds to its scenario. The doc comments here are also the text of its JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{incident::Incident, is_default, step::Step};
use crate::{sim::Tick, tuning::Ticks};

/// The newest format version of a replay, which is the one that Agon writes.
pub const REPLAY_VERSION: u32 = 2;

/// Which attempt of a run. The first is 1.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct AttemptNumber(pub u32);

impl AttemptNumber {
    /// The one that follows.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl Default for AttemptNumber {
    fn default() -> Self {
        Self(1)
    }
}

impl std::fmt::Display for AttemptNumber {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A run. The scenario and these fields are its last attempt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ReplayFile {
    /// The version of Agon that recorded it.
    pub build: String,
    /// The last attempt's number.
    pub attempt: AttemptNumber,
    /// Each wound, death and outcome, as it happened.
    pub incidents: Vec<Incident>,
    /// Where it opens, if not at the start of the last attempt.
    #[serde(skip_serializing_if = "is_default")]
    pub shown: Option<Shown>,
    /// What the designer had made when it was saved.
    #[serde(skip_serializing_if = "is_default")]
    pub draft: Option<DraftFile>,
    /// The whole tuning at tick 0. The config folder is not read.
    pub tuning: Map<String, Value>,
    /// The recorded inputs and edits. On each tick they follow the script's.
    pub inputs: Vec<Step>,
    /// The state's hash after each tick: 8 hex digits each, 60 to a line.
    pub hashes: Vec<String>,
    /// The ticks from one hash to the next, if not 1.
    #[serde(skip_serializing_if = "is_default")]
    pub hash_every: Option<Ticks>,
    /// The attempts before the last, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub earlier: Vec<EarlierFile>,
}

/// An earlier attempt, as it differs from the one after it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct EarlierFile {
    /// Its number.
    pub attempt: AttemptNumber,
    /// How long it lasted.
    pub ticks: Ticks,
    /// Up to this tick, it has the inputs and hashes of the next attempt.
    pub shared: Tick,
    /// Each wound, death and outcome, those of the shared ticks too.
    pub incidents: Vec<Incident>,
    /// The fields of the scenario that differ, each whole.
    #[serde(skip_serializing_if = "is_default")]
    pub scenario: Map<String, Value>,
    /// A merge patch on the tuning at tick 0.
    #[serde(skip_serializing_if = "is_default")]
    pub tuning: Map<String, Value>,
    /// The inputs after the shared ticks.
    pub inputs: Vec<Step>,
    /// The hashes after the shared ticks.
    pub hashes: Vec<String>,
    /// The ticks from one hash to the next, if not 1.
    #[serde(skip_serializing_if = "is_default")]
    pub hash_every: Option<Ticks>,
}

/// One moment of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Shown {
    /// Which attempt.
    pub attempt: AttemptNumber,
    /// Which tick of it.
    pub tick: Tick,
    /// Whether the ghost of the draft's edits plays there.
    #[serde(skip_serializing_if = "is_default")]
    pub what_if: bool,
}

/// A draft, as it differs from a replay's scenario or from a link's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct DraftFile {
    /// The built-in scenario that it started as.
    #[serde(skip_serializing_if = "is_default")]
    pub built_in: Option<String>,
    /// Or the file that it started as.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Whether the sandbox has changed it.
    #[serde(skip_serializing_if = "is_default")]
    pub built: bool,
    /// The fields of the scenario that differ, each whole.
    #[serde(skip_serializing_if = "is_default")]
    pub scenario: Map<String, Value>,
    /// In a replay: a merge patch from its tuning to the one beneath the edits.
    #[serde(skip_serializing_if = "is_default")]
    pub beneath: Map<String, Value>,
    /// The values, by path, that switch a lesson's rule off.
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Map<String, Value>,
    /// The edits, by path.
    #[serde(skip_serializing_if = "is_default")]
    pub edits: Map<String, Value>,
}
