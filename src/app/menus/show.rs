//! Lays out the open menu.

use egui::{Area, Context, Id, Order, Rect, Sense, Ui, vec2};

use super::Page;
use crate::{
    app::{App, captions::Summary},
    view::{
        list::{Nav, Style},
        menu,
    },
};

/// The width of the rows, and the room for a note under them.
const WIDTH: f32 = 470.0;
const NOTE: f32 = 48.0;
/// A menu with more rows than the first packs them closer, and with more than the second scrolls.
const ROOMY: usize = 8;
const MOST_ROWS: usize = 16;

impl App {
    /// Draws the innermost menu, and says what the mouse asked of it.
    pub(in crate::app) fn show_open_menu(&mut self, context: &Context) -> Option<Nav> {
        let area = Area::new(Id::new("menu")).order(Order::Foreground).fade_in(false);
        area.fixed_pos(context.screen_rect().min).show(context, |ui| self.menu_contents(ui)).inner
    }

    fn menu_contents(&mut self, ui: &mut Ui) -> Option<Nav> {
        // No click gets through to the fight.
        ui.allocate_rect(ui.ctx().screen_rect(), Sense::click());
        let (page, entries) = self.menus.last().map(|menu| (menu.page, self.entries(menu)))?;
        let summary = self.game.as_ref().filter(|_| page == Page::Result).map(Summary::of);

        let row = if entries.len() > ROOMY { 29.0 } else { 33.0 };
        let rows = row * entries.len().min(MOST_ROWS) as f32;
        let above = match (&summary, page) {
            (Some(summary), _) => vec2(720.0, 34.0 + menu::tally_height(&summary.tally)),
            (None, Page::Help) => vec2(1020.0, 440.0),
            (None, _) => vec2(WIDTH, 0.0),
        };
        let heading = summary.as_ref().map_or(page.to_string(), |it| it.heading.to_owned());
        let area = match page {
            Page::Title => menu::title(ui, self.age, &mut self.canvas),
            _ => menu::tablet(ui, &heading, above + vec2(0.0, rows + NOTE), &mut self.canvas),
        };
        let (top, rest) = area.split_top_bottom_at_y(area.min.y + above.y);
        if let Some(summary) = &summary {
            menu::note(ui, top.translate(vec2(0.0, -20.0)), &summary.facts);
            menu::tally(ui, top.with_min_y(top.min.y + 24.0), &summary.tally);
        } else if page == Page::Help {
            menu::help(ui, top, &self.settings.keys);
        }

        let (room, note) = rest.split_top_bottom_at_y(rest.max.y - NOTE + 5.0);
        let room =
            Rect::from_center_size(room.center(), vec2(room.width().min(WIDTH), room.height()));
        let (list, style) =
            (&mut self.menus.last_mut()?.list, Style { row, menu: true, focused: true });
        let clicked = list.show(ui, room, style, entries.len(), |index| entries[index].row.clone());
        let note = if page == Page::Title { note.expand2(vec2(200.0, 0.0)) } else { note };
        menu::note(ui, note, entries.get(list.selected).map_or("", |entry| &entry.note));
        clicked
    }
}
