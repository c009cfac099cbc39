//! Damage on contact.

use super::{in_sight, toward_player};
use crate::{
    sim::{
        EnemyMut, Motion, Scene, Tick, What,
        damage::{self, Blow},
    },
    tuning::{Kind, Name, Rules},
};

/// The switch and counters of a touch attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchState {
    /// Whether it is switched on.
    pub on: bool,
    /// Its hits since it was last switched on.
    pub hits: u32,
    /// The first tick on which it can hit again.
    pub ready: Tick,
}

impl TouchState {
    pub(super) fn new(on: bool) -> Self {
        Self { on, hits: 0, ready: Tick::START }
    }

    pub(in crate::sim) fn switch(&mut self, on: bool) {
        if on {
            self.hits = 0;
        }
        self.on = on;
    }
}

/// Whether a touch would land now. An invulnerable player uses up no hit.
#[inline]
pub fn lands(enemy: &EnemyMut, scene: &Scene, rules: &Rules, hit_limit: u32) -> bool {
    let (now, touch) = (scene.now, enemy.attacks.touch);
    let reach = rules.kind(enemy.enemy.kind).radius() + rules.combat.contact.get();
    let zone = scene.player.body.disc(rules.player.radius.get() + reach);
    // A rush is fast enough to come into contact and leave it between two ticks.
    let grazed = || {
        let from = enemy.body.previous + (scene.player.body.at - scene.player.body.previous);
        zone.first_touch(from, enemy.body.at).is_some_and(|share| share > 0.0)
    };
    touch.on
        && (zone.within(0.0, enemy.body.at) || (enemy.status.motion == Motion::Rush && grazed()))
        && now >= touch.ready
        && (hit_limit == 0 || touch.hits < hit_limit)
        && !enemy.status.stagger.covers(now)
        && !enemy.status.freeze.covers(now)
        && damage::player_exposed(scene)
        && in_sight(enemy, scene)
}

pub fn hit(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, blow: &Blow) {
    enemy.attacks.touch.hits += 1;
    damage::hit_player(scene, rules, blow);
    scene.enemy_did(enemy, What::TouchAttackHit);
}

/// Runs the touch attack of a kind that has one of its own.
#[inline]
pub fn brush(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, kind: &Kind) {
    let Some(touch) = &kind.stats.touch else { return };
    if lands(enemy, scene, rules, touch.hit_limit.get()) {
        enemy.attacks.touch.ready = scene.now + touch.interval.ticks();
        let blow = Blow {
            owner: enemy.who(),
            weapon: Name::new("touch"),
            damage: kind.stats.base_attack.get(),
            knockback: touch.knockback.get(),
            heavy: false,
            from: enemy.body.at,
            direction: toward_player(enemy, scene),
        };
        hit(enemy, scene, rules, &blow);
    }
}
