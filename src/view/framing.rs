//! Keeps the view close on a small fight, with every fighter and warning in it.

use glam::Vec2;

use super::{
    Camera, Moment,
    arena::stage,
    shown::{DETAILED, Look},
};
use crate::sim::{Threat, Who, geometry::Rect};

/// In points a metre: the closest that it comes.
const CLOSEST: f32 = 66.0;
/// In metres: the room that it likes to leave round the fight and round the player, and the least
/// over a head, which is for a boss's bar.
const ROOM: f32 = 1.2;
const ELBOW_ROOM: f32 = 3.2;
const HEADROOM: f32 = 0.7;
/// In seconds: how soon it opens out, and how slowly it closes in; and how gently it starts to move.
const SETTLING: f32 = 0.18;
const OPENING: f32 = 0.2;
const CLOSING: f32 = 1.6;

/// The ground that the view is held on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// Where it is heading, and where it has got to.
    goal: Option<Rect>,
    ground: Option<Rect>,
    /// How much larger than the whole arena's its last view was.
    closeness: Option<f32>,
    /// The time that has passed since it last moved.
    seconds: f32,
}

impl Framing {
    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += seconds;
    }

    /// How far it has moved in, which the zoom keys go on from.
    pub fn closeness(&self) -> f32 {
        self.closeness.unwrap_or(1.0)
    }

    /// Moves in from `wide`, the view of the whole arena. A horde is left in that view.
    pub fn follow(&mut self, moment: &Moment, wide: Camera) -> Camera {
        let (seconds, whole) =
            (std::mem::take(&mut self.seconds), stage(moment.sim.terrain().bounds()));
        self.closeness = None;
        let Some(fighters) = moment.figures().reduce(Rect::union) else { return wide };
        let needed = Rect { max: fighters.max + Vec2::Y * HEADROOM, ..fighters };
        // Between fights it stands back, since the next may begin anywhere.
        let wanted = match moment.sim.enemy_ids().len() {
            0 => whole,
            _ => coming(moment)
                .fold(needed, Rect::union)
                .grown(ROOM)
                .union(Rect::around(moment.player_at(), Vec2::splat(2.0 * ELBOW_ROOM))),
        };
        let limits = whole.grown(0.1).union(needed);
        let wanted = Rect { min: wanted.min.max(limits.min), max: wanted.max.min(limits.max) };
        // Each edge moves on its own: quickly outward, and slowly inward.
        let toward = |from, to, time| eased(from, to, 1.0 - libm::expf(-seconds / time));
        let goal = self
            .goal
            .map_or(wanted, |it| toward(it, wanted, OPENING).union(toward(it, wanted, CLOSING)));
        let ground = self.ground.map_or(goal, |it| toward(it, goal, SETTLING)).union(needed);
        (self.goal, self.ground) = (Some(goal), Some(ground));
        let scale = Camera::fit(wide.view, ground).min(CLOSEST.max(wide.scale));
        // In an arena that is too large to be shown whole, a fight may spread out too far as well.
        if scale < wide.scale.min(Camera::fit(wide.view, limits)) || scale < 0.8 * wide.scale {
            return wide;
        }
        self.closeness = Some(scale / wide.scale);
        Camera::within(wide.view, limits.union(ground), ground.centre(), scale)
    }
}

fn eased(from: Rect, to: Rect, share: f32) -> Rect {
    Rect { min: from.min.lerp(to.min, share), max: from.max.lerp(to.max, share) }
}

/// The ground of every warning, and of each enemy that is about to arrive.
fn coming(moment: &Moment) -> impl Iterator<Item = Rect> {
    let disc = |at, radius: f32| Rect::around(at, Vec2::ZERO).grown(radius);
    let mut all = Vec::from_iter(moment.sim.arrivals().map(|it| disc(it.spawn.at, 0.0)));
    for id in moment.sim.enemy_ids() {
        let warnings = moment.sim.enemy(id, |enemy| moment.sim.warnings(enemy));
        all.extend(warnings.into_iter().flatten().map(|warning| match warning.threat {
            Threat::Ground(shape) => disc(shape.origin, shape.reach() - ROOM),
            Threat::Lane { from, to, .. } => Rect::spanning(from, to),
            Threat::Shot(flight) => disc(flight.at(flight.seconds), 0.0),
            Threat::Landing(landing) => disc(landing.at, 0.0),
        }));
    }
    all.into_iter()
}

impl Moment<'_> {
    /// The part of the arena that each figure hides, the player's first. None in a horde.
    pub fn figures(&self) -> impl Iterator<Item = Rect> {
        let figure =
            |who: Who| Some(Look::of(who, self.sim).bounds(self.place(&self.sim.body(who.id())?)));
        let small = self.sim.enemy_ids().len() <= DETAILED;
        self.sim.actors().take_while(move |_| small).filter_map(figure)
    }
}
