//! `agon sweep`.

use std::{io::Write, path::PathBuf};

use rayon::prelude::*;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::{
    Context, Failure, columns,
    experiment::{self, Flags, Seeds},
    output::{Output, signed},
    picture, print_json,
    sheet::{self, Sheet},
};
use crate::{
    json::{Error, counted},
    lab::{
        Measure,
        experiment::{
            Estimate, Length, MAX_FIGHTS, Series, Summary,
            axis::{Axis, grid},
        },
    },
    scenario::Scenario,
    tuning::Setting,
};

/// The measures that the CSV has the whole spread of.
const SPREAD: [Measure; 3] = [Measure::TimeToKill, Measure::DamageTaken, Measure::Wave];

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or a built-in name. Its script or its bot plays
    scenario: String,
    /// The values to try: PATH=FROM:TO:STEP or PATH=A,B,C, where PATH is in the tuning or is
    /// bot.skill, bot.reaction, bot.weapon or bot.tactic. With several, every combination
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Axis>,
    /// More of the same, so that one --vary can take several
    #[arg(hide = true)]
    more: Vec<Axis>,
    /// More measures for the table and the plot, such as first_slide,slams
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    measure: Vec<Measure>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Save the results as a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Plot the results
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace files other than those of an earlier run of this sweep
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    seeds: Seeds,
}

/// What a sweep found.
pub struct Sweep {
    pub axes: Vec<Axis>,
    pub points: Vec<Vec<Setting>>,
    pub summaries: Vec<Summary>,
    /// The measures that are shown.
    pub measures: Vec<Measure>,
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let axes = [&args.vary[..], &args.more].concat();
    let points = grid(&axes).map_err(|cause| Error::whole("--vary", cause))?;
    let length = args.flags.length(&args.seeds, points.len())?;
    let scenario = args.flags.open(&loader, &args.scenario, true)?;
    let mut measures = vec![Measure::WinRate, Measure::TimeToKill, Measure::DamageTaken];
    for more in (!scenario.setup.waves.is_empty())
        .then_some(&Measure::Wave)
        .into_iter()
        .chain(&args.measure)
    {
        measures.extend(Some(more).filter(|it| !measures.contains(it)));
    }
    let mut sweep = Sweep { axes, points, summaries: Vec::new(), measures };
    let ours = |file| sweep.sheet().may_replace(file);
    let csv = args.csv.as_ref().map(|it| Output::claim(it, args.force, ours)).transpose()?;
    let ours = signed(picture::SIGNATURE);
    let svg = args.svg.as_ref().map(|it| Output::claim(it, args.force, ours)).transpose()?;
    if csv.as_ref().zip(svg.as_ref()).is_some_and(|(csv, svg)| csv.is(svg)) {
        Err(Error::whole("--svg", "this is the file of --csv too; name another"))?;
    }

    let at = |point: &Vec<Setting>| {
        scenario.varied(point).map_err(|fault| Error::field("--vary", fault))
    };
    sweep.summaries = args.flags.run(|progress| {
        // Every point is checked before any is played, so that a bad last one costs nothing.
        sweep.points.par_iter().find_map_first(|point| at(point).err()).map_or(Ok(()), Err)?;
        let play = |point| Ok(Series::play([&at(point)?], length, progress)[0].summary());
        sweep.points.par_iter().map(play).collect::<Result<_, Error>>()
    })??;

    // The results come first, so that a full disk does not lose them.
    let printed = match args.json {
        true => print_json(&sweep.json(), out),
        false => sweep.print(&args.scenario, &at(&sweep.points[0])?, length, out),
    };
    csv.map(|file| file.write(sweep.sheet().bytes())).transpose()?;
    svg.map(|file| file.write(picture::plot::draw(scenario.title(), &sweep))).transpose()?;
    Ok(printed?)
}

/// A value of an axis, as it is typed.
pub fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Sweep {
    /// The measures in which no two points differ by more than their luck could.
    fn blurred(&self) -> Vec<Measure> {
        let estimates = |measure| self.summaries.iter().filter_map(move |it| it.estimate(measure));
        let blurred = |&measure: &Measure| {
            estimates(measure).count() > 1 && Estimate::all_alike(estimates(measure))
        };
        self.measures.iter().copied().filter(blurred).collect()
    }

    /// What to say of those.
    pub fn caution(&self) -> Option<String> {
        let names = Vec::from_iter(self.blurred().iter().map(|it| it.described().0.to_lowercase()));
        let why = match self.summaries.iter().all(|it| it.certain) {
            true => "it is the same at each",
            false => "any trend there may be noise",
        };
        (!names.is_empty()).then(|| {
            format!("The points cannot be told apart by {}: {why}.", names.join(", or by "))
        })
    }

    fn print(
        &self,
        name: &str,
        first: &Scenario,
        length: Length,
        out: &mut dyn Write,
    ) -> std::io::Result<()> {
        let total = |of: fn(&Summary) -> usize| self.summaries.iter().map(of).sum::<usize>();
        let varies_bot = self.axes.iter().any(|it| it.path.to_string().starts_with("bot."));
        let player =
            if varies_bot { "played by a bot".to_owned() } else { experiment::player(first) };
        let how = match self.summaries.iter().all(|it| it.certain) {
            true => "There is no chance in them, so the figures are exact",
            false => "Means, with 95% intervals",
        };
        writeln!(out, "{name}: {}, {player}. {how}.\n", counted(total(|it| it.runs), "fight"))?;
        let names = self.measures.iter().map(|it| it.label().to_lowercase());
        let header = self.axes.iter().map(|it| it.path.to_string()).chain(names);
        let mut rows =
            vec![Vec::from_iter(header.chain(["fights", "unfinished"].map(str::to_owned)))];
        rows.extend(self.points.iter().zip(&self.summaries).map(|(point, it)| {
            let figures = self
                .measures
                .iter()
                .map(|&measure| experiment::figure(it.estimate(measure), measure.unit()));
            let counts = [it.runs, it.unfinished].map(|it| it.to_string());
            point.iter().map(|it| typed(&it.value)).chain(figures).chain(counts).collect()
        }));
        columns::print(&rows, out)?;
        let capped = matches!(length, Length::Until(precision, _) if self.summaries.iter().any(|it| {
            !it.certain && (it.runs as u32) < precision.fights_for(it.wins as f64 / it.runs as f64)
        }));
        let capped = capped.then(|| format!("A sweep has at most {MAX_FIGHTS} fights, so some points are less precise than was asked."));
        let notes =
            [experiment::cut_short(total(|it| it.unfinished), first), capped, self.caution()];
        notes.into_iter().flatten().try_for_each(|it| writeln!(out, "\n{it}"))
    }

    fn json(&self) -> Value {
        let point = |(point, it): (&Vec<Setting>, &Summary)| {
            let values =
                Map::from_iter(point.iter().map(|it| (it.path.to_string(), it.value.clone())));
            let figure = |&measure: &Measure| {
                (measure.to_string(), experiment::figure_json(it.estimate(measure)))
            };
            let measures = Map::from_iter(Measure::VARIANTS.iter().map(figure));
            json!({"values": values, "runs": it.runs, "wins": it.wins, "unfinished": it.unfinished, "measures": measures})
        };
        let blurred = Vec::from_iter(self.blurred().iter().map(Measure::to_string));
        json!({"points": Vec::from_iter(self.points.iter().zip(&self.summaries).map(point)), "cannot_be_told_apart_by": blurred})
    }

    /// Before the fights are played, it has only its header and its values.
    fn sheet(&self) -> Sheet {
        let header = self.axes.iter().map(|it| it.path.to_string());
        let mut rows = vec![Vec::from_iter(header.chain(results(None).into_iter().map(|it| it.0)))];
        rows.extend(self.points.iter().enumerate().map(|(index, point)| {
            let cells =
                results(self.summaries.get(index)).into_iter().map(|it| sheet::figure(it.1));
            point.iter().map(|it| sheet::text(&typed(&it.value))).chain(cells).collect()
        }));
        Sheet { rows, keys: self.axes.len() }
    }
}

/// The name and the value of each of a point's results, in the order of the CSV.
fn results(of: Option<&Summary>) -> Vec<(String, Option<f64>)> {
    let count =
        |name: &str, count: fn(&Summary) -> usize| (name.to_owned(), of.map(|it| count(it) as f64));
    let part = |measure: Measure, part: &str| {
        let (spread, estimate) =
            (of.and_then(|it| it.spread(measure)), of.and_then(|it| it.estimate(measure)));
        let interval = estimate.and_then(|it| it.interval);
        let value = match part {
            "_sd" => spread.map(|it| it.deviation),
            "_min" => spread.map(|it| it.least),
            "_max" => spread.map(|it| it.most),
            "_low" => interval.map(|it| it.low),
            "_high" => interval.map(|it| it.high),
            _ => spread.map(|it| it.mean),
        };
        (format!("{measure}{part}"), value)
    };
    let parts = |measures: &[Measure], parts: &[&str]| {
        Vec::from_iter(
            measures.iter().flat_map(|&measure| parts.iter().map(move |it| part(measure, it))),
        )
    };
    let rest = Vec::from_iter(
        Measure::VARIANTS
            .iter()
            .copied()
            .filter(|it| *it != Measure::WinRate && !SPREAD.contains(it)),
    );
    [
        vec![count("runs", |it| it.runs), count("wins", |it| it.wins), part(Measure::WinRate, "")],
        parts(&SPREAD, &["_mean", "_sd", "_min", "_max"]),
        parts(&[Measure::WinRate], &["_low", "_high"]),
        vec![count("unfinished", |it| it.unfinished)],
        parts(&SPREAD, &["_low", "_high"]),
        parts(&rest, &["_mean", "_low", "_high"]),
    ]
    .concat()
}
