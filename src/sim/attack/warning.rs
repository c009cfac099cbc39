//! The ground that an attack threatens, worked out by the same code that will resolve it.

use glam::Vec2;

use super::Phase;
use crate::{
    sim::{EnemyRef, Flight, Mover, Sim},
    tuning::{Form, TICK_SECONDS, Ticks},
};

/// A rush of more ticks than this is traced in longer steps, so that drawing it stays cheap.
const MOST_LANE_STEPS: u32 = 600;

/// A player whose disc touches the shape when the attack comes is hit; one clear of it is not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Warning {
    /// Melee: all within `radius` of the attacker.
    Circle { centre: Vec2, radius: f32 },
    /// A rush: all within `half_width` of a segment.
    Lane { from: Vec2, to: Vec2, half_width: f32 },
    /// A shot, were it fired now.
    Shot(Flight),
}

impl Sim {
    /// The warning of an enemy's windup or rush, and how much of the windup has run, from 0 to 1.
    pub fn warning(&self, enemy: EnemyRef) -> Option<(Warning, f32)> {
        let (kind, now, from) = (self.rules.kind(enemy.enemy.kind), self.now(), enemy.body.at);
        let lane = |heading: Vec2, ticks: Ticks| {
            let steps = ticks.0.min(MOST_LANE_STEPS);
            let stretch = ticks.0 as f32 / steps.max(1) as f32;
            let step = heading * kind.rush_speed() * TICK_SECONDS * stretch;
            let mut to = from;
            for _ in 0..steps {
                let slid = self.terrain().slide(to, to + step, Mover::of(kind), &[]);
                let stopped = slid.met.is_some() || slid.at == to;
                to = slid.at;
                if stopped {
                    break;
                }
            }
            Warning::Lane { from, to, half_width: kind.radius() + self.rules.combat.contact.get() }
        };
        match enemy.attacks.phase {
            Phase::Idle => None,
            Phase::Rush { ends, heading, .. } => {
                enemy.attacks.solid().then(|| (lane(heading, ends.since(now)), 1.0))
            }
            Phase::Windup { slot, resolves, heading } => {
                let attack = kind.attack(slot);
                let warning = match &attack.form {
                    Form::Melee => Warning::Circle { centre: from, radius: attack.range },
                    Form::Charge(charge) => lane(heading, charge.rush.ticks()),
                    Form::Ranged(shot) => {
                        let (scene, rules) = (&self.scene, &self.rules);
                        Warning::Shot(Flight::at_player(from, shot, attack.range, scene, rules))
                    }
                };
                Some((warning, 1.0 - resolves.since(now).share_of(attack.windup)))
            }
        }
    }
}
