//! Config, scenarios and settings on disk, while the game runs.

use std::{fs, path::Path};

use agon::{
    app::{
        Settings, Source,
        host::native::{Desktop, Folder},
    },
    tuning::{Difficulty, Section},
    view::{
        feel::Effect,
        keys::{Control, Key},
        overlay::Overlay,
    },
};
use macroquad::input::KeyCode::*;

use crate::Rig;

fn serve(rig: &mut Rig, desktop: &mut Desktop) {
    rig.app.take_requests().into_iter().for_each(|request| desktop.serve(request, &mut rig.app));
}

fn launch(dir: &Path) -> (Rig, Desktop) {
    let mut rig = Rig::over(Folder(dir.to_owned()));
    rig.drop_files(&[("scene.json", "{}")]);
    let desktop = Desktop::new(dir.join("config"), &rig.app);
    (rig, desktop)
}

#[test]
fn a_bad_save_keeps_the_old_values_and_each_whole_one_loads() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    let (file, draft) = (dir.path().join("config/combat.json"), dir.path().join("draft"));
    fs::create_dir(dir.path().join("config")).unwrap();
    let saves = [
        ("", false, Err("empty")),
        (r#"{"damping": "#, false, Err("combat.json")),
        (r#"{"damping": 6}"#, false, Ok(6.0)),
        (r#"{"dampnig": 7.5}"#, false, Err("did you mean `damping`")),
        (r#"{"damping": 10}"#, true, Ok(10.0)),
        (r#"{"damping": 100}"#, true, Ok(100.0)),
        (r#"{"damping": 1000}"#, true, Ok(1000.0)),
    ];
    for (text, by_rename, expected) in saves {
        let before = rig.sim().rules().combat.damping.get();
        fs::write(if by_rename { &draft } else { &file }, text).unwrap();
        if by_rename {
            fs::rename(&draft, &file).unwrap();
        }
        desktop.reload_changes(&mut rig.app);
        rig.wait(2);
        assert_eq!(rig.sim().rules().combat.damping.get(), expected.unwrap_or(before));
        assert!(rig.app.status().notice.unwrap().contains(expected.err().unwrap_or("Reloaded")));
    }
    assert_eq!(rig.events("retune").len(), 4, "each reload is in the recording");
}

#[test]
fn saving_an_edit_changes_one_value_and_keeps_every_comment() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    rig.tap(&[T, Right, Tab, Tab, Tab, Enter]);
    serve(&mut rig, &mut desktop);
    let expected =
        Section::Combat.default_text().replace(r#""stagger": 0.25"#, r#""stagger": 0.3"#);
    assert_eq!(fs::read_to_string(dir.path().join("config/combat.json")).unwrap(), expected);
    assert_eq!(fs::read_dir(dir.path().join("config")).unwrap().count(), 1);
    assert!(
        rig.edits().is_empty() && !rig.notices().contains("replaces"),
        "it is the config's now"
    );
    rig.assert_shows("config 0.3");
}

#[test]
fn a_config_file_that_is_being_edited_is_not_saved_over() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    let file = dir.path().join("config/combat.json");
    fs::create_dir(dir.path().join("config")).unwrap();
    fs::write(&file, "{ // half a thought").unwrap();
    rig.tap(&[T, Right, Tab, Tab, Tab]);
    // Before the game has noticed the file, and after.
    for _ in 0..2 {
        rig.tap(&[Enter]);
        serve(&mut rig, &mut desktop);
        desktop.reload_changes(&mut rig.app);
        assert_eq!(fs::read_to_string(&file).unwrap(), "{ // half a thought");
    }
}

#[test]
fn settings_are_kept_between_runs() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    rig.tap(&[F6, Escape, Down, Down, Down, Enter, Left]);
    serve(&mut rig, &mut desktop);
    let kept = launch(dir.path()).0.app.shell.settings;
    assert!(kept.overlays.contains(&Overlay::Log) && kept.volume == 5);
}

#[test]
fn each_damaged_settings_file_is_set_aside() {
    let dir = tempfile::tempdir().unwrap();
    for (text, aside) in [
        ("{\"volume\": ", "settings-damaged.json"),
        ("{\"version\": 99}", "settings-damaged-2.json"),
    ] {
        fs::write(dir.path().join("settings.json"), text).unwrap();
        let (mut rig, mut desktop) = launch(dir.path());
        assert!(
            rig.app.shell.settings == Settings::default()
                && rig.app.status().notice.unwrap().contains(aside)
        );
        rig.tap(&[F6]);
        serve(&mut rig, &mut desktop);
        assert_eq!(fs::read_to_string(dir.path().join(aside)).unwrap(), text);
    }
}

#[test]
fn version_1_settings_open_whole() {
    let settings =
        Settings::parse("sample", include_bytes!("../samples/settings-v1.json")).unwrap();
    assert_eq!((settings.difficulty, settings.volume), (Difficulty::Hard, 3));
    assert!(settings.reduced_motion && !settings.aim_assist);
    assert_eq!(settings.effects_off, [Effect::HitStop, Effect::Numbers].into());
    assert_eq!(settings.overlays, [Overlay::Knockback, Overlay::Ai].into());
    assert_eq!(settings.keys.control(Key::new(RightShift).unwrap()), Some(Control::Dash));
}

#[test]
fn a_designers_file_is_not_a_lesson_for_having_its_name() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("lesson-stagger.json");
    fs::write(&path, "{}").unwrap();
    let stagger_when_flipped = |name: String| {
        let mut rig = Rig::on(Source::Named(name));
        rig.tap(&[V]);
        rig.sim().rules().combat.stagger.written()
    };
    assert_eq!(stagger_when_flipped("lesson-stagger".into()), 0.0);
    assert_eq!(stagger_when_flipped(path.display().to_string()), 0.25);
}

#[test]
fn a_saved_file_says_what_it_replaces_and_undo_brings_that_back() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    let path = dir.path().join("mine.json");
    fs::write(&path, r#"{"tuning": {"player": {"speed": 2}}}"#).unwrap();
    rig.app.open(Source::Path(path.display().to_string())).unwrap();
    desktop.reload_changes(&mut rig.app);
    rig.set("player.knockback", "4");
    rig.tap(&[Escape, U, Enter]);

    fs::create_dir(dir.path().join("config")).unwrap();
    fs::write(dir.path().join("config/player.json"), r#"{"knockback": 3, "speed": 9}"#).unwrap();
    fs::write(&path, r#"{"seed": 5, "tuning": {"player": {"speed": 2}}}"#).unwrap();
    desktop.reload_changes(&mut rig.app);
    for words in [
        "replaces what you had built",
        "your edit: player.knockback=4",
        "overrides your config's player.speed",
    ] {
        assert!(rig.notices().contains(words), "{}", rig.notices());
    }
    assert_eq!(
        (rig.tuned().player.knockback.get(), rig.draft().draft().file.spawns.len()),
        (3.0, 0)
    );
    rig.send(&[agon::app::Input::Undo]);
    assert_eq!(
        (rig.tuned().player.knockback.get(), rig.draft().draft().file.spawns.len()),
        (4.0, 1)
    );
}

#[test]
fn no_message_hides_another() {
    let dir = tempfile::tempdir().unwrap();
    let (mut rig, mut desktop) = launch(dir.path());
    rig.open("sandbox");
    rig.set("light_dummy.mass", "2");
    rig.set("player.knockback", "4");
    rig.click("Save to config");
    serve(&mut rig, &mut desktop);
    rig.assert_shows("Left out of the config: enemies.light_dummy.mass");
    rig.assert_shows("Saved ");

    // Those that do not fit wait their turn.
    (0..9).for_each(|number| rig.app.shell.notices.tell(format!("Message {number}")));
    let mut unseen = Vec::from_iter((0..9).map(|number| format!("Message {number}")));
    for _ in 0..30 {
        unseen.retain(|it| rig.find(it).is_none());
        rig.wait(60);
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn everything_that_is_dropped_gets_an_answer_and_a_config_file_applies() {
    let mut rig = Rig::built_in("arena");
    let player = Section::Player.default_text().replace(r#""knockback": 2"#, r#""knockback": 5"#);
    rig.app.edit(&["player.speed=9".parse().unwrap()]).unwrap();
    rig.app.drop_files(vec![agon::app::Dropped::Folder("config".into())]);
    rig.drop_files(&[
        ("p.png", "\u{89}PNG\0"),
        ("a.json", "{}"),
        ("b.json", "{}"),
        ("player (1).json", &player),
    ]);
    for words in [
        "config is a folder",
        "p.png: not a JSON file",
        "so not: b.json",
        "Applied player (1).json",
    ] {
        assert!(rig.notices().contains(words), "{}", rig.notices());
    }
    assert_eq!(
        (&*rig.draft().scenario().name, rig.edits()),
        ("a", vec!["player.knockback=5".into()])
    );
    rig.drop_files(&[("combat.json", r#"{"dampnig": 1}"#)]);
    assert!(rig.notices().contains("combat.json:1: combat.dampnig"));
}
