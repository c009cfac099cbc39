//! Fights that release 0.1.0 recorded, with all that it printed of them. They play the same for ever.

use std::{collections::BTreeSet, fs};

use agon::tuning::Layers;
use serde_json::Value;

use crate::desk::{Desk, project};

const FIGHTS: [&str; 6] = ["melee", "shots", "charges", "edits", "defeat", "waves"];

fn printed_then(fight: &str) -> Vec<Value> {
    let text = fs::read_to_string(project(&format!("tests/samples/pinned/{fight}.jsonl"))).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_hash_and_every_event_is_as_it_was() {
    for fight in FIGHTS {
        let replay = project(&format!("tests/samples/pinned/{fight}.json"));
        let lines = Desk::new().run(&["sim", replay.to_str().unwrap(), "--json"]).ok().lines();
        let then = printed_then(fight);
        assert_eq!(lines.len(), then.len(), "{fight}");
        for (mut now, then) in lines.into_iter().zip(then) {
            // The one key that has been added since.
            now.as_object_mut().unwrap().shift_remove("move");
            assert_eq!(now.to_string(), then.to_string(), "{fight}");
        }
    }
}

#[test]
fn between_them_they_have_every_weapon_item_and_attack_of_that_release() {
    let mut seen = BTreeSet::new();
    for fight in FIGHTS {
        let replay = fs::read_to_string(project(&format!("tests/samples/pinned/{fight}.json")));
        let replay: Value = replay.unwrap().parse().unwrap();
        let kind_of = |id: &Value| {
            let spawn = replay["spawns"].as_array().unwrap().iter().find(|it| it["id"] == *id);
            spawn.map_or(Value::Null, |it| it["kind"].clone())
        };
        for line in printed_then(fight) {
            let detail =
                [&line["weapon"], &line["item"], &kind_of(&line["source"])].map(Value::clone);
            for detail in detail.iter().filter_map(Value::as_str).chain([""]) {
                let heavy = if line["heavy"] == true { " heavy" } else { "" };
                seen.insert(format!(
                    "{} {detail}{heavy}",
                    line["event"].as_str().unwrap_or_default()
                ));
            }
        }
    }
    let rules = Layers::from_dir(&project("examples/config-0.1")).unwrap().compile().unwrap();
    let mut wanted = Vec::from_iter(["bomb", "trap", "gorgon"].map(|it| format!("itemUsed {it}")));
    wanted.extend(
        ["waveCleared ", "drop ", "pickup ", "retune ", "victory ", "defeat "].map(String::from),
    );
    for weapon in ["sword", "knife", "bow", "axe"] {
        wanted.extend([format!("swing {weapon}"), format!("swing {weapon} heavy")]);
    }
    for (name, kind) in rules.enemies.iter().filter(|(name, _)| &***name != "hoplite") {
        wanted.extend(kind.attacks.keys().map(|prefix| format!("{prefix}Windup {name}")));
        wanted.extend(kind.charge.iter().map(|_| format!("chargeRushStart {name}")));
        wanted.extend(kind.touch.iter().map(|_| format!("touchAttackHit {name}")));
    }
    wanted.retain(|it| !seen.contains(it));
    assert_eq!(wanted, [""; 0]);
}
