//! Pushes and staggers, and the faults that each rule is there to prevent.

use agon::sim::geometry::turned;

use crate::scene::*;

/// One stab of the knife, on tick 1, at an enemy in front.
fn stab(enemy: Value, tuning: Value) -> Value {
    json!({"tuning": tuning, "player": {"weapon": "knife"}, "spawns": [enemy],
           "script": [press(1, "attack")]})
}

fn slide(run: &Run) -> f32 {
    let hit = run.ticks("knockback")[0];
    run.state("a", hit + 15).at.x - run.state("a", hit).at.x
}

#[test]
fn the_reference_slides_hold_from_rest_and_from_a_head_on_run() {
    for (mass, knockback, wanted) in [(1.0, 2, 0.2796), (1.0, 3, 0.4194), (0.35, 2, 0.7989)] {
        for enemy in [still("a", "dummy", [1.5, 0.0]), hunter("a", "dummy", [1.5, 0.0])] {
            let run = play(stab(
                enemy,
                json!({"player": {"knockback": knockback},
                "enemies": {"dummy": {"mass": mass, "speed": 2.5}}}),
            ));
            assert!((slide(&run) - wanted).abs() < 0.001, "{} for {wanted}", slide(&run));
            assert_eq!(run.motions("a", 2), "stagger 15, steer");
        }
    }
}

#[test]
fn with_keep_momentum_a_chaser_ends_closer_than_it_was_hit() {
    let tuning = json!({"combat": {"keep_momentum": true}, "enemies": {"dummy": {"speed": 2.5}}});
    // What is left of its run, -0.5 m/s, is a quarter of the first reference push.
    let run = play(stab(hunter("a", "dummy", [1.5, 0.0]), tuning));
    assert!((slide(&run) + 0.2796 / 4.0).abs() < 0.001);
}

#[test]
fn swinging_keeps_a_tough_shade_off_unless_a_fault_is_on() {
    let hurt = |combat: Value| {
        let run = play(json!({"ticks": 1800,
            "tuning": {"combat": combat, "enemies": {"shade": {"health": 100_000}}, "weapons": {"sword": {"light": {"next": "light"}}}},
            "spawns": [hunter("a", "shade", [3.0, 0.0])],
            "script": [every(30, press(1, "attack"))]}));
        run.last("player").health < 100
    };
    assert!(!hurt(json!({})));
    assert!(hurt(json!({"stagger": 0})));
    assert!(hurt(json!({"keep_momentum": true})));
}

#[test]
fn an_enemy_anywhere_on_the_arc_moves_away_from_the_player() {
    for degrees in [-45.0, -20.0, 0.0, 30.0, 45.0] {
        for distance in [0.76, 1.05, 1.9] {
            let away = turned(Vec2::X, degrees);
            let run = play(json!({"ticks": 40, "spawns": [still("a", "dummy", away * distance)],
                "script": [press(1, "attack")]}));
            assert_near(run.push(), away);
            assert_near(run.last("a").at, away * (distance + 0.2796));
        }
    }
}

#[test]
fn a_push_from_the_hitbox_pulls_a_close_enemy_in() {
    let run =
        play(stab(still("a", "dummy", [0.8, 0.0]), json!({"combat": {"push_from": "hitbox"}})));
    assert_near(run.push(), Vec2::NEG_X);
}

#[test]
fn on_one_spot_the_push_comes_from_the_hitbox_and_then_along_the_aim() {
    let mut scene = stab(still("a", "dummy", [0.0, 0.0]), json!({}));
    scene["player"]["facing"] = json!([0, 1]);
    assert_near(play(scene.clone()).push(), Vec2::NEG_Y);
    let centred = json!({"tuning": {"weapons": {"knife": {"light":
        {"strikes": [{"blade": {"centre": 0}}]}}}}});
    assert_near(play(patched(scene.clone(), centred)).push(), Vec2::Y);
    assert_near(play(patched(scene, json!({"player": {"weapon": "bow"}}))).push(), Vec2::Y);
}

#[test]
fn an_arrow_pushes_from_where_it_touched() {
    let run =
        play(json!({"player": {"weapon": "bow"}, "spawns": [still("a", "dummy", [4.0, 0.26])],
        "script": [press(1, "attack")]}));
    // The centres are 0.52 apart then, and 0.26 of that is sideways.
    assert_near(run.push(), turned(Vec2::X, 30.0));
}

#[test]
fn only_the_flurrys_stab_pushes() {
    let run = play(json!({"player": {"weapon": "knife", "upgraded": true},
        "spawns": [still("a", "dummy", [1.0, 0.0])], "script": [press(1, "heavy")]}));
    assert_eq!((run.count("damage"), run.ticks("knockback")), (3, vec![19]));
    assert_eq!(run.motions("a", 1), "steer 19, stagger 15, steer");
    assert_near(run.state("a", 19).at, [1.0, 0.0]);
    assert_near(run.last("a").at, [1.4194, 0.0]);
}

#[test]
fn the_longer_stagger_stays() {
    let mut scene = stab(still("a", "dummy", [1.5, 0.0]), json!({}));
    scene["script"] = json!([stagger(1, "a", 1.0), press(5, "attack"), stagger(9, "a", 0.1)]);
    assert_eq!(play(scene.clone()).motions("a", 1), "stagger 60, steer");
    scene["script"] = json!([stagger(1, "a", 0.1), press(5, "attack")]);
    assert_eq!(play(scene).motions("a", 1), "stagger 20, steer");
}

#[test]
fn a_negative_stagger_is_an_error() {
    let tuned = json!({"tuning": {"combat": {"stagger": -0.25}}});
    let scripted =
        json!({"spawns": [still("a", "dummy", [2.0, 0.0])], "script": [stagger(1, "a", -1.0)]});
    for scene in [tuned, scripted] {
        assert!(try_load(scene).unwrap_err().contains("negative"));
    }
}

#[test]
fn stagger_scale_shortens_a_slide_and_at_zero_erases_it() {
    let scaled = |scale: f32| {
        play(stab(
            still("a", "dummy", [1.5, 0.0]),
            json!({"enemies": {"dummy": {"stagger_scale": scale}}}),
        ))
    };
    assert_eq!(scaled(0.6).motions("a", 2), "stagger 9, steer");
    assert_near(scaled(0.0).last("a").at, [1.5, 0.0]);
}

#[test]
fn a_push_is_capped() {
    let run = play(stab(still("a", "dummy", [1.5, 0.0]), json!({"player": {"knockback": 100}})));
    assert_near(run.state("a", 1).velocity, [12.0, 0.0]);
}

#[test]
fn medusa_slides_for_15_ticks_is_held_for_6_then_chases() {
    let scene = |combat: Value| {
        let tuning = json!({"combat": combat, "enemies": {"medusa": {"attacks": {
            "meleeAttack": {"range": 0}, "rangedAttack": {"range": 0}}}}});
        play(stab(hunter("a", "medusa", [1.5, 0.0]), tuning))
    };
    let run = scene(json!({}));
    assert_eq!(run.motions("a", 2), "stagger 15, freeze 6, steer");
    assert_eq!(run.state("a", 16).at, run.state("a", 22).at);
    assert!(slide(&run) > 0.1 && run.state("a", 23).at.x < run.state("a", 22).at.x);
    let faulty = scene(json!({"freeze_overrides_stagger": true}));
    assert_eq!((faulty.motions("a", 2).as_str(), slide(&faulty)), ("freeze 21, steer", 0.0));
}

#[test]
fn the_player_is_pushed_and_keeps_control() {
    let run = play(json!({"ticks": 46,
        "tuning": {"enemies": {"brute": {"attacks": {"meleeAttack": {"knockback": 1}}}}},
        "spawns": [still("a", "brute", [-1.0, 0.0])],
        "script": [trigger(1, "a", "meleeAttack"), walk(32, [0.0, 1.0])]}));
    // Knockback 1 on a mass of 0.5 is the first reference push.
    assert_near(run.last("player").at, [0.2796, 4.5 / 4.0]);
}
