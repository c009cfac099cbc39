use std::{fs, path::Path};

use serde_json::{Value, json};

/// Runs the binary in a folder, and gives its exit code, stdout and stderr.
fn agon(dir: &Path, args: &str) -> (i32, String, String) {
    let output = assert_cmd::cargo::cargo_bin_cmd!("agon")
        .current_dir(dir)
        .args(args.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn compare_measures_both_takes_and_names_the_first_difference() {
    let dir = tempfile::tempdir().unwrap();
    let (code, out, _) =
        agon(dir.path(), "compare knockback --with player.knockback=4 player.attack=11 --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    let slide = |side: &str| (report["measures"][0][side].as_f64().unwrap() * 1000.0).round();
    assert_eq!((code, slide("base"), slide("changed")), (0, 799.0, 1598.0));
    assert_eq!(report["first_difference"], 28);
    assert_eq!(report["changed"]["state"]["actors"]["medusa"]["health"], 139);
    assert!(
        agon(dir.path(), "compare knockback --with enemies.zeus.mass=2").1.contains("is the same")
    );
}

#[test]
fn names_stay_text_in_pictures() {
    let dir = tempfile::tempdir().unwrap();
    let scenario = json!({"title": "<script>&", "ticks": 30, "spawns": [{"id": "</text><b>", "kind": "shade", "at": [3, 0]}]});
    fs::write(dir.path().join("s.json"), scenario.to_string()).unwrap();
    for command in ["compare s.json --with player.speed=1", "sweep s.json"] {
        assert_eq!(agon(dir.path(), &format!("{command} --svg out.svg")).0, 0);
        let svg = fs::read_to_string(dir.path().join("out.svg")).unwrap();
        assert!(
            svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains("<b>")
        );
    }
}

#[test]
fn a_sweep_counts_what_a_script_does_at_each_value() {
    let dir = tempfile::tempdir().unwrap();
    let scenario = json!({
        "ticks": 50,
        "tuning": {"player": {"knockback": 0, "attack": 100}},
        "player": {"weapon": "knife"},
        "spawns": [{"kind": "shade", "at": [1.2, 0], "ai": false}],
        "script": [{"tick": 6, "do": "attack", "every": 30}],
    });
    fs::write(dir.path().join("s.json"), scenario.to_string()).unwrap();
    assert_eq!(
        agon(
            dir.path(),
            "sweep s.json --seeds 2 --vary player.damage_multiplier=0.05:0.15:0.05 --csv out.csv"
        )
        .0,
        0
    );
    let csv = fs::read_to_string(dir.path().join("out.csv")).unwrap();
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
    let dir = tempfile::tempdir().unwrap();
    let results = [1, 5].map(|threads| {
        let args = "sweep duel-zeus --skill 0.5 --seeds 4 --vary player.knockback=1:3:1 --vary combat.damping=4:5:1";
        let (code, table, _) = agon(dir.path(), &format!("{args} --threads {threads} --csv out.csv --svg out.svg"));
        assert_eq!((code, table.lines().count()), (0, 9));
        (table, ["out.csv", "out.svg"].map(|name| fs::read(dir.path().join(name)).unwrap()))
    });
    assert!(results[0] == results[1]);
}

#[test]
fn bad_experiments_are_refused_with_the_cause() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("mine.csv"), "precious").unwrap();
    let cases = [
        ("compare knockback --with player.knockbak=4", "did you mean `knockback`"),
        ("sweep arena --vary combat.stagger=0.2:-0.2:-0.1", "combat.stagger: -0.1"),
        ("sweep arena --vary combat.stagger=0:1:0", "never gets"),
        ("sweep arena --vary combat.stagger=0:1", "FROM:TO:STEP"),
        ("sweep arena --vary combat.damping=0:1:0.0000001", "at most 10000"),
        ("sweep arena --vary combat.damping=0:200:1 --vary player.speed=0:100:1", "at most 10000"),
        ("sweep arena --seeds 2000000", "at most 1000000"),
        ("sweep arena --skill 2", "--skill"),
        ("sweep arena --weapon swrod", "did you mean `sword`"),
        ("sweep arena --csv mine.csv", "already exists"),
    ];
    for (args, cause) in cases {
        let (code, _, error) = agon(dir.path(), args);
        assert!(code == 2 && error.contains(cause), "{args}: {error}");
    }
    assert_eq!(fs::read_to_string(dir.path().join("mine.csv")).unwrap(), "precious");
}

#[test]
fn check_warns_without_failing_unless_strict_and_names_every_bad_scenario() {
    let dir = tempfile::tempdir().unwrap();
    let (code, out, _) = agon(dir.path(), "check --set player.knockback=1");
    assert!(code == 0 && out.contains("warning: enemies.shade.touch"));
    assert_eq!(agon(dir.path(), "check --strict --set player.knockback=1").0, 1);
    let (code, _, error) = agon(dir.path(), "check one.json arena two.json");
    assert!(code == 2 && error.contains("one.json") && error.contains("two.json"));
}
