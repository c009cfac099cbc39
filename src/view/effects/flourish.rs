//! The four moments that turn a fight. Each has a shape of its own, and is whole on its first tick,
//! since that is the one that hit-stop holds.

use egui::Color32;
use glam::Vec2;

use crate::{
    sim::geometry::turned,
    view::{
        Canvas,
        canvas::{Layer, Pen},
        curves::{ease_out, scatter},
        theme::{BLOOD, CHALK, CREAM, GLAZE, GOLD, STAGGER, faded},
    },
};

/// In ticks: how long a flash of light lasts, and what it leaves behind.
const FLASH: f32 = 14.0;
const TRACE: f32 = 48.0;

fn pen(layer: Layer, width: f32, colour: Color32, opacity: f32) -> Pen {
    Pen::new(layer, width, faded(colour, opacity)).outlined(GLAZE)
}

/// A pointed ray from a point, with a black edge.
fn spike(from: Vec2, to: Vec2, width: f32, colour: Color32, canvas: &mut Canvas) {
    let way = (to - from).normalize_or_zero();
    for (edge, colour) in [((0.4 * width).min(0.03), GLAZE), (0.0, colour)] {
        let side = way.perp() * (width + edge);
        let (belly, tip) = (from.lerp(to, 0.3), to + way * 3.0 * edge);
        canvas.ribbon(
            Layer::Air,
            [(from, from), (belly + side, belly - side), (tip, tip)].map(|(a, b)| (a, b, colour)),
        );
    }
}

/// A gold burst thrown back from what was met, with cracks in the floor and flying rubble.
pub fn slam(at: Vec2, toward: Vec2, seed: u32, age: f32, canvas: &mut Canvas) {
    let (through, left) = (age / TRACE, 1.0 - age / FLASH);
    for ray in (0..7).filter(|_| through < 1.0) {
        let way = turned(-toward, 30.0 * (ray as f32 - 3.0) + 14.0 * (scatter(seed, ray) - 0.5));
        let length = 0.7 + 0.7 * scatter(ray, seed);
        let kink = at + turned(way, 40.0 * (scatter(seed, ray + 7) - 0.5)) * length * 0.4;
        let crack = Pen::new(Layer::Ground, 2.0, faded(GLAZE, 1.6 * (1.0 - through)));
        canvas.line([at, kink, at + way * length * 0.8], crack);
        let chip =
            at + way * length * 1.4 * ease_out(through) + Vec2::Y * 3.0 * through * (1.0 - through);
        canvas.diamond(
            chip + Vec2::Y * 0.3,
            4.0,
            pen(Layer::Air, 1.0, CREAM, 3.0 * (1.0 - through)),
        );
        if left > 0.0 {
            let heart = at + Vec2::Y * 0.55;
            spike(
                heart + way * length * (1.0 - left),
                heart + way * length * 1.15,
                0.11 * left,
                GOLD,
                canvas,
            );
        }
    }
}

/// A white star of four points, in a ring.
pub fn parry(at: Vec2, age: f32, canvas: &mut Canvas) {
    if let left @ 0.0.. = 1.0 - age / (1.4 * FLASH) {
        for point in 0..8_u8 {
            let way = turned(Vec2::X, 45.0 * f32::from(point) + 20.0 * left);
            let length = if point % 2 == 0 { 1.9 } else { 0.8 };
            spike(at + way * 0.4, at + way * (0.4 + length * left), 0.1 * left, CHALK, canvas);
        }
        canvas.ring(at, 1.7 - 0.8 * left * left, pen(Layer::Air, 4.0 * left, CHALK, 2.0 * left));
    }
}

/// A ring in the colour of poise, which flies apart.
pub fn shatter(at: Vec2, age: f32, canvas: &mut Canvas) {
    let through = age / (0.6 * TRACE);
    for piece in (0..7_u8).filter(|_| through < 1.0) {
        let way = turned(Vec2::Y, 360.0 / 7.0 * f32::from(piece));
        let centre =
            at + way * (0.25 + 0.9 * ease_out(through)) - Vec2::Y * 0.6 * through * through;
        let arc = canvas.arc(centre, 0.7, turned(way, 60.0 * through - 22.0), 44.0);
        canvas.line(arc, pen(Layer::Air, 6.0, STAGGER, 2.5 * (1.0 - through)));
    }
}

/// The whole view reddens, while rings and black rays run out across the floor.
pub fn phase(at: Vec2, age: f32, canvas: &mut Canvas) {
    let Some(through) = Some(age / TRACE).filter(|it| *it < 1.0) else { return };
    let (left, reach) = (1.0 - through, 2.5 + 7.0 * ease_out(through));
    canvas.add(
        Layer::Ground,
        egui::Shape::rect_filled(canvas.camera.view, 0.0, faded(BLOOD, 0.25 * left)),
    );
    for ray in 0..16_u8 {
        let way = turned(Vec2::X, 22.5 * f32::from(ray));
        let (base, side) = (at + way * reach * 0.45, way.perp() * 0.3 * left);
        canvas.fill(
            Layer::Ground,
            [base - side, at + way * reach, base + side],
            faded(GLAZE, 0.8 * left),
        );
    }
    for share in [0.4, 1.0] {
        canvas.ring(at, reach * share, pen(Layer::Ground, 6.0 * left, GOLD, 2.0 * left));
    }
}
