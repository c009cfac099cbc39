//! `agon table`.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use serde_json::json;

use super::{
    Context, Failure, columns,
    output::Output,
    print_json,
    sheet::{self, Sheet},
};
use crate::{
    json::{Error, tree_of},
    lab::experiment::table::{Frames, Matchup, Side, frames, matchups},
    tuning::TICKS_PER_SECOND,
};

const FRAME_COLUMNS: [&str; 8] =
    ["startup", "active", "recovery", "cooldown", "cancel", "next", "damage", "reach"];
const MATCHUP_COLUMNS: [&str; 6] =
    ["dealt", "slide", "advantage", "hits_to_kill", "presses_to_kill", "ticks_to_kill"];

#[derive(clap::Args)]
pub struct Args {
    /// Print one line of JSON, with the whole tuning in it
    #[arg(long)]
    json: bool,
    /// Save the tables as a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Let --csv replace a file other than an earlier table of the same moves
    #[arg(long)]
    force: bool,
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn frame_cells(it: &Frames) -> Vec<String> {
    let ticks = [it.startup, it.active, it.recovery, it.cooldown].map(|it| it.to_string());
    ticks
        .into_iter()
        .chain([cell(it.cancel), cell(it.next.as_ref()), it.damage.to_string(), cell(it.reach)])
        .collect()
}

fn matchup_cells(it: &Matchup) -> Vec<String> {
    let kill = [it.hits_to_kill, it.presses_to_kill, it.ticks_to_kill.map(|it| it.0)].map(cell);
    [it.damage.to_string(), format!("{:.3}", it.slide), cell(it.advantage)]
        .into_iter()
        .chain(kill)
        .collect()
}

fn row(names: &[&str], cells: Vec<String>) -> Vec<String> {
    names.iter().map(|&it| it.to_owned()).chain(cells).collect()
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let rules = loader.rules()?;
    let weapon =
        rules.weapons.keys().next().ok_or(Error::whole("weapons", "there is none to measure"))?;
    let open_ground =
        loader.parse("table", json!({"player": {"weapon": weapon}}).to_string().as_bytes())?;
    let (moves, matchups) =
        (frames(&rules), matchups(&open_ground).map_err(|it| Error::field("table", it))?);
    let sheet = args.csv.as_ref().map(|path| (path, sheet(&moves, &matchups)));
    let claim = |(path, sheet): (&PathBuf, Sheet)| {
        Output::claim(path, args.force, |it| sheet.may_replace(it)).map(|it| (it, sheet))
    };
    let csv = sheet.map(claim).transpose()?;
    let printed = if args.json {
        let line = json!({
            "ticks_per_second": TICKS_PER_SECOND, "moves": tree_of(&moves), "matchups": tree_of(&matchups), "tuning": rules.tree(),
        });
        print_json(&line, out)
    } else {
        print(&moves, &matchups, out)
    };
    csv.map(|(file, sheet)| file.write(sheet.bytes())).transpose()?;
    Ok(printed?)
}

fn print(moves: &[Frames], matchups: &[Matchup], out: &mut dyn Write) -> io::Result<()> {
    for (side, heading) in [(Side::Weapon, "The player's moves"), (Side::Enemy, "Enemies' attacks")]
    {
        writeln!(out, "{heading}, in ticks of 1/{TICKS_PER_SECOND} s and metres\n")?;
        let own = moves.iter().filter(|it| it.side == side);
        let rows = own.map(|it| row(&[&format!("{} {}", it.owner, it.name)], frame_cells(it)));
        columns::print(
            &Vec::from_iter([row(&[""], row(&FRAME_COLUMNS, Vec::new()))].into_iter().chain(rows)),
            out,
        )?;
        writeln!(out)?;
    }
    writeln!(out, "Each move against a dummy of each kind, in the open and with no shield")?;
    for same in matchups.chunk_by(|a, b| (&a.weapon, &a.name) == (&b.weapon, &b.name)) {
        let names = MATCHUP_COLUMNS.map(|it| it.replace('_', " ")).to_vec();
        let header = row(&[&format!("{} {}", same[0].weapon, same[0].name)], names);
        let rows = same.iter().map(|it| row(&[&it.kind], matchup_cells(it)));
        writeln!(out)?;
        columns::print(&Vec::from_iter([header].into_iter().chain(rows)), out)?;
    }
    Ok(())
}

/// A row for each move, and for each of the player's one more against each kind.
fn sheet(moves: &[Frames], matchups: &[Matchup]) -> Sheet {
    let keys = ["side", "owner", "move", "against"];
    let mut against: BTreeMap<_, Vec<&Matchup>> = BTreeMap::new();
    matchups.iter().for_each(|it| against.entry((&it.weapon, &it.name)).or_default().push(it));
    let mut rows = vec![row(&[&keys[..], &FRAME_COLUMNS, &MATCHUP_COLUMNS].concat(), Vec::new())];
    for it in moves {
        let own = against.get(&(&it.owner, &it.name)).filter(|_| it.side == Side::Weapon);
        let results = own.into_iter().flatten().map(|it| (&*it.kind, matchup_cells(it)));
        for (kind, cells) in
            [("", vec![String::new(); MATCHUP_COLUMNS.len()])].into_iter().chain(results)
        {
            let cells = row(
                &[&it.side.to_string(), &it.owner, &it.name, kind],
                [frame_cells(it), cells].concat(),
            );
            rows.push(cells.iter().map(|it| sheet::text(it)).collect());
        }
    }
    Sheet { rows, keys: keys.len() }
}
