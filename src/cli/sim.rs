//! `agon sim`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use super::{
    Context, Failure, experiment::BotFlags, note, open, output::Output, print_json, tick_number,
};
use crate::{
    json::{self, Error},
    lab::{Pilot, Tally, prose},
    scenario::{
        Attempt, AttemptNumber, Fight, MAX_INPUTS, Scenario, Tape, Verdict,
        report::{EndLine, EventLine, StateLine},
    },
    sim::{Sim, Tick},
};

/// A summary lists this many actors.
const LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name
    scenario: String,
    /// How many ticks to run, at 60 a second [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = tick_number())]
    ticks: Option<u32>,
    /// Print JSON Lines: each event, the last state, then the outcome and hash
    #[arg(long)]
    json: bool,
    /// Print the state after every tick
    #[arg(long)]
    trace: bool,
    /// Of a replay, play this attempt instead of the last
    #[arg(long, value_name = "N")]
    attempt: Option<u32>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record replace an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    bot: BotFlags,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let mut scenario = open(&loader, &args.scenario)?;
    if let Some(number) = args.attempt.map(AttemptNumber) {
        scenario = attempt_of(&scenario, number)?;
    }
    let by_bot = args.bot.apply(&scenario, &args.scenario)?.map(Arc::new);
    let to_the_outcome = by_bot.is_some() && args.ticks.is_none();
    let scenario = by_bot.unwrap_or(scenario);
    let record = args
        .record
        .as_deref()
        .map(|path| Output::claim(path, args.force, |_| false))
        .transpose()?;
    let length = if to_the_outcome { Scenario::LONG_RUN } else { scenario.ticks() };
    let mut end = Tick(args.ticks.unwrap_or(length.0));
    // A closed pipe ends the run, unless a file or the exit code still depends on the rest of it.
    let must_finish =
        record.is_some() || scenario.tape.is_some() || !scenario.file.expect.is_empty();
    let mut run = Run::new(&scenario, record.is_some());
    let mut printed = print_tick(&run.fight.sim, &args, end, out);
    while run.fight.sim.now() < end && (printed.is_ok() || must_finish) {
        run.step();
        if to_the_outcome && run.fight.sim.outcome().is_some() {
            end = run.fight.sim.now();
        }
        printed = printed.and_then(|()| print_tick(&run.fight.sim, &args, end, out));
    }
    if let Some((file, tape)) = record.zip(run.tape.as_ref()) {
        let attempt = Attempt::new(AttemptNumber::default(), scenario.clone(), tape.clone());
        file.write(json::pretty(&attempt.replay(&[])))?;
        if tape.end() < end {
            let last = tape.end();
            note(format_args!("The replay ends on tick {last}: one holds {MAX_INPUTS} inputs."));
        }
    }
    let sim = &run.fight.sim;
    let printed = printed.and_then(|()| {
        if args.json {
            print_json(&EndLine::new(sim), out)
        } else {
            print_summary(sim, &run.tally, out)
        }?;
        out.flush()
    });

    run.ignored.iter().for_each(|first| note(format_args!("warning: {first}")));
    let mut failures = run.verdict.failures(sim);
    failures.extend(run.departure.map(|tick| {
        format!(
            "the replay departs from its recording at tick {tick}: the rules, tuning or inputs \
             differ from those that recorded it"
        )
    }));
    let earlier = scenario.attempts.split_last().map_or(&[][..], |(_, earlier)| earlier);
    failures.extend(earlier.iter().filter_map(|attempt| {
        let tick = attempt.departure()?;
        Some(format!("attempt {} departs from its recording at tick {tick}", attempt.number))
    }));
    if !failures.is_empty() {
        return Err(Failure::Failed(format!("{}: {}", args.scenario, failures.join("\n  "))));
    }
    printed?;
    match scenario.file.expect.len() {
        0 => {}
        1 => note("The expectation holds."),
        count => note(format_args!("All {count} expectations hold.")),
    }
    if let Some(tape) = &scenario.tape {
        note(format_args!("The replay matches its hashes through tick {}.", tape.end().min(end)));
    }
    if !earlier.is_empty() {
        let count = json::counted(earlier.len(), "earlier attempt");
        note(format_args!("So it does in {count}, which --attempt prints."));
    }
    Ok(())
}

/// One attempt of a replay, as a replay of its own.
fn attempt_of(replay: &Scenario, number: AttemptNumber) -> Result<Arc<Scenario>, Error> {
    let Some(attempt) = replay.attempts.iter().find(|it| it.number == number) else {
        let known = replay.attempts.iter().map(|it| it.number.to_string());
        return Err(Error::whole(
            "--attempt",
            json::unknown("attempt", &number.to_string(), known),
        ));
    };
    let alone = attempt.scenario.edited(|file| *file = attempt.replay(&[]));
    alone.map(Arc::new).map_err(|fault| Error::field("--attempt", fault))
}

/// A fight, and all that watches it.
struct Run<'a> {
    fight: Fight,
    pilot: Pilot,
    tally: Tally,
    verdict: Verdict<'a>,
    /// The recording, if one was asked for.
    tape: Option<Tape>,
    /// The first tick on which a replay did not match its hashes.
    departure: Option<Tick>,
    /// The first input that could not be carried out.
    ignored: Option<String>,
}

impl<'a> Run<'a> {
    fn new(scenario: &'a Arc<Scenario>, recorded: bool) -> Self {
        let (fight, mut verdict) =
            (Fight::new(scenario.clone()), Verdict::new(&scenario.file.expect));
        verdict.watch(&fight.sim);
        let (pilot, tape) = (Pilot::of(scenario), recorded.then(Tape::default));
        Self {
            fight,
            pilot,
            tally: Tally::default(),
            verdict,
            tape,
            departure: None,
            ignored: None,
        }
    }

    fn step(&mut self) {
        let inputs = self.pilot.inputs(&self.fight.sim);
        self.fight.step(&inputs);
        let Fight { sim, scenario, .. } = &self.fight;
        self.verdict.watch(sim);
        self.ignored = self.ignored.take().or_else(|| sim.events().iter().find_map(prose::ignored));
        self.tally.add(sim.events(), sim.rules());
        if let Some(tape) = self.tape.as_mut().filter(|tape| !tape.full()) {
            tape.write_inputs(sim.now(), &inputs);
            tape.write_result(sim);
        }
        if self.departure.is_none() && scenario.tape.as_ref().is_some_and(|it| it.departs_from(sim))
        {
            self.departure = Some(sim.now());
        }
    }
}

fn print_tick(sim: &Sim, args: &Args, end: Tick, out: &mut dyn Write) -> io::Result<()> {
    for event in sim.events() {
        if args.json {
            print_json(&EventLine::new(event, sim), out)?;
        } else {
            let (name, parties) = (event.what.name(), prose::parties(event, sim));
            let text =
                format!("{:>6}  {name:<22} {parties:<28} {}", event.tick, prose::details(event));
            writeln!(out, "{}", text.trim_end())?;
        }
    }
    match (args.json, args.trace) {
        (true, _) if args.trace || sim.now() == end => print_json(&StateLine::new(sim), out),
        (false, true) => print_actors(sim, usize::MAX, &format!("{:>6}  ", sim.now()), out),
        _ => Ok(()),
    }
}

fn print_actors(sim: &Sim, most: usize, indent: &str, out: &mut dyn Write) -> io::Result<()> {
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

fn print_summary(sim: &Sim, tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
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
