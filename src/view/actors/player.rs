//! The player's figure, with their ring and their aim.

use glam::Vec2;

use super::{DEATH, Flinch, flinch::SQUASH, gait, moves, shadow};
use crate::{
    sim::{ActorId, Who},
    tuning::{Style, TICK_SECONDS},
    view::{
        Canvas, Moment,
        art::{Finish, Held, Pose, Prop, Stance},
        blades,
        canvas::{Layer, Pen, tint},
        curves::wave,
        feel::Effect,
        shown::{Look, frozen_finish},
        theme::{BLOOD, CREAM, GLAZE, GOLD, faded},
        things::weapon_prop,
    },
};

/// An enemy's sherds fade. The player's death stops this far through, so that theirs stay.
const SHERDS_LANDED: f32 = 0.55;

pub fn draw(moment: &Moment, flinch: Flinch, in_horde: bool, canvas: &mut Canvas) {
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
    let pose = pose(moment, look, flinch);
    if player.dash.covers(now) && moment.effects.contains(&Effect::Trails) {
        echoes(moment, look, pose, canvas);
    }
    stance.finish = player.held(now).map_or(Finish::Glaze, frozen_finish);
    let immune = player.immunity.covers(now);
    if immune {
        stance.opacity = 0.72 + 0.2 * wave(moment.seconds() * 3.0);
    }
    flinch.react(&mut stance, moment);
    moves::carry(&mut stance, pose, player.under_way().and_then(|it| it.0.travel), moment, canvas);
    player.under_way().into_iter().for_each(|it| moves::guard(at, look.radius, it, now, canvas));
    if let Some(share) = long_press(moment) {
        let pen =
            Pen::new(Layer::Ground, 3.5, if share < 1.0 { CREAM } else { GOLD }).outlined(GLAZE);
        canvas.line(canvas.arc(at, look.radius + 0.3, Vec2::Y, -360.0 * share), pen);
    }

    shadow(at, look.radius, canvas);
    let ring = Pen::new(Layer::Ground, 1.5, faded(if immune { BLOOD } else { CREAM }, 0.9));
    canvas.ring(at, look.radius, ring);
    let aim = Pen::new(Layer::Air, 2.5, CREAM).outlined(GLAZE);
    canvas.chevron(at + player.aim * (look.radius + 0.5), player.aim, 0.22, aim);
    let prop = weapon_prop(sim.rules(), player.weapon);
    let drawn = prop.is_bow().then(|| at + player.aim * 3.0 + Vec2::Y * look.height() * 0.6);
    let toward = blades::point_of_players(moment).or(drawn).map(|it| canvas.camera.spot(it));
    let held = Some(Held { prop, toward });
    canvas.figures.figure(look.figure, pose, stance, held);
}

/// How much of a long press has been held, while its button is down.
fn long_press(moment: &Moment) -> Option<f32> {
    let mut held = moment.sim.player().holding.iter();
    held.find_map(|it| Some(moment.now().since(it.since).share_of(it.long?.0)))
}

fn pose(moment: &Moment, look: Look, flinch: Flinch) -> Pose {
    let (now, player) = (moment.now(), moment.sim.player());
    let making = moves::pose(moment, player.under_way(), player.struck);
    match (making, long_press(moment)) {
        (Some(pose), _) if player.under_way().is_some() => pose,
        _ if player.held(now).is_some() => making.unwrap_or(Pose::Idle { seconds: 0.0 }),
        _ if player.dash.covers(now) => Pose::Rush { stride: 0.2 },
        _ if flinch.hurt < SQUASH => Pose::Stagger { progress: flinch.hurt / SQUASH },
        (_, Some(progress)) => Pose::Anticipate { progress, style: Style::Smash },
        _ => {
            let speed = moment.sim.rules().player.speed.get();
            making.unwrap_or_else(|| gait(&player.body, speed, look, moment.seconds()))
        }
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
