//! Slams: a pushed body that meets a wall or another enemy hard enough takes damage, once a push.

use glam::Vec2;
use hecs::{Entity, World};
use serde::Serialize;

use super::{
    Attacks, Blow, Body, Enemy, EnemyMut, EnemyRef, Motion, Mover, Sim, State, Terrain, What, Who,
    damage,
    geometry::{Disc, direction},
    knockback, land,
};
use crate::tuning::{Force, Name, Rules, TICK_SECONDS};

/// Two things this many metres apart have met. Bodies that have been parted are left just touching.
const MEETING: f32 = 0.02;
/// A slide is followed for this many ticks to predict its slam.
const LONGEST_FORECAST: u32 = 600;

/// What a body slammed into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Against {
    /// A wall, or the arena's edge.
    Wall,
    /// Another enemy.
    Body,
}

/// One slam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// Into what.
    pub against: Against,
    /// Where the body's centre is.
    pub at: Vec2,
    /// The direction from there to what it meets, of length 1.
    pub toward: Vec2,
    /// How fast the two were closing.
    pub speed: f32,
}

/// The hardest meeting of a body with a wall or the edge.
fn wall_impact(terrain: &Terrain, body: Disc, velocity: Vec2) -> Option<Impact> {
    let (at, reach) = (body.at, body.radius + MEETING);
    let walls = terrain
        .walls_near(super::geometry::Rect::spanning(at, at).grown(reach))
        .map(|it| it.nearest(at));
    let near = walls.chain(terrain.bounds().exits(at)).filter(|&point| point.distance(at) <= reach);
    let impacts = near.filter_map(|point| direction(at, point));
    hardest(impacts.map(|toward| Impact {
        against: Against::Wall,
        at,
        toward,
        speed: velocity.dot(toward),
    }))
}

fn body_impact(body: Disc, velocity: Vec2, other: Disc, theirs: Vec2) -> Option<Impact> {
    let toward =
        direction(body.at, other.at).filter(|_| other.within(body.radius + MEETING, body.at))?;
    let speed = (velocity - theirs).dot(toward);
    (velocity.dot(toward) > 0.0).then_some(Impact {
        against: Against::Body,
        at: body.at,
        toward,
        speed,
    })
}

fn hardest(impacts: impl Iterator<Item = Impact>) -> Option<Impact> {
    impacts.reduce(|a, b| if b.speed > a.speed { b } else { a })
}

impl Impact {
    /// What a slam's damage is said to be dealt with.
    pub const WEAPON: &str = "slam";

    fn counts(&self, rules: &Rules) -> bool {
        self.speed > 0.0 && self.speed >= rules.combat.slam_speed.get()
    }

    fn blow(&self, by: Who, damage: f32) -> Blow {
        let plain =
            Blow::plain(by, Name::new(Impact::WEAPON), (damage.into(), 0.0), self.at, self.toward);
        Blow { heavy: true, approach: None, ..plain }
    }

    fn announce(&self, by: Who, victim: Who, state: &mut State) {
        let Self { against, speed, toward, at } = *self;
        state.announce(Some(by), Some(victim), at, What::Slam { against, speed, toward });
    }
}

/// Slams the enemies that can still be. `pushed` has each of them, with its near neighbours.
pub fn slam_enemies(
    world: &World,
    state: &mut State,
    rules: &Rules,
    pushed: Vec<(Entity, Vec<Entity>)>,
) {
    let mut view = world.view::<EnemyMut>();
    let disc = |it: &EnemyMut| it.body.disc(rules.kind(it.enemy.kind).radius());
    for (entity, neighbours) in pushed {
        let Some(own) = view.get_mut(entity).filter(|it| it.vitals.alive() && it.status.slam > 0.0)
        else {
            continue;
        };
        let (body, velocity, damage) = (disc(&own), own.body.velocity, own.status.slam);
        let mut impact = wall_impact(&state.terrain, body, velocity).map(|it| (it, None));
        for other in neighbours {
            let Some(it) = view.get_mut(other).filter(|it| it.vitals.alive()) else { continue };
            let met = body_impact(body, velocity, disc(&it), it.body.velocity)
                .map(|it| (it, Some(other)));
            impact =
                met.filter(|new| impact.is_none_or(|old| new.0.speed > old.0.speed)).or(impact);
        }
        let Some((impact, other)) = impact.filter(|(it, _)| it.counts(rules)) else { continue };
        let other_mass = other
            .and_then(|it| view.get_mut(it))
            .map(|it| rules.kind(it.enemy.kind).stats.mass.get());

        let Some(mut own) = view.get_mut(entity) else { continue };
        let (mass, blow) =
            (rules.kind(own.enemy.kind).stats.mass.get(), impact.blow(Who::Player, damage));
        // As between two balls, except that this one does not bounce back.
        let speed = velocity.dot(impact.toward);
        let impulse =
            other_mass.map_or(0.0, |theirs| 2.0 * speed * mass * theirs / (mass + theirs));
        own.body.velocity -= impact.toward * speed.min(impulse / mass);
        own.status.slam = 0.0;
        impact.announce(Who::Player, own.who(), state);
        damage::wound_enemy(&mut own, state, rules, &blow);

        let Some(mut other) = other.and_then(|it| view.get_mut(it)) else { continue };
        let blow = Blow { knockback: impulse, force: Force { slam: damage, ..blow.force }, ..blow };
        damage::wound_enemy(&mut other, state, rules, &blow);
        if other.vitals.alive() {
            land::push(&mut other, state, rules, &blow);
        }
    }
}

/// The player is never staggered, but can be slammed into a wall for as long as an enemy would be.
pub fn slam_player(state: &mut State, rules: &Rules) {
    let player = &mut state.player;
    player.slam.take_if(|it| !it.window.covers(state.now));
    let Some(pending) = player.slam.filter(|_| player.solid(state.now)) else { return };
    let impact =
        wall_impact(&state.terrain, player.body.disc(rules.player.radius.get()), player.push);
    if let Some(impact) = impact.filter(|it| it.counts(rules) && damage::player_mortal(state)) {
        state.player.slam = None;
        impact.announce(pending.by, Who::Player, state);
        damage::wound_player(state, rules, &impact.blow(pending.by, pending.damage));
    }
}

impl Sim {
    /// The slam that an enemy's slide will end in, if the others stay where they are.
    pub fn slam_ahead(&self, enemy: EnemyRef) -> Option<Impact> {
        let (rules, ticks) = (&*self.rules, enemy.status.stagger.left(self.now()));
        if enemy.status.slam <= 0.0
            || (enemy.status.motion == Motion::Freeze && rules.combat.freeze_overrides_stagger)
        {
            return None;
        }
        let (mut body, mut velocity) =
            (enemy.body.disc(self.radius(enemy.who())), enemy.body.velocity);
        let farthest = body.radius + MEETING + velocity.length() * ticks.seconds();
        let mut query = self.world.query::<(&Enemy, &Body, &Attacks)>();
        let others = query.iter().filter(|(it, _, attacks)| *it != enemy.enemy && attacks.solid());
        let others = others.map(|(it, other, _)| other.disc(rules.kind(it.kind).radius()));
        let others: Vec<Disc> = others.filter(|it| it.within(farthest, body.at)).collect();
        (0..ticks.0.min(LONGEST_FORECAST)).find_map(|_| {
            velocity = knockback::coast(velocity, &rules.combat);
            let to = body.at + velocity * TICK_SECONDS;
            body.at = self.terrain().slide(body.at, to, Mover::heedless(body.radius), &[]).at;
            let bodies =
                others.iter().filter_map(|&it| body_impact(body, velocity, it, Vec2::ZERO));
            hardest(wall_impact(self.terrain(), body, velocity).into_iter().chain(bodies))
                .filter(|it| it.counts(rules))
        })
    }
}
