//! The few lines and shapes that the fight and its overlays are made of, placed in metres.

use egui::{Color32, Mesh, Pos2, Shape, Stroke};
use glam::Vec2;

use super::{Canvas, Layer};
use crate::{
    sim::geometry::{direction, turned},
    view::theme::faded,
};

/// How far the straight pieces of a curve may stray from it, in points.
const SAG: f32 = 0.25;
/// In points: a dash, the gap after it, and the longest line that is dashed. One that runs far off
/// the screen would be thousands of dashes.
const DASH: f32 = 5.0;
const GAP: f32 = 4.0;
const LONGEST_DASHED: f32 = 4000.0;

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    layer: Layer,
    width: f32,
    colour: Color32,
    outline: Option<Color32>,
    dashed: bool,
}

impl Pen {
    /// A plain line, `width` points wide.
    pub fn new(layer: Layer, width: f32, colour: Color32) -> Self {
        Self { layer, width, colour, outline: None, dashed: false }
    }

    /// With an edge, so that it reads on clay, black and lava alike.
    pub fn outlined(self, colour: Color32) -> Self {
        Self { outline: Some(faded(colour, 0.85 * f32::from(self.colour.a()) / 255.0)), ..self }
    }

    /// In dashes, which always mean "not yet" or "not quite".
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

impl Canvas {
    /// A line through points of the arena.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        let mut points: Vec<Pos2> = points.into_iter().map(|at| self.camera.point(at)).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dashed = pen.dashed && length < LONGEST_DASHED;
        let under = pen.outline.map(|colour| Stroke::new(pen.width + 2.0, colour));
        for stroke in under.into_iter().chain([Stroke::new(pen.width, pen.colour)]) {
            let shape = match dashed {
                true => Shape::Vec(Shape::dashed_line(&points, stroke, DASH, GAP)),
                false => Shape::line(points.clone(), stroke),
            };
            self.add(pen.layer, shape);
        }
    }

    /// Points along an arc that starts in the direction `from` and turns anticlockwise.
    pub fn arc(
        &self,
        centre: Vec2,
        radius: f32,
        from: Vec2,
        degrees: f32,
    ) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let per_radian = (radius * self.camera.scale / (8.0 * SAG)).sqrt().clamp(1.5, 24.0);
        let pieces = (degrees.abs().to_radians() * per_radian).ceil().max(1.0);
        let turn = turned(Vec2::X, degrees / pieces);
        let spokes =
            std::iter::successors(Some(from * radius), move |&spoke| Some(turn.rotate(spoke)));
        spokes.take(pieces as usize + 1).map(move |spoke| centre + spoke)
    }

    /// A circle's edge.
    pub fn ring(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        self.line(self.arc(centre, radius, Vec2::Y, -360.0), pen);
    }

    /// A filled circle.
    pub fn disc(&mut self, layer: Layer, centre: Vec2, radius: f32, colour: Color32) {
        self.add(
            layer,
            Shape::circle_filled(self.camera.point(centre), radius * self.camera.scale, colour),
        );
    }

    /// A filled convex shape, whose points run anticlockwise.
    pub fn fill(&mut self, layer: Layer, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        let mut points: Vec<Pos2> = points.into_iter().map(|at| self.camera.point(at)).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        points.reverse();
        self.add(layer, Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// The edge of everything within `radius` of a segment, anticlockwise.
    pub fn capsule(&self, from: Vec2, to: Vec2, radius: f32) -> Vec<Vec2> {
        let side = direction(from, to).unwrap_or(Vec2::X).perp();
        self.arc(to, radius, -side, 180.0).chain(self.arc(from, radius, side, 180.0)).collect()
    }

    /// A closed line.
    pub fn outline(&mut self, points: &[Vec2], pen: Pen) {
        self.line(points.iter().chain(points.first()).copied(), pen);
    }

    /// A line with a head whose tip is exactly at `to`.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let Some(heading) = direction(from, to) else { return };
        let size = ((5.0 + 2.2 * pen.width) / self.camera.scale).min(from.distance(to));
        let neck = to - heading * size;
        self.line([from, neck], pen);
        self.badge(
            &[to, neck + heading.perp() * size * 0.5, neck - heading.perp() * size * 0.5],
            pen,
        );
    }

    /// A diamond, `size` points from its middle to each tip.
    pub fn diamond(&mut self, at: Vec2, size: f32, pen: Pen) {
        let tips = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|tip| at + tip * size / self.camera.scale);
        self.badge(&tips, pen);
    }

    fn badge(&mut self, corners: &[Vec2], pen: Pen) {
        let points = corners.iter().rev().map(|&at| self.camera.point(at)).collect();
        let edge = pen.outline.map_or(Stroke::NONE, |colour| Stroke::new(1.0, colour));
        self.add(pen.layer, Shape::convex_polygon(points, pen.colour, edge));
    }

    /// A "greater than" sign that points along `heading`.
    pub fn chevron(&mut self, tip: Vec2, heading: Vec2, size: f32, pen: Pen) {
        self.line(
            [tip + turned(heading, 135.0) * size, tip, tip + turned(heading, -135.0) * size],
            pen,
        );
    }

    /// A ribbon between two rails, whose colour may change along it.
    pub fn ribbon(&mut self, layer: Layer, rungs: impl IntoIterator<Item = (Vec2, Vec2, Color32)>) {
        let mut mesh = Mesh::default();
        for (index, (left, right, colour)) in (0..).step_by(2).zip(rungs) {
            mesh.colored_vertex(self.camera.point(left), colour);
            mesh.colored_vertex(self.camera.point(right), colour);
            if index > 0 {
                mesh.add_triangle(index - 2, index - 1, index);
                mesh.add_triangle(index - 1, index, index + 1);
            }
        }
        self.add(layer, mesh);
    }
}
