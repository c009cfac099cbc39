//! `compare`, `sweep` and `check`, run as a designer runs them.

use serde_json::json;

use crate::desk::{Desk, Ran, assert_says};

fn agon(desk: &Desk, args: &str) -> Ran {
    desk.run(&Vec::from_iter(args.split(' ')))
}

#[test]
fn compare_measures_both_takes_and_names_the_first_difference() {
    let desk = Desk::new();
    let args = "compare knockback --with player.knockback=4 player.attack=11 --json";
    let report = agon(&desk, args).ok().lines().remove(0);
    let slide = |side: &str| (report["measures"][0][side].as_f64().unwrap() * 1000.0).round();
    assert_eq!((slide("base"), slide("changed")), (799.0, 1598.0));
    assert_eq!(report["first_difference"], 28);
    assert_eq!(report["changed"]["state"]["actors"]["medusa"]["health"], 139);
    let idle = agon(&desk, "compare knockback --with enemies.zeus.mass=2").ok();
    assert_says(&idle.out, &["is the same"]);
}

#[test]
fn names_stay_text_in_pictures() {
    let desk = Desk::new();
    let scenario = json!({"title": "<script>&", "ticks": 30, "spawns": [{"id": "</text><b>", "kind": "shade", "at": [3, 0]}]});
    desk.write("s.json", scenario.to_string());
    for command in ["compare s.json --with player.speed=1", "sweep s.json"] {
        agon(&desk, &format!("{command} --svg out.svg")).ok();
        let svg = desk.read("out.svg");
        assert!(
            svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains("<b>")
        );
    }
}

#[test]
fn a_sweep_counts_what_a_script_does_at_each_value() {
    let desk = Desk::new();
    let scenario = json!({
        "ticks": 50,
        "tuning": {"player": {"knockback": 0, "attack": 100}},
        "player": {"weapon": "knife"},
        "spawns": [{"kind": "shade", "at": [1.2, 0], "ai": false}],
        "script": [{"tick": 6, "do": "attack", "every": 30}],
    });
    desk.write("s.json", scenario.to_string());
    let vary = "player.damage_multiplier=0.05:0.15:0.05";
    agon(&desk, &format!("sweep s.json --seeds 2 --vary {vary} --csv out.csv")).ok();
    let csv = desk.read("out.csv");
    let rows: Vec<String> =
        csv.lines().map(|row| row.split(',').take(5).collect::<Vec<_>>().join(" ")).collect();
    // 7, 14 and 21 a stab, against 20 health.
    assert_eq!(
        rows,
        [
            "player.damage_multiplier runs wins win_rate time_to_kill_mean",
            "0.05 2 0 0 ",
            "0.1 2 2 1 0.6",
            "0.15 2 2 1 0.1"
        ]
    );
}

#[test]
fn a_sweep_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let results = [1, 5].map(|threads| {
        let grid = "--vary player.knockback=1:3:1 --vary combat.damping=4:5:1";
        let flags = format!("--skill 0.5 --seeds 4 --threads {threads} --csv o.csv --svg o.svg");
        let table = agon(&desk, &format!("sweep duel-zeus {grid} {flags}")).ok().out;
        assert_eq!(table.lines().filter(|it| it.starts_with(['1', '2', '3'])).count(), 6);
        [table, desk.read("o.csv"), desk.read("o.svg")]
    });
    assert!(results[0] == results[1]);
}

#[test]
fn bad_experiments_are_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("mine.csv", "precious");
    let cases = [
        ("compare knockback --with player.knockbak=4", "did you mean `knockback`"),
        ("sweep arena --vary combat.stagger=0.2:-0.2:-0.1", "combat.stagger: -0.1"),
        ("sweep arena --vary combat.stagger=0:1:0", "never gets"),
        ("sweep arena --vary combat.stagger=0:1", "FROM:TO:STEP"),
        ("sweep arena --vary combat.damping=0:1:0.0000001", "at most 10000"),
        ("sweep arena --vary combat.damping=0:200:1 --vary player.speed=0:100:1", "at most 10000"),
        ("sweep arena --seeds 2000000", "at most 1000000"),
        ("sweep arena --skill 2", "--skill"),
        ("sweep arena --skill nan", "--skill"),
        ("sweep arena --weapon swrod", "did you mean `sword`"),
        ("sweep arena --reaction 250", "did you mean 0.25"),
        ("sweep arena --vary bot.reaction=0.25,250", "did you mean 0.25"),
        ("sweep arena --vary bot.tactic=mash,kyte", "did you mean `kite`"),
        ("sweep arena --vary bot.skil=1", "did you mean `skill`"),
        ("sweep arena --vary player.speed=1,,2", "A,B,C"),
        ("sweep arena --precision 0", "0.5 to 50 points"),
        ("sweep arena --measure slides", "first_slide"),
        ("solve knockback --vary player.knockback=1:5:1 --for first_slide=1", "PATH=FROM:TO"),
        ("solve knockback --vary player.knockback=-1:5 --for first_slide=1", "negative"),
        ("solve knockback --vary player.knockback=1:5 --for win_rate=50", "0.5 or 50%"),
        ("compare knockback --with bot.skill=1", "no bot"),
        ("report nowhere", "cannot read"),
        ("table --csv mine.csv", "already exists"),
        ("play knockback --attempt 3", "attempt"),
        ("sweep arena --csv mine.csv", "already exists"),
    ];
    for (args, cause) in cases {
        agon(&desk, args).refused(&[cause]);
    }
    assert_eq!(desk.read("mine.csv"), "precious");
}

#[test]
fn check_warns_without_failing_unless_strict_and_names_every_bad_scenario() {
    let desk = Desk::new();
    let warned = agon(&desk, "check --set player.knockback=1").ok();
    assert_says(&warned.out, &["warning: enemies.shade.touch"]);
    assert_eq!(agon(&desk, "check --strict --set player.knockback=1").code, 1);
    let ran = agon(&desk, "check one.json arena two.json");
    assert_eq!(ran.code, 2);
    assert_says(&ran.err, &["one.json", "two.json"]);
}

fn csv_rows(desk: &Desk, name: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    csv::Reader::from_reader(desk.read(name).as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_sweep_says_when_it_is_noise_and_keeps_its_old_columns_first() {
    let desk = Desk::new();
    desk.write("s.json", json!({"bot": {"skill": 0.3}, "tuning": {"enemies": {"skeleton": {"health": 140}}}, "player": {"health": 20, "items": {}}, "spawns": [{"kind": "skeleton", "at": [2.5, 0], "count": 4}]}).to_string());
    let noise = agon(
        &desk,
        "sweep s.json --precision 10 --vary player.knockback=2:2.003:0.001 --csv o.csv --svg o.svg",
    )
    .ok();
    for text in [&noise.out, &desk.read("o.svg")] {
        assert_says(text, &["cannot be told apart by win rate", "95% interval"]);
    }
    let header = desk.read("o.csv").lines().next().unwrap().to_owned();
    assert!(
        header.contains(",wave_min,wave_max,win_rate_low,win_rate_high,unfinished,"),
        "{header}"
    );
    for row in csv_rows(&desk, "o.csv") {
        let [low, rate, high] =
            ["win_rate_low", "win_rate", "win_rate_high"].map(|it| row[it].parse::<f64>().unwrap());
        assert!(low < rate && rate < high && (high - rate).max(rate - low) <= 0.101, "{row:?}");
    }
    let real =
        agon(&desk, "sweep s.json --seeds 60 --vary bot.skill=0,1 --vary bot.tactic=fair --json")
            .ok()
            .lines();
    assert_eq!(
        (real.len(), &real[0]["points"][1]["values"]),
        (1, &json!({"bot.skill": 1, "bot.tactic": "fair"}))
    );
    assert!(!real[0]["cannot_be_told_apart_by"].to_string().contains("win_rate"));
}

#[test]
fn a_fight_is_played_to_its_outcome_unless_its_file_has_a_length() {
    let desk = Desk::new();
    let mut fight = json!({"bot": {"weapon": "axe"}, "player": {"invulnerable": true}, "spawns": [{"kind": "medusa", "at": [5, 0], "count": 3}]});
    desk.write("open.json", fight.to_string());
    fight["ticks"] = 300.into();
    desk.write("short.json", fight.to_string());
    let counts = |args: &str| {
        let point =
            agon(&desk, &format!("sweep {args} --seeds 3 --json")).ok().lines().remove(0)["points"]
                [0]
            .take();
        [point["wins"].clone(), point["unfinished"].clone()]
    };
    assert_eq!([counts("open.json"), counts("short.json")], [[3, 0], [0, 3]]);
    assert_eq!(
        counts(
            "duel-skeleton --skill 1 --set enemies.skeleton.health=3000 --set player.health=9999"
        ),
        [3, 0]
    );
    assert_says(
        &agon(&desk, "sweep short.json --seeds 3").ok().out,
        &["3 fights had no outcome within the file's 300 ticks"],
    );

    // `sim` gives the bot the same weapon, and its replay keeps that.
    assert_says(&agon(&desk, "sim short.json --record r.json").ok().out, &["(Axe "]);
    assert_says(&agon(&desk, "sim r.json").ok().out, &["(Axe "]);
}

#[test]
fn compare_lets_a_bot_play_both_sides_and_stops_where_recorded_inputs_do_not_fit() {
    let desk = Desk::new();
    desk.write("s.json", json!({"ticks": 2400, "bot": {}, "player": {"items": {}}, "spawns": [{"kind": "skeleton", "at": [4, 0], "count": 6}]}).to_string());
    let report = agon(&desk, "compare s.json --with player.attack=30 --seeds 30 --json")
        .ok()
        .lines()
        .remove(0);
    let time = report["measures"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["key"] == "time_to_kill")
        .unwrap();
    let [low, change, high] = ["low", "difference", "high"].map(|it| time[it].as_f64().unwrap());
    assert!(low < change && change < high && high < 0.0 && report["runs"] == 30, "{time}");
    assert_says(
        &agon(&desk, "compare s.json --with enemies.zeus.mass=2 --seeds 5").ok().out,
        &["cannot be told apart"],
    );

    let recorded = agon(&desk, "sim s.json --record r.json --json").ok().lines().pop().unwrap();
    let report =
        agon(&desk, "compare r.json --with player.attack=30 --json").ok().lines().remove(0);
    assert_eq!(
        (&report["base"]["hash"], &report["changed"]["outcome"]),
        (&recorded["hash"], &json!(null))
    );
    assert_eq!(report["changed"]["ticks"], report["inputs_fit_until"]);
    let text = agon(&desk, "compare r.json --with player.attack=30").ok().out;
    assert_says(
        &text,
        &[&format!("stop fitting the fight on tick {}: skeleton#", report["inputs_fit_until"])],
    );
    assert!(!text.contains("Outcome"));
}

#[test]
fn compare_sees_a_difference_however_far_off_and_in_however_large_a_crowd() {
    let desk = Desk::new();
    let spawns = json!([{"kind": "shade", "at": [0, 0], "count": 300, "ai": false}, {"kind": "boar", "at": [40, 0]}]);
    desk.write(
        "s.json",
        json!({"ticks": 20, "arena": {"size": [100, 100]}, "spawns": spawns}).to_string(),
    );
    assert_says(
        &agon(&desk, "compare s.json --with enemies.boar.speed=3").ok().out,
        &["first differ on tick 1."],
    );
    assert_says(
        &agon(&desk, "compare s.json --with enemies.boar.health=3").ok().out,
        &["other health"],
    );
}

#[test]
fn solve_prints_a_setting_that_works_or_fails_with_the_nearest() {
    let desk = Desk::new();
    let ran = agon(&desk, "solve knockback --vary player.knockback=1:5 --for first_slide=1").ok();
    let again = agon(&desk, &format!("sweep knockback --json {}", ran.out.lines().last().unwrap()))
        .ok()
        .lines();
    assert!(
        (again[0]["points"][0]["measures"]["first_slide"]["value"].as_f64().unwrap() - 1.0).abs()
            < 0.001
    );
    let short =
        agon(&desk, "solve knockback --vary player.knockback=1:2 --for first_slide=1 --json");
    assert_eq!(
        (short.code, &short.lines()[0]["value"], &short.lines()[0]["reached"]),
        (1, &json!(2), &json!(false))
    );

    let whole = |threads| {
        let flags = format!("--skill 0.9 --for time_to_kill=6 --json --threads {threads}");
        agon(&desk, &format!("solve duel-skeleton --vary enemies.skeleton.health=10:900 {flags}"))
            .ok()
            .lines()
    };
    let found = whole(1);
    assert!(
        found == whole(3)
            && found[0]["value"].is_u64()
            && (found[0]["result"].as_f64().unwrap() - 6.0).abs() < 0.4
    );
}

#[test]
fn the_table_is_what_the_rules_do_and_names_stay_text() {
    let desk = Desk::new();
    desk.write(
        "config/enemies.json",
        json!({"+cmd": {"health": 45, "radius": 0.4, "mass": 0.5, "speed": 1, "shield": {}}})
            .to_string(),
    );
    let table = agon(&desk, "table --json --csv t.csv --set player.knockback=3").ok().lines();
    let row = |kind: &str| {
        let mut all = table[0]["matchups"].as_array().unwrap().iter();
        all.find(|it| it["weapon"] == "knife" && it["move"] == "light" && it["kind"] == kind)
            .unwrap()
    };
    let numbers = |it: &serde_json::Value| {
        ["damage", "slide", "advantage", "hits_to_kill"].map(|key| it[key].as_f64().unwrap())
    };
    // 14 a stab; 6 m/s for 15 ticks; and a cooldown of 30 ticks against a stagger of 15.
    assert_eq!(numbers(row("+cmd")), [14.0, 0.8388, -14.0, 4.0]);
    assert_eq!(numbers(row("medusa"))[2], -8.0);
    assert_eq!((table.len(), &table[0]["tuning"]["player"]["knockback"]), (1, &json!(3)));
    let mut moves = table[0]["moves"].as_array().unwrap().iter();
    let swing = moves.find(|it| it["owner"] == "skeleton" && it["move"] == "meleeAttack").unwrap();
    assert_eq!([&swing["startup"], &swing["active"], &swing["cooldown"]], [30, 1, 90]);
    assert!(csv_rows(&desk, "t.csv").iter().any(|it| it["against"] == "'+cmd"));
    agon(&desk, "table --csv t.csv").ok();
}

#[test]
fn a_bots_duel_is_recorded_to_its_outcome_and_reported_at_that_time() {
    let desk = Desk::new();
    let end = |args| agon(&desk, args).ok().lines().pop().unwrap();
    let won = end("sim duel-boar --skill 0.9 --json --record won.json");
    let long = end("sim duel-boar --skill 0.9 --json --record long.json --ticks 3000");
    assert_eq!((&won["outcome"], &long["ticks"]), (&json!("victory"), &json!(3000)));
    let attempts = end("report won.json long.json --json")["attempts"].take();
    assert_eq!([&attempts[0]["ticks"], &attempts[1]["ticks"]], [&won["ticks"]; 2]);
}

#[test]
fn past_the_speed_cap_solve_names_the_value_that_first_reaches_it() {
    let ran = agon(
        &Desk::new(),
        "solve knockback --vary player.knockback=1:100 --for first_slide=50 --json",
    );
    let answer = ran.lines().remove(0);
    // The shade, of mass 0.35, is at the cap from 4.2.
    assert!(
        answer["reached"] == false && (4.2..8.0).contains(&answer["value"].as_f64().unwrap()),
        "{answer}"
    );
}

#[test]
fn a_move_that_does_no_damage_has_zero_and_not_minus_zero() {
    let table = agon(&Desk::new(), "table").ok().out;
    assert!(table.contains("howlAttack") && !table.split_whitespace().any(|it| it == "-0"));
}
