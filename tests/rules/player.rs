//! The player's walk, dash, presses and weapons.

use crate::scene::*;

#[test]
fn walking_is_as_fast_on_a_diagonal() {
    let run = play(json!({"ticks": 60, "script": [walk(1, [1.0, 1.0])]}));
    assert_near(run.last("player").at, Vec2::ONE.normalize() * 4.5);
}

#[test]
fn aim_is_the_last_direction_walked_unless_it_is_kept() {
    let aim = |keep: bool| {
        let keep = json!({"tick": 1, "do": "keep_aim", "on": keep});
        play(json!({"script": [keep, walk(1, Vec2::NEG_Y), walk(9, Vec2::ZERO)]})).sim.player().aim
    };
    assert_eq!((aim(false), aim(true)), (Vec2::NEG_Y, Vec2::X));
}

#[test]
fn a_dash_lasts_11_ticks_then_cools_for_30() {
    let run = play(json!({"ticks": 50, "script": [every(1, press(1, "dash"))]}));
    assert_eq!(run.ticks("dash"), [1, 42]);
    assert_near(run.state("player", 41).at, [2.2, 0.0]);
}

#[test]
fn a_dash_passes_through_an_enemy_and_never_ends_inside_one() {
    for x in [1.0, 2.0, 2.2, 2.5] {
        let run = play(json!({"ticks": 11, "spawns": [still("a", "dummy", [x, 0.0])],
            "script": [press(1, "dash")]}));
        assert_eq!(run.last("a").at, vec2(x, 0.0));
        assert!(run.distances("a", "player")[11] > 0.749 && run.last("player").at.x > 1.4);
    }
}

#[test]
fn a_press_up_to_half_a_second_early_is_buffered() {
    let swings = |second| {
        let script = [press(1, "heavy"), press(second, "attack")];
        play(json!({"player": {"upgraded": true}, "script": script})).ticks("swing")
    };
    assert_eq!((swings(30), swings(31), swings(62)), (vec![1], vec![1, 61], vec![1, 62]));
}

#[test]
fn the_heavy_needs_the_upgrade_and_doubles_the_cooldown() {
    assert_eq!(play(json!({"script": [press(1, "heavy")]})).log(), "1 pressRefused notUpgraded");
    let run = play(
        json!({"ticks": 70, "player": {"upgraded": true}, "script": [every(1, press(1, "heavy"))]}),
    );
    assert_eq!(run.ticks("swing"), [1, 61]);
}

#[test]
fn switching_keeps_the_cooldown_and_drops_the_strikes_not_yet_made() {
    let run = play(json!({"ticks": 61, "player": {"weapon": "knife", "upgraded": true},
        "spawns": [still("a", "dummy", [1.0, 0.0])],
        "script": [press(1, "heavy"), {"tick": 5, "do": "weapon", "name": "sword"},
            press(58, "attack")]}));
    assert_eq!((run.ticks("swing"), run.ticks("damage")), (vec![1, 61], vec![1]));
}

#[test]
fn a_blade_hits_every_enemy_in_reach_once_however_fast_it_sweeps() {
    let spin = json!({"strikes": [{"blade": {"seconds": 0.02, "sweep": 360}}]});
    let run = play(
        json!({"tuning": {"weapons": {"sword": {"light": spin}}}, "script": [press(1, "attack")],
        "spawns": [still("a", "dummy", [1.94, 0.0]), still("b", "dummy", [0.0, -0.8]),
                   still("c", "dummy", [-1.0, 1.0]), still("far", "dummy", [0.0, 1.97])]}),
    );
    assert_eq!(run.fields("damage", "target"), ["a", "b", "c"]);
}

#[test]
fn an_arrow_stops_at_the_first_enemy_and_at_its_range() {
    let hit = |spawns: Value| {
        let scene =
            json!({"player": {"weapon": "bow"}, "spawns": spawns, "script": [press(1, "attack")]});
        play(scene).fields("damage", "target")
    };
    assert_eq!(
        hit(json!([still("far", "dummy", [4.0, 0.0]), still("a", "dummy", [3.0, 0.0])])),
        ["a"]
    );
    assert_eq!(hit(json!([still("a", "dummy", [7.9, 0.0])])), ["a"]);
    assert!(hit(json!([still("a", "dummy", [8.1, 0.0])])).is_empty());
}

#[test]
fn damage_rounds_halves_up_and_is_at_least_one() {
    for (attack, multiplier, wanted) in [(25.0, 0.7, 18), (10.0, 0.24, 2), (0.0, 1.0, 1)] {
        let run =
            play(json!({"tuning": {"player": {"attack": attack, "damage_multiplier": multiplier}},
            "spawns": [still("a", "dummy", [1.0, 0.0])], "script": [press(1, "attack")]}));
        assert_eq!(run.fields("damage", "amount"), [wanted]);
    }
}
