//! One fight played over many seeds, and what that shows.

use std::{ops::Range, str::FromStr, sync::Arc};

use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::{Estimate, Interval, Spread};
use crate::{
    json::number,
    lab::{Measure, Pilot, Score},
    scenario::{Fight, Scenario},
    sim::Tick,
};

/// The most fights in one experiment.
pub const MAX_FIGHTS: u32 = 1_000_000;
/// A series that is not precise enough yet grows by at least this many fights.
const LEAST_GROWTH: u32 = 8;

/// Is told of each fight as it ends.
pub type Progress<'a> = &'a (dyn Fn() + Sync);

/// How near a win rate is to be known, as a share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision(pub f64);

impl Default for Precision {
    fn default() -> Self {
        Self(0.05)
    }
}

impl FromStr for Precision {
    type Err = String;

    /// Reads points, or a share. No one asks for less than half a point, so the two cannot be mixed up.
    fn from_str(text: &str) -> Result<Self, String> {
        let given = number(text.trim().trim_end_matches('%')).and_then(|it| it.as_f64());
        let share = given.map(|it| if it < 0.5 && !text.contains('%') { it } else { it / 100.0 });
        let allowed = share.filter(|it| (0.005..=0.5).contains(it));
        allowed
            .map(Self)
            .ok_or("expected 0.5 to 50 points, such as 5; or the same as a share, 0.05".into())
    }
}

impl Precision {
    /// In points.
    pub fn points(self) -> f64 {
        (self.0 * 1e8).round() / 1e6
    }

    /// The fewest fights that know a win rate this well on both sides.
    pub fn fights_for(self, rate: f64) -> u32 {
        // Wilson's interval ends where the rate is Z standard errors off.
        let ends = [rate - self.0, rate + self.0].map(|end| end * (1.0 - end));
        (ends[0].max(ends[1]) * (super::stats::Z / self.0).powi(2)).ceil().max(2.0) as u32
    }
}

/// How many seeds to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// This many.
    Seeds(u32),
    /// Until the win rate is known this well, but no more than so many.
    Until(Precision, u32),
}

/// How one fight went.
#[derive(Clone, Debug, PartialEq)]
pub struct Bout {
    readings: [Option<f64>; Measure::COUNT],
    /// Its last tick.
    pub end: Tick,
    /// Whether it came to an outcome.
    pub finished: bool,
    /// Whether another seed could have made it go otherwise.
    pub had_chance: bool,
}

impl Bout {
    /// Plays a scenario under a later seed, until its outcome or the end of its patience.
    pub fn play(scenario: &Scenario, later: u32) -> Self {
        let scenario = Arc::new(scenario.reseeded(later));
        let (last, mut pilot) = (Tick::START + scenario.patience(), Pilot::of(&scenario));
        let (mut fight, mut score) = (Fight::new(scenario), Score::default());
        while fight.sim.now() < last && fight.sim.outcome().is_none() {
            fight.step(&pilot.inputs(&fight.sim));
            score.write(&fight.sim);
        }
        Self {
            readings: std::array::from_fn(|index| score.read(Measure::VARIANTS[index])),
            end: fight.sim.now(),
            finished: score.outcome().is_some(),
            had_chance: matches!(pilot, Pilot::Bot(_)) || fight.sim.has_had_chance(),
        }
    }

    /// One measure; none if there was nothing to measure.
    pub fn read(&self, measure: Measure) -> Option<f64> {
        self.readings[measure as usize]
    }
}

/// Fights of one scenario, in order of seed.
#[derive(Clone, Debug, Default)]
pub struct Series(pub Vec<Bout>);

impl Series {
    /// Plays some more seeds. A fight with no chance in it is not played again.
    pub fn extend(&mut self, scenario: &Scenario, seeds: Range<u32>, progress: Progress) {
        if self.is_certain() {
            return self.0.resize(self.0.len() + seeds.len(), self.0[0].clone());
        }
        self.0.par_extend(
            seeds.into_par_iter().map(|it| Bout::play(scenario, it)).inspect(|_| progress()),
        );
    }

    /// Plays some scenarios on the same seeds.
    pub fn play<const N: usize>(
        scenarios: [&Scenario; N],
        length: Length,
        progress: Progress,
    ) -> [Self; N] {
        let (mut all, mut seeds) = (scenarios.map(|_| Self::default()), 0..1);
        while !seeds.is_empty() {
            let sides = all.par_iter_mut().zip(scenarios);
            sides.for_each(|(series, scenario)| series.extend(scenario, seeds.clone(), progress));
            let wanted = all.iter().map(|it| it.wanted(length)).max();
            seeds = seeds.end..wanted.unwrap_or_default();
        }
        all
    }

    /// How many fights it should have before it is looked at again.
    fn wanted(&self, length: Length) -> u32 {
        let played = self.0.len() as u32;
        match length {
            Length::Seeds(count) => count,
            Length::Until(..) if self.is_certain() => played,
            Length::Until(precision, most) => {
                let rate = self.spread(Measure::WinRate).map_or(0.0, |it| it.mean);
                let (needed, fewest) = (precision.fights_for(rate), precision.fights_for(0.0));
                let next = needed.min(2 * played).max(played + LEAST_GROWTH).max(fewest);
                if needed <= played { played } else { next.min(most) }
            }
        }
    }

    /// Whether every seed gives the same fight.
    pub fn is_certain(&self) -> bool {
        self.0.first().is_some_and(|it| !it.had_chance)
    }

    /// How many were cut short.
    pub fn unfinished(&self) -> usize {
        self.0.iter().filter(|it| !it.finished).count()
    }

    /// A measure, over the fights that have it.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        Spread::of(self.0.iter().filter_map(|it| it.read(measure)))
    }

    /// The mean of a measure, over the fights that have it.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let spread = self.spread(measure)?;
        Some(if self.is_certain() {
            Estimate::exact(spread.mean)
        } else {
            spread.estimate(measure)
        })
    }

    /// How much more a measure is in another series of the same seeds. The luck that two fights of
    /// one seed share cancels out.
    pub fn change_to(&self, other: &Self, measure: Measure) -> Option<Estimate> {
        let (old, new) = (self.spread(measure)?, other.spread(measure)?);
        let value = new.mean - old.mean;
        let pairs = self.0.iter().zip(&other.0).map(|(a, b)| (a.read(measure), b.read(measure)));
        let interval = if self.is_certain() && other.is_certain() {
            return Some(Estimate::exact(value));
        } else if measure == Measure::WinRate {
            let [gained, lost] = [f64::lt, f64::gt].map(|way| {
                pairs.clone().filter(|(a, b)| a.zip(*b).is_some_and(|(a, b)| way(&a, &b))).count()
            });
            Some(Interval::of_paired_shares(gained, lost, old.count))
        } else {
            // What each seed adds to the difference of the two means.
            let pull = |value: Option<f64>, of: Spread| {
                value.map_or(0.0, |it| (it - of.mean) / of.count as f64)
            };
            let pulls = Spread::of(pairs.map(|(a, b)| pull(b, new) - pull(a, old)))?;
            let error = pulls.deviation * (pulls.count as f64).sqrt();
            Interval::of_mean(value, error, pulls.skew, old.count.min(new.count))
        };
        Some(Estimate { value, interval })
    }

    /// All that there is to say of it, without the fights.
    pub fn summary(&self) -> Summary {
        let figure = |index: usize| {
            self.spread(Measure::VARIANTS[index]).zip(self.estimate(Measure::VARIANTS[index]))
        };
        Summary {
            runs: self.0.len(),
            wins: self.0.iter().filter(|it| it.read(Measure::WinRate) == Some(1.0)).count(),
            unfinished: self.unfinished(),
            certain: self.is_certain(),
            figures: std::array::from_fn(figure),
        }
    }
}

/// A series, summed up.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How many fights.
    pub runs: usize,
    /// How many were won.
    pub wins: usize,
    /// How many were cut short.
    pub unfinished: usize,
    /// Whether every seed gives the same fight.
    pub certain: bool,
    figures: [Option<(Spread, Estimate)>; Measure::COUNT],
}

impl Summary {
    /// A measure, over the fights that have it.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        Some(self.figures[measure as usize]?.0)
    }

    /// The mean of that.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        Some(self.figures[measure as usize]?.1)
    }
}
