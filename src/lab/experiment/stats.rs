//! 95% intervals.

use statrs::distribution::{ChiSquared, ContinuousCDF, StudentsT};

use crate::lab::{Measure, Unit};

/// The normal distribution's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A range that holds the long-run value 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    fn around(middle: f64, margin: f64) -> Self {
        Self { low: middle - margin, high: middle + margin }
    }

    fn clamped(self, least: f64, most: f64) -> Self {
        Self { low: self.low.clamp(least, most), high: self.high.clamp(least, most) }
    }

    /// Wilson's, for a share of some tries.
    pub fn of_share(share: f64, tries: f64) -> Self {
        let pull = Z * Z / tries;
        let margin = Z * (share * (1.0 - share) / tries + pull / (4.0 * tries)).sqrt();
        let Self { low, high } =
            Self::around((share + pull / 2.0) / (1.0 + pull), margin / (1.0 + pull));
        // Rounding must not leave out a share of 0 or 1.
        Self { low: low.min(share), high: high.max(share) }.clamped(0.0, 1.0)
    }

    /// Student's, for a mean with a standard error; one number alone has none. A few fights seldom
    /// show all of a long tail, so on that side it is widened to Hall's.
    pub(super) fn of_mean(mean: f64, error: f64, skew: f64, count: usize) -> Option<Self> {
        let errors =
            StudentsT::new(0.0, 1.0, count.checked_sub(1)? as f64).ok()?.inverse_cdf(0.975);
        let lean = (skew.abs() / (count as f64).sqrt()).max(1e-6);
        let tail =
            (3.0 / lean * (1.0 - libm::cbrt(1.0 - lean * (errors + lean / 6.0)))).max(errors);
        let (below, above) = if skew < 0.0 { (tail, errors) } else { (errors, tail) };
        Some(Self { low: mean - below * error, high: mean + above * error })
    }

    /// Bonett and Price's, for the change in a share over paired tries.
    pub(super) fn of_paired_shares(gained: usize, lost: usize, tries: usize) -> Self {
        let tries = (tries + 2) as f64;
        let [gained, lost] = [gained, lost].map(|count| (count + 1) as f64 / tries);
        let change = gained - lost;
        Self::around(change, Z * ((gained + lost - change * change) / tries).sqrt())
            .clamped(-1.0, 1.0)
    }

    /// Whether a value is in it.
    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// A figure, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// None if there is too little to tell.
    pub interval: Option<Interval>,
}

impl Estimate {
    /// One with no chance in it.
    pub fn exact(value: f64) -> Self {
        Self { value, interval: Some(Interval::around(value, 0.0)) }
    }

    /// Whether some estimates could all be of one value: their intervals overlap, or there are so
    /// many that luck alone would part a few. The second is Cochran's test, at 1%.
    pub fn all_alike(all: impl Iterator<Item = Self>) -> bool {
        let known = Vec::from_iter(all.filter_map(|it| it.interval));
        let (low, high) = (known.iter().map(|it| it.low), known.iter().map(|it| it.high));
        let weighed = known
            .iter()
            .map(|it| (it.low.midpoint(it.high), (2.0 * Z / (it.high - it.low)).powi(2)));
        let mean = weighed.clone().map(|(it, weight)| it * weight).sum::<f64>()
            / weighed.clone().map(|it| it.1).sum::<f64>();
        let scatter: f64 = weighed.map(|(it, weight)| (it - mean).powi(2) * weight).sum();
        low.reduce(f64::max) <= high.reduce(f64::min)
            || ChiSquared::new(known.len() as f64 - 1.0)
                .is_ok_and(|it| scatter <= it.inverse_cdf(0.99))
    }
}

/// Some numbers, summed up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Spread {
    pub count: usize,
    pub mean: f64,
    /// The sample's standard deviation; 0 for a single number.
    pub deviation: f64,
    /// How much longer its tail is above the mean than below.
    pub skew: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    /// None if there are no numbers.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().reduce(f64::min)?, values.clone().reduce(f64::max)?);
        let count = values.clone().count();
        let mean = (values.clone().sum::<f64>() / count as f64).clamp(least, most);
        let moment = |power| values.clone().map(|value| (value - mean).powi(power)).sum::<f64>();
        let deviation = (moment(2) / (count - 1).max(1) as f64).sqrt();
        let skew = if deviation > 0.0 { moment(3) / count as f64 / deviation.powi(3) } else { 0.0 };
        Some(Self { count, mean, deviation, skew, least, most })
    }

    /// Its mean, as that of readings of a measure.
    pub fn estimate(self, measure: Measure) -> Estimate {
        let (count, most) =
            (self.count as f64, if measure.unit() == Unit::Share { 1.0 } else { f64::INFINITY });
        let interval = match measure {
            Measure::WinRate => Some(Interval::of_share(self.mean, count)),
            _ => Interval::of_mean(self.mean, self.deviation / count.sqrt(), self.skew, self.count),
        };
        Estimate { value: self.mean, interval: interval.map(|it| it.clamped(0.0, most)) }
    }
}
