//! The longest that the lab makes one frame wait, in ticks of the same fight; and a wall edit.
//!
//! `cargo bench --bench waiting`

mod common;

use agon::{
    app::{App, DESIGN_SIZE, Input, Memory, Settings, Source, host::native::stopwatch},
    lab::{TickTimes, Timing},
    scenario::Loader,
    sim::{Dice, Tick},
};
use common::REPEATS;
use macroquad::input::KeyCode;
use serde_json::json;

const FRAME: f32 = 1.0 / 60.0;
/// The frames that are timed after each step: enough for it to be over.
const FRAMES: usize = 150;

type Step = (&'static str, fn(&mut App));

fn press(app: &mut App, key: KeyCode) {
    app.update(&[Input::Down(key), Input::Up(key)], FRAME);
}

fn edit(app: &mut App, setting: &str) {
    app.edit(&[setting.parse().unwrap()]).unwrap();
    app.update(&[], FRAME);
}

const STEPS: [Step; 7] = [
    ("Nothing", |app| app.update(&[], FRAME)),
    ("Step back", |app| press(app, KeyCode::Comma)),
    ("Seek", |app| {
        app.session_mut().unwrap().seek(Tick(895));
        app.update(&[], FRAME);
    }),
    ("Previous hit", |app| press(app, KeyCode::LeftBracket)),
    ("What-if", |app| edit(app, "player.knockback=4")),
    ("Nudge", |app| edit(app, "player.knockback=4.25")),
    ("An edit that changes no blow", |app| edit(app, "player.knockback=2")),
];

fn horde() {
    let scenario = Loader::default().built_in("horde").unwrap();
    let tick = (0..REPEATS)
        .map(|_| Timing::of_rules(&scenario, stopwatch).times.percentile(50))
        .fold(f64::MAX, f64::min);
    let (mut times, mut busy) = (TickTimes::default(), [0; STEPS.len()]);
    for _ in 0..REPEATS {
        let mut app =
            App::new(Loader::default(), Settings::default(), Memory::default(), stopwatch);
        app.open(Source::BuiltIn("horde".into())).unwrap();
        app.session_mut().unwrap().run_to(Tick(1200));
        [KeyCode::P, KeyCode::Tab].into_iter().for_each(|key| press(&mut app, key));
        for (index, (_, step)) in STEPS.iter().enumerate() {
            for frame in 0..FRAMES {
                times.take(index * FRAMES + frame, stopwatch, || {
                    if frame == 0 {
                        step(&mut app)
                    } else {
                        app.update(&[], FRAME)
                    }
                    app.draw(&[], DESIGN_SIZE);
                });
                busy[index] =
                    if app.session().unwrap().is_studying() { frame + 1 } else { busy[index] };
            }
        }
    }
    let idle = times.0[FRAMES - 1];
    println!(
        "2,000 enemies: a tick is {tick:.3} ms, and a frame with nothing to work out {idle:.1} ms.\n"
    );
    println!(
        "| Step | Frames until it shows | Most in one frame, ms | In ticks |\n|---|---|---|---|"
    );
    for (((name, _), frames), busy) in STEPS.iter().zip(times.0.chunks(FRAMES)).zip(busy).skip(1) {
        let most = frames.iter().fold(0.0, |a, &b| f64::max(a, b)) - idle;
        println!("| {name} | {} | {most:.1} | {:.0} |", busy + 1, most / tick);
    }
}

/// All that is spent on routes after a wall is added among 511 boxes, with six kinds hunting.
fn wall_edit(route_corners: u32) -> f64 {
    let mut dice = Dice::new(1);
    let mut boxes = |count| {
        let one = |_| {
            let [x, y, wide, high] = [(); 4].map(|()| dice.roll());
            let (x, y) = (x * 114.0 - 58.0, 4.0_f32.copysign(y - 0.5) + y * 104.0 - 52.0);
            [x, y, x + 0.5 + 1.5 * wide, y + 0.5 + 1.5 * high]
        };
        Vec::from_iter((0..count).map(one))
    };
    let mix = ["skeleton", "harpy", "boar", "minotaur", "cyclops"];
    let fight = json!({
        "ticks": 200,
        "tuning": {"combat": {"ai": {"route_corners": route_corners}}},
        "arena": {"size": [120, 120], "walls": boxes(255), "hazards": boxes(256)},
        "player": {"invulnerable": true},
        "spawns": [{"kind": "shade", "at": [30, 30], "count": 60, "spacing": 3, "mix": mix}],
        "script": [{"tick": 110, "do": "wall", "box": [1, 0, 2, 1]}],
    });
    let scenario = Loader::default().parse("boxes", fight.to_string().as_bytes()).unwrap();
    (0..REPEATS)
        .map(|_| Timing::of_rules(&scenario, stopwatch).times.settled().iter().sum())
        .fold(f64::MAX, f64::min)
}

fn main() {
    if common::wanted("horde") {
        horde();
    }
    let default = Loader::default().rules().unwrap().combat.ai.route_corners.get();
    let [all, nearest] = [0, default].map(wall_edit);
    println!(
        "\nA wall edit: {nearest:.0} ms, or {all:.0} ms with every corner tried: {:.1}×",
        all / nearest
    );
}
