//! The sound of a clip.

use std::io::{self, Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::Clip;
use crate::audio::{Mixer, SAMPLES_PER_SECOND};
use crate::rules::TICKS_PER_SECOND;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLES_PER_SECOND,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const SAMPLES_PER_TICK: usize = (2 * SAMPLES_PER_SECOND / TICKS_PER_SECOND) as usize;

pub fn write_wav(mut clip: Clip<'_>, out: impl Write + Seek) -> io::Result<()> {
    if u64::from(clip.last_tick - clip.reel.tick()) * 2 * SAMPLES_PER_TICK as u64 > u64::from(u32::MAX - 44) {
        return Err(io::Error::other("a WAV holds under seven hours"));
    }
    let mut writer = WavWriter::new(io::BufWriter::new(out), SPEC).map_err(io::Error::other)?;
    let (mut mixer, mut samples) = (Mixer::new(), [0; SAMPLES_PER_TICK]);
    while clip.next_tick() {
        mixer.hear(&clip.reel.soundscape());
        mixer.mix(&mut samples);
        samples.iter().try_for_each(|&sample| writer.write_sample(sample)).map_err(io::Error::other)?;
    }
    writer.finalize().map_err(io::Error::other)
}
