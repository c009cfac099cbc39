//! Shared routes round walls and lava.
//!
//! A shortest path among boxes bends only at their corners. So each size class has one field of
//! distances from the corners to the player, and an enemy only looks up the best corner that it
//! can see. Unlike a grid, this costs nothing for open ground and never misjudges a narrow door.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use glam::Vec2;
use wide::f32x4;

use super::corners::{Class, CornerMap, Link, millimetres};
use crate::{
    sim::{Mover, Terrain, Tick, terrain::Obstruction},
    tuning::{Ai, Ticks},
};

/// Radii are rounded up to a multiple of this, so that like kinds share a field.
const CLASS_STEP: f32 = 0.05;
/// How much wider than it must a route takes a corner; and where that leaves no way, how much then.
const ELBOW_ROOM: f32 = 0.04;
const SQUEEZE: f32 = 0.002;
/// Whether there is a way does not depend on how many corners each is tried against.
const ANY_WAY: usize = 16;
/// Within this share of its radius of a corner, a body heads for the next and slides round. A crowd
/// that all made for the very point would jam in a door.
const REACHED: f32 = 0.8;
/// Most detours are short, so only corners that add little to the straight line are tried at first.
const DETOURS: [f32; 3] = [1.0, 8.0, f32::INFINITY];

/// The fields are updated in this many groups.
const TURNS: usize = 12;

/// Where the player was when each field was last led to them. The fields take turns, so that no
/// one tick pays for them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmarks([Vec2; TURNS]);

impl Landmarks {
    pub fn at(player: Vec2) -> Self {
        Self([player; TURNS])
    }

    /// The goal of a body's field.
    pub fn of(&self, mover: Mover) -> Vec2 {
        let turn = class_number(mover) as usize + usize::from(mover.shuns_lava) * TURNS / 2;
        self.0[turn % TURNS]
    }

    pub fn follow(&mut self, player: Vec2, now: Tick, period: Ticks) {
        let first = (period.0 - now.0 % period.0) % period.0;
        let (first, step) = if now == Tick(1) { (0, 1) } else { (first, period.0) };
        self.0.iter_mut().skip(first as usize).step_by(step as usize).for_each(|it| *it = player);
    }
}

fn class_number(mover: Mover) -> f32 {
    (mover.radius / CLASS_STEP - 0.01).ceil()
}

/// The way from one corner to the goal.
#[derive(Clone, Copy)]
struct Way {
    corner: Vec2,
    /// The next corner, or the goal.
    next: Vec2,
    metres: f32,
}

/// For one size class, the way from each corner to the player.
struct Field {
    map: Arc<CornerMap>,
    goal: Option<Vec2>,
    /// The corners that have a way to `goal`, shortest first.
    ways: Vec<Way>,
    /// The x, y and length of `ways`, four at a time, to rule most of them out quickly.
    lanes: Vec<[f32x4; 3]>,
}

impl Field {
    fn new(map: Arc<CornerMap>) -> Self {
        Self { map, goal: None, ways: Vec::new(), lanes: Vec::new() }
    }

    /// Dijkstra's search, on plain arrays: the general one of a library took most of a tick.
    fn lead_to(&mut self, goal: Vec2, terrain: &Terrain) {
        if self.goal.replace(goal) == Some(goal) {
            return;
        }
        let direct = |&corner: &Vec2| match terrain.walkable(corner, goal, self.map.class.mover) {
            true => millimetres(corner, goal),
            false => u32::MAX,
        };
        let mut lengths: Vec<u32> = self.map.corners.iter().map(direct).collect();
        let in_view = lengths.iter().copied().zip(0..).filter(|&(length, _)| length < u32::MAX);
        let mut open: BinaryHeap<Reverse<(u32, u16)>> = in_view.map(Reverse).collect();
        let mut nexts = vec![goal; self.map.corners.len()];
        self.ways.clear();
        while let Some(Reverse((length, index))) = open.pop() {
            let index = usize::from(index);
            if length > lengths[index] {
                continue;
            }
            let corner = self.map.corners[index];
            self.ways.push(Way { corner, next: nexts[index], metres: length as f32 / 1000.0 });
            for &Link { to: next, millimetres } in &self.map.links[index] {
                let known = &mut lengths[usize::from(next)];
                let via = length + millimetres;
                if via < *known {
                    (*known, nexts[usize::from(next)]) = (via, corner);
                    open.push(Reverse((via, next)));
                }
            }
        }
        self.lanes.clear();
        self.lanes.extend(self.ways.chunks(4).map(|four| {
            let ways: [_; 4] = std::array::from_fn(|lane| four[lane.min(four.len() - 1)]);
            [ways.map(|it| it.corner.x), ways.map(|it| it.corner.y), ways.map(|it| it.metres)]
                .map(f32x4::from)
        }));
    }

    /// The first corner on the shortest way from one point to another, if there is a way.
    fn next_corner(&mut self, from: Vec2, goal: Vec2, terrain: &Terrain) -> Option<Vec2> {
        self.lead_to(goal, terrain);
        let straight = from.distance(goal);
        DETOURS.into_iter().find_map(|extra| self.best_corner(from, straight + extra, terrain))
    }

    /// Where to head for the shortest way from `from`, if that is under `limit`.
    fn best_corner(&self, from: Vec2, limit: f32, terrain: &Terrain) -> Option<Vec2> {
        let (mut best, mut shortest) = (None, limit);
        let reached = REACHED * self.map.class.mover.radius;
        // What hid the last corner is likely to hide the next.
        let mut cover: Option<Obstruction> = None;
        for (four, &[x, y, onward]) in self.ways.chunks(4).zip(&self.lanes) {
            let (dx, dy, left) = (x - from.x, y - from.y, shortest - onward);
            if four[0].metres >= shortest {
                break;
            } else if !(dx * dx + dy * dy).simd_lt(left * left).any() {
                continue;
            }
            for &Way { corner, next, metres: onward } in four {
                let distance = from.distance(corner);
                if distance + onward >= shortest
                    || cover.is_some_and(|cover| cover.blocks(from, corner))
                {
                    continue;
                }
                match terrain.obstruction(from, corner, self.map.class.mover) {
                    None if distance <= reached => {
                        (best, shortest) = (Some(next), distance + onward)
                    }
                    None => (best, shortest) = (Some(corner), distance + onward),
                    found => cover = found,
                }
            }
        }
        best
    }
}

/// The fields of one terrain, each made when it is first needed.
#[derive(Default)]
pub struct Routes {
    terrain: Option<Arc<Terrain>>,
    fields: Vec<Field>,
}

impl Routes {
    /// The first corner on the shortest way from `from` to `goal`, if there is a way.
    pub fn next_corner(
        &mut self,
        (terrain, ai): (&Arc<Terrain>, &Ai),
        goal: Vec2,
        from: Vec2,
        mover: Mover,
    ) -> Option<Vec2> {
        if !self.terrain.as_ref().is_some_and(|known| Arc::ptr_eq(known, terrain)) {
            *self = Self { terrain: Some(terrain.clone()), fields: Vec::new() };
        }
        let nearest = ai.route_corners.get() as usize;
        let rounded = Mover { radius: class_number(mover) * CLASS_STEP, ..mover };
        // Only a door that is barely wide enough needs the second.
        [(rounded, ELBOW_ROOM), (mover, SQUEEZE)].into_iter().find_map(|(mover, elbow_room)| {
            let class = Class { mover, elbow_room, nearest };
            let known = self.fields.iter().position(|it| it.map.class == class);
            let index = known.unwrap_or_else(|| {
                self.fields.push(Field::new(terrain.corner_maps.of(terrain, class)));
                self.fields.len() - 1
            });
            self.fields[index].next_corner(from, goal, terrain)
        })
    }
}

impl Terrain {
    /// A test of whether a body could walk from one point to others.
    pub fn joined_to(&self, from: Vec2, mover: Mover) -> impl FnMut(Vec2) -> bool {
        let (class, mut field) = (Class { mover, elbow_room: SQUEEZE, nearest: ANY_WAY }, None);
        move |to| {
            self.walkable(from, to, mover) || {
                let field =
                    field.get_or_insert_with(|| Field::new(self.corner_maps.of(self, class)));
                field.next_corner(to, from, self).is_some()
            }
        }
    }
}
