//! What the build script reads from a drawing. Lengths are metres from the drawing's origin, with
//! y down; angles are radians, clockwise for a figure that faces right.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};

/// A rectangle of a drawing, and where it lies in the atlas.
pub struct Sprite {
    pub min: Vec2,
    pub max: Vec2,
    pub uv_min: Vec2,
    pub uv_max: Vec2,
}

/// A drawing with no joints.
pub struct Still {
    pub size: Vec2,
    pub sprite: Sprite,
}

/// A jointed figure.
pub struct Rig {
    pub name: &'static str,
    pub gait: Gait,
    pub radius: f32,
    pub height: f32,
    pub whole: Sprite,
    /// In draw order.
    pub parts: &'static [Part],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Biped,
    Quadruped,
    Hover,
}

/// Decides how a part moves in the poses that all figures share.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Body,
    Head,
    Arm,
    OffArm,
    Leg,
    Shin,
    Wing,
    Tail,
    Fixed,
}

pub struct Part {
    pub role: Role,
    pub sprite: Sprite,
    /// The part that carries this one.
    pub parent: Option<usize>,
    pub pivot: Vec2,
    /// How far ahead of the figure's cycle this part runs, in cycles.
    pub phase: f32,
    /// The turn that takes a leg from its drawn stance to the middle of its swing.
    pub plumb: f32,
    pub windup: Key,
    pub strike: Key,
    pub rush: Key,
    /// Replaces all other motion while the figure holds a bow.
    pub aim: Option<Key>,
    /// Where this part holds a prop, and at what angle.
    pub grip: Option<Key>,
    /// The point that stands on the ground.
    pub sole: Option<Vec2>,
}

/// How far a part has moved from where it was drawn.
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub turn: f32,
    pub shift: Vec2,
}

impl Key {
    pub fn turned(turn: f32) -> Key {
        Key { turn, shift: Vec2::ZERO }
    }

    pub fn scaled(self, by: f32) -> Key {
        Key { turn: self.turn * by, shift: self.shift * by }
    }

    pub fn plus(self, other: Key) -> Key {
        Key { turn: self.turn + other.turn, shift: self.shift + other.shift }
    }

    /// The same attitude by the shorter way round: an arm that swung overhead drops back to rest.
    pub fn unwound(self) -> Key {
        Key { turn: self.turn - TAU * (self.turn / TAU).round(), ..self }
    }

    pub fn about(self, pivot: Vec2) -> Affine2 {
        let mut transform = Affine2::from_angle(self.turn);
        transform.translation = pivot + self.shift - transform.matrix2 * pivot;
        transform
    }
}
