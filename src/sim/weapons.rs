//! The player's attacks: a press plans strikes, and each becomes a hitbox or an arrow.

use std::collections::BTreeSet;

use glam::Vec2;
use hecs::World;

use super::{
    ActorId, Body, Enemy, EnemyMut, Flight, Player, PressRefusal, Projectile, Scene, Tick, Timer,
    What, Who,
    damage::{self, Blow},
    geometry::{Disc, Rect, degrees_between, direction, turned},
    retain_against_enemies,
};
use crate::tuning::{Blade, FreezeKind, Name, PushFrom, Rules, Strike, Ticks};

/// A strike whose time has not come.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Planned {
    on: Tick,
    strike: Strike,
    heavy: bool,
    assist: bool,
}

/// A blade in motion. It follows the player, and hits any number of enemies, each once.
#[derive(Clone, Debug, PartialEq)]
pub struct Hitbox {
    /// Its shape.
    pub blade: Blade,
    /// The player's aim when it was made.
    pub aim: Vec2,
    /// The first tick on which it can hit.
    pub since: Tick,
    blow: Blow,
    struck: BTreeSet<ActorId>,
}

impl Hitbox {
    /// The weapon that made it.
    pub fn weapon(&self) -> &Name {
        &self.blow.weapon
    }

    /// Whether it is part of a heavy attack.
    pub fn heavy(&self) -> bool {
        self.blow.heavy
    }

    /// How much of its life has run by the end of a tick.
    pub fn progress(&self, now: Tick) -> f32 {
        now.next().since(self.since).0 as f32 / self.blade.seconds.ticks().0 as f32
    }

    /// The blade's angle from the aim, in degrees, at some progress.
    pub fn angle(&self, progress: f32) -> f32 {
        let sweep = self.blade.sweep.get();
        let start = if sweep.abs() >= 360.0 { 0.0 } else { -sweep / 2.0 };
        start + sweep * progress
    }

    /// The blade's direction when it meets a disc during this tick's part of the sweep.
    fn meets(&self, now: Tick, hilt: Vec2, disc: Disc) -> Option<Vec2> {
        let half_width = self.blade.width.get() / 2.0;
        if !disc.within(self.blade.reach() + half_width, hilt) {
            return None;
        }
        let from = self.angle(self.progress(now.back(Ticks(1))));
        let to = self.angle(self.progress(now));
        // Of all the angles swept, the one nearest to the disc decides.
        let (middle, half) = (turned(self.aim, (from + to) / 2.0), (to - from).abs() / 2.0);
        let offset = disc.at - hilt;
        let along = turned(middle, degrees_between(middle, offset).clamp(-half, half));
        let local = Disc { at: Vec2::new(offset.dot(along), along.perp_dot(offset)), ..disc };
        let shape =
            Rect::spanning(Vec2::NEG_Y * half_width, Vec2::new(self.blade.reach(), half_width));
        local.within(0.0, shape.nearest(local.at)).then_some(along)
    }
}

/// Switching keeps the running cooldown, and drops the strikes not yet made.
pub fn switch(player: &mut Player, rules: &Rules, name: &str) {
    let Ok(weapon) = rules.weapon_named(name) else { return };
    if weapon != player.weapon && player.carries(weapon) {
        player.weapon = weapon;
        player.planned.clear();
    }
}

/// Starts an attack with the weapon in hand.
pub fn swing(
    scene: &mut Scene,
    rules: &Rules,
    heavy: bool,
    assist: bool,
) -> Result<(), PressRefusal> {
    let (now, player) = (scene.now, &mut scene.player);
    let weapon = rules.weapon(player.weapon);
    let combo = match heavy {
        true => {
            weapon.heavy.as_ref().filter(|_| player.upgraded()).ok_or(PressRefusal::NotUpgraded)?
        }
        false => &weapon.light,
    };
    if player.cooldown.left(now) > Ticks::ZERO {
        return Err(PressRefusal::Cooldown);
    }
    player.cooldown = Timer::after(now, combo.lasts(rules.player.cooldown));
    let plan = |&strike: &Strike| Planned { on: now + strike.at.ticks(), strike, heavy, assist };
    // What is left of the last attack gives way to this one.
    player.planned = combo.strikes.iter().map(plan).collect();
    let weapon = rules.weapon_name(player.weapon).clone();
    scene.player_did(What::Swing { weapon, heavy });
    Ok(())
}

/// Makes the strikes that are due, then lets every blade hit.
pub fn strike(world: &mut World, scene: &mut Scene, rules: &Rules) {
    let now = scene.now;
    let due: Vec<Planned> = scene.player.planned.extract_if(.., |plan| plan.on <= now).collect();
    due.into_iter().for_each(|plan| make(world, scene, rules, &plan));

    let able = scene.player.vitals.alive() && scene.player.held(now) != Some(FreezeKind::Freeze);
    retain_against_enemies(world, |hitbox: &mut Hitbox, world| {
        let live = able && now < hitbox.since + hitbox.blade.seconds.ticks();
        if live {
            world.query::<EnemyMut>().iter().for_each(|mut e| cut(hitbox, &mut e, scene, rules));
        }
        live
    });
}

fn make(world: &mut World, scene: &mut Scene, rules: &Rules, plan: &Planned) {
    let (player, tuning, strike) = (&scene.player, &rules.player, plan.strike);
    let blow = Blow {
        owner: Who::Player,
        weapon: rules.weapon_name(player.weapon).clone(),
        damage: tuning.attack.get() * tuning.damage_multiplier.get() * strike.damage.get(),
        knockback: tuning.knockback.get() * strike.knockback.get(),
        heavy: plan.heavy,
        from: player.body.at,
        direction: player.aim,
    };
    if let Some(blade) = strike.blade {
        let (aim, since) = (player.aim, scene.now);
        world.spawn((Hitbox { blade, aim, since, blow, struck: BTreeSet::new() },));
    } else if let Some(arrow) = strike.arrow {
        let (range, speed) = (arrow.range.get(), arrow.speed.get());
        let aim =
            if plan.assist { assisted_aim(world, scene, rules, range, speed) } else { player.aim };
        let heading = turned(aim, arrow.angle.get());
        let flight = Flight::flat(player.body.at, heading, speed, range, arrow.radius.get(), rules);
        world.spawn((Projectile::arrow(flight, blow),));
        scene.player_did(What::Shoot);
    }
}

fn cut(hitbox: &mut Hitbox, enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules) {
    let (hilt, at) = (scene.player.body.at, enemy.body.at);
    let disc = enemy.body.disc(rules.kind(enemy.enemy.kind).radius());
    let Some(along) = hitbox.meets(scene.now, hilt, disc) else { return };
    if !(enemy.vitals.alive()
        && scene.terrain.in_sight(hilt, at)
        && hitbox.struck.insert(enemy.enemy.id))
    {
        return;
    }
    // The push comes from the player, not the blade, or an enemy between the two would be pulled
    // in.
    let centre = hilt + along * hitbox.blade.centre.get();
    let sources = match rules.combat.push_from {
        PushFrom::Attacker => [hilt, centre],
        PushFrom::Hitbox => [centre, centre],
    };
    let apart = sources.into_iter().find_map(|from| Some((from, direction(from, at)?)));
    let (from, direction) = apart.unwrap_or((at, hitbox.aim));
    damage::hit_enemy(enemy, scene, rules, &Blow { from, direction, ..hitbox.blow.clone() });
}

/// The aim, turned to meet the enemy in range and in sight that is nearest to it. Eight directions
/// leave gaps of 45 degrees, which a bow could not otherwise reach into.
pub fn assisted_aim(world: &World, scene: &Scene, rules: &Rules, range: f32, speed: f32) -> Vec2 {
    let (from, aim) = (scene.player.body.at, scene.player.aim);
    let widest = rules.player.aim_assist.get().abs();
    let mut best: Option<(f32, Vec2)> = None;
    for (enemy, body) in &mut world.query::<(&Enemy, &Body)>() {
        if !body.disc(rules.kind(enemy.kind).radius()).within(range, from) {
            continue;
        }
        let (distance, off) = (body.at.distance(from), degrees_between(aim, body.at - from).abs());
        // Nearness counts as much as straightness, since the nearest is the threat.
        let score = off / widest + distance / range;
        if off < widest
            && best.is_none_or(|(least, _)| score < least)
            && scene.terrain.in_sight(from, body.at)
        {
            let across = body.velocity.reject_from_normalized(aim);
            best = Some((score, body.at + across.clamp_length_max(speed / 3.0) * distance / speed));
        }
    }
    best.and_then(|(_, spot)| direction(from, spot)).unwrap_or(aim)
}
