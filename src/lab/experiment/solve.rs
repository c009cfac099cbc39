//! Finds the value that gives a wanted result.
//!
//! Where fights have chance in them, it plays small batches, each at its best guess so far. The
//! guess comes from a rising curve through all the batches, and is then set right by the mean of
//! those near the goal. So nearly every fight counts toward the answer.

use super::{Estimate, Precision, Progress, Series, Spread, stats::Z};
use crate::{
    json::Fault,
    lab::{Goal, Grain, Measure, Search, Trial},
    scenario::Scenario,
};

/// The fights of one batch.
const BATCH: u32 = 16;
/// The fewest and the most fights that a mean is wanted from.
const FEWEST: f64 = 96.0;
const MOST: f64 = 4000.0;
/// A guess that fails its check is improved, and checked again, up to this many times in all.
const CHECKS: u32 = 3;
/// A guess between two batches keeps this share of the way from either.
const EDGE: f64 = 0.1;
/// The seconds that a kill which never came counts as.
const NEVER: f64 = 1e5;

/// What a search came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The value found, or else the nearest.
    pub value: f64,
    /// What it gives on seeds that the search did not use; none if there was nothing to measure.
    pub result: Option<Estimate>,
    /// Whether that is the goal.
    pub reached: bool,
    /// How many fights were played in all.
    pub fights: u32,
    /// How many in the last check.
    pub checked: u32,
    /// How many of those had no outcome.
    pub unfinished: usize,
}

/// The ends of a range, then its middle, its quarters and so on, down to some parts.
fn probes((from, to): (f64, f64), grain: Grain, parts: u32) -> Vec<f64> {
    let mut steps = Vec::from_iter(1..parts);
    steps.sort_by_key(|step| std::cmp::Reverse(step.trailing_zeros()));
    let inside = steps
        .into_iter()
        .map(|it| grain.snap(from + (to - from) * f64::from(it) / f64::from(parts)));
    [from, to].into_iter().chain(inside.filter(|it| from < *it && *it < to)).collect()
}

/// Solves for a value within a range, given the scenario at any value.
pub fn solve(
    at: impl Fn(f64) -> Result<Scenario, Fault>,
    (range, grain): ((f64, f64), Grain),
    (goal, precision): (Goal, Precision),
    progress: Progress,
) -> Result<Solution, Fault> {
    let (mut search, mut seed) = (Search::new(goal, grain, probes(range, grain, 32)), 0);
    let mut play = |value: f64, count: u32| {
        let mut series = Series::default();
        series.extend(&at(value)?, seed..seed + count, progress);
        seed += count;
        Ok(series)
    };
    let mut fights = 0;
    while let Some(value) = search.propose() {
        let series = play(value, 1)?;
        fights += 1;
        if !series.is_certain() {
            let mut unfinished = 0;
            let readings = |value, count| {
                let series = play(value, count)?;
                unfinished = series.unfinished();
                Ok(series.0.iter().map(|it| it.read(goal.measure)).collect())
            };
            let solved = solve_noisy(readings, (range, grain), (goal, precision))?;
            return Ok(Solution { fights: fights + solved.fights, unfinished, ..solved });
        }
        search.tell(Trial { value, result: series.0[0].read(goal.measure) });
    }
    let value = search.best().map_or(range.0, |it| it.value);
    let check = play(value, 1)?;
    let result = check.estimate(goal.measure);
    let reached = goal.is_met(result.map_or(goal.measure.when_absent(), |it| it.value));
    Ok(Solution {
        value,
        result,
        reached,
        fights: fights + 1,
        checked: 1,
        unfinished: check.unfinished(),
    })
}

/// All the fights at one value, or at several that have been pooled.
#[derive(Clone, Copy)]
struct Point {
    value: f64,
    mean: f64,
    weight: f64,
}

impl Point {
    fn pooled(self, other: Self) -> Self {
        let (weight, share) =
            (self.weight + other.weight, other.weight / (self.weight + other.weight));
        let mix = |a: f64, b: f64| a + (b - a) * share;
        Self { value: mix(self.value, other.value), mean: mix(self.mean, other.mean), weight }
    }
}

/// The readings so far, by value, lowest first.
struct Evidence {
    goal: Goal,
    precision: Precision,
    readings: Vec<(f64, Vec<Option<f64>>)>,
}

impl Evidence {
    fn add(&mut self, value: f64, readings: Vec<Option<f64>>) {
        match self.readings.binary_search_by(|it| it.0.total_cmp(&value)) {
            Ok(known) => self.readings[known].1.extend(readings),
            Err(place) => self.readings.insert(place, (value, readings)),
        }
    }

    fn estimate(&self, readings: &[Option<f64>]) -> Option<Estimate> {
        Some(Spread::of(readings.iter().flatten().copied())?.estimate(self.goal.measure))
    }

    /// Each value, with how far its mean is above the goal.
    fn points(&self) -> Vec<Point> {
        let point = |(value, readings): &(f64, Vec<Option<f64>>)| {
            let absent = (self.goal.measure.when_absent().min(NEVER), 1);
            let spread = Spread::of(readings.iter().flatten().copied());
            let (mean, count) = spread.map_or(absent, |it| (it.mean, it.count));
            Point { value: *value, mean: mean - self.goal.value, weight: count as f64 }
        };
        self.readings.iter().map(point).collect()
    }

    /// How near to the goal a result has to be.
    fn tolerance(&self) -> f64 {
        match self.goal.measure {
            Measure::WinRate => self.precision.0,
            measure => (self.precision.0 * self.goal.value).max(measure.unit().grain()),
        }
    }

    /// How much one fight differs from the next near the goal, and how many that calls for.
    fn noise(&self) -> (f64, f64) {
        let Goal { measure, value } = self.goal;
        if measure == Measure::WinRate {
            return ((value * (1.0 - value)).sqrt(), self.precision.fights_for(value).into());
        }
        let spreads =
            self.readings.iter().filter_map(|(_, it)| Spread::of(it.iter().flatten().copied()));
        let mut spreads = Vec::from_iter(spreads.filter(|it| it.count > 1));
        spreads.sort_by(|a, b| (a.mean - value).abs().total_cmp(&(b.mean - value).abs()));
        let nearest = &spreads[..spreads.len().min(4)];
        let variance = nearest.iter().map(|it| it.deviation.powi(2)).sum::<f64>()
            / nearest.len().max(1) as f64;
        (variance.sqrt(), (variance * (Z / self.tolerance()).powi(2)).clamp(FEWEST, MOST))
    }

    /// The points from the first up to the last that is on the other side of the goal, turned so
    /// that they rise. None if all are on one side.
    fn rising(&self) -> Option<Vec<Point>> {
        let points = self.points();
        let (first, last) = (points.first()?.mean, points.last()?.mean);
        let end = points.iter().rposition(|it| it.mean * first <= 0.0 && it.mean != first)?;
        let sign = (points[end].mean - first).signum();
        let kept = if first * last <= 0.0 { &points[..] } else { &points[..=end] };
        Some(kept.iter().map(|it| Point { mean: sign * it.mean, ..*it }).collect())
    }

    /// The best guess at the value, and how many fights it rests on.
    fn guess(&self) -> (f64, f64) {
        let Some(points) = self.rising() else {
            let nearest =
                self.points().into_iter().min_by(|a, b| a.mean.abs().total_cmp(&b.mean.abs()));
            return nearest.map_or((0.0, 0.0), |it| (it.value, it.weight));
        };
        let curve = isotonic(&points);
        let band = (self.noise().0 / 2.0).max(self.tolerance());
        let [low, high] = [-band, band].map(|level| crossing(&curve, level, 0.0));
        let near = points.iter().filter(|it| (low.value..=high.value).contains(&it.value));
        match near.copied().reduce(Point::pooled) {
            Some(near) if high.mean > low.mean => {
                let value =
                    near.value - near.mean * (high.value - low.value) / (high.mean - low.mean);
                (value.clamp(low.value, high.value), near.weight)
            }
            near => (crossing(&curve, 0.0, EDGE).value, near.map_or(0.0, |it| it.weight)),
        }
    }

    /// Whether nothing has reached the goal, and the nearest value plainly does not.
    fn rules_out(&self, nearest: f64) -> bool {
        let readings = self.readings.iter().find(|it| it.0 == nearest).map_or(&[][..], |it| &it.1);
        let interval = self.estimate(readings).and_then(|it| it.interval);
        self.rising().is_none()
            && readings.len() as f64 >= FEWEST
            && interval.is_none_or(|it| !it.holds(self.goal.value))
    }

    /// The value that is surest to be near the goal, allowing for the luck of its readings.
    fn nearest(&self) -> Option<f64> {
        let deviation = self.noise().0;
        let doubt = |it: &Point| it.mean.abs() + deviation / it.weight.sqrt();
        self.points().into_iter().min_by(|a, b| doubt(a).total_cmp(&doubt(b))).map(|it| it.value)
    }
}

/// The rising curve that is nearest to some points: each that falls is pooled with the one before.
fn isotonic(points: &[Point]) -> Vec<Point> {
    let mut curve: Vec<Point> = Vec::new();
    for mut point in points.iter().copied() {
        while let Some(before) = curve.pop_if(|before| before.mean > point.mean) {
            point = before.pooled(point);
        }
        curve.push(point);
    }
    curve
}

/// Where a rising curve reaches a level, or comes nearest to it. Between two of its points, that is
/// at least `edge` of the way from either.
fn crossing(curve: &[Point], level: f64, edge: f64) -> Point {
    let (first, last) = (curve[0], curve[curve.len() - 1]);
    let level = level.clamp(first.mean, last.mean);
    let pair = curve.windows(2).find(|it| it[1].mean >= level && it[1].mean > it[0].mean);
    pair.map_or(first, |pair| {
        let share =
            ((level - pair[0].mean) / (pair[1].mean - pair[0].mean)).clamp(edge, 1.0 - edge);
        Point { weight: 1.0 - share, ..pair[0] }.pooled(Point { weight: share, ..pair[1] })
    })
}

/// Solves where each fight is a draw. `play` gives the readings of some fights at a value, each on
/// a seed that has not been used.
pub fn solve_noisy<E>(
    mut play: impl FnMut(f64, u32) -> Result<Vec<Option<f64>>, E>,
    (range, grain): ((f64, f64), Grain),
    (goal, precision): (Goal, Precision),
) -> Result<Solution, E> {
    let (mut evidence, mut fights) = (Evidence { goal, precision, readings: Vec::new() }, 0);
    for value in probes(range, grain, 8) {
        if evidence.rising().is_none() {
            evidence.add(value, play(value, BATCH)?);
            fights += BATCH;
        }
    }
    let snapped = |value: f64| grain.snap(value).clamp(range.0, range.1);
    let mut round = 0;
    loop {
        round += 1;
        let (value, hopeless) = loop {
            let ((value, support), wanted) =
                (evidence.guess(), evidence.noise().1 * f64::from(round));
            let hopeless = evidence.rules_out(value);
            if hopeless || support >= wanted || f64::from(fights) >= 3.0 * wanted + FEWEST {
                break (snapped(value), hopeless);
            }
            // Later batches are larger, since the guess moves less.
            let count = BATCH.max(support as u32 / 8);
            evidence.add(snapped(value), play(snapped(value), count)?);
            fights += count;
        };
        // After two misses the result may well jump over the goal, and the guess lie on its far side.
        let value = evidence.nearest().filter(|_| round == CHECKS).unwrap_or(value);
        let checked = (evidence.noise().1 / 2.0).ceil() as u32;
        let readings = play(value, checked)?;
        fights += checked;
        let result = evidence.estimate(&readings);
        let agrees = |it: Estimate| {
            (it.value - goal.value).abs() <= evidence.tolerance()
                || it.interval.is_some_and(|it| it.holds(goal.value))
        };
        let reached = !hopeless && result.is_some_and(agrees);
        if reached || hopeless || round == CHECKS {
            return Ok(Solution { value, result, reached, fights, checked, unfinished: 0 });
        }
        evidence.add(value, readings);
    }
}
