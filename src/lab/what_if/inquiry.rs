//! The two questions that the lab works on between frames: which blow an edit changes, and which
//! value gives a blow a wanted result.

use super::{Reel, Subject, WhatIf, differs, reel::Stretch, start_of};
use crate::{
    json::Path,
    lab::{Effort, Goal, Grain, Search, Timeline, Trial},
    sim::{Event, Tick, What},
    tuning::{Field, Range, Setting, Ticks, units::plain},
};

/// With no blow to show, this long on either side of the current tick is.
const AROUND: Ticks = Ticks(120);
/// The search goes back through this many stretches of a small fight; through fewer of a crowd's.
const MOST_STRETCHES: usize = 40;
const SEARCH_BUDGET: usize = 2000;
/// A value is looked for among these multiples of what it is, in this order.
const MULTIPLES: [f64; 13] =
    [1.0, 1.5, 0.67, 2.5, 0.4, 5.0, 0.2, 12.0, 0.08, 40.0, 0.02, 200.0, 0.0];

/// A result that the user wants of a blow, and the value that is to follow.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The value.
    pub field: Field,
    /// What the result is of.
    pub subject: Subject,
    /// The result.
    pub goal: Goal,
}

/// What an inquiry came to.
pub enum Answer {
    /// The what-if of the edits.
    Ghost(Box<WhatIf>),
    /// The value that came nearest to a goal, and what it gives.
    Value(Path, Goal, Option<Trial>),
}

enum Question {
    /// The blows before a tick have yet to be tried; so many after it have been.
    Blow {
        before: Tick,
        tried: usize,
    },
    Value {
        path: Path,
        subject: Box<Subject>,
        goal: Goal,
        search: Search,
        trying: Option<f64>,
    },
}

/// A question about one tick of a timeline, under some edits.
pub struct Inquiry {
    now: Tick,
    edits: Vec<Setting>,
    question: Question,
}

impl Inquiry {
    /// Which is the last blow, up to the current tick, that some edits change?
    pub fn ghost(timeline: &Timeline, edits: &[Setting]) -> Self {
        let question = Question::Blow { before: timeline.now().next(), tried: 0 };
        Self { now: timeline.now(), edits: edits.to_vec(), question }
    }

    /// Which value meets a target? None if its field is not a number.
    pub fn value(
        now: Tick,
        edits: &[Setting],
        Target { field, subject, goal }: Target,
    ) -> Option<Self> {
        let (&Range::Number { least, most, .. }, start) = (&field.range, field.value.as_f64()?)
        else {
            return None;
        };
        let size = if start == 0.0 { 1.0 } else { start };
        let grain = Grain::of(&field.range, size)?;
        let probes = MULTIPLES.map(|times| grain.snap(size * times).clamp(least, most));
        let search = Search::new(goal, grain, [start].into_iter().chain(probes));
        let question = Question::Value {
            path: field.path,
            subject: subject.into(),
            goal,
            search,
            trying: None,
        };
        Some(Self { now, edits: edits.to_vec(), question })
    }

    /// Works on it, and gives the answer once there is one.
    pub fn pursue(
        &mut self,
        timeline: &Timeline,
        reel: &mut Reel,
        effort: &mut Effort,
    ) -> Option<Answer> {
        let (now, journal) = (self.now, timeline.journal());
        let stretch = |subject: &Subject| {
            let of_blow = |blow: &Event| (start_of(blow, journal), blow.tick + WhatIf::AFTERMATH);
            let (from, until) = subject.blow().map_or((now.back(AROUND), now + AROUND), of_blow);
            Stretch { ticks: from..=until.min(timeline.end()), watched: subject.parties() }
        };
        let most =
            (SEARCH_BUDGET / timeline.sim().enemy_ids().len().max(1)).clamp(1, MOST_STRETCHES);
        loop {
            match &mut self.question {
                Question::Blow { before, tried } => {
                    let blow = journal.last_blow(before.back(Ticks(1))).filter(|_| *tried < most);
                    let subject = blow.cloned().map_or(Subject::NoBlow(*tried), Subject::Blow);
                    let takes = reel.compare(timeline, &stretch(&subject), &self.edits, effort)?;
                    match blow.filter(|blow| !differs(&takes, blow)) {
                        Some(same) => (*before, *tried) = (same.tick, *tried + 1),
                        None => return Some(Answer::Ghost(WhatIf::new(takes, subject).into())),
                    }
                }
                Question::Value { path, subject, goal, search, trying } => {
                    let Some(value) = trying.or_else(|| search.propose()) else {
                        return Some(Answer::Value(path.clone(), *goal, search.best()));
                    };
                    *trying = Some(value);
                    let edits =
                        [&self.edits[..], &[Setting { path: path.clone(), value: plain(value) }]]
                            .concat();
                    let takes = reel.compare(timeline, &stretch(subject), &edits, effort)?;
                    *trying = None;
                    // A value that the other values do not allow is ignored, and says nothing.
                    let mut first = takes
                        .changed
                        .journal
                        .events(takes.changed.from..=takes.changed.from.next());
                    if !first.any(|it| matches!(it.what, What::InputIgnored { .. })) {
                        search.tell(Trial {
                            value,
                            result: subject.read(goal.measure, &takes.changed),
                        });
                    } else {
                        search.reject(value);
                    }
                }
            }
        }
    }
}
