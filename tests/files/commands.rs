//! `sim`, `init`, `list` and `bench`, run as a designer runs them.

use std::{fs, process::Stdio};

use agon::tuning::Section;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::desk::{Desk, assert_says};

const SHOT: &str = r#"{"ticks": 4, "player": {"weapon": "bow"},
    "spawns": [{"id": "Érèbe", "kind": "shade", "at": [5, 0], "ai": false},
               {"id": "gone", "kind": "shade", "at": [-5, 0]}],
    "script": [{"tick": 1, "do": "attack"}, {"tick": 2, "do": "kill", "who": "gone"},
               {"tick": 3, "do": "freeze", "who": "Érèbe", "seconds": 1}]}"#;

fn keys(value: &Value) -> Vec<&str> {
    value.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn json_lines_are_events_then_the_last_state_then_the_end() {
    let desk = Desk::new();
    let ran = desk.write("un tir é.json", SHOT).run(&["sim", "un tir é.json", "--json"]).ok();
    let lines = ran.lines();
    let [events @ .., state, end] = lines.as_slice() else { panic!("{}", ran.out) };
    assert!(events.iter().all(|it| keys(it).starts_with(&["tick", "event", "source", "target"])));
    assert!(
        events.contains(&json!({"tick": 2, "event": "death", "source": null, "target": "gone"}))
    );
    assert_eq!(keys(state), ["tick", "actors", "projectiles"]);
    assert_eq!(keys(&state["actors"]), ["player", "Érèbe"]);
    assert_eq!(
        state["actors"]["Érèbe"],
        json!({"at": [5.0, 0.0], "velocity": [0.0, 0.0], "health": 20, "stagger": 0, "freeze": 58, "motion": "freeze"})
    );
    assert_eq!(keys(&state["projectiles"][0]), ["at", "height", "velocity"]);
    assert_eq!(state["projectiles"][0]["velocity"], json!([12.0, 0.0]));
    let hash = end["hash"].as_str().unwrap();
    assert_eq!((end, hash.len()), (&json!({"ticks": 4, "outcome": null, "hash": hash}), 16));
    assert_eq!(desk.run(&["sim", "un tir é.json", "--json"]).out, ran.out);
}

#[test]
fn a_trace_has_tick_0_and_every_tick_once() {
    let desk = Desk::new();
    desk.write("s.json", SHOT);
    for (ticks, expected) in [("0", vec![0]), ("3", vec![0, 1, 2, 3])] {
        let lines =
            desk.run(&["sim", "s.json", "--json", "--trace", "--ticks", ticks]).ok().lines();
        let states = lines.iter().filter(|line| line.get("actors").is_some());
        assert_eq!(Vec::from_iter(states.map(|it| it["tick"].as_u64().unwrap())), expected);
    }
}

#[test]
fn the_readable_log_ends_with_a_summary() {
    let out = Desk::new().run(&["sim", "knockback"]).ok().out;
    assert_says(&out, &["player → medusa", "90 ticks (1.50 s): no outcome", "Damage dealt: 20"]);
}

#[test]
fn a_recording_plays_back_under_its_own_tuning_whatever_the_config_says_now() {
    let desk = Desk::new();
    desk.write("config/player.json", r#"{"knockback": 3}"#);
    let record = ["sim", "menagerie", "--json", "--ticks", "300", "--record", "ma partie é.json"];
    let live = desk.run(&[&record[..], &["--set", "enemies.shade.touch=null"]].concat()).ok();
    desk.write("config/player.json", r#"{"knockback": 9, "speed": 1}"#);
    let played = desk.run(&["sim", "ma partie é.json", "--json"]).ok();
    assert_eq!(played.out, live.out);
    assert_says(&played.err, &["matches its hashes through tick 300"]);
}

#[test]
fn a_replay_under_other_rules_names_the_first_tick_that_differs() {
    let desk = Desk::new();
    let lines = desk.run(&["sim", "knockback", "--json", "--record", "r.json"]).ok().lines();
    let first_push = &lines.iter().find(|line| line["event"] == "knockback").unwrap()["tick"];
    desk.write("r.json", desk.read("r.json").replace("\"stagger\": 0.25", "\"stagger\": 0.3"));
    let ran = desk.run(&["sim", "r.json"]);
    assert_eq!(ran.code, 1);
    assert_says(&ran.err, &[&format!("departs from its recording at tick {first_push}:")]);
}

#[test]
fn record_replaces_nothing_unless_forced_and_leaves_nothing_else_behind() {
    let desk = Desk::new();
    desk.write("s.json", SHOT);
    desk.run(&["sim", "s.json", "--record", "s.json"]).refused(&["already exists", "--force"]);
    desk.run(&["sim", "s.json", "--record", "no/r.json"]).refused(&["folder does not exist"]);
    desk.run(&["sim", "s.json", "--record", "."]).refused(&["a folder"]);
    desk.run(&["sim", "nothing", "--record", "r.json"]).refused(&["no such file"]);
    assert_eq!(desk.read("s.json"), SHOT);
    desk.run(&["sim", "s.json", "--record", "s.json", "--force"]).ok();
    assert!(desk.read("s.json").contains("\"hashes\""));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let desk = Desk::new();
    let path = desk.write("r.json", "mine").path("r.json");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let ran = desk.run(&["sim", "knockback", "--record", "r.json", "--force"]);
    assert_eq!((ran.code, &*desk.read("r.json")), (2, "mine"));
}

#[test]
fn a_closed_pipe_ends_quietly_but_hides_no_failure_and_loses_no_replay() {
    let desk = Desk::new();
    desk.write("long.json", r#"{"ticks": 5000}"#);
    desk.write("false.json", r#"{"ticks": 5000, "expect": [{"outcome": "victory"}]}"#);
    let unread = |args: &[&str]| {
        let mut command = desk.command(&[&["sim", "--trace", "--json"], args].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), output.stderr.is_empty())
    };
    assert_eq!(unread(&["long.json"]), (0, true));
    assert_eq!(unread(&["false.json"]), (1, false));
    assert_eq!(unread(&["long.json", "--record", "r.json"]), (0, true));
    assert_says(&desk.run(&["sim", "r.json"]).ok().err, &["through tick 5000"]);
}

#[test]
fn init_writes_the_defaults_and_never_over_a_designers_file() {
    let desk = Desk::new();
    desk.run(&["init", "mes réglages/v1"]).ok();
    for section in Section::VARIANTS {
        let written = desk.read(&format!("mes réglages/v1/{}", section.file_name()));
        assert_eq!(written, section.default_text());
        assert!(
            desk.path(format!("mes réglages/v1/schemas/{}.schema.json", section.key())).exists()
        );
    }
    desk.write("mine/enemies.json", "// Mine.\n{}");
    desk.run(&["init", "mine"]).refused(&["enemies.json", "--force"]);
    assert_eq!(fs::read_dir(desk.path("mine")).unwrap().count(), 1);
    desk.run(&["init", "mine", "--force"]).ok();
    assert_eq!(desk.read("mine/enemies.json"), Section::Enemies.default_text());
}

#[test]
fn init_resets_a_config_folder_that_does_not_parse() {
    let desk = Desk::new();
    desk.write("config/combat.json", r#"{"stagger": "#);
    desk.run(&["init", "config"]).refused(&["combat.json", "--force"]);
    desk.run(&["init", "config", "--force"]).ok();
    assert_eq!(desk.read("config/combat.json"), Section::Combat.default_text());
}

#[test]
fn init_copies_the_tuning_in_force() {
    let desk = Desk::new();
    desk.write("config/enemies.json", r#"{"zeus": null}"#);
    desk.run(&["init", "copy", "--set", "combat.stagger=0.4"]).ok();
    assert_eq!(
        desk.read("copy/combat.json"),
        Section::Combat.default_text().replace("0.25", "0.4")
    );
    assert!(!desk.run(&["list", "--config", "copy"]).ok().out.contains("duel-zeus"));
}

#[test]
fn every_listed_scenario_opens_and_a_designers_kind_gets_a_duel() {
    let desk = Desk::new();
    desk.write(
        "config/enemies.json",
        r#"{"géant": {"health": 9, "radius": 1, "mass": 1, "speed": 1}}"#,
    );
    let list = desk.run(&["list"]).ok().out;
    let names: Vec<&str> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(["arena", "duel-medusa", "duel-géant"].iter().all(|name| names.contains(name)));
    for name in names {
        let ran = desk.run(&["sim", name, "--json", "--ticks", "0"]);
        assert_eq!(ran.lines().last().map(|end| &end["ticks"]), Some(&json!(0)), "{}", ran.err);
    }
}

#[test]
fn bench_times_the_second_half() {
    let desk = Desk::new();
    let report = desk.run(&["bench", "knockback", "--json"]).ok().lines().remove(0);
    assert_eq!((&report["ticks_timed"], &report["enemies"]), (&json!(45), &json!(2)));
    assert!(report["median_ms"].as_f64().unwrap() <= report["p99_ms"].as_f64().unwrap());
    desk.write("none.json", r#"{"ticks": 0}"#)
        .run(&["bench", "none.json"])
        .refused(&["nothing to time"]);
}
