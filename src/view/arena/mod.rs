//! The arena, painted as a pot: its floor, its border, lava and walls.

mod floor;
mod lava;
mod paint;
mod walls;

use glam::Vec2;

pub(super) use walls::{column, is_column};

use super::{Canvas, Moment};
use crate::sim::geometry::Rect;
use paint::Paint;

/// In metres: the width of the painted border, and the height of the frieze beyond its north side.
const BORDER: f32 = 0.62;
const FRIEZE: f32 = 1.15;

/// All that is painted of an arena. The frieze is there for the heads of those who stand at the
/// north wall.
pub(super) fn stage(bounds: Rect) -> Rect {
    let bordered = bounds.grown(BORDER);
    Rect { max: bordered.max + Vec2::Y * FRIEZE, ..bordered }
}

fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let both = Rect { min: a.min.max(b.min), max: a.max.min(b.max) };
    (both.size().min_element() > 0.0).then_some(both)
}

/// The multiples of `step` from `low` to `high`, each with its number.
fn multiples(low: f32, high: f32, step: f32) -> impl Iterator<Item = (i32, f32)> + Clone {
    ((low / step).ceil() as i32..=(high / step).floor() as i32).map(move |n| (n, n as f32 * step))
}

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let terrain = moment.sim.terrain();
    let (bounds, paint) = (terrain.bounds(), Paint::of(terrain.ware));
    let Some(seen) = overlap(bounds, canvas.camera.visible().grown(2.0)) else { return };
    floor::draw(bounds, seen, &paint, canvas);
    let in_view = |boxes: &[Rect]| Vec::from_iter(boxes.iter().filter_map(|&it| overlap(it, seen)));
    lava::draw(&in_view(terrain.hazards()), moment.seconds(), canvas);
    in_view(terrain.walls()).into_iter().for_each(|it| walls::draw(it, &paint, canvas));
}
