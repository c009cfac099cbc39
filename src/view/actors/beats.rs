//! What has just happened to each actor, which its figure still shows.

use std::collections::BTreeMap;

use crate::{
    sim::{ActorId, What},
    tuning::Ticks,
    view::{
        Moment,
        art::{Finish, Pose, Stance},
        curves::wave,
        feel::Effect,
    },
};

/// In ticks: how long a strike is shown, then its recovery; a flash; a squash.
pub const STRIKE: f32 = 9.0;
const RECOIL: f32 = 14.0;
const FLASH: f32 = 3.0;
pub const SQUASH: f32 = 12.0;
/// An event farther than this from its source, in metres, is a shot landing long after its owner's
/// part is over.
const ARMS_LENGTH: f32 = 1.0;

/// How many ticks ago an actor last struck, and was last hurt.
#[derive(Clone, Copy)]
pub struct Beats {
    pub struck: f32,
    pub hurt: f32,
}

impl Default for Beats {
    fn default() -> Self {
        Self { struck: f32::INFINITY, hurt: f32::INFINITY }
    }
}

impl Beats {
    pub fn of_all(moment: &Moment) -> BTreeMap<ActorId, Self> {
        let mut all = BTreeMap::<ActorId, Self>::new();
        for (event, age) in moment.recent(Ticks((STRIKE + RECOIL) as u32)) {
            if let (What::Damage { .. }, Some(target)) = (&event.what, event.target) {
                let beats = all.entry(target.id()).or_default();
                beats.hurt = beats.hurt.min(age);
            } else if (event.what.is_enemys_strike() || event.what == What::Shoot)
                && let Some(source) = event.source
                && let Some(body) = moment.sim.body(source.id())
                && body.at.distance(event.at) < ARMS_LENGTH
            {
                let beats = all.entry(source.id()).or_default();
                beats.struck = beats.struck.min(age);
            }
        }
        all
    }

    /// The pose of a strike or its recovery, while either lasts.
    pub fn strike(self) -> Option<Pose> {
        if self.struck < STRIKE {
            return Some(Pose::Strike { progress: self.struck / STRIKE });
        }
        let progress = (self.struck - STRIKE) / RECOIL;
        (progress < 1.0).then_some(Pose::Recoil { progress })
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
