//! A scenario's steps, checked, and looked up by tick.

use std::sync::Arc;

use super::step::Step;
use crate::{
    json::{Fault, Path, unknown},
    sim::{ActorId, Command, Enemy, Ids, MAX_TICKS, Setup, Tick, Who},
    tuning::{Kind, Rules, Setting, Ticks},
};

/// Each `tune` step checks the whole tuning again. This bounds the sum of [`Rules::size`] over
/// them.
pub(super) const MAX_EDIT_WORK: usize = 50_000;

#[derive(Clone, Debug)]
struct Entry {
    /// Its place in the file, which is its order within a tick.
    index: usize,
    tick: Tick,
    command: Command,
}

#[derive(Clone, Debug)]
struct Repeat {
    entry: Entry,
    every: Ticks,
    until: Option<Tick>,
}

impl Repeat {
    fn is_due(&self, tick: Tick) -> bool {
        (self.entry.tick..=self.until.unwrap_or(tick)).contains(&tick)
            && tick.since(self.entry.tick).0.is_multiple_of(self.every.0)
    }
}

/// The steps of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// By tick.
    once: Vec<Entry>,
    repeating: Vec<Repeat>,
}

impl Script {
    /// Adds the commands of one tick to `commands`, in the file's order.
    pub fn at(&self, tick: Tick, commands: &mut Vec<Command>) {
        let first = self.once.partition_point(|entry| entry.tick < tick);
        let once = self.once[first..].iter().take_while(|entry| entry.tick == tick);
        let repeats = self.repeating.iter().filter(|it| it.is_due(tick)).map(|it| &it.entry);
        let mut due: Vec<&Entry> = once.chain(repeats).collect();
        due.sort_by_key(|entry| entry.index);
        commands.extend(due.into_iter().map(|entry| entry.command.clone()));
    }

    /// The command of each step.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        let repeating = self.repeating.iter().map(|it| &it.entry);
        self.once.iter().chain(repeating).map(|entry| &entry.command)
    }

    /// What its `tune` steps have set by the end of a tick, in order.
    pub fn tunes(&self, until: Tick) -> Vec<Setting> {
        let due = self.once.iter().take_while(|entry| entry.tick <= until);
        due.flat_map(|entry| entry.command.settings()).cloned().collect()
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
            if let Some((key, cause)) = bad_timing(step, &entry.command) {
                return Err(Fault::new(path.key(key), cause));
            }
            match step.every {
                None => script.once.push(entry),
                Some(every) => script.repeating.push(Repeat { entry, every, until: step.until }),
            }
        }
        script.once.sort_by_key(|entry| entry.tick);
        Ok(script)
    }

    /// Checks that each step names things that exist, under the tuning in force on its tick.
    pub(super) fn check(&self, path: &Path, setup: &Setup) -> Result<(), Fault> {
        let mut entries: Vec<&Entry> =
            self.once.iter().chain(self.repeating.iter().map(|it| &it.entry)).collect();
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
            Some(Repeat { entry, .. }) => {
                Err(Fault::new(path.index(entry.index), "a recorded input cannot repeat"))
            }
            None => Ok(self.once.into_iter().map(|entry| (entry.tick, entry.command)).collect()),
        }
    }
}

/// The field that keeps a step from running when it says, and why.
fn bad_timing(step: &Step, command: &Command) -> Option<(&'static str, String)> {
    let tick = step.tick;
    Some(match (step.every, step.until) {
        _ if !(1..=MAX_TICKS.0).contains(&tick.0) => {
            ("tick", format!("{tick} is not allowed: ticks run from 1 to {MAX_TICKS}"))
        }
        (None, None) => return None,
        (None, Some(_)) => ("until", "only a step with `every` has this".into()),
        (Some(Ticks::ZERO), _) => ("every", "0 is not allowed: expected 1 or more".into()),
        (_, Some(until)) if until < tick => {
            ("until", format!("{until} is before the step's tick, {tick}"))
        }
        _ if matches!(command, Command::Tune(_)) => ("every", "`tune` cannot repeat".into()),
        _ => return None,
    })
}

/// The kind of the actor that a step or an expectation names; none for the player.
pub(super) fn kind_of<'a>(
    name: &str,
    setup: &Setup,
    rules: &'a Rules,
) -> Result<Option<&'a Kind>, String> {
    let names = || setup.ids.names().map(|name| &**name).chain([Ids::PLAYER]);
    let id = setup.ids.id(name).ok_or_else(|| unknown("id", name, names()))?;
    if name == Ids::PLAYER {
        return Ok(None);
    }
    let at_start = id.0.checked_sub(1).and_then(|index| setup.spawns.get(index as usize));
    let kind = match at_start {
        Some(spawn) => spawn.kind,
        None => rules.kind_named(name.rsplit_once('#').map_or(name, |(kind, _)| kind))?,
    };
    let actual = setup.ids.name(Who::Enemy(Enemy { id, kind }), rules);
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
            let prefixes = kind.attacks.iter().map(|attack| &attack.name);
            kind.attack_named(attack)
                .map(drop)
                .ok_or_else(|| ("attack", unknown("attack", attack, prefixes)))
        }
        _ => Ok(()),
    }
}
