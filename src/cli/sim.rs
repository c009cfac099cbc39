//! `agon sim`.

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{Context, Failure, note, output::Output};
use crate::{
    lab::{Pilot, Tally, prose},
    scenario::{
        Fight, Tape, Verdict,
        report::{EndLine, EventLine, StateLine},
    },
    sim::{MAX_TICKS, Sim},
};

/// A summary lists this many actors.
const LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name
    scenario: String,
    /// How many ticks to run, at 60 a second [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TICKS.0)))]
    ticks: Option<u32>,
    /// Print JSON Lines: each event, the last state, then the outcome and hash
    #[arg(long)]
    json: bool,
    /// Print the state after every tick
    #[arg(long)]
    trace: bool,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record replace an existing file
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let scenario = loader.open(&args.scenario)?;
    let record =
        args.record.as_deref().map(|path| Output::claim(path, args.force, None)).transpose()?;
    let ticks = args.ticks.unwrap_or(scenario.ticks().0);
    let (mut fight, mut pilot) = (Fight::new(scenario.clone()), Pilot::of(&scenario));
    let (mut tape, mut tally, mut departure) = (Tape::default(), Tally::default(), None);
    let mut verdict = Verdict::new(&scenario.file.expect);
    let mut printed = Ok(());
    loop {
        let sim = &fight.sim;
        verdict.watch(sim);
        tally.add(sim.events(), sim.rules());
        if departure.is_none() && scenario.tape.as_ref().is_some_and(|tape| tape.departs_from(sim))
        {
            departure = Some(sim.now());
        }
        let last = sim.now().0 == ticks;
        printed = printed.and_then(|()| print_tick(sim, &args, last, out));
        // A closed pipe ends the run, unless there is still a replay to write.
        if last || (printed.is_err() && record.is_none()) {
            break;
        }
        let inputs = pilot.inputs(sim);
        fight.step(&inputs);
        if record.is_some() {
            tape.write_inputs(fight.sim.now(), &inputs);
            tape.write_hash(&fight.sim);
        }
    }
    if let Some(record) = record {
        record.write(tape.replay_text(&scenario))?;
    }
    printed?;
    if args.json {
        line(&EndLine::new(&fight.sim), out)
    } else {
        print_summary(&fight.sim, &tally, out)
    }?;
    out.flush()?;

    let mut failures = verdict.failures(&fight.sim);
    if failures.is_empty() && !scenario.file.expect.is_empty() {
        note(format_args!("All {} expectations hold.", scenario.file.expect.len()));
    }
    match (departure, &scenario.tape) {
        (Some(tick), _) => failures.push(format!(
            "the replay departs from its recording at tick {tick}: the rules, tuning or inputs differ from those that recorded it"
        )),
        (None, Some(tape)) => note(format_args!("The replay matches its hashes through tick {}.", tape.end().0.min(ticks))),
        (None, None) => {}
    }
    if failures.is_empty() {
        Ok(())
    } else {
        Err(Failure::Failed(format!("{}: {}", args.scenario, failures.join("\n  "))))
    }
}

fn line(value: &impl Serialize, out: &mut dyn Write) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

fn print_tick(sim: &Sim, args: &Args, last: bool, out: &mut dyn Write) -> std::io::Result<()> {
    for event in sim.events() {
        if args.json {
            line(&EventLine::new(event, sim), out)?;
        } else {
            let (name, parties) = (event.what.name(), prose::parties(event, sim));
            let text =
                format!("{:>6}  {name:<22} {parties:<28} {}", event.tick, prose::details(event));
            writeln!(out, "{}", text.trim_end())?;
        }
    }
    match (args.json, args.trace) {
        (true, _) if args.trace || last => line(&StateLine::new(sim), out),
        (false, true) => print_actors(sim, usize::MAX, &format!("{:>6}  ", sim.now()), out),
        _ => Ok(()),
    }
}

fn print_actors(sim: &Sim, most: usize, indent: &str, out: &mut dyn Write) -> std::io::Result<()> {
    let state = StateLine::new(sim);
    for (name, it) in state.actors().iter().take(most) {
        writeln!(
            out,
            "{indent}{name:<18} at {:>8.3}, {:>8.3}   health {:<5} {:<8} stagger {:<3} freeze {}",
            it.at.x, it.at.y, it.health, it.motion, it.stagger, it.freeze
        )?;
    }
    match state.actors().len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "{indent}and {more} more"),
    }
}

fn print_summary(sim: &Sim, tally: &Tally, out: &mut dyn Write) -> std::io::Result<()> {
    let outcome = sim
        .outcome()
        .zip(tally.decided)
        .map_or("no outcome".to_owned(), |(it, tick)| format!("{it} on tick {tick}"));
    writeln!(
        out,
        "\n{} ticks ({:.2} s): {outcome}. Hash {}",
        sim.now(),
        sim.now().seconds(),
        sim.hash()
    )?;
    for (label, total, sources) in
        [("dealt", tally.total_dealt(), &tally.dealt), ("taken", tally.total_taken(), &tally.taken)]
    {
        let parts: Vec<String> =
            sources.iter().map(|(source, amount)| format!("{source} {amount}")).collect();
        let by_source =
            if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
        writeln!(out, "Damage {label}: {total}{by_source}")?;
    }
    writeln!(out, "Kills: {}", tally.kills)?;
    print_actors(sim, LISTED, "  ", out)
}
