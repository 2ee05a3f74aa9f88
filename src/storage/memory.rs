//! Files in memory, with which the tests show that the screens need no file system.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::{Hold, ListedFile, OpenFile, Overwrite, Refusal, Storage};

#[derive(Default)]
pub struct MemoryStorage(Mutex<Tree>);

#[derive(Default)]
struct Tree {
    folders: BTreeSet<PathBuf>,
    files: BTreeMap<PathBuf, MemoryFile>,
    read_only: BTreeSet<PathBuf>,
    holds: BTreeMap<PathBuf, Weak<()>>,
    /// Stands in for the time, so that a later file is a newer one.
    writes: u64,
}

/// A clone shares the bytes, as an open file does.
#[derive(Clone)]
struct MemoryFile {
    bytes: Arc<Mutex<Vec<u8>>>,
    modified: Duration,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Tree {
    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> io::Result<()> {
        if !path.parent().is_some_and(|folder| self.folders.contains(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        if self.folders.contains(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if overwrite == Overwrite::Never && self.files.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if self.read_only.contains(path) {
            return Err(Refusal::ReadOnly.into());
        }
        Ok(())
    }
}

impl MemoryStorage {
    pub fn make_read_only(&self, path: &Path) {
        self.0.lock().unwrap().read_only.insert(path.to_owned());
    }

    /// As the system does for a game that is killed.
    pub fn end_all_holds(&self) {
        self.0.lock().unwrap().holds.clear();
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let tree = self.0.lock().unwrap();
        if tree.folders.contains(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let bytes = tree.files.get(path).ok_or(ErrorKind::NotFound)?.bytes.lock().unwrap();
        Ok(bytes[..bytes.len().min(most_bytes)].to_vec())
    }

    fn hold_within(&self, path: &Path, _: Duration) -> Result<Hold, Refusal> {
        let holds = &mut self.0.lock().unwrap().holds;
        if holds.get(path).is_some_and(|lock| lock.strong_count() > 0) {
            return Err(Refusal::Held);
        }
        let lock = Arc::new(());
        holds.insert(path.to_owned(), Arc::downgrade(&lock));
        Ok(Hold { path: path.to_owned(), lock: Some(Box::new(lock)) })
    }

    fn write_held(&self, hold: &Hold, bytes: &[u8], overwrite: Overwrite) -> io::Result<OpenFile> {
        let path = hold.path();
        let mut tree = self.0.lock().unwrap();
        tree.check_writable(path, overwrite)?;
        tree.writes += 1;
        let file = MemoryFile {
            bytes: Arc::new(Mutex::new(bytes.to_vec())),
            modified: Duration::from_secs(tree.writes),
        };
        tree.files.insert(path.to_owned(), file.clone());
        Ok(Box::new(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut tree = self.0.lock().unwrap();
        tree.check_writable(to, Overwrite::Never)?;
        tree.check_writable(from, Overwrite::Allowed)?;
        let file = tree.files.remove(from).ok_or(ErrorKind::NotFound)?;
        tree.files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let _hold = self.hold(path)?;
        let mut tree = self.0.lock().unwrap();
        tree.check_writable(path, Overwrite::Allowed)?;
        tree.files.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        let mut tree = self.0.lock().unwrap();
        if folder.ancestors().any(|ancestor| tree.files.contains_key(ancestor)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        tree.folders.extend(folder.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<ListedFile>> {
        let tree = self.0.lock().unwrap();
        if !tree.folders.contains(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let files = tree.files.iter().filter(|(path, _)| path.parent() == Some(folder));
        Ok(files
            .map(|(path, file)| ListedFile { path: path.clone(), modified: Some(file.modified) })
            .collect())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.lock().unwrap().files.contains_key(path)
    }

    fn is_read_only(&self, path: &Path) -> bool {
        self.0.lock().unwrap().read_only.contains(path)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}
