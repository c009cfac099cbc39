//! Shared routes round walls and lava.
//!
//! A shortest path among boxes bends only at their corners. So each size class has one field of
//! distances from the corners to the player, and an enemy only looks up the best corner that it
//! can see. Unlike a grid, this costs nothing for open ground and never misjudges a narrow door.

use std::sync::Arc;

use glam::Vec2;
use pathfinding::prelude::dijkstra_all;

use crate::sim::{Mover, Terrain, geometry::Rect, terrain::LAVA_BERTH};

/// Radii are rounded up to a multiple of this, so that like kinds share a field.
const CLASS_STEP: f32 = 0.05;
/// How much wider than it must a route takes a corner.
const ELBOW_ROOM: f32 = 0.04;
/// A corner this near has been reached, and is no longer a place to head for. From any farther off
/// the next one may be hidden still, and the enemy would turn back.
const REACHED: f32 = ELBOW_ROOM / 2.0;

/// Whole millimetres, so that the search has an exact order.
fn millimetres(from: Vec2, to: Vec2) -> u32 {
    (from.distance(to) * 1000.0) as u32 + 1
}

/// The corners that one size class can stand at, and the way from each to the player.
struct Field {
    mover: Mover,
    corners: Vec<Vec2>,
    /// For each corner, the corners in a straight walk from it, and how far they are.
    links: Vec<Vec<(usize, u32)>>,
    goal: Option<Vec2>,
    /// The corners that have a way to `goal`, with its length in metres, shortest first.
    ways: Vec<(Vec2, f32)>,
}

impl Field {
    fn new(terrain: &Terrain, mover: Mover) -> Self {
        let lava = terrain.hazards().iter().filter(|_| mover.shuns_lava);
        let walls = terrain.walls().iter().map(|wall| wall.grown(mover.radius + ELBOW_ROOM));
        // A route round a corner runs across the diagonal that the corner points along.
        let (corners, slants): (Vec<Vec2>, Vec<f32>) = walls
            .chain(lava.map(|lava| lava.grown(LAVA_BERTH + ELBOW_ROOM)))
            .flat_map(|rect: Rect| rect.corners().into_iter().zip([1.0, -1.0, 1.0, -1.0]))
            .filter(|&(corner, _)| terrain.fits(corner, mover))
            .unzip();
        let mut links = vec![Vec::new(); corners.len()];
        for (a, &from) in corners.iter().enumerate() {
            for (b, &to) in corners.iter().enumerate().skip(a + 1) {
                let slope = (to - from).element_product();
                let rounds_both = slope * slants[a] <= 0.0 && slope * slants[b] <= 0.0;
                if rounds_both && terrain.walkable(from, to, mover) {
                    links[a].push((b, millimetres(from, to)));
                    links[b].push((a, millimetres(from, to)));
                }
            }
        }
        Self { mover, corners, links, goal: None, ways: Vec::new() }
    }

    fn lead_to(&mut self, goal: Vec2, terrain: &Terrain) {
        if self.goal.replace(goal) == Some(goal) {
            return;
        }
        let start = self.corners.len();
        let in_view: Vec<(usize, u32)> = (self.corners.iter().enumerate())
            .filter(|&(_, &corner)| terrain.walkable(corner, goal, self.mover))
            .map(|(index, &corner)| (index, millimetres(corner, goal)))
            .collect();
        let found =
            dijkstra_all(&start, |&node| self.links.get(node).unwrap_or(&in_view).iter().copied());
        let mut lengths: Vec<(u32, usize)> =
            found.into_iter().map(|(node, (_, mm))| (mm, node)).collect();
        lengths.sort_unstable();
        self.ways = lengths
            .into_iter()
            .map(|(mm, node)| (self.corners[node], mm as f32 / 1000.0))
            .collect();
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
        terrain: &Arc<Terrain>,
        goal: Vec2,
        from: Vec2,
        mover: Mover,
    ) -> Option<Vec2> {
        if !self.terrain.as_ref().is_some_and(|known| Arc::ptr_eq(known, terrain)) {
            *self = Self { terrain: Some(terrain.clone()), fields: Vec::new() };
        }
        let class =
            Mover { radius: (mover.radius / CLASS_STEP - 0.01).ceil() * CLASS_STEP, ..mover };
        let index =
            self.fields.iter().position(|field| field.mover == class).unwrap_or_else(|| {
                self.fields.push(Field::new(terrain, class));
                self.fields.len() - 1
            });
        let field = &mut self.fields[index];
        field.lead_to(goal, terrain);

        let (mut best, mut shortest) = (None, f32::INFINITY);
        for &(corner, onward) in &field.ways {
            if onward >= shortest {
                break;
            }
            let distance = from.distance(corner);
            if distance > REACHED
                && distance + onward < shortest
                && terrain.walkable(from, corner, class)
            {
                (best, shortest) = (Some(corner), distance + onward);
            }
        }
        best
    }
}
