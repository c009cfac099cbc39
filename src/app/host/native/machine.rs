//! A desktop machine as a [`Platform`]: its files, its keyboard, its speaker and its pads.

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
use super::gamepads::Gamepads;
use super::{Desktop, Speaker};
use crate::{
    app::{
        App, PadState, Request,
        host::{Keyboard, PadId, Platform},
    },
    view::{feel::Rumble, synth::mixer::Cue},
};

pub struct Machine {
    desktop: Desktop,
    speaker: Speaker,
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pads: Option<Gamepads>,
    #[cfg(target_os = "linux")]
    layout: Option<super::x11::Layout>,
}

impl Machine {
    pub fn new(desktop: Desktop) -> Self {
        Self {
            desktop,
            speaker: Speaker::open(),
            #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
            pads: Gamepads::open(),
            #[cfg(target_os = "linux")]
            layout: super::x11::Layout::open(),
        }
    }
}

impl Platform for Machine {
    fn poll(&mut self, app: &mut App) {
        self.desktop.poll(app);
    }

    fn serve(&mut self, request: Request, app: &mut App) {
        self.desktop.serve(request, app);
    }

    fn play(&mut self, cue: Cue) {
        self.speaker.play(cue);
    }

    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        cfg_select! {
            target_os = "linux" => self.layout.as_mut().map(|it| it as _),
            _ => None,
        }
    }

    fn pads(&mut self) -> Vec<(PadId, PadState)> {
        cfg_select! {
            any(feature = "gamepad", not(target_os = "linux")) => {
                self.pads.as_mut().map(Gamepads::read).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn rumble(&mut self, _pad: PadId, _rumble: Rumble) {
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        self.pads.iter_mut().for_each(|it| it.rumble(_pad, _rumble));
    }
}
