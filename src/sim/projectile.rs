//! Shots in flight, and what they hit.

use glam::Vec2;
use hecs::World;

use super::{
    Body, EnemyMut, Flight, Scene, Stage, Terrain, Timer, What, Who,
    damage::{self, Blow},
    geometry::{Disc, SLOP, direction},
    retain, retain_against_enemies, status,
};
use crate::tuning::{
    Attack, Effect, FlightPath, FreezeKind, Interval, Name, Rules, TICK_SECONDS, Ticks,
};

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
    /// A disc that holds all that it can touch.
    bounds: Disc,
}

impl Leg {
    /// Rules out most bodies at little cost.
    #[inline]
    fn passes(&self, body: &Body, radius: f32) -> bool {
        self.bounds.within(radius + (body.at - body.previous).abs().element_sum(), body.at)
    }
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
        attack: &Attack,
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
        let Flight { speed, radius, splash, .. } = self.flight;
        let radius = (end - start) * speed + radius.max(splash) + SLOP;
        let bounds = Disc { at: self.flight.at(end), radius };
        Leg { start, end: wall.unwrap_or(end), last, walled: wall.is_some(), bounds }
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
            let what = What::ProjectileEnd { splash, path: self.flight.path };
            scene.announce(Some(self.owner()), None, self.flight.at(leg.end), what);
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
        let mut enemies = world.query::<EnemyMut>();
        let touched = enemies.iter().filter_map(|enemy| {
            let (body, radius) = (&*enemy.body, rules.kind(enemy.enemy.kind).radius());
            let near = leg.passes(body, radius) && enemy.vitals.alive();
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
        let radius = rules.player.radius.get();
        let contact = (leg.passes(&body, radius) && damage::player_exposed(scene))
            .then(|| shot.contact(&leg, &body, radius, &scene.terrain));
        let Some((_, from)) = contact.flatten() else { return shot.miss(&leg, scene) };
        if let Some(blow) = shot.blow(from, body.at) {
            damage::hit_player(scene, rules, &blow);
        }
        if let Some(Effect { kind, seconds }) = shot.effect {
            let hold = Timer::after(scene.now, seconds.ticks());
            status::hold_player(scene, rules, owner, kind, hold);
        }
        if let Some(prefix) = shot.prefix.clone() {
            let what = What::Attack { prefix, stage: Stage::Hit };
            scene.announce(owner, Some(Who::Player), from, what);
        }
        scene.announce(owner, Some(Who::Player), from, What::ProjectileHit);
        false
    });
}
