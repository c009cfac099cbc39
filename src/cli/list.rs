//! `agon list`.

use super::{Context, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    // The list itself would pass over a bad `--set`.
    loader.rules()?;
    let all = loader.catalogue()?;
    let width = all.iter().map(|(name, _)| name.chars().count()).max().unwrap_or_default();
    for (name, about) in all {
        writeln!(out, "{name:<width$}  {about}")?;
    }
    Ok(())
}
