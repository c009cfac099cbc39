//! What a pile of playtesters' replays shows.
//!
//! Each attempt is played again and held to its hashes. One that departs from them gives only the
//! wounds and the outcome that its file recorded as they happened.

mod usage;

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

pub use usage::{Usage, Uses};

use crate::{
    scenario::{Attempt, AttemptNumber, Fate, Fight, Incident, Scenario},
    sim::{Outcome, Terrain, Tick, What},
    tuning::{Name, Ticks},
};

/// One attempt of one file.
#[derive(Clone, Debug, Serialize)]
pub struct Go {
    /// The file, as it was named.
    pub file: String,
    /// Which attempt.
    pub attempt: AttemptNumber,
    /// The title of the fight.
    pub fight: String,
    /// The ticks up to this one are an earlier attempt's, and are counted there.
    pub from: Tick,
    /// The tick of its outcome, or else its last.
    pub ticks: Tick,
    /// The wave that it got to; 0 is before the first.
    pub wave: u32,
    /// Who won.
    pub outcome: Option<Outcome>,
    /// The health that the player lost.
    pub damage_taken: u64,
    /// The first tick on which it comes out otherwise than it was recorded.
    pub departs: Option<Tick>,
    /// Its own wounds, death and outcome.
    #[serde(skip)]
    pub incidents: Vec<Incident>,
    /// The waves that it fought in, each with its title and its arena.
    #[serde(skip)]
    pub waves: BTreeMap<u32, (Option<Name>, Arc<Terrain>)>,
}

/// Something that could not be read.
#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    /// The file.
    pub file: String,
    /// The attempt, if the rest of the file was read.
    pub attempt: Option<AttemptNumber>,
    /// Why.
    pub reason: String,
}

/// All that some replays hold.
#[derive(Clone, Debug, Default)]
pub struct Playtest {
    /// Each attempt, in order.
    pub goes: Vec<Go>,
    /// What both sides did in them.
    pub usage: Usage,
    /// What was left out.
    pub skipped: Vec<Skipped>,
}

/// An attempt as it played again.
struct Rerun {
    incidents: Vec<Incident>,
    usage: Usage,
    /// The tick on which each wave began.
    turns: Vec<(Tick, u32)>,
    departs: Option<Tick>,
}

impl Rerun {
    fn of(attempt: &Attempt, from: Tick) -> Self {
        let mut rerun = Self {
            incidents: Vec::new(),
            usage: Usage::default(),
            turns: Vec::new(),
            departs: None,
        };
        let mut fight = Fight::new(attempt.scenario.clone());
        // Past the last hash, nothing shows that the fight is the one that was played.
        while fight.sim.now() < attempt.end.min(attempt.tape.end()) && rerun.departs.is_none() {
            fight.step(&attempt.tape.inputs(fight.sim.now().next()));
            let sim = &fight.sim;
            rerun.departs = attempt.tape.departs_from(sim).then_some(sim.now());
            let began = sim.events().iter().any(|it| matches!(it.what, What::WaveStart { .. }));
            rerun.turns.extend(
                (began && rerun.departs.is_none())
                    .then_some((sim.now(), sim.waves().started as u32)),
            );
            if sim.now() > from {
                rerun.incidents.extend(Incident::all(sim));
                rerun.usage.write(sim);
            }
        }
        rerun
    }
}

/// The tick up to which an attempt only repeats one before it, as it does after a retry.
fn inherited(attempt: &Attempt, earlier: &[Arc<Attempt>]) -> Tick {
    let shared = earlier
        .iter()
        .map(|it| it.tape.shared_with(&attempt.tape).min(it.end))
        .max()
        .unwrap_or_default();
    match attempt.tape.outcome().filter(|it| it.tick <= shared) {
        None => shared,
        // No retry starts after the end, so this is the same wave lost, or won, in the same way.
        Some(end) => {
            let turns = Rerun::of(attempt, attempt.end).turns;
            turns
                .iter()
                .rfind(|(_, wave)| *wave == end.wave)
                .map_or(Tick::START, |(tick, _)| tick.back(Ticks(1)))
        }
    }
}

/// A wave's title and arena.
fn setting(scenario: &Scenario, wave: u32) -> (Option<Name>, Arc<Terrain>) {
    let so_far = &scenario.setup.waves[..scenario.setup.waves.len().min(wave as usize)];
    let arena = so_far.iter().rev().find_map(|it| it.arena.as_ref());
    (
        so_far.last().and_then(|it| it.title.clone()),
        arena.map_or(&scenario.setup.terrain, |it| &it.0).clone(),
    )
}

impl Playtest {
    /// Reads one replay.
    pub fn of(file: &str, replay: &Scenario) -> Self {
        let mut all = Self::default();
        if replay.attempts.iter().all(|it| it.tape.end() == Tick::START) {
            return Self::unread(file, "this is a scenario, with nothing recorded in it");
        }
        for (index, attempt) in replay.attempts.iter().enumerate() {
            all.add(file, attempt, inherited(attempt, &replay.attempts[..index]));
        }
        all
    }

    /// A file that could not be read.
    pub fn unread(file: &str, reason: impl ToString) -> Self {
        Self {
            skipped: vec![Skipped {
                file: file.to_owned(),
                attempt: None,
                reason: reason.to_string(),
            }],
            ..Self::default()
        }
    }

    fn add(&mut self, file: &str, attempt: &Attempt, from: Tick) {
        let Rerun { mut incidents, usage, turns, departs } = Rerun::of(attempt, from);
        let recorded = attempt.tape.incidents();
        match departs {
            Some(tick) if recorded.is_empty() => {
                let reason = format!(
                    "it departs from its recording at tick {tick}, and the file lists no wound or outcome"
                );
                return self.skipped.push(Skipped {
                    file: file.to_owned(),
                    attempt: Some(attempt.number),
                    reason,
                });
            }
            Some(_) => incidents = recorded.iter().filter(|it| it.tick > from).cloned().collect(),
            None => {
                let unproven = |it: &&Incident| it.tick > from.max(attempt.tape.end());
                incidents.extend(recorded.iter().filter(unproven).cloned());
                self.usage.merge(usage);
            }
        }
        let started = turns.iter().rfind(|(tick, _)| *tick <= from.next()).map_or(0, |it| it.1);
        let seen = turns.iter().map(|it| it.1).chain(incidents.iter().map(|it| it.wave));
        let wave = seen.max().unwrap_or_default().min(attempt.scenario.setup.waves.len() as u32);
        let first = incidents.iter().map(|it| it.wave).fold(started, u32::min);
        let outcome = incidents.iter().rev().find_map(|it| match it.event {
            Fate::Victory => Some(Outcome::Victory),
            Fate::Defeat => Some(Outcome::Defeat),
            Fate::Wound | Fate::Death => None,
        });
        self.goes.push(Go {
            file: file.to_owned(),
            attempt: attempt.number,
            fight: attempt.scenario.title().to_owned(),
            from,
            ticks: attempt
                .tape
                .outcome()
                .map_or(attempt.end, |it| it.tick.clamp(from, attempt.end.max(from))),
            wave,
            outcome,
            damage_taken: incidents.iter().filter_map(|it| it.damage).map(u64::from).sum(),
            departs,
            waves: (first.min(wave)..=wave)
                .map(|it| (it, setting(&attempt.scenario, it)))
                .collect(),
            incidents,
        });
    }

    /// Adds what some more replays hold.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.goes.extend(other.goes);
        self.usage.merge(other.usage);
        self.skipped.extend(other.skipped);
        self
    }

    /// Each incident of one sort, with its attempt.
    pub fn incidents(&self, fate: Fate) -> impl Iterator<Item = (&Go, &Incident)> {
        self.goes.iter().flat_map(move |go| {
            go.incidents.iter().filter(move |it| it.event == fate).map(move |it| (go, it))
        })
    }

    /// Each wave of each fight.
    pub fn waves(&self) -> Vec<WaveRow> {
        let mut rows = BTreeMap::new();
        for go in &self.goes {
            for (&wave, (title, _)) in &go.waves {
                let key = (go.fight.clone(), wave, title.clone());
                let row: &mut WaveRow = rows.entry(key.clone()).or_insert(WaveRow {
                    fight: key.0,
                    wave,
                    title: key.2,
                    ..WaveRow::default()
                });
                row.attempts += 1;
                for incident in go.incidents.iter().filter(|it| it.wave == wave) {
                    row.deaths += u32::from(incident.event == Fate::Death);
                    let Some(damage) = incident.damage.map(u64::from) else { continue };
                    row.damage += damage;
                    *row.by_attack.entry(cause(incident)).or_default() += damage;
                }
            }
        }
        rows.into_values().collect()
    }

    /// Each attack that was made or did harm, the most harmful first.
    pub fn attacks(&self) -> Vec<AttackRow> {
        let blank = |(by, attack): &(Option<Name>, Option<Name>)| AttackRow {
            by: by.clone(),
            attack: attack.clone(),
            ..AttackRow::default()
        };
        let mut rows = BTreeMap::new();
        for ((kind, attack), &uses) in &self.usage.attacks {
            rows.entry((Some(kind.clone()), Some(attack.clone()))).or_insert_with_key(blank).uses =
                uses;
        }
        for (_, it) in self.incidents(Fate::Wound).chain(self.incidents(Fate::Death)) {
            let row = rows.entry((it.by.clone(), it.attack.clone())).or_insert_with_key(blank);
            row.wounds += u32::from(it.event == Fate::Wound);
            row.damage += u64::from(it.damage.unwrap_or_default());
            row.deaths += u32::from(it.event == Fate::Death);
        }
        let mut rows = Vec::from_iter(rows.into_values());
        rows.sort_by_key(|it| std::cmp::Reverse(it.damage));
        rows
    }
}

/// What dealt a wound, in a few words.
pub fn cause(incident: &Incident) -> String {
    attack_label(incident.by.as_ref(), incident.attack.as_ref())
}

/// A kind and its attack, in a few words.
pub fn attack_label(by: Option<&Name>, attack: Option<&Name>) -> String {
    match (by, attack) {
        (Some(by), Some(attack)) => format!("{}: {attack}", by.title()),
        (by, attack) => by.or(attack).map_or("The script".to_owned(), Name::title),
    }
}

/// One wave of one fight, over all attempts.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct WaveRow {
    pub fight: String,
    pub wave: u32,
    pub title: Option<Name>,
    /// How many fought in it.
    pub attempts: u32,
    pub deaths: u32,
    pub damage: u64,
    pub by_attack: BTreeMap<String, u64>,
}

/// One attack of one kind, over all attempts. Lava has no kind.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct AttackRow {
    pub by: Option<Name>,
    pub attack: Option<Name>,
    #[serde(flatten)]
    pub uses: Uses,
    pub wounds: u32,
    pub damage: u64,
    pub deaths: u32,
}
