//! Pushes overlapping enemies apart.
//!
//! A grid gives one list of near pairs, and two passes over it correct positions. In each pair the
//! one farther from the player takes three quarters of the correction, which passes a crowd's
//! pressure outward; an even split leaves five times the overlap.
//!
//! The lanes here use only operations that IEEE 754 rounds exactly, so SIMD and plain code agree.

mod grid;

use glam::Vec2;
use wide::f32x4;

use grid::{Grid, MARGIN, Pair};

use super::geometry::unit;

const PASSES: u32 = 2;
/// How much more the farther of two gives way, and how much less the nearer.
const OUTWARD_BIAS: f32 = 0.5;
/// How soon the bias sets in as two stop being abreast. Were it at once, they would shiver.
const SHARPNESS: f32 = 2.0;
/// Two centres this near are on one spot.
const ONE_SPOT: f32 = 1e-6;
/// How many stretches of the list are worked through side by side. Neighbours in the list share a
/// disc, so each must wait for the last; pairs from different stretches seldom do.
const STRETCHES: usize = 8;
/// A list this short is one stretch, so that a few enemies are corrected strictly in turn.
const SHORTEST_STRETCH: usize = 16;
/// Among this many, trying every pair costs less than the grid.
const FEW: usize = 8;

/// One disc of the crowd.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub at: Vec2,
    pub radius: f32,
    /// How readily it is moved. At 0, nothing moves it.
    pub give: f32,
}

impl Member {
    /// The radius of a member that passes through the others.
    pub const GHOST: f32 = -1000.0;

    #[inline]
    fn packed(self) -> f32x4 {
        f32x4::from_array([self.at.x, self.at.y, self.radius, self.give])
    }

    #[inline]
    fn unpacked(disc: f32x4) -> Self {
        let [x, y, radius, give] = disc.to_array();
        Self { at: Vec2::new(x, y), radius, give }
    }
}

/// Buffers that are kept between ticks.
#[derive(Default)]
pub struct Crowd {
    grid: Grid,
    pairs: Vec<Pair>,
}

impl Crowd {
    pub fn separate(&mut self, members: &mut [Member], focus: Vec2) {
        self.pairs.clear();
        if members.len() <= FEW && all_apart(members) {
            return;
        }
        self.grid.sort(members);
        self.grid.find_pairs(&mut self.pairs);
        let count = self.pairs.len();
        let length = count.div_ceil(STRETCHES).max(count.min(SHORTEST_STRETCH));
        self.pairs.resize(length * STRETCHES, self.grid.idle_pair());
        let [a, b, c, d, e, f, g, h]: [&[Pair]; STRETCHES] =
            std::array::from_fn(|stretch| &self.pairs[stretch * length..][..length]);
        for _ in 0..PASSES {
            for i in 0..length {
                correct(&mut self.grid.discs, [a[i], b[i], c[i], d[i]], focus);
                correct(&mut self.grid.discs, [e[i], f[i], g[i], h[i]], focus);
            }
        }
        self.pairs.truncate(count);
        for (&index, disc) in self.grid.order.iter().zip(&self.grid.discs) {
            members[index as usize].at = Member::unpacked(*disc).at;
        }
    }

    /// The members that the last separation found near each other.
    pub fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().map(|pair| pair.map(|place| self.grid.order[place as usize] as usize))
    }
}

/// Whether no two are near enough for the grid to pair them.
fn all_apart(members: &[Member]) -> bool {
    members.iter().enumerate().all(|(index, a)| {
        members[..index].iter().all(|b| {
            let reach = a.radius + b.radius + 2.0 * MARGIN;
            a.at.distance_squared(b.at) > reach * reach.abs()
        })
    })
}

/// The x, y, radius and give of one side of four pairs.
#[inline(always)]
fn gathered(discs: &[f32x4], [i, j, k, l]: [Pair; 4], side: usize) -> [f32x4; 4] {
    let disc = |pair: Pair| discs[pair[side] as usize];
    f32x4::transpose([disc(i), disc(j), disc(k), disc(l)])
}

/// Parts four pairs at once, one in each lane.
#[inline(always)]
fn correct(discs: &mut [f32x4], pairs: [Pair; 4], focus: Vec2) {
    let [ax, ay, a_radius, a_give] = gathered(discs, pairs, 0);
    let [bx, by, b_radius, b_give] = gathered(discs, pairs, 1);
    let (mut dx, mut dy) = (bx - ax, by - ay);
    let mut distance = (dx * dx + dy * dy).sqrt();
    let together = distance.simd_lt(f32x4::splat(ONE_SPOT));
    if together.any() {
        let [x, y] = parting_lines(pairs);
        (dx, dy) = (together.select(x, dx), together.select(y, dy));
        distance = together.select(f32x4::splat(ONE_SPOT), distance);
    }
    let depth = (a_radius + b_radius - distance).fast_max(f32x4::ZERO);

    let (out_x, out_y) = (ax + bx - 2.0 * focus.x, ay + by - 2.0 * focus.y);
    let outward = (out_x * dx + out_y * dy) / ((out_x.abs() + out_y.abs() + ONE_SPOT) * distance);
    let bias = (outward * SHARPNESS)
        .fast_max(f32x4::splat(-OUTWARD_BIAS))
        .fast_min(f32x4::splat(OUTWARD_BIAS));
    let (a_give, b_give) = (a_give * (1.0 - bias), b_give * (1.0 + bias));
    // The floor is below any real give, and spares two frozen bodies a division by zero.
    let push = depth / (distance * (a_give + b_give).fast_max(f32x4::splat(1e-20)));

    let (a_share, b_share) = (push * a_give, push * b_give);
    let a_shifts = f32x4::transpose([dx * a_share, dy * a_share, f32x4::ZERO, f32x4::ZERO]);
    let b_shifts = f32x4::transpose([dx * b_share, dy * b_share, f32x4::ZERO, f32x4::ZERO]);
    for (lane, [a, b]) in pairs.into_iter().enumerate() {
        discs[a as usize] -= a_shifts[lane];
        discs[b as usize] += b_shifts[lane];
    }
}

/// Two on one spot part along a line that differs from pair to pair.
#[cold]
fn parting_lines(pairs: [Pair; 4]) -> [f32x4; 2] {
    let lines = pairs.map(|[_, b]| unit(b as f32) * ONE_SPOT);
    [lines.map(|line| line.x).into(), lines.map(|line| line.y).into()]
}
