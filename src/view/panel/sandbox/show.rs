//! Draws the sandbox: its tools, the row of waves, and its marks in the arena.

use egui::{Context, Ui};
use glam::Vec2;

use super::{GRID, Sandbox, Tool};
use crate::{
    json::{counted, few},
    scenario::{CheckedDraft, Part, ScenarioFile},
    sim::{ActorId, Who, geometry::Rect},
    tuning::{Name, Ticks, units::Count},
    view::{
        Canvas, actor_at,
        canvas::{Layer, Pen},
        list::{Nav, Row, Style},
        panel::{Intent, Lab, chips, draft_dock, reserve, small},
        theme::{self, BLOOD, CHALK, CREAM, FADED, GOLD, INK},
    },
};

const ROW: f32 = 21.0;
/// The room under the tools, for a few words on one.
const FOOT: f32 = 56.0;
/// The size of a part's button.
const CHIP: egui::Vec2 = egui::vec2(92.0, 22.0);
/// No more enemies than this are labelled.
const MOST_LABELS: usize = 60;

fn name_of(part: Part, file: &ScenarioFile) -> String {
    match part {
        Part::Opening => "the start".to_owned(),
        Part::Wave(index) => format!("wave {} of {}", index + 1, file.waves.len()),
    }
}

fn about(tool: Tool) -> &'static str {
    match tool {
        Tool::Part => {
            "Each wave comes once every enemy before it is dead. Time stands still here, and playing never changes what you have built."
        }
        Tool::Delay => {
            "Enemies that you place next arrive this long into the wave, or as soon as nobody is left to fight."
        }
        Tool::Wall | Tool::Lava | Tool::Player | Tool::Width | Tool::Height => {
            "Waves share an arena, up to the next that has one of its own."
        }
        Tool::OwnArena => {
            "On, this wave moves the fight to a copy of the arena, which you can then change."
        }
        Tool::AddWave => "It starts with one enemy, at the cursor.",
        Tool::MoveWave | Tool::RemoveWave => "Every wave stays in the arena that it was in.",
        Tool::Title => "It names the fight, and its saved file.",
        Tool::Save => "One file with the layout, the waves and your tuning.",
        _ => "",
    }
}

impl Sandbox {
    fn row(&self, tool: Tool, file: &ScenarioFile) -> Row {
        let (wave, (arena, _)) = (file.wave(self.part), file.ground(self.part));
        let size = format!("{} × {} m", self.size.x, self.size.y);
        let text = |label, written: Option<&str>| Row {
            value: match self.typed.as_ref().filter(|_| tool == self.tool) {
                Some(typed) => format!("{}|", tail(typed)),
                None => head(written.unwrap_or("–")),
            },
            ..Row::new(label)
        };
        match tool {
            Tool::Part => Row { colour: GOLD, ..Row::choice("Building", name_of(self.part, file)) },
            Tool::Enemy => Row::choice("Place an enemy", self.kind.title()),
            Tool::Delay => Row::choice("    arriving after", format!("{} s", self.delay)),
            Tool::Wall => Row::choice("Place a wall", size),
            Tool::Lava => Row::choice("Place lava", size),
            Tool::Remove => Row::new("Remove what is at the cursor"),
            Tool::Player => Row::new("Start the player here"),
            Tool::OneAi => Row::new("Switch one enemy's AI"),
            Tool::AllAi => {
                let thinks = |entry: usize| file.spawns_of(self.part)[entry].thinks();
                let all = Vec::from_iter(file.entries_by_enemy(self.part).map(thinks));
                match all.iter().filter(|&&on| on).count() {
                    on if on == 0 || on == all.len() => Row::switch("Enemy AI", on == all.len()),
                    on => Row {
                        value: format!("on for {on} of {}", all.len()),
                        ..Row::new("Enemy AI")
                    },
                }
            }
            Tool::Width => Row::choice("Arena width", format!("{} m", arena.size[0])),
            Tool::Height => Row::choice("Arena height", format!("{} m", arena.size[1])),
            Tool::OwnArena => {
                Row::switch("An arena of its own", wave.is_some_and(|it| it.arena.is_some()))
            }
            Tool::WaveTitle => text("Banner", wave.and_then(|it| it.title.as_deref())),
            Tool::WaveHint => text("Hint", wave.and_then(|it| it.hint.as_deref())),
            Tool::Heal => Row::choice("Heals", wave.and_then(|it| it.heal).map_or(0, Count::get)),
            Tool::Gift => match wave.map_or(&[][..], |it| &it.gifts) {
                [] => Row::choice("Gives", "nothing"),
                gifts @ [_] => Row::choice("Gives", few(gifts)),
                gifts => Row::choice("Gives", counted(gifts.len(), "item")),
            },
            Tool::AddWave => Row::new("Add a wave after this"),
            Tool::MoveWave => Row::choice("Move this wave", "earlier, later"),
            Tool::RemoveWave => Row::new("Remove this wave"),
            Tool::Invulnerable => Row::switch("Invulnerable player", file.player.invulnerable),
            Tool::Arsenal => Row::new("Give every weapon, upgrade and item"),
            Tool::Difficulty => Row::choice("Difficulty", file.difficulty),
            Tool::Title => text("Name", file.title.as_deref()),
            Tool::Try if wave.is_some() => {
                Row { colour: GOLD, ..Row::new("Try it from this wave") }
            }
            Tool::Try => Row { colour: GOLD, ..Row::new("Try it") },
            Tool::Save => Row::new("Save the layout as a scenario"),
        }
    }

    pub(in crate::view::panel) fn show(
        &mut self,
        ui: &mut Ui,
        draft: &CheckedDraft,
        focused: bool,
    ) -> Option<Nav> {
        self.follow(draft);
        let (tools, file, mut list) = (self.tools(), &draft.draft().file, self.list);
        let fit = ((ui.available_height() - FOOT) / ROW).floor().max(3.0);
        let area = reserve(ui, ROW * fit.min(tools.len() as f32));
        list.selected = tools.iter().position(|&it| it == self.tool).unwrap_or(0);
        let style = Style { row: ROW, menu: false, focused };
        let clicked = list.show(ui, area, style, tools.len(), |index| {
            let row = self.row(tools[index], file);
            Row { acts: !row.adjustable && !tools[index].is_at_cursor(), ..row }
        });
        if std::mem::replace(&mut self.tool, tools[list.selected]) != self.tool {
            (self.typed, self.refusal) = (None, None);
        }
        self.list = list;
        ui.separator();
        match &self.refusal {
            Some(cause) => small(ui, format!("✗ Refused: {cause}"), BLOOD),
            None => small(ui, about(self.tool), FADED),
        }
        // A tool that works at the cursor is used in the arena, and only picked here.
        clicked.filter(|&nav| nav != Nav::Accept || !self.tool.is_at_cursor())
    }

    /// Draws the row of waves, where the timeline would be.
    pub(in crate::view::panel) fn show_parts(
        &mut self,
        context: &Context,
        lab: &Lab,
    ) -> Option<Intent> {
        let (file, parts) = (&lab.draft.draft().file, lab.draft.draft().file.parts());
        let label = |index: usize| match file.wave(parts[index]) {
            Some(wave) => (
                wave.title.as_ref().map_or(format!("Wave {index}"), |it| format!("{index} {it}")),
                CREAM,
            ),
            None => ("Start".to_owned(), CREAM),
        };
        draft_dock(context, ("parts", lab.keys), |ui| {
            let picked = parts.iter().position(|&it| it == self.part).unwrap_or(0);
            let row = reserve(ui, CHIP.y);
            if let Some(index) = chips::show(ui, (row, CHIP.x), (picked, parts.len()), label) {
                self.turn_to(parts[index]);
            }
            let (enemies, Vec2 { x, y }) =
                (file.entries_by_enemy(self.part).count(), self.cursor());
            format!("enemies: {enemies} · cursor at {x}, {y}")
        })
    }

    /// Draws what is special about each enemy, and the cursor in the shape of what it will place.
    pub fn draw_marks(&self, draft: &CheckedDraft, canvas: &mut Canvas) {
        let (Some(sim), file) = (self.preview(), &draft.draft().file) else { return };
        let spawns = file.entries_by_enemy(self.part).map(|it| &file.spawns_of(self.part)[it]);
        for (spawn, id) in spawns.zip((1..).map(ActorId)).take(MOST_LABELS) {
            let late = (spawn.after.ticks() > Ticks::ZERO).then(|| format!("+{}", spawn.after));
            let notes =
                Vec::from_iter(late.into_iter().chain((!spawn.thinks()).then(|| "AI off".into())));
            if let Some(body) = sim.body(id).filter(|_| !notes.is_empty()) {
                canvas.shout(
                    body.at - Vec2::Y * 0.6,
                    notes.join(", "),
                    theme::strong(12.0),
                    CHALK,
                    1.0,
                );
            }
        }
        let (at, pen) = (self.cursor(), Pen::new(Layer::Air, 1.5, CHALK).outlined(INK));
        let radius = |kind: &Name| sim.rules().enemies.get(kind).map_or(GRID, |it| it.radius.get());
        match (self.tool, actor_at(self.spot, sim)) {
            (Tool::Enemy, _) => canvas.ring(at, radius(&self.kind), pen.dashed()),
            (Tool::Wall | Tool::Lava, _) => {
                canvas.outline(&Rect::around(at, self.size).corners(), pen.dashed());
            }
            (Tool::Remove | Tool::OneAi, Some(who @ Who::Enemy(_))) => {
                let feet = sim.body(who.id()).map_or(at, |body| body.at);
                canvas.ring(
                    feet,
                    sim.radius(who) + 0.15,
                    Pen::new(Layer::Air, 2.5, GOLD).outlined(INK),
                );
            }
            _ => {}
        }
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 0.22) {
            canvas.line([at - arm, at + arm], pen);
        }
    }
}

/// How many letters of a name fit beside its label.
const LETTERS: usize = 36;

fn head(text: &str) -> String {
    let cut = text.chars().nth(LETTERS).map(|_| '…');
    text.chars().take(LETTERS).chain(cut).collect()
}

fn tail(text: &str) -> String {
    text.chars().skip(text.chars().count().saturating_sub(LETTERS)).collect()
}
