//! Maps the arena onto the screen. Figures and overlays go through the same one, so they cannot
//! part.

use egui::{Pos2, Rect, pos2};
use glam::Vec2;

use super::arena::stage;
use crate::sim::geometry;

/// In points a metre: an arena that needs less than the first is followed at the second instead.
const SMALLEST_FIT: f32 = 21.0;
const FOLLOWING: f32 = 32.0;
const LARGEST_FIT: f32 = 90.0;

/// A view of the arena, with y up in the world and down on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The part of the screen that shows the fight.
    pub view: Rect,
    /// The point at the middle of it.
    pub centre: Vec2,
    /// Points a metre.
    pub scale: f32,
}

impl Camera {
    /// Shows the whole arena if it fits, and otherwise follows `focus` as far as the arena's edge.
    pub fn frame(view: Rect, arena: geometry::Rect, focus: Vec2, zoom: f32) -> Self {
        let whole = stage(arena).grown(0.1);
        let fit = Self::fit(view, whole);
        let scale = zoom * if fit < SMALLEST_FIT { FOLLOWING } else { fit.min(LARGEST_FIT) };
        Self::within(view, whole, focus, scale)
    }

    /// The scale at which some ground just fits a view.
    pub(super) fn fit(view: Rect, ground: geometry::Rect) -> f32 {
        (Vec2::new(view.width(), view.height()).max(Vec2::ONE) / ground.size()).min_element()
    }

    /// Looks as near to `focus` as it can without showing more than it must of what is past `limits`.
    pub(super) fn within(view: Rect, limits: geometry::Rect, focus: Vec2, scale: f32) -> Self {
        let room = Vec2::new(view.width(), view.height()) / scale;
        let slack = ((limits.size() - room) / 2.0).max(Vec2::ZERO);
        let centre = limits.centre() + (focus - limits.centre()).clamp(-slack, slack);
        Self { view, centre, scale }
    }

    /// The same view, moved to some ground and as close to it as `scale` and the whole of it allow.
    pub fn close_up(
        self,
        arena: geometry::Rect,
        ground: geometry::Rect,
        scale: f32,
        zoom: f32,
    ) -> Self {
        let scale = scale.min(Self::fit(self.view, ground));
        Self::frame(self.view, arena, ground.centre(), zoom * scale / self.scale)
    }

    /// Where a point on the ground is drawn.
    #[inline]
    pub fn point(&self, at: Vec2) -> Pos2 {
        let (offset, middle) = ((at - self.centre) * self.scale, self.view.center());
        pos2(middle.x + offset.x, middle.y - offset.y)
    }

    /// The same, as the sprites take it.
    #[inline]
    pub fn spot(&self, at: Vec2) -> Vec2 {
        <[f32; 2]>::from(self.point(at)).into()
    }

    /// Where a box is drawn.
    pub fn rect(&self, rect: geometry::Rect) -> Rect {
        Rect::from_two_pos(self.point(rect.min), self.point(rect.max))
    }

    /// The point on the ground under a point of the screen.
    pub fn ground(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.view.center()) / self.scale;
        self.centre + Vec2::new(offset.x, -offset.y)
    }

    /// The ground that is in view.
    pub fn visible(&self) -> geometry::Rect {
        geometry::Rect::spanning(self.ground(self.view.min), self.ground(self.view.max))
    }
}
