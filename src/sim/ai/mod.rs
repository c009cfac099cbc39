//! When enemies attack and where they go. A task picks the moment and sends a trigger; it learns
//! nothing of the attack's timers except by being refused.

mod choice;
mod corners;
mod line;
mod place;
mod routes;
mod spread;
mod stalls;
mod turns;

use std::sync::Arc;

use glam::Vec2;
use hecs::World;

pub(super) use corners::CornerMaps;
use place::{Stance, Surveyor};
pub(super) use routes::Landmarks;
pub use routes::Routes;
use spread::Ring;
pub(super) use stalls::Stalls;
use turns::Turns;

use super::{EnemyMut, Mover, State, Tick, geometry::SLOP};
use crate::tuning::{Kind, Rules, Slot, TICK_SECONDS, TICKS_PER_SECOND, Ticks};

/// An enemy this near to the spot that it is heading for has arrived.
const ARRIVED: f32 = 0.05;
/// The share of its speed at which an enemy circles while it waits its turn.
const CIRCLING: f32 = 0.45;

/// Whether an enemy's tasks run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mind {
    /// None do. Its attacks, touch and body work as usual.
    Off,
    /// It wanders until it sees the player, or is hurt.
    Unaware,
    /// It knows where the player is.
    Hunting,
}

/// What an enemy's AI is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Task {
    /// Nothing.
    Idle,
    /// Strolling, with nobody to hunt.
    Wander,
    /// Heading straight for the player.
    Chase,
    /// Heading for the player round a wall or lava.
    Detour,
    /// Heading for the player's row, for a level shot.
    LineUp,
    /// Standing at its shooting distance.
    KeepDistance,
    /// Too near the player, and backing off.
    Retreat,
    /// Getting out of lava.
    Escape,
    /// Busy with an attack.
    Attack(Slot),
}

/// An enemy's AI.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brain {
    /// Whether its tasks run.
    pub mind: Mind,
    /// The running task.
    pub task: Task,
    /// Where a task other than a chase is heading.
    pub spot: Vec2,
    /// The velocity that it asks for.
    pub want: Vec2,
    rethink: Tick,
    /// How long it has had the player in melee range without getting as near as it likes.
    waited: Ticks,
    /// How long it has held its other attacks back for the sake of an overdue one.
    insisted: u16,
    /// Whether it would attack now, but for its turn.
    pub waiting: bool,
    /// When it first had to wait, since it last attacked.
    queued: Option<Tick>,
}

impl Brain {
    pub(super) fn new(mind: Mind) -> Self {
        let zero = Vec2::ZERO;
        Self {
            mind,
            task: Task::Idle,
            spot: zero,
            want: zero,
            rethink: Tick::START,
            waited: Ticks::ZERO,
            insisted: 0,
            waiting: false,
            queued: None,
        }
    }

    pub(super) fn switch(&mut self, on: bool) {
        *self = Self::new(if on { Mind::Hunting } else { Mind::Off });
    }

    pub(super) fn drop_task(&mut self) {
        *self = Self::new(self.mind);
    }

    pub(super) fn alert(&mut self) {
        if self.mind == Mind::Unaware {
            self.switch(true);
        }
    }
}

/// Runs every enemy's tasks. It keeps caches, and no state.
#[derive(Default)]
pub(super) struct Planner {
    routes: Routes,
    /// Each kind's stance, and the tuning that they are for.
    stances: Vec<Stance>,
    tuning: Option<Arc<Rules>>,
    ring: Ring,
    turns: Turns,
}

impl Planner {
    pub fn decide(&mut self, world: &mut World, state: &mut State, rules: &Arc<Rules>) {
        let (now, player) = (state.now, state.player.body.at);
        state.landmarks.follow(player, now, rules.combat.ai.rethink.ticks());
        if !self.tuning.as_ref().is_some_and(|known| Arc::ptr_eq(known, rules)) {
            let stance = |(_, kind): (_, &Kind)| Stance::of(kind, kind.attacks.iter(), rules);
            (self.stances, self.tuning) =
                (rules.kinds().map(stance).collect(), Some(rules.clone()));
        }
        let rules = &**rules;
        if self.ring.gather(world, player, &self.stances, rules) {
            self.turns.gather(world, now, rules);
        }
        Stalls::look(world, state, rules);

        for mut enemy in world.query_mut::<EnemyMut>() {
            let (kind, frozen) = (rules.kind(enemy.enemy.kind), enemy.status.freeze.covers(now));
            let stance = self.stances[enemy.enemy.kind.index()];
            (enemy.brain.want, enemy.brain.waiting) = (Vec2::ZERO, false);
            if enemy.attacks.doing.is_some() {
                self.keep_busy(&mut enemy, state, rules, kind, stance);
            } else if !kind.attacks.is_empty() {
                self.fight(&mut enemy, state, rules, kind, stance);
            } else if enemy.brain.mind != Mind::Off {
                self.travel(&mut enemy, state, rules, kind, stance);
            }
            if !frozen && enemy.attacks.doing.is_none() {
                enemy.status.look(match enemy.brain.task {
                    Task::Wander | Task::Detour | Task::Idle => enemy.brain.want,
                    _ => player - enemy.body.at,
                });
            }
        }
    }

    /// An enemy in a move: a freeze holds that still, and otherwise it may walk as the move allows.
    #[inline(never)]
    fn keep_busy(
        &mut self,
        enemy: &mut EnemyMut,
        state: &mut State,
        rules: &Rules,
        kind: &Kind,
        stance: Stance,
    ) {
        let Some(doing) = enemy.attacks.doing.as_deref_mut() else { return };
        let walk = kind.attack(doing.slot).walk;
        if enemy.status.freeze.covers(state.now) && !doing.airborne() {
            doing.pause();
        } else if walk > 0.0 && enemy.brain.mind != Mind::Off {
            self.travel(enemy, state, rules, kind, stance);
            enemy.brain.want *= walk;
        }
    }

    /// An enemy that is free to attack does so, or else goes where it could.
    #[inline(never)]
    fn fight(
        &mut self,
        enemy: &mut EnemyMut,
        state: &mut State,
        rules: &Rules,
        kind: &Kind,
        stance: Stance,
    ) {
        if choice::open_phase(enemy, state, rules, kind, &mut self.turns)
            || enemy.brain.mind == Mind::Off
        {
            return;
        }
        let goal = choice::overdue(enemy, state, rules, kind);
        let phase = enemy.condition.phase();
        let stance = match goal {
            _ if kind.plain => stance,
            Some(attack) => Stance::toward(attack, kind, rules),
            None => Stance::of(kind, kind.attacks.iter().filter(|it| it.allowed_in(phase)), rules),
        };
        if !choice::pick(enemy, state, rules, (kind, stance), goal, &mut self.turns) {
            self.travel(enemy, state, rules, kind, stance);
        }
        if enemy.brain.waiting && enemy.brain.want.length() < CIRCLING * kind.stats.speed.get() {
            // Half go each way round, and all turn about every two seconds, so that none strays far.
            let way =
                if (enemy.enemy.id.0 + state.now.0 / 120).is_multiple_of(2) { 1.0 } else { -1.0 };
            let round = (enemy.body.at - state.player.body.at).normalize_or_zero().perp();
            enemy.brain.want += round * way * CIRCLING * kind.stats.speed.get();
        }
    }

    #[inline(always)]
    fn travel(
        &mut self,
        enemy: &mut EnemyMut,
        state: &mut State,
        rules: &Rules,
        kind: &Kind,
        stance: Stance,
    ) {
        let (ai, at) = (&rules.combat.ai, enemy.body.at);
        if state.now >= enemy.brain.rethink {
            let mover = Mover::of(kind);
            Surveyor { routes: &mut self.routes, state, rules, mover, at }.rethink(enemy, stance);
        }
        let (brain, speed) = (&mut *enemy.brain, kind.stats.speed.get());
        let share = match brain.task {
            Task::Idle | Task::KeepDistance | Task::Attack(_) => return,
            Task::Chase => {
                let offset = state.player.body.at - at;
                let distance = offset.length();
                if distance > SLOP {
                    let gap = distance - rules.player.radius.get() - stance.stop();
                    let heading = offset / distance;
                    brain.want = heading * (gap * TICKS_PER_SECOND as f32).clamp(0.0, speed);
                    if stance.spreads() && distance <= ai.spread_range.get() {
                        let aside = self.ring.sidestep(enemy.enemy.id, -heading) * speed;
                        brain.want = (brain.want + aside).clamp_length_max(speed);
                    }
                }
                return;
            }
            Task::Wander => ai.wander_speed.get(),
            Task::Retreat => ai.retreat_speed.get(),
            Task::Detour | Task::LineUp | Task::Escape => 1.0,
        };
        let offset = brain.spot - at;
        brain.want = (offset / TICK_SECONDS).clamp_length_max(speed * share);
        if brain.task != Task::Wander && offset.length() <= ARRIVED + speed * TICK_SECONDS {
            brain.rethink = state.now.next();
        }
    }
}
