//! The shapes that the simulation really tests, and how fast they move.

use glam::Vec2;

use super::{
    NEAREST, Overlay,
    cards::{Cards, Row},
};
use crate::{
    sim::{ActorId, Body, Hitbox, Projectile, Who, geometry::turned, raised_shield},
    tuning::Ticks,
    view::{
        Canvas, Moment,
        art::Prop,
        canvas::{Layer, Pen, tint},
        shown::{DETAILED, InView},
        theme::{CHALK, INK, WINDUP, faded},
    },
};

/// A velocity's arrow reaches to where the body would be after this many seconds.
const LOOK_AHEAD: f32 = 0.25;

pub(super) fn shapes(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let (sim, camera, pen) = (moment.sim, canvas.camera, Overlay::Bodies.pen(Layer::Air, 1.2, 1.0));
    // One quad each, so that a whole horde can have them.
    for seen in &shown.all {
        let size = Vec2::splat(2.0 * shown.look(seen.enemy.kind).radius * camera.scale);
        canvas.figures.prop(Prop::Disc, camera.spot(seen.at), size, Vec2::X, tint(CHALK, 0.3));
    }
    for seen in shown.near.iter().take(shown.room_for(NEAREST)) {
        canvas.ring(seen.at, shown.look(seen.enemy.kind).radius, pen);
    }
    canvas.ring(moment.player_at(), sim.radius(Who::Player), pen);
    for rect in sim.terrain().walls() {
        canvas.outline(&rect.corners(), pen);
    }
    for rect in sim.terrain().hazards() {
        canvas.outline(&rect.corners(), pen.dashed());
    }
    let sharp = Pen::new(Layer::Air, 1.5, WINDUP).outlined(INK);
    for shot in sim.world().query::<&Projectile>().iter().take(shown.room_for(DETAILED)) {
        canvas.ring(shot.at(), shot.flight.radius, sharp);
    }
    for hitbox in &mut sim.world().query::<&Hitbox>() {
        let Some(owner) = sim.body(hitbox.owner().id()) else { continue };
        let (hilt, reach) = (moment.place(&owner), hitbox.blade.reach());
        let [start, from, to] =
            [0.0, hitbox.progress(moment.now().back(Ticks(1))), hitbox.progress(moment.now())]
                .map(|it| hitbox.angle(it));
        // All that it has swept so far, faintly, then the blade at either end of this tick.
        let swept = canvas.arc(hilt, reach, turned(hitbox.aim, start), to - start);
        canvas.ribbon(Layer::Air, swept.map(|tip| (hilt, tip, faded(WINDUP, 0.22))));
        for (angle, pen) in [(from, sharp.dashed()), (to, sharp)] {
            let along = turned(hitbox.aim, angle);
            let (side, tip) = (along.perp() * hitbox.blade.width.get() / 2.0, hilt + along * reach);
            canvas.outline(&[hilt - side, tip - side, tip + side, hilt + side], pen);
        }
    }
}

/// Where each shield faces, and the edges past which a blow gets round it. Dashed while it is down.
pub(super) fn shields(moment: &Moment, shown: &InView, cards: &mut Cards, canvas: &mut Canvas) {
    shown.each_near(moment, |it, at| {
        let kind = moment.sim.rules().kind(it.enemy.kind);
        let Some(shield) = kind.stats.shield else { return };
        let up = raised_shield(kind, it.status, it.attacks, moment.now()).is_some();
        let (facing, arc, reach) = (it.condition.facing, shield.arc.get(), kind.radius() + 1.5);
        let pen = Overlay::Bodies.pen(Layer::Ground, 1.4, 1.0);
        canvas.arrow(at, at + facing * reach, pen);
        for edge in [-arc, arc].map(|it| turned(facing, it / 2.0)) {
            canvas.line([at, at + edge * reach], if up { pen } else { pen.dashed() });
        }
        cards.add(
            it.enemy.id,
            Row::new(format!("shield {arc}°, {}", if up { "up" } else { "down" }), CHALK),
        );
    });
}

pub(super) fn velocities(moment: &Moment, shown: &InView, cards: &mut Cards, canvas: &mut Canvas) {
    let mut show = |id: ActorId, body: &Body, owner: String| {
        let at = moment.place(body);
        canvas.arrow(
            at,
            at + body.velocity * LOOK_AHEAD,
            Overlay::Velocity.pen(Layer::Air, 1.5, 1.0),
        );
        if body.velocity != Vec2::ZERO {
            cards.add(id, Row::new(format!("{:.1} m/s{owner}", body.velocity.length()), CHALK));
        }
    };
    show(ActorId::PLAYER, &moment.sim.player().body, String::new());
    for seen in shown.near.iter().take(shown.room_for(NEAREST)) {
        moment.sim.enemy(seen.enemy.id, |it| {
            show(it.enemy.id, it.body, format!(" by {}", it.status.motion))
        });
    }
}

/// Brackets round the actor that is being inspected.
pub(super) fn selection(moment: &Moment, canvas: &mut Canvas) {
    let Some(id) = moment.selected else { return };
    let Some((who, body)) = moment.sim.who(id).zip(moment.sim.body(id)) else { return };
    let reach = (moment.sim.radius(who) + 0.2) * std::f32::consts::SQRT_2;
    for corner in [45.0, 135.0, 225.0, 315.0].map(|degrees| turned(Vec2::X, degrees)) {
        canvas.chevron(
            moment.place(&body) + corner * reach,
            corner,
            0.2,
            Overlay::Bodies.pen(Layer::Ground, 2.0, 1.0),
        );
    }
}
