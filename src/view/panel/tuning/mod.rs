//! Every tuning value, searchable and editable. The list comes from the config types.

mod show;

use std::sync::Arc;

use serde_json::Value;
use strum::VariantArray;

use super::{Bench, Intent};
use crate::{
    lab::advice,
    tuning::{Field, Range, Rules, Setting, catalogue, differences, units::plain},
    view::list::{List, Nav, cycle},
};

const LONGEST_TEXT: usize = 100;

/// Where Enter goes. Tab moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
enum Stop {
    #[default]
    Values,
    ChangedOnly,
    RevertAll,
    Save,
}

#[derive(Default)]
pub struct Tuner {
    search: String,
    list: List,
    stop: Stop,
    changed_only: bool,
    /// A value that is being typed.
    typed: Option<String>,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// The tuning that the fields and the advice were read from.
    read: Option<Arc<Rules>>,
    fields: Vec<Field>,
    advice: Vec<String>,
}

/// The field's default, if it has one and differs from it.
fn default_of<'a>(field: &Field, bench: &Bench<'a>) -> Option<&'a Value> {
    field.path.get(bench.defaults).filter(|&default| *default != field.value)
}

/// One step up or down: about a tenth of the value, in round numbers.
fn nudged(field: &Field, by: i32) -> Option<Value> {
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
        self.typed.is_some()
    }

    fn refresh(&mut self, bench: &Bench) {
        if !self.read.as_ref().is_some_and(|read| Arc::ptr_eq(read, bench.tuned)) {
            self.read = Some(bench.tuned.clone());
            self.fields = catalogue(&bench.tuned.tree());
            self.advice = advice(bench.tuned).iter().map(ToString::to_string).collect();
        }
    }

    /// The fields that have every word of the search in their path; or else in their meaning.
    fn matching(&self, bench: &Bench) -> Vec<&Field> {
        let search = self.search.to_lowercase();
        let fields =
            self.fields.iter().filter(|it| !self.changed_only || default_of(it, bench).is_some());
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

    pub fn key(&mut self, nav: Nav, bench: &Bench) -> Option<Intent> {
        self.refresh(bench);
        self.refusal = None;
        let matching = self.matching(bench);
        let (count, field) =
            (matching.len(), matching.get(self.list.selected).map(|&it| it.clone()));
        if let Some(mut typed) = self.typed.take() {
            match nav {
                Nav::Accept if !typed.is_empty() => {
                    let intent = self.edit(vec![Setting::typed(field?.path, &typed)], bench);
                    self.typed = intent.is_none().then_some(typed);
                    return intent;
                }
                Nav::Accept | Nav::Back => return None,
                _ => type_into(&mut typed, nav),
            }
            self.typed = Some(typed);
            return None;
        }
        let set = |field: Field, value| vec![Setting { path: field.path, value }];
        let settings = match (nav, self.stop) {
            (Nav::Next, _) => {
                self.stop = cycle(Stop::VARIANTS, &self.stop, 1);
                return None;
            }
            (Nav::Accept, Stop::Save) => return Some(Intent::SaveConfig),
            (Nav::Accept, Stop::RevertAll) => differences(&bench.tuned.tree(), bench.defaults)
                .into_iter()
                .filter(|it| !it.value.is_null())
                .collect(),
            (Nav::Accept, Stop::ChangedOnly) => {
                self.changed_only = !self.changed_only;
                return None;
            }
            (Nav::Accept, Stop::Values) if !matches!(field.as_ref()?.range, Range::Choice(_)) => {
                self.typed = Some(String::new());
                return None;
            }
            (Nav::Accept | Nav::Left | Nav::Right, _) => {
                set(field.clone()?, nudged(&field?, nav.sideways().unwrap_or(1))?)
            }
            (Nav::Delete, _) => set(field.clone()?, default_of(&field?, bench)?.clone()),
            _ => {
                self.stop = Stop::Values;
                self.list.steer(nav, count);
                if matches!(nav, Nav::Text(_) | Nav::Backspace) {
                    type_into(&mut self.search, nav);
                    self.list.selected = 0;
                }
                return None;
            }
        };
        self.edit(settings, bench)
    }

    fn edit(&mut self, settings: Vec<Setting>, bench: &Bench) -> Option<Intent> {
        match bench.tuned.with(&settings) {
            Ok(_) => return Some(Intent::Edit(settings)),
            Err(fault) if settings.iter().all(|it| it.path == fault.path) => {
                self.refusal = Some(fault.cause)
            }
            Err(fault) => self.refusal = Some(fault.to_string()),
        }
        None
    }
}

fn type_into(text: &mut String, nav: Nav) {
    match nav {
        Nav::Text(letter) if text.len() < LONGEST_TEXT => text.push(letter),
        Nav::Backspace => drop(text.pop()),
        _ => {}
    }
}
