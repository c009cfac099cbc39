//! A scenario being played.

use std::sync::Arc;

use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    Scenario, ScenarioFile,
    file::{ArenaFile, PlayerFile, SpawnFile},
};
use crate::{
    sim::{Command, Mind, Setup, Sim, Snapshot, geometry::Rect},
    tuning::{Item, Layers, differences, units::Count},
};

/// A simulation, with the script that runs in it.
pub struct Fight {
    /// What is being played.
    pub scenario: Arc<Scenario>,
    /// Its state.
    pub sim: Sim,
    commands: Vec<Command>,
}

impl Fight {
    /// The fight at tick 0.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self { sim: Sim::new(&scenario.setup), scenario, commands: Vec::new() }
    }

    /// The fight as a snapshot has it.
    pub fn resume(scenario: Arc<Scenario>, snapshot: &Snapshot) -> Self {
        let mut sim = Sim::new(&Setup { spawns: Vec::new(), ..scenario.setup.clone() });
        sim.restore(snapshot);
        Self { sim, scenario, commands: Vec::new() }
    }

    /// Runs one tick: the script's steps, then `inputs` from a person, a bot or a recording.
    pub fn step(&mut self, inputs: &[Command]) {
        self.commands.clear();
        self.scenario.script.at(self.sim.now().next(), &mut self.commands);
        self.commands.extend_from_slice(inputs);
        self.sim.step(&self.commands);
    }

    /// All that the last tick was given.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// A scenario that starts with everything placed as it is now, at full health.
    pub fn staged(&self) -> ScenarioFile {
        let (sim, player, rules) = (&self.sim, self.sim.player(), self.sim.rules());
        let to_mm = |point: glam::Vec2| ((point * 1000.0).round() / 1000.0).to_array();
        let boxes = |list: &[Rect]| {
            list.iter().map(|it| [it.min.x, it.min.y, it.max.x, it.max.y]).collect()
        };
        let spawn = |id| {
            sim.enemy(id, |it| SpawnFile {
                id: sim.cast().given(id).cloned(),
                ai: (it.brain.mind == Mind::Off).then_some(false),
                aware: (it.brain.mind == Mind::Unaware).then_some(false),
                ..SpawnFile::new(rules.kind(it.enemy.kind).name.clone(), to_mm(it.body.at))
            })
        };
        let count = |item| Count(f64::from(player.count(item)));
        ScenarioFile {
            seed: self.scenario.setup.seed,
            difficulty: sim.difficulty(),
            tuning: Layers::built_in()
                .compile()
                .map_or(Map::new(), |it| patch(&it.tree(), &rules.tree())),
            arena: ArenaFile {
                size: sim.terrain().bounds().size().to_array(),
                walls: boxes(sim.terrain().walls()),
                hazards: boxes(sim.terrain().hazards()),
            },
            player: PlayerFile {
                at: to_mm(player.body.at),
                facing: to_mm(player.aim),
                weapon: Some(rules.weapon_name(player.weapon).clone()),
                weapons: Some(
                    player.arsenal.iter().map(|it| rules.weapon_name(it.weapon).clone()).collect(),
                ),
                upgraded: player.upgraded(),
                items: Some(Item::VARIANTS.iter().map(|&item| (item, count(item))).collect()),
                health: None,
                invulnerable: player.immortal,
            },
            spawns: sim.enemy_ids().filter_map(spawn).collect(),
            ..ScenarioFile::default()
        }
    }
}

/// The merge patch from one object to another. Unlike a list of settings, it replaces lists whole.
fn patch(from: &Value, to: &Value) -> Map<String, Value> {
    let keys = differences(from, to).into_iter().map(|setting| setting.path.0[0].clone());
    let entry = |key: String| {
        let (old, new) = (&from[&key], &to[&key]);
        let both_objects = old.is_object() && new.is_object();
        (key, if both_objects { patch(old, new).into() } else { new.clone() })
    };
    keys.map(|key| entry(crate::json::Path(vec![key]).to_string())).collect()
}
