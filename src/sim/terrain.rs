//! The arena: its edge, walls and lava, and quick questions about them.

use glam::Vec2;

use super::{
    Mover,
    geometry::{Disc, Rect, SLOP, rings},
};

/// The most walls in an arena, and the most hazards.
pub const MAX_BOXES: usize = 256;
/// How far from lava a route stays.
pub(super) const LAVA_BERTH: f32 = 0.2;

const BANDS: usize = 128;
type Mask = [u64; MAX_BOXES / 64];

/// Boxes, indexed so that finding those near a place takes four lookups however many there are.
#[derive(Clone, Debug, PartialEq)]
struct Boxes {
    list: Vec<Rect>,
    origin: Vec2,
    bands_per_metre: Vec2,
    /// For each band and axis, the boxes that start in it or before.
    started: Vec<[Mask; 2]>,
    /// For each band and axis, the boxes that end in it or after.
    unfinished: Vec<[Mask; 2]>,
}

impl Boxes {
    fn new(mut list: Vec<Rect>, bounds: Rect) -> Self {
        list.truncate(MAX_BOXES);
        let blank = vec![[Mask::default(); 2]; BANDS];
        let mut boxes = Self {
            list,
            origin: bounds.min,
            bands_per_metre: BANDS as f32 / bounds.size(),
            started: blank.clone(),
            unfinished: blank,
        };
        for (index, rect) in boxes.list.iter().enumerate() {
            let (first, last) = (boxes.band(rect.min), boxes.band(rect.max));
            for axis in 0..2 {
                let mark = |band: &mut [Mask; 2]| band[axis][index / 64] |= 1 << (index % 64);
                boxes.started[first[axis]..].iter_mut().for_each(mark);
                boxes.unfinished[..=last[axis]].iter_mut().for_each(mark);
            }
        }
        boxes
    }

    fn band(&self, point: Vec2) -> [usize; 2] {
        let scaled = (point - self.origin) * self.bands_per_metre;
        scaled.to_array().map(|band| (band as u32 as usize).min(BANDS - 1))
    }

    /// Every box that overlaps `area`, and maybe a few that are close to it.
    #[inline]
    fn near(&self, area: Rect) -> Near<'_> {
        let mut mask = Mask::default();
        if !self.list.is_empty() {
            let ([left, bottom], [right, top]) = (self.band(area.min), self.band(area.max));
            mask = std::array::from_fn(|word| {
                self.started[right][0][word]
                    & self.started[top][1][word]
                    & self.unfinished[left][0][word]
                    & self.unfinished[bottom][1][word]
            });
        }
        Near { list: &self.list, mask }
    }
}

/// The boxes near a place.
#[derive(Clone)]
pub(super) struct Near<'a> {
    list: &'a [Rect],
    mask: Mask,
}

impl Iterator for Near<'_> {
    type Item = Rect;

    #[inline]
    fn next(&mut self) -> Option<Rect> {
        let (word, bits) = self.mask.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(self.list[index])
    }
}

/// The floor of a fight, centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    bounds: Rect,
    walls: Boxes,
    hazards: Boxes,
}

impl Terrain {
    /// An arena of `size`, with up to [`MAX_BOXES`] walls and as many hazards.
    pub fn new(size: Vec2, walls: Vec<Rect>, hazards: Vec<Rect>) -> Self {
        let bounds = Rect::around(Vec2::ZERO, size);
        Self { bounds, walls: Boxes::new(walls, bounds), hazards: Boxes::new(hazards, bounds) }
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

    #[inline]
    pub(super) fn walls_near(&self, area: Rect) -> Near<'_> {
        self.walls.near(area)
    }

    #[inline]
    pub(super) fn hazards_near(&self, area: Rect) -> Near<'_> {
        self.hazards.near(area)
    }

    /// Where the centre of a disc may be, as far as the arena's edge goes.
    #[inline]
    pub fn room_for(&self, radius: f32) -> Rect {
        let half = (self.bounds.max - radius).max(Vec2::ZERO);
        Rect { min: -half, max: half }
    }

    /// The hazard that a point is in.
    pub fn lava_at(&self, point: Vec2) -> Option<Rect> {
        self.hazards.near(Rect::spanning(point, point)).find(|lava| lava.contains(point))
    }

    /// The share of the way from `from` to `to` at which a wall first stands in the way.
    pub fn first_wall(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let near = self.walls.near(Rect::spanning(from, to));
        near.filter_map(|wall| wall.crossing(from, to)).map(|(enter, _)| enter).reduce(f32::min)
    }

    /// Whether no wall is between two points.
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.near(Rect::spanning(from, to)).all(|wall| wall.crossing(from, to).is_none())
    }

    /// Whether a body can walk straight from one point to another.
    ///
    /// A box that either end already hugs need only be cleared by that much. So a large enemy
    /// finds a player who stands against a wall, and walks to the edge of lava that they stand in.
    pub fn walkable(&self, from: Vec2, to: Vec2, mover: Mover) -> bool {
        let clears = |rect: Rect, berth: f32| {
            let margin = berth.min(rect.margin_to(from)).min(rect.margin_to(to));
            margin < 0.0 || rect.grown(margin - 10.0 * SLOP).crossing(from, to).is_none()
        };
        let area = Rect::spanning(from, to).grown(mover.radius.max(LAVA_BERTH));
        self.walls.near(area).all(|wall| clears(wall, mover.radius))
            && (!mover.shuns_lava || self.hazards.near(area).all(|lava| clears(lava, LAVA_BERTH)))
    }

    /// Whether a body can go straight from one point to another, and not so much as brush a wall.
    pub fn clear_run(&self, from: Vec2, to: Vec2, mover: Mover) -> bool {
        let (radius, area) = (mover.radius - 2.0 * SLOP, Rect::spanning(from, to));
        let brushes = |wall: Rect| {
            let stretched = |by: Vec2| Rect { min: wall.min - by, max: wall.max + by };
            Vec2::AXES.iter().any(|&axis| stretched(axis * radius).crossing(from, to).is_some())
                || wall
                    .corners()
                    .iter()
                    .any(|&at| Disc { at, radius: radius - SLOP }.first_touch(from, to).is_some())
        };
        let mut lava = self.hazards.near(area).filter(|_| mover.shuns_lava);
        self.room_for(radius).contains(to)
            && !self.walls.near(area.grown(radius)).any(brushes)
            && lava.all(|lava| lava.contains(from) || lava.crossing(from, to).is_none())
    }

    /// Whether a body can stand at a point.
    pub fn fits(&self, at: Vec2, mover: Mover) -> bool {
        let radius = mover.radius - 2.0 * SLOP;
        let mut walls = self.walls.near(Rect::spanning(at, at).grown(radius));
        self.room_for(radius).contains(at)
            && walls.all(|wall| wall.nearest(at).distance_squared(at) >= radius * radius)
            && !(mover.shuns_lava && self.lava_at(at).is_some())
    }

    /// The nearest point to `at` where a body can stand and `also` holds. In an arena with no such
    /// point, the body stays where it is.
    pub fn nearest_fit(&self, at: Vec2, mover: Mover, also: impl Fn(Vec2) -> bool) -> Vec2 {
        let at = self.room_for(mover.radius).nearest(at);
        let mut spots = [at].into_iter().chain(rings(at, Vec2::X, self.bounds.size().length()));
        spots.find(|&spot| self.fits(spot, mover) && also(spot)).unwrap_or(at)
    }
}
