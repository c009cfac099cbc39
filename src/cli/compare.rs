//! `agon compare`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use serde_json::{Value, json};
use strum::VariantArray;

use super::{
    Context, Failure, columns,
    experiment::{self, Flags, Seeds},
    output::{Output, signed},
    picture, print_json,
};
use crate::{
    json::{Error, counted, tree_of},
    lab::{
        Measure, Take,
        experiment::{Contrast, Estimate, Series},
    },
    scenario::{
        Scenario,
        report::{EndLine, StateLine},
    },
    tuning::Setting,
};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name
    scenario: String,
    /// The values to change for the second run, such as player.knockback=4 or bot.skill=0.5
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
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    seeds: Seeds,
}

/// One measure: as it is, changed, and the difference.
struct Row(Measure, [Option<Estimate>; 3]);

struct Findings {
    with: Vec<String>,
    /// The first seed.
    contrast: Contrast,
    /// Every seed, if a bot plays.
    series: Option<[Series; 2]>,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let (settings, length) = ([args.with, args.more].concat(), args.flags.length(&args.seeds, 2)?);
    let base = args.flags.open(&loader, &args.scenario, false)?;
    let changed = Arc::new(base.varied(&settings).map_err(|fault| Error::field("--with", fault))?);
    let by_bot = base.tape.is_none() && changed.file.bot.is_some();
    if by_bot && base.file.bot.is_none() {
        Err(Error::whole("--with", "there is no bot to change; --skill adds one"))?;
    }
    let ours = signed(picture::SIGNATURE);
    let svg = args.svg.map(|path| Output::claim(&path, args.force, ours)).transpose()?;
    let series = by_bot
        .then(|| args.flags.run(|progress| Series::play([&base, &changed], length, progress)));
    let base = Arc::new(base);
    let findings = Findings {
        with: settings.iter().map(ToString::to_string).collect(),
        contrast: Contrast::of(&base, &changed, &settings),
        series: series.transpose()?,
    };
    let printed = match args.json {
        true => print_json(&findings.json(), out),
        false => findings.print(&args.scenario, &base, out),
    };
    let drawn =
        || picture::paths::draw(&findings.contrast.takes, base.title(), &findings.with.join(", "));
    svg.map(|file| file.write(drawn())).transpose()?;
    Ok(printed?)
}

impl Findings {
    fn rows(&self) -> Vec<Row> {
        match &self.series {
            Some([old, new]) => {
                let row = |&it: &Measure| {
                    Row(it, [old.estimate(it), new.estimate(it), old.change_to(new, it)])
                };
                let waves = !self.contrast.takes.base.fight.scenario.setup.waves.is_empty();
                Measure::VARIANTS
                    .iter()
                    .filter(|&&it| waves || it != Measure::Wave)
                    .map(row)
                    .collect()
            }
            None => {
                let differences =
                    Measure::OF_A_STRETCH.iter().map(|&it| self.contrast.takes.difference(it));
                differences
                    .map(|it| {
                        Row(
                            it.measure,
                            [it.base, it.changed, it.change()].map(|it| it.map(Estimate::exact)),
                        )
                    })
                    .collect()
            }
        }
    }

    fn unfinished(&self) -> Option<[usize; 2]> {
        Some(self.series.as_ref()?.each_ref().map(Series::unfinished))
    }

    fn json(&self) -> Value {
        let measure = |Row(measure, [base, changed, change]): Row| {
            let (name, unit) = measure.described();
            let [base, changed, change] = [base, changed, change].map(experiment::figure_json);
            json!({
                "name": name, "unit": <&str>::from(unit), "base": base["value"], "changed": changed["value"],
                "key": measure.to_string(), "difference": change["value"], "low": change["low"], "high": change["high"],
            })
        };
        let ending = |Take { fight, .. }: &Take| {
            let mut ending = tree_of(&EndLine::new(&fight.sim));
            ending["state"] = tree_of(&StateLine::new(&fight.sim));
            ending
        };
        let Contrast { takes, first_difference, misfit } = &self.contrast;
        json!({
            "with": self.with,
            "first_difference": first_difference,
            "measures": Vec::from_iter(self.rows().into_iter().map(measure)),
            "base": ending(&takes.base),
            "changed": ending(&takes.changed),
            "runs": self.series.as_ref().map_or(1, |it| it[0].0.len()),
            "unfinished": self.unfinished(),
            "inputs_fit_until": misfit.as_ref().map(|it| it.tick),
        })
    }

    fn print(&self, name: &str, base: &Scenario, out: &mut dyn Write) -> io::Result<()> {
        let Contrast { takes, first_difference, misfit } = &self.contrast;
        let how = match &self.series {
            Some([it, _]) => {
                format!("the same {}, {}", counted(it.0.len(), "seed"), experiment::player(base))
            }
            None => format!("the same inputs for {} ticks", takes.changed.until()),
        };
        let intervals = if self.series.is_some() { ". Means, with 95% intervals" } else { "" };
        writeln!(out, "{name}: {how}, as it is and with {}{intervals}\n", self.with.join(", "))?;
        let mut rows = vec![["", "as it is", "changed", "difference"].map(str::to_owned).to_vec()];
        let mut real = Vec::new();
        for Row(measure, [old, new, change]) in self.rows() {
            let unit = measure.unit();
            let sure = change.and_then(|it| it.interval).is_some_and(|it| !it.holds(0.0));
            real.extend(sure.then(|| measure.described().0.to_lowercase()));
            let change = experiment::written(change, |it| unit.show_change(it));
            let change = if change.contains(['+', '-', '(']) { change } else { String::new() };
            rows.push(vec![
                measure.label(),
                experiment::figure(old, unit),
                experiment::figure(new, unit),
                change,
            ]);
        }
        let outcome =
            |take: &Take| take.fight.sim.outcome().map_or("none".to_owned(), |it| it.to_string());
        match self.unfinished() {
            Some([old, new]) => {
                rows.push(vec!["Unfinished".into(), old.to_string(), new.to_string()])
            }
            None if misfit.is_some() => {}
            None => {
                rows.push(vec!["Outcome".into(), outcome(&takes.base), outcome(&takes.changed)])
            }
        }
        columns::print(&rows, out)?;

        let same_state = takes.base.fight.sim.hash() == takes.changed.fight.sim.hash();
        let verdict = match first_difference {
            _ if self.series.is_some() && real.is_empty() => {
                "The two cannot be told apart: every difference may be noise.".to_owned()
            }
            _ if self.series.is_some() => format!("More than noise: {}.", real.join(", ")),
            Some(tick) => format!("The two first differ on tick {tick}."),
            None if same_state => "Every path and every hit is the same.".to_owned(),
            None => "No path or hit differs, but the two end with other health, timers or shots."
                .to_owned(),
        };
        let misfit = misfit.as_ref().map(|it| format!(
            "The recorded inputs stop fitting the fight on tick {}: {}. Nothing later is counted. To learn how the fight would end, let a bot play its scenario.",
            it.tick, it.cause
        ));
        let unfinished =
            self.unfinished().and_then(|[old, new]| experiment::cut_short(old + new, base));
        [Some(verdict), misfit, unfinished]
            .into_iter()
            .flatten()
            .try_for_each(|it| writeln!(out, "\n{it}"))
    }
}
