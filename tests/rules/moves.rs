//! Guards, chains of attacks, poise, slams and turns; and moves that are refused.

use agon::sim::geometry::turned;

use crate::scene::*;

fn with_attack(kind: &str, patch: Value) -> Value {
    let name = if kind == "archer" { "rangedAttack" } else { "meleeAttack" };
    json!({"tuning": {"enemies": {kind: {"attacks": {name: patch}}}}})
}

fn with_light(light: Value) -> Value {
    json!({"tuning": {"weapons": {"sword": {"light": light}}}})
}

fn guarding(parry: bool, kind: &str, at: [f32; 2], attack: &str) -> Run {
    let guard =
        with_light(json!({"strikes": [{"guard": {"seconds": 2, "arc": 120, "parry": parry}}]}));
    play(patched(
        guard,
        json!({"spawns": [still("a", kind, at)], "script": [press(1, "attack"), trigger(1, "a", attack)]}),
    ))
}

#[test]
fn a_guard_covers_its_arc_and_no_more() {
    for (degrees, wounds) in [(0.0, 0), (59.0, 0), (61.0_f32, 1), (180.0, 1)] {
        let at = turned(Vec2::X, degrees) * 1.5;
        let run = guarding(false, "brute", at.into(), "meleeAttack");
        assert_eq!((run.count("damage"), run.count("guarded")), (wounds, 1 - wounds), "{degrees}");
    }
}

#[test]
fn a_parry_interrupts_a_blow_or_a_rush_and_returns_a_shot() {
    let blow = guarding(true, "brute", [1.5, 0.0], "meleeAttack");
    assert_eq!(blow.ticks("meleeAttackInterrupted"), [31]);
    assert_eq!(blow.state("a", 32).motion.to_string(), "stagger");
    let slow = patched(
        with_attack("brute", json!({"recovery": 0.5})),
        with_light(json!({"strikes": [{"guard": {"seconds": 1, "parry": true}}]})),
    );
    let script = [press(1, "attack"), trigger(1, "a", "meleeAttack")];
    let slow =
        play(patched(slow, json!({"spawns": [still("a", "brute", [1.5, 0.0])], "script": script})));
    assert_eq!(slow.motions("a", 32), "stagger 15, stun 30, steer");
    assert_eq!(
        guarding(true, "ram", [3.0, 0.0], "charge").fields("chargeEnd", "reason"),
        ["parried"]
    );
    let shot = guarding(true, "archer", [4.0, 0.0], "rangedAttack");
    assert_eq!(
        (shot.fields("damage", "source"), shot.fields("damage", "target")),
        (vec![json!("player")], vec![json!("a")])
    );
}

#[test]
fn nothing_starts_in_a_recovery_and_next_starts_at_its_end() {
    let second =
        json!({"kind": "melee", "weapon": "sword", "range": 0.5, "cooldown": 1, "ai": false});
    let tuning = json!({"enemies": {"brute": {"attacks": {"meleeAttack": {"recovery": 0.5, "next": "second"}, "second": second}}}});
    let run = play(
        json!({"tuning": tuning, "spawns": [still("a", "brute", [1.5, 0.0])], "script": [trigger(1, "a", "meleeAttack"), trigger(45, "a", "second")]}),
    );
    assert_eq!(run.fields("attackRefused", "reason"), ["recovering"]);
    assert_eq!(run.ticks("secondWindup"), [61]);
}

#[test]
fn poise_is_whole_again_after_a_rest() {
    let broken = |gap: u32| {
        let tuning =
            json!({"enemies": {"dummy": {"mass": 100, "poise": {"amount": 20, "recover": 1}}}});
        let script = [press(1, "attack"), press(1 + gap, "attack")];
        play(json!({"tuning": tuning, "spawns": [still("a", "dummy", [1.2, 0.0])], "script": script})).count("poiseBroken")
    };
    assert_eq!((broken(55), broken(65)), (1, 0));
}

#[test]
fn a_slam_hurts_both_bodies_once_and_is_foreseen() {
    let shove = with_light(
        json!({"strikes": [{"knockback": 5, "stagger": 3, "slam": 7, "area": {"radius": 1}}]}),
    );
    let spawns = [still("a", "dummy", [1.0, 0.0]), still("b", "dummy", [2.4, 0.0])];
    let scene = patched(shove, json!({"spawns": spawns, "script": [press(1, "attack")]}));
    let run = play(scene.clone());
    assert_eq!(run.fields("slam", "against"), ["body"]);
    assert_eq!((run.last("a").health, run.last("b").health), (983, 993));
    assert!(run.last("b").at.x > 2.6, "it is pushed on");

    let sim = play(patched(scene, json!({"ticks": 1}))).sim;
    let foreseen =
        sim.enemy(sim.find("a").unwrap().id(), |it| sim.slam_ahead(it)).unwrap().unwrap();
    let speed = run.fields("slam", "speed")[0].as_f64().unwrap() as f32;
    assert!((foreseen.speed - speed).abs() < 0.01, "{foreseen:?}, and then {speed}");
}

#[test]
fn enemies_take_turns_and_none_waits_for_ever() {
    let spawns = Vec::from_iter(
        (0..6).map(|n| hunter(&format!("e{n}"), "brute", turned(Vec2::X, 60.0 * n as f32) * 3.0)),
    );
    let run = play(
        json!({"ticks": 900, "tuning": {"combat": {"ai": {"attackers": 2}}}, "player": {"invulnerable": true}, "spawns": spawns}),
    );
    let starts = run.ticks("meleeAttackWindup");
    assert!(starts.windows(3).all(|it| it[2] - it[0] >= 30), "three at once: {starts:?}");
    let sources = run.fields("meleeAttackWindup", "source");
    for n in 0..6 {
        assert!(sources.iter().filter(|it| **it == format!("e{n}")).count() >= 4, "e{n}");
    }
}

#[test]
fn the_ai_lands_every_attack_that_it_has_even_a_ring_beside_a_quick_jab() {
    let weapon = json!({"name": "Test", "damage": 1, "windup": 0.5});
    let attack = |range: f32, strikes: Value| json!({"kind": "melee", "weapon": weapon, "range": range, "cooldown": 1, "priority": 1, "strikes": strikes});
    let attacks = json!({
        "meleeAttack": {"cooldown": 0.6, "weapon": weapon},
        "ring": attack(5.0, json!([{"area": {"radius": 5, "inner": 3.5}}])),
        "stab": attack(5.0, json!([{"lunge": {"distance": 2}}, {"at": 0.15, "blade": {}}])),
        "line": attack(6.0, json!([{"area": {"length": 4, "width": 0.5}}])),
    });
    let run = play(
        json!({"ticks": 2400, "tuning": {"enemies": {"brute": {"attacks": attacks}}}, "spawns": [hunter("a", "brute", [7.0, 2.0])]}),
    );
    for name in ["meleeAttack", "ring", "stab", "line"] {
        assert!(run.count(&format!("{name}Hit")) >= 2, "{name}: {}", run.log());
    }
}

#[test]
fn a_bad_move_is_refused_with_its_field() {
    let summon = |kind: &str| json!({"strikes": [{"summon": {"kind": kind, "most": 2}}]});
    let brute = |patch| with_attack("brute", patch);
    let cases = [
        (with_light(json!({"next": "hevy"})), "sword.light.next", "heavy"),
        (
            with_light(json!({"long_press": {"seconds": 1, "move": "none"}})),
            "long_press.move",
            "none",
        ),
        (with_light(summon("dummy")), "strikes[0].summon", "enem"),
        (with_light(json!({"strikes": [{}]})), "strikes[0]", "exactly one"),
        (
            with_light(json!({"strikes": [{"lunge": {}}, {"at": 0.05, "leap": {}}]})),
            "strikes[1].at",
            "still carrying",
        ),
        (
            with_light(json!({"strikes": [{"area": {"radius": 1, "inner": 2}}]})),
            "area.inner",
            "less than",
        ),
        (with_light(json!({"strikes": [{"arrow": {"count": 65}}]})), "arrow.count", "64"),
        (brute(json!({"next": "meleeAttack"})), "meleeAttack.next", "never ends"),
        (brute(json!({"phases": [2]})), "meleeAttack.phases", "phase"),
        (brute(summon("brute")), "summon.kind", "bound"),
        (brute(summon("nobody")), "summon.kind", "nobody"),
    ];
    for (scene, field, cause) in cases {
        let error = try_load(scene).map(|_| ()).unwrap_err();
        assert!(error.contains(field) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_bot_gets_round_a_shield() {
    let tuning = json!({"enemies": {"dummy": {"health": 50, "speed": 1, "shield": {}}}});
    let run = play(
        json!({"ticks": 1200, "bot": {}, "player": {"items": {}}, "tuning": tuning, "spawns": [hunter("a", "dummy", [4.0, 0.0])]}),
    );
    assert_eq!(run.count("victory"), 1, "{}", run.log());
}

#[test]
fn the_ai_allows_for_a_hop_back_before_its_shot() {
    let strikes = json!([{"leap": {"distance": -3, "seconds": 0.3}}, {"at": 0.3, "arrow": {}}]);
    let scene = json!({"ticks": 900, "arena": {"size": [60, 20]}, "spawns": [hunter("a", "archer", [9.0, 0.0])]});
    let run = play(patched(with_attack("archer", json!({"strikes": strikes})), scene));
    assert!(run.count("rangedAttackHit") >= 3 && run.count("projectileEnd") == 0, "{}", run.log());
}
