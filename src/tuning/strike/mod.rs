//! A strike as the simulation reads it, and the checks on one as it is written.

mod written;

pub use written::{
    Anchor, Area, Arrow, Blade, Effect, FlightPath, FreezeKind, Guard, Leap, Lunge, StrikeTuning,
    Summon,
};

use super::{
    Ticks,
    units::{Count, Degrees, MAX_BODY_SPEED, Metres, Several, Share, ShotSpeed, Spread},
};
use crate::json::{Fault, Path};

/// The most strikes in a move.
pub const MAX_STRIKES: usize = 64;
/// The longest lunge or leap. Its warning is traced a tick at a time.
const LONGEST_TRAVEL: Ticks = Ticks(600);

/// One thing that a move does.
#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    /// How long after the windup it comes.
    pub at: Ticks,
    /// Multiplies its owner's damage.
    pub damage: f64,
    /// Multiplies its owner's knockback.
    pub knockback: f32,
    /// What else its hit does.
    pub force: Force,
    /// What it is.
    pub act: Act,
}

/// What a hit does, besides its damage and its push.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Force {
    /// Multiplies the stagger.
    pub stagger: f32,
    /// Multiplies what the damage takes off poise.
    pub poise: f32,
    /// The damage of a slam that the push causes.
    pub slam: f32,
    /// Multiplies hit-stop and shake.
    pub impact: f32,
    /// A hold on whatever it hits.
    pub effect: Option<Effect>,
}

impl Default for Force {
    fn default() -> Self {
        Self { stagger: 1.0, poise: 1.0, slam: 0.0, impact: 1.0, effect: None }
    }
}

/// The sorts of strike.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Act {
    Blade(Blade),
    Arrow(Shot),
    Area(Extent, Anchor),
    Lunge(Lunge),
    Leap(Leap),
    Summon(Summon),
    Guard(Guard),
    /// A charge's: a run along the aim that hits once.
    Rush {
        speed: f32,
        ticks: Ticks,
        end_on_hit: bool,
        armored: bool,
    },
}

/// The ground that an area covers, from its origin and along its aim.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Extent {
    /// A circle; with an `arc` under 360 degrees a cone; with an `inner` radius a ring.
    Round {
        inner: f32,
        radius: f32,
        arc: f32,
    },
    Line {
        length: f32,
        width: f32,
    },
}

/// The shots of one strike. The fields are those of an `arrow`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Shot {
    pub path: FlightPath,
    pub speed: f32,
    pub range: f32,
    pub radius: f32,
    pub lead: f32,
    pub splash: f32,
    pub pierce: u32,
    angle: f32,
    count: u32,
    spread: f32,
}

/// How a strike looks. No rule depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
#[allow(missing_docs)]
pub enum Style {
    #[default]
    Swing,
    Backhand,
    Thrust,
    Spin,
    Smash,
    Shoot,
    Call,
    Spring,
    Guard,
}

impl Shot {
    pub(super) fn of(arrow: Arrow) -> Self {
        let Arrow { speed, range, radius, angle, count, spread, pierce, path, lead, splash } =
            arrow.or(Arrow::PLAIN);
        let [range, radius, splash] = [range, radius, splash].map(|it| it.map_or(0.0, Metres::get));
        Self {
            path: path.unwrap_or(FlightPath::Aimed),
            speed: speed.map_or(0.0, ShotSpeed::get),
            lead: lead.map_or(0.0, Share::get),
            pierce: pierce.map_or(0, Count::get),
            angle: angle.map_or(0.0, Degrees::get),
            count: count.map_or(1, Several::get),
            spread: spread.map_or(0.0, Spread::get),
            range,
            radius,
            splash,
        }
    }

    /// How far each shot leaves from the aim, in degrees.
    pub fn angles(self) -> impl Iterator<Item = f32> {
        let (first, gaps) = match (self.count, self.spread >= 360.0) {
            (1, _) => (0.0, 1),
            (count, true) => (0.0, count),
            (count, false) => (-self.spread / 2.0, count - 1),
        };
        (0..self.count)
            .map(move |index| self.angle + (first + self.spread * index as f32 / gaps as f32))
    }
}

impl Act {
    /// How long it goes on for.
    pub fn length(&self) -> Ticks {
        match self {
            Self::Blade(Blade { seconds, .. })
            | Self::Lunge(Lunge { seconds, .. })
            | Self::Leap(Leap { seconds, .. })
            | Self::Guard(Guard { seconds, .. }) => seconds.ticks(),
            Self::Rush { ticks, .. } => *ticks,
            Self::Arrow(_) | Self::Area(..) | Self::Summon(_) => Ticks::ZERO,
        }
    }

    /// Whether it can do damage.
    pub fn hurts(&self) -> bool {
        matches!(self, Self::Blade(_) | Self::Arrow(_) | Self::Area(..) | Self::Rush { .. })
    }

    /// The look that fits its shape.
    pub fn style(&self) -> Style {
        match self {
            Self::Blade(blade) if blade.sweep.get().abs() >= 270.0 => Style::Spin,
            Self::Blade(blade) if blade.sweep.get() >= 120.0 => Style::Smash,
            Self::Blade(blade) if blade.sweep.get() < 0.0 => Style::Backhand,
            Self::Blade(blade) if blade.sweep.get() == 0.0 => Style::Thrust,
            Self::Area(_, Anchor::Target) | Self::Summon(_) => Style::Call,
            Self::Arrow(shot) if shot.spread >= 360.0 => Style::Call,
            Self::Area(Extent::Line { .. }, _) | Self::Lunge(_) => Style::Thrust,
            Self::Area(Extent::Round { inner, .. }, _) if *inner > 0.0 => Style::Smash,
            Self::Blade(_) | Self::Area(..) | Self::Rush { .. } => Style::Swing,
            Self::Arrow(_) => Style::Shoot,
            Self::Leap(_) => Style::Spring,
            Self::Guard(_) => Style::Guard,
        }
    }
}

impl Strike {
    /// One that comes at once, and changes nothing of its owner's hit.
    pub(super) fn plain(act: Act) -> Self {
        Self { at: Ticks::ZERO, damage: 1.0, knockback: 1.0, force: Force::default(), act }
    }

    /// When it is over, after the windup.
    pub fn end(&self) -> Ticks {
        self.at + self.act.length()
    }

    /// Checks a list of strikes. `arrow` has what each of their arrows leaves out.
    pub(super) fn compile_all(
        written: &[StrikeTuning],
        arrow: Arrow,
        path: &Path,
    ) -> Result<Vec<Self>, Fault> {
        if !(1..=MAX_STRIKES).contains(&written.len()) {
            let cause = format!("{} strikes: expected 1 to {MAX_STRIKES}", written.len());
            return Err(Fault::new(path.clone(), cause));
        }
        let numbered = written.iter().enumerate();
        let mut all = numbered
            .map(|(index, it)| Self::compile(it, arrow, &path.index(index)))
            .collect::<Result<Vec<_>, _>>()?;
        let travels = || {
            all.iter().enumerate().filter(|(_, it)| matches!(it.act, Act::Lunge(_) | Act::Leap(_)))
        };
        for (index, strike) in travels() {
            let during = |&(other, it): &(usize, &Self)| {
                other != index && (it.at..it.end()).contains(&strike.at)
            };
            if let Some((other, _)) = travels().find(during) {
                let cause = format!("it starts while strikes[{other}] is still carrying its owner");
                return Err(
                    Fault::new(path.index(index).key("at"), cause).against(path.index(other))
                );
            }
        }
        all.sort_by_key(|strike| strike.at);
        Ok(all)
    }

    fn compile(written: &StrikeTuning, inherited: Arrow, path: &Path) -> Result<Self, Fault> {
        let StrikeTuning { at, damage, knockback, stagger, poise, slam, impact, effect, .. } =
            *written;
        let area = written
            .area
            .map(|it| extent(it, &path.key("area")).map(|extent| Act::Area(extent, it.on)));
        let acts = [
            written.blade.map(Act::Blade),
            written.arrow.map(|it| Act::Arrow(Shot::of(it.or(inherited)))),
            area.transpose()?,
            written.lunge.map(Act::Lunge),
            written.leap.map(Act::Leap),
            written.summon.clone().map(Act::Summon),
            written.guard.map(Act::Guard),
        ];
        let Ok([act]) = <[Act; 1]>::try_from(Vec::from_iter(acts.into_iter().flatten())) else {
            let sorts = "`blade`, `arrow`, `area`, `lunge`, `leap`, `summon` and `guard`";
            return Err(Fault::new(path.clone(), format!("needs exactly one of {sorts}")));
        };
        let refuse = |key, cause: String| Err(Fault::new(path.key((&act).into()).key(key), cause));
        match &act {
            Act::Lunge(_) | Act::Leap(_) if act.length() > LONGEST_TRAVEL => {
                return refuse("seconds", format!("at most {} s", LONGEST_TRAVEL.seconds()));
            }
            Act::Lunge(it) if f64::from(it.speed().abs()) > MAX_BODY_SPEED => {
                let speed = it.speed().abs();
                return refuse(
                    "distance",
                    format!("it would go at {speed:.0} m/s: at most {MAX_BODY_SPEED} m/s"),
                );
            }
            _ if effect.is_some() && !act.hurts() => {
                return Err(Fault::new(
                    path.key("effect"),
                    "only a blade, an arrow or an area has this",
                ));
            }
            _ => {}
        }
        let [stagger, poise, impact] = [stagger, poise, impact].map(|it| it.get());
        let force = Force { stagger, poise, slam: slam.get() as f32, impact, effect };
        Ok(Self { at: at.ticks(), damage: damage.get(), knockback: knockback.get(), force, act })
    }
}

impl Lunge {
    /// How fast it goes along the aim.
    pub fn speed(&self) -> f32 {
        self.distance.get() / self.seconds.ticks().seconds()
    }
}

fn extent(area: Area, path: &Path) -> Result<Extent, Fault> {
    let refuse = |key, cause: &str| Err(Fault::new(path.key(key), cause));
    let inner = area.inner.map_or(0.0, Metres::get);
    match (area.radius.map(Metres::get), area.length.map(Metres::get)) {
        (Some(_), None) if area.width.is_some() => {
            refuse("width", "only a line, with `length`, has this")
        }
        (Some(radius), None) if inner > 0.0 && inner >= radius => {
            refuse("inner", "it must be less than `radius`")
        }
        (Some(radius), None) => {
            Ok(Extent::Round { inner, radius, arc: area.arc.map_or(360.0, Spread::get) })
        }
        (None, Some(_)) if area.arc.is_some() => {
            refuse("arc", "only an area with `radius` has this")
        }
        (None, Some(_)) if area.inner.is_some() => {
            refuse("inner", "only an area with `radius` has this")
        }
        (None, Some(length)) => {
            Ok(Extent::Line { length, width: area.width.map_or(1.0, Metres::get) })
        }
        _ => Err(Fault::new(path.clone(), "needs either `radius` or `length`")),
    }
}
