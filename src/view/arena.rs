//! The floor, its border, lava and walls.

use egui::{Color32, Shape, Stroke, StrokeKind};
use glam::Vec2;

use super::{
    Canvas, Moment,
    art::Prop,
    camera::BORDER,
    canvas::{Layer, Pen, tint},
    curves::{scatter, wave},
    theme::{CREAM, GLAZE, GOLD, PALE_CLAY, RED, faded},
};
use crate::sim::geometry::Rect;

const FLAGSTONE: f32 = 2.0;
/// A tile of the border that is fewer points across than this is only a blur, and is left out.
const FINEST_KEY: f32 = 6.0;
const LIT_CLAY: Color32 = Color32::from_rgb(0xd2, 0x7c, 0x47);
const RIM_CLAY: Color32 = Color32::from_rgb(0xb2, 0x5c, 0x33);
/// Lava, from its shore inward.
const MELT: [Color32; 3] = [
    Color32::from_rgb(0xe8, 0x44, 0x12),
    Color32::from_rgb(0xff, 0x84, 0x14),
    Color32::from_rgb(0xff, 0xb0, 0x22),
];
const STONE: Color32 = Color32::from_rgb(0xe9, 0xd3, 0xa8);

/// A wall that is small and square is drawn as a column.
pub(super) fn is_column(wall: Rect) -> bool {
    let size = wall.size();
    size.max_element() <= 1.3 && size.min_element() >= 0.6 && (size.x - size.y).abs() < 0.2
}

fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let both = Rect { min: a.min.max(b.min), max: a.max.min(b.max) };
    (both.size().min_element() > 0.0).then_some(both)
}

/// The multiples of `step` from `low` to `high`, each with its number.
fn multiples(low: f32, high: f32, step: f32) -> impl Iterator<Item = (u32, f32)> + Clone {
    ((low / step).ceil() as i32..=(high / step).floor() as i32)
        .map(move |n| (n as u32, n as f32 * step))
}

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let (terrain, camera) = (moment.sim.terrain(), canvas.camera);
    let bounds = terrain.bounds();
    let Some(seen) = overlap(bounds, camera.visible().grown(2.0)) else { return };
    let plate = |rect, colour| Shape::rect_filled(camera.rect(rect), 0.0, colour);
    canvas.floor.extend([plate(bounds.grown(BORDER), PALE_CLAY), plate(bounds.grown(0.07), GLAZE)]);
    sheen(bounds, canvas);
    // The joints are a ruler too, and show movement where the camera follows the player.
    let joint = Stroke::new(1.0, faded(GLAZE, 0.07));
    let across = multiples(seen.min.y, seen.max.y, FLAGSTONE)
        .map(|(_, y)| [seen.min.with_y(y), seen.max.with_y(y)]);
    let down = multiples(seen.min.x, seen.max.x, FLAGSTONE)
        .map(|(_, x)| [seen.min.with_x(x), seen.max.with_x(x)]);
    canvas.floor.extend(
        across.chain(down).map(|ends| Shape::line_segment(ends.map(|at| camera.point(at)), joint)),
    );

    border(bounds, canvas);
    let medallion =
        Rect::around(Vec2::ZERO, Vec2::splat(bounds.size().min_element().min(14.0) * 0.42));

    canvas.stain(
        Prop::Rosette,
        Vec2::ZERO,
        medallion.size() / Prop::Rosette.size(),
        Color32::WHITE,
        0.55,
    );

    let pools: Vec<Rect> =
        terrain.hazards().iter().filter_map(|&lava| overlap(lava, seen)).collect();
    lava(&pools, moment.seconds(), canvas);
    let walls = terrain.walls().iter().filter_map(|&wall| overlap(wall, seen));
    walls.for_each(|it| wall(it, canvas));
}

/// The clay is paler in the middle and darker at the rim, like the bowl of a cup.
fn sheen(bounds: Rect, canvas: &mut Canvas) {
    const CELLS: u32 = 12;
    let mut mesh = egui::Mesh::default();
    for index in 0..(CELLS + 1) * (CELLS + 1) {
        let share = glam::uvec2(index % (CELLS + 1), index / (CELLS + 1)).as_vec2() / CELLS as f32;
        let shade = (share - 0.5).length_squared() * 2.0;
        mesh.colored_vertex(
            canvas.camera.point(bounds.min + bounds.size() * share),
            LIT_CLAY.lerp_to_gamma(RIM_CLAY, shade),
        );
        if share.max_element() < 1.0 {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 2, index + CELLS + 1);
        }
    }
    canvas.floor.push(mesh.into());
}

fn border(bounds: Rect, canvas: &mut Canvas) {
    let (camera, width) = (canvas.camera, BORDER - 0.14);
    let (track, seen) =
        (bounds.grown(0.07 + BORDER / 2.0 - 0.035).corners(), camera.visible().grown(1.0));
    for (&from, &to) in track.iter().zip(track.iter().cycle().skip(1)) {
        let (heading, length) = ((to - from).normalize(), from.distance(to) - width);
        let tiles = (length / width).round().max(1.0);
        let scale = Vec2::new(length / tiles, width) * camera.scale;
        let places = (0..tiles as u32)
            .map(|n| from + heading * (width / 2.0 + (n as f32 + 0.5) * length / tiles));
        for at in places.filter(|&at| seen.contains(at) && scale.y >= FINEST_KEY) {
            let on_screen = Vec2::new(heading.x, -heading.y);
            canvas.decor.prop(
                Prop::Meander,
                camera.spot(at),
                scale,
                on_screen,
                tint(Color32::WHITE, 1.0),
            );
        }
        canvas.stain(Prop::Disc, from, Vec2::splat(width * 0.9), GLAZE, 1.0);
        canvas.stain(Prop::Disc, from, Vec2::splat(width * 0.4), CREAM, 1.0);
    }
}

/// Each pass covers every pool before the next begins, so that pools that touch run together.
fn lava(pools: &[Rect], seconds: f32, canvas: &mut Canvas) {
    let camera = canvas.camera;
    let glow = faded(GOLD, 0.075 + 0.015 * wave(seconds / 3.0));
    let halo = (1..=6_u8).rev().map(|step| (0.12 * f32::from(step), glow));
    for (grow, colour) in
        halo.chain([(0.09, GLAZE), (0.0, MELT[0]), (-0.1, MELT[1]), (-0.26, MELT[2])])
    {
        let plates = pools
            .iter()
            .map(|pool| camera.rect(pool.grown(grow.max(-0.4 * pool.size().min_element()))));
        canvas
            .ground
            .extend(plates.map(|rect| Shape::rect_filled(rect, grow.abs() * camera.scale, colour)));
    }
    // Farther out the ripples would be finer than a pixel, and there would be thousands.
    let spacing = 0.42 * (30.0 / camera.scale).max(1.0);
    for pool in pools {
        let inner = pool.grown(-0.13);
        for (row, y) in multiples(inner.min.y, inner.max.y, spacing) {
            let drift = seconds * if row % 2 == 0 { 0.22 } else { -0.16 } + scatter(row, 0);
            let xs = multiples(pool.min.x + 0.04, pool.max.x - 0.04, spacing / 3.0);
            let ripple =
                xs.map(|(_, x)| Vec2::new(x, y + 0.075 * wave(x / (2.2 * spacing) + drift)));
            let (width, colour) = if row % 2 == 0 {
                (0.13, Color32::from_rgb(0xff, 0xe0, 0x70))
            } else {
                (0.05, faded(RED, 0.75))
            };
            canvas.line(ripple, Pen::new(Layer::Ground, width * camera.scale, colour));
            // One bubble a row, which swells and bursts, then rises somewhere else.
            let cycle = seconds * 0.5 + scatter(row, 1);
            let at = Vec2::new(inner.min.x + inner.size().x * scatter(row, cycle as u32), y);
            let opacity = 1.0 - cycle.fract() * cycle.fract();
            canvas.ring(
                at,
                0.12 * cycle.fract(),
                Pen::new(Layer::Ground, 1.5, faded(Color32::WHITE, opacity)),
            );
        }
    }
}

/// Drawn wholly inside its own box, so that what stops a body is exactly what is seen.
fn wall(wall: Rect, canvas: &mut Canvas) {
    let (camera, size) = (canvas.camera, wall.size());
    let rect = camera.rect(wall);
    let face = (size.y * 0.35).min(0.3) * camera.scale;
    let top = rect.with_max_y(rect.max.y - face);
    canvas.ground.extend([
        Shape::rect_filled(
            rect.translate(egui::vec2(0.1, 0.12) * camera.scale),
            2.0,
            faded(GLAZE, 0.22),
        ),
        Shape::rect_filled(rect, 1.0, GLAZE),
        Shape::rect_filled(top.shrink(1.5), 0.0, STONE),
        Shape::rect_stroke(
            top.shrink(0.12 * camera.scale),
            0.0,
            Stroke::new(1.2, RED),
            StrokeKind::Inside,
        ),
    ]);
    let dentils = multiples(wall.min.x + 0.12, wall.max.x - 0.12, 0.25)
        .map(|(_, x)| camera.point(wall.min.with_x(x)).x);
    let tooth = |x| [egui::pos2(x, top.max.y + face * 0.2), egui::pos2(x, rect.max.y - face * 0.3)];
    canvas.ground.extend(
        dentils.map(|x| Shape::line_segment(tooth(x), Stroke::new(1.2, faded(CREAM, 0.7)))),
    );
}

/// A column's shaft, which is sorted among the figures. It thins while it hides the player.
pub(super) fn column(wall: Rect, player: Vec2, canvas: &mut Canvas) {
    let foot = (wall.min + wall.max) / 2.0 - Vec2::Y * wall.size().y * 0.08;
    let size = wall.size().x * 0.85 / Prop::Column.size().x;
    let behind = player - foot;
    let hides =
        behind.x.abs() < wall.size().x && (0.0..Prop::Column.size().y * size).contains(&behind.y);
    canvas.prop(Prop::Column, foot, Vec2::X, size, if hides { 0.5 } else { 1.0 });
}
