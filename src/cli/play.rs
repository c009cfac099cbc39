//! `agon play`.

use super::{Context, Failure, tick_number};
use crate::{app::host::native, scenario::AttemptNumber, sim::Tick};

#[derive(Default, clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name [default: the title screen]
    scenario: Option<String>,
    /// Open the lab, paused on this tick
    #[arg(long, value_name = "N", value_parser = tick_number(), requires = "scenario")]
    tick: Option<u32>,
    /// Of a replay, open this attempt instead of the last
    #[arg(long, value_name = "N", requires = "scenario")]
    attempt: Option<u32>,
}

pub fn run(args: Args, Context { loader, config_dir, .. }: Context) -> Result<(), Failure> {
    let moment = (args.attempt.map(AttemptNumber), args.tick.map(Tick));
    Ok(native::play(loader, config_dir, args.scenario, moment)?)
}
