//! Prints the tables of docs/balance.md: a bot's results on the shipped tuning.
//!
//! `cargo run --release --example balance [-- trials cheap weapons attacks]`

use std::{collections::BTreeMap, sync::Arc};

use agon::{
    lab::{
        Measure, Pilot,
        experiment::{Estimate, Interval, Length, Series, playtest::Usage},
    },
    scenario::{Fight, Loader, Scenario, Tactic},
    tuning::{Layers, Name},
};
use serde_json::{Value, json};
use strum::VariantArray;

const BOSSES: [&str; 2] = ["cerberus", "zeus"];

/// The files as they are on the disk, so that an edit needs no new build.
fn loader() -> Loader {
    Loader { config: Layers::from_dir("config".as_ref()).unwrap(), settings: Vec::new() }
}

fn seeds() -> u32 {
    std::env::var("AGON_SEEDS").map_or(400, |it| it.parse().unwrap())
}

fn varied(scenario: &Scenario, settings: &str) -> Scenario {
    scenario.varied(&Vec::from_iter(settings.split(' ').map(|it| it.parse().unwrap()))).unwrap()
}

fn play(scenario: &Scenario) -> Series {
    let [series] = Series::play([scenario], Length::Seeds(seeds()), &|| {});
    series
}

fn shown(estimate: Option<Estimate>, scale: f64, digits: usize) -> String {
    let Some(Estimate { value, interval: Some(Interval { low, high }) }) = estimate else {
        return "–".into();
    };
    format!("{:.digits$} ({:.digits$}–{:.digits$})", value * scale, low * scale, high * scale)
}

fn share(part: usize, whole: usize) -> Option<Estimate> {
    let value = part as f64 / whole as f64;
    (whole > 0).then(|| Estimate { value, interval: Some(Interval::of_share(value, whole as f64)) })
}

fn table(header: &[String], rows: impl Iterator<Item = Vec<String>>) {
    println!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    rows.for_each(|row| println!("| {} |", row.join(" | ")));
    println!();
}

fn words(all: &[&str]) -> Vec<String> {
    all.iter().map(|&it| it.to_owned()).collect()
}

fn trials() {
    let trials = loader().open("assets/scenarios/trials.json").unwrap();
    let runs =
        ["bot.skill=0.9", "bot.skill=0.75", "bot.skill=0.75 player.knockback=0", "bot.skill=0.5"]
            .map(|it| (it, play(&varied(&trials, it))));
    let row = |(settings, series): &(&str, Series)| {
        let columns = [
            (Measure::WinRate, 100.0, 0),
            (Measure::TimeToKill, 1.0, 0),
            (Measure::DamageTaken, 1.0, 0),
            (Measure::PushShare, 100.0, 1),
        ];
        let figures =
            columns.map(|(measure, scale, digits)| shown(series.estimate(measure), scale, digits));
        [format!("`{settings}`")].into_iter().chain(figures).collect()
    };
    table(
        &words(&["Settings", "Won, %", "Seconds to win", "Damage taken", "Slams and lava, %"]),
        runs.iter().map(row),
    );
    let lost =
        Vec::from_iter(runs[1].1.0.iter().filter(|it| it.read(Measure::WinRate) == Some(0.0)));
    let row = |(number, wave): (u32, &agon::sim::Wave)| {
        let deaths = lost.iter().filter(|it| it.read(Measure::Wave) == Some(number.into())).count();
        vec![
            format!("{number}. {}", wave.title.as_deref().unwrap_or_default()),
            deaths.to_string(),
            shown(share(deaths, lost.len()), 100.0, 0),
        ]
    };
    table(&words(&["Wave", "Deaths", "Share, %"]), (1..).zip(trials.setup.waves.iter()).map(row));
}

/// A duel with one upgraded weapon and no items, played to its end.
fn duel(kind: &str, weapon: &Name, bot: &str) -> Scenario {
    let duel = loader().built_in(&format!("duel-{kind}")).unwrap();
    let bare = duel
        .edited(|file| (file.ticks, file.player.items) = (None, Some(BTreeMap::new())))
        .unwrap();
    varied(&bare, &format!("bot.weapon={weapon} {bot}"))
}

fn cheap(weapons: &[Name]) {
    let header = Vec::from_iter(
        ["Won, %".to_owned()].into_iter().chain(weapons.iter().map(Name::to_string)),
    );
    let rows = BOSSES
        .into_iter()
        .flat_map(|boss| Tactic::VARIANTS.iter().map(move |it| (boss, it)))
        .map(|(boss, tactic)| {
            let won = |weapon| {
                shown(
                    play(&duel(boss, weapon, &format!("bot.tactic={tactic}")))
                        .estimate(Measure::WinRate),
                    100.0,
                    0,
                )
            };
            [format!("{boss}, {tactic}")].into_iter().chain(weapons.iter().map(won)).collect()
        });
    table(&header, rows);
}

fn best_weapons(weapons: &[Name]) {
    let river = json!([[0, -5, 3, 5]]);
    let packs: [(&str, u32, &Value); 8] = [
        ("shade", 3, &json!([])),
        ("hound", 5, &json!([])),
        ("skeleton", 9, &json!([])),
        ("hoplite", 4, &json!([])),
        ("boar", 1, &json!([])),
        ("ranged_skeleton", 1, &json!([])),
        ("cyclops", 1, &json!([])),
        ("ranged_skeleton", 3, &river),
    ];
    let header = Vec::from_iter(
        ["Seconds to win".to_owned()].into_iter().chain(weapons.iter().map(Name::to_string)),
    );
    let rows = packs.into_iter().map(|(kind, count, lava)| {
        let seconds = |weapon| {
            let fight = json!({
                "bot": {"skill": 0.75, "weapon": weapon},
                "arena": {"size": [18, 10], "hazards": lava},
                "player": {"at": [-4, 0], "upgraded": true, "items": {}},
                "spawns": [{"kind": kind, "at": [5, 0], "count": count}],
            });
            let series = play(&loader().parse("pack", fight.to_string().as_bytes()).unwrap());
            shown(series.estimate(Measure::TimeToKill), 1.0, 1)
        };
        let name = format!("{count} × {kind}{}", if *lava == river { ", across lava" } else { "" });
        [name].into_iter().chain(weapons.iter().map(seconds)).collect()
    });
    table(&header, rows);
}

fn attacks() {
    let trials = loader().open("assets/scenarios/trials.json").unwrap();
    let [fair, best] = [0.75, 1.0].map(|skill| {
        let (scenario, mut all) =
            (varied(&trials, &format!("bot.skill={skill}")), Usage::default());
        for seed in 0..seeds() {
            let scenario = Arc::new(scenario.reseeded(seed));
            let (mut pilot, mut fight, mut usage) =
                (Pilot::of(&scenario), Fight::new(scenario), Usage::default());
            while fight.sim.outcome().is_none() && fight.sim.now().0 < trials.ticks().0 {
                fight.step(&pilot.inputs(&fight.sim));
                usage.write(&fight.sim);
            }
            all.merge(usage);
        }
        all.attacks
    });
    let rows = fair.iter().map(|(key, uses)| {
        let landed = [Some(uses), best.get(key)].map(|it| {
            shown(
                it.and_then(|it| share(it.landed as usize, (it.landed + it.avoided) as usize)),
                100.0,
                0,
            )
        });
        [format!("{} `{}`", key.0, key.1), uses.begun.to_string()]
            .into_iter()
            .chain(landed)
            .collect()
    });
    table(&words(&["Attack", "Begun", "Landed at skill 0.75, %", "At skill 1, %"]), rows);
}

fn main() {
    let wanted = |name: &str| std::env::args().len() == 1 || std::env::args().any(|it| it == name);
    let weapons = Vec::from_iter(loader().rules().unwrap().weapons.keys().cloned());
    wanted("trials").then(trials);
    wanted("cheap").then(|| cheap(&weapons));
    wanted("weapons").then(|| best_weapons(&weapons));
    wanted("attacks").then(attacks);
}
