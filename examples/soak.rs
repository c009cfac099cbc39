//! Plays a bot against every kind in every built-in arena, with the tests' invariants on, and
//! checks that neither entities nor memory pile up.
//!
//! `cargo run --release --example soak [TICKS]`; a million ticks by default.

#[path = "../tests/rules/invariants.rs"]
mod invariants;

use std::{alloc::System, error::Error, sync::Arc};

use agon::{
    lab::Pilot,
    scenario::{BUILT_IN, BotSpec, Fight, Loader, Scenario},
    sim::{Command, Dice, Sim, Terrain, What},
    tuning::Name,
};
use cap::Cap;
use glam::Vec2;
use invariants::Invariants;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The dead are replaced, so that this many enemies are always in the fight.
const ENEMIES: usize = 8;
/// By how much a fight's second half may exceed its first, beside a few entities or bytes.
const GROWTH: f64 = 1.25;

/// The most that a stretch of a fight held.
#[derive(Clone, Copy, Debug, Default)]
struct Peak {
    entities: u32,
    bytes: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let total: u32 = std::env::args().nth(1).map_or(Ok(1_000_000), |ticks| ticks.parse())?;
    let stages = stages()?;
    let ticks = total.div_ceil(stages.len() as u32);
    println!("{:20} {:>8} {:>6} {:>11} {:>13}", "arena", "ticks", "kills", "entities", "heap, kB");
    for stage in &stages {
        let (kills, [first, second]) =
            soak(stage, ticks).map_err(|fault| format!("{}: {fault}", stage.name))?;
        let entities = format!("{} → {}", first.entities, second.entities);
        let heap = format!("{} → {}", first.bytes / 1000, second.bytes / 1000);
        println!("{:20} {ticks:8} {kills:6} {entities:>11} {heap:>13}", stage.name);
        // Drops lie until they are picked up or the floor is full, which a short run may not reach.
        let drops = stage.setup.rules.combat.drops.most.get();
        if second.entities > first.entities + drops
            || second.bytes as f64 > GROWTH * first.bytes as f64 + 16_000.0
        {
            return Err(format!("{}: it grows", stage.name).into());
        }
    }
    println!("{} ticks: no violation, no growth", ticks as usize * stages.len());
    Ok(())
}

/// Each different arena of the built-in scenarios and their waves, empty but for a tough bot.
fn stages() -> Result<Vec<Arc<Scenario>>, Box<dyn Error>> {
    let loader =
        Loader { settings: vec!["player.health=1000000000".parse()?], ..Loader::default() };
    let blank = loader.parse("soak", br#"{"player": {"upgraded": true}}"#)?;
    let mut stages: Vec<Arc<Scenario>> = Vec::new();
    for &(name, _) in BUILT_IN {
        let setup = &loader.built_in(name)?.setup;
        let later = setup.waves.iter().filter_map(|wave| wave.arena.clone());
        for (terrain, start) in [(setup.terrain.clone(), setup.player.at)].into_iter().chain(later)
        {
            if stages.iter().all(|known| known.setup.terrain != terrain) {
                let mut stage = Scenario { name: name.to_owned(), ..Scenario::clone(&blank) };
                (stage.setup.terrain, stage.setup.player.at) = (terrain, start);
                Arc::make_mut(&mut stage.file).bot = Some(BotSpec::default());
                stages.push(stage.into());
            }
        }
    }
    Ok(stages)
}

/// Plays one unbroken fight. Gives the kills, and the peaks of its two halves.
fn soak(stage: &Arc<Scenario>, ticks: u32) -> Result<(usize, [Peak; 2]), String> {
    let kinds: Vec<Name> = stage.setup.rules.enemies.keys().cloned().collect();
    let (mut kinds, mut rng) = (kinds.iter().cycle(), Dice::new(1));
    let (mut kills, mut peaks, before) = (0, [Peak::default(); 2], HEAP.allocated());
    let (mut fight, mut pilot) = (Fight::new(stage.clone()), Pilot::of(stage));
    let mut invariants = Invariants::default();
    for tick in 0..ticks {
        let mut inputs = pilot.inputs(&fight.sim);
        for kind in kinds.by_ref().take(ENEMIES.saturating_sub(fight.sim.enemy_ids().len())) {
            let at = anywhere(fight.sim.terrain(), &mut rng);
            inputs.push(Command::Spawn { kind: kind.clone(), at, ai: true });
        }
        fight.step(&inputs);
        invariants.check(&fight.sim)?;
        kills += deaths(&fight.sim);
        let peak = &mut peaks[usize::from(tick >= ticks / 2)];
        peak.entities = peak.entities.max(fight.sim.world().len());
        peak.bytes = peak.bytes.max(HEAP.allocated().saturating_sub(before));
    }
    Ok((kills, peaks))
}

fn anywhere(terrain: &Terrain, rng: &mut Dice) -> Vec2 {
    terrain.bounds().min + terrain.bounds().size() * Vec2::new(rng.roll(), rng.roll())
}

fn deaths(sim: &Sim) -> usize {
    sim.events().iter().filter(|event| matches!(event.what, What::Death { .. })).count()
}
