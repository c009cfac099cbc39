//! Brings a fight's tuning to the draft's. Whatever tick of whatever attempt is played on from, its
//! next new tick has the draft's values.

use std::sync::Arc;

use crate::{
    json::Fault,
    lab::Timeline,
    scenario::CheckedDraft,
    tuning::{Rules, Setting, differences},
};

pub struct Retuning {
    drafted: Arc<Rules>,
    edits: Vec<Setting>,
    /// A fight's tuning, and what it lacks.
    known: Option<(Arc<Rules>, Vec<Setting>)>,
    /// Why a fight could not be given the draft's values, if nobody has been told yet.
    pub stuck: Option<Fault>,
}

impl Retuning {
    pub fn new(draft: &CheckedDraft) -> Self {
        let drafted = draft.scenario().setup.rules.clone();
        Self { drafted, edits: draft.edits().to_vec(), known: None, stuck: None }
    }

    /// The values that the fight has yet to be given.
    pub fn pending(&mut self, timeline: &Timeline) -> &[Setting] {
        let fought = timeline.sim().rules();
        if self.known.as_ref().is_none_or(|(rules, _)| !Arc::ptr_eq(rules, fought)) {
            let lacking = self.lacking(timeline).map_err(|fault| self.stuck = Some(fault));
            self.known = Some((fought.clone(), lacking.unwrap_or_default()));
        }
        self.known.as_ref().map_or(&[], |(_, lacking)| lacking)
    }

    fn lacking(&self, timeline: &Timeline) -> Result<Vec<Setting>, Fault> {
        // A script's own `tune` steps hold, beneath the edits.
        let scripted = timeline.fight().scenario.script.tunes(timeline.now());
        let wanted = match scripted.is_empty() {
            true => self.drafted.tree(),
            false => self.drafted.with(&[scripted, self.edits.clone()].concat())?.tree(),
        };
        let fought = timeline.sim().rules();
        let mut lacking = differences(&fought.tree(), &wanted);
        // A fight cannot lose a whole kind or weapon, and is no different for keeping it.
        lacking.retain(|it| !(it.value.is_null() && it.path.0.len() == 2));
        fought.with(&lacking).map(|_| lacking)
    }
}
