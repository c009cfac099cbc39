//! The whole game, driven by keys and frame times, with no window.

mod attempts;
mod devices;
mod display;
mod drafts;
mod files;
mod framing;
mod keeping;
mod keys;
mod lab;
mod lessons;
mod links;
mod model;
mod moves;
mod sandbox;
mod screens;
mod time;
mod truth;

use std::sync::Arc;

use agon::{
    app::{App, Dropped, Input, Memory, Request, Session, Settings, Source, Store},
    scenario::{CheckedDraft, Loader, Scenario, link},
    sim::{Event, Sim, Tick},
    tuning::Rules,
};
use macroquad::input::KeyCode::{self, *};

const FRAME: f32 = 1.0 / 60.0;
const WINDOW: egui::Vec2 = egui::vec2(1280.0, 720.0);
/// A target in reach of the sword, which stands still and cannot be killed.
const DUMMY: &str = r#"{
    "tuning": {"enemies": {"shade": {"health": 100000}}},
    "spawns": [{"id": "a", "kind": "shade", "at": [1.3, 0], "ai": false}]
}"#;

struct Rig {
    app: App,
}

impl Rig {
    fn title() -> Self {
        Self::over(Memory::default())
    }

    fn over(store: impl Store + 'static) -> Self {
        Self::with(Loader::default(), store)
    }

    fn with(loader: Loader, store: impl Store + 'static) -> Self {
        let mut app = App::new(loader, Settings::default(), store, || 0.0);
        app.canvas().transcript = Some(Vec::new());
        Self { app }
    }

    /// A replay, once it has loaded.
    fn replay(text: &str) -> Self {
        let mut rig = Self::scene(text);
        rig.load();
        rig
    }

    /// A dummy that has been hit once, and has slid.
    fn after_a_hit() -> Self {
        let mut rig = Self::scene(DUMMY);
        rig.wait(5);
        rig.tap(&[J]);
        rig.wait(60);
        rig
    }

    fn on(source: Source) -> Self {
        let mut rig = Self::title();
        rig.app.open(source).unwrap();
        rig
    }

    fn built_in(name: &str) -> Self {
        Self::on(Source::BuiltIn(name.into()))
    }

    fn scene(json: &str) -> Self {
        Self::on(Source::Bytes("scene.json".into(), json.as_bytes().into()))
    }

    /// A frame that takes no time.
    fn send(&mut self, inputs: &[Input]) {
        self.app.update(inputs, 0.0);
        self.app.draw(inputs, WINDOW);
    }

    fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.send(&[Input::Down(key), Input::Up(key)]));
    }

    fn write(&mut self, text: &str) {
        self.send(&text.chars().map(Input::Text).collect::<Vec<_>>());
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update(&[], FRAME));
    }

    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if done(self) {
                return;
            }
            self.wait(1);
        }
        panic!("it never happened: {:?}", self.app.status());
    }

    fn session(&self) -> &Session {
        self.app.session().unwrap()
    }

    fn sim(&self) -> &Sim {
        self.session().timeline().sim()
    }

    fn events(&self, name: &str) -> Vec<&Event> {
        let all = self.session().timeline().journal().events(Tick::START..=self.sim().now());
        all.filter(|event| event.what.name() == name).collect()
    }

    fn load(&mut self) {
        while self.app.status().loading {
            self.send(&[]);
        }
    }

    fn open(&mut self, name: &str) {
        self.app.open(Source::BuiltIn(name.into())).unwrap();
    }

    fn drop_files(&mut self, files: &[(&str, &str)]) {
        let file =
            |&(name, text): &(&str, &str)| Dropped::File(name.into(), text.as_bytes().into());
        self.app.drop_files(files.iter().map(file).collect());
    }

    fn draft(&self) -> &CheckedDraft {
        self.app.draft().unwrap()
    }

    fn tuned(&self) -> &Arc<Rules> {
        &self.draft().scenario().setup.rules
    }

    fn edits(&self) -> Vec<String> {
        self.draft().edits().iter().map(ToString::to_string).collect()
    }

    fn link(&self) -> String {
        link::to_draft(self.draft()).unwrap()
    }

    /// Types a value into the tuning panel, which keeps the keys.
    fn set(&mut self, path: &str, value: &str) {
        if self.app.shell.panels.focus().is_none() {
            self.send(&[Input::Down(T), Input::Text('t'), Input::Up(T)]);
        }
        self.write(path);
        self.tap(&[Enter]);
        self.write(value);
        self.tap(&[Enter]);
    }

    /// All that is written on the screen, and where.
    fn words(&mut self) -> Vec<(String, egui::Rect)> {
        // egui settles its layout over two frames.
        self.send(&[]);
        self.send(&[]);
        self.app.canvas().transcript.clone().unwrap()
    }

    fn find(&mut self, part: &str) -> Option<egui::Rect> {
        self.words().into_iter().find(|(words, _)| words.contains(part)).map(|(_, place)| place)
    }

    #[track_caller]
    fn assert_shows(&mut self, part: &str) {
        let all = Vec::from_iter(self.words().into_iter().map(|(words, _)| words));
        assert!(all.iter().any(|it| it.contains(part)), "no `{part}` in {all:?}");
    }

    fn click_at(&mut self, at: egui::Pos2) {
        for input in [Input::Pointer(at), Input::Button(at, true), Input::Button(at, false)] {
            self.send(&[input]);
        }
    }

    /// Presses the button on the first of some points, and lets go on the last.
    fn drag(&mut self, path: &[egui::Pos2]) {
        self.send(&[Input::Pointer(path[0])]);
        self.send(&[Input::Button(path[0], true)]);
        for &at in path {
            self.send(&[Input::Pointer(at)]);
            self.wait(2);
        }
        self.send(&[Input::Button(path[path.len() - 1], false)]);
    }

    /// Clicks the words that are written on something.
    #[track_caller]
    fn click(&mut self, words: &str) {
        let all = self.words();
        let found = all
            .iter()
            .rfind(|(it, _)| it == words)
            .or(all.iter().rfind(|(it, _)| it.contains(words)));
        self.click_at(found.unwrap_or_else(|| panic!("no `{words}` in {all:?}")).1.center());
    }

    fn notices(&self) -> String {
        self.app.status().notice.unwrap_or_default()
    }

    /// The last tick of each attempt.
    fn attempts(&self) -> Vec<u32> {
        self.session().run().outlines().iter().map(|it| it.end.0).collect()
    }

    /// The last file that the game asked to save, opened.
    fn saved_scenario(&mut self) -> Arc<Scenario> {
        Loader::default().parse("saved.json", self.saved().as_bytes()).unwrap()
    }

    /// The text of the last file that the game asked to save.
    fn saved(&mut self) -> String {
        let mut requests = self.app.take_requests().into_iter().rev();
        requests
            .find_map(|it| if let Request::Save { text, .. } = it { Some(text) } else { None })
            .unwrap()
    }
}
