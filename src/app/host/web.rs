//! The browser: the page's link, its storage, downloads and dropped files. The other half is
//! `assets/web/agon.js`.

use sapp_jsutils::JsObject;

use super::{Platform, launch, on_panic};
use crate::{
    app::{App, Request, Settings, Source},
    lab::Timing,
    scenario::{DEFAULT, Loader},
    tuning::Setting,
};

/// The page is told what is on the screen once in this many frames.
const REPORT_EVERY: u32 = 6;
/// A browser optimises code only once it has run for a while. So `&bench` plays its fight at least
/// this often and for this long, and the best run counts.
const BENCH_RUNS: u32 = 5;
const BENCH_SECONDS: f64 = 1.0;

#[allow(unsafe_code)]
// SAFETY: `agon.js` defines each of these with these arguments, and none touches wasm memory.
unsafe extern "C" {
    safe fn agon_now() -> f64;
    safe fn agon_query(name: JsObject) -> JsObject;
    safe fn agon_has_flag(name: JsObject) -> bool;
    safe fn agon_set_link(scenario: JsObject, settings: JsObject);
    safe fn agon_load_settings() -> JsObject;
    safe fn agon_set_settings_aside();
    safe fn agon_save_settings(text: JsObject) -> bool;
    safe fn agon_prefers_reduced_motion() -> bool;
    safe fn agon_download(name: JsObject, text: JsObject);
    safe fn agon_pick_file();
    safe fn agon_take_file() -> JsObject;
    safe fn agon_report(status: JsObject);
    safe fn agon_crashed(message: JsObject);
}

fn text(object: JsObject) -> String {
    let mut text = String::new();
    object.to_string(&mut text);
    text
}

fn download(name: &str, text: &str) {
    agon_download(JsObject::string(name), JsObject::string(text));
}

fn stopwatch() -> f64 {
    agon_now()
}

/// Opens the game in the page.
pub fn play() {
    on_panic(|panic, replay| {
        let saved = replay.map(|text| download("crash-replay.json", &text));
        let note =
            saved.map_or("", |()| " The fight so far is in your downloads, as crash-replay.json.");
        agon_crashed(JsObject::string(&format!("Agon crashed: {panic}.{note}")));
    });
    let mut app = App::new(Loader::default(), Settings::default(), stopwatch);
    let stored = text(agon_load_settings());
    app.settings.reduced_motion = agon_prefers_reduced_motion();
    let read =
        (!stored.is_empty()).then(|| Settings::parse("The stored settings", stored.as_bytes()));
    let damage = read.and_then(|read| read.map(|settings| app.settings = settings).err());
    if let Err(cause) = follow_link(&mut app) {
        app.complain(format!("This link cannot be followed: {cause}"));
    }
    if let Some(error) = damage {
        agon_set_settings_aside();
        app.complain(format!("{error}\nThey are set aside, and the defaults are in use."));
    }
    launch(app, Page::default(), stopwatch);
}

/// Opens `?scenario=NAME&set=PATH=VALUE`, where `set` may be repeated. `&bench` times it.
fn follow_link(app: &mut App) -> Result<(), String> {
    let [name, settings] = ["scenario", "set"].map(|name| text(agon_query(JsObject::string(name))));
    let settings: Vec<Setting> = settings.lines().map(str::parse).collect::<Result<_, _>>()?;
    if name.is_empty() && settings.is_empty() {
        return Ok(());
    }
    let source = Source::BuiltIn(if name.is_empty() { DEFAULT.to_owned() } else { name });
    app.open(source.clone()).map_err(|error| error.to_string())?;
    app.edit(&settings).map_err(|fault| fault.to_string())?;
    // Again, so that the changes hold from tick 0.
    app.open(source).map_err(|error| error.to_string())?;
    if agon_has_flag(JsObject::string("bench")) {
        bench(app);
    }
    Ok(())
}

/// Says what a tick of the open scenario costs in this browser, as `agon bench --recording` does.
fn bench(app: &mut App) {
    let Some(session) = app.session_mut() else { return };
    session.pause();
    let scenario = session.timeline().fight().scenario.clone();
    let mean = |_| Timing::with_recording(&scenario, stopwatch).times.mean();
    let until = stopwatch() + BENCH_SECONDS;
    let runs = (0..).take_while(|&run| run < BENCH_RUNS || stopwatch() < until);
    let best = runs.map(mean).fold(f64::MAX, f64::min);
    app.notify_for_long(format!("A tick of {} takes {best:.4} ms here.", scenario.name));
}

#[derive(Default)]
struct Page {
    frames: u32,
}

impl Platform for Page {
    fn poll(&mut self, app: &mut App) {
        let file = agon_take_file();
        if !file.is_undefined() {
            let mut bytes = Vec::new();
            file.field("bytes").to_byte_buffer(&mut bytes);
            app.open_or_complain(Source::Bytes(text(file.field("name")), bytes.into()));
        }
        self.frames += 1;
        if self.frames % REPORT_EVERY == 1 {
            agon_report(JsObject::string(
                &serde_json::to_string(&app.status()).unwrap_or_default(),
            ));
            let (name, settings) = app.link().unwrap_or_default();
            let lines: Vec<String> = settings.iter().map(ToString::to_string).collect();
            agon_set_link(JsObject::string(name), JsObject::string(&lines.join("\n")));
        }
    }

    fn serve(&mut self, request: Request, app: &mut App) {
        match request {
            Request::Save { stem, text } => {
                download(&format!("{stem}.json"), &text);
                app.notify(format!("Downloaded {stem}.json. Drop it on this page to open it."));
            }
            Request::SaveConfig(files) => {
                files.iter().for_each(|(section, text)| download(&section.file_name(), text));
                app.notify("Downloaded the changed files. They go in Agon's config folder.");
            }
            Request::SaveSettings
                if !agon_save_settings(JsObject::string(&app.settings.text())) =>
            {
                app.notify("This browser does not let Agon keep its settings.");
            }
            Request::PickFile => agon_pick_file(),
            Request::SaveSettings | Request::Sound(_) | Request::Quit => {}
        }
    }
}
