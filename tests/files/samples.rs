//! Files of format version 1 open whole. The samples stand for files that designers have saved, so
//! never edit them: when one stops opening, it is the code that has to change.

use std::{fs, sync::Arc};

use agon::{
    json::{Document, pretty},
    scenario::{Loader, Scenario},
    sim::Tick,
    tuning::{Layers, Section},
};
use serde_json::Value;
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
