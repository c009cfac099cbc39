//! Turns the player's presses into actions, and moves them.

use glam::Vec2;
use hecs::World;

use super::{
    Action, Attacks, Body, Enemy, Mover, PressRefusal, Scene, Timer, What,
    geometry::{Disc, SLOP, direction, rings},
    items, knockback,
    player::Press,
    weapons,
};
use crate::tuning::{FreezeKind, Rules, TICK_SECONDS};

/// How far past an enemy's edge the player is moved to get out of it. In a crowd with no gap
/// that near, the crowd gives way instead.
const SQUEEZE_OUT: f32 = 2.5;

/// Acts on each buffered press that can act, and drops those that have waited too long.
pub fn act(world: &World, scene: &mut Scene, rules: &Rules) {
    scene.player.turn(scene.now);
    let mut presses = std::mem::take(&mut scene.player.presses);
    if !scene.player.vitals.alive() {
        return;
    }
    presses.retain(|&press| {
        let Err(reason) = attempt(world, scene, rules, press) else { return false };
        let waits = matches!(reason, PressRefusal::Cooldown | PressRefusal::Held)
            && scene.now.since(press.on) < rules.player.buffer.ticks();
        if !waits {
            scene.player_did(What::PressRefused { press: press.action, reason });
        }
        waits
    });
    scene.player.presses = presses;
}

fn attempt(
    world: &World,
    scene: &mut Scene,
    rules: &Rules,
    press: Press,
) -> Result<(), PressRefusal> {
    match (scene.player.held(scene.now), press.action) {
        (Some(FreezeKind::Freeze), _) | (Some(_), Action::Dash) => Err(PressRefusal::Held),
        (_, Action::Dash) => dash(scene, rules),
        (_, action) => match action.item() {
            Some(item) => items::ready(world, scene, rules, item, press.assist),
            None => weapons::swing(scene, rules, action == Action::Heavy, press.assist),
        },
    }
}

fn dash(scene: &mut Scene, rules: &Rules) -> Result<(), PressRefusal> {
    let (player, dash) = (&mut scene.player, &rules.player.dash);
    if scene.now < player.dash_ready {
        return Err(PressRefusal::Cooldown);
    }
    player.dash = Timer::from(scene.now, dash.seconds.ticks());
    player.dash_ready = scene.now + dash.cycle();
    player.dash_heading = if player.heading == Vec2::ZERO { player.aim } else { player.heading };
    scene.player_did(What::Dash);
    Ok(())
}

/// Moves the player. Enemies stop them and are not moved by them.
pub fn walk(world: &mut World, scene: &mut Scene, rules: &Rules) {
    let (now, player, tuning) = (scene.now, &mut scene.player, &rules.player);
    player.push = knockback::fade(player.push, &rules.combat);
    let own = if !player.vitals.alive() || player.held(now).is_some() {
        Vec2::ZERO
    } else if player.dash.covers(now) {
        player.dash_heading * tuning.dash.speed.get()
    } else {
        player.heading * tuning.speed.get()
    };
    let (from, radius) = (player.body.at, tuning.radius.get());
    player.body = Body { at: from, previous: from, velocity: own + player.push };
    let step = player.body.velocity * TICK_SECONDS;
    if step == Vec2::ZERO {
        return;
    }
    let mut solids = Vec::new();
    if player.solid(now) {
        solids = solids_near(world, rules, from, step.length() + radius);
        solids.iter_mut().for_each(|solid| *solid = solid.sparing(from));
    }
    player.body.at = scene.terrain.slide(from, from + step, Mover::heedless(radius), &solids).at;
}

/// Moves the player out of any enemy that they are inside, as after a dash or a rush.
pub fn make_room(world: &mut World, scene: &mut Scene, rules: &Rules) {
    let player = &mut scene.player;
    player.wedged = false;
    if !player.solid(scene.now.next()) {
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
    let terrain = &scene.terrain;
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
