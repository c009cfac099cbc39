//! Under the fight: the keys, the overlays' legend, and a lesson's words.

use egui::{Color32, Context, Margin, RichText, Sense, Stroke, TopBottomPanel, Ui, vec2};

use crate::view::{
    banner::Banner,
    keys::{Bindings, Control},
    overlay::{Overlay, Overlays, legend},
    theme::{self, CREAM, FADED, GLAZE, UMBER, faded},
};

const KEY: Color32 = Color32::from_rgb(0x4a, 0x37, 0x2c);
const HINTS: [(Control, &str); 17] = [
    (Control::Attack, "light"),
    (Control::Heavy, "heavy"),
    (Control::Dash, "dash"),
    (Control::KeepAim, "keep aim"),
    (Control::NextWeapon, "next weapon"),
    (Control::Restart, "restart"),
    (Control::Pause, "pause"),
    (Control::StepBack, "tick back"),
    (Control::StepForward, "tick on"),
    (Control::PreviousHit, "last hit"),
    (Control::Lab, "lab"),
    (Control::Tune, "tune"),
    (Control::Moves, "moves"),
    (Control::Sandbox, "sandbox"),
    (Control::SaveReplay, "save replay"),
    (Control::CopyLink, "link"),
    (Control::Help, "all keys"),
];

/// A key, drawn as one.
pub fn keycap(ui: &mut Ui, cap: &str) {
    let text = ui.painter().layout_no_wrap(cap.to_owned(), theme::strong(10.5), CREAM);
    let size = vec2((text.size().x + 6.0).max(15.0), 15.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    // A lip rather than an outline, which would take four times the triangles in every frame.
    ui.painter().hline(rect.x_range().shrink(1.0), rect.max.y, Stroke::new(1.0, faded(FADED, 0.6)));
    ui.painter().rect_filled(rect, 2.0, KEY);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, CREAM);
}

/// A key and what it does.
pub fn hint(ui: &mut Ui, cap: &str, meaning: &str) {
    keycap(ui, cap);
    ui.label(RichText::new(meaning).font(theme::body(11.5)).color(FADED));
    ui.add_space(5.0);
}

/// The bar along the bottom: the keys, and the overlays' legend. Says which overlay was clicked.
/// While a panel has the keys, `panels` lists its own.
pub fn key_bar(
    context: &Context,
    keys: &Bindings,
    panels: Option<Vec<(String, &str)>>,
    overlays: &Overlays,
) -> Option<Overlay> {
    let frame = egui::Frame::NONE.fill(GLAZE).inner_margin(Margin::symmetric(10, 2));
    let bar = TopBottomPanel::bottom("keys").frame(frame).show_separator_line(false);
    let shown = bar.show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            if let Some(hints) = panels {
                return hints.iter().for_each(|(cap, meaning)| hint(ui, cap, meaning));
            }
            hint(ui, &keys.walking_caps(), "walk");
            HINTS.into_iter().for_each(|(control, meaning)| hint(ui, &keys.cap(control), meaning));
            hint(ui, "Esc", "menu");
        });
        ui.horizontal_wrapped(|ui| legend::draw(ui, overlays, keys)).inner
    });
    shown.inner
}

/// A lesson's words, in a strip of their own, with the keys that it answers to.
/// `next` says what the key that takes over does now.
pub fn caption(context: &Context, words: &Banner, next: &str, keys: &Bindings) {
    let frame = egui::Frame::NONE.fill(UMBER).inner_margin(Margin::symmetric(16, 8));
    let strip = TopBottomPanel::bottom("caption").min_height(86.0).frame(frame);
    strip.show_separator_line(false).show(context, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&words.headline).font(theme::heading(18.0)).color(words.colour));
            ui.add_space(14.0);
            hint(ui, &keys.cap(Control::Flip), "flip the rule");
            hint(ui, &keys.cap(Control::TakeOver), next);
        });
        ui.label(RichText::new(&words.text).font(theme::body(15.0)));
    });
}
