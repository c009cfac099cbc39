//! Judges a run by its scenario's expectations.

use std::fmt::Display;

use glam::Vec2;
use serde_json::Value;

use super::{
    Expectation,
    report::{ActorState, EventLine},
};
use crate::{
    json::unknown,
    sim::{Event, Sim, What, Who},
    tuning::{Name, units::Metres},
};

const DEFAULT_TOLERANCE: f32 = 0.001;

/// Watches a run, and says which expectations it failed.
pub struct Verdict<'a> {
    cases: Vec<Case<'a>>,
}

impl<'a> Verdict<'a> {
    /// A verdict with nothing seen yet.
    pub fn new(expectations: &'a [Expectation]) -> Self {
        let case = |expected: &'a Expectation| Case {
            expected,
            count: 0,
            died: false,
            surprise: None,
            unmet: [&expected.source, &expected.target].into_iter().flatten().collect(),
        };
        Self { cases: expectations.iter().map(case).collect() }
    }

    /// Looks at the tick that has just run. Call it for tick 0 too.
    pub fn watch(&mut self, sim: &Sim) {
        self.cases.iter_mut().for_each(|case| case.watch(sim));
    }

    /// One line for each expectation that failed, given the end of the run.
    pub fn failures(self, sim: &Sim) -> Vec<String> {
        let line = |(index, case): (usize, Case)| {
            let written = serde_json::to_string(case.expected).unwrap_or_default();
            Some(format!("expect[{index}] {written}: {}", case.failure(sim)?))
        };
        self.cases.into_iter().enumerate().filter_map(line).collect()
    }
}

/// One expectation, and the evidence so far.
struct Case<'a> {
    expected: &'a Expectation,
    /// How many events have matched.
    count: u32,
    /// Whether its actor has died, as against never having been there.
    died: bool,
    /// What has already turned out wrong.
    surprise: Option<String>,
    /// The actors whose events it counts, and who have yet to be in the fight.
    unmet: Vec<&'a Name>,
}

impl Case<'_> {
    fn watch(&mut self, sim: &Sim) {
        let Expectation { tick, event: name, source, target, who, .. } = self.expected;
        let is = |wanted: &Option<Name>, found: Option<Who>| {
            wanted.is_none() || *wanted == found.map(|it| sim.name(it))
        };
        let Some(name) = name else {
            let death = |it: &Event| matches!(it.what, What::Death { .. }) && is(who, it.target);
            self.died |= sim.events().iter().any(death);
            if *tick == Some(sim.now()) {
                self.surprise = self.state_surprise(sim);
            }
            return;
        };
        // One that comes and dies on the same tick is only in the events.
        let arrives = |name: &Name| {
            let spawns = sim.events().iter().filter(|event| event.what == What::Spawn);
            spawns.filter_map(|event| event.target).any(|who| sim.name(who) == *name)
        };
        self.unmet.retain(|name| sim.find(name).is_none() && !arrives(name));
        for event in sim.events().iter().filter(|it| tick.is_none_or(|tick| tick == it.tick)) {
            if **name == event.what.name() && is(source, event.source) && is(target, event.target) {
                self.count += u32::from(self.has_the_values(event, sim));
            }
        }
    }

    fn has_the_values(&mut self, event: &Event, sim: &Sim) -> bool {
        let wanted = &self.expected.with;
        if wanted.is_empty() {
            return true;
        }
        let line = serde_json::to_value(EventLine::new(event, sim)).unwrap_or_default();
        // A misspelt key would otherwise pass every `"count": 0`. Only pickups vary in their keys.
        if let Some(key) = wanted.keys().find(|&key| line.get(key).is_none())
            && let Value::Object(known) = &line
            && !matches!(event.what, What::Pickup { .. })
        {
            self.surprise = Some(unknown("key", key, known.keys()));
        }
        wanted.iter().all(|(key, wanted)| alike(wanted, &line[key]))
    }

    /// What is so now, where that is not what was expected.
    fn state_surprise(&self, sim: &Sim) -> Option<String> {
        let expected = self.expected;
        let Some(name) = &expected.who else {
            let found = sim.outcome().map_or("none".to_owned(), |outcome| outcome.to_string());
            return (sim.outcome() != expected.outcome).then(|| format!("the outcome is {found}"));
        };
        let Some(state) = sim.find(name).and_then(|who| ActorState::of(sim, who.id())) else {
            let as_expected = expected.health == Some(0) && !expected.needs_a_body();
            return match self.died {
                true => (!as_expected).then(|| format!("{name} is dead")),
                false => Some(format!("{name} has not been in the fight")),
            };
        };
        let tolerance = expected.within.map_or(DEFAULT_TOLERANCE, Metres::get);
        let elsewhere = expected.at.filter(|&at| state.at.distance(Vec2::from(at)) > tolerance);
        let found = [
            elsewhere.map(|_| format!("at {:.4}", state.at)),
            unlike("health", expected.health, state.health),
            unlike("stagger", expected.stagger, state.stagger),
            unlike("freeze", expected.freeze, state.freeze),
            unlike("motion", expected.motion, state.motion),
        ];
        let found: Vec<String> = found.into_iter().flatten().collect();
        (!found.is_empty()).then(|| format!("found {}", found.join(", ")))
    }

    fn failure(self, sim: &Sim) -> Option<String> {
        let Expectation { tick, count, at_least, at_most, .. } = *self.expected;
        let least = count.or(at_least).unwrap_or(u32::from(at_most.is_none()));
        let allowed = least..=count.or(at_most).unwrap_or(u32::MAX);
        let miscount = (!allowed.contains(&self.count)).then(|| format!("found {}", self.count));
        match tick {
            Some(tick) if tick > sim.now() => Some(format!("the run ended on tick {}", sim.now())),
            _ if self.expected.event.is_some() => {
                let absent = self.unmet.first().map(|it| format!("{it} has not been in the fight"));
                self.surprise.or(absent).or(miscount)
            }
            Some(_) => self.surprise,
            None => self.state_surprise(sim),
        }
    }
}

fn unlike<T: PartialEq + Display>(what: &str, wanted: Option<T>, found: T) -> Option<String> {
    wanted.filter(|wanted| *wanted != found).map(|_| format!("{what} {found}"))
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
