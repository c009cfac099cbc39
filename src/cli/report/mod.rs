//! `agon report`.

mod html;
mod map;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{
    Context, Failure, columns, note,
    output::{Output, signed},
    picture, print_json, quoted,
};
use crate::{
    json::{Error, counted, tree_of},
    lab::{
        experiment::playtest::{Go, Playtest, Skipped, WaveRow, attack_label, cause},
        prose::clock,
    },
    scenario::{Fate, Incident, Loader},
    sim::Outcome,
    tuning::Ticks,
};

/// The lab opens this long before a death.
const LEAD: Ticks = Ticks(90);
/// The terminal lists this many attempts, and deaths.
const LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Replay files, or folders that hold them
    #[arg(required = true, value_name = "FILE_OR_FOLDER")]
    paths: Vec<PathBuf>,
    /// Write a page with maps, which needs nothing beside it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Let --html replace a file that Agon did not write
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, Context { out, .. }: Context) -> Result<(), Failure> {
    let ours = signed(picture::SIGNATURE);
    let page = args.html.map(|path| Output::claim(&path, args.force, ours)).transpose()?;
    let files = files(&args.paths)?;
    let read = |found: &Result<PathBuf, Skipped>| match found {
        Ok(path) => read(path),
        Err(Skipped { file, reason, .. }) => Playtest::unread(file, reason),
    };
    let playtest = files.par_iter().map(read).reduce(Playtest::default, Playtest::merged);
    for Skipped { file, attempt, reason } in &playtest.skipped {
        let attempt = attempt.map(|it| format!(", attempt {it}")).unwrap_or_default();
        note(format_args!("skipped: {}{attempt}: {reason}", file.escape_debug()));
    }
    let printed = if args.json { print_json(&json(&playtest), out) } else { print(&playtest, out) };
    page.map(|file| file.write(html::page(&playtest).into_string())).transpose()?;
    printed?;
    match playtest.goes.is_empty() {
        true => Err(Failure::Failed("no replay could be read".to_owned())),
        false => Ok(()),
    }
}

/// Each file that is named, and each JSON file in or under a folder that is, once.
fn files(paths: &[PathBuf]) -> Result<Vec<Result<PathBuf, Skipped>>, Error> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for root in paths {
        root.metadata()
            .map_err(|cause| Error::whole(root.display(), format!("cannot read it: {cause}")))?;
        let shown = |it: &walkdir::DirEntry| {
            it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(shown)
        {
            all.extend(match entry {
                Err(error) => {
                    let file = error.path().unwrap_or(root).display().to_string();
                    Some(Err(Skipped { file, attempt: None, reason: error.to_string() }))
                }
                Ok(it) => {
                    let is_json = it.file_type().is_file()
                        && it.file_name().to_string_lossy().to_lowercase().contains(".json");
                    let wanted = !it.file_type().is_dir() && (it.depth() == 0 || is_json);
                    let place = it.path().canonicalize().unwrap_or(it.path().to_owned());
                    (wanted && seen.insert(place)).then(|| Ok(it.into_path()))
                }
            });
        }
    }
    match all.is_empty() {
        true => Err(Error::whole(paths[0].display(), "there is no .json file here")),
        false => Ok(all),
    }
}

/// A replay has its own tuning, so the config and `--set` have no part in this.
fn read(path: &Path) -> Playtest {
    let file = path.display().to_string();
    match Loader::default().read(path) {
        Ok(replay) => Playtest::of(&file, &replay),
        Err(error) => {
            let reason = Error { origin: String::new(), ..error }.to_string();
            let line = if reason.starts_with(": ") { "" } else { "line " };
            Playtest::unread(&file, format!("{line}{}", reason.trim_start_matches([':', ' '])))
        }
    }
}

/// The command that opens the lab just before a death, unless the replay no longer plays that far.
fn command(go: &Go, death: &Incident) -> Option<String> {
    let file = quoted(&format!("{}{}", if go.file.starts_with('-') { "./" } else { "" }, go.file));
    let command =
        format!("agon play {file} --attempt {} --tick {}", go.attempt, death.tick.back(LEAD));
    go.departs.is_none_or(|tick| tick > death.tick).then_some(command)
}

fn ending(go: &Go) -> &'static str {
    match go.outcome {
        Some(Outcome::Victory) => "won",
        Some(Outcome::Defeat) => "fell",
        None => "left",
    }
}

fn wave_name(row: &WaveRow) -> String {
    let title = row.title.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
    if row.wave == 0 { "Opening".to_owned() } else { format!("Wave {}{title}", row.wave) }
}

fn headline(playtest: &Playtest) -> String {
    let files = BTreeSet::from_iter(playtest.goes.iter().map(|it| &it.file)).len();
    let [deaths, wins] = [Fate::Death, Fate::Victory].map(|it| playtest.incidents(it).count());
    let attempts = counted(playtest.goes.len(), "attempt");
    format!(
        "{attempts} in {}: {}, {}",
        counted(files, "replay"),
        counted(wins, "win"),
        counted(deaths, "death")
    )
}

/// What to say of an attempt that does not play as it was recorded.
fn departure(go: &Go) -> Option<String> {
    Some(format!(
        "{}, attempt {}, departs from its recording at tick {}. Only the wounds and the outcome that its file lists are counted.",
        go.file, go.attempt, go.departs?
    ))
}

fn json(playtest: &Playtest) -> Value {
    let death = |(go, it): (&Go, &Incident)| {
        json!({
            "file": go.file, "attempt": go.attempt, "tick": it.tick, "wave": it.wave, "at": tree_of(&it.at),
            "by": it.by, "attack": it.attack, "command": command(go, it),
        })
    };
    json!({
        "attempts": playtest.goes,
        "waves": playtest.waves(),
        "attacks": playtest.attacks(),
        "used": playtest.usage.used,
        "deaths": Vec::from_iter(playtest.incidents(Fate::Death).map(death)),
        "skipped": playtest.skipped,
    })
}

fn print(playtest: &Playtest, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}.", headline(playtest))?;
    let mut table = |header: &[&str], rows: Vec<Vec<String>>, most: usize| {
        let (more, header) =
            (rows.len().saturating_sub(most), header.iter().map(|&it| it.to_owned()).collect());
        if !rows.is_empty() {
            writeln!(out)?;
            columns::print(
                &Vec::from_iter([header].into_iter().chain(rows.into_iter().take(most))),
                out,
            )?;
        }
        if more > 0 { writeln!(out, "and {more} more, in --html and --json") } else { Ok(()) }
    };
    let goes = playtest.goes.iter().map(|it| {
        let (name, lost) =
            (format!("{} #{}", it.file.escape_debug(), it.attempt), it.damage_taken.to_string());
        vec![name, ending(it).to_owned(), it.wave.to_string(), clock(it.ticks), lost]
    });
    table(&["Attempt", "end", "wave", "time", "damage"], goes.collect(), LISTED)?;
    let waves = playtest.waves().into_iter().map(|it| {
        let worst =
            it.by_attack.iter().max_by_key(|(_, damage)| **damage).map(|(name, _)| name.clone());
        let name = format!("{} · {}", it.fight, wave_name(&it));
        vec![
            name,
            it.attempts.to_string(),
            it.deaths.to_string(),
            it.damage.to_string(),
            worst.unwrap_or_default(),
        ]
    });
    table(&["Wave", "attempts", "deaths", "damage", "most of it"], waves.collect(), usize::MAX)?;
    let attacks = playtest.attacks().into_iter().map(|it| {
        let uses = [it.uses.begun, it.uses.landed, it.uses.avoided]
            .map(|count| if it.uses.begun > 0 { count.to_string() } else { "–".into() });
        [attack_label(it.by.as_ref(), it.attack.as_ref())]
            .into_iter()
            .chain(uses)
            .chain([it.damage.to_string(), it.deaths.to_string()])
            .collect()
    });
    table(
        &["Attack", "begun", "landed", "avoided", "damage", "deaths"],
        attacks.collect(),
        usize::MAX,
    )?;
    let used =
        playtest.usage.used.iter().map(|(name, count)| vec![name.clone(), count.to_string()]);
    table(&["Used", "times"], used.collect(), usize::MAX)?;
    let deaths = playtest.incidents(Fate::Death).map(|(go, it)| {
        vec![
            command(go, it).unwrap_or(format!("({} #{})", go.file.escape_debug(), go.attempt)),
            it.wave.to_string(),
            cause(it),
        ]
    });
    table(&["To see a death", "wave", "by"], deaths.collect(), LISTED)?;
    playtest.goes.iter().filter_map(departure).try_for_each(|it| writeln!(out, "\n{it}"))
}
