//! The player's figure, with their ring and their aim.

use glam::Vec2;

use super::{
    Beats, DEATH,
    beats::{SQUASH, STRIKE},
    gait, shadow,
};
use crate::{
    sim::{ActorId, Hitbox, Who},
    tuning::TICK_SECONDS,
    view::{
        Canvas, Moment,
        art::{Finish, Pose, Prop, Stance},
        canvas::{Layer, Pen, tint},
        cast::{Look, frozen_finish},
        curves::wave,
        feel::Effect,
        theme::{BLOOD, CREAM, GLAZE, GOLD, faded},
        things::weapon_prop,
    },
};

/// An enemy's sherds fade. The player's death stops this far through, so that theirs stay.
const SHERDS_LANDED: f32 = 0.55;

pub fn draw(moment: &Moment, beats: Beats, in_horde: bool, canvas: &mut Canvas) {
    let (sim, now, at) = (moment.sim, moment.now(), moment.player_at());
    let (player, look) = (sim.player(), Look::of(Who::Player, moment.sim));
    let mut stance = look.stance(at, moment.player_faces_left(), Finish::Glaze, &canvas.camera);
    if !player.vitals.alive() {
        let wound = moment.journal.last_damage(ActorId::PLAYER, now);
        let age = wound.map_or(DEATH, |it| moment.age(it.tick));
        let pose = Pose::Death { progress: (age / DEATH).min(SHERDS_LANDED) };
        return canvas.figures.figure(look.figure, pose, stance, None);
    }
    if in_horde {
        halo(at, canvas);
    }
    let blade = sim.world().query::<&Hitbox>().iter().map(|it| it.progress(now)).last();
    let pose = match blade {
        Some(progress) => Pose::Strike { progress: progress.min(1.0) },
        None => pose(moment, look, beats),
    };
    if player.dash.covers(now) && moment.effects.contains(&Effect::Trails) {
        echoes(moment, look, pose, canvas);
    }
    stance.finish = player.held(now).map_or(Finish::Glaze, frozen_finish);
    let immune = player.immunity.covers(now);
    if immune {
        stance.opacity = 0.72 + 0.2 * wave(moment.seconds() * 3.0);
    }
    beats.react(&mut stance, moment);

    shadow(at, look.radius, canvas);
    let ring = Pen::new(Layer::Ground, 1.5, faded(if immune { BLOOD } else { CREAM }, 0.9));
    canvas.ring(at, look.radius, ring);
    let aim = Pen::new(Layer::Air, 2.5, CREAM).outlined(GLAZE);
    canvas.chevron(at + player.aim * (look.radius + 0.5), player.aim, 0.22, aim);
    // While a blade is out it is drawn where it hits, not in the hand.
    let held = blade.is_none().then(|| weapon_prop(sim.rules(), player.weapon));
    canvas.figures.figure(look.figure, pose, stance, held);
}

/// Their pose while no blade is out.
fn pose(moment: &Moment, look: Look, beats: Beats) -> Pose {
    let (now, player) = (moment.now(), moment.sim.player());
    if player.winding_up() {
        Pose::Anticipate { progress: (player.cooldown.elapsed(now).0 as f32 / STRIKE).min(1.0) }
    } else if player.held(now).is_some() {
        beats.strike().unwrap_or(Pose::Idle { seconds: 0.0 })
    } else if player.dash.covers(now) {
        Pose::Rush { stride: 0.2 }
    } else if beats.hurt < SQUASH {
        Pose::Stagger { progress: beats.hurt / SQUASH }
    } else {
        let speed = moment.sim.rules().player.speed.get();
        beats.strike().unwrap_or_else(|| gait(&player.body, speed, look, moment.seconds()))
    }
}

/// Three after-images of a dash, two ticks apart.
fn echoes(moment: &Moment, look: Look, pose: Pose, canvas: &mut Canvas) {
    let player = moment.sim.player();
    let run = player.dash.elapsed(moment.now()).0 as f32;
    for back in [3.0_f32, 2.0, 1.0] {
        let at = moment.player_at() - player.body.velocity * TICK_SECONDS * run.min(2.0 * back);
        let echo = look.stance(at, moment.player_faces_left(), Finish::Flash, &canvas.camera);
        let echo = Stance { opacity: 0.45 - 0.12 * back, ..echo };
        canvas.figures.figure(look.figure, pose, echo, None);
    }
}

fn halo(at: Vec2, canvas: &mut Canvas) {
    let middle = canvas.camera.spot(at + Vec2::Y * 0.8);
    let size = Vec2::new(3.4, 4.2) * canvas.camera.scale;
    canvas.figures.prop(Prop::Glow, middle, size, Vec2::X, tint(GOLD, 0.9));
}
