//! What the tuning panel lists, and how its edits are saved.

use agon::tuning::{Layers, Range, Section, catalogue};
use serde_json::json;

use crate::desk::{Desk, settings};

/// Saves edits to a folder, checks that it then loads as edited, and names the files written.
fn save(desk: &Desk, edits: &[&str]) -> Vec<Section> {
    let layers = Layers::from_dir(&desk.path("")).unwrap();
    let mut edited = layers.clone();
    edited.add_settings("--set", &settings(edits)).unwrap();
    let wanted = edited.compile().unwrap();
    let files = layers.files_for(&wanted).unwrap();
    for (section, text) in &files {
        desk.write(&section.file_name(), text);
    }
    assert_eq!(Layers::from_dir(&desk.path("")).unwrap().compile().unwrap(), wanted);
    files.into_iter().map(|(section, _)| section).collect()
}

#[test]
fn only_the_edited_value_changes_in_a_file() {
    let text =
        "// Mine.\r\n{\r\n  \"speed\": 4.0, // brisk\r\n  /* hard */ \"knockback\": 3,\r\n}\r\n";
    let desk = Desk::new();
    desk.write("player.json", text);
    assert_eq!(save(&desk, &["player.speed=4"]), []);
    assert_eq!(save(&desk, &["player.knockback=3.5"]), [Section::Player]);
    assert_eq!(desk.read("player.json"), text.replace(": 3,", ": 3.5,"));
}

#[test]
fn a_missing_file_starts_as_the_built_in_one() {
    let desk = Desk::new();
    assert_eq!(save(&desk, &["weapons.knife.heavy.strikes.2.damage=1.75"]), [Section::Weapons]);
    let expected = Section::Weapons.default_text().replace("\"damage\": 1.6", "\"damage\": 1.75");
    assert_eq!(desk.read("weapons.json"), expected);
}

#[test]
fn a_partial_file_gains_a_value_alone_but_a_kind_whole() {
    let desk = Desk::new();
    desk.write("player.json", "// Mine.\n{}").write("enemies.json", "// Mine too.\n{}");
    save(&desk, &["player.dash.speed=15", "enemies.medusa.attacks.rangedAttack.lead=0.5"]);
    let (player, enemies) = (desk.read("player.json"), desk.read("enemies.json"));
    assert!(player.starts_with("// Mine.\n") && !player.contains("cooldown"), "{player}");
    assert!(enemies.contains("Snake Bite") && !enemies.contains("zeus"), "{enemies}");
}

#[test]
fn what_is_added_or_deleted_stays_so() {
    let desk = Desk::new();
    let golem = r#"enemies.golem={"health": 9, "radius": 1, "mass": 1, "speed": 1}"#;
    save(
        &desk,
        &[golem, "enemies.zeus=null", "enemies.shade.touch=null", "weapons.axe.heavy=null"],
    );
    save(&desk, &[&golem.replace("golem", "zeus"), r#"weapons.bow.heavy.strikes=[{"arrow": {}}]"#]);
}

#[test]
fn every_value_has_a_meaning_and_a_unit_or_choices() {
    let rules = Layers::built_in().compile().unwrap();
    let fields = catalogue(&rules.with(&settings(&["enemies.shade.figure=boar"])).unwrap().tree());
    for field in &fields {
        let path = field.path.to_string();
        let described = match &field.range {
            Range::Number { unit, least, most, .. } => {
                !unit.is_empty() && (*least..=*most).contains(&field.value.as_f64().unwrap())
            }
            Range::Choice(choices) => choices.len() > 1 && choices.contains(&field.value),
            Range::Text => [".weapon", ".name", ".figure", ".move", ".next", ".attack", ".kind"]
                .iter()
                .any(|key| path.ends_with(key)),
        };
        assert!(described && field.meaning.ends_with('.'), "{field:?}");
    }
    let field = |path: &str| fields.iter().find(|it| it.path.to_string() == path).unwrap();
    let speed = Range::Number { unit: "m/s".into(), least: 0.0, most: 120.0, whole: false };
    assert_eq!(field("player.speed").range, speed);
    assert_eq!(field("enemies.medusa.attacks.rangedAttack.lead").value, json!(0));
    assert_eq!(field("enemies.medusa.attacks.meleeAttack.priority").value, json!(15));
}
