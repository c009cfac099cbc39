//! Draws the tuning panel.

use egui::{Align2, Color32, RichText, Ui, vec2};
use serde_json::Value;

use super::{Stop, Tuner, layer_of};
use crate::{
    json::excerpt,
    scenario::Layer,
    tuning::{Field, Range},
    view::{
        hud::hint,
        keys::Control,
        list::{Nav, Row, Style},
        panel::{Lab, reserve, small},
        theme::{
            self, BLOOD, CLAY, CREAM, FADED, GHOST, GLAZE, GOLD, PALE_CLAY, STAGGER, UMBER, WINDUP,
        },
    },
};

const ROW: f32 = 19.0;
/// The room under the list: for a value's meaning, and for a what-if's table too.
const FOOT: f32 = 200.0;
const FOOT_WITH_TABLE: f32 = 470.0;
const INVITATION: &str = "Change a value while paused to see its last blow again, with a ghost. Or pull the gold end of its slide, and the value follows.";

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
        let picked = matching.get(list.selected).copied();
        self.about(ui, picked, lab);
        self.picked = picked.cloned();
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
    fn consequences(&mut self, ui: &mut Ui, lab: &Lab) {
        match lab.what_if {
            Some(what_if) => self.table(ui, what_if, lab),
            None if self.wanted.is_some() => self.question(ui),
            None if self.read.advice.is_empty() => small(ui, INVITATION, FADED),
            None => ui.add_space(4.0),
        }
        let advice = &self.read.advice;
        if let Some(index) = self.advice_shown.checked_rem(advice.len()) {
            small(ui, format!("Advice {} of {}: {}", index + 1, advice.len(), advice[index]), GOLD);
        }
    }
}
