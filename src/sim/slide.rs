//! Moves one disc as far as walls, lava and solid bodies allow, sliding along what it meets.

use glam::Vec2;
use serde::Serialize;

use super::{
    Terrain,
    geometry::{Disc, Rect, SLOP},
};

/// How many times a step is halved to creep into a wedge.
const HALVINGS: u32 = 3;
/// How many times a disc is pushed out of everything before the step is given up.
const PUSHES: u32 = 4;

/// What the terrain needs to know of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    /// The radius of its disc.
    pub radius: f32,
    /// Whether the movement guard keeps its centre out of hazards.
    pub shuns_lava: bool,
}

impl Mover {
    /// A body that only walls stop.
    pub fn heedless(radius: f32) -> Self {
        Self { radius, shuns_lava: false }
    }
}

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Obstacle {
    /// A wall, or the arena's edge.
    Wall,
    /// Lava, by way of the movement guard.
    Hazard,
}

/// Where a move ended, and what of the terrain it met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slid {
    pub at: Vec2,
    pub met: Option<Obstacle>,
}

impl Terrain {
    /// Moves a body from `from`, where it fits, toward `to`. Each of `solids` is the disc that
    /// its centre must stay out of.
    #[inline(always)]
    pub(super) fn slide(&self, from: Vec2, to: Vec2, mover: Mover, solids: &[Disc]) -> Slid {
        let area = Rect::spanning(from, to);
        if solids.is_empty()
            && self.walls_near(area.grown(mover.radius)).is_empty()
            && (!mover.shuns_lava || self.hazards_near(area).is_empty())
        {
            let at = self.room_for(mover.radius).nearest(to);
            return Slid { at, met: (at != to).then_some(Obstacle::Wall) };
        }
        self.slide_in_steps(from, to, mover, solids)
    }

    /// No step is longer than half the radius, so the centre never gets into a wall, however thin,
    /// and is always pushed back out on the side that it came from.
    #[inline(never)]
    fn slide_in_steps(&self, from: Vec2, to: Vec2, mover: Mover, solids: &[Disc]) -> Slid {
        let guarded = mover.shuns_lava && self.lava_at(from).is_none();
        let enters_lava = |a: Vec2, b: Vec2| {
            let mut near = self.hazards_near(Rect::spanning(a, b));
            guarded && near.any(|lava| lava.contains(b) || lava.crossing(a, b).is_some())
        };
        let steps = (from.distance(to) / (mover.radius / 2.0)).ceil().max(1.0);
        let mut slid = Slid { at: from, met: None };
        for _ in 0..steps as u32 {
            let (at, mut stride) = (slid.at, (to - from) / steps);
            if enters_lava(at, at + stride) {
                slid.met = Some(Obstacle::Hazard);
                let mut along_shore = [stride.with_y(0.0), stride.with_x(0.0)].into_iter();
                stride = along_shore.find(|&s| !enters_lava(at, at + s)).unwrap_or_default();
            }
            let next = (0..=HALVINGS).find_map(|halvings| {
                let wanted = at + stride / (1 << halvings) as f32;
                let next = self.push_out(wanted, mover.radius, solids, &mut slid.met)?;
                (at.distance(next) <= mover.radius && !enters_lava(at, next)).then_some(next)
            });
            let Some(next) = next else { break };
            slid.at = next;
        }
        slid
    }

    fn push_out(
        &self,
        mut at: Vec2,
        radius: f32,
        solids: &[Disc],
        met: &mut Option<Obstacle>,
    ) -> Option<Vec2> {
        let away = |at: Vec2, from: Vec2, clearance: f32| {
            let distance = at.distance(from);
            if distance >= clearance - SLOP {
                return Some(at);
            }
            (distance > 0.0).then(|| from + (at - from) * (clearance / distance))
        };
        for _ in 0..=PUSHES {
            let start = at;
            for solid in solids {
                at = away(at, solid.at, solid.radius)?;
            }
            let mut moved = at != start;
            let clear_of_bodies = at;
            for wall in self.walls_near(Rect::spanning(at, at).grown(radius)) {
                at = away(at, wall.nearest(at), radius)?;
                moved |= at != clear_of_bodies;
            }
            at = self.room_for(radius).nearest(at);
            if at != clear_of_bodies {
                moved = true;
                met.get_or_insert(Obstacle::Wall);
            }
            if !moved {
                return Some(at);
            }
        }
        None
    }
}
