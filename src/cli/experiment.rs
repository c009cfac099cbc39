//! What `compare`, `sweep` and `solve` have in common: who plays, for how long, and how a figure is
//! written.

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::open;
use crate::{
    json::{self, Error, Path},
    lab::{
        Unit,
        experiment::{Estimate, Length, MAX_FIGHTS, Precision, Progress},
    },
    scenario::{Loader, Scenario, Tactic, duel_name},
    tuning::{Difficulty, Setting},
};

#[derive(clap::Args)]
pub struct Flags {
    /// Play until the win rate is known to this many points either way [default: 5]
    #[arg(long, value_name = "POINTS")]
    precision: Option<Precision>,
    /// How many fights to run at once; the results are the same [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play on easy, normal or hard
    #[arg(long, value_name = "NAME", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    bot: BotFlags,
}

#[derive(clap::Args)]
pub struct BotFlags {
    /// Let a bot play, with this skill: from 0, which only stands and swings, to 1
    #[arg(long, value_name = "SHARE", help_heading = "Bot")]
    skill: Option<f64>,
    /// Let a bot play, with this reaction time
    #[arg(long, value_name = "SECONDS", help_heading = "Bot")]
    reaction: Option<f64>,
    /// Let a bot play, with only this weapon
    #[arg(long, value_name = "NAME", help_heading = "Bot")]
    weapon: Option<String>,
    /// Let a bot play: fair, or by a cheap tactic: mash, circle, corner, hide or kite
    #[arg(long, value_name = "NAME", help_heading = "Bot")]
    tactic: Option<String>,
}

#[derive(clap::Args)]
pub struct Seeds {
    /// Play this many seeds instead, counting up from the scenario's
    #[arg(long, value_name = "N", conflicts_with = "precision")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seeds: Option<u32>,
}

fn difficulty(name: &str) -> Result<Difficulty, String> {
    json::typed(&name.into()).map_err(|fault| fault.cause)
}

impl BotFlags {
    /// The scenario called `name`, with the bot that the flags ask for. None if they ask for none.
    pub fn apply(&self, scenario: &Scenario, name: &str) -> Result<Option<Scenario>, Error> {
        let flags = [
            ("skill", self.skill.map(Value::from)),
            ("reaction", self.reaction.map(Value::from)),
            ("weapon", self.weapon.clone().map(Value::from)),
            ("tactic", self.tactic.clone().map(Value::from)),
        ];
        let bot = Path::of("bot");
        let mut settings = Vec::new();
        for (key, value) in flags.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            if value.is_null() {
                return Err(Error::whole(format!("--{key}"), "expected a number"));
            }
            settings.push(Setting { path: bot.key(key), value });
        }
        (!settings.is_empty()).then(|| scenario.varied(&settings)).transpose().map_err(|fault| {
            Error::whole(
                fault.path.below(&bot).map_or(name.to_owned(), |key| format!("--{key}")),
                fault.cause,
            )
        })
    }
}

impl Flags {
    pub fn precision(&self) -> Precision {
        self.precision.unwrap_or_default()
    }

    /// How many seeds each of some series is to have.
    pub fn length(&self, Seeds { seeds }: &Seeds, series: usize) -> Result<Length, Error> {
        match seeds.map(|seeds| (seeds, u64::from(seeds) * series as u64)) {
            None => Ok(Length::Until(self.precision(), MAX_FIGHTS / series as u32)),
            Some((seeds, fights)) if fights <= MAX_FIGHTS.into() => Ok(Length::Seeds(seeds)),
            Some((_, fights)) => Err(Error::whole(
                "--seeds",
                format!("{fights} fights in all: at most {MAX_FIGHTS}"),
            )),
        }
    }

    /// Opens a scenario, with the bot and the difficulty that the flags ask for. A bot's
    /// duel is always played to its outcome.
    pub fn open(
        &self,
        loader: &Loader,
        name: &str,
        needs_outcome: bool,
    ) -> Result<Scenario, Error> {
        let scenario = open(loader, name)?;
        let scenario =
            self.bot.apply(&scenario, name)?.unwrap_or_else(|| Scenario::clone(&scenario));
        // A built-in duel's length is only that of a look at it.
        let is_duel = !Loader::names_a_file(name) && name.starts_with(&duel_name(""));
        let edited = scenario.edited(|file| {
            file.difficulty = self.difficulty.unwrap_or(file.difficulty);
            file.ticks.take_if(|_| is_duel && (needs_outcome || file.bot.is_some()));
        });
        edited.map_err(|fault| Error::field(name, fault))
    }

    /// Does some work on the threads that were asked for, and counts its fights on the terminal.
    pub fn run<T: Send>(&self, work: impl FnOnce(Progress) -> T + Send) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let pool = pool.build().map_err(|cause| Error::whole("--threads", cause))?;
        let style = ProgressStyle::with_template("{spinner} {pos} fights, {elapsed}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let result = pool.install(|| work(&|| bar.inc(1)));
        bar.finish_and_clear();
        Ok(result)
    }
}

/// Who plays a scenario, in words.
pub fn player(scenario: &Scenario) -> String {
    match &scenario.file.bot {
        _ if scenario.tape.is_some() => "played by its recorded inputs".to_owned(),
        Some(bot) => {
            let how = if bot.tactic == Tactic::Fair {
                String::new()
            } else {
                format!(", tactic {}", bot.tactic)
            };
            format!(
                "played by a bot of skill {} with a reaction of {} s{how}",
                bot.skill,
                bot.lag_seconds()
            )
        }
        None if scenario.script.is_empty() => "with nobody playing (--skill adds a bot)".to_owned(),
        None => "played by its script".to_owned(),
    }
}

/// A figure with its interval, each part written by `show`. One that is exact has none.
pub fn written(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> String {
    match estimate {
        None => "–".to_owned(),
        Some(Estimate { value, interval: None }) => format!("{} (?)", show(value)),
        Some(Estimate { value, interval: Some(it) }) if it.low == it.high => show(value),
        Some(Estimate { value, interval: Some(it) }) => {
            format!("{} ({} to {})", show(value), show(it.low), show(it.high))
        }
    }
}

/// The same in a unit.
pub fn figure(estimate: Option<Estimate>, unit: Unit) -> String {
    written(estimate, |it| unit.show(it))
}

/// The same in JSON: its `value`, `low` and `high`.
pub fn figure_json(estimate: Option<Estimate>) -> Value {
    let interval = estimate.and_then(|it| it.interval);
    json!({"value": estimate.map(|it| it.value), "low": interval.map(|it| it.low), "high": interval.map(|it| it.high)})
}

/// What to say of fights that had no outcome.
pub fn cut_short(count: usize, scenario: &Scenario) -> Option<String> {
    let limit = match scenario.file.ticks {
        Some(ticks) => format!("the file's {ticks} ticks"),
        None => format!("the cap of {} ticks", scenario.patience()),
    };
    (count > 0).then(|| {
        format!(
            "{} had no outcome within {limit}: unfinished, so neither won nor lost.",
            json::counted(count, "fight")
        )
    })
}
