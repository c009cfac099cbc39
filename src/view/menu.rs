//! How menus look: the title's frieze, and the black tablet that every other page is written on.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::Vec2;

use super::{
    Canvas,
    art::{Figure, Finish, Pose, Prop, Stance},
    canvas::tint,
    hud::meter,
    keys::{Caps, Control},
    theme::{self, BLOOD, CLAY, CREAM, FADED, GLAZE, GOLD, PALE_CLAY, RED, faded},
};
use crate::lab::Tally;

const BAND: f32 = 20.0;
/// The room for the title screen's menu.
const MENU_HEIGHT: f32 = 288.0;
/// The height of one of the tally's bars, and the most that it shows.
const ROW: f32 = 21.0;
const MOST_ROWS: usize = 10;

/// A strip of the Greek key on pale clay.
fn meander(ui: &Ui, strip: Rect, canvas: &mut Canvas) {
    ui.painter().rect_filled(strip, 0.0, PALE_CLAY);
    let tiles = (strip.width() / strip.height()).round().max(1.0);
    let size = Vec2::new(strip.width() / tiles, strip.height() - 3.0);
    for tile in 0..tiles as u16 {
        let at = Vec2::new(strip.min.x + (f32::from(tile) + 0.5) * size.x, strip.center().y);
        canvas.icons.prop(Prop::Meander, at, size, Vec2::X, tint(GLAZE, 1.0));
    }
}

/// Paints the title screen, and says where its menu goes.
pub fn title(ui: &Ui, seconds: f32, canvas: &mut Canvas) -> Rect {
    let (screen, painter) = (ui.ctx().screen_rect(), ui.painter());
    painter.rect_filled(screen, 0.0, GLAZE);
    // On a low screen all above the menu shrinks.
    let size = ((screen.height() - MENU_HEIGHT) / 432.0).clamp(0.3, 1.0);
    let top = screen.center().y - (432.0 * size + MENU_HEIGHT) / 2.0;
    let down = |points: f32| top + points * size;
    canvas.icon(Prop::Logo, pos2(screen.center().x, down(84.0)), 330.0 * size, 1.0);
    let motto = "A contest of arms, and a lab for how every hit feels";
    painter.text(
        pos2(screen.center().x, down(166.0)),
        Align2::CENTER_CENTER,
        motto,
        theme::body(16.0),
        FADED,
    );

    let frieze = Rect::from_x_y_ranges(screen.x_range(), down(216.0)..=down(388.0));
    painter.rect_filled(frieze, 0.0, CLAY);
    for y in [frieze.min.y - BAND * size - 4.0, frieze.max.y + 4.0] {
        meander(
            ui,
            Rect::from_min_size(pos2(screen.min.x, y), vec2(screen.width(), BAND * size)),
            canvas,
        );
    }
    // The hero stands his ground while the whole roster files toward him.
    let scale = 55.0 * size;
    let stance = |x: f32, lift: f32, faces_left, opacity| Stance {
        feet: Vec2::new(x, frieze.max.y - 2.0 - lift),
        scale,
        faces_left,
        squash: 0.0,
        finish: Finish::Glaze,
        opacity,
    };
    let foes: Vec<_> =
        Figure::all().filter(|(name, _)| !["player", "generic"].contains(name)).collect();
    let room = |figure: Figure| (figure.radius() * 2.0 + 1.0) * scale;
    let round = foes.iter().map(|(_, figure)| room(*figure)).sum::<f32>().max(screen.width());
    let (hero, mut along) = (screen.min.x + 90.0, 0.0);
    for (index, (name, figure)) in (0_u8..).zip(foes) {
        along += room(figure) / 2.0;
        let x = hero + 70.0 + (along - seconds * 26.0).rem_euclid(round);
        along += room(figure) / 2.0;
        let (lift, opacity) = (
            if name.contains("harpy") { 34.0 * size } else { 0.0 },
            ((x - hero - 70.0) / 60.0).min(1.0),
        );
        let pose = Pose::Walk { stride: seconds * 0.55 + f32::from(index) * 0.3 };
        canvas.icons.figure(figure, pose, stance(x, lift, true, opacity), None);
    }
    let hoplite = Stance { scale: scale * 1.25, ..stance(hero, 0.0, false, 1.0) };
    canvas.icons.figure(
        Figure::named("player"),
        Pose::Idle { seconds },
        hoplite,
        Prop::weapon("sword").map(Into::into),
    );
    Rect::from_min_size(
        pos2(screen.center().x - 200.0, down(432.0)),
        vec2(400.0, MENU_HEIGHT - 14.0),
    )
}

/// Paints a tablet with a heading over whatever is behind, and says where its content goes.
pub fn tablet(ui: &Ui, heading: &str, size: egui::Vec2, canvas: &mut Canvas) -> Rect {
    let (screen, painter) = (ui.ctx().screen_rect(), ui.painter());
    painter.rect_filled(screen, 0.0, faded(GLAZE, 0.66));
    let rect = Rect::from_center_size(
        screen.center(),
        (size + vec2(56.0, 104.0)).min(screen.size() - vec2(12.0, 12.0)),
    );
    painter.rect(rect, 0.0, GLAZE, Stroke::new(2.0, PALE_CLAY), StrokeKind::Outside);
    meander(ui, rect.with_max_y(rect.min.y + BAND), canvas);
    painter.text(
        pos2(rect.center().x, rect.min.y + 52.0),
        Align2::CENTER_CENTER,
        heading,
        theme::heading(28.0),
        CREAM,
    );
    for side in [-1.0, 1.0] {
        let at = pos2(rect.center().x + side * (rect.width() / 2.0 - 40.0), rect.min.y + 52.0);
        canvas.icon(Prop::Laurel, at, 38.0, 0.8);
    }
    Rect::from_min_max(rect.min + vec2(28.0, 86.0), rect.max - vec2(28.0, 18.0))
}

/// A sentence about the selected row, centred in `area`.
pub fn note(ui: &Ui, area: Rect, text: &str) {
    let mut job =
        egui::text::LayoutJob::simple(text.to_owned(), theme::body(14.0), FADED, area.width());
    job.halign = egui::Align::Center;
    ui.painter().galley(area.center_top() + vec2(0.0, 10.0), ui.painter().layout_job(job), FADED);
}

/// The box that a search is typed into.
pub fn search(ui: &Ui, area: Rect, query: &str, fruitless: bool) {
    let (well, painter) = (area.with_max_y(area.max.y - 8.0), ui.painter().with_clip_rect(area));
    painter.rect_filled(well, 3.0, theme::UMBER);
    let (text, colour) = match query {
        "" => ("Type to search".to_owned(), FADED),
        _ if fruitless => (format!("{query}: no such command"), BLOOD),
        _ => (format!("{query}|"), CREAM),
    };
    painter.text(
        well.left_center() + vec2(14.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        theme::body(15.0),
        colour,
    );
}

/// Every control with its keys, in a column for each group.
pub fn help(ui: &Ui, area: Rect, keys: &Caps) {
    let (painter, width) = (ui.painter(), area.width() / Control::GROUPS.len() as f32);
    for (column, &(name, controls)) in (0_u8..).zip(Control::GROUPS) {
        let corner = area.min + vec2(width * f32::from(column), 0.0);
        painter.text(corner, Align2::LEFT_TOP, name, theme::heading(18.0), CLAY);
        let caps = |&control: &Control| {
            let mut job = egui::text::LayoutJob::default();
            let styles = [(0.0, theme::strong(14.0), GOLD), (8.0, theme::body(12.0), FADED)];
            let mut caps = Vec::from_iter(keys.keys.keys(control).iter().map(|&key| keys.key(key)));
            if let Some(button) = keys.button(control) {
                caps.insert(0, button.to_string());
            }
            caps.extend(caps.is_empty().then(|| "–".to_owned()));
            for (cap, (gap, font, colour)) in caps.iter().zip(styles) {
                job.append(cap, gap, egui::TextFormat::simple(font, colour));
            }
            painter.layout_job(job)
        };
        let caps: Vec<_> = controls.iter().map(caps).collect();
        let indent = caps.iter().map(|it| it.size().x).fold(0.0, f32::max) + 12.0;
        for ((line, control), caps) in (0_u8..).zip(controls).zip(caps) {
            let at = corner + vec2(0.0, 30.0 + 21.0 * f32::from(line));
            painter.galley(at, caps, GOLD);
            let font = theme::body(14.0);
            let mut label =
                egui::text::LayoutJob::simple_singleline(control.label().into(), font, CREAM);
            label.wrap = egui::text::TextWrapping::truncate_at_width(width - indent - 6.0);
            painter.galley(at + vec2(indent, 0.0), painter.layout_job(label), CREAM);
        }
    }
}

/// The room that a tally needs.
pub fn tally_height(tally: &Tally) -> f32 {
    40.0 + ROW * tally.dealt.len().max(tally.taken.len()).clamp(2, MOST_ROWS) as f32
}

/// Damage dealt and taken, each by source.
pub fn tally(ui: &Ui, area: Rect, tally: &Tally) {
    let (left, right) = area.split_left_right_at_fraction(0.5);
    bars(ui, left.shrink2(vec2(10.0, 0.0)), "Dealt", &tally.dealt, CLAY);
    bars(ui, right.shrink2(vec2(10.0, 0.0)), "Taken", &tally.taken, RED);
}

fn bars(ui: &Ui, area: Rect, name: &str, amounts: &BTreeMap<String, u64>, colour: Color32) {
    let painter = ui.painter();
    let mut rows: Vec<(&str, u64)> =
        amounts.iter().map(|(source, amount)| (source.as_str(), *amount)).collect();
    rows.sort_by_key(|(_, amount)| std::cmp::Reverse(*amount));
    let (total, fits) = (
        rows.iter().map(|row| row.1).sum::<u64>(),
        ((area.height() - 30.0) / ROW).max(2.0) as usize,
    );
    if rows.len() > fits {
        let rest = rows.drain(fits - 1..).map(|row| row.1).sum();
        rows.push(("Others", rest));
    }
    painter.text(area.min, Align2::LEFT_TOP, name, theme::heading(18.0), CREAM);
    painter.text(
        area.right_top(),
        Align2::RIGHT_TOP,
        total,
        theme::heading(18.0),
        if colour == RED { BLOOD } else { GOLD },
    );
    let most = rows.iter().map(|row| row.1).max().unwrap_or(1) as f32;
    for (line, (source, amount)) in (0_u8..).zip(rows) {
        let bar = Rect::from_min_size(
            area.min + vec2(0.0, 28.0 + ROW * f32::from(line)),
            vec2(area.width(), ROW - 2.0),
        );
        meter(painter, bar, amount as f32 / most, faded(colour, 0.7));
        painter.text(
            bar.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            source,
            theme::body(13.0),
            CREAM,
        );
        painter.text(
            bar.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            amount,
            theme::strong(13.0),
            CREAM,
        );
    }
}
