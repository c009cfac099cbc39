//! Every tuning value, searchable and editable. The list comes from the config types.

use std::sync::Arc;

use egui::{Align2, Rect, RichText, Sense, Ui, vec2};
use serde_json::Value;
use strum::VariantArray;

use super::{Bench, Intent, heading, small};
use crate::{
    lab::{Comparison, advice},
    tuning::{Field, Range, Rules, Setting, catalogue, differences, units::plain},
    view::{
        hud::hint,
        keys::Control,
        list::{List, Nav, Row, Style, cycle},
        theme::{self, BLOOD, CLAY, CREAM, FADED, GHOST, GLAZE, GOLD, UMBER},
    },
};

const ROW: f32 = 19.0;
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
pub(super) struct Tuner {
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

fn unit(field: &Field) -> &str {
    if let Range::Number { unit, .. } = &field.range { unit } else { "" }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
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

    pub fn show(&mut self, ui: &mut Ui, bench: &Bench, focused: bool) -> Option<Nav> {
        self.refresh(bench);
        let caret = if focused { "|" } else { "" };
        let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        ui.painter().rect_filled(well, 3.0, UMBER);
        let (search, colour) = match (self.search.is_empty(), self.typing()) {
            (true, _) => ("Type to search, such as: medusa mass".to_owned(), FADED),
            (_, typing) => (format!("{}{}", self.search, if typing { "" } else { caret }), CREAM),
        };
        ui.painter().text(
            well.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            search,
            theme::body(13.0),
            colour,
        );

        let rows = ((ui.available_height() - if bench.what_if.is_some() { 420.0 } else { 230.0 })
            / ROW)
            .floor()
            .max(3.0);
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width() - 4.0, rows * ROW), Sense::hover());
        let mut list = self.list;
        let matching = self.matching(bench);
        let row = |index: usize| {
            let (field, typed) =
                (matching[index], self.typed.as_ref().filter(|_| index == self.list.selected));
            let value = typed.map_or_else(
                || format!("{} {}", text(&field.value), unit(field)),
                |typed| format!("{typed}{caret}"),
            );
            let (mark, colour) =
                if default_of(field, bench).is_some() { ("● ", GOLD) } else { ("", CREAM) };
            let name = field
                .path
                .to_string()
                .replace("enemies.", "")
                .replace("weapons.", "")
                .replace("attacks.", "");
            Row {
                colour,
                adjustable: typed.is_none(),
                ..Row::choice(format!("{mark}{name}"), value.trim_end())
            }
        };
        let style = Style { row: ROW, menu: false, focused: focused && self.stop == Stop::Values };
        let mut clicked = list.show(ui, area, style, matching.len(), row);
        self.about(ui, matching.get(list.selected).copied(), bench, focused);
        if clicked.is_some() || list.selected != self.list.selected {
            (self.stop, self.typed) = (Stop::Values, None);
        }
        self.list = list;
        clicked = clicked.or(ui.horizontal(|ui| self.buttons(ui, bench, focused)).inner);
        match bench.what_if {
            Some(what_if) => table(ui, what_if),
            None if !self.advice.is_empty() => heading(ui, "Advice"),
            None => small(
                ui,
                "Change a value while paused to see the last seconds again, as a ghost.",
                FADED,
            ),
        }
        if let Some((first, rest)) = self.advice.split_first() {
            let more = if rest.is_empty() {
                String::new()
            } else {
                format!(" ({} more in agon check)", rest.len())
            };
            small(ui, format!("{first}{more}"), GOLD);
        }
        clicked
    }

    fn about(&self, ui: &mut Ui, field: Option<&Field>, bench: &Bench, focused: bool) {
        ui.separator();
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 88.0), Sense::hover());
        let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(area));
        inner.set_clip_rect(Rect::expand(area, 2.0));
        match field {
            None => small(&mut inner, "No value matches.", FADED),
            Some(field) => {
                let default = default_of(field, bench)
                    .map_or(String::new(), |it| format!("  (default {})", text(it)));
                inner.label(
                    RichText::new(format!("{}{default}", field.path)).font(theme::strong(12.0)),
                );
                match &self.refusal {
                    Some(cause) => small(&mut inner, format!("✗ Refused: {cause}"), BLOOD),
                    None => small(&mut inner, &field.meaning, FADED),
                }
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let hints: &[(&str, &str)] = match (focused, self.typing()) {
                (false, _) => &[(&bench.keys.cap(Control::Tune), "gives the keys to this panel")],
                (_, true) => &[("Enter", "set"), ("Esc", "cancel")],
                _ => &[
                    ("← →", "nudge"),
                    ("Enter", "type"),
                    ("Del", "revert"),
                    ("Tab", "more"),
                    ("Esc", "leave"),
                ],
            };
            hints.iter().for_each(|(cap, meaning)| hint(ui, cap, meaning));
        });
    }

    fn buttons(&mut self, ui: &mut Ui, bench: &Bench, focused: bool) -> Option<Nav> {
        let changed = self.fields.iter().filter(|it| default_of(it, bench).is_some()).count();
        let only = format!("{} Changed ({changed})", if self.changed_only { "●" } else { "○" });
        let mut clicked = None;
        for (stop, label) in [
            (Stop::ChangedOnly, &*only),
            (Stop::RevertAll, "Revert all"),
            (Stop::Save, "Save to config"),
        ] {
            let (ink, fill) =
                if focused && self.stop == stop { (GLAZE, CLAY) } else { (CREAM, UMBER) };
            if ui.add(egui::Button::new(RichText::new(label).color(ink)).fill(fill)).clicked() {
                (self.stop, self.typed, clicked) = (stop, None, Some(Nav::Accept));
            }
        }
        clicked
    }
}

fn type_into(text: &mut String, nav: Nav) {
    match nav {
        Nav::Text(letter) if text.len() < LONGEST_TEXT => text.push(letter),
        Nav::Backspace => drop(text.pop()),
        _ => {}
    }
}

fn table(ui: &mut Ui, what_if: &Comparison) {
    heading(
        ui,
        &format!("What if: ticks {} to {}, same inputs", what_if.base.from, what_if.base.until()),
    );
    egui::Grid::new("what if")
        .min_col_width(62.0)
        .min_row_height(14.0)
        .spacing(vec2(6.0, 1.0))
        .show(ui, |ui| {
            [("", FADED), ("was", FADED), ("ghost", GHOST), ("change", FADED)]
                .into_iter()
                .for_each(|(name, colour)| small(ui, name, colour));
            ui.end_row();
            for measure in what_if.measures() {
                let [base, changed, change] = measure.columns();
                let colour = if change.is_empty() { FADED } else { CREAM };
                small(ui, measure.label(), colour);
                small(ui, base, colour);
                small(ui, changed, if change.is_empty() { FADED } else { GHOST });
                small(ui, change, GOLD);
                ui.end_row();
            }
        });
}
