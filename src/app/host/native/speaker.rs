//! Connects the mixer to whatever this machine has for sound. With nothing, it is silent.

use std::{
    any::Any,
    sync::mpsc::{Sender, SyncSender, channel},
    thread,
    time::Duration,
};

use crate::view::synth::mixer::{Cue, Mixer};

/// How long it waits before each try at connecting again.
const RETRY: Duration = Duration::from_secs(1);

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
pub struct Speaker(Sender<Cue>);

fn connect() -> Option<(Stream, SyncSender<Cue>)> {
    OUTPUTS.iter().find_map(|open| {
        let (mixer, cues) = Mixer::new();
        Some((open(mixer)?, cues))
    })
}

impl Speaker {
    /// Connects on a thread of its own, so that a slow sound server cannot hold up the window. If the
    /// sound then stops being taken, as when the server restarts, it connects again.
    pub fn open() -> Self {
        let (sender, cues) = channel();
        thread::spawn(move || {
            let Some(mut output) = connect() else { return };
            cues.try_iter().for_each(drop);
            for cue in &cues {
                if output.1.try_send(cue).is_err() {
                    thread::sleep(RETRY);
                    output = connect().unwrap_or(output);
                    cues.try_iter().for_each(drop);
                }
            }
        });
        Self(sender)
    }

    /// Starts a sound.
    pub fn play(&self, cue: Cue) {
        // It fails only where there has never been anything to play on.
        let _ = self.0.send(cue);
    }
}
