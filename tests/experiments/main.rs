//! The bot, the balance that it measures, and advice on tuning.

mod advice;
mod balance;
mod bot;
mod intervals;
mod solve;

use std::sync::Arc;

use agon::{
    lab::Pilot,
    scenario::{Fight, Loader, Scenario},
    sim::{Command, Sim},
};
use serde_json::Value;

fn scene(json: Value) -> Arc<Scenario> {
    Loader::default().parse("scene", json.to_string().as_bytes()).unwrap()
}

/// Plays a whole scenario, showing each tick and its pilot's inputs to `watch`.
fn play(scenario: &Arc<Scenario>, mut watch: impl FnMut(&Sim, Vec<Command>)) {
    let (mut fight, mut pilot) = (Fight::new(scenario.clone()), Pilot::of(scenario));
    for _ in 0..scenario.ticks().0 {
        let inputs = pilot.inputs(&fight.sim);
        fight.step(&inputs);
        watch(&fight.sim, inputs);
    }
}
