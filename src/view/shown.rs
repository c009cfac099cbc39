//! Who is in view, how each is drawn, and in how much detail.

use glam::Vec2;

use super::{
    Camera, Moment,
    art::{Figure, Finish, Stance},
};
use crate::{
    sim::{Body, Enemy, EnemyRef, Motion, Sim, Status, Who, geometry::Rect},
    tuning::{FreezeKind, Kind, KindId, Ticks},
};

/// This many enemies, the nearest to the player, are posed and get warnings and overlays. The
/// rest of a horde are one quad each.
pub const DETAILED: usize = 48;
/// With more than this many in view, a third as much is drawn in detail: more could not be made
/// out.
const THRONG: usize = 300;
/// A point this many metres beside a figure still picks it.
const NEAR_MISS: f32 = 0.2;
const FLYING_HEIGHT: f32 = 0.45;

/// How a kind is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub figure: Figure,
    /// A kind that is tuned larger than its drawing is drawn larger.
    pub size: f32,
    pub radius: f32,
    pub lift: f32,
}

impl Look {
    fn new(name: &str, radius: f32, flying: bool) -> Self {
        let figure = Figure::named(name);
        Self {
            figure,
            size: radius / figure.radius(),
            radius,
            lift: if flying { FLYING_HEIGHT } else { 0.0 },
        }
    }

    fn of_kind(kind: &Kind) -> Self {
        Self::new(
            kind.stats.figure.as_ref().unwrap_or(&kind.name),
            kind.radius(),
            kind.stats.flying,
        )
    }

    pub fn of(who: Who, sim: &Sim) -> Self {
        match who {
            Who::Player => Self::new("player", sim.radius(who), false),
            Who::Enemy(enemy) => Self::of_kind(sim.rules().kind(enemy.kind)),
        }
    }

    /// From the ground to the top of its head.
    pub fn height(&self) -> f32 {
        self.lift + self.figure.height() * self.size
    }

    /// The part of the arena that its disc and its figure take up.
    pub fn bounds(&self, at: Vec2) -> Rect {
        let half = Vec2::X * (self.radius + 0.1);
        Rect {
            min: at - half - Vec2::Y * self.radius,
            max: at + half + Vec2::Y * (self.height() + 0.2),
        }
    }

    #[inline]
    pub fn stance(&self, at: Vec2, faces_left: bool, finish: Finish, camera: &Camera) -> Stance {
        let feet = camera.spot(at + Vec2::Y * self.lift);
        Stance {
            feet,
            scale: camera.scale * self.size,
            faces_left,
            squash: 0.0,
            finish,
            opacity: 1.0,
        }
    }
}

/// The actor whose figure is under a point. Figures stand up from their discs.
pub fn actor_at(spot: Vec2, sim: &Sim) -> Option<Who> {
    let gap = |who: Who| {
        let (radius, feet) = (sim.radius(who), sim.body(who.id())?.at);
        if (spot.x - feet.x).abs() > radius + NEAR_MISS {
            return None;
        }
        let neck = feet.y + (Look::of(who, sim).height() - radius).max(0.0);
        let spine = feet.with_y(spot.y.clamp(feet.y, neck));
        // Of two figures that overlap, the one whose feet are nearer is in front.
        let off = spine.distance(spot) - radius;
        (off < NEAR_MISS).then(|| (who, off.max(0.0) + 0.01 * feet.distance(spot)))
    };
    sim.actors().filter_map(gap).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
}

/// One enemy in view.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub enemy: Enemy,
    pub at: Vec2,
    pub faces_left: bool,
    pub finish: Finish,
    pub detailed: bool,
    /// How far down the view it stands, in steps far finer than a pixel. Sixteen bits take a radix
    /// sort only two passes.
    row: u16,
}

/// The enemies in view.
pub(super) struct InView {
    /// Farthest back first.
    pub all: Vec<Seen>,
    /// The detailed ones, nearest to the player first.
    pub near: Vec<Seen>,
    looks: Vec<Look>,
}

pub(super) fn frozen_finish(kind: FreezeKind) -> Finish {
    if kind == FreezeKind::Petrify { Finish::Stone } else { Finish::Ice }
}

fn share_of(most: usize, in_view: usize) -> usize {
    if in_view > THRONG { most / 3 } else { most }
}

/// Hit recovery shows as ice only once it has the body, so that the slide can be seen.
#[inline]
fn finish(enemy: Enemy, status: &Status, moment: &Moment) -> Finish {
    let now = moment.now();
    if !status.freeze.covers(now) {
        return Finish::Glaze;
    }
    let recovery = moment.sim.rules().kind(enemy.kind).stats.hit_recovery.ticks();
    let sliding = status.stagger.left(now) > Ticks::ZERO && status.motion != Motion::Freeze;
    if sliding && status.freeze.length() == recovery {
        Finish::Glaze
    } else {
        frozen_finish(status.freeze_kind)
    }
}

impl InView {
    pub fn of(moment: &Moment, camera: &Camera) -> Self {
        let (view, player) = (camera.visible().grown(3.0), moment.player_at());
        // A small fight is all drawn, so that a warning from out of view still shows.
        let small = moment.sim.enemy_ids().len() <= DETAILED;
        let rows_per_metre = f32::from(u16::MAX) / view.size().y;
        let mut all = Vec::with_capacity(moment.sim.enemy_ids().len());
        for (&enemy, body, status) in &mut moment.sim.world().query::<(&Enemy, &Body, &Status)>() {
            let at = moment.place(body);
            if small || view.contains(at) {
                all.push(Seen {
                    enemy,
                    at,
                    faces_left: status.faces_left,
                    finish: finish(enemy, status, moment),
                    detailed: false,
                    row: ((view.max.y - at.y) * rows_per_metre) as u16,
                });
            }
        }
        radsort::sort_by_key(&mut all, |seen| seen.row);

        // The bits of a positive float sort as the float does, and much faster.
        let distance = |seen: &Seen| match moment.selected {
            Some(id) if id == seen.enemy.id => 0,
            _ => seen.at.distance_squared(player).to_bits(),
        };
        let mut nearest: Vec<(u32, usize)> = all.iter().map(distance).zip(0..).collect();
        let detailed = share_of(DETAILED, all.len());
        if nearest.len() > detailed {
            nearest.select_nth_unstable(detailed);
            nearest.truncate(detailed);
        }
        nearest.sort_unstable();
        nearest.iter().for_each(|&(_, index)| all[index].detailed = true);
        let near = nearest.iter().map(|&(_, index)| all[index]).collect();
        let looks = moment.sim.rules().kinds().map(|(_, kind)| Look::of_kind(kind)).collect();
        Self { all, near, looks }
    }

    /// How many of something to draw, given the most that a small fight has room for.
    pub fn room_for(&self, most: usize) -> usize {
        share_of(most, self.all.len())
    }

    pub fn look(&self, kind: KindId) -> Look {
        self.looks[kind.index()]
    }

    /// Calls `visit` on each detailed enemy, nearest first, with where it is drawn.
    pub fn each_near(&self, moment: &Moment, mut visit: impl FnMut(EnemyRef, Vec2)) {
        for seen in &self.near {
            moment.sim.enemy(seen.enemy.id, |enemy| visit(enemy, seen.at));
        }
    }
}
