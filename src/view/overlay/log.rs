//! The two overlays that are only text: the event log, and times and counts.

use egui::{Color32, Pos2, Rect, Shape, pos2, vec2};
use serde::Serialize;

use super::cards::figures;
use crate::{
    lab::prose,
    sim::{Hitbox, Pickup, Projectile, Tick, What},
    view::{
        Canvas, Moment,
        canvas::Layer,
        shown::InView,
        theme::{self, CHALK, FREEZE, INK, PUSH, WINDUP, faded},
    },
};

const LINES: usize = 10;
const FEWEST_LINES: usize = 2;
const LINE: f32 = 14.0;
const LOG_WIDTH: f32 = 372.0;
const MARGIN: f32 = 6.0;

/// What the last frames cost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Stats {
    /// From one frame to the next.
    pub frame_ms: Gauge,
    /// Of that, building the picture.
    pub build_ms: Gauge,
    /// One tick, with its recording.
    pub tick_ms: Gauge,
}

/// A time in milliseconds, smoothed over about the last twenty readings.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Gauge(f32);

impl Gauge {
    /// Takes one more reading. One after a hidden tab or a stall counts as a second.
    pub fn note(&mut self, seconds: f64) {
        self.0 += (seconds.min(1.0) as f32 * 1000.0 - self.0) / 20.0;
    }
}

fn clear_of_banners(corner: Pos2, size: egui::Vec2, canvas: &Canvas) -> Pos2 {
    let in_the_way =
        canvas.covered.iter().filter(|it| it.intersects(Rect::from_min_size(corner, size)));
    pos2(corner.x, in_the_way.map(|it| it.max.y + MARGIN).fold(corner.y, f32::max))
}

fn sheet(corner: Pos2, width: f32, lines: &[(String, Color32)], canvas: &mut Canvas) {
    let size = vec2(width, LINE * lines.len() as f32 + MARGIN);
    let corner = clear_of_banners(corner, size, canvas);
    let rect = Rect::from_min_size(corner, size);
    canvas.add(Layer::Air, Shape::rect_filled(rect, 3.0, faded(INK, 0.93)));
    for (index, (text, colour)) in (0_u8..).zip(lines) {
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.clone(), theme::body(11.0), *colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width - 2.0 * MARGIN);
        let galley = canvas.context.fonts(|fonts| fonts.layout_job(job));
        canvas.add(
            Layer::Air,
            Shape::galley(corner + vec2(MARGIN, 2.0 + LINE * f32::from(index)), galley, *colour),
        );
    }
    canvas.covered.push(rect);
}

/// Draws the latest events: as many as fit above the fighters.
pub(super) fn draw(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let view = canvas.camera.view;
    let corner = pos2(view.max.x - LOG_WIDTH - MARGIN, view.min.y + MARGIN);
    let corner = clear_of_banners(corner, vec2(LOG_WIDTH, LINE), canvas);
    let figures = figures(moment, shown, &canvas.camera).into_iter().map(|(_, figure)| figure);
    let below =
        figures.filter(|it| it.max.x > corner.x && it.min.x < view.max.x && it.max.y > corner.y);
    let room = below.map(|it| it.min.y).fold(view.max.y, f32::min) - corner.y - MARGIN - LINE;
    let count = ((room / LINE) as usize).clamp(FEWEST_LINES, LINES);
    let events = moment.journal.events(Tick::START..=moment.now()).rev().take(count);
    let mut lines: Vec<(String, Color32)> = events
        .map(|event| {
            let colour = match event.what {
                What::Knockback(_) | What::NoKnockback { .. } => PUSH,
                What::Freeze { .. } | What::FreezeResisted => FREEZE,
                What::Attack { .. } | What::AttackRefused { .. } => WINDUP,
                _ => CHALK,
            };
            let text = format!(
                "{}  {}  {}  {}",
                event.tick,
                event.what.name(),
                prose::parties(event, moment.sim),
                prose::details(event)
            );
            (text, faded(colour, if moment.age(event.tick) < 120.0 { 1.0 } else { 0.65 }))
        })
        .collect();
    lines.push((format!("Events up to tick {}", moment.now()), faded(CHALK, 0.65)));
    lines.reverse();
    sheet(corner, LOG_WIDTH, &lines, canvas);
}

/// Draws frame time, tick time and entity counts.
pub(super) fn draw_stats(moment: &Moment, canvas: &mut Canvas) {
    let (stats, sim, world) = (moment.stats, moment.sim, moment.sim.world());
    let lines = [
        format!("frame {:.1} ms, {:.2} to build", stats.frame_ms.0, stats.build_ms.0),
        format!("tick {:.3} ms", stats.tick_ms.0),
        format!(
            "enemies {}, shots {}",
            sim.enemy_ids().len(),
            world.query::<&Projectile>().iter().len()
        ),
        format!(
            "hitboxes {}, drops {}",
            world.query::<&Hitbox>().iter().len(),
            world.query::<&Pickup>().iter().len()
        ),
    ];
    let corner = canvas.camera.view.min + vec2(MARGIN, MARGIN);
    // A still picture has no times to show.
    let untimed = if stats.frame_ms.0 == 0.0 { 2 } else { 0 };
    sheet(corner, 172.0, &lines.map(|line| (line, CHALK))[untimed..], canvas);
}
