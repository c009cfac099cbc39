//! Events and hits in plain words.

use super::{Journal, Slide};
use crate::{
    sim::{
        ActorId, ChargeEnding, Event, Loot, Miss, Motion, NoPush, PressRefusal, Refusal, Sim,
        Stage, Tick, What, Who,
    },
    tuning::{FreezeKind, PushFrom, Ticks},
};

/// What an event says, besides its name and who it is about.
pub fn details(event: &Event) -> String {
    match &event.what {
        What::Attack { stage: Stage::Whiff { reason }, .. } => whiff(*reason).to_owned(),
        What::AttackRefused { attack, reason } => format!("{attack}: {}", refusal(*reason)),
        What::ChargeEnd { reason } => ending(*reason).to_owned(),
        What::MovementBlocked { by } => format!("by a {by}"),
        What::Damage { amount, weapon, .. } => format!("{amount} by {weapon}"),
        What::Knockback(push) if push.stagger == Ticks::ZERO => {
            format!("{:.2} m/s", push.velocity.length())
        }
        What::Knockback(push) => {
            format!("{:.2} m/s, stagger {} ticks", push.velocity.length(), push.stagger)
        }
        What::NoKnockback { reason } => no_push(*reason).to_owned(),
        What::Freeze { kind, ticks } => format!("{} for {ticks} ticks", frozen(*kind)),
        What::Drop { weapon } => weapon.to_string(),
        What::ItemDrop { item } | What::ItemUsed { item } => item.to_string(),
        What::Pickup { loot, upgrade, healed } => pickup(loot, *upgrade, *healed),
        What::Swing { weapon, heavy } => format!("{weapon}{}", if *heavy { ", heavy" } else { "" }),
        What::PressRefused { press, reason } => format!("{press}: {}", press_refusal(*reason)),
        What::WaveStart { wave } | What::WaveCleared { wave } => format!("wave {wave}"),
        What::InputIgnored { cause } => cause.to_string(),
        What::Arrival { kind } => kind.to_string(),
        _ => String::new(),
    }
}

/// What to tell the user of a step or an input that could not be carried out.
pub fn ignored(event: &Event) -> Option<String> {
    let What::InputIgnored { cause } = &event.what else { return None };
    Some(format!("an input on tick {} is ignored: {cause}", event.tick))
}

/// Who an event is about, such as "player → a".
pub fn parties(event: &Event, sim: &Sim) -> String {
    let names: Vec<String> = [event.source, event.target]
        .into_iter()
        .flatten()
        .map(|who| sim.name(who).to_string())
        .collect();
    names.join(" → ")
}

/// "frozen" or "petrified".
pub fn frozen(kind: FreezeKind) -> &'static str {
    match kind {
        FreezeKind::Freeze => "frozen",
        FreezeKind::Petrify => "petrified",
    }
}

/// What a pick-up gave.
pub fn pickup(loot: &Loot, upgrade: bool, healed: u32) -> String {
    match loot {
        Loot::Item(item) => item.to_string(),
        Loot::Weapon(name) if upgrade => format!("{} upgraded", name.title()),
        Loot::Weapon(_) if healed > 0 => format!("+{healed} health"),
        Loot::Weapon(name) => name.title(),
    }
}

/// Why a trigger was refused.
pub fn refusal(reason: Refusal) -> &'static str {
    match reason {
        Refusal::Frozen => "frozen",
        Refusal::WindingUp => "busy with an attack",
        Refusal::Cooldown => "cooling down",
        Refusal::NoTarget => "no target",
        Refusal::NoStats => "the target has no health",
        Refusal::TargetDead => "the target is dead",
        Refusal::OutOfRange => "out of range",
        Refusal::Blocked => "a wall is between",
        Refusal::Staggered => "staggered",
    }
}

/// Why a swing whiffed.
pub fn whiff(reason: Miss) -> &'static str {
    match reason {
        Miss::TargetDead => "the target is dead",
        Miss::OutOfRange => "out of range",
        Miss::Blocked => "behind a wall",
        Miss::Invulnerable => "invulnerable",
    }
}

/// Why a press came to nothing.
pub fn press_refusal(reason: PressRefusal) -> &'static str {
    match reason {
        PressRefusal::Cooldown => "too early",
        PressRefusal::Held => "held",
        PressRefusal::NotUpgraded => "needs the upgrade",
        PressRefusal::NoneLeft => "none left",
    }
}

/// Why a hit did not push.
pub fn no_push(reason: NoPush) -> &'static str {
    match reason {
        NoPush::ZeroKnockback => "the strike has no knockback",
        NoPush::Armored => "an armored rush takes damage only",
    }
}

fn ending(reason: ChargeEnding) -> &'static str {
    match reason {
        ChargeEnding::Hit => "it hit",
        ChargeEnding::Time => "its time was up",
        ChargeEnding::Blocked => "it was blocked",
        ChargeEnding::Freeze => "it was frozen",
        ChargeEnding::Stagger => "it was staggered",
        ChargeEnding::Retuned => "the tuning changed",
    }
}

/// An actor in a sentence.
pub fn subject(who: Who, sim: &Sim) -> String {
    match who {
        Who::Player => "the player".to_owned(),
        Who::Enemy(enemy) => sim.rules().kind(enemy.kind).name.title(),
    }
}

/// A blow in a few words, such as "Sword on Medusa".
pub fn blow(event: &Event, sim: &Sim) -> String {
    let What::Damage { weapon, .. } = &event.what else { return String::new() };
    let victim = event.target.map(|who| subject(who, sim)).unwrap_or_default();
    format!("{} on {victim}", weapon.title())
}

/// A tick as minutes and seconds.
pub fn clock(tick: Tick) -> String {
    let seconds = tick.seconds() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The last hit on an actor and what came of it, as far as the current tick.
pub fn last_hit(id: ActorId, sim: &Sim, journal: &Journal) -> Option<String> {
    let hit = journal.last_damage(id, sim.now())?;
    let What::Damage { amount, lost, weapon, .. } = &hit.what else { return None };
    let (weapon, victim) = (weapon.title(), subject(hit.target?, sim));
    if let Some(slide) = journal.slides(hit.tick..=hit.tick).rfind(|slide| slide.who.id() == id) {
        return Some(format!("{weapon} {}", pushed(slide, &victim, sim, journal)));
    }
    let same_tick = journal.events(hit.tick..=hit.tick).filter(|event| event.target == hit.target);
    let result = same_tick.rev().find_map(|event| match &event.what {
        What::Death { .. } => Some(format!(": a killing blow, with {lost} health left to take")),
        What::NoKnockback { reason } => Some(format!(" and did not push: {}", no_push(*reason))),
        What::Knockback(push) => {
            Some(format!(" and added a push of {:.1} m/s to their walk", push.velocity.length()))
        }
        _ => None,
    });
    Some(format!("{weapon} hit {victim} for {amount}{}", result.unwrap_or_default()))
}

fn in_ticks(ticks: Ticks) -> String {
    if ticks == Ticks(1) { "1 tick".to_owned() } else { format!("{ticks} ticks") }
}

fn pushed(slide: &Slide, victim: &str, sim: &Sim, journal: &Journal) -> String {
    let now = sim.now();
    if now == slide.tick {
        let speed = slide.push.velocity.length();
        return format!(
            "hit {victim} on this tick: {speed:.2} m/s, with {} ticks of stagger to come",
            slide.push.stagger
        );
    }
    match slide.erased_by(now) {
        Some(Motion::Freeze) => {
            return format!("pushed {victim}, but the freeze had the body, so it never slid");
        }
        Some(owner) => {
            return format!(
                "pushed {victim}, but with no stagger, `{owner}` erased the push a tick later"
            );
        }
        None => {}
    }
    let travel = slide.end(now) - slide.start;
    let by_arrow = journal
        .events(slide.tick..=slide.tick)
        .any(|it| it.what == What::ProjectileHit && it.target == Some(slide.who));
    let source = match (by_arrow, slide.push_from) {
        (true, _) => "the arrow",
        (false, PushFrom::Attacker) => "the player",
        (false, PushFrom::Hitbox) => "the blade",
    };
    let way =
        if travel.dot(slide.push.direction) < 0.0 { "yet it went on toward" } else { "away from" };
    let mut text = format!(
        "pushed {victim} {:.2} m {way} {source}: slid {}",
        travel.length(),
        in_ticks(slide.owned_by(Motion::Stagger, now))
    );
    let held = slide.owned_by(Motion::Freeze, now);
    if held > Ticks::ZERO {
        text += &format!(", then frozen for {held}");
    } else if !slide.landed(now) {
        text += " so far";
    }
    let free = slide.push.velocity.length() > 0.0
        && slide.owned_by(Motion::Stagger, now) == slide.push.stagger;
    if free && slide.end(now).distance(slide.predicted) > 0.02 {
        text += &format!(
            ". With no other body in the way, {:.2} m",
            slide.start.distance(slide.predicted)
        );
    }
    text
}
