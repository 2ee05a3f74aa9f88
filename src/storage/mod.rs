//! Where files are kept. The screens and the recordings reach files only through [`Storage`], so they run
//! wherever a front end can give them one.

#[allow(clippy::disallowed_methods)]
mod disk;
#[cfg(any(test, feature = "web"))]
mod key_value;
#[allow(clippy::disallowed_methods)]
mod lock;
#[cfg(test)]
mod memory;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::disk::Disk;
#[cfg(feature = "web")]
pub use self::key_value::{KeyValueStorage, KeyValueStore};
#[cfg(test)]
pub use self::memory::MemoryStorage;

/// How many files may share a stem before [`Storage::write_under_a_free_name`] gives up.
const MOST_NAMESAKES: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    Allowed,
}

/// A file that has just been written. Further writes go to its end.
pub type OpenFile = Box<dyn Write>;

pub struct ListedFile {
    pub path: PathBuf,
    /// When it was last written, since the Unix epoch, if that is known.
    pub modified: Option<Duration>,
}

/// Why a file that could be replaced is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("another game is using it")]
    Held,
    #[error("it is read-only")]
    ReadOnly,
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        let kind = match refusal {
            Refusal::Held => ErrorKind::ResourceBusy,
            Refusal::ReadOnly => ErrorKind::PermissionDenied,
        };
        Self::new(kind, refusal)
    }
}

pub fn is_held_elsewhere(error: &io::Error) -> bool {
    error.get_ref().and_then(|inner| inner.downcast_ref()) == Some(&Refusal::Held)
}

/// An error in a few words, without the name of any temporary file.
pub fn cause(error: &io::Error) -> String {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<Refusal>()) {
        Some(refusal) => refusal.to_string(),
        None => error.kind().to_string(),
    }
}

/// The sole right to write one file, which need not exist yet. It ends when it is dropped, or its game dies.
/// Anyone may still read the file.
pub struct Hold {
    path: PathBuf,
    lock: Option<Box<dyn Send>>,
}

impl Hold {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Ends it early.
    pub fn release(&mut self) {
        self.lock = None;
    }
}

/// Jobs use it too, and they may be on other threads.
pub trait Storage: Send + Sync {
    /// The file's bytes. Those past `most_bytes` are left unread.
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;

    /// Waits for no longer than `patience` if the file is held already.
    fn hold_within(&self, path: &Path, patience: Duration) -> Result<Hold, Refusal>;

    fn hold(&self, path: &Path) -> Result<Hold, Refusal> {
        self.hold_within(path, Duration::ZERO)
    }

    /// Writes a whole file into a folder that exists. After a failure or a kill, any old file is as it was.
    /// One that is read-only is never replaced.
    fn write_held(&self, hold: &Hold, bytes: &[u8], overwrite: Overwrite) -> io::Result<OpenFile>;

    /// As [`Self::write_held`], for a file that nobody holds.
    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<OpenFile> {
        self.write_held(&self.hold(path)?, bytes, overwrite)
    }

    /// Fails with `AlreadyExists` if `to` is taken, and leaves a read-only file where it is.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Fails if the file is held or read-only.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Makes the folder and its parents, unless they exist.
    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    /// The ordinary files directly in the folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<ListedFile>>;

    fn is_file(&self, path: &Path) -> bool;

    fn is_read_only(&self, path: &Path) -> bool;

    /// The one path of this file, whatever links and working folder it was named through.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// Writes under the first free name of `stem.extension`, `stem-2.extension` and so on.
    /// The folder is made if need be.
    fn write_under_a_free_name(
        &self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> io::Result<(PathBuf, OpenFile)> {
        let (hold, file) = self.write_and_hold_a_free_name(folder, stem, extension, bytes)?;
        Ok((hold.path, file))
    }

    /// As [`Self::write_under_a_free_name`], for a file that will be written again.
    fn write_and_hold_a_free_name(
        &self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> io::Result<(Hold, OpenFile)> {
        self.create_folder(folder)?;
        for number in 1..=MOST_NAMESAKES {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let Ok(hold) = self.hold(&folder.join(format!("{stem}{suffix}.{extension}"))) else { continue };
            match self.write_held(&hold, bytes, Overwrite::Never) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                written => return Ok((hold, written?)),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}
