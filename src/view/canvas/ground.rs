//! The ground that a strike covers.

use egui::Color32;
use glam::Vec2;

use super::{Canvas, Layer, Pen};
use crate::sim::Shape;

impl Canvas {
    /// The pairs of points across a strike's ground, close enough to be true to a centimetre.
    fn rungs(shape: &Shape) -> Vec<(Vec2, Vec2)> {
        shape.rungs((10.0 / shape.reach().sqrt()).clamp(0.5, 8.0))
    }

    /// Fills a share of a strike's ground, from its inner edge outward.
    pub fn ground(&mut self, shape: &Shape, share: f32, colour: Color32) {
        let rungs = Self::rungs(shape).into_iter();
        self.ribbon(Layer::Ground, rungs.map(|(near, far)| (near, near.lerp(far, share), colour)));
    }

    /// The edge of a strike's ground.
    pub fn border(&mut self, shape: &Shape, pen: Pen) {
        let (mut near, far): (Vec<Vec2>, Vec<Vec2>) = Self::rungs(shape).into_iter().unzip();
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
