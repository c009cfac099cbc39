//! Which figure to draw, and where.

use glam::{Affine2, Vec2};

use super::Finish;
use super::atlas::{GENERIC, RIGS};
use super::rig::Rig;

/// One of the drawings in `assets/art/figures`.
#[derive(Clone, Copy)]
pub struct Figure(pub(super) &'static Rig);

impl Figure {
    /// The figure of that name, or the bronze automaton if nobody has drawn one.
    pub fn named(name: &str) -> Figure {
        Figure(RIGS.iter().find(|rig| rig.name == name).unwrap_or(&RIGS[GENERIC]))
    }

    /// From the ground to its highest point at rest, in metres.
    pub fn height(self) -> f32 {
        self.0.height
    }

    /// The body radius that it was drawn for, in metres.
    pub fn radius(self) -> f32 {
        self.0.radius
    }

    /// Every figure, in name order.
    pub fn all() -> impl Iterator<Item = (&'static str, Figure)> {
        RIGS.iter().map(|rig| (rig.name, Figure(rig)))
    }
}

/// Where and how a figure stands on the screen.
#[derive(Clone, Copy)]
pub struct Stance {
    /// The ground between its feet, in points.
    pub feet: Vec2,
    /// Points per metre.
    pub scale: f32,
    /// Mirrors the drawing, which faces right.
    pub faces_left: bool,
    /// 0 is as drawn; more is wider and shorter, less is thinner and taller.
    pub squash: f32,
    /// What it seems to be made of.
    pub finish: Finish,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Stance {
    /// From the drawing's metres to the screen. A squash keeps the figure's area.
    pub(super) fn to_screen(self) -> Affine2 {
        let widen = (1.0 + self.squash).max(0.1);
        let across = if self.faces_left { -widen } else { widen };
        Affine2::from_cols(
            Vec2::X * (across * self.scale),
            Vec2::Y * (self.scale / widen),
            self.feet,
        )
    }
}
