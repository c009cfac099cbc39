//! Blades in motion, and what they cut.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use hecs::{Entity, World};

use super::melee::{miss, strike_player};
use crate::{
    sim::{
        ActorId, Blow, Doing, EnemyMut, Miss, Shape, Stage, State, Tick, What, Who,
        geometry::{direction, turned},
        land::{Landing, Victim, land},
        retain_against_enemies,
    },
    tuning::{Blade, Extent, FreezeKind, Move, Name, PushFrom, Rules, Ticks},
};

/// A blade in motion. It follows its owner, and hits any number of bodies, each once.
#[derive(Clone, Debug, PartialEq)]
pub struct Hitbox {
    /// Its shape.
    pub blade: Blade,
    /// Its owner's aim when it was made.
    pub aim: Vec2,
    /// The first tick on which it can hit.
    pub since: Tick,
    /// The tick that its move's strikes count from, as it last knew it.
    timed_from: Tick,
    /// The name of its move.
    name: Name,
    blow: Blow,
    struck: BTreeSet<ActorId>,
    /// For an enemy's: why it has not hit so far.
    miss: Miss,
}

impl Hitbox {
    pub(super) fn new(
        blade: Blade,
        since: Tick,
        (doing, made): (&Doing, &Move),
        blow: Blow,
    ) -> Self {
        Self {
            blade,
            aim: doing.aim.heading,
            since,
            timed_from: doing.starts,
            name: made.name.clone(),
            blow,
            struck: BTreeSet::new(),
            miss: Miss::OutOfRange,
        }
    }

    /// Who is swinging it.
    pub fn owner(&self) -> Who {
        self.blow.owner
    }

    /// The weapon that made it.
    pub fn weapon(&self) -> &Name {
        &self.blow.weapon
    }

    /// Whether it is part of a heavy attack, or lands as one.
    pub fn heavy(&self) -> bool {
        self.blow.heavy || self.blow.force.impact > 1.0
    }

    /// Whether an enemy's has yet to reach the player, which it does only once.
    pub(super) fn can_still_hit(&self) -> bool {
        self.struck.is_empty()
    }

    /// The last tick on which it can hit.
    pub fn last(&self) -> Tick {
        (self.since + self.blade.seconds.ticks()).back(Ticks(1))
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

    /// The ground that it sweeps from a hilt, from the start of one tick to the end of another.
    pub fn swept(&self, hilt: Vec2, first: Tick, last: Tick) -> Shape {
        let [from, to] = [first.back(Ticks(1)), last].map(|tick| self.angle(self.progress(tick)));
        let extent = Extent::Line { length: self.blade.reach(), width: self.blade.width.get() };
        Shape {
            origin: hilt,
            aim: turned(self.aim, (from + to) / 2.0),
            extent,
            sweep: (to - from).abs(),
        }
    }

    /// Its blow on a body at a point that it has swept.
    fn blow_on(&self, swept: &Shape, at: Vec2, rules: &Rules) -> Blow {
        // The push comes from its owner, not the blade, or a body between the two would be pulled in.
        let (hilt, centre) =
            (swept.origin, swept.origin + swept.toward(at) * self.blade.centre.get());
        let sources = match rules.combat.push_from {
            PushFrom::Attacker => [hilt, centre],
            PushFrom::Hitbox => [centre, centre],
        };
        let apart = sources.into_iter().find_map(|from| Some((from, direction(from, at)?)));
        let (from, push) = apart.unwrap_or((at, self.aim));
        let approach = direction(hilt, at).or(Some(self.aim));
        Blow { from, direction: push, approach, ..self.blow.clone() }
    }
}

/// Lets each of the player's blades hit.
pub fn cut_enemies(world: &mut World, state: &mut State, rules: &Rules) {
    let now = state.now;
    let able = state.player.vitals.alive() && state.player.held(now) != Some(FreezeKind::Freeze);
    retain_against_enemies(world, |hitbox: &mut Hitbox, world| {
        if hitbox.owner() != Who::Player {
            return true;
        } else if !able || now > hitbox.last() || hitbox.since < state.player.cancelled {
            return false;
        }
        let swept = hitbox.swept(state.player.body.at, now, now);
        for mut enemy in &mut world.query::<EnemyMut>() {
            let at = enemy.body.at;
            if swept.touches(enemy.body.disc(rules.kind(enemy.enemy.kind).radius()))
                && enemy.vitals.alive()
                && state.terrain.in_sight(swept.origin, at)
                && hitbox.struck.insert(enemy.enemy.id)
            {
                let blow = hitbox.blow_on(&swept, at, rules);
                if let Landing::Parried(parry) =
                    land(&blow, Victim::Enemy(&mut enemy), state, rules)
                {
                    parry.repel_player(&blow, &enemy, state, rules);
                    return false;
                }
            }
        }
        true
    });
}

/// Lets each enemy's blades hit. One lasts only as long as its move, and waits out a freeze.
pub fn cut_player(
    world: &mut World,
    index: &BTreeMap<ActorId, Entity>,
    state: &mut State,
    rules: &Rules,
) {
    retain_against_enemies(world, |hitbox: &mut Hitbox, world| {
        let Who::Enemy(owner) = hitbox.owner() else { return true };
        let Some(mut query) = index.get(&owner.id).map(|&it| world.query_one::<EnemyMut>(it))
        else {
            return false;
        };
        let Ok(mut enemy) = query.get() else { return false };
        let under_way = enemy.attacks.under_way(rules.kind(owner.kind));
        let Some((doing, _)) =
            under_way.filter(|(doing, it)| !doing.winding && it.name == hitbox.name)
        else {
            return false;
        };
        let delay = doing.starts.since(std::mem::replace(&mut hitbox.timed_from, doing.starts));
        hitbox.since = hitbox.since + delay;
        if delay > Ticks::ZERO || state.now > hitbox.last() {
            return state.now <= hitbox.last();
        }
        if hitbox.struck.is_empty() {
            swing_at_player(hitbox, &mut enemy, state, rules);
        }
        enemy.attacks.doing.is_some()
    });
}

fn swing_at_player(hitbox: &mut Hitbox, enemy: &mut EnemyMut, state: &mut State, rules: &Rules) {
    let (swept, player) = (hitbox.swept(enemy.body.at, state.now, state.now), state.player.body);
    // One tick's sweep has corners that stick out of the whole, which is what was warned of.
    let whole = hitbox.swept(enemy.body.at, hitbox.since, hitbox.last());
    let outside = enemy.body.at == enemy.body.previous
        && !whole.touches(player.disc(rules.player.radius.get()));
    match outside.then_some(Miss::OutOfRange).or_else(|| miss(&swept, state, rules)) {
        None => {
            hitbox.struck.insert(ActorId::PLAYER);
            return strike_player(
                enemy,
                &hitbox.name,
                &hitbox.blow_on(&swept, player.at, rules),
                state,
                rules,
            );
        }
        Some(Miss::OutOfRange) => {}
        Some(nearer) => hitbox.miss = nearer,
    }
    if state.now == hitbox.last() {
        let stage = Stage::Whiff { reason: hitbox.miss };
        state.enemy_did(enemy, What::Attack { prefix: hitbox.name.clone(), stage });
    }
}
