//! What a file of tuning may say, but cannot have meant.

use serde_json::Value;

use super::catalogue::keys_at;
use crate::json::{Fault, Path, nearest, unknown};

/// The slips in a merge patch, given the tree that it is laid over. `path` is where both are in
/// the tuning.
pub(super) fn slips(path: &Path, beneath: &Value, patch: &Value) -> Vec<Fault> {
    let Some(patch) = patch.as_object() else { return Vec::new() };
    let present = || beneath.as_object().into_iter().flat_map(|it| it.keys().map(String::as_str));
    let mut found = Vec::new();
    for (key, value) in patch {
        let cause = match (beneath.get(key), value) {
            (None, Value::Null) => match keys_at(path) {
                // Names are the designer's, and deleting a kind that only some configs have is fair.
                None => nearest(key, present()).map(|_| unknown("name", key, present())),
                Some(known) => (!known.contains(&&**key)).then(|| unknown("key", key, known)),
            }
            .map(|why| format!("null deletes nothing here: {why}")),
            (None, Value::Object(_)) => present()
                .find(|old| old.to_lowercase() == key.to_lowercase() && !patch.contains_key(*old))
                .map(|old| format!("this is added beside `{old}`; to change that, spell it so")),
            _ => None,
        };
        found.extend(cause.map(|cause| Fault::new(path.key(key), cause)));
        found.extend(slips(&path.key(key), &beneath[key], value));
    }
    found
}
