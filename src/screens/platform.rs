//! What a front end gives the screens. They reach files, threads and the clock in no other way.

use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::DateTime;

use crate::export::Clip;
use crate::jobs::{JobHandle, Runner};
use crate::replay::{BlackBox, Checkup, Replay};
use crate::share::Template;
use crate::storage::Storage;

pub struct Platform {
    pub storage: Arc<dyn Storage>,
    pub jobs: Arc<dyn Runner>,
    /// Names new files and seeds the daily run. The time between frames comes with each frame.
    pub now_utc: fn() -> DateTime,
    /// Real time since any fixed moment. It bounds the work in a frame.
    pub uptime: fn() -> Duration,
    /// What a shared page is made from, or how to get it.
    pub template: fn() -> Result<Template, String>,
    pub venue: Venue,
}

/// A job that gives the bytes of a video.
pub type Encoding<'a> = Pin<Box<dyn Future<Output = io::Result<Vec<u8>>> + Send + 'a>>;

pub enum Venue {
    Desktop {
        encode_video: fn(Clip<'_>) -> Encoding<'_>,
    },
    /// It has no co-op and no Quit, and what it shares is downloaded.
    #[cfg_attr(
        not(any(test, feature = "web")),
        expect(dead_code, reason = "only the browser's shell makes one")
    )]
    Browser(Tab),
}

pub struct Tab {
    pub checker: Rc<dyn Checker>,
    pub black_box: Rc<BlackBox>,
    /// Where this page is hosted, unless it is a local file.
    pub address: Option<String>,
}

/// Plays replays where neither a panic nor a slow tick can reach the screens.
pub trait Checker {
    /// An error says why the replay is not to be opened.
    fn check(&self, replay: &Replay) -> JobHandle<Checkup>;
}

impl Platform {
    pub fn tab(&self) -> Option<&Tab> {
        match &self.venue {
            Venue::Desktop { .. } => None,
            Venue::Browser(tab) => Some(tab),
        }
    }
}
