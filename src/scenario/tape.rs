//! A recording: the inputs of a fight, what befell the player, and hashes of the state.

use std::fmt::Write;

use super::{
    Script,
    incident::{Fate, Incident},
    step::Step,
};
use crate::{
    json::{self, Fault, Path},
    sim::{Command, MAX_TICKS, Sim, Tick},
    tuning::{TICKS_PER_SECOND, Ticks},
};

/// The most inputs on a tape: ten hours of brisk play. With them, a replay is still within the
/// limits on a file. Each value that an edit sets counts as one more.
pub const MAX_INPUTS: usize = 250_000;
/// A tape lists wounds until it has this many incidents. A death or an outcome is always listed.
const MOST_WOUNDS: usize = 20_000;
const DIGITS: usize = 8;

/// The inputs of a fight, and the hashes that prove a playback true.
#[derive(Clone, Debug)]
pub struct Tape {
    /// In order of tick.
    inputs: Vec<(Tick, Command)>,
    /// The low half of the state's hash after each `stride` ticks.
    hashes: Vec<u32>,
    /// One tick, except in a link, which has no room for so many hashes.
    stride: Ticks,
    /// In order of tick.
    incidents: Vec<Incident>,
    /// What the inputs count for against [`MAX_INPUTS`].
    load: usize,
}

impl Default for Tape {
    fn default() -> Self {
        let (inputs, hashes, incidents) = Default::default();
        Self { inputs, hashes, stride: Ticks(1), incidents, load: 0 }
    }
}

/// A tape as a file holds it, or its part after some tick.
pub(super) struct Written<'a> {
    pub inputs: &'a [Step],
    pub hashes: &'a [String],
    pub stride: Option<Ticks>,
    pub incidents: &'a [Incident],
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
        Tick((self.hashes.len() as u32).saturating_mul(self.stride.0))
    }

    /// Each wound, death and outcome.
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    /// The victory or the defeat, if there has been one.
    pub fn outcome(&self) -> Option<&Incident> {
        self.incidents.iter().rfind(|it| matches!(it.event, Fate::Victory | Fate::Defeat))
    }

    /// How many inputs and incidents it has, which is what it takes of a file.
    pub(super) fn size(&self) -> usize {
        self.load + self.incidents.len()
    }

    /// Notes a tick's inputs. This comes before the tick runs, so that a crash is on the tape.
    pub fn write_inputs(&mut self, tick: Tick, inputs: &[Command]) {
        self.load += inputs.iter().map(load).sum::<usize>();
        self.inputs.extend(inputs.iter().map(|command| (tick, command.clone())));
    }

    /// Notes what came of the tick that has just run.
    pub fn write_result(&mut self, sim: &Sim) {
        self.hashes.push(sim.hash().0 as u32);
        let room = self.incidents.len() < MOST_WOUNDS;
        self.incidents.extend(Incident::all(sim).filter(|it| room || it.event != Fate::Wound));
    }

    /// Forgets everything after a tick.
    pub fn cut(&mut self, after: Tick) {
        let kept = self.inputs.partition_point(|(on, _)| *on <= after);
        self.load -= self.inputs.drain(kept..).map(|(_, command)| load(&command)).sum::<usize>();
        self.hashes.truncate((after.0 / self.stride.0) as usize);
        self.incidents.retain(|incident| incident.tick <= after);
    }

    /// Whether a fight has come out otherwise than it was recorded, on the tick that it has just
    /// run.
    pub fn departs_from(&self, sim: &Sim) -> bool {
        let now = sim.now().0;
        let index =
            (now / self.stride.0).checked_sub(1).filter(|_| now.is_multiple_of(self.stride.0));
        let recorded = index.and_then(|index| self.hashes.get(index as usize));
        recorded.is_some_and(|&hash| hash != sim.hash().0 as u32)
    }

    /// The last tick that has an input or a hash. After a crash, it is the one that crashed.
    pub fn last_tick(&self) -> Tick {
        self.end().max(self.inputs.last().map_or(Tick::START, |(tick, _)| *tick))
    }

    /// Whether it has the inputs of a tick after its last hash, as it does if that tick crashed.
    pub fn is_unfinished(&self) -> bool {
        self.stride().is_none() && self.last_tick() == self.end().next()
    }

    /// The same with a hash for each second only.
    pub(super) fn thinned(&self) -> Self {
        let every = (TICKS_PER_SECOND / self.stride.0).max(1) as usize;
        let hashes = self.hashes.iter().copied().skip(every - 1).step_by(every).collect();
        Self { hashes, stride: Ticks(self.stride.0 * every as u32), ..self.clone() }
    }

    /// The last tick up to which two tapes have the same inputs and hashes.
    pub fn shared_with(&self, other: &Self) -> Tick {
        if self.stride().or(other.stride()).is_some() {
            return Tick::START;
        }
        let hashes = self.hashes.iter().zip(&other.hashes).take_while(|(a, b)| a == b).count();
        let same = self.inputs.iter().zip(&other.inputs).take_while(|(a, b)| a == b).count();
        let parting = [self, other].into_iter().filter_map(|tape| tape.inputs.get(same));
        parting.map(|(tick, _)| tick.back(Ticks(1))).fold(Tick(hashes as u32), Tick::min)
    }

    /// The ticks from one hash to the next, if that is more than one.
    pub(super) fn stride(&self) -> Option<Ticks> {
        (self.stride > Ticks(1)).then_some(self.stride)
    }

    /// The inputs after a tick, as a file holds them.
    pub(super) fn steps_after(&self, shared: Tick) -> Vec<Step> {
        let own = &self.inputs[self.inputs.partition_point(|(on, _)| *on <= shared)..];
        own.iter().map(|(tick, command)| Step::of(*tick, command)).collect()
    }

    /// The hashes after a tick, as a file holds them.
    pub(super) fn hashes_after(&self, shared: Tick) -> Vec<String> {
        let line = |hashes: &[u32]| {
            let mut line = String::with_capacity(DIGITS * hashes.len());
            hashes.iter().for_each(|hash| write!(line, "{hash:08x}").unwrap_or_default());
            line
        };
        self.hashes[shared.0 as usize..].chunks(TICKS_PER_SECOND as usize).map(line).collect()
    }

    /// Adds what a file holds at `path` to the end of this tape.
    ///
    /// It checks only the form of the inputs. One that names nothing, or an edit that the tuning
    /// refuses, does nothing when played, just as when it was recorded.
    pub(super) fn followed_by(mut self, written: Written, path: &Path) -> Result<Self, Fault> {
        let (shared, list) = (self.end(), path.key("inputs"));
        let inputs = Script::read(written.inputs, &list)?.into_inputs(&list)?;
        if inputs.first().is_some_and(|(tick, _)| *tick <= shared) {
            return Err(Fault::new(list, format!("these start after the {shared} shared ticks")));
        }
        self.stride = written.stride.unwrap_or(Ticks(1));
        if self.stride == Ticks::ZERO {
            return Err(Fault::new(path.key("hash_every"), "0 is not allowed: expected 1 or more"));
        }
        for (index, line) in written.hashes.iter().enumerate() {
            for digits in line.as_bytes().chunks(DIGITS) {
                self.hashes.push(read_hash(digits).ok_or_else(|| {
                    let path = path.key("hashes").index(index);
                    Fault::new(path, "damaged: expected 8 hex digits a tick")
                })?);
            }
        }
        self.load += inputs.iter().map(|(_, command)| load(command)).sum::<usize>();
        self.inputs.extend(inputs);
        self.incidents = written.incidents.to_vec();
        Ok(self)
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
