//! The example scenarios and the docs' own JSON, and the promise that they rest on.

use std::{fs, path::Path, path::PathBuf};

use agon::scenario::{Fight, Loader, Scenario, Verdict};

use crate::scene::*;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn assert_meets_its_expectations(scenario: std::sync::Arc<Scenario>) {
    assert!(!scenario.file.expect.is_empty(), "{} expects nothing", scenario.name);
    let mut pilot = agon::lab::Pilot::of(&scenario);
    let (mut fight, mut verdict) =
        (Fight::new(scenario.clone()), Verdict::new(&scenario.file.expect));
    verdict.watch(&fight.sim);
    for _ in 0..scenario.ticks().0 {
        fight.step(&pilot.inputs(&fight.sim));
        verdict.watch(&fight.sim);
    }
    assert_eq!(verdict.failures(&fight.sim), [""; 0], "{}", scenario.name);
}

#[test]
fn every_example_scenario_passes() {
    let files = files_under(Path::new("examples/scenarios"));
    assert!(files.len() >= 18);
    for path in files {
        assert_meets_its_expectations(Loader::default().open(path.to_str().unwrap()).unwrap());
    }
}

fn json_blocks<const N: usize>(page: &str) -> [Value; N] {
    let blocks = page.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    Vec::from_iter(blocks.map(|text| serde_json::from_str(text).unwrap())).try_into().unwrap()
}

#[test]
fn the_pike_and_the_boss_of_the_docs_work_as_told() {
    let [weapons, enemies, scene] = json_blocks(include_str!("../../docs/moves.md"));
    let scene = patched(scene, json!({"tuning": {"weapons": weapons, "enemies": enemies}}));
    assert_meets_its_expectations(
        Loader::default().parse("docs", scene.to_string().as_bytes()).unwrap(),
    );
}

#[test]
fn the_new_enemy_of_the_docs_works_as_told() {
    let [body, attack, scene] = json_blocks(include_str!("../../docs/new-enemy.md"));
    let scene = patched(scene, json!({"tuning": {"enemies": patched(body, attack)}}));
    assert_meets_its_expectations(
        Loader::default().parse("docs", scene.to_string().as_bytes()).unwrap(),
    );
}

#[test]
fn the_manual_lists_every_event() {
    let page = include_str!("../../docs/rules.md");
    for name in <agon::sim::What as strum::VariantNames>::VARIANTS {
        assert!(*name == "attack" || page.contains(&format!("`{name}`")), "{name} is missing");
    }
}

#[test]
fn no_rule_names_a_kind() {
    let kinds = roster();
    for path in files_under(Path::new("src/sim")) {
        for line in fs::read_to_string(&path).unwrap().to_lowercase().lines() {
            let mut words = line.split("//").next().unwrap().split(|c: char| !c.is_alphabetic());
            let named = words.find(|word| kinds.iter().any(|kind| kind == word));
            assert_eq!(named, None, "in {}: {line}", path.display());
        }
    }
}
