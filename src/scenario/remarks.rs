//! What a scenario's file may say, but its author should hear about.

use serde_json::Value;

use super::{Scenario, file::SpawnFile};
use crate::{
    json::{Document, Error, Fault, Path, few},
    sim::{Mover, Terrain},
    tuning::{Layers, differences},
};

/// Bodies with no room are named up to this many.
const MOST: usize = 5;
/// A body is nudged out of a wall unremarked, if that takes no more than its radius and this many
/// metres.
const NUDGE: f32 = 1.0;

/// Something to say about a file that opened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Remark {
    /// It says something that does not work as it reads.
    #[error(transparent)]
    Slip(Error),
    /// It overrides values that the config folder sets.
    #[error(transparent)]
    Overrides(Error),
}

/// Each enemy that cannot stand where it is put, nor near there.
pub(super) fn cramped(scenario: &Scenario, document: &Document) -> Vec<Remark> {
    let (file, setup) = (&scenario.file, &scenario.setup);
    let mut terrain = &setup.terrain;
    let mut groups = vec![(Path::of("spawns"), &file.spawns, terrain)];
    for (index, (written, wave)) in file.waves.iter().zip(setup.waves.iter()).enumerate() {
        terrain = wave.arena.as_ref().map_or(terrain, |(own, _)| own);
        groups.push((Path::of("waves").index(index).key("spawns"), &written.spawns, terrain));
    }
    let trouble = |spawn: &SpawnFile, terrain: &Terrain| {
        let radius = setup.rules.kind(setup.rules.kind_named(&spawn.kind).ok()?).radius();
        let body = Mover::heedless(radius);
        let place = terrain.nearest_fit(spawn.at.into(), body, |_| true);
        let cause = format!("{}, of radius {radius} m, has no room here", spawn.kind);
        match place.distance(spawn.at.into()) {
            _ if !terrain.fits(place, body) => Some(format!("{cause} or anywhere in the arena")),
            moved if moved > radius + NUDGE => Some(format!("{cause}, and is moved {moved:.1} m")),
            _ => None,
        }
    };
    let faults = groups.iter().flat_map(|(path, spawns, terrain)| {
        let singles = spawns.iter().enumerate().filter(|(_, it)| it.count.is_none());
        singles.filter_map(|(index, it)| {
            trouble(it, terrain).map(|cause| Fault::new(path.index(index).key("at"), cause))
        })
    });
    faults.take(MOST).map(|fault| Remark::Slip(document.blame(fault))).collect()
}

/// The values that the config folder changes, and that the scenario then sets otherwise.
pub(super) fn overridden(scenario: &Scenario, document: &Document) -> Option<Remark> {
    let (own, config) = (&scenario.file.tuning, &scenario.config);
    if own.is_empty() || scenario.tape.is_some() {
        return None;
    }
    let (mine, theirs) = (config.tree(), Value::from(own.clone()));
    let changed = differences(&Layers::built_in().tree(), &mine);
    let lost: Vec<String> = differences(&mine, &config.tree_under(own))
        .into_iter()
        .filter(|it| it.path.get(&theirs).is_some())
        .filter(|it| changed.iter().any(|change| change.path == it.path))
        .map(|it| it.to_string())
        .collect();
    let cause = format!("it overrides your config with {}", few(&lost));
    (!lost.is_empty())
        .then(|| Remark::Overrides(document.blame(Fault::new(Path::of("tuning"), cause))))
}
