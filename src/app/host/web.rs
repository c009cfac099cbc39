//! The browser: the page's link, its storage, downloads and dropped files. The other half is
//! `assets/web/agon.js`.

use std::{io, rc::Rc};

use sapp_jsutils::JsObject;

use super::{Platform, WORK, launch, on_panic};
use crate::{
    app::{App, Dropped, Request, Settings, Source, Store, WorkId},
    lab::Timing,
    scenario::{CheckedDraft, Loader, link},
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
    safe fn agon_address() -> JsObject;
    safe fn agon_has_flag(name: JsObject) -> bool;
    safe fn agon_was_showing() -> f64;
    safe fn agon_set_link(link: JsObject, work: f64);
    safe fn agon_copy_link(link: JsObject);
    safe fn agon_store_names() -> JsObject;
    safe fn agon_store_read(name: JsObject) -> JsObject;
    safe fn agon_store_write(name: JsObject, text: JsObject) -> JsObject;
    safe fn agon_store_remove(name: JsObject);
    safe fn agon_time() -> f64;
    safe fn agon_prefers_reduced_motion() -> bool;
    safe fn agon_download(name: JsObject, text: JsObject);
    safe fn agon_pick_file();
    safe fn agon_take_message() -> JsObject;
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

/// The browser's localStorage.
struct Storage;

impl Store for Storage {
    fn names(&self) -> Vec<String> {
        text(agon_store_names()).lines().map(str::to_owned).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let stored = agon_store_read(JsObject::string(name));
        Ok((!stored.is_undefined()).then(|| text(stored).into_bytes()))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let value = JsObject::string(&String::from_utf8_lossy(bytes));
        match &*text(agon_store_write(JsObject::string(name), value)) {
            "" => Ok(()),
            "QuotaExceededError" => {
                Err(io::Error::new(io::ErrorKind::QuotaExceeded, "this browser's storage is full"))
            }
            _ => Err(io::Error::other("this browser does not let Agon store anything")),
        }
    }

    fn remove(&self, name: &str) {
        agon_store_remove(JsObject::string(name));
    }

    fn place(&self, name: &str) -> String {
        format!("agon.{name}")
    }

    fn time(&self) -> u64 {
        agon_time() as u64
    }
}

/// `agon.js` calls this as the page closes, when no frame is left to do it in.
#[allow(unsafe_code)]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn agon_closing() {
    WORK.with_borrow(|work| work.iter().for_each(|it| drop(it.keep(&Storage))));
}

/// Opens the game in the page.
pub fn play() {
    on_panic(|panic, work| {
        let saved = work.map(|work| {
            drop(work.keep(&Storage));
            download("crash-replay.json", &work.replay_text());
        });
        let note = saved.map_or("", |()| {
            " The fight so far is in your downloads, as crash-replay.json. Reload to go on with it."
        });
        agon_crashed(JsObject::string(&format!("Agon crashed: {panic}.{note}")));
    });
    let mut settings = Settings::default();
    settings.reduced_motion = agon_prefers_reduced_motion();
    let mut app = App::new(Loader::default(), settings, Storage, stopwatch);
    let timed = agon_has_flag(JsObject::string("bench"));
    let showing = Some(agon_was_showing() as u64).filter(|&id| id > 0 && !timed).map(WorkId);
    app.arrive(&text(agon_address()), showing);
    if timed {
        bench(&mut app);
    }
    launch(app, Page::default(), stopwatch);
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
    app.shell.notices.report(format!("A tick of {} takes {best:.4} ms here.", scenario.name));
}

#[derive(Default)]
struct Page {
    frames: u32,
    /// The draft that the address bar has been given.
    linked: Option<Rc<CheckedDraft>>,
}

impl Page {
    /// Acts on whatever `agon.js` has to pass on.
    fn take_messages(app: &mut App) {
        let mut dropped = Vec::new();
        for message in
            std::iter::repeat_with(|| agon_take_message()).take_while(|it| !it.is_undefined())
        {
            let words = text(message.field("text"));
            match &*text(message.field("sort")) {
                "file" => {
                    let mut bytes = Vec::new();
                    message.field("bytes").to_byte_buffer(&mut bytes);
                    dropped.push(Dropped::File(words, bytes.into()));
                }
                "folder" => dropped.push(Dropped::Folder(words)),
                "link" if link::is_link(&words) => app.open_or_warn(Source::Link(words)),
                "news" => app.shell.notices.tell(words),
                "warning" => app.shell.notices.warn(words),
                _ => {}
            }
        }
        app.drop_files(dropped);
    }
}

impl Platform for Page {
    fn poll(&mut self, app: &mut App) {
        Self::take_messages(app);
        self.frames += 1;
        let changed = app.draft().map(Rc::as_ptr) != self.linked.as_ref().map(Rc::as_ptr);
        if changed || self.frames == 1 {
            self.linked = app.draft().cloned();
            let link = self.linked.as_deref().and_then(link::to_draft).unwrap_or_default();
            let work = app.work().filter(|_| self.linked.is_some()).map_or(0, |it| it.id.0);
            agon_set_link(JsObject::string(&link), work as f64);
        }
        if self.frames % REPORT_EVERY == 1 {
            agon_report(JsObject::string(
                &serde_json::to_string(&app.status()).unwrap_or_default(),
            ));
        }
    }

    fn serve(&mut self, request: Request, app: &mut App) {
        let notices = &mut app.shell.notices;
        match request {
            Request::Save { stem, text } => {
                download(&format!("{stem}.json"), &text);
                notices.tell(format!("Downloaded {stem}.json. Drop it on this page to open it."));
            }
            Request::SaveConfig(files) => {
                files.iter().for_each(|(section, text)| download(&section.file_name(), text));
                notices.tell("Downloaded the changed files. They go in Agon's config folder.");
            }
            Request::CopyLink(link) => agon_copy_link(JsObject::string(&link)),
            Request::PickFile => agon_pick_file(),
            Request::Sound(_) | Request::Quit => {}
        }
    }
}
