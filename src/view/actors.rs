//! The figures: posed from state and from the last few events, and drawn from the back forward.

use std::collections::BTreeMap;

use egui::Shape;
use glam::Vec2;

use super::{
    Canvas, Moment, arena,
    art::{Finish, Pose, Prop, Stance},
    canvas::{Layer, Pen, tint},
    cast::{Cast, DETAILED, Look, frozen_finish},
    curves::{ease_out, wave},
    feel::Effect,
    theme::{BLOOD, CREAM, GLAZE, GOLD, faded},
    things::weapon_prop,
};
use crate::{
    sim::{ActorId, Body, EnemyRef, Hitbox, Motion, Phase, Stage, What, Who, geometry::Rect},
    tuning::TICK_SECONDS,
};

/// In ticks: how long a strike is shown, then its recovery; a flash; a squash; a death.
const STRIKE: f32 = 9.0;
const RECOIL: f32 = 14.0;
const FLASH: f32 = 3.0;
const SQUASH: f32 = 12.0;
const DEATH: f32 = 45.0;
/// Slower than this, in metres a second, a figure stands rather than walks.
const STROLL: f32 = 0.4;

/// How many ticks ago an actor last struck, and was last hurt.
#[derive(Clone, Copy)]
struct Beats {
    struck: f32,
    hurt: f32,
}

impl Default for Beats {
    fn default() -> Self {
        Self { struck: f32::INFINITY, hurt: f32::INFINITY }
    }
}

impl Beats {
    fn of_all(moment: &Moment) -> BTreeMap<ActorId, Self> {
        let mut all = BTreeMap::<ActorId, Self>::new();
        for (event, age) in moment.recent((STRIKE + RECOIL) as u32) {
            let resolves = matches!(
                event.what,
                What::Attack { stage: Stage::Hit | Stage::Whiff { .. } | Stage::Fired, .. }
            );
            match (&event.what, event.source, event.target) {
                (What::Damage { .. }, _, Some(target)) => {
                    let beats = all.entry(target.id()).or_default();
                    beats.hurt = beats.hurt.min(age);
                }
                (what, Some(source), _)
                    if resolves || matches!(what, What::TouchAttackHit | What::Shoot) =>
                {
                    // A shot's hit is announced where it lands, long after its owner's part is over.
                    let own = moment
                        .sim
                        .body(source.id())
                        .is_some_and(|body| body.at.distance(event.at) < 1.0);
                    let beats = all.entry(source.id()).or_default();
                    beats.struck = if own { beats.struck.min(age) } else { beats.struck };
                }
                _ => {}
            }
        }
        all
    }

    fn strike(self) -> Option<Pose> {
        let progress = self.struck / STRIKE;
        let recoil = Some((self.struck - STRIKE) / RECOIL).filter(|&it| it < 1.0);
        if progress < 1.0 {
            Some(Pose::Strike { progress })
        } else {
            recoil.map(|progress| Pose::Recoil { progress })
        }
    }

    fn react(self, stance: &mut Stance, moment: &Moment) {
        if self.hurt < FLASH && moment.effects.contains(&Effect::Flash) {
            stance.finish = Finish::Flash;
        }
        if self.hurt < SQUASH && moment.effects.contains(&Effect::Squash) {
            let through = self.hurt / SQUASH;
            stance.squash = 0.24 * (1.0 - through) * wave(0.25 + through);
        }
    }
}

fn gait(body: &Body, speed: f32, look: Look, seconds: f32) -> Pose {
    let walking =
        body.at.distance(body.previous) > STROLL * TICK_SECONDS && body.velocity != Vec2::ZERO;
    if walking {
        Pose::Walk { stride: seconds * cadence(speed, look) }
    } else {
        Pose::Idle { seconds }
    }
}

/// Strides a second.
fn cadence(speed: f32, look: Look) -> f32 {
    (speed / look.height()).clamp(0.6, 3.2)
}

enum Standing {
    Player,
    Column(Rect),
}

pub(super) fn draw(moment: &Moment, cast: &Cast, canvas: &mut Canvas) {
    let (beats, player, camera) = (Beats::of_all(moment), moment.player_at(), canvas.camera);
    let beats = |id| beats.get(&id).copied().unwrap_or_default();
    the_dead(moment, canvas);

    let view = camera.visible().grown(3.0);
    let columns = moment
        .sim
        .terrain()
        .walls()
        .iter()
        .filter(|&&wall| arena::is_column(wall) && view.contains(wall.min));
    let mut others: Vec<(f32, Standing)> =
        columns.map(|&wall| ((wall.min.y + wall.max.y) / 2.0, Standing::Column(wall))).collect();
    // In a horde the player goes on top, or they would never be found.
    let in_horde = cast.all.len() > DETAILED && moment.sim.player().vitals.alive();
    others.push((if in_horde { f32::MIN } else { player.y }, Standing::Player));
    others.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut stand_down_to = |y: f32, canvas: &mut Canvas| {
        while let Some((_, other)) = others.pop_if(|(depth, _)| *depth >= y) {
            match other {
                Standing::Player => {
                    if in_horde {
                        halo(player, canvas);
                    }
                    draw_player(moment, beats(ActorId::PLAYER), canvas);
                }
                Standing::Column(wall) => arena::column(wall, player, canvas),
            }
        }
    };
    for seen in &cast.all {
        stand_down_to(seen.at.y, canvas);
        let look = cast.look(seen.enemy.kind);
        let mut stance = look.stance(seen.at, seen.faces_left, seen.finish, &camera);
        if seen.detailed {
            shadow(seen.at, look.radius, canvas);
            moment.sim.enemy(seen.enemy.id, |it| {
                draw_enemy(moment, it, look, stance, beats(seen.enemy.id), canvas)
            });
        } else {
            let sway = (moment.seconds() * 1.5 + seen.enemy.id.0 as f32 * 0.37).fract();
            stance.squash =
                if seen.finish == Finish::Glaze { 0.16 * (sway - 0.5).abs() - 0.04 } else { 0.0 };
            canvas.figures.whole_figure(look.figure, stance);
        }
    }
    stand_down_to(f32::MIN, canvas);
}

fn halo(at: Vec2, canvas: &mut Canvas) {
    let (middle, size) =
        (canvas.camera.spot(at + Vec2::Y * 0.8), Vec2::new(3.4, 4.2) * canvas.camera.scale);
    canvas.figures.prop(Prop::Glow, middle, size, Vec2::X, tint(GOLD, 0.9));
}

fn shadow(at: Vec2, radius: f32, canvas: &mut Canvas) {
    canvas.stain(Prop::Disc, at, Vec2::new(2.2, 1.2) * radius, GLAZE, 0.2);
}

fn draw_enemy(
    moment: &Moment,
    it: EnemyRef,
    look: Look,
    mut stance: Stance,
    beats: Beats,
    canvas: &mut Canvas,
) {
    let (now, kind) = (moment.now(), moment.sim.rules().kind(it.enemy.kind));
    let seconds = moment.seconds() + it.enemy.id.0 as f32 * 0.37;
    let stagger = it.status.stagger;
    let pose = match (it.status.motion, it.attacks.phase) {
        (_, Phase::Rush { .. }) => {
            Pose::Rush { stride: seconds * cadence(kind.rush_speed(), look) }
        }
        _ if stagger.covers(now) && (it.status.motion != Motion::Freeze || beats.hurt == 0.0) => {
            Pose::Stagger { progress: 1.0 - stagger.share_left(now) }
        }
        (_, Phase::Windup { slot, resolves, .. }) => Pose::Anticipate {
            progress: 1.0 - resolves.since(now).share_of(kind.attack(slot).windup),
        },
        _ if it.status.freeze.covers(now) => Pose::Idle { seconds: 0.0 },
        _ => beats.strike().unwrap_or_else(|| gait(it.body, kind.stats.speed.get(), look, seconds)),
    };
    beats.react(&mut stance, moment);
    canvas.figures.figure(look.figure, pose, stance, None);

    let share = it.vitals.share_of(kind.stats.health);
    if share < 1.0 && !kind.stats.boss {
        let middle = canvas.camera.point(moment.place(it.body) + Vec2::Y * (look.height() + 0.12));
        let bar = egui::Rect::from_center_size(
            middle,
            egui::vec2((0.4 + 1.2 * look.radius) * canvas.camera.scale, 3.0),
        );
        canvas.add(Layer::Air, Shape::rect_filled(bar.expand(1.0), 1.0, GLAZE));
        canvas.add(
            Layer::Air,
            Shape::rect_filled(bar.with_max_x(bar.min.x + bar.width() * share), 0.0, CREAM),
        );
    }
}

fn draw_player(moment: &Moment, beats: Beats, canvas: &mut Canvas) {
    let (sim, now, at) = (moment.sim, moment.now(), moment.player_at());
    let (player, look, seconds) = (sim.player(), Look::of(Who::Player, moment), moment.seconds());
    if !player.vitals.alive() {
        // An enemy's sherds fade; the player's stay where they fell.
        let age = moment
            .journal
            .last_damage(ActorId::PLAYER, now)
            .map_or(DEATH, |it| moment.age(it.tick));
        let stance = look.stance(at, player.aim.x < -0.1, Finish::Glaze, &canvas.camera);
        return canvas.figures.figure(
            look.figure,
            Pose::Death { progress: (age / DEATH).min(0.55) },
            stance,
            None,
        );
    }
    let finish = player.held(now).map_or(Finish::Glaze, frozen_finish);
    let mut stance = look.stance(at, player.aim.x < -0.1, finish, &canvas.camera);
    let blade = sim.world().query::<&Hitbox>().iter().map(|it| it.progress(now)).last();
    let since_swing = player.cooldown.elapsed(now).0 as f32;
    let pose = match (blade, player.held(now)) {
        (Some(progress), _) => Pose::Strike { progress: progress.min(1.0) },
        _ if player.winding_up() => Pose::Anticipate { progress: (since_swing / STRIKE).min(1.0) },
        (_, Some(_)) => beats.strike().unwrap_or(Pose::Idle { seconds: 0.0 }),
        _ if player.dash.covers(now) => Pose::Rush { stride: 0.2 },
        _ if beats.hurt < SQUASH => Pose::Stagger { progress: beats.hurt / SQUASH },
        _ => beats
            .strike()
            .unwrap_or_else(|| gait(&player.body, sim.rules().player.speed.get(), look, seconds)),
    };
    // While a blade is out it is drawn where it hits, not in the hand.
    let held = blade.is_none().then(|| weapon_prop(sim.rules(), player.weapon));
    if player.dash.covers(now) && moment.effects.contains(&Effect::Trails) {
        let run = player.dash.elapsed(now).0 as f32;
        for back in [3.0_f32, 2.0, 1.0] {
            let behind = at - player.body.velocity * TICK_SECONDS * run.min(2.0 * back);
            let echo = look.stance(behind, stance.faces_left, Finish::Flash, &canvas.camera);
            canvas.figures.figure(
                look.figure,
                pose,
                Stance { opacity: 0.45 - 0.12 * back, ..echo },
                None,
            );
        }
    }
    if player.immunity.covers(now) {
        stance.opacity = 0.72 + 0.2 * wave(seconds * 3.0);
    }
    beats.react(&mut stance, moment);
    shadow(at, look.radius, canvas);
    let ring = if player.immunity.covers(now) { BLOOD } else { CREAM };
    canvas.ring(at, look.radius, Pen::new(Layer::Ground, 1.5, faded(ring, 0.9)));
    canvas.chevron(
        at + player.aim * (look.radius + 0.5),
        player.aim,
        0.22,
        Pen::new(Layer::Air, 2.5, CREAM).outlined(GLAZE),
    );
    canvas.figures.figure(look.figure, pose, stance, held);
}

fn the_dead(moment: &Moment, canvas: &mut Canvas) {
    let deaths = moment.recent(DEATH as u32).filter_map(|(event, age)| match event.what {
        What::Death { heading } => {
            Some((event.target.filter(|&it| it != Who::Player)?, event.at, heading, age))
        }
        _ => None,
    });
    for (who, at, heading, age) in deaths.take(DETAILED) {
        let (look, progress) = (Look::of(who, moment), (age / DEATH).min(1.0));
        let thrown = heading * 0.7 * ease_out(progress);
        let mut stance = look.stance(at + thrown, heading.x > 0.0, Finish::Glaze, &canvas.camera);
        Beats { hurt: age, ..Beats::default() }.react(&mut stance, moment);
        canvas.figures.figure(look.figure, Pose::Death { progress }, stance, None);
    }
}
