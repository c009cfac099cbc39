//! Boxes, discs and segments.

use glam::Vec2;

/// The rounding error that a position may carry, in metres. Boundaries count as inside by this
/// much.
pub const SLOP: f32 = 1e-4;

/// Unlike `Vec2::min`, this is one instruction, and picks between 0 and -0 alike on every platform.
#[inline]
pub(super) fn least(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::select(a.cmplt(b), a, b)
}

/// The counterpart of [`least`].
#[inline]
pub(super) fn most(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::select(a.cmpgt(b), a, b)
}

/// The nearest whole numbers, for values from 0 to 2^22. Adding 2^23 leaves them in a float's low
/// bits, at far less cost than a ids.
#[inline]
pub(super) fn whole(values: Vec2) -> [u32; 2] {
    let shifted = values + 8_388_608.0;
    [shifted.x.to_bits() & 0x7f_ffff, shifted.y.to_bits() & 0x7f_ffff]
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The bottom left corner.
    pub min: Vec2,
    /// The top right corner.
    pub max: Vec2,
}

impl Rect {
    /// The smallest box that holds two points.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: least(a, b), max: most(a, b) }
    }

    /// A box of `size` about `centre`.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// This box with each side moved outward.
    #[must_use]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.lerp(self.max, 0.5)
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its corners, anticlockwise from the bottom left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// Whether a point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    /// The point of the box that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        least(most(point, self.min), self.max)
    }

    /// How far the box can grow before it holds `point`; negative inside it.
    pub fn margin_to(self, point: Vec2) -> f32 {
        let Vec2 { x, y } = most(self.min - point, point - self.max);
        if x > y { x } else { y }
    }

    /// The four points on its sides that are level with `point`.
    pub fn exits(self, point: Vec2) -> [Vec2; 4] {
        let Self { min, max } = self;
        [point.with_x(min.x), point.with_x(max.x), point.with_y(min.y), point.with_y(max.y)]
    }

    /// The shares of the way from `from` to `to` at which that segment enters and leaves the box.
    pub fn crossing(self, from: Vec2, to: Vec2) -> Option<(f32, f32)> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let travel = to[axis] - from[axis];
            let (low, high) = (self.min[axis] - from[axis], self.max[axis] - from[axis]);
            if travel == 0.0 {
                if low > 0.0 || high < 0.0 {
                    return None;
                }
                continue;
            }
            let (a, b) = (low / travel, high / travel);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        (enter <= leave).then_some((enter, leave))
    }
}

/// A circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Its centre.
    pub at: Vec2,
    /// Its radius.
    pub radius: f32,
}

impl Disc {
    /// From a point to the disc's nearest edge: the distance that every range is measured by.
    pub fn reach_from(self, point: Vec2) -> f32 {
        self.at.distance(point) - self.radius
    }

    /// Whether its nearest edge is within `range` of a point, boundary included.
    pub fn within(self, range: f32, of: Vec2) -> bool {
        let limit = self.radius + range + SLOP;
        self.at.distance_squared(of) <= limit * limit
    }

    /// The disc as an obstacle to a point that may already be inside it: the overlap may not get
    /// deeper, but does not trap the point. Mere rounding is not spared, or it would add up.
    #[must_use]
    pub fn sparing(self, point: Vec2) -> Self {
        let apart = self.at.distance(point);
        if apart < self.radius - 5.0 * SLOP { Self { radius: apart, ..self } } else { self }
    }

    /// The share of the way from `from` to `to` at which that segment first touches the disc.
    pub fn first_touch(self, from: Vec2, to: Vec2) -> Option<f32> {
        if self.within(0.0, from) {
            return Some(0.0);
        }
        let length = from.distance(to);
        let (heading, offset) = ((to - from).try_normalize()?, self.at - from);
        let (along, aside) = (offset.dot(heading), offset.perp_dot(heading));
        let radius = self.radius + SLOP;
        let entry = along - (radius * radius - aside * aside).max(0.0).sqrt();
        (aside.abs() <= radius && along > 0.0 && entry <= length).then(|| entry.max(0.0) / length)
    }
}

/// The direction from one point to another, unless they coincide.
pub fn direction(from: Vec2, to: Vec2) -> Option<Vec2> {
    let offset = to - from;
    (offset.length_squared() > SLOP * SLOP).then(|| offset / offset.length())
}

/// The direction at an angle from the x axis. Unlike `Vec2::from_angle`, it is the same everywhere.
pub fn unit(radians: f32) -> Vec2 {
    let (y, x) = libm::sincosf(radians);
    Vec2::new(x, y)
}

/// `heading` turned anticlockwise.
pub fn turned(heading: Vec2, degrees: f32) -> Vec2 {
    unit(degrees.to_radians()).rotate(heading)
}

/// The angle from one direction to another, anticlockwise, from -180 to 180 degrees.
pub fn degrees_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to)).to_degrees()
}

/// Points on ever wider rings round `centre`, out to `limit`, each ring starting toward `first`.
pub fn rings(centre: Vec2, first: Vec2, limit: f32) -> impl Iterator<Item = Vec2> {
    const SPOKES: u8 = 32;
    let radii = std::iter::successors(Some(0.05_f32), |r| Some(r + (r * 0.05).max(0.05)));
    radii.take_while(move |&radius| radius <= limit).flat_map(move |radius| {
        (0..SPOKES).map(move |spoke| {
            let side = if spoke % 2 == 0 { 1.0 } else { -1.0 };
            let degrees = side * f32::from(spoke.div_ceil(2)) * 360.0 / f32::from(SPOKES);
            centre + turned(first, degrees) * radius
        })
    })
}
