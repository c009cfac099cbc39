//! Where the bot wants to be, and which key takes it there unhurt.

use glam::Vec2;

use super::{
    WAYS,
    arms::Plan,
    sight::{Foe, Sight},
};
use crate::sim::{
    Mover, Routes, Sim,
    geometry::{Disc, direction},
};

/// It looks this many steps ahead, each this many seconds, and walks for the first few of them.
const STEPS: u8 = 14;
const STEP: f32 = 0.05;
const WALKED: u8 = 9;
/// The room that it leaves a danger, in metres.
const MARGIN: f32 = 0.2;
/// A danger that comes within this many steps can only be dashed through.
const TOO_LATE: u8 = 3;
/// In metres of detour: the costs of being hit, of standing in lava, and of changing keys.
const HIT: f32 = 12.0;
const LAVA: f32 = 15.0;
const FIDGET: f32 = 0.08;
/// It fetches a drop in the middle of a fight if no enemy is nearer than this.
const ELBOW_ROOM: f32 = 4.0;

/// The next point on its way to a drop, or to its distance from the target.
pub fn goal(sight: &Sight, plan: Option<&Plan>, sim: &Sim, routes: &mut Routes) -> Vec2 {
    let (terrain, me) = (sim.terrain(), sim.player().body.at);
    let mover = Mover { radius: sim.rules().player.radius.get(), shuns_lava: true };
    if terrain.lava_at(me).is_some() {
        return terrain.nearest_fit(me, mover, |spot| spot.distance(me) > 0.5);
    }
    let calm = |spot: Vec2| {
        sight.foes.iter().all(|foe| foe.at.distance(me) > ELBOW_ROOM.max(spot.distance(me)))
    };
    let drop = sight.drop.filter(|&spot| calm(spot) && terrain.lava_at(spot).is_none());
    let (spot, distance) = match (drop, plan) {
        (Some(spot), _) => (spot, 0.0),
        (None, Some(plan)) => (plan.target, plan.distance),
        (None, None) => return me,
    };
    let near_enough =
        distance > 0.0 && me.distance(spot) < distance + 1.0 && terrain.in_sight(me, spot);
    if !near_enough && !terrain.walkable(me, spot, mover) {
        return routes.next_corner(terrain, spot, me, mover).unwrap_or(spot);
    }
    spot + direction(spot, me).unwrap_or(Vec2::X) * distance
}

/// One of the nine things that the walking keys can do.
pub struct Stride {
    pub heading: Vec2,
    /// Even this, the best, is hit too soon to walk away from.
    pub must_dash: bool,
}

pub fn choose(sight: &Sight, goal: Vec2, current: Vec2, sim: &Sim) -> Stride {
    let options = WAYS.into_iter().chain([Vec2::ZERO]).map(|heading| {
        let (cost, first_hit) = foresee(sight, goal, heading, sim);
        (cost + if heading == current { 0.0 } else { FIDGET }, heading, first_hit)
    });
    let (_, heading, first_hit) = options.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let (player, dash) = (sim.player(), &sim.rules().player.dash);
    let way = heading.try_normalize().unwrap_or(player.aim);
    let landing = player.body.at + way * dash.speed.get() * dash.seconds.ticks().seconds();
    let can_dash =
        sim.now().next() >= player.dash_ready && sim.terrain().lava_at(landing).is_none();
    Stride { heading, must_dash: can_dash && first_hit.is_some_and(|step| step <= TOO_LATE) }
}

/// What holding one direction would cost, and at which step it would first be hit.
fn foresee(sight: &Sight, goal: Vec2, heading: Vec2, sim: &Sim) -> (f32, Option<u8>) {
    let (terrain, player, tuning) = (sim.terrain(), sim.player(), &sim.rules().player);
    let (radius, mut at) = (tuning.radius.get(), player.body.at);
    let held = player.hold.left(sim.now()).seconds();
    let stride = heading.normalize_or_zero() * tuning.speed.get() * STEP;
    let free = |from: Vec2, to: Vec2| {
        let bumps =
            |foe: &Foe| to.distance(foe.at) < (foe.radius + radius).min(from.distance(foe.at));
        terrain.fits(to, Mover::heedless(radius)) && !sight.foes.iter().take(6).any(bumps)
    };
    let (mut cost, mut worst, mut first_hit) = (0.0, 0.0_f32, None);
    for step in 1..=STEPS {
        let ahead = f32::from(step) * STEP;
        if step <= WALKED && ahead > held {
            let tries = [stride, stride.with_y(0.0), stride.with_x(0.0)].map(|it| at + it);
            at = tries.into_iter().find(|&to| free(at, to)).unwrap_or(at);
        }
        // Only the next moment counts toward the goal, since it will choose again by then.
        cost += if step == 2 { at.distance(goal) } else { 0.0 };
        cost += if step <= 5 && terrain.lava_at(at).is_some() { LAVA / 5.0 } else { 0.0 };
        let time = sim.now().seconds() + ahead;
        for danger in &sight.dangers {
            let body = Disc { at, radius: radius + danger.radius + MARGIN };
            if danger
                .swept(time - STEP, time)
                .is_some_and(|(from, to)| body.first_touch(from, to).is_some())
            {
                worst = worst.max(danger.weight * (1.0 - ahead));
                first_hit = first_hit.or((danger.weight >= 1.0).then_some(step));
            }
        }
    }
    (cost + HIT * worst, first_hit)
}
