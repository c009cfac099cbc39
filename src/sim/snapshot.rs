//! Saving, restoring and fingerprinting a fight.

use std::{fmt, sync::Arc};

use glam::Vec2;
use hecs::{Component, World};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Attacks, Body, Brain, Condition, Enemy, EnemyRef, Hitbox, Pickup, Projectile, Sim, State,
    Status, Tick, Trap, Travel, Vitals,
};
use crate::tuning::{Item, Rules};

pub(super) type EnemyRow = (Enemy, Body, Vitals, Status, Attacks, Brain, Condition);

/// A whole fight at the end of one tick.
///
/// Systems take entities in query order, which can decide a result, so that order is state too.
/// Each sort of entity lives in one archetype and never changes its components; so saving each
/// list in query order, and spawning it again in that order, brings the order back.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    rules: Arc<Rules>,
    state: State,
    enemies: Vec<EnemyRow>,
    hitboxes: Vec<Hitbox>,
    projectiles: Vec<Projectile>,
    traps: Vec<Trap>,
    pickups: Vec<Pickup>,
}

impl Snapshot {
    /// The tick that it was taken after.
    pub fn tick(&self) -> Tick {
        self.state.now
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.enemies)
            + size_of_val(&*self.projectiles)
            + size_of_val(&*self.pickups)
            + size_of_val(&*self.state.events)
            + size_of_val(&*self.state.waves.arrivals)
    }
}

fn save<T: Component + Clone>(world: &World) -> Vec<T> {
    world.query::<&T>().iter().cloned().collect()
}

fn load<T: Component + Clone>(world: &mut World, rows: &[T]) {
    world.spawn_batch(rows.iter().map(|row| (row.clone(),)));
}

/// A fingerprint of a fight's state, the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The bytes to hash. Hashing them in one piece is faster than feeding them in bit by bit.
struct Digest(Vec<u8>);

impl Digest {
    /// The room that one enemy takes.
    const ROW: usize = 36;

    #[inline]
    fn add<const N: usize>(&mut self, at: Vec2, velocity: Vec2, counts: [u32; N]) {
        // Adding zero turns -0 into 0.
        let floats = [at.x, at.y, velocity.x, velocity.y].map(|x| (x + 0.0).to_le_bytes());
        self.0.extend_from_slice(floats.as_flattened());
        self.0.extend_from_slice(counts.map(u32::to_le_bytes).as_flattened());
    }
}

impl Sim {
    /// Saves the fight.
    pub fn snapshot(&self) -> Snapshot {
        let row = |e: EnemyRef| {
            (*e.enemy, *e.body, *e.vitals, *e.status, e.attacks.clone(), *e.brain, *e.condition)
        };
        Snapshot {
            rules: self.rules.clone(),
            state: self.state.clone(),
            enemies: self.world.query::<EnemyRef>().iter().map(row).collect(),
            hitboxes: save(&self.world),
            projectiles: save(&self.world),
            traps: save(&self.world),
            pickups: save(&self.world),
        }
    }

    /// Goes back, or forward, to a snapshot of this fight.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.rules = snapshot.rules.clone();
        self.state = snapshot.state.clone();
        self.world.clear();
        let entities = self.world.spawn_batch(snapshot.enemies.iter().cloned());
        self.index = snapshot.enemies.iter().map(|row| row.0.id).zip(entities).collect();
        load(&mut self.world, &snapshot.hitboxes);
        load(&mut self.world, &snapshot.projectiles);
        load(&mut self.world, &snapshot.traps);
        load(&mut self.world, &snapshot.pickups);
    }

    /// Fingerprints what can be seen of the fight: bodies, health, timers, shots and chance. It
    /// leaves out how those are stored, so that replays outlive changes to the code's insides.
    /// State that is newer than the first release is in it only where a fight uses it.
    pub fn hash(&self) -> StateHash {
        let State { now, player, outcome, waves, dice, .. } = &self.state;
        let room = Digest::ROW * (self.world.len() as usize + 8);
        let (now, mut digest) = (*now, Digest(Vec::with_capacity(room)));
        let outcome = outcome.map_or(0, |outcome| 1 + outcome as u32);
        digest.add(
            player.aim,
            player.push,
            [now.0, outcome, waves.started as u32, dice.fingerprint()],
        );
        let timers = [player.dash, player.immunity, player.hold, player.cooldown];
        digest.add(player.body.at, player.body.velocity, timers.map(|timer| timer.left(now).0));
        let [bombs, traps, heads] =
            [Item::Bomb, Item::Trap, Item::Gorgon].map(|it| player.items[it]);
        let upgrades = player.arsenal.iter().map(|it| 1 + u32::from(it.upgraded)).sum();
        digest.add(Vec2::ZERO, Vec2::ZERO, [player.vitals.health, bombs, traps, heads, upgrades]);
        digest.0.extend_from_slice(self.rules.weapon_name(player.weapon).as_bytes());
        for EnemyRef { enemy, body, vitals, status, attacks, condition, .. } in
            &mut self.world.query::<EnemyRef>()
        {
            let busy = attacks.doing.as_ref().map_or(Tick::START, |doing| match doing.travel {
                Some(Travel::Rush { ends, .. }) => ends,
                _ => doing.starts,
            });
            let (stagger, freeze) = (status.stagger.left(now).0, status.freeze.left(now).0);
            digest.add(
                body.at,
                body.velocity,
                [enemy.id.0, vitals.health, stagger, freeze, busy.0],
            );
            if self.rules.kind(enemy.kind).has_condition {
                let counts = [condition.phase(), status.stun.left(now).0];
                digest.add(condition.facing, Vec2::X * condition.poise_lost, counts);
            }
        }
        for shot in &mut self.world.query::<&Projectile>() {
            digest.add(shot.at(), shot.velocity(), [shot.age.0]);
        }
        StateHash(xxh3_64(&digest.0))
    }
}
