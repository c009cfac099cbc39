//! The figures: posed from state and from the last few events, and drawn from the back forward.

mod enemy;
mod flinch;
mod moves;
mod player;

use glam::Vec2;

use super::{
    Canvas, Moment, arena,
    art::{Pose, Prop},
    shown::{DETAILED, InView, Look},
    theme::GLAZE,
};
use crate::sim::{ActorId, Body, geometry::Rect};
use flinch::Flinch;

/// How many ticks a figure takes to fall and break.
const DEATH: f32 = 45.0;
/// Slower than this, in metres a second, a figure stands rather than walks.
const STROLL: f32 = 0.4;

fn gait(body: &Body, speed: f32, look: Look, seconds: f32) -> Pose {
    let walking = body.pace().length() > STROLL && body.velocity != Vec2::ZERO;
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

pub(super) fn draw(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let (flinch, player) = (Flinch::of_all(moment), moment.player_at());
    let flinch = |id| flinch.get(&id).copied().unwrap_or_default();
    enemy::draw_the_dead(moment, canvas);

    let view = canvas.camera.visible().grown(3.0);
    let walls = moment.sim.terrain().walls().iter().copied();
    let columns = walls.filter(|&wall| arena::is_column(wall) && view.contains(wall.min));
    let mut others: Vec<(f32, Standing)> =
        columns.map(|wall| ((wall.min.y + wall.max.y) / 2.0, Standing::Column(wall))).collect();
    // In a horde the player goes on top, or they would never be found.
    let in_horde = shown.all.len() > DETAILED && moment.sim.player().vitals.alive();
    others.push((if in_horde { f32::MIN } else { player.y }, Standing::Player));
    others.sort_by(|a, b| a.0.total_cmp(&b.0));
    let stand = |(_, other), canvas: &mut Canvas| match other {
        Standing::Player => player::draw(moment, flinch(ActorId::PLAYER), in_horde, canvas),
        Standing::Column(wall) => arena::column(wall, player, canvas),
    };

    let seconds = moment.seconds();
    for seen in &shown.all {
        while let Some(behind) = others.pop_if(|(y, _)| *y >= seen.at.y) {
            stand(behind, canvas);
        }
        let look = shown.look(seen.enemy.kind);
        if seen.detailed {
            enemy::draw_posed(moment, seen, look, flinch(seen.enemy.id), canvas);
        } else {
            enemy::draw_in_crowd(seconds, seen, look, canvas);
        }
    }
    others.into_iter().rev().for_each(|in_front| stand(in_front, canvas));
}

fn shadow(at: Vec2, radius: f32, canvas: &mut Canvas) {
    canvas.stain(Prop::Disc, at, Vec2::new(2.2, 1.2) * radius, GLAZE, 0.2);
}
