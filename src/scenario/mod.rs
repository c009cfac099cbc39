//! A fight's set-up, with its script, waves and expectations; replays, which are scenarios too;
//! and drafts, which are scenarios being made.

mod attempt;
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
pub use builtin::{BUILT_IN, DEFAULT, TRIALS, duel_name};
pub use draft::{CheckedDraft, Draft, Layer, Origin, link};
pub use expect::Expectation;
pub use fight::Fight;
pub use file::{BotSpec, ScenarioFile, SpawnFile, WaveFile};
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
    json::Fault,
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
    /// How long a headless run lasts.
    pub fn ticks(&self) -> Ticks {
        self.file.ticks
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
