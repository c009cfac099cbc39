//! The lab's headless half: time, replays, what-if, the frame meter and hits in words.

mod meter;
mod replays;
mod rewind;
mod stage;
mod what_if;
mod words;
