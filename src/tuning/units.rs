//! Numbers that know their unit and their limits. A value outside them cannot be read.
//!
//! The limits are far above real use. They keep every product of two values finite, and every
//! tick short.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::json::excerpt;

/// The fastest that any body may move, in metres a second.
pub const MAX_BODY_SPEED: f64 = 120.0;

/// What a kind of number may be.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub unit: &'static str,
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl Limits {
    pub fn schema(self) -> Schema {
        let kind = if self.whole { "integer" } else { "number" };
        json_schema!({"type": kind, "minimum": self.least, "maximum": self.most, "unit": self.unit})
    }
}

impl de::Visitor<'_> for Limits {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match (self.whole, self.least > 0.0) {
            (true, _) => "whole ",
            (false, true) => "positive ",
            (false, false) => "",
        };
        let unit = if matches!(self.unit, "share" | "count" | "×") { "" } else { self.unit };
        let text = format!("a {kind}number from {} to {} {unit}", self.least, self.most);
        f.write_str(text.trim_end())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<f64, E> {
        if (self.least..=self.most).contains(&value) && !(self.whole && value.fract() != 0.0) {
            // Adding zero turns -0 into 0.
            return Ok(value + 0.0);
        }
        let negative = if value < 0.0 && self.least >= 0.0 { " negative and" } else { "" };
        let expected: &dyn de::Expected = &self;
        let shown = plain(value);
        Err(E::custom(format!("{shown} is{negative} not allowed: expected {expected}")))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        let expected: &dyn de::Expected = &self;
        let cause = match text.trim().replace(',', ".").parse::<f64>() {
            Ok(number) if !number.is_finite() => {
                format!("{} is not allowed: expected {expected}", excerpt(text))
            }
            read => {
                let hint = match read {
                    Ok(_) if text.contains(',') => ", with a decimal point and no quotes",
                    Ok(_) => ", with no quotes",
                    Err(_) => "",
                };
                format!("{:?} is text: expected {expected}{hint}", excerpt(text))
            }
        };
        Err(E::custom(cause))
    }
}

/// A number as JSON, with no `.0` on a whole one.
pub fn plain(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident -> $plain:ty: $range:expr, $unit:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        pub struct $name(pub(crate) f64);

        impl $name {
            const LIMITS: Limits = Limits {
                unit: $unit,
                least: *$range.start(),
                most: *$range.end(),
                // Only an integer type loses the half.
                whole: 0.5 as $plain as f64 == 0.0,
            };

            /// The bare number, as the simulation computes with it.
            pub fn get(self) -> $plain {
                self.0 as $plain
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_any(Self::LIMITS).map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                plain(self.0).serialize(output)
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                Self::LIMITS.schema()
            }
        }
    )*};
}

units! {
    /// A distance, which may be none.
    Metres -> f32: 0.0..=1000.0, "m";
    /// A body's radius.
    Radius -> f32: 0.05..=10.0, "m";
    /// A body's mass.
    Mass -> f32: 0.001..=1e6, "kg";
    /// A body's speed.
    Speed -> f32: 0.0..=MAX_BODY_SPEED, "m/s";
    /// A shot's speed.
    ShotSpeed -> f32: 0.1..=10_000.0, "m/s";
    /// A push: divided by a body's mass, it is the speed that the body gains.
    Impulse -> f32: 0.0..=1e6, "kg m/s";
    /// How fast a coasting body slows.
    Damping -> f32: 0.0..=1000.0, "per s";
    /// A downward pull.
    Gravity -> f32: 0.1..=1000.0, "m/s²";
    /// A body's full health.
    Health -> u32: 1.0..=1e9, "HP";
    /// Damage before multipliers and rounding.
    Damage -> f64: 0.0..=1e9, "HP";
    /// A multiplier above zero.
    Multiplier -> f64: 0.001..=1e6, "×";
    /// A multiplier that may be zero.
    Scale -> f32: 0.0..=1000.0, "×";
    /// A part of a whole, or a chance.
    Share -> f32: 0.0..=1.0, "share";
    /// An angle, anticlockwise.
    Degrees -> f32: -1080.0..=1080.0, "°";
    /// The whole width of a wedge.
    Spread -> f32: 0.0..=360.0, "°";
    /// How fast something turns.
    TurnRate -> f32: 0.0..=100_000.0, "°/s";
    /// A distance along the aim, or against it.
    Offset -> f32: -1000.0..=1000.0, "m";
    /// How many shots or summoned enemies.
    Several -> u32: 1.0..=64.0, "count";
    /// A number of things.
    Count -> u32: 0.0..=100_000.0, "count";
}
