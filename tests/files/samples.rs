//! Files of each format version open whole. The samples stand for files that designers have saved, so
//! never edit them: when one stops opening, it is the code that has to change.

use std::{fs, sync::Arc};

use agon::{
    json::{Document, pretty},
    scenario::{Draft, Loader, Scenario},
    sim::Tick,
    tuning::{Layers, Section},
};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::desk::{Desk, assert_says, project};

fn written(name: &str) -> Value {
    Document::read(&[], &project("tests/samples/v1").join(name)).unwrap().tree
}

fn open(name: &str) -> Arc<Scenario> {
    let bytes = fs::read(project("tests/samples/v1").join(name)).unwrap();
    Loader::default().parse(name, &bytes).unwrap()
}

/// Asserts that every value written was read. Later releases may add more.
#[track_caller]
fn assert_kept(written: &Value, read: &Value) {
    match written {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| assert_kept(it, &read[key])),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(n, it)| assert_kept(it, &read[n]))
        }
        _ => assert_eq!(written, read),
    }
}

fn as_read(scenario: &Scenario) -> Value {
    Document::parse("again", pretty(&scenario.file).as_bytes()).unwrap().tree
}

#[test]
fn a_config_folder() {
    let tuning =
        Layers::from_dir(&project("tests/samples/v1/config")).unwrap().compile().unwrap().tree();
    for section in Section::VARIANTS {
        assert_kept(&written(&format!("config/{}", section.file_name())), &tuning[section.key()]);
    }
}

#[test]
fn a_scenario_with_every_field() {
    let scenario = open("scenario.json");
    assert_kept(&written("scenario.json"), &as_read(&scenario));
    assert_eq!((scenario.setup.spawns.len(), scenario.setup.waves.len()), (7, 2));
}

#[test]
fn a_replay_with_its_tuning_inputs_and_hashes() {
    let (replay, written) = (open("replay.json"), written("replay.json"));
    assert_kept(&written, &as_read(&replay));
    assert_kept(&written["replay"]["tuning"], &replay.setup.rules.tree());
    let tape = replay.tape.as_ref().unwrap();
    let inputs: usize = (1..=90).map(|tick| tape.inputs(Tick(tick)).len()).sum();
    assert_eq!((tape.end(), inputs), (Tick(90), 8));
}

/// Release 0.1.0 recorded this fight of all thirteen kinds. A change that makes it depart makes
/// every designer's replays depart too, so it has to be worth that, and be in the changelog.
#[test]
fn a_released_replay_still_matches_its_hashes() {
    let path = project("tests/samples/menagerie-0.1.0.json");
    let ran = Desk::new().run(&["sim", path.to_str().unwrap()]).ok();
    assert_says(&ran.err, &["matches its hashes through tick 1800"]);
}

fn run_of_version_2() -> Value {
    Document::read(&[], &project("tests/samples/v2/replay.json")).unwrap().tree
}

/// The game saved it: a death, a take-over with an edit, a built layout, and a what-if.
#[test]
fn a_replay_of_version_2_with_its_attempts_and_its_draft() {
    let written = run_of_version_2();
    let replay = crate::desk::scenario(written.to_string());
    assert_kept(&written, &as_read(&replay));
    let departures = Vec::from_iter(replay.attempts.iter().map(|it| it.departure()));
    assert_eq!(departures, [None; 3]);
    let draft = Draft::recorded_in(&replay).unwrap();
    assert_eq!((draft.built, draft.edits.len(), draft.origin.name()), (true, 3, "duel-boar"));
}

#[test]
fn a_damaged_earlier_attempt_is_named() {
    for (key, value, code, words) in [
        ("hashes", json!(["00000000"]), 1, "attempt 1 departs from its recording"),
        ("shared", json!(9999), 2, "replay.earlier[0].shared"),
        ("attempt", json!(7), 2, "replay.earlier[0].attempt"),
        ("ticks", json!(4e9 as u32), 2, "replay.earlier[0].ticks"),
        ("tuning", json!({"player": {"mass": 0}}), 2, "replay.earlier[0].tuning.player.mass"),
        ("scenario", json!({"arena": 3}), 2, "replay.earlier[0].scenario.arena"),
    ] {
        let mut damaged = run_of_version_2();
        damaged["replay"]["earlier"][0][key] = value;
        let ran = Desk::new().write("r.json", damaged.to_string()).run(&["sim", "r.json"]);
        assert_eq!(ran.code, code, "{key}");
        assert_says(&ran.err, &[words]);
    }
}
