//! The ground that a strike covers. The hit test, the warning and the bot's danger are all this.

use glam::Vec2;

use super::geometry::{Disc, Rect, degrees_between, turned};
use crate::tuning::{Act, Extent};

/// Some ground, laid out from a point along a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Where it starts from.
    pub origin: Vec2,
    /// Of length 1.
    pub aim: Vec2,
    /// What it covers from there.
    pub extent: Extent,
    /// How many degrees a line turns through, centred on the aim, as a blade does.
    pub sweep: f32,
}

impl Shape {
    /// An area.
    pub fn new(origin: Vec2, aim: Vec2, extent: Extent) -> Self {
        Self { origin, aim, extent, sweep: 0.0 }
    }

    /// All that a blade or an area covers, were its owner to stand still.
    pub fn of(act: &Act, origin: Vec2, aim: Vec2) -> Option<Self> {
        match *act {
            Act::Area(extent, _) => Some(Self::new(origin, aim, extent)),
            Act::Blade(blade) => {
                let extent = Extent::Line { length: blade.reach(), width: blade.width.get() };
                Some(Self { origin, aim, extent, sweep: blade.sweep.get().abs() })
            }
            _ => None,
        }
    }

    /// Of the directions that it spans, the one nearest to a point.
    pub fn toward(&self, point: Vec2) -> Vec2 {
        let half = match self.extent {
            Extent::Round { arc, .. } => arc / 2.0,
            Extent::Line { .. } => self.sweep / 2.0,
        };
        turned(self.aim, degrees_between(self.aim, point - self.origin).clamp(-half, half))
    }

    /// A circle round its origin that holds all of it.
    pub fn reach(&self) -> f32 {
        match self.extent {
            Extent::Round { radius, .. } => radius,
            Extent::Line { length, width } => length + width / 2.0,
        }
    }

    /// Whether a disc touches it.
    #[inline]
    pub fn touches(&self, disc: Disc) -> bool {
        disc.within(self.reach(), self.origin) && self.touches_nearby(disc)
    }

    fn touches_nearby(&self, disc: Disc) -> bool {
        let (offset, along) = (disc.at - self.origin, || self.toward(disc.at));
        match self.extent {
            Extent::Round { inner: 0.0, arc: 360.0.., .. } => true,
            Extent::Round { inner, radius, .. } => {
                disc.within(0.0, self.origin + along() * offset.dot(along()).clamp(inner, radius))
            }
            Extent::Line { length, width } => {
                let (along, half) = (along(), width / 2.0);
                let local =
                    Disc { at: Vec2::new(offset.dot(along), along.perp_dot(offset)), ..disc };
                let line = Rect::spanning(Vec2::NEG_Y * half, Vec2::new(length, half));
                local.within(0.0, line.nearest(local.at))
            }
        }
    }

    /// Pairs of points across it, in order, which between them cover it. Neighbours on a curve are
    /// at most `degrees` apart.
    pub fn rungs(&self, degrees: f32) -> Vec<(Vec2, Vec2)> {
        let fan = |inner: f32, radius: f32, arc: f32| {
            let steps = (arc / degrees).ceil().max(1.0);
            let spoke = move |step| turned(self.aim, arc * (step as f32 / steps - 0.5));
            (0..=steps as u32)
                .map(spoke)
                .map(move |it| (self.origin + it * inner, self.origin + it * radius))
        };
        match self.extent {
            Extent::Round { inner, radius, arc } => fan(inner, radius, arc).collect(),
            Extent::Line { length, .. } if self.sweep >= 360.0 => fan(0.0, length, 360.0).collect(),
            Extent::Line { length, width } => {
                let edge = |side: f32| {
                    let along = turned(self.aim, side * self.sweep / 2.0);
                    let start = self.origin + along.perp() * side * width / 2.0;
                    (start, start + along * length)
                };
                [edge(-1.0)]
                    .into_iter()
                    .chain(fan(0.0, length, self.sweep))
                    .chain([edge(1.0)])
                    .collect()
            }
        }
    }
}
