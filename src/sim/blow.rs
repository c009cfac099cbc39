//! One hit, about to land.

use glam::Vec2;

use super::Who;
use crate::tuning::{Force, Name};

/// One hit, about to land.
#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    pub owner: Who,
    pub weapon: Name,
    /// Before difficulty and rounding.
    pub damage: f64,
    pub knockback: f32,
    pub force: Force,
    pub heavy: bool,
    /// The source of the push.
    pub from: Vec2,
    /// The direction of the push, of length 1.
    pub direction: Vec2,
    /// The way that it is travelling, which a guard has to face. None for one that no guard stops.
    pub approach: Option<Vec2>,
}

impl Blow {
    /// One that comes straight from a point, and has only its damage and its push.
    pub fn plain(
        owner: Who,
        weapon: Name,
        (damage, knockback): (f64, f32),
        from: Vec2,
        direction: Vec2,
    ) -> Self {
        let (force, approach) = (Force::default(), Some(direction));
        Self { owner, weapon, damage, knockback, force, heavy: false, from, direction, approach }
    }
}
