//! `solve` against answers that are known.

use std::convert::Infallible;

use agon::{
    lab::{
        Goal, Grain, Measure,
        experiment::{Precision, Solution, solve, solve_noisy},
    },
    sim::Dice,
    tuning::Setting,
};
use serde_json::json;

use crate::scene;

fn for_a_slide(path: &str, range: (f64, f64), metres: f64) -> Solution {
    let fight = scene(json!({
        "ticks": 60,
        "spawns": [{"kind": "boar", "at": [1.5, 0], "ai": false}],
        "script": [{"tick": 1, "do": "attack"}],
    }));
    let at =
        |value: f64| fight.with(&[Setting { path: path.parse().unwrap(), value: value.into() }]);
    let goal = Goal { measure: Measure::FirstSlide, value: metres };
    solve(at, (range, Grain::Fine(range.1 - range.0)), (goal, Precision::default()), &|| {})
        .unwrap()
}

#[test]
fn a_slide_follows_its_closed_form() {
    // A push of speed v slides v (1 - r^15) / damping in its 15 ticks, where r = 1 / (1 + damping / 60).
    let per_speed = (1.0 - (1..=15).fold(1.0, |it, _| it / (1.0 + 5.0 / 60.0))) / 5.0;
    for metres in [0.1, 0.5, 1.0, 1.6] {
        let (push, mass) = (
            for_a_slide("player.knockback", (0.0, 20.0), metres),
            for_a_slide("enemies.boar.mass", (0.01, 9.0), metres),
        );
        for (found, exact) in [(push, metres / per_speed * 0.7), (mass, 2.0 * per_speed / metres)] {
            assert!(
                found.reached && (found.value / exact - 1.0).abs() < 1e-3,
                "{found:?} for {exact}"
            );
        }
    }
    // The cap of 12 m/s is as far as it goes.
    let capped = for_a_slide("player.knockback", (0.0, 20.0), 3.0);
    assert!(!capped.reached && (capped.result.unwrap().value - 12.0 * per_speed).abs() < 1e-3);
}

/// Solves for a win rate, where the true rate at each value is known.
fn for_a_rate(rate: impl Fn(f64) -> f64, goal: f64, seed: u64) -> Solution {
    let mut dice = Dice::new(seed);
    let play = |value, count| {
        Ok::<_, Infallible>(
            (0..count).map(|_| Some(dice.happens(rate(value) as f32).into())).collect(),
        )
    };
    let goal = Goal { measure: Measure::WinRate, value: goal };
    solve_noisy(play, ((0.0, 100.0), Grain::Fine(100.0)), (goal, Precision::default())).unwrap()
}

fn logistic(middle: f64, width: f64) -> impl Fn(f64) -> f64 + Copy {
    move |value| 1.0 / (1.0 + libm::exp((middle - value) / width))
}

#[test]
fn a_win_rate_is_found_within_five_points_on_gentle_steep_and_falling_curves() {
    for (middle, width, goal) in [
        (50.0, 25.0, 0.5),
        (30.0, 8.0, 0.5),
        (12.0, 1.0, 0.5),
        (70.0, -6.0, 0.8),
        (40.0, 10.0, 0.25),
    ] {
        let rate = logistic(middle, width);
        let all = Vec::from_iter((0..200).map(|seed| for_a_rate(rate, goal, seed)));
        let good =
            all.iter().filter(|it| it.reached && (rate(it.value) - goal).abs() <= 0.05).count();
        let fights = all.iter().map(|it| it.fights).sum::<u32>() / 200;
        assert!(
            good >= 184 && fights < 800,
            "{middle}, {width}: {good} of 200, in {fights} fights"
        );
    }
}

#[test]
fn a_goal_that_only_the_middle_reaches_is_found_and_one_out_of_reach_is_not() {
    let hill = |value: f64| 0.9 - (value - 45.0).abs() / 60.0;
    for seed in 0..30 {
        let found = for_a_rate(hill, 0.6, seed);
        assert!(found.reached && (hill(found.value) - 0.6).abs() < 0.1, "{found:?}");
        let short = for_a_rate(|value| 0.003 * value, 0.5, seed);
        assert!(!short.reached && short.value >= 50.0, "{short:?}");
        assert!(!for_a_rate(|value| f64::from(value > 33.3), 0.5, seed).reached);
    }
}

#[test]
fn a_result_that_jumps_over_the_goal_gives_the_nearer_side_and_is_not_reached() {
    let goal = (Goal { measure: Measure::WinRate, value: 0.5 }, Precision::default());
    for seed in 0..20 {
        let mut luck = rand_pcg::Pcg32::new(seed, 1);
        let play = |value: f64, count| {
            let wins_in_100 = if value < 19.0 { 30 } else { 92 };
            let mut fight =
                || Some(f64::from(rand_core::RngCore::next_u32(&mut luck) % 100 < wins_in_100));
            Ok::<_, Infallible>((0..count).map(|_| fight()).collect())
        };
        let found = solve_noisy(play, ((10.0, 200.0), Grain::Whole), goal).unwrap();
        assert!(found.value < 19.0 && !found.reached, "seed {seed}: {found:?}");
    }
}
