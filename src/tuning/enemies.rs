//! `enemies.json`: each kind as a designer writes it. [`super::Kind`] is its checked form.

use std::{collections::BTreeMap, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Effect, FlightPath, Interval, Item, Name, Seconds,
    strike::{Arrow, StrikeTuning},
    units::{
        Count, Damage, Health, Impulse, Mass, Metres, Multiplier, Radius, Scale, Share, ShotSpeed,
        Speed, Spread, TurnRate,
    },
};

/// One kind of enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyTuning {
    /// Full health.
    pub health: Health,
    /// The radius of the body's disc.
    pub radius: Radius,
    /// A heavier enemy is pushed less, by hits and by its neighbours.
    pub mass: Mass,
    /// Walking speed.
    pub speed: Speed,
    /// The damage of its touch, and of its charge before the multiplier.
    #[serde(default = "base_attack")]
    pub base_attack: Damage,
    /// A flyer is safe from lava and traps. Walls still stop it.
    #[serde(default)]
    pub flying: bool,
    /// Multiplies the length of its stagger. At 0 it shrugs pushes off.
    #[serde(default = "full_stagger")]
    pub stagger_scale: Scale,
    /// Any damage from the player freezes it for this long.
    #[serde(default)]
    pub hit_recovery: Seconds,
    /// The chance, from 0 to 1, that a weapon it holds drops when it dies.
    #[serde(default = "certain")]
    pub drop_chance: Share,
    /// Whether the player's items can freeze or petrify it.
    #[serde(default = "yes")]
    pub holdable: bool,
    /// A boss has its health shown in a bar across the screen.
    #[serde(default)]
    pub boss: bool,
    /// An item that it always leaves when it dies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaves: Option<Item>,
    /// The kind whose figure it is drawn as, if not its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figure: Option<Name>,
    /// Lets damage interrupt its moves. Without it, none does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub poise: Option<Poise>,
    /// Keeps hits from the front from doing damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shield: Option<Shield>,
    /// Its phases after the first, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<Phase>,
    /// Damage on contact. Not with a charge, which brings its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub touch: Option<Touch>,
    /// A straight rush that hits once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charge: Option<Charge>,
    /// Its melee and ranged attacks, keyed by event prefix.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub attacks: BTreeMap<Name, AttackTuning>,
}

fn base_attack() -> Damage {
    Damage(10.0)
}

fn full_stagger() -> Scale {
    Scale(1.0)
}

fn certain() -> Share {
    Share(1.0)
}

fn yes() -> bool {
    true
}

/// What it takes to interrupt an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Poise {
    /// How much damage breaks it.
    pub amount: Damage,
    /// It is whole again after this long with no hit.
    pub recover: Interval,
    /// How long the enemy does nothing once it is broken.
    pub stun: Seconds,
}

impl Default for Poise {
    fn default() -> Self {
        Self { amount: Damage(30.0), recover: Interval::of(2.0), stun: Seconds::of(1.0) }
    }
}

/// A shield, which is down while its bearer attacks, is frozen or is stunned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Shield {
    /// How wide it is, centred on the facing.
    pub arc: Spread,
    /// How fast its bearer turns toward the player.
    pub turn: TurnRate,
}

impl Default for Shield {
    fn default() -> Self {
        Self { arc: Spread(120.0), turn: TurnRate(90.0) }
    }
}

/// A part of a fight, which starts once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It starts when health falls below this share.
    pub below: Share,
    /// The attack that opens it, as soon as the enemy is free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<Name>,
}

/// Damage on contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Touch {
    /// How hard it pushes the player.
    pub knockback: Impulse,
    /// The least time between two hits.
    pub interval: Interval,
    /// The most hits since it was last switched on. 0 is no limit.
    pub hit_limit: Count,
}

impl Default for Touch {
    fn default() -> Self {
        Self { knockback: Impulse(1.5), interval: Interval::of(1.0), hit_limit: Count(0.0) }
    }
}

/// A windup, then a straight rush that hits once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Charge {
    /// It starts only with the player this near.
    pub range: Metres,
    /// How long it stands and warns. The direction locks at the start.
    pub windup: Seconds,
    /// The longest that the rush lasts.
    pub rush: Interval,
    /// The wait after the charge ends.
    pub cooldown: Interval,
    /// Multiplies its speed during the rush.
    pub speed_multiplier: Multiplier,
    /// Multiplies its base attack for the rush's hit.
    pub damage_multiplier: Multiplier,
    /// How hard the hit pushes the player.
    pub knockback: Impulse,
    /// Whether the hit ends the rush. If not, it runs on through.
    pub end_on_hit: bool,
    /// An armored rush takes damage but no push, and a stagger does not end its charge.
    pub armored: bool,
    /// If it meets a wall, it is stunned for this long in place of its recovery.
    pub daze: Seconds,
    /// Of the attacks in range, the highest is tried first.
    pub priority: Count,
    /// How long it runs on after its last strike ends. The enemy starts nothing then.
    pub recovery: Seconds,
    /// The attack whose windup starts as this one ends, whatever its range and cooldown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Name>,
    /// The share of the windup for which the aim follows the player: by default 1 for a move with a
    /// shot in it, and otherwise 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<Share>,
    /// The phases in which the AI picks it, by default all. The first is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phases: Option<Vec<Count>>,
    /// If false, only `next`, a phase or a script starts it.
    pub ai: bool,
}

impl Default for Charge {
    fn default() -> Self {
        Self {
            range: Metres(10.0),
            windup: Seconds::of(1.0),
            rush: Interval::of(1.2),
            cooldown: Interval::of(4.0),
            speed_multiplier: Multiplier(5.0),
            damage_multiplier: Multiplier(1.5),
            knockback: Impulse(5.0),
            end_on_hit: true,
            armored: false,
            daze: Seconds::default(),
            priority: Count(16.0),
            recovery: Seconds::default(),
            next: None,
            track: None,
            phases: None,
            ai: true,
        }
    }
}

/// A melee or ranged attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackTuning {
    /// A melee attacker closes in, and needs a clear line; a ranged one keeps its distance.
    pub kind: AttackKind,
    /// Gives the damage and the windup: a held weapon's name, or a natural weapon.
    pub weapon: WeaponChoice,
    /// From the attacker's centre to the player's nearest edge.
    pub range: Metres,
    /// The wait after it ends, whether it hit or not.
    pub cooldown: Interval,
    /// How hard it pushes the player.
    #[serde(default = "no_push")]
    pub knockback: Impulse,
    /// Of the attacks in range, the highest is tried first. By default melee has 15, ranged 12.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<Count>,
    /// Ranged only: how the shot flies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<FlightPath>,
    /// Ranged only: the shot's speed along the ground, or downward on the vertical path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<ShotSpeed>,
    /// Ranged only: the shot's radius, by default 0.12.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<Metres>,
    /// Ranged only: the share of the player's motion that the aim allows for, by default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<Share>,
    /// Ranged only: the radius that it hits where its flight ends, by default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub splash: Option<Metres>,
    /// Ranged only: a hold on whatever it hits. The cooldown must be at least twice as long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// The share of its walking speed that it keeps meanwhile.
    #[serde(default = "still")]
    pub walk: Share,
    /// How long it runs on after its last strike ends. The enemy starts nothing then.
    #[serde(default)]
    pub recovery: Seconds,
    /// The attack whose windup starts as this one ends, whatever its range and cooldown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<Name>,
    /// The share of the windup for which the aim follows the player: by default 1 for a move with a
    /// shot in it, and otherwise 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub track: Option<Share>,
    /// The phases in which the AI picks it, by default all. The first is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phases: Option<Vec<Count>>,
    /// If false, only `next`, a phase or a script starts it.
    #[serde(default = "yes")]
    pub ai: bool,
    /// What it does after its windup. Without them, melee hits all round and ranged fires one shot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strikes: Option<Vec<StrikeTuning>>,
}

impl AttackTuning {
    /// Writes in the defaults that depend on the kind of attack, so that the tuning panel can
    /// show them and a replay stores them.
    pub(super) fn fill_defaults(&mut self) {
        let ranged = self.kind == AttackKind::Ranged;
        self.priority.get_or_insert(Count(if ranged { 12.0 } else { 15.0 }));
        if ranged && self.strikes.is_none() {
            self.radius.get_or_insert(Metres(0.12));
            self.lead.get_or_insert(Share(0.0));
            self.splash.get_or_insert(Metres(0.0));
        }
        let Arrow { angle, count, spread, pierce, .. } = Arrow::PLAIN;
        let own = Arrow { angle, count, spread, pierce, ..Arrow::default() };
        let arrows = self.strikes.iter_mut().flatten().filter_map(|it| it.arrow.as_mut());
        arrows.for_each(|arrow| *arrow = arrow.or(own));
    }

    /// What its own fields say of its shots.
    pub(super) fn arrow(&self) -> Arrow {
        let Self { speed, radius, path, lead, splash, range, .. } = *self;
        Arrow { speed, radius, path, lead, splash, range: Some(range), ..Arrow::default() }
    }
}

fn still() -> Share {
    Share(0.0)
}

fn no_push() -> Impulse {
    Impulse(0.0)
}

/// The two sorts of weapon attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AttackKind {
    /// It is made from close by.
    Melee,
    /// It is made from afar.
    Ranged,
}

/// The weapon of an attack.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum WeaponChoice {
    /// A name from `weapons.json`.
    Held(Name),
    /// Part of the body.
    Natural(Natural),
}

/// A weapon that is part of the body, and never drops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Natural {
    /// What logs and results call it.
    pub name: Name,
    /// What it deals, before difficulty.
    pub damage: Damage,
    /// How long it warns before it strikes.
    pub windup: Seconds,
}

// By hand, because a derived untagged enum would hide which field of a natural weapon is wrong.
impl<'de> Deserialize<'de> for WeaponChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = WeaponChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a weapon's name, or an object with name, damage and windup")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<WeaponChoice, E> {
                name.to_owned().try_into().map(WeaponChoice::Held).map_err(E::custom)
            }

            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<WeaponChoice, M::Error> {
                let fields = de::value::MapAccessDeserializer::new(map);
                Natural::deserialize(fields).map(WeaponChoice::Natural)
            }
        }
        input.deserialize_any(Either)
    }
}
