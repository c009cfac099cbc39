//! The corners that a route can bend at, and the straight walks between them. They depend on the
//! terrain alone, so every fight on it shares them.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use glam::Vec2;

use crate::sim::{Mover, Terrain, terrain::LAVA_BERTH};

/// A route may be longer than the shortest by one part in this many.
const TOLERATED: u32 = 50;
/// This many corners are looked round, to learn how far off a corner's nearest are.
const SAMPLED: usize = 16;
/// The length of a way that is not known.
const UNKNOWN: u32 = u32::MAX / 2;

/// Whole millimetres, so that the search has an exact order.
pub fn millimetres(from: Vec2, to: Vec2) -> u32 {
    (from.distance(to) * 1000.0) as u32 + 1
}

/// A straight walk from one corner to another.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: u16,
    pub millimetres: u32,
}

/// Whom a map is for, and how it is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Class {
    pub mover: Mover,
    /// How much wider than it must a route takes a corner.
    pub elbow_room: f32,
    /// About how many of its nearest each corner is tried against; 0 for all.
    pub nearest: usize,
}

/// The corners that one size class can stand at.
pub struct CornerMap {
    pub class: Class,
    pub corners: Vec<Vec2>,
    /// For each corner, some of the corners in a straight walk from it.
    pub links: Vec<Vec<Link>>,
    /// For each corner, the sign of the diagonal that it points along. A route runs across that.
    slants: Vec<f32>,
}

/// A length and two corners in one number, which sorts faster than a tuple.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(u64);

impl Pair {
    fn parts(self) -> (u32, usize, usize) {
        ((self.0 >> 32) as u32, usize::from((self.0 >> 16) as u16), usize::from(self.0 as u16))
    }
}

impl CornerMap {
    fn new(terrain: &Terrain, class: Class) -> Self {
        let Class { mover, elbow_room, .. } = class;
        let lava = terrain.hazards().iter().filter(|_| mover.shuns_lava);
        let walls = terrain.walls().iter().map(|wall| wall.grown(mover.radius + elbow_room));
        let (corners, slants): (Vec<Vec2>, Vec<f32>) = walls
            .chain(lava.map(|lava| lava.grown(LAVA_BERTH + elbow_room)))
            .flat_map(|rect| rect.corners().into_iter().zip([1.0, -1.0, 1.0, -1.0]))
            .filter(|&(corner, _)| terrain.fits(corner, mover))
            .unzip();
        let links = vec![Vec::new(); corners.len()];
        let mut map = Self { class, corners, links, slants };
        let reach = map.reach();
        map.link_within(reach, terrain);
        if reach.is_finite() {
            map.link_islands(terrain);
        }
        map.links.iter_mut().for_each(Vec::shrink_to_fit);
        map
    }

    /// How far off the last of a typical corner's nearest is.
    fn reach(&self) -> f32 {
        if self.class.nearest == 0 || self.corners.len() <= 2 * self.class.nearest {
            return f32::INFINITY;
        }
        let nth = |mut all: Vec<f32>, n| *all.select_nth_unstable_by(n, f32::total_cmp).1;
        let sampled = self.corners.iter().step_by(self.corners.len().div_ceil(SAMPLED));
        let reaches = Vec::from_iter(sampled.map(|from| {
            nth(self.corners.iter().map(|to| from.distance(*to)).collect(), self.class.nearest)
        }));
        let middle = reaches.len() / 2;
        nth(reaches, middle)
    }

    /// Two corners, if a route could run from the one to the other.
    fn pair(&self, a: usize, b: usize) -> Option<Pair> {
        let (a, b) = (a.min(b), a.max(b));
        let (from, to) = (self.corners[a], self.corners[b]);
        let slope = (to - from).element_product();
        (slope * self.slants[a] <= 0.0 && slope * self.slants[b] <= 0.0)
            .then(|| Pair(u64::from(millimetres(from, to)) << 32 | (a << 16 | b) as u64))
    }

    /// Links two corners if there is a straight walk between them, and says whether there is.
    fn try_link(&mut self, pair: Pair, terrain: &Terrain) -> bool {
        let (millimetres, a, b) = pair.parts();
        let walkable = terrain.walkable(self.corners[a], self.corners[b], self.class.mover);
        if walkable {
            self.links[a].push(Link { to: b as u16, millimetres });
            self.links[b].push(Link { to: a as u16, millimetres });
        }
        walkable
    }

    /// Links the corners that are near each other, shortest first, and leaves out each link for
    /// which those made so far give a way that is nearly as short.
    fn link_within(&mut self, reach: f32, terrain: &Terrain) {
        let count = self.corners.len();
        let mut by_x = Vec::from_iter(self.corners.iter().copied().zip(0..));
        by_x.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let (mut pairs, mut band) = (Vec::new(), 0);
        for (place, &(from, a)) in by_x.iter().enumerate() {
            let later = &by_x[place + 1..];
            let strip = &later[..later.partition_point(|(to, _)| to.x - from.x <= reach)];
            let near = strip.iter().filter(|(to, _)| from.distance_squared(*to) <= reach * reach);
            pairs.extend(near.filter_map(|&(_, b)| self.pair(a, b)));
            band = band.max(strip.len());
        }
        pairs.sort_unstable();

        // For each two corners, the length of a way that is known between them. Only those within
        // a band of each other from left to right have a place, which keeps it small.
        let mut ranks = vec![0; count];
        by_x.iter().enumerate().for_each(|(rank, &(_, corner))| ranks[corner] = rank);
        let mut known = vec![UNKNOWN; count * (band + 1)];
        let place = |a: usize, b: usize| {
            let (first, apart) = (ranks[a].min(ranks[b]), ranks[a].abs_diff(ranks[b]));
            // No corner is paired with itself, so that place is always unknown.
            first * (band + 1) + if apart > band { 0 } else { apart }
        };
        for pair in pairs {
            let (length, a, b) = pair.parts();
            let shortest = |first: usize, last: usize| {
                let way = |it: &Link| it.millimetres + known[place(it.to.into(), last)];
                self.links[first].iter().map(way).fold(u32::MAX, u32::min)
            };
            let way = shortest(a, b).min(shortest(b, a));
            if way <= length + length / TOLERATED {
                known[place(a, b)] = way;
            } else if self.try_link(pair, terrain) {
                known[place(a, b)] = length;
            }
        }
    }

    /// For each corner, the first corner that it has a way to.
    fn islands(&self) -> Vec<usize> {
        let mut islands = vec![usize::MAX; self.corners.len()];
        for first in 0..islands.len() {
            let mut open = vec![first];
            while let Some(corner) = open.pop() {
                if islands[corner] == usize::MAX {
                    islands[corner] = first;
                    open.extend(self.links[corner].iter().map(|it| usize::from(it.to)));
                }
            }
        }
        islands
    }

    /// Joins groups of corners that are too far apart to have been tried, so that no way is lost.
    fn link_islands(&mut self, terrain: &Terrain) {
        let mut islands = self.islands();
        let mut sizes = vec![0; islands.len()];
        islands.iter().for_each(|&island| sizes[island] += 1);
        let mainland = (0..sizes.len()).max_by_key(|&island| sizes[island]);
        let mut pairs = Vec::new();
        for a in (0..islands.len()).filter(|&a| Some(islands[a]) != mainland) {
            let across = |&b: &usize| islands[b] > islands[a] || Some(islands[b]) == mainland;
            pairs.extend((0..islands.len()).filter(across).filter_map(|b| self.pair(a, b)));
        }
        pairs.sort_unstable();
        for pair in pairs {
            let (_, a, b) = pair.parts();
            let (kept, joined) = (islands[a], islands[b]);
            if kept != joined && self.try_link(pair, terrain) {
                islands.iter_mut().filter(|it| **it == joined).for_each(|it| *it = kept);
            }
        }
    }
}

/// The maps of one terrain, each made when it is first needed. They are no part of its state.
#[derive(Default)]
pub struct CornerMaps(Mutex<Vec<Arc<CornerMap>>>);

impl CornerMaps {
    pub(super) fn of(&self, terrain: &Terrain, class: Class) -> Arc<CornerMap> {
        let mut maps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        maps.iter()
            .find(|it| it.class == class)
            .cloned()
            .unwrap_or_else(|| maps.push_mut(Arc::new(CornerMap::new(terrain, class))).clone())
    }
}

impl PartialEq for CornerMaps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for CornerMaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CornerMaps")
    }
}
