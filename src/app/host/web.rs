//! The browser: the page's link, its storage, downloads, dropped files, sound and pads. The other
//! half is in `assets/web`.

use std::{
    io::{self, Write},
    rc::Rc,
};

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use sapp_jsutils::JsObject;
use strum::VariantArray;

use super::{Events, PadId, Platform, WORK, launch, on_panic};
use crate::{
    app::{App, Dropped, PadState, Request, Settings, Source, Store, WorkId},
    lab::Timing,
    scenario::{CheckedDraft, Loader, link},
    tuning::Section,
    view::{
        feel::Rumble,
        keys::Key,
        synth::{
            SAMPLE_RATE, Sound,
            mixer::{Cue, limit},
        },
    },
};

/// The page is told what is on the screen once in this many frames.
const REPORT_EVERY: u32 = 6;
/// A browser optimises code only once it has run for a while. So `&bench` plays its fight at least
/// this often and for this long, and the best run counts.
const BENCH_RUNS: u32 = 5;
const BENCH_SECONDS: f64 = 1.0;

#[allow(unsafe_code)]
// SAFETY: the page defines each of these with these arguments, and none touches wasm memory.
unsafe extern "C" {
    safe fn agon_now() -> f64;
    safe fn agon_address() -> JsObject;
    safe fn agon_has_flag(name: JsObject) -> bool;
    safe fn agon_has_run() -> bool;
    safe fn agon_was_showing() -> f64;
    safe fn agon_set_link(link: JsObject, work: f64);
    safe fn agon_copy_link(link: JsObject);
    safe fn agon_store_names() -> JsObject;
    safe fn agon_store_read(name: JsObject) -> JsObject;
    safe fn agon_store_write(name: JsObject, text: JsObject) -> JsObject;
    safe fn agon_store_remove(name: JsObject);
    safe fn agon_time() -> f64;
    safe fn agon_prefers_reduced_motion() -> bool;
    safe fn agon_download(name: JsObject, bytes: JsObject);
    safe fn agon_load_sound(sound: usize, samples: JsObject, rate: u32);
    safe fn agon_load_limiter(curve: JsObject, span: f32);
    safe fn agon_play(sound: usize, gain: f32);
    safe fn agon_pads() -> JsObject;
    safe fn agon_rumble(pad: usize, strength: f32, seconds: f32);
    safe fn agon_pick_file();
    safe fn agon_take_message() -> JsObject;
    safe fn agon_take_key() -> JsObject;
    safe fn agon_report(status: JsObject);
    safe fn agon_crashed(message: JsObject);
}

fn text(object: JsObject) -> String {
    let mut text = String::new();
    object.to_string(&mut text);
    text
}

fn bytes(object: JsObject) -> Vec<u8> {
    let mut bytes = Vec::new();
    object.to_byte_buffer(&mut bytes);
    bytes
}

fn floats(all: impl IntoIterator<Item = f32>) -> JsObject {
    JsObject::buffer(&Vec::from_iter(all.into_iter().flat_map(f32::to_le_bytes)))
}

fn download(name: &str, bytes: impl AsRef<[u8]>) {
    agon_download(JsObject::string(name), JsObject::buffer(bytes.as_ref()));
}

/// Browsers refuse a page that starts several downloads at once, so several files go as one.
fn zip(files: &[(Section, String)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (section, text) in files {
        let name = section.file_name();
        let (mut entry, config) = archive.new_file(&name).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes())?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

/// Gives the browser's own mixer the sounds, and the native mixer's limiter as a table.
fn load_sounds() {
    const SPAN: f32 = 4.0;
    Sound::VARIANTS
        .iter()
        .for_each(|&it| agon_load_sound(it as usize, floats(it.samples()), SAMPLE_RATE));
    agon_load_limiter(floats((-512..=512).map(|it| limit(it as f32 / 512.0 * SPAN))), SPAN);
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

/// `agon.js` calls this as the page closes or loses its graphics, when no frame is left to do it in.
#[allow(unsafe_code)]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn agon_closing() {
    WORK.with_borrow(|work| work.iter().for_each(|it| drop(it.keep(&Storage))));
}

/// Passes on the keys that `input.js` has heard. gl.js would misname some, and miss Cmd.
pub(super) fn take_keys(events: &mut Events) {
    for it in std::iter::repeat_with(|| agon_take_key()).take_while(|it| !it.is_undefined()) {
        let [sort, name, letter] = ["sort", "name", "letter"].map(|field| text(it.field(field)));
        let [shift, ctrl, repeat] =
            ["shift", "ctrl", "repeat"].map(|field| it.field_u32(field) > 0);
        let other = if name == "Escape" { KeyCode::Escape } else { KeyCode::Unknown };
        let (key, mods) = (
            Key::try_from(name).map_or(other, Key::code),
            KeyMods { shift, ctrl, ..KeyMods::default() },
        );
        match &*sort {
            "down" => {
                events.key_down_event(key, mods, repeat);
                letter.chars().for_each(|it| events.char_event(it, mods, repeat));
            }
            "up" => events.key_up_event(key, mods),
            _ => letter.chars().for_each(|it| events.legend(key, it)),
        }
    }
}

/// Opens the game in the page.
pub fn play() {
    on_panic(|panic, work| {
        let saved = work.map(|work| {
            drop(work.keep(&Storage));
            download("crash-replay.json", work.replay_text());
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
    let arrive = if agon_has_run() { App::come_back } else { App::arrive };
    arrive(&mut app, &text(agon_address()), showing);
    if timed {
        bench(&mut app);
    }
    load_sounds();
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
                "file" => dropped.push(Dropped::File(words, bytes(message.field("bytes")).into())),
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
                download(&format!("{stem}.json"), text);
                notices.tell(format!(
                    "Sent {stem}.json to your downloads. Drop it on this page to open it."
                ));
            }
            Request::SaveConfig(files) => {
                let (name, bytes) = match &files[..] {
                    [(section, text)] => (section.file_name(), Ok(text.clone().into_bytes())),
                    _ => ("config.zip".to_owned(), zip(&files)),
                };
                match bytes.map(|it| download(&name, it)) {
                    Ok(()) => notices
                        .tell(format!("Sent {name} to your downloads, for Agon's config folder.")),
                    Err(cause) => notices.warn(format!("Not saved: {cause}")),
                }
            }
            Request::CopyLink(link) => agon_copy_link(JsObject::string(&link)),
            Request::PickFile => agon_pick_file(),
            Request::Sound(_) | Request::Rumble(_) | Request::Quit => {}
        }
    }

    fn play(&mut self, cue: Cue) {
        agon_play(cue.sound as usize, cue.gain);
    }

    fn pads(&mut self) -> Vec<(PadId, PadState)> {
        let bytes = bytes(agon_pads());
        let numbers = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        let pad = |&[index, buttons, left_x, left_y, right_x, right_y]: &[f32; 6]| {
            let (left, right) = (Vec2::new(left_x, -left_y), Vec2::new(right_x, -right_y));
            (PadId(index as usize), PadState { buttons: buttons as u16, left, right })
        };
        numbers.as_chunks().0.iter().map(pad).collect()
    }

    fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        agon_rumble(pad.0, rumble.strength, rumble.seconds);
    }
}
