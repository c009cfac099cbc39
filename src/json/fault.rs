//! What is wrong with a value, and where a user can fix it.

use std::fmt::{self, Display};

use super::{Path, Segment};

const MISSING: &str = "missing, but required";

/// A wrong value in a tree, before anyone knows which file it came from.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct Fault {
    /// The field that is wrong.
    pub path: Path,
    /// The field that it conflicts with, if any: a change to either may be to blame.
    pub against: Option<Path>,
    /// The value, and what is allowed.
    pub cause: String,
}

impl Fault {
    /// A field that is wrong by itself.
    pub fn new(path: Path, cause: impl Display) -> Self {
        Self { path, against: None, cause: cause.to_string() }
    }

    /// A field that has to be there and is not.
    pub fn missing(path: Path) -> Self {
        Self::new(path, MISSING)
    }

    /// Whether the fault is that the field is not there.
    pub fn is_missing(&self) -> bool {
        self.cause.starts_with(MISSING)
    }

    /// The same fault, seen from the list or object around it.
    pub(super) fn inside(mut self, segment: Segment) -> Self {
        self.path.0.insert(0, segment);
        self
    }

    /// The same fault, in a tree that is itself at `path`.
    #[must_use]
    pub fn within(self, path: &Path) -> Self {
        Self { path: path.join(&self.path), against: None, ..self }
    }

    /// Adds the field that this one conflicts with.
    #[must_use]
    pub fn against(self, other: Path) -> Self {
        Self { against: Some(other), ..self }
    }
}

/// Bad input: the place that it came from, and the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Error {
    /// A file's name, or a flag as it was typed.
    pub origin: String,
    /// The line in that file, from 1.
    pub line: Option<usize>,
    /// The field; empty when the whole input is at fault.
    pub path: Path,
    /// The value, and what is allowed.
    pub cause: String,
}

impl Error {
    /// An error about a whole file or flag.
    pub fn whole(origin: impl Display, cause: impl Display) -> Self {
        Self::field(origin, Fault::new(Path::default(), cause))
    }

    /// An error about one field, with no line to point at.
    pub fn field(origin: impl Display, fault: Fault) -> Self {
        Self { origin: origin.to_string(), line: None, path: fault.path, cause: fault.cause }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.origin)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if !self.path.0.is_empty() {
            write!(f, ": {}", self.path)?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// The first few of some things, as a phrase: "a, b, c and 4 more".
pub fn few(all: impl IntoIterator<Item = impl Display>) -> String {
    const NAMED: usize = 3;
    let mut all = all.into_iter();
    let named: Vec<String> = all.by_ref().take(NAMED).map(|it| it.to_string()).collect();
    match all.count() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// A number of things: "1 edit", "2 edits".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Says that `name` is no known `what`, and suggests the nearest that is.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    const LISTED: usize = 40;
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let mut text = format!("unknown {what} `{}`", excerpt(name));
    if let Some(nearest) = nearest(name, known.iter().copied()) {
        text += &format!("; did you mean `{nearest}`?");
    }
    match known.len() {
        0 => text + " (there are none)",
        1..=LISTED => text + &format!(" (allowed: {})", known.join(", ")),
        _ => text,
    }
}

/// The known name that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| excerpt(text).to_lowercase();
    let name = plain(name);
    let scored = known.into_iter().map(|other| (strsim::jaro_winkler(&name, &plain(other)), other));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|(likeness, _)| *likeness > 0.75).map(|(_, other)| other)
}

/// A user's text, fit to quote in a message: short, and on one line.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut letters = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
