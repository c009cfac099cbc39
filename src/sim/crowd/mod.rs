//! Pushes overlapping enemies apart.
//!
//! A grid gives one list of near pairs, and two passes over it correct positions. In each pair the
//! one farther from the player takes three quarters of the correction, which passes a crowd's
//! pressure outward; an even split leaves five times the overlap.
//!
//! The lanes here use only operations that IEEE 754 rounds exactly, so SIMD and plain code agree.

mod grid;

use glam::{Mat4, Vec2, Vec4};

use grid::{Grid, Pair};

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
    fn packed(self) -> Vec4 {
        Vec4::new(self.at.x, self.at.y, self.radius, self.give)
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
        if members.len() < 2 {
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
            members[index as usize].at = Vec2::new(disc.x, disc.y);
        }
    }

    /// The members that the last separation found near each other.
    pub fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().map(|pair| pair.map(|place| self.grid.order[place as usize] as usize))
    }
}

/// Turns four packed members into their x, y, radius and give, or back.
#[inline(always)]
fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// Parts four pairs at once, one in each lane.
#[inline(always)]
fn correct(discs: &mut [Vec4], pairs: [Pair; 4], focus: Vec2) {
    let side = |side: usize| {
        let disc = |lane: usize| discs[pairs[lane][side] as usize];
        transposed([disc(0), disc(1), disc(2), disc(3)])
    };
    let ([ax, ay, a_radius, a_give], [bx, by, b_radius, b_give]) = (side(0), side(1));
    let (mut dx, mut dy) = (bx - ax, by - ay);
    let squared = dx * dx + dy * dy;
    let mut distance =
        Vec4::new(squared.x.sqrt(), squared.y.sqrt(), squared.z.sqrt(), squared.w.sqrt());
    let together = distance.cmplt(Vec4::splat(ONE_SPOT));
    if together.any() {
        let [x, y] = parting_lines(pairs);
        (dx, dy) = (Vec4::select(together, x, dx), Vec4::select(together, y, dy));
        distance = Vec4::select(together, Vec4::splat(ONE_SPOT), distance);
    }
    let depth = (a_radius + b_radius - distance).max(Vec4::ZERO);

    let (out_x, out_y) = (ax + bx - 2.0 * focus.x, ay + by - 2.0 * focus.y);
    let outward = (out_x * dx + out_y * dy) / ((out_x.abs() + out_y.abs() + ONE_SPOT) * distance);
    let bias = (outward * SHARPNESS).clamp(Vec4::splat(-OUTWARD_BIAS), Vec4::splat(OUTWARD_BIAS));
    let (a_give, b_give) = (a_give * (1.0 - bias), b_give * (1.0 + bias));
    // The floor is below any real give, and spares two frozen bodies a division by zero.
    let push = depth / (distance * (a_give + b_give).max(Vec4::splat(1e-20)));

    let shifts = |share: Vec4| transposed([dx * share, dy * share, Vec4::ZERO, Vec4::ZERO]);
    let (a_shifts, b_shifts) = (shifts(push * a_give), shifts(push * b_give));
    for (lane, [a, b]) in pairs.into_iter().enumerate() {
        discs[a as usize] -= a_shifts[lane];
        discs[b as usize] += b_shifts[lane];
    }
}

/// Two on one spot part along a line that differs from pair to pair.
#[cold]
fn parting_lines(pairs: [Pair; 4]) -> [Vec4; 2] {
    let lines = pairs.map(|[_, b]| Vec2::from_angle(b as f32) * ONE_SPOT);
    [lines.map(|line| line.x).into(), lines.map(|line| line.y).into()]
}
