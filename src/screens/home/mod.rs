//! Where the player's files go, and what recordings are called.

pub mod bests;
pub mod codex;
pub mod profile;
pub mod ron_file;
pub mod settings;
mod stored_path;

use std::path::PathBuf;

use jiff::civil::DateTime;

use crate::replay::Destination;
use crate::sim::Setup;

/// The folder that holds the settings, the profile and the recordings.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    pub fn recordings(&self) -> PathBuf {
        self.0.join("recordings")
    }

    pub fn cards(&self) -> PathBuf {
        self.0.join("cards")
    }

    /// For pages, GIFs and videos.
    pub fn shared(&self) -> PathBuf {
        self.0.join("shared")
    }

    pub fn reports(&self) -> PathBuf {
        self.0.join("reports")
    }

    pub fn profile(&self) -> PathBuf {
        self.0.join("profile.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }
}

/// The seed of the daily run is the date.
pub fn daily_seed(now_utc: DateTime) -> String {
    now_utc.strftime("%Y-%m-%d").to_string()
}

/// The time, the mode and the seed.
pub fn file_stem(setup: &Setup, now_utc: DateTime) -> String {
    format!("{}-{}", now_utc.strftime("%Y%m%d-%H%M%S"), stem_ending(setup))
}

/// The mode and the seed. A seed is any text, so only its plain characters are used.
pub fn stem_ending(setup: &Setup) -> String {
    let seed: String = setup.seed.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{}-{seed}", setup.mode.name())
}

/// A new recording in `folder`.
pub fn destination(folder: PathBuf, setup: &Setup, now_utc: DateTime) -> Destination {
    Destination::Folder { folder, stem: file_stem(setup, now_utc) }
}
