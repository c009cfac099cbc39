//! Under the fight: the keys, the overlays' legend, and a lesson's words.

use egui::{Color32, Context, Margin, RichText, Sense, Stroke, TopBottomPanel, Ui, vec2};

use crate::sim::Player;
use crate::view::{
    banner::Banner,
    keys::{Caps, Control, Device},
    overlay::{Overlay, Overlays, legend},
    theme::{self, CREAM, FADED, GLAZE, UMBER, faded},
};

const KEY: Color32 = Color32::from_rgb(0x4a, 0x37, 0x2c);
/// The hints for the lab's controls, while it is open.
const LAB: [(Control, &str); 9] = [
    (Control::Restart, "restart"),
    (Control::Tune, "tune"),
    (Control::Moves, "moves"),
    (Control::Sandbox, "sandbox"),
    (Control::Undo, "undo"),
    (Control::SaveReplay, "save replay"),
    (Control::CopyLink, "link"),
    (Control::OverlayMenu, "overlays"),
    (Control::Help, "all keys"),
];

/// Which hints the bar has.
pub enum Hints<'a> {
    /// The few that matter to this player just now.
    Playing(&'a Player),
    /// Those, and the lab's.
    Lab(&'a Player),
    /// Those of the panel that has the keys.
    Panel(Vec<(String, &'a str)>),
}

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
pub fn key_bar(
    context: &Context,
    keys: &Caps,
    hints: Hints,
    overlays: &Overlays,
) -> Option<Overlay> {
    let frame = egui::Frame::NONE.fill(GLAZE).inner_margin(Margin::symmetric(10, 2));
    let bar = TopBottomPanel::bottom("keys").frame(frame).show_separator_line(false);
    let roomy = !theme::is_cramped(context);
    let whole_legend = roomy && !matches!(hints, Hints::Playing(_));
    let shown = bar.show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        let first = ui.horizontal_wrapped(|ui| {
            match &hints {
                Hints::Panel(own) => own.iter().for_each(|(cap, meaning)| hint(ui, cap, meaning)),
                Hints::Lab(player) if roomy => fight_hints(ui, player, &LAB, keys),
                Hints::Playing(player) | Hints::Lab(player) => fight_hints(ui, player, &[], keys),
            }
            let brief = !whole_legend && !matches!(hints, Hints::Panel(_));
            brief.then(|| legend::draw(ui, overlays, false, keys))?
        });
        let second = whole_legend
            .then(|| ui.horizontal_wrapped(|ui| legend::draw(ui, overlays, true, keys)));
        first.inner.or(second.and_then(|it| it.inner))
    });
    shown.inner
}

fn fight_hints(ui: &mut Ui, player: &Player, more: &[(Control, &str)], keys: &Caps) {
    hint(ui, &keys.walking(), "walk");
    let pad = keys.device == Device::Pad;
    if pad {
        hint(ui, "Right stick", "aim");
    }
    let upgraded = player.arsenal.iter().any(|it| it.weapon == player.weapon && it.upgraded);
    let own = [
        Some((Control::Attack, "light")),
        upgraded.then_some((Control::Heavy, "heavy")),
        Some((Control::Dash, "dash")),
        (player.arsenal.len() > 1).then_some((Control::NextWeapon, "weapon")),
        (!pad).then_some((Control::Lab, "lab")),
    ];
    let all = own.iter().flatten().chain(more).chain([&(Control::Commands, "commands")]);
    all.for_each(|&(control, meaning)| hint(ui, &keys.cap(control), meaning));
    hint(ui, keys.menu(), "menu");
}

/// A lesson's words, in a strip of their own, with the keys that it answers to.
/// `next` says what the key that takes over does now.
pub fn caption(context: &Context, words: &Banner, next: &str, keys: &Caps) {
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
