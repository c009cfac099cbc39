//! Pushes, and the slides that they start.

use glam::Vec2;
use serde::Serialize;

use super::{Blow, EnemyMut, Mover, State, Terrain, Timer, What, Who, player::PendingSlam, status};
use crate::tuning::{Combat, Rules, TICK_SECONDS, Ticks};

/// Below this speed, what is left of a push on the player is dropped.
const SPENT: f32 = 0.001;

/// One push, as it was applied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Push {
    /// Of length 1.
    pub direction: Vec2,
    /// The point that it came from.
    pub from: Vec2,
    /// The knockback, before the body's mass.
    pub strength: f32,
    /// The velocity that it left the body with.
    pub velocity: Vec2,
    /// The stagger that the body has after it; zero for the player.
    pub stagger: Ticks,
}

/// One tick of slowing down.
pub fn coast(velocity: Vec2, combat: &Combat) -> Vec2 {
    velocity / (1.0 + combat.damping.get() * TICK_SECONDS)
}

/// One tick of a push on the player, which no stagger ends.
pub fn fade(push: Vec2, combat: &Combat) -> Vec2 {
    if push.length_squared() < SPENT * SPENT { Vec2::ZERO } else { coast(push, combat) }
}

/// Taking away the run that opposes the push is what makes a slide the same length from rest and
/// from a head-on chase. Without that, a chaser is only halted.
fn pushed(velocity: Vec2, blow: &Blow, mass: f32, combat: &Combat) -> Vec2 {
    let opposing = if combat.keep_momentum { 0.0 } else { velocity.dot(blow.direction).min(0.0) };
    let gain = blow.knockback / mass - opposing;
    (velocity + blow.direction * gain).clamp_length_max(combat.max_knockback_speed.get())
}

fn announce(state: &mut State, blow: &Blow, target: Who, at: Vec2, velocity: Vec2, stagger: Ticks) {
    let Blow { direction, from, knockback: strength, .. } = *blow;
    let push = Push { direction, from, strength, velocity, stagger };
    state.announce(Some(blow.owner), Some(target), at, What::Knockback(push));
}

/// Pushes and staggers an enemy.
pub fn push_enemy(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, blow: &Blow) {
    let kind = rules.kind(enemy.enemy.kind);
    let length = kind.stagger(&rules.combat, blow.force.stagger);
    // First, since a stagger ends a charge and drops the rush's velocity.
    status::stagger(enemy, state, rules, Timer::after(state.now, length));
    enemy.status.slam = blow.force.slam;
    let body = &mut *enemy.body;
    body.velocity = pushed(body.velocity, blow, kind.stats.mass.get(), &rules.combat);
    let stagger = enemy.status.stagger.left(state.now);
    announce(state, blow, enemy.who(), enemy.body.at, enemy.body.velocity, stagger);
}

/// Pushes the player, who is never staggered.
pub fn push_player(state: &mut State, rules: &Rules, blow: &Blow) {
    let push = pushed(state.player.push, blow, rules.player.mass.get(), &rules.combat);
    state.player.push = push;
    let window =
        Timer::after(state.now, rules.combat.stagger.ticks().scaled(blow.force.stagger.into()));
    state.player.slam = (blow.force.slam > 0.0).then_some(PendingSlam {
        by: blow.owner,
        damage: blow.force.slam,
        window,
    });
    announce(state, blow, Who::Player, state.player.body.at, push, Ticks::ZERO);
}

/// How far a body coasts over open ground, in at most `ticks`, while it is no slower than `slowest`.
pub fn coasting_distance(speed: f32, slowest: f32, ticks: Ticks, combat: &Combat) -> f32 {
    let speeds = std::iter::successors(Some(Vec2::X * speed), |&it| Some(coast(it, combat)));
    let speeds = speeds.skip(1).take(ticks.0 as usize).take_while(|it| it.x >= slowest.max(SPENT));
    speeds.map(|it| it.x * TICK_SECONDS).sum()
}

/// Where a body that coasts for `ticks` ends, if only walls get in its way.
pub fn predict_slide(
    terrain: &Terrain,
    combat: &Combat,
    radius: f32,
    (mut at, mut velocity): (Vec2, Vec2),
    ticks: Ticks,
) -> Vec2 {
    for _ in 0..ticks.0 {
        velocity = coast(velocity, combat);
        let next = terrain.slide(at, at + velocity * TICK_SECONDS, Mover::heedless(radius), &[]).at;
        if next == at {
            break;
        }
        at = next;
    }
    at
}
