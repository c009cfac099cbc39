//! Every tuning value, searchable and editable. The list comes from the config types.

mod results;
mod show;

use std::sync::Arc;

use serde_json::Value;
pub(super) use show::written;
use strum::VariantArray;

use super::{Intent, Lab, type_into};
use crate::{
    json::{Fault, Path},
    lab::{Advice, Measure, advice},
    scenario::{CheckedDraft, Layer},
    tuning::{Field, Range, Rules, Setting, catalogue, units::plain},
    view::{
        keys::Control,
        list::{List, Nav, cycle},
    },
};

pub const HINTS: &[(&str, &str)] = &[
    ("letters", "search"),
    ("↑ ↓", "pick a value"),
    ("← →", "nudge it"),
    ("Enter", "type it"),
    ("=", "type a result"),
    ("Del", "revert it"),
    ("Tab", "buttons"),
    ("Ctrl+Z", "undo"),
    ("Ctrl+Y", "redo"),
    ("Esc", "give the keys back to the fight"),
];

/// Where Enter goes. Tab moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
enum Stop {
    #[default]
    Values,
    ChangedOnly,
    RevertAll,
    Save,
    Undo,
    Redo,
    SaveScenarios,
    Advice,
}

#[derive(Default)]
pub struct Tuner {
    search: String,
    /// Whether the search has served its purpose, so that a letter starts a new one.
    search_spent: bool,
    list: List,
    stop: Stop,
    changed_only: bool,
    /// A value that is being typed.
    typed: Option<String>,
    /// A result that is being typed into the what-if's table, in which row.
    wanted: Option<(Measure, String)>,
    /// The value that the list is on.
    pub picked: Option<Field>,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// Which piece of advice is showing.
    advice_shown: usize,
    read: Read,
}

/// What has been read off the draft and the fight, which is too slow to do in every frame.
#[derive(Default)]
struct Read {
    /// The draft's tuning, and the fight's on the current tick.
    from: Option<[Arc<Rules>; 2]>,
    fields: Vec<Field>,
    /// One for each edit, even one that deletes a value or adds a whole kind.
    edits: Vec<Field>,
    scenarios_own: Vec<Setting>,
    advice: Vec<Advice>,
    in_the_fight: Value,
}

impl Read {
    fn refresh(&mut self, lab: &Lab) {
        let (drafted, fought) = (&lab.draft.scenario().setup.rules, lab.timeline.sim().rules());
        let same = |[a, b]: &[Arc<Rules>; 2]| Arc::ptr_eq(a, drafted) && Arc::ptr_eq(b, fought);
        if self.from.as_ref().is_some_and(same) {
            return;
        }
        let fields = catalogue(lab.draft.tree(Layer::Edit));
        let row = |Setting { path, value }: &Setting| {
            let (path, value, meaning) = (path.clone(), value.clone(), String::new());
            let listed = fields.iter().find(|it| it.path == path).cloned();
            listed.unwrap_or(Field { path, value, meaning, range: Range::Text })
        };
        *self = Self {
            from: Some([drafted.clone(), fought.clone()]),
            edits: lab.draft.edits().iter().map(row).collect(),
            scenarios_own: lab.draft.scenarios_own(),
            advice: advice(drafted),
            in_the_fight: fought.tree(),
            fields,
        };
    }
}

/// The highest layer that sets a field.
fn layer_of(field: &Field, lab: &Lab) -> Layer {
    lab.draft.sources(&field.path).last().map_or(Layer::Default, |(layer, _)| *layer)
}

/// One step up or down: about a tenth of the value, in round numbers.
pub(super) fn nudged(field: &Field, by: i32) -> Option<Value> {
    match &field.range {
        Range::Choice(all) => Some(cycle(all, &field.value, by)),
        Range::Text => None,
        &Range::Number { least, most, whole, .. } => {
            let now = field.value.as_f64()?;
            let size = now.abs() * (1.0 + f64::from(by) * 1e-6 * now.signum());
            let steps = [(1.0, 0.05), (5.0, 0.25), (20.0, 1.0), (200.0, 5.0), (2000.0, 50.0)];
            let step: f64 =
                steps.into_iter().find(|(below, _)| size < *below).map_or(500.0, |(_, step)| step);
            let next = now + f64::from(by) * if whole { step.max(1.0) } else { step };
            Some(plain(((next * 1e6).round() / 1e6).clamp(least, most)))
        }
    }
}

impl Tuner {
    pub fn typing(&self) -> bool {
        self.typed.is_some() || self.wanted.is_some()
    }

    pub fn stop_typing(&mut self) {
        (self.typed, self.wanted, self.search_spent) = (None, None, true);
    }

    /// The stops that have something to do.
    fn stops(&self) -> Vec<Stop> {
        let useful = |stop: &Stop| match stop {
            Stop::SaveScenarios => !self.read.scenarios_own.is_empty(),
            Stop::Advice => self.read.advice.len() > 1,
            _ => true,
        };
        Stop::VARIANTS.iter().copied().filter(useful).collect()
    }

    /// The fields that have every word of the search in their path; or else in their meaning.
    fn matching(&self) -> Vec<&Field> {
        let search = self.search.to_lowercase();
        let fields = if self.changed_only { &self.read.edits } else { &self.read.fields }.iter();
        if search.is_empty() {
            return fields.collect();
        }
        let has_all =
            |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let (mut by_path, rest): (Vec<_>, Vec<_>) =
            fields.partition(|it| has_all(it.path.to_string()));
        // `knockback` means a field of that name before it means `max_knockback_speed`.
        let name = format!(".{}", search.split_whitespace().last().unwrap_or_default());
        by_path.sort_by_key(|it| !it.path.to_string().ends_with(&name));
        let by_meaning =
            rest.into_iter().filter(|it| has_all(format!("{} {}", it.path, it.meaning)));
        by_path.into_iter().chain(by_meaning).collect()
    }

    pub fn key(&mut self, nav: Nav, lab: &Lab) -> Option<Intent> {
        self.read.refresh(lab);
        self.refusal = None;
        let matching = self.matching();
        let (count, field) =
            (matching.len(), matching.get(self.list.selected).map(|&it| it.clone()));
        if self.wanted.is_some() {
            return self.type_result(nav, field, lab);
        } else if let Some(mut typed) = self.typed.take() {
            match nav {
                Nav::Accept if !typed.is_empty() => {
                    let intent = self.set(Setting::typed(field?.path, &typed), lab);
                    self.typed = intent.is_none().then_some(typed);
                    return intent;
                }
                Nav::Accept | Nav::Back => return None,
                _ => type_into(&mut typed, nav),
            }
            self.typed = Some(typed);
            return None;
        }
        match (nav, self.stop) {
            (Nav::Text('='), _) => self.wanted = Some((Measure::FirstSlide, String::new())),
            (Nav::Next, _) => self.stop = cycle(&self.stops(), &self.stop, 1),
            (Nav::Accept, Stop::Values) if !matches!(field.as_ref()?.range, Range::Choice(_)) => {
                self.typed = Some(String::new());
            }
            (Nav::Accept, Stop::Values) | (Nav::Left | Nav::Right, _) => {
                let value = nudged(field.as_ref()?, nav.sideways().unwrap_or(1))?;
                return self.set(Setting { path: field?.path, value }, lab);
            }
            (Nav::Accept, _) => return self.press(lab),
            (Nav::Delete, _) => return self.revert(&field?, lab),
            (Nav::Text(_) | Nav::Backspace, _) => {
                if std::mem::take(&mut self.search_spent) {
                    self.search.clear();
                }
                type_into(&mut self.search, nav);
                (self.stop, self.list.selected) = (Stop::Values, 0);
            }
            _ => {
                self.stop = Stop::Values;
                self.list.steer(nav, count);
            }
        }
        None
    }

    /// Presses the button that Enter goes to.
    fn press(&mut self, lab: &Lab) -> Option<Intent> {
        match self.stop {
            Stop::Values => {}
            Stop::ChangedOnly => {
                (self.changed_only, self.list.selected) = (!self.changed_only, 0);
                // Or the list would be shorter than its button says.
                self.search.clear();
            }
            Stop::Advice => self.advice_shown += 1,
            Stop::RevertAll => return self.revise(lab.draft.reverted(&Path::default()), None),
            Stop::Save => return Some(Intent::SaveConfig(lab.draft.edits().to_vec())),
            Stop::SaveScenarios => return Some(Intent::SaveConfig(lab.draft.scenarios_own())),
            Stop::Undo => return Some(Intent::Control(Control::Undo)),
            Stop::Redo => return Some(Intent::Control(Control::Redo)),
        }
        None
    }

    fn set(&mut self, setting: Setting, lab: &Lab) -> Option<Intent> {
        self.revise(lab.draft.edited(std::slice::from_ref(&setting)), Some(&setting.path))
    }

    fn revert(&mut self, field: &Field, lab: &Lab) -> Option<Intent> {
        if layer_of(field, lab) != Layer::Edit {
            self.refusal = Some("there is no edit here to revert".to_owned());
            return None;
        }
        self.revise(lab.draft.reverted(&field.path), Some(&field.path))
    }

    /// Asks for a new draft, or shows why there is none. `picked` needs no naming.
    fn revise(
        &mut self,
        new: Result<CheckedDraft, Fault>,
        picked: Option<&Path>,
    ) -> Option<Intent> {
        self.search_spent = true;
        let words = |it: Fault| if Some(&it.path) == picked { it.cause } else { it.to_string() };
        new.map(|it| Intent::Revise(it.into())).map_err(|it| self.refusal = Some(words(it))).ok()
    }
}
