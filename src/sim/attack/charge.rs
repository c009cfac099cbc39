//! A charge deals no damage itself: its rush drives a touch attack that is limited to one hit.

use glam::Vec2;
use serde::Serialize;

use super::{Phase, blow, touch};
use crate::{
    sim::{EnemyMut, Motion, Scene, Tick, What},
    tuning::{Attack, Charge, Form, Rules, Slot},
};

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
    /// A tuning edit took the charge away.
    Retuned,
}

pub(super) fn start_rush(
    enemy: &mut EnemyMut,
    scene: &mut Scene,
    slot: Slot,
    heading: Vec2,
    tuning: &Charge,
) {
    enemy.attacks.phase = Phase::Rush { slot, ends: scene.now + tuning.rush.ticks(), heading };
    enemy.attacks.touch.switch(true);
    scene.enemy_did(enemy, What::ChargeRushStart);
}

/// One tick of a rush, after it has moved.
pub(super) fn rush(
    enemy: &mut EnemyMut,
    scene: &mut Scene,
    rules: &Rules,
    attack: &Attack,
    ends: Tick,
) {
    let hit = touch::rush_lands(enemy, scene, rules);
    if hit {
        touch::hit(enemy, scene, rules, &blow(enemy, scene, attack));
    }
    if hit && matches!(attack.form, Form::Charge(Charge { end_on_hit: true, .. })) {
        end(enemy, scene, rules, ChargeEnding::Hit);
    } else if enemy.status.motion == Motion::Rush && enemy.status.blocked.is_some() {
        end(enemy, scene, rules, ChargeEnding::Blocked);
    } else if scene.now >= ends {
        end(enemy, scene, rules, ChargeEnding::Time);
    }
}

/// Ends a charge, in its windup or its rush. It does nothing to an enemy that is not charging.
pub fn end(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, reason: ChargeEnding) {
    let (Phase::Windup { slot, .. } | Phase::Rush { slot, .. }) = enemy.attacks.phase else {
        return;
    };
    let attack = rules.kind(enemy.enemy.kind).attack(slot);
    if !matches!(attack.form, Form::Charge(_)) {
        return;
    }
    if enemy.status.motion == Motion::Rush {
        enemy.body.velocity = Vec2::ZERO;
    }
    enemy.attacks.touch.switch(false);
    enemy.attacks.finish(attack, scene.now);
    scene.enemy_did(enemy, What::ChargeEnd { reason });
}
