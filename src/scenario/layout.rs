//! Changes to a scenario's layout and waves, as the sandbox makes them.

use glam::Vec2;

use super::{
    Scenario, ScenarioFile, SpawnFile, WaveFile,
    places::{ArenaFile, Corners, Point, corners},
};
use crate::{
    sim::geometry::Rect,
    tuning::{Seconds, units::Count},
};

/// One part of a fight, which has its own enemies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// What is there from the start.
    #[default]
    Opening,
    /// A wave, counted from 0.
    Wave(usize),
}

fn covers(&[x0, y0, x1, y1]: &Corners, spot: Vec2) -> bool {
    Rect::spanning(Vec2::new(x0, y0), Vec2::new(x1, y1)).contains(spot)
}

impl ScenarioFile {
    /// Every part, in order.
    pub fn parts(&self) -> Vec<Part> {
        [Part::Opening].into_iter().chain((0..self.waves.len()).map(Part::Wave)).collect()
    }

    /// The wave that a part is.
    pub fn wave(&self, part: Part) -> Option<&WaveFile> {
        if let Part::Wave(index) = part { self.waves.get(index) } else { None }
    }

    /// A part's enemies.
    pub fn spawns_of(&self, part: Part) -> &[SpawnFile] {
        self.wave(part).map_or(&self.spawns, |wave| &wave.spawns)
    }

    /// A part's enemies, to change.
    pub fn spawns_mut(&mut self, part: Part) -> &mut Vec<SpawnFile> {
        if let Part::Wave(index) = part { &mut self.waves[index].spawns } else { &mut self.spawns }
    }

    /// The part that brings in the arena that another is fought in.
    pub fn arena_owner(&self, part: Part) -> Part {
        let Part::Wave(index) = part else { return Part::Opening };
        self.waves[..=index]
            .iter()
            .rposition(|it| it.arena.is_some())
            .map_or(Part::Opening, Part::Wave)
    }

    /// The arena that a part is fought in, and where the player starts in it.
    pub fn ground(&self, part: Part) -> (&ArenaFile, Point) {
        match self.wave(self.arena_owner(part)) {
            Some(WaveFile { arena: Some(arena), start, .. }) => (arena, *start),
            _ => (&self.arena, self.player.at),
        }
    }

    /// The same, to change.
    pub fn ground_mut(&mut self, part: Part) -> (&mut ArenaFile, &mut Point) {
        let owner = if let Part::Wave(index) = self.arena_owner(part) { index } else { usize::MAX };
        match self.waves.get_mut(owner) {
            Some(WaveFile { arena: Some(arena), start, .. }) => (arena, start),
            _ => (&mut self.arena, &mut self.player.at),
        }
    }

    /// Adds a wall to a part's arena.
    pub fn add_wall(&mut self, part: Part, wall: Rect) {
        self.ground_mut(part).0.walls.push(corners(wall));
    }

    /// Adds lava to a part's arena.
    pub fn add_lava(&mut self, part: Part, lava: Rect) {
        self.ground_mut(part).0.hazards.push(corners(lava));
    }

    /// Removes the newest wall at a spot, or else the newest lava. False if there is neither.
    pub fn remove_box(&mut self, part: Part, spot: Vec2) -> bool {
        let ArenaFile { walls, hazards, .. } = self.ground_mut(part).0;
        let remove = |boxes: &mut Vec<Corners>| {
            boxes.iter().rposition(|it| covers(it, spot)).map(|index| boxes.remove(index))
        };
        remove(walls).or_else(|| remove(hazards)).is_some()
    }

    /// Gives a wave a copy of its arena for its own, or takes its own away.
    pub fn toggle_own_arena(&mut self, index: usize) {
        let (arena, start) = self.ground(Part::Wave(index));
        let own = self.waves[index].arena.is_none().then(|| (arena.clone(), start));
        let wave = &mut self.waves[index];
        wave.start = own.as_ref().map_or_else(Point::default, |(_, start)| *start);
        wave.arena = own.map(|(arena, _)| arena);
    }

    /// Keeps the waves at these places, in this order. Each stays in the arena that it was in.
    pub fn reorder_waves(&mut self, order: impl IntoIterator<Item = usize>) {
        let before = self.parts();
        let mut ground = self.ground(Part::Opening);
        let place = |index: usize| {
            let (wave, own) = (&self.waves[index], self.ground(Part::Wave(index)));
            // One that only puts the player back at the start goes on doing so.
            let resets = wave.arena.is_some() && own == self.ground(before[index]);
            let new = std::mem::replace(&mut ground, own) != own || resets;
            let start = if new { own.1 } else { Point::default() };
            WaveFile { arena: new.then(|| own.0.clone()), start, ..wave.clone() }
        };
        self.waves = order.into_iter().map(place).collect();
    }

    /// The fight from one part on, with no script.
    pub fn starting_at(&self, part: Part) -> Self {
        let Part::Wave(index) = part else { return self.clone() };
        Self { waves: self.waves[index..].to_vec(), ..self.empty(part) }
    }

    /// A part standing still: its arena, with all of its enemies in their places.
    pub fn preview(&self, part: Part) -> Self {
        let at_once = |spawn: &SpawnFile| SpawnFile { after: Seconds::default(), ..spawn.clone() };
        Self { spawns: self.spawns_of(part).iter().map(at_once).collect(), ..self.empty(part) }
    }

    fn empty(&self, part: Part) -> Self {
        let (arena, start) = self.ground(part);
        let (spawns, waves, script, expect) = Default::default();
        let mut file = Self { arena: arena.clone(), spawns, waves, script, expect, ..self.clone() };
        file.player.at = start;
        file
    }

    /// For each enemy of a part, in the order of its preview, the place of its entry.
    pub fn entries_by_enemy(&self, part: Part) -> impl Iterator<Item = usize> {
        let entries = self.spawns_of(part).iter().enumerate();
        entries.flat_map(|(place, it)| {
            std::iter::repeat_n(place, it.count.map_or(1, Count::get) as usize)
        })
    }

    /// Gives one enemy of a part's preview an entry of its own, and says where that is. The others
    /// of a block stay where they stood.
    pub fn single_out(&mut self, part: Part, preview: &Scenario, enemy: usize) -> Option<usize> {
        let place = self.entries_by_enemy(part).nth(enemy)?;
        let first = self.entries_by_enemy(part).position(|it| it == place)?;
        let block = self.spawns_of(part)[place].clone();
        let Some(count) = block.count else { return Some(place) };
        let members = preview.setup.spawns[first..].iter().take(count.get() as usize).map(|it| {
            let kind = preview.setup.rules.kind(it.kind).name.clone();
            let SpawnFile { ai, aware, after, .. } = block;
            SpawnFile { ai, aware, after, ..SpawnFile::new(kind, it.at.to_array()) }
        });
        self.spawns_mut(part).splice(place..=place, members);
        Some(place + enemy - first)
    }
}
