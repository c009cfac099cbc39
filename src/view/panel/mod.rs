//! The lab's panels. They read a fight and answer with [`Intent`]s; the app acts on those.

mod dock;
mod inspector;
mod meter;
mod sandbox;
mod tuning;

use std::sync::Arc;

use egui::{Color32, Context, Rect, RichText, Sense, SidePanel, Ui, vec2};
use serde_json::Value;
use strum::VariantArray;

pub use sandbox::Sandbox;
use tuning::Tuner;

use super::{
    hud::keycap,
    keys::{Bindings, Control},
    list::Nav,
    theme::{self, CLAY, CREAM, FADED, GLAZE},
};
use crate::{
    lab::{Comparison, Timeline, Watch},
    sim::{ActorId, Command, Tick},
    tuning::{Rules, Setting},
};

const SIDE_WIDTH: f32 = 368.0;

/// What the panels read.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    /// The fight.
    pub timeline: &'a Timeline,
    /// Its last two seconds.
    pub watch: &'a Watch,
    /// The actor in the inspector.
    pub actor: ActorId,
    /// The enemy in the frame meter.
    pub enemy: Option<ActorId>,
    /// The tuning, with any edit that has not reached the fight yet.
    pub tuned: &'a Arc<Rules>,
    /// The tuning tree that changes are counted from.
    pub defaults: &'a Value,
    /// The last seconds under that edit.
    pub what_if: Option<&'a Comparison>,
    /// Whether time is stopped.
    pub paused: bool,
    /// How fast it runs.
    pub speed: f32,
    /// The keys.
    pub keys: &'a Bindings,
}

/// What a panel asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// The same as pressing a key.
    Control(Control),
    /// Go to a tick.
    Seek(Tick),
    /// Change tuning values.
    Edit(Vec<Setting>),
    /// Write the edits to the config files.
    SaveConfig,
    /// Change the fight by hand.
    Stage(Vec<Command>),
    /// Go back to the layout as it was last changed by hand.
    Reset,
    /// Save that layout as a scenario.
    SaveScenario,
}

/// The three pages of the side panel.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs)]
pub enum Page {
    #[default]
    Inspector,
    Tuning,
    Sandbox,
}

impl Page {
    /// The control that opens it.
    pub fn control(self) -> Control {
        match self {
            Self::Inspector => Control::Inspect,
            Self::Tuning => Control::Tune,
            Self::Sandbox => Control::Sandbox,
        }
    }
}

/// The panels' own state, which outlives any one fight.
#[derive(Default)]
pub struct Panels {
    /// Whether they are shown.
    pub open: bool,
    /// Which page the side panel is on.
    pub page: Page,
    /// Whether the keys go to that page rather than to the fight.
    pub focused: bool,
    /// The sandbox's tools.
    pub sandbox: Sandbox,
    tuner: Tuner,
}

impl Panels {
    /// Opens a page. Those with something to type or choose take the keys.
    pub fn turn_to(&mut self, page: Page) {
        (self.open, self.page, self.focused) = (true, page, page != Page::Inspector);
    }

    /// Gives a key to the focused page.
    pub fn key(&mut self, nav: Nav, bench: &Bench) -> Option<Intent> {
        match self.page {
            Page::Tuning if nav != Nav::Back || self.tuner.typing() => self.tuner.key(nav, bench),
            Page::Sandbox if nav != Nav::Back => self.sandbox.key(nav, bench),
            _ => {
                self.focused = false;
                None
            }
        }
    }

    /// Draws the side panel and the dock, and says what the mouse asked for.
    pub fn show(&mut self, context: &Context, bench: &Bench) -> Vec<Intent> {
        let mut intents = Vec::new();
        let frame = egui::Frame::NONE.fill(GLAZE).inner_margin(egui::Margin::symmetric(10, 4));
        SidePanel::right("side").exact_width(SIDE_WIDTH).resizable(false).frame(frame).show(
            context,
            |ui| {
                self.tabs(ui, bench.keys);
                let clicked = match self.page {
                    Page::Inspector => return inspector::show(ui, bench),
                    Page::Tuning => self.tuner.show(ui, bench, self.focused),
                    Page::Sandbox => self.sandbox.show(ui, bench, self.focused),
                };
                self.focused |= ui.rect_contains_pointer(ui.max_rect())
                    && ui.input(|it| it.pointer.any_pressed());
                intents.extend(clicked.and_then(|nav| self.key(nav, bench)));
            },
        );
        intents.extend(dock::show(context, bench));
        intents
    }

    fn tabs(&mut self, ui: &mut Ui, keys: &Bindings) {
        ui.horizontal(|ui| {
            for &page in Page::VARIANTS {
                keycap(ui, &keys.cap(page.control()));
                let name = RichText::new(page.to_string()).font(theme::heading(15.0));
                let name = if page == self.page {
                    name.color(CREAM).underline()
                } else {
                    name.color(FADED)
                };
                if ui.add(egui::Label::new(name).sense(Sense::click())).clicked() {
                    self.turn_to(page);
                }
                ui.add_space(6.0);
            }
        });
        ui.add_space(4.0);
    }
}

/// Takes the panel's whole width, and some of its height, to paint in.
fn reserve(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(text).font(theme::heading(13.0)).color(CLAY));
}

fn small(ui: &mut Ui, text: impl Into<String>, colour: Color32) {
    ui.label(RichText::new(text).font(theme::body(12.0)).color(colour));
}
