//! Saving the sandbox as a scenario.

use agon::{
    json::{Document, pretty},
    lab::Timeline,
    scenario::{Fight, Loader},
    sim::{Command, geometry::Rect},
    tuning::{Name, Section},
};
use glam::vec2;

use crate::stage::{menagerie, open, tune};

#[track_caller]
fn assert_reloads(fight: &Fight, loader: &Loader) {
    let again = Fight::new(loader.parse("saved.json", pretty(&fight.staged()).as_bytes()).unwrap());
    let (old, new) = (&fight.sim, &again.sim);
    assert_eq!(new.rules().tree(), old.rules().tree());
    assert_eq!((new.terrain(), new.difficulty()), (old.terrain(), old.difficulty()));
    assert_eq!(new.enemy_ids().len(), old.enemy_ids().len());
    for (was, is) in old.actors().zip(new.actors()) {
        let (from, to) = (old.body(was.id()).unwrap().at, new.body(is.id()).unwrap().at);
        assert!(from.distance(to) < 0.002, "{from} became {to}");
        assert_eq!(new.radius(is), old.radius(was));
        assert_eq!(new.cast().given(is.id()), old.cast().given(was.id()));
        assert_eq!(new.enemy(is.id(), |it| it.brain.mind), old.enemy(was.id(), |it| it.brain.mind));
    }
    let (was, is) = (old.player(), new.player());
    assert_eq!((&is.arsenal, is.weapon), (&was.arsenal, was.weapon));
    assert_eq!(is.items, was.items);
}

#[test]
fn a_fight_in_full_swing() {
    assert_reloads(menagerie(400).fight(), &Loader::default());
}

#[test]
fn an_edited_sandbox() {
    let mut timeline = Timeline::new(Loader::default().built_in("sandbox").unwrap());
    timeline.record(&[
        tune(&["enemies.shade.touch=null", "weapons.knife.heavy.strikes.1.at=0.2"]),
        Command::Kill { who: Name::new("light") },
        Command::Wall(Rect { min: vec2(-1.5, -1.0), max: vec2(0.1, 1.0 / 3.0) }),
        Command::Spawn { kind: Name::new("zeus"), at: vec2(-5.0, 0.0), ai: false },
        Command::Weapon(Name::new("bow")),
    ]);
    assert_reloads(timeline.fight(), &Loader::default());
}

#[test]
fn one_upgrade_among_three_weapons() {
    let fight =
        Fight::new(open(r#"{"difficulty": "easy", "player": {"upgrades": ["knife"]}}"#, &[]));
    assert_eq!(
        Vec::from_iter(fight.sim.player().arsenal.iter().map(|it| it.upgraded)),
        [false, true, false]
    );
    assert_reloads(&fight, &Loader::default());
    assert!(fight.staged().tuning.is_empty());
}

#[test]
fn a_value_put_back_to_its_default_stays_so_under_the_config_folder() {
    let mut loader = Loader::default();
    let file = Document::parse("combat.json", br#"{"stagger": 0.5, "damping": 9}"#).unwrap();
    loader.config.add_file(Section::Combat, file);
    let mut fight = Fight::new(loader.built_in("knockback").unwrap());
    fight.step(&[tune(&["combat.stagger=0.25"])]);
    assert_reloads(&fight, &loader);
    assert_reloads(&fight, &Loader::default());
}
