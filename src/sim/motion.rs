//! Who moves an enemy, and moving it.

use glam::Vec2;
use hecs::World;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    EnemyMut, Mover, Obstacle, Phase, Scene, Status, Terrain, Tick, What,
    crowd::{Crowd, Member},
    geometry::{Disc, SLOP},
    knockback,
};
use crate::tuning::{Combat, Kind, Rules, TICK_SECONDS};

/// The longest step, as a share of a body's radius. Two bodies that meet head-on at this pace
/// still cannot swap sides, so a tick with anything faster in it is run in parts.
const LONGEST_STEP: f32 = 0.75;
/// How far a tick moves an enemy out of a player who has no room to be moved out of it.
const YIELD: f32 = 0.1;
/// How far one enemy may sink into another that has a wall or the player at its back.
const SQUEEZE: f32 = 0.04;

/// What owns an enemy's velocity for a tick.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Motion {
    /// A charge.
    Rush,
    /// A push: it coasts.
    Stagger,
    /// A freeze: it is still.
    Freeze,
    /// A warning: it is still.
    Windup,
    /// Its AI.
    #[default]
    Steer,
}

impl Motion {
    /// Everything that wants the body on this tick, strongest first. This is the one place that
    /// decides who moves an enemy: the first claim owns the tick.
    ///
    /// Steering replaces velocity outright, so a push needs a stagger to outlive its tick; and a
    /// stagger has to outrank a freeze, or nothing with hit recovery would ever slide.
    #[inline]
    pub fn claims(
        now: Tick,
        status: &Status,
        phase: Phase,
        kind: &Kind,
        combat: &Combat,
    ) -> impl Iterator<Item = Self> + use<> {
        let rushing = matches!(phase, Phase::Rush { .. });
        let armored = rushing && kind.armored();
        let (frozen, fault) = (status.freeze.covers(now), combat.freeze_overrides_stagger);
        (armored.then_some(Self::Rush).into_iter())
            .chain((frozen && fault).then_some(Self::Freeze))
            .chain(status.stagger.covers(now).then_some(Self::Stagger))
            .chain((frozen && !fault).then_some(Self::Freeze))
            .chain((rushing && !armored).then_some(Self::Rush))
            .chain(matches!(phase, Phase::Windup { .. }).then_some(Self::Windup))
            .chain(Some(Self::Steer))
    }

    /// How readily a body gives way to its neighbours, before its mass. A rush and a windup barely
    /// do, so that their warnings stay true.
    fn give(self, frozen: bool) -> f32 {
        match self {
            Self::Freeze => 0.0,
            _ if frozen => 1e-9,
            Self::Rush => 1e-6,
            Self::Windup => 0.02,
            Self::Stagger | Self::Steer => 1.0,
        }
    }
}

/// One enemy's move, while it is being worked out.
#[derive(Default)]
struct Move {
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
    fn confine(&self, member: &mut Member, travel: &mut Move) {
        let Move { from, mover, .. } = *travel;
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
            (member.at, travel.met) = (slid.at, travel.met.or(slid.met));
        }
    }
}

/// Moves the enemies. It keeps its buffers between ticks, and no state.
#[derive(Default)]
pub(super) struct Movers {
    moves: Vec<Move>,
    members: Vec<Member>,
    crowd: Crowd,
}

impl Movers {
    pub fn advance(&mut self, world: &mut World, scene: &mut Scene, rules: &Rules) {
        let parts = self.plan(world, scene.now, rules);
        if parts > 1 {
            self.moves.iter_mut().for_each(|travel| travel.step /= parts as f32);
        }
        for _ in 0..parts {
            for (member, travel) in self.members.iter_mut().zip(&mut self.moves) {
                travel.from = member.at;
                member.at += travel.step;
            }
            self.crowd.separate(&mut self.members, scene.player.body.at);
            self.confine(scene, rules);
        }
        self.finish(world, scene);
    }

    /// Sets each velocity, and says in how many parts the tick must be run.
    fn plan(&mut self, world: &mut World, now: Tick, rules: &Rules) -> u32 {
        let enemies = world.query_mut::<EnemyMut>().into_iter();
        self.moves.resize_with(enemies.len(), Move::default);
        self.members.resize_with(enemies.len(), Member::default);
        let mut parts = 1;
        for (enemy, (member, travel)) in enemies.zip(self.members.iter_mut().zip(&mut self.moves)) {
            let EnemyMut { enemy, body, status, attacks, brain, .. } = enemy;
            let kind = rules.kind(enemy.kind);
            let mut claims = Motion::claims(now, status, attacks.phase, kind, &rules.combat);
            status.motion = claims.next().unwrap_or_default();
            body.velocity = match (status.motion, attacks.phase) {
                (Motion::Steer, _) => brain.want,
                (Motion::Stagger, _) => knockback::coast(body.velocity, &rules.combat),
                (Motion::Rush, Phase::Rush { heading, .. }) => heading * kind.rush_speed(),
                _ => Vec2::ZERO,
            };
            body.previous = body.at;

            let mut mover = Mover::of(kind);
            mover.shuns_lava &= status.motion != Motion::Stagger;
            let step = body.velocity * TICK_SECONDS;
            let longest = mover.radius * LONGEST_STEP;
            if step.length_squared() > longest * longest {
                parts = parts.max((step.length() / longest).ceil() as u32);
            }
            *travel = Move { from: body.at, step, mover, met: None, pinned: false };
            *member = Member {
                at: body.at,
                radius: if attacks.solid() { mover.radius } else { Member::GHOST },
                give: status.motion.give(status.freeze.covers(now)) / kind.stats.mass.get(),
            };
        }
        parts
    }

    fn confine(&mut self, scene: &Scene, rules: &Rules) {
        let player = &scene.player;
        let barriers = Barriers {
            terrain: &scene.terrain,
            player: player.solid(scene.now).then(|| player.body.disc(rules.player.radius.get())),
            wedged: player.wedged,
        };
        let mut any_pinned = false;
        for (member, travel) in self.members.iter_mut().zip(&mut self.moves) {
            let wanted = member.at;
            barriers.confine(member, travel);
            travel.pinned = member.at != wanted && {
                let denied = wanted - member.at;
                let shove = wanted - travel.from - travel.step;
                denied.length().min(shove.length()) > SQUEEZE
            };
            any_pinned |= travel.pinned;
        }
        if any_pinned {
            self.back_off(&barriers);
        }
    }

    /// A pinned enemy could not take its share of a correction, so whoever presses on it takes it
    /// all. Otherwise a rush, or anything heavy, would sink right through.
    fn back_off(&mut self, barriers: &Barriers) {
        for [a, b] in self.crowd.neighbours() {
            let (pinned, other) = match (self.moves[a].pinned, self.moves[b].pinned) {
                (true, false) => (self.members[a], b),
                (false, true) => (self.members[b], a),
                _ => continue,
            };
            let (member, travel) = (&mut self.members[other], &mut self.moves[other]);
            let solid = Disc { at: pinned.at, radius: pinned.radius + member.radius - SQUEEZE };
            if member.give > 0.0 && solid.within(0.0, member.at) {
                let out = (member.at - pinned.at).normalize_or_zero();
                member.at -= out * solid.reach_from(member.at);
                barriers.confine(member, travel);
            }
        }
    }

    fn finish(&mut self, world: &mut World, scene: &mut Scene) {
        let results = self.members.iter().zip(&self.moves);
        for (enemy, (member, travel)) in world.query_mut::<EnemyMut>().into_iter().zip(results) {
            enemy.body.at = member.at;
            let blocked = travel.met.filter(|&met| match enemy.status.motion {
                Motion::Rush => true,
                Motion::Steer => met == Obstacle::Hazard && travel.step != Vec2::ZERO,
                _ => false,
            });
            if let Some(by) = blocked.filter(|_| enemy.status.blocked != blocked) {
                scene.announce(Some(enemy.who()), None, member.at, What::MovementBlocked { by });
            }
            enemy.status.blocked = blocked;
        }
    }
}
