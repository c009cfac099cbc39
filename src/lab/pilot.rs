//! Who plays a scenario when no person does.

use super::{Bot, Timeline};
use crate::{
    scenario::{BotSpec, Scenario, Tape},
    sim::{Command, Sim, Tick},
};

/// The source of a headless run's inputs, besides its script.
pub enum Pilot {
    /// There is none.
    Nobody,
    /// A replay's recording.
    Recorded(Tape),
    /// The scenario's bot.
    Bot(Box<Bot>),
}

impl Pilot {
    /// The pilot that a scenario asks for.
    pub fn of(scenario: &Scenario) -> Self {
        match (&scenario.tape, &scenario.file.bot) {
            (Some(tape), _) => Self::Recorded(tape.clone()),
            (None, Some(spec)) => Self::Bot(Box::new(Bot::new(spec, scenario.setup.seed))),
            (None, None) => Self::Nobody,
        }
    }

    /// A bot that has seen a fight up to its current tick, and so plays on just as it did or would
    /// have the first time.
    pub fn bot_after(spec: &BotSpec, timeline: &Timeline) -> Self {
        let mut fight = timeline.fork(Tick::START);
        let mut bot = Bot::new(spec, fight.scenario.setup.seed);
        while fight.sim.now() < timeline.now() {
            bot.play(&fight.sim);
            fight.step(&timeline.recording().inputs(fight.sim.now().next()));
        }
        Self::Bot(Box::new(bot))
    }

    /// Its inputs for the tick that `sim` will run next.
    pub fn inputs(&mut self, sim: &Sim) -> Vec<Command> {
        match self {
            Self::Nobody => Vec::new(),
            Self::Recorded(tape) => tape.inputs(sim.now().next()),
            Self::Bot(bot) => bot.play(sim),
        }
    }
}
