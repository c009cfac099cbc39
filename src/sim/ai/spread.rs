//! Spreads melee enemies round the player, so that they do not queue on one side.

use std::f32::consts::TAU;

use glam::Vec2;
use hecs::World;

use super::place::Stance;
use crate::{
    sim::{ActorId, Body, Enemy, geometry::direction},
    tuning::Rules,
};

/// More than this many are a press that jostling spreads by itself.
const MOST: usize = 12;
/// The widest angle, in radians, that two try to put between them.
const WIDEST: f32 = 1.6;
/// A weaker urge than this is ignored, so that those who have spread out stand still.
const CONTENT: f32 = 0.08;
const PACE: f32 = 0.7;

/// The melee enemies near the player, each with its direction from them.
#[derive(Default)]
pub struct Ring {
    bearings: Vec<(ActorId, Vec2)>,
    /// The cosine of the angle inside which two are too close.
    crowded: f32,
}

impl Ring {
    /// Says whether any enemy, near or far, has an attack to make.
    pub fn gather(
        &mut self,
        world: &mut World,
        player: Vec2,
        stances: &[Stance],
        rules: &Rules,
    ) -> bool {
        self.bearings.clear();
        let (mut last, mut armed) = (None, false);
        let range = rules.combat.ai.spread_range.get();
        for (enemy, body) in world.query_mut::<(&Enemy, &Body)>() {
            if last.replace(enemy.kind) != Some(enemy.kind) {
                armed |= !rules.kind(enemy.kind).attacks.is_empty();
            }
            if body.at.distance_squared(player) <= range * range
                && stances[enemy.kind.index()].spreads()
            {
                self.bearings.extend(direction(player, body.at).map(|it| (enemy.id, it)));
            }
        }
        if self.bearings.len() > MOST {
            self.bearings.clear();
        }
        if self.bearings.len() > 1 {
            self.crowded = libm::cosf(WIDEST.min(0.85 * TAU / self.bearings.len() as f32));
        }
        armed
    }

    /// The sideways step, as a share of its speed, that takes one away from its neighbours.
    pub fn sidestep(&self, id: ActorId, bearing: Vec2) -> Vec2 {
        let urge: f32 = (self.bearings.iter().filter(|(other, _)| *other != id))
            .map(|&(other, theirs)| {
                let side = theirs.perp_dot(bearing);
                let anticlockwise = if side == 0.0 { id > other } else { side > 0.0 };
                let closeness =
                    ((bearing.dot(theirs) - self.crowded) / (1.0 - self.crowded)).max(0.0);
                if anticlockwise { closeness } else { -closeness }
            })
            .sum();
        if urge.abs() < CONTENT {
            Vec2::ZERO
        } else {
            bearing.perp() * (2.0 * urge).clamp(-PACE, PACE)
        }
    }
}
