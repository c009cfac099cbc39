//! What a hit does, in order: damage, then hit recovery, then the push. Also lava, and death.

use glam::Vec2;
use hecs::World;

use super::{EnemyMut, NoPush, Outcome, Phase, Scene, Timer, Vitals, What, Who, knockback, status};
use crate::tuning::{FreezeKind, Name, Rules, round_half_up};

/// One hit, about to land.
#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    pub owner: Who,
    pub weapon: Name,
    /// Before difficulty and rounding.
    pub damage: f64,
    pub knockback: f32,
    pub heavy: bool,
    /// The source of the push.
    pub from: Vec2,
    /// The direction of the push, of length 1.
    pub direction: Vec2,
}

/// Takes health, and describes the wound.
fn wound(vitals: &mut Vitals, damage: f64, weapon: &Name, heading: Vec2, heavy: bool) -> What {
    let amount = round_half_up(damage).max(1);
    let lost = amount.min(vitals.health);
    vitals.health -= lost;
    What::Damage { amount, lost, weapon: weapon.clone(), heading, heavy }
}

/// Lands one of the player's hits on a living enemy.
pub fn hit_enemy(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules, blow: &Blow) {
    let (source, target, at) = (Some(blow.owner), Some(enemy.who()), enemy.body.at);
    let what = wound(enemy.vitals, blow.damage, &blow.weapon, blow.direction, blow.heavy);
    scene.announce(source, target, at, what);
    if !enemy.vitals.alive() {
        return kill(enemy, scene, source, blow.direction);
    }
    enemy.brain.alert();
    let kind = rules.kind(enemy.enemy.kind);
    if kind.armored() && matches!(enemy.attacks.phase, Phase::Rush { .. }) {
        return scene.announce(source, target, at, What::NoKnockback { reason: NoPush::Armored });
    }
    let recovery = Timer::after(scene.now, kind.stats.hit_recovery.ticks());
    status::freeze(enemy, scene, rules, source, FreezeKind::Freeze, recovery);
    if blow.knockback > 0.0 {
        knockback::push_enemy(enemy, scene, rules, blow);
    } else {
        scene.announce(source, target, at, What::NoKnockback { reason: NoPush::ZeroKnockback });
    }
}

/// Whether an enemy's hit would land on the player now.
pub fn player_exposed(scene: &Scene) -> bool {
    scene.player.vitals.alive()
        && !scene.player.invulnerable(scene.now)
        && scene.outcome != Some(Outcome::Victory)
}

/// Lands an enemy's hit on the player, who must be exposed.
pub fn hit_player(scene: &mut Scene, rules: &Rules, blow: &Blow) {
    let damage = blow.damage * rules.difficulty.of(scene.difficulty);
    let what = wound(&mut scene.player.vitals, damage, &blow.weapon, blow.direction, blow.heavy);
    scene.announce(Some(blow.owner), Some(Who::Player), scene.player.body.at, what);
    if !scene.player.vitals.alive() {
        return kill_player(scene, Some(blow.owner), blow.direction);
    }
    scene.player.immunity = Timer::after(scene.now, rules.player.hurt_immunity.ticks());
    if blow.knockback > 0.0 {
        knockback::push_player(scene, rules, blow);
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
    scene.player.planned.clear();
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
    Some(wound(vitals, lava.damage.get(), &Name::new("lava"), Vec2::ZERO, false))
}

pub fn burn_enemies(world: &mut World, scene: &mut Scene, rules: &Rules) {
    if scene.terrain.hazards().is_empty() {
        return;
    }
    for mut enemy in world.query_mut::<EnemyMut>() {
        let in_lava = scene.terrain.lava_at(enemy.body.at).is_some()
            && enemy.vitals.alive()
            && !rules.kind(enemy.enemy.kind).stats.flying;
        if let Some(what) = burn(enemy.vitals, in_lava, scene, rules) {
            scene.announce(None, Some(enemy.who()), enemy.body.at, what);
            if !enemy.vitals.alive() {
                kill(&mut enemy, scene, None, Vec2::ZERO);
            }
        }
    }
}

/// Only a dash is safe: lava neither grants nor respects hurt immunity.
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
