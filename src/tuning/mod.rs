//! Every number of the game, typed: loaded in layers, checked, and compiled into [`Rules`].
//!
//! The doc comments on the config types are also the text of the JSON Schemas, the tuning panel
//! and the config reference, so they speak to designers.

mod catalogue;
mod combat;
mod enemies;
mod kind;
mod layers;
mod moves;
mod name;
mod player;
mod rules;
mod section;
mod setting;
mod slips;
mod strike;
mod time;
pub mod units;
mod weapons;

pub use catalogue::{Field, Range, catalogue, schema_of};
pub use combat::{Ai, Combat, Difficulty, DifficultyScale, Feel, PushFrom, Weight};
pub use enemies::{Poise, Shield, Touch};
pub use kind::{Attack, Form, Kind, MAX_ATTACKS};
pub use layers::Layers;
pub use moves::{Move, Slot};
pub use name::Name;
pub use player::{Item, PlayerTuning};
pub use rules::{CAPS, KindId, Rules, Tuning, WeaponId};
pub use section::Section;
pub use setting::{Setting, differences};
pub use strike::{
    Act, Anchor, Blade, Effect, Extent, FlightPath, Force, FreezeKind, Guard, Leap, Lunge, Shot,
    Strike, Style, Summon,
};
pub(crate) use time::round_half_up;
pub use time::{Interval, Seconds, TICK_SECONDS, TICKS_PER_SECOND, Ticks};
pub use weapons::Weapon;
