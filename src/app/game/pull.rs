//! Tuning from the result: the mouse pulls the end of a slide, and the picked value follows.

use egui::{Context, CursorIcon};
use glam::Vec2;

use super::Game;
use crate::{
    app::{Notices, Shell},
    json::Path,
    lab::{Goal, Measure, Subject, Target, Trial},
    tuning::{Setting, units::plain},
    view::Camera,
};

/// The pointer takes hold of a slide's end within this many points.
const GRIP: f32 = 16.0;

/// A slide that the mouse has hold of.
pub struct Pull {
    /// The view stays as it was, or the ground would move under the hand.
    pub camera: Camera,
    grip: Grip,
    /// Whether the draft has been changed by it. All of one pull is undone at once.
    has_edited: bool,
}

/// The slide of the blow that the lab is about.
pub struct Grip {
    subject: Subject,
    start: Vec2,
    direction: Vec2,
    pub end: Vec2,
}

impl Game {
    /// The slide that can be pulled: the ghost's, or else that of the last blow.
    pub(super) fn grip(&self, shell: &Shell) -> Option<Grip> {
        shell.panels.picked_number().filter(|_| self.session.paused())?;
        let (timeline, journal) = (self.session.timeline(), self.session.timeline().journal());
        let (subject, slide) = match self.session.what_if() {
            Some(it) => (
                it.subject.clone(),
                it.subject.slide(&it.takes.changed).or(it.subject.slide(&it.takes.base))?,
            ),
            None => {
                let blow = journal.last_blow(timeline.now())?;
                (
                    Subject::Blow(blow.clone()),
                    journal.slides(blow.tick..=blow.tick).find(|it| Some(it.who) == blow.target)?,
                )
            }
        };
        Some(Grip {
            subject,
            start: slide.start,
            direction: slide.push.direction,
            end: slide.end(timeline.end()),
        })
    }

    /// Lets the mouse pull a slide. Says whether it is doing so.
    pub(super) fn pull(&mut self, context: &Context, camera: Camera, shell: &Shell) -> bool {
        let (at, pressed, down, moved) = context.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.latest_pos(),
                pointer.primary_pressed(),
                pointer.primary_down(),
                pointer.delta() != egui::Vec2::ZERO,
            )
        });
        self.pull.take_if(|_| !down);
        let Some((at, field)) = at.zip(shell.panels.picked_number()) else { return false };
        let near =
            |it: &Grip| camera.view.contains(at) && camera.point(it.end).distance(at) <= GRIP;
        if let Some(grip) = self.grip(shell).filter(|it| self.pull.is_none() && near(it)) {
            context.set_cursor_icon(CursorIcon::Grab);
            self.pull = pressed.then_some(Pull { camera, grip, has_edited: false });
            return pressed;
        }
        let Some(Pull { camera, grip, .. }) = &self.pull else { return false };
        if moved {
            let metres = (camera.ground(at) - grip.start).dot(grip.direction).max(0.0);
            let goal = Goal {
                measure: Measure::FirstSlide,
                value: (f64::from(metres) * 100.0).round() / 100.0,
            };
            self.session.solve(Target {
                field: field.clone(),
                subject: grip.subject.clone(),
                goal,
            });
        }
        true
    }

    /// Puts the value that was found in the draft, and says so if it falls short.
    pub(super) fn take_answer(
        &mut self,
        path: Path,
        goal: Goal,
        nearest: Option<Trial>,
        notices: &mut Notices,
    ) {
        let unit = goal.measure.unit();
        let shown =
            |value| format!("{} {}", unit.show(value), <&str>::from(unit)).trim_end().to_owned();
        let Some(Trial { value, result }) = nearest else { return };
        let setting = Setting { path, value: plain(value) };
        match (self.draft.edited(std::slice::from_ref(&setting)), &mut self.pull) {
            (Err(fault), _) => {
                return notices.answer(format!("{setting} would do it, but is refused. {fault}"));
            }
            (Ok(new), Some(Pull { has_edited: true, .. })) => self.adopt(new),
            (Ok(new), pull) => {
                pull.iter_mut().for_each(|it| it.has_edited = new.draft() != self.draft.draft());
                self.revise(new);
            }
        }
        notices.answer(match result {
            Some(result) if goal.is_met(result) => format!("{setting} gives {}.", shown(result)),
            _ => {
                let nearest =
                    result.map(|it| format!(" The nearest is {}.", shown(it))).unwrap_or_default();
                format!("No value of {} gives {}.{nearest}", setting.path, shown(goal.value))
            }
        });
    }
}
