//! The arena: its edge, walls and lava, and quick questions about them.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Mover,
    ai::CornerMaps,
    boxes::{Boxes, Near},
    geometry::{Disc, Rect, SLOP, most, rings},
};

/// How far from lava a route stays.
pub(super) const LAVA_BERTH: f32 = 0.2;

/// A box, and how far from it a walker stays.
#[derive(Clone, Copy)]
pub(super) struct Obstruction {
    rect: Rect,
    berth: f32,
}

impl Obstruction {
    #[inline]
    pub fn blocks(self, from: Vec2, to: Vec2) -> bool {
        let margin = self.berth.min(self.rect.margin_to(from)).min(self.rect.margin_to(to));
        margin >= 0.0 && self.rect.grown(margin - 10.0 * SLOP).crossing(from, to).is_some()
    }
}

/// The styles of pottery that an arena can be painted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ware {
    /// Orange clay, with a meander.
    #[default]
    Attic,
    /// Buff clay and purple, with rays and rosettes.
    Corinthian,
    /// Sand and sea blue, with running spirals.
    Minoan,
    /// The grey of a funeral urn, with zigzags.
    Geometric,
    /// White ground and gold, with laurel.
    White,
}

/// The floor of a fight, centred on the origin.
#[derive(Debug, PartialEq)]
pub struct Terrain {
    bounds: Rect,
    walls: Boxes,
    hazards: Boxes,
    /// How it is painted. No rule depends on it.
    pub ware: Ware,
    pub(super) corner_maps: CornerMaps,
}

impl Terrain {
    /// An arena of `size`, with up to [`super::MAX_BOXES`] walls and as many hazards.
    pub fn new(size: Vec2, walls: Vec<Rect>, hazards: Vec<Rect>) -> Self {
        let bounds = Rect::around(Vec2::ZERO, size);
        let [walls, hazards] = [walls, hazards].map(|list| Boxes::new(list, bounds));
        Self { bounds, walls, hazards, ware: Ware::default(), corner_maps: CornerMaps::default() }
    }

    /// The same in another style.
    #[must_use]
    pub fn painted(self, ware: Ware) -> Self {
        Self { ware, ..self }
    }

    /// The arena's edge.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The walls.
    pub fn walls(&self) -> &[Rect] {
        &self.walls.list
    }

    /// The lava.
    pub fn hazards(&self) -> &[Rect] {
        &self.hazards.list
    }

    /// Every wall that overlaps an area, and maybe a few that are close to it.
    #[inline]
    pub fn walls_near(&self, area: Rect) -> Near<'_> {
        self.walls.near(area)
    }

    /// The same of the lava.
    #[inline]
    pub fn hazards_near(&self, area: Rect) -> Near<'_> {
        self.hazards.near(area)
    }

    /// Where the centre of a disc may be, as far as the arena's edge goes.
    #[inline]
    pub fn room_for(&self, radius: f32) -> Rect {
        let half = most(self.bounds.max - radius, Vec2::ZERO);
        Rect { min: -half, max: half }
    }

    /// The hazard that a point is in.
    #[inline]
    pub fn lava_at(&self, point: Vec2) -> Option<Rect> {
        self.hazards.near(Rect { min: point, max: point }).find(|lava| lava.contains(point))
    }

    /// The share of the way from `from` to `to` at which a wall first stands in the way.
    pub fn first_wall(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let near = self.walls.near(Rect::spanning(from, to));
        near.filter_map(|wall| wall.crossing(from, to)).map(|(enter, _)| enter).reduce(f32::min)
    }

    /// Whether no wall is between two points.
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.find_along(from, to, 0.0, |wall| wall.crossing(from, to).is_some()).is_none()
    }

    /// Whether a body can walk straight from one point to another.
    ///
    /// A box that either end already hugs need only be cleared by that much. So a large enemy
    /// finds a player who stands against a wall, and walks to the edge of lava that they stand in.
    pub fn walkable(&self, from: Vec2, to: Vec2, mover: Mover) -> bool {
        self.obstruction(from, to, mover).is_none()
    }

    /// One of the reasons why a walk is not [`walkable`](Self::walkable).
    pub(super) fn obstruction(&self, from: Vec2, to: Vec2, mover: Mover) -> Option<Obstruction> {
        let among = |boxes: &Boxes, berth: f32| {
            let blocks = |rect| Obstruction { rect, berth }.blocks(from, to);
            Some(Obstruction { rect: boxes.find_along(from, to, berth, blocks)?, berth })
        };
        let lava = || mover.shuns_lava.then(|| among(&self.hazards, LAVA_BERTH))?;
        among(&self.walls, mover.radius).or_else(lava)
    }

    /// Whether a body can go straight from one point to another, and not so much as brush a wall.
    pub fn clear_run(&self, from: Vec2, to: Vec2, mover: Mover) -> bool {
        let radius = mover.radius - 2.0 * SLOP;
        let brushes = |wall: Rect| {
            let stretched = |by: Vec2| Rect { min: wall.min - by, max: wall.max + by };
            Vec2::AXES.iter().any(|&axis| stretched(axis * radius).crossing(from, to).is_some())
                || wall
                    .corners()
                    .iter()
                    .any(|&at| Disc { at, radius: radius - SLOP }.first_touch(from, to).is_some())
        };
        let enters = |lava: Rect| !lava.contains(from) && lava.crossing(from, to).is_some();
        self.room_for(radius).contains(to)
            && self.walls.find_along(from, to, radius, brushes).is_none()
            && !(mover.shuns_lava && self.hazards.find_along(from, to, 0.0, enters).is_some())
    }

    /// Whether a body can stand at a point.
    pub fn fits(&self, at: Vec2, mover: Mover) -> bool {
        let radius = mover.radius - 2.0 * SLOP;
        let mut walls = self.walls.near(Rect::spanning(at, at).grown(radius));
        self.room_for(radius).contains(at)
            && walls.all(|wall| wall.nearest(at).distance_squared(at) >= radius * radius)
            && !(mover.shuns_lava && self.lava_at(at).is_some())
    }

    /// The nearest point to `at` where a body can stand and `also` holds, of those that it could
    /// have walked to; or else of all. In an arena with no such point, the body stays where it is.
    pub fn nearest_fit(&self, at: Vec2, mover: Mover, also: impl Fn(Vec2) -> bool) -> Vec2 {
        let at = self.room_for(mover.radius).nearest(at);
        let spots = [at].into_iter().chain(rings(at, Vec2::X, self.bounds.size().length()));
        let mut spots = spots.filter(|&spot| self.fits(spot, mover) && also(spot)).peekable();
        let (nearest, mut joined) =
            (spots.peek().copied().unwrap_or(at), self.joined_to(at, mover));
        spots.find(|&spot| spot == at || joined(spot)).unwrap_or(nearest)
    }
}
