//! One move, made over and over against a target that stands still.

use std::sync::Arc;

use serde_json::json;

use super::Timeline;
use crate::{
    json::{Fault, Path},
    scenario::{Scenario, ScenarioFile, SpawnFile},
    sim::{Action, Command, Target, Tick},
    tuning::{Move, Name, Rules, Setting, TICKS_PER_SECOND, Ticks},
};

/// The wait before the move, the rest after it, and the most of it that is shown.
const LEAD: Ticks = Ticks(20);
const REST: Ticks = Ticks(70);
const LONGEST: Ticks = Ticks(900);
/// The two stand this share of the move's reach apart, and at most this many metres.
const SPACING: f32 = 0.75;
const FARTHEST: f32 = 7.0;
/// The floor behind each of them, which is little enough for a hard push to end in a slam.
const BEHIND: f32 = 3.0;
const BESIDE: f32 = 2.6;

/// Whose moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Owner {
    Weapon(Name),
    Kind(Name),
}

impl Owner {
    /// Every weapon, then every kind.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let weapons = rules.weapons.keys().cloned().map(Self::Weapon);
        weapons.chain(rules.enemies.keys().cloned().map(Self::Kind)).collect()
    }

    /// Where it is in the tuning.
    pub fn path(&self) -> Path {
        match self {
            Self::Weapon(name) => Path::of("weapons").key(name),
            Self::Kind(name) => Path::of("enemies").key(name),
        }
    }

    /// Its moves, each with its place in the tuning.
    pub fn moves<'a>(&self, rules: &'a Rules) -> Vec<(&'a Move, Path)> {
        let found = match self {
            Self::Weapon(name) => rules
                .weapon_named(name)
                .map(|id| rules.weapon(id))
                .map(|weapon| weapon.moves.iter().map(|it| (&**it, weapon.path_of(it))).collect()),
            Self::Kind(name) => rules
                .kind_named(name)
                .map(|id| rules.kind(id))
                .map(|kind| kind.attacks.iter().map(|it| (&it.made, kind.path_of(it))).collect()),
        };
        found.unwrap_or_default()
    }
}

/// A short recording that loops.
pub struct Rehearsal {
    timeline: Timeline,
    /// How many ticks of it have been shown, with the part of the current one.
    shown: f32,
}

impl Rehearsal {
    /// Records a move under a scenario's tuning. A weapon's is made against the kind `against`.
    pub fn of(of: &Scenario, owner: &Owner, name: &Name, against: &Name) -> Result<Self, Fault> {
        let rules = &of.setup.rules;
        let made = owner.moves(rules).into_iter().find(|(it, _)| it.name == *name);
        let kind = if let Owner::Kind(own) = owner { own } else { against };
        let enemy =
            rules.kind(rules.kind_named(kind).map_err(|why| Fault::new(owner.path(), why))?);
        let (id, mut file) = (Name::new("other"), ScenarioFile::default());
        let (mut settings, mut start, mut band) = (Vec::new(), Vec::new(), None);
        match (owner, &made) {
            (Owner::Weapon(weapon), Some((made, path))) => {
                // As the light attack, it needs no chain or long press to reach it.
                let mut value = path.get(&rules.tree()).cloned().unwrap_or_default();
                value
                    .as_object_mut()
                    .into_iter()
                    .for_each(|it| it.retain(|key, _| key != "long_press"));
                settings.push(Setting { path: owner.path().key("light"), value });
                file.player.weapon = Some(weapon.clone());
                start.push(Command::by_key(Action::Attack, false));
                band = made
                    .band()
                    .map(|(near, far)| (near + enemy.radius(), far + made.leap() + enemy.radius()));
            }
            (Owner::Kind(_), Some(_)) => {
                start.push(Command::Trigger {
                    who: id.clone(),
                    attack: name.clone(),
                    target: Target::default(),
                });
                band = enemy.attack_named(name).map(|it| (it.band.0, it.band.1.min(it.range)));
            }
            (_, None) => {}
        }
        let (near, far) = band.unwrap_or((0.0, FARTHEST / 2.0));
        let touching = enemy.radius() + rules.player.radius.get() + 0.1;
        let gap = (near + (far - near) * SPACING).min(FARTHEST.max(near)).max(touching);
        file.arena.size = [gap + 2.0 * (BEHIND + enemy.radius()), 2.0 * (BESIDE + enemy.radius())];
        file.player.at = [-gap / 2.0, 0.0];
        file.spawns = vec![SpawnFile {
            id: Some(id),
            ai: Some(false),
            ..SpawnFile::new(kind.clone(), [gap / 2.0, 0.0])
        }];
        // If the player died of it, the rest of the move would meet nobody.
        settings.push(Setting { path: Path::of("player").key("health"), value: json!(10_000) });
        let scenario = of.edited(|old| *old = file)?.with(&settings)?;

        let mut timeline = Timeline::new(Arc::new(scenario));
        let length = made.map_or(Ticks::ZERO, |(it, _)| it.windup + it.length()).min(LONGEST);
        for tick in 1..=(LEAD + length + REST).0 {
            timeline.record(if tick == LEAD.0 { &start } else { &[] });
        }
        timeline.seek(Tick::START);
        Ok(Self { timeline, shown: 0.0 })
    }

    /// The recording, on the tick that is showing.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// How far through that tick to draw.
    pub fn alpha(&self) -> f32 {
        self.shown.fract()
    }

    /// How many ticks into the move it is, if that has begun.
    pub fn playhead(&self) -> Option<f32> {
        Some(self.shown - LEAD.0 as f32).filter(|it| *it >= 0.0)
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.shown =
            (self.shown + seconds * TICKS_PER_SECOND as f32) % self.timeline.end().0 as f32;
        self.timeline.seek(Tick(self.shown as u32));
    }
}
