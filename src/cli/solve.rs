//! `agon solve`.

use serde_json::json;

use super::{
    Context, Failure,
    experiment::{self, Flags},
    print_json,
};
use crate::{
    json::{Error, Path, counted, number},
    lab::{
        Goal, Grain, Measure, Unit,
        experiment::{Solution, axis::numbers, solve},
    },
    tuning::{Setting, catalogue, units::plain},
};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or a built-in name. Its script or its bot plays
    scenario: String,
    /// The value to find, and the range to look in, such as player.knockback=1:5
    #[arg(long, value_name = "PATH=FROM:TO", value_parser = unknown)]
    vary: (Path, (f64, f64)),
    /// The result that is wanted, such as first_slide=1, win_rate=0.5, time_to_kill=40 or
    /// damage_taken=30
    #[arg(long = "for", value_name = "MEASURE=VALUE", value_parser = goal)]
    goal: Goal,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

fn unknown(text: &str) -> Result<(Path, (f64, f64)), String> {
    let form = || format!("`{text}` is not PATH=FROM:TO, such as player.knockback=1:5");
    let (path, range) = text.split_once('=').ok_or_else(form)?;
    match numbers(range).as_deref() {
        Some(&[from, to]) if from == to => Err(format!("there is nothing between {from} and {to}")),
        Some(&[from, to]) => Ok((path.parse()?, (from.min(to), from.max(to)))),
        _ => Err(form()),
    }
}

fn goal(text: &str) -> Result<Goal, String> {
    let form = || format!("`{text}` is not MEASURE=VALUE, such as first_slide=1");
    let (measure, value) = text.split_once('=').ok_or_else(form)?;
    let measure: Measure = measure.parse()?;
    let is_share = measure.unit() == Unit::Share;
    let (value, whole) =
        value.trim().strip_suffix('%').filter(|_| is_share).map_or((value, 1.0), |it| (it, 100.0));
    match number(value.trim()).and_then(|it| it.as_f64()).ok_or_else(form)? / whole {
        ..0.0 => Err(format!("{measure} is never negative")),
        value if is_share && value > 1.0 => {
            Err(format!("{measure} is a share from 0 to 1, such as 0.5 or 50%"))
        }
        value => Ok(Goal { measure, value }),
    }
}

pub fn run(args: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let ((path, range), goal) = (&args.vary, args.goal);
    let scenario = args.flags.open(&loader, &args.scenario, true)?;
    let setting = |value| Setting { path: path.clone(), value: plain(value) };
    let at = |value| scenario.varied(&[setting(value)]);
    let refuse = |fault| Error::field("--vary", fault);
    let (first, _) = (at(range.0).map_err(refuse)?, at(range.1).map_err(refuse)?);
    let field = catalogue(&first.setup.rules.tree()).into_iter().find(|it| it.path == *path);
    let span = range.1 - range.0;
    let grain = field.and_then(|it| Grain::of(&it.range, span)).unwrap_or(Grain::Fine(span));

    let wanted = (goal, args.flags.precision());
    let solved = args.flags.run(|progress| solve(at, (*range, grain), wanted, progress))?;
    let Solution { value, result, reached, fights, checked, unfinished } =
        solved.map_err(refuse)?;
    let flag = match path.below(&Path::of("bot")) {
        Some(key) => format!("--{key} {value}"),
        None => format!("--set {}", super::quoted(&setting(value).to_string())),
    };
    let (measure, unit) = (goal.measure, goal.measure.unit());
    let gives = match unit {
        Unit::Metres => experiment::written(result, |it| format!("{it:.3}")),
        _ => experiment::figure(result, unit),
    };
    if args.json {
        let result = experiment::figure_json(result);
        let line = json!({
            "path": path.to_string(), "value": plain(value), "reached": reached, "set": setting(value).to_string(),
            "measure": measure.to_string(), "goal": plain(goal.value),
            "result": result["value"], "low": result["low"], "high": result["high"],
            "fights": fights, "checked": checked, "unfinished": unfinished,
        });
        print_json(&line, out)?;
    } else {
        let check = match checked {
            1 => ", exactly: there is no chance in this fight".to_owned(),
            _ => format!(" on {checked} fresh seeds, with its 95% interval"),
        };
        writeln!(
            out,
            "{}: {}, {}.",
            args.scenario,
            counted(fights as usize, "fight"),
            experiment::player(&at(value).map_err(refuse)?)
        )?;
        let nearest = if reached { "" } else { "The nearest: " };
        writeln!(out, "{nearest}{} gives {measure} {gives}{check}.", setting(value))?;
        let of_outcome = matches!(measure, Measure::WinRate | Measure::TimeToKill);
        let cut_short = experiment::cut_short(unfinished, &scenario).filter(|_| of_outcome);
        cut_short.into_iter().try_for_each(|it| writeln!(out, "{it}"))?;
        reached.then(|| writeln!(out, "\n{flag}")).transpose()?;
    }
    out.flush()?;
    let (from, to) = range;
    let miss = format!(
        "no {path} from {from} to {to} gives {measure}={}; the nearest is {gives}, at {value}",
        goal.value
    );
    if reached { Ok(()) } else { Err(Failure::Failed(miss)) }
}
