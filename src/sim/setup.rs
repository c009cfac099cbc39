//! How a fight starts, and how enemies join it.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use hecs::World;

use super::{
    ActorId, Attacks, Bag, Body, Brain, Carried, Condition, Dice, Enemy, Mind, Mover, Player, Sim,
    State, Status, Terrain, Tick, Vitals, Wave, Waves, What, Who, ai::Landmarks,
    snapshot::EnemyRow,
};
use crate::tuning::{Difficulty, KindId, Name, Rules, WeaponId};

/// The most enemies alive at once.
pub const MAX_ENEMIES: usize = 100_000;

/// Everything that decides a fight before its first input.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The tuning.
    pub rules: Arc<Rules>,
    /// Decides drops and wandering.
    pub seed: u64,
    /// How hard enemies hit.
    pub difficulty: Difficulty,
    /// The first arena.
    pub terrain: Arc<Terrain>,
    /// The player's start.
    pub player: Loadout,
    /// The enemies that are there from the start. The first is actor 1.
    pub spawns: Vec<Spawn>,
    /// The ids that the scenario gave to some of them.
    pub ids: Arc<Ids>,
    /// The enemies that come later.
    pub waves: Arc<[Wave]>,
}

/// How the player starts.
#[derive(Clone, Debug)]
pub struct Loadout {
    /// Where.
    pub at: Vec2,
    /// The first aim, of length 1.
    pub facing: Vec2,
    /// At most the tuning's full health.
    pub health: u32,
    /// The weapon in hand.
    pub weapon: WeaponId,
    /// The weapons carried, with the one in hand among them.
    pub arsenal: Vec<Carried>,
    /// The items carried.
    pub items: Bag,
    /// Whether nothing hurts them.
    pub immortal: bool,
}

/// An enemy to add.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// Its kind.
    pub kind: KindId,
    /// Where. It is moved out of any wall.
    pub at: Vec2,
    /// Whether it hunts, idles or runs no tasks.
    pub mind: Mind,
}

/// The ids that a scenario gave its actors. Any other enemy goes by `kind#number`.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    names: BTreeMap<ActorId, Name>,
    ids: BTreeMap<Name, ActorId>,
}

impl Ids {
    /// The player's id.
    pub const PLAYER: &str = "player";

    /// Names an actor. False if the name is taken, or has the form of an automatic one.
    pub fn add(&mut self, id: ActorId, name: &Name) -> bool {
        let free = self.id(name).is_none();
        if free {
            self.names.insert(id, name.clone());
            self.ids.insert(name.clone(), id);
        }
        free
    }

    /// The names that the scenario gave.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.ids.keys()
    }

    /// The spawn number that a name stands for.
    pub fn id(&self, name: &str) -> Option<ActorId> {
        if name == Self::PLAYER {
            return Some(ActorId::PLAYER);
        }
        let numbered = || name.rsplit_once('#')?.1.parse().ok().map(ActorId);
        self.ids.get(name).copied().or_else(numbered)
    }

    /// The name that the scenario gave an actor, if it gave one.
    pub fn given(&self, id: ActorId) -> Option<&Name> {
        self.names.get(&id)
    }

    /// The id by which scripts and logs know an actor.
    pub fn name(&self, who: Who, rules: &Rules) -> Name {
        let Who::Enemy(Enemy { id, kind }) = who else { return Name::new(Self::PLAYER) };
        let automatic = || Name::new(&format!("{}#{}", rules.kind(kind).name, id.0));
        self.given(id).cloned().unwrap_or_else(automatic)
    }
}

impl Sim {
    /// A fight at tick 0.
    pub fn new(setup: &Setup) -> Self {
        let mut sim = Self {
            rules: setup.rules.clone(),
            world: World::new(),
            state: State {
                now: Tick::START,
                difficulty: setup.difficulty,
                terrain: setup.terrain.clone(),
                player: Player::new(&setup.player),
                landmarks: Landmarks::at(setup.player.at),
                stalls: Default::default(),
                waves: Waves::new(setup.waves.clone()),
                outcome: None,
                dice: Dice::new(setup.seed),
                last_id: ActorId::PLAYER,
                events: Vec::new(),
                fallen: Vec::new(),
                summoned: Vec::new(),
            },
            ids: setup.ids.clone(),
            index: BTreeMap::new(),
            planner: Default::default(),
            movers: Default::default(),
        };
        sim.settle();
        sim.world.reserve::<EnemyRow>(setup.spawns.len() as u32);
        for &spawn in &setup.spawns {
            sim.spawn(spawn, None);
        }
        sim
    }

    /// The ids that the scenario gave.
    pub fn ids(&self) -> &Ids {
        &self.ids
    }

    /// Adds an enemy during the fight.
    pub(super) fn arrive(&mut self, spawn: Spawn, summoner: Option<ActorId>) {
        if self.index.len() < MAX_ENEMIES {
            let (who, at) = self.spawn(spawn, summoner);
            self.state.announce(None, Some(who), at, What::Spawn);
        }
    }

    fn spawn(&mut self, spawn: Spawn, summoner: Option<ActorId>) -> (Who, Vec2) {
        let (state, kind) = (&mut self.state, self.rules.kind(spawn.kind));
        state.last_id.0 += 1;
        let enemy = Enemy { id: state.last_id, kind: spawn.kind };
        let at = state.terrain.nearest_fit(spawn.at, Mover::heedless(kind.radius()), |_| true);
        let entity = self.world.spawn((
            enemy,
            Body::resting(at),
            Vitals::new(kind.stats.health.get()),
            Status::looking(state.player.body.at - at),
            Attacks::new(kind),
            Brain::new(spawn.mind),
            Condition::facing(state.player.body.at - at, summoner),
        ));
        self.index.insert(enemy.id, entity);
        (Who::Enemy(enemy), at)
    }
}
