//! A row of small buttons, one of which is picked: attempts, or waves.

use egui::{Color32, Rect, Sense, Ui, vec2};

use crate::view::theme::{self, CLAY, GLAZE, UMBER};

const GAP: f32 = 3.0;

/// Draws as many as fit in `area` round the picked one, each up to `width` wide, and says which was
/// clicked. `label` gives the words of one, and their colour.
pub(super) fn show(
    ui: &Ui,
    (area, width): (Rect, f32),
    (picked, count): (usize, usize),
    label: impl Fn(usize) -> (String, Color32),
) -> Option<usize> {
    // They narrow by up to a third before any is left out.
    let width = ((area.width() + GAP) / count as f32 - GAP).floor().clamp(width / 1.5, width);
    let fit = (((area.width() + GAP) / (width + GAP)) as usize).max(1);
    let first = picked.saturating_sub(fit / 2).min(count.saturating_sub(fit));
    let mut clicked = None;
    for index in first..count.min(first + fit) {
        let corner = area.min + vec2((width + GAP) * (index - first) as f32, 0.0);
        let rect = Rect::from_min_size(corner, vec2(width, area.height()));
        // The chip at either end counts those beyond it, and leads to the nearest of them.
        let (before, after) = (index, count - 1 - index);
        let (words, colour) = match index - first {
            _ if index == picked => label(index),
            0 if before > 0 => (format!("◀ {} more", before + 1), theme::FADED),
            place if place + 1 == fit && after > 0 => {
                (format!("{} more ▶", after + 1), theme::FADED)
            }
            _ => label(index),
        };
        let (fill, ink) = if index == picked { (CLAY, GLAZE) } else { (UMBER, colour) };
        let mut job = egui::text::LayoutJob::simple_singleline(words, theme::strong(11.5), ink);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width - 2.0 * GAP);
        let words = ui.painter().layout_job(job);
        ui.painter().rect_filled(rect, 2.0, fill);
        ui.painter().galley(rect.center() - words.size() / 2.0, words, ink);
        if ui.interact(rect, ui.id().with(("chip", index)), Sense::click()).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}
