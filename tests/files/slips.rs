//! Nothing that a user wrote is ignored or replaced without a word.

use std::{fs, process::Stdio};

use serde_json::json;

use crate::desk::{Desk, assert_says};

/// Asserts that `check` fails on a scenario with these words, and that `sim` plays it and warns.
#[track_caller]
fn assert_named(desk: &Desk, words: &[&str]) {
    let checked = desk.run(&["check", "s.json"]);
    assert_eq!(checked.code, 1, "{}", checked.out);
    assert_says(&checked.out, words);
    assert_says(&desk.run(&["sim", "s.json"]).ok().err, words);
}

#[test]
fn a_config_file_under_a_near_name_is_named() {
    for name in ["Enemies.json", "enemies.jsonc", "enemies.json.txt", "enemies (1).json"] {
        let desk = Desk::new();
        desk.write(&format!("config/{name}"), "{}");
        // Where names ignore case, the first is simply read.
        if !desk.path("config/enemies.json").exists() {
            desk.run(&["list"]).refused(&[name, "did you mean enemies.json?"]);
        }
    }
    let desk = Desk::new();
    desk.write("config/player.json", "{}").write("config/player (1).json", "{}");
    assert_named(desk.write("s.json", "{}"), &["player (1).json", "not read"]);
    Desk::new().write("config/database.json", "another program's").run(&["check"]).ok();
}

#[test]
fn a_deletion_of_nothing_and_a_kind_in_capitals_are_named() {
    let body = json!({"health": 9, "radius": 0.4, "mass": 1, "speed": 1});
    let mut misspelt = body.clone();
    misspelt["tuch"] = json!(null);
    for (enemies, words) in [
        (json!({"zues": null}), "did you mean `zeus`"),
        (json!({"shade": misspelt}), "did you mean `touch`"),
        (json!({"Shade": body}), "beside `shade`"),
    ] {
        let (in_config, in_scenario) = (Desk::new(), Desk::new());
        in_config.write("config/enemies.json", enemies.to_string()).write("s.json", "{}");
        assert_named(&in_config, &["enemies.json:1", words]);
        in_scenario.write("s.json", json!({"tuning": {"enemies": enemies}}).to_string());
        assert_named(&in_scenario, &["s.json:1", words]);
    }
    let fair = json!({"tuning": {"enemies": {"zeus": null, "boar": {"touch": null}}}});
    Desk::new().write("s.json", fair.to_string()).run(&["check", "s.json"]).ok();
}

#[test]
fn an_input_that_cannot_be_carried_out_is_named() {
    let walls = json!({"ticks": 300, "script": [{"tick": 1, "every": 1, "do": "wall", "box": [5, 5, 6, 6]}]});
    assert_named(Desk::new().write("s.json", walls.to_string()), &["tick 257", "256 walls"]);

    let desk = Desk::new();
    desk.run(&["sim", "knockback", "--record", "r.json"]).ok();
    let mut replay: serde_json::Value = serde_json::from_str(&desk.read("r.json")).unwrap();
    replay["replay"]["inputs"] = json!([{"tick": 9, "do": "tune", "set": {"player.mass": -1}}]);
    assert_named(desk.write("s.json", replay.to_string()), &["tick 9", "player.mass"]);
}

#[test]
fn a_body_with_no_room_is_named() {
    let corridor = json!({"walls": [[-12, 0.5, 12, 7], [-12, -7, 12, -0.5]]});
    let giant = json!([{"kind": "cerberus", "at": [5, 0]}]);
    for (scenario, path) in [
        (json!({"arena": corridor, "spawns": giant}), "spawns[0].at"),
        (json!({"waves": [{"arena": corridor, "spawns": giant}]}), "waves[0].spawns[0].at"),
    ] {
        assert_named(Desk::new().write("s.json", scenario.to_string()), &[path, "no room"]);
    }
}

#[test]
fn an_expectation_about_someone_who_never_comes_fails() {
    for (who, code) in [("shade#9", 1), ("shade#1", 0)] {
        let scenario = json!({
            "waves": [{"spawns": [{"kind": "shade", "at": [5, 0], "ai": false}]}],
            "expect": [{"event": "damage", "source": who, "count": 0}],
        });
        let ran = Desk::new().write("s.json", scenario.to_string()).run(&["sim", "s.json"]);
        assert_eq!((ran.code, ran.err.contains("has not been in the fight")), (code, code == 1));
    }
}

#[test]
fn a_scenario_says_which_config_values_it_overrides() {
    let desk = Desk::new();
    assert!(!desk.run(&["check", "trials"]).ok().out.contains("overrides"));
    desk.run(&["init", "config", "--set", "enemies.medusa.health=9"]).ok();
    let words = ["overrides your config", "enemies.medusa.health=300"];
    assert_says(&desk.run(&["check", "trials"]).ok().out, &words);
    assert_says(&desk.run(&["sim", "trials", "--ticks", "1"]).ok().err, &words);
}

#[test]
fn a_table_that_the_user_has_added_to_is_not_replaced() {
    let desk = Desk::new();
    let sweep = ["sweep", "knockback", "--vary", "player.speed=1:2:1", "--csv", "t.csv"];
    desk.run(&sweep).ok();
    let table = desk.read("t.csv");
    desk.run(&sweep).ok();
    let row = table.lines().last().unwrap().replacen('2', "3", 1);
    for mine in [format!("{table}{row}\n"), table.replace('\n', ",1\n"), table.replace(",,", ",?,")]
    {
        desk.write("t.csv", &mine).run(&sweep).refused(&["already exists"]);
        assert_eq!(desk.read("t.csv"), mine);
    }
}

#[test]
fn outputs_are_checked_before_the_work_and_written_together() {
    let desk = Desk::new();
    let lock = |name: &str| {
        let mut permissions =
            fs::metadata(desk.write(name, "{}").path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path(name), permissions).unwrap();
    };
    lock("t.csv");
    desk.run(&["sweep", "knockback", "--csv", "t.csv", "--force"]).refused(&["read-only"]);
    desk.run(&["sweep", "knockback", "--csv", "x", "--svg", "./x"]).refused(&["--csv too"]);
    desk.run(&["shot", "knockback", "--out", "s.jpg"]).refused(&["s.jpg", ".png"]);

    lock("mine/enemies.json");
    desk.write("mine/combat.json", "{}").run(&["init", "mine", "--force"]).refused(&["read-only"]);
    assert_eq!(desk.read("mine/combat.json"), "{}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let desk = Desk::new();
    let temporary = || {
        let entries = fs::read_dir(desk.path("config")).into_iter().flatten().flatten();
        entries.filter(|it| it.file_name().to_string_lossy().starts_with(".tmp")).count()
    };
    for _ in 0..10 {
        let mut command = desk.command(&["init", "config", "--force"]);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while temporary() < 2 && child.try_wait().unwrap().is_none() {}
        if child.try_wait().unwrap().is_none() {
            std::process::Command::new("kill")
                .args(["-INT", &child.id().to_string()])
                .status()
                .unwrap();
        }
        child.wait().unwrap();
        assert_eq!(temporary(), 0);
    }
}

#[test]
fn a_title_that_xml_cannot_hold_leaves_the_picture_whole() {
    let desk = Desk::new();
    desk.write("s.json", json!({"title": "a\u{ffff}b\u{fffe}c", "ticks": 5}).to_string());
    desk.run(&["sweep", "s.json", "--svg", "p.svg"]).ok();
    assert!(desk.read("p.svg").contains("a b c"));
}

#[test]
fn a_picture_is_not_told_to_become_utf_8() {
    let desk = Desk::new();
    desk.write("p.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .run(&["sim", "p.png"])
        .refused(&["not a JSON"]);
}

#[test]
fn totals_count_health_lost() {
    let scenario = json!({
        "player": {"weapon": "axe", "upgraded": true},
        "spawns": [{"kind": "shade", "at": [1.3, 0], "ai": false}],
        "script": [{"tick": 1, "do": "heavy"}],
    });
    let log = Desk::new().write("s.json", scenario.to_string()).run(&["sim", "s.json"]).ok().out;
    assert_says(&log, &["35 by axe", "Damage dealt: 20 "]);
}

#[test]
fn a_picture_that_nobody_has_drawn_is_warned_of() {
    let out = Desk::new().run(&["check", "--set", "weapons.axe.picture=speer"]).ok().out;
    assert_says(&out, &["warning: weapons.axe.picture", "speer", "spear"]);
}
