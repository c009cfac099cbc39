//! Damage on contact.

use super::{in_sight, toward_player};
use crate::{
    sim::{
        EnemyMut, Motion, Scene, Tick, What,
        damage::{self, Blow},
        geometry::Disc,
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

/// The disc that an enemy's centre is in while it is in contact with the player.
#[inline]
fn contact_zone(scene: &Scene, rules: &Rules, kind: &Kind) -> Disc {
    scene.player.body.disc(rules.player.radius.get() + rules.combat.contact.get() + kind.radius())
}

/// Whether a rush's one hit lands on this tick. A rush is fast enough to come into contact and
/// leave it again between two ticks, and that counts.
pub fn rush_lands(enemy: &EnemyMut, scene: &Scene, rules: &Rules) -> bool {
    let (body, player) = (&*enemy.body, &scene.player.body);
    let zone = contact_zone(scene, rules, rules.kind(enemy.enemy.kind));
    let entry = zone.first_touch(body.previous + (player.at - player.previous), body.at);
    let grazed = enemy.status.motion == Motion::Rush && entry.is_some_and(|share| share > 0.0);
    (grazed || zone.within(0.0, body.at)) && able(enemy, scene, 1)
}

/// Whether a touch that is in contact would land now. An invulnerable player uses up no hit.
fn able(enemy: &EnemyMut, scene: &Scene, hit_limit: u32) -> bool {
    let (now, touch) = (scene.now, enemy.attacks.touch);
    touch.on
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
    if contact_zone(scene, rules, kind).within(0.0, enemy.body.at)
        && able(enemy, scene, touch.hit_limit.get())
    {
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
