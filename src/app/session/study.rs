//! What the lab works out from the recording: the what-if, a value for a wanted result, and the frame
//! meter. All of it shares one frame's effort, and what does not fit goes on in the next.

use super::{News, Retuning, Session, Time, pace::Pace};
use crate::{
    lab::{Answer, Effort, Inquiry, Reel, Target, Timeline},
    scenario::CheckedDraft,
    sim::{ActorId, Tick},
};

#[derive(Default)]
pub struct Study {
    inquiry: Option<Inquiry>,
    reel: Reel,
    /// What is left of this frame's effort, from the first time that any is needed.
    effort: Option<Effort>,
    /// Whether the frame's time has passed, so that the next work is another frame's.
    passed: bool,
    /// The timeline's own work when that was last taken off the effort.
    counted: u64,
}

impl Study {
    pub fn abandon(&mut self) {
        self.inquiry = None;
    }

    /// What is left, less whatever seeks have cost.
    fn effort(&mut self, timeline: &Timeline) -> Effort {
        let mut effort = self.effort.unwrap_or(Effort::of_a_frame(timeline.sim()));
        effort.deduct(
            timeline.work().saturating_sub(std::mem::replace(&mut self.counted, timeline.work())),
        );
        effort
    }
}

impl Session {
    /// Whether a what-if or a value is still being worked out.
    pub fn is_studying(&self) -> bool {
        self.study.inquiry.is_some()
    }

    /// Brings the frame meter and the inspector up to the current tick.
    pub fn observe(&mut self, actor: ActorId, enemy: Option<ActorId>) {
        let (timeline, enemy) = (self.run.timeline(), enemy.unwrap_or(ActorId::PLAYER));
        let mut effort = self.study.effort(timeline);
        self.watch.show(timeline, actor, enemy, &mut effort);
        self.study.effort = Some(effort);
    }

    /// Takes a draft's values for the next new tick. While paused, it shows what difference they
    /// would have made.
    pub fn retune(&mut self, draft: &CheckedDraft) {
        self.retuning = Retuning::new(draft);
        self.leave_loop();
        self.study.abandon();
        self.what_if = None;
        if matches!(self.time, Time::Paused) {
            self.show_what_if();
        }
    }

    pub(super) fn show_what_if(&mut self) {
        let timeline = self.run.timeline();
        let pending = self.retuning.pending(timeline);
        if !pending.is_empty() && timeline.end() > Tick::START {
            self.study.inquiry = Some(Inquiry::ghost(timeline, pending));
            self.time = Time::Looping { anchor: timeline.now() };
            self.pursue();
        }
    }

    /// Looks for the value that meets a target, unless the what-if that it is about is not there yet.
    pub fn solve(&mut self, target: Target) {
        if self.paused() && (self.what_if.is_some() || !matches!(self.time, Time::Looping { .. })) {
            let (now, pending) = (self.shown().tick, self.retuning.pending(self.run.timeline()));
            let edits = self.what_if.as_ref().map_or(pending, |it| &it.takes.settings);
            self.study.inquiry = Inquiry::value(now, edits, target);
        }
    }

    pub(super) fn study_in_this_frame(&mut self) {
        self.pursue();
        self.study.passed = true;
    }

    /// Lifts the limit on the work of this frame, for a picture that no one is waiting on.
    pub fn take_time(&mut self) {
        (self.study.effort, self.study.passed) = (Some(Effort::ENDLESS), false);
        self.pursue();
    }

    fn pursue(&mut self) {
        let (timeline, study) = (self.run.timeline(), &mut self.study);
        study.effort.take_if(|_| std::mem::take(&mut study.passed));
        let mut effort = study.effort(timeline);
        let answer =
            study.inquiry.as_mut().and_then(|it| it.pursue(timeline, &mut study.reel, &mut effort));
        study.effort = Some(effort);
        study.inquiry.take_if(|_| answer.is_some());
        match answer {
            Some(Answer::Ghost(what_if)) => {
                self.run.seek(what_if.takes.base.from);
                (self.what_if, self.pace) = (Some(*what_if), Pace::at_rest());
            }
            Some(Answer::Value(path, goal, nearest)) => {
                self.news.push(News::Solved(path, goal, nearest))
            }
            None => {}
        }
    }
}
