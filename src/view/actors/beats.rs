//! What has just happened to each actor, which its figure still shows.

use std::collections::BTreeMap;

use crate::{
    sim::{ActorId, What},
    tuning::{Style, Ticks},
    view::{
        Moment,
        art::{Finish, Pose, Stance},
        curves::wave,
        feel::Effect,
    },
};

/// In ticks: how long a touch is shown as a blow; a flash; a squash.
const TOUCH: f32 = 18.0;
const FLASH: f32 = 3.0;
pub const SQUASH: f32 = 12.0;
/// How many ticks ago an actor last hurt the player by touch, and was last hurt.
#[derive(Clone, Copy)]
pub struct Beats {
    pub touched: f32,
    pub hurt: f32,
}

impl Default for Beats {
    fn default() -> Self {
        Self { touched: f32::INFINITY, hurt: f32::INFINITY }
    }
}

impl Beats {
    pub fn of_all(moment: &Moment) -> BTreeMap<ActorId, Self> {
        let mut all = BTreeMap::<ActorId, Self>::new();
        for (event, age) in moment.recent(Ticks(TOUCH as u32)) {
            if let (What::Damage { .. }, Some(target)) = (&event.what, event.target) {
                let beats = all.entry(target.id()).or_default();
                beats.hurt = beats.hurt.min(age);
            } else if let (What::TouchAttackHit, Some(source)) = (&event.what, event.source) {
                let beats = all.entry(source.id()).or_default();
                beats.touched = beats.touched.min(age);
            }
        }
        all
    }

    /// The pose of a touch, while it lasts.
    pub fn touch(self) -> Option<Pose> {
        let style = Style::Swing;
        match 2.0 * self.touched / TOUCH {
            progress @ ..1.0 => Some(Pose::Strike { progress, style }),
            through @ ..2.0 => Some(Pose::Recoil { progress: through - 1.0, style }),
            _ => None,
        }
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
