//! The shipped schemas and the config reference are what the types give now.
//!
//! After changing a config or scenario type: `AGON_REGENERATE=1 cargo test --test files generated`.

use std::{env, fmt::Write, fs};

use agon::{
    scenario::schemas,
    tuning::{Layers, Section, Tuning, schema_of},
};
use serde_json::Value;
use strum::VariantArray;

use crate::desk::project;

const MARKER: &str = "<!-- The rest of this page is generated. -->\n";

#[track_caller]
fn assert_current(path: &str, text: &str) {
    if env::var_os("AGON_REGENERATE").is_some() {
        fs::write(project(path), text).unwrap();
    }
    let current = read(path) == text;
    assert!(current, "{path} is stale. Run: AGON_REGENERATE=1 cargo test --test files generated");
}

fn read(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_schemas_are_current() {
    for (name, text) in schemas() {
        assert_current(&format!("config/schemas/{name}"), &text);
    }
}

#[test]
fn the_config_reference_is_current() {
    let (schema, defaults) = (schema_of::<Tuning>(), Layers::built_in().compile().unwrap().tree());
    let mut page = read("docs/config.md").split_once(MARKER).unwrap().0.to_owned() + MARKER;
    for section in Section::VARIANTS {
        let (mut fields, mut shipped) =
            (&schema["properties"][section.key()], &defaults[section.key()]);
        writeln!(page, "\n### {}\n", section.file_name()).unwrap();
        if section.has_entries() {
            (fields, shipped) = (&fields["additionalProperties"], &Value::Null);
            page += "The fields of each entry.\n\n";
        }
        page += "| Field | Allowed | Default | Meaning |\n|---|---|---|---|\n";
        add_rows("", fields, shipped, &mut page);
    }
    assert_current("docs/config.md", &page);
}

/// Adds a row for each field of an object, and for the fields inside those.
fn add_rows(prefix: &str, object: &Value, shipped: &Value, page: &mut String) {
    for (key, field) in object["properties"].as_object().into_iter().flatten() {
        let required =
            object["required"].as_array().is_some_and(|it| it.contains(&key.clone().into()));
        let default = match (&shipped[key], &field["default"]) {
            (Value::Object(_), _) => String::new(),
            (Value::Null, Value::Null) if required => "required".to_owned(),
            (Value::Null, Value::Null) => String::new(),
            (Value::Null, value) | (value, _) => format!("`{value}`"),
        };
        let forms = match field["anyOf"].as_array() {
            Some(forms) => forms.iter().filter(|form| form["type"] != "null").collect(),
            None => vec![field],
        };
        let allowed: Vec<String> = forms.iter().map(|form| allowed(form)).collect();
        let meaning = field["description"].as_str().unwrap().replace('\n', " ");
        writeln!(page, "| `{prefix}{key}` | {} | {default} | {meaning} |", allowed.join(" or "))
            .unwrap();
        // A heavy attack has the fields of a light one.
        for form in forms.into_iter().filter(|_| key != "heavy") {
            add_rows(&format!("{prefix}{key}."), form, &shipped[key], page);
            add_rows(&format!("{prefix}{key}[n]."), &form["items"], &Value::Null, page);
            add_rows(
                &format!("{prefix}{key}.NAME."),
                &form["additionalProperties"],
                &Value::Null,
                page,
            );
        }
    }
}

fn allowed(form: &Value) -> String {
    if let Some(words) = form["oneOf"].as_array() {
        return Vec::from_iter(words.iter().map(|word| format!("`{}`", word["const"]))).join(", ");
    }
    let range = || {
        let limit = |key: &str| form[key].as_f64().unwrap();
        let unit = form["unit"].as_str().filter(|unit| !["count", "share"].contains(unit));
        format!("{} to {} {}", limit("minimum"), limit("maximum"), unit.unwrap_or_default())
    };
    match form["type"].as_str().or(form["type"][0].as_str()).unwrap() {
        "number" => range().trim_end().to_owned(),
        "integer" => format!("{}, whole", range().trim_end()),
        "boolean" => "`true`, `false`".to_owned(),
        "string" => "a name".to_owned(),
        "array" => "a list".to_owned(),
        _ => "an object".to_owned(),
    }
}
