//! Plays the synthesised sounds.

use macroquad::audio::{self, PlaySoundParams};
use strum::VariantArray;

use crate::view::synth::Sound;

/// On Linux, sound needs ALSA to build, so it is behind a feature. Without it macroquad's stand-in
/// prints on every call, and is never called.
const BUILT_IN: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

pub struct Speaker(Vec<(Sound, audio::Sound)>);

impl Speaker {
    pub async fn load() -> Self {
        let mut clips = Vec::new();
        for &sound in Sound::VARIANTS.iter().filter(|_| BUILT_IN) {
            let loaded = audio::load_sound_from_bytes(&sound.wav()).await;
            clips.extend(loaded.map(|clip| (sound, clip)));
        }
        Self(clips)
    }

    /// `volume` runs from 0 to 1, as the ear hears it.
    pub fn play(&self, sound: Sound, volume: f32) {
        if let Some((_, clip)) = self.0.iter().find(|(it, _)| *it == sound && volume > 0.0) {
            audio::play_sound(clip, PlaySoundParams { looped: false, volume: volume * volume });
        }
    }
}
