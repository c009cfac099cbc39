//! Walls and columns.

use egui::{Shape, Stroke, StrokeKind};
use glam::Vec2;

use super::{multiples, paint::Paint};
use crate::{
    sim::geometry::Rect,
    view::{
        Canvas,
        art::Prop,
        theme::{CREAM, GLAZE, faded},
    },
};

/// A wall that is small and square is drawn as a column.
pub fn is_column(wall: Rect) -> bool {
    let size = wall.size();
    size.max_element() <= 1.3 && size.min_element() >= 0.6 && (size.x - size.y).abs() < 0.2
}

/// Drawn wholly inside its own box, so that what stops a body is exactly what is seen.
pub fn draw(wall: Rect, paint: &Paint, canvas: &mut Canvas) {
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
        Shape::rect_filled(top.shrink(1.5), 0.0, paint.stone),
        Shape::rect_stroke(
            top.shrink(0.12 * camera.scale),
            0.0,
            Stroke::new(1.2, paint.ink),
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
pub fn column(wall: Rect, player: Vec2, canvas: &mut Canvas) {
    let foot = (wall.min + wall.max) / 2.0 - Vec2::Y * wall.size().y * 0.08;
    let size = wall.size().x * 0.85 / Prop::Column.size().x;
    let behind = player - foot;
    let hides =
        behind.x.abs() < wall.size().x && (0.0..Prop::Column.size().y * size).contains(&behind.y);
    canvas.prop(Prop::Column, foot, Vec2::X, size, if hides { 0.5 } else { 1.0 });
}
