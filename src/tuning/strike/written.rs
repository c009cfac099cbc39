//! A strike as a designer writes it, for either side. [`super::Strike`] is its checked form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tuning::{
    Interval, Name, Seconds,
    units::{
        Count, Damage, Degrees, Metres, Multiplier, Offset, Scale, Several, Share, ShotSpeed,
        Spread,
    },
};

/// One thing that a move does: exactly one of blade, arrow, area, lunge, leap, summon and guard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct StrikeTuning {
    /// How long after the press it comes, or after an enemy's windup ends.
    pub at: Seconds,
    /// Multiplies the player's attack, or the damage of the enemy's weapon.
    pub damage: Multiplier,
    /// Multiplies the player's knockback, or the attack's. At 0, it neither pushes nor staggers.
    pub knockback: Scale,
    /// Multiplies the stagger that an enemy gets, and so lengthens the slide.
    pub stagger: Scale,
    /// Multiplies what its damage takes off an enemy's poise.
    pub poise: Scale,
    /// The damage of a slam that its push causes. At 0 there is none.
    pub slam: Damage,
    /// Multiplies hit-stop and shake, which the fight cannot see.
    pub impact: Scale,
    /// A hold on whatever it hits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// A hitbox that follows its owner and hits each body once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blade: Option<Blade>,
    /// One or more shots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrow: Option<Arrow>,
    /// Hits at once whatever touches it, unless a wall is between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// Carries its owner along the aim. Walls and bodies stop it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lunge: Option<Lunge>,
    /// Carries its owner over walls, lava and bodies. Later strikes come from where it lands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leap: Option<Leap>,
    /// Enemies only: brings in others, which die with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summon: Option<Summon>,
    /// For a while, a hit from the front does no damage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<Guard>,
}

impl Default for StrikeTuning {
    fn default() -> Self {
        let (at, effect, blade, arrow, area, lunge, leap, summon, guard) = Default::default();
        let (damage, slam, whole) = (Multiplier(1.0), Damage(0.0), Scale(1.0));
        let [knockback, stagger, poise, impact] = [whole; 4];
        Self {
            at,
            damage,
            knockback,
            stagger,
            poise,
            slam,
            impact,
            effect,
            blade,
            arrow,
            area,
            lunge,
            leap,
            summon,
            guard,
        }
    }
}

/// A blade's hitbox. The gap back to its owner's centre counts as part of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Blade {
    /// How long it can hit.
    pub seconds: Interval,
    /// How far it turns, centred on the aim; a full turn starts at the aim. 0 is a stab.
    pub sweep: Degrees,
    /// The blade's width.
    pub width: Metres,
    /// The blade's length.
    pub length: Metres,
    /// From its owner's centre to the blade's.
    pub centre: Metres,
}

impl Default for Blade {
    fn default() -> Self {
        Self {
            seconds: Interval::of(0.25),
            sweep: Degrees(0.0),
            width: Metres(0.4),
            length: Metres(1.0),
            centre: Metres(1.05),
        }
    }
}

impl Blade {
    /// From its owner's centre to the tip.
    pub fn reach(&self) -> f32 {
        self.centre.get() + self.length.get() / 2.0
    }
}

/// One or more shots. What an enemy's leaves out, it takes from its attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Arrow {
    /// How fast it flies, by default 12.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<ShotSpeed>,
    /// How far it flies: by default 7.5, or the enemy attack's range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Metres>,
    /// The shot's radius, by default 0.12.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<Metres>,
    /// How far from the aim it leaves, by default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<Degrees>,
    /// How many shots, by default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Several>,
    /// The angle from the first to the last, by default 0. At 360 they are an even ring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
    /// How many bodies one passes through, by default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pierce: Option<Count>,
    /// How it flies, by default aimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<FlightPath>,
    /// The share of the target's motion that the aim allows for, by default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<Share>,
    /// The radius that it hits where its flight ends, by default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splash: Option<Metres>,
}

impl Arrow {
    /// Every field at its default.
    pub(in crate::tuning) const PLAIN: Self = Self {
        speed: Some(ShotSpeed(12.0)),
        range: Some(Metres(7.5)),
        radius: Some(Metres(0.12)),
        angle: Some(Degrees(0.0)),
        count: Some(Several(1.0)),
        spread: Some(Spread(0.0)),
        pierce: Some(Count(0.0)),
        path: Some(FlightPath::Aimed),
        lead: Some(Share(0.0)),
        splash: Some(Metres(0.0)),
    };

    /// This, with another's values for those that it leaves out.
    pub(in crate::tuning) fn or(self, other: Self) -> Self {
        Self {
            speed: self.speed.or(other.speed),
            range: self.range.or(other.range),
            radius: self.radius.or(other.radius),
            angle: self.angle.or(other.angle),
            count: self.count.or(other.count),
            spread: self.spread.or(other.spread),
            pierce: self.pierce.or(other.pierce),
            path: self.path.or(other.path),
            lead: self.lead.or(other.lead),
            splash: self.splash.or(other.splash),
        }
    }
}

/// A circle, a cone or a ring, with `radius`; or a line along the aim, with `length`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Area {
    /// The radius of a circle, a cone or a ring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<Metres>,
    /// Makes it a cone this wide, centred on the aim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arc: Option<Spread>,
    /// Makes it a ring, with a safe middle of this radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inner: Option<Metres>,
    /// The length of a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Metres>,
    /// The width of a line, by default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<Metres>,
    /// Where it starts from.
    pub on: Anchor,
}

/// Where an area starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    /// Its owner.
    #[default]
    #[serde(rename = "self")]
    Owner,
    /// Where the target stood when the aim locked.
    Target,
}

/// A step along the aim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Lunge {
    /// How far; negative is backward.
    pub distance: Offset,
    /// How long it takes.
    pub seconds: Interval,
}

impl Default for Lunge {
    fn default() -> Self {
        Self { distance: Offset(1.0), seconds: Interval::of(0.15) }
    }
}

/// A jump to the nearest free ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Leap {
    /// How far the player goes along the aim, by default 3. An enemy goes to its target, but no
    /// farther than this; negative is backward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Offset>,
    /// How long it is in the air.
    pub seconds: Interval,
}

impl Leap {
    /// How far along the aim it carries the player.
    pub fn players_distance(&self) -> f32 {
        self.distance.map_or(3.0, Offset::get)
    }
}

impl Default for Leap {
    fn default() -> Self {
        Self { distance: None, seconds: Interval::of(0.5) }
    }
}

/// Marked arrivals round the summoner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    /// Which kind.
    pub kind: Name,
    /// How many at a time.
    #[serde(default = "one")]
    pub count: Several,
    /// No more come while this many of that summoner's live.
    pub most: Several,
}

fn one() -> Several {
    Several(1.0)
}

/// A block, or a parry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Guard {
    /// How long it lasts.
    pub seconds: Interval,
    /// How wide it is, centred on the aim.
    pub arc: Spread,
    /// Whether it interrupts and staggers a melee attacker, and sends a shot back.
    pub parry: bool,
}

impl Default for Guard {
    fn default() -> Self {
        Self { seconds: Interval::of(0.3), arc: Spread(180.0), parry: false }
    }
}

/// How a shot flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FlightPath {
    /// Due left or right, to the target's side.
    Level,
    /// Straight at the target.
    Aimed,
    /// Straight down on the target, whatever walls are near.
    Vertical,
    /// Thrown, to land on the target's spot.
    Arc,
}

impl FlightPath {
    /// Whether the shot comes down from above, rather than along the ground.
    pub fn is_lobbed(self) -> bool {
        matches!(self, Self::Arc | Self::Vertical)
    }
}

/// A freeze that a strike carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// A petrified player can still turn and attack; a frozen one cannot.
    pub kind: FreezeKind,
    /// How long it holds.
    pub seconds: Interval,
}

/// The two looks of a freeze. They differ in effect only for the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FreezeKind {
    /// Ice.
    #[default]
    Freeze,
    /// Stone.
    Petrify,
}
