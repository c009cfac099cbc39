//! Timers that drain: as a ring round the feet, and as a bar in seconds and ticks. The one that
//! owns the body is marked ▶, and one that runs underneath it is marked ○.

use egui::Color32;
use glam::Vec2;

use super::{
    Overlay,
    cards::{Cards, Row},
};
use crate::{
    sim::{ActorId, Claims, Motion, Tick, Timer, geometry::turned},
    tuning::{FreezeKind, Ticks},
    view::{
        Canvas, Moment,
        canvas::Layer,
        shown::InView,
        theme::{CHALK, FREEZE, STAGGER, WINDUP},
    },
};

/// How long a spent timer stays on its card: a stagger is over before it can be read.
const LINGER: u32 = 45;
/// A freeze's ring is cut into this many pieces, which tells it from a stagger's without colour.
const SHARDS: f32 = 8.0;

/// A time in both of the units that designers think in.
pub(super) fn both_units(ticks: Ticks) -> String {
    format!("{:.2} s · {ticks} t", ticks.seconds())
}

/// A running timer's row, or a spent one's while it lingers.
fn row(name: &str, timer: Timer, owns: bool, colour: Color32, now: Tick) -> Option<Row> {
    if timer.left(now) > Ticks::ZERO {
        let text =
            format!("{} {name} {}", if owns { "▶" } else { "○" }, both_units(timer.left(now)));
        return Some(Row {
            fill: Some(timer.share_left(now)),
            opacity: if owns { 1.0 } else { 0.8 },
            ..Row::new(text, colour)
        });
    }
    let since = (0..=LINGER).find(|&back| timer.covers(now.back(Ticks(back))))?;
    let opacity = (2.5 * (1.0 - since as f32 / LINGER as f32)).min(0.75);
    Some(Row { opacity, ..Row::new(format!("✓ {name} {}", both_units(timer.length())), colour) })
}

fn ring(overlay: Overlay, at: Vec2, radius: f32, share: f32, owns: bool, canvas: &mut Canvas) {
    let pen = overlay.pen(Layer::Air, if owns { 4.5 } else { 2.4 }, 1.0);
    let point = 1.0 / canvas.camera.scale;
    if overlay == Overlay::Stagger {
        return canvas.line(canvas.arc(at, radius + 5.0 * point, Vec2::Y, 360.0 * share), pen);
    }
    for shard in 0..(share * SHARDS).ceil() as u8 {
        let (start, whole) = (f32::from(shard), 360.0 / SHARDS);
        let degrees = (share * SHARDS - start).min(0.78) * whole;
        canvas.line(
            canvas.arc(at, radius + 12.0 * point, turned(Vec2::Y, start * whole), degrees),
            pen,
        );
    }
}

fn freeze_name(kind: FreezeKind) -> &'static str {
    if kind == FreezeKind::Petrify { "petrify" } else { "freeze" }
}

pub(super) fn enemies(
    overlay: Overlay,
    moment: &Moment,
    shown: &InView,
    cards: &mut Cards,
    canvas: &mut Canvas,
) {
    let (now, rules) = (moment.now(), moment.sim.rules());
    shown.each_near(moment, |it, at| {
        let (name, timer, claim) = match overlay {
            Overlay::Stagger => ("stagger", it.status.stagger, Motion::Stagger),
            _ => (freeze_name(it.status.freeze_kind), it.status.freeze, Motion::Freeze),
        };
        if !timer.covers(now.back(Ticks(LINGER))) && !timer.covers(now) {
            return;
        }
        // Who has the body from here on, which on the tick of a hit is not who has just moved it.
        let kind = rules.kind(it.enemy.kind);
        let owns =
            Claims::of_enemy(now.next(), it.status, it.attacks, kind).owner(&rules.combat) == claim;
        if timer.left(now) > Ticks::ZERO {
            ring(overlay, at, kind.radius(), timer.share_left(now), owns, canvas);
        }
        if let Some(row) = row(name, timer, owns, overlay.colour(), now) {
            cards.add(it.enemy.id, row);
        }
    });
}

/// What is left of each poise, or of the stun that its breaking began.
pub(super) fn poise(moment: &Moment, shown: &InView, cards: &mut Cards) {
    shown.each_near(moment, |it, _| {
        let (now, kind) = (moment.now(), moment.sim.rules().kind(it.enemy.kind));
        let stun = row("stun", it.status.stun, it.status.motion == Motion::Stun, STAGGER, now);
        let poise = it.condition.poise_left(kind).zip(kind.stats.poise).map(|(left, poise)| {
            let whole = poise.amount.get() as f32;
            Row {
                fill: Some(left / whole),
                ..Row::new(format!("poise {left:.0} of {whole:.0}"), STAGGER)
            }
        });
        // A poise that is whole is not worth a card over the figure.
        let poise =
            poise.filter(|_| it.condition.poise_lost > 0.0 || moment.selected == Some(it.enemy.id));
        stun.filter(|_| it.status.stun.covers(now))
            .or(poise)
            .into_iter()
            .for_each(|row| cards.add(it.enemy.id, row));
    });
}

pub(super) fn player(moment: &Moment, cards: &mut Cards, canvas: &mut Canvas) {
    let (now, player) = (moment.now(), moment.sim.player());
    if player.hold.covers(now) {
        let radius = moment.sim.rules().player.radius.get();
        ring(
            Overlay::Freeze,
            moment.player_at(),
            radius,
            player.hold.share_left(now),
            true,
            canvas,
        );
    }
    let guard = Some(player.hold_guard).filter(|it| {
        it.covers(now) && !player.hold.covers(now) && !moment.sim.rules().combat.holds_chain
    });
    let rows = [
        row(freeze_name(player.hold_kind), player.hold, true, FREEZE, now),
        guard.and_then(|timer| row("cannot be held", timer, false, FREEZE, now)),
        row("dash", player.dash, true, WINDUP, now),
        row("immune", player.immunity, false, CHALK, now),
    ];
    rows.into_iter().flatten().for_each(|row| cards.add(ActorId::PLAYER, row));
}
