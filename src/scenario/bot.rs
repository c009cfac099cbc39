//! A scenario's bot as it is written. The doc comments here are also the text of its JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{
    json::{Fault, Path},
    tuning::{Name, Seconds, Ticks, units::Share},
};

/// A bot that plays through the same inputs as a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct BotSpec {
    /// From 0, which only stands and swings, to 1.
    pub skill: Share,
    /// How many seconds it takes to notice anything, up to 10.
    pub reaction: Seconds,
    /// The only weapon that it uses, which it is given. By default, it picks.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Name>,
    /// How it plays. Each but "fair" is a cheap way that reads no warning.
    #[serde(skip_serializing_if = "is_default")]
    pub tactic: Tactic,
}

/// How a bot plays.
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
pub enum Tactic {
    /// It reads warnings, and uses the ground.
    #[default]
    Fair,
    /// It runs at the nearest enemy, and presses attack and dash as fast as they come.
    Mash,
    /// It runs round the nearest enemy, doing the same.
    Circle,
    /// It sits in a corner, and swings.
    Corner,
    /// It keeps a wall between itself and the nearest enemy, and swings at whatever comes round.
    Hide,
    /// It backs away, and attacks from as far as its weapons reach.
    Kite,
}

impl Default for BotSpec {
    fn default() -> Self {
        let (weapon, tactic) = Default::default();
        Self { skill: Share(0.9), reaction: Seconds::of(0.25), weapon, tactic }
    }
}

impl BotSpec {
    const SLOWEST: Ticks = Ticks(600);

    /// How late it sees things.
    pub fn lag(&self) -> Ticks {
        self.reaction.ticks().min(Self::SLOWEST)
    }

    /// The same in seconds.
    pub fn lag_seconds(&self) -> f64 {
        self.reaction.written().min(Self::SLOWEST.seconds().into())
    }

    /// What is wrong with a reaction time that is past the limit.
    pub fn too_slow(&self) -> Option<Fault> {
        let (most, meant) = (Self::SLOWEST.seconds(), self.reaction.written() / 1000.0);
        let cause = format!(
            "{} is more than the {most} s that a bot can lag; it is in seconds, so did you mean {meant}?",
            self.reaction
        );
        (self.reaction.ticks() > Self::SLOWEST)
            .then(|| Fault::new(Path::of("bot").key("reaction"), cause))
    }
}
