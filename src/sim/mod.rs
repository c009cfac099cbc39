//! The combat rules. A [`Sim`] is a pure function of its [`Setup`] and the [`Command`]s that it is
//! given: no clock, file, window or global, so the same inputs give the same bits everywhere.

mod actor;
mod ai;
mod blow;
mod boxes;
mod claims;
mod clock;
mod command;
mod condition;
mod control;
mod crowd;
mod damage;
mod dice;
mod doing;
mod event;
mod flight;
pub mod geometry;
mod interrupt;
mod items;
mod knockback;
mod land;
mod motion;
mod moves;
mod player;
mod projectile;
mod setup;
mod shape;
mod slam;
mod slide;
mod snapshot;
mod status;
mod terrain;
mod waves;

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use hecs::{Entity, World};

use actor::EnemyMut;
pub use actor::{ActorId, Body, Enemy, EnemyRef, Vitals, Who};
pub use ai::{Brain, Mind, Routes, Task};
use blow::Blow;
pub use boxes::MAX_BOXES;
pub use claims::{Claims, Motion};
pub use clock::{MAX_TICKS, Tick, Timer};
pub use command::{Action, Command};
pub use condition::{Condition, raised_shield};
pub use dice::Dice;
pub use doing::{Attacks, Beat, Doing, Refusal, Struck, Travel};
pub use event::{CancelledBy, Cue, Defence, Event, Miss, NoPush, PressRefusal, Stage, What, Wound};
pub use flight::{Aim, Flight};
pub use interrupt::ChargeEnding;
pub use items::{Bag, Loot, Pickup, Trap};
pub use knockback::{Push, coasting_distance, predict_slide};
pub use moves::{Hitbox, Target, Threat, Warning};
pub use player::{Carried, Held, Player};
pub use projectile::Projectile;
pub use setup::{Ids, Loadout, MAX_ENEMIES, Setup, Spawn};
pub use shape::Shape;
pub use slam::{Against, Impact};
pub use slide::{Mover, Obstacle};
pub use snapshot::{Snapshot, StateHash};
pub use status::Status;
pub use terrain::{Terrain, Ware};
pub use waves::{Arrival, Outcome, Wave, Waves};

use crate::tuning::{Difficulty, Name, Rules};

/// A fight in progress.
pub struct Sim {
    rules: Arc<Rules>,
    /// Enemies, hitboxes, projectiles, traps and pickups.
    world: World,
    state: State,
    ids: Arc<Ids>,
    // The rest can be worked out again, so snapshots leave it out.
    index: BTreeMap<ActorId, Entity>,
    planner: ai::Planner,
    movers: motion::Movers,
}

/// All of a fight's state that is not an entity.
#[derive(Clone, Debug, PartialEq)]
struct State {
    now: Tick,
    difficulty: Difficulty,
    terrain: Arc<Terrain>,
    player: Player,
    landmarks: ai::Landmarks,
    stalls: ai::Stalls,
    waves: Waves,
    outcome: Option<Outcome>,
    dice: Dice,
    last_id: ActorId,
    /// What this tick has announced so far.
    events: Vec<Event>,
    /// Enemies that have died and are still in the world.
    fallen: Vec<ActorId>,
    /// Summons whose places are marked, each with its summoner.
    summoned: Vec<(ActorId, Arrival)>,
}

impl State {
    fn announce(&mut self, source: Option<Who>, target: Option<Who>, at: Vec2, what: What) {
        self.events.push(Event { tick: self.now, source, target, at, what });
    }

    /// Announces something about the fight as a whole.
    fn announce_to_all(&mut self, at: Vec2, what: What) {
        self.announce(None, None, at, what);
    }

    /// Announces something that the player did.
    fn player_did(&mut self, what: What) {
        self.announce(Some(Who::Player), None, self.player.body.at, what);
    }

    /// Ends the player's move and its blades, and says so.
    fn cancel_move(&mut self, by: CancelledBy) {
        let name = self.player.under_way().map(|(_, made)| made.name.clone());
        // A dash comes before this tick's strikes, and a parry after them.
        self.player.cancelled = if by == CancelledBy::Dash { self.now } else { self.now.next() };
        self.player.end_move();
        name.into_iter().for_each(|name| self.player_did(What::MoveCancelled { name, by }));
    }

    /// Announces something that an enemy aimed at the player.
    fn enemy_did(&mut self, enemy: &EnemyMut, what: What) {
        self.announce(Some(enemy.who()), Some(Who::Player), enemy.body.at, what);
    }
}

impl Sim {
    /// Runs one tick. The order here is the order of the rules.
    pub fn step(&mut self, commands: &[Command]) {
        self.state.now = self.state.now.next();
        self.state.events.clear();

        // Inputs and AI.
        commands.iter().for_each(|command| self.obey(command));
        waves::advance(self);
        self.land_summons();
        let (world, state, rules) = (&mut self.world, &mut self.state, &*self.rules);
        control::act(world, state, rules);
        self.planner.decide(world, state, &self.rules);

        // Movement.
        control::walk(world, state, rules);
        self.movers.advance(world, state, rules);
        let pushed = self.movers.pushed(world);
        if !pushed.is_empty() {
            slam::slam_enemies(world, state, rules, pushed);
        }

        // The player's hits.
        items::use_pending(world, state, rules);
        moves::player::advance(world, state, rules);
        if has_things(world, &self.index) {
            moves::blade::cut_enemies(world, state, rules);
            projectile::fly_at_enemies(world, state, rules);
            items::spring_traps(world, state, rules);
        }
        damage::burn_enemies(world, state, rules);
        self.bury();
        waves::judge(self);

        // The enemies' hits.
        let (world, state, rules) = (&mut self.world, &mut self.state, &*self.rules);
        slam::slam_player(state, rules);
        if has_things(world, &self.index) {
            projectile::fly_at_player(world, state, rules);
        }
        moves::enemy::advance(world, state, rules);
        if has_things(world, &self.index) {
            moves::blade::cut_player(world, &self.index, state, rules);
        }
        damage::burn_player(state, rules);

        if has_things(world, &self.index) {
            items::pick_up(world, state, rules);
        }
        control::make_room(world, state, rules);
        waves::judge(self);
    }

    /// Takes the dead out of the world, leaving their drops.
    fn bury(&mut self) {
        // A summoner's death adds to the list.
        while !self.state.fallen.is_empty() {
            for id in std::mem::take(&mut self.state.fallen) {
                let Some(entity) = self.index.remove(&id) else { continue };
                if let Ok((&enemy, &body, &condition)) =
                    self.world.query_one_mut::<(&Enemy, &Body, &Condition)>(entity)
                {
                    items::drop_loot(&mut self.world, &mut self.state, &self.rules, enemy, body.at);
                    self.part_with(id, condition);
                }
                despawn(&mut self.world, [entity]);
            }
        }
    }

    /// The last tick run; 0 before the first.
    pub fn now(&self) -> Tick {
        self.state.now
    }

    /// What the last tick announced, in order.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// The tuning in force.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The floor, walls and lava.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.state.terrain
    }

    /// The player, dead or alive.
    pub fn player(&self) -> &Player {
        &self.state.player
    }

    /// The entities, to query for [`EnemyRef`], [`Hitbox`], [`Projectile`], [`Trap`] or [`Pickup`].
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The living enemies' ids, oldest first.
    pub fn enemy_ids(&self) -> impl ExactSizeIterator<Item = ActorId> + DoubleEndedIterator {
        self.index.keys().copied()
    }

    /// Looks at each living enemy, oldest first.
    pub fn each_enemy<T>(&self, mut look: impl FnMut(EnemyRef) -> T) -> Vec<T> {
        let mut view = self.world.view::<EnemyRef>();
        self.index.values().filter_map(|&entity| view.get_mut(entity).map(&mut look)).collect()
    }

    /// The player, then the living enemies, oldest first.
    pub fn actors(&self) -> impl Iterator<Item = Who> {
        [Who::Player].into_iter().chain(self.each_enemy(|enemy| enemy.who()))
    }

    /// The player, or a living enemy.
    pub fn who(&self, id: ActorId) -> Option<Who> {
        if id == ActorId::PLAYER { Some(Who::Player) } else { self.enemy(id, |it| it.who()) }
    }

    /// Looks at one enemy, if it lives.
    pub fn enemy<T>(&self, id: ActorId, look: impl FnOnce(EnemyRef) -> T) -> Option<T> {
        self.world.query_one::<EnemyRef>(*self.index.get(&id)?).get().ok().map(look)
    }

    /// The body of the player, or of a living enemy.
    pub fn body(&self, id: ActorId) -> Option<Body> {
        if id == ActorId::PLAYER { Some(self.player().body) } else { self.enemy(id, |e| *e.body) }
    }

    /// The radius of an actor's body.
    pub fn radius(&self, who: Who) -> f32 {
        match who {
            Who::Player => self.rules.player.radius.get(),
            Who::Enemy(enemy) => self.rules.kind(enemy.kind).radius(),
        }
    }

    /// How far the waves have got.
    pub fn waves(&self) -> &Waves {
        &self.state.waves
    }

    /// Every enemy whose landing place is marked: a wave's, then summons.
    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.state.waves.arrivals.iter().chain(self.state.summoned.iter().map(|(_, it)| it))
    }

    /// Who won, once that is decided.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// Whether another seed could have made the fight so far go otherwise.
    pub fn has_had_chance(&self) -> bool {
        self.state.dice.have_mattered()
    }

    /// How hard enemies hit.
    pub fn difficulty(&self) -> Difficulty {
        self.state.difficulty
    }

    /// The id by which scripts and logs know an actor: `player`, one from the scenario, or one
    /// such as `shade#3`.
    pub fn name(&self, who: Who) -> Name {
        self.ids.name(who, &self.rules)
    }

    /// The living actor that a script's `who` means.
    pub fn find(&self, name: &str) -> Option<Who> {
        let who = self.who(self.ids.id(name)?)?;
        (&*self.name(who) == name).then_some(who)
    }
}

/// Whether the world holds anything but enemies. On most ticks it does not, and in a small fight
/// the empty queries would be much of the tick.
fn has_things(world: &World, enemies: &BTreeMap<ActorId, Entity>) -> bool {
    world.len() as usize > enemies.len()
}

fn despawn(world: &mut World, entities: impl IntoIterator<Item = Entity>) {
    for entity in entities {
        world.despawn(entity).expect("the entity comes from this world, and is listed once");
    }
}

/// Despawns each `T` for which `keep` says false.
fn retain<T: hecs::Component>(world: &mut World, mut keep: impl FnMut(&mut T) -> bool) {
    let rows = world.query_mut::<(Entity, &mut T)>().into_iter();
    let gone: Vec<Entity> = rows.filter_map(|(entity, it)| (!keep(it)).then_some(entity)).collect();
    despawn(world, gone);
}

/// Runs `system` on each `T`, with the enemies at hand, and despawns those for which it says false.
fn retain_against_enemies<T: hecs::Component>(
    world: &mut World,
    mut system: impl FnMut(&mut T, &World) -> bool,
) {
    if world.query_mut::<&T>().into_iter().len() == 0 {
        return;
    }
    let mut gone = Vec::new();
    for (entity, it) in &mut world.query::<(Entity, &mut T)>() {
        if !system(it, world) {
            gone.push(entity);
        }
    }
    despawn(world, gone);
}
