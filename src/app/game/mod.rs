//! The fight that is open: its draft, its run, and what the lab is looking at.

pub mod captions;
mod controls;
mod other_draft;
mod pull;
mod screen;
mod spotlight;

use std::{rc::Rc, sync::Arc};

use glam::Vec2;

use other_draft::OtherDraft;
use pull::Pull;
use spotlight::Spotlight;

use super::{
    Notices, Request, Session, Settings, Shell,
    lessons::{LESSONS, Lesson},
    menus::Page,
    session::{LONGEST_FRAME, News},
    shelf::{Sort, Work, WorkId},
};
use crate::{
    json::few,
    lab::{Stopwatch, prose},
    scenario::{CheckedDraft, Layer, MAX_ATTEMPTS, Origin, Part, Scenario, TRIALS},
    sim::Tick,
    tuning::Ticks,
    view::{
        Framing,
        feel::{self, Effect, Shake},
        keys::{Caps, Control, Device},
        overlay::Overlays,
        panel::Lab,
    },
};

/// How many changes to the draft can be undone.
const MOST_UNDONE: usize = 200;
/// A fight that was left sooner, and not changed, is not kept.
const WORTH_KEEPING: Ticks = Ticks(60);

/// What sort of fight it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    Trials,
    Lesson(usize),
}

impl Mode {
    /// How a built-in scenario is played.
    pub fn of(name: &str) -> Self {
        match LESSONS.iter().position(|lesson| lesson.scenario == name) {
            Some(index) => Self::Lesson(index),
            None if name == TRIALS => Self::Trials,
            None => Self::Free,
        }
    }
}

pub struct Game {
    pub id: WorkId,
    draft: Rc<CheckedDraft>,
    /// The drafts before this one, and those that were undone, nearest last.
    undo: Vec<OtherDraft>,
    redo: Vec<OtherDraft>,
    /// Whether it is worth keeping, however little of it has been played.
    pub precious: bool,
    /// Whether it is a replay whose user has yet to hear that it plays as recorded.
    pub unverified: bool,
    pub mode: Mode,
    /// The part of the draft that attempts start from, and the fight from there.
    from: Part,
    start: Arc<Scenario>,
    pub session: Session,
    pub spotlight: Spotlight,
    /// A lesson's own overlays, which leave the player's as they were.
    overlays: Option<Overlays>,
    shake: Shake,
    /// How far the shake has thrown the view.
    pub jolt: Vec2,
    framing: Framing,
    /// In steps: more is closer.
    zoom: i8,
    /// The end of a slide that the mouse has hold of.
    pull: Option<Pull>,
}

impl Game {
    pub fn new(id: WorkId, draft: CheckedDraft, session: Session) -> Self {
        let mode = match &draft.draft().origin {
            Origin::BuiltIn(name) => Mode::of(name),
            Origin::File(_) => Mode::Free,
        };
        let mut game = Self {
            id,
            precious: !draft.edits().is_empty() || draft.draft().built,
            unverified: false,
            from: Part::Opening,
            start: draft.scenario().clone(),
            draft: Rc::new(draft),
            undo: Vec::new(),
            redo: Vec::new(),
            mode,
            session,
            spotlight: Spotlight::default(),
            overlays: None,
            shake: Shake::default(),
            jolt: Vec2::ZERO,
            framing: Framing::default(),
            zoom: 0,
            pull: None,
        };
        game.find_start();
        game.overlays = game.lesson().map(|lesson| lesson.overlays.clone());
        game
    }

    pub fn draft(&self) -> &Rc<CheckedDraft> {
        &self.draft
    }

    /// The overlays that are on.
    pub fn overlays<'a>(&'a self, settings: &'a Settings) -> &'a Overlays {
        self.overlays.as_ref().unwrap_or(&settings.overlays)
    }

    pub fn lesson(&self) -> Option<&'static Lesson> {
        if let Mode::Lesson(index) = self.mode { LESSONS.get(index) } else { None }
    }

    /// Whether the attempt on the screen is at the layout that a restart would give.
    pub fn is_current(&self) -> bool {
        self.session.timeline().fight().scenario.file.same_fight(&self.start.file)
    }

    /// The draft and the run, as they would be kept now.
    pub fn work(&self) -> Work {
        let sort = match self.mode {
            _ if self.draft.draft().built => Sort::Layout,
            Mode::Trials => Sort::Trials,
            Mode::Free | Mode::Lesson(_) => Sort::Fight,
        };
        let fresh =
            self.session.loading().is_none() && self.session.timeline().end() == Tick::START;
        Work {
            id: self.id,
            sort: (self.precious || self.session.played() >= WORTH_KEEPING).then_some(sort),
            draft: self.draft.clone(),
            records: self.session.run().records(),
            shown: (!fresh).then(|| self.session.shown()),
        }
    }

    /// Puts another draft in place of this one. If that changes anything, it can be undone.
    pub fn revise(&mut self, new: CheckedDraft) {
        if new.draft() != self.draft.draft() {
            self.undo.push(OtherDraft::of(&self.draft));
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDONE));
            self.redo.clear();
            self.precious |=
                self.lesson().is_none() || new.draft().lesson == self.draft.draft().lesson;
        }
        self.adopt(new);
    }

    /// The same after its files have been read again. If those now only hold what were edits,
    /// there is nothing to undo.
    pub fn reload(&mut self, new: CheckedDraft) {
        let same = new.tree(Layer::Edit) == self.draft.tree(Layer::Edit)
            && new.draft().file == self.draft.draft().file;
        if same { self.adopt(new) } else { self.revise(new) }
    }

    /// Goes to the draft before this one, or with `forward` to the one that was undone.
    fn undo(&mut self, forward: bool, notices: &mut Notices) {
        let (from, to, word) = match forward {
            true => (&mut self.redo, &mut self.undo, "redo"),
            false => (&mut self.undo, &mut self.redo, "undo"),
        };
        match from.pop().map(|other| other.in_place_of(&self.draft)) {
            None => notices.answer(format!("There is nothing to {word}.")),
            Some(Err(fault)) => {
                notices.warn(format!("The config no longer allows that draft: {fault}"))
            }
            Some(Ok(new)) => {
                to.push(OtherDraft::of(&self.draft));
                let change = captions::change(&self.draft, &new);
                notices.answer(format!("{}: {change}.", if forward { "Redone" } else { "Undone" }));
                self.adopt(new);
            }
        }
    }

    /// New values reach the attempt under way. Another layout needs a new attempt, which waits.
    fn adopt(&mut self, new: CheckedDraft) {
        let old = std::mem::replace(&mut self.draft, Rc::new(new));
        let same_layout = old.draft().file.same_fight(&self.draft.draft().file);
        let unplayed =
            self.session.loading().is_none() && self.session.timeline().end() == Tick::START;
        self.start_from(self.from);
        if !same_layout || unplayed || old.draft().lesson != self.draft.draft().lesson {
            let paused = self.session.paused();
            self.session.restart(self.start.clone());
            if paused {
                self.session.pause();
            }
        }
        self.session.retune(&self.draft);
    }

    fn start_from(&mut self, part: Part) {
        let whole = self.draft.scenario();
        let later = whole.file.wave(part).map(|_| whole.edited(|it| *it = it.starting_at(part)));
        (self.from, self.start) = match later {
            Some(Ok(scenario)) => (part, Arc::new(scenario)),
            _ => (Part::Opening, whole.clone()),
        };
    }

    /// Works out which part of the draft the attempt on the screen was tried from, if any.
    fn find_start(&mut self) {
        let (whole, tried) =
            (&self.draft.draft().file, &self.session.timeline().fight().scenario.file);
        let later = whole.waves.len().checked_sub(tried.waves.len()).map(Part::Wave);
        let parts = [Part::Opening].into_iter().chain(later.filter(|&it| whole.wave(it).is_some()));
        let found = parts.into_iter().find(|&part| whole.starting_at(part).same_fight(tried));
        found.into_iter().for_each(|part| self.start_from(part));
    }

    /// Begins a new attempt at the draft, from one of its parts.
    pub fn restart(&mut self, from: Part, shell: &mut Shell) {
        self.start_from(from);
        self.session.restart(self.start.clone());
        shell.return_to_the_fight();
    }

    /// Says which edits keep the scenario, or a lesson's switch, from being as it was written.
    pub fn warn_of_overrides(&self, notices: &mut Notices) {
        let switch = self.lesson().map(Lesson::switch).unwrap_or_default();
        let on_switch = self
            .draft
            .edits()
            .iter()
            .filter(|it| switch.iter().any(|own| own.path.overlaps(&it.path)));
        let overriding = Vec::from_iter(self.draft.overriding().into_iter().chain(on_switch));
        if !overriding.is_empty() {
            let title = self.draft.scenario().title();
            notices.warn(format!(
                "Your edits override what {title} sets itself: {}.",
                few(overriding.iter().map(|it| it.brief()))
            ));
        }
    }

    pub fn lab<'a>(&'a self, keys: &'a Caps) -> Lab<'a> {
        let session = &self.session;
        Lab {
            draft: &self.draft,
            run: session.run(),
            timeline: session.timeline(),
            watch: session.watch(),
            actor: self.spotlight.actor(),
            enemy: self.spotlight.enemy(),
            what_if: session.what_if(),
            paused: session.paused(),
            speed: session.speed(),
            keys,
        }
    }

    /// Lets a frame's time pass. The fight runs only while it has the keys.
    pub fn play(&mut self, seconds: f32, stopwatch: Stopwatch, shell: &mut Shell) {
        if shell.panels.focus().is_some() {
            self.session.pause();
        }
        if shell.panels.rehearsal().is_some() {
            shell.panels.moves.advance(seconds.min(LONGEST_FRAME) * self.session.speed());
        }
        let effects = shell.settings.effects();
        self.session.controller.assist = shell.settings.aim_assist;
        let (start, work) = (stopwatch(), self.session.timeline().work());
        let news = self.session.advance(seconds, effects.contains(&Effect::HitStop));
        if let ticks @ 1.. = self.session.timeline().work().saturating_sub(work) {
            shell.stats.tick_ms.note((stopwatch() - start) / ticks as f64);
        }
        news.into_iter().for_each(|item| self.hear(item, shell));
        if !self.session.paused() {
            self.framing.advance(seconds);
        }
        self.jolt = self.shake.advance(seconds) * f32::from(effects.contains(&Effect::Shake));
    }

    fn hear(&mut self, news: News, shell: &mut Shell) {
        if news == News::Loaded {
            self.find_start();
        }
        let (run, notices) = (self.session.run(), &mut shell.notices);
        match news {
            News::Heard(event) => {
                let tuning = &run.timeline().sim().rules().combat.feel;
                self.shake.hear(&event, tuning);
                let felt = shell.caps.device == Device::Pad && !self.session.bot_plays();
                shell
                    .requests
                    .extend(feel::rumble(&event, tuning).filter(|_| felt).map(Request::Rumble));
                prose::ignored(&event)
                    .into_iter()
                    .for_each(|it| notices.answer(format!("In this fight, {it}.")));
                shell.requests.extend(feel::sound(&event).map(Request::Sound));
            }
            News::Loaded => match run.departure() {
                Some(tick) => notices.warn(format!(
                    "This replay departs from its recording at tick {tick}: it was made under \
                     other rules."
                )),
                None if std::mem::take(&mut self.unverified) => notices.tell(captions::loaded(run)),
                None => {}
            },
            News::Ended if run.timeline().full() => {
                notices.warn("The recording is full. Save the replay, and restart.");
            }
            News::Ended => {
                let key = shell.caps.cap(Control::Pause);
                notices.answer(format!("The recording ends here. {key} plays on."));
            }
            News::Decided => match self.mode {
                Mode::Trials => shell.menus.open(Page::Result),
                Mode::Lesson(_) if !self.session.paused() => self.restart(self.from, shell),
                Mode::Lesson(_) | Mode::Free => {}
            },
            News::Solved(path, goal, nearest) => self.take_answer(path, goal, nearest, notices),
            News::Stuck(fault) => notices.warn(format!("Restart to use the new tuning. {fault}")),
            News::Dropped(numbers) => notices.warn(format!(
                "A run holds {MAX_ATTEMPTS} attempts and ten hours, so attempt {} is gone.",
                few(numbers)
            )),
        }
    }
}
