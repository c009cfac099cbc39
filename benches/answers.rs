//! What `solve` costs, beside a ten-point sweep of the same range at the same precision.
//!
//! `cargo bench --bench answers [-- zeus]`

mod common;

use agon::{
    lab::{
        Goal, Grain, Measure,
        experiment::{Length, MAX_FIGHTS, Precision, Series, solve},
    },
    scenario::Loader,
    tuning::{Setting, units::plain},
};

/// The scenario, the bot's skill, and what is varied from where to where.
const QUESTIONS: [(&str, f64, &str, (f64, f64)); 4] = [
    ("duel-zeus", 0.7, "enemies.zeus.health", (200.0, 3000.0)),
    ("duel-cerberus", 0.6, "difficulty.normal", (0.2, 3.0)),
    ("duel-minotaur", 0.5, "enemies.minotaur.health", (200.0, 1200.0)),
    ("trials", 0.75, "player.knockback", (0.0, 3.0)),
];
/// The truth about an answer is taken from this many fights.
const TRUTH: u32 = 1500;

fn main() {
    println!(
        "| Question | Sweep, fights | Solve, fights | Ratio | Rate at its answers |\n|---|---|---|---|---|"
    );
    for (name, skill, path, (from, to)) in
        QUESTIONS.into_iter().filter(|it| common::wanted(&it.0.replace('-', " ")))
    {
        let set = |path: &str, value| Setting { path: path.parse().unwrap(), value: plain(value) };
        let open =
            Loader::default().built_in(name).unwrap().edited(|file| file.ticks = None).unwrap();
        let grain = if path.ends_with("health") { Grain::Whole } else { Grain::Fine(to - from) };
        let at = |value| open.varied(&[set("bot.skill", skill), set(path, grain.snap(value))]);
        let play = |value, length| Series::play([&at(value).unwrap()], length, &|| {})[0].summary();
        let until = Length::Until(Precision::default(), MAX_FIGHTS);
        let sweep: usize =
            (0..10).map(|step| play(from + (to - from) * f64::from(step) / 9.0, until).runs).sum();

        let (mut fights, mut rates) = (0, Vec::new());
        for repeat in 1..=common::REPEATS as u32 {
            let goal = (Goal { measure: Measure::WinRate, value: 0.5 }, Precision::default());
            let elsewhere = |value| Ok(at(value)?.reseeded(10_000 * repeat));
            let found = solve(elsewhere, ((from, to), grain), goal, &|| {}).unwrap();
            fights += found.fights as usize;
            rates.push(format!(
                "{}",
                100 * play(found.value, Length::Seeds(TRUTH)).wins / TRUTH as usize
            ));
        }
        let fights = fights / common::REPEATS;
        println!(
            "| `{name}`, `{path}` | {sweep} | {fights} | {:.2} | {}% |",
            fights as f64 / sweep as f64,
            rates.join(", ")
        );
    }
}
