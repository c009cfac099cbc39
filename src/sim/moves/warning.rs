//! The ground that an enemy's move threatens, found by running a copy of the move ahead.

use glam::Vec2;

use super::{
    Hitbox,
    enemy::striker,
    run::{self, Release, Striker},
};
use crate::{
    sim::{
        Doing, EnemyRef, Flight, Mover, Shape, Sim, Tick, Travel, What, geometry::Disc,
        motion::lunge_step,
    },
    tuning::{Attack, TICK_SECONDS, Ticks},
};

/// A rush of more ticks than this is traced in longer steps, so that drawing it stays cheap.
const MOST_LANE_STEPS: u32 = 600;

/// Something that is coming.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Threat {
    /// An area, or the ground that a blade sweeps.
    Ground(Shape),
    /// A rush: all within `half_width` of a segment.
    Lane { from: Vec2, to: Vec2, half_width: f32 },
    /// A shot, were it fired as things stand.
    Shot(Flight),
    /// Where a leap will come down. That alone does no harm.
    Landing(Disc),
}

/// A player whose disc touches a threat when it comes is hit; one clear of it is not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warning {
    /// What is coming.
    pub threat: Threat,
    /// The first tick of it, and the last.
    pub ticks: (Tick, Tick),
    /// How much of the time from the start of the move until then has run, from 0 to 1.
    pub progress: f32,
}

/// A move being run ahead.
struct Forecast<'a> {
    sim: &'a Sim,
    attack: &'a Attack,
    doing: Doing,
    by: Striker<'a>,
    /// The tick on which the windup began.
    began: Tick,
    /// The blades that are out, each with the first tick that has yet to be traced.
    blades: Vec<(Hitbox, Tick)>,
    warnings: Vec<Warning>,
}

impl Forecast<'_> {
    fn warn(&mut self, threat: Threat, ticks: (Tick, Tick)) {
        let progress = 1.0 - ticks.0.since(self.sim.now()).share_of(ticks.0.since(self.began));
        self.warnings.push(Warning { threat, ticks, progress });
    }

    /// Traces the blades from where their owner is, up to a tick.
    fn trace_blades(&mut self, until: Tick) {
        for (blade, first) in std::mem::take(&mut self.blades) {
            let last = until.min(blade.last());
            if first <= last {
                self.warn(Threat::Ground(blade.swept(self.by.at, first, last)), (first, last));
            }
            self.blades.extend((last < blade.last()).then(|| (blade, first.max(last.next()))));
        }
    }

    /// Moves its owner by one tick of a lunge or a leap.
    fn travel(&mut self, tick: Tick, solids: &[Disc]) {
        let at = self.by.at;
        let to = match self.doing.travel {
            Some(Travel::Leap { to, ends, .. }) => {
                at.lerp(to, 1.0 / (ends.since(tick).0 + 1) as f32)
            }
            Some(Travel::Lunge { velocity, .. }) => {
                let step = lunge_step(at, velocity * TICK_SECONDS, solids);
                self.sim.terrain().slide(at, at + step, self.by.mover, &[]).at
            }
            _ => at,
        };
        if to != at {
            self.trace_blades(tick.back(Ticks(1)));
            self.by.at = to;
        }
    }

    fn lane(&mut self, starts: Tick, ends: Tick) {
        let (rules, from, ticks) = (self.sim.rules(), self.by.at, ends.since(starts));
        let steps = ticks.0.min(MOST_LANE_STEPS);
        let stretch = ticks.0 as f32 / steps.max(1) as f32;
        let step = self.doing.aim.heading * self.attack.rush_speed() * TICK_SECONDS * stretch;
        let mut to = from;
        for _ in 0..steps {
            let slid = self.sim.terrain().slide(to, to + step, self.by.mover, &[]);
            let stopped = slid.met.is_some() || slid.at == to;
            to = slid.at;
            if stopped {
                break;
            }
        }
        let half_width = self.by.mover.radius + rules.combat.contact.get();
        self.warn(Threat::Lane { from, to, half_width }, (starts, ends));
    }

    /// Warns of what is carrying its owner, as of a tick.
    fn warn_of_travel(&mut self, tick: Tick) {
        match self.doing.travel {
            Some(Travel::Rush { ends, spent: false }) => self.lane(tick, ends),
            Some(Travel::Leap { to, ends, .. }) => {
                self.warn(
                    Threat::Landing(Disc { at: to, radius: self.by.mover.radius }),
                    (ends, ends),
                );
            }
            _ => {}
        }
    }

    fn run(&mut self, solids: impl Fn() -> Vec<Disc>) {
        let (mut tick, mut near) = (self.sim.now(), None);
        self.warn_of_travel(tick);
        loop {
            let next = self.doing.coming(self.attack).map(|it| self.doing.starts + it.at);
            tick = match (self.doing.travel, next) {
                (Some(Travel::Lunge { .. } | Travel::Leap { .. }), _) => tick.next(),
                (_, Some(_)) if self.doing.winding => self.doing.starts.max(tick.next()),
                (_, Some(due)) => due.max(tick.next()),
                (_, None) => return self.trace_blades(Tick(u32::MAX)),
            };
            if self.doing.travel.is_some() {
                self.travel(tick, near.get_or_insert_with(&solids));
            }
            let world = (&**self.sim.terrain(), &**self.sim.rules());
            for (_, release) in run::advance((&mut self.doing, self.attack), &self.by, tick, world)
            {
                match release {
                    Release::Blade(blade) => self.blades.push((blade, tick)),
                    Release::Area(area, _) => self.warn(Threat::Ground(area), (tick, tick)),
                    Release::Shots(shots) => {
                        shots.iter().for_each(|it| self.warn(Threat::Shot(it.flight), (tick, tick)))
                    }
                    Release::Began(What::Guard { .. }) | Release::Summon(_) => {}
                    Release::Began(_) => self.warn_of_travel(tick),
                }
            }
        }
    }
}

impl Sim {
    /// All that is still to come of an enemy's move.
    pub fn warnings(&self, enemy: EnemyRef) -> Vec<Warning> {
        let kind = self.rules.kind(enemy.enemy.kind);
        let Some((&doing, attack)) = enemy.attacks.under_way(kind) else { return Vec::new() };
        let mut blades = Vec::new();
        if !doing.winding {
            let mut all = self.world.query::<&Hitbox>();
            let own = all.iter().filter(|it| it.owner() == enemy.who() && it.can_still_hit());
            blades.extend(own.map(|it| (it.clone(), self.now().next())));
        }
        let by = striker(enemy.enemy, enemy.body, enemy.status, kind, attack);
        let (began, warnings) = (doing.starts.back(attack.windup), Vec::new());
        let mut forecast = Forecast { sim: self, attack, doing, by, began, blades, warnings };
        forecast.run(|| self.obstacles_to(enemy.enemy.id, Mover::of(kind).radius));
        forecast.warnings
    }
}
