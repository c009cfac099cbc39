//! Tools that edit the draft's layout and waves, on a preview in which time stands still.

mod show;
mod tools;

use std::sync::Arc;

use glam::Vec2;
use strum::VariantArray;

use super::{Intent, type_into};
use crate::{
    scenario::{CheckedDraft, Fight, Part, Scenario},
    sim::Sim,
    tuning::Name,
    view::{
        keys::{Caps, Control},
        list::{List, Nav},
    },
};
use tools::{SIZES, Tool};

const GRID: f32 = 0.5;

pub(super) fn hints(keys: &Caps) -> Vec<(String, &'static str)> {
    vec![
        ("↑ ↓".to_owned(), "pick a tool"),
        ("← →".to_owned(), "change it"),
        (keys.walking(), "move the cursor"),
        ("Enter".to_owned(), "use it; or click in the arena"),
        (keys.cap(Control::Pause), "try it"),
        ("Esc".to_owned(), "give the keys back to the fight"),
    ]
}

/// The sandbox's tools and its cursor.
pub struct Sandbox {
    tool: Tool,
    list: List,
    /// The part of the fight being built.
    part: Part,
    /// The point that is meant. What is placed goes on the grid point nearest to it.
    spot: Vec2,
    /// What the view follows, in an arena too large for it. The mouse does not move this, or the
    /// view would run away under it.
    focus: Vec2,
    kind: Name,
    size: Vec2,
    /// The seconds from a wave's start to the arrival of what is placed in it.
    delay: u8,
    /// A name or a hint that is being typed.
    typed: Option<String>,
    /// Why the last change was refused.
    refusal: Option<String>,
    /// A part standing still, and the scenario and the part that it shows.
    preview: Option<(Fight, Arc<Scenario>, Part)>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            tool: Tool::Enemy,
            list: List::default(),
            part: Part::Opening,
            spot: Vec2::new(4.0, 0.0),
            focus: Vec2::ZERO,
            kind: Name::new("shade"),
            size: SIZES[0],
            delay: 0,
            typed: None,
            refusal: None,
            preview: None,
        }
    }
}

impl Sandbox {
    /// The part of the fight being built.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Goes to a part of the fight.
    pub fn turn_to(&mut self, part: Part) {
        (self.part, self.typed, self.refusal) = (part, None, None);
    }

    /// Where the next thing goes.
    pub fn cursor(&self) -> Vec2 {
        (self.spot / GRID).round() * GRID + 0.0
    }

    pub(super) fn typing(&self) -> bool {
        self.typed.is_some()
    }

    pub(super) fn stop_typing(&mut self) {
        (self.typed, self.refusal) = (None, None);
    }

    /// Brings the preview and the tools up to date with the draft.
    pub fn follow(&mut self, draft: &CheckedDraft) {
        let scenario = draft.scenario();
        if self.part != Part::Opening && scenario.file.wave(self.part).is_none() {
            self.part = scenario.file.parts().pop().unwrap_or_default();
        }
        if !self.tools().contains(&self.tool) {
            self.tool = Tool::Part;
        }
        let rules = &scenario.setup.rules;
        if let Some(first) =
            rules.enemies.keys().next().filter(|_| rules.kind_named(&self.kind).is_err())
        {
            self.kind = first.clone();
        }
        let current =
            |(_, of, part): &(_, _, Part)| Arc::ptr_eq(of, scenario) && *part == self.part;
        if !self.preview.as_ref().is_some_and(current) {
            self.refusal = None;
            let still = scenario.edited(|file| *file = file.preview(self.part));
            let fight = Fight::new(still.map_or_else(|_| scenario.clone(), Arc::new));
            self.spot = fight.sim.terrain().bounds().nearest(self.spot);
            self.preview = Some((fight, scenario.clone(), self.part));
        }
    }

    /// The part being built, as [`Self::follow`] left it.
    pub(super) fn preview(&self) -> Option<&Sim> {
        self.preview.as_ref().map(|(fight, ..)| &fight.sim)
    }

    fn tools(&self) -> Vec<Tool> {
        let applies = |tool: &Tool| self.part != Part::Opening || !tool.is_for_waves();
        Tool::VARIANTS.iter().copied().filter(applies).collect()
    }

    /// Puts the cursor at a spot.
    pub fn point_at(&mut self, spot: Vec2) {
        self.spot = self.preview().map_or(spot, |sim| sim.terrain().bounds().nearest(spot));
    }

    /// Moves the cursor one grid step.
    pub fn nudge(&mut self, heading: Vec2) {
        self.point_at(self.cursor() + heading * GRID);
        self.focus = self.spot;
    }

    /// The point that the view follows.
    pub fn focus(&self) -> Vec2 {
        self.focus
    }

    /// Whether the selected tool works at the cursor, so that a click in the arena uses it.
    pub fn places(&self) -> bool {
        !self.typing() && self.tool.is_at_cursor()
    }

    pub(super) fn key(&mut self, nav: Nav, draft: &CheckedDraft) -> Option<Intent> {
        self.follow(draft);
        self.refusal = None;
        let outcome = match (self.typed.take(), nav) {
            (Some(_), Nav::Back) => Ok(None),
            (Some(typed), Nav::Accept) => self.write(typed.trim(), draft),
            (Some(mut typed), _) => {
                type_into(&mut typed, nav);
                self.typed = Some(typed);
                Ok(None)
            }
            (None, Nav::Accept | Nav::Left | Nav::Right) => self.work(nav.sideways(), draft),
            (None, _) => {
                let tools = self.tools();
                self.list.selected = tools.iter().position(|&it| it == self.tool).unwrap_or(0);
                self.list.steer(nav, tools.len());
                self.tool = tools[self.list.selected];
                Ok(None)
            }
        };
        outcome.map_err(|cause| self.refusal = Some(cause)).ok()?
    }
}
