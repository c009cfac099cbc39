//! What each control, and each panel, does to the game. Those that play go to the pad instead.

use strum::VariantArray;

use super::{
    App, Request, Source,
    game::{Game, Mode},
    lessons::LESSONS,
    menus::Page as MenuPage,
    settings::toggle,
};
use crate::{
    json,
    lab::Mark,
    sim::{ActorId, Tick, Who},
    tuning::Ticks,
    view::{
        keys::Control,
        list::cycle,
        overlay::{Overlay, Overlays},
        panel::{Intent, Page},
    },
};

const JUMP: Ticks = Ticks(10);
const ZOOM_STEP: f32 = 1.25;
const FARTHEST_ZOOM: f32 = 0.15;
const CLOSEST_ZOOM: f32 = 4.0;

impl App {
    /// Acts on a control that is not one of those that play.
    pub(super) fn control(&mut self, control: Control) {
        let Some(game) = &mut self.game else { return };
        let session = &mut game.session;
        let (now, journal) = (session.timeline().now(), session.timeline().journal());
        match control {
            Control::Pause if session.paused() => session.resume(),
            Control::Pause => session.pause(),
            Control::StepBack => session.seek(now.back(Ticks(1))),
            Control::JumpBack => session.seek(now.back(JUMP)),
            Control::StepForward => session.step(Ticks(1)),
            Control::JumpForward => session.step(JUMP),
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
                let saved = session.timeline().now();
                self.notify(format!("Saved the state of tick {saved}."));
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
                let stem = format!("{}-replay", game.scenario.name.trim_end_matches("-replay"));
                let text = session.timeline().recording().replay_text();
                self.requests.push(Request::Save { stem, text });
            }
            Control::Restart if game.layout.is_some() && game.mode == Mode::Free => game.reset(),
            Control::Restart => self.retry(),
            Control::Flip => {
                if let Mode::Lesson { rule_on, .. } = &mut game.mode {
                    *rule_on = !*rule_on;
                    self.restart();
                }
            }
            Control::ZoomIn => game.zoom = (game.zoom * ZOOM_STEP).min(CLOSEST_ZOOM),
            Control::ZoomOut => game.zoom = (game.zoom / ZOOM_STEP).max(FARTHEST_ZOOM),
            Control::Help => self.show_menu(MenuPage::Help),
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
        let lessons_own = self.game.as_mut().and_then(|game| game.overlays.as_mut());
        change(lessons_own.unwrap_or(&mut self.settings.overlays));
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
        let timeline = session.timeline();
        let start = timeline.journal().last_mark(Mark::Wave, Tick::START..=timeline.now());
        session.seek(start.unwrap_or(Tick::START));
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
