//! An enemy's figure: posed, as one of a crowd, or dying.

use egui::{Rect, Shape, vec2};
use glam::Vec2;

use super::{DEATH, Flinch, cadence, gait, moves, shadow};
use crate::{
    sim::{ActorId, EnemyRef, Motion, Travel, What, Who, geometry::turned, raised_shield},
    tuning::Ticks,
    view::{
        Canvas, Moment,
        art::{Finish, Pose},
        canvas::{Layer, Pen},
        curves::{ease_out, wave},
        shown::{DETAILED, Look, Seen},
        theme::{CREAM, GLAZE, GOLD},
    },
};

/// In metres: how far a killing blow throws a body of the player's size, and how high.
const THROW: f32 = 3.0;
const LOFT: f32 = 0.9;
/// The share of a death that is spent in the air.
const AIRBORNE: f32 = 0.45;

/// Each one's clock is set differently, so that no two move in step.
fn head_start(id: ActorId) -> f32 {
    id.0 as f32 * 0.37
}

/// Glaze comes out of the kiln unevenly, which tells neighbours in a crowd apart.
fn fired(id: ActorId) -> Finish {
    [Finish::Glaze, Finish::Brown, Finish::Glaze, Finish::Red][id.0 as usize % 4]
}

/// One quad, which sways.
#[inline]
pub fn draw_in_crowd(seconds: f32, seen: &Seen, look: Look, canvas: &mut Canvas) {
    let mut stance = look.stance(seen.at, seen.faces_left, seen.finish, &canvas.camera);
    if seen.finish == Finish::Glaze {
        let sway = (seconds * 1.5 + head_start(seen.enemy.id)).fract();
        stance.squash = 0.16 * (sway - 0.5).abs() - 0.04;
        stance.finish = fired(seen.enemy.id);
    }
    canvas.figures.whole_figure(look.figure, stance);
}

pub fn draw_posed(moment: &Moment, seen: &Seen, look: Look, flinch: Flinch, canvas: &mut Canvas) {
    moment.sim.enemy(seen.enemy.id, |it| draw(moment, it, seen, (look, flinch), canvas));
}

fn draw(
    moment: &Moment,
    it: EnemyRef,
    seen: &Seen,
    (look, flinch): (Look, Flinch),
    canvas: &mut Canvas,
) {
    let (now, kind) = (moment.now(), moment.sim.rules().kind(it.enemy.kind));
    let pose = pose(moment, it, look, flinch);
    let own = seen.finish != Finish::Glaze || kind.stats.boss;
    let finish = if own { seen.finish } else { fired(it.enemy.id) };
    let mut stance = look.stance(seen.at, seen.faces_left, finish, &canvas.camera);
    flinch.react(&mut stance, moment);
    moves::carry(&mut stance, pose, it.attacks.travel(), moment, canvas);
    shadow(seen.at, look.radius, canvas);
    canvas.figures.figure(look.figure, pose, stance, None);
    if let Some(shield) = raised_shield(kind, it.status, it.attacks, now) {
        moves::cover(seen.at, look.radius, (it.condition.facing, shield.arc.get()), false, canvas);
        moves::shield(seen.at, look, it.condition.facing, canvas);
    } else if let Some((doing, attack)) = it.attacks.under_way(kind) {
        moves::guard(seen.at, look.radius, (doing, attack), now, canvas);
        if kind.stats.shield.is_some() && doing.guard(attack, now).is_some() {
            moves::shield(seen.at, look, doing.aim.heading, canvas);
        }
    }
    if it.status.stun.covers(now) {
        stars(seen.at + Vec2::Y * look.height(), look.radius, moment.seconds(), canvas);
    }
    let (stats, health) = (&kind.stats, it.vitals.share_of(kind.stats.health));
    if health < 1.0 && !stats.boss {
        health_bar(seen.at, look, health, canvas);
    }
}

fn pose(moment: &Moment, it: EnemyRef, look: Look, flinch: Flinch) -> Pose {
    let (now, kind) = (moment.now(), moment.sim.rules().kind(it.enemy.kind));
    let (seconds, stagger) = (moment.seconds() + head_start(it.enemy.id), it.status.stagger);
    let reels = stagger.covers(now) && (it.status.motion != Motion::Freeze || flinch.hurt == 0.0);
    let making = it.attacks.under_way(kind).map(|(doing, attack)| (doing, &**attack));
    match making {
        Some((doing, made)) if matches!(doing.travel, Some(Travel::Rush { .. })) => {
            Pose::Rush { stride: seconds * cadence(made.rush_speed(), look) }
        }
        _ if reels => Pose::Stagger { progress: 1.0 - stagger.share_left(now) },
        _ if it.status.stun.covers(now) => {
            Pose::Stagger { progress: 0.45 + 0.2 * wave(seconds * 1.5) }
        }
        None if it.status.freeze.covers(now) => Pose::Idle { seconds: 0.0 },
        _ => moves::pose(moment, making, it.attacks.struck)
            .unwrap_or_else(|| gait(it.body, kind.stats.speed.get(), look, seconds)),
    }
}

/// They circle the head of one who is stunned, for as long as it is open.
fn stars(head: Vec2, radius: f32, seconds: f32, canvas: &mut Canvas) {
    for star in [0.0, 120.0, 240.0] {
        let way = turned(Vec2::X, star + 300.0 * seconds) * Vec2::new(radius + 0.1, 0.12);
        canvas.diamond(head + way, 5.0, Pen::new(Layer::Air, 1.0, GOLD).outlined(GLAZE));
    }
}

fn health_bar(at: Vec2, look: Look, health: f32, canvas: &mut Canvas) {
    let middle = canvas.camera.point(at + Vec2::Y * (look.height() + 0.12));
    let size = vec2((0.4 + 1.2 * look.radius) * canvas.camera.scale, 3.0);
    let bar = Rect::from_center_size(middle, size);
    let filled = bar.with_max_x(bar.min.x + bar.width() * health);
    canvas.add(Layer::Air, Shape::rect_filled(bar.expand(1.0), 1.0, GLAZE));
    canvas.add(Layer::Air, Shape::rect_filled(filled, 0.0, CREAM));
}

pub fn draw_the_dead(moment: &Moment, canvas: &mut Canvas) {
    let deaths = moment.recent(Ticks(DEATH as u32)).filter_map(|(event, age)| {
        let (What::Death { heading }, Some(who @ Who::Enemy(_))) = (&event.what, event.target)
        else {
            return None;
        };
        Some((who, event.at, *heading, age))
    });
    for (who, at, heading, age) in deaths.take(DETAILED) {
        let (look, progress) = (Look::of(who, moment.sim), (age / DEATH).min(1.0));
        let (terrain, lightness) = (moment.sim.terrain(), (0.4 / look.radius).min(1.0));
        let to = terrain.room_for(look.radius).nearest(at + heading * THROW * lightness);
        let clear = terrain.first_wall(at, to).map_or(1.0, |share| 0.8 * share);
        let flown = (progress / AIRBORNE).min(1.0);
        let at = at.lerp(to, clear * ease_out(0.8 * flown));
        let lift = LOFT * lightness * heading.length() * 4.0 * flown * (1.0 - flown);
        if flown < 1.0 {
            shadow(at, look.radius, canvas);
        }
        let mut stance =
            look.stance(at + Vec2::Y * lift, heading.x > 0.0, Finish::Glaze, &canvas.camera);
        Flinch { hurt: age }.react(&mut stance, moment);
        canvas.figures.figure(look.figure, Pose::Death { progress }, stance, None);
    }
}
