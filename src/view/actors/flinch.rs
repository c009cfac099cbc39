//! The wound that each actor has just taken, which its figure still shows.

use std::collections::BTreeMap;

use crate::{
    sim::{ActorId, What},
    tuning::Ticks,
    view::{
        Moment,
        art::{Finish, Stance},
        curves::wave,
        feel::Effect,
    },
};

/// In ticks: how long a flash lasts, and a squash.
const FLASH: f32 = 3.0;
pub const SQUASH: f32 = 12.0;

/// An actor's last wound.
#[derive(Clone, Copy)]
pub struct Flinch {
    /// How many ticks ago it was.
    pub hurt: f32,
}

impl Default for Flinch {
    fn default() -> Self {
        Self { hurt: f32::INFINITY }
    }
}

impl Flinch {
    pub fn of_all(moment: &Moment) -> BTreeMap<ActorId, Self> {
        let mut all = BTreeMap::new();
        for (event, hurt) in moment.recent(Ticks(SQUASH as u32 + 1)) {
            if let (What::Damage { .. }, Some(target)) = (&event.what, event.target) {
                all.entry(target.id()).or_insert(Self { hurt });
            }
        }
        all
    }

    /// Adds the flash and the squash of a fresh wound.
    pub fn react(self, stance: &mut Stance, moment: &Moment) {
        if self.hurt < FLASH && moment.effects.contains(&Effect::Flash) {
            stance.finish = Finish::Flash;
        }
        if self.hurt < SQUASH && moment.effects.contains(&Effect::Squash) {
            let through = self.hurt / SQUASH;
            stance.squash = 0.24 * (1.0 - through) * wave(0.25 + through);
        }
    }
}
