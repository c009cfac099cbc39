//! `agon check`.

use super::{Context, Failure};

#[derive(clap::Args)]
pub struct Args {
    /// Scenario or replay files, or built-in names
    scenarios: Vec<String>,
}

pub fn run(args: Args, Context { loader, config_dir, out }: Context) -> Result<(), Failure> {
    let rules = loader.rules()?;
    let source = config_dir.map_or("built-in tuning".to_owned(), |dir| dir.display().to_string());
    writeln!(out, "{source}: ok ({} kinds, {} weapons)", rules.enemies.len(), rules.weapons.len())?;
    for name in &args.scenarios {
        loader.open(name)?;
        writeln!(out, "{name}: ok")?;
    }
    Ok(())
}
