//! A draft that undo or redo would go to.

use serde_json::Value;

use crate::{
    json::{Fault, Path},
    scenario::{CheckedDraft, Draft, Layer},
    tuning::Setting,
};

pub struct OtherDraft {
    draft: Draft,
    /// The values that lay beneath it, where a save to config has since written others.
    saved_over: Vec<Setting>,
}

fn beneath(path: &Path, draft: &CheckedDraft) -> Value {
    path.get(draft.tree(Layer::Lesson)).cloned().unwrap_or_default()
}

impl OtherDraft {
    pub fn of(draft: &CheckedDraft) -> Self {
        Self { draft: draft.draft().clone(), saved_over: Vec::new() }
    }

    /// Notes what some values are, before they are saved to config from the `current` draft.
    pub fn outlive_saving(&mut self, saved: &[Setting], current: &CheckedDraft) {
        for Setting { path, .. } in saved {
            let covers = |own: &Setting| path.0.starts_with(&own.path.0);
            if !self.draft.edits.iter().chain(&self.saved_over).any(covers) {
                // An earlier save's value goes on top, since that is the one that this draft had.
                self.saved_over
                    .insert(0, Setting { path: path.clone(), value: beneath(path, current) });
            }
        }
    }

    /// It under the config of the `current` draft. What has been saved over comes back as edits.
    pub fn in_place_of(mut self, current: &CheckedDraft) -> Result<CheckedDraft, Fault> {
        self.saved_over.retain(|it| it.value != beneath(&it.path, current));
        self.draft.edits.splice(..0, self.saved_over);
        self.draft.check(&current.scenario().config)
    }
}
