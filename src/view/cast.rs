//! Who is in view, how each is drawn, and in how much detail.

use glam::Vec2;

use super::{
    Camera, Moment,
    art::{Figure, Finish, Stance},
};
use crate::{
    sim::{Body, Enemy, EnemyRef, Motion, Status, Who},
    tuning::{FreezeKind, Kind, KindId, Ticks},
};

/// This many enemies, the nearest to the player, are posed and get warnings and overlays. The
/// rest of a horde are one quad each.
pub const DETAILED: usize = 48;
/// With more than this many in view, a third as much is drawn in detail: more could not be made
/// out.
const THRONG: usize = 300;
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

    pub fn of(who: Who, moment: &Moment) -> Self {
        match who {
            Who::Player => Self::new("player", moment.sim.radius(who), false),
            Who::Enemy(enemy) => Self::of_kind(moment.sim.rules().kind(enemy.kind)),
        }
    }

    /// From the ground to the top of its head.
    pub fn height(&self) -> f32 {
        self.lift + self.figure.height() * self.size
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

/// One enemy in view.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub enemy: Enemy,
    pub at: Vec2,
    pub faces_left: bool,
    pub finish: Finish,
    pub detailed: bool,
    /// Sorts from the back forward, and by age within a row.
    depth: u64,
}

/// The enemies in view.
pub(super) struct Cast {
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

impl Cast {
    pub fn in_view(moment: &Moment, camera: &Camera) -> Self {
        let (now, view, player) = (moment.now(), camera.visible().grown(3.0), moment.player_at());
        let looks = moment.sim.rules().kinds().map(|(_, kind)| Look::of_kind(kind)).collect();
        let mut enemies = moment.sim.world().query::<(&Enemy, &Body, &Status)>();
        let top = moment.sim.terrain().bounds().max.y + 1.0;
        let mut all = Vec::with_capacity(enemies.iter().len());
        for (&enemy, body, status) in &mut enemies {
            let at = moment.place(body);
            // A small fight is all drawn, so that a warning from out of view still shows.
            if view.contains(at) || moment.sim.enemy_ids().len() <= DETAILED {
                // Hit recovery shows as ice only once it has the body, so that the slide can be
                // seen.
                let recovering = || {
                    status.stagger.left(now) > Ticks::ZERO
                        && status.motion != Motion::Freeze
                        && status.freeze.length()
                            == moment.sim.rules().kind(enemy.kind).stats.hit_recovery.ticks()
                };
                let finish = if status.freeze.covers(now) && !recovering() {
                    frozen_finish(status.freeze_kind)
                } else {
                    Finish::Glaze
                };
                let depth = u64::from((top - at.y).to_bits()) << 32 | u64::from(enemy.id.0);
                all.push(Seen {
                    enemy,
                    at,
                    faces_left: status.faces_left,
                    finish,
                    detailed: false,
                    depth,
                });
            }
        }
        // The bits of a positive float sort as the float does, and much faster.
        let distance = |it: &Seen| {
            if Some(it.enemy.id) == moment.selected {
                0
            } else {
                it.at.distance_squared(player).to_bits()
            }
        };
        let detailed = share_of(DETAILED, all.len());
        if all.len() > detailed {
            all.select_nth_unstable_by_key(detailed, distance);
        }
        all.iter_mut().take(detailed).for_each(|it| it.detailed = true);
        let mut near: Vec<Seen> = all.iter().take(detailed).copied().collect();
        near.sort_unstable_by_key(distance);
        all.sort_unstable_by_key(|it| it.depth);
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
