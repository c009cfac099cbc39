//! Questions that take many fights to answer. They run on every core, and give the same results on
//! any number of them.

#![allow(clippy::disallowed_methods, reason = "no fight depends on the last bits of a statistic")]

pub mod axis;
mod contrast;
pub mod playtest;
mod series;
mod solve;
mod stats;
pub mod table;

pub use contrast::{Contrast, Misfit};
pub use series::{Bout, Length, MAX_FIGHTS, Precision, Progress, Series, Summary};
pub use solve::{Solution, solve, solve_noisy};
pub use stats::{Estimate, Interval, Spread};
