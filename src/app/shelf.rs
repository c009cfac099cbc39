//! Keeps each draft and its run in the store, so that they outlive a reload, a quit and a crash.
//!
//! What is kept is a replay, whose first line is a comment with what the title screen says of it.

use std::{io, rc::Rc, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Store;
use crate::{
    json::{self, counted},
    lab::{Records, prose},
    scenario::{Attempt, CheckedDraft, Shown},
};

/// Which piece of work. A later one has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct WorkId(pub u64);

/// The latest few of each sort are kept, so that looking at duels never costs a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Sort {
    Layout,
    Trials,
    Fight,
}

impl Sort {
    fn most(self) -> usize {
        if self == Self::Layout { 20 } else { 5 }
    }
}

/// A piece of work as the store has it.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    id: WorkId,
    sort: Sort,
}

impl Slot {
    fn name(self) -> String {
        format!("work-{}-{}", self.id.0, self.sort)
    }

    /// Newest first.
    fn all(store: &dyn Store) -> Vec<Self> {
        let parse = |name: &String| {
            let (id, sort) = name.strip_prefix("work-")?.split_once('-')?;
            Some(Self { id: WorkId(id.parse().ok()?), sort: sort.parse().ok()? })
        };
        let mut all: Vec<Self> = store.names().iter().filter_map(parse).collect();
        all.sort_by_key(|slot| std::cmp::Reverse(slot.id));
        all
    }
}

/// What the title screen says of a piece of work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Label {
    pub title: String,
    pub note: String,
}

/// A draft and its run. It is cheap to make and needs no [`App`](super::App), so a crash can
/// still save it.
#[derive(Clone)]
pub struct Work {
    pub(super) id: WorkId,
    /// None while there is nothing in it that opening its fight would not give again.
    pub(super) sort: Option<Sort>,
    pub(super) draft: Rc<CheckedDraft>,
    pub(super) records: Records,
    /// None at the start of a fresh attempt.
    pub(super) shown: Option<Shown>,
}

impl Work {
    /// Which it is.
    pub fn id(&self) -> WorkId {
        self.id
    }

    /// The text of a replay, right through a tick that crashed.
    pub fn replay_text(&self) -> String {
        json::pretty(&self.draft.replay(&self.records.attempts(), None))
    }

    pub(super) fn label(&self, attempts: &[Arc<Attempt>]) -> Label {
        let edits = self.draft.edits().len();
        let facts = [
            self.draft.draft().built.then(|| "your layout".to_owned()),
            (edits > 0).then(|| counted(edits, "edit")),
            (attempts.len() > 1).then(|| counted(attempts.len(), "attempt")),
            Some(self.draft.draft().file.difficulty.to_string().to_lowercase()),
            self.shown.map(|shown| format!("at {}", prose::clock(shown.tick))),
        ];
        let note = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
        Label { title: self.draft.scenario().title().to_owned(), note }
    }

    /// Writes it to a store, and says how many bytes that took. If the store is too full for the
    /// run, the draft alone is kept, and that is still an error.
    pub fn keep(&self, store: &dyn Store) -> io::Result<usize> {
        let Some(slot) = self.sort.map(|sort| Slot { id: self.id, sort }) else { return Ok(0) };
        let text = |attempts: &[Arc<Attempt>]| -> io::Result<String> {
            let label = serde_json::to_string(&self.label(attempts))?;
            let replay = self.draft.replay(attempts, self.shown.filter(|_| !attempts.is_empty()));
            Ok(format!("// {label}\n{}\n", serde_json::to_string(&replay)?))
        };
        let mut attempts = self.records.attempts();
        // Or it would crash again as soon as it was continued.
        if let Some(crashed) = attempts.last_mut().filter(|it| it.tape.is_unfinished()) {
            let Attempt { tape, end, .. } = Arc::make_mut(crashed);
            *end = tape.end();
            tape.cut(*end);
        }
        let (whole, others) = (text(&attempts)?, Slot::all(store));
        let mut spare =
            others.iter().rev().filter(|it| it.sort != Sort::Layout && it.id != self.id);
        while let Err(cause) = store.write(&slot.name(), whole.as_bytes()) {
            match spare.next().filter(|_| cause.kind() == io::ErrorKind::QuotaExceeded) {
                Some(oldest) => store.remove(&oldest.name()),
                None => return store.write(&slot.name(), text(&[])?.as_bytes()).and(Err(cause)),
            }
        }
        let alike = others.iter().filter(|it| it.sort == slot.sort && it.id != self.id);
        let outdated = others.iter().filter(|it| it.id == self.id && it.sort != slot.sort);
        alike.skip(slot.sort.most() - 1).chain(outdated).for_each(|it| store.remove(&it.name()));
        Ok(whole.len())
    }
}

/// All the work in a store, newest first.
pub(super) fn list(store: &dyn Store) -> Vec<(WorkId, Label)> {
    let label = |slot: Slot| {
        let bytes = store.read(&slot.name()).ok()??;
        let line = bytes.split(|&byte| byte == b'\n').next()?.strip_prefix(b"// ");
        // One that is damaged stays listed, so that choosing it says what is wrong.
        let unknown = || Label { title: slot.name(), note: String::new() };
        Some((slot.id, line.and_then(|it| serde_json::from_slice(it).ok()).unwrap_or_else(unknown)))
    };
    Slot::all(store).into_iter().filter_map(label).collect()
}

/// Where a piece of work is, and its replay.
pub(super) fn read(store: &dyn Store, id: WorkId) -> io::Result<(String, Vec<u8>)> {
    let gone = || io::Error::other("another window has taken it up");
    let name = Slot::all(store).into_iter().find(|it| it.id == id).ok_or_else(gone)?.name();
    Ok((store.place(&name), store.read(&name)?.ok_or_else(gone)?))
}

pub(super) fn remove(store: &dyn Store, id: WorkId) {
    Slot::all(store).iter().filter(|it| it.id == id).for_each(|it| store.remove(&it.name()));
}
