//! Pushes overlapping enemies apart.
//!
//! A counting sort into a grid gives one list of near pairs, and two passes over it correct
//! positions. In each pair the one farther from the player takes three quarters of the correction,
//! which passes a crowd's pressure outward; an even split leaves five times the overlap.

use glam::Vec2;

const PASSES: u32 = 2;
/// Pairs this near to touching are listed too, since the first pass may bring them together.
const MARGIN: f32 = 0.05;
/// How many times more the farther of two gives way.
const OUTWARD_BIAS: f32 = 3.0;
/// Bounds the work when thousands are spawned on one spot.
const MOST_PAIRS_EACH: usize = 64;
const MOST_CELLS_EACH: f32 = 4.0;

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
}

#[derive(Clone, Copy, Default)]
struct Pair {
    a: u32,
    b: u32,
}

/// Buffers that are kept between ticks.
#[derive(Default)]
pub struct Crowd {
    cells: Vec<u32>,
    starts: Vec<u32>,
    /// For each place in `sorted`, the member that it came from.
    order: Vec<u32>,
    sorted: Vec<Member>,
    pairs: Vec<Pair>,
}

impl Crowd {
    pub fn separate(&mut self, members: &mut [Member], focus: Vec2) {
        if members.len() < 2 {
            return;
        }
        let columns = self.sort(members);
        self.find_pairs(columns);
        for _ in 0..PASSES {
            self.correct(focus);
        }
        for (&index, sorted) in self.order.iter().zip(&self.sorted) {
            members[index as usize].at = sorted.at;
        }
    }

    /// Sorts the members by cell, row after row, and says how many cells a row has.
    fn sort(&mut self, members: &[Member]) -> usize {
        let (mut min, mut max, mut widest) = (Vec2::MAX, Vec2::MIN, 0.0_f32);
        for member in members {
            (min, max) = (min.min(member.at), max.max(member.at));
            widest = widest.max(member.radius);
        }
        let size = max - min;
        let most_cells = MOST_CELLS_EACH * members.len() as f32;
        let sparse = (size.x * size.y / most_cells).sqrt().max(size.max_element() / most_cells);
        let per_metre = 1.0 / (2.0 * widest + MARGIN).max(sparse);
        // An empty column on either side and an empty row on top spare the search any edge cases.
        let columns = (size.x * per_metre) as usize + 3;
        let rows = (size.y * per_metre) as usize + 2;

        self.cells.clear();
        self.cells.extend(members.iter().map(|member| {
            let cell = (member.at - min) * per_metre;
            cell.y as u32 * columns as u32 + cell.x as u32 + 1
        }));
        self.starts.clear();
        self.starts.resize(columns * rows + 2, 0);
        for &cell in &self.cells {
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(members.len(), 0);
        self.sorted.resize(members.len(), Member::default());
        for ((index, member), &cell) in (0..).zip(members).zip(&self.cells) {
            let place = &mut self.starts[cell as usize + 1];
            self.order[*place as usize] = index;
            self.sorted[*place as usize] = *member;
            *place += 1;
        }
        columns
    }

    fn find_pairs(&mut self, columns: usize) {
        self.pairs.clear();
        for (a, (member, &index)) in (0..).zip(self.sorted.iter().zip(&self.order)) {
            let cell = self.cells[index as usize] as usize;
            let beside = a + 1..self.starts[cell + 2];
            let above = self.starts[cell + columns - 1]..self.starts[cell + columns + 2];
            let near = beside.chain(above).filter(|&b| {
                let other = &self.sorted[b as usize];
                let reach = (member.radius + other.radius + MARGIN).max(0.0);
                member.at.distance_squared(other.at) < reach * reach
            });
            near.take(MOST_PAIRS_EACH).for_each(|b| self.pairs.push(Pair { a, b }));
        }
    }

    fn correct(&mut self, focus: Vec2) {
        for &Pair { a, b } in &self.pairs {
            let (first, second) = (self.sorted[a as usize], self.sorted[b as usize]);
            let (offset, reach) = (second.at - first.at, first.radius + second.radius);
            let distance = offset.length();
            if distance >= reach || first.give + second.give == 0.0 {
                continue;
            }
            // Two on one spot part along a line that differs from pair to pair.
            let normal =
                if distance > 1e-6 { offset / distance } else { Vec2::from_angle(b as f32) };
            let first_is_farther = (first.at + second.at - 2.0 * focus).dot(offset) < 0.0;
            let (give_a, give_b) = match first_is_farther {
                true => (first.give * OUTWARD_BIAS, second.give),
                false => (first.give, second.give * OUTWARD_BIAS),
            };
            let push = normal * ((reach - distance) / (give_a + give_b));
            self.sorted[a as usize].at -= push * give_a;
            self.sorted[b as usize].at += push * give_b;
        }
    }
}
