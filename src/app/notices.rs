//! Messages that are shown over the game for a while. None hides another.

use egui::{Context, Id, LayerId, Order, Painter, Pos2, Rect, pos2};

use crate::view::{
    banner::Banner,
    theme::{BLOOD, CREAM, FADED},
};

/// In seconds: long enough for a few words, and for a few lines.
const GLANCE: f32 = 4.0;
const READING: f32 = 12.0;
const FADE: f32 = 0.33;
/// The room under each message, in points.
const GAP: f32 = 5.0;
/// This many are on the screen at once. The others wait their turn.
const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Answer,
    News,
    Warning,
}

struct Notice {
    text: String,
    sort: Sort,
    seconds_left: f32,
}

/// The messages that have yet to be read, oldest first.
#[derive(Default)]
pub struct Notices {
    queue: Vec<Notice>,
    /// Why the config folder, as last saved, is not in use. It stays until that is mended.
    pub(super) config_error: Option<String>,
}

impl Notices {
    fn post(&mut self, text: String, sort: Sort, seconds_left: f32) {
        self.queue
            .retain(|old| old.text != text && (old.sort, sort) != (Sort::Answer, Sort::Answer));
        // An answer is of no use late.
        let place = if sort == Sort::Answer { 0 } else { self.queue.len() };
        self.queue.insert(place, Notice { text, sort, seconds_left });
    }

    /// Says where a key has led. The next such answer outdates it.
    pub fn answer(&mut self, text: impl ToString) {
        self.post(text.to_string(), Sort::Answer, GLANCE);
    }

    /// Says what has been done.
    pub fn tell(&mut self, text: impl ToString) {
        self.post(text.to_string(), Sort::News, GLANCE);
    }

    /// Shows a result for good.
    pub fn report(&mut self, text: impl ToString) {
        self.post(text.to_string(), Sort::News, f32::INFINITY);
    }

    /// Says what has not been done, or not as it was asked for.
    pub fn warn(&mut self, text: impl ToString) {
        self.post(text.to_string(), Sort::Warning, READING);
    }

    /// Every message, those that wait too.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.config_error.iter().chain(self.queue.iter().map(|it| &it.text)).map(String::as_str)
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.queue.iter_mut().take(MOST_SHOWN).for_each(|it| it.seconds_left -= seconds);
        self.queue.retain(|it| it.seconds_left > 0.0);
    }

    /// Stacks them from the bottom of an area up.
    pub(super) fn show(&self, context: &Context, area: Rect) {
        let layer = LayerId::new(Order::Tooltip, Id::new("notices"));
        let painter = Painter::new(context.clone(), layer, area);
        let shown = self.queue.iter().take(MOST_SHOWN).map(|it| {
            let colour = if it.sort == Sort::Warning { BLOOD } else { CREAM };
            (Banner::plain(&it.text, colour), it.seconds_left / FADE)
        });
        let waiting = self.queue.len().checked_sub(MOST_SHOWN).filter(|&count| count > 0);
        let more =
            waiting.map(|count| (Banner::plain(&format!("{count} more to come"), FADED), 1.0));
        let config_error = self.config_error.iter().map(|text| (Banner::plain(text, BLOOD), 1.0));
        let mut bottom = area.max.y;
        for (banner, opacity) in config_error.chain(shown).chain(more) {
            // Drawn unseen first, to learn its height.
            bottom -= banner.paint(&painter, Pos2::ZERO, 0.0).height() + GAP;
            banner.paint(&painter, pos2(area.center().x, bottom), opacity);
        }
    }
}
