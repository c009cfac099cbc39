//! A draft laid over a config: the fight that it gives, and where each value comes from.

use std::sync::Arc;

use serde_json::Value;

use super::Draft;
use crate::{
    json::{self, Error, Fault, Path},
    scenario::{Scenario, ScenarioFile, compile},
    tuning::{Layers, Rules, Section, Setting, differences},
};

/// Where a tuning value comes from, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Layer {
    Default,
    Config,
    Scenario,
    Lesson,
    Edit,
}

/// A draft that can be played.
#[derive(Clone, Debug)]
pub struct CheckedDraft {
    draft: Draft,
    scenario: Arc<Scenario>,
    /// The whole tuning as each layer leaves it, in the order of [`Layer`].
    trees: Arc<[Value; 5]>,
    /// How many of the draft's edits are in force. Those come first.
    in_force: usize,
    refused: Vec<(Setting, Fault)>,
}

/// Edits that pass a test together, and what the test gave for them.
struct Sifted<T> {
    kept: Vec<Setting>,
    result: T,
}

/// Keeps as many of the edits as pass a test together, and adds the rest to `refused`.
fn sift<T>(
    edits: Vec<Setting>,
    refused: &mut Vec<(Setting, Fault)>,
    test: impl Fn(&[Setting]) -> Result<T, Fault>,
) -> Result<Sifted<T>, Fault> {
    let whole = match test(&edits) {
        Ok(result) => return Ok(Sifted { kept: edits, result }),
        Err(fault) => fault,
    };
    let (mut kept, mut result, mut left) = (Vec::new(), test(&[]).ok(), Vec::new());
    // Twice, since an edit may be allowed only by a later one: a windup by a cooldown.
    let mut waiting = edits;
    for _ in 0..2 {
        left.clear();
        for edit in waiting {
            kept.push(edit);
            match test(&kept) {
                Ok(better) => result = Some(better),
                Err(fault) => left.extend(kept.pop().map(|edit| (edit, fault))),
            }
        }
        waiting = left.iter().map(|(edit, _)| edit.clone()).collect();
    }
    refused.append(&mut left);
    Ok(Sifted { kept, result: result.ok_or(whole)? })
}

fn under(tree: &Value, settings: &[Setting]) -> Result<Value, Fault> {
    let mut tree = tree.clone();
    for setting in settings {
        setting.check_deletion(&tree)?;
        setting.apply(&mut tree)?;
    }
    Ok(tree)
}

impl Draft {
    /// Lays the draft over a config. An edit that this fight does not allow is left out, and the
    /// rest apply.
    pub fn check(mut self, config: &Arc<Layers>) -> Result<CheckedDraft, Fault> {
        let own = config.tree_under(&self.file.tuning);
        let beneath = under(&own, &self.lesson)?;
        let rules = |edits: &[Setting]| Rules::compile(&under(&beneath, edits)?);
        let compile = |edits: &[Setting]| {
            let (file, rules) = (self.file.clone(), rules(edits)?.into());
            compile::scenario(self.origin.name(), file, rules, config.clone())
        };
        // By the tuning alone first, since the layout may need a kind that an edit adds.
        let mut refused = Vec::new();
        let valid = sift(self.edits.clone(), &mut refused, rules)?.kept;
        let scenario = Arc::new(sift(valid, &mut refused, compile)?.result);

        let tuned = scenario.setup.rules.tree();
        let mut edits = differences(&beneath, &tuned);
        let in_force = edits.len();
        self.edits.retain(|edit| {
            refused.iter().any(|(it, _)| it == edit)
                || edits.iter().all(|it| !it.path.overlaps(&edit.path))
        });
        edits.append(&mut self.edits);
        let trees = Arc::new([Layers::built_in().tree(), config.tree(), own, beneath, tuned]);
        Ok(CheckedDraft { draft: Self { edits, ..self }, scenario, trees, in_force, refused })
    }
}

impl CheckedDraft {
    /// The draft itself.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The fight that it gives.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The edits in force: each a difference from what lies beneath it.
    pub fn edits(&self) -> &[Setting] {
        &self.draft.edits[..self.in_force]
    }

    /// The edits that this fight does not allow, each with the reason in words.
    pub fn refused(&self) -> impl Iterator<Item = (&Setting, String)> {
        self.refused.iter().map(|(edit, fault)| {
            let holders = (2..edit.path.0.len()).map(|depth| Path(edit.path.0[..depth].to_vec()));
            let absent = holders.into_iter().find(|it| it.get(self.tree(Layer::Edit)).is_none());
            match absent.filter(|_| fault.is_missing()) {
                Some(holder) => (edit, format!("this fight has no {holder}")),
                None if fault.path == edit.path => (edit, fault.cause.clone()),
                None => (edit, fault.to_string()),
            }
        })
    }

    /// The whole tuning as a layer leaves it.
    pub fn tree(&self, layer: Layer) -> &Value {
        &self.trees[layer as usize]
    }

    /// Each layer that gives a field a new value, lowest first, with that value.
    pub fn sources(&self, path: &Path) -> Vec<(Layer, &Value)> {
        let layers = [Layer::Default, Layer::Config, Layer::Scenario, Layer::Lesson, Layer::Edit];
        let mut all =
            layers.map(|it| (it, path.get(self.tree(it)).unwrap_or(&Value::Null))).to_vec();
        all.dedup_by_key(|(_, value)| *value);
        all.retain(|(layer, value)| !(*layer == Layer::Default && value.is_null()));
        all
    }

    /// The values that the scenario sets, where they differ from the config.
    pub fn scenarios_own(&self) -> Vec<Setting> {
        differences(self.tree(Layer::Config), self.tree(Layer::Scenario))
    }

    /// The edits that override a value of the scenario's own, or of its script.
    pub fn overriding(&self) -> Vec<&Setting> {
        let own = self.scenarios_own();
        let scripted = self.scenario.script.commands().flat_map(|it| it.settings());
        let theirs: Vec<&Setting> = own.iter().chain(scripted).collect();
        let overrides = |edit: &&Setting| theirs.iter().any(|it| it.path.overlaps(&edit.path));
        self.edits().iter().filter(overrides).collect()
    }

    /// Another draft under the same config. It is refused if that would cost an edit in force, or
    /// a new one.
    pub fn revised(&self, draft: Draft) -> Result<Self, Fault> {
        let next = draft.check(&self.scenario.config)?;
        let is_new = |edit| self.refused.iter().all(|(old, _)| old != edit);
        match next.refused.iter().find(|(edit, _)| is_new(edit)) {
            Some((_, fault)) => Err(fault.clone()),
            None => Ok(next),
        }
    }

    /// The same with some values changed. One that is set to what lies beneath it is no edit.
    pub fn edited(&self, settings: &[Setting]) -> Result<Self, Fault> {
        let wanted = Rules::compile(&under(self.tree(Layer::Edit), settings)?)?;
        let mut edits = differences(self.tree(Layer::Lesson), &wanted.tree());
        let untouched = |edit: &&Setting| settings.iter().all(|it| !it.path.overlaps(&edit.path));
        edits.extend(self.draft.edits[self.in_force..].iter().filter(untouched).cloned());
        self.revised(Draft { edits, ..self.draft.clone() })
    }

    /// The same without its edits to a field, or to anything in it. The empty path reverts all.
    pub fn reverted(&self, path: &Path) -> Result<Self, Fault> {
        let mut draft = self.draft.clone();
        draft.edits.retain(|edit| !edit.path.overlaps(path));
        self.revised(draft)
    }

    /// The same with another layout.
    pub fn rebuilt(&self, file: ScenarioFile) -> Result<Self, Fault> {
        // First alone, or a wall on an enemy would be blamed on whichever edit made it larger.
        let file = self.scenario.edited(|old| *old = file)?.file;
        self.revised(Draft { file, built: true, ..self.draft.clone() })
    }

    /// The draft as a scenario of its own. It gives this tuning both under the config in use and
    /// under none.
    pub fn standalone(&self) -> ScenarioFile {
        let bases = [self.tree(Layer::Default), self.tree(Layer::Config)];
        let mut tuning = Value::from(self.draft.file.tuning.clone());
        let changes =
            json::patch(&[bases[0], bases[1], self.tree(Layer::Scenario)], self.tree(Layer::Edit));
        overlay(&mut tuning, changes.into());
        let tuning = tuning.as_object().cloned().unwrap_or_default();
        ScenarioFile { tuning, ..ScenarioFile::clone(&self.draft.file) }
    }

    /// The new text of each config file that has to change to hold some values; and the values
    /// that the config cannot hold, because they lean on something that only the scenario has.
    pub fn config_with(&self, values: &[Setting]) -> Result<ConfigChange, Error> {
        let mut refused = Vec::new();
        let rules = |values: &[Setting]| Rules::compile(&under(self.tree(Layer::Config), values)?);
        let wanted = sift(values.to_vec(), &mut refused, rules)
            .map_err(|fault| Error::field("the config", fault))?;
        let files = self.scenario.config.files_for(&wanted.result)?;
        Ok(ConfigChange { files, left_out: refused.into_iter().map(|(it, _)| it.path).collect() })
    }
}

/// What saving some values does to the config.
pub struct ConfigChange {
    /// The new text of each file that changes.
    pub files: Vec<(Section, String)>,
    /// The values that it cannot hold.
    pub left_out: Vec<Path>,
}

/// Lays one merge patch over another. Unlike a merge, it keeps the `null`s.
fn overlay(patch: &mut Value, top: Value) {
    match (patch, top) {
        (Value::Object(old), Value::Object(new)) => {
            new.into_iter().for_each(|(key, it)| overlay(old.entry(key).or_insert(Value::Null), it))
        }
        (old, new) => *old = new,
    }
}
