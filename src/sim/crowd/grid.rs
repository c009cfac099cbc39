//! Finds the pairs of discs that touch or nearly do, by a counting sort into a grid.

use glam::Vec2;
use wide::{f32x4, u32x8};

use super::Member;
use crate::sim::geometry::{least, most, whole};

/// Pairs this near to touching are listed too, since the first pass may bring them together.
pub const MARGIN: f32 = 0.05;
/// These bound the work when thousands are spawned on one spot.
const MOST_PAIRS_EACH: usize = 64;
const MOST_ROUND_A_GIANT: usize = 1024;
const MOST_CELLS_EACH: f32 = 4.0;
/// A disc this many times the mean radius is a giant. Cells are sized for the others, and each
/// giant searches as many as it covers.
const GIANT: f32 = 2.0;
/// Ghosts after the last disc, so that the search can always read four at a time.
const PADDING: usize = 16;

/// For each four bits: the places of those that are set, as the second halves of four pairs; and
/// how many they are.
static SET_BITS: [([u32; 8], usize); 16] = {
    let mut table = [([0; 8], 0); 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let (bits, place) = (entry / 4, entry % 4);
        if bits >> place & 1 == 1 {
            table[bits].0[2 * table[bits].1 + 1] = place as u32;
            table[bits].1 += 1;
        }
        entry += 1;
    }
    table
};

/// Two places in [`Grid::discs`].
pub type Pair = [u32; 2];

/// Where the cells lie. An empty column on either side and an empty row on top spare the search
/// any edge cases.
#[derive(Clone, Copy, Default)]
struct Layout {
    origin: Vec2,
    size: Vec2,
    per_metre: f32,
    columns: usize,
    /// The widest radius that is not a giant's.
    usual: f32,
}

impl Layout {
    fn fitting(members: &[Member]) -> Self {
        let (mut min, mut max, mut sum) =
            (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN), f32x4::ZERO);
        for disc in members.iter().map(|member| member.packed()) {
            (min, max, sum) =
                (min.fast_min(disc), max.fast_max(disc), sum + disc.fast_max(f32x4::ZERO));
        }
        let [min, max, sum] = [min, max, sum].map(Member::unpacked);
        let count = members.len() as f32;
        let (limit, mut usual) = (GIANT * sum.radius / count, max.radius.max(0.0));
        if usual > limit {
            let radii = members.iter().map(|member| member.radius).filter(|&it| it <= limit);
            usual = radii.fold(0.0, f32::max);
        }
        let (snug, most_cells) = (2.0 * usual + MARGIN, MOST_CELLS_EACH * count);
        let cell_for = |size: Vec2| {
            (size.x * size.y / most_cells).sqrt().max(size.max_element() / most_cells).max(snug)
        };
        let (mut min, mut max) = (min.at, max.at);
        if cell_for(max - min) > 2.0 * snug {
            // A few stragglers must not coarsen the grid: they share the cells at its rim.
            let centre = members.iter().map(|it| it.at).sum::<Vec2>() / count;
            let spread = members.iter().map(|it| (it.at - centre).abs()).sum::<Vec2>() / count;
            (min, max) = (min.max(centre - 4.0 * spread), max.min(centre + 4.0 * spread));
        }
        let size = (max - min).max(Vec2::ZERO);
        let per_metre = 1.0 / cell_for(size);
        let layout = Self { origin: min, size, per_metre, columns: 0, usual };
        Self { columns: layout.column_and_row(max)[0] as usize + 2, ..layout }
    }

    #[inline]
    fn column_and_row(&self, at: Vec2) -> [u32; 2] {
        let [x, y] = whole(least(most(at - self.origin, Vec2::ZERO), self.size) * self.per_metre);
        [x + 1, y]
    }
}

/// One disc's search for those near it. No branch depends on who is near, since a processor cannot
/// guess that. Reading past a cell's end is harmless: whatever is there is tested like the rest.
struct Search<'a> {
    lanes: [&'a [f32]; 3],
    a: u32,
    x: f32,
    y: f32,
    reach: f32,
    /// The first disc that is yet to be tried.
    next: usize,
    /// The length of the list at which it gives up.
    limit: usize,
}

#[inline(always)]
fn four(lane: &[f32], from: usize) -> f32x4 {
    f32x4::from_array(*lane[from..].first_chunk().expect("ghosts pad each lane"))
}

impl Search<'_> {
    #[inline(always)]
    fn try_four(&mut self, pairs: &mut Vec<Pair>) {
        let ([xs, ys, radii], next) = (self.lanes, self.next);
        let (dx, dy) = (four(xs, next) - self.x, four(ys, next) - self.y);
        let reach = four(radii, next) + self.reach;
        let near = (dx * dx + dy * dy).simd_lt(reach * reach.abs());
        let (places, found) = SET_BITS[near.to_bitmask() as usize & 15];
        let (a, b, kept) = (self.a, next as u32, pairs.len() + found);
        let four = u32x8::from_array([a, b, a, b, a, b, a, b]) + u32x8::from_array(places);
        pairs.extend_from_slice(four.as_array().as_chunks().0);
        pairs.truncate(kept);
        self.next += 4;
    }

    #[inline(always)]
    fn up_to(&mut self, end: u32, pairs: &mut Vec<Pair>) {
        self.try_four(pairs);
        while self.next < end as usize && pairs.len() < self.limit {
            self.try_four(pairs);
        }
    }
}

/// The members, sorted by cell, row after row.
#[derive(Default)]
pub struct Grid {
    /// Each one's x, y, radius and give.
    pub discs: Vec<f32x4>,
    /// For each disc, the member that it came from.
    pub order: Vec<u32>,
    layout: Layout,
    /// Each member's cell.
    cells: Vec<u32>,
    /// Where each cell's discs start.
    starts: Vec<u32>,
    /// The discs' x, y and radius again, side by side for the search. Giants are ghosts here.
    lanes: [Vec<f32>; 3],
    giants: Vec<u32>,
}

impl Grid {
    pub fn sort(&mut self, members: &[Member]) {
        let layout = Layout::fitting(members);
        let [_, last_row] = layout.column_and_row(Vec2::MAX);
        self.layout = layout;

        self.cells.clear();
        self.cells.extend(members.iter().map(|member| {
            let [column, row] = layout.column_and_row(member.at);
            row * layout.columns as u32 + column
        }));
        self.starts.clear();
        self.starts.resize(layout.columns * (last_row as usize + 2) + 2, 0);
        let starts = &mut self.starts[..];
        for &cell in &self.cells {
            starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        self.order.resize(members.len(), 0);
        let order = &mut self.order[..];
        for (index, &cell) in (0..).zip(&self.cells) {
            let place = &mut starts[cell as usize + 1];
            order[*place as usize] = index;
            *place += 1;
        }

        self.discs.clear();
        self.discs.extend(order.iter().map(|&index| members[index as usize].packed()));
        self.discs
            .extend((0..PADDING).map(|x| f32x4::from_array([x as f32, 0.0, Member::GHOST, 0.0])));
        for (axis, lane) in self.lanes.iter_mut().enumerate() {
            lane.clear();
            lane.extend(self.discs.iter().map(|disc| disc.as_array()[axis]));
        }
        self.giants.clear();
        for (place, radius) in (0..).zip(&mut self.lanes[2]) {
            if *radius > layout.usual {
                *radius = Member::GHOST;
                self.giants.push(place);
            }
        }
    }

    /// A pair that does not touch, to fill a list up with.
    pub fn idle_pair(&self) -> Pair {
        [self.order.len() as u32, self.order.len() as u32 + 1]
    }

    /// Pairs each disc with those after it in its own cell, the next, and the three above.
    pub fn find_pairs(&self, pairs: &mut Vec<Pair>) {
        let (columns, count) = (self.layout.columns, self.discs.len());
        let lanes @ [xs, ys, radii] = self.lanes.each_ref().map(|lane| &lane[..count]);
        for (a, &index) in self.order.iter().enumerate() {
            let cell = self.cells[index as usize] as usize;
            let (x, y, reach, limit) =
                (xs[a], ys[a], radii[a] + MARGIN, pairs.len() + MOST_PAIRS_EACH);
            let mut search = Search { lanes, a: a as u32, x, y, reach, next: a + 1, limit };
            search.up_to(self.starts[cell + 2], pairs);
            let above = &self.starts[cell + columns - 1..cell + columns + 3];
            search.next = search.next.max(above[0] as usize);
            // Three cells often hold more than four, and the test costs less than a wrong guess.
            search.try_four(pairs);
            search.up_to(above[3], pairs);
        }
        self.giants.iter().for_each(|&giant| self.pair_giant(giant, pairs));
    }

    /// Pairs a giant with the smaller discs round it.
    fn pair_giant(&self, a: u32, pairs: &mut Vec<Pair>) {
        let giant = Member::unpacked(self.discs[a as usize]);
        let reach = 2.0 * giant.radius + MARGIN;
        let [left, bottom] = self.layout.column_and_row(giant.at - reach);
        let [right, top] = self.layout.column_and_row(giant.at + reach);
        let start = |row, column| self.starts[row as usize * self.layout.columns + column as usize];
        let round = (bottom..=top).flat_map(|row| start(row, left)..start(row, right + 1));
        let near =
            round.map(|b| (b, Member::unpacked(self.discs[b as usize]))).filter(|(_, other)| {
                let reach = giant.radius + other.radius + MARGIN;
                giant.at.distance_squared(other.at) < reach * reach.abs()
            });
        let smaller = near
            .take(MOST_ROUND_A_GIANT)
            .filter(|&(b, other)| (other.radius, b) < (giant.radius, a));
        smaller.for_each(|(b, _)| pairs.push([a, b]));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_finds_each_pair_that_trying_them_all_does_once() {
        for seed in 0..200 {
            let mut dice = crate::sim::Dice::new(seed);
            let mut roll = || dice.roll();
            let size = Vec2::new(roll(), roll()) * 30.0 + 3.0;
            let members: Vec<Member> = (0..2 + seed)
                .map(|_| {
                    let straggler = if roll() < 0.02 { 30.0 } else { 1.0 };
                    let radius = match roll() {
                        ..0.05 => Member::GHOST,
                        ..0.1 => 4.0 * roll() + 0.05,
                        _ => 0.2 * roll() + 0.05,
                    };
                    Member { at: Vec2::new(roll(), roll()) * size * straggler, radius, give: 1.0 }
                })
                .collect();
            let (mut grid, mut pairs) = (Grid::default(), Vec::new());
            grid.sort(&members);
            grid.find_pairs(&mut pairs);
            let found: BTreeSet<Pair> = pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
            assert_eq!(found.len(), pairs.len());
            let discs: Vec<Member> = grid.discs.into_iter().map(Member::unpacked).collect();
            for (a, one) in (0..).zip(&discs[..members.len()]) {
                for (b, other) in (0..a).zip(&discs) {
                    let gap = one.at.distance(other.at) - one.radius - other.radius;
                    assert!(
                        found.contains(&[b, a]) == (gap < MARGIN) || (gap - MARGIN).abs() < 1e-4
                    );
                }
            }
        }
    }
}
