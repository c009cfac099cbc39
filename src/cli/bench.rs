//! `agon bench`.

use serde::Serialize;

use super::{Context, Failure, open};
use crate::{app::host::native::stopwatch, json::Error, lab::Timing, tuning::Ticks};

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
    mean_ms: f64,
    median_ms: f64,
    p99_ms: f64,
    max_ms: f64,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let scenario = open(&loader, &args.scenario)?;
    if scenario.ticks() == Ticks::ZERO {
        Err(Error::whole(&args.scenario, "`ticks` is 0, so there is nothing to time"))?;
    }
    let time = if args.recording { Timing::with_recording } else { Timing::of_rules };
    let Timing { times, enemies } = time(&scenario, stopwatch);
    let report = Report {
        scenario: args.scenario,
        enemies,
        ticks_timed: times.settled().len(),
        mean_ms: times.mean(),
        median_ms: times.percentile(50),
        p99_ms: times.percentile(99),
        max_ms: times.percentile(100),
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        let Report { scenario, enemies, ticks_timed, mean_ms, median_ms, p99_ms, max_ms } = report;
        writeln!(out, "{scenario}: {enemies} enemies, the last {ticks_timed} ticks timed")?;
        writeln!(out, "median_ms {median_ms:.4}\np99_ms    {p99_ms:.4}\nmax_ms    {max_ms:.4}")?;
        writeln!(out, "mean_ms   {mean_ms:.4}")?;
    }
    Ok(())
}
