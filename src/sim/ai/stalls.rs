//! Finds the enemies that have come to a stop where they can do no harm, and sends each to a spot from
//! which it can: round a column, off the very edge, or out from behind a friend.

use glam::Vec2;
use hecs::World;

use super::{Mind, line::has_line};
use crate::{
    sim::{
        ActorId, EnemyRef, Mover, State,
        geometry::{Disc, turned},
    },
    tuning::{Attack, Kind, Rules, Ticks},
};

/// One that is within this many metres of where it was this long ago has stopped.
const STILL: f32 = 0.4;
const WATCH: Ticks = Ticks(60);
/// It gives a spot up after this many of those, or once the player has gone this far.
const PERSISTENCE: u8 = 12;
const MOVED_ON: f32 = 1.0;
/// More enemies than this are a press, in which most have to wait.
const MOST: usize = 32;
/// Spots are tried in this many directions from the player, none of them along an axis, at these
/// shares of the way from touching them to an attack's range; and at these heights by their row.
const SPOKES: u8 = 24;
const SHARES: [f32; 4] = [0.0, 0.3, 0.6, 0.9];
const ROWS: [f32; 7] = [0.0, 0.12, -0.12, 0.24, -0.24, 0.34, -0.34];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Watched {
    id: ActorId,
    at: Vec2,
    /// How many looks in a row have found it stopped.
    stops: u8,
    /// The spot that it has been sent to, and how many looks ago.
    errand: Option<(Vec2, u8)>,
    /// How many spots it has been sent to in vain.
    tries: u8,
}

/// Where everyone was at the last look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stalls {
    player: Vec2,
    enemies: Vec<Watched>,
}

fn harmful(kind: &Kind, phase: u32) -> impl Iterator<Item = &Attack> {
    kind.attacks.iter().filter(move |it| it.allowed_in(phase) && it.band().is_some())
}

/// Whether an enemy at a spot could hurt the player, were they to stand still.
fn is_vantage(at: Vec2, kind: &Kind, phase: u32, state: &State, rules: &Rules) -> bool {
    let player = state.player.body.disc(rules.player.radius.get());
    let touches =
        kind.stats.touch.is_some() && player.within(kind.radius() + rules.combat.contact.get(), at);
    (touches && state.terrain.in_sight(at, player.at))
        || harmful(kind, phase).any(|attack| {
            let (near, far) = attack.band;
            player.within(far, at)
                && player.at.distance(at) >= near
                && has_line(at, attack, Mover::of(kind), state, rules)
        })
}

/// The spots that it could walk to and do harm from, nearest first.
fn vantages(
    enemy: EnemyRef,
    others: &[(ActorId, Disc)],
    state: &State,
    rules: &Rules,
) -> Vec<Vec2> {
    let (kind, phase, player) =
        (rules.kind(enemy.enemy.kind), enemy.condition.phase(), state.player.body.at);
    let (mover, edge) = (Mover::of(kind), rules.player.radius.get());
    let touching = mover.radius + edge + rules.combat.contact.get() / 2.0;
    let mut ranges =
        Vec::from_iter(harmful(kind, phase).map(|it| (it.band.1 + edge).max(touching)));
    ranges.extend(kind.stats.touch.map(|_| touching));
    let distances =
        ranges.into_iter().flat_map(|far| SHARES.map(|share| touching + (far - touching) * share));
    let offsets = distances.flat_map(|distance| {
        let round = (0..SPOKES).map(move |it| {
            turned(Vec2::X, (f32::from(it) + 0.5) * 360.0 / f32::from(SPOKES)) * distance
        });
        round.chain([distance, -distance].into_iter().flat_map(|x| ROWS.map(|y| Vec2::new(x, y))))
    });
    let (room, mut joined) =
        (state.terrain.room_for(mover.radius), state.terrain.joined_to(enemy.body.at, mover));
    let is_free = |spot| {
        others.iter().all(|(id, it)| *id == enemy.enemy.id || !it.within(mover.radius, spot))
    };
    let mut spots = Vec::from_iter(offsets.map(|it| room.nearest(player + it)).filter(|&spot| {
        state.terrain.fits(spot, mover)
            && is_free(spot)
            && is_vantage(spot, kind, phase, state, rules)
            && joined(spot)
    }));
    spots.sort_by(|a, b| a.distance(enemy.body.at).total_cmp(&b.distance(enemy.body.at)));
    spots.dedup();
    spots
}

impl Stalls {
    /// The spot that an enemy has been sent to.
    pub fn errand(&self, id: ActorId, player: Vec2) -> Option<Vec2> {
        let watched = self.enemies.iter().find(|it| it.id == id)?;
        watched.errand.filter(|_| player.distance(self.player) <= MOVED_ON).map(|(spot, _)| spot)
    }

    /// Looks at everyone again, if it is time to.
    pub fn look(world: &World, state: &mut State, rules: &Rules) {
        if !state.now.0.is_multiple_of(WATCH.0) {
            return;
        }
        let (before, player) = (std::mem::take(&mut state.stalls), state.player.body.at);
        let mut query = world.query::<EnemyRef>();
        let all = Vec::from_iter(query.iter().take(MOST + 1));
        if all.len() > MOST || !state.player.vitals.alive() {
            return;
        }
        let others = Vec::from_iter(
            all.iter().map(|it| (it.enemy.id, it.body.disc(rules.kind(it.enemy.kind).radius()))),
        );
        let waits = player.distance(before.player) <= STILL;
        let watch = |enemy: &EnemyRef| {
            let (id, at, kind) = (enemy.enemy.id, enemy.body.at, rules.kind(enemy.enemy.kind));
            let fresh = Watched { id, at, stops: 0, errand: None, tries: 0 };
            let Some(last) = before.enemies.iter().find(|it| it.id == id && waits) else {
                return fresh;
            };
            let held = [enemy.status.freeze, enemy.status.stagger, enemy.status.stun]
                .iter()
                .any(|it| it.covers(state.now.back(WATCH)));
            let useful = enemy.attacks.doing.is_some()
                || is_vantage(at, kind, enemy.condition.phase(), state, rules);
            let stopped = at.distance(last.at) <= STILL.min(kind.stats.speed.get() / 4.0);
            match last.errand {
                _ if enemy.brain.mind != Mind::Hunting || held || useful => {
                    Watched { errand: last.errand.filter(|_| useful), ..fresh }
                }
                Some((spot, age)) if !stopped && age < PERSISTENCE => {
                    Watched { errand: Some((spot, age + 1)), at, ..*last }
                }
                None if !stopped => Watched { tries: last.tries, ..fresh },
                None if last.stops == 0 => Watched { stops: 1, at, ..*last },
                _ => {
                    let spots = vantages(*enemy, &others, state, rules);
                    // Each try is a good way round from the last.
                    let spot = (7 * usize::from(last.tries))
                        .checked_rem(spots.len())
                        .map(|it| (spots[it], 0));
                    Watched { errand: spot, tries: last.tries.wrapping_add(1), ..fresh }
                }
            }
        };
        state.stalls = Self { player, enemies: all.iter().map(watch).collect() };
    }
}
