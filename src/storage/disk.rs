//! The desktop's file system. A write goes through a temporary file and a rename, so it never leaves half
//! a file or loses an old one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use tempfile::NamedTempFile;

use super::lock::Lock;
use super::{Hold, ListedFile, OpenFile, Overwrite, Refusal, Storage};

const LOCK_RETRY_PAUSE: Duration = Duration::from_millis(2);

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn hold_within(&self, path: &Path, patience: Duration) -> Result<Hold, Refusal> {
        let (file, began_at) = (self.absolute(path), Instant::now());
        let lock = loop {
            match Lock::beside(&file) {
                Err(_) if began_at.elapsed() < patience => std::thread::sleep(LOCK_RETRY_PAUSE),
                taken => break taken?,
            }
        };
        Ok(Hold { path: path.to_owned(), lock: lock.map(|lock| Box::new(lock) as Box<dyn Send>) })
    }

    fn write_held(&self, hold: &Hold, bytes: &[u8], overwrite: Overwrite) -> io::Result<OpenFile> {
        let file = replace(hold.path(), overwrite, |file| file.as_file_mut().write_all(bytes))?;
        Ok(Box::new(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if to.exists() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if self.is_read_only(from) {
            return Err(Refusal::ReadOnly.into());
        }
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let _hold = self.hold(path)?;
        if self.is_read_only(path) {
            return Err(Refusal::ReadOnly.into());
        }
        fs::remove_file(path)
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<ListedFile>> {
        let files = fs::read_dir(folder)?.flatten().filter_map(|entry| {
            let path = entry.path();
            // The entry's own metadata would not follow a link.
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            Some(ListedFile { path, modified })
        });
        Ok(files.collect())
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_read_only(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
    }
}

impl Disk {
    /// Whether [`Storage::write`] could make this file. It leaves nothing behind.
    pub fn check_writable(&self, path: &Path, overwrite: Overwrite) -> io::Result<()> {
        self.hold(path)?;
        temporary_beside(path, overwrite).map(drop)
    }

    /// As [`Storage::write`], for a file that `fill` writes a piece at a time.
    pub fn write_with(
        &self,
        path: &Path,
        overwrite: Overwrite,
        fill: impl FnOnce(&mut NamedTempFile) -> io::Result<()>,
    ) -> io::Result<File> {
        self.hold(path)?;
        replace(path, overwrite, fill)
    }
}

fn replace(
    path: &Path,
    overwrite: Overwrite,
    fill: impl FnOnce(&mut NamedTempFile) -> io::Result<()>,
) -> io::Result<File> {
    let (path, mut file) = temporary_beside(path, overwrite)?;
    fill(&mut file)?;
    if let Ok(old) = path.metadata() {
        // The old file is about to go, so the new one must really be on the disk.
        file.as_file().sync_all()?;
        // Some shares have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    if overwrite == Overwrite::Allowed {
        return Ok(file.persist(path)?);
    }
    match file.persist_noclobber(&path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            claim_and_rename(failure.file, &path)
        }
        persisted => Ok(persisted?),
    }
}

/// For a file system with neither an exclusive rename nor hard links. An empty file claims the name first.
pub(super) fn claim_and_rename(file: NamedTempFile, path: &Path) -> io::Result<File> {
    File::create_new(path)?;
    file.persist(path).map_err(|failure| {
        let _ = fs::remove_file(path);
        failure.error
    })
}

/// The file that `path` means, and an empty temporary one beside it.
fn temporary_beside(path: &Path, overwrite: Overwrite) -> io::Result<(PathBuf, NamedTempFile)> {
    // A rename would replace a link, where the user means the file behind it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match path.metadata() {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(_) if overwrite == Overwrite::Never => return Err(ErrorKind::AlreadyExists.into()),
        Ok(old) if old.permissions().readonly() => return Err(Refusal::ReadOnly.into()),
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `make_in` leaves the usual permissions, where `tempfile_in` would make the file private.
    let file =
        tempfile::Builder::new().prefix(".stowaway-").make_in(folder, |name| File::create_new(name))?;
    Ok((path, file))
}
