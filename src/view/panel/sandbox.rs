//! Tools for staging a fight by hand.

use egui::Ui;
use glam::Vec2;
use strum::VariantArray;

use super::{Bench, Intent, heading, reserve, small};
use crate::{
    sim::{Command, MAX_BOXES, Sim, Who, geometry::Rect},
    tuning::{Kind, Name},
    view::{
        Canvas,
        canvas::{Layer, Pen},
        hud::hint,
        list::{List, Nav, Row, Style, cycle},
        theme::{CHALK, FADED, INK},
    },
};

const LAYOUT: &str = "The layout is the fight as it stood after your last change here. Each change \
                      takes one tick, and is part of the recording.";
const ROW: f32 = 24.0;
const GRID: f32 = 0.5;
const SIZES: [Vec2; 5] =
    [Vec2::ONE, Vec2::new(3.0, 1.0), Vec2::new(1.0, 3.0), Vec2::splat(2.0), Vec2::splat(4.0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
enum Tool {
    Enemy,
    Wall,
    Lava,
    Erase,
    Teleport,
    Ai,
    Invulnerable,
    Upgrades,
    Reset,
    Save,
}

/// The sandbox's tools and its cursor.
pub struct Sandbox {
    list: List,
    /// Where the next thing goes.
    cursor: Vec2,
    kind: Name,
    size: Vec2,
    ai: bool,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            list: List::default(),
            cursor: Vec2::new(4.0, 0.0),
            kind: Name::new("shade"),
            size: SIZES[0],
            ai: true,
        }
    }
}

impl Sandbox {
    fn tool(&self) -> Tool {
        Tool::VARIANTS[self.list.selected]
    }

    fn kind<'a>(&self, sim: &'a Sim) -> Option<&'a Kind> {
        let mut kinds = sim.rules().kinds().map(|(_, kind)| kind);
        sim.rules()
            .kind_named(&self.kind)
            .ok()
            .map(|id| sim.rules().kind(id))
            .or_else(|| kinds.next())
    }

    /// Puts the cursor on the grid point nearest to a spot.
    pub fn point_at(&mut self, spot: Vec2, sim: &Sim) {
        self.cursor = sim.terrain().bounds().nearest((spot / GRID).round() * GRID);
    }

    /// Moves the cursor one grid step.
    pub fn nudge(&mut self, heading: Vec2, sim: &Sim) {
        self.point_at(self.cursor + heading * GRID, sim);
    }

    /// Whether the selected tool works at the cursor, so that a click in the arena uses it.
    pub fn places(&self) -> bool {
        matches!(self.tool(), Tool::Enemy | Tool::Wall | Tool::Lava | Tool::Erase | Tool::Teleport)
    }

    pub(super) fn key(&mut self, nav: Nav, bench: &Bench) -> Option<Intent> {
        let sim = bench.timeline.sim();
        self.list.steer(nav, Tool::VARIANTS.len());
        match (nav.sideways(), self.tool()) {
            (Some(by), Tool::Enemy) => {
                self.kind =
                    cycle(&sim.rules().enemies.keys().cloned().collect::<Vec<_>>(), &self.kind, by)
            }
            (Some(by), Tool::Wall | Tool::Lava) => self.size = cycle(&SIZES, &self.size, by),
            _ => {}
        }
        if nav != Nav::Accept {
            return None;
        }
        let (at, rect, terrain) =
            (self.cursor, Rect::around(self.cursor, self.size), sim.terrain());
        let under_cursor = |&who: &Who| {
            sim.body(who.id()).is_some_and(|body| body.disc(sim.radius(who)).within(GRID / 2.0, at))
        };
        let command = match self.tool() {
            Tool::Enemy => Command::Spawn { kind: self.kind(sim)?.name.clone(), at, ai: self.ai },
            Tool::Wall => (terrain.walls().len() < MAX_BOXES).then_some(Command::Wall(rect))?,
            Tool::Lava => (terrain.hazards().len() < MAX_BOXES).then_some(Command::Lava(rect))?,
            Tool::Erase => sim
                .actors()
                .skip(1)
                .find(under_cursor)
                .map_or(Command::Erase(at), |who| Command::Kill { who: sim.name(who) }),
            Tool::Teleport => Command::Teleport { who: sim.name(Who::Player), to: at },
            Tool::Ai => {
                self.ai = !self.ai;
                Command::Ai { who: None, on: self.ai }
            }
            Tool::Invulnerable => Command::Invulnerable(!sim.player().immortal),
            Tool::Upgrades => Command::UpgradeAll,
            Tool::Reset => return Some(Intent::Reset),
            Tool::Save => return Some(Intent::SaveScenario),
        };
        Some(Intent::Stage(vec![command]))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bench: &Bench, focused: bool) -> Option<Nav> {
        let sim = bench.timeline.sim();
        let size = |placed: &[Rect]| match placed.len() {
            MAX_BOXES.. => format!("no more than {MAX_BOXES}"),
            _ => format!("{} × {} m", self.size.x, self.size.y),
        };
        let rows = Tool::VARIANTS.iter().map(|tool| match tool {
            Tool::Enemy => Row::choice(
                "Spawn an enemy",
                self.kind(sim).map_or(String::new(), |kind| kind.name.title()),
            ),
            Tool::Wall => Row::choice("Place a wall", size(sim.terrain().walls())),
            Tool::Lava => Row::choice("Place lava", size(sim.terrain().hazards())),
            Tool::Erase => Row::new("Remove what is at the cursor"),
            Tool::Teleport => Row::new("Move the player here"),
            Tool::Ai => Row::switch("Enemy AI", self.ai),
            Tool::Invulnerable => Row::switch("Invulnerable player", sim.player().immortal),
            Tool::Upgrades => Row::new("Give every weapon, upgrade and item"),
            Tool::Reset => Row::new("Reset to the layout"),
            Tool::Save => Row::new("Save the layout as a scenario"),
        });
        let rows: Vec<Row> = rows.collect();
        let area = reserve(ui, ROW * rows.len() as f32);
        let style = Style { row: ROW, menu: false, focused };
        let clicked = self.list.show(ui, area, style, rows.len(), |index| rows[index].clone());

        heading(ui, &format!("Cursor at {}, {}", self.cursor.x + 0.0, self.cursor.y + 0.0));
        for (cap, meaning) in [
            ("↑ ↓", "pick a tool"),
            ("← →", "change it"),
            (&bench.keys.walking_caps(), "move the cursor"),
            ("Enter", "use it; or click in the arena"),
            ("Esc", "give the keys back to the fight"),
        ] {
            ui.horizontal(|ui| hint(ui, cap, meaning));
        }
        ui.add_space(6.0);
        small(ui, LAYOUT, FADED);
        clicked
    }

    /// Draws the cursor, in the shape of what it will place.
    pub fn draw_cursor(&self, sim: &Sim, canvas: &mut Canvas) {
        let (at, pen) = (self.cursor, Pen::new(Layer::Air, 1.5, CHALK).outlined(INK));
        match self.tool() {
            Tool::Enemy => canvas.ring(at, self.kind(sim).map_or(GRID, Kind::radius), pen.dashed()),
            Tool::Wall | Tool::Lava => {
                canvas.outline(&Rect::around(at, self.size).corners(), pen.dashed())
            }
            _ => {}
        }
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 0.22) {
            canvas.line([at - arm, at + arm], pen);
        }
    }
}
