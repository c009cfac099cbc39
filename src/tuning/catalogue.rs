//! Lists every tuning value with its unit and meaning, read off the config types.

use std::sync::LazyLock;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use super::Tuning;
use crate::json::{Path, Segment};

/// One value of a tuning tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Where it is.
    pub path: Path,
    /// What it is now.
    pub value: Value,
    /// What it does.
    pub meaning: String,
    /// What it may be.
    pub range: Range,
}

/// What a field may be.
#[derive(Clone, Debug, PartialEq)]
pub enum Range {
    /// A number between two limits.
    Number {
        /// Such as "m/s", "count" or "share".
        unit: String,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
        /// Whether it must be whole.
        whole: bool,
    },
    /// One of a few values: true or false, or some words.
    Choice(Vec<Value>),
    /// A name.
    Text,
}

/// The JSON Schema of a type, with nothing left to look up by reference.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

static SCHEMA: LazyLock<Value> = LazyLock::new(schema_of::<Tuning>);

/// The keys that an object of the tuning may have. None where they are names that designers choose.
pub(super) fn keys_at(path: &Path) -> Option<Vec<&'static str>> {
    let object = Value::Object(Default::default());
    let schema = path.0.iter().fold(&*SCHEMA, |schema, segment| match segment {
        Segment::Key(key) => member(shape_of(&object, schema), key),
        Segment::Index(_) => &schema["items"],
    });
    Some(shape_of(&object, schema)["properties"].as_object()?.keys().map(String::as_str).collect())
}

fn member<'a>(shape: &'a Value, key: &str) -> &'a Value {
    shape["properties"].get(key).unwrap_or(&shape["additionalProperties"])
}

/// Every value in a tuning tree, in the order of the types' fields.
pub fn catalogue(tree: &Value) -> Vec<Field> {
    let mut fields = Vec::new();
    walk(Path::default(), tree, &SCHEMA, &mut fields);
    fields
}

fn walk(path: Path, value: &Value, schema: &Value, fields: &mut Vec<Field>) {
    let shape = shape_of(value, schema);
    let meaning = || schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    match value {
        Value::Object(map) => {
            for (key, inner) in map {
                walk(path.key(key), inner, member(shape, key), fields);
            }
        }
        Value::Array(items) => {
            for (index, inner) in items.iter().enumerate() {
                let first = fields.len();
                walk(path.index(index), inner, &shape["items"], fields);
                // A bare number in a list means what the list does.
                let bare = fields[first..].iter_mut().filter(|it| it.meaning.is_empty());
                bare.for_each(|it| it.meaning = meaning());
            }
        }
        _ => {
            fields.push(Field {
                path,
                value: value.clone(),
                meaning: meaning(),
                range: range(value, shape),
            });
        }
    }
}

/// Of a field that can take several forms, the one that `value` has.
fn shape_of<'a>(value: &Value, schema: &'a Value) -> &'a Value {
    let fits =
        |form: &&Value| form["type"] != "null" && (form["type"] == "object") == value.is_object();
    schema["anyOf"].as_array().and_then(|forms| forms.iter().find(fits)).unwrap_or(schema)
}

fn range(value: &Value, shape: &Value) -> Range {
    if let (Some(least), Some(most)) = (shape["minimum"].as_f64(), shape["maximum"].as_f64()) {
        let unit = shape["unit"].as_str().unwrap_or_default().to_owned();
        let whole = shape["type"] == "integer" || shape["type"][0] == "integer";
        return Range::Number { unit, least, most, whole };
    }
    match shape["oneOf"].as_array() {
        Some(words) => Range::Choice(words.iter().map(|word| word["const"].clone()).collect()),
        None if value.is_boolean() => Range::Choice(vec![false.into(), true.into()]),
        None => Range::Text,
    }
}
