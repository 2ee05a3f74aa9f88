//! Reading and writing whole files, without ever leaving half of one or losing an old one.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::file::{Fault, ReadError};
use super::limits::MAX_FILE_BYTES;
use super::model::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    Allowed,
}

impl Replay {
    /// Reads a replay from a file.
    ///
    /// # Errors
    /// As [`Replay::from_bytes`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse the file, however large it is.
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => Self::from_bytes(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Fault::Missing.into()),
            Err(error) => Err(Fault::Io(error).into()),
        }
    }

    /// Writes the replay to a new file.
    ///
    /// # Errors
    /// If the file exists, or cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_whole(path.as_ref(), &self.to_bytes(), Overwrite::Never).map(drop)
    }
}

/// Writes through a temporary file and a rename. Returns the file, open at its end.
pub fn write_whole(path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<File> {
    // A rename would replace a link, where the user means the file behind it.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Checked first, so that the error does not name a temporary file.
    folder.metadata()?;
    // `make_in` leaves the usual permissions, where `tempfile_in` would make the file private.
    let mut file = tempfile::Builder::new().prefix(".stowaway-").make_in(folder, |name| File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // The old file is about to go, so the new one must really be on the disk.
        file.as_file().sync_all()?;
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(match overwrite {
        Overwrite::Never => file.persist_noclobber(path)?,
        Overwrite::Allowed => file.persist(path)?,
    })
}
