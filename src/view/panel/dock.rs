//! Under the fight: the attempts, the timeline, and the frame meter.

use egui::{Align2, Context, Rect, RichText, Sense, Stroke, TopBottomPanel, Ui, vec2};

use super::{
    Intent, Lab, chips, key_button,
    meter::{self, LABELS},
    reserve,
};
use crate::{
    lab::{Mark, Outline, Watch, prose},
    scenario::AttemptNumber,
    sim::Tick,
    view::{
        keys::Control,
        theme::{self, BLOOD, CLAY, CREAM, FADED, GHOST, GOLD, PUSH, UMBER, faded},
    },
};

/// Without the meter's rows, or the attempts.
const HEIGHT: f32 = 86.0;
/// The size of an attempt's button.
const CHIP: egui::Vec2 = vec2(86.0, 18.0);

pub(super) fn show(context: &Context, lab: &Lab) -> Option<Intent> {
    let outlines = Some(lab.run.outlines()).filter(|all| all.len() > 1);
    let height =
        HEIGHT + meter::height(context, lab) + outlines.as_ref().map_or(0.0, |_| CHIP.y + 3.0);
    let dock = TopBottomPanel::bottom("dock").exact_height(height).frame(super::frame());
    let shown = dock.show(context, |ui| {
        let pressed = ui.horizontal(|ui| transport(ui, lab)).inner;
        let picked = outlines.and_then(|all| attempts(ui, &all, lab));
        let scrubbed = timeline(ui, lab);
        meter::show(ui, lab);
        pressed.map(Intent::Control).or(picked.map(Intent::Show)).or(scrubbed.map(Intent::Seek))
    });
    shown.inner
}

fn attempts(ui: &mut Ui, all: &[Outline], lab: &Lab) -> Option<AttemptNumber> {
    let whole = reserve(ui, CHIP.y);
    let name = format!("Attempts {}", lab.keys.cap(Control::EarlierAttempt));
    let room = ui.painter().with_clip_rect(whole.with_max_x(whole.min.x + LABELS - 3.0));
    room.text(whole.left_center(), Align2::LEFT_CENTER, name, theme::body(12.0), FADED);
    let label = |index: usize| {
        let (mark, colour) = match &all[index] {
            it if it.is_defeat() => ("✗", BLOOD),
            it if it.outcome.is_some() => ("★", GOLD),
            _ => ("·", CREAM),
        };
        (format!("{} {mark} {}", all[index].number, prose::clock(all[index].end)), colour)
    };
    let shown = all.iter().position(|it| it.number == lab.run.shown())?;
    let row = whole.with_min_x(whole.min.x + LABELS);
    chips::show(ui, (row, CHIP.x), (shown, all.len()), label).map(|index| all[index].number)
}

fn transport(ui: &mut Ui, lab: &Lab) -> Option<Control> {
    let (now, end) = (lab.timeline.now(), lab.timeline.end());
    let speed =
        if lab.speed < 1.0 { format!("1/{:.0} speed", 1.0 / lab.speed) } else { "slow".to_owned() };
    let buttons = [
        (Control::PreviousHit, "◀ hit"),
        (Control::JumpBack, "−10"),
        (Control::StepBack, "−1"),
        (Control::Pause, if lab.paused { "play" } else { "pause" }),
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
    let cramped = theme::is_cramped(ui.ctx());
    let vital = [
        Control::PreviousHit,
        Control::StepBack,
        Control::Pause,
        Control::StepForward,
        Control::TakeOver,
    ];
    for (control, label) in buttons.into_iter().filter(|it| !cramped || vital.contains(&it.0)) {
        pressed = pressed.or(key_button(ui, control, label, lab.keys));
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let whole = format!("tick {now} of {end} · {:.2} s", now.seconds());
        ui.label(
            RichText::new(if cramped { now.to_string() } else { whole }).font(theme::strong(12.0)),
        );
    });
    pressed
}

/// Marks differ in height and place as well as colour.
fn timeline(ui: &mut Ui, lab: &Lab) -> Option<Tick> {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
    let (painter, track) = (ui.painter(), whole.with_min_x(whole.min.x + LABELS));
    let span = lab.timeline.end().0.max(Watch::SPAN.0) as f32;
    let x = |tick: Tick| track.min.x + track.width() * tick.0 as f32 / span;
    painter.text(whole.left_center(), Align2::LEFT_CENTER, "Timeline", theme::body(12.0), FADED);
    painter.rect_filled(track, 2.0, UMBER);
    painter.rect_filled(track.with_max_x(x(lab.timeline.now())), 2.0, faded(CLAY, 0.3));
    if let Some(what_if) = lab.what_if.map(|it| &it.takes) {
        let range = x(what_if.base.from)..=x(what_if.base.until()).min(track.max.x);
        painter.rect_filled(Rect::from_x_y_ranges(range, track.y_range()), 0.0, faded(GHOST, 0.35));
    }
    let mut drawn = [f32::MIN; 5];
    for &(tick, mark) in lab.timeline.journal().marks() {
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
    painter.vline(x(lab.timeline.now()), track.expand(2.0).y_range(), Stroke::new(2.0, PUSH));
    let pointer = response.interact_pointer_pos()?;
    Some(Tick(((pointer.x - track.min.x) / track.width() * span).round() as u32))
}
