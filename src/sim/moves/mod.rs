//! Moves, for both sides. [`run`] says which strikes are due and what they release; [`player`] and
//! [`enemy`] start moves and land what they release; [`warning`] runs one ahead of time.

pub(super) mod blade;
pub(super) mod enemy;
mod melee;
pub(super) mod player;
mod run;
pub(super) mod summon;
mod touch;
mod warning;

pub use blade::Hitbox;
pub use enemy::Target;
pub use warning::{Threat, Warning};
