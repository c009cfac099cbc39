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
        assert_eq!(table.lines().count(), 9);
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
