//! The game round a fight: screens, keys, time and settings. An [`App`] takes a frame's input and
//! gives back a picture and some [`Request`]s, so it runs without a window; [`host`] gives it one.

mod captions;
mod controls;
mod edits;
mod game;
pub mod host;
mod input;
mod lessons;
mod library;
mod menus;
mod notice;
mod pace;
mod pad;
mod playing;
mod screen;
mod session;
mod settings;

use egui::{RawInput, Vec2};
use serde::Serialize;

use edits::Edits;
use game::Game;
pub use input::Input;
pub use library::Source;
use menus::{Menu, Page};
use notice::Notice;
pub use session::Session;
pub use settings::Settings;

use crate::{
    lab::{Mark, Stopwatch},
    scenario::Loader,
    sim::{Outcome, Tick},
    tuning::Section,
    view::{Camera, Canvas, gpu::Frame, overlay::Stats, panel::Panels, synth::Sound, theme},
};

/// The size that the screens are laid out for. In a larger or smaller window they scale.
pub const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Save a new JSON file, named after `stem`.
    Save {
        /// The start of its name.
        stem: String,
        /// Its text.
        text: String,
    },
    /// Replace config files.
    SaveConfig(Vec<(Section, String)>),
    /// Keep the settings for the next run.
    SaveSettings,
    /// Play a sound.
    Sound(Sound),
    /// Let the user choose a file to open.
    PickFile,
    /// Close the window.
    Quit,
}

/// What is on the screen, in brief: for screen readers, and for whatever drives the page.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Status {
    pub screen: String,
    pub scenario: Option<String>,
    pub tick: Tick,
    pub end: Tick,
    pub paused: bool,
    pub loading: bool,
    pub what_if: bool,
    pub player: Option<glam::Vec2>,
    pub hits: usize,
    pub kills: usize,
    pub outcome: Option<Outcome>,
    pub notice: Option<String>,
    pub stats: Stats,
}

/// The whole game.
pub struct App {
    /// What the player has chosen.
    pub settings: Settings,
    /// The lab's panels.
    pub panels: Panels,
    /// What the last frames cost. The host fills in the frame's; a tick's is measured here.
    pub stats: Stats,
    loader: Loader,
    /// Why the config folder, as last saved, is not in use.
    config_error: Option<String>,
    /// Tuning edits. They follow the player from fight to fight.
    edits: Edits,
    game: Option<Game>,
    /// The open menus, innermost last.
    menus: Vec<Menu>,
    notice: Option<Notice>,
    requests: Vec<Request>,
    canvas: Canvas,
    /// For timing ticks.
    stopwatch: Stopwatch,
    /// Seconds since the start.
    age: f32,
    /// The letter of the key that has just opened a panel, which is not to be typed into it.
    echo: Option<String>,
}

impl App {
    /// The game at its title screen.
    pub fn new(loader: Loader, settings: Settings, stopwatch: Stopwatch) -> Self {
        Self {
            settings,
            panels: Panels::default(),
            stats: Stats::default(),
            loader,
            config_error: None,
            edits: Edits::default(),
            game: None,
            menus: vec![Menu::new(Page::Title)],
            notice: None,
            requests: Vec::new(),
            canvas: Canvas::new(theme::context()),
            stopwatch,
            age: 0.0,
            echo: None,
        }
    }

    /// The fight being played.
    pub fn session(&self) -> Option<&Session> {
        self.game.as_ref().map(|game| &game.session)
    }

    /// The fight being played, to move through.
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.game.as_mut().map(|game| &mut game.session)
    }

    /// The view that the last frame was drawn through.
    pub fn camera(&self) -> Camera {
        self.canvas.camera
    }

    /// What the host has been asked to do since it last looked.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Takes a frame's keys, and lets its time pass.
    pub fn update(&mut self, inputs: &[Input], seconds: f32) {
        inputs.iter().for_each(|input| self.handle(input));
        self.age += seconds.min(pace::LONGEST_FRAME);
        self.notice.take_if(|notice| notice.ages_out(seconds.min(pace::LONGEST_FRAME)));
        if self.menus.is_empty() {
            self.play(seconds);
        }
    }

    /// Builds the picture for a window of `pixels`, and lets the mouse act on it.
    pub fn draw(&mut self, inputs: &[Input], pixels: Vec2) -> Frame<'_> {
        // In eighths, so that dragging a window's edge does not rasterise every glyph at every
        // size.
        let pixels_per_point =
            (((pixels / DESIGN_SIZE).min_elem() * 8.0 + 0.25).floor() / 8.0).max(0.5);
        let mut raw = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                egui::Pos2::ZERO,
                pixels.max(Vec2::splat(64.0)) / pixels_per_point,
            )),
            time: Some(self.age.into()),
            events: inputs.iter().filter_map(|input| input.for_egui(pixels_per_point)).collect(),
            ..RawInput::default()
        };
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let context = self.canvas.context.clone();
        let output = context.run(raw, |context| {
            self.canvas.clear();
            self.show(context);
        });
        self.canvas.finish(output)
    }

    /// What is on the screen, in brief.
    pub fn status(&self) -> Status {
        let base = Status {
            screen: self.menus.last().map_or("fight".to_owned(), |menu| menu.page.to_string()),
            notice: self
                .config_error
                .clone()
                .or(self.notice.as_ref().map(|notice| notice.text.clone())),
            stats: self.stats,
            ..Status::default()
        };
        let Some(session) = self.session() else { return base };
        let (timeline, sim) = (session.timeline(), session.timeline().sim());
        let count =
            |wanted| timeline.journal().marks().iter().filter(|(_, mark)| *mark == wanted).count();
        Status {
            scenario: Some(timeline.fight().scenario.name.clone()),
            tick: sim.now(),
            end: timeline.end(),
            paused: session.paused(),
            loading: session.loading().is_some(),
            what_if: session.what_if().is_some(),
            player: Some(sim.player().body.at),
            hits: count(Mark::Hit),
            kills: count(Mark::Kill),
            outcome: sim.outcome(),
            ..base
        }
    }
}
