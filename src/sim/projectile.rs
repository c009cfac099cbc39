//! Shots. A flight is a formula in time, so no speed lets a shot skip over anything, and a warning
//! can draw the very flight that will follow.

use glam::Vec2;
use hecs::World;

use super::{
    Body, EnemyMut, Scene, Stage, Terrain, Timer, What, Who,
    damage::{self, Blow},
    geometry::{Disc, direction},
    retain, retain_against_enemies, status,
};
use crate::tuning::{
    Effect, FlightPath, FreezeKind, Interval, Name, Ranged, Rules, TICK_SECONDS, Ticks,
};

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

    /// The flight of an enemy's shot, were it fired at the player now.
    pub(super) fn at_player(
        from: Vec2,
        shot: &Ranged,
        range: f32,
        scene: &Scene,
        rules: &Rules,
    ) -> Self {
        let (shots, player) = (&rules.combat.shots, &scene.player.body);
        let (clearance, sky) = (shots.clearance.get(), shots.sky_height.get());
        let travel = if shot.path == FlightPath::Vertical { sky } else { from.distance(player.at) };
        let pace = ((player.at - player.previous) / TICK_SECONDS)
            .clamp_length_max(rules.player.speed.get());
        let ahead = player.at + pace * (shot.lead * travel / shot.speed);
        let spot = scene.terrain.room_for(rules.player.radius.get()).nearest(ahead);
        let heading = match shot.path {
            FlightPath::Level if player.at.x < from.x => Vec2::NEG_X,
            FlightPath::Level => Vec2::X,
            _ => direction(from, spot).unwrap_or(Vec2::X),
        };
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
        self.low_parts(start, end).find_map(|(start, end)| {
            let (from, to) = (self.at(start), self.at(end));
            let edge = (!terrain.bounds().contains(to))
                .then(|| terrain.bounds().crossing(from, to).map_or(0.0, |(_, leave)| leave));
            let share = terrain.first_wall(from, to).into_iter().chain(edge).reduce(f32::min)?;
            Some(start + (end - start) * share)
        })
    }
}

/// A shot in flight. It carries its own numbers, since it flies on after its owner has died.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    /// Its path.
    pub flight: Flight,
    /// How long it has flown.
    pub age: Ticks,
    /// A freeze for whatever it hits.
    pub effect: Option<Effect>,
    /// Whether it comes from a held weapon, such as a bow.
    pub from_held: bool,
    /// The event prefix of the enemy attack that fired it.
    prefix: Option<Name>,
    /// None for the gorgon's head, which does no harm.
    blow: Option<Blow>,
}

/// How one tick of flight went.
struct Leg {
    start: f32,
    end: f32,
    /// Whether the flight is over at `end`, and whether that is because of a wall.
    last: bool,
    walled: bool,
}

impl Projectile {
    pub(super) fn arrow(flight: Flight, blow: Blow) -> Self {
        Self {
            flight,
            age: Ticks::ZERO,
            effect: None,
            from_held: true,
            prefix: None,
            blow: Some(blow),
        }
    }

    pub(super) fn gorgon(flight: Flight, seconds: Interval) -> Self {
        let effect = Some(Effect { kind: FreezeKind::Petrify, seconds });
        Self { flight, age: Ticks::ZERO, effect, from_held: false, prefix: None, blow: None }
    }

    pub(super) fn hostile(
        flight: Flight,
        attack: &crate::tuning::Attack,
        effect: Option<Effect>,
        blow: Blow,
    ) -> Self {
        let prefix = Some(attack.prefix.clone());
        Self { effect, from_held: attack.held, prefix, ..Self::arrow(flight, blow) }
    }

    /// Who fired it.
    pub fn owner(&self) -> Who {
        self.blow.as_ref().map_or(Who::Player, |blow| blow.owner)
    }

    /// The point on the ground under it.
    pub fn at(&self) -> Vec2 {
        self.flight.at(self.age.seconds())
    }

    /// Its height.
    pub fn height(&self) -> f32 {
        self.flight.height(self.age.seconds())
    }

    /// Its velocity along the ground.
    pub fn velocity(&self) -> Vec2 {
        self.flight.heading * self.flight.speed
    }

    fn advance(&mut self, terrain: &Terrain) -> Leg {
        let start = self.age.seconds();
        self.age.0 += 1;
        let end = self.age.seconds().min(self.flight.seconds);
        let wall = self.flight.wall_between(start, end, terrain);
        let last = wall.is_some() || end >= self.flight.seconds;
        Leg { start, end: wall.unwrap_or(end), last, walled: wall.is_some() }
    }

    /// When this leg first touches a body, and where the shot is then, as seen from where the body
    /// ends the tick. Both move during the tick, so the test is on the one's motion past the other.
    fn contact(
        &self,
        leg: &Leg,
        body: &Body,
        radius: f32,
        terrain: &Terrain,
    ) -> Option<(f32, Vec2)> {
        let flight = &self.flight;
        let behind =
            |time: f32| (body.at - body.previous) * (1.0 - (time - leg.start) / TICK_SECONDS);
        let disc = Disc { at: body.at, radius: radius + flight.radius };
        let direct = flight.low_parts(leg.start, leg.end).find_map(|(start, end)| {
            let (from, to) = (flight.at(start) + behind(start), flight.at(end) + behind(end));
            let share = disc.first_touch(from, to)?;
            let time = start + (end - start) * share;
            let seen =
                flight.path == FlightPath::Vertical || terrain.in_sight(flight.at(time), body.at);
            seen.then(|| (time, from.lerp(to, share)))
        });
        direct.or_else(|| {
            let spot = flight.at(leg.end);
            let lands = leg.last && !leg.walled && flight.splash > 0.0;
            (lands && body.disc(radius).within(flight.splash, spot)).then_some((leg.end, spot))
        })
    }

    fn blow(&self, from: Vec2, on: Vec2) -> Option<Blow> {
        let direction = direction(from, on).unwrap_or(self.flight.heading);
        Some(Blow { from, direction, ..self.blow.clone()? })
    }

    /// Announces the end of a flight that hit nobody. Says whether the shot flies on.
    fn miss(&self, leg: &Leg, scene: &mut Scene) -> bool {
        if leg.last {
            let splash = if leg.walled { 0.0 } else { self.flight.splash };
            let at = self.flight.at(leg.end);
            scene.announce(Some(self.owner()), None, at, What::ProjectileEnd { splash });
        }
        !leg.last
    }
}

/// Flies the player's shots.
pub fn fly_at_enemies(world: &mut World, scene: &mut Scene, rules: &Rules) {
    retain_against_enemies(world, |shot: &mut Projectile, world| {
        if shot.owner() != Who::Player {
            return true;
        }
        let leg = shot.advance(&scene.terrain);
        let (at, stride) = (shot.at(), shot.flight.speed * TICK_SECONDS + shot.flight.radius);
        let mut enemies = world.query::<EnemyMut>();
        let touched = enemies.iter().filter_map(|enemy| {
            let (body, radius) = (&*enemy.body, rules.kind(enemy.enemy.kind).radius());
            let moved = (body.at - body.previous).abs().element_sum();
            let near = body.disc(radius).within(stride + moved, at) && enemy.vitals.alive();
            Some((near.then(|| shot.contact(&leg, body, radius, &scene.terrain))??, enemy))
        });
        let first = touched.min_by(|((a, _), one), ((b, _), other)| {
            a.total_cmp(b).then(one.enemy.id.cmp(&other.enemy.id))
        });
        let Some(((_, from), mut enemy)) = first else { return shot.miss(&leg, scene) };
        if let Some(blow) = shot.blow(from, enemy.body.at) {
            damage::hit_enemy(&mut enemy, scene, rules, &blow);
        }
        if let Some(Effect { kind, seconds }) = shot.effect.filter(|_| enemy.vitals.alive()) {
            status::hold_enemy(&mut enemy, scene, rules, kind, seconds.ticks());
        }
        scene.announce(Some(Who::Player), Some(enemy.who()), from, What::ProjectileHit);
        false
    });
}

/// Flies the enemies' shots. They pass through an invulnerable player.
pub fn fly_at_player(world: &mut World, scene: &mut Scene, rules: &Rules) {
    retain(world, |shot: &mut Projectile| {
        let (owner, body) = (Some(shot.owner()), scene.player.body);
        if owner == Some(Who::Player) {
            return true;
        }
        let leg = shot.advance(&scene.terrain);
        let contact = damage::player_exposed(scene)
            .then(|| shot.contact(&leg, &body, rules.player.radius.get(), &scene.terrain));
        let Some((_, from)) = contact.flatten() else { return shot.miss(&leg, scene) };
        if let Some(blow) = shot.blow(from, body.at) {
            damage::hit_player(scene, rules, &blow);
        }
        if let Some(Effect { kind, seconds }) = shot.effect {
            status::hold_player(
                scene,
                rules,
                owner,
                kind,
                Timer::after(scene.now, seconds.ticks()),
            );
        }
        if let Some(prefix) = shot.prefix.clone() {
            scene.announce(
                owner,
                Some(Who::Player),
                from,
                What::Attack { prefix, stage: Stage::Hit },
            );
        }
        scene.announce(owner, Some(Who::Player), from, What::ProjectileHit);
        false
    });
}
