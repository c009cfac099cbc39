//! The lessons: short scenes, each with one rule that a key flips off and on.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    json::{self, Document},
    scenario::settings_of,
    tuning::Setting,
    view::overlay::Overlays,
};

/// One entry of `assets/lessons.json`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its built-in scenario, which has its title and what to do.
    pub scenario: String,
    /// The rule's name.
    pub rule: String,
    /// The tuning values that switch the rule off.
    fault: Map<String, Value>,
    /// What there is to see with the rule on.
    pub on: String,
    /// And with it off.
    pub off: String,
    /// The overlays that show it.
    pub overlays: Overlays,
}

impl Lesson {
    /// The values that switch its rule off.
    pub fn switch(&self) -> Vec<Setting> {
        settings_of(self.fault.clone()).expect("a test flips every lesson")
    }
}

/// Every lesson, in order.
pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let file = Document::parse("lessons.json", include_bytes!("../../assets/lessons.json"));
    json::typed(&file.expect("a test opens every lesson").tree["lessons"])
        .expect("a test opens every lesson")
});
