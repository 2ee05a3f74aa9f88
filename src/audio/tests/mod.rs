mod mixing;
mod music;
mod voices;

use super::*;
use crate::math::{Angle, ratio};
use crate::sim::{Heard, Id};

fn heard(voice: &str, loudness_pct: i32, degrees: i32) -> Heard {
    Heard {
        source: Id(9),
        voice: voice.into(),
        variant: None,
        bearing: Some(Angle::from_degrees(degrees)),
        loudness: ratio(loudness_pct, 100),
        barriers: 0,
        lasting: matches!(voice, "hum" | "whirr"),
        delay_ms: 0,
    }
}

fn of_sounds(sounds: Vec<Heard>) -> Soundscape {
    Soundscape { sounds, ..Soundscape::default() }
}

fn of_mood(mood: Mood) -> Soundscape {
    Soundscape { mood, ..Soundscape::default() }
}

fn listen(mixer: &mut Mixer, soundscape: &Soundscape, ms: u16) -> Vec<i16> {
    let mut out = vec![0; 2 * samples_in(ms.into())];
    mixer.hear(soundscape);
    mixer.mix(&mut out);
    out
}

/// The root mean square.
fn level<'a>(samples: impl IntoIterator<Item = &'a i16>) -> f64 {
    let squares: Vec<_> = samples.into_iter().map(|&sample| f64::from(sample).powi(2)).collect();
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

/// The greatest change of slope in either ear, which is small for low tones and large at a click.
fn sharpest_corner(out: &[i16]) -> i32 {
    let corner = |five: &[i16]| i32::from(five[0]) - 2 * i32::from(five[2]) + i32::from(five[4]);
    out.windows(5).map(|five| corner(five).abs()).max().unwrap()
}
