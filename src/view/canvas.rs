//! A frame's drawing, in layers, and the few shapes that the fight and its overlays are made of.

use std::sync::Arc;

use egui::{
    Color32, Context, FontId, FullOutput, Galley, Mesh, Pos2, Shape, Stroke, epaint::ClippedShape,
};
use glam::Vec2;

use super::{
    Camera,
    art::{Prop, Sprites},
    gpu::{Frame, Pass},
    theme::{GLAZE, faded},
};
use crate::sim::geometry::{degrees_between, direction, turned};

/// How far the straight pieces of a curve may stray from it, in points.
const SAG: f32 = 0.25;
/// In points: a dash, the gap after it, and the longest line that is dashed. One that runs far off
/// the screen would be thousands of dashes.
const DASH: f32 = 5.0;
const GAP: f32 = 4.0;
const LONGEST_DASHED: f32 = 4000.0;

/// Which side of the figures a shape is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Under their feet.
    Ground,
    /// Over their heads.
    Air,
}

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

/// The fight's part of a frame, from the back to the front.
pub struct Canvas {
    /// For laying out text.
    pub context: Context,
    /// The view.
    pub camera: Camera,
    /// The clay and the lava.
    pub floor: Vec<Shape>,
    /// Ornament, glow and shadows.
    pub decor: Sprites,
    /// Walls, warnings and marks on the floor.
    pub ground: Vec<Shape>,
    /// Figures, columns and shots.
    pub figures: Sprites,
    /// Trails, numbers and overlays.
    pub air: Vec<Shape>,
    /// Pictures in the HUD and the menus, over everything.
    pub icons: Sprites,
    /// The parts of the view that banners and sheets cover, which labels keep out of.
    pub covered: Vec<egui::Rect>,
}

/// An egui colour as a sprite's tint.
pub fn tint(colour: Color32, opacity: f32) -> macroquad::color::Color {
    let [r, g, b, _] = colour.to_array().map(|byte| f32::from(byte) / 255.0);
    macroquad::color::Color::new(r, g, b, opacity)
}

impl Canvas {
    /// An empty canvas.
    pub fn new(context: Context) -> Self {
        let camera = Camera { view: egui::Rect::ZERO, centre: Vec2::ZERO, scale: 1.0 };
        let (floor, decor, ground, figures, air, icons, covered) = Default::default();
        Self { context, camera, floor, decor, ground, figures, air, icons, covered }
    }

    /// Empties it for the next frame, keeping its memory.
    pub fn clear(&mut self) {
        for shapes in [&mut self.floor, &mut self.ground, &mut self.air] {
            shapes.clear();
        }
        self.decor.vertices.clear();
        self.figures.vertices.clear();
        self.icons.vertices.clear();
        self.covered.clear();
    }

    /// The finished frame: these layers, with what egui drew between the air and the icons.
    pub fn finish(&mut self, ui: FullOutput) -> Frame<'_> {
        let (context, view, pixels_per_point) =
            (&self.context, self.camera.view, ui.pixels_per_point);
        let shapes = |layer: &mut Vec<Shape>| {
            let clipped = layer.drain(..).map(|shape| ClippedShape { clip_rect: view, shape });
            Pass::Shapes(context.tessellate(clipped.collect(), pixels_per_point))
        };
        let passes = vec![
            shapes(&mut self.floor),
            Pass::Sprites(&self.decor, view),
            shapes(&mut self.ground),
            Pass::Sprites(&self.figures, view),
            shapes(&mut self.air),
            Pass::Shapes(context.tessellate(ui.shapes, pixels_per_point)),
            Pass::Sprites(&self.icons, context.screen_rect()),
        ];
        Frame {
            size: context.screen_rect().size(),
            pixels_per_point,
            glyphs: ui.textures_delta,
            passes,
        }
    }

    /// A prop as an icon, `size` points across, about a point of the screen.
    pub fn icon(&mut self, prop: Prop, at: Pos2, size: f32, opacity: f32) {
        emblem(&mut self.icons, prop, Vec2::new(at.x, at.y), size, opacity);
    }

    /// Adds a shape that is already in screen points.
    pub fn add(&mut self, layer: Layer, shape: impl Into<Shape>) {
        if layer == Layer::Air { &mut self.air } else { &mut self.ground }.push(shape.into());
    }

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

    /// A prop among the figures, pointing along `heading`. It is mirrored rather than upside down.
    pub fn prop(&mut self, prop: Prop, at: Vec2, heading: Vec2, size: f32, opacity: f32) {
        let upright = if degrees_between(Vec2::X, heading).abs() > 90.0 { -1.0 } else { 1.0 };
        let scale = Vec2::new(1.0, upright) * size * self.camera.scale;
        let on_screen = Vec2::new(heading.x, -heading.y);
        self.figures.prop(
            prop,
            self.camera.spot(at),
            scale,
            on_screen,
            tint(Color32::WHITE, opacity),
        );
    }

    /// A tinted [`Prop::Disc`] or [`Prop::Glow`] on the floor, `size` metres across. One quad.
    #[inline]
    pub fn stain(&mut self, prop: Prop, at: Vec2, size: Vec2, colour: Color32, opacity: f32) {
        self.decor.prop(
            prop,
            self.camera.spot(at),
            size * self.camera.scale,
            Vec2::X,
            tint(colour, opacity),
        );
    }

    /// One line of text, laid out with its colour left open.
    pub fn galley(&self, text: impl Into<String>, font: FontId) -> Arc<Galley> {
        self.context.fonts(|fonts| fonts.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER))
    }

    /// Text with a black edge, centred over a point of the arena.
    pub fn shout(
        &mut self,
        at: Vec2,
        text: impl Into<String>,
        font: FontId,
        colour: Color32,
        opacity: f32,
    ) {
        let galley = self.galley(text, font);
        let corner = self.camera.point(at) - galley.size() / 2.0;
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 2.0)] {
            let edge = faded(GLAZE, opacity * opacity);
            self.air.push(Shape::galley(corner + egui::vec2(x, y), galley.clone(), edge));
        }
        self.air.push(Shape::galley(corner, galley, faded(colour, opacity)));
    }
}

/// A prop with its middle at a point of the screen, and `size` points across whatever its own size.
pub fn emblem(sprites: &mut Sprites, prop: Prop, at: Vec2, size: f32, opacity: f32) {
    let (heading, grip) = match prop {
        Prop::Sword | Prop::Knife | Prop::Axe => (turned(Vec2::X, -45.0), 0.32),
        _ => (Vec2::X, 0.0),
    };
    let scale = Vec2::splat(size / prop.size().max_element());
    sprites.prop(prop, at - heading * size * grip, scale, heading, tint(Color32::WHITE, opacity));
}
