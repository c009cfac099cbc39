//! A recording: the inputs of a fight, and a hash of the state after each tick.

use serde_json::Map;

use super::{Scenario, ScenarioFile, Script, file::ReplayFile, step::Step};
use crate::{
    json::{self, Fault, Path},
    sim::{Command, Setup, Sim, Tick},
    tuning::{TICKS_PER_SECOND, Ticks},
};

const DIGITS: usize = 8;

/// The inputs of a fight, and the hashes that prove a playback true.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    /// In order of tick.
    inputs: Vec<(Tick, Command)>,
    /// The low half of the state's hash after ticks 1, 2 and so on.
    hashes: Vec<u32>,
}

impl Tape {
    /// The inputs of one tick.
    pub fn inputs(&self, tick: Tick) -> Vec<Command> {
        let first = self.inputs.partition_point(|(on, _)| *on < tick);
        let due = self.inputs[first..].iter().take_while(|(on, _)| *on == tick);
        due.map(|(_, command)| command.clone()).collect()
    }

    /// The last tick that has a hash.
    pub fn end(&self) -> Tick {
        Tick(self.hashes.len() as u32)
    }

    /// Notes a tick's inputs. This comes before the tick runs, so that a crash is on the tape.
    pub fn write_inputs(&mut self, tick: Tick, inputs: &[Command]) {
        self.inputs.extend(inputs.iter().map(|command| (tick, command.clone())));
    }

    /// Notes the state after the tick that has just run.
    pub fn write_hash(&mut self, sim: &Sim) {
        self.hashes.push(sim.hash().0 as u32);
    }

    /// Forgets everything after a tick.
    pub fn cut(&mut self, after: Tick) {
        self.inputs.truncate(self.inputs.partition_point(|(on, _)| *on <= after));
        self.hashes.truncate(after.0 as usize);
    }

    /// Whether a fight has come out otherwise than it was recorded, on the tick that it has just run.
    pub fn departs_from(&self, sim: &Sim) -> bool {
        let recorded =
            (sim.now().0 as usize).checked_sub(1).and_then(|index| self.hashes.get(index));
        recorded.is_some_and(|&hash| hash != sim.hash().0 as u32)
    }

    /// The text of a replay: one file with all that it takes to play this tape again.
    pub fn replay_text(&self, scenario: &Scenario) -> String {
        let line = |second: &[u32]| second.iter().map(|hash| format!("{hash:08x}")).collect();
        let replay = ReplayFile {
            build: env!("CARGO_PKG_VERSION").to_owned(),
            tuning: scenario.setup.rules.tree().as_object().cloned().unwrap_or_default(),
            inputs: self.inputs.iter().map(|(tick, command)| Step::of(*tick, command)).collect(),
            hashes: self.hashes.chunks(TICKS_PER_SECOND as usize).map(line).collect(),
        };
        let last_input = self.inputs.last().map_or(Tick::START, |(tick, _)| *tick);
        let ticks = Ticks(self.end().max(last_input).0);
        let file = &*scenario.file;
        json::pretty(&ScenarioFile {
            title: file.title.clone().or_else(|| scenario.name.clone().try_into().ok()),
            ticks,
            tuning: Map::new(),
            bot: None,
            // They speak of a whole run, and would fail a shorter or a longer one.
            expect: if ticks == file.ticks { file.expect.clone() } else { Vec::new() },
            replay: Some(replay),
            ..file.clone()
        })
    }

    pub(super) fn read(replay: &ReplayFile, setup: &Setup) -> Result<Self, Fault> {
        let path = Path::of("replay").key("inputs");
        let inputs = Script::read(&replay.inputs, &path)?;
        inputs.check(&path, setup)?;
        let mut hashes = Vec::new();
        for (index, line) in replay.hashes.iter().enumerate() {
            for digits in line.as_bytes().chunks(DIGITS) {
                let digits = str::from_utf8(digits).ok().filter(|it| it.len() == DIGITS);
                let hash = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
                let path = || Path::of("replay").key("hashes").index(index);
                hashes.push(
                    hash.ok_or_else(|| {
                        Fault::new(path(), "damaged: expected 8 hex digits a tick")
                    })?,
                );
            }
        }
        Ok(Self { inputs: inputs.into_inputs(&path)?, hashes })
    }
}
