//! A stretch of a replay as a GIF, a WAV or a video, as if its player had never paused. Each is a job.

mod gif;
mod video;
mod wav;

pub use self::gif::{GIF_SIZE, write_gif};
pub use self::video::{Container, NO_FFMPEG, VIDEO_SIZE, has_ffmpeg, write_video};
pub use self::wav::write_wav;
use crate::jobs::Progress;
use crate::viewer::ReplayViewer;

/// The ticks after the viewer's own, up to and including `last_tick`.
pub struct Clip<'a> {
    viewer: &'a mut ReplayViewer,
    first_tick: u32,
    last_tick: u32,
    progress: Progress,
}

impl<'a> Clip<'a> {
    pub fn new(viewer: &'a mut ReplayViewer, last_tick: u32, progress: Progress) -> Self {
        Self { first_tick: viewer.tick(), viewer, last_tick, progress }
    }

    /// Returns false once there is none left.
    async fn next_tick(&mut self) -> bool {
        self.pause().await;
        self.viewer.tick() < self.last_tick && self.viewer.play_tick()
    }

    /// Ends a step of the job.
    async fn pause(&mut self) {
        self.progress.report(self.viewer.tick() - self.first_tick, self.last_tick - self.first_tick).await;
    }
}
