//! Expectations, which make a scenario a test.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantNames;

use super::{
    file::{Point, is_default},
    report::{ActorState, EventLine},
    script::kind_of,
};
use crate::{
    json::{Fault, Path, unknown},
    sim::{Motion, Outcome, Setup, Sim, Stage, Tick, What},
    tuning::{Name, Ticks, units::Metres},
};

const DEFAULT_TOLERANCE: f32 = 0.001;

/// Something that must hold: about events, about one actor (`who`), or the `outcome`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Expectation {
    /// The tick that it is about. By default, the last one; for events, the whole run.
    #[serde(skip_serializing_if = "is_default")]
    tick: Option<Tick>,
    /// The name of the events to count. By default, there must be at least one.
    #[serde(skip_serializing_if = "is_default")]
    event: Option<Name>,
    /// Counts only events from this actor.
    #[serde(skip_serializing_if = "is_default")]
    source: Option<Name>,
    /// Counts only events on this actor.
    #[serde(skip_serializing_if = "is_default")]
    target: Option<Name>,
    /// Counts only events with these values, such as "reason": "cooldown".
    #[serde(skip_serializing_if = "is_default")]
    with: Map<String, Value>,
    /// Exactly this many events.
    #[serde(skip_serializing_if = "is_default")]
    count: Option<u32>,
    /// At least this many events.
    #[serde(skip_serializing_if = "is_default")]
    at_least: Option<u32>,
    /// At most this many events.
    #[serde(skip_serializing_if = "is_default")]
    at_most: Option<u32>,
    /// The actor whose state is checked: an id, or player.
    #[serde(skip_serializing_if = "is_default")]
    who: Option<Name>,
    /// Where it is.
    #[serde(skip_serializing_if = "is_default")]
    at: Option<Point>,
    /// How far from there it may be. By default, 0.001.
    #[serde(skip_serializing_if = "is_default")]
    within: Option<Metres>,
    /// Its health; 0 for a dead one.
    #[serde(skip_serializing_if = "is_default")]
    health: Option<u32>,
    /// Its stagger, in ticks left.
    #[serde(skip_serializing_if = "is_default")]
    stagger: Option<Ticks>,
    /// Its freeze or hold, in ticks left.
    #[serde(skip_serializing_if = "is_default")]
    freeze: Option<Ticks>,
    /// What owned its velocity on that tick.
    #[serde(skip_serializing_if = "is_default")]
    motion: Option<Motion>,
    /// Who has won.
    #[serde(skip_serializing_if = "is_default")]
    outcome: Option<Outcome>,
}

impl Expectation {
    pub(super) fn check(&self, path: &Path, setup: &Setup) -> Result<(), Fault> {
        let counts = self.count.or(self.at_least).or(self.at_most).is_some();
        let filters = self.source.is_some() || self.target.is_some() || !self.with.is_empty();
        let state = self.at.is_some()
            || self.health.is_some()
            || self.motion.is_some()
            || self.stagger.or(self.freeze).is_some();
        let subjects = [self.event.is_some(), self.who.is_some(), self.outcome.is_some()];
        let refuse = |cause| Err(Fault::new(path.clone(), cause));
        if subjects.iter().filter(|&&given| given).count() != 1 {
            return refuse("needs exactly one of `event`, `who` and `outcome`");
        } else if (counts || filters) && self.event.is_none() {
            return refuse(
                "`count`, `at_least`, `at_most`, `source`, `target` and `with` need `event`",
            );
        } else if state != self.who.is_some() {
            return refuse(
                "`who` goes with at least one of `at`, `health`, `stagger`, `freeze` and `motion`",
            );
        }
        for (key, name) in [("source", &self.source), ("target", &self.target), ("who", &self.who)]
        {
            let kind = name.as_ref().map(|name| kind_of(name, setup, &setup.rules)).transpose();
            kind.map_err(|cause| Fault::new(path.key(key), cause))?;
        }
        // A misspelt name would otherwise pass every `"count": 0`.
        match self.event.as_ref().map(|name| (name, event_names(setup))) {
            Some((name, known)) if !known.iter().any(|it| **it == **name) => {
                Err(Fault::new(path.key("event"), unknown("event", name, known)))
            }
            _ => Ok(()),
        }
    }

    fn matches(&self, event: &crate::sim::Event, sim: &Sim) -> bool {
        let is = |wanted: &Option<Name>, who: Option<_>| {
            wanted.is_none() || *wanted == who.map(|it| sim.name(it))
        };
        self.event.as_deref() == Some(&event.what.name())
            && self.tick.is_none_or(|tick| tick == event.tick)
            && is(&self.source, event.source)
            && is(&self.target, event.target)
            && (self.with.is_empty() || {
                let line = serde_json::to_value(EventLine::new(event, sim)).unwrap_or_default();
                self.with.iter().all(|(key, wanted)| alike(wanted, &line[key]))
            })
    }

    /// What is so now, where that is not what was expected.
    fn surprise(&self, sim: &Sim) -> Option<String> {
        let Some(name) = &self.who else {
            let found = sim.outcome().map_or("none".to_owned(), |outcome| outcome.to_string());
            return (sim.outcome() != self.outcome).then(|| format!("the outcome is {found}"));
        };
        let Some(state) = sim.find(name).and_then(|who| ActorState::of(sim, who.id())) else {
            return (self.health != Some(0)).then(|| format!("{name} is not in the fight"));
        };
        let tolerance = self.within.map_or(DEFAULT_TOLERANCE, Metres::get);
        let differences = [
            (
                self.at.is_some_and(|at| state.at.distance(Vec2::from(at)) > tolerance),
                format!("at {:.4}", state.at),
            ),
            (self.health.is_some_and(|it| it != state.health), format!("health {}", state.health)),
            (
                self.stagger.is_some_and(|it| it != state.stagger),
                format!("stagger {}", state.stagger),
            ),
            (self.freeze.is_some_and(|it| it != state.freeze), format!("freeze {}", state.freeze)),
            (self.motion.is_some_and(|it| it != state.motion), format!("motion {}", state.motion)),
        ];
        let found: Vec<String> =
            differences.into_iter().filter_map(|(wrong, text)| wrong.then_some(text)).collect();
        (!found.is_empty()).then(|| format!("found {}", found.join(", ")))
    }
}

fn event_names(setup: &Setup) -> Vec<String> {
    let plain =
        What::VARIANTS.iter().filter(|&&name| name != "attack").map(|&name| name.to_owned());
    let attacks = setup.rules.enemies.values().flat_map(|kind| kind.attacks.keys());
    let staged = attacks
        .flat_map(|prefix| Stage::VARIANTS.iter().map(move |stage| format!("{prefix}{stage}")));
    plain.chain(staged).collect()
}

/// Equal, with numbers allowed their rounding.
fn alike(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
        }
        _ => match wanted.as_f64().zip(found.as_f64()) {
            Some((a, b)) => (a - b).abs() <= DEFAULT_TOLERANCE.into(),
            None => wanted == found,
        },
    }
}

/// Watches a run, and says which expectations it failed.
pub struct Verdict<'a> {
    expectations: &'a [Expectation],
    /// For each: how many events matched, and what was wrong on its tick.
    seen: Vec<(u32, Option<String>)>,
}

impl<'a> Verdict<'a> {
    /// A verdict with nothing seen yet.
    pub fn new(expectations: &'a [Expectation]) -> Self {
        Self { expectations, seen: vec![(0, None); expectations.len()] }
    }

    /// Looks at the tick that has just run. Call it for tick 0 too.
    pub fn watch(&mut self, sim: &Sim) {
        for (expected, (count, surprise)) in self.expectations.iter().zip(&mut self.seen) {
            if expected.event.is_some() {
                *count +=
                    sim.events().iter().filter(|event| expected.matches(event, sim)).count() as u32;
            } else if expected.tick == Some(sim.now()) {
                *surprise = expected.surprise(sim);
            }
        }
    }

    /// One line for each expectation that failed, given the end of the run.
    pub fn failures(self, sim: &Sim) -> Vec<String> {
        let judged = self.expectations.iter().zip(self.seen).enumerate();
        let failures = judged.filter_map(|(index, (expected, (count, surprise)))| {
            let Expectation { count: exactly, at_least, at_most, .. } = *expected;
            let least = exactly.or(at_least).unwrap_or(u32::from(at_most.is_none()));
            let allowed = least..=exactly.or(at_most).unwrap_or(u32::MAX);
            let found = match expected.tick {
                Some(tick) if tick > sim.now() => {
                    Some(format!("the run ended on tick {}", sim.now()))
                }
                _ if expected.event.is_some() => {
                    (!allowed.contains(&count)).then(|| format!("found {count}"))
                }
                Some(_) => surprise,
                None => expected.surprise(sim),
            }?;
            Some(format!("expect[{index}] {}: {found}", serde_json::to_string(expected).ok()?))
        });
        failures.collect()
    }
}
