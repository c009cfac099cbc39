//! Damage on contact.

use crate::{
    sim::{
        Blow, EnemyMut, Motion, Scene, Struck, What, damage,
        geometry::{Disc, direction},
        land::{Landing, Victim, land},
    },
    tuning::{Kind, Name, Rules, Style},
};

/// The disc that an enemy's centre is in while it is in contact with the player.
#[inline]
fn contact_zone(scene: &Scene, rules: &Rules, kind: &Kind) -> Disc {
    scene.player.body.disc(rules.player.radius.get() + rules.combat.contact.get() + kind.radius())
}

/// Whether a rush reaches the player on this tick. It is fast enough to come into contact and leave
/// it again between two ticks, and that counts.
pub fn rush_lands(enemy: &EnemyMut, scene: &Scene, rules: &Rules) -> bool {
    let (body, player) = (&*enemy.body, &scene.player.body);
    let zone = contact_zone(scene, rules, rules.kind(enemy.enemy.kind));
    let entry = zone.first_touch(body.previous + (player.at - player.previous), body.at);
    let grazed = enemy.status.motion == Motion::Rush && entry.is_some_and(|share| share > 0.0);
    (grazed || zone.within(0.0, body.at)) && able(enemy, scene)
}

/// Whether a body that is in contact would hurt now. An invulnerable player uses up no hit.
fn able(enemy: &EnemyMut, scene: &Scene) -> bool {
    let status = &*enemy.status;
    [status.stagger, status.freeze, status.stun].iter().all(|timer| !timer.covers(scene.now))
        && !enemy.attacks.airborne()
        && damage::player_exposed(scene)
        && scene.terrain.in_sight(enemy.body.at, scene.player.body.at)
}

/// A body's blow, turned toward the player.
pub fn pointed(blow: Blow, scene: &Scene) -> Blow {
    let direction = direction(blow.from, scene.player.body.at).unwrap_or(blow.direction);
    Blow { direction, approach: Some(direction), ..blow }
}

/// Runs the touch attack of a kind that has one.
#[inline]
pub fn advance(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, kind: &Kind) {
    let Some(touch) = &kind.stats.touch else { return };
    let (state, limit, now) = (&enemy.attacks.touch, touch.hit_limit.get(), scene.now);
    if !(contact_zone(scene, rules, kind).within(0.0, enemy.body.at)
        && state.on
        && now >= state.ready
        && (limit == 0 || state.hits < limit)
        && able(enemy, scene))
    {
        return;
    }
    enemy.attacks.touch.ready = now + touch.interval.ticks();
    enemy.attacks.struck = Some(Struck { style: Style::Swing, on: now, until: now });
    let power = (kind.stats.base_attack.get(), touch.knockback.get());
    let blow = pointed(
        Blow::plain(enemy.who(), Name::new("touch"), power, enemy.body.at, enemy.status.facing()),
        scene,
    );
    match land(&blow, Victim::Player, scene, rules) {
        Landing::Hit => {
            enemy.attacks.touch.hits += 1;
            scene.enemy_did(enemy, What::TouchAttackHit);
        }
        Landing::Parried(parry) => parry.repel_enemy(&blow, enemy, scene, rules),
        Landing::Guarded | Landing::Evaded => {}
    }
}
