//! The last two seconds of the player and one enemy, a sample a tick: what the frame meter and the
//! inspector show.

use super::{Cell, Effort, History, Sample, Timeline};
use crate::{
    scenario::Fight,
    sim::{ActorId, Tick},
    tuning::Ticks,
};

/// Who could act first after a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The tick of the blow.
    pub tick: Tick,
    /// What came of it.
    pub advantage: Advantage,
}

/// What is known of a blow's advantage on the current tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advantage {
    /// How many ticks sooner the player could attack than the enemy had its body back; negative
    /// if later.
    Measured(i32),
    /// One of the two has yet to come free.
    Pending,
    /// One of the two died first.
    Fatal,
}

/// A window on the recent past.
#[derive(Default)]
pub struct Watch {
    /// Of consecutive ticks, and more than are shown, so that moving about among them is free.
    known: Vec<Sample>,
    now: Tick,
    of: Option<Watched>,
    /// The past being run again, for samples that are missing.
    rerun: Option<(Fight, Vec<Sample>)>,
}

/// What a window's samples belong to.
#[derive(Clone, Copy, PartialEq)]
struct Watched {
    actor: ActorId,
    enemy: ActorId,
    history: History,
}

impl Watch {
    /// How many ticks it shows.
    pub const SPAN: Ticks = Ticks(120);
    const MOST_KNOWN: usize = 4 * Self::SPAN.0 as usize;

    /// The samples up to the tick last shown, oldest first.
    pub fn samples(&self) -> &[Sample] {
        let end = self.known.partition_point(|sample| sample.tick <= self.now);
        let end = if end > 0 && self.known[end - 1].tick == self.now { end } else { 0 };
        &self.known[end.saturating_sub(Self::SPAN.0 as usize)..end]
    }

    /// Takes a sample of the tick that has just run, if it follows on from the last. This is
    /// cheap, so call it after every tick.
    pub fn keep_up(&mut self, timeline: &Timeline) {
        let follows = self.known.last().is_some_and(|last| last.tick.next() == timeline.now());
        if let Some(of) = self.of.filter(|of| follows && of.history == timeline.history()) {
            self.append([Sample::of(timeline.fight(), of.actor, of.enemy)]);
        }
    }

    /// Brings the window to the current tick, running the recent past again as far as the effort
    /// goes. `actor` is the one inspected, and `enemy` the one in the frame meter.
    pub fn show(
        &mut self,
        timeline: &Timeline,
        actor: ActorId,
        enemy: ActorId,
        effort: &mut Effort,
    ) {
        let (now, of) = (timeline.now(), Watched { actor, enemy, history: timeline.history() });
        let before = now.back(Self::SPAN);
        if self.of.replace(of) != Some(of) {
            (self.known, self.rerun) = Default::default();
        }
        self.now = now;
        self.keep_up(timeline);
        let known = self.known.first().zip(self.known.last());
        if now == Tick::START
            || known.is_some_and(|(first, last)| first.tick <= before.next() && now <= last.tick)
        {
            return self.rerun = None;
        }
        // It is of use if it has all of the window so far. All that it runs is kept, for steps back.
        let start = |(fight, samples): &(Fight, Vec<Sample>)| {
            fight.sim.now().back(Ticks(samples.len() as u32))
        };
        self.rerun.take_if(|it| start(it) > before || it.0.sim.now() + Self::SPAN < before);
        let (fight, samples) =
            self.rerun.get_or_insert_with(|| (timeline.fork(before), Vec::new()));
        let first_known = known.filter(|(_, last)| now <= last.tick).map(|(first, _)| first.tick);
        while fight.sim.now() < now && first_known != Some(fight.sim.now().next()) {
            let Some(()) = timeline.catch_up(fight, fight.sim.now().next(), effort) else { return };
            samples.push(Sample::of(fight, actor, enemy));
        }
        let last = fight.sim.now();
        self.known.retain(|it| it.tick > last && first_known == Some(last.next()));
        self.known.splice(..0, self.rerun.take().into_iter().flat_map(|it| it.1));
        let spare = self.known.partition_point(|it| it.tick + Self::SPAN < before);
        self.known.drain(..spare);
        self.known.truncate(Self::MOST_KNOWN);
    }

    /// Whether some of the window has yet to be run again.
    pub fn is_behind(&self) -> bool {
        self.rerun.is_some()
    }

    fn append(&mut self, later: impl IntoIterator<Item = Sample>) {
        self.known.extend(later);
        self.known.drain(..self.known.len().saturating_sub(Self::MOST_KNOWN));
    }

    /// Each blow between the two, oldest first.
    pub fn exchanges(&self) -> Vec<Exchange> {
        let samples = self.samples();
        let blows = samples.iter().enumerate().filter(|(_, sample)| sample.exchange);
        blows
            .map(|(index, it)| Exchange {
                tick: it.tick,
                advantage: Advantage::of(&samples[index..]),
            })
            .collect()
    }
}

impl Advantage {
    /// That of a blow, from the samples of its own tick and those after it.
    pub(super) fn of(samples: &[Sample]) -> Self {
        let living = || samples.iter().skip(1).take_while(|it| it.both_alive);
        let player = living().position(|it| it.ready);
        let enemy = living()
            .position(|it| !matches!(it.enemy, Some(Cell::Stagger | Cell::Freeze | Cell::Stun)));
        match player.zip(enemy) {
            Some((player, enemy)) => Self::Measured(enemy as i32 - player as i32),
            None if samples.iter().all(|it| it.both_alive) => Self::Pending,
            None => Self::Fatal,
        }
    }
}
