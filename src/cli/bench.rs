//! `agon bench`.

use std::time::Instant;

use serde::Serialize;

use super::{Context, Failure};
use crate::{
    json::Error,
    lab::{Pilot, Timeline},
    scenario::Fight,
};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name such as horde-1000
    scenario: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Time the lab's recording too: hashes, the journal and snapshots
    #[arg(long)]
    recording: bool,
}

#[derive(Serialize)]
struct Report {
    scenario: String,
    enemies: usize,
    ticks_timed: usize,
    median_ms: f64,
    p99_ms: f64,
    max_ms: f64,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let scenario = loader.open(&args.scenario)?;
    let ticks = scenario.ticks().0 as usize;
    if ticks == 0 {
        return Err(
            Error::whole(&args.scenario, "`ticks` is 0, so there is nothing to time").into()
        );
    }
    let mut pilot = Pilot::of(&scenario);
    let (mut fight, mut timeline) = (Fight::new(scenario.clone()), Timeline::new(scenario));
    let mut times = Vec::with_capacity(ticks);
    for _ in 0..ticks {
        let inputs = pilot.inputs(if args.recording { timeline.sim() } else { &fight.sim });
        let start = Instant::now();
        if args.recording {
            timeline.record(&inputs)
        } else {
            fight.step(&inputs)
        }
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let timed = &mut times[ticks / 2..];
    timed.sort_by(f64::total_cmp);
    let percentile = |share: usize| timed[(timed.len() * share).div_ceil(100) - 1];
    let report = Report {
        scenario: args.scenario,
        enemies: if args.recording { timeline.sim() } else { &fight.sim }.enemy_ids().len(),
        ticks_timed: timed.len(),
        median_ms: percentile(50),
        p99_ms: percentile(99),
        max_ms: percentile(100),
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        let Report { scenario, enemies, ticks_timed, median_ms, p99_ms, max_ms } = report;
        writeln!(out, "{scenario}: {enemies} enemies, the last {ticks_timed} ticks timed")?;
        writeln!(out, "median_ms {median_ms:.4}\np99_ms    {p99_ms:.4}\nmax_ms    {max_ms:.4}")?;
    }
    Ok(())
}
