//! What a player could see on one tick: the nearest enemies, their warnings, shots and drops.

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{BLINK, footwork::Hit, plan::Plan};
use crate::{
    sim::{
        ActorId, EnemyRef, Flight, Pickup, Projectile, Shape, Sim, Threat, Tick, Travel, Warning,
        Who, geometry::Disc, raised_shield,
    },
    tuning::{Extent, FlightPath, KindId, TICK_SECONDS, Ticks},
};

/// It keeps track of no more enemies, or shots, than this.
const ATTENTION: usize = 16;
/// How far ahead it expects a chaser to keep coming, in seconds.
const CHASE: f32 = 0.6;
/// The share of its speed that it expects an enemy to have kept.
const STEADINESS: f32 = 0.7;
/// A shot that arrives within this many seconds cannot be stepped away from.
const POINT_BLANK: f32 = 0.2;
/// It takes this long to see where a blow will fall, and to step out of that.
const SIDESTEP: Ticks = Ticks(27);
/// A radius that no walk gets out of in time.
const INESCAPABLE: f32 = 4.0;

/// An enemy that will be frozen for longer than this is no threat.
const SAFELY_FROZEN: Ticks = Ticks(30);
/// How much it minds a touch, beside a blow or a shot.
const TOUCH: f32 = 0.4;

/// An enemy in view.
#[derive(Clone, Copy)]
pub struct Foe {
    pub id: ActorId,
    pub kind: KindId,
    pub at: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub health: u32,
    pub frozen: bool,
    /// Where its shield faces and how wide that is, while it is up.
    pub shield: Option<(Vec2, f32)>,
}

impl Foe {
    pub fn disc(&self) -> Disc {
        Disc { at: self.at, radius: self.radius }
    }

    /// Where it guesses that it will be some time later. None walks through the player, at `me`.
    fn after(&self, ticks: Ticks, me: Vec2) -> Vec2 {
        let step = self.velocity * ticks.seconds().min(CHASE) * STEADINESS;
        let closing = step.dot(me - self.at) > 0.0;
        self.at
            + if closing {
                step.clamp_length_max(self.disc().reach_from(me).max(0.0))
            } else {
                step
            }
    }
}

/// A disc that hurts, moving in a straight line between two times, in seconds since the start.
#[derive(Clone, Copy)]
pub struct Danger {
    pub from: (f32, Vec2),
    pub to: (f32, Vec2),
    pub radius: f32,
    /// None for a mere touch.
    pub blow: Option<Hit>,
}

impl Danger {
    /// How much it minds.
    pub fn weight(&self) -> f32 {
        if self.blow.is_some() { 1.0 } else { TOUCH }
    }

    /// The ground that it covers within a stretch of time, if it is there at all.
    pub fn swept(&self, start: f32, end: f32) -> Option<(Vec2, Vec2)> {
        let ((first, from), (last, to)) = (self.from, self.to);
        let at = |time: f32| {
            from.lerp(to, ((time - first) / (last - first).max(TICK_SECONDS)).clamp(0.0, 1.0))
        };
        (start <= last && end >= first).then(|| (at(start), at(end)))
    }
}

#[derive(Default)]
pub struct Sight {
    /// The tick that its enemies are placed for.
    pub tick: Tick,
    /// Nearest first.
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
    pub drop: Option<Vec2>,
}

impl Sight {
    /// `alertness` is the share of attacks that it notices. The rest it misses from start to end.
    pub fn of(sim: &Sim, alertness: f32, seed: u64) -> Self {
        let (world, me) = (sim.world(), sim.player().body.at);
        let nearer = |a: &Vec2, b: &Vec2| a.distance_squared(me).total_cmp(&b.distance_squared(me));
        let mut sight = Self { tick: sim.now(), ..Self::default() };
        let notice = |owner: Who, due: Tick, source: Vec2| {
            let attack = u64::from(owner.id().0) << 32 | u64::from(due.0);
            let hash = xxh3_64_with_seed(&attack.to_le_bytes(), seed);
            let [dullness, keenness] = [hash, hash >> 32].map(|it| (it % 1000) as f32 / 1000.0);
            (dullness < alertness).then_some(Hit { tick: due, source: Some(source), keenness })
        };
        if sim.enemy_ids().len() > 0 {
            let mut query = world.query::<EnemyRef>();
            let mut enemies = Vec::from_iter(&mut query);
            keep_nearest(&mut enemies, |a, b| {
                nearer(&a.body.at, &b.body.at).then(a.enemy.id.cmp(&b.enemy.id))
            });
            sight.foes.reserve(enemies.len());
            for enemy in enemies {
                sight.add_enemy(enemy, sim, |due| notice(enemy.who(), due, enemy.body.at));
            }
        }
        if world.len() as usize > sim.enemy_ids().len() {
            sight.drop = world.query::<&Pickup>().iter().map(|pickup| pickup.at).min_by(nearer);
            let mut query = world.query::<&Projectile>();
            let mut shots = Vec::from_iter(query.iter().filter(|it| it.owner() != Who::Player));
            keep_nearest(&mut shots, |a, b| nearer(&a.at(), &b.at()));
            for shot in shots {
                let fired = sim.now().back(shot.age);
                if let Some(blow) = notice(shot.owner(), fired, shot.flight.from) {
                    sight.add_flight(&shot.flight, fired, blow, sim);
                }
            }
        }
        sight
    }

    fn add_enemy(&mut self, it: EnemyRef, sim: &Sim, notice: impl Fn(Tick) -> Option<Hit>) {
        let (now, kind, at) = (sim.now(), sim.rules().kind(it.enemy.kind), it.body.at);
        let (radius, velocity, health) = (kind.radius(), it.body.pace(), it.vitals.health);
        let frozen = it.status.freeze.left(now) > SAFELY_FROZEN;
        let shield = raised_shield(kind, it.status, it.attacks, now)
            .map(|shield| (it.condition.facing, shield.arc.get()));
        let guard = it.attacks.under_way(kind).filter(|_| !frozen).and_then(|(doing, made)| {
            Some((
                doing.aim.heading,
                made.guard()
                    .filter(|_| doing.winding || doing.guard(made, now).is_some())?
                    .arc
                    .get(),
            ))
        });
        let shield = shield.or(guard);
        self.foes.push(Foe {
            id: it.enemy.id,
            kind: it.enemy.kind,
            at,
            velocity,
            radius,
            health,
            frozen,
            shield,
        });
        if kind.stats.touch.is_some() && !frozen {
            let (from, to) = ((now.seconds(), at), (now.seconds() + CHASE, at + velocity * CHASE));
            self.dangers.push(Danger { from, to, radius, blow: None });
        }
        let Some((doing, attack)) = it.attacks.under_way(kind).filter(|_| !frozen) else { return };
        let Some(blow) = notice(doing.starts) else { return };
        // There is no telling which way a leap will come down on it.
        let blow = Hit { source: blow.source.filter(|_| !attack.homes()), ..blow };
        let locks = doing.starts.back(attack.windup.scaled(1.0 - f64::from(attack.track)));
        for Warning { threat, ticks: (first, last), .. } in
            sim.warnings(it).into_iter().take(ATTENTION)
        {
            let rushing = matches!(doing.travel, Some(Travel::Rush { .. }));
            let start = if rushing { now } else { first }.seconds();
            match threat {
                Threat::Shot(flight) => {
                    let me = sim.player().body.at;
                    let travel = flight.from.distance(me) / flight.speed;
                    if flight.path == FlightPath::Aimed
                        && travel < POINT_BLANK
                        && attack.track >= 1.0
                    {
                        // It follows the target until it is too late to walk, so only a dash will do.
                        self.add_blast(me, INESCAPABLE, (start + travel, start + travel), blow);
                    } else {
                        self.add_flight(&flight, first, blow, sim);
                    }
                }
                Threat::Ground(shape) if now < locks && first.since(locks) < SIDESTEP => {
                    // It follows the target until it is too late to step aside.
                    self.add_blast(shape.origin, shape.reach(), (start, last.seconds()), blow);
                }
                Threat::Ground(shape) => self.add_ground(&shape, (start, last.seconds()), blow),
                Threat::Lane { from, half_width, .. }
                    if now < locks && first.since(locks) < BLINK =>
                {
                    let me = sim.player().body.at;
                    let meets = start
                        + (from.distance(me) - half_width).max(0.0) / attack.rush_speed().max(0.1);
                    self.add_blast(me, INESCAPABLE, (meets, meets), blow);
                }
                Threat::Lane { from, to, half_width } => {
                    let end = start + from.distance(to) / attack.rush_speed().max(0.1);
                    self.add_blow((start, from), (end, to), half_width, blow);
                }
                Threat::Landing(_) => {}
            }
        }
    }

    /// It judges any shape but a circle by eye, as a few rows of discs.
    fn add_ground(&mut self, shape: &Shape, times: (f32, f32), blow: Hit) {
        if let Extent::Round { inner: 0.0, arc: 360.0.., radius } = shape.extent {
            return self.add_blast(shape.origin, radius, times, blow);
        }
        let radius = (shape.reach() / 8.0).max(0.4);
        for (near, far) in shape.rungs(20.0) {
            let discs = (near.distance(far) / (2.0 * radius)).ceil().max(1.0);
            for index in 0..discs as u32 {
                self.add_blast(near.lerp(far, (index as f32 + 0.5) / discs), radius, times, blow);
            }
        }
    }

    fn add_blow(&mut self, from: (f32, Vec2), to: (f32, Vec2), radius: f32, blow: Hit) {
        self.dangers.push(Danger { from, to, radius, blow: Some(blow) });
    }

    /// It cannot time a blow to the tick, so it stays clear for a little on either side.
    fn add_blast(&mut self, at: Vec2, radius: f32, (start, end): (f32, f32), blow: Hit) {
        self.add_blow((start - 0.05, at), (end + 0.1, at), radius, blow);
    }

    fn add_flight(&mut self, flight: &Flight, fired: Tick, blow: Hit, sim: &Sim) {
        let blow =
            Hit { source: blow.source.filter(|_| flight.path != FlightPath::Vertical), ..blow };
        let wall = flight.wall_between(0.0, flight.seconds, sim.terrain());
        let point = |time: f32| (fired.seconds() + time, flight.at(time));
        for (start, end) in flight.low_parts(0.0, wall.unwrap_or(flight.seconds)) {
            self.add_blow(point(start), point(end), flight.radius, blow);
        }
        if wall.is_none() && flight.splash > 0.0 {
            let (time, at) = point(flight.seconds);
            self.add_blast(at, flight.splash, (time, time), blow);
        }
    }

    /// Guesses where the enemies have got to since it saw them.
    pub fn carry_forward(&mut self, sim: &Sim) {
        let since = sim.now().since(std::mem::replace(&mut self.tick, sim.now()));
        self.foes.iter_mut().for_each(|foe| foe.at = foe.after(since, sim.player().body.at));
    }

    /// Where it guesses that the enemy of a plan is now.
    pub fn target(&self, plan: Option<&Plan>, sim: &Sim) -> Option<Vec2> {
        Some(plan?.foe.after(sim.now().next().since(self.tick), sim.player().body.at))
    }
}

fn keep_nearest<T>(all: &mut Vec<T>, order: impl Fn(&T, &T) -> std::cmp::Ordering) {
    if all.len() > ATTENTION {
        all.select_nth_unstable_by(ATTENTION, &order);
        all.truncate(ATTENTION);
    }
    all.sort_by(order);
}
