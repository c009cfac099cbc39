//! Writes a fight, as it stands, back into a scenario.

use std::collections::HashSet;

use glam::Vec2;
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    Fight, ScenarioFile,
    file::{ArenaFile, PlayerFile, Point, SpawnFile, corners},
};
use crate::{
    sim::{Carried, Mind, Sim},
    tuning::{Item, Layers, Rules, units::Count},
};

impl Fight {
    /// A scenario that starts with everything placed as it is now, at full health. It gives the
    /// tuning in force, both under the config folder in use and under none.
    pub fn staged(&self) -> ScenarioFile {
        self.staged_under(self.sim.rules())
    }

    /// The same, with another tuning than the fight's.
    pub fn staged_under(&self, rules: &Rules) -> ScenarioFile {
        let (sim, terrain) = (&self.sim, self.sim.terrain());
        let beneath = [Layers::built_in().compile(), self.scenario.config.compile()];
        let beneath: Vec<Value> = beneath.iter().flatten().map(|rules| rules.tree()).collect();
        ScenarioFile {
            seed: self.scenario.setup.seed,
            difficulty: sim.difficulty(),
            tuning: patch(&Vec::from_iter(&beneath), &rules.tree()),
            arena: ArenaFile {
                size: terrain.bounds().size().to_array(),
                walls: terrain.walls().iter().copied().map(corners).collect(),
                hazards: terrain.hazards().iter().copied().map(corners).collect(),
            },
            player: player(sim),
            spawns: spawns(sim),
            ..ScenarioFile::default()
        }
    }
}

fn player(sim: &Sim) -> PlayerFile {
    let player = sim.player();
    let name = |carried: &Carried| sim.rules().weapon_name(carried.weapon).clone();
    let upgraded = player.arsenal.iter().all(|it| it.upgraded);
    let count = |&item| (item, Count(f64::from(player.items[item])));
    PlayerFile {
        at: to_millimetre(player.body.at),
        facing: to_millimetre(player.aim),
        weapon: Some(sim.rules().weapon_name(player.weapon).clone()),
        weapons: Some(player.arsenal.iter().map(name).collect()),
        upgraded,
        upgrades: player.arsenal.iter().filter(|it| it.upgraded && !upgraded).map(name).collect(),
        items: Some(Item::VARIANTS.iter().map(count).collect()),
        health: None,
        invulnerable: player.immortal,
    }
}

fn spawns(sim: &Sim) -> Vec<SpawnFile> {
    sim.each_enemy(|it| {
        let kind = sim.rules().kind(it.enemy.kind).name.clone();
        SpawnFile {
            id: sim.cast().given(it.enemy.id).cloned(),
            ai: (it.brain.mind == Mind::Off).then_some(false),
            aware: (it.brain.mind == Mind::Unaware).then_some(false),
            ..SpawnFile::new(kind, to_millimetre(it.body.at))
        }
    })
}

fn to_millimetre(point: Vec2) -> Point {
    ((point * 1000.0).round() / 1000.0 + 0.0).to_array()
}

/// The merge patch that turns each of `bases` into the object `wanted`.
fn patch(bases: &[&Value], wanted: &Value) -> Map<String, Value> {
    let objects = [wanted].into_iter().chain(bases.iter().copied()).filter_map(Value::as_object);
    let entry = |key: &String| {
        let (old, new) = (Vec::from_iter(bases.iter().map(|base| &base[key])), &wanted[key]);
        let changed = old.iter().any(|&old| old != new);
        let value = || if new.is_object() { patch(&old, new).into() } else { new.clone() };
        changed.then(|| (key.clone(), value()))
    };
    let mut seen = HashSet::new();
    objects.flat_map(Map::keys).filter(|&key| seen.insert(key)).filter_map(entry).collect()
}
