//! Edits: reverting, undoing, carrying and saving them.

use agon::{
    app::{Input, Request},
    scenario::Loader,
    tuning::{Section, Setting},
};
use macroquad::input::KeyCode::*;

use crate::Rig;

/// The config files that the game has asked to write.
fn config_saved(rig: &mut Rig) -> Vec<(Section, String)> {
    let files = |it| if let Request::SaveConfig(files) = it { files } else { Vec::new() };
    rig.app.take_requests().into_iter().flat_map(files).collect()
}

#[track_caller]
fn assert_edits_everywhere(rig: &mut Rig, edits: &[&str]) {
    assert_eq!(rig.edits(), edits);
    rig.app.shell.panels.turn_to(agon::view::panel::Page::Tuning);
    rig.assert_shows(&format!("Changed ({})", edits.len()));
    assert_eq!(rig.find(" edit · ").or(rig.find(" edits · ")).is_some(), !edits.is_empty());
    assert_eq!(Vec::from_iter(rig.link().split('#').next().unwrap().split("&set=").skip(1)), edits);
    rig.tap(&[Escape, RightBracket, RightBracket, Period]);
    assert_eq!(rig.sim().rules().tree(), rig.tuned().tree());
}

#[test]
fn a_revert_removes_the_edit_everywhere() {
    for revert in [&[Delete][..], &[Tab, Tab, Enter], &[Left]] {
        let mut rig = Rig::built_in("menagerie");
        rig.wait(30);
        rig.tap(&[T]);
        rig.write("player.health");
        rig.tap(&[Right]);
        rig.assert_shows("edit 3500");
        rig.tap(revert);
        rig.assert_shows("scenario 3000");
        assert_edits_everywhere(&mut rig, &[]);
        rig.open("trials");
        assert_eq!(rig.sim().player().vitals.health, 100);
        rig.tap(&[T]);
        rig.click("Save to config");
        assert_eq!(config_saved(&mut rig), []);
    }
}

#[test]
fn a_saved_state_changes_no_edit() {
    let mut rig = Rig::built_in("arena");
    rig.wait(30);
    rig.tap(&[Key7]);
    rig.set("player.knockback", "4");
    rig.tap(&[Escape, R, Key8]);
    assert_edits_everywhere(&mut rig, &["player.knockback=4"]);

    rig.tap(&[Key7, T, Delete, Escape, R, Key8]);
    assert_edits_everywhere(&mut rig, &[]);
}

#[test]
fn an_edit_that_a_fight_does_not_allow_is_named_waits_and_comes_back() {
    let mut rig = Rig::built_in("sandbox");
    rig.set("light_dummy.mass", "2");
    rig.set("player.knockback", "4");
    rig.open("arena");
    assert!(rig.notices().contains("this fight has no enemies.light_dummy"), "{}", rig.notices());
    assert_edits_everywhere(&mut rig, &["player.knockback=4"]);
    rig.open("sandbox");
    assert_edits_everywhere(&mut rig, &["player.knockback=4", "enemies.light_dummy.mass=2"]);
}

#[test]
fn a_value_that_the_layout_does_not_allow_is_refused_in_the_panel() {
    let mut rig = Rig::built_in("horde");
    rig.set("shade.radius", "1.1");
    rig.assert_shows("would pile them up");
    assert!(rig.edits().is_empty());
}

#[test]
fn edits_and_layout_changes_are_undone_and_redone_in_order() {
    let mut rig = Rig::scene("{}");
    let state = |rig: &Rig| (rig.edits().len(), rig.draft().draft().file.spawns.len());
    rig.set("player.speed", "6");
    rig.tap(&[Escape, U, Enter, T]);
    rig.click("Revert all");
    for expected in [(1, 1), (1, 0), (0, 0), (0, 0)] {
        rig.send(&[Input::Undo]);
        assert_eq!(state(&rig), expected);
    }
    assert!(rig.notices().contains("nothing to undo"));
    rig.tap(&[Escape, Insert, Insert]);
    assert_eq!((state(&rig), rig.sim().enemy_ids().len()), ((1, 1), 1));
    rig.set("player.speed", "7");
    rig.send(&[Input::Redo]);
    assert_eq!(rig.edits(), ["player.speed=7"]);
}

#[test]
fn a_files_own_values_can_be_saved_to_config_but_never_by_accident() {
    let mut played = Rig::built_in("arena");
    played.app.edit(&["player.knockback=4".parse().unwrap()]).unwrap();
    played.wait(10);
    played.tap(&[Y]);
    let layout = r#"{"tuning": {"player": {"knockback": 4}}}"#.to_owned();
    for (file, button) in [(played.saved(), "Save to config"), (layout, "Save ◆ to config (1)")] {
        let mut rig = Rig::replay(&file);
        rig.tap(&[T]);
        if rig.edits().is_empty() {
            rig.click("Save to config");
            assert!(config_saved(&mut rig).is_empty() && rig.notices().contains("Save ◆"));
        }
        rig.click(button);
        let [(Section::Player, text)] = &config_saved(&mut rig)[..] else { panic!("{button}") };
        assert!(text.contains(r#""knockback": 4"#));
    }
}

#[test]
fn edits_that_override_a_dropped_layout_are_named() {
    let mut rig = Rig::built_in("arena");
    rig.set("player.knockback", "4");
    rig.drop_files(&[("mine.json", r#"{"tuning": {"player": {"knockback": 1}}}"#)]);
    rig.assert_shows("Your edits override what mine sets itself: player.knockback=4");
}

#[test]
fn set_flags_are_edits_like_any_other() {
    let settings: Vec<Setting> = vec!["combat.stagger=0.4".parse().unwrap()];
    let mut rig = Rig::with(Loader { settings, ..Loader::default() }, agon::app::Memory::default());
    rig.open("arena");
    assert_edits_everywhere(&mut rig, &["combat.stagger=0.4"]);
    rig.tap(&[T, Delete]);
    rig.open("trials");
    assert_edits_everywhere(&mut rig, &[]);
}

#[test]
fn a_scripts_own_tuning_steps_hold_beneath_the_edits() {
    let step = r#"{"tick": 5, "do": "tune", "set": {"player.speed": 1, "player.mass": 3}}"#;
    let mut rig = Rig::scene(&format!(r#"{{"script": [{step}]}}"#));
    rig.set("player.mass", "9");
    rig.tap(&[Escape, P]);
    rig.wait(20);
    let player = &rig.sim().rules().player;
    assert_eq!((player.speed.get(), player.mass.get()), (1.0, 9.0));
    rig.tap(&[T]);
    rig.write("player.speed");
    rig.assert_shows("1 on this tick");
}

#[test]
fn undo_after_a_save_to_config_brings_the_old_value_back() {
    let mut rig = Rig::built_in("arena");
    rig.set("player.knockback", "4");
    rig.tap(&[T]);
    rig.click("Save to config");
    let mut config = agon::tuning::Layers::built_in();
    for (section, text) in config_saved(&mut rig) {
        config.add_file(section, agon::json::Document::parse("saved", text.as_bytes()).unwrap());
    }
    rig.app.reload_config(Ok(config));
    assert_eq!(rig.edits(), [""; 0]);
    rig.send(&[Input::Undo]);
    assert_eq!(rig.edits(), ["player.knockback=2"]);
    rig.send(&[Input::Redo]);
    assert_eq!((rig.edits().len(), rig.tuned().player.knockback.get()), (0, 4.0));
}
