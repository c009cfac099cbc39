//! When enemies attack and where they go. A task picks the moment and sends a trigger; it learns
//! nothing of the attack's timers except by being refused.

mod place;
mod routes;
mod spread;

use glam::Vec2;
use hecs::World;

use place::{Stance, Surveyor};
pub(super) use routes::Landmarks;
pub use routes::Routes;
use spread::Ring;

use super::{EnemyMut, Flight, Mover, Phase, Scene, Target, Tick, attack, geometry::SLOP};
use crate::tuning::{
    Attack, FlightPath, Form, Kind, Rules, Slot, TICK_SECONDS, TICKS_PER_SECOND, Ticks,
};

/// An enemy this near to the spot that it is heading for has arrived.
const ARRIVED: f32 = 0.05;
/// A level shot is worth taking within this share of the miss that would still graze.
const SURE_HIT: f32 = 0.8;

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
    stances: Vec<Stance>,
    ring: Ring,
}

impl Planner {
    pub fn decide(&mut self, world: &mut World, scene: &mut Scene, rules: &Rules) {
        let (now, player) = (scene.now, scene.player.body.at);
        scene.landmarks.follow(player, now, rules.combat.ai.rethink.ticks());
        self.stances.clear();
        self.stances.extend(rules.kinds().map(|(_, kind)| Stance::of(kind, rules)));
        self.ring.gather(world, player, &self.stances, rules);

        for mut enemy in world.query_mut::<EnemyMut>() {
            let frozen = enemy.status.freeze.covers(now);
            if frozen {
                attack::pause_windup(enemy.attacks);
            }
            enemy.brain.want = Vec2::ZERO;
            if enemy.brain.mind != Mind::Off && matches!(enemy.attacks.phase, Phase::Idle) {
                let kind = rules.kind(enemy.enemy.kind);
                let stance = self.stances[enemy.enemy.kind.index()];
                if !pick_attack(&mut enemy, scene, rules, kind, stance) {
                    self.travel(&mut enemy, scene, rules, kind, stance);
                }
            }
            if !frozen {
                enemy.status.look(match (enemy.attacks.phase, enemy.brain.task) {
                    (Phase::Idle, Task::Wander | Task::Detour | Task::Idle) => enemy.brain.want,
                    (Phase::Idle, _) => player - enemy.body.at,
                    _ => Vec2::ZERO,
                });
            }
        }
    }

    #[inline]
    fn travel(
        &mut self,
        enemy: &mut EnemyMut,
        scene: &mut Scene,
        rules: &Rules,
        kind: &Kind,
        stance: Stance,
    ) {
        let (ai, at) = (&rules.combat.ai, enemy.body.at);
        if scene.now >= enemy.brain.rethink {
            let mover = Mover::of(kind);
            Surveyor { routes: &mut self.routes, scene, rules, mover, at }.rethink(enemy, stance);
        }
        let (brain, speed) = (&mut *enemy.brain, kind.stats.speed.get());
        let share = match brain.task {
            Task::Idle | Task::KeepDistance | Task::Attack(_) => return,
            Task::Chase => {
                let offset = scene.player.body.at - at;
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
            brain.rethink = scene.now.next();
        }
    }
}

/// Triggers the attacks that have the player in range, by priority, until one is accepted. Trying
/// them all is what keeps a cooling charge from starving the axe.
#[inline]
fn pick_attack(
    enemy: &mut EnemyMut,
    scene: &mut Scene,
    rules: &Rules,
    kind: &Kind,
    stance: Stance,
) -> bool {
    if kind.attacks.is_empty() || enemy.brain.mind != Mind::Hunting || !scene.player.vitals.alive()
    {
        return false;
    }
    let (at, player) = (enemy.body.at, scene.player.body.disc(rules.player.radius.get()));
    let waited = std::mem::take(&mut enemy.brain.waited);
    for attack in kind.attacks.iter().filter(|attack| player.within(attack.range, at)) {
        let good_moment = if attack.form == Form::Melee {
            let ai = &rules.combat.ai;
            enemy.brain.waited = Ticks(waited.0 + 1);
            let near = (attack.range * ai.step_in.get()).max(stance.stop());
            player.within(near + ARRIVED, at)
                || waited >= ai.patience.ticks()
                || kind.stats.speed.get() == 0.0
        } else {
            !enemy.attacks.refused_alike(attack.slot, enemy.status, scene.now)
                && has_line(at, attack, Mover::of(kind), scene, rules)
        };
        if good_moment && attack::trigger(enemy, scene, rules, attack, Target::Player) {
            *enemy.brain = Brain { task: Task::Attack(attack.slot), ..Brain::new(Mind::Hunting) };
            return true;
        }
    }
    false
}

/// Whether a shot or a charge from `at` would get to the player, were they to stand still.
fn has_line(at: Vec2, attack: &Attack, mover: Mover, scene: &Scene, rules: &Rules) -> bool {
    let (terrain, player) = (&scene.terrain, scene.player.body.at);
    match &attack.form {
        Form::Melee => terrain.in_sight(at, player),
        Form::Charge(_) => {
            let contact = mover.radius + rules.player.radius.get() + rules.combat.contact.get();
            let meets = player + (at - player).clamp_length_max(contact);
            terrain.clear_run(at, meets, mover) && terrain.in_sight(at, player)
        }
        Form::Ranged(shot) => match shot.path {
            FlightPath::Vertical => true,
            FlightPath::Aimed => terrain.in_sight(at, player),
            FlightPath::Level => {
                (at.y - player.y).abs() <= SURE_HIT * (rules.player.radius.get() + shot.radius)
                    && terrain.in_sight(at, player.with_y(at.y))
            }
            FlightPath::Arc => {
                let flight = Flight::at_player(at, shot, attack.range, scene, rules);
                flight.wall_between(0.0, flight.seconds, terrain).is_none()
            }
        },
    }
}
