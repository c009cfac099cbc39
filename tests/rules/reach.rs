//! No enemy stands useless, and nothing crosses a wall.

use std::collections::BTreeSet;

use agon::{
    scenario::Fight,
    sim::{Dice, Mover, Terrain, What, Who, geometry::Rect},
};
use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use crate::scene::{hunter, kill, patched, play, press, roster, still, try_load, walk};

/// The ground that a body can walk to from a point, by a flood fill that knows nothing of routes.
fn flood(terrain: &Terrain, from: Vec2, mover: Mover) -> Vec<Vec2> {
    const CELL: f32 = 0.2;
    let place = |cell: IVec2| from + cell.as_vec2() * CELL;
    let (mut seen, mut open) = (BTreeSet::from([[0, 0]]), vec![IVec2::ZERO]);
    while let Some(cell) = open.pop() {
        let near = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step);
        open.extend(
            near.into_iter()
                .filter(|&it| terrain.fits(place(it), mover) && seen.insert(it.to_array())),
        );
    }
    seen.into_iter().map(|it| place(it.into())).collect()
}

/// Whether an enemy hurts the player within a minute.
fn hurts(fight: Value) -> bool {
    let mut fight = Fight::new(try_load(fight).unwrap());
    (0..3600).any(|_| {
        fight.step(&[]);
        let by_enemy =
            |it: &agon::sim::Event| it.target == Some(Who::Player) && it.source.is_some();
        fight.sim.events().iter().any(|it| matches!(it.what, What::Damage { .. }) && by_enemy(it))
    })
}

#[test]
fn every_kind_hurts_a_player_who_stands_still_wherever_it_can_reach() {
    let rules = agon::scenario::Loader::default().rules().unwrap();
    let (seeds, mut tried) = (std::env::var("AGON_SEEDS").map_or(60, |it| it.parse().unwrap()), 0);
    let mut useless = Vec::new();
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let mut boxes = |count: u32, longest: f32| {
            Vec::from_iter((0..count).map(|_| {
                let min = Vec2::new(dice.roll() * 19.0 - 10.0, dice.roll() * 11.0 - 6.0);
                Rect {
                    min,
                    max: min
                        + 0.6
                        + Vec2::new(dice.roll() * dice.roll(), dice.roll() * dice.roll()) * longest,
                }
            }))
        };
        let (walls, hazards) = (boxes(2 + seed as u32 % 6, 6.0), boxes(seed as u32 % 3, 3.0));
        let terrain = Terrain::new(Vec2::new(20.0, 12.0), walls.clone(), hazards.clone());
        let (anywhere, room) = (
            Vec2::new(dice.roll() * 20.0 - 10.0, dice.roll() * 12.0 - 6.0),
            terrain.room_for(0.35),
        );
        // At an edge, in a corner, against a wall, or in the open.
        let wanted = [
            room.exits(anywhere)[seed as usize / 4 % 4],
            anywhere.signum() * 20.0,
            walls[0].grown(0.35).nearest(anywhere),
            anywhere,
        ];
        let player = terrain.nearest_fit(
            wanted[seed as usize % 4],
            Mover { radius: 0.35, shuns_lava: true },
            |_| true,
        );
        let corners =
            |all: &[Rect]| Vec::from_iter(all.iter().map(|&it| agon::scenario::corners(it)));
        for (_, kind) in rules.kinds() {
            let start = terrain.nearest_fit(
                Vec2::new(dice.roll() * 20.0 - 10.0, dice.roll() * 12.0 - 6.0),
                Mover::of(kind),
                |it| it.distance(player) > 3.0,
            );
            // Reachable: it can walk up to them, with a little room to spare.
            let roomy = Mover {
                radius: kind.radius() * std::f32::consts::SQRT_2.min(1.0 + 0.3 / kind.radius()),
                ..Mover::of(kind)
            };
            let beside = |it: &Vec2| {
                it.distance(player) < roomy.radius + 0.7
                    && terrain.clear_run(
                        *it,
                        it.move_towards(player, it.distance(player) - kind.radius() - 0.35),
                        Mover::of(kind),
                    )
                    && terrain.in_sight(*it, player)
            };
            if flood(&terrain, start, roomy).iter().any(beside) {
                let fight = json!({
                    "arena": {"size": [20, 12], "walls": corners(&walls), "hazards": corners(&hazards)},
                    "player": {"at": player}, "spawns": [hunter("a", &kind.name, start)],
                });
                tried += 1;
                useless.extend((!hurts(fight.clone())).then(|| fight.to_string()));
            }
        }
    }
    assert!(useless.is_empty(), "{} of {tried}:\n{}", useless.len(), useless.join("\n"));
    assert!(2 * tried > seeds * roster().len() as u64, "only {tried} were reachable");
}

#[test]
fn nor_does_an_edge_a_column_a_short_shot_a_queue_or_a_tight_door_make_one_useless() {
    let alone =
        |kind, at: [f32; 2], rest| patched(json!({"spawns": [hunter("a", kind, at)]}), rest);
    let door = json!({"walls": [[-0.25, 0.45, 0.25, 7], [-0.25, -7, 0.25, -0.45]]});
    for fight in [
        alone("ranged_skeleton", [6.0, 0.0], json!({"player": {"at": [0, 6.65]}})),
        alone("ranged_skeleton", [9.6, 0.5], json!({})),
        alone(
            "minotaur",
            [-7.7, 5.6],
            json!({"player": {"at": [-3, -5.85]}, "arena": {"walls": [[-3.5, -5.5, -2.5, -4.5]]}}),
        ),
        alone(
            "shade",
            [6.0, 4.0],
            json!({"player": {"at": [-6, 4]}, "arena": door, "tuning": {"enemies": {"shade": {"radius": 0.42}}}}),
        ),
    ] {
        assert!(hurts(fight.clone()), "{fight}");
    }
    let queue = play(
        json!({"ticks": 900, "spawns": [hunter("a", "ranged_skeleton", [5.0, 0.0]), hunter("b", "shade", [8.0, 0.0])]}),
    );
    assert!(queue.count("touchAttackHit") > 0);
}

#[test]
fn an_arrival_is_moved_only_to_ground_that_it_could_have_walked_to() {
    let room = json!([[2, -2, 2.4, 2], [2, 1.6, 6, 2], [2, -2, 6, -1.6], [5.6, -2, 6, 2]]);
    let run = play(
        json!({"ticks": 80, "arena": {"walls": room}, "waves": [{"spawns": [{"kind": "skeleton", "at": [1.2, 0], "ai": false}]}]}),
    );
    let at = run.last("skeleton#1").at;
    assert!(
        at.length() > 2.7
            && !Rect { min: Vec2::new(2.0, -2.0), max: Vec2::new(6.0, 2.0) }.contains(at),
        "{at}"
    );
}

#[test]
fn a_drop_stays_behind_a_wall_and_comes_ashore_from_lava() {
    let fight = |arena, kind, at: [f32; 2], script| {
        play(
            json!({"ticks": 60, "arena": arena, "spawns": [still("a", kind, at)], "script": script}),
        )
    };
    let walled = fight(
        json!({"walls": [[0.35, -7, 0.65, 7]]}),
        "skeleton",
        [1.05, 0.0],
        json!([kill(2, "a")]),
    );
    assert_eq!((walled.count("drop"), walled.count("pickup")), (1, 0));
    let script = json!([kill(1, "a"), walk(2, [1.0, 0.0])]);
    let sunk = fight(json!({"hazards": [[-9, 0.05, 9, 7]]}), "harpy", [3.0, 2.0], script);
    assert_eq!((sunk.count("pickup"), sunk.count("damage")), (1, 0));
}

#[test]
fn nothing_carries_the_player_on_into_the_next_arena() {
    for (weapon, button) in [("sword", "dash"), ("spear", "attack")] {
        let run = play(json!({
            "ticks": 200, "player": {"weapon": weapon}, "spawns": [still("a", "shade", [5.0, 5.0])],
            "waves": [{"arena": {}, "spawns": [{"kind": "shade", "at": [-9, 5], "ai": false}]}],
            "script": [kill(1, "a"), press(149, button)],
        }));
        assert_eq!(
            (run.ticks("waveStart"), run.last("player").at),
            (vec![151], Vec2::ZERO),
            "{button}"
        );
    }
}

#[test]
fn two_traps_on_one_spot_are_sprung_one_after_the_other() {
    let run = play(json!({
        "ticks": 400, "player": {"items": {"trap": 2}}, "spawns": [still("a", "boar", [0.95, 0.0])],
        "script": [press(1, "trap"), press(2, "trap")],
    }));
    assert_eq!(run.ticks("freeze"), [1, 302]);
}

#[test]
fn a_charger_that_meets_a_wall_is_open() {
    let run = play(json!({
        "ticks": 400, "arena": {"size": [10, 10]}, "spawns": [hunter("a", "minotaur", [3.5, 0.0])],
        "script": [walk(20, [0.0, 1.0]), walk(60, [0.0, 0.0])],
    }));
    let dazed = run.ticks("dazed")[0];
    assert_eq!(run.fields("chargeEnd", "reason")[0], "blocked");
    assert!((1..=150).all(|later| run.state("a", dazed + later).motion == agon::sim::Motion::Stun));
}

#[test]
fn with_each_weapon_an_attack_out_of_a_dash_comes_at_once_and_lands() {
    for weapon in agon::scenario::Loader::default().rules().unwrap().weapons.keys() {
        for delay in [5, 8, 11, 14] {
            let run = play(json!({
                "ticks": 60, "player": {"weapon": weapon}, "spawns": [still("a", "cyclops", [3.9, 0.0])],
                "script": [press(1, "dash"), press(1 + delay, "attack")],
            }));
            assert_eq!(
                (run.ticks("swing"), run.count("damage")),
                (vec![1 + delay], 1),
                "{weapon}, {delay}"
            );
        }
    }
}
