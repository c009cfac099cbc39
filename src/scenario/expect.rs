//! Expectations, which make a scenario a test.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantNames;

use super::{is_default, places::Point, script::kind_of};
use crate::{
    json::{Fault, Path, unknown},
    sim::{Motion, Outcome, Setup, Stage, Tick, What},
    tuning::{Name, Ticks, units::Metres},
};

/// Something that must hold: about events, about one actor (`who`), or the `outcome`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Expectation {
    /// The tick that it is about. By default, the last one; for events, the whole run.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tick: Option<Tick>,
    /// The name of the events to count. By default, there must be at least one.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) event: Option<Name>,
    /// Counts only events from this actor.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) source: Option<Name>,
    /// Counts only events on this actor.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) target: Option<Name>,
    /// Counts only events with these values, such as "reason": "cooldown".
    #[serde(skip_serializing_if = "is_default")]
    pub(super) with: Map<String, Value>,
    /// Exactly this many events.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) count: Option<u32>,
    /// At least this many events.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at_least: Option<u32>,
    /// At most this many events.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at_most: Option<u32>,
    /// The actor whose state is checked: an id, or player.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) who: Option<Name>,
    /// Where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at: Option<Point>,
    /// How far from there it may be. By default, 0.001.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) within: Option<Metres>,
    /// Its health; 0 for a dead one.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) health: Option<u32>,
    /// Its stagger, in ticks left.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stagger: Option<Ticks>,
    /// Its freeze or hold, in ticks left.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) freeze: Option<Ticks>,
    /// What owned its velocity on that tick.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) motion: Option<Motion>,
    /// Who has won.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) outcome: Option<Outcome>,
}

impl Expectation {
    /// Whether it asks about an actor's state, besides its health.
    pub(super) fn needs_a_body(&self) -> bool {
        self.at.is_some() || self.motion.is_some() || self.stagger.or(self.freeze).is_some()
    }

    /// What is wrong with its mix of fields. None may be passed over in silence.
    fn muddle(&self) -> Option<&'static str> {
        let bounds = self.at_least.or(self.at_most).is_some();
        let filters = self.source.is_some() || self.target.is_some() || !self.with.is_empty();
        let state = self.needs_a_body() || self.health.is_some();
        let subjects = [self.event.is_some(), self.who.is_some(), self.outcome.is_some()];
        [
            (
                subjects.iter().filter(|&&given| given).count() != 1,
                "needs exactly one of `event`, `who` and `outcome`",
            ),
            (
                (bounds || filters || self.count.is_some()) && self.event.is_none(),
                "`count`, `at_least`, `at_most`, `source`, `target` and `with` need `event`",
            ),
            (
                state != self.who.is_some(),
                "`who` goes with at least one of `at`, `health`, `stagger`, `freeze` and `motion`",
            ),
            (bounds && self.count.is_some(), "`count` cannot go with `at_least` or `at_most`"),
            (
                self.at_least.zip(self.at_most).is_some_and(|(least, most)| least > most),
                "`at_least` is above `at_most`",
            ),
            (self.within.is_some() && self.at.is_none(), "`within` needs `at`"),
        ]
        .into_iter()
        .find_map(|(wrong, cause)| wrong.then_some(cause))
    }

    fn check(&self, path: &Path, setup: &Setup, events: &BTreeSet<String>) -> Result<(), Fault> {
        if let Some(cause) = self.muddle() {
            return Err(Fault::new(path.clone(), cause));
        }
        // A misspelt name would otherwise pass every `"count": 0`.
        for (key, name) in [("source", &self.source), ("target", &self.target), ("who", &self.who)]
        {
            let kind = name.as_ref().map(|name| kind_of(name, setup, &setup.rules)).transpose();
            kind.map_err(|cause| Fault::new(path.key(key), cause))?;
        }
        match self.event.as_deref().filter(|&name| !events.contains(name)) {
            Some(name) => Err(Fault::new(path.key("event"), unknown("event", name, events))),
            None => Ok(()),
        }
    }
}

/// Checks that each expectation makes sense, and names things that exist.
pub(super) fn check_all(expectations: &[Expectation], setup: &Setup) -> Result<(), Fault> {
    let plain =
        What::VARIANTS.iter().filter(|&&name| name != "attack").map(|&name| name.to_owned());
    let attacks = setup.rules.enemies.values().flat_map(|kind| kind.attacks.keys());
    let staged = attacks
        .flat_map(|prefix| Stage::VARIANTS.iter().map(move |stage| format!("{prefix}{stage}")));
    let events = plain.chain(staged).collect();
    let mut all = expectations.iter().enumerate();
    all.try_for_each(|(index, it)| it.check(&Path::of("expect").index(index), setup, &events))
}
