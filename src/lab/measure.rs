//! What can be measured of a fight. The what-if, `compare`, `sweep` and `solve` all read it here.

use strum::{EnumCount, VariantArray};

use super::{Slide, Tally};
use crate::{
    json::unknown,
    sim::{Motion, Outcome, Sim, Tick},
};

/// What a measure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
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
    /// From 0 to 1, and shown as a percentage.
    #[strum(serialize = "share")]
    Share,
}

impl Unit {
    /// A value as text, with no unit but a percent sign.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Metres | Self::Speed | Self::Seconds => format!("{value:.2}"),
            Self::Count if value.fract() == 0.0 => format!("{value:.0}"),
            Self::Ticks | Self::Count => format!("{value:.1}"),
            Self::Share => format!("{:.0}%", 100.0 * value),
        }
    }

    /// The same with its sign, unless it rounds to nothing.
    pub fn show_change(self, change: f64) -> String {
        let size = self.show(change.abs());
        let sign = if change < 0.0 { "-" } else { "+" };
        if size.contains(|it| ('1'..='9').contains(&it)) { format!("{sign}{size}") } else { size }
    }

    /// Two values this near are the same to a designer.
    pub fn grain(self) -> f64 {
        match self {
            Self::Metres | Self::Speed | Self::Share => 0.005,
            Self::Seconds => 0.01,
            Self::Ticks | Self::Count => 0.5,
        }
    }
}

/// One number about a fight. Its key is its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum Measure {
    FirstSlide,
    MeanSlide,
    MeanPush,
    MeanStagger,
    MeanFreeze,
    HitsLanded,
    DamageDealt,
    DamageTaken,
    Kills,
    LastKill,
    Pushes,
    Slams,
    /// The share of the damage to enemies that slams and lava dealt.
    PushShare,
    WinRate,
    TimeToKill,
    Wave,
}

impl std::str::FromStr for Measure {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let all = || Self::VARIANTS.iter().copied();
        all()
            .find(|it| it.to_string() == key.trim())
            .ok_or_else(|| unknown("measure", key, all().map(|it| it.to_string())))
    }
}

impl Measure {
    /// Those that say something of a few seconds of a fight.
    pub const OF_A_STRETCH: &[Self] = Self::VARIANTS.split_at(Self::PushShare as usize).0;

    /// What tables call it, and its unit.
    pub fn described(self) -> (&'static str, Unit) {
        match self {
            Self::FirstSlide => ("First slide", Unit::Metres),
            Self::MeanSlide => ("Mean slide", Unit::Metres),
            Self::MeanPush => ("Mean push", Unit::Speed),
            Self::MeanStagger => ("Mean stagger", Unit::Ticks),
            Self::MeanFreeze => ("Mean freeze after", Unit::Ticks),
            Self::HitsLanded => ("Hits landed", Unit::Count),
            Self::DamageDealt => ("Damage dealt", Unit::Count),
            Self::DamageTaken => ("Damage taken", Unit::Count),
            Self::Kills => ("Kills", Unit::Count),
            Self::LastKill => ("Last kill", Unit::Seconds),
            Self::Pushes => ("Pushes", Unit::Count),
            Self::Slams => ("Slams", Unit::Count),
            Self::PushShare => ("Slam and lava share", Unit::Share),
            Self::WinRate => ("Win rate", Unit::Share),
            Self::TimeToKill => ("Time to kill", Unit::Seconds),
            Self::Wave => ("Wave reached", Unit::Count),
        }
    }

    /// What it is counted in.
    pub fn unit(self) -> Unit {
        self.described().1
    }

    /// Its name, with its unit.
    pub fn label(self) -> String {
        match self.described() {
            (name, Unit::Count | Unit::Share) => name.to_owned(),
            (name, unit) => format!("{name}, {}", <&str>::from(unit)),
        }
    }

    /// Where a fight that has no reading lies among those that do: a kill that never comes is later
    /// than any, and with no push there is no slide.
    pub fn when_absent(self) -> f64 {
        if self.unit() == Unit::Seconds { f64::INFINITY } else { 0.0 }
    }
}

/// The distance, the speed, and the ticks staggered and then frozen, of a slide or a sum of them.
#[derive(Clone, Copy, Debug, Default)]
struct Sums([f64; 4]);

impl Sums {
    fn plus(self, slide: &Slide, now: Tick) -> Self {
        let [stagger, freeze] =
            [Motion::Stagger, Motion::Freeze].map(|it| slide.owned_by(it, now).0 as f32);
        let own = [slide.distance(now), slide.push.velocity.length(), stagger, freeze];
        Self(std::array::from_fn(|index| self.0[index] + f64::from(own[index])))
    }
}

/// The running count behind every measure.
#[derive(Clone, Debug, Default)]
pub struct Score {
    tally: Tally,
    now: Tick,
    outcome: Option<Outcome>,
    wave: usize,
    pushes: u32,
    first: Option<Slide>,
    /// The slides that are going on, and the sum of the rest.
    open: Vec<Slide>,
    over: Sums,
}

impl Score {
    /// Counts the tick that has just run.
    pub fn write(&mut self, sim: &Sim) {
        self.follow(sim);
        (self.outcome, self.wave) = (sim.outcome(), sim.waves().started);
        self.tally.add(sim.events(), sim.rules());
        for slide in sim.events().iter().filter_map(|event| Slide::start(event, sim)) {
            self.pushes += 1;
            self.first.get_or_insert_with(|| slide.clone());
            self.open.push(slide);
        }
    }

    /// Follows the slides that have begun through the tick that has just run, and counts nothing new.
    pub fn follow(&mut self, sim: &Sim) {
        self.now = sim.now();
        self.open.iter_mut().chain(&mut self.first).for_each(|slide| slide.follow(sim));
        let over = self.open.extract_if(.., |slide| slide.is_over(self.now));
        self.over = over.fold(self.over, |sums, slide| sums.plus(&slide, self.now));
    }

    /// Whether any slide is going on.
    pub fn is_sliding(&self) -> bool {
        !self.open.is_empty()
    }

    /// Who has won.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// One measure so far; none if there has been nothing to measure.
    pub fn read(&self, measure: Measure) -> Option<f64> {
        let (tally, won) = (&self.tally, self.outcome == Some(Outcome::Victory));
        let mean = |index: usize| {
            let sums = self.open.iter().fold(self.over, |sums, slide| sums.plus(slide, self.now));
            (self.pushes > 0).then(|| sums.0[index] / f64::from(self.pushes))
        };
        let seconds = |tick: Tick| f64::from(tick.0) / f64::from(crate::tuning::TICKS_PER_SECOND);
        Some(match measure {
            Measure::FirstSlide => self.first.as_ref()?.distance(self.now).into(),
            Measure::MeanSlide => mean(0)?,
            Measure::MeanPush => mean(1)?,
            Measure::MeanStagger => mean(2)?,
            Measure::MeanFreeze => mean(3)?,
            Measure::HitsLanded => tally.hits.into(),
            Measure::DamageDealt => tally.total_dealt() as f64,
            Measure::DamageTaken => tally.total_taken() as f64,
            Measure::Kills => tally.kills.into(),
            Measure::LastKill => seconds(tally.last_kill?),
            Measure::Pushes => self.pushes.into(),
            Measure::Slams => tally.slams.into(),
            Measure::PushShare => {
                let dealt = Some(tally.total_dealt()).filter(|&it| it > 0)?;
                (tally.by_slams + tally.by_lava) as f64 / dealt as f64
            }
            Measure::WinRate => won.into(),
            Measure::TimeToKill => seconds(tally.decided.filter(|_| won)?),
            Measure::Wave => self.wave as f64,
        })
    }
}

/// One measure under two tunings.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What was measured.
    pub measure: Measure,
    /// Under the tuning as it is; none if there was nothing to measure.
    pub base: Option<f64>,
    /// Under the changed tuning.
    pub changed: Option<f64>,
}

impl Difference {
    /// How much more it is under the changed tuning.
    pub fn change(&self) -> Option<f64> {
        Some(self.changed? - self.base?)
    }

    /// The two values and their difference, as text.
    pub fn columns(&self) -> [String; 3] {
        let unit = self.measure.unit();
        let show = |value: Option<f64>| value.map_or("–".into(), |it| unit.show(it));
        let change =
            self.change().map(|it| unit.show_change(it)).filter(|it| it.starts_with(['+', '-']));
        [show(self.base), show(self.changed), change.unwrap_or_default()]
    }
}
