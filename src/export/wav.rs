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

pub async fn write_wav(mut clip: Clip<'_>, out: impl Write + Seek) -> io::Result<()> {
    if u64::from(clip.last_tick - clip.viewer.tick()) * 2 * SAMPLES_PER_TICK as u64 > u64::from(u32::MAX - 44)
    {
        return Err(io::Error::other("a WAV holds under seven hours"));
    }
    let mut writer = WavWriter::new(io::BufWriter::new(out), SPEC).map_err(io::Error::other)?;
    let (mut mixer, mut samples) = (Mixer::new(), [0; SAMPLES_PER_TICK]);
    while clip.next_tick().await {
        mixer.hear(&clip.viewer.soundscape());
        mixer.mix(&mut samples);
        for sample in samples {
            writer.write_sample(sample).map_err(io::Error::other)?;
        }
    }
    writer.finalize().map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::replay::{PlayOptions, Playback, Replay};
    use crate::viewer::ReplayViewer;

    #[test]
    fn a_heavy_fight_is_loud_and_does_not_clip() {
        let replay =
            Replay::read(concat!(env!("CARGO_MANIFEST_DIR"), "/replays/editions/1/runs/brawl.stow")).unwrap();
        let mut viewer = ReplayViewer::starting_at(Playback::new(replay, PlayOptions::default()).unwrap(), 0);
        let mut file = Cursor::new(Vec::new());
        crate::jobs::run_to_end(|progress| {
            write_wav(Clip::new(&mut viewer, 60 * TICKS_PER_SECOND, progress), &mut file)
        })
        .unwrap();

        let mut reader = hound::WavReader::new(file.get_ref().as_slice()).unwrap();
        let levels: Vec<_> = reader.samples::<i16>().map(|sample| sample.unwrap().unsigned_abs()).collect();
        let peak = *levels.iter().max().unwrap();
        assert!((12_000..31_000).contains(&peak), "the peak is {peak}");
        // A limiter that is driven hard flattens the tops of waves, well short of full scale.
        let squashed = levels.iter().filter(|&&level| level > 26_000).count();
        assert!(squashed < levels.len() / 5000, "{squashed} of {} samples are squashed", levels.len());
    }
}
