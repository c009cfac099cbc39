//! A fight as it is played: what each control does to it, and what happens when it ends.

use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;
use strum::VariantArray;

use super::{
    App, Request, Session, Source,
    lessons::LESSONS,
    menus::{Menu, Page as MenuPage},
    session::News,
    settings::toggle,
};
use crate::{
    json,
    lab::{Mark, Timeline},
    scenario::{Scenario, ScenarioFile},
    sim::{ActorId, Body, Enemy, Tick, What, Who},
    tuning::{Layers, Rules, Ticks},
    view::{
        feel::{self, Effect, Shake},
        keys::{Bindings, Control},
        list::cycle,
        overlay::{Overlay, Overlays},
        panel::{Bench, Intent, Page},
    },
};

/// From the outcome to the Trials' result screen, or to a lesson's starting over.
const AFTERMATH: Ticks = Ticks(100);
const ZOOMS: (f32, f32, f32) = (0.15, 1.25, 4.0);

/// What sort of fight it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Free,
    Trials { retries: u32 },
    Lesson { index: usize, rule_on: bool },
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
    shake: Shake,
    pub jolt: Vec2,
    pub zoom: f32,
}

impl Game {
    pub fn new(source: Source, scenario: Arc<Scenario>, mode: Mode, session: Session) -> Self {
        let mut defaults =
            Layers::built_in().compile().map(|rules| rules.tree()).unwrap_or_default();
        json_patch::merge(&mut defaults, &scenario.file.tuning.clone().into());
        let defaults = Rules::compile(&defaults).map_or(defaults, |rules| rules.tree());
        let overlays = if let Mode::Lesson { index, .. } = mode {
            Some(LESSONS[index].overlays.clone())
        } else {
            None
        };
        let (shake, jolt) = Default::default();
        Self {
            source,
            scenario,
            mode,
            session,
            overlays,
            layout: None,
            defaults,
            rival: None,
            decided: None,
            shake,
            jolt,
            zoom: 1.0,
        }
    }

    /// Settles which enemy the frame meter shows: the one picked, or else the last one hit, or else
    /// the nearest. Then brings the meter up to date.
    pub fn observe(&mut self) {
        let (timeline, sim) = (self.session.timeline(), self.session.timeline().sim());
        let alive = |id: &ActorId| *id != ActorId::PLAYER && sim.body(*id).is_some();
        let struck = || {
            let tick = timeline.journal().previous_hit(sim.now().next())?;
            let blows = timeline
                .journal()
                .events(tick..=tick)
                .filter(|it| matches!(it.what, What::Damage { .. }));
            blows.flat_map(|it| [it.target, it.source]).flatten().map(Who::id).find(alive)
        };
        let nearest = || {
            let distance = |body: &Body| body.at.distance_squared(sim.player().body.at);
            let mut enemies = sim.world().query::<(&Enemy, &Body)>();
            enemies
                .iter()
                .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
                .map(|(enemy, _)| enemy.id)
        };
        // In a horde each change of mind would cost two seconds of simulation.
        let settled = self.rival.filter(|id| alive(id) && sim.enemy_ids().len() > 200);
        let picked = self.session.selected.filter(|&id| id != ActorId::PLAYER);
        self.rival =
            picked.or(settled).or_else(struck).or(self.rival.filter(alive)).or_else(nearest);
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
    fn staged(&self) -> ScenarioFile {
        let timeline = self.session.timeline();
        let start = timeline.fork(Tick::START);
        self.layout.as_ref().map_or(&start, Timeline::fight).staged_under(self.session.tuned())
    }

    /// Goes back to the layout, or to the start if the sandbox has changed nothing.
    fn reset(&mut self) {
        let start = || Timeline::new(self.session.timeline().fight().scenario.clone());
        self.session.go_back_to(self.layout.as_ref().map_or_else(start, Timeline::branch));
    }
}

impl App {
    /// Lets a frame's time pass in the fight.
    pub(super) fn play(&mut self, seconds: f32) {
        let Some(game) = &mut self.game else { return };
        let effects = self.settings.effects();
        game.session.pad.assist = self.settings.aim_assist;
        let (start, work) = ((self.stopwatch)(), game.session.timeline().work());
        let news = game.session.advance(seconds, effects.contains(&Effect::HitStop));
        let timeline = game.session.timeline();
        if let ticks @ 1.. = timeline.work() - work {
            let each = ((self.stopwatch)() - start) as f32 * 1000.0 / ticks as f32;
            self.stats.tick_ms += (each - self.stats.tick_ms) / 20.0;
        }
        let (end, full, mode) = (timeline.end(), timeline.full(), game.mode);

        let mut message = None;
        for item in news {
            match item {
                News::Heard(event) => {
                    game.shake.hear(&event);
                    if matches!(event.what, What::Victory | What::Defeat) {
                        game.decided = Some(event.tick);
                    }
                    let sound = feel::sound(&event)
                        .filter(|_| effects.contains(&Effect::Sound))
                        .map(Request::Sound);
                    self.requests.extend(sound.filter(|it| !self.requests.contains(it)));
                }
                News::Loaded(None) => {
                    message = Some(Ok(format!("Replay loaded: all {end} ticks match its hashes.")))
                }
                News::Loaded(Some(tick)) => {
                    message = Some(Err(format!(
                        "This replay departs from its recording at tick {tick}: it was made under other rules."
                    )));
                }
                News::Ended if full => {
                    message =
                        Some(Err("The recording is full. Save the replay, and restart.".to_owned()))
                }
                News::Ended => {
                    message = Some(Ok(format!(
                        "The recording ends here. {} plays on.",
                        self.settings.keys.cap(Control::Pause)
                    )))
                }
            }
        }
        let sim = game.session.timeline().sim();
        let over = game
            .decided
            .take_if(|tick| sim.now() >= *tick + AFTERMATH)
            .and(sim.outcome())
            .is_some();
        game.jolt = game.shake.advance(seconds) * f32::from(effects.contains(&Effect::Shake));
        match message {
            Some(Ok(text)) => self.notify(text),
            Some(Err(text)) => self.complain(text),
            None => {}
        }
        match mode {
            Mode::Trials { .. } if over => self.show_menu(Menu::new(MenuPage::Result)),
            Mode::Lesson { .. } if over => self.restart(),
            _ => {}
        }
    }

    /// Acts on a control that is not one of those that play.
    pub(super) fn control(&mut self, control: Control) {
        let Some(game) = &mut self.game else { return };
        let session = &mut game.session;
        let (now, journal) = (session.timeline().now(), session.timeline().journal());
        match control {
            Control::Pause if session.paused() => session.resume(),
            Control::Pause => session.pause(),
            Control::StepBack => session.seek(now.back(Ticks(1))),
            Control::JumpBack => session.seek(now.back(Ticks(10))),
            Control::StepForward => session.step(Ticks(1)),
            Control::JumpForward => session.step(Ticks(10)),
            Control::PreviousHit => match journal.previous_hit(now) {
                Some(tick) => session.seek(tick),
                None => self.notify("There is no earlier hit."),
            },
            Control::NextHit => {
                session.seek(journal.next_hit(now).unwrap_or(session.timeline().end()))
            }
            Control::Slow => session.slow_down(),
            Control::TakeOver => match game.mode {
                Mode::Lesson { index, .. } if !self.panels.open => self.next_lesson(index),
                _ => session.take_over(),
            },
            Control::SaveState => {
                session.save_state();
                self.notify(format!("Saved the state of tick {now}."));
            }
            Control::LoadState => {
                let text = match session.load_state() {
                    Some(tick) => format!("Back at tick {tick}."),
                    None => format!(
                        "No state is saved: {} saves one.",
                        self.settings.keys.cap(Control::SaveState)
                    ),
                };
                self.notify(text);
            }
            Control::SaveReplay => {
                let (stem, recording) = (
                    format!("{}-replay", game.scenario.name.trim_end_matches("-replay")),
                    session.timeline().recording(),
                );
                self.requests.push(Request::Save { stem, text: recording.replay_text() });
            }
            Control::Restart if game.layout.is_some() && game.mode == Mode::Free => game.reset(),
            Control::Restart => self.retry(),
            Control::Flip => {
                if let Mode::Lesson { rule_on, .. } = &mut game.mode {
                    *rule_on = !*rule_on;
                    self.restart();
                }
            }
            Control::ZoomIn => game.zoom = (game.zoom * ZOOMS.1).min(ZOOMS.2),
            Control::ZoomOut => game.zoom = (game.zoom / ZOOMS.1).max(ZOOMS.0),
            Control::Help => self.show_menu(Menu::new(MenuPage::Help)),
            Control::Lab => (self.panels.open, self.panels.focused) = (!self.panels.open, false),
            Control::Inspect => {
                if self.panels.open && self.panels.page == Page::Inspector {
                    let all: Vec<ActorId> =
                        game.session.timeline().sim().actors().map(Who::id).collect();
                    game.session.selected = Some(cycle(&all, &game.inspected(), 1));
                }
                self.panels.turn_to(Page::Inspector);
            }
            Control::Tune | Control::Sandbox => {
                // The keys are about to leave the fight, so it waits.
                session.pause();
                session.pad.release_all();
                self.panels.turn_to(if control == Control::Tune {
                    Page::Tuning
                } else {
                    Page::Sandbox
                });
            }
            Control::AllOverlays => self.change_overlays(|on| {
                let all = Overlay::VARIANTS;
                *on = match on.len() {
                    0 => Overlay::first_launch(),
                    count if count == all.len() => Overlays::new(),
                    _ => all.iter().copied().collect(),
                };
            }),
            _ => {
                if let Some(&overlay) =
                    Overlay::VARIANTS.iter().find(|&&it| Control::showing(it) == control)
                {
                    self.change_overlays(|on| toggle(on, overlay));
                }
            }
        }
    }

    fn change_overlays(&mut self, change: impl FnOnce(&mut Overlays)) {
        change(
            self.game
                .as_mut()
                .and_then(|game| game.overlays.as_mut())
                .unwrap_or(&mut self.settings.overlays),
        );
        self.requests.push(Request::SaveSettings);
    }

    fn next_lesson(&mut self, index: usize) {
        match LESSONS.get(index + 1) {
            Some(lesson) => self.open_or_complain(Source::BuiltIn(lesson.scenario.clone())),
            None => self.leave(),
        }
    }

    /// In the Trials, goes back to the start of the wave. Any other fight starts again.
    pub(super) fn retry(&mut self) {
        let Some(Game { mode: Mode::Trials { retries }, session, .. }) = &mut self.game else {
            return self.restart();
        };
        let (now, marks) = (session.timeline().now(), session.timeline().journal().marks());
        let start = marks
            .iter()
            .rfind(|&&(tick, mark)| mark == Mark::Wave && tick <= now)
            .map_or(Tick::START, |it| it.0);
        session.seek(start);
        session.take_over();
        *retries += 1;
        self.menus.clear();
    }

    /// Acts on what a panel asked for.
    pub(super) fn intend(&mut self, intent: Intent) {
        let Some(game) = &mut self.game else { return };
        match intent {
            Intent::Control(control) => self.control(control),
            Intent::Seek(tick) => game.session.seek(tick),
            Intent::Edit(settings) => {
                self.edit(&settings).unwrap_or_else(|fault| self.complain(fault))
            }
            Intent::SaveConfig => self.save_config(),
            Intent::Stage(commands) => {
                game.session.stage(commands);
                game.layout = Some(game.session.timeline().branch());
            }
            Intent::SaveScenario => {
                self.requests.push(Request::Save {
                    stem: "scenario".to_owned(),
                    text: json::pretty(&game.staged()),
                });
            }
            Intent::Reset => game.reset(),
        }
    }
}
