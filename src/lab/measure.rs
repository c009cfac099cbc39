//! The table of differences between two takes.

use serde::Serialize;

use super::{Comparison, Slide, Take};
use crate::sim::Motion;

/// A difference under this is rounding, and is not shown.
const NEGLIGIBLE: f64 = 0.005;

/// What a measure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(into = "&str")]
#[allow(missing_docs)]
pub enum Unit {
    #[strum(serialize = "m")]
    Metres,
    #[strum(serialize = "m/s")]
    Speed,
    #[strum(serialize = "s")]
    Seconds,
    #[strum(serialize = "ticks")]
    Ticks,
    #[strum(serialize = "")]
    Count,
}

impl Unit {
    fn decimals(self) -> usize {
        match self {
            Self::Metres | Self::Speed | Self::Seconds => 2,
            Self::Ticks => 1,
            Self::Count => 0,
        }
    }
}

/// One row of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measure {
    /// What was measured.
    pub name: &'static str,
    /// What in.
    pub unit: Unit,
    /// Under the tuning as it is; none if there was nothing to measure.
    pub base: Option<f64>,
    /// Under the changed tuning.
    pub changed: Option<f64>,
}

impl Measure {
    /// Its name, with its unit.
    pub fn label(&self) -> String {
        match self.unit {
            Unit::Count => self.name.to_owned(),
            unit => format!("{}, {}", self.name, <&str>::from(unit)),
        }
    }

    /// The two values and their difference, as text.
    pub fn columns(&self) -> [String; 3] {
        let digits = self.unit.decimals();
        let show = |value: Option<f64>| value.map_or("–".into(), |it| format!("{it:.digits$}"));
        let change = self.changed.zip(self.base).map(|(new, old)| new - old);
        let change = change.filter(|it| it.abs() >= NEGLIGIBLE).map(|it| format!("{it:+.digits$}"));
        [show(self.base), show(self.changed), change.unwrap_or_default()]
    }
}

type Meter = fn(&Take) -> Option<f64>;

const METERS: [(&str, Unit, Meter); 10] = [
    ("First slide", Unit::Metres, |take| Some(take.slides().next()?.distance(take.until()).into())),
    ("Mean slide", Unit::Metres, |take| mean(take, |slide| slide.distance(take.until()))),
    ("Mean push", Unit::Speed, |take| mean(take, |slide| slide.push.velocity.length())),
    ("Mean stagger", Unit::Ticks, |take| mean_hold(take, Motion::Stagger)),
    ("Mean freeze after", Unit::Ticks, |take| mean_hold(take, Motion::Freeze)),
    ("Hits landed", Unit::Count, |take| Some(take.tally.hits.into())),
    ("Damage dealt", Unit::Count, |take| Some(take.tally.total_dealt() as f64)),
    ("Damage taken", Unit::Count, |take| Some(take.tally.total_taken() as f64)),
    ("Kills", Unit::Count, |take| Some(take.tally.kills.into())),
    ("Last kill", Unit::Seconds, |take| Some(take.tally.last_kill?.seconds().into())),
];

/// The mean over a take's slides, if it has any.
fn mean(take: &Take, of: impl Fn(&Slide) -> f32) -> Option<f64> {
    let values: Vec<f64> = take.slides().map(|slide| of(slide).into()).collect();
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn mean_hold(take: &Take, owner: Motion) -> Option<f64> {
    mean(take, |slide| slide.owned_by(owner, take.until()).0 as f32)
}

impl Comparison {
    /// The table of differences.
    pub fn measures(&self) -> Vec<Measure> {
        let measure = |&(name, unit, meter): &(_, _, Meter)| Measure {
            name,
            unit,
            base: meter(&self.base),
            changed: meter(&self.changed),
        };
        METERS.iter().map(measure).collect()
    }
}
