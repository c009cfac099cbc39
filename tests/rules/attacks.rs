//! The life cycle that melee and ranged attacks share; touch; and difficulty.

use agon::sim::Threat;

use crate::scene::*;

fn swing(tick: u32) -> Value {
    trigger(tick, "a", "meleeAttack")
}

/// A brute with the player well in range.
fn brute(script: Value) -> Value {
    json!({"spawns": [still("a", "brute", [2.0, 0.0])], "script": script})
}

#[test]
fn each_refusal_has_its_reason_and_costs_nothing() {
    let aimed = |target: &str| patched(swing(1), json!({"target": target}));
    let wall = json!({"tick": 1, "do": "wall", "box": [0.9, -1, 1, 1]});
    let erase = json!({"tick": 2, "do": "erase", "at": [0.95, 0]});
    let cases = [
        ("frozen", json!([freeze(1, "a", 0.017), swing(1), swing(2)])),
        ("noTarget", json!([aimed("nobody"), swing(2)])),
        ("noStats", json!([aimed("ground"), swing(2)])),
        (
            "outOfRange",
            json!([teleport(1, "a", [5.0, 0.0]), swing(1), teleport(2, "a", Vec2::X), swing(2)]),
        ),
        ("blocked", json!([wall, swing(1), erase, swing(2)])),
    ];
    for (reason, script) in cases {
        let run = play(brute(script));
        assert_eq!(run.fields("attackRefused", "reason"), [reason]);
        assert_eq!(
            (run.ticks("meleeAttackWindup"), run.ticks("meleeAttackHit")),
            (vec![2], vec![32])
        );
    }
    let run = play(brute(json!([swing(1), swing(31), swing(32), swing(90), swing(91)])));
    assert_eq!(run.fields("attackRefused", "reason"), ["windingUp", "cooldown", "cooldown"]);
    assert_eq!(run.ticks("meleeAttackHit"), [31, 121]);
    let run = play(brute(json!([kill(1, "player"), swing(2), swing(3)])));
    assert_eq!(run.fields("attackRefused", "reason"), ["targetDead", "targetDead"]);
    let run = play(json!({"spawns": [still("a", "ram", [3.0, 0.0])],
        "script": [stagger(1, "a", 0.017), trigger(1, "a", "charge"), trigger(2, "a", "charge")]}));
    assert!(run.log().starts_with("1 attackRefused staggered, 2 chargeStart"));
}

#[test]
fn the_first_failed_check_wins() {
    let away = teleport(2, "player", [-9.0, 0.0]);
    let run = play(brute(json!([
        swing(1),
        away,
        kill(2, "player"),
        freeze(3, "a", 0.017),
        swing(3),
        swing(4),
        swing(40),
        swing(100)
    ])));
    assert_eq!(
        run.fields("attackRefused", "reason"),
        ["frozen", "windingUp", "cooldown", "targetDead"]
    );
}

#[test]
fn a_tasks_refusal_is_announced_only_when_its_reason_changes() {
    let run = play(json!({"ticks": 120, "spawns": [hunter("a", "brute", [1.0, 0.0])]}));
    let wanted = "1 meleeAttackWindup, 31 damage, 31 meleeAttackHit, 32 attackRefused cooldown, \
                  91 meleeAttackWindup";
    assert_eq!(run.log(), wanted);
}

#[test]
fn range_runs_to_the_targets_edge_boundary_included() {
    for (at, hits) in [([2.35, 0.0], 1), ([-1.41, 1.88], 1), ([2.351, 0.0], 0)] {
        let run = play(json!({"spawns": [still("a", "brute", at)], "script": [swing(1)]}));
        assert_eq!(run.count("meleeAttackHit"), hits);
    }
}

#[test]
fn a_whiff_starts_the_cooldown_as_a_hit_does() {
    let wall = json!({"tick": 31, "do": "wall", "box": [0.9, -1, 1, 1]});
    let cases = [
        ("outOfRange", teleport(31, "player", [-1.0, 0.0])),
        ("targetDead", kill(31, "player")),
        ("blocked", wall),
        ("invulnerable", press(31, "dash")),
    ];
    for (reason, step) in cases {
        let run = play(brute(json!([swing(1), step, swing(90), swing(91)])));
        assert!(run.log().contains(&format!("31 meleeAttackWhiff {reason}")), "{}", run.log());
        assert!(run.log().contains("90 attackRefused cooldown"));
        assert!(!run.log().contains("91 attackRefused cooldown"));
    }
}

#[test]
fn a_shot_at_a_dead_target_is_cancelled_and_the_cooldown_starts() {
    let shoot = |tick| trigger(tick, "a", "rangedAttack");
    let run = play(json!({"spawns": [still("a", "archer", [5.0, 0.0])],
        "script": [shoot(1), kill(9, "player"), shoot(150), shoot(151)]}));
    let wanted = "1 rangedAttackWindup, 9 death, 9 defeat, 31 rangedAttackCancelled, \
                  150 attackRefused cooldown, 151 attackRefused targetDead";
    assert_eq!(run.log(), wanted);
}

#[test]
fn a_windup_of_zero_resolves_on_its_own_tick() {
    let instant =
        json!({"enemies": {"brute": {"attacks": {"meleeAttack": {"weapon": {"windup": 0}}}}}});
    let run = play(patched(brute(json!([swing(5)])), json!({"tuning": instant})));
    assert_eq!(run.log(), "5 meleeAttackWindup, 5 damage, 5 meleeAttackHit");
}

#[test]
fn four_swings_that_land_together_hurt_once() {
    let ids = [("a", Vec2::X), ("b", Vec2::Y), ("c", Vec2::NEG_X), ("d", Vec2::NEG_Y)];
    let run = play(json!({"spawns": ids.map(|(id, at)| still(id, "brute", at)),
        "script": ids.map(|(id, _)| trigger(1, id, "meleeAttack"))}));
    assert_eq!((run.last("player").health, run.count("meleeAttackWhiff")), (90, 3));
}

#[test]
fn hurt_immunity_covers_thirty_ticks() {
    for (second, health) in [(31, 90), (32, 80)] {
        let run =
            play(json!({"spawns": [still("a", "brute", Vec2::X), still("b", "brute", Vec2::Y)],
            "script": [swing(1), trigger(second, "b", "meleeAttack")]}));
        assert_eq!(run.last("player").health, health);
    }
}

#[test]
fn the_circle_of_a_melee_warning_is_true_to_a_centimetre() {
    let Threat::Ground(circle) = play(brute(json!([swing(1)]))).warnings[&30] else {
        panic!("melee warns with a circle");
    };
    for (outside, hits) in [(0.01, 0), (-0.01, 1)] {
        let spot = circle.origin + vec2(0.6, 0.8) * (circle.reach() + 0.35 + outside);
        let run = play(brute(json!([swing(1), teleport(31, "player", spot)])));
        assert_eq!(run.count("damage"), hits);
    }
}

#[test]
fn one_trigger_fires_one_of_the_cyclopss_attacks() {
    for (prefix, other) in [("rockAttack", "laserAttack"), ("laserAttack", "rockAttack")] {
        let run = play(
            json!({"spawns": [still("a", "cyclops", [5.0, 0.0]), still("b", "cyclops", [0.0, 5.0])],
            "script": [trigger(1, "a", prefix)]}),
        );
        assert_eq!(run.fields(&format!("{prefix}Fired"), "source"), ["a"]);
        assert!(run.count(&format!("{prefix}Hit")) == 1 && !run.log().contains(other));
    }
}

fn toucher(x: f32, script: Value) -> Value {
    json!({"spawns": [still("a", "toucher", [x, 0.0])], "script": script})
}

#[test]
fn touch_hits_on_contact_once_an_interval() {
    assert_eq!(play(toucher(0.8, json!([]))).ticks("touchAttackHit"), [1, 61, 121, 181]);
    assert_eq!(play(toucher(0.801, json!([]))).log(), "");
}

#[test]
fn touch_waits_out_a_freeze_and_a_stagger() {
    for step in [freeze(1, "a", 0.5), stagger(1, "a", 0.5)] {
        assert_eq!(play(toucher(0.8, json!([step]))).ticks("touchAttackHit")[0], 31);
    }
}

#[test]
fn an_enemy_struck_on_the_tick_that_it_arrives_does_no_harm() {
    let scene = toucher(5.0, json!([teleport(9, "a", [0.78, 0.0]), press(9, "attack")]));
    assert_eq!(
        play(patched(scene, json!({"player": {"weapon": "knife"}}))).count("touchAttackHit"),
        0
    );
}

#[test]
fn the_hit_limit_counts_real_hits_since_the_switch() {
    let switch = |tick, on| json!({"tick": tick, "do": "touch", "who": "a", "on": on});
    let shield = |tick, on| json!({"tick": tick, "do": "invulnerable", "on": on});
    let scene = toucher(
        0.8,
        json!([shield(1, true), shield(10, false), switch(100, false), switch(150, true)]),
    );
    let limited =
        json!({"ticks": 300, "tuning": {"enemies": {"toucher": {"touch": {"hit_limit": 1}}}}});
    assert_eq!(play(patched(scene, limited)).ticks("touchAttackHit"), [10, 150]);
}

#[test]
fn difficulty_scales_every_hit_and_leaves_the_stored_values_alone() {
    let stored = play(json!({})).sim.rules().tree();
    for (difficulty, plain, charge) in [("easy", 6, 9), ("normal", 10, 15), ("hard", 15, 23)] {
        let run = play(
            json!({"difficulty": difficulty, "ticks": 400, "tuning": {"player": {"health": 100}},
            "spawns": [still("a", "brute", Vec2::X), still("b", "archer", [0.0, 3.0]),
                       still("c", "ram", [-3.0, 0.0]), still("d", "toucher", [0.0, -5.0])],
            "script": [swing(1), swing(91), trigger(150, "b", "rangedAttack"),
                trigger(250, "c", "charge"),
                       teleport(399, "d", [0.0, -0.78])]}),
        );
        assert_eq!(run.fields("damage", "amount"), [plain, plain, plain, charge, plain]);
        assert_eq!(run.sim.rules().tree(), stored);
    }
}
