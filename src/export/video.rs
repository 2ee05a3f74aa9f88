//! A clip with its sound, encoded by ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::{Clip, write_wav};
use crate::jobs::Progress;
use crate::render::{Renderer, Size};
use crate::rules::TICKS_PER_SECOND;

pub const VIDEO_SIZE: Size = Size { width: 1280, height: 720 };
pub const NO_FFMPEG: &str = "a video needs ffmpeg, which is not on the PATH";

/// The matrix that players assume for video of this size. Left to itself, ffmpeg converts with BT.601 and tags nothing.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
/// Some versions of ffmpeg take the tags from these options, and others from the frames.
const BT709_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    Webm,
}

pub fn has_ffmpeg() -> bool {
    Command::new("ffmpeg").arg("-version").output().is_ok()
}

/// Without this, ffmpeg would take a name with a dash or a colon in it for an option or a protocol.
fn as_file(path: &Path) -> OsString {
    [OsString::from("file:"), path.into()].into_iter().collect()
}

/// It is killed if the job is cancelled.
struct Ffmpeg(Child);

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// `out` is replaced.
pub async fn write_video(clip: Clip<'_>, size: Size, container: Container, out: &Path) -> io::Result<()> {
    let (mut sound, start) = (tempfile::NamedTempFile::new()?, clip.viewer.keyframe());
    // The sound is quick to mix, so the progress is that of the picture alone.
    write_wav(Clip::new(clip.viewer, clip.last_tick, Progress::default()), &mut sound).await?;
    clip.viewer.restore(start);
    let codecs = match container {
        Container::Mp4 => "-f mp4 -c:v libx264 -preset veryfast -crf 20 -c:a aac -movflags +faststart",
        Container::Webm => {
            "-f webm -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -crf 32 -b:v 0 -c:a libopus"
        }
    };
    // Its errors go to a file, since a pipe that nobody read would fill and stop ffmpeg.
    let mut complaints = tempfile::tempfile()?;
    let ffmpeg = Command::new("ffmpeg")
        .args(
            format!("-v error -y -f rawvideo -pix_fmt bgr0 -s {size} -r {TICKS_PER_SECOND} -i pipe:0 -i")
                .split(' '),
        )
        .arg(as_file(sound.path()))
        .args(format!("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,{TO_BT709} {BT709_TAGS} {codecs}").split(' '))
        .arg(as_file(out))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(complaints.try_clone()?)
        .spawn()?;
    let mut ffmpeg = Ffmpeg(ffmpeg);
    let fed = feed(clip, size, ffmpeg.0.stdin.take().expect("it is piped")).await;
    // A broken pipe means that ffmpeg has failed, and it says why.
    if fed.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        return fed;
    }
    if ffmpeg.0.wait()?.success() {
        return fed;
    }
    let mut said = String::new();
    complaints.rewind().and_then(|()| complaints.read_to_string(&mut said))?;
    Err(io::Error::other(format!("ffmpeg failed: {}", said.lines().next().unwrap_or("it did not say why"))))
}

async fn feed(mut clip: Clip<'_>, size: Size, mut pipe: impl Write) -> io::Result<()> {
    let mut renderer = Renderer::new(size);
    while clip.next_tick().await {
        clip.viewer.draw_as_played(&mut renderer);
        let bytes: Vec<u8> =
            renderer.picture().pixels().iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
        pipe.write_all(&bytes)?;
    }
    Ok(())
}
