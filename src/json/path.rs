//! The address of a value inside a JSON tree.

use std::{fmt, str::FromStr};

use serde_json::{Map, Value};

use super::excerpt;

/// One step down a JSON tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    /// Into an object.
    Key(String),
    /// Into a list.
    Index(usize),
}

/// A field's address, such as `weapons.sword.light.strikes[0].damage`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<Segment>);

/// Deeper than any field of Agon's files.
const MAX_SEGMENTS: usize = 16;

impl Path {
    /// The path of a top-level key.
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    /// The path of a key under this one.
    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        self.then(Segment::Key(key.to_owned()))
    }

    /// The path of a list item under this one.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        self.then(Segment::Index(index))
    }

    fn then(&self, segment: Segment) -> Self {
        Self(self.0.iter().cloned().chain([segment]).collect())
    }

    /// `inner`, taken to start where this path ends.
    #[must_use]
    pub fn join(&self, inner: &Self) -> Self {
        Self([self.0.as_slice(), &inner.0].concat())
    }

    /// What is left of this path below `prefix`, if it starts with it.
    pub fn below(&self, prefix: &Self) -> Option<Self> {
        self.0.strip_prefix(prefix.0.as_slice()).map(|rest| Self(rest.to_vec()))
    }

    /// Whether one of two fields is the other, or holds it.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }

    /// The value at this path.
    pub fn get<'a>(&self, tree: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(tree, |value, segment| match segment {
            Segment::Key(key) => value.get(key),
            Segment::Index(index) => value.get(index),
        })
    }

    /// Stores `new` at this path, making objects on the way. `null` deletes a key.
    pub fn set(&self, tree: &mut Value, new: Value) -> Result<(), String> {
        let mut value = tree;
        for (depth, segment) in self.0.iter().enumerate() {
            let parent = || Self(self.0[..depth].to_vec());
            value = match (segment, value) {
                (Segment::Key(key), Value::Object(map)) => {
                    if new.is_null() && depth + 1 == self.0.len() {
                        map.shift_remove(key);
                        return Ok(());
                    }
                    map.entry(key).or_insert_with(|| Map::new().into())
                }
                (Segment::Index(index), Value::Array(items)) => {
                    let count = items.len();
                    let past = || format!("{} has {count} item(s), counted from 0", parent());
                    items.get_mut(*index).ok_or_else(past)?
                }
                (Segment::Key(_), _) => return Err(format!("{} has no fields", parent())),
                (Segment::Index(_), _) => return Err(format!("{} is not a list", parent())),
            };
        }
        *value = new;
        Ok(())
    }
}

impl FromStr for Path {
    type Err = String;

    /// Reads `a.b[0].c`, or `a.b.0.c`, which needs no quoting in a shell.
    fn from_str(text: &str) -> Result<Self, String> {
        let dotted = text.trim().replace('[', ".").replace(']', "");
        let parts: Vec<&str> = dotted.split('.').take(MAX_SEGMENTS + 1).collect();
        if parts.contains(&"") || parts.len() > MAX_SEGMENTS {
            let text = excerpt(text);
            return Err(format!("`{text}` is not a field's path, such as combat.stagger"));
        }
        let segment = |part: &str| part.parse().map_or(Segment::Key(part.into()), Segment::Index);
        Ok(Self(parts.into_iter().map(segment).collect()))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, segment)| match segment {
            Segment::Key(key) if depth == 0 => write!(f, "{}", excerpt(key)),
            Segment::Key(key) => write!(f, ".{}", excerpt(key)),
            Segment::Index(index) => write!(f, "[{index}]"),
        })
    }
}
