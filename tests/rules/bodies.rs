//! Walls, lava, and bodies against each other.

use agon::sim::geometry::turned;

use crate::scene::*;

fn ring_of(kind: &str, count: u8, centre: Vec2, radius: f32, degrees: f32) -> Vec<Value> {
    let at =
        |n: u8| centre + turned(Vec2::X, f32::from(n) * degrees / f32::from(count - 1)) * radius;
    (0..count).map(|n| hunter(&format!("e{n}"), kind, at(n))).collect()
}

#[test]
fn a_huge_push_leaves_an_enemy_on_its_side_of_a_wall_a_corner_and_a_thin_pillar() {
    let (wall, floor) = (json!([2, -7, 3, 7]), json!([-5, -2, 3, -1]));
    let cases =
        [(json!([wall]), 0.0), (json!([wall, floor]), -0.5), (json!([[2, -0.3, 2.01, 0.3]]), 0.0)];
    for (walls, y) in cases {
        for cap in [12, 120] {
            let run = play(json!({"arena": {"walls": walls},
                "tuning": {"player": {"knockback": 100}, "combat": {"max_knockback_speed": cap},
                           "enemies": {"dummy": {"mass": 0.35}}},
                "spawns": [still("a", "dummy", [1.3, y])],
                "script": [every(30, press(1, "attack"))]}));
            assert!(run.count("knockback") > 0);
            assert!(run.track("a").iter().all(|it| it.at.x < 1.601 && it.at.y > -0.601));
        }
    }
}

#[test]
fn everything_on_one_point_stays_finite_and_comes_apart() {
    for weapon in ["sword", "knife", "bow"] {
        let run =
            play(json!({"player": {"weapon": weapon}, "tuning": {"player": {"health": 1000}},
            "spawns": [still("a", "ram", Vec2::ZERO), still("b", "archer", Vec2::ZERO),
                       still("c", "brute", Vec2::ZERO)],
            "script": [press(1, "attack"), press(1, "gorgon"), trigger(1, "a", "charge"),
                       trigger(1, "b", "rangedAttack"), trigger(1, "c", "meleeAttack")]}));
        for (one, other) in [("a", "b"), ("b", "c"), ("a", "c"), ("a", "player"), ("c", "player")] {
            assert!(run.distances(one, other)[200] > 0.74, "{one} is in {other}");
        }
    }
}

#[test]
fn a_crowd_does_not_shove_a_cornered_player_or_one_in_the_open() {
    for corner in [vec2(-11.65, -6.65), Vec2::ZERO] {
        for count in [6, 40] {
            let run = play(json!({"ticks": 600, "player": {"at": corner, "invulnerable": true},
                "spawns": ring_of("shade", count, corner, 5.0, 90.0)}));
            assert!(run.track("player").iter().all(|it| it.at == corner), "{count} at {corner}");
        }
    }
}

#[test]
fn the_player_neither_shoves_an_enemy_nor_walks_through_it() {
    for speed in [4.5, 120.0] {
        let run = play(json!({"tuning": {"player": {"speed": speed}},
            "spawns": [still("a", "dummy", [3.0, 0.0])], "script": [walk(1, Vec2::X)]}));
        assert_eq!(run.last("a").at, vec2(3.0, 0.0));
        assert_near(run.last("player").at, [2.25, 0.0]);
    }
}

#[test]
fn a_frozen_enemy_does_not_move_at_all_even_in_a_crowd() {
    let mut spawns = ring_of("shade", 30, Vec2::ZERO, 6.0, 100.0);
    spawns.extend([hunter("a", "shade", [1.0, 1.0]), hunter("b", "minotaur", [3.0, 3.0])]);
    let run = play(json!({"ticks": 400, "player": {"invulnerable": true}, "spawns": spawns,
        "script": [freeze(1, "a", 10.0)]}));
    assert!(run.track("a").iter().all(|it| it.at == Vec2::ONE && it.velocity == Vec2::ZERO));
}

#[test]
fn a_pushed_enemy_does_not_pass_through_another() {
    for script in [json!([press(1, "attack")]), json!([press(1, "attack"), freeze(1, "b", 5.0)])] {
        let run = play(json!({"player": {"weapon": "knife"}, "script": script,
            "tuning": {"player": {"knockback": 1000}, "combat": {"max_knockback_speed": 120}},
            "spawns": [still("a", "dummy", [1.0, 0.0]), still("b", "dummy", [3.0, 0.0])]}));
        let gaps = run.track("a").into_iter().zip(run.track("b")).map(|(a, b)| b.at.x - a.at.x);
        assert!(gaps.fold(f32::MAX, f32::min) > 0.7);
    }
}

#[test]
fn a_rush_does_not_pass_through_an_enemy_that_it_has_pinned_to_the_player() {
    let run =
        play(json!({"spawns": [still("a", "ram", [4.0, 0.0]), still("b", "dummy", [2.0, 0.0])],
        "script": [trigger(1, "a", "charge")]}));
    assert!(run.distances("a", "b").iter().all(|&distance| distance > 0.7));
    assert_eq!(run.last("player").at, Vec2::ZERO);
}

#[test]
fn an_enemy_pinned_to_a_wall_is_hit_once_a_swing() {
    let run = play(json!({"arena": {"walls": [[1.4, -3, 2, 3]]}, "player": {"upgraded": true},
        "spawns": [still("a", "dummy", [1.0, 0.0])],
        "script": [press(1, "attack"), press(61, "heavy")]}));
    assert_eq!(run.fields("damage", "amount"), [10, 20]);
}

#[test]
fn a_wall_stops_the_players_blade_and_arrow() {
    for weapon in ["sword", "bow"] {
        let run =
            play(json!({"arena": {"walls": [[0.5, -3, 0.6, 3]]}, "player": {"weapon": weapon},
            "spawns": [still("a", "dummy", [1.0, 0.0])], "script": [press(1, "attack")]}));
        assert_eq!(run.count("damage"), 0);
    }
}

#[test]
fn lava_burns_on_entry_and_every_half_second_whatever_the_difficulty() {
    let run =
        play(json!({"ticks": 70, "difficulty": "hard", "arena": {"hazards": [[2, -7, 6, 7]]},
        "spawns": [still("a", "harpy", [5.0, 5.0])],
        "script": [teleport(5, "player", [3.0, 0.0])]}));
    assert_eq!(run.log(), "5 damage, 35 damage, 65 damage");
    assert_eq!(run.last("player").health, 70);
}

#[test]
fn lava_neither_grants_nor_respects_immunity() {
    let scene = json!({"ticks": 33, "arena": {"hazards": [[-2, -7, -0.5, 7]]},
        "spawns": [still("a", "brute", [1.0, 0.0])]});
    for (enters, wanted) in [(30, [30, 31]), (32, [31, 32])] {
        let script =
            json!([trigger(1, "a", "meleeAttack"), teleport(enters, "player", [-1.0, 0.0])]);
        assert_eq!(play(patched(scene.clone(), json!({"script": script}))).ticks("damage"), wanted);
    }
}

#[test]
fn a_dash_crosses_lava_unburnt() {
    let run = play(json!({"arena": {"hazards": [[0.5, -7, 2, 7]]}, "script": [press(1, "dash")]}));
    assert_eq!(run.log(), "1 dash");
}

#[test]
fn the_guard_stops_steering_into_lava_but_not_a_push() {
    let scene = json!({"arena": {"hazards": [[2, -7, 3, 7]]},
        "spawns": [hunter("a", "dummy", [4.0, 0.0])]});
    let run = play(scene.clone());
    assert_eq!((run.count("movementBlocked"), run.count("damage")), (1, 0));
    let run = play(patched(
        scene,
        json!({"ticks": 20, "player": {"weapon": "knife"},
        "spawns": [still("a", "dummy", [1.9, 0.0])], "script": [press(1, "attack")]}),
    ));
    // 0.0308 + 0.0284 + 0.0262 + 0.0242 m: the fourth tick of the slide crosses the shore.
    assert_eq!(run.log(), "1 swing, 1 damage, 1 knockback, 5 damage");
}
