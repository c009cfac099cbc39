//! A run in the lab: who is playing it, and how time goes.

pub mod analog;
pub mod controller;
mod pace;
mod retuning;
mod study;

use std::sync::Arc;

use controller::Controller;
pub use pace::LONGEST_FRAME;
use pace::Pace;
use retuning::Retuning;
use study::Study;

use crate::{
    json::{Fault, Path},
    lab::{Goal, History, Pilot, Run, Timeline, Trial, Watch, WhatIf},
    scenario::{Attempt, AttemptNumber, CheckedDraft, Scenario, Shown},
    sim::{Command, Event, Tick},
    tuning::Ticks,
    view::{feel, list::cycle},
};

const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];
/// The rest at the end of each showing of a what-if.
const LOOP_REST: Ticks = Ticks(40);
/// How long an outcome is watched before anything comes of it.
const AFTERMATH: Ticks = Ticks(100);

/// What came of letting time pass.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// Something happened that may be heard or felt.
    Heard(Event),
    /// An attempt has loaded.
    Loaded,
    /// Playback reached the end of the recording, and paused.
    Ended,
    /// The aftermath of a victory or a defeat has been played.
    Decided,
    /// The draft's values cannot be given to the fight under way.
    Stuck(Fault),
    /// The value of a field that came nearest to a goal, if any could be tried.
    Solved(Path, Goal, Option<Trial>),
    /// The run has no room for these attempts any more.
    Dropped(Vec<AttemptNumber>),
}

/// Where an attempt opens, once it has loaded.
#[derive(Clone, Copy, Debug)]
pub enum Landing {
    /// Playing, from the start.
    Start,
    /// Paused on its last blow.
    LastBlow,
    /// Paused where it was left.
    At(Shown),
}

enum Time {
    Running,
    Paused,
    /// Paused at `anchor`, and showing the what-if over and over once it is worked out.
    Looping {
        anchor: Tick,
    },
    Loading(Landing),
}

/// A run, with the lab's hold on it.
pub struct Session {
    /// The keys, buttons and sticks that play.
    pub controller: Controller,
    run: Run,
    pilot: Pilot,
    /// Where the last new tick left the fight. From anywhere else, the controller and a bot start afresh.
    left_off: Option<(History, Tick)>,
    time: Time,
    pace: Pace,
    speed: f32,
    retuning: Retuning,
    what_if: Option<WhatIf>,
    watch: Watch,
    study: Study,
    /// The saved state, and whether a bot was playing in it.
    saved: Option<(Timeline, bool)>,
    /// How many new ticks it has played.
    played: Ticks,
    news: Vec<News>,
}

impl Session {
    /// A new attempt at a draft, running, after any that were stored.
    pub fn new(draft: &CheckedDraft, earlier: Vec<Arc<Attempt>>) -> Self {
        Self {
            controller: Controller::default(),
            run: Run::after(earlier, draft.scenario().clone()),
            pilot: Pilot::of(draft.scenario()),
            left_off: None,
            time: Time::Running,
            pace: Pace::at_rest(),
            speed: SPEEDS[0],
            retuning: Retuning::new(draft),
            what_if: None,
            watch: Watch::default(),
            study: Study::default(),
            saved: None,
            played: Ticks::ZERO,
            news: Vec::new(),
        }
    }

    /// Every attempt.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The attempt on the screen, and its past.
    pub fn timeline(&self) -> &Timeline {
        self.run.timeline()
    }

    /// Whether time is stopped.
    pub fn paused(&self) -> bool {
        !matches!(self.time, Time::Running)
    }

    /// How much of an attempt has loaded, while it is loading.
    pub fn loading(&self) -> Option<f32> {
        self.run.loading()
    }

    /// Whether there is a recording after the tick that the user is on.
    pub fn in_the_past(&self) -> bool {
        self.shown().tick < self.timeline().end()
    }

    /// Where the user is: on the tick that is showing, or where a what-if will go back to.
    pub fn shown(&self) -> Shown {
        let (attempt, now) = (self.run.shown(), self.timeline().now());
        match self.time {
            Time::Loading(Landing::At(shown)) => shown,
            Time::Loading(_) => Shown { attempt, tick: Tick::START, what_if: false },
            Time::Looping { anchor } => Shown { attempt, tick: anchor, what_if: true },
            _ => Shown { attempt, tick: now, what_if: self.what_if.is_some() },
        }
    }

    /// Whether a bot is playing.
    pub fn bot_plays(&self) -> bool {
        matches!(self.pilot, Pilot::Bot(_))
    }

    /// Whether the player is playing: time runs, and neither a recording nor a bot has the fight.
    pub fn is_live(&self) -> bool {
        !self.paused() && !self.in_the_past() && !self.bot_plays()
    }

    /// How many new ticks it has played, over all attempts.
    pub fn played(&self) -> Ticks {
        self.played
    }

    /// How fast time runs.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// How far through the current tick to draw.
    pub fn alpha(&self) -> f32 {
        self.pace.alpha()
    }

    /// A blow again, had the edits been made before it.
    pub fn what_if(&self) -> Option<&WhatIf> {
        self.what_if.as_ref()
    }

    /// The last two seconds, as [`Self::observe`] left them.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Goes to the next slower speed, and from the slowest back to full.
    pub fn slow_down(&mut self) {
        self.speed = cycle(&SPEEDS, &self.speed, 1);
    }

    /// Stops time.
    pub fn pause(&mut self) {
        match self.time {
            Time::Running => (self.time, self.pace) = (Time::Paused, Pace::at_rest()),
            Time::Loading(Landing::Start) => self.time = Time::Loading(Landing::At(self.shown())),
            _ => {}
        }
    }

    /// Starts time. From a what-if's showing, the fight goes on with the edit from where it was
    /// paused. Anywhere else in the past, the recording plays until a key takes over.
    pub fn resume(&mut self) {
        if self.loading().is_some() {
            return;
        }
        if self.leave_loop() {
            self.run.take_over();
            self.what_if = None;
        }
        self.controller.forget_presses();
        self.study.abandon();
        self.time = Time::Running;
    }

    /// Goes back to where the fight was paused, if a what-if is showing, and says whether one was.
    fn leave_loop(&mut self) -> bool {
        let Time::Looping { anchor } = self.time else { return false };
        self.seek(anchor);
        true
    }

    /// Plays on from here, in a new attempt if this one has a future.
    pub fn take_over(&mut self) {
        self.resume();
        if !self.paused() {
            self.run.take_over();
            (self.pilot, self.what_if, self.left_off) = (Pilot::Nobody, None, None);
        }
    }

    /// Pauses on a recorded tick.
    pub fn seek(&mut self, tick: Tick) {
        if self.loading().is_none() {
            self.run.seek(tick);
            self.study.abandon();
            (self.time, self.pace) = (Time::Paused, Pace::at_rest());
            self.controller.forget_presses();
        }
    }

    /// Pauses, and goes on by some ticks: recorded ones, or else new ones with the keys as they
    /// are.
    pub fn step(&mut self, ticks: Ticks) {
        if self.loading().is_some() {
            return;
        }
        for _ in 0..ticks.0 {
            let (now, end) = (self.timeline().now(), self.timeline().end());
            match now < end && !self.controller.touched() {
                true => self.seek(now.next()),
                false => self.play_new_tick(),
            }
        }
        (self.time, self.pace) = (Time::Paused, Pace::at_rest());
    }

    /// Goes to a tick at once, playing on to it if need be with no keys and no time spent.
    pub fn run_to(&mut self, tick: Tick) {
        while self.loading().is_some() {
            self.run.load();
        }
        self.seek(tick);
        self.time = Time::Running;
        while self.timeline().now() < tick && !self.timeline().full() {
            self.play_new_tick();
        }
    }

    /// Begins a new attempt, running.
    pub fn restart(&mut self, scenario: Arc<Scenario>) {
        self.pilot = Pilot::of(&scenario);
        self.begin(Timeline::new(scenario));
        self.time = Time::Running;
    }

    fn begin(&mut self, timeline: Timeline) {
        self.run.begin(timeline);
        self.study.abandon();
        (self.what_if, self.pace) = (None, Pace::at_rest());
        self.controller.forget_presses();
    }

    /// Puts an attempt on the screen.
    pub fn show(&mut self, number: AttemptNumber, landing: Landing) {
        self.leave_loop();
        self.run.show(number);
        self.study.abandon();
        (self.what_if, self.pilot) = (None, Pilot::Nobody);
        self.time = if self.loading().is_some() { Time::Loading(landing) } else { Time::Paused };
    }

    /// Keeps the fight as it is on this tick, with its past. False while it is loading.
    pub fn save_state(&mut self) -> bool {
        self.leave_loop();
        let ready = self.loading().is_none();
        if ready {
            self.saved = Some((self.timeline().branch(), self.bot_plays()));
        }
        ready
    }

    /// Begins a new attempt at the saved state, if there is one, and says on which tick that is.
    /// Time goes on as it was: running, or not.
    pub fn load_state(&mut self) -> Option<Tick> {
        let (timeline, by_bot) = self.saved.as_ref().map(|(it, bot)| (it.branch(), *bot))?;
        self.pilot = if by_bot { Pilot::of(&timeline.fight().scenario) } else { Pilot::Nobody };
        self.begin(timeline);
        self.time = if self.paused() { Time::Paused } else { Time::Running };
        Some(self.timeline().now())
    }

    /// Lets real time pass, and gives all that has come of it and of any steps since.
    pub fn advance(&mut self, seconds: f32, hit_stop: bool) -> Vec<News> {
        match self.time {
            Time::Paused => {}
            Time::Loading(landing) => self.load(landing),
            Time::Running | Time::Looping { .. } => self.pace.add(seconds, self.speed),
        }
        while self.pace.take() {
            match &self.time {
                Time::Looping { .. } => self.loop_on(),
                _ => self.play_on(hit_stop),
            }
        }
        self.study_in_this_frame();
        self.news.extend(self.retuning.stuck.take().map(News::Stuck));
        self.news
            .extend(Some(self.run.take_dropped()).filter(|it| !it.is_empty()).map(News::Dropped));
        std::mem::take(&mut self.news)
    }

    fn loop_on(&mut self) {
        let Some(take) = self.what_if.as_ref().map(|it| &it.takes.base) else { return };
        let (now, last) = (self.timeline().now(), take.until());
        self.run.seek(if now < last { now.next() } else { take.from });
        self.watch.keep_up(self.run.timeline());
        self.pace.stop(if now.next() == last { LOOP_REST } else { Ticks::ZERO });
    }

    fn play_on(&mut self, hit_stop: bool) {
        let (now, end) = (self.timeline().now(), self.timeline().end());
        let playing_back = now < end && !self.controller.touched();
        if playing_back {
            self.run.seek(now.next());
            self.watch.keep_up(self.run.timeline());
        } else {
            self.play_new_tick();
        }
        let events = self.run.timeline().sim().events();
        self.news.extend(events.iter().cloned().map(News::Heard));
        if hit_stop {
            self.pace.stop(feel::hit_stop(events, &self.run.timeline().sim().rules().combat.feel));
        }
        if (playing_back && now.next() == end) || self.timeline().full() {
            self.pause();
            self.news.push(News::Ended);
        }
    }

    fn play_new_tick(&mut self) {
        let timeline = self.run.timeline();
        if self.controller.touched() && self.bot_plays() {
            (self.pilot, self.left_off) = (Pilot::Nobody, None);
        }
        if self.left_off != Some((timeline.history(), timeline.now())) {
            self.controller.adopt(timeline.sim().player());
            if let Some(bot) =
                timeline.fight().scenario.file.bot.as_ref().filter(|_| self.bot_plays())
            {
                self.pilot = Pilot::bot_after(bot, timeline);
            }
        }
        let pending = self.retuning.pending(timeline);
        let mut commands =
            Vec::from_iter((!pending.is_empty()).then(|| Command::Tune(pending.to_vec())));
        commands.extend(match self.pilot {
            Pilot::Nobody => self.controller.commands(timeline.sim()),
            _ => self.pilot.inputs(timeline.sim()),
        });
        self.run.record(&commands);
        self.study.abandon();

        let timeline = self.run.timeline();
        (self.what_if, self.left_off) = (None, Some((timeline.history(), timeline.now())));
        self.played.0 += 1;
        self.watch.keep_up(timeline);
        let decided = timeline
            .sim()
            .outcome()
            .and_then(|_| Some(timeline.recording().tape().outcome()?.tick));
        if decided.is_some_and(|tick| tick + AFTERMATH == timeline.now()) {
            self.news.push(News::Decided);
        }
    }

    fn load(&mut self, landing: Landing) {
        self.run.load();
        if self.loading().is_some() {
            return;
        }
        let end = self.timeline().end();
        self.seek(match landing {
            Landing::Start => Tick::START,
            Landing::LastBlow => self.timeline().journal().previous_hit(end.next()).unwrap_or(end),
            Landing::At(shown) => shown.tick,
        });
        match landing {
            Landing::Start => self.resume(),
            Landing::At(Shown { what_if: true, .. }) => self.show_what_if(),
            _ => {}
        }
        self.news.push(News::Loaded);
    }
}
