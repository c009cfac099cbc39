//! Tuning that is allowed, but unfair or pointless.

use std::fmt;

use crate::{
    json::Path,
    sim::coasting_distance,
    tuning::{Attack, Form, Kind, Move, Rules, Ticks, Weapon},
};

/// A quarter of a second to notice a warning, and a moment to start moving.
const REACTION: Ticks = Ticks(18);

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Concern {
    /// An attack comes before anyone could react to its warning.
    ShortWindup { windup: Ticks },
    /// The player can hit again before the enemy has its body back.
    Lock { held: Ticks, cooldown: Ticks },
    /// An attack's range ends inside its owner's body.
    NoReach { range: f32, radius: f32 },
    /// An attack of higher priority and no less range is always ready first.
    Starved,
    /// A touch chaser walks back farther between two swings than one pushes it.
    WeakPush { slide: f32, walk: f32 },
    /// The speed cap leaves a weapon's light and heavy pushes the same on most kinds.
    Capped { kinds: usize, of: usize, cap: f32 },
}

/// One piece of advice.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The kind or the attack that it is about.
    pub path: Path,
    /// What is wrong with it.
    pub concern: Concern,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.path)?;
        match self.concern {
            Concern::ShortWindup { windup } => write!(
                f,
                "a windup of {:.2} s is too short to react to; give it {:.2} s or more",
                windup.seconds(),
                REACTION.seconds()
            ),
            Concern::Lock { held, cooldown } => write!(
                f,
                "each hit holds it for {held} ticks, which outlasts the player's cooldown of \
                 {cooldown}, so it can be kept from ever moving"
            ),
            Concern::NoReach { range, radius } => write!(
                f,
                "it can never be chosen, since its range of {range} m ends inside its own radius \
                 of {radius} m"
            ),
            Concern::Starved => {
                write!(f, "it can never be chosen, since one of higher priority is always ready")
            }
            Concern::WeakPush { slide, walk } => write!(
                f,
                "the push is too weak to keep it off: a hit slides it {slide:.2} m, and it walks \
                 {walk:.2} m back before the next"
            ),
            Concern::Capped { kinds, of, cap } => write!(
                f,
                "its light and heavy attacks both push {kinds} of the {of} kinds at the cap of {cap} \
                 m/s, so they slide alike; raise combat.max_knockback_speed, or push less"
            ),
        }
    }
}

/// All the advice on a tuning.
pub fn advice(rules: &Rules) -> Vec<Advice> {
    let on_weapons = rules.weapon_ids().filter_map(|id| capped(rules.weapon(id), rules));
    rules.kinds().flat_map(|(_, kind)| advice_on(kind, rules)).chain(on_weapons).collect()
}

fn capped(weapon: &Weapon, rules: &Rules) -> Option<Advice> {
    let hardest = |made: &Move| {
        made.strikes.iter().filter(|it| it.act.hurts()).map(|it| it.knockback).reduce(f32::max)
    };
    let (light, heavy) = (hardest(weapon.light())?, hardest(weapon.heavy()?)?);
    let (push, cap) =
        (light.min(heavy) * rules.player.knockback.get(), rules.combat.max_knockback_speed.get());
    let kinds = rules.kinds().filter(|(_, kind)| push / kind.stats.mass.get() >= cap).count();
    let (path, of) = (Path::of("weapons").key(&weapon.name), rules.enemies.len());
    (light != heavy && 2 * kinds > of)
        .then_some(Advice { path, concern: Concern::Capped { kinds, of, cap } })
}

fn advice_on(kind: &Kind, rules: &Rules) -> Vec<Advice> {
    let (mut all, path) = (Vec::new(), Path::of("enemies").key(&kind.name));
    let mut add = |path, concern: Option<Concern>| {
        all.extend(concern.map(|concern| Advice { path, concern }));
    };
    let pushes = rules.player.knockback.get() > 0.0;
    let stagger = if pushes { kind.stagger(&rules.combat, 1.0) } else { Ticks::ZERO };
    let cooldown = rules.player.cooldown.ticks();
    let lock = |held| (held >= cooldown).then_some(Concern::Lock { held, cooldown });
    add(path.key("stagger_scale"), lock(stagger));
    add(path.key("hit_recovery"), lock(kind.stats.hit_recovery.ticks()));
    add(path.key("touch"), weak_push(kind, stagger, rules));
    for attack in &kind.attacks {
        let first = attack.strikes.iter().find(|it| it.act.hurts());
        let windup = first.map_or(REACTION, |it| attack.windup + it.at);
        let hasty = (windup < REACTION).then_some(Concern::ShortWindup { windup });
        // One that only follows another is not chosen, and has been warned of by that.
        add(kind.path_of(attack), never_chosen(attack, kind).or(hasty).filter(|_| attack.ai));
    }
    all
}

fn never_chosen(attack: &Attack, kind: &Kind) -> Option<Concern> {
    let range = attack.range.min(attack.band.1);
    if range < kind.radius() {
        return Some(Concern::NoReach { range, radius: kind.radius() });
    }
    let mut before = kind.attacks.iter().take(attack.slot.index());
    let starves = |other: &Attack| {
        other.cooldown == Ticks(1)
            && other.range >= attack.range
            && other.form != Form::Charge
            && other.ai
            && other.phases.is_none()
            && other.band.0 == 0.0
    };
    before.any(starves).then_some(Concern::Starved)
}

fn weak_push(kind: &Kind, stagger: Ticks, rules: &Rules) -> Option<Concern> {
    kind.stats.touch?;
    let (combat, stats) = (&rules.combat, &kind.stats);
    let run = if combat.keep_momentum { stats.speed.get() } else { 0.0 };
    let speed = (rules.player.knockback.get() / stats.mass.get() - run)
        .min(combat.max_knockback_speed.get());
    let cooldown = rules.player.cooldown.ticks();
    let slide = speed.signum() * coasting_distance(speed.abs(), 0.0, stagger.min(cooldown), combat);
    let free = Ticks(cooldown.0.saturating_sub(stagger.max(stats.hit_recovery.ticks()).0));
    let walk = stats.speed.get() * free.seconds();
    (slide < walk).then_some(Concern::WeakPush { slide, walk })
}
