//! The legend: each overlay's key, and what its marks mean while it is on.

use egui::{RichText, Ui};
use strum::VariantArray;

use super::{Overlay, Overlays};
use crate::view::{
    hud::keycap,
    keys::{Bindings, Control},
    theme::{self, FADED, faded},
};

fn meaning(overlay: Overlay) -> &'static str {
    match overlay {
        Overlay::Knockback => "◆ source, dashed ring predicted, solid actual",
        Overlay::Stagger => "whole ring, ▶ owns the body",
        Overlay::Freeze => "broken ring",
        Overlay::Velocity => "0.25 s ahead",
        Overlay::Ranges => "solid in range",
        Overlay::Ai => "✗ refused",
        _ => "",
    }
}

/// Draws the legend on one line, and says which overlay was clicked.
pub fn draw(ui: &mut Ui, on: &Overlays, keys: &Bindings) -> Option<Overlay> {
    // The first three meanings fill the line; with more on, there is room only for the short ones.
    let room = on.len() <= 4;
    let mut clicked = None;
    keycap(ui, &keys.cap(Control::AllOverlays));
    ui.label(RichText::new("all").font(theme::body(11.5)).color(FADED));
    for &overlay in Overlay::VARIANTS {
        ui.add_space(3.0);
        keycap(ui, &keys.cap(Control::showing(overlay)));
        let name = match on.contains(&overlay) {
            true => RichText::new(overlay.to_string())
                .font(theme::strong(11.5))
                .color(overlay.colour())
                .underline(),
            false => {
                RichText::new(overlay.to_string()).font(theme::body(11.5)).color(faded(FADED, 0.8))
            }
        };
        if ui.add(egui::Label::new(name).sense(egui::Sense::click())).clicked() {
            clicked = Some(overlay);
        }
        if on.contains(&overlay)
            && !meaning(overlay).is_empty()
            && (room || overlay > Overlay::Knockback)
        {
            ui.label(
                RichText::new(meaning(overlay))
                    .font(theme::body(10.5))
                    .color(faded(overlay.colour(), 0.8)),
            );
        }
    }
    clicked
}
