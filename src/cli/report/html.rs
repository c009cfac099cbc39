//! The report as one page. It has no script and loads nothing, and `maud` escapes every name in it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{command, departure, ending, headline, map, wave_name};
use crate::{
    lab::{
        experiment::playtest::{Playtest, attack_label, cause},
        prose::clock,
    },
    scenario::Fate,
};

/// A wave names this many of its attacks.
const NAMED: usize = 3;

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// A number, beside a bar that is as long as its share of the largest.
fn bar(value: u64, most: u64, class: &str) -> Markup {
    html! { td.n { (value) } td.bar { i class=(class) style={"width:" (percent(value, most))} {} } }
}

pub fn page(playtest: &Playtest) -> Markup {
    let notes = Vec::from_iter(playtest.goes.iter().filter_map(departure));
    html! {
        (DOCTYPE)
        html lang="en" data-by="agon" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Agon playtest report" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header { h1 { "Playtest report" } p { (headline(playtest)) } }
                main {
                    h2 { "Where it hurt" }
                    p.key { "A red disc is damage taken there, by its size. A numbered one is a death, and leads to its command." }
                    div.maps { @for map in map::maps(playtest) { (map.figure()) } }
                    (waves(playtest))
                    (attacks(playtest))
                    (deaths(playtest))
                    div.pair { section { (attempts(playtest)) } section { (used(playtest)) } }
                    @if !(playtest.skipped.is_empty() && notes.is_empty()) {
                        h2 { "Left out" }
                        ul {
                            @for it in &playtest.skipped {
                                li { b { (it.file) } @if let Some(attempt) = it.attempt { ", attempt " (attempt) } ": " (it.reason) }
                            }
                            @for note in &notes { li { (note) } }
                        }
                    }
                }
            }
        }
    }
}

fn waves(playtest: &Playtest) -> Markup {
    let rows = playtest.waves();
    let most = rows.iter().map(|it| it.damage).max().unwrap_or_default();
    let deadliest = rows.iter().map(|it| it.deaths).max().unwrap_or_default();
    html! {
        h2 { "Wave by wave" }
        table {
            @for fight in rows.chunk_by(|a, b| a.fight == b.fight) {
                tr { th { (fight[0].fight) } th.n { "Attempts" } th.n { "Deaths" } th {} th.n { "Damage" } th {} th { "Mostly from" } }
                @for row in fight {
                    @let worst = { let mut all = Vec::from_iter(&row.by_attack); all.sort_by_key(|it| std::cmp::Reverse(it.1)); all };
                    tr {
                        td { (wave_name(row)) }
                        td.n { (row.attempts) }
                        (bar(row.deaths.into(), deadliest.into(), "gold"))
                        (bar(row.damage, most, "blood"))
                        td.faded { @for (name, damage) in worst.into_iter().take(NAMED) { span.chip { (name) " " b { (damage) } } } }
                    }
                }
            }
        }
    }
}

fn attacks(playtest: &Playtest) -> Markup {
    let rows = playtest.attacks();
    let most = rows.iter().map(|it| it.damage).max().unwrap_or_default();
    html! {
        h2 { "Attack by attack" }
        p.key { "Of the windups: " i.blood {} " landed, " i.green {} " were dodged, guarded or parried, and " i.grey {} " were stopped before they struck." }
        table {
            tr { th { "Attack" } th.n { "Begun" } th.n { "Landed" } th.n { "Avoided" } th {} th.n { "Damage" } th {} th.n { "Deaths" } }
            @for row in &rows {
                @let uses = row.uses;
                tr {
                    td { (attack_label(row.by.as_ref(), row.attack.as_ref())) }
                    @for count in [uses.begun, uses.landed, uses.avoided] { td.n { @if uses.begun > 0 { (count) } @else { "–" } } }
                    td.bar {
                        @for (count, class) in [(uses.landed, "blood"), (uses.avoided, "green"), (uses.stopped, "grey")] {
                            i class=(class) style={"width:" (percent(count.into(), uses.begun.into()))} {}
                        }
                    }
                    (bar(row.damage, most, "blood"))
                    td.n { (row.deaths) }
                }
            }
        }
    }
}

fn deaths(playtest: &Playtest) -> Markup {
    html! {
        h2 { "Each death" }
        p.key { "Run its command where this report was made, and the lab opens paused just before it. A click selects one." }
        table {
            tr { th.n { "#" } th { "By" } th.n { "Wave" } th.n { "Time" } th { "To see it" } }
            @for (number, (go, death)) in (1..).zip(playtest.incidents(Fate::Death)) {
                tr id={"death-" (number)} {
                    td.n { (number) } td { (cause(death)) } td.n { (death.wave) } td.n { (clock(death.tick)) }
                    td {
                        @match command(go, death) {
                            Some(command) => code { (command) },
                            None => span.faded { (go.file) ", attempt " (go.attempt) ", no longer plays this far" },
                        }
                    }
                }
            }
        }
    }
}

fn attempts(playtest: &Playtest) -> Markup {
    let farthest = playtest.goes.iter().map(|it| it.wave).max().unwrap_or_default();
    html! {
        h2 { "How far each got" }
        table {
            tr { th { "Replay" } th.n { "Attempt" } th { "End" } th.n { "Wave" } th {} th.n { "Time" } th.n { "Damage" } }
            @for go in &playtest.goes {
                tr {
                    td { (go.file) } td.n { (go.attempt) } td class=(ending(go)) { (ending(go)) }
                    (bar(go.wave.into(), farthest.into(), "clay"))
                    td.n { (clock(go.ticks)) } td.n { (go.damage_taken) }
                }
            }
        }
    }
}

fn used(playtest: &Playtest) -> Markup {
    let mut all = Vec::from_iter(&playtest.usage.used);
    all.sort_by_key(|it| std::cmp::Reverse(it.1));
    html! {
        h2 { "What they used" }
        table {
            tr { th { "Move or item" } th.n { "Times" } th {} }
            @for &(name, &count) in &all { tr { td { (name) } (bar(count.into(), (*all[0].1).into(), "clay")) } }
        }
    }
}
