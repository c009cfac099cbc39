//! The desktop: files, and reloading what is saved.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod device;
mod folder;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod machine;
#[cfg(target_os = "linux")]
mod pulse;
mod speaker;
#[cfg(target_os = "linux")]
mod x11;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::{Instant, SystemTime},
};

pub use folder::Folder;
use machine::Machine;
pub use speaker::Speaker;

use super::{launch, on_panic};
use crate::{
    app::{App, Dropped, Request, Settings, Source},
    files,
    json::Error,
    scenario::{AttemptNumber, Loader, link},
    sim::Tick,
    tuning::{Layers, Section},
};

/// How often the files are looked at. Polling, unlike a watch, also sees a save by rename.
const POLL_SECONDS: f64 = 0.25;

/// Seconds since it was first read.
pub fn stopwatch() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Opens the game: on a scenario, or else on the title screen.
pub fn play(
    loader: Loader,
    config_dir: Option<PathBuf>,
    scenario: Option<String>,
    (attempt, tick): (Option<AttemptNumber>, Option<Tick>),
) -> Result<(), Error> {
    let source = scenario.map(|name| match link::is_link(&name) && !Loader::names_a_file(&name) {
        true => Source::Link(name),
        false => Source::Named(name),
    });
    if source.is_none() {
        // With a scenario the tuning is checked as it opens, and may lean on what it adds.
        loader.rules()?;
    }
    let mut app = App::new(loader, Settings::default(), Folder::of_user(), stopwatch);
    source.map(|source| app.open(source)).transpose()?;
    if attempt.is_some() || tick.is_some() {
        app.study(attempt, tick.unwrap_or_default())?;
    }
    require_display()?;
    let desktop = Desktop::new(config_dir.unwrap_or("config".into()), &app);
    on_panic(|_, work| {
        let Some(work) = work else { return };
        drop(work.keep(&Folder::of_user()));
        match save_new("crash-replay", &work.replay_text()) {
            Ok(path) => eprintln!("Agon crashed. The fight so far is saved as {}", path.display()),
            Err(cause) => eprintln!("Agon crashed, and could not save the fight: {cause}"),
        }
    });
    launch(app, Machine::new(desktop), stopwatch);
    Ok(())
}

/// Says so if there is no display, which the window library would only panic about.
pub fn require_display() -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    // The connection stays open: a server with no other client resets when it closes.
    if let Err(cause) = x11rb::connect(None).map(std::mem::forget) {
        let advice = "`agon sim SCENARIO` runs a fight without one";
        return Err(Error::whole(
            "no display",
            format!("cannot open a window ({cause}); {advice}"),
        ));
    }
    Ok(())
}

/// Saves a file under a name that is not taken: in the current folder, or else the temporary one.
fn save_new(stem: &str, text: &str) -> io::Result<PathBuf> {
    let save = |dir: PathBuf| {
        let path = files::unused(&dir, stem, "json");
        files::write(&path, text.as_bytes()).map(|()| path)
    };
    std::env::current_dir().and_then(save).or_else(|_| save(std::env::temp_dir()))
}

/// When a file was last written, and how long it was.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: impl AsRef<Path>) -> Stamp {
    fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok()
}

/// The game's link to the config folder and the scenario's file.
pub struct Desktop {
    config_dir: PathBuf,
    config: Vec<(PathBuf, Stamp)>,
    scenario: Option<(String, Stamp)>,
    polled: f64,
}

impl Desktop {
    /// Starts watching a config folder, and the file of the app's scenario.
    pub fn new(config_dir: PathBuf, app: &App) -> Self {
        let scenario = app.scenario_path().map(|path| (path.to_owned(), stamp(path)));
        let mut desktop = Self { config_dir, config: Vec::new(), scenario, polled: 0.0 };
        desktop.config = desktop.config_stamps();
        desktop
    }

    /// Of each file that is meant for the config, under its right name or not.
    fn config_stamps(&self) -> Vec<(PathBuf, Stamp)> {
        let entries = self.config_dir.read_dir().into_iter().flatten().flatten();
        let meant =
            entries.filter(|it| Section::meant_by(&it.file_name().to_string_lossy()).is_some());
        let mut stamps: Vec<_> = meant.map(|it| (it.path(), stamp(it.path()))).collect();
        stamps.sort();
        stamps
    }

    /// Reloads the config and the scenario if one of their files has changed.
    pub fn reload_changes(&mut self, app: &mut App) {
        let scenario = app.scenario_path().map(|path| (path.to_owned(), stamp(path)));
        let both = self.scenario.as_ref().zip(scenario.as_ref());
        let resaved = both.is_some_and(|(old, new)| old.0 == new.0 && old.1 != new.1);
        let config = self.config_stamps();
        self.scenario = scenario;
        if std::mem::replace(&mut self.config, config) != self.config || resaved {
            app.reload_config(Layers::from_dir(&self.config_dir));
        }
    }

    fn save_config(&mut self, changed: &[(Section, String)], app: &mut App) -> io::Result<String> {
        if self.config_stamps() != self.config {
            return Err(io::Error::other("a file has just changed on disk; save again"));
        }
        fs::create_dir_all(&self.config_dir)?;
        let placed = |(section, text): &(Section, String)| {
            (self.config_dir.join(section.file_name()), text.clone())
        };
        let changed: Vec<_> = changed.iter().map(placed).collect();
        files::write_together(&changed)?;
        self.reload_changes(app);
        Ok(Vec::from_iter(changed.iter().map(|(path, _)| path.display().to_string())).join(", "))
    }

    /// Does what the game has asked for.
    pub fn serve(&mut self, request: Request, app: &mut App) {
        let saved = match request {
            Request::Save { stem, text } => {
                save_new(&stem, &text).map(|it| it.display().to_string())
            }
            Request::SaveConfig(changed) => self.save_config(&changed, app),
            Request::CopyLink(link) => {
                macroquad::miniquad::window::clipboard_set(&link);
                let how =
                    "Put it after the address of a web build, or in quotes after `agon play`.";
                return app.shell.notices.tell(format!("Copied the link. {how}"));
            }
            Request::Sound(_) | Request::Rumble(_) | Request::PickFile | Request::Quit => return,
        };
        match saved {
            Ok(what) => app.shell.notices.tell(format!("Saved {what}")),
            Err(cause) => app.shell.notices.warn(format!("Not saved: {cause}")),
        }
    }

    /// Brings in dropped files, and any change to those that are watched.
    fn poll(&mut self, app: &mut App) {
        let paths = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        let dropped = |path: PathBuf| {
            let sort = if path.is_dir() { Dropped::Folder } else { Dropped::Path };
            sort(path.display().to_string())
        };
        app.drop_files(paths.map(dropped).collect());
        if stopwatch() - self.polled >= POLL_SECONDS {
            self.polled = stopwatch();
            self.reload_changes(app);
        }
    }
}
