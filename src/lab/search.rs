//! Looks for the value that gives a wanted result, where each try has one exact answer.

use std::collections::VecDeque;

use super::Measure;
use crate::tuning::{Range, TICKS_PER_SECOND};

/// A result this near to its goal, as a share of it, ends the search; and one this near will do.
const EXACT: f64 = 1e-4;
/// Results that differ by less than this share are the same.
const LEVEL: f64 = 1e-5;
const CLOSE: f64 = 0.005;

/// The values that a field tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    /// Whole numbers.
    Whole,
    /// Seconds, which are rounded to ticks.
    Ticks,
    /// Four digits, or hundredths of this span if those are finer.
    Fine(f64),
}

impl Grain {
    /// That of a field, in a search over some span. None if it is not a number.
    pub fn of(range: &Range, span: f64) -> Option<Self> {
        Some(match range {
            Range::Number { whole: true, .. } => Self::Whole,
            Range::Number { unit, .. } if unit == "s" => Self::Ticks,
            Range::Number { .. } => Self::Fine(span),
            Range::Choice(_) | Range::Text => return None,
        })
    }

    /// The nearest value that is worth trying, written as briefly as can be.
    pub fn snap(self, value: f64) -> f64 {
        let rounded = |value: f64, digits: f64| {
            format!("{value:.*}", digits as usize).parse().unwrap_or(value)
        };
        let size = |it: f64| libm::log10(it.abs().max(1e-6)).floor();
        let rate = f64::from(TICKS_PER_SECOND);
        match self {
            Self::Whole => value.round(),
            Self::Ticks => rounded((value * rate).round() / rate, 3.0),
            Self::Fine(span) => rounded(value, (3.0 - size(value)).max(2.0 - size(span))),
        }
    }
}

/// A result that is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// Of what.
    pub measure: Measure,
    /// How much.
    pub value: f64,
}

impl Goal {
    /// Whether an exact result will do.
    pub fn is_met(self, result: f64) -> bool {
        (result - self.value).abs() <= (CLOSE * self.value.abs()).max(self.measure.unit().grain())
    }
}

/// A value that was tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// The value.
    pub value: f64,
    /// What came of it; none if there was nothing to measure.
    pub result: Option<f64>,
}

/// A search, which its owner feeds one try at a time. It tries some first values until two lie on
/// either side of the goal, and then closes in between them.
pub struct Search {
    goal: Goal,
    grain: Grain,
    probes: VecDeque<f64>,
    tried: Vec<Trial>,
    rejected: Vec<f64>,
}

impl Search {
    /// A search that starts with some values, in order.
    pub fn new(goal: Goal, grain: Grain, probes: impl IntoIterator<Item = f64>) -> Self {
        Self {
            goal,
            grain,
            probes: probes.into_iter().collect(),
            tried: Vec::new(),
            rejected: Vec::new(),
        }
    }

    fn miss(&self, trial: &Trial) -> f64 {
        trial.result.unwrap_or(self.goal.measure.when_absent()) - self.goal.value
    }

    /// The next value to try, unless it is over.
    pub fn propose(&mut self) -> Option<f64> {
        if self.best().is_some_and(|it| self.miss(&it).abs() <= EXACT * self.goal.value.abs()) {
            return None;
        }
        let mut sorted = self.tried.clone();
        sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
        let is_new = |value: &f64| {
            sorted.iter().all(|it| it.value != *value) && !self.rejected.contains(value)
        };
        let Some(pair) = sorted.windows(2).find(|it| self.miss(&it[0]) * self.miss(&it[1]) < 0.0)
        else {
            return std::iter::from_fn(|| self.probes.pop_front()).find(is_new);
        };
        let ([low, high], [below, above]) =
            ([0, 1].map(|it| pair[it].value), [0, 1].map(|it| self.miss(&pair[it])));
        // A straight line is quickest where the result is smooth, and halving is sure where it is not.
        let straight = Some(below / (below - above)).filter(|_| self.tried.len().is_multiple_of(2));
        let values = straight
            .into_iter()
            .chain([0.5])
            .map(|share| self.grain.snap(low + (high - low) * share));
        values.filter(is_new).find(|&it| low < it && it < high)
    }

    /// Notes what came of a value.
    pub fn tell(&mut self, trial: Trial) {
        self.tried.push(trial);
    }

    /// Notes that a value is not allowed.
    pub fn reject(&mut self, value: f64) {
        self.rejected.push(value);
    }

    /// The try that came nearest; of equals, the first.
    pub fn best(&self) -> Option<Trial> {
        let miss = |it: &Trial| self.miss(it).abs();
        let nearest = self.tried.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        // Where the result has levelled off, as at the speed cap, take the value that first gets there.
        let level =
            |it: &Trial| miss(it) - miss(&nearest) <= LEVEL * nearest.result.unwrap_or(0.0).abs();
        let (flat, rest): (Vec<Trial>, Vec<Trial>) = self.tried.iter().partition(|it| level(it));
        let gap = |it: &Trial| {
            rest.iter().map(|other| (other.value - it.value).abs()).fold(f64::MAX, f64::min)
        };
        let first = flat.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        first.filter(|_| !self.goal.is_met(nearest.result.unwrap_or(f64::NAN))).or(Some(nearest))
    }
}
