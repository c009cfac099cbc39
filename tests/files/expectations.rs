//! Expectations hold when they should, and fail when they should.

use agon::scenario::{Fight, Verdict};

use crate::desk::{Desk, assert_says, refusal, scenario};

/// One swing, on tick 3, pushes a still dummy 0.2796 m. `b` is killed on tick 5.
fn file(expectation: &str) -> String {
    format!(
        r#"{{"ticks": 30,
        "tuning": {{"enemies": {{"dummy": {{"health": 50, "radius": 0.4, "mass": 1, "speed": 0}}}}}},
        "spawns": [{{"id": "a", "kind": "dummy", "at": [1.3, 0], "ai": false}},
                   {{"id": "b", "kind": "dummy", "at": [-5, 0], "ai": false}}],
        "script": [{{"tick": 1, "do": "attack"}}, {{"tick": 5, "do": "kill", "who": "b"}}],
        "expect": [{{{expectation}}}]}}"#
    )
}

fn failures(expectation: &str) -> Vec<String> {
    let scenario = scenario(file(expectation));
    let (mut fight, mut verdict) =
        (Fight::new(scenario.clone()), Verdict::new(&scenario.file.expect));
    verdict.watch(&fight.sim);
    for _ in 0..scenario.ticks().0 {
        fight.step(&[]);
        verdict.watch(&fight.sim);
    }
    verdict.failures(&fight.sim)
}

#[test]
fn true_expectations_hold() {
    for expectation in [
        r#""event": "damage", "source": "player", "target": "a", "with": {"amount": 10}, "count": 1"#,
        r#""event": "knockback", "with": {"direction": [1, 0]}"#,
        r#""event": "death", "tick": 5, "at_least": 1, "at_most": 1"#,
        r#""event": "victory", "count": 0"#,
        r#""who": "a", "at": [1.5796, 0], "health": 40, "stagger": 0, "motion": "steer""#,
        r#""who": "a", "tick": 0, "at": [1.4, 0], "within": 0.11"#,
        r#""who": "a", "tick": 10, "motion": "stagger""#,
        r#""who": "b", "health": 0"#,
    ] {
        assert_eq!(failures(expectation), [""; 0]);
    }
}

#[test]
fn false_expectations_fail_and_say_what_was_found() {
    for (expectation, found) in [
        (r#""event": "victory""#, "found 0"),
        (r#""event": "damage", "count": 2"#, "found 1"),
        (r#""event": "damage", "at_most": 0"#, "found 1"),
        (r#""event": "damage", "target": "b""#, "found 0"),
        (r#""event": "damage", "with": {"amount": 11}"#, "found 0"),
        (r#""event": "damage", "with": {"amont": 10}, "count": 0"#, "did you mean `amount`?"),
        (r#""event": "death", "tick": 4"#, "found 0"),
        (r#""event": "death", "tick": 31, "count": 0"#, "the run ended on tick 30"),
        (r#""who": "a", "at": [1.3, 0], "health": 50"#, "found at [1.5796, 0.0000], health 40"),
        (r#""who": "a", "tick": 10, "motion": "steer""#, "found motion stagger"),
        (r#""who": "a", "freeze": 3"#, "found freeze 0"),
        (r#""who": "b", "health": 0, "at": [9, 9]"#, "b is dead"),
        (r#""who": "b", "health": 0, "tick": 4"#, "found health 50"),
        (r#""who": "shade#9", "health": 0"#, "has not been in the fight"),
        (r#""outcome": "victory""#, "the outcome is none"),
    ] {
        assert_says(&failures(expectation).concat(), &["expect[0]", found]);
    }
}

#[test]
fn a_muddled_expectation_is_refused() {
    for (expectation, words) in [
        ("", "exactly one of"),
        (r#""who": "a""#, "at least one of"),
        (r#""who": "c", "health": 0"#, "unknown id `c`"),
        (r#""who": "a", "health": 1, "within": 1"#, "`within` needs `at`"),
        (r#""event": "damge", "count": 0"#, "did you mean `damage`?"),
        (r#""event": "damage", "count": 1, "at_most": 0"#, "cannot go with"),
        (r#""event": "damage", "at_least": 2, "at_most": 1"#, "is above"),
        (r#""outcome": "victory", "count": 1"#, "need `event`"),
    ] {
        assert_says(&refusal(file(expectation)), &["expect[0]", words]);
    }
}

#[test]
fn sim_exits_with_1_on_a_failed_expectation() {
    let desk = Desk::new();
    desk.write("t.json", file(r#""who": "a", "health": 40"#)).run(&["sim", "t.json"]).ok();
    let ran = desk.run(&["sim", "t.json", "--json", "--set", "player.attack=7"]);
    assert_eq!((ran.code, ran.lines().last().unwrap()["ticks"].as_u64()), (1, Some(30)));
    assert_says(&ran.err, &["t.json", "found health 43"]);
}
