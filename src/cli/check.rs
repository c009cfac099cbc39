//! `agon check`.

use super::{Context, Failure, note};
use crate::lab::advice;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario or replay files, or built-in names
    scenarios: Vec<String>,
    /// Exit with 1 if there is any warning
    #[arg(long)]
    strict: bool,
}

pub fn run(args: Args, Context { loader, config_dir, out }: Context) -> Result<(), Failure> {
    let rules = loader.rules()?;
    let source = config_dir.map_or("built-in tuning".to_owned(), |dir| dir.display().to_string());
    writeln!(out, "{source}: ok ({} kinds, {} weapons)", rules.enemies.len(), rules.weapons.len())?;
    let general = advice(&rules);
    general.iter().try_for_each(|it| writeln!(out, "warning: {it}"))?;
    let (mut warnings, mut errors) = (general.len(), Vec::new());
    for name in &args.scenarios {
        let Ok(scenario) = loader.open(name).map_err(|error| errors.push(error)) else { continue };
        writeln!(out, "{name}: ok")?;
        for own in advice(&scenario.setup.rules).into_iter().filter(|it| !general.contains(it)) {
            writeln!(out, "warning: {name}: {own}")?;
            warnings += 1;
        }
    }
    out.flush()?;
    let last = errors.pop();
    errors.iter().for_each(|error| note(format_args!("error: {error}")));
    match last {
        Some(error) => Err(error.into()),
        None if args.strict && warnings > 0 => {
            Err(Failure::Failed(format!("{warnings} warning(s)")))
        }
        None => Ok(()),
    }
}
