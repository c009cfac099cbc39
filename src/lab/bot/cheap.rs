//! The cheap play that people find. None of it reads a warning.

use glam::Vec2;

use super::{WAYS, footwork::Goal, plan::Plan};
use crate::{
    scenario::Tactic,
    sim::{
        Mover, Routes, Sim,
        geometry::{Rect, direction, turned},
    },
};

/// It runs round an enemy this many degrees ahead of itself.
const ORBIT: f32 = 50.0;
/// It keeps to this share of its reach as it circles, and as it kites.
const CIRCLING: f32 = 0.8;
const KITING: f32 = 0.9;
/// It hides this far behind a wall, in metres.
const COVER: f32 = 0.1;
/// A kiter dashes from an enemy this near.
const TOO_CLOSE: f32 = 1.5;

pub fn goal(tactic: Tactic, plan: Option<&Plan>, sim: &Sim, routes: &mut Routes) -> Goal {
    let (terrain, me) = (sim.terrain(), sim.player().body.at);
    let mover = Mover { radius: sim.rules().player.radius.get(), shuns_lava: true };
    let nearest = |a: &Vec2, b: &Vec2| a.distance(me).total_cmp(&b.distance(me));
    let fits = |spot: &Vec2| terrain.fits(*spot, mover);
    let corner =
        || terrain.room_for(mover.radius).corners().into_iter().filter(fits).min_by(nearest);
    let spot = plan.and_then(|Plan { foe, choice, .. }| {
        let away = direction(foe.at, me).unwrap_or(Vec2::X);
        let round = |way: Vec2, share: f32| foe.at + way * (foe.radius + share * choice.reach);
        match tactic {
            Tactic::Fair | Tactic::Mash => Some(foe.at),
            Tactic::Circle => [ORBIT, 2.0 * ORBIT, 3.0 * ORBIT]
                .map(|it| round(turned(away, it), CIRCLING))
                .into_iter()
                .find(fits),
            Tactic::Corner => corner(),
            Tactic::Hide => {
                let behind = |wall: &Rect| {
                    let middle = wall.min.midpoint(wall.max);
                    wall.grown(mover.radius + COVER)
                        .nearest(middle + (middle - foe.at) * wall.size().length())
                };
                terrain.walls().iter().map(behind).filter(fits).min_by(nearest).or_else(corner)
            }
            Tactic::Kite => WAYS
                .map(|way| round(way.normalize(), KITING))
                .into_iter()
                .filter(fits)
                .min_by(nearest),
        }
    });
    spot.map_or(Goal::at(me), |spot| Goal::on_the_way(spot, mover, sim, routes))
}

/// Whether it dashes just because it can.
pub fn dashes(tactic: Tactic, plan: Option<&Plan>, sim: &Sim) -> bool {
    plan.is_some_and(|Plan { foe, .. }| match tactic {
        Tactic::Mash | Tactic::Circle => true,
        Tactic::Kite => foe.disc().within(TOO_CLOSE, sim.player().body.at),
        Tactic::Fair | Tactic::Corner | Tactic::Hide => false,
    })
}
