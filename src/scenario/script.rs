//! A scenario's steps, checked, and looked up by tick.

use std::sync::Arc;

use super::step::Step;
use crate::{
    json::{Fault, Path, unknown},
    sim::{ActorId, Cast, Command, Enemy, MAX_TICKS, Setup, Tick, Who},
    tuning::{Kind, Rules, Ticks},
};

/// Each repeating step is looked at on every tick.
const MAX_REPEATING: usize = 1000;
/// Each `tune` step checks the whole tuning again. This bounds the sum of [`Rules::size`] over them.
const MAX_EDIT_WORK: usize = 50_000;

#[derive(Clone, Debug)]
struct Entry {
    /// Its place in the file, which is its order within a tick.
    index: usize,
    tick: Tick,
    command: Command,
}

/// The steps of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// By tick.
    once: Vec<Entry>,
    repeating: Vec<(Entry, Ticks, Tick)>,
}

impl Script {
    /// Adds the commands of one tick to `commands`, in the file's order.
    pub fn at(&self, tick: Tick, commands: &mut Vec<Command>) {
        let first = self.once.partition_point(|entry| entry.tick < tick);
        let once = self.once[first..].iter().take_while(|entry| entry.tick == tick);
        let repeats = self.repeating.iter().filter(|(entry, every, until)| {
            (entry.tick..=*until).contains(&tick)
                && tick.since(entry.tick).0.is_multiple_of(every.0)
        });
        let mut due: Vec<&Entry> = once.chain(repeats.map(|(entry, ..)| entry)).collect();
        due.sort_by_key(|entry| entry.index);
        commands.extend(due.into_iter().map(|entry| entry.command.clone()));
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.once.is_empty() && self.repeating.is_empty()
    }

    /// Checks the form of each step. `path` is the list's field.
    pub(super) fn read(steps: &[Step], path: &Path) -> Result<Self, Fault> {
        let mut script = Self::default();
        for (index, step) in steps.iter().enumerate() {
            let path = path.index(index);
            let entry = Entry { index, tick: step.tick, command: step.command(&path)? };
            let refuse = |key, cause: String| Err(Fault::new(path.key(key), cause));
            if !(1..=MAX_TICKS.0).contains(&step.tick.0) {
                return refuse(
                    "tick",
                    format!("{} is not allowed: ticks run from 1 to {MAX_TICKS}", step.tick),
                );
            }
            match (step.every, step.until) {
                (None, None) => script.once.push(entry),
                (None, Some(_)) => {
                    return refuse("until", "only a step with `every` has this".into());
                }
                (Some(Ticks::ZERO), _) => {
                    return refuse("every", "0 is not allowed: expected 1 or more".into());
                }
                (_, Some(until)) if until < step.tick => {
                    return refuse(
                        "until",
                        format!("{until} is before the step's tick, {}", step.tick),
                    );
                }
                _ if matches!(entry.command, Command::Tune(_)) => {
                    return refuse("every", "`tune` cannot repeat".into());
                }
                _ if script.repeating.len() == MAX_REPEATING => {
                    return refuse("every", format!("at most {MAX_REPEATING} steps may repeat"));
                }
                (Some(every), until) => {
                    script.repeating.push((entry, every, until.unwrap_or(Tick(u32::MAX))))
                }
            }
        }
        script.once.sort_by_key(|entry| entry.tick);
        Ok(script)
    }

    /// Checks that each step names things that exist, under the tuning in force on its tick.
    pub(super) fn check(&self, path: &Path, setup: &Setup) -> Result<(), Fault> {
        let mut entries: Vec<&Entry> =
            self.once.iter().chain(self.repeating.iter().map(|it| &it.0)).collect();
        entries.sort_by_key(|entry| (entry.tick, entry.index));
        let (mut rules, mut work, mut edits) = (setup.rules.clone(), 0, 0);
        for entry in entries {
            let checked = match &entry.command {
                Command::Tune(_) if work > MAX_EDIT_WORK => {
                    Err(("do", format!("too many `tune` steps: at most {edits} on this tuning")))
                }
                Command::Tune(settings) => {
                    (work, edits) = (work + rules.size(), edits + 1);
                    let edited = rules.with(settings).map_err(|fault| ("set", fault.to_string()));
                    edited.map(|edited| rules = Arc::new(edited))
                }
                command => check_names(command, setup, &rules),
            };
            checked.map_err(|(key, cause)| Fault::new(path.index(entry.index).key(key), cause))?;
        }
        Ok(())
    }

    /// A recording's inputs, none of which repeats.
    pub(super) fn into_inputs(self, path: &Path) -> Result<Vec<(Tick, Command)>, Fault> {
        match self.repeating.first() {
            Some((entry, ..)) => {
                Err(Fault::new(path.index(entry.index), "a recorded input cannot repeat"))
            }
            None => Ok(self.once.into_iter().map(|entry| (entry.tick, entry.command)).collect()),
        }
    }
}

/// The kind of the actor that a step or an expectation names; none for the player.
pub(super) fn kind_of<'a>(
    name: &str,
    setup: &Setup,
    rules: &'a Rules,
) -> Result<Option<&'a Kind>, String> {
    let names = || setup.cast.names().map(|name| &**name).chain([Cast::PLAYER]);
    let id = setup.cast.id(name).ok_or_else(|| unknown("id", name, names()))?;
    if name == Cast::PLAYER {
        return Ok(None);
    }
    let at_start = id.0.checked_sub(1).and_then(|index| setup.spawns.get(index as usize));
    let kind = match at_start {
        Some(spawn) => spawn.kind,
        None => rules.kind_named(name.rsplit_once('#').map_or(name, |(kind, _)| kind))?,
    };
    let actual = setup.cast.name(Who::Enemy(Enemy { id, kind }), rules);
    if &*actual != name || id == ActorId::PLAYER {
        return Err(unknown("id", name, names().chain([&*actual])));
    }
    Ok(Some(rules.kind(kind)))
}

fn check_names(
    command: &Command,
    setup: &Setup,
    rules: &Rules,
) -> Result<(), (&'static str, String)> {
    let actor = |who: &str| kind_of(who, setup, rules).map_err(|cause| ("who", cause));
    let enemy =
        |who: &str| actor(who)?.ok_or(("who", "this is for an enemy, not the player".into()));
    match command {
        Command::Weapon(name) => {
            rules.weapon_named(name).map(drop).map_err(|cause| ("name", cause))
        }
        Command::Spawn { kind, .. } => {
            rules.kind_named(kind).map(drop).map_err(|cause| ("kind", cause))
        }
        Command::Teleport { who, .. } | Command::Freeze { who, .. } | Command::Kill { who } => {
            actor(who).map(drop)
        }
        Command::Stagger { who, .. } | Command::Ai { who: Some(who), .. } => enemy(who).map(drop),
        Command::Touch { who, .. } => {
            let kind = enemy(who)?;
            kind.stats
                .touch
                .map(drop)
                .ok_or(("who", format!("`{}` has no touch attack", kind.name)))
        }
        Command::Trigger { who, attack, .. } => {
            let kind = enemy(who)?;
            let prefixes = kind.attacks.iter().map(|attack| &attack.prefix);
            kind.attack_named(attack)
                .map(drop)
                .ok_or_else(|| ("attack", unknown("attack", attack, prefixes)))
        }
        _ => Ok(()),
    }
}
