//! Gives an [`App`] a window: the macroquad loop, and all that differs between native and web.

#[cfg(not(target_arch = "wasm32"))]
pub mod native;
mod speaker;
#[cfg(target_arch = "wasm32")]
pub mod web;

use std::{cell::RefCell, rc::Rc};

use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton},
    prelude::{get_frame_time, next_frame},
};

use speaker::Speaker;

use super::{App, DESIGN_SIZE, Input, Request, settings::LOUDEST};
use crate::{
    lab::{Recording, Stopwatch},
    view::gpu::{Gpu, MOST_INDICES, MOST_VERTICES},
};

/// What a platform does for the game.
trait Platform {
    /// Brings in whatever has happened outside: a dropped file, a saved config.
    fn poll(&mut self, app: &mut App);
    /// Does what the game has asked for, except for sounds.
    fn serve(&mut self, request: Request, app: &mut App);
}

thread_local! {
    /// The fight being played, where a panic hook can reach it.
    static RECORDING: RefCell<Option<Rc<Recording>>> = const { RefCell::new(None) };
}

/// After a panic's own message, hands the replay so far to `rescue`.
fn on_panic(rescue: impl Fn(&std::panic::PanicHookInfo, Option<String>) + Send + Sync + 'static) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        rescue(panic, RECORDING.take().map(|recording| recording.replay_text()));
    }));
}

/// The window's settings.
pub fn window(size: egui::Vec2) -> macroquad::conf::Conf {
    let miniquad_conf = miniquad::conf::Conf {
        window_title: "Agon".to_owned(),
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: true,
        // egui feathers its own edges.
        sample_count: 0,
        ..Default::default()
    };

    macroquad::conf::Conf {
        miniquad_conf,
        draw_call_vertex_capacity: MOST_VERTICES,
        draw_call_index_capacity: MOST_INDICES,
        ..Default::default()
    }
}

/// Opens the window, and runs the game until it is closed.
fn launch(app: App, platform: impl Platform + 'static, stopwatch: Stopwatch) {
    macroquad::Window::from_config(window(DESIGN_SIZE), run(app, platform, stopwatch));
}

async fn run(mut app: App, mut platform: impl Platform, stopwatch: Stopwatch) {
    let subscriber = register_input_subscriber();
    let mut gpu = Gpu::new().expect("the atlas and the shader are built in");
    let speaker = Speaker::load().await;
    loop {
        let mut inputs = Inputs(Vec::new());
        repeat_all_miniquad_input(&mut inputs, subscriber);
        platform.poll(&mut app);
        RECORDING.set(app.session().map(|session| session.timeline().recording().clone()));
        app.update(&inputs.0, get_frame_time());

        let start = stopwatch();
        gpu.draw(app.draw(&inputs.0, miniquad::window::screen_size().into()));
        app.stats.build_ms.note(stopwatch() - start);
        app.stats.frame_ms.note(get_frame_time().into());
        for request in app.take_requests() {
            match request {
                Request::Sound(sound) => {
                    speaker.play(sound, f32::from(app.settings.volume) / f32::from(LOUDEST))
                }
                other => platform.serve(other, &mut app),
            }
        }
        next_frame().await;
    }
}

/// A frame's events, in order. Polling would lose a press and release within one frame.
struct Inputs(Vec<Input>);

impl Inputs {
    fn button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        if button == MouseButton::Left {
            self.0.push(Input::Button(egui::pos2(x, y), down));
        }
    }
}

impl EventHandler for Inputs {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        // Ctrl+R and the like are the browser's, or the system's.
        if !(mods.ctrl || mods.alt || mods.logo) {
            self.0.push(if repeat { Input::Repeat(key) } else { Input::Down(key) });
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.0.push(Input::Up(key));
    }

    fn char_event(&mut self, letter: char, _: KeyMods, _: bool) {
        // macOS reports its arrow and function keys as letters of the private use area.
        if !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.0.push(Input::Text(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Input::Pointer(egui::pos2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        // Platforms disagree on the size of a notch.
        self.0.push(Input::Wheel(y.clamp(-1.0, 1.0)));
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Input::Blur);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::{lab::Timeline, scenario::Loader, sim::Command};

    #[test]
    fn a_panic_hands_over_a_replay_of_the_fight_so_far() {
        let (sender, rescued) = mpsc::channel();
        on_panic(move |_, replay| replay.into_iter().for_each(|text| drop(sender.send(text))));
        let game = std::thread::spawn(|| {
            let mut timeline = Timeline::new(Loader::default().built_in("arena").unwrap());
            RECORDING.set(Some(timeline.recording().clone()));
            (0..50).for_each(|_| timeline.record(&[Command::Move(glam::Vec2::X)]));
            panic!("a fault in the game");
        });
        assert!(game.join().is_err());
        let replay =
            Loader::default().parse("crash", rescued.try_recv().unwrap().as_bytes()).unwrap();
        assert_eq!(replay.tape.as_ref().map(|tape| tape.end().0), Some(50));
    }
}
