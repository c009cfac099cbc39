//! Changes values in a file's text, keeping its comments, order and layout.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};

use super::{Document, Error, document::DIALECT};

/// The text of `file`, changed as little as it takes to hold the object `wanted`.
pub fn rewrite(file: &Document, wanted: &Map<String, Value>) -> Result<String, Error> {
    let root = CstRootNode::parse(&file.text, &DIALECT)
        .map_err(|cause| Error::whole(&file.origin, cause))?;
    if let (Some(object), Some(old)) = (root.object_value(), file.tree.as_object()) {
        update_object(&object, old, wanted);
    }
    Ok(root.to_string())
}

fn update_object(object: &CstObject, old: &Map<String, Value>, new: &Map<String, Value>) {
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        if let Some(property) = object.get(key) {
            property.remove();
        }
    }
    for (key, value) in new {
        match object.get(key).zip(old.get(key)) {
            Some((property, before)) => {
                if !property.value().is_some_and(|node| update_inside(&node, before, value)) {
                    property.set_value(input(value));
                }
            }
            None => drop(object.append(key, input(value))),
        }
    }
}

/// Brings a node up to date from within. False when it has to be replaced whole.
fn update_inside(node: &CstNode, old: &Value, new: &Value) -> bool {
    match (old, new) {
        _ if old == new => true,
        (Value::Object(old), Value::Object(new)) => {
            node.as_object().map(|object| update_object(&object, old, new)).is_some()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let items = node.as_array().map(|list| list.elements()).unwrap_or_default();
            items.iter().zip(old.iter().zip(new)).all(|(item, (a, b))| update_inside(item, a, b))
        }
        _ => false,
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => {
            CstInputValue::Object(map.iter().map(|(k, v)| (k.clone(), input(v))).collect())
        }
    }
}
