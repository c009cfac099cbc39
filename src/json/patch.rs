//! Works out JSON merge patches (RFC 7396).

use std::collections::HashSet;

use serde_json::{Map, Value};

/// The merge patch that turns each of `bases` into the object `wanted`.
pub fn patch(bases: &[&Value], wanted: &Value) -> Map<String, Value> {
    let objects = [wanted].into_iter().chain(bases.iter().copied()).filter_map(Value::as_object);
    let entry = |key: &String| {
        let (old, new) = (Vec::from_iter(bases.iter().map(|base| &base[key])), &wanted[key]);
        let changed = old.iter().any(|&old| old != new);
        let value = || if new.is_object() { patch(&old, new).into() } else { new.clone() };
        changed.then(|| (key.clone(), value()))
    };
    let mut seen = HashSet::new();
    objects.flat_map(Map::keys).filter(|&key| seen.insert(key)).filter_map(entry).collect()
}

/// A tree with a merge patch laid over it.
pub fn patched(mut tree: Value, patch: &Map<String, Value>) -> Value {
    json_patch::merge(&mut tree, &patch.clone().into());
    tree
}
