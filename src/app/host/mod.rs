//! Gives an [`App`] a window: the macroquad loop, and all that differs between native and web.

#[cfg(not(target_arch = "wasm32"))]
pub mod native;
mod speaker;
#[cfg(target_arch = "wasm32")]
pub mod web;

use std::cell::RefCell;

use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton},
    prelude::{get_frame_time, is_quit_requested, next_frame, prevent_quit},
};

use speaker::Speaker;

use super::{App, DESIGN_SIZE, Input, Request, Work, settings::LOUDEST};
use crate::{
    lab::Stopwatch,
    view::gpu::{Gpu, MOST_INDICES, MOST_VERTICES},
};

/// What a platform does for the game.
trait Platform {
    /// Brings in whatever has happened outside: a dropped file, a saved config.
    fn poll(&mut self, app: &mut App);
    /// Does what the game has asked for, except for sounds and quitting.
    fn serve(&mut self, request: Request, app: &mut App);
}

thread_local! {
    /// The open fight, where a panic hook or a page that is closing can reach it.
    static WORK: RefCell<Option<Work>> = const { RefCell::new(None) };
}

/// After a panic's own message, hands the work so far to `rescue`.
fn on_panic(rescue: impl Fn(&std::panic::PanicHookInfo, Option<Work>) + Send + Sync + 'static) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        rescue(panic, WORK.take());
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
    prevent_quit();
    loop {
        let mut inputs = Inputs(Vec::new());
        repeat_all_miniquad_input(&mut inputs, subscriber);
        platform.poll(&mut app);
        app.update(&inputs.0, get_frame_time());

        let start = stopwatch();
        gpu.draw(app.draw(&inputs.0, miniquad::window::screen_size().into()));
        app.shell.stats.build_ms.note(stopwatch() - start);
        app.shell.stats.frame_ms.note(get_frame_time().into());
        WORK.set(app.work());
        let volume = f32::from(app.shell.settings.volume) / f32::from(LOUDEST);
        for request in
            app.take_requests().into_iter().chain(is_quit_requested().then_some(Request::Quit))
        {
            match request {
                Request::Sound(sound) => speaker.play(sound, volume),
                Request::Quit => {
                    app.keep();
                    miniquad::window::order_quit();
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
        self.0.push(match (key, mods.ctrl || mods.logo) {
            _ if mods.alt => return,
            (KeyCode::Z, true) if !mods.shift => Input::Undo,
            (KeyCode::Z | KeyCode::Y, true) => Input::Redo,
            // Ctrl+R and the like are the browser's, or the system's.
            (_, true) => return,
            _ if repeat => Input::Repeat(key),
            _ => Input::Down(key),
        });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.0.push(Input::Up(key));
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _: bool) {
        // Ctrl with Alt is AltGr, which types letters.
        let shortcut = (mods.ctrl && !mods.alt) || mods.logo;
        // macOS reports its arrow and function keys as letters of the private use area.
        if !shortcut && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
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
    use crate::{
        app::{Memory, Settings, Source},
        scenario::Loader,
    };

    #[test]
    fn a_panic_hands_over_the_fight_so_far() {
        let (sender, rescued) = mpsc::channel();
        on_panic(move |_, work| {
            work.into_iter().for_each(|it| drop(sender.send(it.replay_text())))
        });
        let game = std::thread::spawn(|| {
            let mut app =
                App::new(Loader::default(), Settings::default(), Memory::default(), || 0.0);
            app.open(Source::BuiltIn("arena".into())).unwrap();
            WORK.set(app.work());
            app.session_mut().unwrap().run_to(crate::sim::Tick(50));
            panic!("a fault in the game");
        });
        assert!(game.join().is_err());
        let replay =
            Loader::default().parse("crash", rescued.try_recv().unwrap().as_bytes()).unwrap();
        assert_eq!(replay.tape.as_ref().map(|tape| tape.end().0), Some(50));
    }
}
