//! The few curves that all animation is made of. Each is a function of time, with no state.

use std::f32::consts::TAU;

/// A sine wave with a period of 1.
pub fn wave(cycles: f32) -> f32 {
    libm::sinf(cycles.fract() * TAU)
}

/// From 0 to 1: fast, then slowing to a stop.
pub fn ease_out(through: f32) -> f32 {
    let left = 1.0 - through.clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// From 0 to 1, gently at both ends.
pub fn smooth(through: f32) -> f32 {
    let through = through.clamp(0.0, 1.0);
    through * through * (3.0 - 2.0 * through)
}

/// A number from 0 to 1 that is always the same for the same two seeds.
pub fn scatter(a: u32, b: u32) -> f32 {
    let hash = xxhash_rust::xxh3::xxh3_64(&(u64::from(a) << 32 | u64::from(b)).to_le_bytes());
    (hash >> 40) as f32 / (1 << 24) as f32
}
