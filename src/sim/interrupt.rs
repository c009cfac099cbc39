//! Ending an enemy's move before its time.

use glam::Vec2;
use serde::Serialize;

use super::{Beat, EnemyMut, Motion, Stage, State, Travel, What};
use crate::tuning::{Form, Rules};

/// Why a charge ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ChargeEnding {
    /// It hit, and it is one that ends on its hit.
    Hit,
    /// The rush's time was up.
    Time,
    /// The rush met a wall or a hazard.
    Blocked,
    /// Its owner was frozen.
    Freeze,
    /// Its owner was staggered, and it is not armored.
    Stagger,
    /// Its owner's poise broke.
    Poise,
    /// The player parried it.
    Parried,
    /// A tuning edit took the charge away.
    Retuned,
}

/// Whether an enemy is in the windup or the rush of a charge.
pub fn is_charging(enemy: &EnemyMut, rules: &Rules) -> bool {
    let under_way = enemy.attacks.under_way(rules.kind(enemy.enemy.kind));
    under_way.is_some_and(|(doing, attack)| {
        attack.form == Form::Charge
            && (doing.winding || matches!(doing.travel, Some(Travel::Rush { .. })))
    })
}

/// Says that a charge is over, and stops its body.
pub fn halt_charge(enemy: &mut EnemyMut, state: &mut State, reason: ChargeEnding) {
    if enemy.status.motion == Motion::Rush {
        enemy.body.velocity = Vec2::ZERO;
    }
    state.enemy_did(enemy, What::ChargeEnd { reason });
}

/// Ends the move under way, if there is one, and starts its cooldown.
pub fn interrupt(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, reason: ChargeEnding) {
    let Some((doing, attack)) = enemy.attacks.under_way(rules.kind(enemy.enemy.kind)) else {
        return;
    };
    let stage = if reason == ChargeEnding::Retuned { Stage::Cancelled } else { Stage::Interrupted };
    let recovering = doing.beat(attack, state.now).0 == Beat::Recovery;
    if is_charging(enemy, rules) {
        halt_charge(enemy, state, reason);
    } else if attack.form != Form::Charge && !(recovering && stage == Stage::Cancelled) {
        state.enemy_did(enemy, What::Attack { prefix: attack.name.clone(), stage });
    }
    enemy.attacks.finish(attack, state.now);
}
