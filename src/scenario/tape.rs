//! A recording: the inputs of a fight, and a hash of the state after each tick.

use serde_json::Map;

use super::{Scenario, ScenarioFile, Script, file::ReplayFile, step::Step};
use crate::{
    json::{self, Fault, Path},
    sim::{Command, MAX_TICKS, Sim, Tick},
    tuning::{TICKS_PER_SECOND, Ticks},
};

/// The most inputs on a tape: ten hours of brisk play. With them, a replay is still within the
/// limits on a file. Each value that an edit sets counts as one more.
pub const MAX_INPUTS: usize = 250_000;
const DIGITS: usize = 8;

/// The inputs of a fight, and the hashes that prove a playback true.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    /// In order of tick.
    inputs: Vec<(Tick, Command)>,
    /// The low half of the state's hash after ticks 1, 2 and so on.
    hashes: Vec<u32>,
    /// What the inputs count for against [`MAX_INPUTS`].
    load: usize,
}

impl Tape {
    /// The commands as a replay would give them back. Those that no file can hold, such as a wall
    /// with no width, are left out. Playing these keeps a fight true to its replay.
    pub fn recordable(commands: &[Command]) -> Vec<Command> {
        let through_a_file = |command| {
            let written = serde_json::to_value(Step::of(Tick::START, command)).ok()?;
            json::typed::<Step>(&written).ok()?.command(&Path::default()).ok()
        };
        commands.iter().filter_map(through_a_file).collect()
    }

    /// Whether it has no room for another tick.
    pub fn full(&self) -> bool {
        self.load >= MAX_INPUTS || self.end().0 >= MAX_TICKS.0
    }

    /// The inputs of one tick.
    pub fn inputs(&self, tick: Tick) -> Vec<Command> {
        let first = self.inputs.partition_point(|(on, _)| *on < tick);
        let due = self.inputs[first..].iter().take_while(|(on, _)| *on == tick);
        due.map(|(_, command)| command.clone()).collect()
    }

    /// Every input, in order.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.inputs.iter().map(|(_, command)| command)
    }

    /// The last tick that has a hash.
    pub fn end(&self) -> Tick {
        Tick(self.hashes.len() as u32)
    }

    /// Notes a tick's inputs. This comes before the tick runs, so that a crash is on the tape.
    pub fn write_inputs(&mut self, tick: Tick, inputs: &[Command]) {
        self.load += inputs.iter().map(load).sum::<usize>();
        self.inputs.extend(inputs.iter().map(|command| (tick, command.clone())));
    }

    /// Notes the state after the tick that has just run.
    pub fn write_hash(&mut self, sim: &Sim) {
        self.hashes.push(sim.hash().0 as u32);
    }

    /// Forgets everything after a tick.
    pub fn cut(&mut self, after: Tick) {
        let kept = self.inputs.partition_point(|(on, _)| *on <= after);
        self.load -= self.inputs.drain(kept..).map(|(_, command)| load(&command)).sum::<usize>();
        self.hashes.truncate(after.0 as usize);
    }

    /// Whether a fight has come out otherwise than it was recorded, on the tick that it has just
    /// run.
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

    /// Checks only the form of the inputs. One that names nothing, or an edit that the tuning
    /// refuses, does nothing when played, just as when it was recorded.
    pub(super) fn read(replay: &ReplayFile) -> Result<Self, Fault> {
        let path = Path::of("replay").key("inputs");
        let inputs = Script::read(&replay.inputs, &path)?.into_inputs(&path)?;
        let mut hashes = Vec::new();
        for (index, line) in replay.hashes.iter().enumerate() {
            for digits in line.as_bytes().chunks(DIGITS) {
                hashes.push(read_hash(digits).ok_or_else(|| {
                    let path = Path::of("replay").key("hashes").index(index);
                    Fault::new(path, "damaged: expected 8 hex digits a tick")
                })?);
            }
        }
        let load = inputs.iter().map(|(_, command)| load(command)).sum();
        Ok(Self { inputs, hashes, load })
    }
}

fn load(command: &Command) -> usize {
    match command {
        Command::Tune(settings) => 1 + settings.len(),
        _ => 1,
    }
}

fn read_hash(digits: &[u8]) -> Option<u32> {
    let digits = str::from_utf8(digits).ok().filter(|it| it.len() == DIGITS)?;
    u32::from_str_radix(digits, 16).ok()
}
