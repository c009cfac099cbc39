//! A draft, to and from the replays and links that hold one.

use std::sync::Arc;

use super::{CheckedDraft, Draft, Layer, Origin};
use crate::{
    json::{self, Fault, Path},
    scenario::{
        Attempt, Scenario, ScenarioFile, Shown, replay::DraftFile, settings_of, step::by_path,
    },
    tuning::Layers,
};

impl Draft {
    /// The draft as it differs from a scenario.
    pub(super) fn stored(&self, base: &ScenarioFile) -> DraftFile {
        let (built_in, name) = match self.origin.clone() {
            Origin::BuiltIn(name) => (Some(name), None),
            Origin::File(name) => (None, Some(name)),
        };
        DraftFile {
            built_in,
            name,
            built: self.built,
            scenario: self.file.fields_unlike(base),
            lesson: by_path(&self.lesson),
            edits: by_path(&self.edits),
            ..DraftFile::default()
        }
    }

    /// The draft that was stored as it differs from a scenario.
    pub(super) fn read(stored: &DraftFile, base: &ScenarioFile) -> Result<Self, Fault> {
        let settings = |key, values: &serde_json::Map<_, _>| {
            settings_of(values.clone()).map_err(|why| Fault::new(Path::of(key), why))
        };
        let file = base.with_fields(&stored.scenario);
        Ok(Self {
            origin: match (stored.built_in.clone(), stored.name.clone()) {
                (Some(name), _) => Origin::BuiltIn(name),
                (None, name) => Origin::File(name.unwrap_or_else(|| "scenario".to_owned())),
            },
            file: Arc::new(file.map_err(|fault| fault.within(&Path::of("scenario")))?),
            built: stored.built,
            lesson: settings("lesson", &stored.lesson)?,
            edits: settings("edits", &stored.edits)?,
        })
    }

    /// The draft that a replay was saved with, to go over today's config. A replay with none has
    /// its last attempt for one.
    pub fn kept_in(replay: &Scenario) -> Result<Self, Fault> {
        let base = replay.file.without_replay();
        match replay.file.replay.as_ref().and_then(|it| it.draft.as_ref()) {
            Some(stored) => {
                Self::read(stored, &base).map_err(|it| it.within(&Path::of("replay").key("draft")))
            }
            None => {
                let recorded = replay.tape.iter().flat_map(|tape| tape.commands());
                let all: Vec<_> = recorded.flat_map(|it| it.settings()).cloned().collect();
                let edits = settings_of(by_path(&all)).unwrap_or_default();
                Ok(Self { edits, ..Self::new(Origin::File(replay.name.clone()), &base) })
            }
        }
    }

    /// The same, but with the tuning that it had when it was saved, whatever the config is now.
    /// Where the two differ, the value is the scenario's own.
    pub fn recorded_in(replay: &Scenario) -> Result<Self, Fault> {
        let mut draft = Self::kept_in(replay)?;
        let mut then = replay.setup.rules.tree();
        if let Some(stored) = replay.file.replay.as_ref().and_then(|it| it.draft.as_ref()) {
            then = json::patched(then, &stored.beneath);
        }
        if replay.config.tree_under(&draft.file.tuning) != then {
            let bases = [Layers::built_in().tree(), replay.config.tree()];
            draft = draft.with_file(|file| file.tuning = json::patch(&bases.each_ref(), &then));
        }
        Ok(draft)
    }
}

impl CheckedDraft {
    /// A replay of some attempts, with this draft in it. With none, it has no ticks.
    pub fn replay(&self, attempts: &[Arc<Attempt>], shown: Option<Shown>) -> ScenarioFile {
        let unplayed =
            Attempt::new(Default::default(), self.scenario().clone(), Default::default());
        let (last, earlier) =
            attempts.split_last().map_or((&unplayed, &[][..]), |(last, rest)| (&**last, rest));
        let mut file = last.replay(earlier);
        let draft = DraftFile {
            beneath: json::patch(&[&last.scenario.setup.rules.tree()], self.tree(Layer::Scenario)),
            ..self.draft().stored(&file.without_replay())
        };
        if let Some(replay) = &mut file.replay {
            (replay.draft, replay.shown) = (Some(draft), shown);
        }
        file
    }
}
