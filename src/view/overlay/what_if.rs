//! Both takes' slides, side by side: solid for what happened, dashed for what would have.

use std::collections::BTreeSet;

use glam::Vec2;

use super::cards::{Cards, Row};
use crate::view::{
    Canvas, Moment,
    canvas::{Layer, Pen},
    theme::{CHALK, GHOST, GOLD, INK},
};

/// How many slides of each take are drawn.
const MOST: usize = 8;
/// How far, in points, the two paths are drawn to either side of their true line.
const APART: f32 = 5.0;
/// From the middle of a grip to its corners, in points.
const GRIP: f32 = 7.0;

pub(super) fn draw(moment: &Moment, cards: &mut Cards, canvas: &mut Canvas) {
    let Some(what_if) = moment.what_if else { return };
    for (take, name, colour, side) in
        [(&*what_if.base, "was", CHALK, 1.0), (&what_if.changed, "ghost", GHOST, -1.0)]
    {
        let (until, solid) = (take.until(), Pen::new(Layer::Air, 2.5, colour).outlined(INK));
        let mut slides: Vec<_> = take.slides().collect();
        slides.sort_by_key(|slide| slide.tick.0.abs_diff(moment.now().0));
        let mut told = BTreeSet::new();
        for slide in slides.into_iter().take(MOST) {
            let (offset, end) = (
                slide.push.direction.perp() * side * APART / canvas.camera.scale,
                slide.end(until),
            );
            canvas.line(
                slide.path(until).map(|at| at + offset),
                if side < 0.0 { solid.dashed() } else { solid },
            );
            canvas.line([end, end + offset * 3.0], solid);
            if told.insert(slide.who.id()) {
                cards.avoid(end, moment.sim.radius(slide.who), &canvas.camera);
                cards.add(
                    slide.who.id(),
                    Row::new(format!("{name}: {:.2} m", slide.distance(until)), colour),
                );
            }
        }
    }
}

/// Marks the end of a slide that the mouse can pull.
pub fn draw_grip(at: Vec2, canvas: &mut Canvas) {
    let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
    let scale = canvas.camera.scale;
    canvas.line(
        corners.map(|it| at + it * GRIP / scale),
        Pen::new(Layer::Air, 3.0, GOLD).outlined(INK),
    );
}
