//! Checks a scenario against its tuning and the limits, and turns it into a fight's set-up.

use std::sync::Arc;

use glam::Vec2;
use strum::VariantArray;

use super::{
    Scenario, Script, Tape,
    file::{ArenaFile, Corners, PlayerFile, Point, ScenarioFile, SpawnFile, WaveFile},
};
use crate::{
    json::{Fault, Path},
    sim::{
        ActorId, Carried, Cast, Loadout, MAX_BOXES, MAX_ENEMIES, MAX_TICKS, Mind, Mover, Setup,
        Spawn, Terrain, Wave, geometry::Rect,
    },
    tuning::{
        Item, Name, Rules,
        units::{Count, Metres},
    },
};

/// An arena's shortest and longest side. Within it, a position is exact to 0.03 mm.
const SIDES: std::ops::RangeInclusive<f32> = 1.0..=1000.0;
const MAX_COORDINATE: f32 = 1e6;
const MAX_WAVES: usize = 1000;
const DEFAULT_WEAPONS: [&str; 3] = ["sword", "knife", "bow"];
const DEFAULT_SPACING: f32 = 1.2;

pub fn scenario(name: &str, file: Arc<ScenarioFile>, rules: Arc<Rules>) -> Result<Scenario, Fault> {
    at_most(file.ticks.0 as usize, MAX_TICKS.0 as usize, "ticks", Path::of("ticks"))?;
    at_most(file.waves.len(), MAX_WAVES, "waves", Path::of("waves"))?;
    let all_spawns = file.spawns.iter().chain(file.waves.iter().flat_map(|wave| &wave.spawns));
    let enemies = all_spawns
        .map(|spawn| spawn.count.map_or(1, Count::get) as usize)
        .fold(0, usize::saturating_add);
    at_most(enemies, MAX_ENEMIES, "enemies", Path::of("spawns"))?;

    let terrain = arena(&file.arena, &Path::of("arena"))?;
    let player = loadout(&file.player, &terrain, &rules)?;
    let mut ground = Ground { terrain: terrain.clone(), player: player.at, rules: &rules };
    let (spawns, cast) = opening(&file.spawns, &ground)?;
    let waves = (file.waves.iter().enumerate())
        .map(|(index, it)| wave(it, &Path::of("waves").index(index), &mut ground))
        .collect::<Result<_, _>>()?;
    let (seed, difficulty, cast) = (file.seed, file.difficulty, Arc::new(cast));
    let setup = Setup { rules, seed, difficulty, terrain, player, spawns, cast, waves };

    let script = Script::read(&file.script, &Path::of("script"))?;
    script.check(&Path::of("script"), &setup)?;
    if let Some(weapon) = file.bot.as_ref().and_then(|bot| bot.weapon.as_ref()) {
        setup
            .rules
            .weapon_named(weapon)
            .map_err(|why| Fault::new(Path::of("bot").key("weapon"), why))?;
    }
    for (index, expectation) in file.expect.iter().enumerate() {
        expectation.check(&Path::of("expect").index(index), &setup)?;
    }
    let tape = file.replay.as_ref().map(|replay| Tape::read(replay, &setup)).transpose()?;
    Ok(Scenario { name: name.to_owned(), file, setup, script, tape })
}

fn at_most(count: usize, most: usize, what: &str, path: Path) -> Result<(), Fault> {
    if count > most {
        Err(Fault::new(path, format!("{count} {what}: at most {most}")))
    } else {
        Ok(())
    }
}

pub fn point(point: Point, path: Path) -> Result<Vec2, Fault> {
    if point.iter().all(|x| x.abs() <= MAX_COORDINATE) {
        return Ok(point.into());
    }
    Err(Fault::new(path, format!("{point:?} is too far out: at most {MAX_COORDINATE} either way")))
}

pub fn rect(corners @ [x0, y0, x1, y1]: Corners, path: Path) -> Result<Rect, Fault> {
    let rect = Rect { min: point([x0, y0], path.clone())?, max: point([x1, y1], path.clone())? };
    if rect.size().min_element() > 0.0 {
        return Ok(rect);
    }
    let form = "a box is [min_x, min_y, max_x, max_y], with each max above its min";
    Err(Fault::new(path, format!("{corners:?} is not allowed: {form}")))
}

fn arena(file: &ArenaFile, path: &Path) -> Result<Arc<Terrain>, Fault> {
    if !file.size.iter().all(|side| SIDES.contains(side)) {
        let cause = format!(
            "{:?} is not allowed: each side is {} to {} m",
            file.size,
            SIDES.start(),
            SIDES.end()
        );
        return Err(Fault::new(path.key("size"), cause));
    }
    let boxes = |list: &[Corners], key| {
        at_most(list.len(), MAX_BOXES, key, path.key(key))?;
        list.iter().enumerate().map(|(index, &it)| rect(it, path.key(key).index(index))).collect()
    };
    let (walls, hazards): (Result<_, _>, Result<_, _>) =
        (boxes(&file.walls, "walls"), boxes(&file.hazards, "hazards"));
    Ok(Arc::new(Terrain::new(file.size.into(), walls?, hazards?)))
}

/// A body that only overlaps a wall is nudged out as it spawns. One whose centre is inside is an
/// error, since it could be meant for either side.
fn standing_place(at: Point, radius: f32, terrain: &Terrain, path: Path) -> Result<Vec2, Fault> {
    let (spot, size) = (point(at, path.clone())?, terrain.bounds().size());
    let cause = if !terrain.bounds().contains(spot) {
        format!("{at:?} is outside the arena, which is {} by {} m about 0, 0", size.x, size.y)
    } else if 2.0 * radius > size.min_element() {
        format!("a body of radius {radius} does not fit an arena of {} by {} m", size.x, size.y)
    } else if !terrain.in_sight(spot, spot) {
        format!("{at:?} is inside a wall")
    } else {
        return Ok(spot);
    };
    Err(Fault::new(path, cause))
}

fn loadout(file: &PlayerFile, terrain: &Terrain, rules: &Rules) -> Result<Loadout, Fault> {
    let path = Path::of("player");
    let weapon =
        |name: &Name, path: Path| rules.weapon_named(name).map_err(|why| Fault::new(path, why));
    let mut weapons = match &file.weapons {
        None => DEFAULT_WEAPONS.iter().filter_map(|name| rules.weapon_named(name).ok()).collect(),
        Some(names) => (names.iter().enumerate())
            .map(|(index, name)| weapon(name, path.key("weapons").index(index)))
            .collect::<Result<Vec<_>, _>>()?,
    };
    let in_hand = file.weapon.as_ref().map(|name| weapon(name, path.key("weapon"))).transpose()?;
    weapons.extend(in_hand);
    let mut arsenal = Vec::new();
    for carried in weapons.iter().map(|&weapon| Carried { weapon, upgraded: file.upgraded }) {
        if !arsenal.contains(&carried) {
            arsenal.push(carried);
        }
    }
    let full = rules.player.health.get();
    let count =
        |item| file.items.as_ref().map_or(1, |all| all.get(item).copied().map_or(0, Count::get));
    Ok(Loadout {
        at: standing_place(file.at, rules.player.radius.get(), terrain, path.key("at"))?,
        facing: (point(file.facing, path.key("facing"))?.try_normalize())
            .ok_or_else(|| Fault::new(path.key("facing"), "[0, 0] is no direction"))?,
        health: file.health.map_or(full, |health| health.get().min(full)),
        weapon: (in_hand.or(weapons.first().copied()))
            .ok_or_else(|| Fault::new(path.key("weapon"), "the player needs a weapon"))?,
        arsenal,
        items: std::array::from_fn(|index| count(&Item::VARIANTS[index])),
        immortal: file.invulnerable,
    })
}

/// The arena that spawns are placed in.
struct Ground<'a> {
    terrain: Arc<Terrain>,
    player: Vec2,
    rules: &'a Rules,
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
        let spacing = file.spacing.map_or(DEFAULT_SPACING, Metres::get);
        let gap = radius + self.rules.player.radius.get();
        let free = |&spot: &Vec2| {
            self.terrain.fits(spot, Mover { radius, shuns_lava: true })
                && spot.distance(self.player) > gap
        };
        let least = (count as f32).sqrt().ceil() as usize;
        let sides = std::iter::successors(Some(least), |side| Some(side + 1 + side / 16));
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

fn opening(files: &[SpawnFile], ground: &Ground) -> Result<(Vec<Spawn>, Cast), Fault> {
    let (mut spawns, mut cast) = (Vec::new(), Cast::default());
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
        if !cast.add(ActorId(spawns.len() as u32), id) {
            let cause =
                format!("duplicate id: `{id}` is taken, or ends like an automatic one (#3)");
            return Err(Fault::new(path.key("id"), cause));
        }
    }
    Ok((spawns, cast))
}

fn wave(file: &WaveFile, path: &Path, ground: &mut Ground) -> Result<Wave, Fault> {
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
