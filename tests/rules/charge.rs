//! Charges, and each way that one ends.

use agon::sim::{Threat, geometry::turned};

use crate::scene::*;

const START: &str = "1 chargeStart, 1 chargeWindupStart, 31 chargeRushStart";

/// A ram 3.02 m to the right, which charges on tick 1 and would make contact on tick 54.
fn ram(charge: Value, steps: &[Value]) -> Value {
    let script: Vec<Value> = [trigger(1, "a", "charge")].iter().chain(steps).cloned().collect();
    json!({"tuning": {"enemies": {"ram": {"charge": charge}}}, "player": {"weapon": "knife"},
           "spawns": [still("a", "ram", [3.02, 0.0])], "script": script})
}

fn dodge() -> Value {
    teleport(2, "player", [0.0, 5.0])
}

/// Checks that the charge ended once, for a reason, and left nothing behind.
#[track_caller]
fn assert_ended(run: &Run, reason: &str) {
    assert_eq!(run.fields("chargeEnd", "reason"), [reason]);
    let attacks = run.sim.enemy(run.sim.find("a").unwrap().id(), |it| it.attacks.clone()).unwrap();
    assert!(!attacks.touch.on && attacks.doing.is_none());
}

#[test]
fn it_ends_on_its_hit_and_cools_from_then() {
    let again = |tick| trigger(tick, "a", "charge");
    let run = play(patched(ram(json!({}), &[again(113), again(114)]), json!({"ticks": 114})));
    let rest = "54 damage, 54 touchAttackHit, 54 chargeEnd hit, 113 attackRefused cooldown, \
                114 chargeStart, 114 chargeWindupStart";
    assert_eq!(run.log(), format!("{START}, {rest}"));
    assert_eq!(run.state("a", 54).velocity, Vec2::ZERO);
}

#[test]
fn it_keeps_the_direction_that_it_locked_until_its_time_is_up() {
    let run = play(ram(json!({}), &[dodge()]));
    assert_ended(&run, "time");
    assert_eq!(run.motions("a", 1), "windup 31, rush 60, steer");
    assert_near(run.last("a").at, [-2.98, 0.0]);
}

#[test]
fn a_stampede_hits_once_and_runs_on_through() {
    let scene = ram(json!({"end_on_hit": false}), &[]);
    let run = play(patched(scene, json!({"tuning": {"player": {"hurt_immunity": 0}}})));
    assert_ended(&run, "time");
    assert_eq!((run.ticks("damage"), run.last("player").at), (vec![54], Vec2::ZERO));
    // It is solid until it has hit, so the player takes 3 cm off that tick's step.
    assert_near(run.last("a").at, [-2.95, 0.0]);
}

#[test]
fn it_ends_once_at_a_wall_at_any_angle() {
    for degrees in [90.0, 45.0, 10.0] {
        let start = vec2(-5.0, 0.0);
        let run = play(patched(
            ram(json!({}), &[teleport(2, "player", [-9.0, -5.0])]),
            json!({
            "arena": {"walls": [[-12, 1.3, 12, 2]]}, "spawns": [still("a", "ram", start)],
            "player": {"at": start + turned(Vec2::X, degrees) * 0.9}}),
        ));
        assert_ended(&run, "blocked");
        let ticks_to_wall = (0.9 / turned(Vec2::X, degrees).y / 0.1 + 0.01).ceil() as u32;
        assert_eq!(run.ticks("chargeEnd"), [31 + ticks_to_wall]);
        assert_eq!(run.ticks("movementBlocked"), [31 + ticks_to_wall]);
    }
}

#[test]
fn it_ends_at_lava_unless_it_flies() {
    let scene = patched(ram(json!({}), &[]), json!({"arena": {"hazards": [[1.99, -7, 2, 7]]}}));
    let run = play(scene.clone());
    assert_eq!(run.log(), format!("{START}, 42 movementBlocked hazard, 42 chargeEnd blocked"));
    assert_ended(
        &play(patched(scene, json!({"tuning": {"enemies": {"ram": {"flying": true}}}}))),
        "hit",
    );
}

#[test]
fn a_freeze_ends_it_in_the_windup_or_the_rush_armored_or_not() {
    for (tick, armored) in [(10, false), (40, false), (10, true), (40, true)] {
        let run = play(ram(json!({"armored": armored}), &[freeze(tick, "a", 0.5)]));
        assert_ended(&run, "freeze");
        assert_eq!(
            (run.ticks("chargeEnd"), run.last("a").at),
            (vec![tick], run.state("a", tick - 1).at)
        );
    }
}

#[test]
fn a_hit_ends_it_and_pushes_as_from_rest_unless_it_is_armored() {
    // From the side, so that any of the rush's velocity that was kept would show.
    let steps = [teleport(2, "player", [2.02, -1.5]), press(41, "attack")];
    let scene = |armored| {
        patched(ram(json!({"armored": armored}), &steps), json!({"player": {"facing": [0, 1]}}))
    };
    let run = play(scene(false));
    assert_ended(&run, "stagger");
    assert_near(run.last("a").at, [2.02, 0.2796]);
    let run = play(scene(true));
    assert_ended(&run, "time");
    assert_eq!((run.ticks("damage"), run.count("knockback")), (vec![41], 0));
    assert_near(run.last("a").at, [-2.98, 0.0]);
}

#[test]
fn the_minotaur_is_harmless_until_each_rush_which_hits_once() {
    let run = play(json!({"ticks": 500, "spawns": [still("a", "minotaur", [1.16, 0.0])],
        "tuning": {"player": {"hurt_immunity": 0},
                   "enemies": {"minotaur": {"charge": {"knockback": 0, "windup": 1,
                       "cooldown": 4}}}},
        "script": [trigger(50, "a", "charge"), trigger(350, "a", "charge")]}));
    assert_eq!(
        (run.ticks("chargeRushStart"), run.ticks("damage")),
        (vec![110, 410], vec![110, 410])
    );
}

#[test]
fn the_lane_of_its_warning_is_true_to_a_centimetre_at_any_speed() {
    for (multiplier, rush) in [(3, 1.0), (20, 0.15), (60, 0.05)] {
        let charge = json!({"speed_multiplier": multiplier, "rush": rush});
        let Threat::Lane { to, half_width, .. } = play(ram(charge.clone(), &[])).warnings[&30]
        else {
            panic!("a charge warns with a lane");
        };
        for (outside, hits) in [(0.01, 0), (-0.01, 1)] {
            let clear = half_width + 0.35 + outside;
            for spot in [vec2(0.0, clear), vec2(0.7, -clear), to - Vec2::X * clear] {
                let run = play(ram(charge.clone(), &[teleport(31, "player", spot)]));
                assert_eq!(run.count("damage"), hits, "at {spot}, speed ×{multiplier}");
            }
        }
    }
}
