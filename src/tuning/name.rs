//! Names that users choose.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::{Fault, Path, excerpt};

const MAX_CHARS: usize = 100;

/// The name of a kind, a weapon, an attack or an actor: one short line, cheap to copy.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
#[schemars(inline, description = "")]
pub struct Name(Arc<str>);

impl Name {
    /// A name that Agon itself supplies.
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// The name for a sentence: `ranged_harpy` becomes "Ranged harpy".
    pub fn title(&self) -> String {
        let mut letters = self.0.chars().map(|c| if c == '_' { ' ' } else { c });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if !(1..=MAX_CHARS).contains(&text.chars().count()) || text.contains(char::is_control) {
            let rule = format!("a name is one line of 1 to {MAX_CHARS} characters, with no tabs");
            return Err(format!("{:?} is not allowed: {rule}", excerpt(&text)));
        }
        Ok(Self(text.into()))
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// A key must read back from a dotted path, or `--set` and replays could not reach it.
pub(super) fn check_key(path: &Path, name: &Name) -> Result<(), Fault> {
    if name.parse() == Ok(Path::of(name)) && !name.contains('=') {
        return Ok(());
    }
    let cause = "this name cannot be a number, hold any of . [ ] =, or start or end with a space";
    Err(Fault::new(path.clone(), cause))
}
