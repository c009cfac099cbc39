//! Synthesises the game's sounds from a lyre, a drum, bronze and air, so that it ships no audio.

use std::f32::consts::TAU;
use std::io::Cursor;

use glam::Vec2;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::sim::geometry::unit;

const SAMPLE_RATE: u32 = 44_100;
const RATE: f32 = SAMPLE_RATE as f32;

// The lyre is tuned to one mode on D, so that sounds which overlap agree. In hertz.
const D3: f32 = 146.83;
const A3: f32 = 220.0;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const F4: f32 = 349.23;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const E5: f32 = 659.26;
const A5: f32 = 880.0;

/// A sound effect.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Sound {
    /// A blade through the air.
    Swing,
    /// A bowstring.
    Shoot,
    /// A rising rush of air.
    Dash,
    /// A knock with a tick of bronze.
    Hit,
    /// A deep blow on a shield.
    HeavyHit,
    /// A pot breaking.
    Kill,
    /// A drum under two strings that clash.
    Hurt,
    /// A soft, falling breath.
    Whiff,
    /// A blade being drawn.
    WarnMelee,
    /// Two rising plucks.
    WarnShot,
    /// A roll of hooves.
    WarnCharge,
    /// A falling whistle.
    WarnSky,
    /// High chimes.
    Freeze,
    /// Grinding stone.
    Petrify,
    /// A heavy landing.
    Thud,
    /// Three quick, bright notes.
    Pickup,
    /// Drums and a gong.
    Wave,
    /// A rising phrase.
    Victory,
    /// A falling phrase.
    Defeat,
    /// One quiet note.
    Select,
}

impl Sound {
    /// Every sound, in the order of declaration.
    pub const ALL: [Sound; 20] = {
        use Sound::*;
        [
            Swing, Shoot, Dash, Hit, HeavyHit, Kill, Hurt, Whiff, WarnMelee, WarnShot, WarnCharge,
            WarnSky, Freeze, Petrify, Thud, Pickup, Wave, Victory, Defeat, Select,
        ]
    };

    /// The sound as a WAV file: 44.1 kHz, mono, 16 bits.
    pub fn wav(self) -> Vec<u8> {
        let mut track = Track { samples: Vec::new(), cursor: 0, noise: Pcg32::new(self as u64, 1) };
        let peak = self.play(&mut track);
        encode(&track.mastered(peak)).expect("writing to memory cannot fail")
    }

    /// Plays the score, and returns its peak level: frequent sounds are the quiet ones.
    fn play(self, track: &mut Track) -> f32 {
        let (_, peak) = match self {
            Sound::Swing => (track.air(700.0, 2600.0, 0.15, 0.4, 1.0), 0.4),
            Sound::Shoot => (track.lyre(A3, 0.16, 1.0).air(3200.0, 1500.0, 0.12, 0.5, 0.5), 0.45),
            Sound::Dash => (track.air(250.0, 1500.0, 0.24, 0.8, 1.0), 0.4),
            Sound::Hit => (track.drum(190.0, 0.13, 1.0).bronze(1250.0, 0.08, 0.35), 0.6),
            Sound::HeavyHit => (track.drum(95.0, 0.32, 1.0).bronze(410.0, 0.3, 0.45), 0.8),
            Sound::Kill => (track.drum(140.0, 0.16, 0.8).sherds(1500.0, 7, 0.028), 0.6),
            Sound::Hurt => {
                (track.drum(80.0, 0.3, 1.0).lyre(D3, 0.35, 0.9).lyre(207.65, 0.35, 0.9), 0.8)
            }
            Sound::Whiff => (track.air(1100.0, 350.0, 0.22, 0.5, 1.0), 0.28),
            Sound::WarnMelee => {
                (track.air(2500.0, 5000.0, 0.12, 0.15, 0.5).at(0.07).bronze(A5, 0.2, 0.6), 0.35)
            }
            Sound::WarnShot => (track.lyre(E5, 0.12, 0.8).at(0.07).lyre(A5, 0.2, 1.0), 0.35),
            Sound::WarnCharge => {
                for (start, pitch) in [(0.0, 105.0), (0.11, 115.0), (0.2, 130.0), (0.27, 150.0)] {
                    track.at(start).drum(pitch, 0.16, pitch / 150.0);
                }
                (track, 0.6)
            }
            Sound::WarnSky => (track.air(2400.0, 900.0, 0.55, 0.015, 1.0), 0.35),
            Sound::Freeze => {
                for (step, pitch) in [A5, D5 * 2.0, E5 * 2.0, A5 * 2.0].into_iter().enumerate() {
                    track.at(step as f32 * 0.04).bronze(pitch * 1.5, 0.28, 0.5);
                }
                (track, 0.4)
            }
            Sound::Petrify => {
                track.air(500.0, 130.0, 0.4, 0.5, 1.5).sherds(330.0, 9, 0.04);
                (track.at(0.34).drum(75.0, 0.2, 0.8), 0.6)
            }
            Sound::Thud => (track.drum(62.0, 0.36, 1.0).air(320.0, 110.0, 0.2, 1.0, 0.8), 0.75),
            Sound::Pickup => (track.phrase(&[A4, D5, A5], 0.06, 0.35), 0.45),
            Sound::Wave => {
                track.drum(98.0, 0.25, 0.8).at(0.16).drum(98.0, 0.25, 0.7);
                (track.at(0.32).drum(D3 / 2.0, 0.45, 1.0).bronze(D3, 1.1, 0.7), 0.7)
            }
            Sound::Victory => {
                track.phrase(&[D4, E4, A4, D5, E5], 0.11, 0.6).at(0.62).drum(D3 / 2.0, 0.4, 0.6);
                (track.phrase(&[D4, A4, D5, A5], 0.02, 1.2), 0.65)
            }
            Sound::Defeat => {
                track.phrase(&[A4, F4, E4], 0.24, 0.7).at(0.78).drum(55.0, 0.6, 0.6);
                (track.phrase(&[D3, A3, D4], 0.03, 1.2), 0.6)
            }
            Sound::Select => (track.lyre(D5, 0.14, 1.0), 0.3),
        };
        peak
    }
}

/// A mix in the making. Instruments start at the cursor; pitches are hertz and lengths seconds.
struct Track {
    samples: Vec<f32>,
    cursor: usize,
    noise: Pcg32,
}

impl Track {
    fn at(&mut self, seconds: f32) -> &mut Self {
        self.cursor = (seconds * RATE) as usize;
        self
    }

    /// Mixes in a voice, which is given its progress from 0 to 1 and a sample of white noise.
    fn voice(&mut self, length: f32, mut sample: impl FnMut(f32, f32) -> f32) -> &mut Self {
        let count = (length * RATE) as usize;
        self.samples.resize(self.samples.len().max(self.cursor + count), 0.0);
        for (index, mixed) in self.samples[self.cursor..][..count].iter_mut().enumerate() {
            // Ramps of 1 ms in and 10 ms out keep the ends from clicking.
            let ramp = (index as f32 / 44.0).min((count - 1 - index) as f32 / 441.0).min(1.0);
            *mixed += ramp * sample(index as f32 / count as f32, white(&mut self.noise));
        }
        self
    }

    /// A sine that dies away. Turning a shrinking vector is far cheaper than a sine a sample.
    fn partial(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        let step = unit(TAU * pitch / RATE) * libm::expf(-5.5 / (length * RATE));
        let mut phasor = Vec2::X * gain;
        self.voice(length, |_, _| {
            phasor = step.rotate(phasor);
            phasor.y
        })
    }

    /// A gut string plucked near its end: the higher a harmonic, the sooner it dies.
    fn lyre(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        for (harmonic, share) in [(1.0, 0.5), (2.0, 0.34), (3.0, 0.22), (4.0, 0.1), (6.0, 0.07)] {
            self.partial(pitch * harmonic, length / (0.6 + 0.4 * harmonic), gain * share);
        }
        self
    }

    fn phrase(&mut self, pitches: &[f32], gap: f32, length: f32) -> &mut Self {
        for &pitch in pitches {
            self.lyre(pitch, length, 0.7).cursor += (gap * RATE) as usize;
        }
        self
    }

    /// Struck metal, whose overtones are out of tune with its note.
    fn bronze(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        for (ratio, share) in [(1.0, 0.5), (1.51, 0.3), (2.76, 0.25), (4.07, 0.12)] {
            self.partial(pitch * ratio, length * (0.5 + share), gain * share);
        }
        self
    }

    /// A hide drum, sharp at first. The overtone and slap carry it on small speakers.
    fn drum(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        let (mut phase, mut slap) = (0.0, 0.0);
        self.partial(pitch * 2.3, length * 0.6, gain * 0.4).voice(length, |progress, noise| {
            let left = (1.0 - progress) * (1.0 - progress);
            let attack = left * left * left * left;
            phase += TAU * pitch * (1.0 + 0.8 * attack) / RATE;
            slap += 0.2 * (noise - slap);
            gain * left * (libm::sinf(phase) + slap * attack * attack)
        })
    }

    /// Noise through a sweeping band-pass filter. A narrow `width` whistles.
    fn air(&mut self, from: f32, to: f32, length: f32, width: f32, gain: f32) -> &mut Self {
        let (mut low, mut band) = (0.0, 0.0);
        self.voice(length, |progress, noise| {
            let tuning = TAU * (from + (to - from) * progress) / RATE;
            low += tuning * band;
            band += tuning * (noise - low - width * band);
            gain * band * 6.75 * progress * (1.0 - progress) * (1.0 - progress)
        })
    }

    /// Clinks of pottery at uneven pitches, each quieter than the last.
    fn sherds(&mut self, pitch: f32, count: u8, gap: f32) -> &mut Self {
        for left in (1..=count).rev() {
            let luck = white(&mut self.noise);
            let gain = 0.7 * f32::from(left) / f32::from(count);
            self.bronze(pitch * (1.3 + 0.5 * luck), 0.06, gain);
            self.cursor += (gap * (1.0 + 0.4 * luck) * RATE) as usize;
        }
        self
    }

    fn mastered(&self, peak: f32) -> Vec<i16> {
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        let gain = peak * f32::from(i16::MAX) / loudest;
        self.samples.iter().map(|sample| (sample * gain) as i16).collect()
    }
}

/// Noise from -1 to 1.
fn white(noise: &mut Pcg32) -> f32 {
    noise.next_u32() as i32 as f32 / i32::MAX as f32
}

fn encode(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    let mut block = writer.get_i16_writer(samples.len() as u32);
    samples.iter().for_each(|&sample| block.write_sample(sample));
    block.flush()?;
    writer.finalize()?;
    Ok(file.into_inner())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_sound_is_short_audible_and_free_of_clicks_and_clipping() {
        for sound in Sound::ALL {
            let mut reader = hound::WavReader::new(Cursor::new(sound.wav())).unwrap();
            assert_eq!((reader.spec().channels, reader.spec().sample_rate), (1, 44_100));
            let samples: Vec<i32> = reader.samples().map(Result::unwrap).collect();
            assert!((0.05..2.5).contains(&(samples.len() as f32 / RATE)), "{sound:?}");
            let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
            assert!((8_000..30_000).contains(&peak), "{sound:?} peaks at {peak}");
            let mut ends = samples[..2].iter().chain(&samples[samples.len() - 8..]);
            assert!(ends.all(|sample| sample.abs() < 400), "{sound:?} clicks");
            let offset = samples.iter().sum::<i32>() / samples.len() as i32;
            assert!(offset.abs() < 300, "{sound:?} is off centre by {offset}");
        }
    }

    #[test]
    fn sounds_differ_from_each_other_but_not_between_runs() {
        let twice: HashSet<_> = Sound::ALL.iter().chain(&Sound::ALL).map(|s| s.wav()).collect();
        assert_eq!(twice.len(), Sound::ALL.len());
    }
}
