//! The bot plays by the same means as a person.

use agon::{
    lab::{
        Measure,
        experiment::{Bout, Length, Series},
    },
    scenario::Tactic,
    sim::{Command, Dice, Outcome, Tick},
};
use serde_json::{Value, json};
use strum::VariantArray;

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
                Command::Press { .. }
                    | Command::Down { .. }
                    | Command::Up(_)
                    | Command::Weapon(_)
                    | Command::KeepAim(_)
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

/// Boxes on a lattice with lanes between them, so that all of the floor is joined; and a river.
fn random_arena(dice: &mut Dice) -> Value {
    let (mut walls, mut hazards) = (Vec::new(), Vec::new());
    for (x, y) in [-8.0, -4.0, 0.0, 4.0].into_iter().flat_map(|x| [-5.5, -1.5, 2.5].map(|y| (x, y)))
    {
        let corners = [x, y, x + 0.3 + 2.5 * dice.roll(), y + 0.3 + 2.5 * dice.roll()];
        match dice.roll() {
            ..0.5 => walls.push(corners),
            ..0.75 => hazards.push(corners),
            _ => {}
        }
    }
    hazards.extend(dice.happens(0.4).then(|| [-1.0, -7.0, 4.0 * dice.roll(), 7.0]));
    json!({"walls": walls, "hazards": hazards})
}

#[test]
fn it_never_stalls_in_a_fight_that_can_be_won() {
    let rules = agon::scenario::Loader::default().rules().unwrap();
    let (kinds, weapons) =
        (Vec::from_iter(rules.enemies.keys()), Vec::from_iter(rules.weapons.keys()));
    let seeds = std::env::var("AGON_SEEDS").map_or(120, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let arena = random_arena(&mut dice);
        let mut pick = |count: usize| (dice.roll() * count as f32) as usize;
        let spawns = [5.5, 0.0, -5.5]
            .map(|y| json!({"kind": kinds[pick(kinds.len())], "at": [10.5, y], "ai": pick(3) > 0}));
        let fight = json!({
            "seed": seed, "ticks": 40_000, "arena": arena, "spawns": spawns,
            "bot": {"skill": ([0.2, 0.6, 1.0][pick(3)]), "weapon": weapons[pick(weapons.len())]},
            "player": {"at": [-10.5, 0], "upgraded": pick(2) == 0},
            "tuning": {"player": {"health": 1e6}},
        });
        assert!(Bout::play(&scene(fight.clone()), 0).finished, "{fight}");
    }
}

/// How often some events come in a fight, over a few seeds.
fn count(mut fight: Value, skill: f32, is_one: impl Fn(&agon::sim::What) -> bool) -> usize {
    let mut count = 0;
    for seed in 0..6 {
        (fight["seed"], fight["bot"]["skill"]) = (seed.into(), skill.into());
        play(&scene(fight.clone()), |sim, _| {
            count += sim.events().iter().filter(|it| is_one(&it.what)).count()
        });
    }
    count
}

#[test]
fn it_chains_cancels_parries_flanks_and_pushes_more_with_skill() {
    use agon::sim::What;
    let blade = json!({"blade": {"sweep": 90}});
    let duel = |weapon: Value, foe: Value, arena: Value| {
        let mut fight = json!({
            "ticks": 1800, "arena": arena, "bot": {"weapon": "test"},
            "player": {"upgraded": true, "items": {}},
            "spawns": [{"kind": "skeleton", "at": [2, 0]}],
            "tuning": {"player": {"health": 1e6}, "weapons": {"test": weapon}, "enemies": {"skeleton": foe}},
        });
        fight["tuning"]["enemies"]["skeleton"]["health"] = 1e6.into();
        fight
    };
    let plain = json!({"light": {"strikes": [blade]}});
    let firm = json!({"mass": 100, "stagger_scale": 0, "poise": null, "attacks": {"meleeAttack": {"weapon": "axe"}}});
    type IsOne = fn(&What) -> bool;
    let cases: [(&str, Value, IsOne); 6] = [
        (
            "chain",
            duel(
                json!({"light": {"next": "last", "strikes": [blade]}, "moves": {"last": {"strikes": [blade]}}}),
                firm.clone(),
                json!({}),
            ),
            |it| matches!(it, What::Swing { name, .. } if &**name == "last"),
        ),
        (
            "cancel",
            duel(
                json!({"light": {"walk": 0, "recovery": 0.8, "cancel": 0.1, "strikes": [blade]}}),
                firm.clone(),
                json!({}),
            ),
            |it| matches!(it, What::MoveCancelled { .. }),
        ),
        (
            "parry",
            duel(
                json!({"light": {"strikes": [blade]}, "heavy": {"strikes": [{"guard": {"seconds": 0.2, "parry": true}}]}}),
                firm,
                json!({}),
            ),
            |it| matches!(it, What::Parried { .. }),
        ),
        ("flank", duel(plain.clone(), json!({"shield": {}, "attacks": null}), json!({})), |it| {
            matches!(it, What::Damage { .. })
        }),
        (
            "slam",
            duel(
                json!({"light": {"strikes": [{"blade": {"sweep": 90}, "slam": 10, "knockback": 2}]}}),
                json!({}),
                json!({"size": [30, 6]}),
            ),
            |it| matches!(it, What::Slam { .. }),
        ),
        (
            "burn",
            duel(plain, json!({}), json!({"size": [30, 8], "hazards": [[-15, 1.2, 15, 4]]})),
            |it| matches!(it, What::Damage { weapon, .. } if &**weapon == "lava"),
        ),
    ];
    for (art, fight, is_one) in cases {
        let [poor, good] = [0.15, 1.0].map(|skill| count(fight.clone(), skill, is_one));
        assert!(
            good >= 20 && 2 * good > 3 * poor,
            "{art}: {good} times at its best, {poor} at its worst"
        );
    }
}

#[test]
fn each_cheap_tactic_plays_its_own_way_and_up_close_is_hurt_more_than_fair_play() {
    let fight = |tactic: Tactic| {
        json!({
            "ticks": 900, "bot": {"tactic": tactic}, "arena": {"walls": [[-6, -1, -5, 1]]},
            "tuning": {"player": {"health": 1e6}, "enemies": {"minotaur": {"health": 1e6}}},
            "spawns": [{"kind": "minotaur", "at": [5, 0]}],
        })
    };
    let taken = |tactic| {
        Series::play([&scene(fight(tactic))], Length::Seeds(8), &|| {})[0]
            .estimate(Measure::DamageTaken)
            .unwrap()
            .value
    };
    let mut seen = vec![inputs(fight(Tactic::Fair))];
    for &tactic in &Tactic::VARIANTS[1..] {
        assert!(
            matches!(tactic, Tactic::Hide | Tactic::Kite) || taken(tactic) > taken(Tactic::Fair),
            "{tactic}"
        );
        assert!(!seen.contains(&inputs(fight(tactic))), "{tactic}");
        seen.push(inputs(fight(tactic)));
    }
    let mut end = glam::Vec2::ZERO;
    play(
        &scene(
            json!({"bot": {"tactic": "corner"}, "spawns": [{"kind": "shade", "at": [0, 3], "ai": false}]}),
        ),
        |sim, _| end = sim.player().body.at,
    );
    assert!(end.abs().distance([11.65, 6.65].into()) < 0.6, "{end}");
}

#[test]
fn more_health_never_makes_it_lose_more() {
    use agon::lab::experiment::{Length, Series};
    let duel = agon::scenario::Loader::default().built_in("duel-minotaur").unwrap();
    let wins = [20, 26, 28, 36].map(|health| {
        let settings = ["bot.skill=0.5".to_owned(), format!("player.health={health}")];
        let varied = duel.varied(&settings.map(|it| it.parse().unwrap())).unwrap();
        Series::play([&varied], Length::Seeds(60), &|| {})[0].summary().wins
    });
    assert!(wins.windows(2).all(|it| it[1] + 3 >= it[0]), "{wins:?}");
}
