//! Moments and timers, in whole ticks.

use std::{fmt, ops::Add};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tuning::Ticks;

/// The longest fight: ten hours.
pub const MAX_TICKS: Ticks = Ticks(2_160_000);

/// One tick of a fight. The first to run is 1.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub struct Tick(pub u32);

impl Tick {
    /// The state before anything has run.
    pub const START: Self = Self(0);

    /// The tick after this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The tick that much earlier, or the start.
    #[must_use]
    pub fn back(self, ticks: Ticks) -> Self {
        Self(self.0.saturating_sub(ticks.0))
    }

    /// How long after `earlier` this is; zero if it is not after it.
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }

    /// The time since the start.
    pub fn seconds(self) -> f32 {
        self.since(Self::START).seconds()
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, ticks: Ticks) -> Self {
        Self(self.0 + ticks.0)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A stretch of ticks. It stores its last tick, so it runs down whoever owns the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    last: Tick,
    length: Ticks,
}

impl Timer {
    /// Started by a hit: it covers the next `length` ticks, and protects for the rest of this one.
    pub fn after(now: Tick, length: Ticks) -> Self {
        if length == Ticks::ZERO { Self::default() } else { Self { last: now + length, length } }
    }

    /// Started before this tick's movement: this tick is the first of `length`.
    pub fn from(now: Tick, length: Ticks) -> Self {
        Self::after(now.back(Ticks(1)), length)
    }

    /// Whether it is running on this tick.
    pub fn covers(self, now: Tick) -> bool {
        now <= self.last && self.last != Tick::START
    }

    /// The ticks that it has yet to cover once `now` has run.
    pub fn left(self, now: Tick) -> Ticks {
        self.last.since(now)
    }

    /// How much of it is left once `now` has run, from 1 down to 0.
    pub fn share_left(self, now: Tick) -> f32 {
        self.left(now).share_of(self.length)
    }

    /// How many of its ticks have run, `now` included.
    pub fn elapsed(self, now: Tick) -> Ticks {
        Ticks(self.length.0.saturating_sub(self.left(now).0))
    }

    /// Its length when it started.
    pub fn length(self) -> Ticks {
        self.length
    }

    /// Takes `other` if that ends later, and says whether it did.
    pub fn extend(&mut self, other: Self) -> bool {
        let later = other.last > self.last;
        if later {
            *self = other;
        }
        later
    }
}
