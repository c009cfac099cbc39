//! The four flight paths. A flight is a formula in time, so no speed lets a shot skip over
//! anything, and a warning can draw the very flight that will follow.

use glam::Vec2;

use super::{
    Terrain,
    geometry::{Rect, direction, turned},
};
use crate::tuning::{FlightPath, Rules, Shot, TICK_SECONDS};

/// Where a move is aimed, as that stood when the aim locked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// Where its owner was.
    pub from: Vec2,
    /// Its direction, of length 1.
    pub heading: Vec2,
    /// Where the target was.
    pub target: Vec2,
    /// How the target was moving.
    pub pace: Vec2,
    /// Whether a straight shot goes along `heading`, as the player's does, and not at the target.
    pub by_hand: bool,
}

/// The whole path of a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// Which of the four paths it takes.
    pub path: FlightPath,
    /// Where it starts, on the ground.
    pub from: Vec2,
    /// Its direction along the ground, of length 1.
    pub heading: Vec2,
    /// Its speed along the ground.
    pub speed: f32,
    /// How long it lasts, if nothing stops it.
    pub seconds: f32,
    /// The shot's radius.
    pub radius: f32,
    /// The radius that it hits where it ends.
    pub splash: f32,
    height: f32,
    climb: f32,
    gravity: f32,
    /// The times between which it is too high to touch anything.
    aloft: (f32, f32),
}

impl Flight {
    /// A straight flight at half the height of a wall.
    pub fn flat(
        from: Vec2,
        heading: Vec2,
        speed: f32,
        range: f32,
        radius: f32,
        rules: &Rules,
    ) -> Self {
        Self {
            path: FlightPath::Aimed,
            from,
            heading,
            speed,
            seconds: range / speed,
            radius,
            splash: 0.0,
            height: rules.combat.shots.clearance.get() / 2.0,
            climb: 0.0,
            gravity: 0.0,
            aloft: (-1.0, -1.0),
        }
    }

    /// The flight of one of a strike's shots, which leaves `degrees` from the aim.
    pub(super) fn launch(
        from: Vec2,
        shot: &Shot,
        aim: &Aim,
        degrees: f32,
        terrain: &Terrain,
        rules: &Rules,
    ) -> Self {
        let (shots, range) = (&rules.combat.shots, shot.range);
        let (clearance, sky) = (shots.clearance.get(), shots.sky_height.get());
        // What is thrown lands on its target wherever the thrower has got to. The rest keep their line.
        let origin = if shot.path.is_lobbed() { from } else { aim.from };
        let travel =
            if shot.path == FlightPath::Vertical { sky } else { origin.distance(aim.target) };
        let ahead = aim.target + aim.pace * (shot.lead * travel / shot.speed);
        let mut spot = terrain.room_for(rules.player.radius.get()).nearest(ahead);
        let mut heading = match shot.path {
            FlightPath::Level if aim.target.x < origin.x => Vec2::NEG_X,
            FlightPath::Level => Vec2::X,
            FlightPath::Aimed if aim.by_hand && (shot.lead == 0.0 || aim.pace == Vec2::ZERO) => {
                aim.heading
            }
            _ => direction(origin, spot).unwrap_or(Vec2::X),
        };
        if degrees != 0.0 {
            (heading, spot) = (turned(heading, degrees), from + turned(spot - from, degrees));
        }
        let flat = Self::flat(from, heading, shot.speed, range, shot.radius, rules);
        let flat = Self { path: shot.path, splash: shot.splash, ..flat };
        match shot.path {
            FlightPath::Level | FlightPath::Aimed => flat,
            FlightPath::Vertical => Self {
                from: spot,
                speed: 0.0,
                seconds: sky / shot.speed,
                height: sky,
                climb: -shot.speed,
                aloft: (-1.0, (sky - clearance).max(0.0) / shot.speed),
                ..flat
            },
            FlightPath::Arc => {
                let distance = from.distance(spot).min(range);
                let seconds = (distance / shot.speed).max(TICK_SECONDS);
                let (height, gravity) = (shots.throw_height.get(), shots.gravity.get());
                let climb = gravity * seconds / 2.0 - height / seconds;
                let spread = (climb * climb + 2.0 * gravity * (height - clearance)).max(0.0).sqrt();
                let aloft = ((climb - spread) / gravity, ((climb + spread) / gravity).min(seconds));
                Self { speed: distance / seconds, seconds, height, climb, gravity, aloft, ..flat }
            }
        }
    }

    /// The point on the ground under it, some seconds in.
    pub fn at(&self, seconds: f32) -> Vec2 {
        self.from + self.heading * (self.speed * seconds.min(self.seconds))
    }

    /// Its height, some seconds in.
    pub fn height(&self, seconds: f32) -> f32 {
        let seconds = seconds.min(self.seconds);
        (self.height + (self.climb - self.gravity * seconds / 2.0) * seconds).max(0.0)
    }

    /// The parts of a stretch of time during which it is low enough to touch bodies and walls.
    pub fn low_parts(&self, start: f32, end: f32) -> impl Iterator<Item = (f32, f32)> + use<> {
        let end = end.min(self.seconds);
        let parts = [(start, end.min(self.aloft.0)), (start.max(self.aloft.1), end)];
        parts.into_iter().filter(|(start, end)| start <= end)
    }

    /// When, within a stretch of time, a wall or the arena's edge stops it.
    pub fn wall_between(&self, start: f32, end: f32, terrain: &Terrain) -> Option<f32> {
        if self.path == FlightPath::Vertical {
            return None;
        }
        let area = Rect::spanning(self.at(start), self.at(end));
        if terrain.bounds().contains(area.min)
            && terrain.bounds().contains(area.max)
            && terrain.walls_near(area).is_empty()
        {
            return None;
        }
        self.low_parts(start, end).find_map(|(start, end)| {
            let (from, to) = (self.at(start), self.at(end));
            let edge = (!terrain.bounds().contains(to))
                .then(|| terrain.bounds().crossing(from, to).map_or(0.0, |(_, leave)| leave));
            let share = terrain.first_wall(from, to).into_iter().chain(edge).reduce(f32::min)?;
            Some(start + (end - start) * share)
        })
    }
}
