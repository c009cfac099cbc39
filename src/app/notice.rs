//! Messages that are shown over the game for a while.

use egui::{Context, Id, LayerId, Order, Painter, Pos2, pos2};

use super::App;
use crate::view::{
    banner::Banner,
    theme::{BLOOD, CREAM},
};

/// In seconds: long enough for a few words, and for a few lines.
const GLANCE: f32 = 4.0;
const READING: f32 = 12.0;
const FADE: f32 = 0.33;
/// The room under each message, in points.
const GAP: f32 = 5.0;

pub(super) struct Notice {
    pub text: String,
    is_error: bool,
    seconds_left: f32,
}

impl Notice {
    /// Lets time pass, and says whether that was the last of it.
    pub fn ages_out(&mut self, seconds: f32) -> bool {
        self.seconds_left -= seconds;
        self.seconds_left <= 0.0
    }
}

impl App {
    fn post(&mut self, text: impl ToString, is_error: bool, seconds_left: f32) {
        self.notice = Some(Notice { text: text.to_string(), is_error, seconds_left });
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, text: impl ToString) {
        self.post(text, false, GLANCE);
    }

    /// Shows a message until the next one.
    pub fn notify_for_long(&mut self, text: impl ToString) {
        self.post(text, false, f32::INFINITY);
    }

    /// Shows an error for long enough to read.
    pub fn complain(&mut self, text: impl ToString) {
        self.post(text, true, READING);
    }

    /// Stacks the notice and the config's error, from the bottom of the view up.
    pub(super) fn show_notices(&self, context: &Context) {
        let area =
            if self.menus.is_empty() { self.canvas.camera.view } else { context.screen_rect() };
        let layer = LayerId::new(Order::Tooltip, Id::new("notices"));
        let painter = Painter::new(context.clone(), layer, area);
        let notice = self.notice.as_ref().map(|it| {
            (
                Banner::plain(&it.text, if it.is_error { BLOOD } else { CREAM }),
                it.seconds_left / FADE,
            )
        });
        let config_error = self.config_error.as_ref().map(|text| (Banner::plain(text, BLOOD), 1.0));
        let mut bottom = area.max.y;
        for (banner, opacity) in notice.into_iter().chain(config_error) {
            // Drawn unseen first, to learn its height.
            bottom -= banner.paint(&painter, Pos2::ZERO, 0.0).height() + GAP;
            banner.paint(&painter, pos2(area.center().x, bottom), opacity);
        }
    }
}
