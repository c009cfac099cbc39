//! Turns the time between frames into whole ticks.

use crate::tuning::{TICKS_PER_SECOND, Ticks};

/// A longer frame, as after a hidden tab, counts as this long: the backlog is dropped.
pub const LONGEST_FRAME: f32 = 0.1;

/// How much time the fight is owed, in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    owed: f32,
    /// What is left of a hit-stop. It spends real time, so the fight never knows of it.
    stop: f32,
}

impl Pace {
    /// At the very end of a tick, as after a pause or a seek: the next is due at once.
    pub fn at_rest() -> Self {
        Self { owed: 1.0, stop: 0.0 }
    }

    /// Lets time pass.
    pub fn add(&mut self, seconds: f32, speed: f32) {
        let ticks = seconds.clamp(0.0, LONGEST_FRAME) * speed * TICKS_PER_SECOND as f32;
        let stopped = ticks.min(self.stop);
        self.stop -= stopped;
        self.owed += ticks - stopped;
    }

    /// Takes one tick, if one is due.
    pub fn take(&mut self) -> bool {
        let due = self.owed > 1.0;
        self.owed -= f32::from(due);
        due
    }

    /// Holds the tick that has just run on the screen.
    pub fn stop(&mut self, length: Ticks) {
        if length > Ticks::ZERO {
            *self = Self { stop: length.0 as f32, ..Self::at_rest() };
        }
    }

    /// How far through the last tick to draw.
    pub fn alpha(self) -> f32 {
        self.owed.min(1.0)
    }
}
