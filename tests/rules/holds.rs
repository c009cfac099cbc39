//! Freezes on enemies, and holds on the player.

use agon::sim::Motion;

use crate::scene::*;

fn gazer(effect: &str, cooldown: f32) -> Value {
    json!({"enemies": {"archer": {"attacks": {"rangedAttack":
        {"cooldown": cooldown, "speed": 1000, "effect": {"kind": effect, "seconds": 1}}}}}})
}

#[test]
fn the_bomb_freezes_all_within_four_metres_for_three_seconds() {
    let run = play(json!({"script": [press(1, "bomb"), press(2, "bomb")],
        "spawns": [still("a", "dummy", [4.4, 0.0]), still("b", "dummy", [-4.41, 0.0])]}));
    assert_eq!(run.log(), "1 itemUsed, 1 freeze, 2 pressRefused noneLeft");
    assert_eq!(run.motions("a", 2), "freeze 180, steer");
}

#[test]
fn the_trap_takes_the_first_ground_enemy_only() {
    let run = play(json!({"ticks": 400,
        "spawns": [still("flyer", "harpy", [5.0, 5.0]), still("a", "dummy", [5.0, 0.0]),
                   still("b", "dummy", [7.0, 0.0])],
        "script": [press(1, "trap"), teleport(2, "player", [-5.0, 0.0]),
            teleport(3, "flyer", Vec2::ZERO),
                   kill(9, "flyer"), teleport(10, "a", Vec2::ZERO),
                       teleport(20, "b", [0.0, 0.8])]}));
    assert_eq!(run.fields("freeze", "target"), ["a"]);
    assert_eq!(run.motions("a", 11), "freeze 300, steer");
}

#[test]
fn the_gorgons_head_petrifies_without_a_push_unless_the_kind_cannot_be_held() {
    let scene =
        json!({"spawns": [still("a", "dummy", [3.0, 0.0])], "script": [press(1, "gorgon")]});
    let run = play(scene.clone());
    assert_eq!(
        (run.fields("freeze", "ticks"), run.last("a").at),
        (vec![json!(180)], vec2(3.0, 0.0))
    );
    let run = play(patched(scene, json!({"tuning": {"enemies": {"dummy": {"holdable": false}}}})));
    assert_eq!((run.count("freeze"), run.count("freezeResisted")), (0, 1));
}

#[test]
fn a_frozen_enemy_slides_when_hit_and_the_later_freeze_stays() {
    let run =
        play(json!({"player": {"weapon": "knife"}, "spawns": [hunter("a", "dummy", [1.5, 0.0])],
        "script": [freeze(1, "a", 1.0), freeze(2, "a", 0.1), press(10, "attack")]}));
    assert_eq!(run.motions("a", 1), "freeze 10, stagger 15, freeze 35, steer");
    assert_near(run.state("a", 60).at, [1.7796, 0.0]);
}

#[test]
fn a_freeze_pauses_a_windup_with_its_warning_shown_and_a_stagger_does_not() {
    let hit = |step: Value| {
        play(json!({"spawns": [still("a", "brute", [1.0, 0.0])],
                "script": [trigger(1, "a", "meleeAttack"), step]}))
    };
    let frozen = hit(freeze(10, "a", 1.0));
    assert_eq!((frozen.ticks("meleeAttackHit"), frozen.warnings.len()), (vec![91], 90));
    assert_eq!(hit(stagger(10, "a", 1.0)).ticks("meleeAttackHit"), [31]);
}

#[test]
fn petrify_stops_the_feet_and_freeze_stops_the_hands_too() {
    for (effect, swings, aim) in [("petrify", 1, Vec2::Y), ("freeze", 0, Vec2::X)] {
        // The shot leaves on 31 and lands on 32, so the hold covers 33 to 92.
        let scene = json!({"ticks": 92, "tuning": gazer(effect, 2.0),
            "spawns": [still("a", "archer", [5.0, 0.0])],
            "script": [trigger(1, "a", "rangedAttack"), walk(33, Vec2::Y), press(40, "dash"),
                press(40, "attack")]});
        let run = play(scene.clone());
        assert_eq!((run.count("swing"), run.count("dash"), run.sim.player().aim), (swings, 0, aim));
        assert_eq!(run.last("player").at, Vec2::ZERO);
        assert_near(play(patched(scene, json!({"ticks": 93}))).last("player").at, [0.0, 0.075]);
    }
}

#[test]
fn a_push_still_moves_a_held_player() {
    let run = play(json!({"ticks": 46,
        "tuning": {"enemies": {"brute": {"attacks": {"meleeAttack": {"knockback": 1}}}}},
        "spawns": [still("a", "brute", [-1.0, 0.0])],
        "script": [freeze(1, "player", 2.0), trigger(1, "a", "meleeAttack")]}));
    assert_near(run.last("player").at, [0.2796, 0.0]);
}

#[test]
fn a_hold_is_never_extended_and_is_followed_by_as_long_a_freedom() {
    let run = play(json!({"ticks": 250, "script": [every(1, freeze(1, "player", 1.0))]}));
    assert_eq!(run.ticks("freeze"), [1, 121, 241]);
}

#[test]
fn two_medusas_and_zeus_leave_the_player_free_half_of_the_time() {
    let run = play(json!({"ticks": 1800, "tuning": {"player": {"health": 100_000}},
        "spawns": [still("a", "medusa", [5.0, 0.0]), still("b", "medusa", [-5.0, 0.0]),
                   still("c", "zeus", [0.0, 5.0])],
        "script": [every(5, trigger(1, "a", "rangedAttack")),
            every(5, trigger(110, "b", "rangedAttack")),
                   every(5, trigger(170, "c", "rangedAttack"))]}));
    let held = run.track("player").iter().filter(|it| it.motion == Motion::Freeze).count();
    assert!((300..=900).contains(&held) && run.count("freezeResisted") > 0, "held for {held}");
}

#[test]
fn a_cooldown_under_twice_the_effect_is_refused_with_both_numbers() {
    let error = try_load(json!({"tuning": gazer("petrify", 1.75)})).unwrap_err();
    assert!(error.contains("1.75 s") && error.contains("2 s"), "{error}");
}
