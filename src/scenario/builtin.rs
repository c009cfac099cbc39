//! The scenarios that the binary carries.

use serde_json::json;

use super::ScenarioFile;
use crate::{
    json::{Document, typed},
    tuning::Name,
};

/// The scenario that `agon play` opens when it is given none.
pub const DEFAULT: &str = "arena";

/// The scenario that the title screen calls the Trials.
pub const TRIALS: &str = "trials";

macro_rules! scenarios {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/scenarios/", $name, ".json")))),*]
    };
}

/// The name and text of each file in `assets/scenarios/`.
pub const BUILT_IN: &[(&str, &str)] = scenarios![
    "trials",
    "arena",
    "sandbox",
    "knockback",
    "menagerie",
    "horde",
    "horde-100",
    "horde-1000",
    "horde-10000",
    "lesson-stagger",
    "lesson-source",
    "lesson-medusa",
    "lesson-momentum",
    "lesson-windup",
    "lesson-charge",
    "lesson-petrify",
    "lesson-chain",
    "lesson-poise",
    "lesson-slam",
    "lesson-parry",
];

/// A built-in scenario as it is written, whether or not a tuning can play it.
pub(super) fn file(name: &str) -> Option<ScenarioFile> {
    let fixed = BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string());
    let kind = || Name::try_from(name.strip_prefix(&duel_name(""))?.to_owned()).ok();
    let text = fixed.or_else(|| Some(duel(&kind()?)))?;
    typed(&Document::parse(name, text.as_bytes()).ok()?.tree).ok()
}

/// The name of the duel against a kind.
pub fn duel_name(kind: &str) -> String {
    format!("duel-{kind}")
}

/// The text of a duel. It is made rather than stored, so that a designer's own kinds have one too.
pub(super) fn duel(kind: &Name) -> String {
    let scenario = json!({
        "title": kind.title(),
        "about": format!("One on one, between two columns: {}.", kind.title()),
        "ticks": 1800,
        "arena": {"walls": [[-0.5, 3.5, 0.5, 4.5], [-0.5, -4.5, 0.5, -3.5]]},
        "player": {"at": [-4, 0], "upgraded": true},
        "spawns": [{"id": "foe", "kind": kind, "at": [6, 1]}],
    });
    scenario.to_string()
}
