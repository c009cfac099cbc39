//! The last two seconds of the player and one enemy, a sample a tick: what the frame meter and the
//! inspector show.

use super::{Cell, History, Sample, Timeline};
use crate::{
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

    /// Brings the window to the current tick, running the recent past again if it has to.
    /// `actor` is the one inspected, and `enemy` the one in the frame meter.
    pub fn show(&mut self, timeline: &Timeline, actor: ActorId, enemy: ActorId) {
        let (now, of) = (timeline.now(), Watched { actor, enemy, history: timeline.history() });
        let before = now.back(Self::SPAN);
        let in_window = |sample: &Sample| (before..=now).contains(&sample.tick);
        if self.of != Some(of) || !self.known.iter().any(in_window) {
            self.known.clear();
        }
        (self.now, self.of) = (now, Some(of));
        self.keep_up(timeline);

        let missing_until = self.known.first().map_or(now, |first| first.tick.back(Ticks(1)));
        if before < missing_until {
            // What is run on the way from the snapshot is kept too, for the next steps back.
            let earlier = sampled(timeline, before, missing_until, before.back(Self::SPAN), of);
            self.known.splice(..0, earlier);
            self.known.truncate(Self::MOST_KNOWN);
        }
        if let Some(last) = self.known.last().map(|last| last.tick).filter(|&last| last < now) {
            self.append(sampled(timeline, last, now, last, of));
        }
    }

    fn append(&mut self, later: impl IntoIterator<Item = Sample>) {
        self.known.extend(later);
        self.known.drain(..self.known.len().saturating_sub(Self::MOST_KNOWN));
    }

    /// Each blow between the two, oldest first.
    pub fn exchanges(&self) -> Vec<Exchange> {
        let samples = self.samples();
        let blows = samples.iter().enumerate().filter(|(_, sample)| sample.exchange);
        let exchange = |(index, blow): (usize, &Sample)| {
            let living = || samples[index + 1..].iter().take_while(|it| it.both_alive);
            let player = living().position(|it| it.ready);
            let enemy = living().position(|it| {
                !matches!(it.enemy, Some(Cell::Stagger | Cell::Freeze | Cell::Stun))
            });
            let advantage = match player.zip(enemy) {
                Some((player, enemy)) => Advantage::Measured(enemy as i32 - player as i32),
                None if samples[index..].iter().all(|it| it.both_alive) => Advantage::Pending,
                None => Advantage::Fatal,
            };
            Exchange { tick: blow.tick, advantage }
        };
        blows.map(exchange).collect()
    }
}

/// Runs a fight again from the last snapshot at or before `from`, and samples each tick that comes
/// `after` one and is no later than `until`.
fn sampled(timeline: &Timeline, from: Tick, until: Tick, after: Tick, of: Watched) -> Vec<Sample> {
    let (mut fight, mut samples) = (timeline.fork(from), Vec::new());
    while fight.sim.now() < until {
        fight.step(&timeline.recording().inputs(fight.sim.now().next()));
        if fight.sim.now() > after {
            samples.push(Sample::of(&fight, of.actor, of.enemy));
        }
    }
    samples
}
