//! What each control, and each panel, does to the game. Those that play go to the controller instead.

use strum::VariantArray;

use super::{Game, Mode, captions};
use crate::{
    app::{Request, Shell, menus::Page as MenuPage, session::Landing, settings::toggle},
    json::{self, counted, few},
    scenario::{AttemptNumber, Draft, Part, link},
    sim::{Event, Tick, What, Who},
    tuning::{Setting, Ticks},
    view::{
        keys::Control,
        list::cycle,
        overlay::{Overlay, Overlays},
        panel::{Intent, Page},
    },
};

const JUMP: Ticks = Ticks(10);
/// In steps from the usual view.
const ZOOMS: std::ops::RangeInclusive<i8> = -8..=6;
/// A file's name has no more letters than this of its fight's.
const LONGEST_STEM: usize = 60;

impl Game {
    /// Acts on a control that is not one of those that play.
    pub fn control(&mut self, control: Control, shell: &mut Shell) {
        let (session, notices) = (&mut self.session, &mut shell.notices);
        let (now, journal) = (session.timeline().now(), session.timeline().journal());
        match control {
            Control::Pause if session.paused() => self.resume(shell),
            Control::Pause => session.pause(),
            Control::StepBack => session.seek(now.back(Ticks(1))),
            Control::JumpBack => session.seek(now.back(JUMP)),
            Control::StepForward => session.step(Ticks(1)),
            Control::JumpForward => session.step(JUMP),
            Control::PreviousHit => match journal.previous_hit(now) {
                Some(tick) => session.seek(tick),
                None => notices.answer("There is no earlier hit."),
            },
            Control::NextHit => {
                session.seek(journal.next_hit(now).unwrap_or(session.timeline().end()))
            }
            Control::Slow => session.slow_down(),
            Control::TakeOver => {
                session.take_over();
                shell.return_to_the_fight();
            }
            Control::EarlierAttempt => {
                let all = Vec::from_iter(session.run().outlines().iter().map(|it| it.number));
                match cycle(&all, &session.run().shown(), -1) {
                    _ if all.len() < 2 => notices.answer("There is no earlier attempt."),
                    earlier => self.show_attempt(earlier),
                }
            }
            Control::SaveState if session.save_state() => {
                notices.answer(format!("Saved the state of tick {}.", session.timeline().now()));
            }
            Control::LoadState => notices.answer(match session.load_state() {
                Some(tick) => format!("Back at tick {tick}."),
                None => {
                    format!("No state is saved: {} saves one.", shell.caps.cap(Control::SaveState))
                }
            }),
            Control::Restart => self.retry(shell),
            Control::Flip => self.flip(shell),
            Control::Undo => self.undo(false, notices),
            Control::Redo => self.undo(true, notices),
            Control::SaveReplay => self.save_replay(shell),
            Control::CopyLink => match link::to_draft(&self.draft) {
                Some(link) => shell.requests.push(Request::CopyLink(link)),
                None => {
                    notices.warn("This is too large for a link. Save the layout, in the sandbox.")
                }
            },
            Control::CopyReplayLink => {
                match link::to_replay(&self.draft, &session.run().shown_attempt(), session.shown())
                {
                    Some(link) => shell.requests.push(Request::CopyLink(link)),
                    None => notices.warn(format!(
                        "This attempt is too long for a link. {} saves it as a file.",
                        shell.caps.cap(Control::SaveReplay)
                    )),
                }
            }
            Control::ZoomIn => self.zoom = (self.zoom + 1).min(*ZOOMS.end()),
            Control::ZoomOut => self.zoom = (self.zoom - 1).max(*ZOOMS.start()),
            Control::Help => shell.menus.open(MenuPage::Help),
            Control::Commands => shell.menus.open(MenuPage::Commands),
            Control::OverlayMenu => shell.menus.open(MenuPage::Overlays),
            Control::Lab => {
                shell.panels.release_keys();
                shell.panels.open = !shell.panels.open;
            }
            Control::Inspect => {
                if shell.panels.open && shell.panels.page == Page::Inspector {
                    let all: Vec<Who> = session.timeline().sim().actors().collect();
                    self.spotlight.picked = Some(cycle(&all, &self.spotlight.actor(), 1));
                }
                shell.panels.turn_to(Page::Inspector);
            }
            Control::Tune | Control::Moves | Control::Sandbox => {
                session.pause();
                if control == Control::Moves {
                    shell.panels.moves.open(session.timeline().sim(), self.spotlight.picked);
                }
                let page = Page::VARIANTS.iter().copied().find(|it| it.control() == control);
                let wave = captions::wave(self).0.checked_sub(1).map(Part::Wave);
                if let Some(wave) =
                    wave.filter(|_| self.is_current() && shell.panels.focus().is_none())
                {
                    shell.panels.sandbox.turn_to(wave);
                }
                shell.panels.turn_to(page.unwrap_or_default());
            }
            _ => {
                let overlays = self.overlays.as_mut().unwrap_or(&mut shell.settings.overlays);
                switch_overlays(control, overlays);
            }
        }
    }

    /// Acts on what a panel asked for.
    pub fn intend(&mut self, intent: Intent, shell: &mut Shell) {
        match intent {
            Intent::Control(control) => self.control(control, shell),
            Intent::Seek(tick) => self.session.seek(tick),
            Intent::Solve(target) => self.session.solve(*target),
            Intent::Show(number) => self.show_attempt(number),
            Intent::Revise(draft) => self.revise(*draft),
            Intent::SaveConfig(values) => self.save_config(&values, shell),
            Intent::Try(part) => self.restart(part, shell),
            Intent::SaveLayout => {
                let text = json::pretty(&self.draft.standalone());
                shell.requests.push(Request::Save { stem: self.stem(), text });
            }
        }
    }

    /// Starts time, and gives the fight the keys. From the sandbox, that tries what is being built.
    pub fn resume(&mut self, shell: &mut Shell) {
        if shell.panels.focus() == Some(Page::Sandbox) {
            return self.restart(shell.panels.sandbox.part(), shell);
        }
        self.session.resume();
        shell.return_to_the_fight();
    }

    fn show_attempt(&mut self, number: AttemptNumber) {
        if number != self.session.run().shown() {
            self.session.show(number, Landing::LastBlow);
            self.find_start();
        }
    }

    /// In the Trials, goes back to the start of the wave. Any other fight starts again.
    pub fn retry(&mut self, shell: &mut Shell) {
        let (timeline, sim) = (self.session.timeline(), self.session.timeline().sim());
        if self.mode != Mode::Trials || !self.is_current() || self.session.loading().is_some() {
            return self.restart(self.from, shell);
        } else if sim.waves().resting() && sim.outcome().is_none() {
            return shell.notices.answer("That wave is won, and the next has yet to begin.");
        }
        let turns =
            |it: &&Event| matches!(it.what, What::WaveStart { .. } | What::WaveCleared { .. });
        let turn =
            timeline.journal().events(Tick::START..=sim.now()).rfind(turns).map(|it| it.tick);
        self.session.seek(turn.unwrap_or(Tick::START));
        self.control(Control::TakeOver, shell);
    }

    fn flip(&mut self, shell: &mut Shell) {
        let (Some(lesson), draft) = (self.lesson(), self.draft.draft().clone()) else { return };
        let lesson = if draft.lesson.is_empty() { lesson.switch() } else { Vec::new() };
        match self.draft.revised(Draft { lesson, ..draft }) {
            Ok(flipped) => {
                self.revise(flipped);
                self.restart(self.from, shell);
                self.warn_of_overrides(&mut shell.notices);
            }
            Err(fault) => shell.notices.warn(format!("The rule cannot be flipped. {fault}")),
        }
    }

    /// The start of a file's name.
    fn stem(&self) -> String {
        let draft = self.draft.draft();
        let name = if draft.built { self.draft.scenario().title() } else { draft.origin.name() };
        let words =
            name.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
        let stem: String =
            Vec::from_iter(words).join("-").to_lowercase().chars().take(LONGEST_STEM).collect();
        if stem.is_empty() { "scenario".to_owned() } else { stem }
    }

    fn save_replay(&self, shell: &mut Shell) {
        let (attempts, shown) = (self.session.run().records().attempts(), self.session.shown());
        let on_last = attempts.last().is_none_or(|it| it.number <= shown.attempt);
        let studied =
            shown.what_if || !on_last || (self.session.paused() && self.session.in_the_past());
        shell.requests.push(Request::Save {
            stem: format!("{}-replay", self.stem().trim_end_matches("-replay")),
            text: json::pretty(&self.draft.replay(&attempts, studied.then_some(shown))),
        });
    }

    fn save_config(&mut self, values: &[Setting], shell: &mut Shell) {
        let notices = &mut shell.notices;
        if notices.config_error.is_some() {
            return notices
                .warn("Not saved: that would replace a config file that you are still editing.");
        } else if values.is_empty() {
            return notices.tell(captions::nothing_to_save(&self.draft));
        }
        let change = match self.draft.config_with(values) {
            Ok(change) => change,
            Err(error) => return notices.warn(format!("Not saved: {error}")),
        };
        if !change.left_out.is_empty() {
            notices.warn(format!(
                "Left out of the config: {}. It leans on this scenario's own tuning; save the layout to keep it.",
                few(&change.left_out)
            ));
        }
        match values.len() - change.left_out.len() {
            0 => {}
            same if change.files.is_empty() => {
                notices.tell(format!("The config has {} already.", counted(same, "such value")));
            }
            _ => {
                let others = self.undo.iter_mut().chain(&mut self.redo);
                others.for_each(|it| it.outlive_saving(values, &self.draft));
                shell.requests.push(Request::SaveConfig(change.files));
            }
        }
    }
}

fn switch_overlays(control: Control, on: &mut Overlays) {
    let all = Overlay::VARIANTS;
    match all.iter().find(|&&it| Control::showing(it) == control) {
        Some(&overlay) => toggle(on, overlay),
        None if control != Control::AllOverlays => {}
        None if on.is_empty() => *on = Overlay::first_launch(),
        None if on.len() == all.len() => on.clear(),
        None => on.extend(all),
    }
}
