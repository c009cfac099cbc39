//! JSON Schemas of the files that people edit, so that their editors complete and check them.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::ScenarioFile;
use crate::{
    json,
    tuning::{Section, Tuning, schema_of},
};

/// The name and text of a schema for each config file, and of one for scenarios.
pub fn schemas() -> Vec<(String, String)> {
    let tuning = schema_of::<Tuning>();
    let sections = Section::VARIANTS.iter().map(|section| {
        let mut schema = tuning["properties"][section.key()].clone();
        if section.has_entries() {
            // `null` deletes a built-in one.
            schema["additionalProperties"]["type"] = json!(["object", "null"]);
        } else {
            make_optional(&mut schema);
        }
        (section.key(), schema)
    });
    let file = |(name, schema): (&str, Value)| {
        let mut whole = Map::new();
        whole.insert("$schema".into(), tuning["$schema"].clone());
        whole.insert("title".into(), format!("Agon {name}").into());
        whole.extend(
            schema.as_object().cloned().into_iter().flatten().filter(|(key, _)| key != "title"),
        );
        let mut whole = Value::from(whole);
        whole["properties"]["$schema"]["type"] = "string".into();
        // VS Code's words for what Agon's parser allows.
        whole["allowComments"] = true.into();
        whole["allowTrailingCommas"] = true.into();
        (format!("{name}.schema.json"), json::pretty(&whole))
    };
    sections.chain([("scenario", schema_of::<ScenarioFile>())]).map(file).collect()
}

/// These files are laid over the defaults, so they may leave anything out.
fn make_optional(schema: &mut Value) {
    if let Some(object) = schema.as_object_mut() {
        object.shift_remove("required");
        object.values_mut().for_each(make_optional);
    }
}
