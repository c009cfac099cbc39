//! The goals of docs/balance.md, on a few seeds.

use std::sync::Arc;

use agon::{
    lab::{
        Measure,
        experiment::{Length, Series, playtest::Usage},
    },
    scenario::{Loader, Scenario, Tactic},
};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::{play, scene};

fn varied(name: &str, settings: &str) -> Scenario {
    let settings = Vec::from_iter(settings.split(' ').map(|it| it.parse().unwrap()));
    Loader::default().built_in(name).unwrap().varied(&settings).unwrap()
}

fn mean(scenario: &Scenario, seeds: u32, measure: Measure) -> f64 {
    let [series] = Series::play([scenario], Length::Seeds(seeds), &|| {});
    series.estimate(measure).map_or(f64::INFINITY, |it| it.value)
}

#[test]
fn skill_and_knockback_win_the_trials() {
    let won = |settings| mean(&varied("trials", settings), 40, Measure::WinRate);
    assert!(won("bot.skill=0.9") > 0.8);
    assert!(won("bot.skill=0.75") > 2.0 * won("bot.skill=0.75 player.knockback=0"));
    assert!(mean(&varied("trials", "bot.skill=0.75"), 4, Measure::PushShare) > 0.15);
    assert!(mean(&varied("trials", "bot.skill=0"), 4, Measure::Wave) < 6.0);
}

fn weapons() -> Vec<String> {
    Loader::default().rules().unwrap().weapons.keys().map(ToString::to_string).collect()
}

#[test]
fn no_cheap_tactic_beats_a_boss() {
    for boss in ["duel-cerberus", "duel-zeus"] {
        for (tactic, weapon) in Tactic::VARIANTS
            .iter()
            .flat_map(|it| weapons().into_iter().map(move |weapon| (*it, weapon)))
        {
            let duel = varied(boss, &format!("bot.tactic={tactic} bot.weapon={weapon}"));
            let bare = duel
                .edited(|file| (file.ticks, file.player.items) = (None, Some(Default::default())))
                .unwrap();
            let won = mean(&bare, 10, Measure::WinRate);
            assert!(
                if tactic == Tactic::Fair { won >= 0.5 } else { won <= 0.1 },
                "{boss}, {tactic}, {weapon}: {won}"
            );
        }
    }
}

#[test]
fn nor_does_a_blind_script_that_walks_an_octagon_and_mashes() {
    let ways = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    for boss in ["cerberus", "zeus"] {
        for (weapon, side, button) in weapons()
            .iter()
            .flat_map(|it| [(it, 8, "heavy"), (it, 15, "attack"), (it, 30, "heavy")])
        {
            let turns = (0..).zip(ways).map(|(turn, dir)| json!({"tick": 1 + turn * side, "do": "move", "dir": dir, "every": 8 * side}));
            let mashes = [button, "dash"].map(|it| json!({"tick": 1, "do": it, "every": 6}));
            let fight = scene(json!({
                "player": {"weapon": weapon, "upgraded": true, "items": {}},
                "spawns": [{"kind": boss, "at": [6, 1]}], "script": Vec::from_iter(turns.chain(mashes)),
            }));
            assert_eq!(mean(&fight, 1, Measure::WinRate), 0.0, "{boss}, {weapon}, {side}");
        }
    }
}

fn seconds_with(weapon: &str, kind: &str, count: u32, hazards: &Value) -> f64 {
    let fight = scene(json!({
        "bot": {"skill": 0.75, "weapon": weapon},
        "arena": {"size": [18, 10], "hazards": hazards},
        "player": {"at": [-4, 0], "upgraded": true, "items": {}},
        "spawns": [{"kind": kind, "at": [5, 0], "count": count}],
    }));
    mean(&fight, 40, Measure::TimeToKill)
}

#[test]
fn each_weapon_is_the_quickest_against_something() {
    for (best, kind, count, lava) in [
        ("sword", "skeleton", 9, json!([])),
        ("knife", "cyclops", 1, json!([])),
        ("bow", "ranged_skeleton", 3, json!([[0, -5, 3, 5]])),
        ("axe", "shade", 3, json!([])),
        ("spear", "ranged_skeleton", 1, json!([])),
    ] {
        let times = Vec::from_iter(
            weapons().into_iter().map(|it| (seconds_with(&it, kind, count, &lava), it)),
        );
        assert_eq!(times.iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1, best, "{times:?}");
    }
}

fn usage(skill: f32, seeds: u32) -> Usage {
    let (trials, mut all) =
        (varied("trials", &format!("bot.skill={skill} player.health=5000")), Usage::default());
    for seed in 0..seeds {
        let mut usage = Usage::default();
        play(&Arc::new(trials.reseeded(seed)), |sim, _| usage.write(sim));
        all.merge(usage);
    }
    all
}

#[test]
fn every_attack_is_used_in_the_trials_sometimes_lands_and_can_be_avoided() {
    let (poor, best) = (usage(0.1, 12), usage(1.0, 12));
    for (_, kind) in Loader::default().rules().unwrap().kinds() {
        for attack in kind.attacks.iter().filter(|it| it.band().is_some()) {
            let key = (kind.name.clone(), attack.name.clone());
            let (poor, best) = (poor.attacks[&key], best.attacks[&key]);
            assert!(
                poor.landed > 0 && best.avoided >= 2 * best.landed,
                "{key:?}: {poor:?}, {best:?}"
            );
        }
    }
}
