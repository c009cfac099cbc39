//! A bot that plays through the same inputs as a person.

use crate::{
    scenario::BotSpec,
    sim::{Action, Command, Sim},
};

/// A seeded player.
pub struct Bot;

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(_spec: &BotSpec, _seed: u64) -> Self {
        Self
    }

    /// Its inputs for the next tick.
    pub fn play(&mut self, _sim: &Sim) -> Vec<Command> {
        vec![Command::press(Action::Attack)]
    }
}
