//! A few words on a black ribbon: a wave's name, an outcome, a notice.

use egui::{Align, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, text::LayoutJob, vec2};

use super::theme::{self, CREAM, GLAZE, PALE_CLAY, faded};

const WIDEST: f32 = 720.0;
const PADDING: Vec2 = vec2(18.0, 7.0);

/// A headline, and a line of text under it. Either may be empty.
pub struct Banner {
    /// In large type.
    pub headline: String,
    /// In small type.
    pub text: String,
    /// The headline's colour, or the text's if there is no headline.
    pub colour: Color32,
}

impl Banner {
    /// A headline over some text.
    pub fn new(headline: impl Into<String>, text: impl Into<String>, colour: Color32) -> Self {
        Self { headline: headline.into(), text: text.into(), colour }
    }

    /// Text with no headline.
    pub fn plain(text: &str, colour: Color32) -> Self {
        Self::new("", text, colour)
    }

    /// Paints it with the middle of its top edge at `top`, and says what it covers.
    pub fn paint(&self, painter: &Painter, top: Pos2, opacity: f32) -> Rect {
        let width = (painter.clip_rect().width() - 80.0).min(WIDEST);
        let ink = if self.headline.is_empty() { self.colour } else { CREAM };
        let lines = [
            (&self.headline, theme::heading(22.0), self.colour),
            (&self.text, theme::body(14.0), ink),
        ];
        let (mut galleys, mut size) = (Vec::new(), Vec2::ZERO);
        for (text, font, colour) in lines.into_iter().filter(|(text, ..)| !text.is_empty()) {
            let job = LayoutJob::simple(text.clone(), font, colour, width);
            let galley = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
            let offset = Vec2::Y * (PADDING.y + size.y);
            size = vec2(size.x.max(galley.size().x), size.y + galley.size().y);
            galleys.push((top + offset, galley));
        }
        let size = size + 2.0 * PADDING;
        let rect = Rect::from_min_size(top - Vec2::X * size.x / 2.0, size);
        let mut painter = painter.clone();
        painter.set_opacity(opacity.clamp(0.0, 1.0));
        let edge = Stroke::new(1.0, PALE_CLAY);
        painter.rect(rect, 2.0, faded(GLAZE, 0.92), edge, StrokeKind::Inside);
        galleys.into_iter().for_each(|(at, galley)| painter.galley(at, galley, self.colour));
        rect
    }
}
