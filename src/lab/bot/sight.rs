//! What a player could see on one tick: the nearest enemies, their warnings, shots and drops.

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    sim::{
        Body, Enemy, EnemyRef, Flight, Pickup, Projectile, Shape, Sim, Threat, Tick, Travel,
        Warning, Who, raised_shield,
    },
    tuning::{Extent, FlightPath, TICK_SECONDS, Ticks},
};

/// It keeps track of no more enemies, or shots, than this.
const ATTENTION: usize = 16;
/// How far ahead it expects a chaser to keep coming, in seconds.
const CHASE: f32 = 0.6;
/// A shot that arrives within this many seconds cannot be stepped away from.
const POINT_BLANK: f32 = 0.2;
/// A radius that no walk gets out of in time.
const INESCAPABLE: f32 = 4.0;

/// An enemy that will be frozen for longer than this is no threat.
const SAFELY_FROZEN: Ticks = Ticks(30);
/// How much it minds a touch, beside a blow or a shot.
const TOUCH: f32 = 0.4;

/// An enemy in view.
#[derive(Clone, Copy)]
pub struct Foe {
    pub at: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub health: u32,
    pub frozen: bool,
    /// Where its shield faces and how wide that is, while it is up.
    pub shield: Option<(Vec2, f32)>,
}

/// A disc that hurts, moving in a straight line between two times, in seconds since the start.
#[derive(Clone, Copy)]
pub struct Danger {
    pub from: (f32, Vec2),
    pub to: (f32, Vec2),
    pub radius: f32,
    /// How much it minds: a touch is the least.
    pub weight: f32,
}

impl Danger {
    /// The ground that it covers within a stretch of time, if it is there at all.
    pub fn swept(&self, start: f32, end: f32) -> Option<(Vec2, Vec2)> {
        let ((first, from), (last, to)) = (self.from, self.to);
        let at = |time: f32| {
            from.lerp(to, ((time - first) / (last - first).max(TICK_SECONDS)).clamp(0.0, 1.0))
        };
        (start <= last && end >= first).then(|| (at(start), at(end)))
    }
}

pub struct Sight {
    tick: Tick,
    /// Nearest first.
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
    pub drop: Option<Vec2>,
}

impl Sight {
    pub fn of(sim: &Sim, skill: f32, seed: u64) -> Self {
        let (world, me) = (sim.world(), sim.player().body.at);
        let nearer = |a: &Vec2, b: &Vec2| a.distance_squared(me).total_cmp(&b.distance_squared(me));
        let drop = world.query::<&Pickup>().iter().map(|pickup| pickup.at).min_by(nearer);
        let mut sight = Self { tick: sim.now(), foes: Vec::new(), dangers: Vec::new(), drop };
        // The less its skill, the more attacks it never notices, from their windup to their end.
        let notices = |owner: Who, due: Tick| {
            let attack = u64::from(owner.id().0) << 32 | u64::from(due.0);
            (xxh3_64_with_seed(&attack.to_le_bytes(), seed) % 1000) as f32 / 1000.0 < skill
        };

        let mut enemies: Vec<_> =
            world.query::<(&Enemy, &Body)>().iter().map(|(it, body)| (body.at, it.id)).collect();
        keep_nearest(&mut enemies, |a, b| nearer(&a.0, &b.0).then(a.1.cmp(&b.1)));
        for (_, id) in enemies {
            sim.enemy(id, |enemy| sight.add_enemy(enemy, sim, |due| notices(enemy.who(), due)));
        }
        let mut query = world.query::<&Projectile>();
        let mut shots: Vec<&Projectile> =
            query.iter().filter(|it| it.owner() != Who::Player).collect();
        keep_nearest(&mut shots, |a, b| nearer(&a.at(), &b.at()));
        for shot in shots {
            let fired = sim.now().back(shot.age);
            if notices(shot.owner(), fired) {
                sight.add_flight(&shot.flight, fired, sim);
            }
        }
        sight
    }

    fn add_enemy(&mut self, it: EnemyRef, sim: &Sim, notices: impl Fn(Tick) -> bool) {
        let (now, kind, at) = (sim.now(), sim.rules().kind(it.enemy.kind), it.body.at);
        let (radius, velocity) = (kind.radius(), it.body.pace());
        let frozen = it.status.freeze.left(now) > SAFELY_FROZEN;
        let shield = raised_shield(kind, it.status, it.attacks, now)
            .map(|shield| (it.condition.facing, shield.arc.get()));
        self.foes.push(Foe { at, velocity, radius, health: it.vitals.health, frozen, shield });
        if kind.stats.touch.is_some() && !frozen {
            let (from, to) = ((now.seconds(), at), (now.seconds() + CHASE, at + velocity * CHASE));
            self.dangers.push(Danger { from, to, radius, weight: TOUCH });
        }
        let Some((doing, attack)) = it.attacks.under_way(kind) else { return };
        if frozen || !notices(doing.starts) {
            return;
        }
        for Warning { threat, ticks: (first, _), .. } in
            sim.warnings(it).into_iter().take(ATTENTION)
        {
            let rushing = matches!(doing.travel, Some(Travel::Rush { .. }));
            let start = if rushing { now } else { first }.seconds();
            match threat {
                Threat::Shot(flight) => {
                    let me = sim.player().body.at;
                    let travel = flight.from.distance(me) / flight.speed;
                    if flight.path == FlightPath::Aimed && travel < POINT_BLANK {
                        // It follows the target until it is too late to walk, so only a dash will do.
                        self.add_blast(me, INESCAPABLE, start + travel + 0.08);
                    } else {
                        self.add_flight(&flight, first, sim);
                    }
                }
                Threat::Ground(shape) => self.add_ground(&shape, start),
                Threat::Lane { from, to, half_width } => {
                    let end = start + from.distance(to) / attack.rush_speed().max(0.1);
                    self.add_blow((start, from), (end, to), half_width);
                }
                Threat::Landing(_) => {}
            }
        }
    }

    /// It judges any shape but a circle by eye, as a few rows of discs.
    fn add_ground(&mut self, shape: &Shape, time: f32) {
        if let Extent::Round { inner: 0.0, arc: 360.0.., radius } = shape.extent {
            return self.add_blast(shape.origin, radius, time);
        }
        let radius = (shape.reach() / 8.0).max(0.4);
        for (near, far) in shape.rungs(20.0) {
            let discs = (near.distance(far) / (2.0 * radius)).ceil().max(1.0);
            for index in 0..discs as u32 {
                self.add_blast(near.lerp(far, (index as f32 + 0.5) / discs), radius, time);
            }
        }
    }

    fn add_blow(&mut self, from: (f32, Vec2), to: (f32, Vec2), radius: f32) {
        self.dangers.push(Danger { from, to, radius, weight: 1.0 });
    }

    /// It cannot time a blow to the tick, so it stays clear for a little on either side.
    fn add_blast(&mut self, at: Vec2, radius: f32, time: f32) {
        self.add_blow((time - 0.05, at), (time + 0.1, at), radius);
    }

    fn add_flight(&mut self, flight: &Flight, fired: Tick, sim: &Sim) {
        let wall = flight.wall_between(0.0, flight.seconds, sim.terrain());
        let point = |time: f32| (fired.seconds() + time, flight.at(time));
        for (start, end) in flight.low_parts(0.0, wall.unwrap_or(flight.seconds)) {
            self.add_blow(point(start), point(end), flight.radius);
        }
        if wall.is_none() && flight.splash > 0.0 {
            let (time, at) = point(flight.seconds);
            self.add_blast(at, flight.splash, time);
        }
    }

    /// Guesses where the enemies have got to since it saw them.
    pub fn carry_forward(&mut self, now: Tick) {
        let seconds = now.since(self.tick).seconds().min(CHASE);
        self.foes.iter_mut().for_each(|foe| foe.at += foe.velocity * seconds * 0.7);
    }
}

fn keep_nearest<T>(all: &mut Vec<T>, order: impl Fn(&T, &T) -> std::cmp::Ordering) {
    if all.len() > ATTENTION {
        all.select_nth_unstable_by(ATTENTION, &order);
        all.truncate(ATTENTION);
    }
    all.sort_by(order);
}
