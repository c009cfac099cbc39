//! The desktop: files, settings on disk, and reloading what is saved.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::{Instant, SystemTime},
};

use strum::VariantArray;

use super::{Platform, launch, on_panic};
use crate::{
    app::{App, Request, Settings, Source},
    files,
    json::Error,
    scenario::Loader,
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
) -> Result<(), Error> {
    if scenario.is_none() {
        // With a scenario the tuning is checked as it opens, and may lean on what it adds.
        loader.rules()?;
    }
    let mut app = App::new(loader, Settings::default(), stopwatch);
    if let Some(name) = scenario {
        app.open(Source::Named(name))?;
    }
    require_display()?;
    let mut desktop = Desktop::new(config_dir.unwrap_or("config".into()), &app);
    let dirs = directories::ProjectDirs::from("", "", "agon");
    desktop.load_settings(dirs.map(|dirs| dirs.config_dir().join("settings.json")), &mut app);
    on_panic(|_, replay| match replay.map(|text| save_new("crash-replay", &text)) {
        Some(Ok(path)) => {
            eprintln!("Agon crashed. The fight so far is saved as {}", path.display())
        }
        Some(Err(cause)) => eprintln!("Agon crashed, and could not save the fight: {cause}"),
        None => {}
    });
    launch(app, desktop, stopwatch);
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

type Stamp = Option<(SystemTime, u64)>;

/// The game's link to the disk.
pub struct Desktop {
    config_dir: PathBuf,
    /// None if the settings cannot be kept without harming a file.
    settings_path: Option<PathBuf>,
    /// When each watched file was last written, and how long it was.
    stamps: Vec<Stamp>,
    watched_scenario: Option<String>,
    polled: f64,
}

impl Desktop {
    /// Starts watching a config folder, and the file of the app's scenario.
    pub fn new(config_dir: PathBuf, app: &App) -> Self {
        let watched_scenario = app.scenario_path().map(str::to_owned);
        let mut desktop = Self {
            config_dir,
            settings_path: None,
            stamps: Vec::new(),
            watched_scenario,
            polled: 0.0,
        };
        desktop.stamps = desktop.stamp();
        desktop
    }

    /// Reads the settings. A damaged file is set aside, never overwritten.
    pub fn load_settings(&mut self, path: Option<PathBuf>, app: &mut App) {
        let Some(path) = path else { return };
        let read =
            fs::read(&path).map(|bytes| Settings::parse(&path.display().to_string(), &bytes));
        match read {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => {
                return app
                    .complain(format!("Settings will not be kept: {}: {cause}", path.display()));
            }
            Ok(Ok(settings)) => app.settings = settings,
            Ok(Err(error)) => {
                let aside = files::unused(
                    path.parent().unwrap_or(Path::new(".")),
                    "settings-damaged",
                    "json",
                );
                if let Err(cause) = fs::rename(&path, &aside) {
                    return app.complain(format!(
                        "{error}\nIt cannot be set aside ({cause}), so settings will not be kept."
                    ));
                }
                app.complain(format!(
                    "{error}\nIt is set aside as {}, and the defaults are in use.",
                    aside.display()
                ));
            }
        }
        self.settings_path = Some(path);
    }

    fn stamp(&self) -> Vec<Stamp> {
        let config =
            Section::VARIANTS.iter().map(|section| self.config_dir.join(section.file_name()));
        let stamp =
            |path: PathBuf| fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
        config.chain(self.watched_scenario.as_ref().map(PathBuf::from)).map(stamp).collect()
    }

    /// Reloads the config and the scenario if one of their files has changed.
    pub fn reload_changes(&mut self, app: &mut App) {
        if self.watched_scenario.as_deref() != app.scenario_path() {
            self.watched_scenario = app.scenario_path().map(str::to_owned);
            let scenario = self.stamp().split_off(Section::VARIANTS.len());
            self.stamps.splice(Section::VARIANTS.len().., scenario);
        }
        let stamps = self.stamp();
        if std::mem::replace(&mut self.stamps, stamps) != self.stamps {
            app.reload_config(Layers::from_dir(&self.config_dir));
        }
    }

    fn save_config(&mut self, changed: &[(Section, String)], app: &mut App) -> io::Result<String> {
        if self.stamp() != self.stamps {
            return Err(io::Error::other("a file has just changed on disk; save again"));
        }
        fs::create_dir_all(&self.config_dir)?;
        let mut names = Vec::new();
        for (section, text) in changed {
            let path = self.config_dir.join(section.file_name());
            files::write(&path, text.as_bytes())?;
            names.push(path.display().to_string());
        }
        self.reload_changes(app);
        Ok(names.join(", "))
    }

    /// Does what the game has asked for.
    pub fn serve(&mut self, request: Request, app: &mut App) {
        let saved = match request {
            Request::Save { stem, text } => {
                save_new(&stem, &text).map(|path| Some(path.display().to_string()))
            }
            Request::SaveConfig(changed) => self.save_config(&changed, app).map(Some),
            Request::SaveSettings => self.settings_path.as_deref().map_or(Ok(None), |path| {
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                files::write(path, app.settings.text().as_bytes()).map(|()| None)
            }),
            Request::Quit => return macroquad::miniquad::window::order_quit(),
            Request::Sound(_) | Request::PickFile => Ok(None),
        };
        match saved {
            Ok(Some(what)) => app.notify(format!("Saved {what}")),
            Ok(None) => {}
            Err(cause) => app.complain(format!("Not saved: {cause}")),
        }
    }
}

impl Platform for Desktop {
    fn poll(&mut self, app: &mut App) {
        if let Some(path) = macroquad::input::get_dropped_files().pop().and_then(|file| file.path) {
            app.open_or_complain(Source::Named(path.display().to_string()));
        }
        if stopwatch() - self.polled >= POLL_SECONDS {
            self.polled = stopwatch();
            self.reload_changes(app);
        }
    }

    fn serve(&mut self, request: Request, app: &mut App) {
        Desktop::serve(self, request, app);
    }
}
