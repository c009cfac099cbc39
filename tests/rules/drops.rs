//! What the dead leave, and picking it up.

use agon::tuning::Item;

use crate::scene::*;

/// Kills an enemy, and has the player step onto its spot.
fn loot(kind: &str, tuning: Value) -> Run {
    play(json!({"tuning": {"enemies": {kind: tuning}}, "spawns": [still("a", kind, [5.0, 0.0])],
        "script": [kill(1, "a"), teleport(9, "player", [5.0, 0.0])]}))
}

#[test]
fn natural_weapons_never_drop() {
    for kind in ["cyclops", "cerberus", "medusa", "shade", "boar"] {
        let run = loot(kind, json!({"drop_chance": 1}));
        assert_eq!((run.count("drop"), run.sim.player().arsenal.len()), (0, 3), "{kind}");
    }
}

#[test]
fn a_held_weapon_drops_by_its_chance_and_is_given_or_upgraded() {
    let axe = loot("minotaur", json!({"drop_chance": 1}));
    assert_eq!(axe.log(), "1 death, 1 drop, 1 victory, 9 pickup");
    assert_eq!(
        (axe.fields("drop", "weapon"), axe.sim.player().arsenal.len()),
        (vec![json!("axe")], 4)
    );
    assert!(loot("skeleton", json!({"drop_chance": 1})).sim.player().upgraded());
    assert_eq!(loot("skeleton", json!({"drop_chance": 0})).count("drop"), 0);
}

#[test]
fn medusa_leaves_her_head() {
    assert_eq!(loot("medusa", json!({})).sim.player().items[Item::Gorgon], 2);
}
