//! The instruments, and the track that they are mixed into.

use std::f32::consts::TAU;

use glam::Vec2;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::SAMPLE_RATE;
use crate::sim::geometry::unit;

const RATE: f32 = SAMPLE_RATE as f32;

/// A mix in the making. Instruments start at the cursor; pitches are hertz and lengths seconds.
pub struct Track {
    samples: Vec<f32>,
    cursor: usize,
    noise: Pcg32,
}

impl Track {
    /// Silence. The seed decides the noise.
    pub fn new(seed: u64) -> Self {
        Self { samples: Vec::new(), cursor: 0, noise: Pcg32::new(seed, 1) }
    }

    pub fn at(&mut self, seconds: f32) -> &mut Self {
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
    pub fn lyre(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        for (harmonic, share) in [(1.0, 0.5), (2.0, 0.34), (3.0, 0.22), (4.0, 0.1), (6.0, 0.07)] {
            self.partial(pitch * harmonic, length / (0.6 + 0.4 * harmonic), gain * share);
        }
        self
    }

    pub fn phrase(&mut self, pitches: &[f32], gap: f32, length: f32) -> &mut Self {
        for &pitch in pitches {
            self.lyre(pitch, length, 0.7).cursor += (gap * RATE) as usize;
        }
        self
    }

    /// Struck metal, whose overtones are out of tune with its note.
    pub fn bronze(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
        for (ratio, share) in [(1.0, 0.5), (1.51, 0.3), (2.76, 0.25), (4.07, 0.12)] {
            self.partial(pitch * ratio, length * (0.5 + share), gain * share);
        }
        self
    }

    /// A hide drum, sharp at first. The overtone and slap carry it on small speakers.
    pub fn drum(&mut self, pitch: f32, length: f32, gain: f32) -> &mut Self {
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
    pub fn air(&mut self, from: f32, to: f32, length: f32, width: f32, gain: f32) -> &mut Self {
        let (mut low, mut band) = (0.0, 0.0);
        self.voice(length, |progress, noise| {
            let tuning = TAU * (from + (to - from) * progress) / RATE;
            low += tuning * band;
            band += tuning * (noise - low - width * band);
            gain * band * 6.75 * progress * (1.0 - progress) * (1.0 - progress)
        })
    }

    /// Clinks of pottery at uneven pitches, each quieter than the last.
    pub fn sherds(&mut self, pitch: f32, count: u8, gap: f32) -> &mut Self {
        for left in (1..=count).rev() {
            let luck = white(&mut self.noise);
            let gain = 0.7 * f32::from(left) / f32::from(count);
            self.bronze(pitch * (1.3 + 0.5 * luck), 0.06, gain);
            self.cursor += (gap * (1.0 + 0.4 * luck) * RATE) as usize;
        }
        self
    }

    /// The mix, with its loudest sample at `peak`.
    pub fn finish(&self, peak: f32) -> Vec<f32> {
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        self.samples.iter().map(|it| it * peak / loudest).collect()
    }
}

/// Noise from -1 to 1.
fn white(noise: &mut Pcg32) -> f32 {
    noise.next_u32() as i32 as f32 / i32::MAX as f32
}
