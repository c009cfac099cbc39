//! The whole game, driven by keys and frame times, with no window.

mod display;
mod files;
mod keys;
mod lab;
mod screens;
mod time;

use agon::{
    app::{App, Input, Request, Session, Settings, Source},
    scenario::Loader,
    sim::{Event, Sim, Tick},
};
use macroquad::input::KeyCode;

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
        Self { app: App::new(Loader::default(), Settings::default(), || 0.0) }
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

    /// The text of the last file that the game asked to save.
    fn saved(&mut self) -> String {
        let mut requests = self.app.take_requests().into_iter().rev();
        requests
            .find_map(|it| if let Request::Save { text, .. } = it { Some(text) } else { None })
            .unwrap()
    }
}
