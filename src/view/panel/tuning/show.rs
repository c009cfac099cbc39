//! Draws the tuning panel.

use egui::{Align2, Color32, RichText, Ui, vec2};
use serde_json::Value;

use super::{Stop, Tuner, layer_of};
use crate::{
    json::{counted, excerpt},
    lab::{Subject, WhatIf, prose},
    scenario::Layer,
    tuning::{Field, Range},
    view::{
        hud::hint,
        keys::Control,
        list::{Nav, Row, Style},
        panel::{Lab, heading, reserve, small},
        theme::{
            self, BLOOD, CLAY, CREAM, FADED, GHOST, GLAZE, GOLD, PALE_CLAY, STAGGER, UMBER, WINDUP,
        },
    },
};

const ROW: f32 = 19.0;
/// The room under the list: for a value's meaning, and for a what-if's table too.
const FOOT: f32 = 200.0;
const FOOT_WITH_TABLE: f32 = 440.0;
const INVITATION: &str = "Change a value while paused to see its last blow again, with a ghost.";

fn unit(field: &Field) -> &str {
    if let Range::Number { unit, .. } = &field.range { unit } else { "" }
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Object(_) | Value::Array(_) => "…".to_owned(),
        Value::String(word) => excerpt(word),
        _ => value.to_string(),
    }
}

/// A value with its unit.
pub fn written(field: &Field) -> String {
    let unit = Some(unit(field)).filter(|it| !["count", "share"].contains(it)).unwrap_or_default();
    format!("{} {unit}", text(&field.value)).trim_end().to_owned()
}

/// How the values that a layer sets are marked.
fn look(layer: Layer) -> (&'static str, Color32) {
    match layer {
        Layer::Default => ("", CREAM),
        Layer::Config => ("□ ", STAGGER),
        Layer::Scenario => ("◆ ", PALE_CLAY),
        Layer::Lesson => ("▲ ", WINDUP),
        Layer::Edit => ("● ", GOLD),
    }
}

/// A value's row. `typed` is what is being typed over it.
fn row(field: &Field, typed: Option<String>, lab: &Lab) -> Row {
    let (mark, colour) = look(layer_of(field, lab));
    let shorter = |path: String, section| path.replace(section, "");
    let name =
        ["enemies.", "weapons.", "attacks."].into_iter().fold(field.path.to_string(), shorter);
    let adjustable = typed.is_none();
    let value = typed.unwrap_or_else(|| written(field));
    Row { colour, adjustable, ..Row::choice(format!("{mark}{name}"), value) }
}

impl Tuner {
    pub fn show(&mut self, ui: &mut Ui, lab: &Lab, focused: bool) -> Option<Nav> {
        self.read.refresh(lab);
        let caret = if focused { "|" } else { "" };
        // Above the list, whose height changes, so that they stay under the hand.
        let pressed = ui.horizontal_wrapped(|ui| self.buttons(ui, focused)).inner;
        self.search_box(ui, caret);

        let foot = if lab.what_if.is_some() { FOOT_WITH_TABLE } else { FOOT };
        let rows = ((ui.available_height() - foot) / ROW).floor().max(3.0);
        let area = reserve(ui, rows * ROW);
        let (mut list, matching) = (self.list, self.matching());
        let row = |index: usize| {
            let typed = self.typed.as_ref().filter(|_| index == self.list.selected);
            row(matching[index], typed.map(|typed| format!("{typed}{caret}")), lab)
        };
        let style = Style { row: ROW, menu: false, focused: focused && self.stop == Stop::Values };
        let clicked = list.show(ui, area.with_max_x(area.max.x - 4.0), style, matching.len(), row);
        self.about(ui, matching.get(list.selected).copied(), lab);
        if clicked.is_some() || list.selected != self.list.selected {
            (self.stop, self.typed) = (Stop::Values, None);
        }
        self.list = list;

        if !focused {
            ui.horizontal(|ui| {
                hint(ui, &lab.keys.cap(Control::Tune), "gives the keys to this panel")
            });
        }
        self.consequences(ui, lab);
        clicked.or(pressed)
    }

    fn search_box(&self, ui: &mut Ui, caret: &str) {
        let (words, colour) = match (self.search.is_empty(), self.typing()) {
            (true, _) => ("Type to search, such as: medusa mass".to_owned(), FADED),
            (_, true) => (self.search.clone(), CREAM),
            _ if self.search_spent => (format!("{}  (type to search afresh)", self.search), FADED),
            (_, false) => (format!("{}{caret}", self.search), CREAM),
        };
        let well = reserve(ui, 22.0);
        let start = well.left_center() + vec2(6.0, 0.0);
        ui.painter().rect_filled(well, 3.0, UMBER);
        ui.painter().text(start, Align2::LEFT_CENTER, words, theme::body(13.0), colour);
    }

    /// The selected value's whole path, its layers, and its meaning or why it was refused.
    fn about(&self, ui: &mut Ui, field: Option<&Field>, lab: &Lab) {
        ui.separator();
        let area = reserve(ui, 108.0);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(area));
        ui.set_clip_rect(area.expand(2.0));
        if let Some(field) = field {
            ui.label(RichText::new(field.path.to_string()).font(theme::strong(12.0)));
            ui.horizontal_wrapped(|ui| self.layers(ui, field, lab));
        }
        match (&self.refusal, field) {
            (Some(cause), _) => small(ui, format!("✗ Refused: {cause}"), BLOOD),
            (None, Some(field)) => small(ui, &field.meaning, FADED),
            (None, None) => small(ui, "No value matches.", FADED),
        }
    }

    fn layers(&self, ui: &mut Ui, field: &Field, lab: &Lab) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, (layer, value)) in lab.draft.sources(&field.path).into_iter().enumerate() {
            if index > 0 {
                small(ui, "→", FADED);
            }
            let (mark, colour) = look(layer);
            small(ui, format!("{mark}{layer} {}", text(value)), colour);
        }
        let now = field.path.get(&self.read.in_the_fight).unwrap_or(&Value::Null);
        if *now != field.value {
            small(ui, format!("· {} on this tick", text(now)), GHOST);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, focused: bool) -> Option<Nav> {
        let mut clicked = None;
        for stop in self.stops() {
            let label = match stop {
                Stop::Values => continue,
                Stop::ChangedOnly => {
                    let mark = if self.changed_only { "●" } else { "○" };
                    format!("{mark} Changed ({})", self.read.edits.len())
                }
                Stop::RevertAll => "Revert all".to_owned(),
                Stop::Save => "Save to config".to_owned(),
                Stop::Undo => "Undo".to_owned(),
                Stop::Redo => "Redo".to_owned(),
                Stop::SaveScenarios => {
                    format!("Save ◆ to config ({})", self.read.scenarios_own.len())
                }
                Stop::Advice => "Next advice".to_owned(),
            };
            if stop == Stop::Undo {
                ui.end_row();
            }
            let (ink, fill) =
                if focused && self.stop == stop { (GLAZE, CLAY) } else { (CREAM, UMBER) };
            if ui.add(egui::Button::new(RichText::new(label).color(ink)).fill(fill)).clicked() {
                (self.stop, self.typed, clicked) = (stop, None, Some(Nav::Accept));
            }
        }
        clicked
    }

    /// What the edits come to: the what-if's table, and advice.
    fn consequences(&self, ui: &mut Ui, lab: &Lab) {
        let advice = &self.read.advice;
        match lab.what_if {
            Some(what_if) => table(ui, what_if, lab),
            None if advice.is_empty() => small(ui, INVITATION, FADED),
            None => ui.add_space(4.0),
        }
        if let Some(index) = self.advice_shown.checked_rem(advice.len()) {
            small(ui, format!("Advice {} of {}: {}", index + 1, advice.len(), advice[index]), GOLD);
        }
    }
}

fn table(ui: &mut Ui, what_if: &WhatIf, lab: &Lab) {
    let (from, until) = (what_if.takes.base.from, what_if.takes.base.until());
    heading(ui, &format!("What if: ticks {from} to {until}, same inputs"));
    let words = match &what_if.subject {
        Subject::Blow(blow) => {
            let short = if what_if.is_cut_short() { " The recording ends mid-slide." } else { "" };
            format!("{}, on tick {}.{short}", prose::blow(blow, lab.timeline.sim()), blow.tick)
        }
        Subject::NoBlow(0) => "No blow has landed yet.".to_owned(),
        Subject::NoBlow(tried) => {
            format!("No recent blow is changed ({} tried).", counted(*tried, "blow"))
        }
    };
    small(ui, words, GHOST);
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
