//! `agon sweep`.

use std::{fs::File, path::PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::{
    Context, Failure, open,
    output::{Output, signed},
    picture, table,
};
use crate::{
    json::{self, Error},
    lab::sweep::{Axis, MAX_RUNS, Run, Spread, Summary, grid},
    scenario::Scenario,
    tuning::{Difficulty, Setting},
};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or a built-in name. Its script or its bot plays
    scenario: String,
    /// The values to try, such as player.knockback=1:3:0.5. With several, every combination
    #[arg(long, value_name = "PATH=FROM:TO:STEP")]
    vary: Vec<Axis>,
    /// More of the same, so that one --vary can take several
    #[arg(hide = true)]
    more: Vec<Axis>,
    /// How many fights at each point, with seeds counting up from the scenario's
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Save the results as a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Plot the results
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace files other than those of an earlier run of this sweep
    #[arg(long)]
    force: bool,
    /// How many fights to run at once; the results are the same [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play on easy, normal or hard
    #[arg(long, value_name = "NAME", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
    /// Let a bot play, with this skill: from 0, which only stands and swings, to 1
    #[arg(long, value_name = "SHARE", help_heading = "Bot")]
    skill: Option<f64>,
    /// Let a bot play, with this reaction time
    #[arg(long, value_name = "SECONDS", help_heading = "Bot")]
    reaction: Option<f64>,
    /// Let a bot play, with only this weapon
    #[arg(long, value_name = "NAME", help_heading = "Bot")]
    weapon: Option<String>,
}

fn difficulty(name: &str) -> Result<Difficulty, String> {
    json::typed(&name.into()).map_err(|fault| fault.cause)
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let axes = [&args.vary[..], &args.more].concat();
    let points = grid(&axes).map_err(|cause| Error::whole("--vary", cause))?;
    let runs = points.len().saturating_mul(args.seeds as usize);
    if runs > MAX_RUNS {
        return Err(
            Error::whole("--seeds", format!("{runs} fights in all: at most {MAX_RUNS}")).into()
        );
    }
    let scenario = with_flags(&*open(&loader, &args.scenario)?, &args)?;
    let ours = |file| is_table_of(file, &axes, &points);
    let csv = args.csv.as_ref().map(|it| Output::claim(it, args.force, ours)).transpose()?;
    let ours = signed(picture::SIGNATURE);
    let svg = args.svg.as_ref().map(|it| Output::claim(it, args.force, ours)).transpose()?;
    if csv.as_ref().zip(svg.as_ref()).is_some_and(|(csv, svg)| csv.is(svg)) {
        Err(Error::whole("--svg", "this is the file of --csv too; name another"))?;
    }
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let summaries = pool
        .map_err(|cause| Error::whole("--threads", cause))?
        .install(|| play(&scenario, points, args.seeds))?;

    let player = match (&scenario.file.bot, scenario.script.is_empty() && scenario.tape.is_none()) {
        (Some(bot), _) => {
            format!("played by a bot of skill {} with a reaction of {}", bot.skill, bot.reaction)
        }
        (None, false) => "played by its script".to_owned(),
        (None, true) => "with nobody playing (--skill adds a bot)".to_owned(),
    };
    let name = &args.scenario;
    // The results come first, so that a full disk does not lose them.
    let printed =
        writeln!(out, "{name}: {runs} fights, {player}. Means ± one standard deviation.\n")
            .and_then(|()| {
                table::print(&rows(&axes, &summaries, !scenario.setup.waves.is_empty()), out)
            });
    if let Some(file) = csv {
        file.write(spreadsheet(&axes, &summaries).map_err(|cause| Error::whole("--csv", cause))?)?;
    }
    svg.map(|file| file.write(picture::plot::draw(scenario.title(), axes.first(), &summaries)))
        .transpose()?;
    Ok(printed?)
}

/// The scenario with the bot and the difficulty that the flags ask for.
fn with_flags(scenario: &Scenario, args: &Args) -> Result<Scenario, Error> {
    let flags = [
        ("skill", args.skill.map(Value::from)),
        ("reaction", args.reaction.map(Value::from)),
        ("weapon", args.weapon.clone().map(Value::from)),
    ];
    let flags: Map<String, Value> =
        flags.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    let mut bot = scenario.file.bot.clone();
    if !flags.is_empty() {
        if scenario.tape.is_some() {
            return Err(Error::whole(
                &args.scenario,
                "a replay plays its own inputs, so a bot cannot",
            ));
        }
        let mut spec = serde_json::to_value(bot.unwrap_or_default()).unwrap_or_default();
        flags.into_iter().for_each(|(key, value)| spec[key] = value);
        bot = Some(
            json::typed(&spec)
                .map_err(|fault| Error::whole(format!("--{}", fault.path), fault.cause))?,
        );
    }
    let edited = scenario.edited(|file| {
        file.difficulty = args.difficulty.unwrap_or(file.difficulty);
        // Whether or not the scenario hands it out.
        file.player.weapon =
            bot.as_ref().and_then(|bot| bot.weapon.clone()).or(file.player.weapon.take());
        file.bot = bot;
    });
    edited.map_err(|fault| Error::whole("--weapon", fault.cause))
}

fn play(scenario: &Scenario, points: Vec<Vec<Setting>>, seeds: u32) -> Result<Vec<Summary>, Error> {
    let at =
        |point: &[Setting]| scenario.with(point).map_err(|fault| Error::field("--vary", fault));
    // Every point is checked before any is played, so that a bad last one costs nothing.
    points.par_iter().find_map_first(|point| at(point).err()).map_or(Ok(()), Err)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} fights, {eta} left");
    let bar = ProgressBar::new(points.len() as u64 * u64::from(seeds))
        .with_style(style.expect("the template is valid"));
    let summarise = |point: Vec<Setting>| {
        let scenario = at(&point)?;
        let run = |seed: u32| Run::play(&scenario, scenario.setup.seed.wrapping_add(seed.into()));
        let runs: Vec<Run> = (0..seeds).into_par_iter().map(run).inspect(|_| bar.inc(1)).collect();
        Ok(Summary::new(point, &runs))
    };
    let summaries = points.into_par_iter().map(summarise).collect();
    bar.finish_and_clear();
    summaries
}

fn rows(axes: &[Axis], summaries: &[Summary], has_waves: bool) -> Vec<Vec<String>> {
    let columns = if has_waves { 4 } else { 3 };
    let names = ["win rate", "time to kill, s", "damage taken", "wave reached"].map(str::to_owned);
    let header =
        axes.iter().map(|axis| axis.path.to_string()).chain(names.into_iter().take(columns));
    let show = |spread: Option<Spread>| {
        spread.map_or("–".to_owned(), |it| format!("{:.1} ± {:.1}", it.mean, it.deviation))
    };
    let row = |it: &Summary| {
        let results = [
            format!("{:.0}%", 100.0 * it.win_rate()),
            show(it.time_to_kill),
            show(it.taken),
            show(it.wave),
        ];
        it.settings
            .iter()
            .map(|setting| setting.value.to_string())
            .chain(results.into_iter().take(columns))
            .collect()
    };
    [header.collect()].into_iter().chain(summaries.iter().map(row)).collect()
}

fn columns(axes: &[Axis]) -> Vec<String> {
    let counts = ["runs", "wins", "win_rate"].map(str::to_owned);
    let measures = ["time_to_kill", "damage_taken", "wave"]
        .map(|name| ["mean", "sd", "min", "max"].map(|part| format!("{name}_{part}")));
    axes.iter().map(|axis| axis.path.to_string()).chain(counts).chain(measures.concat()).collect()
}

/// Whether a file has just the rows and columns that this sweep will write, with only numbers in
/// them. Then it holds nothing that a user has added.
fn is_table_of(file: File, axes: &[Axis], points: &[Vec<Setting>]) -> bool {
    let mut sheet = csv::Reader::from_reader(file);
    let is_row_of = |row: &csv::StringRecord, point: &[Setting]| {
        point.iter().zip(row).all(|(setting, cell)| *cell == *format!("{}", setting.value))
            && row.iter().all(|cell| cell.is_empty() || json::number(cell).is_some())
    };
    let same_columns = sheet.headers().is_ok_and(|names| *names == columns(axes));
    let mut rows = sheet.records();
    same_columns
        && points.iter().all(|it| matches!(rows.next(), Some(Ok(row)) if is_row_of(&row, it)))
        && rows.next().is_none()
}

/// No cell can be taken for a formula: each is a number, or a path that starts with one of
/// Agon's own sections.
fn spreadsheet(axes: &[Axis], summaries: &[Summary]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut sheet = csv::Writer::from_writer(&mut bytes);
    sheet.write_record(columns(axes))?;
    let short = |value: f64| ((value * 1000.0).round() / 1000.0).to_string();
    for it in summaries {
        let parts = |spread: Option<Spread>| {
            spread
                .map(|it| [it.mean, it.deviation, it.least, it.most].map(short))
                .unwrap_or_default()
        };
        let counts = [it.runs.to_string(), it.wins.to_string(), short(it.win_rate())];
        let values = it.settings.iter().map(|setting| setting.value.to_string());
        sheet.write_record(
            values.chain(counts).chain([it.time_to_kill, it.taken, it.wave].map(parts).concat()),
        )?;
    }
    sheet.flush()?;
    drop(sheet);
    Ok(bytes)
}
