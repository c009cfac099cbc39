//! Damage on contact.

use crate::{
    sim::{
        Blow, EnemyMut, Motion, State, Struck, What, damage,
        geometry::{Disc, direction},
        land::{Landing, Victim, land},
    },
    tuning::{Kind, Name, Rules, Style},
};

/// The disc that an enemy's centre is in while it is in contact with the player.
#[inline]
fn contact_zone(state: &State, rules: &Rules, kind: &Kind) -> Disc {
    state.player.body.disc(rules.player.radius.get() + rules.combat.contact.get() + kind.radius())
}

/// Whether a rush reaches the player on this tick. It is fast enough to come into contact and leave
/// it again between two ticks, and that counts.
pub fn rush_lands(enemy: &EnemyMut, state: &State, rules: &Rules) -> bool {
    let (body, player) = (&*enemy.body, &state.player.body);
    let zone = contact_zone(state, rules, rules.kind(enemy.enemy.kind));
    let entry = zone.first_touch(body.previous + (player.at - player.previous), body.at);
    let grazed = enemy.status.motion == Motion::Rush && entry.is_some_and(|share| share > 0.0);
    (grazed || zone.within(0.0, body.at)) && able(enemy, state)
}

/// Whether a body that is in contact would hurt now. An invulnerable player uses up no hit.
fn able(enemy: &EnemyMut, state: &State) -> bool {
    let status = &*enemy.status;
    [status.stagger, status.freeze, status.stun].iter().all(|timer| !timer.covers(state.now))
        && !enemy.attacks.airborne()
        && damage::player_exposed(state)
        && state.terrain.in_sight(enemy.body.at, state.player.body.at)
}

/// A body's blow, turned toward the player.
pub fn pointed(blow: Blow, state: &State) -> Blow {
    let direction = direction(blow.from, state.player.body.at).unwrap_or(blow.direction);
    Blow { direction, approach: Some(direction), ..blow }
}

/// Runs the touch attack of a kind that has one.
#[inline]
pub fn advance(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, kind: &Kind) {
    let Some(touch) = &kind.stats.touch else { return };
    let (switch, limit, now) = (&enemy.attacks.touch, touch.hit_limit.get(), state.now);
    if !(contact_zone(state, rules, kind).within(0.0, enemy.body.at)
        && switch.on
        && now >= switch.ready
        && (limit == 0 || switch.hits < limit)
        && able(enemy, state))
    {
        return;
    }
    enemy.attacks.touch.ready = now + touch.interval.ticks();
    enemy.attacks.struck = Some(Struck { style: Style::Swing, on: now, until: now });
    let power = (kind.stats.base_attack.get(), touch.knockback.get());
    let blow = pointed(
        Blow::plain(enemy.who(), Name::new("touch"), power, enemy.body.at, enemy.status.facing()),
        state,
    );
    match land(&blow, Victim::Player, state, rules) {
        Landing::Hit => {
            enemy.attacks.touch.hits += 1;
            state.enemy_did(enemy, What::TouchAttackHit);
        }
        Landing::Parried(parry) => parry.repel_enemy(&blow, enemy, state, rules),
        Landing::Guarded | Landing::Evaded => {}
    }
}
