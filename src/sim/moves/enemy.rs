//! How enemies make moves: trigger, checks, windup, strikes. When to attack is for `ai` to say; all
//! that it can do is send a trigger.

use glam::Vec2;
use hecs::World;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Hitbox, melee,
    run::{self, Release, Striker},
    summon, touch,
};
use crate::{
    sim::{
        Aim, Beat, Body, ChargeEnding, Cue, Doing, Enemy, EnemyMut, Motion, Mover, Obstacle,
        Projectile, Refusal, Stage, State, Status, Struck, Timer, Travel, What, Who, condition,
        geometry::direction,
        interrupt::halt_charge,
        land::{Landing, Victim, land},
    },
    tuning::{Act, Attack, Form, Kind, Rules, Ticks},
};

/// An attacker faces its aim however steep that is, as it would something this many metres off.
const FAR_AWAY: f32 = 100.0;

/// What a trigger is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// The player.
    #[default]
    Player,
    /// Something with no health, which every attack refuses.
    Ground,
    /// Nothing, which every attack refuses.
    Nobody,
}

/// An aim at the player as they are now. On one spot, `facing` stands in.
pub fn aim_at_player(from: Vec2, facing: Vec2, state: &State, rules: &Rules) -> Aim {
    let player = &state.player.body;
    let (heading, pace) = (direction(from, player.at).unwrap_or(facing), player.pace());
    Aim {
        from,
        heading,
        target: player.at,
        pace: pace.clamp_length_max(rules.player.speed.get()),
        by_hand: false,
    }
}

/// Asks one attack of one enemy to start. Says whether it was accepted.
pub fn trigger(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    attack: &Attack,
    target: Target,
) -> bool {
    let refusal = check(enemy, state, rules, attack, target);
    let before = std::mem::replace(&mut enemy.attacks.refusals[attack.slot.index()], refusal);
    match refusal {
        None => begin(enemy, state, rules, attack),
        Some(reason) if before != refusal => {
            state.enemy_did(enemy, What::AttackRefused { attack: attack.name.clone(), reason })
        }
        Some(_) => {}
    }
    refusal.is_none()
}

/// Why a trigger would be refused.
pub fn check(
    enemy: &EnemyMut,
    state: &State,
    rules: &Rules,
    attack: &Attack,
    target: Target,
) -> Option<Refusal> {
    let (now, at, player) = (state.now, enemy.body.at, &state.player);
    Some(if enemy.status.freeze.covers(now) {
        Refusal::Frozen
    } else if enemy.status.stun.covers(now) {
        Refusal::Stunned
    } else if let Some((doing, busy)) = enemy.attacks.under_way(rules.kind(enemy.enemy.kind)) {
        if doing.beat(busy, now).0 == Beat::Recovery {
            Refusal::Recovering
        } else {
            Refusal::WindingUp
        }
    } else if enemy.attacks.cooldown_left(attack.slot, now) > Ticks::ZERO {
        Refusal::Cooldown
    } else if target == Target::Nobody {
        Refusal::NoTarget
    } else if target == Target::Ground {
        Refusal::NoStats
    } else if !player.vitals.alive() {
        Refusal::TargetDead
    } else if !player.body.disc(rules.player.radius.get()).within(attack.range, at) {
        Refusal::OutOfRange
    } else if attack.form == Form::Melee && !state.terrain.in_sight(at, player.body.at) {
        Refusal::Blocked
    } else if attack.form == Form::Charge && enemy.status.stagger.covers(now) {
        Refusal::Staggered
    } else {
        return None;
    })
}

/// Starts an attack's windup, with no checks.
pub fn begin(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, attack: &Attack) {
    let aim = aim_at_player(enemy.body.at, enemy.status.facing(), state, rules);
    enemy.status.look(aim.heading * FAR_AWAY);
    enemy.attacks.doing = Some(Box::new(Doing::new(attack, state.now, aim)));
    let cue = match attack.shot() {
        _ if attack.form == Form::Charge => {
            state.enemy_did(enemy, What::ChargeStart);
            return state.enemy_did(enemy, What::ChargeWindupStart);
        }
        Some(shot) if !shot.path.is_lobbed() => Cue::Shot,
        None if !attack.homes() => Cue::Blow,
        _ => Cue::Sky,
    };
    announce(enemy, state, attack, Stage::Windup { cue });
}

fn announce(enemy: &EnemyMut, state: &mut State, attack: &Attack, stage: Stage) {
    state.enemy_did(enemy, What::Attack { prefix: attack.name.clone(), stage });
}

pub(super) fn striker(
    enemy: &Enemy,
    body: &Body,
    status: &Status,
    kind: &Kind,
    attack: &Attack,
) -> Striker<'static> {
    Striker {
        who: Who::Enemy(*enemy),
        at: body.at,
        mover: Mover::of(kind),
        power: (attack.damage, attack.knockback),
        heavy: attack.form == Form::Charge,
        facing: status.facing(),
        rooted: false,
        assist: None,
    }
}

/// Runs every enemy's move, and lets bodies touch.
pub fn advance(world: &mut World, state: &mut State, rules: &Rules) {
    let (mut shots, mut blades) = (Vec::new(), Vec::new());
    for mut enemy in world.query_mut::<EnemyMut>() {
        let kind = rules.kind(enemy.enemy.kind);
        if kind.has_condition {
            condition::advance(&mut enemy, state, rules, kind);
        }
        if enemy.attacks.doing.is_some() {
            run_move(&mut enemy, state, rules, kind, (&mut shots, &mut blades));
            // One that was worn through in the air breaks as it lands.
            condition::break_poise(&mut enemy, state, rules);
        }
        touch::advance(&mut enemy, state, rules, kind);
    }
    shots.into_iter().for_each(|shot| _ = world.spawn((shot,)));
    blades.into_iter().for_each(|blade| _ = world.spawn((blade,)));
}

#[inline(never)]
fn run_move(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    kind: &Kind,
    (shots, blades): (&mut Vec<Projectile>, &mut Vec<Hitbox>),
) {
    let (Some(doing), now) = (enemy.attacks.doing.as_deref_mut(), state.now) else { return };
    let attack = kind.attack(doing.slot);
    let followed = attack.windup.scaled(attack.track.into());
    if doing.winding
        && attack.track > 0.0
        && (attack.track >= 1.0 || doing.starts.since(now) + followed >= attack.windup)
    {
        doing.aim = aim_at_player(enemy.body.at, doing.aim.heading, state, rules);
    }
    if enemy.status.freeze.covers(now) && !doing.airborne() {
        return doing.put_off();
    } else if doing.winding && now < doing.starts {
        return;
    }
    let by = striker(enemy.enemy, enemy.body, enemy.status, kind, attack);
    for (strike, release) in run::advance((doing, attack), &by, now, (&state.terrain, rules)) {
        // A parry has ended it.
        if enemy.attacks.doing.is_none() {
            return;
        }
        enemy.attacks.struck = Some(Struck::of(strike, now));
        match release {
            Release::Blade(blade) => blades.push(blade),
            Release::Shots(_) if !state.player.vitals.alive() => {
                announce(enemy, state, attack, Stage::Cancelled)
            }
            Release::Shots(fired) => {
                announce(enemy, state, attack, Stage::Fired);
                shots.extend(fired);
            }
            Release::Area(area, blow) => {
                if !attack.is_circle() {
                    state.enemy_did(enemy, What::Area { shape: area });
                }
                match melee::miss(&area, state, rules) {
                    Some(reason) => announce(enemy, state, attack, Stage::Whiff { reason }),
                    None => melee::strike_player(
                        enemy,
                        &attack.name,
                        &melee::pointed(&blow, &area, state.player.body.at),
                        state,
                        rules,
                    ),
                }
            }
            Release::Summon(what) => summon::mark(enemy, state, rules, what),
            Release::Began(what) => state.enemy_did(enemy, what),
        }
    }
    rush(enemy, state, rules, attack, &by);
    if enemy.attacks.doing.as_ref().is_some_and(|doing| doing.over(attack, now)) {
        enemy.attacks.finish(attack, now);
        if let Some(next) = attack.next.filter(|_| state.player.vitals.alive()) {
            begin(enemy, state, rules, kind.attack(next));
        }
    }
}

/// One tick of a rush, after it has moved. It hits once, and then its move goes on to its recovery.
fn rush(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, attack: &Attack, by: &Striker) {
    let (Some(Travel::Rush { ends, spent }), strike) = (enemy.attacks.travel(), &attack.strikes[0])
    else {
        return;
    };
    let hit = !spent && touch::rush_lands(enemy, state, rules);
    if hit {
        let blow = touch::pointed(by.blow(attack, strike), state);
        match land(&blow, Victim::Player, state, rules) {
            Landing::Parried(parry) => return parry.repel_enemy(&blow, enemy, state, rules),
            Landing::Hit => state.enemy_did(enemy, What::TouchAttackHit),
            Landing::Guarded | Landing::Evaded => {}
        }
    }
    let ending = if hit && matches!(strike.act, Act::Rush { end_on_hit: true, .. }) {
        Some(ChargeEnding::Hit)
    } else if enemy.status.motion == Motion::Rush && enemy.status.blocked.is_some() {
        Some(ChargeEnding::Blocked)
    } else {
        (state.now >= ends).then_some(ChargeEnding::Time)
    };
    let Some(doing) = enemy.attacks.doing.as_deref_mut() else { return };
    doing.travel = ending.is_none().then_some(Travel::Rush { ends, spent: spent || hit });
    if let Some(reason) = ending {
        doing.ended = Some(state.now);
        halt_charge(enemy, state, reason);
    }
    let daze = rules
        .kind(enemy.enemy.kind)
        .stats
        .charge
        .as_ref()
        .map_or(Ticks::ZERO, |it| it.daze.ticks());
    if ending == Some(ChargeEnding::Blocked)
        && enemy.status.blocked == Some(Obstacle::Wall)
        && daze > Ticks::ZERO
    {
        enemy.attacks.finish(attack, state.now);
        enemy.status.stun = Timer::after(state.now, daze);
        state.announce(None, Some(enemy.who()), enemy.body.at, What::Dazed { ticks: daze });
    }
}
