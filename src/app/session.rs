//! One fight in the lab: who is playing it, how time runs, and the edits made to its tuning.

use std::sync::Arc;

use super::{edits::Retuning, pace::Pace, pad::Pad};
use crate::{
    lab::{Comparison, Pilot, Timeline, Watch},
    scenario::{Scenario, Tape},
    sim::{ActorId, Command, Event, Tick},
    tuning::{Rules, Setting, Ticks},
    view::{feel, list::cycle},
};

const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];
/// How much of a replay is run in one frame while it loads, in enemies times ticks.
const LOAD_BUDGET: usize = 250_000;
/// What a tick costs with no enemy in it, in the same measure.
const EMPTY_TICK: usize = 40;
/// The rest at the end of each showing of a what-if.
const LOOP_REST: Ticks = Ticks(40);

/// What came of letting time pass.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// Something happened that may be heard or felt.
    Heard(Event),
    /// A replay has loaded. If it came out otherwise than it was recorded, this says where.
    Loaded(Option<Tick>),
    /// Playback reached the end of the recording, and paused.
    Ended,
}

enum Time {
    Running,
    Paused,
    /// Paused at `anchor`, and showing the what-if over and over.
    Looping {
        anchor: Tick,
    },
    /// Running a replay through once, so that any tick of it is in reach.
    Loading {
        departure: Option<Tick>,
    },
}

/// A fight, with the lab's hold on it.
pub struct Session {
    /// The keys that play.
    pub pad: Pad,
    /// The actor picked for the inspector.
    pub selected: Option<ActorId>,
    timeline: Timeline,
    pilot: Pilot,
    time: Time,
    pace: Pace,
    speed: f32,
    /// Edits reach the fight with its next new tick.
    retuning: Retuning,
    what_if: Option<Comparison>,
    watch: Watch,
    saved: Option<Timeline>,
    /// Whether the fight has been moved in time since its last new tick.
    displaced: bool,
}

impl Session {
    /// A fight at tick 0, running.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self {
            retuning: Retuning::new(&scenario.setup.rules),
            pad: Pad::default(),
            selected: None,
            pilot: Pilot::of(&scenario),
            time: if scenario.tape.is_some() {
                Time::Loading { departure: None }
            } else {
                Time::Running
            },
            timeline: Timeline::new(scenario),
            pace: Pace::at_rest(),
            speed: SPEEDS[0],

            what_if: None,
            watch: Watch::default(),
            saved: None,
            displaced: false,
        }
    }

    /// Takes over the keys that are held, the speed, the selection and the saved state of the
    /// session that this one restarts.
    pub fn succeed(&mut self, old: Self) {
        (self.pad, self.speed, self.selected, self.saved) =
            (old.pad, old.speed, old.selected, old.saved);
        self.pad.forget_presses();
        self.pad.adopt(self.timeline.sim().player());
    }

    /// The fight and its past.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Whether no new tick is being played.
    pub fn paused(&self) -> bool {
        !matches!(self.time, Time::Running)
    }

    /// How much of a replay has loaded, while it is loading.
    pub fn loading(&self) -> Option<f32> {
        let share =
            self.timeline.now().0 as f32 / self.timeline.fight().scenario.ticks().0.max(1) as f32;
        matches!(self.time, Time::Loading { .. }).then_some(share)
    }

    /// Whether a bot is playing.
    pub fn bot_plays(&self) -> bool {
        matches!(self.pilot, Pilot::Bot(_))
    }

    /// How fast time runs.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// How far through the current tick to draw.
    pub fn alpha(&self) -> f32 {
        self.pace.alpha()
    }

    /// The tuning, with every edit.
    pub fn tuned(&self) -> &Arc<Rules> {
        self.retuning.tuned()
    }

    /// The last seconds, had the edits been made before them.
    pub fn what_if(&self) -> Option<&Comparison> {
        self.what_if.as_ref()
    }

    /// The last two seconds, as [`Self::observe`] left them.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Brings the frame meter and the inspector up to the current tick.
    pub fn observe(&mut self, actor: ActorId, enemy: Option<ActorId>) {
        self.watch.show(&self.timeline, actor, enemy.unwrap_or(ActorId::PLAYER));
    }

    /// Goes to the next slower speed, and from the slowest back to full.
    pub fn slow_down(&mut self) {
        self.speed = cycle(&SPEEDS, &self.speed, 1);
    }

    /// Stops time.
    pub fn pause(&mut self) {
        if matches!(self.time, Time::Running) {
            (self.time, self.pace) = (Time::Paused, Pace::at_rest());
        }
    }

    /// Starts time. In the past, the recording plays until a key or an edit takes over.
    pub fn resume(&mut self) {
        if self.loading().is_some() {
            return;
        }
        self.leave_loop();
        if self.what_if.take().is_some() {
            self.timeline.cut();
        }
        self.pad.forget_presses();
        self.time = Time::Running;
    }

    /// Goes back to where the fight was paused, from wherever a what-if's showing has got to.
    fn leave_loop(&mut self) {
        if let Time::Looping { anchor } = self.time {
            self.seek(anchor);
        }
    }

    /// Forgets the recorded future, and plays on from here.
    pub fn take_over(&mut self) {
        self.resume();
        if !self.paused() {
            self.timeline.cut();
            self.pilot = Pilot::Nobody;
            self.displaced = true;
        }
    }

    /// Pauses on a recorded tick.
    pub fn seek(&mut self, tick: Tick) {
        if self.loading().is_none() {
            self.timeline.seek(tick);
            (self.time, self.pace, self.displaced) = (Time::Paused, Pace::at_rest(), true);
            self.pad.forget_presses();
            self.retuning.follow(self.timeline.sim().rules());
        }
    }

    /// Pauses, and goes on by some ticks: recorded ones, or else new ones with the keys as they
    /// are.
    pub fn step(&mut self, ticks: Ticks) {
        if matches!(self.time, Time::Looping { .. }) {
            // A what-if is stepped through from the tick that is showing.
            self.seek(self.timeline.now());
        }
        for _ in 0..ticks.0 {
            match self.timeline.now() < self.timeline.end() && !self.pad.touched() {
                true => self.seek(self.timeline.now().next()),
                false => self.stage(Vec::new()),
            }
        }
        self.pause();
    }

    /// Plays on to a tick at once, with no keys and no time spent.
    pub fn run_to(&mut self, tick: Tick) {
        (self.time, self.pace) = (Time::Running, Pace::at_rest());
        while self.timeline.now() < tick && !self.timeline.full() {
            self.play_new_tick(Vec::new());
        }
    }

    /// Plays one new tick now, with some commands of the lab's own.
    pub fn stage(&mut self, commands: Vec<Command>) {
        if self.loading().is_none() {
            self.leave_loop();
            self.what_if = None;
            if self.paused() {
                (self.time, self.pace) = (Time::Paused, Pace::at_rest());
            }
            self.play_new_tick(commands);
        }
    }

    /// Keeps the fight as it is on this tick, with its past.
    pub fn save_state(&mut self) {
        self.leave_loop();
        self.saved = Some(self.timeline.branch());
    }

    /// Goes back to the saved state, if there is one, and says on which tick it was saved.
    pub fn load_state(&mut self) -> Option<Tick> {
        self.go_back_to(self.saved.as_ref()?.branch());
        Some(self.timeline.now())
    }

    /// Swaps the fight for an earlier branch of it. Time goes on as it was: running, or not.
    pub fn go_back_to(&mut self, branch: Timeline) {
        if self.loading().is_some() {
            return;
        }
        let was_running = !self.paused();
        (self.timeline, self.what_if) = (branch, None);

        self.seek(self.timeline.now());
        if was_running {
            self.resume();
        }
    }

    /// Changes tuning values. While paused, it shows what difference that would have made.
    pub fn edit(&mut self, settings: &[Setting]) {
        if self.loading().is_some() {
            return;
        }

        self.leave_loop();
        self.retuning.add(settings, self.timeline.sim().rules());
        let pending = self.retuning.pending();
        if !self.paused() {
            return self.timeline.cut();
        }
        let anchor = self.timeline.now();
        self.what_if = (!pending.is_empty() && anchor > Tick::START)
            .then(|| Comparison::what_if(&self.timeline, &pending));
        if let Some(from) = self.what_if.as_ref().map(|it| it.base.from) {
            self.seek(from);
            self.time = Time::Looping { anchor };
        }
    }

    /// Lets real time pass.
    pub fn advance(&mut self, seconds: f32, hit_stop: bool) -> Vec<News> {
        let mut news = Vec::new();
        match self.time {
            Time::Paused => return news,
            Time::Loading { departure } => return self.load(departure).into_iter().collect(),
            Time::Running | Time::Looping { .. } => self.pace.add(seconds, self.speed),
        }
        while self.pace.take() {
            let (now, end) = (self.timeline.now(), self.timeline.end());
            if let (Time::Looping { .. }, Some(what_if)) = (&self.time, &self.what_if) {
                let last = what_if.base.until().min(end);
                self.timeline.seek(if now < last { now.next() } else { what_if.base.from });
                self.watch.keep_up(&self.timeline);
                self.pace.stop(if now.next() == last { LOOP_REST } else { Ticks::ZERO });
                continue;
            }
            let playing_back = now < end && !self.pad.touched();
            if playing_back {
                self.timeline.seek(now.next());
                self.watch.keep_up(&self.timeline);
                self.retuning.follow(self.timeline.sim().rules());
            } else {
                self.play_new_tick(Vec::new());
            }
            let events = self.timeline.sim().events();
            news.extend(events.iter().cloned().map(News::Heard));
            if hit_stop {
                self.pace.stop(feel::hit_stop(events));
            }
            if (playing_back && now.next() == end) || self.timeline.full() {
                self.pause();
                news.push(News::Ended);
            }
        }
        news
    }

    fn play_new_tick(&mut self, mut commands: Vec<Command>) {
        let sim = self.timeline.sim();
        if self.pad.touched() && self.bot_plays() {
            (self.pilot, self.displaced) = (Pilot::Nobody, true);
        }
        if std::mem::take(&mut self.displaced) {
            self.pad.adopt(sim.player());
            if self.bot_plays() {
                // It must not remember a future that is gone.
                self.pilot = Pilot::of(&self.timeline.fight().scenario);
            }
        }
        let pending = self.retuning.pending();
        if !pending.is_empty() {
            commands.insert(0, Command::Tune(pending));
        }
        commands.extend(match self.pilot {
            Pilot::Nobody => self.pad.commands(sim),
            _ => self.pilot.inputs(sim),
        });
        self.timeline.record(&commands);
        self.watch.keep_up(&self.timeline);
        self.retuning.follow(self.timeline.sim().rules());
    }

    fn load(&mut self, mut departure: Option<Tick>) -> Option<News> {
        let scenario = self.timeline.fight().scenario.clone();
        let mut budget = LOAD_BUDGET;
        while self.timeline.now() < Tick::START + scenario.ticks() && !self.timeline.full() {
            let Some(left) = budget.checked_sub(self.timeline.sim().enemy_ids().len() + EMPTY_TICK)
            else {
                self.time = Time::Loading { departure };
                return None;
            };
            budget = left;
            self.timeline.record(&self.pilot.inputs(self.timeline.sim()));
            let departs = |tape: &Tape| tape.departs_from(self.timeline.sim());
            if departure.is_none() && scenario.tape.as_ref().is_some_and(departs) {
                departure = Some(self.timeline.now());
            }
        }
        (self.pilot, self.time) = (Pilot::Nobody, Time::Paused);
        self.seek(Tick::START);
        self.resume();
        Some(News::Loaded(departure))
    }
}
