//! How the player makes moves: which one a press means, and landing its strikes.

use std::sync::Arc;

use glam::Vec2;
use hecs::World;

use super::{
    melee,
    run::{self, Release, Striker},
};
use crate::{
    sim::{
        Action, Aim, Body, Doing, Enemy, EnemyMut, Mover, Player, PressRefusal, State, Struck,
        Timer, What, Who,
        geometry::{degrees_between, direction},
        land::{Landing, Victim, land},
        player::{Making, Press},
    },
    tuning::{Move, Rules, Shot, Ticks},
};

/// A strike that needs a target takes the nearest enemy within this many degrees of the aim, and
/// this many metres if it has no range of its own.
const TARGET_CONE: f32 = 45.0;
const TARGET_RANGE: f32 = 6.0;

/// Switching keeps the running cooldown, and drops the strikes not yet made.
pub fn switch(player: &mut Player, rules: &Rules, name: &str) {
    let Ok(weapon) = rules.weapon_named(name) else { return };
    if weapon != player.weapon && player.carries(weapon) {
        (player.weapon, player.chain) = (weapon, None);
        player.making.iter_mut().for_each(|it| it.doing.dropped = true);
        player.presses.iter_mut().for_each(|press| press.long = None);
        player.holding.iter_mut().for_each(|held| held.long = None);
    }
}

/// Starts the move that a press means, with the weapon in hand.
pub fn start(
    world: &World,
    state: &mut State,
    rules: &Rules,
    press: Press,
) -> Result<(), PressRefusal> {
    let (now, player) = (state.now, &state.player);
    let long = press.long.and_then(|slot| rules.weapon(player.weapon).moves.get(slot.index()));
    let made = long
        .or(player.move_for(press.action, press.on, rules))
        .ok_or(PressRefusal::NotUpgraded)?
        .clone();
    if player.cooldown.left(now) > Ticks::ZERO {
        return Err(PressRefusal::Cooldown);
    } else if !player.can_attack(now) {
        return Err(PressRefusal::Recovering);
    }
    let (heavy, aim, player) =
        (press.action == Action::Heavy, aim_of(&made, world, state, rules), &mut state.player);
    player.cooldown = Timer::after(now, made.cooldown);
    player.chain =
        made.next.map(|next| (press.action, next, now + made.busy() + rules.player.chain.ticks()));
    let what = What::Swing { weapon: made.weapon.clone(), heavy, name: made.name.clone() };
    // What is left of the last move gives way to this one.
    player.making =
        Some(Making { doing: Doing::new(&made, now, aim), made, heavy, assist: press.assist });
    state.player_did(what);
    Ok(())
}

/// The aim, with the enemy that a lobbed shot or an area on the target goes to.
fn aim_of(made: &Move, world: &World, state: &State, rules: &Rules) -> Aim {
    let (from, heading) = (state.player.body.at, state.player.aim);
    let range = made.shot().map_or(TARGET_RANGE, |shot| shot.range);
    let needs_target =
        made.homes() || made.shot().is_some_and(|it| it.path.is_lobbed() || it.lead > 0.0);
    let target =
        needs_target.then(|| enemy_ahead(world, state, rules, range, TARGET_CONE)).flatten();
    let (target, pace) =
        target.map_or((from + heading * range, Vec2::ZERO), |it| (it.at, it.pace()));
    Aim { from, heading, target, pace, by_hand: true }
}

/// Makes the strikes that are due.
pub fn advance(world: &mut World, state: &mut State, rules: &Rules) {
    let (now, tuning, player) = (state.now, &rules.player, &state.player);
    let Some(Making { mut doing, made, heavy, assist }) =
        player.making.as_ref().map(|it| Making { made: Arc::clone(&it.made), ..*it })
    else {
        return;
    };
    // Each strike goes the way that they face on its own tick.
    doing.aim = Aim { from: player.body.at, heading: player.aim, ..doing.aim };
    let turn = |shot: &Shot| assisted_aim(world, state, rules, shot.range, shot.speed);
    let by = Striker {
        who: Who::Player,
        at: player.body.at,
        mover: Mover { radius: tuning.radius.get(), shuns_lava: true },
        power: (tuning.power(), tuning.knockback.get()),
        heavy,
        facing: player.aim,
        rooted: player.held(now).is_some(),
        assist: assist.then_some(&turn),
    };
    let released = run::advance((&mut doing, &made), &by, now, (&state.terrain, rules));
    state.player.making.iter_mut().for_each(|it| it.doing = doing);
    for (strike, release) in released {
        // A parry has ended it.
        if state.player.cancelled > now {
            return;
        }
        state.player.struck = Some(Struck::of(strike, now));
        match release {
            Release::Blade(blade) => _ = world.spawn((blade,)),
            Release::Shots(shots) => {
                shots.into_iter().for_each(|shot| _ = world.spawn((shot,)));
                state.player_did(What::Shoot);
            }
            Release::Area(area, blow) => {
                state.announce(Some(Who::Player), None, area.origin, What::Area { shape: area });
                for mut enemy in world.query_mut::<EnemyMut>() {
                    let disc = enemy.body.disc(rules.kind(enemy.enemy.kind).radius());
                    if area.touches(disc)
                        && enemy.vitals.alive()
                        && state.terrain.in_sight(area.origin, disc.at)
                    {
                        let blow = melee::pointed(&blow, &area, disc.at);
                        if let Landing::Parried(parry) =
                            land(&blow, Victim::Enemy(&mut enemy), state, rules)
                        {
                            parry.repel_player(&blow, &enemy, state, rules);
                        }
                    }
                }
            }
            Release::Began(what) => state.player_did(what),
            Release::Summon(_) => {}
        }
    }
    state.player.making.take_if(|it| it.doing.over(&it.made, now));
}

/// Of the enemies in range and in sight, the one that is best lined up with the aim.
fn enemy_ahead(
    world: &World,
    state: &State,
    rules: &Rules,
    range: f32,
    widest: f32,
) -> Option<Body> {
    let (from, aim) = (state.player.body.at, state.player.aim);
    let mut best: Option<(f32, Body)> = None;
    for (enemy, body) in &mut world.query::<(&Enemy, &Body)>() {
        if !body.disc(rules.kind(enemy.kind).radius()).within(range, from) {
            continue;
        }
        let (distance, off) = (body.at.distance(from), degrees_between(aim, body.at - from).abs());
        // Nearness counts as much as straightness, since the nearest is the threat.
        let score = off / widest + distance / range;
        if off < widest
            && best.is_none_or(|(least, _)| score < least)
            && state.terrain.in_sight(from, body.at)
        {
            best = Some((score, *body));
        }
    }
    best.map(|(_, body)| body)
}

/// The aim, turned to meet the enemy that is nearest to it. Eight directions leave gaps of 45
/// degrees, which a bow could not otherwise reach into.
pub fn assisted_aim(world: &World, state: &State, rules: &Rules, range: f32, speed: f32) -> Vec2 {
    let (from, aim) = (state.player.body.at, state.player.aim);
    let meeting = |body: Body| {
        let across = body.velocity.reject_from_normalized(aim);
        direction(
            from,
            body.at + across.clamp_length_max(speed / 3.0) * body.at.distance(from) / speed,
        )
    };
    enemy_ahead(world, state, rules, range, rules.player.aim_assist.get().abs())
        .and_then(meeting)
        .unwrap_or(aim)
}
