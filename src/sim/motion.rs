//! Moves the enemies.

use glam::Vec2;
use hecs::{Entity, World};

use super::{
    ActorId, Attacks, Body, Brain, Claims, Enemy, Motion, Mover, Obstacle, Sim, State, Status,
    Terrain, Tick, Travel, What, Who,
    crowd::{Crowd, Member},
    geometry::{Disc, SLOP},
    knockback,
};
use crate::tuning::{Kind, Rules, TICK_SECONDS};

/// The longest step, as a share of a body's radius. Two bodies that meet head-on at this pace
/// still cannot swap sides, so a tick with anything faster in it is run in parts.
const LONGEST_STEP: f32 = 0.75;
/// How far a tick moves an enemy out of a player who has no room to be moved out of it.
const YIELD: f32 = 0.1;
/// How far one enemy may sink into another that has a wall or the player at its back.
const SQUEEZE: f32 = 0.04;

/// How readily a body gives way to its neighbours, before its mass. A rush and a windup barely do,
/// so that their warnings stay true. A lunge gives all the way, since bodies stop it.
fn give(motion: Motion, frozen: bool) -> f32 {
    match motion {
        Motion::Freeze | Motion::Leap => 0.0,
        _ if frozen => 1e-9,
        Motion::Rush => 1e-6,
        Motion::Windup | Motion::Attack => 0.02,
        Motion::Stagger | Motion::Steer | Motion::Stun => 1.0,
        Motion::Lunge => 1e4,
    }
}

/// The velocity that brings a leap down at `to` on the tick that it `ends`.
pub(super) fn leap_velocity(at: Vec2, to: Vec2, ends: Tick, now: Tick) -> Vec2 {
    (to - at) / ends.next().since(now).seconds().max(TICK_SECONDS)
}

/// As much of a lunge's step as is clear of some solids. It does not slide round them.
pub(super) fn lunge_step(at: Vec2, step: Vec2, solids: &[Disc]) -> Vec2 {
    let ahead = solids.iter().filter(|solid| (solid.at - at).dot(step) > 0.0);
    step * ahead.filter_map(|solid| solid.first_touch(at, at + step)).fold(1.0, f32::min)
}

impl Sim {
    /// For each solid body but one, the disc that the centre of a body of some radius cannot enter.
    pub(super) fn obstacles_to(&self, own: ActorId, radius: f32) -> Vec<Disc> {
        let mut enemies = self.world.query::<(&Enemy, &Body, &Attacks)>();
        let others = enemies.iter().filter(|(it, _, attacks)| it.id != own && attacks.solid());
        let others =
            others.map(|(it, body, _)| body.disc(radius + self.rules.kind(it.kind).radius()));
        others.chain(player_solid(&self.state, &self.rules, radius)).collect()
    }
}

fn player_solid(state: &State, rules: &Rules, radius: f32) -> Option<Disc> {
    state
        .player
        .solid(state.now)
        .then(|| state.player.body.disc(rules.player.radius.get() + radius))
}

/// One enemy's way through a tick, while it is being worked out.
#[derive(Default)]
struct Way {
    from: Vec2,
    /// Its own motion in one part of the tick.
    step: Vec2,
    mover: Mover,
    met: Option<Obstacle>,
    /// Whether its neighbours have pushed it against something that does not give.
    pinned: bool,
}

/// What no enemy can move.
struct Barriers<'a> {
    terrain: &'a Terrain,
    /// Unless they are dashing or dead.
    player: Option<Disc>,
    wedged: bool,
}

impl Barriers<'_> {
    /// Takes back whatever part of a move went into a wall, lava or the player.
    #[inline(always)]
    fn confine(&self, member: &mut Member, way: &mut Way) {
        let Way { from, mover, .. } = *way;
        let mut to = member.at;
        let range = mover.radius + (to - from).abs().element_sum();
        let player = self.player.filter(|it| it.within(range, from) && member.radius > 0.0);
        let solid = player.map(|player| {
            let solid = Disc { radius: player.radius + mover.radius, ..player };
            let depth = -solid.reach_from(from);
            if self.wedged && depth > SLOP && member.give > 0.0 {
                to = from + (from - player.at).normalize_or(Vec2::X) * YIELD.min(depth);
            }
            solid.sparing(from)
        });
        if to != from {
            let slid = self.terrain.slide(from, to, mover, solid.as_slice());
            (member.at, way.met) = (slid.at, way.met.or(slid.met));
        }
    }
}

/// Moves the enemies. It keeps its buffers between ticks, and no state.
#[derive(Default)]
pub(super) struct Movers {
    ways: Vec<Way>,
    members: Vec<Member>,
    crowd: Crowd,
    /// The places, among those, of the enemies that a push may yet slam.
    pushed: Vec<usize>,
}

impl Movers {
    pub fn advance(&mut self, world: &mut World, state: &mut State, rules: &Rules) {
        let parts = self.plan(world, state, rules);
        if parts > 1 {
            self.ways.iter_mut().for_each(|way| way.step /= parts as f32);
        }
        for _ in 0..parts {
            for (member, way) in self.members.iter_mut().zip(&mut self.ways) {
                way.from = member.at;
                member.at += way.step;
            }
            self.crowd.separate(&mut self.members, state.player.body.at);
            self.confine(state, rules);
        }
        self.finish(world, state);
    }

    /// The enemies that a push may yet slam, each with those that the last move left near it.
    pub fn pushed(&self, world: &mut World) -> Vec<(Entity, Vec<Entity>)> {
        if self.pushed.is_empty() {
            return Vec::new();
        }
        let entities =
            Vec::from_iter(world.query_mut::<(Entity, &Enemy)>().into_iter().map(|it| it.0));
        let mut all =
            Vec::from_iter(self.pushed.iter().map(|&place| (entities[place], Vec::new())));
        for [own, other] in self.crowd.neighbours().flat_map(|[a, b]| [[a, b], [b, a]]) {
            if let Ok(place) = self.pushed.binary_search(&own) {
                all[place].1.extend((self.members[other].radius > 0.0).then_some(entities[other]));
            }
        }
        all
    }

    /// Sets each velocity, and says in how many parts the tick must be run.
    fn plan(&mut self, world: &mut World, state: &State, rules: &Rules) -> u32 {
        let now = state.now;
        self.pushed.clear();
        let enemies =
            world.query_mut::<(&Enemy, &mut Body, &mut Status, &Attacks, &Brain)>().into_iter();
        self.ways.resize_with(enemies.len(), Way::default);
        self.members.resize_with(enemies.len(), Member::default);
        let mut parts = 1;
        for (place, (enemy, (member, way))) in
            enemies.zip(self.members.iter_mut().zip(&mut self.ways)).enumerate()
        {
            let (enemy, body, status, attacks, brain) = enemy;
            let kind = rules.kind(enemy.kind);
            status.motion = Claims::of_enemy(now, status, attacks, kind).owner(&rules.combat);
            body.velocity = match status.motion {
                Motion::Steer => brain.want,
                Motion::Stagger => {
                    self.pushed.extend((status.slam > 0.0).then_some(place));
                    knockback::coast(body.velocity, &rules.combat)
                }
                _ => carried(status.motion, body.at, attacks, kind, state, rules),
            };
            body.previous = body.at;

            let mut mover = Mover::of(kind);
            mover.shuns_lava &= status.motion != Motion::Stagger;
            // A leap is carried once the others have been moved, past all of them and the walls.
            let step = if status.motion == Motion::Leap {
                Vec2::ZERO
            } else {
                body.velocity * TICK_SECONDS
            };
            let longest = mover.radius * LONGEST_STEP;
            if step.length_squared() > longest * longest {
                parts = parts.max((step.length() / longest).ceil() as u32);
            }
            *way = Way { from: body.at, step, mover, met: None, pinned: false };
            *member = Member {
                at: body.at,
                radius: if attacks.solid() { mover.radius } else { Member::GHOST },
                give: give(status.motion, status.freeze.covers(now)) / kind.stats.mass.get(),
            };
        }
        parts
    }

    fn confine(&mut self, state: &State, rules: &Rules) {
        let player = &state.player;
        let barriers = Barriers {
            terrain: &state.terrain,
            player: player.solid(state.now).then(|| player.body.disc(rules.player.radius.get())),
            wedged: player.wedged,
        };
        let mut any_pinned = false;
        for (member, way) in self.members.iter_mut().zip(&mut self.ways) {
            let wanted = member.at;
            barriers.confine(member, way);
            way.pinned = member.at != wanted && {
                let denied = wanted - member.at;
                let shove = wanted - way.from - way.step;
                denied.length().min(shove.length()) > SQUEEZE
            };
            any_pinned |= way.pinned;
        }
        if any_pinned {
            self.back_off(&barriers);
        }
    }

    /// A pinned enemy could not take its share of a correction, so whoever presses on it takes it
    /// all. Otherwise a rush, or anything heavy, would sink right through.
    fn back_off(&mut self, barriers: &Barriers) {
        for [a, b] in self.crowd.neighbours() {
            let (pinned, other) = match (self.ways[a].pinned, self.ways[b].pinned) {
                (true, false) => (self.members[a], b),
                (false, true) => (self.members[b], a),
                _ => continue,
            };
            let (member, way) = (&mut self.members[other], &mut self.ways[other]);
            let solid = Disc { at: pinned.at, radius: pinned.radius + member.radius - SQUEEZE };
            if member.give > 0.0 && solid.within(0.0, member.at) {
                let out = (member.at - pinned.at).normalize_or_zero();
                member.at -= out * solid.reach_from(member.at);
                barriers.confine(member, way);
            }
        }
    }

    fn finish(&mut self, world: &mut World, state: &mut State) {
        let results = self.members.iter().zip(&self.ways);
        let enemies = world.query_mut::<(&Enemy, &mut Body, &mut Status, &Attacks)>().into_iter();
        for ((enemy, body, status, attacks), (member, way)) in enemies.zip(results) {
            body.at = match status.motion {
                Motion::Leap => leapt(body, attacks, way.mover, state),
                _ => member.at,
            };
            let blocked = way.met.filter(|&met| match status.motion {
                Motion::Rush => true,
                Motion::Steer => met == Obstacle::Hazard && way.step != Vec2::ZERO,
                _ => false,
            });
            if let Some(by) = blocked.filter(|_| status.blocked != blocked) {
                let who = Some(Who::Enemy(*enemy));
                state.announce(who, None, member.at, What::MovementBlocked { by });
            }
            status.blocked = blocked;
        }
    }
}

/// The velocity of an enemy that neither steers nor coasts.
#[inline(never)]
fn carried(
    motion: Motion,
    at: Vec2,
    attacks: &Attacks,
    kind: &Kind,
    state: &State,
    rules: &Rules,
) -> Vec2 {
    let Some((doing, attack)) = attacks.under_way(kind) else { return Vec2::ZERO };
    match (motion, doing.travel) {
        (Motion::Rush, _) => doing.aim.heading * attack.rush_speed(),
        (Motion::Leap, Some(Travel::Leap { to, ends, .. })) => {
            leap_velocity(at, to, ends, state.now)
        }
        (Motion::Lunge, Some(Travel::Lunge { velocity, .. })) => {
            let player = player_solid(state, rules, kind.radius());
            lunge_step(at, velocity * TICK_SECONDS, player.as_slice()) / TICK_SECONDS
        }
        _ => Vec2::ZERO,
    }
}

/// Where a leap has got to.
#[cold]
fn leapt(body: &Body, attacks: &Attacks, mover: Mover, state: &State) -> Vec2 {
    match attacks.travel() {
        // A wall may have been built there since it took off.
        Some(Travel::Leap { to, ends, .. }) if state.now >= ends => {
            state.terrain.nearest_fit(to, mover, |_| true)
        }
        _ => body.at + body.velocity * TICK_SECONDS,
    }
}
