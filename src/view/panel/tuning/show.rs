//! Draws the tuning panel.

use egui::{Align2, RichText, Ui, vec2};
use serde_json::Value;

use super::{Stop, Tuner, default_of};
use crate::{
    lab::Comparison,
    tuning::{Field, Range},
    view::{
        hud::hint,
        keys::Control,
        list::{Nav, Row, Style},
        panel::{Bench, heading, reserve, small},
        theme::{self, BLOOD, CLAY, CREAM, FADED, GHOST, GLAZE, GOLD, UMBER},
    },
};

const ROW: f32 = 19.0;
/// The room under the list: for a value's meaning and the buttons, and for a what-if's table too.
const FOOT: f32 = 230.0;
const FOOT_WITH_TABLE: f32 = 420.0;
const INVITATION: &str = "Change a value while paused to see the last seconds again, as a ghost.";

fn unit(field: &Field) -> &str {
    if let Range::Number { unit, .. } = &field.range { unit } else { "" }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A value's row. `typed` is what is being typed over it.
fn row(field: &Field, typed: Option<String>, bench: &Bench) -> Row {
    let changed = default_of(field, bench).is_some();
    let (mark, colour) = if changed { ("● ", GOLD) } else { ("", CREAM) };
    let shorter = |path: String, section| path.replace(section, "");
    let name =
        ["enemies.", "weapons.", "attacks."].into_iter().fold(field.path.to_string(), shorter);
    let adjustable = typed.is_none();
    let value = typed.unwrap_or_else(|| format!("{} {}", text(&field.value), unit(field)));
    Row { colour, adjustable, ..Row::choice(format!("{mark}{name}"), value.trim_end()) }
}

impl Tuner {
    pub fn show(&mut self, ui: &mut Ui, bench: &Bench, focused: bool) -> Option<Nav> {
        self.refresh(bench);
        let caret = if focused { "|" } else { "" };
        self.search_box(ui, caret);

        let foot = if bench.what_if.is_some() { FOOT_WITH_TABLE } else { FOOT };
        let rows = ((ui.available_height() - foot) / ROW).floor().max(3.0);
        let area = reserve(ui, rows * ROW);
        let (mut list, matching) = (self.list, self.matching(bench));
        let row = |index: usize| {
            let typed = self.typed.as_ref().filter(|_| index == self.list.selected);
            row(matching[index], typed.map(|typed| format!("{typed}{caret}")), bench)
        };
        let style = Style { row: ROW, menu: false, focused: focused && self.stop == Stop::Values };
        let clicked = list.show(ui, area.with_max_x(area.max.x - 4.0), style, matching.len(), row);
        self.about(ui, matching.get(list.selected).copied(), bench);
        self.hints(ui, bench, focused);
        if clicked.is_some() || list.selected != self.list.selected {
            (self.stop, self.typed) = (Stop::Values, None);
        }
        self.list = list;

        let pressed = ui.horizontal(|ui| self.buttons(ui, bench, focused)).inner;
        self.consequences(ui, bench);
        clicked.or(pressed)
    }

    fn search_box(&self, ui: &mut Ui, caret: &str) {
        let (words, colour) = match (self.search.is_empty(), self.typing()) {
            (true, _) => ("Type to search, such as: medusa mass".to_owned(), FADED),
            (_, true) => (self.search.clone(), CREAM),
            (_, false) => (format!("{}{caret}", self.search), CREAM),
        };
        let well = reserve(ui, 22.0);
        let start = well.left_center() + vec2(6.0, 0.0);
        ui.painter().rect_filled(well, 3.0, UMBER);
        ui.painter().text(start, Align2::LEFT_CENTER, words, theme::body(13.0), colour);
    }

    /// The selected value's whole path, and its meaning or why it was refused.
    fn about(&self, ui: &mut Ui, field: Option<&Field>, bench: &Bench) {
        ui.separator();
        let area = reserve(ui, 88.0);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(area));
        ui.set_clip_rect(area.expand(2.0));
        let Some(field) = field else { return small(ui, "No value matches.", FADED) };
        let default = default_of(field, bench).map(|it| format!("  (default {})", text(it)));
        let name = format!("{}{}", field.path, default.unwrap_or_default());
        ui.label(RichText::new(name).font(theme::strong(12.0)));
        match &self.refusal {
            Some(cause) => small(ui, format!("✗ Refused: {cause}"), BLOOD),
            None => small(ui, &field.meaning, FADED),
        }
    }

    fn hints(&self, ui: &mut Ui, bench: &Bench, focused: bool) {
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

    /// What the edits come to: the what-if's table, and advice.
    fn consequences(&self, ui: &mut Ui, bench: &Bench) {
        match bench.what_if {
            Some(what_if) => table(ui, what_if),
            None if self.advice.is_empty() => small(ui, INVITATION, FADED),
            None => heading(ui, "Advice"),
        }
        match self.advice.as_slice() {
            [] => {}
            [only] => small(ui, only, GOLD),
            [first, rest @ ..] => {
                small(ui, format!("{first} ({} more in agon check)", rest.len()), GOLD);
            }
        }
    }
}

fn table(ui: &mut Ui, what_if: &Comparison) {
    let (from, until) = (what_if.base.from, what_if.base.until());
    heading(ui, &format!("What if: ticks {from} to {until}, same inputs"));
    let grid = egui::Grid::new("what if").min_col_width(62.0).min_row_height(14.0);
    grid.spacing(vec2(6.0, 1.0)).show(ui, |ui| {
        for (name, colour) in [("", FADED), ("was", FADED), ("ghost", GHOST), ("change", FADED)] {
            small(ui, name, colour);
        }
        ui.end_row();
        for measure in what_if.measures() {
            let [base, changed, change] = measure.columns();
            let (plain, ghost) = if change.is_empty() { (FADED, FADED) } else { (CREAM, GHOST) };
            small(ui, measure.label(), plain);
            small(ui, base, plain);
            small(ui, changed, ghost);
            small(ui, change, GOLD);
            ui.end_row();
        }
    });
}
