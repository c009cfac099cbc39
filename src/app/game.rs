//! The fight that is open: where it came from, how it is played, and what the lab is looking at.

use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;

use super::{Session, Source, lessons::LESSONS};
use crate::{
    lab::Timeline,
    scenario::{Scenario, ScenarioFile, TRIALS},
    sim::{ActorId, Body, Enemy, Event, Tick, What, Who},
    tuning::Ticks,
    view::{feel::Shake, keys::Bindings, overlay::Overlays, panel::Bench},
};

/// From the outcome to the Trials' result screen, or to a lesson's starting over.
const AFTERMATH: Ticks = Ticks(100);
/// Among more enemies than this, the frame meter keeps to one, since each change of mind would cost
/// two seconds of simulation.
const HORDE: usize = 200;

/// What sort of fight it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Free,
    Trials { retries: u32 },
    Lesson { index: usize, rule_on: bool },
}

impl Mode {
    /// How a built-in scenario is played.
    pub fn of(name: &str) -> Self {
        match LESSONS.iter().position(|lesson| lesson.scenario == name) {
            Some(index) => Self::Lesson { index, rule_on: true },
            None if name == TRIALS => Self::Trials { retries: 0 },
            None => Self::Free,
        }
    }
}

pub(super) struct Game {
    pub source: Source,
    /// As it was opened, before any edit.
    pub scenario: Arc<Scenario>,
    pub mode: Mode,
    pub session: Session,
    /// A lesson's own overlays, which leave the player's as they were.
    pub overlays: Option<Overlays>,
    /// The fight as it stood after the sandbox last changed it.
    pub layout: Option<Timeline>,
    /// The built-in tuning under the scenario's own: what the tuning panel counts changes from.
    defaults: Value,
    /// The enemy in the frame meter.
    rival: Option<ActorId>,
    /// The tick of an outcome that has yet to be acted on.
    decided: Option<Tick>,
    pub shake: Shake,
    /// How far the shake has thrown the view.
    pub jolt: Vec2,
    pub zoom: f32,
}

impl Game {
    pub fn new(source: Source, scenario: Arc<Scenario>, mode: Mode, session: Session) -> Self {
        let overlays = match mode {
            Mode::Lesson { index, .. } => Some(LESSONS[index].overlays.clone()),
            Mode::Free | Mode::Trials { .. } => None,
        };
        Self {
            defaults: scenario.default_tuning(),
            source,
            scenario,
            mode,
            session,
            overlays,
            layout: None,
            rival: None,
            decided: None,
            shake: Shake::default(),
            jolt: Vec2::ZERO,
            zoom: 1.0,
        }
    }

    pub fn hear(&mut self, event: &Event) {
        self.shake.hear(event);
        if matches!(event.what, What::Victory | What::Defeat) {
            self.decided = Some(event.tick);
        }
    }

    /// True once for each outcome, when its aftermath has been seen.
    pub fn has_just_ended(&mut self) -> bool {
        let sim = self.session.timeline().sim();
        let due = self.decided.take_if(|tick| sim.now() >= *tick + AFTERMATH);
        due.and(sim.outcome()).is_some()
    }

    /// Settles which enemy the frame meter shows: the one picked, or else the last one hit, or else
    /// the nearest. Then brings the meter up to date.
    pub fn observe(&mut self) {
        let (journal, sim) = (self.session.timeline().journal(), self.session.timeline().sim());
        let alive = |id: &ActorId| matches!(sim.who(*id), Some(Who::Enemy(_)));
        let struck = || {
            let tick = journal.previous_hit(sim.now().next())?;
            let blows = journal.blows(tick);
            blows.flat_map(|it| [it.target, it.source]).flatten().map(Who::id).find(alive)
        };
        let nearest = || {
            let distance = |body: &Body| body.at.distance_squared(sim.player().body.at);
            let mut enemies = sim.world().query::<(&Enemy, &Body)>();
            let nearest = enemies.iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            nearest.map(|(enemy, _)| enemy.id)
        };
        let picked = self.session.selected.filter(|&id| id != ActorId::PLAYER);
        let last = self.rival.filter(alive);
        let settled = last.filter(|_| sim.enemy_ids().len() > HORDE);
        self.rival = picked.or(settled).or_else(struck).or(last).or_else(nearest);
        self.session.observe(self.inspected(), self.rival);
    }

    pub fn inspected(&self) -> ActorId {
        self.session.selected.or(self.rival).unwrap_or(ActorId::PLAYER)
    }

    pub fn bench<'a>(&'a self, keys: &'a Bindings) -> Bench<'a> {
        let session = &self.session;
        Bench {
            timeline: session.timeline(),
            watch: session.watch(),
            actor: self.inspected(),
            enemy: self.rival,
            tuned: session.tuned(),
            defaults: &self.defaults,
            what_if: session.what_if(),
            paused: session.paused(),
            speed: session.speed(),
            keys,
        }
    }

    /// The layout as a scenario: its places, with today's tuning.
    pub fn staged(&self) -> ScenarioFile {
        let tuned = self.session.tuned();
        match &self.layout {
            Some(layout) => layout.fight().staged_under(tuned),
            None => self.session.timeline().fork(Tick::START).staged_under(tuned),
        }
    }

    /// Goes back to the layout, or to the start if the sandbox has changed nothing.
    pub fn reset(&mut self) {
        let start = || Timeline::new(self.session.timeline().fight().scenario.clone());
        self.session.go_back_to(self.layout.as_ref().map_or_else(start, Timeline::branch));
    }
}
