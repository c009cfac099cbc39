//! Turns the player's presses into actions, and moves them.

use glam::Vec2;
use hecs::World;

use super::{
    Action, Attacks, Body, CancelledBy, Claims, Enemy, Motion, Mover, PressRefusal, State, Timer,
    Travel, What,
    geometry::{Disc, SLOP, direction, rings},
    items, knockback,
    motion::{leap_velocity, lunge_step},
    moves,
    player::Press,
};
use crate::tuning::{FreezeKind, Rules, TICK_SECONDS};

/// The cosine of the angle past which a step is away from an attack.
const AWAY: f32 = 0.5;
/// How far past an enemy's edge the player is moved to get out of it. In a crowd with no gap
/// that near, the crowd gives way instead.
const SQUEEZE_OUT: f32 = 2.5;

/// Acts on each buffered press that can act, and drops those that have waited too long.
pub fn act(world: &World, state: &mut State, rules: &Rules) {
    state.player.turn(state.now);
    let mut presses = std::mem::take(&mut state.player.presses);
    if !state.player.vitals.alive() {
        return;
    }
    let dashed = presses.iter().any(|press| press.action == Action::Dash);
    let (buffer, stale) = (rules.player.buffer.ticks(), rules.player.stale.ticks());
    let pressed = Vec::from_iter(presses.iter().map(|press| press.action));
    presses.retain(|&press| {
        let age = state.now.since(press.on);
        let outcome =
            match press.action.attacks() && age > stale && (dashed || is_outdated(press, state)) {
                true => Err(PressRefusal::Stale),
                false => attempt(world, state, rules, press),
            };
        let Err(reason) = outcome else { return false };
        let waits = match reason {
            PressRefusal::Cooldown | PressRefusal::Held if !press.action.attacks() => {
                age < buffer.min(stale)
            }
            PressRefusal::Cooldown
            | PressRefusal::Held
            | PressRefusal::Recovering
            | PressRefusal::Committed => age < buffer,
            PressRefusal::Stale | PressRefusal::NotUpgraded | PressRefusal::NoneLeft => false,
        };
        if !waits {
            state.player_did(What::PressRefused { press: press.action, reason });
        }
        waits
    });
    // A button that is held acts again whenever it can, the latest first, but never before a press.
    for held in state.player.holding.clone().into_iter().rev().filter(|held| held.long.is_none()) {
        let yields = pressed
            .iter()
            .any(|&it| it == held.action || (held.action.attacks() && it.item().is_none()));
        if !yields && held.action.item().is_none() {
            let _ = attempt(
                world,
                state,
                rules,
                state.player.new_press(held.action, held.assist, state.now),
            );
        }
    }
    state.player.presses = presses;
}

/// Whether the player has dashed, or turned or stepped away, since they pressed an attack.
fn is_outdated(press: Press, state: &State) -> bool {
    let (player, now) = (&state.player, state.now);
    let stepped = player.heading != press.heading && player.heading != Vec2::ZERO;
    let dashed = player.dash.covers(now) && player.dash.elapsed(now) <= now.since(press.on);
    dashed || player.aim.dot(press.aim) < AWAY || (stepped && player.heading.dot(press.aim) < AWAY)
}

fn attempt(
    world: &World,
    state: &mut State,
    rules: &Rules,
    press: Press,
) -> Result<(), PressRefusal> {
    match (state.player.held(state.now), press.action) {
        (Some(FreezeKind::Freeze), _) | (Some(_), Action::Dash) => Err(PressRefusal::Held),
        (_, Action::Dash) => dash(state, rules),
        (_, action) => match action.item() {
            Some(item) => items::ready(world, state, rules, item, press.assist),
            None => moves::player::start(world, state, rules, press),
        },
    }
}

fn dash(state: &mut State, rules: &Rules) -> Result<(), PressRefusal> {
    match state.player.can_cancel(state.now) {
        _ if state.now < state.player.dash_ready => return Err(PressRefusal::Cooldown),
        Some(false) => return Err(PressRefusal::Committed),
        Some(true) => state.cancel_move(CancelledBy::Dash),
        None => {}
    }
    let (player, dash) = (&mut state.player, &rules.player.dash);
    player.dash = Timer::from(state.now, dash.seconds.ticks());
    player.dash_ready = state.now + dash.cycle();
    player.dash_heading = if player.heading == Vec2::ZERO { player.aim } else { player.heading };
    state.player_did(What::Dash);
    Ok(())
}

/// Moves the player. Enemies stop them and are not moved by them.
pub fn walk(world: &mut World, state: &mut State, rules: &Rules) {
    let (now, player, tuning) = (state.now, &mut state.player, &rules.player);
    player.push = knockback::fade(player.push, &rules.combat);
    player.motion = Claims::of_player(player, now).owner(&rules.combat);
    let (from, radius) = (player.body.at, tuning.radius.get());
    let (mover, under_way) = (Mover::heedless(radius), player.under_way());
    let mut own = match (player.motion, under_way.and_then(|(doing, _)| doing.travel)) {
        (Motion::Leap, Some(Travel::Leap { to, ends, .. })) => {
            let velocity = leap_velocity(from, to, ends, now);
            let at = if now < ends {
                from + velocity * TICK_SECONDS
            } else {
                state.terrain.nearest_fit(to, mover, |_| true)
            };
            return player.body = Body { at, previous: from, velocity };
        }
        _ if !player.vitals.alive() => Vec2::ZERO,
        (Motion::Rush, _) => player.dash_heading * tuning.dash.speed.get(),
        (Motion::Lunge, Some(Travel::Lunge { velocity, .. })) => velocity,
        (Motion::Steer, _) => {
            player.heading
                * (tuning.speed.get() * player.pace * under_way.map_or(1.0, |it| it.1.walk))
        }
        _ => Vec2::ZERO,
    };
    player.body = Body { at: from, previous: from, velocity: own + player.push };
    let reach = (player.body.velocity * TICK_SECONDS).length();
    if player.body.velocity * TICK_SECONDS == Vec2::ZERO {
        return;
    }
    let mut solids = Vec::new();
    if player.solid(now) {
        solids = solids_near(world, rules, from, reach + radius);
        solids.iter_mut().for_each(|solid| *solid = solid.sparing(from));
    }
    if player.motion == Motion::Lunge {
        own = lunge_step(from, own * TICK_SECONDS, &solids) / TICK_SECONDS;
    }
    let step = (own + player.push) * TICK_SECONDS;
    player.body.at = state.terrain.slide(from, from + step, mover, &solids).at;
}

/// Moves the player out of any enemy that they are inside, as after a dash or a rush.
pub fn make_room(world: &mut World, state: &mut State, rules: &Rules) {
    let player = &mut state.player;
    player.wedged = false;
    if !player.solid(state.now.next()) {
        return;
    }
    let at = player.body.at;
    let inside = |solid: &Disc, at: Vec2| solid.reach_from(at) < -10.0 * SLOP;
    let overlaps = solids_near(world, rules, at, 0.0).into_iter().filter(|solid| inside(solid, at));
    let Some(deepest) = overlaps.min_by(|a, b| a.reach_from(at).total_cmp(&b.reach_from(at)))
    else {
        return;
    };
    let out = direction(deepest.at, at).unwrap_or(-player.aim);
    let limit = deepest.radius + SQUEEZE_OUT;
    let solids = solids_near(world, rules, at, limit);
    let mover = Mover::heedless(rules.player.radius.get());
    let terrain = &state.terrain;
    let free = |&spot: &Vec2| {
        !solids.iter().any(|solid| inside(solid, spot))
            && terrain.fits(spot, mover)
            && terrain.in_sight(at, spot)
    };
    let spots = || [deepest.at + out * deepest.radius].into_iter().chain(rings(at, out, limit));
    let dry = spots().filter(free).find(|&spot| terrain.lava_at(spot).is_none());
    match dry.or_else(|| spots().find(free)) {
        Some(spot) => player.body.at = spot,
        None => player.wedged = true,
    }
}

/// For each solid enemy within `range`, the disc that the player's centre must stay out of.
fn solids_near(world: &mut World, rules: &Rules, at: Vec2, range: f32) -> Vec<Disc> {
    let own = rules.player.radius.get();
    let enemies = world.query_mut::<(&Enemy, &Body, &Attacks)>().into_iter();
    enemies
        .filter_map(|(enemy, body, attacks)| {
            let disc = body.disc(rules.kind(enemy.kind).radius() + own);
            (disc.within(range, at) && attacks.solid()).then_some(disc)
        })
        .collect()
}
