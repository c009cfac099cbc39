//! Events and hits in plain words.

use super::{Journal, Slide};
use crate::{
    sim::{
        ActorId, ChargeEnding, Event, Loot, Miss, Motion, NoPush, PressRefusal, Refusal, Sim,
        Stage, Tick, What, Who, Wound,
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
        What::Swing { weapon, name, .. } if &**name == "light" => weapon.to_string(),
        What::Swing { weapon, name, .. } => format!("{weapon}, {name}"),
        What::Guarded { weapon, by, .. } => format!("{weapon}, by a {by}"),
        What::Parried { weapon } => weapon.to_string(),
        What::Slam { against, speed, .. } => format!("into a {against} at {speed:.1} m/s"),
        What::Dazed { ticks } => format!("for {ticks} ticks"),
        What::PhaseStart { phase } => format!("phase {phase}"),
        What::MoveCancelled { name, by } => format!("{name}, by a {by}"),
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
        Refusal::Stunned => "stunned",
        Refusal::Recovering => "recovering from an attack",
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
        Miss::Guarded => "guarded",
    }
}

/// Why a press came to nothing.
pub fn press_refusal(reason: PressRefusal) -> &'static str {
    match reason {
        PressRefusal::Cooldown => "too early",
        PressRefusal::Held => "held",
        PressRefusal::NotUpgraded => "needs the upgrade",
        PressRefusal::NoneLeft => "none left",
        PressRefusal::Recovering => "the last move was not over",
        PressRefusal::Committed => "too early to cancel the move",
        PressRefusal::Stale => "overtaken by a dash or a step away",
    }
}

/// Why a hit did not push.
pub fn no_push(reason: NoPush) -> &'static str {
    match reason {
        NoPush::ZeroKnockback => "the strike has no knockback",
        NoPush::Armored => "an armored rush takes damage only",
        NoPush::Airborne => "nothing moves a body in the air",
    }
}

fn ending(reason: ChargeEnding) -> &'static str {
    match reason {
        ChargeEnding::Hit => "it hit",
        ChargeEnding::Time => "its time was up",
        ChargeEnding::Blocked => "it was blocked",
        ChargeEnding::Freeze => "it was frozen",
        ChargeEnding::Stagger => "it was staggered",
        ChargeEnding::Poise => "its poise broke",
        ChargeEnding::Parried => "it was parried",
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
    let What::Damage { amount, wound: Wound { lost, .. }, weapon } = &hit.what else { return None };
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

/// How far back a guarded hit or a lost press is still explained.
const RECALL: Ticks = Ticks(600);

fn latest<T>(sim: &Sim, journal: &Journal, pick: impl FnMut(&Event) -> Option<T>) -> Option<T> {
    journal.events(sim.now().back(RECALL)..=sim.now()).rev().find_map(pick)
}

/// Why the last blow on an actor did no damage, if it was guarded.
pub fn why_guarded(who: Who, sim: &Sim, journal: &Journal) -> Option<String> {
    latest(sim, journal, |Event { tick, what, target, .. }| match what {
        _ if *target != Some(who) => None,
        What::Damage { .. } => Some(None),
        What::Guarded { weapon, by, angle, arc } => Some(Some(format!(
            "Tick {tick}: {} came {:.0}° from the middle of a {by} that covers {:.0}° to each side",
            weapon.title(),
            angle.abs(),
            arc / 2.0
        ))),
        What::Parried { weapon } => {
            Some(Some(format!("Tick {tick}: {} met a parry", weapon.title())))
        }
        _ => None,
    })?
}

/// Why the last hit that an enemy took in the middle of a move did or did not interrupt it.
pub fn why_interrupted(who: Who, sim: &Sim, journal: &Journal) -> Option<String> {
    let (tick, poise_left) = latest(sim, journal, |it| match it.what {
        What::Damage { wound, .. } if wound.mid_move && it.target == Some(who) => {
            Some((it.tick, wound.poise_left))
        }
        _ => None,
    })?;
    let ended = journal.events(tick..=tick).find_map(|it| match it.what {
        What::Death { .. } if it.target == Some(who) => Some("it died"),
        What::PoiseBroken if it.target == Some(who) => Some(ending(ChargeEnding::Poise)),
        What::ChargeEnd { reason: reason @ (ChargeEnding::Stagger | ChargeEnding::Freeze) }
            if it.source == Some(who) =>
        {
            Some(ending(reason))
        }
        _ => None,
    });
    let outcome = match (ended, poise_left) {
        (Some(cause), _) => format!("was interrupted, since {cause}"),
        (None, Some(0.0)) => "went on, since a poise does not break until a leap lands".to_owned(),
        (None, Some(left)) => format!("went on, since it had {left:.1} poise left"),
        (None, None) => "went on, since its kind has no poise to break".to_owned(),
    };
    Some(format!("Tick {tick}: its attack {outcome}"))
}

/// Why the last press that came to nothing did.
pub fn lost_press(sim: &Sim, journal: &Journal) -> Option<String> {
    latest(sim, journal, |it| {
        matches!(it.what, What::PressRefused { .. })
            .then(|| format!("Tick {}, {}", it.tick, details(it)))
    })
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
