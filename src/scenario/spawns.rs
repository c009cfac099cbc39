//! Places a scenario's enemies: those there from the start, and its waves.

use std::{iter, sync::Arc};

use glam::Vec2;

use super::{
    file::{SpawnFile, WaveFile},
    places::{Point, arena, point, standing_place},
};
use crate::{
    json::{Fault, Path},
    sim::{ActorId, Ids, Mind, Mover, Spawn, Terrain, Wave},
    tuning::{
        Name, Rules,
        units::{Count, Metres},
    },
};

const DEFAULT_SPACING: f32 = 1.2;

/// The arena that spawns are placed in.
pub struct Ground<'a> {
    pub terrain: Arc<Terrain>,
    pub player: Vec2,
    pub rules: &'a Rules,
}

impl Ground<'_> {
    fn spawns(&self, file: &SpawnFile, path: &Path) -> Result<Vec<Spawn>, Fault> {
        let kind =
            |name: &Name, path| self.rules.kind_named(name).map_err(|why| Fault::new(path, why));
        let mut kinds = vec![kind(&file.kind, path.key("kind"))?];
        for (index, name) in file.mix.iter().enumerate() {
            kinds.push(kind(name, path.key("mix").index(index))?);
        }
        let radius = kinds.iter().map(|&id| self.rules.kind(id).radius()).fold(0.0, f32::max);
        let spots = match file.count {
            Some(count) => self.block(file, count.get() as usize, radius, path)?,
            None if file.spacing.is_some() || !file.mix.is_empty() => {
                return Err(Fault::new(path.clone(), "`spacing` and `mix` need `count`"));
            }
            None => vec![standing_place(file.at, radius, &self.terrain, path.key("at"))?],
        };
        let mind = match (file.ai, file.aware) {
            (Some(false), _) => Mind::Off,
            (_, Some(false)) => Mind::Unaware,
            _ => Mind::Hunting,
        };
        Ok(spots
            .into_iter()
            .zip(kinds.iter().cycle())
            .map(|(at, &kind)| Spawn { kind, at, mind })
            .collect())
    }

    /// The smallest square lattice that has `count` free places.
    fn block(
        &self,
        file: &SpawnFile,
        count: usize,
        radius: f32,
        path: &Path,
    ) -> Result<Vec<Vec2>, Fault> {
        let centre = point(file.at, path.key("at"))?;
        let spacing = file.spacing.map_or(DEFAULT_SPACING.max(radius), Metres::get);
        if spacing < radius {
            let cause =
                format!("{spacing} m would pile them up: at least their radius, {radius} m");
            return Err(Fault::new(path.key("spacing"), cause));
        }
        let gap = radius + self.rules.player.radius.get();
        let free = |&spot: &Vec2| {
            self.terrain.fits(spot, Mover { radius, shuns_lava: true })
                && spot.distance(self.player) > gap
        };
        let least = (count as f32).sqrt().ceil() as usize;
        let sides = iter::successors(Some(least), |side| Some(side + 1 + side / 16));
        let mut blocks = sides.take_while(|&side| side <= 3 * least + 8).map(|side| {
            let corner = centre - (side as f32 - 1.0) * spacing / 2.0;
            let place = |index: usize| {
                corner + Vec2::new((index % side) as f32, (index / side) as f32) * spacing
            };
            (0..side * side).map(place).filter(free).take(count).collect::<Vec<_>>()
        });
        let cramped =
            format!("{count} enemies {spacing} m apart do not fit the arena round {:?}", file.at);
        blocks
            .find(|spots| spots.len() == count)
            .ok_or_else(|| Fault::new(path.key("count"), cramped))
    }
}

pub fn opening(files: &[SpawnFile], ground: &Ground) -> Result<(Vec<Spawn>, Ids), Fault> {
    let (mut spawns, mut ids) = (Vec::new(), Ids::default());
    for (index, file) in files.iter().enumerate() {
        let path = Path::of("spawns").index(index);
        if file.after.ticks().0 > 0 {
            return Err(Fault::new(path.key("after"), "only a wave's spawn has this"));
        }
        spawns.extend(ground.spawns(file, &path)?);
        let Some(id) = &file.id else { continue };
        if file.count.is_some() {
            return Err(Fault::new(path.key("id"), "a block of enemies cannot share an id"));
        }
        if !ids.add(ActorId(spawns.len() as u32), id) {
            let cause =
                format!("duplicate id: `{id}` is taken, or ends like an automatic one (#3)");
            return Err(Fault::new(path.key("id"), cause));
        }
    }
    Ok((spawns, ids))
}

pub fn wave(file: &WaveFile, path: &Path, ground: &mut Ground) -> Result<Wave, Fault> {
    if let Some(new) = &file.arena {
        ground.terrain = arena(new, &path.key("arena"))?;
        let radius = ground.rules.player.radius.get();
        ground.player = standing_place(file.start, radius, &ground.terrain, path.key("start"))?;
    } else if file.start != Point::default() {
        return Err(Fault::new(path.key("start"), "only a wave with a new `arena` has this"));
    }
    let mut spawns = Vec::new();
    for (index, spawn) in file.spawns.iter().enumerate() {
        let path = path.key("spawns").index(index);
        if spawn.id.is_some() {
            return Err(Fault::new(
                path.key("id"),
                "a wave's enemies go by kind#number, such as shade#3",
            ));
        }
        spawns.extend(ground.spawns(spawn, &path)?.into_iter().map(|it| (spawn.after.ticks(), it)));
    }
    if spawns.is_empty() {
        return Err(Fault::new(path.key("spawns"), "a wave needs at least one enemy"));
    }
    spawns.sort_by_key(|(delay, _)| *delay);
    Ok(Wave {
        title: file.title.clone(),
        hint: file.hint.clone(),
        arena: file.arena.as_ref().map(|_| (ground.terrain.clone(), ground.player)),
        heal: file.heal.map_or(0, Count::get),
        gifts: file.gifts.clone(),
        spawns,
    })
}
