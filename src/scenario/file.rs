//! A scenario as it is written. The doc comments here are also the text of its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    BotSpec, Expectation, is_default,
    places::{ArenaFile, Point},
    replay::ReplayFile,
    step::Step,
};
use crate::tuning::{
    Difficulty, Item, Name, Seconds, Ticks,
    units::{Count, Health, Metres},
};

/// The format version of a scenario.
pub const VERSION: u32 = 1;

/// A fight's set-up, and optionally its inputs and expected results. Every field is optional.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ScenarioFile {
    /// The format's version: 1, or 2 for a replay.
    pub version: u32,
    /// What menus call it.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<Name>,
    /// A sentence or two on what it shows.
    #[serde(skip_serializing_if = "is_default")]
    pub about: Option<String>,
    /// Decides drops, wandering and the bot's slips.
    pub seed: u64,
    /// How hard enemies hit.
    pub difficulty: Difficulty,
    /// How many ticks a headless run lasts, at 60 a second. Without it, `sim` runs 600 and an
    /// experiment plays to the outcome.
    #[serde(skip_serializing_if = "is_default")]
    pub ticks: Option<Ticks>,
    /// A JSON merge patch on the tuning.
    #[serde(skip_serializing_if = "is_default")]
    pub tuning: Map<String, Value>,
    /// The floor, walls and lava.
    pub arena: ArenaFile,
    /// How the player starts.
    pub player: PlayerFile,
    /// The enemies that are there from the start.
    pub spawns: Vec<SpawnFile>,
    /// Enemies that come later, each wave once all before it are dead.
    #[serde(skip_serializing_if = "is_default")]
    pub waves: Vec<WaveFile>,
    /// Inputs and stage directions.
    #[serde(skip_serializing_if = "is_default")]
    pub script: Vec<Step>,
    /// A bot that plays.
    #[serde(skip_serializing_if = "is_default")]
    pub bot: Option<BotSpec>,
    /// What must happen. `agon sim` exits with 1 if it does not.
    #[serde(skip_serializing_if = "is_default")]
    pub expect: Vec<Expectation>,
    /// A recording, which Agon writes.
    #[serde(skip_serializing_if = "is_default")]
    pub replay: Option<ReplayFile>,
}

impl Default for ScenarioFile {
    fn default() -> Self {
        Self {
            version: VERSION,
            title: None,
            about: None,
            seed: 0,
            difficulty: Difficulty::Normal,
            ticks: None,
            tuning: Map::new(),
            arena: ArenaFile::default(),
            player: PlayerFile::default(),
            spawns: Vec::new(),
            waves: Vec::new(),
            script: Vec::new(),
            bot: None,
            expect: Vec::new(),
            replay: None,
        }
    }
}

impl ScenarioFile {
    /// How the player starts, with a bot's only weapon in hand.
    pub(super) fn armed_player(&self) -> PlayerFile {
        let bots = self.bot.as_ref().and_then(|bot| bot.weapon.clone());
        PlayerFile { weapon: bots.or(self.player.weapon.clone()), ..self.player.clone() }
    }

    /// Whether two files start the same fight, given the same tuning.
    pub fn same_fight(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || ((self.seed, self.difficulty) == (other.seed, other.difficulty)
                && (&self.arena, self.armed_player()) == (&other.arena, other.armed_player())
                && (&self.spawns, &self.waves) == (&other.spawns, &other.waves)
                && self.script == other.script)
    }
}

/// How the player starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct PlayerFile {
    /// Where.
    pub at: Point,
    /// The first aim.
    pub facing: Point,
    /// The weapon in hand. By default, the first that is carried.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Name>,
    /// The weapons carried. By default: sword, knife and bow.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Option<Vec<Name>>,
    /// Whether they all have their heavy attacks.
    pub upgraded: bool,
    /// Weapons that are carried with their heavy attacks, when not all are.
    #[serde(skip_serializing_if = "is_default")]
    pub upgrades: Vec<Name>,
    /// How many of each item. By default, one of each.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("propertyNames" = {"enum": Item::VARIANTS}))]
    pub items: Option<BTreeMap<Item, Count>>,
    /// Health, if less than full.
    #[serde(skip_serializing_if = "is_default")]
    pub health: Option<Health>,
    /// Whether nothing hurts them.
    #[serde(skip_serializing_if = "is_default")]
    pub invulnerable: bool,
}

impl Default for PlayerFile {
    fn default() -> Self {
        Self {
            at: [0.0, 0.0],
            facing: [1.0, 0.0],
            weapon: None,
            weapons: None,
            upgraded: false,
            upgrades: Vec::new(),
            items: None,
            health: None,
            invulnerable: false,
        }
    }
}

/// One enemy, or a block of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnFile {
    /// What scripts, expectations and logs call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<Name>,
    /// A key of enemies.json.
    pub kind: Name,
    /// Where; for a block, its centre.
    pub at: Point,
    /// If false it runs no tasks, but its attacks, touch and body work as usual.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ai: Option<bool>,
    /// If false it wanders until it sees the player or is hurt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aware: Option<bool>,
    /// Makes a square block of this many, which leaves out walls, lava and the player's spot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<Count>,
    /// The distance between a block's rows. By default, 1.2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: Option<Metres>,
    /// More kinds, which take turns with `kind` through a block.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mix: Vec<Name>,
    /// In a wave: how long after its start this one comes, unless nobody is left to fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Seconds,
}

impl SpawnFile {
    /// Whether its AI is on.
    pub fn thinks(&self) -> bool {
        self.ai != Some(false)
    }

    /// One enemy with every default.
    pub fn new(kind: Name, at: Point) -> Self {
        let (mix, after) = Default::default();
        Self { id: None, kind, at, ai: None, aware: None, count: None, spacing: None, mix, after }
    }
}

/// Enemies that come once all before them are dead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct WaveFile {
    /// Its banner.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<Name>,
    /// A line of advice under the banner.
    #[serde(skip_serializing_if = "is_default")]
    pub hint: Option<String>,
    /// A new arena, from this wave on.
    #[serde(skip_serializing_if = "is_default")]
    pub arena: Option<ArenaFile>,
    /// Where the player starts in the new arena.
    #[serde(skip_serializing_if = "is_default")]
    pub start: Point,
    /// Health given back as it starts.
    #[serde(skip_serializing_if = "is_default")]
    pub heal: Option<Count>,
    /// Items given as it starts.
    #[serde(skip_serializing_if = "is_default")]
    pub gifts: Vec<Item>,
    /// Its enemies.
    pub spawns: Vec<SpawnFile>,
}
