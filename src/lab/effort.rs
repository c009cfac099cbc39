//! How much simulation the lab may do in one frame, so that the window never waits on it.

use crate::{sim::Sim, tuning::Ticks};

/// A frame's work, in enemies times ticks, and what a tick costs with no enemy in it.
const FRAME: usize = 70_000;
const EMPTY_TICK: usize = 30;
/// However large the crowd, a frame runs this many ticks.
const FEWEST: usize = 20;

/// The ticks that may still be run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort(pub Ticks);

impl Effort {
    /// No limit, for when nobody is watching.
    pub const ENDLESS: Self = Self(Ticks(u32::MAX));

    /// One frame's worth of a fight.
    pub fn of_a_frame(sim: &Sim) -> Self {
        Self(Ticks((FRAME / (sim.enemy_ids().len() + EMPTY_TICK)).max(FEWEST) as u32))
    }

    /// Takes off some ticks that have been run.
    pub fn deduct(&mut self, ticks: u64) {
        self.0.0 = u64::from(self.0.0).saturating_sub(ticks) as u32;
    }

    /// Takes one tick; none if there is none left.
    pub fn take(&mut self) -> Option<()> {
        self.0.0 = self.0.0.checked_sub(1)?;
        Some(())
    }
}
