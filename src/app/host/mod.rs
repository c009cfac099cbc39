//! Gives an [`App`] a window: the macroquad loop, and all that differs between native and web.

mod events;
#[cfg(not(target_arch = "wasm32"))]
pub mod native;
#[cfg(target_arch = "wasm32")]
pub mod web;

use std::cell::RefCell;

use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, CursorIcon},
    prelude::{get_frame_time, is_quit_requested, next_frame, prevent_quit},
};

use events::{ActivePad, Events, Keyboard, PadId};

use super::{App, DESIGN_SIZE, Input, LEAST_SCALE, PadState, Request, Work, settings::LOUDEST};
use crate::{
    lab::Stopwatch,
    view::{
        feel::Rumble,
        gpu::{Gpu, MOST_INDICES, MOST_VERTICES},
        keys::Device,
        synth::mixer::Cue,
    },
};

/// What a platform does for the game.
trait Platform {
    /// Brings in whatever has happened outside: a dropped file, a saved config.
    fn poll(&mut self, app: &mut App);
    /// Does what the game has asked for, except for what has its own method here.
    fn serve(&mut self, request: Request, app: &mut App);
    /// Starts a sound.
    fn play(&mut self, cue: Cue);
    /// Its keyboard, if it does not report keys by their places.
    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        None
    }
    /// Every pad that is plugged in, as it is now.
    fn pads(&mut self) -> Vec<(PadId, PadState)>;
    /// Shakes a pad, if it can be shaken.
    fn rumble(&mut self, pad: PadId, rumble: Rumble);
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
    let (mut pad, mut cursor) = (ActivePad::default(), CursorIcon::Default);
    prevent_quit();
    if cfg!(windows) {
        // An input method would take the letters that play.
        miniquad::window::set_ime_enabled(false);
    }
    if cfg!(any(windows, target_os = "linux")) && miniquad::window::dpi_scale() > 1.0 {
        // These two took the window's size as pixels, not as points. At its full size in points,
        // it would not fit on a laptop's screen.
        let size = DESIGN_SIZE * (LEAST_SCALE * miniquad::window::dpi_scale()).max(1.0);
        miniquad::window::set_window_size(size.x as u32, size.y as u32);
    }
    loop {
        let mut events = Events::new(platform.keyboard());
        #[cfg(target_arch = "wasm32")]
        web::take_keys(&mut events);
        repeat_all_miniquad_input(&mut events, subscriber);
        let mut inputs: Vec<Input> = events.finish();
        inputs.extend(pad.follow(&platform.pads()));
        platform.poll(&mut app);
        app.density = miniquad::window::dpi_scale();
        app.update(&inputs, get_frame_time());
        // Before drawing too, so that a hit's sound does not wait for its picture.
        serve(&mut app, &mut platform, pad.id());

        let start = stopwatch();
        gpu.draw(app.draw(&inputs, miniquad::window::screen_size().into()));
        app.shell.stats.build_ms.note(stopwatch() - start);
        app.shell.stats.frame_ms.note(get_frame_time().into());
        WORK.set(app.work());
        app.shell.requests.extend(is_quit_requested().then_some(Request::Quit));
        serve(&mut app, &mut platform, pad.id());

        let aiming = app.shell.mouse.plays && app.shell.caps.device == Device::Mouse;
        let wanted = match app.canvas.cursor {
            _ if aiming => CursorIcon::Crosshair,
            egui::CursorIcon::Grab | egui::CursorIcon::Grabbing => CursorIcon::Move,
            _ => CursorIcon::Default,
        };
        if std::mem::replace(&mut cursor, wanted) != wanted {
            miniquad::window::set_mouse_cursor(wanted);
        }
        next_frame().await;
    }
}

/// Does all that the game has asked for.
fn serve(app: &mut App, platform: &mut impl Platform, pad: Option<PadId>) {
    let (mut sounds, mut rumbles) = (Vec::new(), Vec::new());
    for request in app.take_requests() {
        match request {
            Request::Sound(sound) => sounds.push(sound),
            Request::Rumble(rumble) => rumbles.push(rumble),
            Request::Quit => {
                app.keep();
                miniquad::window::order_quit();
            }
            other => platform.serve(other, app),
        }
    }
    let volume = f32::from(app.shell.settings.volume) / f32::from(LOUDEST);
    Cue::together(&sounds, volume).for_each(|cue| platform.play(cue));
    let strongest = rumbles.into_iter().max_by(|a, b| a.strength.total_cmp(&b.strength));
    if let Some((pad, rumble)) = pad.zip(strongest) {
        platform.rumble(pad, rumble);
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
