//! `agon play`.

use super::{Context, Failure};
use crate::app::host::native;

#[derive(Default, clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name [default: the title screen]
    scenario: Option<String>,
}

pub fn run(args: Args, Context { loader, config_dir, .. }: Context) -> Result<(), Failure> {
    Ok(native::play(loader, config_dir, args.scenario)?)
}
