//! The bomb, the trap and the gorgon's head; and drops, from death to pick-up.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use hecs::World;
use serde::Serialize;
use strum::VariantArray;

use super::{
    ActorId, Carried, Enemy, EnemyMut, Flight, Mover, PressRefusal, Projectile, State, What, Who,
    moves, retain, retain_against_enemies, status,
};
use crate::tuning::{FreezeKind, Item, Name, Rules};

/// How many of each item the player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bag([u32; Item::VARIANTS.len()]);

impl Index<Item> for Bag {
    type Output = u32;

    fn index(&self, item: Item) -> &u32 {
        &self.0[item as usize]
    }
}

impl IndexMut<Item> for Bag {
    fn index_mut(&mut self, item: Item) -> &mut u32 {
        &mut self.0[item as usize]
    }
}

/// A freeze trap on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    /// Where.
    pub at: Vec2,
}

/// Something that an enemy left.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Loot {
    /// It gives this weapon, or upgrades it.
    Weapon(Name),
    /// It gives one more of this item.
    Item(Item),
}

/// Loot on the floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Pickup {
    /// Where.
    pub at: Vec2,
    /// What.
    pub loot: Loot,
    /// Who left it.
    pub from: ActorId,
}

/// Spends an item. It takes effect with this tick's hits.
pub fn ready(
    world: &World,
    state: &mut State,
    rules: &Rules,
    item: Item,
    assist: bool,
) -> Result<(), PressRefusal> {
    let left = state.player.items[item].checked_sub(1).ok_or(PressRefusal::NoneLeft)?;
    let gorgon = &rules.player.gorgon;
    let aim = match assist && item == Item::Gorgon {
        true => {
            moves::player::assisted_aim(world, state, rules, gorgon.range.get(), gorgon.speed.get())
        }
        false => state.player.aim,
    };
    state.player.items[item] = left;
    state.player.using.push((item, aim));
    Ok(())
}

pub fn use_pending(world: &mut World, state: &mut State, rules: &Rules) {
    let at = state.player.body.at;
    for (item, aim) in std::mem::take(&mut state.player.using) {
        state.player_did(What::ItemUsed { item });
        match item {
            Item::Trap => drop(world.spawn((Trap { at },))),
            Item::Gorgon => {
                let head = &rules.player.gorgon;
                let (speed, range, radius) =
                    (head.speed.get(), head.range.get(), head.radius.get());
                let flight = Flight::flat(at, aim, speed, range, radius, rules);
                world.spawn((Projectile::gorgon(flight, head.seconds),));
            }
            Item::Bomb => {
                let bomb = &rules.player.bomb;
                for mut enemy in world.query_mut::<EnemyMut>() {
                    let disc = enemy.body.disc(rules.kind(enemy.enemy.kind).radius());
                    if disc.within(bomb.range.get(), at) {
                        let ticks = bomb.seconds.ticks();
                        status::hold_enemy(&mut enemy, state, rules, FreezeKind::Freeze, ticks);
                    }
                }
            }
        }
    }
}

pub fn spring_traps(world: &mut World, state: &mut State, rules: &Rules) {
    let tuning = &rules.player.trap;
    retain_against_enemies(world, |trap: &mut Trap, world| {
        let mut enemies = world.query::<EnemyMut>();
        let on_it = enemies.iter().filter(|enemy| {
            // One that a trap has already caught leaves the others set.
            let (kind, freeze) = (rules.kind(enemy.enemy.kind), enemy.status.freeze);
            enemy.body.disc(kind.radius()).within(tuning.range.get(), trap.at)
                && !(freeze.covers(state.now) && freeze.length() == tuning.seconds.ticks())
                && state.terrain.in_sight(trap.at, enemy.body.at)
                && !kind.stats.flying
                && !enemy.attacks.airborne()
                && enemy.vitals.alive()
        });
        let Some(mut caught) = on_it.min_by_key(|enemy| enemy.enemy.id) else { return true };
        status::hold_enemy(&mut caught, state, rules, FreezeKind::Freeze, tuning.seconds.ticks());
        false
    });
}

/// A spot, or the shore if it is too far out in lava to be reached from there.
fn within_reach(at: Vec2, state: &State, rules: &Rules) -> Vec2 {
    let player = Mover { radius: rules.player.radius.get(), shuns_lava: true };
    let shore = state.terrain.lava_at(at).map(|_| state.terrain.nearest_fit(at, player, |_| true));
    shore
        .filter(|it| it.distance(at) > player.radius + rules.combat.drops.reach.get() / 2.0)
        .unwrap_or(at)
}

/// Leaves a dead enemy's held weapons, by chance, and its item. Natural weapons never drop.
pub fn drop_loot(world: &mut World, state: &mut State, rules: &Rules, enemy: Enemy, at: Vec2) {
    let (kind, at) = (rules.kind(enemy.kind), within_reach(at, state, rules));
    let mut held: Vec<&Name> = kind.attacks.iter().filter(|a| a.held).map(|a| &a.weapon).collect();
    held.sort();
    held.dedup();
    held.retain(|_| state.dice.happens(kind.stats.drop_chance.get()));
    let weapons = held.into_iter().cloned().map(Loot::Weapon);
    for loot in weapons.chain(kind.stats.leaves.map(Loot::Item)) {
        let what = match loot.clone() {
            Loot::Weapon(weapon) => What::Drop { weapon },
            Loot::Item(item) => What::ItemDrop { item },
        };
        state.announce(Some(Who::Enemy(enemy)), None, at, what);
        world.spawn((Pickup { at, loot, from: enemy.id },));
        let lying = world.query_mut::<&Pickup>().into_iter();
        if lying.len() > rules.combat.drops.most.get() as usize {
            let oldest = lying.map(|pickup| pickup.from).min();
            retain(world, |pickup: &mut Pickup| Some(pickup.from) != oldest);
        }
    }
}

pub fn pick_up(world: &mut World, state: &mut State, rules: &Rules) {
    let (player, terrain) = (state.player.body.disc(rules.player.radius.get()), &state.terrain);
    let near = |it: &&Pickup| {
        player.within(rules.combat.drops.reach.get(), it.at) && terrain.in_sight(player.at, it.at)
    };
    let spots =
        Vec::from_iter(world.query_mut::<&Pickup>().into_iter().filter(near).map(|it| it.at));
    if !spots.is_empty() {
        gather(world, state, rules, |at| spots.contains(&at));
    }
}

/// Gives the player each drop that lies at certain spots.
pub fn gather(world: &mut World, state: &mut State, rules: &Rules, wanted: impl Fn(Vec2) -> bool) {
    retain(world, |pickup: &mut Pickup| {
        let taken = state.player.vitals.alive() && wanted(pickup.at);
        if taken {
            give(state, rules, pickup.loot.clone());
        }
        !taken
    });
}

pub fn give(state: &mut State, rules: &Rules, loot: Loot) {
    let player = &mut state.player;
    let (mut upgrade, mut healed) = (false, 0);
    match &loot {
        &Loot::Item(item) => player.items[item] = player.items[item].saturating_add(1),
        Loot::Weapon(name) => {
            let Ok(weapon) = rules.weapon_named(name) else { return };
            match player.arsenal.iter_mut().find(|carried| carried.weapon == weapon) {
                None => player.arsenal.push(Carried { weapon, upgraded: false }),
                Some(Carried { upgraded: true, .. }) => {
                    healed = player.heal(rules.combat.drops.spare_heal.get(), rules);
                }
                Some(carried) => (carried.upgraded, upgrade) = (true, true),
            }
        }
    }
    state.player_did(What::Pickup { loot, upgrade, healed });
}
