//! Plays a scene written as JSON, with the invariants on, and keeps all that happened.

use std::{collections::BTreeMap, sync::Arc};

use agon::{
    lab::Pilot,
    scenario::{
        Fight, Loader, Scenario,
        report::{ActorState, EventLine, StateLine},
    },
    sim::{Sim, Threat},
};
pub use glam::{Vec2, vec2};
pub use serde_json::{Value, json};

use crate::invariants::Invariants;

/// Kinds with round numbers, so that the scenes outlive any rebalancing of the shipped ones.
/// All have a radius of 0.4, and so touch the player from 0.75 m.
fn base() -> Value {
    let kind = |mut extra: Value| {
        json_patch::merge(
            &mut extra,
            &json!({"health": 1000, "radius": 0.4, "mass": 1, "speed": 2}),
        );
        extra
    };
    let weapon = json!({"name": "Test", "damage": 10, "windup": 0.5});
    json!({"ticks": 200, "tuning": {"enemies": {
        "dummy": kind(json!({})),
        "toucher": kind(json!({"touch": {"knockback": 0, "interval": 1}})),
        "brute": kind(json!({"attacks": {"meleeAttack":
            {"kind": "melee", "weapon": weapon, "range": 2, "cooldown": 1}}})),
        "archer": kind(json!({"attacks": {"rangedAttack":
            {"kind": "ranged", "weapon": weapon, "range": 8, "cooldown": 2,
             "path": "aimed", "speed": 6}}})),
        // It rushes 0.1 m a tick, for 6 m.
        "ram": kind(json!({"charge": {"windup": 0.5, "rush": 1, "cooldown": 1,
            "speed_multiplier": 3, "knockback": 0}})),
    }}})
}

/// `scene` with a merge patch on it.
pub fn patched(mut scene: Value, patch: Value) -> Value {
    json_patch::merge(&mut scene, &patch);
    scene
}

pub fn try_load(scene: Value) -> Result<Arc<Scenario>, String> {
    let text = patched(base(), scene).to_string();
    Loader::default().parse("scene", text.as_bytes()).map_err(|error| error.to_string())
}

pub fn play(scene: Value) -> Run {
    Run::of(try_load(scene).unwrap())
}

/// The names of the kinds that ship.
pub fn roster() -> Vec<String> {
    Loader::default().rules().unwrap().enemies.keys().map(|name| name.to_string()).collect()
}

/// An enemy with no AI.
pub fn still(id: &str, kind: &str, at: impl Into<Vec2>) -> Value {
    patched(hunter(id, kind, at), json!({"ai": false}))
}

/// An enemy with its AI.
pub fn hunter(id: &str, kind: &str, at: impl Into<Vec2>) -> Value {
    json!({"id": id, "kind": kind, "at": at.into()})
}

pub fn press(tick: u32, button: &str) -> Value {
    json!({"tick": tick, "do": button})
}

pub fn walk(tick: u32, dir: impl Into<Vec2>) -> Value {
    json!({"tick": tick, "do": "move", "dir": dir.into()})
}

pub fn trigger(tick: u32, who: &str, attack: &str) -> Value {
    json!({"tick": tick, "do": "trigger", "who": who, "attack": attack})
}

pub fn teleport(tick: u32, who: &str, to: impl Into<Vec2>) -> Value {
    json!({"tick": tick, "do": "teleport", "who": who, "to": to.into()})
}

pub fn freeze(tick: u32, who: &str, seconds: f64) -> Value {
    json!({"tick": tick, "do": "freeze", "who": who, "seconds": seconds})
}

pub fn stagger(tick: u32, who: &str, seconds: f64) -> Value {
    json!({"tick": tick, "do": "stagger", "who": who, "seconds": seconds})
}

pub fn kill(tick: u32, who: &str) -> Value {
    json!({"tick": tick, "do": "kill", "who": who})
}

/// A step, repeated.
pub fn every(ticks: u32, step: Value) -> Value {
    patched(step, json!({"every": ticks}))
}

#[track_caller]
pub fn assert_near(found: Vec2, wanted: impl Into<Vec2>) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) <= 0.001, "found {found}, expected {wanted} within 1 mm");
}

/// A finished scene.
pub struct Run {
    pub sim: Sim,
    events: Vec<Value>,
    /// By tick, from 0.
    states: Vec<StateLine>,
    /// The last warning of the oldest enemy, on each tick that it shows one.
    pub warnings: BTreeMap<u32, Threat>,
}

impl Run {
    pub fn of(scenario: Arc<Scenario>) -> Self {
        let (mut pilot, mut invariants) = (Pilot::of(&scenario), Invariants::default());
        let mut fight = Fight::new(scenario.clone());
        let (mut events, mut states) = (Vec::new(), vec![StateLine::new(&fight.sim)]);
        let mut warnings = BTreeMap::new();
        for tick in 1..=scenario.ticks().0 {
            fight.step(&pilot.inputs(&fight.sim));
            let sim = &fight.sim;
            invariants.check(sim).unwrap();
            events.extend(sim.events().iter().map(|event| json!(EventLine::new(event, sim))));
            states.push(StateLine::new(sim));
            let oldest = sim.enemy_ids().next();
            let warning = oldest.and_then(|id| sim.enemy(id, |enemy| sim.warnings(enemy).pop())?);
            warnings.extend(warning.map(|it| (tick, it.threat)));
        }
        Self { sim: fight.sim, events, states, warnings }
    }

    /// The events with a name, as `agon sim --json` prints them.
    pub fn events(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["event"] == name)
    }

    /// The ticks of the events with a name.
    pub fn ticks(&self, name: &str) -> Vec<u32> {
        self.events(name).map(|event| event["tick"].as_u64().unwrap() as u32).collect()
    }

    pub fn count(&self, name: &str) -> usize {
        self.events(name).count()
    }

    /// One field of each of the events with a name.
    pub fn fields(&self, name: &str, field: &str) -> Vec<Value> {
        self.events(name).map(|event| event[field].clone()).collect()
    }

    /// The direction of the first push.
    pub fn push(&self) -> Vec2 {
        serde_json::from_value(self.fields("knockback", "direction").remove(0)).unwrap()
    }

    /// Every event, as `31 meleeAttackWhiff outOfRange`, joined by commas.
    pub fn log(&self) -> String {
        let line = |event: &Value| {
            let words = ["event", "reason", "by"].into_iter().filter_map(|key| event[key].as_str());
            format!("{} {}", event["tick"], words.collect::<Vec<_>>().join(" "))
        };
        self.events.iter().map(line).collect::<Vec<_>>().join(", ")
    }

    /// An actor on each tick that it lived, from 0.
    pub fn track(&self, who: &str) -> Vec<ActorState> {
        let find = |line: &StateLine| line.actors().iter().find(|it| &*it.0 == who).map(|it| it.1);
        self.states.iter().filter_map(find).collect()
    }

    pub fn state(&self, who: &str, tick: u32) -> ActorState {
        self.track(who)[tick as usize]
    }

    pub fn last(&self, who: &str) -> ActorState {
        *self.track(who).last().unwrap()
    }

    /// The distance between two actors' centres on each tick, from 0.
    pub fn distances(&self, one: &str, other: &str) -> Vec<f32> {
        self.track(one).iter().zip(self.track(other)).map(|(a, b)| a.at.distance(b.at)).collect()
    }

    /// What owned an enemy from a tick on, as `stagger 15, freeze 6, steer`.
    pub fn motions(&self, who: &str, from: u32) -> String {
        let track = self.track(who);
        let spells = track[from as usize..].chunk_by(|a, b| a.motion == b.motion);
        let text: Vec<String> = spells.map(|it| format!("{} {}", it[0].motion, it.len())).collect();
        text.join(", ").trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').to_owned()
    }
}
