//! What a designer has made, as one value. Everything that shows it, plays it, saves it or links
//! to it reads this, so none of them can disagree.

mod checked;
pub mod link;
mod stored;

use std::sync::Arc;

pub use checked::{CheckedDraft, Layer};

use super::ScenarioFile;
use crate::tuning::Setting;

/// What a draft started as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A built-in scenario.
    BuiltIn(String),
    /// A file, by its name with no ending.
    File(String),
}

impl Origin {
    /// The scenario's name.
    pub fn name(&self) -> &str {
        let (Self::BuiltIn(name) | Self::File(name)) = self;
        name
    }
}

/// A scenario, and the changes to its tuning.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// What it started as.
    pub origin: Origin,
    /// The layout, waves and difficulty, and the scenario's own tuning. It has no recording.
    pub file: Arc<ScenarioFile>,
    /// Whether the sandbox has changed that file.
    pub built: bool,
    /// The values that switch a lesson's rule off, while it is off.
    pub lesson: Vec<Setting>,
    /// The designer's values, over all the others. They go on from fight to fight, so some may
    /// make no difference to this one, or be refused by it.
    pub edits: Vec<Setting>,
}

impl Draft {
    /// A scenario as it is written.
    pub fn new(origin: Origin, file: &ScenarioFile) -> Self {
        let file = Arc::new(file.without_replay());
        Self { origin, file, built: false, lesson: Vec::new(), edits: Vec::new() }
    }

    /// The same with its file changed.
    #[must_use]
    pub fn with_file(mut self, change: impl FnOnce(&mut ScenarioFile)) -> Self {
        change(Arc::make_mut(&mut self.file));
        self
    }
}
