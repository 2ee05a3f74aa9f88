//! The audio device, which pulls samples from the mixer on a thread of SDL's.

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::audio::{Mixer, SAMPLES_PER_SECOND, Soundscape};

/// About 23 ms: short enough to feel prompt, and long enough not to run dry.
const BUFFER_FRAMES: u16 = 1024;

pub struct Speaker(AudioDevice<Feed>);

struct Feed(Mixer);

impl AudioCallback for Feed {
    type Channel = i16;

    fn callback(&mut self, out: &mut [i16]) {
        self.0.mix(out);
    }
}

impl Speaker {
    pub fn open(sdl: &Sdl, mixer: Mixer) -> Result<Self, String> {
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLES_PER_SECOND as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        sdl.audio()?.open_playback(None, &wanted, |_| Feed(mixer)).map(Self)
    }

    /// With `None` it falls silent, and the mixer rests.
    pub fn play(&mut self, soundscape: Option<&Soundscape>) {
        let Some(soundscape) = soundscape else { return self.0.pause() };
        self.0.lock().0.hear(soundscape);
        self.0.resume();
    }
}
