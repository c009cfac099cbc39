//! The ground that a strike covers.

use egui::Color32;
use glam::Vec2;

use super::{Canvas, Layer, Pen};
use crate::sim::{Shape, Terrain, geometry::Rect};

impl Canvas {
    /// The pairs of points across a share of a strike's ground, close enough to be true to a
    /// centimetre. No blow goes through a wall, so each stops at the first.
    fn rungs(shape: &Shape, terrain: &Terrain, share: f32) -> Vec<(Vec2, Vec2)> {
        let round = Rect::around(shape.origin, Vec2::splat(2.0 * shape.reach()));
        let walled = terrain.walls_near(round).next().is_some();
        let degrees = (10.0 / shape.reach().sqrt()).clamp(0.5, if walled { 2.0 } else { 8.0 });
        let stop = |(near, far): (Vec2, Vec2)| {
            let open = match terrain.in_sight(shape.origin, near) {
                true => terrain.first_wall(near, far).unwrap_or(1.0),
                false => 0.0,
            };
            let inside = terrain.bounds().crossing(near, far).map_or(0.0, |(_, leaves)| leaves);
            (
                terrain.bounds().nearest(near),
                terrain.bounds().nearest(near.lerp(far, share.min(open).min(inside))),
            )
        };
        shape.rungs(degrees).into_iter().map(stop).collect()
    }

    /// Fills a share of a strike's ground, from its inner edge outward.
    pub fn ground(&mut self, shape: &Shape, terrain: &Terrain, share: f32, colour: Color32) {
        let rungs = Self::rungs(shape, terrain, share).into_iter();
        self.ribbon(Layer::Ground, rungs.map(|(near, far)| (near, far, colour)));
    }

    /// The edge of a strike's ground.
    pub fn border(&mut self, shape: &Shape, terrain: &Terrain, pen: Pen) {
        let (mut near, far): (Vec<Vec2>, Vec<Vec2>) =
            Self::rungs(shape, terrain, 1.0).into_iter().unzip();
        let closed = far[0].distance(far[far.len() - 1]) < 0.001;
        near.dedup();
        if !closed {
            return self
                .outline(&Vec::from_iter(far.into_iter().chain(near.into_iter().rev())), pen);
        }
        self.line(far, pen);
        if near.len() > 1 {
            self.line(near, pen);
        }
    }
}
