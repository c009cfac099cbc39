//! The floor, with its pattern, its medallion, its border and its frieze.

use egui::{Color32, Mesh, Shape, Stroke};
use glam::Vec2;

use super::{
    BORDER, FRIEZE, multiples,
    paint::{Paint, Pattern},
    stage,
};
use crate::{
    sim::geometry::{Rect, turned},
    view::{
        Canvas,
        art::Prop,
        canvas::tint,
        curves::wave,
        theme::{CREAM, GLAZE, faded},
    },
};

/// Every pattern repeats at this many metres, so that it is a ruler too, and shows movement where
/// the camera follows the player.
const PITCH: f32 = 2.0;
/// Ornament that is fewer points across than this is only a blur, and is left out.
const FINEST: f32 = 6.0;
/// With fewer points than this to a metre, every floor has plain flagstones.
const PLAIN_BELOW: f32 = 24.0;

/// `seen` is the part of the floor that is in view.
pub fn draw(bounds: Rect, seen: Rect, paint: &Paint, canvas: &mut Canvas) {
    let camera = canvas.camera;
    let plate = |rect, colour| Shape::rect_filled(camera.rect(rect), 0.0, colour);
    canvas.floor.extend([plate(stage(bounds), paint.band), plate(bounds.grown(0.07), GLAZE)]);
    sheen(bounds, paint, canvas);
    pattern(seen, paint, canvas);
    medallion(bounds.size().min_element().min(14.0) * 0.21, paint, canvas);
    border(bounds, paint, canvas);
    frieze(stage(bounds), paint, canvas);
}

/// The clay is paler in the middle and darker at the rim, like the bowl of a cup.
fn sheen(bounds: Rect, paint: &Paint, canvas: &mut Canvas) {
    const CELLS: u32 = 12;
    let mut mesh = Mesh::default();
    for index in 0..(CELLS + 1) * (CELLS + 1) {
        let share = glam::uvec2(index % (CELLS + 1), index / (CELLS + 1)).as_vec2() / CELLS as f32;
        let shade = (share - 0.5).length_squared() * 2.0;
        mesh.colored_vertex(
            canvas.camera.point(bounds.min + bounds.size() * share),
            paint.lit.lerp_to_gamma(paint.rim, shade),
        );
        if share.max_element() < 1.0 {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 2, index + CELLS + 1);
        }
    }
    canvas.floor.push(mesh.into());
}

fn pattern(seen: Rect, paint: &Paint, canvas: &mut Canvas) {
    let (camera, ink) = (canvas.camera, |opacity| faded(paint.ink, opacity));
    let line = |points: &[Vec2], width| {
        let points = points.iter().map(|&at| camera.point(seen.nearest(at)));
        Shape::line(points.collect(), Stroke::new(width, ink(0.1)))
    };
    let span = |area: Rect| {
        (multiples(area.min.x, area.max.x, PITCH), multiples(area.min.y, area.max.y, PITCH))
    };
    let knots = |area: Rect| {
        let (xs, ys) = span(area);
        ys.flat_map(move |(row, y)| xs.clone().map(move |(n, x)| (row + n, Vec2::new(x, y))))
    };
    let (xs, ys) = span(seen);
    match if camera.scale < PLAIN_BELOW { Pattern::Flagstones } else { paint.pattern } {
        Pattern::Flagstones => {
            let across = ys.map(|(_, y)| [seen.min.with_y(y), seen.max.with_y(y)]);
            let down = xs.map(|(_, x)| [seen.min.with_x(x), seen.max.with_x(x)]);
            canvas.floor.extend(across.chain(down).map(|ends| line(&ends, 1.0)));
        }
        Pattern::Rosettes => knots(seen.grown(-0.3)).for_each(|(_, at)| {
            let petals = (0..6_u8).map(|n| turned(Vec2::Y, 60.0 * f32::from(n)) * 0.17);
            for petal in petals.chain([Vec2::ZERO]) {
                canvas.stain(Prop::Disc, at + petal, Vec2::splat(0.13), paint.ink, 0.15);
            }
        }),
        Pattern::Waves => {
            for y in span(seen.grown(-0.4)).1.flat_map(|(_, y)| [y - 0.09, y + 0.09]) {
                let crests = multiples(seen.min.x, seen.max.x, PITCH / 10.0);
                let swell = crests.map(|(_, x)| Vec2::new(x, y + 0.2 * wave(x / PITCH)));
                canvas.floor.push(line(&Vec::from_iter(swell), 2.0));
            }
        }
        Pattern::Chequer => {
            for (_, at) in knots(seen.grown(PITCH)).filter(|(sum, _)| sum % 2 == 0) {
                let square = Rect::spanning(seen.nearest(at), seen.nearest(at + PITCH));
                canvas.floor.push(Shape::rect_filled(camera.rect(square), 0.0, ink(0.07)));
            }
        }
        Pattern::Lozenges => knots(seen.grown(-0.7)).for_each(|(_, at)| {
            let tips = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
            canvas.floor.push(line(&tips.map(|tip| at + tip * 0.65), 2.5));
            canvas.stain(Prop::Disc, at, Vec2::splat(0.16), paint.ink, 0.22);
        }),
    }
}

/// The tondo: a rosette in a ring of the border's own ornament.
fn medallion(radius: f32, paint: &Paint, canvas: &mut Canvas) {
    const TILES: u8 = 28;
    let size = Vec2::splat(2.0 * radius * 0.8) / Prop::Rosette.size();
    canvas.stain(Prop::Rosette, Vec2::ZERO, size, Color32::WHITE, 0.4);
    let side = radius * std::f32::consts::TAU / f32::from(TILES);
    for tile in 0..TILES {
        let out = turned(Vec2::Y, 360.0 * f32::from(tile) / f32::from(TILES));
        lay(paint, out * radius, -out.perp(), Vec2::splat(side), 0.16, canvas);
    }
}

fn lay(paint: &Paint, at: Vec2, along: Vec2, size: Vec2, opacity: f32, canvas: &mut Canvas) {
    let camera = canvas.camera;
    if size.y * camera.scale >= FINEST && camera.visible().grown(1.0).contains(at) {
        let (on_screen, ink) = (along.with_y(-along.y), tint(paint.ink, opacity));
        canvas.decor.prop(paint.tile, camera.spot(at), size * camera.scale, on_screen, ink);
    }
}

fn border(bounds: Rect, paint: &Paint, canvas: &mut Canvas) {
    let (width, track) = (BORDER - 0.14, bounds.grown(0.035 + BORDER / 2.0).corners());
    for (&to, &from) in track.iter().zip(track.iter().cycle().skip(1)) {
        let (along, length) = ((to - from).normalize(), from.distance(to) - width);
        let tiles = (length / width).round().max(1.0);
        for tile in 0..tiles as u32 {
            let at = from + along * (width / 2.0 + (tile as f32 + 0.5) * length / tiles);
            lay(paint, at, along, Vec2::new(length / tiles, width), 1.0, canvas);
        }
        canvas.stain(Prop::Disc, from, Vec2::splat(width * 0.9), paint.ink, 1.0);
        canvas.stain(Prop::Disc, from, Vec2::splat(width * 0.4), CREAM, 1.0);
    }
}

/// Palmettes and amphorae by turns, faint enough for a head to read against them.
fn frieze(stage: Rect, paint: &Paint, canvas: &mut Canvas) {
    let (camera, foot) = (canvas.camera, stage.max.y - FRIEZE + 0.05);
    let rail = [stage.min.with_y(stage.max.y), stage.max].map(|it| camera.point(it));
    canvas.floor.push(Shape::line_segment(rail, Stroke::new(0.12 * camera.scale, paint.ink)));
    let seen = camera.visible().grown(1.0);
    let (west, east) = (seen.min.x.max(stage.min.x + 0.6), seen.max.x.min(stage.max.x - 0.6));
    for (place, x) in multiples(west, east, 1.1).filter(|_| camera.scale >= 2.0 * FINEST) {
        let prop = if place % 2 == 0 { Prop::Palmette } else { Prop::Amphora };
        let size = Vec2::splat((FRIEZE - 0.25) / prop.size().y);
        canvas.stain(prop, Vec2::new(x, foot), size, Color32::WHITE, 0.3);
    }
}
