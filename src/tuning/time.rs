//! Lengths of time: seconds in files, whole ticks everywhere else.

use std::{borrow::Cow, fmt, ops::Add};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::units::{Limits, plain};

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A number of whole ticks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Ticks(pub u32);

impl Ticks {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// The same length in seconds.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    /// This as a share of `whole`, from 0 to 1.
    pub fn share_of(self, whole: Self) -> f32 {
        (self.0 as f32 / whole.0.max(1) as f32).min(1.0)
    }

    /// This many times `factor`, to the nearest tick.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        // Capped so that adding it to any tick cannot overflow.
        Self(round_half_up(f64::from(self.0) * factor).min(1 << 30))
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Rounds to the nearest whole number, halves up. The nudge makes a product such as 25 × 0.7,
/// which binary puts a hair under 17.5, round as it does on paper.
pub(crate) fn round_half_up(value: f64) -> u32 {
    (value + 0.5 + 1e-7) as u32
}

/// A time as a file gives it: at least `LEAST` ticks, and never a positive time that rounds to
/// none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time<const LEAST: u32> {
    written: f64,
    ticks: Ticks,
}

/// A time that may be zero.
pub type Seconds = Time<0>;
/// A time of at least one tick.
pub type Interval = Time<1>;

impl<const LEAST: u32> Time<LEAST> {
    const LIMITS: Limits = Limits { unit: "s", least: 0.0, most: 100_000.0, whole: false };

    pub(crate) fn of(seconds: f64) -> Self {
        let ticks = Ticks(round_half_up(seconds * f64::from(TICKS_PER_SECOND)));
        Self { written: seconds, ticks }
    }

    /// The time to the nearest tick.
    pub fn ticks(self) -> Ticks {
        self.ticks
    }

    /// The time as it was written.
    pub fn written(self) -> f64 {
        self.written
    }
}

impl Default for Seconds {
    fn default() -> Self {
        Self::of(0.0)
    }
}

impl<const LEAST: u32> fmt::Display for Time<LEAST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", self.written)
    }
}

impl<'de, const LEAST: u32> Deserialize<'de> for Time<LEAST> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let time = Self::of(input.deserialize_any(Self::LIMITS)?);
        if time.ticks == Ticks::ZERO && (LEAST > 0 || time.written > 0.0) {
            let allowed = if LEAST > 0 { "a positive time of" } else { "0, or" };
            let cause = format!("{time} rounds to 0 ticks: expected {allowed} at least 0.009 s");
            return Err(D::Error::custom(cause + " (a tick is 1/60 s)"));
        }
        Ok(time)
    }
}

impl<const LEAST: u32> Serialize for Time<LEAST> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        plain(self.written).serialize(output)
    }
}

impl<const LEAST: u32> JsonSchema for Time<LEAST> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Time{LEAST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        Limits { least: if LEAST > 0 { 0.009 } else { 0.0 }, ..Self::LIMITS }.schema()
    }
}
