//! The command line: one file for each command.

mod bench;
mod check;
mod columns;
mod compare;
mod experiment;
mod init;
mod list;
mod output;
mod picture;
mod play;
mod report;
mod sheet;
mod shot;
mod sim;
mod solve;
mod sweep;
mod table;

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{Parser, Subcommand, builder::RangedI64ValueParser};

use crate::{
    json,
    scenario::{Loader, Scenario},
    sim::MAX_TICKS,
    tuning::{Layers, Section, Setting},
};

const EXAMPLES: &str = "\
Examples:
  agon                                       play
  agon play duel-medusa --set combat.stagger=0.4
  agon sim knockback                         watch a fight as a log, with no window
  agon compare knockback --with player.knockback=4
  agon solve knockback --vary player.knockback=1:5 --for first_slide=1
  agon init config                           write the tuning files, to edit

SCENARIO is a file, or a name from `agon list`.
Exit codes: 0 success, 1 a check or an expectation failed, 2 bad input.";

/// A top-down Greek-myth combat prototype, and a lab for tuning how its hits feel.
#[derive(Parser)]
#[command(name = "agon", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder of tuning files [default: ./config, if Agon's files are there]
    #[arg(long, value_name = "DIR", global = true, help_heading = "Tuning")]
    config: Option<PathBuf>,
    /// Change one tuning value, such as combat.stagger=0.4 (repeatable)
    #[arg(long, value_name = "PATH=VALUE", help_heading = "Tuning")]
    set: Vec<Setting>,
}

/// A command's own arguments, and `--set` again. A global flag would not do, because clap lets
/// the values after a command replace those before it.
#[derive(clap::Args)]
struct Tuned<A: clap::Args> {
    #[command(flatten)]
    args: A,
    /// Change one tuning value, such as combat.stagger=0.4 (repeatable)
    #[arg(long, value_name = "PATH=VALUE", help_heading = "Tuning")]
    set: Vec<Setting>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the game (the default)
    Play(Tuned<play::Args>),
    /// Run a scenario with no window, and print what happens
    Sim(Tuned<sim::Args>),
    /// Validate the tuning and scenarios, and warn about unfair tuning
    Check(Tuned<check::Args>),
    /// Play a fight under two tunings, and show what differs
    Compare(Tuned<compare::Args>),
    /// Play many fights over a grid of tuning values, on every core
    Sweep(Tuned<sweep::Args>),
    /// Find the value that gives a wanted result
    Solve(Tuned<solve::Args>),
    /// Sum up playtesters' replays
    Report(Tuned<report::Args>),
    /// List every move's frame data, and what each weapon does to each kind
    Table(Tuned<table::Args>),
    /// Time each tick of the second half of a run
    Bench(Tuned<bench::Args>),
    /// Save one frame of a fight as a picture
    Shot(Tuned<shot::Args>),
    /// Name the built-in scenarios
    List(Tuned<list::Args>),
    /// Write an editable copy of the tuning files, with schemas for editors
    Init(Tuned<init::Args>),
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Exit 2.
    #[error(transparent)]
    BadInput(#[from] json::Error),
    /// A check or an expectation failed: exit 1.
    #[error("{0}")]
    Failed(String),
    /// Results could not be printed.
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Print(error.into())
    }
}

/// What every command is given.
struct Context<'a> {
    /// The tuning, and the way to scenarios.
    loader: Loader,
    /// The config folder in use.
    config_dir: Option<PathBuf>,
    /// Where results go.
    out: &'a mut dyn Write,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let result = run(Cli::parse(), &mut out);
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Print(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let failed = matches!(failure, Failure::Failed(_));
            note(format_args!("{}: {failure}", if failed { "failed" } else { "error" }));
            ExitCode::from(if failed { 1 } else { 2 })
        }
    }
}

/// Reads a flag that is a tick, or a number of them.
fn tick_number() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=i64::from(MAX_TICKS.0))
}

/// A user's text as one word of a command.
fn quoted(text: &str) -> String {
    // `=` means nothing in an argument, and is in every setting.
    let parts = text.split('=').map(|it| shlex::try_quote(it).unwrap_or_default());
    Vec::from_iter(parts).join("=")
}

/// Prints one line of JSON.
fn print_json(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Prints to stderr, which may be a closed pipe too.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn run(
    Cli { command, config, set: mut settings }: Cli,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let resets =
        |dir: &PathBuf| matches!(&command, Some(Command::Init(it)) if it.args.replaces(dir));
    let config_dir = config_dir(config)?.filter(|dir| !resets(dir));
    let config = config_dir.as_deref().map_or(Ok(Layers::built_in()), Layers::from_dir)?;
    if !matches!(command, Some(Command::Check(_))) {
        config.slips().iter().for_each(|slip| note(format_args!("warning: {slip}")));
    }
    macro_rules! call {
        ($module:ident, $tuned:expr) => {{
            let Tuned { args, set } = $tuned;
            settings.extend(set);
            $module::run(args, Context { loader: Loader { config, settings }, config_dir, out })
        }};
    }
    match command {
        None => call!(play, Tuned { args: play::Args::default(), set: Vec::new() }),
        Some(Command::Play(it)) => call!(play, it),
        Some(Command::Shot(it)) => call!(shot, it),
        Some(Command::Sim(it)) => call!(sim, it),
        Some(Command::Check(it)) => call!(check, it),
        Some(Command::Compare(it)) => call!(compare, it),
        Some(Command::Sweep(it)) => call!(sweep, it),
        Some(Command::Solve(it)) => call!(solve, it),
        Some(Command::Report(it)) => call!(report, it),
        Some(Command::Table(it)) => call!(table, it),
        Some(Command::Bench(it)) => call!(bench, it),
        Some(Command::List(it)) => call!(list, it),
        Some(Command::Init(it)) => call!(init, it),
    }
}

/// Opens a scenario, and passes on what there is to say about its file.
fn open(loader: &Loader, name: &str) -> Result<Arc<Scenario>, json::Error> {
    let scenario = loader.open(name)?;
    scenario.remarks.iter().for_each(|remark| note(format_args!("warning: {remark}")));
    Ok(scenario)
}

/// The folder that was named, or else `./config` if anything in it is meant for Agon.
fn config_dir(given: Option<PathBuf>) -> Result<Option<PathBuf>, json::Error> {
    let Some(dir) = given else {
        let mut names = Path::new("config").read_dir().into_iter().flatten().flatten();
        let ours = names.any(|it| Section::meant_by(&it.file_name().to_string_lossy()).is_some());
        return Ok(ours.then(|| "config".into()));
    };
    match dir.read_dir() {
        Ok(_) => Ok(Some(dir)),
        Err(cause) => Err(json::Error::whole(
            dir.display(),
            format!("cannot read this config folder: {cause}"),
        )),
    }
}
