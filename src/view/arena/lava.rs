//! Lava: a shore of basalt, and a melt on which plates of crust drift. The melt is exactly the
//! ground that burns.

use egui::{Color32, Mesh, Shape};
use glam::{IVec2, Vec2};

use super::multiples;
use crate::{
    sim::geometry::{Rect, turned},
    view::{
        Canvas,
        canvas::{Layer, Pen},
        curves::{scatter, smooth, wave},
        theme::{GLAZE, faded, rgb},
    },
};

/// From the shore inward.
const MELT: [Color32; 3] = [rgb(0xe03c10), rgb(0xff8414), rgb(0xffc236)];
const CRUST: [Color32; 2] = [rgb(0x4a120c), rgb(0xc8380e)];
const BASALT: [Color32; 2] = [GLAZE, rgb(0x4a3630)];
/// The size of a plate or a stone: in metres, and in points at the least.
const GRAIN: f32 = 0.5;
const FINEST_GRAIN: f32 = 20.0;
/// In metres a second.
const FLOW: Vec2 = Vec2::new(0.16, -0.09);
/// With more pools than this in view, they are drawn plain.
const MOST_DETAILED: usize = 32;

/// Each pass covers every pool before the next begins, so that pools that touch run together.
pub fn draw(pools: &[Rect], seconds: f32, canvas: &mut Canvas) {
    let camera = canvas.camera;
    let coat = |grow: f32, colour, canvas: &mut Canvas| {
        let grown =
            |pool: &Rect| camera.rect(pool.grown(grow.max(-0.4 * pool.size().min_element())));
        let plate = |rect| Shape::rect_filled(rect, grow.abs() * camera.scale, colour);
        canvas.ground.extend(pools.iter().map(grown).map(plate));
    };
    let glow = faded(MELT[1], 0.075 + 0.015 * wave(seconds / 3.0));
    (1..=6_u8).for_each(|step| coat(0.15 + 0.11 * f32::from(step), glow, canvas));
    coat(0.1, GLAZE, canvas);
    let detailed = if pools.len() > MOST_DETAILED { &[] } else { pools };
    let grain = GRAIN.max(FINEST_GRAIN / camera.scale);
    detailed.iter().for_each(|&pool| shore(pool, grain, canvas));
    [0.0, -0.07, -0.2].into_iter().zip(MELT).for_each(|(grow, colour)| coat(grow, colour, canvas));
    detailed.iter().for_each(|&pool| crust(pool, grain, seconds, canvas));
}

/// A number from 0 to 1 for a cell of a grid.
fn luck(cell: IVec2, draw: u32) -> f32 {
    scatter(cell.x as u32, (cell.y as u32).wrapping_mul(8).wrapping_add(draw))
}

/// Rough stones along the edge. The melt covers their inner halves.
fn shore(pool: Rect, grain: f32, canvas: &mut Canvas) {
    let (Rect { min, max }, step) = (pool, grain * 0.6);
    let across = multiples(min.x, max.x, step).flat_map(|(_, x)| [min.with_x(x), max.with_x(x)]);
    let down = multiples(min.y, max.y, step).flat_map(|(_, y)| [min.with_y(y), max.with_y(y)]);
    for at in across.chain(down).chain(pool.corners()) {
        let cell = (at * 16.0).as_ivec2();
        let (size, tilt) = (0.17 + 0.17 * luck(cell, 0), 72.0 * luck(cell, 1));
        let corners = (0..5_u8).map(|n| at + turned(Vec2::X, tilt + 72.0 * f32::from(n)) * size);
        canvas.fill(Layer::Ground, corners, BASALT[0].lerp_to_gamma(BASALT[1], luck(cell, 2)));
    }
}

/// A honeycomb with its corners shaken. It moves with the flow, and each cell melts away as it
/// nears the shore.
fn crust(pool: Rect, grain: f32, seconds: f32, canvas: &mut Canvas) {
    const CORNERS: [(i32, i32); 6] = [(-1, 0), (0, 0), (1, 0), (1, 1), (0, 1), (-1, 1)];
    let (drift, mut mesh) = (FLOW * seconds, Mesh::default());
    let corner = |knot: IVec2| {
        let zigzag = if (knot.x + knot.y) % 2 == 0 { -0.16 } else { 0.16 };
        let shaken = Vec2::new(luck(knot, 0), luck(knot, 1)) * 0.36 - 0.18;
        let at = (knot.as_vec2() * Vec2::new(0.6, 1.0) + Vec2::Y * zigzag + shaken) * grain + drift;
        at + 0.05 * Vec2::new(wave(at.y * 0.4 + seconds * 0.2), wave(at.x * 0.3 + seconds * 0.17))
    };
    let (low, high) = (pool.min - drift - grain, pool.max - drift);
    for (row, _) in multiples(low.y, high.y, grain) {
        for (column, _) in multiples(low.x, high.x, 0.6 * grain).filter(|it| (it.0 + row) % 2 == 0)
        {
            let cell = IVec2::new(column, row);
            let rim = CORNERS.map(|it| corner(cell + IVec2::from(it)));
            let middle = rim.iter().sum::<Vec2>() / 6.0;
            let offshore = (middle - pool.min).min(pool.max - middle).min_element();
            let size = smooth(offshore / (0.8 * grain)) * (0.7 + 0.24 * luck(cell, 2));
            if size < 0.15 {
                continue;
            }
            let heat = 0.5 + 0.5 * wave(seconds * 0.12 + middle.x * 0.13 + luck(cell, 3) * 0.5);
            let (first, colour) =
                (mesh.vertices.len() as u32, CRUST[0].lerp_to_gamma(CRUST[1], heat));
            mesh.colored_vertex(canvas.camera.point(middle), colour);
            for (index, at) in (1..).zip(rim) {
                let at = canvas.camera.point(pool.nearest(middle.lerp(at, size)));
                mesh.colored_vertex(at, colour.lerp_to_gamma(MELT[0], 0.6));
                mesh.add_triangle(first, first + index, first + index % 6 + 1);
            }
            // Now and then a bubble swells and bursts in a crack.
            if let swell @ ..1.0 = (seconds * 0.12 + luck(cell, 4)).fract() * 12.0 {
                let pen = Pen::new(Layer::Air, 1.5, faded(Color32::WHITE, (1.0 - swell) * size));
                canvas.ring(middle, 0.13 * swell, pen);
            }
        }
    }
    canvas.add(Layer::Ground, mesh);
}
