//! The tuning values that the player has changed.

use std::sync::Arc;

use crate::tuning::{Rules, Setting, differences};

/// Changes, in the order that they were made. None overrules another.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Setting>);

impl Edits {
    pub fn all(&self) -> &[Setting] {
        &self.0
    }

    pub fn add(&mut self, settings: &[Setting]) {
        self.give_way_to(settings);
        self.0.extend_from_slice(settings);
    }

    /// Drops the edits to fields that `settings` also set.
    pub fn give_way_to(&mut self, settings: &[Setting]) {
        self.0.retain(|old| settings.iter().all(|new| old.path.below(&new.path).is_none()));
    }

    /// Those to fields that a tuning has; then the rest, such as to another scenario's own kind.
    pub fn split_for(&self, rules: &Rules) -> (Vec<Setting>, Vec<Setting>) {
        let tree = rules.tree();
        self.0.iter().cloned().partition(|edit| edit.path.get(&tree).is_some())
    }
}

/// Edits, laid over a fight's tuning. They hold across rewinds, which may change that tuning.
pub struct Retuning {
    edits: Edits,
    /// The fight's tuning when the edits were last laid over it.
    beneath: Arc<Rules>,
    tuned: Arc<Rules>,
}

impl Retuning {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { edits: Edits::default(), beneath: rules.clone(), tuned: rules.clone() }
    }

    /// The tuning, with every edit.
    pub fn tuned(&self) -> &Arc<Rules> {
        &self.tuned
    }

    pub fn add(&mut self, settings: &[Setting], rules: &Arc<Rules>) {
        self.edits.add(settings);
        self.lay_over(rules);
    }

    /// Lays the edits again if the fight's own tuning has changed.
    pub fn follow(&mut self, rules: &Arc<Rules>) {
        if !Arc::ptr_eq(&self.beneath, rules) {
            self.lay_over(rules);
        }
    }

    fn lay_over(&mut self, rules: &Arc<Rules>) {
        let edited = match self.edits.all() {
            [] => None,
            edits => rules.with(edits).ok(),
        };
        self.beneath = rules.clone();
        self.tuned = edited.map_or_else(|| rules.clone(), Arc::new);
    }

    /// The edits that the fight has not had yet.
    pub fn pending(&self) -> Vec<Setting> {
        if Arc::ptr_eq(&self.beneath, &self.tuned) || self.beneath == self.tuned {
            return Vec::new();
        }
        differences(&self.beneath.tree(), &self.tuned.tree())
    }
}
