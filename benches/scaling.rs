//! How a tick's time and memory grow with the crowd, and what recording and seeking cost.
//!
//! `cargo bench --bench scaling [-- mixed 1000]`

mod common;

use std::{alloc::System, sync::Arc};

use agon::{
    app::host::native::stopwatch,
    lab::{TickTimes, Timeline},
    scenario::{Fight, Loader, Scenario},
    sim::{Projectile, Tick},
};
use cap::Cap;
use common::REPEATS;
use serde_json::{Value, json};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const SEEKS: u32 = 8;

/// Every kind, among pillars and lava, round a player who walks and swings. One in four is an
/// archer whose slow shots cross the arena, so the shots in flight grow with the crowd. Nobody
/// dies, and the boxes grow with the crowd too, to 196 of the 512 that an arena may have.
fn mixed(count: usize) -> Value {
    let side = (count as f32).sqrt() * 2.6;
    let rows = ((count as f32).sqrt() / 14.0).round() as usize * 2;
    let (mut walls, mut hazards) = (Vec::new(), Vec::new());
    for (row, column) in (0..rows * rows).map(|index| (index / rows, index % rows)) {
        let [x, y] = [column, row].map(|it| ((it as f32 + 0.5) / rows as f32 - 0.5) * side * 0.9);
        match (row + column) % 2 {
            0 => walls.push([x - 0.6, y - 0.6, x + 0.6, y + 0.6]),
            _ => hazards.push([x - 1.5, y - 0.75, x + 1.5, y + 0.75]),
        }
    }
    let rules = Loader::default().rules().unwrap();
    let mut mix: Vec<&str> = rules.enemies.keys().map(|name| &**name).collect();
    let mut kinds: Value = mix.iter().map(|&name| (name, json!({"health": 1e9}))).collect();
    kinds["sniper"] = json!({"health": 1e9, "radius": 0.4, "mass": 0.5, "speed": 2, "attacks": {
        "rangedAttack": {"kind": "ranged", "weapon": "bow", "range": side, "cooldown": 1,
                         "path": "aimed", "speed": side / 8.0}}});
    mix.extend(["sniper"; 3]);
    let mut script = vec![json!({"tick": 1, "do": "attack", "every": 30})];
    for (leg, dir) in [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().enumerate() {
        script.push(json!({"tick": 1 + 40 * leg, "do": "move", "dir": dir, "every": 160}));
    }
    json!({"ticks": 1200, "script": script, "tuning": {"player": {"health": 1e9}, "enemies": kinds,
           "combat": {"ai": {"attackers": 0}}},
        "arena": {"size": [side, side], "walls": walls, "hazards": hazards},
        "spawns": [{"kind": "sniper", "mix": mix, "at": [0, 0], "count": count, "spacing": 2}]})
}

/// Small discs, with one of twenty times their radius among them and one far away.
fn uneven(count: usize) -> Value {
    let body = |radius| json!({"health": 20, "radius": radius, "mass": 1, "speed": 2.5});
    json!({"tuning": {"enemies": {"small": body(0.25), "giant": body(5.0)}},
        "arena": {"size": [1000, 1000]},
        "spawns": [{"kind": "small", "at": [0, 0], "count": count - 2, "spacing": 0.8},
                   {"kind": "giant", "at": [15, 0]}, {"kind": "small", "at": [490, 490]}]})
}

fn scenario(crowd: &str, count: usize) -> Arc<Scenario> {
    let loader = Loader::default();
    let parse = |scene: Value| loader.parse(crowd, scene.to_string().as_bytes());
    let loaded = match crowd {
        "mixed" => parse(mixed(count)),
        "uneven" => parse(uneven(count)),
        _ => loader.built_in(&format!("{crowd}-{count}")),
    };
    loaded.unwrap()
}

/// What is measured of one fight.
#[derive(Default)]
struct Sample {
    plain: TickTimes,
    recorded: TickTimes,
    seeks: TickTimes,
    snapshot_ticks: Vec<usize>,
    bytes: usize,
    shots: usize,
    longest_seek: u64,
}

impl Sample {
    /// The last repeat's heap is the one reported, by when `plain` no longer grows.
    fn play(&mut self, scenario: &Arc<Scenario>) {
        let (ticks, before) = (scenario.ticks().0 as usize, HEAP.allocated());
        let mut fight = Fight::new(scenario.clone());
        (0..ticks).for_each(|tick| self.plain.take(tick, stopwatch, || fight.step(&[])));
        self.bytes = HEAP.allocated() - before;
        self.shots = fight.sim.world().query::<&Projectile>().iter().len();
    }

    fn record(&mut self, scenario: &Arc<Scenario>) {
        let (ticks, mut timeline) = (scenario.ticks().0, Timeline::new(scenario.clone()));
        self.snapshot_ticks.clear();
        for tick in 0..ticks as usize {
            let held = timeline.snapshot_bytes();
            self.recorded.take(tick, stopwatch, || timeline.record(&[]));
            self.snapshot_ticks.extend((timeline.snapshot_bytes() != held).then_some(tick));
        }
        // Backward, so that each starts from a snapshot. The first is as far from one as any.
        for seek in 0..SEEKS {
            let (work, to) = (timeline.work(), Tick(ticks - 1 - seek * 30));
            self.seeks.take(seek as usize, stopwatch, || timeline.seek(to));
            self.longest_seek = self.longest_seek.max(timeline.work() - work);
        }
    }

    /// The slowest of the ticks that took a snapshot, in the half of the fight that is timed.
    fn snapshot_tick(&self) -> f64 {
        let timed = self.snapshot_ticks.iter().filter(|&&tick| tick >= self.recorded.0.len() / 2);
        timed.map(|&tick| self.recorded.0[tick]).fold(0.0, f64::max)
    }
}

fn main() {
    println!(
        "| Crowd | Enemies | Shots | Tick, ms | Heap, kB | Recorded, ms | p99 | Snapshot | Seek |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for crowd in ["horde", "mixed", "uneven"] {
        let counts = [100, 1000, 10_000].into_iter();
        let mut rows: Vec<_> = (counts.filter(|count| common::wanted(&format!("{crowd} {count}"))))
            .map(|count| (count, scenario(crowd, count), Sample::default()))
            .collect();
        for _ in 0..REPEATS {
            for (_, scenario, sample) in &mut rows {
                sample.play(scenario);
                sample.record(scenario);
            }
        }
        let mut before: Option<[f64; 2]> = None;
        for (count, _, sample) in &rows {
            let now @ [time, heap] = [sample.plain.percentile(50), sample.bytes as f64 / 1000.0];
            let growth =
                |of: usize| before.map_or("".into(), |it| format!(" ({:.1}×)", now[of] / it[of]));
            let median = sample.recorded.percentile(50);
            let cells = [
                format!("{crowd} | {count} | {}", sample.shots),
                format!("{time:.4}{} | {heap:.0}{}", growth(0), growth(1)),
                format!("{median:.4} | {:.1}×", sample.recorded.percentile(99) / median),
                format!("{:.1}×", sample.snapshot_tick() / median),
                format!(
                    "{:.1} ms, {} ticks",
                    sample.seeks.0.iter().copied().fold(0.0, f64::max),
                    sample.longest_seek
                ),
            ];
            println!("| {} |", cells.join(" | "));
            before = Some(now);
        }
    }
}
