//! The one runner of moves. It changes nothing but the [`Doing`], so a warning can run a copy ahead.

use glam::Vec2;

use super::Hitbox;
use crate::{
    sim::{
        Aim, Blow, Doing, Flight, Mover, Projectile, Shape, Struck, Terrain, Tick, Travel, What,
        Who,
    },
    tuning::{Act, Anchor, Move, Rules, Shot, Strike, Summon},
};

/// Whoever is making a move.
pub struct Striker<'a> {
    pub who: Who,
    pub at: Vec2,
    pub mover: Mover,
    /// The damage and the knockback that each strike's factors multiply.
    pub power: (f64, f32),
    pub heavy: bool,
    /// The way that a push goes between two bodies on one spot.
    pub facing: Vec2,
    /// Whether no strike can carry it anywhere.
    pub rooted: bool,
    /// Turns the aim of a shot, if anything does.
    pub assist: Option<&'a dyn Fn(&Shot) -> Vec2>,
}

/// What a strike lets loose.
pub enum Release<'a> {
    Blade(Hitbox),
    Shots(Vec<Projectile>),
    /// The blow still has to be [pointed](super::melee::pointed) at each victim.
    Area(Shape, Blow),
    Summon(&'a Summon),
    /// Something that is only in the [`Doing`], and how it is announced.
    Began(What),
}

/// Runs one tick of a move, after that tick's movement. Gives each strike that has come due.
pub fn advance<'a>(
    (doing, made): (&mut Doing, &'a Move),
    by: &Striker,
    now: Tick,
    (terrain, rules): (&Terrain, &Rules),
) -> Vec<(&'a Strike, Release<'a>)> {
    doing.travel.take_if(
        |it| matches!(*it, Travel::Lunge { ends, .. } | Travel::Leap { ends, .. } if now >= ends),
    );
    if doing.winding && now >= doing.starts {
        // A freeze can hold a windup a tick past its time.
        (doing.winding, doing.starts) = (false, now);
    }
    let mut released = Vec::new();
    while let Some(strike) =
        doing.coming(made).filter(|it| !doing.winding && doing.starts + it.at <= now)
    {
        doing.made += 1;
        released.extend(
            release((doing, made), strike, by, now, (terrain, rules)).map(|it| (strike, it)),
        );
    }
    released
}

impl Struck {
    pub(super) fn of(strike: &Strike, now: Tick) -> Self {
        Self { style: strike.act.style(), on: now, until: now + strike.act.length() }
    }
}

impl Striker<'_> {
    /// The blow of one of its strikes.
    pub fn blow(&self, made: &Move, strike: &Strike) -> Blow {
        let power = (self.power.0 * strike.damage, self.power.1 * strike.knockback);
        let plain = Blow::plain(self.who, made.weapon.clone(), power, self.at, self.facing);
        Blow { force: strike.force, heavy: self.heavy, ..plain }
    }
}

fn release<'a>(
    (doing, made): (&mut Doing, &'a Move),
    strike: &'a Strike,
    by: &Striker,
    now: Tick,
    (terrain, rules): (&Terrain, &Rules),
) -> Option<Release<'a>> {
    let (aim, ends) = (doing.aim, now + strike.act.length());
    Some(match &strike.act {
        Act::Blade(blade) => {
            Release::Blade(Hitbox::new(*blade, now, (doing, made), by.blow(made, strike)))
        }
        Act::Arrow(shot) => {
            let aim = Aim { heading: by.assist.map_or(aim.heading, |assist| assist(shot)), ..aim };
            let flights = shot
                .angles()
                .map(|degrees| Flight::launch(by.at, shot, &aim, degrees, terrain, rules));
            Release::Shots(
                flights
                    .map(|it| Projectile::new(it, made, shot.pierce, by.blow(made, strike)))
                    .collect(),
            )
        }
        Act::Area(extent, anchor) => {
            let origin = if *anchor == Anchor::Target { aim.target } else { by.at };
            Release::Area(Shape::new(origin, aim.heading, *extent), by.blow(made, strike))
        }
        Act::Summon(summon) => Release::Summon(summon),
        Act::Guard(guard) => Release::Began(What::Guard { parry: guard.parry }),
        Act::Lunge(_) | Act::Leap(_) if by.rooted || doing.airborne() => return None,
        Act::Lunge(lunge) => {
            doing.travel = Some(Travel::Lunge { velocity: aim.heading * lunge.speed(), ends });
            Release::Began(What::Lunge)
        }
        Act::Leap(leap) => {
            let wanted = match leap.distance.map(|it| it.get()) {
                _ if aim.by_hand => by.at + aim.heading * leap.players_distance(),
                Some(distance @ ..0.0) => by.at + aim.heading * distance,
                most => {
                    by.at + (aim.target - by.at).clamp_length_max(most.unwrap_or(f32::INFINITY))
                }
            };
            let to = terrain.nearest_fit(wanted, by.mover, |_| true);
            doing.travel = Some(Travel::Leap { to, began: now, ends });
            Release::Began(What::Leap { to })
        }
        Act::Rush { .. } => {
            doing.travel = Some(Travel::Rush { ends, spent: false });
            Release::Began(What::ChargeRushStart)
        }
    })
}
