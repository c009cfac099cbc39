//! The intervals hold the long-run value about 95 times in 100.

use agon::lab::{
    Measure,
    experiment::{Estimate, Interval, Length, Precision, Series},
};
use serde_json::json;

use crate::scene;

const SAMPLES: usize = 150;

/// A short fight that the bot wins about half the time.
fn toss_up(attack: u32) -> std::sync::Arc<agon::scenario::Scenario> {
    scene(json!({
        "bot": {"skill": 0.3},
        "tuning": {"player": {"health": 20, "attack": attack}, "enemies": {"skeleton": {"health": 140}}},
        "player": {"items": {}},
        "spawns": [{"kind": "skeleton", "at": [2.5, 0], "count": 4}],
    }))
}

fn assert_covers(what: &str, truth: f64, estimates: impl Iterator<Item = Option<Estimate>>) {
    let held = Vec::from_iter(estimates.map(|it| it.unwrap().interval.unwrap().holds(truth)));
    let share = held.iter().filter(|it| **it).count() as f64 / held.len() as f64;
    // Three standard errors below 95%; and intervals that always held would be too wide.
    assert!((0.895..0.997).contains(&share), "{what}: {share} of {} hold {truth}", held.len());
}

#[test]
fn of_means_rates_and_differences() {
    const EACH: usize = 40;
    let length = Length::Seeds((SAMPLES * EACH) as u32);
    let [old, new] = Series::play([&toss_up(10), &toss_up(15)], length, &|| {});
    let rate = old.estimate(Measure::WinRate).unwrap().value;
    assert!((0.2..0.8).contains(&rate), "{rate}");
    let parts = |all: &Series| Vec::from_iter(all.0.chunks(EACH).map(|it| Series(it.to_vec())));
    for measure in [Measure::WinRate, Measure::TimeToKill, Measure::DamageTaken, Measure::MeanSlide]
    {
        let (truth, change) =
            (old.estimate(measure).unwrap(), old.change_to(&new, measure).unwrap());
        assert_covers(
            &measure.label(),
            truth.value,
            parts(&old).iter().map(|it| it.estimate(measure)),
        );
        let pairs = parts(&old).into_iter().zip(parts(&new));
        assert_covers("its change", change.value, pairs.map(|(a, b)| a.change_to(&b, measure)));
    }
}

#[test]
fn of_a_win_rate_that_is_played_until_it_is_known() {
    let (fight, precision) = (toss_up(10), Precision(0.15));
    let runs = Vec::from_iter((0..SAMPLES as u32).map(|sample| {
        let [series] =
            Series::play([&fight.reseeded(1000 * sample)], Length::Until(precision, 1000), &|| {});
        let Estimate { value, interval } = series.estimate(Measure::WinRate).unwrap();
        assert!(interval.is_some_and(|it| (it.high - value).max(value - it.low) <= precision.0));
        series
    }));
    let all = Series(runs.iter().flat_map(|it| it.0.clone()).collect());
    let truth = all.estimate(Measure::WinRate).unwrap().value;
    assert_covers("the win rate", truth, runs.iter().map(|it| it.estimate(Measure::WinRate)));
}

#[test]
fn wilsons_is_the_textbooks() {
    let thousandths = |it: Interval| [it.low, it.high].map(|end| (end * 1000.0).round());
    assert_eq!(thousandths(Interval::of_share(0.5, 30.0)), [332.0, 668.0]);
    assert_eq!(thousandths(Interval::of_share(1.0, 10.0)), [722.0, 1000.0]);
    assert_eq!([0.0, 0.5].map(|rate| Precision::default().fights_for(rate)), [73, 381]);
}

#[test]
fn only_a_fight_with_chance_in_it_is_played_again() {
    let runs = |drop_chance: f32| {
        let fight = scene(json!({
            "tuning": {"enemies": {"skeleton": {"drop_chance": drop_chance}}},
            "spawns": [{"kind": "skeleton", "at": [1.2, 0], "ai": false}],
            "script": [{"tick": 1, "do": "kill", "who": "skeleton#1"}],
        }));
        Series::play([&fight], Length::Until(Precision::default(), 1000), &|| {})[0].0.len()
    };
    assert_eq!([0.0, 0.5, 1.0].map(runs), [1, 73, 1]);
}
