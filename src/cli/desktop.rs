//! What a desktop gives the screens: its files, its threads, its clock, the page, ffmpeg and the player's folder.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use directories::ProjectDirs;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::export::{Clip, Container, NO_FFMPEG, VIDEO_SIZE, has_ffmpeg, write_video};
use crate::jobs::Threads;
use crate::replay::MAX_UNPACKED_BYTES;
use crate::screens::{Encoding, Home, Platform, Venue};
use crate::share::Template;
use crate::storage::{Disk, Storage, cause};

const PAGE_NAME: &str = "stowaway.html";

pub fn platform() -> Platform {
    let venue = Venue::Desktop { encode_video };
    Platform { storage: Arc::new(Disk), jobs: Arc::new(Threads), now_utc, uptime, template, venue }
}

/// The page at `STOWAWAY_PAGE` if that is set, or else the one beside the program.
pub fn template() -> Result<Template, String> {
    let chosen = std::env::var_os("STOWAWAY_PAGE").filter(|page| !page.is_empty()).map(PathBuf::from);
    let beside = || Some(Disk.absolute(&std::env::current_exe().ok()?).with_file_name(PAGE_NAME));
    let path = chosen.or_else(beside).unwrap_or(PAGE_NAME.into());
    let bytes = Disk
        .read(&path, MAX_UNPACKED_BYTES)
        .map_err(|error| format!("it cannot be read ({})", cause(&error)));
    bytes.and_then(|bytes| Template::parse(&encoding_rs::UTF_8.decode(&bytes).0)).map_err(|why| {
        format!(
            "a page needs {}, and {why}. Build it with scripts/web, or take it from this version's archive; \
             it goes beside the program, or where STOWAWAY_PAGE says",
            path.display()
        )
    })
}

fn encode_video(clip: Clip<'_>) -> Encoding<'_> {
    Box::pin(async move {
        if !has_ffmpeg() {
            return Err(io::Error::other(NO_FFMPEG));
        }
        let file = tempfile::NamedTempFile::new()?;
        write_video(clip, VIDEO_SIZE, Container::Mp4, file.path()).await?;
        std::fs::read(file.path())
    })
}

fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn now_utc() -> DateTime {
    Offset::UTC.to_datetime(Timestamp::now())
}

/// `STOWAWAY_HOME` if that is set, or else the system's folder for data.
pub fn home() -> Home {
    let chosen = std::env::var_os("STOWAWAY_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let usual = || Some(ProjectDirs::from("", "", "Stowaway")?.data_dir().to_owned());
    Home(chosen.or_else(usual).unwrap_or_default())
}
