//! What a designer waits for in the game: opening a fight, seeking, editing, reloading, and saving
//! and loading a replay. Each includes the frame that shows its result, with the panels open.
//!
//! `cargo bench --bench lab [-- horde-1000]`

mod common;

use std::fs;

use agon::{
    app::{App, DESIGN_SIZE, Input, Memory, Request, Settings, Source, host::native::stopwatch},
    lab::TickTimes,
    scenario::Loader,
    sim::Tick,
    tuning::Layers,
};
use macroquad::input::KeyCode;

/// Each fight's name and file. All of its ticks are played.
const FIGHTS: [(&str, &str); 5] = [
    ("knockback", include_str!("../assets/scenarios/knockback.json")),
    ("brawl", include_str!("brawl.json")),
    ("horde-1000", include_str!("../assets/scenarios/horde-1000.json")),
    ("horde", include_str!("../assets/scenarios/horde.json")),
    ("horde-10000", include_str!("../assets/scenarios/horde-10000.json")),
];
const COLUMNS: [&str; 11] = [
    "Open",
    "Show the lab",
    "Step back",
    "Again",
    "Seek",
    "What-if",
    "Reload",
    "Save the state",
    "Keep the run",
    "Save a replay",
    "Load it",
];

/// Times a designer's steps, one after another.
struct Desk<'a> {
    app: App,
    times: &'a mut TickTimes,
    steps: usize,
}

impl Desk<'_> {
    fn time(&mut self, step: impl FnOnce(&mut App)) {
        self.times.take(self.steps, stopwatch, || {
            step(&mut self.app);
            self.app.draw(&[], DESIGN_SIZE);
        });
        self.steps += 1;
    }

    fn time_key(&mut self, key: KeyCode) {
        self.time(|app| app.update(&[Input::Down(key), Input::Up(key)], 0.0));
    }
}

fn work_through(scene: &str, ticks: u32, times: &mut TickTimes) {
    let config = tempfile::tempdir().unwrap();
    fs::write(config.path().join("combat.json"), r#"{"damping": 6}"#).unwrap();
    let file = |text: &str| Source::Bytes("fight.json".into(), text.as_bytes().into());
    let mut app = App::new(Loader::default(), Settings::default(), Memory::default(), stopwatch);
    app.draw(&[], DESIGN_SIZE);
    let mut desk = Desk { app, times, steps: 0 };

    desk.time(|app| app.open(file(scene)).unwrap());
    desk.app.session_mut().unwrap().run_to(Tick(ticks));
    desk.time_key(KeyCode::Tab);
    desk.time_key(KeyCode::Comma);
    desk.time_key(KeyCode::Comma);
    desk.time(|app| app.session_mut().unwrap().seek(Tick(ticks * 3 / 4 - 1)));
    desk.time(|app| {
        app.edit(&["player.knockback=4".parse().unwrap()]).unwrap();
        app.session_mut().unwrap().take_time();
    });
    assert!(desk.app.status().what_if);
    desk.time(|app| app.reload_config(Layers::from_dir(config.path())));
    desk.time_key(KeyCode::Key7);
    desk.time(|app| assert!(app.keep()));
    desk.time_key(KeyCode::Y);

    let Some(Request::Save { text, .. }) = desk.app.take_requests().pop() else {
        panic!("Y saves a replay")
    };
    desk.time(|app| {
        app.open(file(&text)).unwrap();
        while app.status().loading {
            app.update(&[], 0.0);
        }
    });
    assert_eq!(desk.app.status().end, Tick(ticks));
}

fn main() {
    println!("| Fight | Ticks | {} |", COLUMNS.join(" | "));
    println!("|---|---|{}", "---|".repeat(COLUMNS.len()));
    for (name, scene) in FIGHTS.into_iter().filter(|(name, _)| common::wanted(name)) {
        let ticks = Loader::default().parse(name, scene.as_bytes()).unwrap().ticks().0;
        let mut times = TickTimes::default();
        (0..common::REPEATS).for_each(|_| work_through(scene, ticks, &mut times));
        let cells: Vec<String> = times.0.iter().map(|ms| format!("{ms:.1}")).collect();
        println!("| `{name}` | {ticks} | {} |", cells.join(" | "));
    }
}
