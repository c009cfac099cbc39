//! Times ticks so that other work on the machine does not show.
//!
//! Each fight is deterministic, so tick N is the same work on every repeat. Its least time over
//! the repeats is kept: noise only ever adds.

use std::time::Instant;

pub const REPEATS: usize = 5;

/// The least time seen for each tick of a fight, in milliseconds.
#[derive(Clone, Default)]
pub struct Times(pub Vec<f64>);

impl Times {
    /// Runs and times one tick. Ticks count from 0, and first come in order.
    pub fn take(&mut self, tick: usize, run: impl FnOnce()) {
        let start = Instant::now();
        run();
        let time = start.elapsed().as_secs_f64() * 1000.0;
        match self.0.get_mut(tick) {
            Some(least) => *least = least.min(time),
            None => self.0.push(time),
        }
    }

    /// A percentile of the second half of the fight, by when its crowd has formed.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut times = self.0[self.0.len() / 2..].to_vec();
        times.sort_by(f64::total_cmp);
        times[(times.len() * percent).div_ceil(100) - 1]
    }
}

/// Whether the command line asks for a row: it does unless it has words that the name lacks.
pub fn wanted(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    words.all(|word| name.split(' ').any(|part| part == word))
}
