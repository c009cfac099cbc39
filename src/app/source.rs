//! Where a fight comes from, and reading it into a draft.

use std::sync::Arc;

use super::{
    Store,
    session::Landing,
    shelf::{self, WorkId},
};
use crate::{
    json::Error,
    scenario::{
        Attempt, AttemptNumber, Draft, Loader, Origin, Scenario, TRIALS,
        link::{self, Linked},
    },
    tuning::{Difficulty, Setting},
};

/// Where a fight comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A built-in scenario.
    BuiltIn(String),
    /// The Trials, on a difficulty.
    Trials(Difficulty),
    /// A file's path, or else a built-in name, as given on the command line. It is refused if the
    /// edits given with it are, and a replay has them from its start.
    Named(String),
    /// A file's path.
    Path(String),
    /// A file that has been dropped on the page: its name, and what it holds.
    Bytes(String, Arc<[u8]>),
    /// A link.
    Link(String),
    /// Work that was kept.
    Kept(WorkId),
}

/// What a source holds.
pub(super) struct Contents {
    pub draft: Draft,
    /// Whether it comes with edits of its own, in place of those that the user has.
    pub has_edits: bool,
    pub attempts: Vec<Arc<Attempt>>,
    /// Which of those is shown first, and where. With none, a new attempt is.
    pub landing: Option<(AttemptNumber, Landing)>,
    /// What there is to say about it.
    pub remarks: Vec<String>,
}

impl Contents {
    fn of_draft(draft: Draft, has_edits: bool, remarks: Vec<String>) -> Self {
        Self { draft, has_edits, attempts: Vec::new(), landing: None, remarks }
    }

    fn of(scenario: &Scenario, origin: Origin) -> Result<Self, Error> {
        let remarks = scenario.remarks.iter().map(ToString::to_string).collect();
        let Some(last) = scenario.attempts.last() else {
            return Ok(Self::of_draft(Draft::new(origin, &scenario.file), false, remarks));
        };
        let draft = Draft::recorded_in(scenario).map_err(|it| Error::field(&scenario.name, it))?;
        let mut contents = Self::of_replay(scenario, draft, remarks);
        contents.landing = contents
            .landing
            .or((!contents.attempts.is_empty()).then_some((last.number, Landing::Start)));
        Ok(contents)
    }

    fn of_replay(replay: &Scenario, draft: Draft, remarks: Vec<String>) -> Self {
        let attempts: Vec<_> = replay.attempts.iter().filter(|it| it.end.0 > 0).cloned().collect();
        let shown = replay.file.replay.as_ref().and_then(|it| it.shown);
        let shown = shown.filter(|shown| attempts.iter().any(|it| it.number == shown.attempt));
        let landing = shown.map(|shown| (shown.attempt, Landing::At(shown)));
        Self { attempts, landing, ..Self::of_draft(draft, true, remarks) }
    }
}

impl Source {
    /// The file that it is, if it is one on this computer.
    pub(super) fn path(&self) -> Option<&str> {
        match self {
            Self::Named(name) | Self::Path(name) if Loader::names_a_file(name) => Some(name),
            _ => None,
        }
    }

    /// Reads it. A scenario may lean on a kind that only `edits` add.
    pub(super) fn read(
        &self,
        loader: &Loader,
        edits: &[Setting],
        store: &dyn Store,
    ) -> Result<Contents, Error> {
        let edited = Loader { settings: edits.to_vec(), ..loader.clone() };
        let either = |open: &dyn Fn(&Loader) -> Result<Arc<Scenario>, Error>| {
            open(loader).or_else(|error| open(&edited).map_err(|_| error))
        };
        let (scenario, built_in) = match self {
            Self::BuiltIn(name) => (either(&|it| it.built_in(name))?, true),
            Self::Trials(difficulty) => {
                let contents = Self::BuiltIn(TRIALS.to_owned()).read(loader, edits, store)?;
                let draft = contents.draft.with_file(|file| file.difficulty = *difficulty);
                return Ok(Contents { draft, ..contents });
            }
            Self::Named(name) => (edited.open(name)?, self.path().is_none()),
            Self::Path(path) => (either(&|it| it.open(path))?, false),
            Self::Bytes(name, bytes) => (either(&|it| it.parse(name, bytes))?, false),
            Self::Link(text) => match link::read(text, loader)? {
                Linked::Draft(draft, unread) => return Ok(Contents::of_draft(draft, true, unread)),
                Linked::Replay(bytes) => (loader.parse("This link", &bytes)?, false),
            },
            Self::Kept(id) => {
                let (place, bytes) =
                    shelf::read(store, *id).map_err(|it| Error::whole("That work", it))?;
                let replay = loader.parse(&place, &bytes)?;
                let draft = Draft::kept_in(&replay).map_err(|it| Error::field(&place, it))?;
                return Ok(Contents::of_replay(&replay, draft, Vec::new()));
            }
        };
        let origin = if built_in { Origin::BuiltIn } else { Origin::File };
        Contents::of(&scenario, origin(scenario.name.clone()))
    }
}
