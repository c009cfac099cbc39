//! Plays recorded stretches again, a few ticks at a time, and keeps each as it really went.

use std::{ops::RangeInclusive, rc::Rc};

use crate::{
    lab::{Comparison, Effort, History, Take, Timeline, compare::pinned},
    scenario::Fight,
    sim::{Snapshot, Tick, Who},
    tuning::Setting,
};

/// The most stretches that are kept.
const MOST_KEPT: usize = 48;

/// Some ticks, and whom to track in them however far from the player.
#[derive(Clone, PartialEq)]
pub struct Stretch {
    pub ticks: RangeInclusive<Tick>,
    pub watched: Vec<Who>,
}

/// A stretch as it was recorded.
struct Kept {
    stretch: Stretch,
    start: Box<Snapshot>,
    take: Rc<Take>,
}

/// Work on a stretch that is not over.
enum Unfinished {
    /// Getting from a snapshot to its start.
    Approach(Box<Fight>),
    Base(Box<Snapshot>, Take),
    Changed(Vec<Setting>, Take),
}

/// The stretches of one history.
#[derive(Default)]
pub struct Reel {
    history: Option<History>,
    kept: Vec<Kept>,
    unfinished: Option<(Stretch, Unfinished)>,
}

/// Plays a take on to a tick. None if the effort ran out first.
fn play(
    take: &mut Take,
    until: Tick,
    settings: &[Setting],
    timeline: &Timeline,
    effort: &mut Effort,
) -> Option<()> {
    while take.until() < until {
        effort.take()?;
        let inputs = timeline.recording().inputs(take.until().next());
        take.step(&pinned(inputs, settings, take.until() == take.from));
    }
    Some(())
}

impl Reel {
    /// A stretch beside the same inputs under some settings. None if the effort runs out first; asked
    /// again, it goes on from there.
    pub(super) fn compare(
        &mut self,
        timeline: &Timeline,
        stretch: &Stretch,
        settings: &[Setting],
        effort: &mut Effort,
    ) -> Option<Comparison> {
        if self.history.replace(timeline.history()) != Some(timeline.history()) {
            (self.kept, self.unfinished) = Default::default();
        }
        self.unfinished.take_if(|(known, work)| {
            known != stretch || matches!(work, Unfinished::Changed(own, _) if own != settings)
        });
        let (from, until) = stretch.ticks.clone().into_inner();
        loop {
            let kept = self.kept.iter().find(|it| it.stretch == *stretch);
            if self.unfinished.is_none() {
                effort.take()?;
            }
            let (_, work) = self.unfinished.get_or_insert_with(|| {
                let changed = kept.map(|it| {
                    let fight = Fight::resume(timeline.fight().scenario.clone(), &it.start);
                    Unfinished::Changed(settings.to_vec(), Take::new(fight, &stretch.watched))
                });
                (
                    stretch.clone(),
                    changed.unwrap_or_else(|| Unfinished::Approach(timeline.fork(from).into())),
                )
            });
            match work {
                Unfinished::Approach(fight) => timeline.catch_up(fight, from, effort)?,
                Unfinished::Base(_, take) => play(take, until, &[], timeline, effort)?,
                Unfinished::Changed(_, take) => play(take, until, settings, timeline, effort)?,
            }
            match self.unfinished.take()? {
                (stretch, Unfinished::Approach(fight)) => {
                    let base = Unfinished::Base(
                        fight.sim.snapshot().into(),
                        Take::new(*fight, &stretch.watched),
                    );
                    self.unfinished = Some((stretch, base));
                }
                (stretch, Unfinished::Base(start, take)) => {
                    self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT));
                    self.kept.push(Kept { stretch, start, take: Rc::new(take) });
                }
                (_, Unfinished::Changed(settings, changed)) => {
                    return Some(Comparison { settings, base: kept?.take.clone(), changed });
                }
            }
        }
    }
}
