//! Losing health, to a blow or to lava; and death.

use glam::Vec2;
use hecs::World;

use super::{Blow, EnemyMut, Outcome, State, Vitals, What, Who, Wound, condition};
use crate::tuning::{Name, Rules, round_half_up};

/// Takes health, and gives the damage and how much of it there was health for.
fn take(vitals: &mut Vitals, damage: f64) -> (u32, u32) {
    let amount = round_half_up(damage).max(1);
    let lost = amount.min(vitals.health);
    vitals.health -= lost;
    (amount, lost)
}

fn wound_of(blow: &Blow, lost: u32) -> Wound {
    Wound {
        lost,
        heading: blow.direction,
        heavy: blow.heavy,
        impact: blow.force.impact,
        ..Wound::default()
    }
}

/// Takes a blow's damage off a living enemy's health and poise.
pub fn wound_enemy(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, blow: &Blow) {
    let (kind, (amount, lost)) = (rules.kind(enemy.enemy.kind), take(enemy.vitals, blow.damage));
    condition::wear_poise(enemy, state.now, kind, amount as f32 * blow.force.poise);
    let (poise_left, mid_move) = (enemy.condition.poise_left(kind), enemy.attacks.doing.is_some());
    let wound = Wound { poise_left, mid_move, ..wound_of(blow, lost) };
    let what = What::Damage { amount, weapon: blow.weapon.clone(), wound };
    state.announce(Some(blow.owner), Some(enemy.who()), enemy.body.at, what);
    if !enemy.vitals.alive() {
        return kill(enemy, state, Some(blow.owner), blow.direction);
    }
    enemy.brain.alert();
    condition::break_poise(enemy, state, rules);
}

/// Whether anything at all can hurt the player.
pub fn player_mortal(state: &State) -> bool {
    state.player.vitals.alive() && !state.player.immortal && state.outcome != Some(Outcome::Victory)
}

/// Whether an enemy's hit would land on the player now.
pub fn player_exposed(state: &State) -> bool {
    player_mortal(state) && !state.player.invulnerable(state.now)
}

/// Takes a blow's damage off the living player's health.
pub fn wound_player(state: &mut State, rules: &Rules, blow: &Blow) {
    let damage = blow.damage * rules.difficulty.of(state.difficulty);
    let (amount, lost) = take(&mut state.player.vitals, damage);
    let what = What::Damage { amount, weapon: blow.weapon.clone(), wound: wound_of(blow, lost) };
    state.announce(Some(blow.owner), Some(Who::Player), state.player.body.at, what);
    if !state.player.vitals.alive() {
        kill_player(state, Some(blow.owner), blow.direction);
    }
}

pub fn kill(enemy: &mut EnemyMut, state: &mut State, by: Option<Who>, heading: Vec2) {
    enemy.vitals.health = 0;
    state.fallen.push(enemy.enemy.id);
    state.announce(by, Some(enemy.who()), enemy.body.at, What::Death { heading });
}

pub fn kill_player(state: &mut State, by: Option<Who>, heading: Vec2) {
    state.player.vitals.health = 0;
    state.player.push = Vec2::ZERO;
    state.player.end_move();
    state.announce(by, Some(Who::Player), state.player.body.at, What::Death { heading });
}

/// Burns a body on the tick that it enters lava, and after each interval that it stays.
fn burn(vitals: &mut Vitals, in_lava: bool, state: &State, rules: &Rules) -> Option<What> {
    if !in_lava {
        vitals.next_burn = None;
        return None;
    }
    if vitals.next_burn.is_some_and(|next| state.now < next) {
        return None;
    }
    let lava = &rules.combat.lava;
    vitals.next_burn = Some(state.now + lava.interval.ticks());
    let (amount, lost) = take(vitals, lava.damage.get());
    Some(What::Damage {
        amount,
        weapon: Name::new("lava"),
        wound: Wound { lost, ..Wound::default() },
    })
}

pub fn burn_enemies(world: &mut World, state: &mut State, rules: &Rules) {
    if state.terrain.hazards().is_empty() {
        return;
    }
    for mut enemy in world.query_mut::<EnemyMut>() {
        let in_lava = state.terrain.lava_at(enemy.body.at).is_some()
            && enemy.vitals.alive()
            && !enemy.attacks.airborne()
            && !rules.kind(enemy.enemy.kind).stats.flying;
        if let Some(what) = burn(enemy.vitals, in_lava, state, rules) {
            state.announce(None, Some(enemy.who()), enemy.body.at, what);
            if !enemy.vitals.alive() {
                kill(&mut enemy, state, None, Vec2::ZERO);
            }
        }
    }
}

/// Only a dash or a leap is safe: lava neither grants nor respects hurt immunity.
pub fn burn_player(state: &mut State, rules: &Rules) {
    let (player, mut vitals) = (&state.player, state.player.vitals);
    let safe = !player.solid(state.now) || player.immortal || state.outcome.is_some();
    let at = player.body.at;
    let what = burn(&mut vitals, !safe && state.terrain.lava_at(at).is_some(), state, rules);
    state.player.vitals = vitals;
    if let Some(what) = what {
        state.announce(None, Some(Who::Player), at, what);
        if !vitals.alive() {
            kill_player(state, None, Vec2::ZERO);
        }
    }
}
