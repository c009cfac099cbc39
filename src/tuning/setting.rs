//! One changed value: what `--set`, the tuning panel and a replay's edits have in common.

use std::{fmt, str::FromStr};

use serde_json::Value;

use crate::json::{Fault, Path, Segment, counted, nearest, number, unknown};

/// A new value for one field. `null` deletes the field.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// The field.
    pub path: Path,
    /// Its new value.
    pub value: Value,
}

impl Setting {
    /// Reads a value as someone types it: a number, JSON, or else a word such as `hitbox`.
    pub fn typed(path: Path, text: &str) -> Self {
        let text = text.trim();
        let value = number(text).or_else(|| serde_json::from_str(text).ok());
        Self { path, value: value.unwrap_or_else(|| text.into()) }
    }

    /// It in a few words, however large its value is.
    pub fn brief(&self) -> String {
        match &self.value {
            Value::Array(items) => format!("{} has {}", self.path, counted(items.len(), "item")),
            Value::Object(_) => format!("{} is new", self.path),
            _ => self.to_string(),
        }
    }

    /// Stores the value in a tuning tree.
    pub fn apply(&self, tree: &mut Value) -> Result<(), Fault> {
        self.path.set(tree, self.value.clone()).map_err(|why| Fault::new(self.path.clone(), why))
    }

    /// Deleting what is not there does nothing, which would hide a slip in the key.
    pub fn check_deletion(&self, tree: &Value) -> Result<(), Fault> {
        if let (Value::Null, [around @ .., Segment::Key(key)]) = (&self.value, &*self.path.0)
            && let Some(Value::Object(object)) = Path(around.to_vec()).get(tree)
            && nearest(key, object.keys().map(String::as_str)).is_some()
            && !object.contains_key(key)
        {
            return Err(Fault::new(self.path.clone(), unknown("key", key, object.keys())));
        }
        Ok(())
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = || format!("`{text}` is not PATH=VALUE, such as combat.stagger=0.4");
        let (path, value) = text.split_once('=').ok_or_else(form)?;
        Ok(Self::typed(path.parse()?, value))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            // Quoted only where a bare word would read back as something else.
            Value::String(word) if Self::typed(self.path.clone(), word) == *self => {
                write!(f, "{}={word}", self.path)
            }
            value => write!(f, "{}={value}", self.path),
        }
    }
}

/// The fewest settings that turn one tuning tree into another.
pub fn differences(from: &Value, to: &Value) -> Vec<Setting> {
    fn walk(path: Path, from: &Value, to: &Value, found: &mut Vec<Setting>) {
        match (from, to) {
            _ if from == to => {}
            (Value::Object(old), Value::Object(new)) => {
                for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                    walk(path.key(key), &from[key], &to[key], found);
                }
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    walk(path.index(index), old, new, found);
                }
            }
            _ => found.push(Setting { path, value: to.clone() }),
        }
    }
    let mut found = Vec::new();
    walk(Path::default(), from, to, &mut found);
    found
}
