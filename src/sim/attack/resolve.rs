//! What a melee or ranged attack does when its windup is over.

use serde::Serialize;

use super::{announce, blow, in_range, in_sight};
use crate::{
    sim::{EnemyMut, Flight, Projectile, Scene, Stage, damage},
    tuning::{Attack, Ranged, Rules},
};

/// Why a swing whiffed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Miss {
    /// The target died.
    TargetDead,
    /// The target left the range, or the attacker was pushed out of it.
    OutOfRange,
    /// The target got behind a wall.
    Blocked,
    /// The target is dashing, or was hurt a moment ago.
    Invulnerable,
}

pub fn melee(enemy: &EnemyMut, scene: &mut Scene, rules: &Rules, attack: &Attack) {
    let reason = if !scene.player.vitals.alive() {
        Miss::TargetDead
    } else if !in_range(enemy, scene, rules, attack) {
        Miss::OutOfRange
    } else if !in_sight(enemy, scene) {
        Miss::Blocked
    } else if !damage::player_exposed(scene) {
        Miss::Invulnerable
    } else {
        damage::hit_player(scene, rules, &blow(enemy, scene, attack));
        return announce(enemy, scene, attack, Stage::Hit);
    };
    announce(enemy, scene, attack, Stage::Whiff { reason });
}

/// The shot goes off even if the target has left the range: it falls short.
pub fn ranged(
    enemy: &EnemyMut,
    scene: &mut Scene,
    rules: &Rules,
    attack: &Attack,
    shot: &Ranged,
) -> Option<Projectile> {
    if !scene.player.vitals.alive() {
        announce(enemy, scene, attack, Stage::Cancelled);
        return None;
    }
    announce(enemy, scene, attack, Stage::Fired);
    let flight = Flight::at_player(enemy.body.at, shot, attack.range, scene, rules);
    Some(Projectile::hostile(flight, attack, shot.effect, blow(enemy, scene, attack)))
}
