//! A move as the simulation reads it. A weapon's and an enemy's are the same thing, and a melee
//! attack, a shot or a charge with no `strikes` is only a short way to write one.

use super::{Act, Anchor, Extent, Guard, Name, Shot, Strike, Ticks};

/// Which of its weapon's or its kind's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot(pub(super) u8);

impl Slot {
    /// The place in any list that has an entry for each move.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A windup, timed strikes and a recovery.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// Its place among its owner's moves.
    pub slot: Slot,
    /// Its key. For an enemy this starts the name of each of its events, and names its trigger.
    pub name: Name,
    /// What results call its blows.
    pub weapon: Name,
    /// Whether `weapon` is one of `weapons.json`, which can drop.
    pub held: bool,
    /// From being accepted until its strikes' times start to count. The player's is none.
    pub windup: Ticks,
    /// Earliest first.
    pub strikes: Vec<Strike>,
    /// How long it runs on after its last strike ends.
    pub recovery: Ticks,
    /// The player's runs from the press, and an enemy's from the move's end.
    pub cooldown: Ticks,
    /// The share of walking speed kept while it runs.
    pub walk: f32,
    /// The move that follows it.
    pub next: Option<Slot>,
    /// From this long in, a dash ends it.
    pub cancel: Option<Ticks>,
    /// How long its button must be down, and for which move instead.
    pub long_press: Option<(Ticks, Slot)>,
    /// The share of the windup for which the aim follows the target.
    pub track: f32,
}

impl Move {
    /// A move of some strikes alone.
    pub(super) fn new(name: &Name, weapon: &Name, strikes: Vec<Strike>, cooldown: Ticks) -> Self {
        let (slot, windup, recovery, next, cancel, long_press) = Default::default();
        let (name, weapon) = (name.clone(), weapon.clone());
        Self {
            slot,
            name,
            weapon,
            held: true,
            windup,
            strikes,
            recovery,
            cooldown,
            walk: 1.0,
            next,
            cancel,
            long_press,
            track: 0.0,
        }
    }

    /// From the end of its windup to the end of its last strike.
    pub fn active(&self) -> Ticks {
        self.strikes.iter().map(Strike::end).max().unwrap_or_default()
    }

    /// From the end of its windup to its own.
    pub fn length(&self) -> Ticks {
        self.active() + self.recovery
    }

    /// From the player's press until they can make another move.
    pub fn busy(&self) -> Ticks {
        if self.recovery > Ticks::ZERO { self.cooldown.max(self.length()) } else { self.cooldown }
    }

    /// How fast it rushes, if it is a charge.
    pub fn rush_speed(&self) -> f32 {
        if let Act::Rush { speed, .. } = self.strikes[0].act { speed } else { 0.0 }
    }

    /// Its first guard.
    pub fn guard(&self) -> Option<Guard> {
        self.strikes
            .iter()
            .find_map(|it| if let Act::Guard(guard) = it.act { Some(guard) } else { None })
    }

    /// The sum of its strikes' damage factors, with one shot of each volley.
    pub fn damage(&self) -> f64 {
        self.strikes.iter().filter(|it| it.act.hurts()).map(|it| it.damage).sum()
    }

    /// From the player's press until a dash can be sure to start.
    pub fn commitment(&self) -> Ticks {
        let leaps = self.strikes.iter().filter(|it| matches!(it.act, Act::Leap(_)));
        leaps.map(Strike::end).chain(self.cancel).max().unwrap_or_default()
    }

    /// Whether it can be cancelled, chains, or guards.
    pub fn has_windows(&self) -> bool {
        self.cancel.is_some() || self.next.is_some() || self.guard().is_some()
    }

    /// How far its leaps carry the player forward.
    pub fn leap(&self) -> f32 {
        self.strikes
            .iter()
            .map(
                |it| {
                    if let Act::Leap(leap) = it.act {
                        leap.players_distance().max(0.0)
                    } else {
                        0.0
                    }
                },
            )
            .sum()
    }

    /// Its first arrow.
    pub fn shot(&self) -> Option<Shot> {
        self.strikes
            .iter()
            .find_map(|it| if let Act::Arrow(shot) = it.act { Some(shot) } else { None })
    }

    /// Whether a strike of it goes to wherever the target is, whatever is between.
    pub fn homes(&self) -> bool {
        self.strikes.iter().any(|it| match it.act {
            Act::Leap(leap) => leap.players_distance() >= 0.0,
            Act::Area(_, on) => on == Anchor::Target,
            _ => false,
        })
    }

    /// The nearest and the farthest that it can hit along its aim, from where its owner starts.
    /// None if it does no damage.
    pub fn band(&self) -> Option<(f32, f32)> {
        let hurting = self.strikes.iter().filter(|strike| strike.act.hurts());
        let bands = hurting.map(|strike| {
            let carried = self.strikes.iter().map(|it| match &it.act {
                Act::Lunge(lunge) => {
                    lunge.distance.get()
                        * Ticks(strike.end().0.saturating_sub(it.at.0)).share_of(it.act.length())
                }
                Act::Leap(leap) if it.at <= strike.at => leap.players_distance().min(0.0),
                _ => 0.0,
            });
            let (near, far) = match strike.act {
                Act::Blade(blade) => (0.0, blade.reach()),
                Act::Arrow(shot) => (0.0, shot.range),
                Act::Area(Extent::Round { inner, radius, .. }, _) => (inner, radius),
                Act::Area(Extent::Line { length, .. }, _) => (0.0, length),
                _ => (0.0, f32::INFINITY),
            };
            (near, far + carried.sum::<f32>())
        });
        bands.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
