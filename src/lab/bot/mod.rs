//! A bot that plays through the same inputs as a person: eight directions, the aim key and the
//! buttons. It knows its own body at once, and everything else a reaction time late.

mod arms;
mod footwork;
mod sight;

use std::collections::VecDeque;

use glam::Vec2;
use rand_core::SeedableRng;
use rand_pcg::Pcg32;

use arms::Plan;
use sight::Sight;

use crate::{
    scenario::BotSpec,
    sim::{Action, Command, Routes, Sim, Tick, roll},
    tuning::Ticks,
};

/// About how many ticks something takes it, at either end of the range of skill.
struct Delay {
    at_best: f32,
    at_worst: f32,
}

/// How long it holds a direction before it thinks again.
const DELIBERATION: Delay = Delay { at_best: 5.0, at_worst: 16.0 };
/// How long it may dawdle once its weapon is ready.
const HESITATION: Delay = Delay { at_best: 6.0, at_worst: 24.0 };
/// It waits this long to see what one item has done before it spends another.
const THRIFT: Ticks = Ticks(60);
/// It remembers no farther back than this, whatever its reaction time.
const MEMORY: Ticks = Ticks(600);

/// A seeded player.
pub struct Bot {
    spec: BotSpec,
    seed: u64,
    rng: Pcg32,
    /// What it has been shown and has yet to take in, oldest first.
    unseen: VecDeque<Sight>,
    routes: Routes,
    heading: Vec2,
    /// When it will next choose a direction, may next attack, and may next use an item.
    rethinks: Tick,
    strikes: Tick,
    spends: Tick,
    /// When it will let go of a button that it is holding.
    releases: Tick,
    /// The direction that it last sent.
    walking: Vec2,
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(spec: &BotSpec, seed: u64) -> Self {
        Self {
            spec: spec.clone(),
            seed,
            rng: Pcg32::seed_from_u64(!seed),
            unseen: VecDeque::new(),
            routes: Routes::default(),
            heading: Vec2::ZERO,
            rethinks: Tick::START,
            strikes: Tick::START,
            spends: Tick::START,
            releases: Tick::START,
            walking: Vec2::ZERO,
        }
    }

    /// From half to one and a half times what its skill makes of a delay.
    fn delay(&mut self, Delay { at_best, at_worst }: Delay) -> Ticks {
        let usual = at_worst + (at_best - at_worst) * self.spec.skill.get();
        Ticks((usual * (0.5 + roll(&mut self.rng))) as u32)
    }

    /// Its inputs for the next tick.
    pub fn play(&mut self, sim: &Sim) -> Vec<Command> {
        let (now, player, skill) = (sim.now().next(), sim.player(), self.spec.skill.get());
        self.unseen.push_back(Sight::of(sim, skill, self.seed));
        let due = self.unseen.len() > self.spec.reaction.ticks().min(MEMORY).0 as usize;
        let Some(mut sight) = self.unseen.pop_front_if(|_| due) else { return Vec::new() };
        sight.carry_forward(now);
        let plan = Plan::against(&sight, sim, self.spec.weapon.as_deref(), skill > 0.0);

        let mut presses = Vec::new();
        if now >= self.rethinks && skill > 0.0 && player.vitals.alive() {
            self.rethinks = now + self.delay(DELIBERATION);
            let goal = footwork::goal(&sight, plan.as_ref(), sim, &mut self.routes);
            let step = footwork::choose(&sight, goal, self.heading, sim);
            self.heading = step.heading;
            if step.must_dash && roll(&mut self.rng) < skill {
                // With a guard to put up, it stands and faces the blow.
                let guard = arms::guard(sim).zip(plan.as_ref());
                self.heading = guard.map_or(self.heading, |(_, plan)| plan.aim);
                presses.push(guard.map_or(Action::Dash, |(button, _)| button));
            }
            if let Some(item) = arms::item(&sight, sim).filter(|_| now >= self.spends) {
                self.spends = now + self.spec.reaction.ticks() + THRIFT;
                presses.push(item);
            }
        }

        let mut commands = Vec::new();
        let mut heading = self.heading;
        let mut held = None;
        if let Some(button) = player.holding.first().map(|it| it.action) {
            if now >= self.releases {
                heading = plan.map_or(heading, |plan| plan.aim);
                held = Some(Command::Up(button));
            }
        } else if let Some(plan) = plan.filter(|_| player.vitals.alive() && !player.winding_up()) {
            if plan.weapon != player.weapon {
                commands.push(Command::Weapon(sim.rules().weapon_name(plan.weapon).clone()));
            }
            if plan.in_reach
                && now >= self.strikes
                && player.cooldown.left(now) == Ticks::ZERO
                && presses.is_empty()
            {
                self.strikes = now + plan.cooldown + self.delay(HESITATION);
                // As a person does, it taps the direction with the button.
                heading = plan.aim;
                match plan.hold {
                    Ticks::ZERO => presses.push(plan.button),
                    hold => {
                        self.releases = now + hold;
                        held = Some(Command::Down { action: plan.button, assist: true });
                    }
                }
            }
        }
        if player.keep_aim != player.winding_up() {
            commands.push(Command::KeepAim(player.winding_up()));
        }
        if std::mem::replace(&mut self.walking, heading) != heading
            || (heading == Vec2::ZERO && player.heading != heading)
        {
            commands.push(Command::Move(heading));
        }
        commands
            .extend(presses.into_iter().map(|action| Command::by_key(action, true)).chain(held));
        commands
    }
}

/// The eight directions that a keyboard has.
const WAYS: [Vec2; 8] = [
    Vec2::X,
    Vec2::ONE,
    Vec2::Y,
    Vec2::new(-1.0, 1.0),
    Vec2::NEG_X,
    Vec2::NEG_ONE,
    Vec2::NEG_Y,
    Vec2::new(1.0, -1.0),
];

/// The one of them that is nearest to a direction.
fn nearest_way(toward: Vec2) -> Vec2 {
    let along = |way: &Vec2| way.normalize().dot(toward);
    WAYS.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(Vec2::X)
}
