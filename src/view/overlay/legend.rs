//! The legend: each overlay's key, and what its marks mean while it is on.

use egui::{RichText, Ui};
use strum::VariantArray;

use super::{Overlay, Overlays};
use crate::view::{
    hud::keycap,
    keys::{Caps, Control},
    theme::{self, FADED, faded},
};

impl Overlay {
    /// What its marks mean, where they need telling.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Knockback => "◆ source, dashed ring predicted, solid actual",
            Self::Stagger => "whole ring, ▶ owns the body",
            Self::Freeze => "broken ring",
            Self::Velocity => "0.25 s ahead",
            Self::Ranges => "solid in range",
            Self::Ai => "✗ refused",
            _ => "",
        }
    }
}

/// Draws the legend on one line, and says which overlay was clicked. No name moves when one is.
/// Unless it is `whole`, it has only those of the first launch, and their meanings only on hover.
pub fn draw(ui: &mut Ui, on: &Overlays, whole: bool, keys: &Caps) -> Option<Overlay> {
    let (mut clicked, mut hovered, first) = (None, None, Overlay::first_launch());
    let by_pad = keys.button(Control::AllOverlays).is_some();
    if whole || by_pad {
        keycap(ui, &keys.cap(Control::AllOverlays));
        ui.label(RichText::new("all").font(theme::body(11.5)).color(FADED));
    }
    for &overlay in Overlay::VARIANTS.iter().filter(|it| whole || first.contains(it)) {
        ui.add_space(3.0);
        if !by_pad {
            keycap(ui, &keys.cap(Control::showing(overlay)));
        }
        let name = RichText::new(overlay.to_string()).font(theme::body(11.5));
        let name = match on.contains(&overlay) {
            true => name.color(overlay.colour()).underline(),
            false => name.color(faded(FADED, 0.8)),
        };
        let response = ui.add(egui::Label::new(name).sense(egui::Sense::click()));
        clicked = clicked.or(response.clicked().then_some(overlay));
        hovered = hovered.or(response.hovered().then_some(overlay));
    }
    // The meanings come last, for as far as there is room.
    for overlay in hovered.iter().chain(on.iter().filter(|&&it| whole && Some(it) != hovered)) {
        let colour = faded(overlay.colour(), 0.8);
        let words =
            ui.painter().layout_no_wrap(overlay.meaning().into(), theme::body(10.5), colour);
        if !words.is_empty() && words.size().x + 10.0 < ui.available_size_before_wrap().x {
            ui.add_space(4.0);
            ui.label(words);
        }
    }
    clicked
}
