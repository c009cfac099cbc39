//! `agon report`, on replays that are made here.

use std::sync::Arc;

use agon::{
    json::pretty,
    lab::{Run, Timeline},
    sim::{Action, Command, Tick},
};
use serde_json::{Value, json};

use crate::desk::{Desk, project, scenario};

const KIND: &str = "<b>ogre<i>";

/// A run in which the first wave is won; the second is lost, retried and lost again; and then won.
fn three_attempts() -> Value {
    let attack = json!({"kind": "melee", "weapon": {"name": "Club", "damage": 40, "windup": 0.5}, "range": 2, "cooldown": 1});
    let ogre =
        json!({"health": 10, "radius": 0.4, "mass": 1, "speed": 3, "attacks": {"smash": attack}});
    let wave = json!({"spawns": [{"kind": KIND, "at": [3, 0]}]});
    let fight = json!({"title": "<script>alert(1)</script>", "tuning": {"enemies": {KIND: ogre}}, "waves": [wave, wave]});
    let mut run = Run::after(Vec::new(), scenario(fight.to_string()));
    let play = |run: &mut Run, fights: bool, until: fn(&Timeline) -> bool| {
        while !until(run.timeline()) {
            // It lets the first blow land.
            let hurt = run.timeline().sim().player().vitals.health < 100;
            run.record(&Vec::from_iter((fights && hurt).then(|| Command::press(Action::Attack))));
        }
    };
    play(&mut run, true, |it| it.sim().waves().started == 2);
    let second: Tick = run.timeline().now();
    for fights in [false, false, true] {
        run.seek(second);
        play(&mut run, fights, |it| it.sim().outcome().is_some());
    }
    let attempts = run.records().attempts();
    let (last, earlier): (&Arc<_>, _) = attempts.split_last().unwrap();
    pretty(&last.replay(earlier)).parse().unwrap()
}

fn report(desk: &Desk) -> Value {
    let mut lines = desk.run(&["report", "runs", "--json", "--html", "r.html"]).ok().lines();
    assert_eq!(lines.len(), 1);
    lines.remove(0)
}

fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn every_attempt_counts_and_what_a_retry_inherits_counts_once() {
    let desk = Desk::new();
    let report = report(desk.write("runs/a.json", three_attempts().to_string()));
    assert_eq!(column(&report["attempts"], "outcome"), ["defeat", "defeat", "victory"]);
    assert_eq!(column(&report["deaths"], "attempt"), [1, 2]);
    let death = &report["deaths"][0];
    assert_eq!([&death["file"], &death["by"], &death["attack"]], ["runs/a.json", KIND, "smash"]);
    assert_eq!((&death["wave"], &death["at"]), (&json!(2), &json!([0.0, 0.0])));
    assert_eq!(
        [column(&report["waves"], "attempts"), column(&report["waves"], "damage")],
        [[1, 3], [40, 120]]
    );
    let smash = &report["attacks"][0];
    assert_eq!(
        [&smash["landed"], &smash["avoided"], &smash["damage"], &smash["deaths"]],
        [5, 0, 160, 2]
    );
    assert!(report["used"]["Sword: light"].as_u64() > Some(1));
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_the_page_and_in_its_commands() {
    let (desk, name) = (Desk::new(), "runs/it's <img src=x> $(touch gone).json");
    let report = report(desk.write(name, three_attempts().to_string()));
    let page = desk.read("r.html");
    assert!(["&lt;b&gt;ogre", "&lt;img src", "&lt;script&gt;"].iter().all(|it| page.contains(it)));
    assert!(!["<script", "<img", "<b>ogre", "http"].iter().any(|it| page.contains(it)));
    let words = shlex::split(report["deaths"][1]["command"].as_str().unwrap()).unwrap();
    let tick = (report["deaths"][1]["tick"].as_u64().unwrap() - 90).to_string();
    assert_eq!(words, ["agon", "play", name, "--attempt", "2", "--tick", &tick]);
}

#[test]
fn a_damaged_file_is_skipped_and_one_that_departs_gives_only_what_it_recorded() {
    let (desk, good) = (Desk::new(), three_attempts());
    let mut stronger = good.clone();
    stronger["replay"]["tuning"]["enemies"][KIND]["attacks"]["smash"]["weapon"]["damage"] =
        100.into();
    let mut old: Value = std::fs::read_to_string(project("tests/samples/pinned/defeat.json"))
        .unwrap()
        .parse()
        .unwrap();
    desk.write("runs/old.json", old.to_string());
    old["replay"]["tuning"]["player"]["speed"] = 1.into();
    old["replay"]["tuning"]["difficulty"] = json!({"easy": 9, "normal": 9, "hard": 9});
    desk.write("runs/old-departs.json", old.to_string())
        .write("runs/deep/departs.json", stronger.to_string());
    desk.write("runs/cut.json", &good.to_string()[..900])
        .write("runs/scene.json", "{}")
        .write("runs/notes.txt", "-");
    let report = report(&desk);
    assert_eq!(
        column(&report["skipped"], "file"),
        ["runs/cut.json", "runs/old-departs.json", "runs/scene.json"]
    );
    // As they were recorded: in the second wave, not by the first blow.
    let deaths = &report["deaths"];
    assert_eq!(
        column(deaths, "file"),
        ["runs/deep/departs.json", "runs/deep/departs.json", "runs/old.json"]
    );
    assert_eq!((&deaths[0]["wave"], &deaths[0]["command"]), (&json!(2), &json!(null)));
    assert_eq!(desk.run(&["report", "runs/cut.json"]).code, 1);
}
