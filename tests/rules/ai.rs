//! Whether enemies are worth fighting, by measurement.

use agon::{
    scenario::Loader,
    sim::{Dice, Motion, geometry::degrees_between},
    tuning::Form,
};

use crate::scene::*;

/// The player's health, for scenes that they must outlast.
fn tough() -> Value {
    json!({"player": {"health": 1_000_000, "mass": 1_000_000}})
}

/// How many times a walking enemy's step turned by more than 120° within a tenth of a second.
fn reversals(run: &Run, who: &str) -> usize {
    let track = run.track(who);
    let steps = track.windows(2).map(|pair| pair[1].at - pair[0].at).enumerate();
    let walked = |&(tick, step): &(usize, Vec2)| {
        step.length() > 0.005 && track[tick + 1].motion == Motion::Steer
    };
    let moves: Vec<_> = steps.filter(walked).collect();
    let reverses = |pair: &&[(usize, Vec2)]| {
        pair[1].0 - pair[0].0 <= 6 && degrees_between(pair[0].1, pair[1].1).abs() > 120.0
    };
    moves.windows(2).filter(reverses).count()
}

/// Obstacles between a player at (-4, 0) and an enemy at (4, 0), for an enemy of a radius.
fn courses(radius: f32) -> [(&'static str, Value); 7] {
    let door = radius + 0.1;
    [
        ("pillar", json!({"walls": [[-1, -1, 1, 1]]})),
        ("inner corner", json!({"walls": [[2, -2.5, 2.5, 2.5], [2, 2, 5, 2.5], [2, -2.5, 5, -2]]})),
        ("door", json!({"walls": [[-0.5, -7, 0.5, 3.0 - door], [-0.5, 3.0 + door, 0.5, 7]]})),
        ("slalom", json!({"walls": [[2, -7, 2.5, 1], [-2, -1, -1.5, 7]]})),
        ("cover", json!({"walls": [[-3.65, -1.5, -3, 1.5]]})),
        ("lava strip", json!({"hazards": [[-1, -7, 1, 3]]})),
        ("bridge", json!({"hazards": [[-1, -7, 1, 2.75], [-1, 3.25, 1, 7]]})),
    ]
}

#[test]
fn a_chaser_of_any_size_arrives_within_ten_seconds_without_jitter() {
    let mut faults = Vec::new();
    for radius in [0.05, 0.2, 0.35, 0.52, 0.9, 1.3] {
        for (name, arena) in courses(radius) {
            let run = play(json!({"ticks": 600, "arena": arena, "player": {"at": [-4, 0]},
                "tuning": {"enemies": {"toucher": {"radius": radius, "speed": 2.5}}},
                "spawns": [hunter("a", "toucher", [4.0, 0.0])]}));
            let burnt = run.last("a").health < 1000;
            if run.count("touchAttackHit") == 0 || burnt || reversals(&run, "a") > 0 {
                faults.push(format!("{name}, radius {radius}: {:?}", run.last("a")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_kind_lands_a_hit_past_every_obstacle_without_jitter() {
    let mut faults = Vec::new();
    for kind in roster() {
        for (name, arena) in courses(0.9) {
            let run = play(json!({"ticks": 1200, "arena": arena, "player": {"at": [-4, 0]},
                "tuning": tough(), "spawns": [hunter("a", &kind, [4.0, 0.0])]}));
            let (targets, turns) = (run.fields("damage", "target"), reversals(&run, "a"));
            if targets.is_empty() || targets.contains(&json!("a")) || turns > 2 {
                faults.push(format!(
                    "{kind}, {name}: {} hits, {turns} reversals, {}",
                    targets.len(),
                    run.last("a").at
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// An L or a block, of wall or lava, in each 6 m square: every gap is at least 2 m wide.
fn scattered(seed: u64) -> Value {
    let rng = &mut Dice::new(seed);
    let mut boxes = [Vec::new(), Vec::new()];
    for square in 0..15_u8 {
        let [x, y] = [f32::from(square % 5) * 6.0 - 14.0, f32::from(square / 5) * 6.0 - 8.0];
        let [wide, high, thick] = [(); 3].map(|()| 0.3 + 3.7 * rng.roll());
        let arms = [[x, y, x + wide, y + high.min(thick)], [x, y, x + wide.min(thick), y + high]];
        boxes[usize::from(rng.roll() < 0.3)].extend(arms);
    }
    json!({"size": [34, 22], "walls": boxes[0], "hazards": boxes[1]})
}

#[test]
fn every_kind_crosses_random_arenas_to_attack_without_jitter() {
    let (mut faults, kinds) = (Vec::new(), roster());
    for (seed, kind) in crate::properties::seeds().zip(kinds.iter().cycle()) {
        let side = if seed % 2 == 0 { 1.0 } else { -1.0 };
        let run = play(json!({"ticks": 2400, "arena": scattered(seed), "tuning": tough(),
            "player": {"at": [-9.0 * side, 3]},
            "spawns": [hunter("a", kind, [15.0 * side, -9.0])]}));
        let (targets, turns) = (run.fields("damage", "target"), reversals(&run, "a"));
        if targets.is_empty() || targets.contains(&json!("a")) || turns > 4 {
            faults.push(format!(
                "seed {seed}, {kind}: {} hits, {turns} reversals at {}",
                targets.len(),
                run.last("a").at
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_crowd_gets_through_a_door() {
    let run = play(json!({"ticks": 1200, "arena": courses(0.5)[2].1, "tuning": tough(),
        "player": {"at": [-8, 0]}, "spawns": [{"kind": "toucher", "at": [6, 0], "count": 36}]}));
    let left = run.sim.enemy_ids().filter(|&id| run.sim.body(id).unwrap().at.x > -1.0).count();
    assert_eq!(left, 0);
}

#[test]
fn every_kind_waits_calmly_for_a_player_whom_it_cannot_reach() {
    for kind in roster() {
        let run =
            play(json!({"ticks": 900, "arena": {"hazards": [[2, -7, 5, 7]]}, "tuning": tough(),
            "spawns": [hunter("a", &kind, [9.0, 3.0])]}));
        assert!(reversals(&run, "a") <= 2, "{kind}: {} reversals", reversals(&run, "a"));
        assert!(!run.fields("damage", "target").contains(&json!("a")), "{kind} is burnt");
    }
}

#[test]
fn every_kind_lands_each_of_its_attacks_in_its_duel() {
    for name in roster() {
        let kind = Loader::default().rules().unwrap().enemies[&*name].clone();
        // In each phase, against a player who stands near it and then far.
        let phases = Vec::from_iter((1..=kind.phases.len()).map(|it| json!({"tick": 3000 * it, "do": "tune", "set": {format!("enemies.{name}.phases.{}.below", it - 1): 1.0 - it as f64 / 100.0}})));
        let moves = [
            every(900, teleport(450, "player", [-8.0, 0.0])),
            every(900, teleport(900, "player", [6.0, 2.0])),
        ];
        let run = play(json!({
            "ticks": 3000 * (phases.len() + 1),
            "tuning": {"player": {"health": 1e6, "attack": kind.health.get() / 20, "knockback": 0}},
            "player": {"weapon": "bow"},
            "spawns": [hunter("a", &name, [1.5, 0.0])],
            "script": ([&[press(1, "attack")][..], &moves, &phases].concat()),
        }));
        let rules = run.sim.rules();
        for attack in &rules.kind(rules.kind_named(&name).unwrap()).attacks {
            let landed = match attack.form {
                Form::Charge => "touchAttackHit".into(),
                _ if attack.band().is_none() => "arrival".into(),
                _ => format!("{}Hit", attack.name),
            };
            assert!(run.count(&landed) > 0, "{name} never lands {}", attack.name);
        }
    }
}

#[test]
fn no_kind_jitters_round_a_player_who_walks_laps() {
    let laps: Vec<Value> = (0..)
        .zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y])
        .flat_map(|(side, dir)| [walk(1 + side * 150, dir), walk(91 + side * 150, Vec2::ZERO)])
        .map(|step| every(600, step))
        .collect();
    let mut faults = Vec::new();
    for kind in roster() {
        let run = play(
            json!({"ticks": 1800, "tuning": tough(), "player": {"at": [-3.4, -3.4]}, "script": laps,
            "arena": {"walls": [[-1, -1, 1, 1], [6, -3, 7, 3]], "hazards": [[-8, -2, -6, 2]]},
            "spawns": [hunter("a", &kind, [9.0, 0.0])]}),
        );
        if reversals(&run, "a") > 6 {
            faults.push(format!("{kind}: {} reversals in 30 s", reversals(&run, "a")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn archers_keep_their_distance_and_shoot_only_along_a_clear_line() {
    for kind in ["ranged_skeleton", "ranged_harpy"] {
        for start in [[1.0, 0.5], [11.0, 6.0], [0.0, -5.0], [-6.0, 0.0]] {
            let run = play(
                json!({"ticks": 900, "tuning": tough(), "arena": {"walls": [[-3, -1, -2, 1]]},
                "spawns": [hunter("a", kind, start)]}),
            );
            let distance = run.distances("a", "player")[900];
            assert!((3.0..8.0).contains(&distance), "{kind} from {start:?} ends {distance} m away");
            assert!(run.count("rangedAttackHit") >= 2, "{kind} from {start:?}");
            assert_eq!(run.count("projectileEnd"), 0, "{kind} from {start:?} wastes a shot");
        }
    }
}

#[test]
fn every_member_of_a_group_gets_to_attack_and_none_jitters() {
    let mut faults = Vec::new();
    for kind in
        ["skeleton", "harpy", "ranged_skeleton", "ranged_harpy", "hound", "centaur", "medusa"]
    {
        let ids = ["a", "b", "c", "d"];
        let spawns: Vec<Value> =
            (0..).zip(ids).map(|(n, id)| hunter(id, kind, [5.0 + 1.5 * n as f32, 2.0])).collect();
        let run = play(json!({"ticks": 1200, "tuning": tough(), "spawns": spawns}));
        let attackers = ["meleeAttackWindup", "rangedAttackWindup", "chargeStart"]
            .map(|it| run.fields(it, "source"));
        for id in ids {
            let attacks = attackers.iter().flatten().filter(|&source| source == id).count();
            if attacks < 3 || reversals(&run, id) > 6 {
                faults.push(format!(
                    "{kind} {id}: {attacks} attacks, {} reversals",
                    reversals(&run, id)
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn melee_enemies_from_one_side_spread_round_the_player() {
    let ids = ["a", "b", "c", "d"];
    let spawns: Vec<Value> =
        (0..).zip(ids).map(|(n, id)| hunter(id, "skeleton", [5.0 + n as f32, 0.0])).collect();
    let run = play(json!({"ticks": 600, "tuning": tough(), "spawns": spawns}));
    let mut bearings = ids.map(|id| degrees_between(Vec2::X, run.last(id).at));
    bearings.sort_by(f32::total_cmp);
    assert!(bearings.windows(2).all(|pair| pair[1] - pair[0] > 50.0), "{bearings:?}");
}

#[test]
fn melee_steps_in_to_seven_tenths_of_its_range() {
    let run = play(json!({"spawns": [hunter("a", "brute", [4.0, 0.0])]}));
    let reach = run.distances("a", "player")[run.ticks("meleeAttackWindup")[0] as usize] - 0.35;
    assert!((reach - 1.4).abs() < 0.1, "{reach}");
}

#[test]
fn a_cooling_charge_does_not_starve_the_axe() {
    let run = play(
        json!({"ticks": 300, "tuning": tough(), "spawns": [hunter("a", "minotaur", [3.0, 0.0])]}),
    );
    assert_eq!(run.ticks("meleeAttackWindup")[0], run.ticks("chargeEnd")[0] + 1);
}

#[test]
fn an_idle_enemy_wanders_clear_of_lava_until_it_sees_the_player() {
    let unaware = patched(hunter("a", "toucher", [6.0, 0.0]), json!({"aware": false}));
    let scene = json!({"ticks": 1800, "player": {"at": [-6, 0]}, "spawns": [unaware],
        "arena": {"walls": [[-0.5, -7, 0.5, 7]], "hazards": [[7, -2, 8, 2]]}});
    let run = play(scene.clone());
    let walked: f32 = run.track("a").windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum();
    assert!(walked > 5.0 && run.count("damage") == 0, "it walked {walked} m");
    let seen = play(patched(scene, json!({"ticks": 200, "player": {"at": [3, 0]}})));
    assert!(seen.count("touchAttackHit") > 0);
}

#[test]
fn an_enemy_in_lava_gets_out() {
    let run = play(json!({"arena": {"hazards": [[4, -2, 6, 2]]},
            "spawns": [hunter("a", "dummy", [4.5, 0.0])]}));
    assert_eq!(run.ticks("damage"), [1]);
}
