//! Draws a fight.

pub mod art;
pub mod synth;
