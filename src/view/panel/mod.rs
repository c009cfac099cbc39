//! The lab's panels. They read a fight and answer with [`Intent`]s; the app acts on those.

mod chips;
mod dock;
mod inspector;
mod meter;
mod moves;
mod sandbox;
mod tuning;

use egui::{Color32, Context, Rect, RichText, Sense, SidePanel, Stroke, StrokeKind, Ui, vec2};
use strum::VariantArray;

pub use moves::Moves;
pub use sandbox::Sandbox;
use tuning::Tuner;

use super::{
    hud::keycap,
    keys::{Caps, Control},
    list::{Nav, type_into},
    theme::{self, CLAY, CREAM, FADED, GLAZE, GOLD},
};
use crate::{
    lab::{Rehearsal, Run, Target, Timeline, Watch, WhatIf},
    scenario::{AttemptNumber, CheckedDraft, Part},
    sim::{Sim, Tick, Who},
    tuning::{Field, Setting},
};

const SIDE_WIDTH: f32 = 368.0;

/// What the panels read.
#[derive(Clone, Copy)]
pub struct Lab<'a> {
    /// What the designer has made.
    pub draft: &'a CheckedDraft,
    /// Every attempt at it.
    pub run: &'a Run,
    /// The one on the screen.
    pub timeline: &'a Timeline,
    /// Its last two seconds.
    pub watch: &'a Watch,
    /// The actor in the inspector, who may have died.
    pub actor: Who,
    /// The enemy in the frame meter, who may have died.
    pub enemy: Option<Who>,
    /// A blow again, under the edits that the fight has not had yet.
    pub what_if: Option<&'a WhatIf>,
    /// Whether time is stopped.
    pub paused: bool,
    /// How fast it runs.
    pub speed: f32,
    /// The keys.
    pub keys: &'a Caps,
}

/// What a panel asks for.
#[derive(Clone, Debug)]
pub enum Intent {
    /// The same as pressing a key.
    Control(Control),
    /// Go to a tick.
    Seek(Tick),
    /// Find the value that gives a result, and make that an edit.
    Solve(Box<Target>),
    /// Go to an attempt.
    Show(AttemptNumber),
    /// Put this in place of the draft.
    Revise(Box<CheckedDraft>),
    /// Write these values to the config files.
    SaveConfig(Vec<Setting>),
    /// Play the draft from one of its parts on.
    Try(Part),
    /// Save the draft as a scenario.
    SaveLayout,
}

/// The pages of the side panel.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs)]
pub enum Page {
    #[default]
    Inspector,
    Tuning,
    Moves,
    Sandbox,
}

impl Page {
    /// The control that opens it.
    pub fn control(self) -> Control {
        match self {
            Self::Inspector => Control::Inspect,
            Self::Tuning => Control::Tune,
            Self::Moves => Control::Moves,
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
    focused: bool,
    /// The sandbox's tools.
    pub sandbox: Sandbox,
    /// The move that is being worked on.
    pub moves: Moves,
    tuner: Tuner,
}

impl Panels {
    /// Opens a page. Those with something to type or choose take the keys.
    pub fn turn_to(&mut self, page: Page) {
        self.release_keys();
        (self.open, self.page, self.focused) = (true, page, page != Page::Inspector);
    }

    /// The page that has the keys, if the fight does not.
    pub fn focus(&self) -> Option<Page> {
        (self.open && self.focused).then_some(self.page)
    }

    /// The part being built, while the sandbox has the keys.
    pub fn preview(&self) -> Option<&Sim> {
        self.sandbox.preview().filter(|_| self.focus() == Some(Page::Sandbox))
    }

    /// The move on a loop, while its panel has the keys.
    pub fn rehearsal(&self) -> Option<&Rehearsal> {
        self.moves.rehearsal().filter(|_| self.focus() == Some(Page::Moves))
    }

    /// The value that is picked in the tuning panel, if that is showing and it is a number.
    pub fn picked_number(&self) -> Option<&Field> {
        self.tuner
            .picked
            .as_ref()
            .filter(|it| self.open && self.page == Page::Tuning && it.value.is_number())
    }

    fn typing(&self) -> bool {
        self.tuner.typing() || self.sandbox.typing() || self.moves.typing()
    }

    /// Gives the keys back to the fight.
    pub fn release_keys(&mut self) {
        self.focused = false;
        self.tuner.stop_typing();
        self.sandbox.stop_typing();
        self.moves.stop_typing();
    }

    /// Whether letters are being typed, and so do not stand for controls.
    pub fn takes_letters(&self) -> bool {
        self.focus().is_some_and(|page| page == Page::Tuning || self.typing())
    }

    /// The keys of the page that has them, each with what it does.
    pub fn hints(&self, keys: &Caps) -> Option<Vec<(String, &'static str)>> {
        let fixed = |all: &[(&str, &'static str)]| {
            Vec::from_iter(all.iter().map(|&(cap, meaning)| (cap.to_owned(), meaning)))
        };
        Some(match self.focus()? {
            _ if self.typing() => fixed(&[("Enter", "set"), ("Esc", "cancel")]),
            Page::Tuning => fixed(tuning::HINTS),
            Page::Moves => moves::hints(keys),
            Page::Sandbox | Page::Inspector => sandbox::hints(keys),
        })
    }

    /// Gives a key to the page that has them.
    pub fn key(&mut self, nav: Nav, lab: &Lab) -> Option<Intent> {
        match self.page {
            Page::Tuning if nav != Nav::Back || self.tuner.typing() => self.tuner.key(nav, lab),
            Page::Sandbox if nav != Nav::Back || self.sandbox.typing() => {
                self.sandbox.key(nav, lab.draft)
            }
            Page::Moves if nav != Nav::Back || self.moves.typing() => {
                self.moves.key(nav, lab.draft)
            }
            _ => {
                self.release_keys();
                None
            }
        }
    }

    /// Draws the side panel and the dock, and says what the mouse asked for.
    pub fn show(&mut self, context: &Context, lab: &Lab) -> Vec<Intent> {
        let mut intents = Vec::new();
        let side = SidePanel::right("side").exact_width(SIDE_WIDTH).resizable(false).frame(frame());
        side.show(context, |ui| {
            intents.extend(self.tabs(ui, lab.keys).map(|it| Intent::Control(it.control())));
            let (body, focused) = (ui.available_rect_before_wrap(), self.focused);
            let clicked = match self.page {
                Page::Inspector => return inspector::show(ui, lab),
                Page::Tuning => self.tuner.show(ui, lab, focused),
                Page::Moves => self.moves.show(ui, lab.draft, focused),
                Page::Sandbox => self.sandbox.show(ui, lab.draft, focused),
            };
            if focused {
                let edge = ui.clip_rect().shrink(1.0);
                ui.painter().rect_stroke(edge, 2.0, Stroke::new(2.0, GOLD), StrokeKind::Inside);
            } else if ui.rect_contains_pointer(body) && ui.input(|it| it.pointer.any_pressed()) {
                intents.push(Intent::Control(self.page.control()));
            }
            intents.extend(clicked.and_then(|nav| self.key(nav, lab)));
        });
        match self.focus() {
            Some(Page::Sandbox) => intents.extend(self.sandbox.show_parts(context, lab)),
            Some(Page::Moves) => intents.extend(self.moves.show_timeline(context, lab)),
            _ => intents.extend(dock::show(context, lab)),
        }
        intents
    }

    /// Says which was clicked.
    fn tabs(&self, ui: &mut Ui, keys: &Caps) -> Option<Page> {
        let mut clicked = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &page in Page::VARIANTS {
                keycap(ui, &keys.cap(page.control()));
                let name = RichText::new(page.to_string()).font(theme::heading(13.0));
                let name = if page == self.page {
                    name.color(CREAM).underline()
                } else {
                    name.color(FADED)
                };
                if ui.add(egui::Label::new(name).sense(Sense::click())).clicked() {
                    clicked = Some(page);
                }
                ui.add_space(4.0);
            }
        });
        ui.add_space(4.0);
        clicked
    }
}

/// The ground and the margins of the side panel, and of each dock.
fn frame() -> egui::Frame {
    egui::Frame::NONE.fill(GLAZE).inner_margin(egui::Margin::symmetric(10, 4))
}

/// A button that names its control's key.
fn key_button(ui: &mut Ui, control: Control, label: &str, keys: &Caps) -> Option<Control> {
    let mut text = egui::text::LayoutJob::default();
    text.append(&keys.cap(control), 0.0, egui::TextFormat::simple(theme::strong(11.5), GOLD));
    text.append(label, 5.0, egui::TextFormat::simple(theme::body(11.5), CREAM));
    ui.button(text).clicked().then_some(control)
}

/// Draws a page's own dock in place of the fight's: what `body` draws, then the draft's buttons and
/// the note that `body` gives.
fn draft_dock(
    context: &Context,
    (id, keys): (&str, &Caps),
    body: impl FnOnce(&mut Ui) -> String,
) -> Option<Intent> {
    let shown = egui::TopBottomPanel::bottom(id.to_owned()).frame(frame()).show(context, |ui| {
        let note = body(ui);
        ui.horizontal(|ui| {
            let buttons = [
                (Control::Undo, "undo"),
                (Control::Redo, "redo"),
                (Control::CopyLink, "copy the link"),
            ];
            let pressed = buttons.map(|(control, label)| key_button(ui, control, label, keys));
            small(ui, note, FADED);
            pressed.into_iter().flatten().next()
        })
    });
    shown.inner.inner.map(Intent::Control)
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
