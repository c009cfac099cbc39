//! What is wrong with a value, and where a user can fix it.

use std::fmt::{self, Display};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Path, Segment};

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

/// Says that `name` is no known `what`, and suggests the nearest that is.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    const LISTED: usize = 40;
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let name: String = name.chars().take(80).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let mut text = format!("unknown {what} `{name}`");
    if let Some(nearest) = nearest.filter(|nearest| likeness(nearest) > 0.75) {
        text += &format!("; did you mean `{nearest}`?");
    }
    match known.len() {
        0 => text + " (there are none)",
        1..=LISTED => text + &format!(" (allowed: {})", known.join(", ")),
        _ => text,
    }
}

/// Reads a tree as a `T`.
pub fn typed<T: DeserializeOwned>(tree: &Value) -> Result<T, Fault> {
    use serde_path_to_error::Segment as Found;
    serde_path_to_error::deserialize(tree).map_err(|error| {
        let segments = error.path().iter().filter_map(|segment| match segment {
            Found::Seq { index } => Some(Segment::Index(*index)),
            Found::Map { key } => Some(Segment::Key(key.clone())),
            Found::Enum { .. } | Found::Unknown => None,
        });
        Fault::new(Path(segments.collect()), reword(&error.inner().to_string()))
    })
}

/// Puts serde's message in a designer's words.
fn reword(message: &str) -> String {
    for (start, what) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        let parts = message.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected"));
        if let Some((name, expected)) = parts {
            return unknown(what, name, expected.split('`').skip(1).step_by(2));
        }
    }
    match message.split_once(", expected struct ") {
        Some((found, _)) => format!("{found}, expected an object in braces"),
        None => message.to_owned(),
    }
}
