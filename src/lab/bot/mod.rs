//! A bot that plays through the same inputs as a person: eight directions, the aim key and the
//! buttons. It knows its own body at once, and everything else a reaction time late.
//!
//! It glances at the fight a few times a second, and whenever a warning begins. Once it has taken a
//! glance in, it plans a blow and picks a direction; between those it only watches for its moment.

mod arms;
mod cheap;
mod footwork;
mod hands;
mod plan;
mod push;
mod sight;

use std::collections::VecDeque;

use glam::Vec2;

use footwork::{Goal, Outlook};
use hands::{Hands, Press};
use plan::{Boredom, Plan};
use sight::Sight;

use crate::{
    scenario::{BotSpec, Tactic},
    sim::{Action, Command, Dice, Routes, Sim, Stage, Tick, What, Who},
    tuning::Ticks,
};

/// About how many ticks something takes it, at either end of the range of skill.
struct Delay {
    at_best: f32,
    at_worst: f32,
}

/// From one glance to the next.
const DELIBERATION: Delay = Delay { at_best: 7.0, at_worst: 18.0 };
/// How long it may dawdle once its weapon is ready. Past the chain's window, that drops a chain.
const HESITATION: Delay = Delay { at_best: 4.0, at_worst: 26.0 };
/// The width of its error in timing a dash or a guard.
const CLUMSINESS: Delay = Delay { at_best: 1.0, at_worst: 20.0 };
/// However much is going on, its glances are this far apart.
const BLINK: Ticks = Ticks(3);
/// It waits this long to see what one item has done before it spends another.
const THRIFT: Ticks = Ticks(60);
/// It needs this long after a slow move to walk out of a warning.
const GETAWAY: Ticks = Ticks(20);

/// A seeded player.
pub struct Bot {
    spec: BotSpec,
    seed: u64,
    dice: Dice,
    /// The glances that it has yet to take in, oldest first.
    unseen: VecDeque<Sight>,
    /// Its last glance, the next that is due, and how many enemies there were.
    glanced: Tick,
    glances: Tick,
    counted: usize,
    /// The last that it has taken in, and what it made of that.
    sight: Sight,
    plan: Option<Plan>,
    goal: Option<Goal>,
    heading: Vec2,
    /// When a blow would land if it stood still.
    threatened: Option<Tick>,
    /// A dash or a guard that it is waiting to make.
    reflex: Option<(Tick, Press)>,
    routes: Routes,
    boredom: Boredom,
    /// When it may next attack, and next use an item.
    strikes: Tick,
    spends: Tick,
    hands: Hands,
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(spec: &BotSpec, seed: u64) -> Self {
        let (unseen, sight, plan, goal, heading, threatened, reflex) = Default::default();
        let (routes, boredom, hands, counted) = Default::default();
        let [glanced, glances, strikes, spends] = [Tick::START; 4];
        Self {
            spec: spec.clone(),
            seed,
            dice: Dice::new(!seed),
            unseen,
            glanced,
            glances,
            counted,
            sight,
            plan,
            goal,
            heading,
            threatened,
            reflex,
            routes,
            boredom,
            strikes,
            spends,
            hands,
        }
    }

    fn skill(&self) -> f32 {
        self.spec.skill.get()
    }

    fn usual(&self, Delay { at_best, at_worst }: Delay) -> f32 {
        at_worst + (at_best - at_worst) * self.skill()
    }

    /// From half to one and a half times what its skill makes of a delay.
    fn delay(&mut self, delay: Delay) -> Ticks {
        Ticks((self.usual(delay) * (0.5 + self.dice.roll())) as u32)
    }

    /// Its inputs for the next tick.
    pub fn play(&mut self, sim: &Sim) -> Vec<Command> {
        if !sim.player().vitals.alive() {
            return self.hands.commands(Vec2::ZERO, None, sim);
        }
        self.glance(sim);
        let mut press = None;
        if let Some(sight) = self.unseen.pop_front_if(|it| it.tick + self.spec.lag() <= sim.now()) {
            self.sight = sight;
            self.think(sim);
            press = self.spend(sim);
        } else if self.goal.is_some_and(|it| it.is_passed(self.heading, sim)) {
            self.steer(sim);
        }
        let reflex = self.reflex.take_if(|(due, _)| *due <= sim.now().next());
        let press = reflex.map(|(_, press)| press).or(press).or_else(|| self.strike(sim));
        self.heading = reflex.and_then(|(_, press)| press.toward).unwrap_or(self.heading);
        let aim = || {
            Some(nearest_way(self.sight.target(self.plan.as_ref(), sim)? - sim.player().body.at))
        };
        self.hands.aim_held(aim, sim);
        self.hands.commands(self.heading, press, sim)
    }

    fn glance(&mut self, sim: &Sim) {
        let (now, count) = (sim.now(), sim.enemy_ids().len());
        for event in sim.events() {
            match event.what {
                What::Attack { stage: Stage::Windup { .. }, .. } | What::ChargeStart => {
                    self.glances = self.glances.min(self.glanced + BLINK);
                }
                What::Damage { .. } if event.target != Some(Who::Player) => self.boredom.end(now),
                _ => {}
            }
        }
        if count == 0 {
            self.boredom.end(now);
        }
        if now >= self.glances || (count > 0 && self.counted == 0) {
            let alertness = if self.spec.tactic == Tactic::Fair { self.skill() } else { 0.0 };
            self.unseen.push_back(Sight::of(sim, alertness, self.seed));
            (self.glanced, self.glances, self.counted) =
                (now, now + self.delay(DELIBERATION), count);
        }
    }

    fn think(&mut self, sim: &Sim) {
        self.sight.carry_forward(sim);
        self.plan = Plan::new(&self.sight, sim, &self.spec, self.boredom, &mut self.routes);
        if self.skill() > 0.0 || self.spec.tactic != Tactic::Fair {
            self.steer(sim);
        }
    }

    /// Picks a direction, and a dash or a guard for what that will not get it clear of.
    fn steer(&mut self, sim: &Sim) {
        if sim.player().guards(sim.now().next()) {
            return self.heading = Vec2::ZERO;
        }
        let (sight, plan, now) = (&self.sight, self.plan.as_ref(), sim.now().next());
        let goal = match self.spec.tactic {
            Tactic::Fair => Goal::fair(sight, plan, self.boredom, sim, &mut self.routes),
            cheap => cheap::goal(cheap, plan, sim, &mut self.routes),
        };
        let outlook = Outlook::new(sight, goal, self.boredom.caution(now), self.spec.tactic, sim);
        let (stride, standing) = (outlook.best(self.heading), outlook.first_hit(Vec2::ZERO));
        // The better it is, the more often it would rather parry a blow than step out of it.
        let guard = standing.and_then(|hit| {
            let (button, parries) = arms::guard(sim, hit.tick)?;
            let keen = parries && hit.keenness < self.skill() * self.skill();
            let toward = nearest_way(hit.source? - sim.player().body.at);
            (keen || stride.hit.is_some()).then_some((hit.tick, Press::toward(button, toward)))
        });
        let dash = |tick| Some((tick, Press::toward(Action::Dash, outlook.dash(stride.heading)?)));
        let wanted = goal.wades_in(sim) || cheap::dashes(self.spec.tactic, plan, sim);
        let due = stride.hit.map(|hit| hit.tick).or(wanted.then_some(now));
        let reflex =
            guard.or_else(|| dash(due.filter(|&it| it + BLINK >= sim.player().dash_ready)?));
        self.heading = if guard.is_some() { Vec2::ZERO } else { stride.heading };
        (self.goal, self.threatened) =
            (Some(goal).filter(|it| it.is_ahead(self.heading, sim)), standing.map(|it| it.tick));
        self.reflex = reflex.map(|(due, press)| {
            let error = self.usual(CLUMSINESS) * (self.dice.roll() - 0.5);
            (Tick(due.0.saturating_add_signed(error as i32)), press)
        });
    }

    fn spend(&mut self, sim: &Sim) -> Option<Press> {
        let able =
            self.skill() > 0.0 && self.spec.tactic == Tactic::Fair && sim.now() >= self.spends;
        let item = able.then(|| arms::item(&self.sight, sim))??;
        self.spends = sim.now() + self.spec.lag() + THRIFT;
        Some(Press::plain(item))
    }

    /// The blow that it has planned, if this is the moment for it.
    fn strike(&mut self, sim: &Sim) -> Option<Press> {
        let (now, player, plan) = (sim.now().next(), sim.player(), self.plan.as_ref()?);
        if now < self.strikes
            || !player.can_attack(now)
            || player.winding_up()
            || !player.holding.is_empty()
        {
            return None;
        }
        let aim = plan.aim(self.sight.target(Some(plan), sim)?, sim)?;
        let (made, hold) = (&plan.choice.made, plan.choice.hold);
        let slowed = if made.walk < 1.0 { made.length() + GETAWAY } else { Ticks::ZERO };
        let caught = self.threatened.filter(|&it| now <= it && it < now + hold + slowed);
        let dash = self.reflex.filter(|(_, it)| it.button == Action::Dash).map(|(due, _)| due);
        // It starts no move that would keep it from a guard, or that it could not dash out of.
        let stuck = |due| due < (now + hold + made.commitment()).max(player.dash_ready);
        if (self.reflex.is_some() && dash.is_none()) || caught.or(dash).is_some_and(stuck) {
            return None;
        }
        let press = Press {
            weapon: Some(plan.choice.weapon),
            hold,
            ..Press::toward(plan.choice.button, aim)
        };
        let busy = hold + made.busy();
        self.reflex = self.reflex.or(caught.map(|due| (due, Press::plain(Action::Dash))));
        let mashes = self.spec.tactic != Tactic::Fair;
        self.strikes = now + busy + if mashes { Ticks::ZERO } else { self.delay(HESITATION) };
        Some(press)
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
    /// The tangent of half the angle between two of them.
    const SLANT: f32 = std::f32::consts::SQRT_2 - 1.0;
    let along = toward.abs().cmpgt(Vec2::new(toward.y, toward.x).abs() * SLANT);
    if along.any() { Vec2::select(along, toward.signum(), Vec2::ZERO) } else { Vec2::X }
}
