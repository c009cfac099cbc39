//! The bot plays by the same means as a person.

use agon::sim::{Command, Outcome, Tick};
use serde_json::json;

use crate::{play, scene};

fn inputs(scenario: serde_json::Value) -> Vec<(Tick, Command)> {
    let mut all = Vec::new();
    play(&scene(scenario), |sim, inputs| all.extend(inputs.into_iter().map(|it| (sim.now(), it))));
    all
}

#[test]
fn its_seed_decides_its_play_and_it_has_only_a_keyboard() {
    let run = |seed| {
        inputs(
            json!({"seed": seed, "bot": {}, "spawns": [{"kind": "skeleton", "at": [5, 2], "count": 4}]}),
        )
    };
    assert!(run(1) == run(1) && run(1) != run(2));
    for (_, command) in run(1) {
        match command {
            Command::Move(way) => {
                assert!(way.to_array().iter().all(|it| [-1.0, 0.0, 1.0].contains(it)))
            }
            other => assert!(matches!(
                other,
                Command::Press { .. } | Command::Weapon(_) | Command::KeepAim(_)
            )),
        }
    }
}

#[test]
fn it_sees_a_new_enemy_only_after_its_reaction_time() {
    for (reaction, ticks) in [(0.0, 0), (0.25, 15), (0.5, 30)] {
        let script =
            json!([{"tick": 100, "do": "spawn", "kind": "shade", "at": [1.2, 0], "ai": false}]);
        let first = inputs(
            json!({"ticks": 200, "bot": {"skill": 0, "reaction": reaction}, "script": script}),
        )[0]
        .0;
        assert_eq!(first, Tick(101 + ticks));
    }
}

#[test]
fn it_finds_its_way_round_a_wall_and_lava_unhurt() {
    let scenario = scene(json!({
        "bot": {"weapon": "sword"},
        "arena": {"walls": [[1, -3, 2, 7]], "hazards": [[4, -7, 5, 2]]},
        "spawns": [{"kind": "skeleton", "at": [8, -3], "ai": false}],
    }));
    let mut end = (None, 0);
    play(&scenario, |sim, _| end = (sim.outcome(), sim.player().vitals.health));
    assert_eq!(end, (Some(Outcome::Victory), 100));
}
