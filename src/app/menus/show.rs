//! Lays out the open menu.

use egui::{Area, Id, Order, Rect, Sense, Ui, vec2};

use super::{About, Entry, Menu, Menus, Page};
use crate::{
    app::game::captions::Summary,
    view::{
        Canvas,
        keys::Caps,
        list::{Nav, Style},
        menu, theme,
    },
};

/// The width of the rows, and the room for a note under them.
const WIDTH: f32 = 470.0;
const NOTE: f32 = 48.0;
/// A menu with more rows than the first packs them closer, and with more than the second scrolls.
const ROOMY: usize = 7;
const MOST_ROWS: usize = 16;
/// The least height of a row.
const TIGHTEST: f32 = 24.0;

impl Menus {
    /// Draws the innermost menu, and says what the mouse asked of it. `seconds` moves the frieze.
    pub fn show(&mut self, about: About, seconds: f32, canvas: &mut Canvas) -> Option<Nav> {
        let (menu, context) = (self.0.last_mut()?, canvas.context.clone());
        // The HUD's icons are drawn last of all, so the menu's shade does not reach them.
        for vertex in &mut canvas.icons.vertices {
            vertex.color = vertex.color.map(|byte| byte / 3);
        }
        let summary = about.game.filter(|_| menu.page == Page::Result).map(Summary::of);
        menu.cramped = theme::is_cramped(&context);
        let entries = menu.entries(about);
        let area = Area::new(Id::new("menu")).order(Order::Foreground).fade_in(false);
        let contents =
            |ui: &mut Ui| menu.show(ui, (&entries, summary), about.caps, seconds, canvas);
        area.fixed_pos(context.screen_rect().min).show(&context, contents).inner
    }
}

impl Menu {
    fn show(
        &mut self,
        ui: &mut Ui,
        (entries, summary): (&[Entry], Option<Summary>),
        caps: &Caps,
        seconds: f32,
        canvas: &mut Canvas,
    ) -> Option<Nav> {
        // No click gets through to the fight.
        ui.allocate_rect(ui.ctx().screen_rect(), Sense::click());
        let page = self.page;
        // A search keeps its size as its rows come and go.
        let count = if page == Page::Commands { MOST_ROWS - 2 } else { entries.len() };
        let row = if count > ROOMY { 29.0 } else { 33.0 };
        let rows = row * count.min(MOST_ROWS) as f32;
        let above = match (&summary, page) {
            (Some(summary), _) => vec2(720.0, 34.0 + menu::tally_height(&summary.tally)),
            (None, Page::Help) if !self.cramped => vec2(1200.0, 420.0),
            (None, Page::Commands) => vec2(WIDTH, 38.0),
            (None, _) => vec2(WIDTH, 0.0),
        };
        let heading = summary.as_ref().map_or(page.to_string(), |it| it.heading.to_owned());
        let area = match page {
            Page::Title => menu::title(ui, seconds, canvas),
            _ => menu::tablet(ui, &heading, above + vec2(0.0, rows + NOTE), canvas),
        };
        let (top, rest) = area.split_top_bottom_at_y(area.min.y + above.y);
        if let Some(summary) = &summary {
            menu::note(ui, top.translate(vec2(0.0, -20.0)), &summary.facts);
            menu::tally(ui, top.with_min_y(top.min.y + 24.0), &summary.tally);
        } else if page == Page::Help && !self.cramped {
            menu::help(ui, top, caps);
        } else if page == Page::Commands {
            menu::search(ui, top, &self.query, entries.is_empty());
        }

        let (room, note) = rest.split_top_bottom_at_y(rest.max.y - NOTE + 5.0);
        let room =
            Rect::from_center_size(room.center(), vec2(room.width().min(WIDTH), room.height()));
        // Rows close up before any goes out of sight.
        let row = (room.height() / count as f32).floor().clamp(TIGHTEST, row);
        let (list, style) = (&mut self.list, Style { row, menu: true, focused: true });
        let clicked = list.show(ui, room, style, entries.len(), |index| entries[index].row.clone());
        let note = if page == Page::Title { note.expand2(vec2(200.0, 0.0)) } else { note };
        menu::note(ui, note, entries.get(list.selected).map_or("", |entry| &entry.note));
        clicked
    }
}
