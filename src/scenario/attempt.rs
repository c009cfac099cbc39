//! The attempts of a run, to and from a replay's file.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{
    AttemptNumber, Fight, MAX_INPUTS, Scenario, ScenarioFile, Tape, compile,
    file::VERSION,
    replay::{EarlierFile, REPLAY_VERSION, ReplayFile},
    tape::Written,
};
use crate::{
    json::{self, Fault, Path},
    sim::{MAX_TICKS, Tick},
    tuning::{Rules, Ticks},
};

/// The most attempts in a run. Together, they are also held to the limits on one recording.
pub const MAX_ATTEMPTS: usize = 100;

/// One go at a fight, from tick 0.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Which of its run it is.
    pub number: AttemptNumber,
    /// The fight as it started.
    pub scenario: Arc<Scenario>,
    /// What was recorded.
    pub tape: Tape,
    /// Its last tick.
    pub end: Tick,
}

impl Attempt {
    /// The whole of a recording.
    pub fn new(number: AttemptNumber, scenario: Arc<Scenario>, tape: Tape) -> Self {
        Self { number, scenario, end: tape.last_tick(), tape }
    }

    /// Whether some attempts, each given by its scenario and its tape, fit in one replay.
    pub fn fit<'a>(all: impl Iterator<Item = (&'a Scenario, &'a Tape)> + Clone) -> bool {
        let ticks: u64 = all.clone().map(|(_, tape)| u64::from(tape.end().0)).sum();
        let size: usize = all.clone().map(|(it, tape)| it.file.size() + tape.size()).sum();
        all.count() <= MAX_ATTEMPTS && ticks <= MAX_TICKS.0.into() && size <= MAX_INPUTS
    }

    /// Plays it, and gives the first tick on which it comes out otherwise than it was recorded.
    pub fn departure(&self) -> Option<Tick> {
        let mut fight = Fight::new(self.scenario.clone());
        (1..=self.end.0).map(Tick).find(|&tick| {
            fight.step(&self.tape.inputs(tick));
            self.tape.departs_from(&fight.sim)
        })
    }

    /// A replay of this attempt, with those before it.
    pub fn replay(&self, earlier: &[Arc<Self>]) -> ScenarioFile {
        let (file, ticks) = (&*self.scenario.file, self.end.since(Tick::START));
        let after = earlier.iter().skip(1).map(|it| &**it).chain([self]);
        let replay = ReplayFile {
            build: env!("CARGO_PKG_VERSION").to_owned(),
            attempt: self.number,
            incidents: self.tape.incidents().to_vec(),
            tuning: self.scenario.setup.rules.tree().as_object().cloned().unwrap_or_default(),
            inputs: self.tape.steps_after(Tick::START),
            hashes: self.tape.hashes_after(Tick::START),
            hash_every: self.tape.stride(),
            earlier: earlier.iter().zip(after).map(|(it, next)| it.before(next)).collect(),
            ..ReplayFile::default()
        };
        ScenarioFile {
            version: REPLAY_VERSION,
            ticks: Some(ticks),
            // They speak of a whole run, and would fail a shorter or a longer one.
            expect: if ticks == self.scenario.ticks() { file.expect.clone() } else { Vec::new() },
            replay: Some(replay),
            ..self.fight()
        }
    }

    /// Its scenario, less all that its tape and its stored tuning stand in for.
    fn fight(&self) -> ScenarioFile {
        let Scenario { file, name, .. } = &*self.scenario;
        ScenarioFile {
            title: file.title.clone().or_else(|| name.clone().try_into().ok()),
            ticks: Some(Ticks::ZERO),
            player: file.armed_player(),
            tuning: Map::new(),
            bot: None,
            expect: Vec::new(),
            ..file.without_replay()
        }
    }

    fn before(&self, next: &Self) -> EarlierFile {
        let shared = self.tape.shared_with(&next.tape);
        let mut written = EarlierFile {
            attempt: self.number,
            ticks: self.end.since(Tick::START),
            shared,
            incidents: self.tape.incidents().to_vec(),
            inputs: self.tape.steps_after(shared),
            hashes: self.tape.hashes_after(shared),
            hash_every: self.tape.stride(),
            ..EarlierFile::default()
        };
        if !Arc::ptr_eq(&self.scenario, &next.scenario) {
            let [own, theirs] = [self, next].map(|it| it.scenario.setup.rules.tree());
            written.tuning = json::patch(&[&theirs], &own);
            written.scenario = self.fight().fields_unlike(&next.fight());
        }
        written
    }

    /// The attempt that was written as it differs from this one.
    fn preceding(&self, written: &EarlierFile, path: &Path) -> Result<Self, Fault> {
        let EarlierFile { attempt, ticks, shared, inputs, hashes, incidents, .. } = written;
        let strides = self.tape.stride().or(written.hash_every);
        if *attempt >= self.number {
            let cause = format!("{attempt} is not before the next attempt, {}", self.number);
            return Err(Fault::new(path.key("attempt"), cause));
        } else if *shared > Tick::START && (*shared > self.tape.end() || strides.is_some()) {
            let cause = format!("the next attempt has no hashes for {shared} ticks to share");
            return Err(Fault::new(path.key("shared"), cause));
        } else if *ticks > MAX_TICKS {
            return Err(Fault::new(path.key("ticks"), format!("at most {MAX_TICKS}")));
        }
        let mut tape = self.tape.clone();
        tape.cut(*shared);
        let own = Written { inputs, hashes, stride: written.hash_every, incidents };
        let tape = tape.followed_by(own, path)?;

        let mut scenario = self.scenario.clone();
        if !(written.scenario.is_empty() && written.tuning.is_empty()) {
            let tuning = json::patched(scenario.setup.rules.tree(), &written.tuning);
            let rules = Rules::compile(&tuning).map_err(|it| it.within(&path.key("tuning")))?;
            let compiled = self.fight().with_fields(&written.scenario).and_then(|file| {
                compile::scenario(
                    &scenario.name,
                    file.into(),
                    rules.into(),
                    scenario.config.clone(),
                )
            });
            scenario = Arc::new(compiled.map_err(|it| it.within(&path.key("scenario")))?);
        }
        Ok(Self { number: *attempt, scenario, tape, end: Tick::START + *ticks })
    }
}

impl Scenario {
    /// The attempts of a replay, oldest first. Any other scenario has none.
    pub(super) fn read_attempts(&self) -> Result<Vec<Arc<Attempt>>, Fault> {
        let Some((replay, tape)) = self.file.replay.as_ref().zip(self.tape.clone()) else {
            return Ok(Vec::new());
        };
        let file = Arc::new(self.file.without_replay());
        let scenario = Arc::new(Self { file, tape: None, ..self.clone() });
        let end = Tick::START + self.ticks();
        let mut all = vec![Arc::new(Attempt { number: replay.attempt, scenario, tape, end })];
        let path = Path::of("replay").key("earlier");
        for (index, written) in replay.earlier.iter().enumerate().rev() {
            all.insert(0, Arc::new(all[0].preceding(written, &path.index(index))?));
            if !Attempt::fit(all[..all.len() - 1].iter().map(|it| (&*it.scenario, &it.tape))) {
                let limits = format!("{MAX_TICKS} ticks and {MAX_INPUTS} inputs");
                return Err(Fault::new(path, format!("too long: at most {limits} in all")));
            }
        }
        Ok(all)
    }
}

impl ScenarioFile {
    /// How many spawns and steps it lists.
    fn size(&self) -> usize {
        let in_waves: usize = self.waves.iter().map(|wave| wave.spawns.len()).sum();
        in_waves + self.spawns.len() + self.script.len()
    }

    /// The scenario of a replay, alone.
    pub(super) fn without_replay(&self) -> Self {
        let Self {
            title, about, tuning, arena, player, spawns, waves, script, bot, expect, ..
        } = self;
        Self {
            version: VERSION,
            title: title.clone(),
            about: about.clone(),
            tuning: tuning.clone(),
            arena: arena.clone(),
            player: player.clone(),
            spawns: spawns.clone(),
            waves: waves.clone(),
            script: script.clone(),
            bot: bot.clone(),
            expect: expect.clone(),
            replay: None,
            ..*self
        }
    }

    /// Its fields that differ from another's, each whole; `null` for one that it leaves out. A
    /// merge patch would not do, since a scenario's own `tuning` may hold a `null`.
    pub(super) fn fields_unlike(&self, base: &Self) -> Map<String, Value> {
        let [own, base] = [self, base].map(json::tree_of);
        let keys = [&own, &base].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        keys.filter(|&key| own[key] != base[key])
            .map(|key| (key.clone(), own[key].clone()))
            .collect()
    }

    /// The same with some fields replaced, as [`Self::fields_unlike`] gives them.
    pub(super) fn with_fields(&self, fields: &Map<String, Value>) -> Result<Self, Fault> {
        let mut tree = json::tree_of(self);
        for (key, value) in fields {
            Path::of(key).set(&mut tree, value.clone()).unwrap_or_default();
        }
        json::typed(&tree).map(|file: Self| file.without_replay())
    }
}
