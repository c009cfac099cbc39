//! Death, victory, defeat and waves.

use agon::sim::Outcome;

use crate::scene::*;

#[test]
fn an_enemy_that_dies_before_its_swing_lands_or_on_that_tick_does_no_damage() {
    for tick in [30, 31] {
        let run = play(
            json!({"tuning": {"enemies": {"brute": {"health": 1}}}, "player": {"weapon": "knife"},
            "spawns": [still("a", "brute", Vec2::X), still("b", "dummy", [9.0, 0.0])],
            "script": [trigger(1, "a", "meleeAttack"), press(tick, "attack")]}),
        );
        assert_eq!(
            run.log(),
            format!("1 meleeAttackWindup, {tick} swing, {tick} damage, {tick} death")
        );
    }
}

#[test]
fn a_body_dies_once_and_blocks_nothing_from_then() {
    let run = play(json!({"tuning": {"enemies": {"dummy": {"health": 1}}},
        "player": {"weapon": "bow", "upgraded": true},
        "spawns": [still("a", "dummy", [0.8, 0.0]), still("b", "brute", [9.0, 5.0])],
        "script": [press(1, "heavy"), walk(5, Vec2::X), walk(65, Vec2::ZERO)]}));
    assert_eq!((run.count("damage"), run.count("death")), (1, 1));
    assert_near(run.last("player").at, [4.5, 0.0]);
}

#[test]
fn victory_stands_under_the_last_enemys_rock() {
    let scene = json!({"player": {"health": 1}, "spawns": [still("a", "cyclops", [8.0, 0.0])],
        "script": [trigger(1, "a", "rockAttack")]});
    let spared = play(scene.clone());
    assert_eq!(spared.sim.outcome(), Some(Outcome::Defeat));
    let script = json!([trigger(1, "a", "rockAttack"), kill(spared.ticks("damage")[0], "a")]);
    let run = play(patched(scene, json!({"script": script})));
    assert_eq!((run.sim.outcome(), run.last("player").health), (Some(Outcome::Victory), 1));
}

#[test]
fn defeat_stands_when_the_last_enemy_dies_after_it() {
    let run = play(json!({"spawns": [still("a", "dummy", [3.0, 0.0])],
            "script": [kill(1, "player"), kill(2, "a")]}));
    assert_eq!(run.log(), "1 death, 1 defeat, 2 death");
}

#[test]
fn arrivals_are_announced_and_never_land_on_the_player() {
    let scene = json!({"waves": [{"spawns": [{"kind": "dummy", "at": [0, 0], "ai": false}]}]});
    let run = play(scene.clone());
    let lands = run.ticks("spawn")[0];
    assert!(run.ticks("arrival")[0] + 30 <= lands);
    // Now the player steps onto the mark at the last moment.
    let mark = run.last("dummy#1").at;
    let chased = play(patched(scene, json!({"script": [teleport(lands, "player", mark)]})));
    assert!(mark.length() > 0.8 && chased.track("dummy#1")[0].at.distance(mark) > 0.8);
    assert_eq!(chased.last("player").at, mark);
}

#[test]
fn victory_waits_for_the_last_wave() {
    let run = play(json!({"ticks": 600, "spawns": [still("a", "dummy", [3.0, 0.0])],
        "waves": [{"spawns": [{"kind": "dummy", "at": [5, 0]}]}],
        "script": [kill(1, "a"), kill(500, "dummy#2")]}));
    assert_eq!(run.ticks("victory"), [500]);
}
