//! What each of the sandbox's tools does to the draft.

use glam::Vec2;
use strum::VariantArray;

use super::Sandbox;
use crate::{
    scenario::{CheckedDraft, MAX_WAVES, Part, ScenarioFile, SpawnFile, WaveFile, corners},
    sim::{MAX_BOXES, Who, geometry::Rect},
    tuning::{Difficulty, Item, Name, Seconds, units::Count},
    view::{actor_at, list::cycle, panel::Intent},
};

pub const SIZES: [Vec2; 5] =
    [Vec2::ONE, Vec2::new(3.0, 1.0), Vec2::new(1.0, 3.0), Vec2::splat(2.0), Vec2::splat(4.0)];
/// The steps of an arena's side in metres, and of a wave's healing.
const SIDE_STEP: f32 = 2.0;
const HEAL_STEP: i32 = 5;
/// How many of each item come with every weapon.
const FULL_BAG: Count = Count(9.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Tool {
    Part,
    Enemy,
    Delay,
    Wall,
    Lava,
    Remove,
    Player,
    OneAi,
    AllAi,
    Width,
    Height,
    OwnArena,
    WaveTitle,
    WaveHint,
    Heal,
    Gift,
    AddWave,
    MoveWave,
    RemoveWave,
    Invulnerable,
    Arsenal,
    Difficulty,
    Title,
    Try,
    Save,
}

impl Tool {
    pub fn is_for_waves(self) -> bool {
        use Tool::*;
        matches!(
            self,
            Delay | OwnArena | WaveTitle | WaveHint | Heal | Gift | MoveWave | RemoveWave
        )
    }

    pub fn is_at_cursor(self) -> bool {
        use Tool::*;
        matches!(self, Enemy | Wall | Lava | Remove | Player | OneAi)
    }
}

/// What a key comes to, or why it was refused.
type Outcome = Result<Option<Intent>, String>;

impl Sandbox {
    /// Uses the selected tool: by Enter, or `by` a step to one side.
    pub(super) fn work(&mut self, by: Option<i32>, draft: &CheckedDraft) -> Outcome {
        let (file, step) = (&draft.draft().file, by.unwrap_or(1));
        let kinds = || Vec::from_iter(draft.scenario().setup.rules.enemies.keys().cloned());
        match (self.tool, by) {
            (Tool::Part, _) => self.turn_to(cycle(&file.parts(), &self.part, step)),
            (Tool::Enemy, Some(by)) => self.kind = cycle(&kinds(), &self.kind, by),
            (Tool::Wall | Tool::Lava, Some(by)) => self.size = cycle(&SIZES, &self.size, by),
            (Tool::Delay, _) => self.delay = self.delay.saturating_add_signed(step as i8),
            (Tool::Title | Tool::WaveTitle | Tool::WaveHint, None) => {
                self.typed = Some(String::new())
            }
            (Tool::Try, None) => return Ok(Some(Intent::Try(self.part))),
            (Tool::Save, None) => return Ok(Some(Intent::SaveLayout)),
            (
                Tool::Width
                | Tool::Height
                | Tool::Heal
                | Tool::Gift
                | Tool::MoveWave
                | Tool::Difficulty,
                _,
            )
            | (_, None) => return self.rebuild(draft, |sandbox, file| sandbox.change(file, step)),
            (_, Some(_)) => {}
        }
        Ok(None)
    }

    /// Sets the name or the hint that has been typed. None at all removes it.
    pub(super) fn write(&mut self, text: &str, draft: &CheckedDraft) -> Outcome {
        let text = Some(text.to_owned()).filter(|it| !it.is_empty());
        let name = text.clone().map(Name::try_from).transpose()?;
        self.rebuild(draft, |sandbox, file| {
            match (sandbox.tool, sandbox.part) {
                (Tool::WaveTitle, Part::Wave(index)) => file.waves[index].title = name,
                (Tool::WaveHint, Part::Wave(index)) => file.waves[index].hint = text,
                _ => file.title = name,
            }
            Ok(sandbox.part)
        })
    }

    /// Changes a copy of the draft's file. `change` says which part to show afterward.
    fn rebuild(
        &mut self,
        draft: &CheckedDraft,
        change: impl FnOnce(&Self, &mut ScenarioFile) -> Result<Part, String>,
    ) -> Outcome {
        let mut file = ScenarioFile::clone(&draft.draft().file);
        let part = change(self, &mut file)?;
        let new = draft.rebuilt(file).map_err(|fault| match self.tool {
            Tool::Enemy | Tool::Player => format!("nobody can stand there: {}", fault.cause),
            Tool::Wall => format!("somebody starts there: {}", fault.cause),
            _ => fault.to_string(),
        })?;
        self.part = part;
        Ok(Some(Intent::Revise(new.into())))
    }

    fn spawn(&self) -> SpawnFile {
        let delay = if self.part == Part::Opening { 0 } else { self.delay };
        let after = Seconds::of(delay.into());
        SpawnFile { after, ..SpawnFile::new(self.kind.clone(), self.cursor().to_array()) }
    }

    /// Gives the enemy whose figure is at the cursor an entry of its own, and says where that is.
    fn entry_at_cursor(&self, file: &mut ScenarioFile) -> Option<usize> {
        let (preview, ..) = self.preview.as_ref()?;
        let Who::Enemy(enemy) = actor_at(self.spot, &preview.sim)? else { return None };
        file.single_out(self.part, &preview.scenario, enemy.id.0 as usize - 1)
    }

    fn change(&self, file: &mut ScenarioFile, step: i32) -> Result<Part, String> {
        let (part, area) = (self.part, Rect::around(self.cursor(), self.size));
        let (arena, _) = file.ground(part);
        let taken = |boxes: &[[f32; 4]]| boxes.contains(&corners(area));
        let full = |placed: usize| placed >= MAX_BOXES;
        match self.tool {
            Tool::Enemy => file.spawns_mut(part).push(self.spawn()),
            Tool::Wall if taken(&arena.walls) => {
                return Err("that wall is there already".to_owned());
            }
            Tool::Lava if taken(&arena.hazards) => {
                return Err("that lava is there already".to_owned());
            }
            Tool::Wall if !full(arena.walls.len()) => file.add_wall(part, area),
            Tool::Lava if !full(arena.hazards.len()) => file.add_lava(part, area),
            Tool::Wall | Tool::Lava => return Err(format!("an arena holds at most {MAX_BOXES}")),
            Tool::Remove => match self.entry_at_cursor(file) {
                Some(entry) => drop(file.spawns_mut(part).remove(entry)),
                None if file.remove_box(part, self.spot) => {}
                None => return Err("there is no enemy, wall or lava at the cursor".to_owned()),
            },
            Tool::Player => *file.ground_mut(part).1 = self.cursor().to_array(),
            Tool::OneAi => {
                let entry = self.entry_at_cursor(file).ok_or("there is no enemy at the cursor")?;
                let spawn = &mut file.spawns_mut(part)[entry];
                spawn.ai = spawn.thinks().then_some(false);
            }
            Tool::AllAi => {
                let ai = file.spawns_of(part).iter().all(SpawnFile::thinks).then_some(false);
                file.spawns_mut(part).iter_mut().for_each(|spawn| spawn.ai = ai);
            }
            Tool::Width => file.ground_mut(part).0.size[0] += step as f32 * SIDE_STEP,
            Tool::Height => file.ground_mut(part).0.size[1] += step as f32 * SIDE_STEP,
            Tool::Invulnerable => file.player.invulnerable = !file.player.invulnerable,
            Tool::Arsenal => {
                let weapons = self.preview().into_iter().flat_map(|it| it.rules().weapons.keys());
                let carried = self.preview().into_iter().flat_map(|sim| {
                    sim.player().arsenal.iter().map(|it| sim.rules().weapon_name(it.weapon))
                });
                let mut all: Vec<Name> = carried.cloned().collect();
                all.extend(Vec::from_iter(weapons.filter(|it| !all.contains(it)).cloned()));
                (file.player.weapons, file.player.upgraded) = (Some(all), true);
                file.player.items = Some(Item::VARIANTS.iter().map(|&it| (it, FULL_BAG)).collect());
            }
            Tool::Difficulty => {
                file.difficulty = cycle(Difficulty::VARIANTS, &file.difficulty, step)
            }
            Tool::AddWave if file.waves.len() >= MAX_WAVES => {
                return Err(format!("a scenario has at most {MAX_WAVES} waves"));
            }
            Tool::AddWave => {
                let index = if let Part::Wave(index) = part { index + 1 } else { 0 };
                let first = SpawnFile { after: Seconds::default(), ..self.spawn() };
                file.waves.insert(index, WaveFile { spawns: vec![first], ..WaveFile::default() });
                return Ok(Part::Wave(index));
            }
            _ => {
                if let Part::Wave(index) = part {
                    return self.change_wave(file, index, step);
                }
            }
        }
        Ok(part)
    }

    fn change_wave(
        &self,
        file: &mut ScenarioFile,
        index: usize,
        step: i32,
    ) -> Result<Part, String> {
        let (count, wave) = (file.waves.len(), &mut file.waves[index]);
        match self.tool {
            Tool::Heal => {
                let heal = wave.heal.map_or(0, Count::get).saturating_add_signed(step * HEAL_STEP);
                wave.heal = (heal > 0).then(|| Count(heal.into()));
            }
            Tool::Gift => {
                let singles = Item::VARIANTS.iter().map(|&item| vec![item]);
                let all = Vec::from_iter(
                    [Vec::new()].into_iter().chain(singles).chain([Item::VARIANTS.to_vec()]),
                );
                wave.gifts = cycle(&all, &wave.gifts, step);
            }
            Tool::OwnArena => file.toggle_own_arena(index),
            Tool::RemoveWave => file.reorder_waves((0..count).filter(|&it| it != index)),
            Tool::MoveWave => {
                let other = index.saturating_add_signed(step as isize).min(count - 1);
                let mut order = Vec::from_iter(0..count);
                order.swap(index, other);
                file.reorder_waves(order);
                return Ok(Part::Wave(other));
            }
            _ => {}
        }
        Ok(self.part)
    }
}
