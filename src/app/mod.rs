//! The game round a fight: screens, keys, time and settings. An [`App`] takes a frame's input and
//! gives back a picture and some [`Request`]s, so it runs without a window; [`host`] gives it one.

mod choices;
mod game;
pub mod host;
mod input;
mod lessons;
mod menus;
mod notices;
mod opening;
mod session;
mod settings;
mod shelf;
mod source;
mod status;
mod store;

use std::{rc::Rc, sync::Arc};

use egui::{Context, RawInput, Vec2};

use game::Game;
pub use input::{Input, PadState};
use input::{Mouse, Pad};
use menus::{About, Menus};
pub use notices::Notices;
pub use opening::Dropped;
use opening::Watched;
use session::LONGEST_FRAME;
pub use session::Session;
pub use settings::Settings;
pub use shelf::{Work, WorkId};
pub use source::Source;
pub use status::{Keyholder, Status};
pub use store::{Memory, Store};

use crate::{
    lab::{History, Stopwatch},
    scenario::{CheckedDraft, Loader, Scenario, Shown},
    tuning::{Section, Setting, Ticks},
    view::{
        Camera, Canvas,
        feel::{Effect, Rumble},
        gpu::Frame,
        keys::Caps,
        overlay::Stats,
        panel::Panels,
        synth::Sound,
        theme,
    },
};

/// Work that has changed is kept this often, in seconds; and a second later for each this many
/// bytes that it took the last time, so that a long run costs no greater share of the frames.
const KEEP_EVERY: f32 = 1.0;
const BYTES_A_SECOND: f32 = 100_000.0;

/// The size that the screens are laid out for. In a larger or smaller window they scale.
pub const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// They shrink no further than this, and are laid out more tightly instead, down to this size.
const LEAST_SCALE: f32 = 0.8;
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 500.0);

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
    /// Put a link on the clipboard, after the page's own address if there is one.
    CopyLink(String),
    /// Play a sound.
    Sound(Sound),
    /// Shake the pad.
    Rumble(Rumble),
    /// Let the user choose a file to open.
    PickFile,
    /// Close the window.
    Quit,
}

/// All that is round a fight, and outlives it.
pub struct Shell {
    /// What the player has chosen.
    pub settings: Settings,
    /// The lab's panels.
    pub panels: Panels,
    /// The messages on the screen.
    pub notices: Notices,
    /// What the last frames cost. The host fills in the frame's; a tick's is measured here.
    pub stats: Stats,
    /// What the controls are called.
    caps: Caps,
    mouse: Mouse,
    pad: Pad,
    menus: Menus,
    requests: Vec<Request>,
}

impl Shell {
    /// Brings the names of the controls up to date with the settings.
    fn name_the_controls(&mut self) {
        self.caps.keys.clone_from(&self.settings.keys);
        self.caps.buttons.clone_from(&self.settings.buttons);
    }

    /// Gives the fight the keys, whoever had them.
    fn return_to_the_fight(&mut self) {
        self.menus.close_all();
        self.panels.release_keys();
    }
}

/// The whole game.
pub struct App {
    /// All that is round the fight.
    pub shell: Shell,
    game: Option<Game>,
    loader: Loader,
    /// The edits that the first fight opens with. From then on, they are the draft's.
    first_edits: Vec<Setting>,
    watched: Option<Watched>,
    store: Box<dyn Store>,
    stored_settings: settings::Stored,
    /// The draft and the moment that were last kept, and when the store is next looked at.
    kept: Option<(Arc<Scenario>, (History, Ticks, Shown))>,
    store_due: f32,
    /// Whether the last try at keeping failed, which is said only once.
    keeping_fails: bool,
    canvas: Canvas,
    /// For timing ticks.
    stopwatch: Stopwatch,
    /// Seconds since the start.
    age: f32,
    /// Whether the last input was a key that worked a control, so that its letter is not typed.
    echo: bool,
    /// How many pixels the system has to a point. No text is drawn much smaller than that asks.
    pub density: f32,
}

impl App {
    /// The game at its title screen. The loader's settings are its first edits, and `settings`
    /// hold where the store has none.
    pub fn new(
        mut loader: Loader,
        settings: Settings,
        store: impl Store + 'static,
        stopwatch: Stopwatch,
    ) -> Self {
        let (panels, notices, stats, caps, mouse, pad, menus, requests) = Default::default();
        let mut app = Self {
            stored_settings: settings::Stored::new(settings.clone()),
            shell: Shell { settings, panels, notices, stats, caps, mouse, pad, menus, requests },
            game: None,
            first_edits: std::mem::take(&mut loader.settings),
            loader,
            watched: None,
            store: Box::new(store),
            kept: None,
            store_due: 0.0,
            keeping_fails: false,
            canvas: Canvas::new(theme::context()),
            stopwatch,
            age: 0.0,
            echo: false,
            density: 1.0,
        };
        app.loader.config.slips().iter().for_each(|slip| app.shell.notices.warn(slip));
        app.stored_settings.merge(&mut app.shell.settings, &*app.store, &mut app.shell.notices);
        app.shell.name_the_controls();
        app.show_title(None);
        app
    }

    /// The fight that is on the screen.
    fn shown_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|_| !self.shell.menus.on_title())
    }

    /// What the designer has made of the fight that is on the screen.
    pub fn draft(&self) -> Option<&Rc<CheckedDraft>> {
        self.shown_game().map(Game::draft)
    }

    /// The open fight's draft and run, as they would be kept now.
    pub fn work(&self) -> Option<Work> {
        self.game.as_ref().map(Game::work)
    }

    /// The file that the fight was opened from, to watch for changes.
    pub fn scenario_path(&self) -> Option<&str> {
        self.watched.as_ref().map(|it| &*it.path)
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

    /// The canvas, which can be asked for the words that it draws.
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.canvas
    }

    /// What the host has been asked to do since it last looked. No sound is in it twice.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let (mut taken, on) = (Vec::new(), self.shell.settings.effects());
        for request in self.shell.requests.drain(..) {
            let wanted = match request {
                Request::Sound(_) => on.contains(&Effect::Sound) && !taken.contains(&request),
                Request::Rumble(_) => on.contains(&Effect::Rumble),
                _ => true,
            };
            taken.extend(wanted.then_some(request));
        }
        taken
    }

    /// Takes a frame's keys, and lets its time pass.
    pub fn update(&mut self, inputs: &[Input], seconds: f32) {
        self.shell.name_the_controls();
        inputs.iter().for_each(|input| self.handle(input));
        self.age += seconds.min(LONGEST_FRAME);
        self.shell.notices.age(seconds.min(LONGEST_FRAME));
        self.follow_hands();
        if let Some(game) = self.game.as_mut().filter(|_| self.shell.menus.top().is_none()) {
            game.play(seconds, self.stopwatch, &mut self.shell);
        }
        let Shell { settings, notices, .. } = &mut self.shell;
        if self.stored_settings.lacks(settings) {
            self.stored_settings.merge(settings, &*self.store, notices);
        }
        if self.age >= self.store_due {
            self.store_due = self.age + KEEP_EVERY;
            self.stored_settings.refresh(settings, &*self.store);
            self.keep();
        }
    }

    /// Writes the draft and the run to the store, if they have changed. False if that fails.
    pub fn keep(&mut self) -> bool {
        let Some(game) = &self.game else { return true };
        let (draft, session) = (game.draft().scenario(), &game.session);
        let now = (session.timeline().history(), session.played(), session.shown());
        if self.kept.as_ref().is_some_and(|(it, then)| Arc::ptr_eq(it, draft) && *then == now) {
            return !self.keeping_fails;
        }
        self.kept = Some((draft.clone(), now));
        let kept = game.work().keep(&*self.store);
        match &kept {
            Ok(bytes) => self.store_due = self.age + KEEP_EVERY + *bytes as f32 / BYTES_A_SECOND,
            Err(_) if self.keeping_fails => self.store_due = self.age + 10.0 * KEEP_EVERY,
            Err(cause) => self.shell.notices.warn(format!(
                "This run cannot be kept for the next time: {cause}. Save a replay before you leave."
            )),
        }
        self.keeping_fails = kept.is_err();
        kept.is_ok()
    }

    /// Builds the picture for a window of `pixels`, and lets the mouse act on it.
    pub fn draw(&mut self, inputs: &[Input], pixels: Vec2) -> Frame<'_> {
        // In eighths, so that dragging a window's edge does not rasterise every glyph at every
        // size.
        let fitted = ((pixels / DESIGN_SIZE).min_elem() * 8.0 + 0.25).floor() / 8.0;
        let legible = (LEAST_SCALE * self.density).min((pixels / LEAST_SIZE).min_elem());
        let pixels_per_point = fitted.max(legible).max(0.5);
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

    fn show(&mut self, context: &Context) {
        self.shell.name_the_controls();
        if let Some(game) = self.game.as_mut().filter(|_| !self.shell.menus.on_title()) {
            game.show(context, &mut self.canvas, &mut self.shell);
        }
        let about = About::new(&self.shell.settings, &self.shell.caps, self.game.as_ref());
        let mashed = self.shell.mouse.mashed && self.shell.menus.top() == Some(menus::Page::Result);
        if let Some(nav) =
            self.shell.menus.show(about, self.age, &mut self.canvas).filter(|_| !mashed)
        {
            self.menu_key(nav);
        }
        let in_menu = self.shell.menus.top().is_some();
        let area = if in_menu { context.screen_rect() } else { self.canvas.camera.view };
        self.shell.notices.show(context, area);
    }
}
