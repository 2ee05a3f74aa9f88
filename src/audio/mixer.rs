//! Mixes the sounds that are playing. Every change of level is smoothed, and the sum is limited softly.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::synth::VOICES;
use crate::sim::{Heard, Id};

const MOST_CHANNELS: usize = 32;
const MASTER_GAIN: f32 = 0.7;
/// How far a level moves towards its goal in each sample: about 20 ms in all.
const GLIDE: f32 = 0.0012;
const SILENT: f32 = 1e-4;
/// Even a sound at one ear reaches the other a little.
const WIDEST_PAN: f32 = 0.8;

/// What there is to hear since the mixer was last told.
#[derive(Debug, Default)]
pub struct Soundscape {
    /// Those that are not lasting start now. Lasting ones that are left out fade away.
    pub sounds: Vec<Heard>,
}

struct Channel {
    /// The source of a lasting sound, which loops.
    looping: Option<Id>,
    samples: &'static [f32],
    position: usize,
    level: Level,
    goal: Level,
    filtered: f32,
}

#[derive(Clone, Copy)]
struct Level {
    ears: [f32; 2],
    /// How much of each sample the low-pass filter lets in; 1 is all.
    brightness: f32,
}

impl Level {
    fn of(heard: &Heard) -> Self {
        // The ear takes amplitude squared for an even fall in loudness.
        let gain = heard.loudness.to_num::<f32>().powi(2);
        let side = heard.bearing.map_or(0.0, |bearing| (f32::from(bearing.0) / 65_536.0 * TAU).sin());
        let (right, left) = ((1.0 + side * WIDEST_PAN) * FRAC_PI_4).sin_cos();
        let brightness = if heard.barriers == 0 { 1.0 } else { 0.12 / f32::from(heard.barriers) };
        Self { ears: [left * gain, right * gain], brightness }
    }

    fn loudest(self) -> f32 {
        self.ears[0].max(self.ears[1])
    }
}

pub struct Mixer {
    channels: Vec<Channel>,
}

impl Mixer {
    pub fn new() -> Self {
        // Rendered now, so that it never happens while the audio device waits.
        std::sync::LazyLock::force(&VOICES);
        Self { channels: Vec::with_capacity(MOST_CHANNELS) }
    }

    pub fn hear(&mut self, soundscape: &Soundscape) {
        for channel in self.channels.iter_mut().filter(|channel| channel.looping.is_some()) {
            channel.goal.ears = [0.0; 2];
        }
        let mut sounds: Vec<&Heard> = soundscape.sounds.iter().collect();
        sounds.sort_by_key(|heard| std::cmp::Reverse(heard.loudness));
        for heard in sounds {
            let Some(samples) = VOICES.get(&*heard.voice).map(Vec::as_slice) else { continue };
            let (goal, looping) = (Level::of(heard), heard.lasting.then_some(heard.source));
            let is_playing =
                |channel: &&mut Channel| channel.looping == looping && std::ptr::eq(channel.samples, samples);
            if let Some(channel) = self.channels.iter_mut().filter(|_| heard.lasting).find(is_playing) {
                channel.goal = goal;
            } else if self.channels.len() < MOST_CHANNELS {
                // Loops fade in, each from a place of its own, so that two terminals do not bleep as one.
                let position =
                    looping.map_or(0, |source| (source.0 as usize).wrapping_mul(7919) % samples.len());
                let level = if heard.lasting { Level { ears: [0.0; 2], ..goal } } else { goal };
                self.channels.push(Channel { looping, samples, position, level, goal, filtered: 0.0 });
            }
        }
    }

    /// Fills `out` with left and right samples in turn.
    pub fn mix(&mut self, out: &mut [i16]) {
        for frame in out.as_chunks_mut::<2>().0 {
            let mut sum = [0.0; 2];
            for [left, right] in self.channels.iter_mut().map(Channel::next) {
                sum = [sum[0] + left, sum[1] + right];
            }
            *frame = sum.map(|ear| ((ear * MASTER_GAIN).tanh() * 0.95 * f32::from(i16::MAX)) as i16);
        }
        self.channels.retain(|channel| {
            channel.position < channel.samples.len()
                && channel.level.loudest().max(channel.goal.loudest()) > SILENT
        });
    }
}

impl Channel {
    fn next(&mut self) -> [f32; 2] {
        let Some(&sample) = self.samples.get(self.position) else { return [0.0; 2] };
        self.position += 1;
        if self.looping.is_some() && self.position == self.samples.len() {
            self.position = 0;
        }
        let glide = |from: f32, to: f32| from + (to - from) * GLIDE;
        self.level.ears = [0, 1].map(|ear| glide(self.level.ears[ear], self.goal.ears[ear]));
        self.level.brightness = glide(self.level.brightness, self.goal.brightness);
        self.filtered += (sample - self.filtered) * self.level.brightness;
        self.level.ears.map(|gain| gain * self.filtered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Angle, ratio};

    fn heard(voice: &str, loudness_pct: i32, degrees: i32, barriers: u8) -> Heard {
        let (bearing, loudness) = (Some(Angle::from_degrees(degrees)), ratio(loudness_pct, 100));
        Heard { source: Id(9), voice: voice.into(), bearing, loudness, barriers, lasting: voice == "hum" }
    }

    fn half_a_second(mixer: &mut Mixer, sounds: Vec<Heard>) -> Vec<i16> {
        let mut out = vec![0; 44_100];
        mixer.hear(&Soundscape { sounds });
        mixer.mix(&mut out);
        out
    }

    fn energy(sound: Heard) -> [f32; 2] {
        let out = half_a_second(&mut Mixer::new(), vec![sound]);
        [0, 1].map(|ear| out.iter().skip(ear).step_by(2).map(|&sample| f32::from(sample).powi(2)).sum())
    }

    #[test]
    fn bearing_pans_and_walls_dull() {
        let [left, right] = energy(heard("lance", 80, 90, 0));
        assert!(right > 10.0 * left);
        let [left, right] = energy(heard("lance", 80, 270, 0));
        assert!(left > 10.0 * right);
        assert!(energy(heard("stinger", 80, 0, 1))[0] < energy(heard("stinger", 80, 0, 0))[0] / 3.0);
    }

    #[test]
    fn a_din_does_not_clip() {
        let din = half_a_second(&mut Mixer::new(), vec![heard("explosion", 100, 0, 0); 100]);
        let peak = din.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((25_000..32_000).contains(&peak), "{peak}");
    }

    #[test]
    fn a_hum_starts_and_stops_without_a_click() {
        let mut mixer = Mixer::new();
        let mut out = vec![0, 0];
        out.extend(half_a_second(&mut mixer, vec![heard("hum", 100, 0, 0)]));
        out.extend(half_a_second(&mut mixer, vec![]));
        let steepest = out.windows(3).map(|three| three[2].abs_diff(three[0])).max().unwrap();
        assert!((50..500).contains(&steepest), "{steepest}");
        assert_eq!((out.last(), mixer.channels.len()), (Some(&0), 0));
    }
}
