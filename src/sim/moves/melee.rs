//! Landing a blade or an area.

use glam::Vec2;

use crate::{
    sim::{
        Blow, EnemyMut, Miss, Shape, Stage, State, What, damage,
        geometry::direction,
        land::{Landing, Victim, land},
    },
    tuning::{Name, Rules},
};

/// An area's blow, on a body at a point.
pub(super) fn pointed(blow: &Blow, area: &Shape, at: Vec2) -> Blow {
    let [push, approach] = [area.origin, blow.from].map(|from| direction(from, at));
    let approach = approach.unwrap_or(blow.direction);
    Blow {
        from: area.origin,
        direction: push.unwrap_or(approach),
        approach: Some(approach),
        ..blow.clone()
    }
}

/// Why a strike on some ground would not reach the player now.
pub fn miss(ground: &Shape, state: &State, rules: &Rules) -> Option<Miss> {
    let player = &state.player;
    Some(if !player.vitals.alive() {
        Miss::TargetDead
    } else if !ground.touches(player.body.disc(rules.player.radius.get())) {
        Miss::OutOfRange
    } else if !state.terrain.in_sight(ground.origin, player.body.at) {
        Miss::Blocked
    } else if !damage::player_exposed(state) {
        Miss::Invulnerable
    } else {
        return None;
    })
}

/// Lands an enemy's blow on the player, and announces what came of it under its attack's prefix.
pub fn strike_player(
    enemy: &mut EnemyMut,
    prefix: &Name,
    blow: &Blow,
    state: &mut State,
    rules: &Rules,
) {
    let stage = match land(blow, Victim::Player, state, rules) {
        Landing::Hit => Stage::Hit,
        Landing::Evaded => Stage::Whiff { reason: Miss::Invulnerable },
        Landing::Guarded => Stage::Whiff { reason: Miss::Guarded },
        Landing::Parried(parry) => {
            parry.repel_enemy(blow, enemy, state, rules);
            // Nothing interrupts a leap.
            if enemy.attacks.doing.is_none() {
                return;
            }
            Stage::Whiff { reason: Miss::Guarded }
        }
    };
    state.enemy_did(enemy, What::Attack { prefix: prefix.clone(), stage });
}
