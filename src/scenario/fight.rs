//! A scenario being played.

use std::sync::Arc;

use super::Scenario;
use crate::sim::{Command, Setup, Sim, Snapshot, Tick};

/// A simulation, with the script that runs in it.
pub struct Fight {
    /// What is being played.
    pub scenario: Arc<Scenario>,
    /// Its state.
    pub sim: Sim,
    commands: Vec<Command>,
}

impl Fight {
    /// The fight at tick 0.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self { sim: Sim::new(&scenario.setup), scenario, commands: Vec::new() }
    }

    /// The fight as a snapshot has it.
    pub fn resume(scenario: Arc<Scenario>, snapshot: &Snapshot) -> Self {
        let mut sim = Sim::new(&Setup { spawns: Vec::new(), ..scenario.setup.clone() });
        sim.restore(snapshot);
        Self { sim, scenario, commands: Vec::new() }
    }

    /// A second copy of the fight as it stands.
    pub fn duplicate(&self) -> Self {
        let copy = Self::resume(self.scenario.clone(), &self.sim.snapshot());
        Self { commands: self.commands.clone(), ..copy }
    }

    /// Goes to a snapshot of this fight. `inputs` are those of the snapshot's own tick.
    pub fn restore(&mut self, snapshot: &Snapshot, inputs: &[Command]) {
        self.gather(snapshot.tick(), inputs);
        self.sim.restore(snapshot);
    }

    /// Runs one tick: the script's steps, then `inputs` from a person, a bot or a recording.
    pub fn step(&mut self, inputs: &[Command]) {
        self.gather(self.sim.now().next(), inputs);
        self.sim.step(&self.commands);
    }

    fn gather(&mut self, tick: Tick, inputs: &[Command]) {
        self.commands.clear();
        self.scenario.script.at(tick, &mut self.commands);
        self.commands.extend_from_slice(inputs);
    }

    /// All that the last tick was given.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }
}
