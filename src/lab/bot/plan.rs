//! Whom the bot strikes next, with what, and from where.

use glam::Vec2;

use super::{
    WAYS,
    arms::{Choice, choices},
    nearest_way,
    push::Shove,
    sight::{Foe, Sight},
};
use crate::{
    scenario::{BotSpec, Tactic},
    sim::{
        Mover, Routes, Shape, Sim, Tick,
        geometry::{Disc, degrees_between, turned},
    },
    tuning::Ticks,
};

/// It stands at the first of these shares of a blade's reach that it can, or of an arrow's.
const BLADE_DISTANCES: [f32; 3] = [0.75, 0.95, 0.4];
const BOW_DISTANCES: [f32; 3] = [0.6, 0.95, 0.3];
/// At its best, it walks this many metres out of its way for each point of a slam or a burn.
const GREED: f32 = 0.3;
/// It circles a shield this many degrees ahead of itself and this many metres off, and strikes once
/// it is this many degrees past the edge.
const FLANK_STEP: f32 = 60.0;
const FLANK_GAP: f32 = 0.7;
const FLANK_SLACK: f32 = 20.0;
/// It looks for a way to this many enemies, nearest first.
const CANDIDATES: usize = 4;

/// How long it has gone without hurting anyone. Each bout of that makes it try something else.
#[derive(Clone, Copy, Default)]
pub struct Boredom(Tick);

impl Boredom {
    const BOUT: Ticks = Ticks(300);

    pub fn end(&mut self, now: Tick) {
        self.0 = now;
    }

    pub fn bouts(self, now: Tick) -> usize {
        (now.since(self.0).0 / Self::BOUT.0) as usize
    }

    /// How much it minds being hurt, from 1 down.
    pub fn caution(self, now: Tick) -> f32 {
        1.0 / self.bouts(now).max(1).pow(2) as f32
    }
}

/// The attack that it means to make next.
pub struct Plan {
    pub foe: Foe,
    pub choice: Choice,
    /// Where it will stand. With no dry way to any such place, it makes straight for the enemy.
    pub post: Option<Vec2>,
    /// Whether it waits until it is round the enemy's shield.
    flanks: bool,
}

impl Plan {
    pub fn new(
        sight: &Sight,
        sim: &Sim,
        spec: &BotSpec,
        boredom: Boredom,
        routes: &mut Routes,
    ) -> Option<Self> {
        let (terrain, me, bouts) = (sim.terrain(), sim.player().body.at, boredom.bouts(sim.now()));
        let mover = Mover { radius: sim.rules().player.radius.get(), shuns_lava: true };
        let walks = spec.tactic == Tactic::Fair && spec.skill.get() > 0.0;
        let mut reachable = |spot: Vec2| {
            terrain.fits(spot, mover)
                && (terrain.walkable(me, spot, mover)
                    || routes
                        .next_corner((terrain, &sim.rules().combat.ai), me, spot, mover)
                        .is_some())
        };
        let (mut fallback, first) = (None, if walks { bouts / 4 } else { 0 });
        for foe in sight.foes.iter().cycle().skip(first).take(sight.foes.len().min(CANDIDATES)) {
            let mut all =
                choices(foe, sight, sim, spec, walks && !terrain.walkable(me, foe.at, mover));
            let turn = (bouts / 2).checked_rem(all.len()).filter(|_| walks);
            all.rotate_left(turn.unwrap_or(0));
            for choice in all {
                let mut plan = Self { foe: *foe, choice, post: None, flanks: false };
                // After a long while, every other try is the blunt one.
                if !walks || (bouts >= 3 && bouts % 2 == 1) {
                    return Some(plan);
                }
                let greed =
                    if bouts == 0 { GREED * spec.skill.get() * spec.skill.get() } else { 0.0 };
                plan.place(greed, sight, sim, &mut reachable);
                plan.flanks &= bouts < 2;
                if plan.post.is_some() {
                    return Some(plan);
                }
                fallback.get_or_insert(plan);
            }
        }
        fallback
    }

    /// Picks its post: in line with one of the eight directions, near, and where the push pays.
    fn place(
        &mut self,
        greed: f32,
        sight: &Sight,
        sim: &Sim,
        reachable: &mut impl FnMut(Vec2) -> bool,
    ) {
        let (foe, me) = (self.foe, sim.player().body.at);
        let shove = Shove::of(&self.choice.made, &foe, sim).filter(|_| greed > 0.0);
        let gain = |way| shove.as_ref().map_or(0.0, |it| it.gain(way, sight, sim));
        let mut usable = |&spot: &Vec2| sim.terrain().in_sight(spot, foe.at) && reachable(spot);
        if let Some((facing, _)) =
            foe.shield.filter(|_| gain((foe.at - me).normalize_or_zero()) == 0.0)
        {
            // Close in, where it gains most on the shield's turning.
            let off = degrees_between(facing, me - foe.at);
            let beside = |step: f32| foe.at + turned(facing, off + step) * (foe.radius + FLANK_GAP);
            self.post = [1.0, -1.0]
                .map(|side| beside(side * FLANK_STEP.copysign(off)))
                .into_iter()
                .find(&mut usable);
            self.flanks = self.post.is_some();
        }
        let shares =
            if self.choice.made.shot().is_some() { BOW_DISTANCES } else { BLADE_DISTANCES };
        self.post = self.post.or_else(|| {
            shares.into_iter().find_map(|share| {
                let distance = foe.radius + share * self.choice.reach;
                let mut posts = WAYS.map(Vec2::normalize).map(|way| {
                    let post = foe.at - way * distance;
                    (me.distance(post) - greed * gain(way), post)
                });
                posts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                posts.into_iter().map(|(_, post)| post).find(&mut usable)
            })
        });
    }

    /// The direction to strike in, if that would hit an enemy who is at `target`.
    pub fn aim(&self, target: Vec2, sim: &Sim) -> Option<Vec2> {
        let (me, made) = (sim.player().body.at, &self.choice.made);
        let disc = Some(Disc { at: target, radius: self.foe.radius })
            .filter(|it| it.within(self.choice.reach, me))?;
        let covered = self.foe.shield.filter(|_| self.flanks).is_some_and(|(facing, arc)| {
            degrees_between(facing, me - target).abs() <= arc / 2.0 + FLANK_SLACK
        });
        let way = nearest_way(target - me);
        let aim = way.normalize();
        // A lunge carries each blade toward the target.
        let lands = |it: Shape| {
            let carried = (disc.reach_from(me) - it.reach() / 2.0)
                .clamp(0.0, (self.choice.reach - it.reach()).max(0.0));
            Shape { origin: me + aim * carried, ..it }.touches(disc)
        };
        let mut shapes = made.strikes.iter().filter_map(|it| Shape::of(&it.act, me, aim));
        let in_line = made.shot().is_some() || made.homes() || shapes.any(lands);
        (!covered && in_line && sim.terrain().in_sight(me, target)).then_some(way)
    }
}
