//! A fight that is always recorded, and can be moved through in either direction.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use super::{Effort, Journal};
use crate::{
    scenario::{Attempt, AttemptNumber, Fight, Scenario, Tape},
    sim::{Command, Sim, Snapshot, Tick},
    tuning::Ticks,
};

/// The ticks between snapshots of a small fight, and of the largest.
const SHORTEST_GAP: Ticks = Ticks(20);
const LONGEST_GAP: Ticks = Ticks(120);
/// A crowd's snapshots are one tick farther apart for each this many enemies.
const ENEMIES_PER_TICK: usize = 70;
/// The ticks between the snapshots that a seek leaves.
const STRIDE: Ticks = Ticks(10);
/// The most that snapshots hold: ten minutes of 10,000 enemies.
const MOST_BYTES: usize = 512 << 20;
/// Enough for ten minutes of a small fight, with room for a thinner past before them.
const MOST_SNAPSHOTS: usize = 2400;

/// One version of one fight's history. What was read from one is never taken for another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History(u32);

impl History {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a replay is made from. It is shared, so that a crash can still save it.
pub struct Recording {
    scenario: Arc<Scenario>,
    tape: RefCell<Tape>,
}

impl Recording {
    /// What is being played.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The inputs, hashes and incidents so far.
    pub fn tape(&self) -> Ref<'_, Tape> {
        self.tape.borrow()
    }

    /// A copy of everything recorded.
    pub fn attempt(&self, number: AttemptNumber) -> Attempt {
        Attempt::new(number, self.scenario.clone(), self.tape().clone())
    }

    /// The recorded inputs of one tick.
    pub fn inputs(&self, tick: Tick) -> Vec<Command> {
        self.tape.borrow().inputs(tick)
    }
}

/// A fight with its whole past.
pub struct Timeline {
    fight: Fight,
    recording: Rc<Recording>,
    /// In order of tick. The first is always tick 0.
    snapshots: Vec<Arc<Snapshot>>,
    /// More snapshots, close together, that the last long seek left on its way. They make it quick
    /// to go on stepping back from there, even in a horde.
    nearby: Vec<Arc<Snapshot>>,
    journal: Journal,
    history: History,
    /// How many ticks have been simulated, for measuring what a seek costs.
    work: u64,
}

impl Timeline {
    /// A fight at tick 0, with nothing recorded.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let fight = Fight::new(scenario.clone());
        Self {
            snapshots: vec![Arc::new(fight.sim.snapshot())],
            recording: Rc::new(Recording { scenario, tape: RefCell::default() }),
            fight,
            nearby: Vec::new(),
            journal: Journal::default(),
            history: History::new(),
            work: 0,
        }
    }

    /// The fight as it stands on the current tick.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// The state on the current tick.
    pub fn sim(&self) -> &Sim {
        &self.fight.sim
    }

    /// The current tick.
    pub fn now(&self) -> Tick {
        self.fight.sim.now()
    }

    /// The last tick recorded.
    pub fn end(&self) -> Tick {
        self.recording.tape.borrow().end()
    }

    /// Whether the current tick is the last that a replay can hold.
    pub fn full(&self) -> bool {
        self.now() == self.end() && self.recording.tape.borrow().full()
    }

    /// What happened, up to the last tick recorded.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The inputs and hashes.
    pub fn recording(&self) -> &Rc<Recording> {
        &self.recording
    }

    /// Differs between timelines, and changes whenever a recorded future is cut off, which
    /// outdates whatever was read from it.
    pub fn history(&self) -> History {
        self.history
    }

    /// How many ticks it has simulated in all.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// About how much memory the snapshots hold.
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes()).sum()
    }

    /// Forgets everything after the current tick.
    pub fn cut(&mut self) {
        let now = self.now();
        if now < self.end() {
            self.recording.tape.borrow_mut().cut(now);
            self.snapshots.retain(|snapshot| snapshot.tick() <= now);
            self.nearby.clear();
            self.journal.cut(now);
            self.history = History::new();
        }
    }

    /// Plays a new tick. In the past, this takes over: the recorded future is forgotten.
    pub fn record(&mut self, inputs: &[Command]) {
        self.cut();
        if self.full() {
            return;
        }
        let inputs = Tape::recordable(inputs);
        self.recording.tape.borrow_mut().write_inputs(self.now().next(), &inputs);
        self.fight.step(&inputs);
        self.work += 1;
        let sim = &self.fight.sim;
        self.recording.tape.borrow_mut().write_result(sim);
        self.journal.write(sim);

        let gap = Ticks((sim.enemy_ids().len() / ENEMIES_PER_TICK) as u32);
        if sim.now().since(self.snapshot_before(sim.now()).tick())
            >= gap.clamp(SHORTEST_GAP, LONGEST_GAP)
        {
            self.snapshots.push(Arc::new(sim.snapshot()));
            while self.snapshots.len() > MOST_SNAPSHOTS || self.snapshot_bytes() > MOST_BYTES {
                self.thin();
            }
        }
    }

    /// Drops the snapshot that will be missed least: the one whose going leaves the shortest gap
    /// for its age. So seeks into the distant past get slower, and the whole past stays in reach.
    fn thin(&mut self) {
        let now = self.now();
        let loss = |three: &[Arc<Snapshot>]| {
            let (gap, age) = (three[2].tick().since(three[0].tick()), now.since(three[1].tick()));
            gap.seconds() / age.seconds()
        };
        let losses = self.snapshots.windows(3).map(loss).enumerate();
        let least = losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        self.snapshots.remove(least + 1);
    }

    /// Goes to a recorded tick.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.end());
        let kept = self.snapshot_before(tick);
        let nearer = self.nearby.iter().rfind(|it| (kept.tick()..=tick).contains(&it.tick()));
        let start = nearer.unwrap_or(kept).clone();
        if !(start.tick()..=tick).contains(&self.now()) {
            self.fight.restore(&start, &self.recording.inputs(start.tick()));
        }
        if tick.since(self.now()) > STRIDE {
            self.nearby.clear();
        }
        while self.now() < tick {
            self.fight.step(&self.recording.inputs(self.now().next()));
            self.work += 1;
            let left = tick.since(self.now());
            if (STRIDE..=LONGEST_GAP).contains(&left) && left.0.is_multiple_of(STRIDE.0) {
                self.nearby.push(Arc::new(self.fight.sim.snapshot()));
            }
        }
    }

    /// Plays a copy of the fight on to a recorded tick. None if the effort runs out first.
    pub fn catch_up(&self, fight: &mut Fight, tick: Tick, effort: &mut Effort) -> Option<()> {
        while fight.sim.now() < tick {
            effort.take()?;
            fight.step(&self.recording.inputs(fight.sim.now().next()));
        }
        Some(())
    }

    /// A second copy of the fight, at or shortly before `tick`, to run without disturbing this one.
    pub fn fork(&self, tick: Tick) -> Fight {
        Fight::resume(self.fight.scenario.clone(), self.snapshot_before(tick))
    }

    /// The whole of this fight up to the current tick, as a saved state to come back to.
    pub fn branch(&self) -> Self {
        let (scenario, tape) = (self.fight.scenario.clone(), self.recording.tape.clone());
        let mut copy = Self {
            fight: self.fight.duplicate(),
            recording: Rc::new(Recording { scenario, tape }),
            snapshots: self.snapshots.clone(),
            nearby: Vec::new(),
            journal: self.journal.clone(),
            history: History::new(),
            work: 0,
        };
        copy.cut();
        copy
    }

    fn snapshot_before(&self, tick: Tick) -> &Arc<Snapshot> {
        &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.tick() <= tick) - 1]
    }
}
