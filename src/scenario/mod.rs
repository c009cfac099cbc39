//! A fight's set-up, with its script, waves and expectations; replays, which are scenarios too;
//! and drafts, which are scenarios being made.

mod attempt;
mod bot;
mod builtin;
mod compile;
mod draft;
mod expect;
mod fight;
mod file;
mod incident;
mod layout;
mod loader;
mod places;
mod remarks;
mod replay;
pub mod report;
mod schemas;
mod script;
mod spawns;
mod step;
mod tape;
mod verdict;

use std::sync::Arc;

pub use attempt::{Attempt, MAX_ATTEMPTS};
pub use bot::{BotSpec, Tactic};
pub use builtin::{BUILT_IN, DEFAULT, TRIALS, duel_name};
pub use draft::{CheckedDraft, Draft, Layer, Origin, link};
pub use expect::Expectation;
pub use fight::Fight;
pub use file::{ScenarioFile, SpawnFile, WaveFile};
pub use incident::{Fate, Incident};
pub use layout::Part;
pub use loader::{Loader, MAX_WAVES};
pub use places::corners;
pub use remarks::Remark;
pub use replay::{AttemptNumber, Shown};
pub use schemas::schemas;
pub use script::Script;
pub use step::settings_of;
pub use tape::{MAX_INPUTS, Tape};
pub use verdict::Verdict;

use crate::{
    json::{self, Fault, Path},
    sim::Setup,
    tuning::{Layers, Setting, Ticks},
};

/// A scenario that has passed every check.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its built-in name, or its file's name.
    pub name: String,
    /// What was written.
    pub file: Arc<ScenarioFile>,
    /// The fight at tick 0.
    pub setup: Setup,
    /// The steps that run by themselves.
    pub script: Script,
    /// In a replay, what was recorded of the last attempt.
    pub tape: Option<Tape>,
    /// In a replay as it was opened, every attempt, oldest first.
    pub attempts: Vec<Arc<Attempt>>,
    /// The defaults and the config folder that it was opened under.
    pub config: Arc<Layers>,
    /// What there is to say about its file.
    pub remarks: Vec<Remark>,
}

impl Scenario {
    const SHORT_RUN: Ticks = Ticks(600);
    /// The longest that a fight is played for its outcome: twenty minutes.
    pub const LONG_RUN: Ticks = Ticks(72_000);

    /// How long a headless run lasts.
    pub fn ticks(&self) -> Ticks {
        self.file.ticks.unwrap_or(Self::SHORT_RUN)
    }

    /// How long an experiment waits for its outcome.
    pub fn patience(&self) -> Ticks {
        self.file.ticks.unwrap_or(Self::LONG_RUN)
    }

    /// Its title, or else its name.
    pub fn title(&self) -> &str {
        self.file.title.as_deref().unwrap_or(&self.name)
    }

    /// The same scenario under other tuning values.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, Fault> {
        let rules = Arc::new(self.setup.rules.with(settings)?);
        compile::scenario(&self.name, self.file.clone(), rules, self.config.clone())
    }

    /// The same scenario under other values: of the tuning, or of its bot under `bot.`. Setting one
    /// of those adds a bot if there is none.
    pub fn varied(&self, settings: &[Setting]) -> Result<Self, Fault> {
        let of_bot = |it: &Setting| it.path.below(&Path::of("bot")).is_some();
        let (bots, tuning): (Vec<_>, Vec<_>) = settings.iter().cloned().partition(of_bot);
        if bots.is_empty() {
            return self.with(&tuning);
        } else if self.tape.is_some() {
            let cause = "a replay plays its own inputs, so a bot cannot";
            return Err(Fault::new(bots[0].path.clone(), cause));
        }
        let mut tree = serde_json::json!({"bot": self.file.bot.clone().unwrap_or_default()});
        bots.iter().try_for_each(|it| it.apply(&mut tree))?;
        let bot = json::typed::<ScenarioFile>(&tree)?.bot;
        bot.iter().find_map(BotSpec::too_slow).map_or(Ok(()), Err)?;
        self.with(&tuning)?.edited(|file| file.bot = bot)
    }

    /// The same scenario under a later seed.
    pub fn reseeded(&self, later: u32) -> Self {
        let seed = self.setup.seed.wrapping_add(later.into());
        Self { setup: Setup { seed, ..self.setup.clone() }, ..self.clone() }
    }

    /// The same scenario with some of its fields changed.
    pub fn edited(&self, edit: impl FnOnce(&mut ScenarioFile)) -> Result<Self, Fault> {
        let mut file = ScenarioFile::clone(&self.file);
        edit(&mut file);
        compile::scenario(&self.name, Arc::new(file), self.setup.rules.clone(), self.config.clone())
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
