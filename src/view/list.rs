//! The one list that menus and panels are made of. A click becomes the key that would do the same.

use egui::{Align2, Color32, Rect, Sense, Ui, pos2, text::LayoutJob, text::TextWrapping, vec2};

use super::theme::{self, CLAY, CREAM, FADED, GLAZE, UMBER};

/// A key, as menus and panels understand it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Accept,
    Back,
    Next,
    Backspace,
    Delete,
    Text(char),
}

impl Nav {
    /// -1 for left and 1 for right.
    pub fn sideways(self) -> Option<i32> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }
}

const LONGEST_TEXT: usize = 100;

/// Types a letter at the end of some text, or takes the last away.
pub fn type_into(text: &mut String, nav: Nav) {
    match nav {
        Nav::Text(letter) if text.chars().count() < LONGEST_TEXT => text.push(letter),
        Nav::Backspace => drop(text.pop()),
        _ => {}
    }
}

/// The item `by` places along from `current`, going round at the ends.
pub fn cycle<T: PartialEq + Clone>(all: &[T], current: &T, by: i32) -> T {
    let index = all.iter().position(|it| it == current).unwrap_or(0) as i32 + by;
    all.get(index.rem_euclid(all.len().max(1) as i32) as usize).unwrap_or(current).clone()
}

/// One line of a list.
#[derive(Clone, Debug)]
pub struct Row {
    /// On the left.
    pub label: String,
    /// On the right.
    pub value: String,
    /// Whether left and right change the value.
    pub adjustable: bool,
    /// Whether a click uses it, and does not only select it.
    pub acts: bool,
    /// The colour of its text.
    pub colour: Color32,
}

impl Row {
    /// A row with only a label.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            adjustable: false,
            acts: false,
            colour: CREAM,
        }
    }

    /// A row that is a button.
    pub fn action(label: impl Into<String>) -> Self {
        Self { acts: true, ..Self::new(label) }
    }

    /// A row with a value that left and right change.
    pub fn choice(label: impl Into<String>, value: impl ToString) -> Self {
        Self { value: value.to_string(), adjustable: true, ..Self::new(label) }
    }

    /// A row that is on or off.
    pub fn switch(label: impl Into<String>, on: bool) -> Self {
        Self { value: if on { "● on" } else { "○ off" }.into(), ..Self::new(label) }
    }
}

/// How a list looks.
#[derive(Clone, Copy)]
pub struct Style {
    /// The height of a row.
    pub row: f32,
    /// A menu's rows follow the pointer and are set in capitals' type; a panel's are not.
    pub menu: bool,
    /// Whether the keys go to this list.
    pub focused: bool,
}

/// Which row is selected, and how far the list has scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    /// The selected row.
    pub selected: usize,
    top: usize,
    wheel: f32,
}

const PAGE: usize = 10;

impl List {
    /// Moves the selection, if the key is one that does.
    pub fn steer(&mut self, nav: Nav, len: usize) {
        let last = len.saturating_sub(1);
        self.selected = match nav {
            Nav::Up => self.selected.checked_sub(1).unwrap_or(last),
            Nav::Down if self.selected >= last => 0,
            Nav::Down => self.selected + 1,
            Nav::PageUp => self.selected.saturating_sub(PAGE),
            Nav::PageDown => self.selected + PAGE,
            _ => self.selected,
        }
        .min(last);
    }

    /// Draws the rows that fit in `area`, and says what a click asked for.
    pub fn show(
        &mut self,
        ui: &Ui,
        area: Rect,
        style: Style,
        len: usize,
        row: impl Fn(usize) -> Row,
    ) -> Option<Nav> {
        let fits = ((area.height() / style.row + 0.01) as usize).max(1);
        if ui.rect_contains_pointer(area) {
            self.wheel -= ui.input(|input| input.raw_scroll_delta.y) / style.row;
            self.selected = self.selected.saturating_add_signed(self.wheel as isize);
            self.wheel = self.wheel.fract();
        }
        self.selected = self.selected.min(len.saturating_sub(1));
        self.top = self
            .top
            .clamp((self.selected + 1).saturating_sub(fits), self.selected)
            .min(len.saturating_sub(fits));
        if len > fits {
            let y = |index: usize| area.min.y + area.height() * index as f32 / len as f32;
            let thumb = Rect::from_x_y_ranges(
                area.max.x + 2.0..=area.max.x + 5.0,
                y(self.top)..=y(self.top + fits),
            );
            ui.painter().rect_filled(thumb, 1.5, FADED);
        }
        let mut asked = None;
        for index in self.top..len.min(self.top + fits) {
            let corner = area.min + vec2(0.0, style.row * (index - self.top) as f32);
            let rect = Rect::from_min_size(corner, vec2(area.width(), style.row));
            let response = ui.interact(rect, ui.id().with(("row", index)), Sense::click());
            let was_selected = self.selected == index;
            if response.clicked()
                || (style.menu
                    && response.hovered()
                    && ui.input(|it| it.pointer.delta() != egui::Vec2::ZERO))
            {
                self.selected = index;
            }
            let row = row(index);
            let arrows = paint(ui, rect, &row, style, self.selected == index);
            if let Some(click) = response
                .interact_pointer_pos()
                .filter(|_| response.clicked() && (was_selected || style.menu || row.acts))
            {
                let on_arrow =
                    arrows.into_iter().flatten().find(|(x, _)| (click.x - x).abs() < 12.0);
                asked = Some(on_arrow.map_or(Nav::Accept, |(_, nav)| nav));
            }
        }
        asked
    }
}

/// Says where the row's two arrows are, if it has them.
fn paint(ui: &Ui, rect: Rect, row: &Row, style: Style, selected: bool) -> Option<[(f32, Nav); 2]> {
    let (painter, lit) = (ui.painter(), selected && style.focused);
    if selected {
        painter.rect_filled(rect.shrink2(vec2(0.0, 1.0)), 2.0, if lit { CLAY } else { UMBER });
    }
    let (colour, pad) = (if lit { GLAZE } else { row.colour }, if style.menu { 14.0 } else { 5.0 });
    let size = if style.menu { (style.row * 0.52).round() } else { 12.0 };
    let (right, y) = (rect.max.x - pad, rect.center().y);
    let inset = if row.adjustable { 14.0 } else { 0.0 };
    let value = painter.text(
        pos2(right - inset, y),
        Align2::RIGHT_CENTER,
        &row.value,
        theme::strong(size.min(15.0)),
        colour,
    );
    let font = if style.menu {
        theme::heading(size)
    } else if lit {
        theme::strong(size)
    } else {
        theme::body(size)
    };
    let mut label = LayoutJob::simple_singleline(row.label.clone(), font, colour);
    label.wrap = TextWrapping::truncate_at_width(value.min.x - inset - rect.min.x - pad - 4.0);
    let label = painter.layout_job(label);
    painter.galley(pos2(rect.min.x + pad, y - label.size().y / 2.0), label, colour);
    let arrows = (row.adjustable && selected)
        .then_some([(value.min.x - 9.0, Nav::Left), (right - 4.0, Nav::Right)]);
    for ((x, _), arrow) in arrows.into_iter().flatten().zip(["◀", "▶"]) {
        painter.text(pos2(x, y), Align2::CENTER_CENTER, arrow, theme::body(10.0), colour);
    }
    arrows
}
