//! `weapons.json`: each weapon as lists of timed strikes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Interval, Seconds, Ticks,
    units::{Damage, Degrees, Metres, Multiplier, Scale, ShotSpeed},
};
use crate::json::{Fault, Path};

pub(super) const MAX_STRIKES: usize = 64;

/// A weapon that can be held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// The weapon in an enemy's hands. Without it, no enemy can hold the weapon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held: Option<Held>,
    /// The light attack.
    pub light: Combo,
    /// The heavy attack, which needs the weapon's upgrade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heavy: Option<Combo>,
}

/// A weapon in an enemy's hands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Held {
    /// What an enemy deals with it, before difficulty.
    pub damage: Damage,
    /// How long an enemy warns before it strikes with it.
    pub windup: Seconds,
}

/// What one press does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    /// Multiplies the player's cooldown.
    #[serde(default = "unchanged")]
    pub cooldown: Multiplier,
    /// The strikes that the press makes.
    pub strikes: Vec<Strike>,
}

/// One blade or one arrow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    /// How long after the press it comes.
    #[serde(default)]
    pub at: Seconds,
    /// Multiplies the player's attack.
    #[serde(default = "unchanged")]
    pub damage: Multiplier,
    /// Multiplies the player's knockback. At 0, the strike neither pushes nor staggers.
    #[serde(default = "full_push")]
    pub knockback: Scale,
    /// A hitbox that follows the player and hits each enemy once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blade: Option<Blade>,
    /// A shot that stops at the first enemy or wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrow: Option<Arrow>,
}

/// A blade's hitbox. The gap back to the player's centre counts as part of it.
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
    /// From the player's centre to the blade's.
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
    /// From the player's centre to the tip.
    pub fn reach(&self) -> f32 {
        self.centre.get() + self.length.get() / 2.0
    }
}

/// An arrow of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Arrow {
    /// How fast it flies.
    pub speed: ShotSpeed,
    /// How far it flies.
    pub range: Metres,
    /// The arrow's radius.
    pub radius: Metres,
    /// How far from the aim it leaves.
    pub angle: Degrees,
}

impl Default for Arrow {
    fn default() -> Self {
        Self {
            speed: ShotSpeed(12.0),
            range: Metres(7.5),
            radius: Metres(0.12),
            angle: Degrees(0.0),
        }
    }
}

fn unchanged() -> Multiplier {
    Multiplier(1.0)
}

fn full_push() -> Scale {
    Scale(1.0)
}

impl Weapon {
    pub(super) fn check(&self, path: &Path, cooldown: Interval) -> Result<(), Fault> {
        self.light.check(&path.key("light"), cooldown)?;
        self.heavy.iter().try_for_each(|heavy| heavy.check(&path.key("heavy"), cooldown))
    }
}

impl Combo {
    /// How long after it the player can attack again, given their own cooldown.
    pub fn lasts(&self, cooldown: Interval) -> Ticks {
        cooldown.ticks().scaled(self.cooldown.get())
    }

    /// Whether any of its strikes is an arrow.
    pub fn shoots(&self) -> bool {
        self.strikes.iter().any(|strike| strike.arrow.is_some())
    }

    /// How far its longest blade or arrow gets.
    pub fn reach(&self) -> f32 {
        let blades = self.strikes.iter().filter_map(|strike| Some(strike.blade?.reach()));
        let arrows = self.strikes.iter().filter_map(|strike| Some(strike.arrow?.range.get()));
        blades.chain(arrows).fold(0.0, f32::max)
    }

    fn check(&self, path: &Path, cooldown: Interval) -> Result<(), Fault> {
        if self.lasts(cooldown) == Ticks::ZERO {
            let cause = format!(
                "{} × {cooldown} rounds to 0 ticks: expected at least 0.009 s",
                self.cooldown
            );
            let other = Path::of("player").key("cooldown");
            return Err(Fault::new(path.key("cooldown"), cause).against(other));
        }
        let (path, count) = (path.key("strikes"), self.strikes.len());
        if !(1..=MAX_STRIKES).contains(&count) {
            return Err(Fault::new(path, format!("{count} strikes: expected 1 to {MAX_STRIKES}")));
        }
        match self.strikes.iter().position(|s| s.blade.is_some() == s.arrow.is_some()) {
            Some(index) => Err(Fault::new(path.index(index), "needs either `blade` or `arrow`")),
            None => Ok(()),
        }
    }
}
