//! Checks a scenario against its tuning and the limits, and turns it into a fight's set-up.

use std::sync::Arc;

use strum::VariantArray;

use super::{
    Scenario, Script, Tape, expect,
    file::{PlayerFile, ScenarioFile},
    places::{arena, point, standing_place},
    replay::ReplayFile,
    spawns::{Ground, opening, wave},
    tape::Written,
};
use crate::{
    json::{Fault, Path},
    sim::{Bag, Carried, Loadout, MAX_ENEMIES, MAX_TICKS, Setup, Terrain},
    tuning::{Item, Layers, Name, Rules, units::Count},
};

/// Each block searches for room.
const MAX_BLOCKS: usize = 5000;
const DEFAULT_WEAPONS: [&str; 3] = ["sword", "knife", "bow"];

pub fn scenario(
    name: &str,
    file: Arc<ScenarioFile>,
    rules: Arc<Rules>,
    config: Arc<Layers>,
) -> Result<Scenario, Fault> {
    check_limits(&file)?;
    let terrain = arena(&file.arena, &Path::of("arena"))?;
    if let Some(weapon) = file.bot.as_ref().and_then(|bot| bot.weapon.as_ref()) {
        rules.weapon_named(weapon).map_err(|why| Fault::new(Path::of("bot").key("weapon"), why))?;
    }
    let player = loadout(&file.armed_player(), &terrain, &rules)?;
    let mut ground = Ground { terrain: terrain.clone(), player: player.at, rules: &rules };
    let (spawns, ids) = opening(&file.spawns, &ground)?;
    let waves = (file.waves.iter().enumerate())
        .map(|(index, it)| wave(it, &Path::of("waves").index(index), &mut ground))
        .collect::<Result<_, _>>()?;
    let (seed, difficulty, ids) = (file.seed, file.difficulty, Arc::new(ids));
    let setup = Setup { rules, seed, difficulty, terrain, player, spawns, ids, waves };

    let script = Script::read(&file.script, &Path::of("script"))?;
    script.check(&Path::of("script"), &setup)?;
    expect::check_all(&file.expect, &setup)?;
    let tape = file.replay.as_ref().map(tape).transpose()?;
    let (attempts, remarks) = Default::default();
    Ok(Scenario { name: name.to_owned(), file, setup, script, tape, attempts, config, remarks })
}

fn tape(replay: &ReplayFile) -> Result<Tape, Fault> {
    let ReplayFile { inputs, hashes, incidents, hash_every, .. } = replay;
    let written = Written { inputs, hashes, stride: *hash_every, incidents };
    Tape::default().followed_by(written, &Path::of("replay"))
}

/// These come before any work that they bound.
fn check_limits(file: &ScenarioFile) -> Result<(), Fault> {
    let spawns = file.spawns.iter().chain(file.waves.iter().flat_map(|wave| &wave.spawns));
    let blocks = spawns.clone().filter(|spawn| spawn.count.is_some()).count();
    let counts = spawns.map(|spawn| spawn.count.map_or(1, Count::get) as usize);
    let list = || Path::of(if file.spawns.is_empty() { "waves" } else { "spawns" });
    at_most(
        file.ticks.unwrap_or_default().0 as usize,
        MAX_TICKS.0 as usize,
        "ticks",
        Path::of("ticks"),
    )?;

    at_most(counts.fold(0, usize::saturating_add), MAX_ENEMIES, "enemies in all", list())?;
    at_most(blocks, MAX_BLOCKS, "blocks in all", list())
}

fn at_most(count: usize, most: usize, what: &str, path: Path) -> Result<(), Fault> {
    if count > most {
        Err(Fault::new(path, format!("{count} {what}: at most {most}")))
    } else {
        Ok(())
    }
}

fn loadout(file: &PlayerFile, terrain: &Terrain, rules: &Rules) -> Result<Loadout, Fault> {
    let path = Path::of("player");
    let weapon =
        |name: &Name, path: Path| rules.weapon_named(name).map_err(|why| Fault::new(path, why));
    let listed = |names: &[Name], key| -> Result<Vec<_>, Fault> {
        let entries = names.iter().enumerate();
        entries.map(|(index, name)| weapon(name, path.key(key).index(index))).collect()
    };
    let mut weapons = match &file.weapons {
        None => DEFAULT_WEAPONS.iter().filter_map(|name| rules.weapon_named(name).ok()).collect(),
        Some(names) => listed(names, "weapons")?,
    };
    let in_hand = file.weapon.as_ref().map(|name| weapon(name, path.key("weapon"))).transpose()?;
    let upgrades = listed(&file.upgrades, "upgrades")?;
    weapons.extend(in_hand.iter().chain(&upgrades));
    let mut arsenal: Vec<Carried> = Vec::new();
    for &weapon in &weapons {
        if arsenal.iter().all(|carried| carried.weapon != weapon) {
            arsenal.push(Carried { weapon, upgraded: file.upgraded || upgrades.contains(&weapon) });
        }
    }
    let full = rules.player.health.get();
    let health = file.health.map_or(full, |health| health.get());
    if health > full {
        let cause = format!("{health} is above full health, {full}; raise tuning.player.health");
        return Err(Fault::new(path.key("health"), cause));
    }
    let mut items = Bag::default();
    for item in Item::VARIANTS {
        items[*item] =
            file.items.as_ref().map_or(1, |all| all.get(item).copied().map_or(0, Count::get));
    }
    Ok(Loadout {
        at: standing_place(file.at, rules.player.radius.get(), terrain, path.key("at"))?,
        facing: (point(file.facing, path.key("facing"))?.try_normalize())
            .ok_or_else(|| Fault::new(path.key("facing"), "[0, 0] is no direction"))?,
        health,
        weapon: (in_hand.or(weapons.first().copied()))
            .ok_or_else(|| Fault::new(path.key("weapon"), "the player needs a weapon"))?,
        arsenal,
        items,
        immortal: file.invulnerable,
    })
}
