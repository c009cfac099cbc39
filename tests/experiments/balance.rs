//! The goals of docs/balance.md, on a few seeds.

use std::collections::BTreeMap;

use agon::{
    lab::{Measure, experiment::Bout},
    scenario::Loader,
    sim::{Stage, What},
};
use serde_json::{Value, json};

use crate::{play, scene};

fn trials(skill: f32, seeds: u32) -> Vec<Bout> {
    let bot = serde_json::from_value(json!({"skill": skill, "reaction": 0.25})).unwrap();
    let scenario =
        Loader::default().built_in("trials").unwrap().edited(|file| file.bot = Some(bot)).unwrap();
    (0..seeds).map(|seed| Bout::play(&scenario, seed)).collect()
}

#[test]
fn a_skilled_bot_wins_most_trials() {
    assert!(
        trials(0.9, 3).iter().filter(|run| run.read(Measure::TimeToKill).is_some()).count() >= 2
    );
}

#[test]
fn standing_and_swinging_loses_before_the_first_boss() {
    assert!(trials(0.0, 3).iter().all(|run| run.read(Measure::Wave) < Some(6.0)));
}

/// The ticks that a bot takes over a few fights with one weapon.
fn ticks_with(weapon: &str, upgraded: bool, kind: &str, count: u32, hazards: Value) -> u32 {
    let scenario = scene(json!({
        "ticks": 3000,
        "bot": {"skill": 0.75, "weapon": weapon},
        "arena": {"hazards": hazards},
        "player": {"at": [-4, 0], "weapon": weapon, "upgraded": upgraded, "items": {}},
        "spawns": [{"kind": kind, "at": [5, 0], "count": count}],
    }));
    (0..6).map(|seed| Bout::play(&scenario, seed).end.0).sum()
}

#[test]
fn each_weapon_is_the_quickest_against_something() {
    let fights = [
        ("sword", "hound", 5, json!([])),
        ("knife", "zeus", 1, json!([])),
        ("bow", "ranged_skeleton", 3, json!([[0, -7, 3, 7]])),
        ("axe", "ranged_harpy", 3, json!([])),
    ];
    for (best, kind, count, lava) in &fights {
        let weapons = fights.iter().map(|fight| fight.0);
        assert_eq!(
            weapons.min_by_key(|weapon| ticks_with(weapon, true, kind, *count, lava.clone())),
            Some(*best)
        );
    }
}

#[test]
fn each_heavy_is_worth_its_cooldown() {
    for (weapon, kind, count) in [
        ("sword", "skeleton", 8),
        ("knife", "cerberus", 1),
        ("bow", "skeleton", 8),
        ("axe", "skeleton", 12),
    ] {
        let [light, heavy] =
            [false, true].map(|upgraded| ticks_with(weapon, upgraded, kind, count, json!([])));
        assert!(heavy < light, "{weapon}: {heavy} ticks with its heavy, {light} without");
    }
}

/// For each attack of a kind that cannot die: how often it began, and how often it landed.
fn attempts(kind: &str, mut scenario: Value) -> BTreeMap<String, (u32, u32)> {
    scenario["ticks"] = json!(7200);
    scenario["spawns"] = json!([{"kind": kind, "at": [6, 1]}]);
    scenario["player"] = json!({"items": {}});
    scenario["tuning"] =
        json!({"player": {"health": 1e6, "knockback": 0}, "enemies": {kind: {"health": 1e6}}});
    let mut counts = BTreeMap::<String, (u32, u32)>::new();
    play(&scene(scenario), |sim, _| {
        for event in sim.events() {
            let (name, began) = match &event.what {
                What::Attack { prefix, stage: Stage::Windup { .. } } => (&**prefix, true),
                What::Attack { prefix, stage: Stage::Hit } => (&**prefix, false),
                What::ChargeStart => ("charge", true),
                What::TouchAttackHit => ("charge", false),
                _ => continue,
            };
            let count = counts.entry(name.to_owned()).or_default();
            *if began { &mut count.0 } else { &mut count.1 } += 1;
        }
    });
    counts
}

#[test]
fn every_attack_sometimes_lands_on_a_runner_and_a_good_bot_avoids_most() {
    // It never stops, and turns on rhythms that have nothing to do with the enemy's.
    let turns = [
        ([1, 0], 97),
        ([-1, 0], 101),
        ([0, 1], 179),
        ([0, -1], 173),
        ([1, -1], 251),
        ([-1, 1], 241),
    ];
    let script: Vec<Value> = turns
        .iter()
        .map(|(dir, every)| json!({"tick": every / 3, "do": "move", "dir": dir, "every": every}))
        .collect();
    for (name, kind) in &Loader::default().rules().unwrap().enemies {
        let runner = attempts(name, json!({"script": script}));
        let dodger = attempts(name, json!({"bot": {"skill": 1}}));
        assert_eq!(
            runner.len(),
            kind.attacks.len() + usize::from(kind.charge.is_some() || kind.touch.is_some()),
            "{name}"
        );
        assert!(runner.values().all(|&(_, landed)| landed > 0), "{name}: {runner:?}");
        assert!(
            kind.touch.is_some() || dodger.values().all(|&(began, landed)| 2 * landed < began),
            "{name}: {dodger:?}"
        );
    }
}
