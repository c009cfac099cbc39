//! Recolours a figure without a second drawing.

use glam::Vec4;

use super::atlas;
use super::rig::Still;

/// What a figure seems to be made of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Finish {
    /// As drawn.
    Glaze,
    /// Glaze that has fired brown.
    Brown,
    /// Glaze that has fired red.
    Red,
    /// White, for the instant of a hit.
    Flash,
    /// Pale blue, among ice crystals.
    Ice,
    /// A grey statue on a plinth.
    Stone,
    /// A cool blue wash, for what-if replays and after-images.
    Ghost,
}

impl Finish {
    /// The colour that the shader mixes towards, and how far.
    pub(super) fn wash(self) -> Vec4 {
        match self {
            Finish::Glaze => Vec4::ZERO,
            Finish::Brown => Vec4::new(0.62, 0.42, 0.24, 0.24),
            Finish::Red => Vec4::new(0.66, 0.2, 0.14, 0.24),
            Finish::Flash => Vec4::new(1.0, 0.98, 0.92, 0.94),
            Finish::Ice => Vec4::new(0.62, 0.94, 1.0, 0.78),
            // Mixing past 1 inverts the drawing: black turns pale, and incisions become dark cuts.
            Finish::Stone => Vec4::new(0.55, 0.52, 0.49, 1.45),
            Finish::Ghost => Vec4::new(0.16, 0.42, 0.95, 0.7),
        }
    }

    /// What stands at the figure's feet, so that ice and stone differ in shape as well as colour.
    pub(super) fn base(self) -> Option<&'static Still> {
        match self {
            Finish::Ice => Some(&atlas::ICE),
            Finish::Stone => Some(&atlas::PLINTH),
            Finish::Glaze | Finish::Brown | Finish::Red | Finish::Flash | Finish::Ghost => None,
        }
    }
}
