//! Under the fight: the timeline, and the frame meter.

use egui::{
    Align2, Color32, Context, Painter, Rect, RichText, Sense, Stroke, TopBottomPanel, Ui, pos2,
    vec2,
};
use strum::VariantArray;

use super::{Bench, Intent, small};
use crate::{
    lab::{Cell, Mark, Sample, Watch, prose},
    sim::{Action, Tick},
    view::{
        keys::Control,
        theme::{
            self, BLOOD, CHALK, CLAY, CREAM, FADED, FREEZE, GHOST, GLAZE, GOLD, PUSH, STAGGER,
            UMBER, WINDUP, faded,
        },
    },
};

const LABELS: f32 = 74.0;
const ROW: f32 = 17.0;

pub(super) fn show(context: &Context, bench: &Bench) -> Option<Intent> {
    let frame = egui::Frame::NONE.fill(GLAZE).inner_margin(egui::Margin::symmetric(10, 4));
    let dock = TopBottomPanel::bottom("dock").exact_height(146.0).frame(frame);
    let shown = dock.show(context, |ui| {
        let pressed = ui.horizontal(|ui| transport(ui, bench)).inner;
        let scrubbed = timeline(ui, bench);
        meter(ui, bench);
        pressed.map(Intent::Control).or(scrubbed.map(Intent::Seek))
    });
    shown.inner
}

fn transport(ui: &mut Ui, bench: &Bench) -> Option<Control> {
    let (now, end) = (bench.timeline.now(), bench.timeline.end());
    let speed = if bench.speed < 1.0 {
        format!("1/{:.0} speed", 1.0 / bench.speed)
    } else {
        "slow".to_owned()
    };
    let buttons = [
        (Control::PreviousHit, "◀ hit"),
        (Control::JumpBack, "−10"),
        (Control::StepBack, "−1"),
        (Control::Pause, if bench.paused { "play" } else { "pause" }),
        (Control::StepForward, "+1"),
        (Control::JumpForward, "+10"),
        (Control::NextHit, "hit ▶"),
        (Control::Slow, &speed),
        (Control::TakeOver, "take over"),
        (Control::SaveState, "save"),
        (Control::LoadState, "load"),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut pressed = None;
    for (control, label) in buttons {
        let mut text = egui::text::LayoutJob::default();
        text.append(
            &bench.keys.cap(control),
            0.0,
            egui::TextFormat::simple(theme::strong(11.5), GOLD),
        );
        text.append(label, 5.0, egui::TextFormat::simple(theme::body(11.5), CREAM));
        pressed = pressed.or(ui.button(text).clicked().then_some(control));
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.label(
            RichText::new(format!("tick {now} of {end} · {:.2} s", now.seconds()))
                .font(theme::strong(12.0)),
        );
    });
    pressed
}

/// Marks differ in height and place as well as colour.
fn timeline(ui: &mut Ui, bench: &Bench) -> Option<Tick> {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
    let (painter, track) = (ui.painter(), whole.with_min_x(whole.min.x + LABELS));
    let span = bench.timeline.end().0.max(Watch::SPAN.0) as f32;
    let x = |tick: Tick| track.min.x + track.width() * tick.0 as f32 / span;
    painter.text(whole.left_center(), Align2::LEFT_CENTER, "Timeline", theme::body(12.0), FADED);
    painter.rect_filled(track, 2.0, UMBER);
    painter.rect_filled(track.with_max_x(x(bench.timeline.now())), 2.0, faded(CLAY, 0.3));
    if let Some(what_if) = bench.what_if {
        let range = x(what_if.base.from)..=x(what_if.base.until()).min(track.max.x);
        painter.rect_filled(Rect::from_x_y_ranges(range, track.y_range()), 0.0, faded(GHOST, 0.35));
    }
    let mut drawn = [f32::MIN; 5];
    for &(tick, mark) in bench.timeline.journal().marks() {
        let (colour, top, bottom) = match mark {
            Mark::Hit => (CREAM, 0.2, 0.5),
            Mark::Kill => (GOLD, 0.0, 0.5),
            Mark::Hurt => (BLOOD, 0.55, 1.0),
            Mark::Edit => (GHOST, 0.3, 0.7),
            Mark::Wave => (FADED, 0.0, 1.0),
        };
        if x(tick) - drawn[mark as usize] >= 1.5 {
            drawn[mark as usize] = x(tick);
            let heights =
                track.min.y + top * track.height()..=track.min.y + bottom * track.height();
            painter.vline(
                x(tick),
                heights,
                Stroke::new(if mark == Mark::Edit { 5.0 } else { 2.0 }, colour),
            );
        }
    }
    painter.vline(x(bench.timeline.now()), track.expand(2.0).y_range(), Stroke::new(2.0, PUSH));
    let pointer = response.interact_pointer_pos()?;
    Some(Tick(((pointer.x - track.min.x) / track.width() * span).round() as u32))
}

pub(super) fn colour(cell: Cell) -> Color32 {
    match cell {
        Cell::Free => UMBER,
        Cell::Windup => WINDUP,
        Cell::Active => BLOOD,
        Cell::Recovery => Color32::from_rgb(0x8a, 0x74, 0x5e),
        Cell::Stagger => STAGGER,
        Cell::Freeze => FREEZE,
        Cell::Rush => GOLD,
        Cell::Invulnerable => CHALK,
    }
}

/// A cell a tick, with the current tick at the right. Each run is named and counted, so that colour
/// is not the only cue.
pub(super) fn strip<T: PartialEq + ToString + Copy>(
    painter: &Painter,
    rect: Rect,
    samples: &[Sample],
    state: impl Fn(&Sample) -> Option<T>,
    colour: impl Fn(T) -> Color32,
) {
    let width = rect.width() / Watch::SPAN.0 as f32;
    let mut x = rect.max.x - width * samples.len() as f32;
    for run in samples.chunk_by(|a, b| state(a) == state(b)) {
        let whole =
            Rect::from_min_size(pos2(x, rect.min.y), vec2(width * run.len() as f32, rect.height()));
        x = whole.max.x;
        let Some(state) = state(&run[0]) else { continue };
        let fill = colour(state);
        painter.rect_filled(whole.with_max_x(whole.max.x - 1.0), 0.0, fill);
        for cell in (1..run.len()).filter(|_| width > 4.0) {
            painter.vline(
                whole.min.x + width * cell as f32 - 0.5,
                whole.y_range(),
                Stroke::new(1.0, faded(GLAZE, 0.2)),
            );
        }
        let (name, count) = (state.to_string(), run.len());
        let labels =
            [format!("{name} {count}"), format!("{} {count}", &name[..1]), name[..1].to_owned()];
        let ink = if fill == UMBER { FADED } else { GLAZE };
        let galleys =
            labels.into_iter().map(|text| painter.layout_no_wrap(text, theme::strong(10.5), ink));
        if let Some(label) = galleys.into_iter().find(|it| it.size().x <= whole.width() - 1.0) {
            painter.galley(whole.center() - label.size() / 2.0, label, ink);
        }
    }
}

fn meter(ui: &mut Ui, bench: &Bench) {
    let (whole, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * (ROW + 2.0) + 3.0), Sense::hover());
    let (painter, sim) = (ui.painter(), bench.timeline.sim());
    let samples = bench.watch.samples();
    let enemy = bench.enemy.and_then(|id| sim.enemy(id, |it| prose::subject(it.who(), sim)));
    let [player_row, enemy_row, press_row] = [0.0, 1.0, 2.0].map(|index: f32| {
        Rect::from_min_size(
            whole.min + vec2(LABELS, 3.0 + index * (ROW + 2.0)),
            vec2(whole.width() - LABELS, ROW),
        )
    });
    for (row, name) in [
        (player_row, "Player"),
        (enemy_row, enemy.as_deref().unwrap_or("Enemy")),
        (press_row, "Presses"),
    ] {
        let room = painter.with_clip_rect(whole.with_max_x(row.min.x - 3.0));
        room.text(
            pos2(whole.min.x, row.center().y),
            Align2::LEFT_CENTER,
            name,
            theme::body(12.0),
            FADED,
        );
    }
    strip(painter, player_row, samples, |it| Some(it.player), colour);
    strip(painter, enemy_row, samples, |it| it.enemy, colour);

    let width = player_row.width() / Watch::SPAN.0 as f32;
    let x = |tick: Tick| player_row.max.x - width * (sim.now().since(tick).0 as f32 + 0.5);
    let mut written_to = f32::MIN;
    for sample in samples {
        if sample.shielded {
            painter.hline(
                x(sample.tick) - width / 2.0..=x(sample.tick) + width / 2.0,
                player_row.min.y,
                Stroke::new(3.0, CHALK),
            );
        }
        for &press in &sample.presses {
            let name = if press == Action::Attack { "light".to_owned() } else { press.to_string() };
            // Every press has its mark, but a name waits for the one before it to end.
            let at = pos2(x(sample.tick), press_row.min.y - 5.0);
            painter.text(at, Align2::CENTER_TOP, "▲", theme::body(9.0), CREAM);
            let at = pos2((at.x - 4.0).max(written_to + 4.0), press_row.max.y + 4.0);
            written_to =
                painter.text(at, Align2::LEFT_BOTTOM, name, theme::body(10.5), CREAM).max.x;
        }
    }
    let exchanges = bench.watch.exchanges();
    for exchange in &exchanges {
        painter.vline(x(exchange.tick), player_row.min.y..=enemy_row.max.y, Stroke::new(2.0, PUSH));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.add_space(LABELS);
        for &cell in &Cell::VARIANTS[1..] {
            small(ui, "■", colour(cell));
            small(ui, format!("{cell}  "), FADED);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let Some(last) = exchanges.last() else { return small(ui, "no exchange yet", FADED) };
            let first = match last.advantage {
                0 => "even".to_owned(),
                ticks => format!(
                    "{} first",
                    if ticks > 0 { "the player acts" } else { "the enemy moves" }
                ),
            };
            ui.label(
                RichText::new(format!("advantage {:+}: {first}", last.advantage))
                    .font(theme::strong(12.0))
                    .color(PUSH),
            );
        });
    });
}
