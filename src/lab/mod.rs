//! The lab's logic, with no window in it, so that the panels and the commands share it.

mod advice;
mod bot;
mod compare;
mod effort;
#[cfg(not(target_arch = "wasm32"))]
pub mod experiment;
mod journal;
mod measure;
mod pilot;
pub mod prose;
mod rehearsal;
mod run;
mod sample;
mod search;
mod slide;
mod tally;
mod timeline;
mod timing;
mod watch;
mod what_if;

pub use advice::{Advice, Concern, advice};
pub use bot::Bot;
pub use compare::{Comparison, Take, Trail};
pub use effort::Effort;
pub use journal::{Journal, Mark};
pub use measure::{Difference, Measure, Score, Unit};
pub use pilot::Pilot;
pub use rehearsal::{Owner, Rehearsal};
pub use run::{Outline, Records, Run};
pub use sample::{Cell, Sample, Window};
pub use search::{Goal, Grain, Search, Trial};
pub use slide::Slide;
pub use tally::Tally;
pub use timeline::{History, Recording, Timeline};
pub use timing::{Stopwatch, TickTimes, Timing};
pub use watch::{Advantage, Exchange, Watch};
pub use what_if::{Answer, Inquiry, Reel, Subject, Target, WhatIf};
