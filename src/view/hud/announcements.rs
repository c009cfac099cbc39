//! What hangs from the top of the view: boss bars, and the banner of a wave or an outcome.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::meter;
use crate::{
    lab::Mark,
    sim::{Enemy, Vitals},
    tuning::Ticks,
    view::{
        Canvas, Moment,
        banner::Banner,
        theme::{self, CREAM, GLAZE, GOLD, RED},
    },
};

const MOST_BOSSES: usize = 3;
/// How long a wave's banner stays up; and how many of those ticks it takes to come, and to go.
const WAVE_BANNER: Ticks = Ticks(300);
const FADE_IN: f32 = 10.0;
const FADE_OUT: f32 = 30.0;

/// Draws boss bars, then the outcome's banner or else the wave's.
pub fn announcements(
    painter: &Painter,
    moment: &Moment,
    outcome: Option<Banner>,
    canvas: &mut Canvas,
) {
    let top = pos2(painter.clip_rect().center().x, boss_bars(painter, moment, canvas));
    if let Some(banner) = outcome {
        canvas.covered.push(banner.paint(painter, top, 1.0));
    } else if let Some((banner, opacity)) = wave_banner(moment) {
        // It thins while it would hide a fighter.
        let place = banner.paint(painter, top, 0.0);
        let hides = moment.figures().any(|it| canvas.camera.rect(it).shrink(6.0).intersects(place));
        canvas.covered.push(banner.paint(
            painter,
            top,
            opacity.min(if hides { 0.45 } else { 1.0 }),
        ));
    }
}

/// Says where the room under them starts.
fn boss_bars(painter: &Painter, moment: &Moment, canvas: &mut Canvas) -> f32 {
    let (view, rules) = (painter.clip_rect(), moment.sim.rules());
    let mut enemies = moment.sim.world().query::<(&Enemy, &Vitals)>();
    let mut bosses: Vec<_> =
        enemies.iter().filter(|(enemy, _)| rules.kind(enemy.kind).stats.boss).collect();
    bosses.sort_by_key(|(enemy, _)| enemy.id);
    bosses.truncate(MOST_BOSSES);

    let count = bosses.len() as f32;
    let room = view.width().min(1000.0) * if bosses.len() > 1 { 0.84 } else { 0.5 } / count;
    let mut below = view.min.y + 4.0;
    for (place, (enemy, vitals)) in (0_u8..).zip(bosses) {
        let x = view.center().x + room * (f32::from(place) - (count - 1.0) / 2.0);
        let bar = Rect::from_center_size(pos2(x, view.min.y + 14.0), vec2(room - 16.0, 18.0));
        let kind = rules.kind(enemy.kind);
        painter.rect(bar.expand(2.0), 2.0, GLAZE, Stroke::new(1.0, CREAM), StrokeKind::Outside);
        meter(painter, bar, vitals.share_of(kind.stats.health), RED);
        for x in kind.stats.phases.iter().map(|it| bar.min.x + bar.width() * it.below.get()) {
            for notch in [bar.min.y..=bar.min.y + 4.0, bar.max.y - 4.0..=bar.max.y] {
                painter.vline(x, notch, Stroke::new(3.0, GOLD));
            }
        }
        let name = kind.name.title().to_uppercase();
        painter.text(bar.center(), Align2::CENTER_CENTER, name, theme::heading(13.0), CREAM);
        canvas.covered.push(bar.expand(4.0));
        below = bar.max.y + 8.0;
    }
    below
}

/// The banner of a wave that has just begun, and its opacity.
fn wave_banner(moment: &Moment) -> Option<(Banner, f32)> {
    let (now, waves) = (moment.now(), moment.sim.waves());
    let wave = waves.current()?;
    let age = moment.age(moment.journal.last_mark(Mark::Wave, now.back(WAVE_BANNER)..=now)?);
    let title = wave.title.as_ref().map_or(format!("Wave {}", waves.started), ToString::to_string);
    let opacity = (age / FADE_IN).min((WAVE_BANNER.0 as f32 - age) / FADE_OUT);
    Some((Banner::new(title, wave.hint.clone().unwrap_or_default(), GOLD), opacity))
}
