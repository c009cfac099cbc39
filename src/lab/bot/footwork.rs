//! Where the bot wants to be, and which key takes it there unhurt.

use glam::Vec2;

use super::{
    WAYS,
    plan::{Boredom, Plan},
    sight::{Danger, Sight},
};
use crate::{
    scenario::Tactic,
    sim::{
        Mover, Routes, Sim, Tick,
        geometry::{Disc, Rect, direction, turned},
    },
    tuning::Ticks,
};

/// It looks this many steps ahead, each this long, and walks for the first few of them.
const STEPS: u32 = 14;
const STEP: Ticks = Ticks(3);
const WALKED: u32 = 9;
/// Only this step counts toward the goal, since it will choose again by then; and the steps up to
/// the other count for lava.
const NEXT: u32 = 2;
const SOON: u32 = 5;
/// The room that it leaves a danger, in metres.
const MARGIN: f32 = 0.2;
/// In metres of detour: the costs of being hit, of standing in lava, and of changing keys.
const HIT: f32 = 12.0;
const LAVA: f32 = 15.0;
const FIDGET: f32 = 0.08;
/// It fetches a drop in the middle of a fight if no enemy is nearer than this.
const ELBOW_ROOM: f32 = 4.0;
/// It goes round its target this many degrees at a time, and leaves it this many metres.
const ROUNDING: f32 = 60.0;
const BERTH: f32 = 0.4;

/// The next point on its way.
#[derive(Clone, Copy)]
pub struct Goal {
    at: Vec2,
    /// Whether it is only a turn on the way to somewhere else.
    turning: bool,
    /// Whether the way is through lava.
    wades: bool,
}

impl Goal {
    pub fn at(at: Vec2) -> Self {
        Self { at, turning: false, wades: false }
    }

    /// A spot, or the first corner on the way to it.
    pub fn on_the_way(spot: Vec2, mover: Mover, sim: &Sim, routes: &mut Routes) -> Self {
        Self::route(spot, mover, sim, routes).unwrap_or(Self::at(spot))
    }

    fn route(spot: Vec2, mover: Mover, sim: &Sim, routes: &mut Routes) -> Option<Self> {
        let (terrain, me) = (sim.terrain(), sim.player().body.at);
        let turning = !terrain.walkable(me, spot, mover);
        let at = match turning {
            true => routes.next_corner((terrain, &sim.rules().combat.ai), spot, me, mover)?,
            false => spot,
        };
        Some(Self { at, turning, wades: !mover.shuns_lava })
    }

    /// Toward a drop, or toward its post.
    pub fn fair(
        sight: &Sight,
        plan: Option<&Plan>,
        boredom: Boredom,
        sim: &Sim,
        routes: &mut Routes,
    ) -> Self {
        let (terrain, me, bored) =
            (sim.terrain(), sim.player().body.at, boredom.bouts(sim.now()) > 0);
        let mover = Mover { radius: sim.rules().player.radius.get(), shuns_lava: true };
        if terrain.lava_at(me).is_some() && !bored {
            return Self::at(terrain.nearest_fit(me, mover, |spot| spot.distance(me) > 0.5));
        }
        let calm = |spot: Vec2| {
            sight.foes.iter().all(|foe| foe.at.distance(me) > ELBOW_ROOM.max(spot.distance(me)))
        };
        let drop = sight.drop.filter(|&spot| !bored && calm(spot));
        let drop = drop.map(|spot| terrain.nearest_fit(spot, mover, |_| true));
        match (drop.and_then(|spot| Self::route(spot, mover, sim, routes)), plan) {
            (Some(goal), _) => goal,
            (None, None) => Self::at(me),
            (None, Some(Plan { foe, post: Some(post), .. })) => {
                let body = Disc { at: foe.at, radius: foe.radius + mover.radius };
                let away = direction(foe.at, me).unwrap_or(Vec2::X);
                let side = ROUNDING.copysign(away.perp_dot(*post - foe.at));
                let blocked = (*post - me).dot(away) < 0.0 && body.first_touch(me, *post).is_some();
                let round = blocked.then(|| foe.at + turned(away, side) * (body.radius + BERTH));
                Self::on_the_way(
                    round.filter(|&it| terrain.fits(it, mover)).unwrap_or(*post),
                    mover,
                    sim,
                    routes,
                )
            }
            (None, Some(Plan { foe, .. })) => {
                let dry = terrain
                    .lava_at(foe.at)
                    .is_none()
                    .then(|| Self::route(foe.at, mover, sim, routes));
                let wading = Mover { shuns_lava: !bored, ..mover };
                dry.flatten().unwrap_or_else(|| Self::on_the_way(foe.at, wading, sim, routes))
            }
        }
    }

    pub fn is_ahead(self, heading: Vec2, sim: &Sim) -> bool {
        (self.at - sim.player().body.at).dot(heading) > 0.0
    }

    /// Whether it is time to turn.
    pub fn is_passed(self, heading: Vec2, sim: &Sim) -> bool {
        self.turning && !self.is_ahead(heading, sim)
    }

    /// Whether its next step is into lava, which a dash is safe from.
    pub fn wades_in(self, sim: &Sim) -> bool {
        let me = sim.player().body.at;
        self.wades && sim.terrain().lava_at(me.move_towards(self.at, 0.5)).is_some()
    }
}

/// A blow that it sees coming.
#[derive(Clone, Copy)]
pub struct Hit {
    /// The last tick to do something about it.
    pub tick: Tick,
    /// Where a guard would have to face, if one can stop it.
    pub source: Option<Vec2>,
    /// From 0 to 1, and the same whenever it thinks of this blow.
    pub keenness: f32,
}

/// One of the nine things that the walking keys can do, and the first blow that it would meet.
pub struct Stride {
    pub heading: Vec2,
    pub hit: Option<Hit>,
}

/// The little that is near enough to matter to the next few steps.
pub struct Outlook<'a> {
    sim: &'a Sim,
    goal: Goal,
    caution: f32,
    dangers: Vec<&'a Danger>,
    bodies: Vec<Disc>,
    walled: bool,
    minds_lava: bool,
}

impl<'a> Outlook<'a> {
    pub fn new(sight: &'a Sight, goal: Goal, caution: f32, tactic: Tactic, sim: &'a Sim) -> Self {
        let (terrain, me, tuning) = (sim.terrain(), sim.player().body.at, &sim.rules().player);
        let radius = tuning.radius.get();
        let range = tuning.speed.get() * Ticks(WALKED * STEP.0).seconds() + radius;
        let (now, ground) = (sim.now().seconds(), Rect::spanning(me, me).grown(range));
        let matters = |it: &&Danger| {
            let path = it.swept(now, now + Ticks(STEPS * STEP.0).seconds());
            let near = Disc { at: me, radius: range + it.radius + MARGIN };
            tactic == Tactic::Fair
                && path.is_some_and(|(from, to)| near.first_touch(from, to).is_some())
        };
        let bodies = sight.foes.iter().filter(|it| it.disc().within(range, me));
        Self {
            sim,
            goal,
            caution,
            dangers: sight.dangers.iter().filter(matters).collect(),
            bodies: bodies
                .take(6)
                .map(|it| Disc { at: it.at, radius: it.radius + radius })
                .collect(),
            walled: !terrain.walls_near(ground).is_empty(),
            minds_lava: !goal.wades && !terrain.hazards_near(ground).is_empty(),
        }
    }

    /// Where holding a direction would have it after each step.
    fn path(&self, heading: Vec2) -> impl Iterator<Item = (u32, Vec2)> {
        let (sim, player, tuning) = (self.sim, self.sim.player(), &self.sim.rules().player);
        let (mover, held) = (Mover::heedless(tuning.radius.get()), player.hold.left(sim.now()));
        let making =
            player.under_way().map(|(doing, it)| (doing.end(it).since(sim.now()), it.walk));
        let stride = heading.normalize_or_zero() * tuning.speed.get() * STEP.seconds();
        let room = sim.terrain().room_for(mover.radius);
        let free = move |from: Vec2, to: Vec2| {
            let bumps = |it: &Disc| {
                to.distance_squared(it.at)
                    < (it.radius * it.radius).min(from.distance_squared(it.at))
            };
            !self.bodies.iter().any(bumps) && (!self.walled || sim.terrain().fits(to, mover))
        };
        (1..=STEPS).scan(player.body.at, move |at, step| {
            let ahead = Ticks(step * STEP.0);
            if step <= WALKED && ahead > held && heading != Vec2::ZERO {
                let stride =
                    stride * making.filter(|(left, _)| ahead <= *left).map_or(1.0, |it| it.1);
                let tries = [stride, stride.with_y(0.0), stride.with_x(0.0)].into_iter();
                *at =
                    tries.map(|it| room.nearest(*at + it)).find(|&to| free(*at, to)).unwrap_or(*at);
            }
            Some((step, *at))
        })
    }

    /// The dangers that it would meet at a place, during one step.
    fn met(&self, step: u32, at: Vec2) -> impl Iterator<Item = &Danger> {
        let time = (self.sim.now() + Ticks(step * STEP.0)).seconds();
        let own = self.sim.rules().player.radius.get() + MARGIN;
        self.dangers.iter().copied().filter(move |danger| {
            let path = danger.swept(time - STEP.seconds(), time);
            path.is_some_and(|(from, to)| {
                Disc { at, radius: own + danger.radius }.first_touch(from, to).is_some()
            })
        })
    }

    /// The first blow, not a mere touch, that holding a direction would meet.
    pub fn first_hit(&self, heading: Vec2) -> Option<Hit> {
        self.dangers.iter().find(|it| it.blow.is_some())?;
        self.path(heading).find_map(|(step, at)| {
            let blow = self.met(step, at).find_map(|it| it.blow)?;
            Some(Hit { tick: self.sim.now() + Ticks((step - 1) * STEP.0), ..blow })
        })
    }

    /// What the dangers and the lava along a direction cost.
    fn risk(&self, heading: Vec2) -> f32 {
        let steps = if !self.dangers.is_empty() {
            STEPS
        } else if self.minds_lava {
            SOON
        } else {
            0
        };
        let (mut burns, mut worst) = (0.0, 0.0_f32);
        for (step, at) in self.path(heading).take(steps as usize) {
            burns += f32::from(
                self.minds_lava && step <= SOON && self.sim.terrain().lava_at(at).is_some(),
            );
            let nearness = 1.0 - Ticks(step * STEP.0).seconds();
            worst = self.met(step, at).fold(worst, |worst, it| worst.max(it.weight() * nearness));
            if worst >= nearness && step >= SOON {
                break;
            }
        }
        (LAVA * burns / SOON as f32 + HIT * worst) * self.caution
    }

    pub fn best(&self, current: Vec2) -> Stride {
        let mut options: [_; 9] = std::array::from_fn(|index| {
            let heading = WAYS.get(index).copied().unwrap_or_default();
            let next = self.path(heading).nth(NEXT as usize - 1).unwrap_or_default().1;
            (next.distance(self.goal.at) + if heading == current { 0.0 } else { FIDGET }, heading)
        });
        options.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f32::INFINITY, Vec2::ZERO);
        // Risk only adds, so most of them need no look.
        for (detour, heading) in options {
            let cost = if detour < best.0 { detour + self.risk(heading) } else { break };
            best = if cost < best.0 { (cost, heading) } else { best };
        }
        Stride { heading: best.1, hit: self.first_hit(best.1) }
    }

    /// The way to dash that is nearest to a direction, and does not end in lava.
    pub fn dash(&self, heading: Vec2) -> Option<Vec2> {
        let (player, dash) = (self.sim.player(), &self.sim.rules().player.dash);
        let length = dash.speed.get() * dash.seconds.ticks().seconds();
        let dry = |way: &Vec2| {
            self.goal.wades
                || self.sim.terrain().lava_at(player.body.at + way.normalize() * length).is_none()
        };
        let along = |way: &Vec2| way.normalize().dot(heading.normalize_or(player.aim));
        WAYS.into_iter().filter(dry).max_by(|a, b| along(a).total_cmp(&along(b)))
    }
}
