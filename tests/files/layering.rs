//! Which source of tuning wins, and which is blamed.

use agon::{
    scenario::Loader,
    tuning::{Layers, Rules},
};

use crate::desk::{Desk, assert_says, settings};

const GOLEM: &str = r#"{"golem": {"health": 100, "radius": 0.4, "mass": 1, "speed": 2.5}}"#;

fn load(desk: &Desk, scenario: &str, sets: &[&str]) -> Result<Rules, String> {
    let config = Layers::from_dir(&desk.path("config")).map_err(|error| error.to_string())?;
    let opened =
        Loader { config, settings: settings(sets) }.parse("fight.json", scenario.as_bytes());
    opened.map(|it| Rules::clone(&it.setup.rules)).map_err(|error| error.to_string())
}

#[test]
fn defaults_then_folder_then_scenario_then_flags() {
    let desk = Desk::new();
    desk.write("config/player.json", r#"{"speed": 1, "attack": 1, "knockback": 1}"#);
    let patch = r#"{"tuning": {"player": {"attack": 2, "knockback": 2}}}"#;
    let player = &load(&desk, patch, &["player.knockback=9", "player.knockback=3"]).unwrap().player;
    assert_eq!(
        (player.health.get(), player.speed.get(), player.attack.get(), player.knockback.get()),
        (100, 1.0, 2.0, 3.0)
    );
}

#[test]
fn a_kind_in_a_file_replaces_the_built_in_one_whole_and_a_patch_merges() {
    let desk = Desk::new();
    desk.write("config/enemies.json", GOLEM.replace("golem", "medusa"));
    let patch = r#"{"tuning": {"enemies": {"zeus": {"mass": 5}, "shade": {"touch": null}}}}"#;
    let kinds = &load(&desk, patch, &[]).unwrap().enemies;
    assert_eq!((kinds["medusa"].attacks.len(), kinds["medusa"].hit_recovery.written()), (0, 0.0));
    assert_eq!((kinds["zeus"].attacks.len(), kinds["zeus"].mass.get()), (7, 5.0));
    assert_eq!((kinds["shade"].touch, kinds.len()), (None, 14));
}

#[test]
fn a_new_kind_needs_four_fields() {
    let desk = Desk::new();
    desk.write("config/enemies.json", GOLEM);
    let golem = &load(&desk, "{}", &[]).unwrap().enemies["golem"];
    assert_eq!(
        (golem.base_attack.get(), golem.stagger_scale.get(), golem.drop_chance.get()),
        (10.0, 1.0, 1.0)
    );
    assert!(golem.holdable && !golem.flying);
}

#[test]
fn a_missing_field_is_blamed_on_the_file_that_left_it_out() {
    for kind in ["golem", "shade"] {
        let desk = Desk::new();
        desk.write(
            "config/enemies.json",
            GOLEM.replace("golem", kind).replace("\"mass\": 1, ", ""),
        );
        let patch = format!(r#"{{"tuning": {{"enemies": {{"{kind}": {{"health": 5}}}}}}}}"#);
        let error = load(&desk, &patch, &[&format!("enemies.{kind}.speed=3")]).unwrap_err();
        assert_says(&error, &[&format!("enemies.json:1: enemies.{kind}.mass: missing")]);
        assert!(!error.contains("built-in"), "{error}");
    }
}

#[test]
fn a_conflict_is_blamed_on_the_last_source_to_touch_either_side() {
    let desk = Desk::new();
    desk.write("config/combat.json", r#"{"stagger": 0.3}"#);
    let slow_sword = "{\"tuning\":\n{\"weapons\": {\"sword\": {\"held\": {\"windup\": 1.5}}}}}";
    let error = load(&desk, slow_sword, &["enemies.skeleton.speed=1"]).unwrap_err();
    assert!(
        error.starts_with("fight.json:2: enemies.skeleton.attacks.meleeAttack.cooldown"),
        "{error}"
    );
    let error =
        load(&desk, "{}", &["weapons.sword.held.windup=1.5", "player.speed=1"]).unwrap_err();
    assert!(error.starts_with("--set weapons.sword.held.windup=1.5: "), "{error}");
}

#[test]
fn the_folder_in_the_working_directory_is_read_unless_another_is_named() {
    let desk = Desk::new();
    desk.write("config/player.json", r#"{"health": 7}"#)
        .write("réglages durs/player.json", r#"{"health": 8}"#)
        .write("empty.json", "{}");
    let health =
        |args: &[&str]| desk.run(args).ok().lines()[0]["actors"]["player"]["health"].clone();
    assert_eq!(health(&["sim", "empty.json", "--json"]), 7);
    assert_eq!(health(&["sim", "empty.json", "--json", "--config", "réglages durs"]), 8);
    let both_sides =
        ["--set", "player.health=9", "sim", "empty.json", "--json", "--set", "player.speed=1"];
    assert_eq!(health(&both_sides), 9);
    desk.run(&["sim", "empty.json", "--config", "nowhere"]).refused(&["nowhere"]);
    desk.write("config/combta.json", "{}").run(&["check"]).refused(&["did you mean combat.json?"]);
}

#[test]
fn a_file_caught_half_saved_is_an_error_and_each_whole_one_loads() {
    let desk = Desk::new();
    for stagger in [0.1, 0.2, 0.3] {
        let whole = format!("{{\"stagger\": {stagger}}}");
        for length in 0..whole.len() {
            desk.write("config/combat.json", &whole[..length]);
            assert_says(&load(&desk, "{}", &[]).unwrap_err(), &["combat.json"]);
        }
        agon::files::write(&desk.path("config/combat.json"), whole.as_bytes()).unwrap();
        assert_eq!(load(&desk, "{}", &[]).unwrap().combat.stagger.written(), stagger);
    }
}
