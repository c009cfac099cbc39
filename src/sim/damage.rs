//! Losing health, to a blow or to lava; and death.

use glam::Vec2;
use hecs::World;

use super::{Blow, EnemyMut, Outcome, Scene, Vitals, What, Who, Wound, condition};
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
pub fn wound_enemy(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, blow: &Blow) {
    let (kind, (amount, lost)) = (rules.kind(enemy.enemy.kind), take(enemy.vitals, blow.damage));
    condition::wear_poise(enemy, scene.now, kind, amount as f32 * blow.force.poise);
    let (poise_left, mid_move) = (enemy.condition.poise_left(kind), enemy.attacks.doing.is_some());
    let wound = Wound { poise_left, mid_move, ..wound_of(blow, lost) };
    let what = What::Damage { amount, weapon: blow.weapon.clone(), wound };
    scene.announce(Some(blow.owner), Some(enemy.who()), enemy.body.at, what);
    if !enemy.vitals.alive() {
        return kill(enemy, scene, Some(blow.owner), blow.direction);
    }
    enemy.brain.alert();
    condition::break_poise(enemy, scene, rules);
}

/// Whether anything at all can hurt the player.
pub fn player_mortal(scene: &Scene) -> bool {
    scene.player.vitals.alive() && !scene.player.immortal && scene.outcome != Some(Outcome::Victory)
}

/// Whether an enemy's hit would land on the player now.
pub fn player_exposed(scene: &Scene) -> bool {
    player_mortal(scene) && !scene.player.invulnerable(scene.now)
}

/// Takes a blow's damage off the living player's health.
pub fn wound_player(scene: &mut Scene, rules: &Rules, blow: &Blow) {
    let damage = blow.damage * rules.difficulty.of(scene.difficulty);
    let (amount, lost) = take(&mut scene.player.vitals, damage);
    let what = What::Damage { amount, weapon: blow.weapon.clone(), wound: wound_of(blow, lost) };
    scene.announce(Some(blow.owner), Some(Who::Player), scene.player.body.at, what);
    if !scene.player.vitals.alive() {
        kill_player(scene, Some(blow.owner), blow.direction);
    }
}

pub fn kill(enemy: &mut EnemyMut, scene: &mut Scene, by: Option<Who>, heading: Vec2) {
    enemy.vitals.health = 0;
    scene.fallen.push(enemy.enemy.id);
    scene.announce(by, Some(enemy.who()), enemy.body.at, What::Death { heading });
}

pub fn kill_player(scene: &mut Scene, by: Option<Who>, heading: Vec2) {
    scene.player.vitals.health = 0;
    scene.player.push = Vec2::ZERO;
    scene.player.end_move();
    scene.announce(by, Some(Who::Player), scene.player.body.at, What::Death { heading });
}

/// Burns a body on the tick that it enters lava, and after each interval that it stays.
fn burn(vitals: &mut Vitals, in_lava: bool, scene: &Scene, rules: &Rules) -> Option<What> {
    if !in_lava {
        vitals.next_burn = None;
        return None;
    }
    if vitals.next_burn.is_some_and(|next| scene.now < next) {
        return None;
    }
    let lava = &rules.combat.lava;
    vitals.next_burn = Some(scene.now + lava.interval.ticks());
    let (amount, lost) = take(vitals, lava.damage.get());
    Some(What::Damage {
        amount,
        weapon: Name::new("lava"),
        wound: Wound { lost, ..Wound::default() },
    })
}

pub fn burn_enemies(world: &mut World, scene: &mut Scene, rules: &Rules) {
    if scene.terrain.hazards().is_empty() {
        return;
    }
    for mut enemy in world.query_mut::<EnemyMut>() {
        let in_lava = scene.terrain.lava_at(enemy.body.at).is_some()
            && enemy.vitals.alive()
            && !enemy.attacks.airborne()
            && !rules.kind(enemy.enemy.kind).stats.flying;
        if let Some(what) = burn(enemy.vitals, in_lava, scene, rules) {
            scene.announce(None, Some(enemy.who()), enemy.body.at, what);
            if !enemy.vitals.alive() {
                kill(&mut enemy, scene, None, Vec2::ZERO);
            }
        }
    }
}

/// Only a dash or a leap is safe: lava neither grants nor respects hurt immunity.
pub fn burn_player(scene: &mut Scene, rules: &Rules) {
    let (player, mut vitals) = (&scene.player, scene.player.vitals);
    let safe = !player.solid(scene.now) || player.immortal || scene.outcome.is_some();
    let at = player.body.at;
    let what = burn(&mut vitals, !safe && scene.terrain.lava_at(at).is_some(), scene, rules);
    scene.player.vitals = vitals;
    if let Some(what) = what {
        scene.announce(None, Some(Who::Player), at, what);
        if !vitals.alive() {
            kill_player(scene, None, Vec2::ZERO);
        }
    }
}
