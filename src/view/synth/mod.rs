//! Synthesises the game's sounds from a lyre, a drum, bronze and air, so that it ships no audio.

pub mod mixer;
mod track;

use strum::VariantArray;

use track::Track;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 44_100;

// The lyre is tuned to one mode on D, so that sounds which overlap agree. In hertz.
const D3: f32 = 146.83;
const G_SHARP_3: f32 = 207.65;
const A3: f32 = 220.0;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const F4: f32 = 349.23;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const E5: f32 = 659.26;
const A5: f32 = 880.0;

/// A sound effect.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, VariantArray)]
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
    /// A dull knock on a shield.
    Guard,
    /// A boom, and rubble.
    Slam,
    /// Bronze that rings on.
    Parry,
    /// A crack, and a string going slack.
    Break,
    /// A roar over three drums and a low gong.
    Phase,
}

impl Sound {
    /// The sound in one channel, at [`SAMPLE_RATE`].
    pub fn samples(self) -> Vec<f32> {
        let mut track = Track::new(self as u64);
        self.play(&mut track).finish(self.peak())
    }

    /// Its level, from 0 to 1. Frequent sounds are the quiet ones.
    fn peak(self) -> f32 {
        use Sound::*;
        match self {
            Whiff => 0.28,
            Select => 0.3,
            WarnMelee | WarnShot | WarnSky => 0.35,
            Swing | Dash | Freeze => 0.4,
            Shoot | Pickup | Guard => 0.45,
            Hit | Kill | WarnCharge | Petrify | Defeat => 0.6,
            Victory => 0.65,
            Wave | Parry | Break => 0.7,
            Thud => 0.75,
            HeavyHit | Hurt | Slam | Phase => 0.8,
        }
    }

    /// The score.
    fn play(self, track: &mut Track) -> &mut Track {
        use Sound::*;
        match self {
            Swing => track.air(700.0, 2600.0, 0.15, 0.4, 1.0),
            Shoot => track.lyre(A3, 0.16, 1.0).air(3200.0, 1500.0, 0.12, 0.5, 0.5),
            Dash => track.air(250.0, 1500.0, 0.24, 0.8, 1.0),
            Hit => track.drum(190.0, 0.13, 1.0).bronze(1250.0, 0.08, 0.35),
            HeavyHit => track.drum(95.0, 0.32, 1.0).bronze(410.0, 0.3, 0.45),
            Kill => track.drum(140.0, 0.16, 0.8).sherds(1500.0, 7, 0.028),
            Hurt => track.drum(80.0, 0.3, 1.0).lyre(D3, 0.35, 0.9).lyre(G_SHARP_3, 0.35, 0.9),
            Whiff => track.air(1100.0, 350.0, 0.22, 0.5, 1.0),
            WarnMelee => track.air(2500.0, 5000.0, 0.12, 0.15, 0.5).at(0.07).bronze(A5, 0.2, 0.6),
            WarnShot => track.lyre(E5, 0.12, 0.8).at(0.07).lyre(A5, 0.2, 1.0),
            WarnCharge => {
                for (start, pitch) in [(0.0, 105.0), (0.11, 115.0), (0.2, 130.0), (0.27, 150.0)] {
                    track.at(start).drum(pitch, 0.16, pitch / 150.0);
                }
                track
            }
            WarnSky => track.air(2400.0, 900.0, 0.55, 0.015, 1.0),
            Freeze => {
                for (step, pitch) in [A5, D5 * 2.0, E5 * 2.0, A5 * 2.0].into_iter().enumerate() {
                    track.at(step as f32 * 0.04).bronze(pitch * 1.5, 0.28, 0.5);
                }
                track
            }
            Petrify => {
                track.air(500.0, 130.0, 0.4, 0.5, 1.5).sherds(330.0, 9, 0.04);
                track.at(0.34).drum(75.0, 0.2, 0.8)
            }
            Thud => track.drum(62.0, 0.36, 1.0).air(320.0, 110.0, 0.2, 1.0, 0.8),
            Pickup => track.phrase(&[A4, D5, A5], 0.06, 0.35),
            Wave => {
                track.drum(98.0, 0.25, 0.8).at(0.16).drum(98.0, 0.25, 0.7);
                track.at(0.32).drum(D3 / 2.0, 0.45, 1.0).bronze(D3, 1.1, 0.7)
            }
            Victory => {
                track.phrase(&[D4, E4, A4, D5, E5], 0.11, 0.6).at(0.62).drum(D3 / 2.0, 0.4, 0.6);
                track.phrase(&[D4, A4, D5, A5], 0.02, 1.2)
            }
            Defeat => {
                track.phrase(&[A4, F4, E4], 0.24, 0.7).at(0.78).drum(55.0, 0.6, 0.6);
                track.phrase(&[D3, A3, D4], 0.03, 1.2)
            }
            Select => track.lyre(D5, 0.14, 1.0),
            Guard => track.bronze(310.0, 0.14, 1.0).drum(150.0, 0.08, 0.5),
            Slam => {
                track.drum(52.0, 0.5, 1.0).air(900.0, 120.0, 0.3, 1.0, 1.0);
                track.at(0.05).sherds(420.0, 8, 0.035)
            }
            Parry => {
                track.bronze(D5 * 2.0, 0.9, 1.0).bronze(A5 * 2.0, 0.7, 0.6).drum(260.0, 0.05, 0.5)
            }
            Break => track.sherds(2300.0, 3, 0.012).drum(120.0, 0.15, 0.7).phrase(
                &[D5, A4, D4],
                0.06,
                0.25,
            ),
            Phase => {
                track.air(140.0, 520.0, 1.0, 0.25, 1.2).bronze(D3 / 2.0, 1.6, 0.9);
                for start in [0.0, 0.2, 0.4] {
                    track.at(start).drum(58.0, 0.4, 1.0);
                }
                track.lyre(D3, 0.9, 0.7).lyre(G_SHARP_3, 0.9, 0.7)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn in_16_bits(sound: &Sound) -> Vec<i32> {
        sound.samples().iter().map(|it| (it * 32_767.0) as i32).collect()
    }

    #[test]
    fn every_sound_is_short_audible_and_free_of_clicks_and_clipping() {
        for sound in Sound::VARIANTS {
            let samples = in_16_bits(sound);
            assert!((0.05..2.5).contains(&(samples.len() as f32 / 44_100.0)), "{sound:?}");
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
        let twice: HashSet<_> =
            Sound::VARIANTS.iter().chain(Sound::VARIANTS).map(in_16_bits).collect();
        assert_eq!(twice.len(), Sound::VARIANTS.len());
    }
}
