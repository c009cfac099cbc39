//! Shots in flight, and what they hit.

use glam::Vec2;
use hecs::World;

use super::{
    ActorId, Blow, Body, EnemyMut, Flight, Stage, State, Terrain, What, Who, damage,
    geometry::{Disc, SLOP, direction},
    land::{Landing, Victim, land},
    retain, retain_against_enemies, status,
};
use crate::tuning::{
    Effect, FlightPath, FreezeKind, Interval, Move, Name, Rules, TICK_SECONDS, Ticks,
};

/// In metres a second: a rock that was dropped on the spot has no speed of its own to go back with.
const SLOWEST_RETURN: f32 = 0.1;

/// A shot in flight. It carries its own numbers, since it flies on after its owner has died.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    /// Its path.
    pub flight: Flight,
    /// How long it has flown.
    pub age: Ticks,
    /// Whether it comes from a held weapon, such as a bow.
    pub from_held: bool,
    /// The event prefix of the enemy attack that fired it.
    prefix: Option<Name>,
    load: Load,
    /// How many more bodies it can pass through, and those that it has.
    pierce: u32,
    struck: Vec<ActorId>,
}

/// What a shot does to a body.
#[derive(Clone, Debug, PartialEq)]
enum Load {
    Blow(Blow),
    /// The gorgon's head holds, and does no harm.
    Hold(Effect),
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
    pub(super) fn new(flight: Flight, made: &Move, pierce: u32, blow: Blow) -> Self {
        Self {
            flight,
            age: Ticks::ZERO,
            from_held: made.held,
            prefix: (blow.owner != Who::Player).then(|| made.name.clone()),
            load: Load::Blow(blow),
            pierce,
            struck: Vec::new(),
        }
    }

    pub(super) fn gorgon(flight: Flight, seconds: Interval) -> Self {
        let load = Load::Hold(Effect { kind: FreezeKind::Petrify, seconds });
        let (age, prefix, pierce, struck) = Default::default();
        Self { flight, age, from_held: false, prefix, load, pierce, struck }
    }

    /// Whether it does damage, as the gorgon's head does not.
    pub fn hurts(&self) -> bool {
        matches!(self.load, Load::Blow(_))
    }

    /// A freeze for whatever it hits.
    pub fn effect(&self) -> Option<Effect> {
        match &self.load {
            Load::Blow(blow) => blow.force.effect,
            Load::Hold(effect) => Some(*effect),
        }
    }

    /// Who fired it.
    pub fn owner(&self) -> Who {
        if let Load::Blow(blow) = &self.load { blow.owner } else { Who::Player }
    }

    /// The weapon that loosed it.
    pub fn weapon(&self) -> Option<&Name> {
        if let Load::Blow(blow) = &self.load { Some(&blow.weapon) } else { None }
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
        let approach = (self.flight.path != FlightPath::Vertical).then_some(self.flight.heading);
        let Load::Blow(blow) = &self.load else { return None };
        Some(Blow { from, direction, approach, ..blow.clone() })
    }

    /// Goes on from a body that it has reached at `at`, if it can, and says whether it does. A parry
    /// sends it back as that body's own.
    fn survives(&mut self, landing: Landing, body: Who, at: Vec2, rules: &Rules) -> bool {
        self.struck.push(body.id());
        if let (Landing::Parried(_), Load::Blow(blow)) = (landing, &mut self.load) {
            let Flight { heading, speed, seconds, radius, .. } = self.flight;
            let speed = speed.max(SLOWEST_RETURN);
            self.flight = Flight::flat(at, -heading, speed, speed * seconds, radius, rules);
            (blow.owner, self.prefix, self.age, self.struck) =
                (body, None, Ticks::ZERO, Vec::new());
            return true;
        }
        let left = self.pierce.checked_sub(1).filter(|_| landing == Landing::Hit);
        left.map(|left| self.pierce = left).is_some()
    }

    /// Announces the end of a flight that hit nobody. Says whether the shot flies on.
    fn miss(&self, leg: &Leg, state: &mut State) -> bool {
        if leg.last {
            let splash = if leg.walled { 0.0 } else { self.flight.splash };
            let what = What::ProjectileEnd { splash, path: self.flight.path };
            state.announce(Some(self.owner()), None, self.flight.at(leg.end), what);
        }
        !leg.last
    }
}

/// Flies the player's shots.
pub fn fly_at_enemies(world: &mut World, state: &mut State, rules: &Rules) {
    retain_against_enemies(world, |shot: &mut Projectile, world| {
        if shot.owner() != Who::Player {
            return true;
        }
        let leg = shot.advance(&state.terrain);
        let mut enemies = world.query::<EnemyMut>();
        let radius = |enemy: &EnemyMut| rules.kind(enemy.enemy.kind).radius();
        let touched = enemies.iter().filter_map(|enemy| {
            let near = leg.passes(enemy.body, radius(&enemy))
                && enemy.vitals.alive()
                && !shot.struck.contains(&enemy.enemy.id);
            Some((
                near.then(|| shot.contact(&leg, enemy.body, radius(&enemy), &state.terrain))??,
                enemy,
            ))
        });
        let mut touched = Vec::from_iter(touched);
        touched.sort_by(|((a, _), one), ((b, _), other)| {
            a.total_cmp(b).then(one.enemy.id.cmp(&other.enemy.id))
        });
        let mut stopped = None;
        for ((_, from), mut enemy) in touched {
            let landing = shot.strike(from, &mut enemy, state, rules);
            state.announce(Some(Who::Player), Some(enemy.who()), from, What::ProjectileHit);
            if !shot.survives(landing, enemy.who(), from, rules) {
                stopped = Some(from);
                break;
            } else if shot.owner() != Who::Player {
                return true;
            }
        }
        drop(enemies);
        let Some(spot) = stopped else { return shot.miss(&leg, state) };
        if shot.flight.splash > 0.0 {
            for mut enemy in &mut world.query::<EnemyMut>() {
                let splashed = enemy.body.disc(radius(&enemy)).within(shot.flight.splash, spot);
                if splashed && enemy.vitals.alive() && !shot.struck.contains(&enemy.enemy.id) {
                    shot.strike(spot, &mut enemy, state, rules);
                }
            }
            let Flight { splash, path, .. } = shot.flight;
            state.announce(Some(Who::Player), None, spot, What::ProjectileEnd { splash, path });
        }
        false
    });
}

impl Projectile {
    fn strike(
        &self,
        from: Vec2,
        enemy: &mut EnemyMut,
        state: &mut State,
        rules: &Rules,
    ) -> Landing {
        match (self.blow(from, enemy.body.at), self.effect()) {
            (Some(blow), _) => return land(&blow, Victim::Enemy(enemy), state, rules),
            (None, Some(Effect { kind, seconds })) => {
                status::hold_enemy(enemy, state, rules, kind, seconds.ticks())
            }
            (None, None) => {}
        }
        Landing::Hit
    }
}

/// Flies the enemies' shots. They pass through an invulnerable player.
pub fn fly_at_player(world: &mut World, state: &mut State, rules: &Rules) {
    retain(world, |shot: &mut Projectile| {
        let (owner, body) = (Some(shot.owner()), state.player.body);
        if owner == Some(Who::Player) {
            return true;
        }
        let (leg, radius) = (shot.advance(&state.terrain), rules.player.radius.get());
        let open =
            leg.passes(&body, radius) && damage::player_exposed(state) && shot.struck.is_empty();
        let contact = open.then(|| shot.contact(&leg, &body, radius, &state.terrain)).flatten();
        let Some(blow) = contact.and_then(|(_, from)| shot.blow(from, body.at)) else {
            return shot.miss(&leg, state);
        };
        let landing = land(&blow, Victim::Player, state, rules);
        if let Some(prefix) = shot.prefix.clone().filter(|_| landing == Landing::Hit) {
            state.announce(
                owner,
                Some(Who::Player),
                blow.from,
                What::Attack { prefix, stage: Stage::Hit },
            );
        }
        state.announce(owner, Some(Who::Player), blow.from, What::ProjectileHit);
        shot.survives(landing, Who::Player, blow.from, rules)
            && (shot.owner() == Who::Player || shot.miss(&leg, state))
    });
}
