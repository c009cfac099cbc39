//! A frame's drawing, in layers, with the props and words that go on it.

mod ground;
mod shapes;

use std::sync::Arc;

use egui::{Color32, Context, FontId, FullOutput, Galley, Pos2, Shape, epaint::ClippedShape};
use glam::Vec2;

use super::{
    Camera,
    art::{Prop, Sprites},
    gpu::{Frame, Pass},
    theme::{GLAZE, faded},
};
use crate::sim::geometry::{degrees_between, turned};
pub use shapes::Pen;

/// Which side of the figures a shape is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Under their feet.
    Ground,
    /// Over their heads.
    Air,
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
    /// Where numbers and words float, which labels keep out of if they can.
    pub words: Vec<egui::Rect>,
    /// The pointer that the last frame asked for.
    pub cursor: egui::CursorIcon,
    /// If it is not none, each frame leaves here all that it says, and where.
    pub transcript: Option<Vec<(String, egui::Rect)>>,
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
        Self {
            context,
            camera,
            floor,
            decor,
            ground,
            figures,
            air,
            icons,
            covered,
            words: Vec::new(),
            cursor: egui::CursorIcon::Default,
            transcript: None,
        }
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
        self.words.clear();
    }

    /// The finished frame: these layers, with what egui drew between the air and the icons.
    pub fn finish(&mut self, ui: FullOutput) -> Frame<'_> {
        self.cursor = ui.platform_output.cursor_icon;
        if let Some(transcript) = &mut self.transcript {
            let shapes = self.air.iter().chain(ui.shapes.iter().map(|it| &it.shape));
            let words = |shape: &Shape| match shape {
                Shape::Text(it) => {
                    Some((it.galley.text().to_owned(), shape.visual_bounding_rect()))
                }
                _ => None,
            };
            *transcript = shapes.filter_map(words).collect();
        }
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
        Prop::Weapon(_) if !prop.is_bow() => (turned(Vec2::X, -45.0), 0.32),
        _ => (Vec2::X, 0.0),
    };
    let scale = Vec2::splat(size / prop.size().max_element());
    sprites.prop(prop, at - heading * size * grip, scale, heading, tint(Color32::WHITE, opacity));
}
