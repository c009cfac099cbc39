//! Many fights over a grid of tuning values.

use std::{str::FromStr, sync::Arc};

use super::{Pilot, Tally};
use crate::{
    json::{Path, number},
    scenario::{Fight, Scenario},
    sim::{Outcome, Tick},
    tuning::{Setting, units::plain},
};

/// The most points in a grid.
pub const MAX_POINTS: usize = 10_000;
/// The most fights in a sweep.
pub const MAX_RUNS: usize = 1_000_000;

/// One value to vary, and what it takes in turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The field.
    pub path: Path,
    /// Its values.
    pub values: Vec<f64>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form =
            || format!("`{text}` is not PATH=FROM:TO:STEP, such as player.knockback=1:3:0.5");
        let (path, range) = text.split_once('=').ok_or_else(form)?;
        let numbers: Option<Vec<f64>> =
            range.split(':').map(|it| number(it.trim())?.as_f64()).collect();
        let Some(&[from, to, step]) = numbers.as_deref() else { return Err(form()) };
        // The nudge lets 0.1:0.3:0.1 reach 0.3, which binary puts a hair more than two steps away.
        let steps = (to - from) / step + 1e-9;
        if step == 0.0 || steps < 0.0 {
            return Err(format!("a step of {step} never gets from {from} to {to}"));
        } else if steps >= MAX_POINTS as f64 {
            return Err(format!("too many values: at most {MAX_POINTS}"));
        }
        let value =
            |index| format!("{:.11e}", from + step * f64::from(index)).parse().unwrap_or(from);
        Ok(Self { path: path.parse()?, values: (0..=steps as u32).map(value).collect() })
    }
}

/// Every combination of the axes' values. The first axis changes fastest.
pub fn grid(axes: &[Axis]) -> Result<Vec<Vec<Setting>>, String> {
    if let Some((_, twice)) = axes
        .iter()
        .enumerate()
        .find(|(index, it)| axes[..*index].iter().any(|other| other.path == it.path))
    {
        return Err(format!("{} is varied twice", twice.path));
    }
    let points = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
    if points > MAX_POINTS {
        return Err(format!("{points} combinations of values: at most {MAX_POINTS}"));
    }
    let point = |mut rest: usize| {
        let setting = |axis: &Axis| {
            let value = plain(axis.values[rest % axis.values.len()]);
            rest /= axis.values.len();
            Setting { path: axis.path.clone(), value }
        };
        axes.iter().map(setting).collect()
    };
    Ok((0..points).map(point).collect())
}

/// How one fight went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// The tick of the victory, if it was one.
    pub won: Option<Tick>,
    /// The damage that the player took.
    pub taken: u64,
    /// The wave that it got to.
    pub wave: usize,
}

impl Run {
    /// Plays a scenario under another seed, until its outcome or its last tick.
    pub fn play(scenario: &Scenario, seed: u64) -> Self {
        let mut scenario = scenario.clone();
        scenario.setup.seed = seed;
        let (last, mut pilot) = (Tick::START + scenario.ticks(), Pilot::of(&scenario));
        let (mut fight, mut tally) = (Fight::new(Arc::new(scenario)), Tally::default());
        while fight.sim.now() < last && fight.sim.outcome().is_none() {
            fight.step(&pilot.inputs(&fight.sim));
            tally.add(fight.sim.events(), fight.sim.rules());
        }
        let won = tally.decided.filter(|_| fight.sim.outcome() == Some(Outcome::Victory));
        Self { won, taken: tally.total_taken(), wave: fight.sim.waves().started }
    }
}

/// Some numbers, summed up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Spread {
    pub mean: f64,
    /// The sample's standard deviation; 0 for a single number.
    pub deviation: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().reduce(f64::min)?, values.clone().reduce(f64::max)?);
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { mean, deviation: (squares / (count - 1.0).max(1.0)).sqrt(), least, most })
    }
}

/// How the fights at one point of the grid went.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The point.
    pub settings: Vec<Setting>,
    /// How many fights.
    pub runs: usize,
    /// How many were won.
    pub wins: usize,
    /// The seconds until the last enemy died, in those that were won.
    pub time_to_kill: Option<Spread>,
    /// The damage that the player took.
    pub taken: Option<Spread>,
    /// The wave that they got to.
    pub wave: Option<Spread>,
}

impl Summary {
    /// Sums up some fights.
    pub fn new(settings: Vec<Setting>, runs: &[Run]) -> Self {
        let won = runs.iter().filter_map(|run| run.won);
        Self {
            settings,
            runs: runs.len(),
            wins: won.clone().count(),
            time_to_kill: Spread::of(won.map(|tick| tick.seconds().into())),
            taken: Spread::of(runs.iter().map(|run| run.taken as f64)),
            wave: Spread::of(runs.iter().map(|run| run.wave as f64)),
        }
    }

    /// The share of the fights that were won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.runs as f64
    }
}
