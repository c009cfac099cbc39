//! `agon compare`.

use std::path::PathBuf;

use serde::Serialize;

use super::{
    Context, Failure, open,
    output::{Output, signed},
    picture, table,
};
use crate::{
    json::Error,
    lab::{Comparison, Measure, Take},
    scenario::report::{EndLine, StateLine},
    sim::Tick,
    tuning::Setting,
};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name
    scenario: String,
    /// The values to change for the second run, such as player.knockback=4
    #[arg(long, value_name = "PATH=VALUE", required = true)]
    with: Vec<Setting>,
    /// More of the same, so that one --with can take several
    #[arg(hide = true)]
    more: Vec<Setting>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw both sets of paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Let --svg replace a file that Agon did not draw
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Ending {
    #[serde(flatten)]
    end: EndLine,
    state: StateLine,
}

#[derive(Serialize)]
struct Report {
    with: Vec<String>,
    first_difference: Option<Tick>,
    measures: Vec<Measure>,
    base: Ending,
    changed: Ending,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let scenario = open(&loader, &args.scenario)?;
    let svg = args
        .svg
        .map(|path| Output::claim(&path, args.force, signed(picture::SIGNATURE)))
        .transpose()?;
    let settings = [args.with, args.more].concat();
    let comparison = Comparison::of_scenario(&scenario, &settings)
        .map_err(|fault| Error::field("--with", fault))?;
    let with: Vec<String> = settings.iter().map(ToString::to_string).collect();
    let change = with.join(", ");
    svg.map(|file| file.write(picture::paths::draw(&comparison, scenario.title(), &change)))
        .transpose()?;

    let (first_difference, measures, takes) =
        (comparison.departs(), comparison.measures(), [&comparison.base, &comparison.changed]);
    if args.json {
        let [base, changed] = takes.map(|take| Ending {
            end: EndLine::new(&take.fight.sim),
            state: StateLine::new(&take.fight.sim),
        });
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string(&Report { with, first_difference, measures, base, changed })?
        )?);
    }
    writeln!(
        out,
        "{}: the same inputs for {} ticks, as it is and with {change}\n",
        args.scenario,
        scenario.ticks()
    )?;
    let outcome =
        |take: &Take| take.fight.sim.outcome().map_or("none".to_owned(), |it| it.to_string());
    let mut rows = vec![["", "as it is", "changed", "difference"].map(str::to_owned).to_vec()];
    rows.extend(
        measures
            .iter()
            .map(|measure| [measure.label()].into_iter().chain(measure.columns()).collect()),
    );
    rows.push(["Outcome".to_owned()].into_iter().chain(takes.map(outcome)).collect());
    table::print(&rows, out)?;
    match first_difference {
        Some(tick) => writeln!(out, "\nThe two first differ on tick {tick}.")?,
        None => writeln!(out, "\nEvery path and every hit is the same.")?,
    }
    Ok(())
}
