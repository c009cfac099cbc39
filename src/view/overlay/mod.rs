//! The debug overlays. Shapes go on the ground where they are true; words go on one card for each
//! actor, so that labels cannot pile up. Colour is never the only cue.

mod attacks;
mod bodies;
mod cards;
mod knockback;
pub(super) mod legend;
mod log;
mod timers;
mod what_if;

use std::collections::BTreeSet;

use egui::Color32;
use serde::{Deserialize, Serialize};

pub(super) use attacks::{stage, task_name};
use cards::Cards;
pub use log::Stats;

pub use what_if::draw_grip;

use super::{
    Canvas, Moment,
    canvas::{Layer, Pen},
    shown::InView,
    theme::{CHALK, FREEZE, INK, PUSH, STAGGER, WINDUP, faded},
};

/// One overlay. They are in the order of their keys.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Overlay {
    /// Each push: its source, its strength, and the predicted and actual end of the slide.
    Knockback,
    /// Stagger timers, poise and stuns.
    Stagger,
    /// Freeze timers.
    Freeze,
    /// Hitboxes, bodies, and where shields face.
    Bodies,
    /// Velocities.
    Velocity,
    /// The latest events.
    Log,
    /// The range of each attack.
    Ranges,
    /// Windups and cooldowns.
    Timers,
    /// The running AI task, who has a turn, and the last refusal's reason.
    Ai,
    /// Where each shot will go.
    Paths,
    /// The player's hold and immunity.
    Player,
    /// Frame time, tick time and entity counts.
    Stats,
}

/// The overlays that are on.
pub type Overlays = BTreeSet<Overlay>;

impl Overlay {
    /// Those that the first launch shows.
    pub fn first_launch() -> Overlays {
        [Self::Knockback, Self::Stagger, Self::Freeze].into()
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Knockback => PUSH,
            Self::Stagger => STAGGER,
            Self::Freeze | Self::Player => FREEZE,
            Self::Ranges | Self::Timers | Self::Paths => WINDUP,
            Self::Bodies | Self::Velocity | Self::Log | Self::Ai | Self::Stats => CHALK,
        }
    }

    fn pen(self, layer: Layer, width: f32, opacity: f32) -> Pen {
        Pen::new(layer, width, faded(self.colour(), opacity)).outlined(INK)
    }
}

/// Ranges, routes and velocities are drawn for this many enemies: more would be a thicket.
const NEAREST: usize = 14;

pub(super) fn draw(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let mut cards = Cards::default();
    for &overlay in moment.overlays {
        match overlay {
            Overlay::Knockback => knockback::draw(moment, shown, &mut cards, canvas),
            Overlay::Stagger => {
                timers::enemies(overlay, moment, shown, &mut cards, canvas);
                timers::poise(moment, shown, &mut cards);
            }
            Overlay::Freeze => timers::enemies(overlay, moment, shown, &mut cards, canvas),
            Overlay::Player => timers::player(moment, &mut cards, canvas),
            Overlay::Bodies => {
                bodies::shapes(moment, shown, canvas);
                bodies::shields(moment, shown, &mut cards, canvas);
            }
            Overlay::Velocity => bodies::velocities(moment, shown, &mut cards, canvas),
            Overlay::Ranges => attacks::ranges(moment, shown, &mut cards, canvas),
            Overlay::Timers => attacks::timers(moment, shown, &mut cards),
            Overlay::Ai => attacks::tasks(moment, shown, &mut cards, canvas),
            Overlay::Paths => attacks::paths(moment, shown, canvas),
            Overlay::Log | Overlay::Stats => {}
        }
    }
    bodies::selection(moment, canvas);
    what_if::draw(moment, &mut cards, canvas);
    if moment.overlays.contains(&Overlay::Log) {
        log::draw(moment, shown, canvas);
    }
    if moment.overlays.contains(&Overlay::Stats) {
        log::draw_stats(moment, canvas);
    }
    cards.draw(moment, shown, canvas);
}
