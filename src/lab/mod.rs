//! The lab's logic, with no window in it, so that the panels and the commands share it.

mod advice;
mod bot;
mod compare;
mod journal;
mod measure;
mod pilot;
pub mod prose;
mod rehearsal;
mod run;
mod sample;
mod slide;
pub mod sweep;
mod tally;
mod timeline;
mod timing;
mod watch;
mod what_if;

pub use advice::{Advice, Concern, advice};
pub use bot::Bot;
pub use compare::{Comparison, Take, Trail};
pub use journal::{Journal, Mark};
pub use measure::{Measure, Unit};
pub use pilot::Pilot;
pub use rehearsal::{Owner, Rehearsal};
pub use run::{Outline, Records, Run};
pub use sample::{Cell, Sample, Window};
pub use slide::Slide;
pub use tally::Tally;
pub use timeline::{History, Recording, Timeline};
pub use timing::{Stopwatch, TickTimes, Timing};
pub use watch::{Advantage, Exchange, Watch};
pub use what_if::{Subject, WhatIf};
