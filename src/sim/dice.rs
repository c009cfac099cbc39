//! Chance.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

/// A seeded source of chance, which knows whether its seed has mattered yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    rng: Pcg32,
    mattered: bool,
}

impl Dice {
    /// Dice that have yet to be rolled.
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg32::seed_from_u64(seed), mattered: false }
    }

    /// A number from 0 up to, but not including, 1.
    pub fn roll(&mut self) -> f32 {
        self.mattered = true;
        (self.rng.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Whether something with a chance from 0 to 1 happens.
    pub fn happens(&mut self, chance: f32) -> bool {
        let mattered = self.mattered || (0.0 < chance && chance < 1.0);
        let happens = self.roll() < chance;
        self.mattered = mattered;
        happens
    }

    /// Whether any roll so far could have come out otherwise with another seed.
    pub fn have_mattered(&self) -> bool {
        self.mattered
    }

    pub(super) fn fingerprint(&self) -> u32 {
        self.rng.clone().next_u32()
    }
}
