//! Bad input is refused with the file, the field, the value and what is allowed.

use agon::json::Path;
use serde_json::json;

use crate::desk::{Desk, assert_says, refusal};

const GAZE: &str = "enemies.medusa.attacks.rangedAttack";

/// A path, a value, and what the message must say besides the two.
fn bad_tuning() -> Vec<(String, &'static str, &'static str)> {
    let gaze = |key: &str| format!("{GAZE}.{key}");
    vec![
        (gaze("range"), "-1", "from 0 to 1000 m"),
        (gaze("knockback"), "-2", "negative"),
        (gaze("speed"), "0", "positive"),
        (gaze("cooldown"), "0", "positive"),
        (gaze("cooldown"), "3.9", "the least allowed is 4 s"),
        (gaze("weapon"), "\"swrod\"", "did you mean `sword`?"),
        (gaze("kind"), "\"magic\"", "melee, ranged"),
        (gaze("path"), "3", "level, aimed, vertical, arc"),
        ("enemies.skeleton.attacks.meleeAttack.cooldown".into(), "0.5", "the windup of 0.5 s"),
        ("enemies.boar.charge.cooldown".into(), "0.7", "the windup of 0.8 s"),
        ("enemies.boar.charge.speed_multiplier".into(), "0", "positive"),
        ("enemies.shade.speed".into(), "-1", "from 0 to 120 m/s"),
        ("enemies.shade.health".into(), "0", "from 1 to"),
        ("enemies.shade.health".into(), "2.5", "whole number"),
        ("enemies.shade.radius".into(), "0", "positive"),
        ("enemies.shade.mass".into(), "-1", "positive"),
        ("enemies.shade.touch".into(), "[]", "an object in braces"),
        ("enemies.shade.flying".into(), "1", "true or false"),
        ("player.cooldown".into(), "0.001", "rounds to 0 ticks"),
        ("player.damage_multiplier".into(), "0", "positive"),
        ("difficulty.hard".into(), "-1", "positive"),
        ("combat.stagger".into(), "-0.1", "negative"),
        ("combat.stagger".into(), "\"0,25\"", "a decimal point and no quotes"),
    ]
}

#[test]
fn bad_tuning_is_refused_from_a_scenario_and_from_a_flag() {
    for (path, value, allowed) in bad_tuning() {
        let mut patch = json!({});
        path.parse::<Path>()
            .unwrap()
            .set(&mut patch, serde_json::from_str(value).unwrap())
            .unwrap();
        let words = [&path, value.trim_matches('"'), allowed];
        let message = refusal(json!({"tuning": patch}).to_string());
        assert_says(message.strip_prefix("fight.json:1: ").unwrap(), &words);
        let ran = Desk::new().run(&["sim", "knockback", "--set", &format!("{path}={value}")]);
        ran.refused(&["--set"]);
        ran.refused(&words);
    }
}

#[test]
fn a_bad_config_file_stops_every_command() {
    let desk = Desk::new();
    desk.write("config/player.json", "{\n\"knockbak\": 3}");
    for command in [
        &["check"][..],
        &["list"],
        &["sim", "knockback"],
        &["bench", "knockback"],
        &["init", "copy"],
    ] {
        desk.run(command)
            .refused(&["player.json:2: player.knockbak:", "did you mean `knockback`?"]);
    }
}

#[test]
fn a_slip_in_a_flag_is_never_passed_over() {
    for (set, words) in [
        ("enemies.shde.mass=2", "did you mean `shade`?"),
        ("enemies.shade.tuch=null", "did you mean `touch`?"),
        ("enemies.zeus.attacks.meleAttack.range=2", "did you mean `meleeAttack`?"),
        ("enemies.boar.touch={}", "`touch` or `charge`, not both"),
        ("weapons.sword.light.strikes.1.damage=2", "has 1 item(s)"),
        ("combat.stagger=1e999", "1e999 is not allowed"),
        ("combat.stagger=null", "missing"),
        ("combat.stagger", "PATH=VALUE"),
    ] {
        Desk::new().run(&["list", "--set", set]).refused(&[words]);
    }
}

#[test]
fn bad_scenarios_are_refused_in_a_designers_words() {
    let step = |step: &str| {
        format!(
            r#""spawns": [{{"id": "a", "kind": "shade", "at": [3, 0]}}], "script": [{{"tick": 1, {step}}}]"#
        )
    };
    let cases = [
        (r#""version": 3, "new": 1"#.into(), "version: 3 is not a version"),
        (r#""ticks": -1"#.into(), "ticks: -1 is not allowed: expected a whole number"),
        (r#""ticks": "40""#.into(), r#"ticks: the text "40" is not allowed"#),
        (r#""difficulty": "Hard""#.into(), "did you mean `hard`?"),
        (r#""arena": [[10, 10]]"#.into(), "arena: a list of 1 is not allowed: expected an object"),
        (r#""arena": {"size": [1, 2, 3]}"#.into(), "[1,2,3] is not allowed: expected a list of 2"),
        (r#""arena": {"size": [1e300, 2]}"#.into(), "arena.size[0]: 1e+300 is not allowed"),
        (r#""arena": {"walls": [[2, 2, 1, 3]]}"#.into(), "each max above its min"),
        (
            r#""arena": {"walls": [[-1, -1, 1, 1]]}"#.into(),
            "player.at: [0.0, 0.0] is inside a wall",
        ),
        (r#""player": {"at": [50, 0]}"#.into(), "outside the arena"),
        (r#""player": {"facing": [0, 0]}"#.into(), "no direction"),
        (r#""player": {"weapon": "sling"}"#.into(), "unknown weapon `sling`"),
        (r#""player": {"health": 500}"#.into(), "500 is above full health, 100"),
        (r#""spawns": [{"kind": "shade"}]"#.into(), "spawns[0].at: missing"),
        (r#""spawns": [{"id": "player", "kind": "shade", "at": [3, 0]}]"#.into(), "duplicate id"),
        (r#""spawns": [{"kind": "shade", "at": [3, 0], "count": 9, "spacing": 0}]"#.into(), "pile"),
        (r#""waves": [{}]"#.into(), "at least one enemy"),
        (r#""script": [{"tick": 0, "do": "dash"}]"#.into(), "ticks run from 1"),
        (step(r#""do": "atack""#), "did you mean `attack`?"),
        (step(r#""do": "move""#), "`move` needs `dir`"),
        (step(r#""do": "dash", "dir": [1, 0]"#), "script[0].dir: `dash` does not take this"),
        (step(r#""do": "dash", "every": 0"#), "script[0].every: 0 is not allowed"),
        (step(r#""do": "kill", "who": "b""#), "unknown id `b`"),
        (step(r#""do": "trigger", "who": "a", "attack": "charge""#), "unknown attack `charge`"),
        (step(r#""do": "stagger", "who": "a", "seconds": -1"#), "-1 is negative"),
        (step(r#""do": "tune", "set": {"player.mass": 0}"#), "script[0].set: player.mass: 0"),
    ];
    for (fields, words) in cases {
        assert_says(&refusal(format!("{{{fields}}}")), &["fight.json:1: ", words]);
    }
}

#[test]
fn a_scenario_that_is_not_there_gets_a_suggestion() {
    let desk = Desk::new();
    desk.write("mine.json", "{}").write("folder/a.json", "{}");
    desk.run(&["sim", "knockbak"]).refused(&["no such file", "did you mean `knockback`?"]);
    desk.run(&["sim", "mine"]).refused(&["did you mean `mine.json`?"]);
    desk.run(&["sim", "folder"]).refused(&["this is a folder"]);
}
