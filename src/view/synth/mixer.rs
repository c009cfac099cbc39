//! Mixes the sounds that are playing, so that however many there are, none clips.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use strum::VariantArray;

use super::{SAMPLE_RATE, Sound};

/// Up to this level a mix is left as it is. Above it, it bends toward the ceiling.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.97;
/// One more than this takes the place of the oldest.
const MOST_VOICES: usize = 32;

/// A sound to play, and what to multiply it by.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Cue {
    pub sound: Sound,
    pub gain: f32,
}

impl Cue {
    /// Sounds that start together share the room that there is. `volume` runs from 0 to 1, as the
    /// ear hears it.
    pub fn together(sounds: &[Sound], volume: f32) -> impl Iterator<Item = Self> {
        let loudest: f32 = sounds.iter().map(|it| it.peak()).sum();
        let gain = (volume * volume).min(1.0 / loudest);
        sounds.iter().filter(move |_| gain > 0.0).map(move |&sound| Self { sound, gain })
    }
}

/// The level at which a sum of samples is played.
pub fn limit(sum: f32) -> f32 {
    let (over, room) = ((sum.abs() - KNEE).max(0.0), CEILING - KNEE);
    (sum.abs().min(KNEE) + room * over / (room + over)).copysign(sum)
}

struct Voice {
    cue: Cue,
    /// How many of its samples have been played.
    played: f64,
}

/// Gives a sound device its samples. It takes no lock, so the window can never hold it up.
pub struct Mixer {
    clips: Vec<Vec<f32>>,
    cues: Receiver<Cue>,
    voices: Vec<Voice>,
}

impl Mixer {
    /// A silent mixer, and the way to make it play. That fills up if no device takes its samples.
    pub fn new() -> (Self, SyncSender<Cue>) {
        let (sender, cues) = sync_channel(MOST_VOICES);
        let clips = Sound::VARIANTS.iter().map(|it| it.samples()).collect();
        (Self { clips, cues, voices: Vec::with_capacity(MOST_VOICES) }, sender)
    }

    /// The samples from here on, at `rate` a second. Whatever has been cued starts with the first.
    pub fn samples(&mut self, rate: u32) -> impl Iterator<Item = f32> {
        let Self { clips, cues, voices } = self;
        voices.retain(|it| (it.played as usize) < clips[it.cue.sound as usize].len());
        for cue in cues.try_iter() {
            voices.drain(..(voices.len() + 1).saturating_sub(MOST_VOICES));
            voices.push(Voice { cue, played: 0.0 });
        }
        let step = f64::from(SAMPLE_RATE) / f64::from(rate);
        let next = move |voice: &mut Voice| {
            let (clip, at) = (&clips[voice.cue.sound as usize], voice.played);
            let [this, next] = [0, 1].map(|it| clip.get(at as usize + it).copied().unwrap_or(0.0));
            voice.played += step;
            (this + (next - this) * at.fract() as f32) * voice.cue.gain
        };
        std::iter::repeat_with(move || limit(voices.iter_mut().map(&next).sum()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_starts_with_the_next_buffer_and_lasts_as_long_at_any_rate() {
        let hit = Sound::Hit.samples();
        for rate in [SAMPLE_RATE, 48_000, 96_000] {
            let (mut mixer, cues) = Mixer::new();
            assert!(mixer.samples(rate).take(100).all(|it| it == 0.0));
            cues.send(Cue { sound: Sound::Hit, gain: 1.0 }).unwrap();
            let heard = Vec::from_iter(mixer.samples(rate).take(rate as usize));
            assert!(heard[..8].iter().any(|&it| it != 0.0));
            let length = heard.iter().rposition(|&it| it != 0.0).unwrap() as f32 / rate as f32;
            assert!((length - hit.len() as f32 / SAMPLE_RATE as f32).abs() < 0.001);
            assert!(rate != SAMPLE_RATE || heard[..hit.len()] == hit);
        }
    }

    #[test]
    fn twenty_hits_at_once_on_every_frame_never_clip() {
        let (mut mixer, cues) = Mixer::new();
        let sounds = [Sound::HeavyHit, Sound::Slam, Sound::Kill, Sound::Hurt].repeat(5);
        let mut heard = Vec::new();
        for _frame in 0..30 {
            Cue::together(&sounds, 1.0).for_each(|it| cues.send(it).unwrap());
            heard.extend(mixer.samples(SAMPLE_RATE).take(735));
        }
        let peak = heard.iter().fold(0.0, |most, it| it.abs().max(most));
        assert!((0.5..CEILING).contains(&peak), "{peak}");
        assert!(!heard.windows(3).any(|it| it[0].abs() > KNEE && it == [it[0]; 3]), "a flat top");
    }
}
