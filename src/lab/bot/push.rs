//! What the bot expects of a push: a slam, a knock-on, or a burn.

use glam::Vec2;

use super::sight::{Foe, Sight};
use crate::{
    sim::{Mover, Sim, coasting_distance, geometry::Disc},
    tuning::Move,
};

/// A body that is pushed into lava is guessed to be burnt this many times.
const BURNS: f32 = 1.5;

/// The push of a move on one enemy, in any direction.
pub struct Shove {
    foe: Foe,
    /// The damage of its slam, and how far it goes fast enough for one.
    slam: f32,
    slams_within: f32,
    /// The damage of ending in lava, and how far it goes in all.
    burn: f32,
    length: f32,
}

impl Shove {
    /// None if nothing could come of it.
    pub fn of(made: &Move, foe: &Foe, sim: &Sim) -> Option<Self> {
        let (rules, kind) = (sim.rules(), sim.rules().kind(foe.kind));
        let strike = made.strikes.iter().rfind(|it| it.act.hurts() && it.knockback > 0.0)?;
        let burns = !kind.stats.flying && !sim.terrain().hazards().is_empty();
        let (combat, slam) = (&rules.combat, strike.force.slam);
        let speed = rules.player.knockback.get() * strike.knockback / kind.stats.mass.get();
        let ticks = kind.stagger(combat, strike.force.stagger);
        let slide = |slowest| {
            coasting_distance(speed.min(combat.max_knockback_speed.get()), slowest, ticks, combat)
        };
        (speed > 0.0 && (burns || slam > 0.0)).then(|| Self {
            foe: *foe,
            slam,
            slams_within: if slam > 0.0 { slide(combat.slam_speed.get()) } else { 0.0 },
            burn: if burns { BURNS * combat.lava.damage.get() as f32 } else { 0.0 },
            length: if burns { slide(0.0) } else { 0.0 },
        })
    }

    /// The damage that comes of it along a direction, besides the blow's own.
    pub fn gain(&self, way: Vec2, sight: &Sight, sim: &Sim) -> f32 {
        let (terrain, Foe { at, radius, id, .. }) = (sim.terrain(), self.foe);
        let end = at + way * self.slams_within;
        let in_the_way = |other: &Foe| {
            let disc = Disc { at: other.at, radius: other.radius + radius };
            other.id != id && (other.at - at).dot(way) > 0.0 && disc.first_touch(at, end).is_some()
        };
        let slams = match self.slams_within > 0.0 {
            true if sight.foes.iter().any(in_the_way) => 2.0,
            true if !terrain.fits(end, Mover::heedless(radius)) || !terrain.in_sight(at, end) => {
                1.0
            }
            _ => 0.0,
        };
        let burns = self.burn > 0.0 && terrain.lava_at(at + way * self.length).is_some();
        slams * self.slam + if burns { self.burn } else { 0.0 }
    }
}
