//! Each limit is enforced before the work that it bounds.

use std::fs::File;

use agon::json::{MAX_BYTES, MAX_VALUES};
use serde_json::{Map, Value, json};

use crate::desk::{Desk, assert_says, refusal, scenario};

#[test]
fn a_file_is_limited_in_size_values_and_depth() {
    let desk = Desk::new();
    File::create(desk.path("huge.json")).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    desk.run(&["sim", "huge.json"]).refused(&["huge.json", "at most 64 MiB"]);
    assert_says(
        &refusal(format!("{{\"script\": [{}", "0,".repeat(MAX_VALUES))),
        &["too many values"],
    );
    assert_says(&refusal("[".repeat(100_000)), &["nested too deep"]);
}

#[test]
fn a_scenario_is_limited_in_everything_that_it_counts() {
    let block = |count: u32| json!({"kind": "shade", "at": [0, 0], "count": count});
    let repeating = json!({"tick": 1, "do": "dash", "every": 1});
    for (file, words) in [
        (json!({"ticks": 2_160_001}), "at most 2160000"),
        (json!({"arena": {"size": [1001, 10]}}), "1 to 1000 m"),
        (
            json!({"waves": [{}, {"arena": {"walls": vec![[5, 5, 6, 6]; 257]}}]}),
            "waves[1].arena.walls: too many walls: at most 256",
        ),
        (json!({"spawns": [block(100_001)]}), "from 0 to 100000"),
        (json!({"spawns": vec![block(100_000); 1000]}), "enemies in all: at most 100000"),
        (json!({"spawns": [block(1000)]}), "do not fit the arena"),
        (json!({"spawns": vec![block(1); 5001]}), "blocks in all: at most 5000"),
        (json!({"waves": vec![json!({}); 1001]}), "waves: at most 1000"),
        (
            json!({"script": vec![repeating; 1001]}),
            "script: too many repeating steps: at most 1000",
        ),
        (
            json!({"tuning": {"weapons": {"bow": {"light": {"strikes": vec![0; 65]}}}}}),
            "at most 64",
        ),
        (json!({"expect": vec![json!({"outcome": "victory"}); 1001]}), "at most 1000"),
    ] {
        assert_says(&refusal(file.to_string()), &[words]);
    }
}

#[test]
fn a_list_past_its_limit_is_refused_before_the_file_is_parsed() {
    // Neither file ever ends, so the parser would have had another complaint.
    let spawns = format!("{{\"spawns\": [\n{}", "{},".repeat(100_001));
    assert_says(&refusal(spawns), &["fight.json:2", "too many spawns: at most 100000"]);
    let desk = Desk::new();
    desk.write("config/enemies.json", format!("{{{}", "\"k\": {},".repeat(1001)));
    desk.run(&["check"]).refused(&["enemies.json", "too many kinds: at most 1000"]);
}

#[test]
fn each_arena_and_each_sort_of_step_is_counted_by_itself() {
    let arena = json!({"walls": vec![[5, 5, 6, 6]; 256]});
    let mut script = vec![json!({"tick": 1, "do": "dash", "every": 9}); 1000];
    script.push(json!({"tick": 1, "do": "dash"}));
    let wave = json!({"arena": arena, "spawns": [{"kind": "shade", "at": [3, 0]}]});
    let file = json!({"arena": arena, "waves": [wave], "script": script});
    assert_eq!(scenario(file.to_string()).file.script.len(), 1001);
}

#[test]
fn a_kind_that_is_deleted_does_not_count_toward_the_limit() {
    let kind = json!({"health": 1, "radius": 0.3, "mass": 1, "speed": 1});
    let built_in = scenario("{}").setup.rules.enemies.clone().into_keys();
    let gone = built_in.map(|name| (name.to_string(), Value::Null));
    let enemies: Map<_, _> =
        (0..1000).map(|n| (format!("k{n}"), kind.clone())).chain(gone).collect();
    let file = json!({"tuning": {"enemies": enemies}}).to_string();
    assert_eq!(scenario(file).setup.rules.enemies.len(), 1000);
}

#[test]
fn a_larger_tuning_allows_fewer_tune_steps() {
    let file = |kinds: u32, steps: usize| {
        let kind = json!({"health": 1, "radius": 0.3, "mass": 1, "speed": 1});
        let enemies: Map<String, Value> =
            (0..kinds).map(|n| (format!("k{n}"), kind.clone())).collect();
        let step = json!({"tick": 1, "do": "tune", "set": {"combat.stagger": 0.3}});
        json!({"tuning": {"enemies": enemies}, "script": vec![step; steps]}).to_string()
    };
    assert_eq!(scenario(file(0, 100)).file.script.len(), 100);
    assert_says(&refusal(file(900, 100)), &["too many `tune` steps"]);
    assert_says(&refusal(file(1000, 0)), &["enemies: 1014 entries: at most 1000"]);
}

#[test]
fn a_name_that_is_also_a_limited_field_is_only_a_name() {
    let weapon = json!({"name": "club", "damage": 1, "windup": 0.6});
    let attack = json!({"kind": "melee", "weapon": weapon, "range": 1.8, "cooldown": 2});
    let file = |names: &[&str]| {
        let attacks: Map<_, _> = names.iter().map(|&it| (it.to_owned(), attack.clone())).collect();
        let kind = json!({"health": 1, "radius": 0.3, "mass": 1, "speed": 1, "attacks": attacks});
        json!({"tuning": {"enemies": {"attacks": kind}}}).to_string()
    };
    let names = ["a", "b", "c", "d", "e", "f", "g", "kind", "attacks"];
    assert_eq!(scenario(file(&names[..8])).setup.rules.enemies["attacks"].attacks.len(), 8);
    assert_says(&refusal(file(&names)), &["enemies.attacks.attacks: too many attacks"]);
}
