//! Where recordings go, and what they are called.

use std::path::PathBuf;

use directories::ProjectDirs;
use jiff::Timestamp;

use crate::replay::Destination;
use crate::sim::Setup;

/// Under `STOWAWAY_HOME` if that is set, or else in the platform's folder for data.
pub fn recordings_folder() -> PathBuf {
    let chosen = std::env::var_os("STOWAWAY_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let home = chosen.or_else(|| Some(ProjectDirs::from("", "", "Stowaway")?.data_dir().to_owned()));
    home.unwrap_or_default().join("recordings")
}

/// The time in UTC, the mode and the seed. A seed is any text, so only its plain characters are used.
pub fn destination(folder: PathBuf, setup: &Setup) -> Destination {
    let seed: String = setup.seed.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    let stem = format!("{}-{}-{seed}", Timestamp::now().strftime("%Y%m%d-%H%M%S"), setup.mode.name());
    Destination::Folder { folder, stem }
}
