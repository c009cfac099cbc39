//! The frame meter: what the player and one enemy were doing on each of the last ticks.

use egui::{Align, Align2, Color32, Layout, Painter, Rect, RichText, Stroke, Ui, pos2, vec2};
use strum::VariantArray;

use super::{Lab, reserve, small};
use crate::{
    lab::{Advantage, Cell, Exchange, Sample, Watch, Window, prose},
    sim::{Action, Tick},
    view::theme::{
        self, BLOOD, CHALK, CREAM, FADED, FREEZE, GLAZE, GOLD, PUSH, STAGGER, UMBER, WINDUP, faded,
    },
};

/// The room for each row's name.
pub(super) const LABELS: f32 = 74.0;
const ROW: f32 = 17.0;
const STUN: Color32 = Color32::from_rgb(0xb0, 0x8c, 0xd8);
const GUARD: Color32 = Color32::from_rgb(0x8f, 0xbf, 0x8a);

/// Only a weapon that has windows gets rows for them, and only where there is room.
fn is_windowed(context: &egui::Context, lab: &Lab) -> bool {
    let (sim, held) = (lab.timeline.sim(), lab.timeline.sim().player().arsenal.iter());
    let mut moves = held.flat_map(|it| &sim.rules().weapon(it.weapon).moves);
    !theme::is_cramped(context) && moves.any(|it| it.has_windows())
}

/// The height of its rows.
pub(super) fn height(context: &egui::Context, lab: &Lab) -> f32 {
    (3.0 + 2.0 * f32::from(is_windowed(context, lab))) * (ROW + 2.0) + 3.0
}

pub(super) fn show(ui: &mut Ui, lab: &Lab) {
    let (sim, windowed) = (lab.timeline.sim(), is_windowed(ui.ctx(), lab));
    let whole = reserve(ui, height(ui.ctx(), lab));
    let (painter, samples) = (ui.painter(), lab.watch.samples());
    let row = |index: f32, name: &str| {
        let corner = whole.min + vec2(LABELS, 3.0 + index * (ROW + 2.0));
        let rect = Rect::from_min_size(corner, vec2(whole.width() - LABELS, ROW));
        let room = painter.with_clip_rect(whole.with_max_x(rect.min.x - 3.0));
        let start = pos2(whole.min.x, rect.center().y);
        room.text(start, Align2::LEFT_CENTER, name, theme::body(12.0), FADED);
        rect
    };
    let rival = lab.enemy.map(|who| prose::subject(who, sim));
    let (player, enemy) = (row(0.0, "Player"), row(1.0, rival.as_deref().unwrap_or("Enemy")));
    strip(painter, player, samples, |it| Some(it.player), look);
    strip(painter, enemy, samples, |it| it.enemy, look);

    let width = player.width() / Watch::SPAN.0 as f32;
    let x = |tick: Tick| player.max.x - width * (sim.now().since(tick).0 as f32 + 0.5);
    for middle in samples.iter().filter(|it| it.shielded).map(|it| x(it.tick)) {
        let cell = middle - width / 2.0..=middle + width / 2.0;
        painter.hline(cell, player.min.y, Stroke::new(3.0, CHALK));
    }
    if windowed {
        let (upper, lower) = (row(2.0, "Windows"), row(3.0, "Chain"));
        let is_chain = |it: &Window| *it == Window::Chain;
        strip(
            painter,
            upper,
            samples,
            |it| it.windows.iter().copied().find(|it| !is_chain(it)),
            window_look,
        );
        strip(painter, lower, samples, |it| it.windows.iter().copied().find(is_chain), window_look);
    }
    presses(painter, row(2.0 + 2.0 * f32::from(windowed), "Presses"), samples, x);
    let exchanges = lab.watch.exchanges();
    for exchange in &exchanges {
        painter.vline(x(exchange.tick), player.min.y..=enemy.max.y, Stroke::new(2.0, PUSH));
    }
    ui.horizontal(|ui| {
        if !theme::is_cramped(ui.ctx()) {
            legend(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| advantage(ui, exchanges.last()));
    });
}

/// Every press has its mark, but a name waits for the one before it to end.
fn presses(painter: &Painter, row: Rect, samples: &[Sample], x: impl Fn(Tick) -> f32) {
    let mut written_to = f32::MIN;
    for sample in samples {
        for &press in &sample.presses {
            let name = if press == Action::Attack { "light".to_owned() } else { press.to_string() };
            let mark = pos2(x(sample.tick), row.min.y - 5.0);
            painter.text(mark, Align2::CENTER_TOP, "▲", theme::body(9.0), CREAM);
            let room = row.max.x - 6.0 * name.len() as f32;
            let at = pos2((mark.x - 4.0).min(room).max(written_to + 4.0), row.max.y + 4.0);
            written_to =
                painter.text(at, Align2::LEFT_BOTTOM, name, theme::body(10.5), CREAM).max.x;
        }
    }
}

fn legend(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.add_space(LABELS);
    for &cell in Cell::VARIANTS.iter().filter(|&&cell| cell != Cell::Free) {
        let (colour, letter) = look(cell);
        let swatch = ui.allocate_exact_size(vec2(12.0, 12.0), egui::Sense::hover()).0;
        ui.painter().rect_filled(swatch, 0.0, colour);
        let middle = swatch.center() - vec2(0.0, 1.0);
        ui.painter().text(middle, Align2::CENTER_CENTER, letter, theme::strong(10.5), GLAZE);
        small(ui, format!("{cell}  "), FADED);
    }
}

fn advantage(ui: &mut Ui, last: Option<&Exchange>) {
    let Some(Exchange { tick, advantage }) = last else {
        return small(ui, "no blow in these ticks", FADED);
    };
    let text = match advantage {
        Advantage::Pending => "advantage still being measured".to_owned(),
        Advantage::Fatal => "it ended in a death".to_owned(),
        Advantage::Measured(0) => "advantage 0, even".to_owned(),
        Advantage::Measured(ticks @ ..0) => format!("advantage {ticks}, the enemy first"),
        Advantage::Measured(ticks) => format!("advantage +{ticks}, the player first"),
    };
    ui.label(RichText::new(format!("tick {tick}: {text}")).font(theme::strong(12.0)).color(PUSH));
}

/// A cell's colour, and the letter that stands for it where its name does not fit. No two share
/// one, and doing nothing has none.
pub(super) fn look(cell: Cell) -> (Color32, &'static str) {
    match cell {
        Cell::Free => (UMBER, ""),
        Cell::Windup => (WINDUP, "w"),
        Cell::Active => (BLOOD, "a"),
        Cell::Recovery => (Color32::from_rgb(0x8a, 0x74, 0x5e), "r"),
        Cell::Stagger => (STAGGER, "s"),
        Cell::Freeze => (FREEZE, "f"),
        Cell::Stun => (STUN, "x"),
        Cell::Guard => (GUARD, "g"),
        Cell::Rush => (GOLD, "»"),
        Cell::Invulnerable => (CHALK, "i"),
    }
}

pub(super) fn window_look(window: Window) -> (Color32, &'static str) {
    match window {
        Window::Parry => (GOLD, "p"),
        Window::Guard => (GUARD, "g"),
        Window::Cancel => (FREEZE, "c"),
        Window::Chain => (CREAM, "n"),
    }
}

/// A cell a tick, with the current tick at the right. Each run is named and counted, so that colour
/// is not the only cue.
pub(super) fn strip<T: PartialEq + ToString + Copy>(
    painter: &Painter,
    rect: Rect,
    samples: &[Sample],
    state: impl Fn(&Sample) -> Option<T>,
    look: impl Fn(T) -> (Color32, &'static str),
) {
    let width = rect.width() / Watch::SPAN.0 as f32;
    let mut x = rect.max.x - width * samples.len() as f32;
    for run in samples.chunk_by(|a, b| state(a) == state(b)) {
        let whole =
            Rect::from_min_size(pos2(x, rect.min.y), vec2(width * run.len() as f32, rect.height()));
        x = whole.max.x;
        let Some(state) = state(&run[0]) else { continue };
        let (fill, letter) = look(state);
        painter.rect_filled(whole.with_max_x(whole.max.x - 1.0), 0.0, fill);
        for cell in (1..run.len()).filter(|_| width > 4.0) {
            painter.vline(
                whole.min.x + width * cell as f32 - 0.5,
                whole.y_range(),
                Stroke::new(1.0, faded(GLAZE, 0.2)),
            );
        }
        let (name, count) = (state.to_string(), run.len());
        let labels = [format!("{name} {count}"), format!("{letter} {count}"), letter.to_owned()];
        let ink = if fill == UMBER { FADED } else { GLAZE };
        let galleys =
            labels.into_iter().map(|text| painter.layout_no_wrap(text, theme::strong(10.5), ink));
        if let Some(label) = galleys.into_iter().find(|it| it.size().x <= whole.width() - 1.0) {
            painter.galley(whole.center() - label.size() / 2.0, label, ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cells_share_a_letter() {
        let letters = Cell::VARIANTS.iter().map(|&cell| look(cell).1);
        assert_eq!(std::collections::BTreeSet::from_iter(letters).len(), Cell::VARIANTS.len());
    }
}
