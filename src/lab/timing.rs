//! Times a fight's ticks, for `agon bench`, the page's `&bench` and the benchmarks alike.

use std::sync::Arc;

use super::{Pilot, Timeline};
use crate::scenario::{Fight, Scenario};

/// Reads a clock, in seconds. Each platform has its own.
pub type Stopwatch = fn() -> f64;

/// The time of each tick of a fight, in milliseconds.
///
/// A fight is the same work every time that it is played, and noise only ever adds. So a tick that
/// is timed again keeps its least time.
#[derive(Clone, Debug, Default)]
pub struct TickTimes(pub Vec<f64>);

impl TickTimes {
    /// Runs and times one tick. Ticks count from 0, and first come in order.
    pub fn take(&mut self, tick: usize, stopwatch: Stopwatch, run: impl FnOnce()) {
        let start = stopwatch();
        run();
        let time = (stopwatch() - start) * 1000.0;
        match self.0.get_mut(tick) {
            Some(least) => *least = least.min(time),
            None => self.0.push(time),
        }
    }

    /// The second half of the fight, by when its crowd has formed.
    pub fn settled(&self) -> &[f64] {
        &self.0[self.0.len() / 2..]
    }

    /// A percentile of the second half; 0 if no tick was timed.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut times = self.settled().to_vec();
        times.sort_by(f64::total_cmp);
        let rank = (times.len() * percent).div_ceil(100);
        times.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }

    /// The mean of the second half. Unlike a percentile, it is right on a browser's coarse clock.
    pub fn mean(&self) -> f64 {
        self.settled().iter().sum::<f64>() / self.settled().len().max(1) as f64
    }
}

/// One timed playing of a scenario.
pub struct Timing {
    /// What each tick took. The bot's thinking is left out.
    pub times: TickTimes,
    /// How many enemies were left at the end.
    pub enemies: usize,
}

impl Timing {
    /// Times the rules alone.
    pub fn of_rules(scenario: &Arc<Scenario>, stopwatch: Stopwatch) -> Self {
        let (mut pilot, mut fight) = (Pilot::of(scenario), Fight::new(scenario.clone()));
        let mut times = TickTimes::default();
        for tick in 0..scenario.ticks().0 as usize {
            let inputs = pilot.inputs(&fight.sim);
            times.take(tick, stopwatch, || fight.step(&inputs));
        }
        Self { times, enemies: fight.sim.enemy_ids().len() }
    }

    /// Times ticks as the game runs them: with hashes, the journal and snapshots.
    pub fn with_recording(scenario: &Arc<Scenario>, stopwatch: Stopwatch) -> Self {
        let (mut pilot, mut timeline) = (Pilot::of(scenario), Timeline::new(scenario.clone()));
        let mut times = TickTimes::default();
        for tick in 0..scenario.ticks().0 as usize {
            let inputs = pilot.inputs(timeline.sim());
            times.take(tick, stopwatch, || timeline.record(&inputs));
        }
        Self { times, enemies: timeline.sim().enemy_ids().len() }
    }
}
