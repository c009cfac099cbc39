//! A run: every attempt at a fight since it was opened. Nothing played is thrown away, because the
//! only way to record from the past is to leave the future behind as an earlier attempt.

use std::{mem, rc::Rc, sync::Arc};

use super::{Effort, Recording, Timeline};
use crate::{
    scenario::{Attempt, AttemptNumber, Fate, Incident, Scenario},
    sim::{Command, Tick},
    tuning::TICKS_PER_SECOND,
};

/// The attempt that new ticks are added to.
struct Live {
    number: AttemptNumber,
    /// The ticks up to this one are an earlier attempt's too.
    inherited: Tick,
    /// Its timeline, while an earlier attempt has the screen.
    parked: Option<Timeline>,
}

/// An earlier attempt that has the screen.
struct Study {
    attempt: Arc<Attempt>,
    loading: bool,
    /// The first tick on which it came out otherwise than it was recorded.
    departure: Option<Tick>,
}

/// What a list of attempts says of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// Which it is.
    pub number: AttemptNumber,
    /// Its last tick.
    pub end: Tick,
    /// Its victory or defeat.
    pub outcome: Option<Incident>,
}

/// All that has been recorded of a run. It is cheap to copy and follows the live attempt, so that a
/// crash can still save it.
#[derive(Clone)]
pub struct Records {
    earlier: Vec<Arc<Attempt>>,
    live: Option<(AttemptNumber, Rc<Recording>)>,
}

impl Records {
    /// Every attempt that has a tick, oldest first.
    pub fn attempts(&self) -> Vec<Arc<Attempt>> {
        let live = self.live.as_ref().map(|(number, recording)| recording.attempt(*number));
        let live = live.filter(|it| it.end > Tick::START).map(Arc::new);
        self.earlier.iter().cloned().chain(live).collect()
    }
}

/// The attempts at a fight, one of which is on the screen.
pub struct Run {
    timeline: Timeline,
    earlier: Vec<Arc<Attempt>>,
    /// A replay has none until it is played on.
    live: Option<Live>,
    study: Option<Study>,
    /// Attempts that the limits have pushed out, and that nobody has been told of yet.
    dropped: Vec<AttemptNumber>,
}

impl Run {
    /// A new attempt at tick 0, after any that were stored.
    pub fn after(earlier: Vec<Arc<Attempt>>, scenario: Arc<Scenario>) -> Self {
        let number = earlier.last().map(|it| it.number.next()).unwrap_or_default();
        let live = Some(Live { number, inherited: Tick::START, parked: None });
        Self { timeline: Timeline::new(scenario), earlier, live, study: None, dropped: Vec::new() }
    }

    /// The attempt on the screen, with its past.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Which attempt that is.
    pub fn shown(&self) -> AttemptNumber {
        let studied = self.study.as_ref().map(|it| it.attempt.number);
        studied.or(self.live.as_ref().map(|it| it.number)).unwrap_or_default()
    }

    /// The attempt on the screen, as it was recorded.
    pub fn shown_attempt(&self) -> Arc<Attempt> {
        match &self.study {
            Some(study) => study.attempt.clone(),
            None => Arc::new(self.timeline.recording().attempt(self.shown())),
        }
    }

    fn live_recording(&self) -> Option<(AttemptNumber, &Rc<Recording>)> {
        let live = self.live.as_ref()?;
        Some((live.number, live.parked.as_ref().unwrap_or(&self.timeline).recording()))
    }

    /// All that has been recorded.
    pub fn records(&self) -> Records {
        let live = self.live_recording().map(|(number, recording)| (number, recording.clone()));
        Records { earlier: self.earlier.clone(), live }
    }

    /// Every attempt in brief, oldest first.
    pub fn outlines(&self) -> Vec<Outline> {
        let earlier = self.earlier.iter().map(|it| Outline {
            number: it.number,
            end: it.end,
            outcome: it.tape.outcome().cloned(),
        });
        let live = self.live_recording().map(|(number, recording)| {
            let tape = recording.tape();
            Outline { number, end: tape.end(), outcome: tape.outcome().cloned() }
        });
        earlier.chain(live).collect()
    }

    /// The attempts that the limits have pushed out since this was last asked.
    pub fn take_dropped(&mut self) -> Vec<AttemptNumber> {
        mem::take(&mut self.dropped)
    }

    /// Goes to a recorded tick of the attempt on the screen.
    pub fn seek(&mut self, tick: Tick) {
        if self.loading().is_none() {
            self.timeline.seek(tick);
        }
    }

    /// Plays a new tick from the one on the screen.
    pub fn record(&mut self, inputs: &[Command]) {
        self.take_over();
        self.timeline.record(inputs);
        if self.timeline.now().0.is_multiple_of(TICKS_PER_SECOND) {
            self.trim();
        }
    }

    /// Makes the tick on the screen the end of the live attempt. What it had after that tick stays
    /// as an earlier attempt.
    pub fn take_over(&mut self) {
        let at_end = self.timeline.now() == self.timeline.end();
        if self.loading().is_some() || (at_end && self.study.is_none()) {
            return;
        }
        let faithful = self.study.as_ref().is_some_and(|it| it.departure.is_none());
        let (shown, mut number) = (self.shown(), self.leave());
        let mut inherited = self.timeline.now();
        // The last attempt of a replay simply goes on.
        if at_end && faithful && self.earlier.pop_if(|last| last.number == shown).is_some() {
            (number, inherited) = (shown, Tick::START);
        }
        self.timeline.cut();
        self.live = Some(Live { number, inherited, parked: None });
        self.trim();
    }

    /// Begins a new attempt on another timeline, at its end: a fresh one, or a saved state.
    pub fn begin(&mut self, timeline: Timeline) {
        let number = self.leave();
        self.live = Some(Live { number, inherited: timeline.end(), parked: None });
        self.timeline = timeline;
        self.trim();
    }

    /// Ends the live attempt, and gives the number of the next. One with no tick of its own leaves
    /// no trace.
    fn leave(&mut self) -> AttemptNumber {
        let inherited = self.live.as_ref().map_or(Tick::START, |it| it.inherited);
        let left = self.live_recording().filter(|(_, it)| it.tape().end() > inherited);
        self.earlier.extend(left.map(|(number, it)| Arc::new(it.attempt(number))));
        (self.live, self.study) = (None, None);
        self.earlier.last().map(|it| it.number.next()).unwrap_or_default()
    }

    /// Drops attempts until the run fits in a replay: the oldest with no outcome, or else the oldest.
    fn trim(&mut self) {
        while !self.earlier.is_empty() {
            let recording = self.timeline.recording();
            let (live, earlier) = (recording.tape(), self.earlier.iter());
            let all = earlier.map(|it| (&*it.scenario, &it.tape));
            if Attempt::fit(all.chain([(&**recording.scenario(), &*live)])) {
                break;
            }
            // The newest is spared, or in a run of deaths every take-over would lose what it left.
            let older = &self.earlier[..self.earlier.len() - 1];
            let least = older.iter().position(|it| it.tape.outcome().is_none()).unwrap_or(0);
            self.dropped.push(self.earlier.remove(least).number);
        }
    }

    /// Puts another attempt on the screen. An earlier one has to [`load`](Self::load) first.
    pub fn show(&mut self, number: AttemptNumber) {
        if let Some(attempt) = self.earlier.iter().find(|it| it.number == number).cloned() {
            let left = mem::replace(&mut self.timeline, Timeline::new(attempt.scenario.clone()));
            if self.study.replace(Study { attempt, loading: true, departure: None }).is_none() {
                // A live attempt with no tick at all is nothing to come back to.
                self.live.take_if(|_| left.end() == Tick::START);
                self.live.iter_mut().zip([left]).for_each(|(live, left)| live.parked = Some(left));
            }
        } else if let Some(parked) = self.live.as_mut().and_then(|live| live.parked.take()) {
            (self.timeline, self.study) = (parked, None);
        }
    }

    /// How much of the attempt on the screen has loaded, while it is loading.
    pub fn loading(&self) -> Option<f32> {
        let study = self.study.as_ref().filter(|it| it.loading)?;
        Some(self.timeline.now().0 as f32 / study.attempt.end.0.max(1) as f32)
    }

    /// The first tick on which the attempt on the screen came out otherwise than it was recorded.
    pub fn departure(&self) -> Option<Tick> {
        self.study.as_ref()?.departure
    }

    /// Runs a little more of an attempt that is loading, so that any tick of it is in reach.
    pub fn load(&mut self) {
        let Some(study) = self.study.as_mut().filter(|it| it.loading) else { return };
        let (timeline, tape) = (&mut self.timeline, &study.attempt.tape);
        let mut effort = Effort::of_a_frame(timeline.sim());
        while timeline.now() < study.attempt.end && !timeline.full() {
            let Some(()) = effort.take() else { return };
            timeline.record(&tape.inputs(timeline.now().next()));
            if study.departure.is_none() && tape.departs_from(timeline.sim()) {
                study.departure = Some(timeline.now());
            }
        }
        study.loading = false;
        if study.departure.is_none() {
            // An older file has no incidents, and a link has few hashes. Now both are known.
            study.attempt = Arc::new(timeline.recording().attempt(study.attempt.number));
            let stored = self.earlier.iter_mut().filter(|it| it.number == study.attempt.number);
            stored.for_each(|it| *it = study.attempt.clone());
        }
    }
}

impl Outline {
    /// Whether it ended in a death.
    pub fn is_defeat(&self) -> bool {
        self.outcome.as_ref().is_some_and(|it| it.event == Fate::Defeat)
    }
}
