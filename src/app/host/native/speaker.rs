//! Connects the mixer to whatever this machine has for sound. With nothing, it is silent.

use std::{
    any::Any,
    sync::{Arc, OnceLock, mpsc::Sender},
    thread,
};

use crate::view::synth::mixer::{Cue, Mixer};

/// Plays until it is dropped.
pub(super) type Stream = Box<dyn Any>;

/// The ways to make sound, the best first.
const OUTPUTS: &[fn(Mixer) -> Option<Stream>] = &[
    #[cfg(target_os = "linux")]
    super::pulse::open,
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    super::device::open,
];

/// Plays sounds.
pub struct Speaker(Arc<OnceLock<Sender<Cue>>>);

impl Speaker {
    /// Connects on a thread of its own, so that a slow sound server cannot hold up the window.
    pub fn open() -> Self {
        let ready = Arc::new(OnceLock::new());
        let speaker = Self(ready.clone());
        thread::spawn(move || {
            let connect = |open: &fn(Mixer) -> Option<Stream>| {
                let (mixer, cues) = Mixer::new();
                Some((open(mixer)?, cues))
            };
            let Some((_stream, cues)) = OUTPUTS.iter().find_map(connect) else { return };
            ready.get_or_init(|| cues);
            // On some systems a stream must stay on the thread that opened it.
            loop {
                thread::park();
            }
        });
        speaker
    }

    /// Starts a sound, if there is anything to play it on yet.
    pub fn play(&self, cue: Cue) {
        // It fails only once the device has gone.
        let _ = self.0.get().map(|cues| cues.send(cue));
    }
}
