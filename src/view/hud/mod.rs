//! What is shown round a fight: health, weapons, keys, boss bars and banners.

mod announcements;
mod bottom;
mod top;

use egui::{Color32, Painter, Rect};

pub use announcements::announcements;
pub use bottom::{Hints, caption, hint, key_bar, keycap};
pub use top::{Heading, top_bar};

use super::theme::UMBER;

/// A bar that is filled from the left.
pub(super) fn meter(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    let filled = rect.with_max_x(rect.min.x + rect.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(rect, 2.0, UMBER);
    painter.rect_filled(filled, 2.0, colour);
}
