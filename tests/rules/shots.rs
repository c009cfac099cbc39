//! The four flight paths.

use agon::sim::Threat;

use crate::scene::*;

const PATHS: [&str; 4] = ["level", "aimed", "vertical", "arc"];

/// An archer that fires on tick 31.
fn archer(at: impl Into<Vec2>, shot: Value, steps: &[Value]) -> Value {
    let script: Vec<Value> =
        [trigger(1, "a", "rangedAttack")].iter().chain(steps).cloned().collect();
    json!({"tuning": {"enemies": {"archer": {"attacks": {"rangedAttack": shot}}}},
           "spawns": [still("a", "archer", at)], "script": script})
}

#[test]
fn each_path_hits_a_still_target_once_near_far_and_on_either_side_at_any_speed() {
    for path in PATHS {
        for x in [0.75, -0.75, 4.0, 8.35, -8.35] {
            for (speed, radius) in [(6.0, 0.12), (7.3, 0.0), (10_000.0, 0.12)] {
                let run = play(archer(
                    [x, 0.0],
                    json!({"path": path, "speed": speed, "radius": radius}),
                    &[],
                ));
                let counts =
                    ["damage", "rangedAttackHit", "projectileHit"].map(|name| run.count(name));
                assert_eq!(counts, [1; 3], "{path} from {x} at {speed} m/s");
            }
        }
    }
}

#[test]
fn a_shot_arrives_when_its_speed_says() {
    // 5 - 0.35 - 0.12 m at 0.1 m a tick; and from 8 m up to under 1 m at 0.15 m a tick.
    let run = play(archer([5.0, 0.0], json!({}), &[]));
    let wanted = "1 rangedAttackWindup, 31 rangedAttackFired, 77 damage, \
                  77 rangedAttackHit, 77 projectileHit";
    assert_eq!(run.log(), wanted);
    assert_eq!(
        play(archer([5.0, 0.0], json!({"path": "vertical", "speed": 9}), &[])).ticks("damage"),
        [78]
    );
}

#[test]
fn no_flat_shot_tunnels_through_a_thin_wall() {
    for path in ["level", "aimed"] {
        for speed in [6, 100, 10_000] {
            let scene = archer([5.0, 0.0], json!({"path": path, "speed": speed}), &[]);
            let run = play(patched(scene, json!({"arena": {"walls": [[0.36, -1, 0.361, 1]]}})));
            assert_eq!((run.count("damage"), run.count("projectileEnd")), (0, 1));
        }
    }
}

#[test]
fn a_rock_clears_a_wall_only_while_high_and_lightning_ignores_it() {
    for (path, wall_x, hits) in [("arc", 4.0, 1), ("arc", 0.4, 0), ("vertical", 0.4, 1)] {
        let scene = archer([8.0, 0.0], json!({"path": path, "speed": 8}), &[]);
        let run =
            play(patched(scene, json!({"arena": {"walls": [[wall_x, -3, wall_x + 0.2, 3]]}})));
        assert_eq!(run.count("damage"), hits, "{path} over a wall at {wall_x}");
    }
}

#[test]
fn a_rock_passes_over_a_player_who_has_stepped_under_it() {
    let run =
        play(archer([8.0, 0.0], json!({"path": "arc"}), &[teleport(32, "player", [4.0, 0.0])]));
    assert_eq!(run.count("damage"), 0);
}

#[test]
fn a_level_shot_misses_a_target_off_its_row() {
    assert_eq!(play(archer([5.0, 1.0], json!({"path": "level"}), &[])).count("damage"), 0);
}

#[test]
fn a_shot_is_aimed_as_it_leaves_and_goes_off_even_out_of_range() {
    assert_eq!(
        play(archer([5.0, 0.0], json!({}), &[teleport(31, "player", [5.0, 4.0])])).count("damage"),
        1
    );
    for path in ["aimed", "arc"] {
        let run =
            play(archer([5.0, 0.0], json!({"path": path}), &[teleport(9, "player", [-6.0, 0.0])]));
        assert_eq!(run.log(), "1 rangedAttackWindup, 31 rangedAttackFired, 111 projectileEnd");
    }
}

#[test]
fn a_shot_passes_through_other_enemies_and_an_invulnerable_player() {
    let mut scene = archer([5.0, 0.0], json!({}), &[]);
    scene["spawns"].as_array_mut().unwrap().push(still("b", "dummy", [3.0, 0.0]));
    assert_eq!(play(scene).fields("damage", "target"), ["player"]);
    assert_eq!(play(archer([5.0, 0.0], json!({}), &[press(72, "dash")])).count("damage"), 0);
}

#[test]
fn a_shot_flies_on_with_its_effect_after_its_owner_dies() {
    let effect = json!({"effect": {"kind": "petrify", "seconds": 1}});
    let mut scene = archer([5.0, 0.0], effect, &[kill(32, "a")]);
    scene["spawns"].as_array_mut().unwrap().push(still("b", "dummy", [9.0, 5.0]));
    let run = play(scene);
    assert_eq!((run.ticks("damage"), run.ticks("freeze")), (vec![77], vec![77]));
}

#[test]
fn lead_catches_a_player_who_only_walks() {
    let hits = |lead: f32| {
        let shot = json!({"path": "vertical", "speed": 12, "lead": lead, "splash": 0.5});
        play(archer([0.0, 5.0], shot, &[walk(1, Vec2::X)])).count("damage")
    };
    assert_eq!((hits(0.0), hits(1.0)), (0, 1));
}

#[test]
fn the_line_and_the_landing_mark_of_a_warning_are_true_to_a_centimetre() {
    for (path, splash) in PATHS.into_iter().zip([0.0, 0.0, 1.0, 1.0]) {
        let shot = json!({"path": path, "splash": splash});
        let Threat::Shot(flight) = play(archer([5.0, 0.0], shot.clone(), &[])).warnings[&30] else {
            panic!("a shot warns with its flight");
        };
        let mark = if splash > 0.0 { flight.at(flight.seconds) } else { flight.at(0.5) };
        for (outside, hits) in [(0.01, 0), (-0.01, 1)] {
            let spot = mark + Vec2::Y * (flight.splash.max(flight.radius) + 0.35 + outside);
            let run = play(archer([5.0, 0.0], shot.clone(), &[teleport(32, "player", spot)]));
            assert_eq!(run.count("damage"), hits, "{path}");
        }
    }
}
