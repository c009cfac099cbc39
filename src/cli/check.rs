//! `agon check`.

use std::sync::Arc;

use super::{Context, Failure, note};
use crate::{
    json::{Path, counted, unknown},
    lab::{Pilot, advice, prose},
    scenario::{Fight, Remark, Scenario, Tape},
    tuning::Rules,
    view::art::Prop,
};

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
    let verdict = |slips: usize| if slips == 0 { "ok".to_owned() } else { counted(slips, "slip") };
    let (kinds, weapons) = (rules.enemies.len(), rules.weapons.len());
    let mut slips = loader.config.slips().len();
    writeln!(out, "{source}: {} ({kinds} kinds, {weapons} weapons)", verdict(slips))?;
    loader.config.slips().iter().try_for_each(|it| writeln!(out, "slip: {it}"))?;
    let general = warnings_on(&rules);
    general.iter().try_for_each(|it| writeln!(out, "warning: {it}"))?;
    let (mut warnings, mut errors) = (general.len(), Vec::new());
    for name in &args.scenarios {
        let Ok(scenario) = loader.open(name).map_err(|error| errors.push(error)) else { continue };
        let (own, notes): (Vec<_>, Vec<_>) =
            scenario.remarks.iter().partition(|it| matches!(it, Remark::Slip(_)));
        let mut own: Vec<String> = own.iter().map(ToString::to_string).collect();
        own.extend(ignored_input(&scenario).map(|it| format!("{name}: {it}")));
        slips += own.len();
        writeln!(out, "{name}: {}", verdict(own.len()))?;
        own.iter().try_for_each(|it| writeln!(out, "slip: {it}"))?;
        notes.iter().try_for_each(|it| writeln!(out, "note: {it}"))?;
        for own in warnings_on(&scenario.setup.rules).into_iter().filter(|it| !general.contains(it))
        {
            writeln!(out, "warning: {name}: {own}")?;
            warnings += 1;
        }
    }
    out.flush()?;
    let last = errors.pop();
    errors.iter().for_each(|error| note(format_args!("error: {error}")));
    match last {
        Some(error) => Err(error.into()),
        None if slips > 0 => Err(Failure::Failed(counted(slips, "slip"))),
        None if args.strict && warnings > 0 => Err(Failure::Failed(counted(warnings, "warning"))),
        None => Ok(()),
    }
}

/// The advice on a tuning, and each picture that it asks for but nobody has drawn.
fn warnings_on(rules: &Rules) -> Vec<String> {
    let undrawn = rules.weapons.iter().filter_map(|(name, weapon)| {
        let picture = weapon.picture.as_ref().filter(|it| Prop::weapon(it).is_none())?;
        let cause = unknown("picture", picture, Prop::weapons().map(|(name, _)| name));
        Some(format!("{}: {cause}", Path::of("weapons").key(name).key("picture")))
    });
    advice(rules).iter().map(ToString::to_string).chain(undrawn).collect()
}

/// The first step or recorded input that cannot be carried out. Only playing the fight can tell.
fn ignored_input(scenario: &Arc<Scenario>) -> Option<String> {
    let recorded = scenario.tape.iter().flat_map(Tape::commands);
    scenario.script.commands().chain(recorded).find(|it| it.may_be_ignored())?;
    let (mut fight, mut pilot) = (Fight::new(scenario.clone()), Pilot::of(scenario));
    (0..scenario.ticks().0).find_map(|_| {
        fight.step(&pilot.inputs(&fight.sim));
        fight.sim.events().iter().find_map(prose::ignored)
    })
}
