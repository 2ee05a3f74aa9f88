//! Files in a store of strings that several tabs share, such as a browser's `localStorage`.

mod lease;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use self::lease::Lease;
use super::{Hold, ListedFile, OpenFile, Overwrite, Refusal, Storage};

/// Under this and its path, a file is the time of its last write in ms, a space, and its bytes in base 64.
const FILE_PREFIX: &str = "stowaway/file/";

pub trait KeyValueStore: Send + Sync {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> io::Result<()>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
    /// Since the Unix epoch, by a clock that all tabs share.
    fn now_ms(&self) -> u64;
}

pub struct KeyValueStorage {
    store: Arc<dyn KeyValueStore>,
    /// Tells this tab's leases from those of others.
    tab: u64,
    leases: Mutex<BTreeMap<PathBuf, Weak<Lease>>>,
}

fn key_of(path: &Path) -> String {
    format!("{FILE_PREFIX}{}", path.display())
}

fn bytes_in(value: &str) -> io::Result<Vec<u8>> {
    let bytes = value.split_once(' ').and_then(|(_, text)| STANDARD_NO_PAD.decode(text).ok());
    bytes.ok_or(ErrorKind::InvalidData.into())
}

impl KeyValueStorage {
    pub fn new(store: Arc<dyn KeyValueStore>, tab: u64) -> Self {
        Self { store, tab, leases: Mutex::default() }
    }

    /// Call it about once a second, or other tabs take this one for closed.
    pub fn renew_holds(&self) {
        self.leases().retain(|_, lease| lease.upgrade().inspect(|lease| lease.renew()).is_some());
    }

    fn leases(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Weak<Lease>>> {
        self.leases.lock().expect("nothing panics while it holds the leases")
    }

    fn lease_on(&self, path: &Path) -> Option<Arc<Lease>> {
        self.leases().get(path)?.upgrade()
    }
}

struct Appender {
    lease: Arc<Lease>,
    store: Arc<dyn KeyValueStore>,
    bytes: Vec<u8>,
}

impl Appender {
    fn save(&self) -> io::Result<()> {
        self.lease.write(&format!("{} {}", self.store.now_ms(), STANDARD_NO_PAD.encode(&self.bytes)))
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.bytes.len();
        self.bytes.extend(bytes);
        self.save().inspect_err(|_| self.bytes.truncate(length))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Storage for KeyValueStorage {
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = bytes_in(&self.store.get(&key_of(path)).ok_or(ErrorKind::NotFound)?)?;
        bytes.truncate(most_bytes);
        Ok(bytes)
    }

    /// A tab cannot wait.
    fn hold_within(&self, path: &Path, _: Duration) -> Result<Hold, Refusal> {
        if self.lease_on(path).is_some() {
            return Err(Refusal::Held);
        }
        let lease = Arc::new(Lease::take(Arc::clone(&self.store), self.tab, key_of(path))?);
        self.leases().insert(path.to_owned(), Arc::downgrade(&lease));
        Ok(Hold { path: path.to_owned(), lock: Some(Box::new(lease)) })
    }

    fn write_held(&self, hold: &Hold, bytes: &[u8], overwrite: Overwrite) -> io::Result<OpenFile> {
        if overwrite == Overwrite::Never && self.is_file(hold.path()) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let lease = self.lease_on(hold.path()).ok_or(Refusal::Held)?;
        let file = Appender { lease, store: Arc::clone(&self.store), bytes: bytes.to_vec() };
        file.save()?;
        Ok(Box::new(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.is_file(to) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.store.set(&key_of(to), &self.store.get(&key_of(from)).ok_or(ErrorKind::NotFound)?)?;
        self.store.remove(&key_of(from));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let _hold = self.hold(path)?;
        self.store.remove(&key_of(path));
        Ok(())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<ListedFile>> {
        let listed = |key: String| {
            let path = Path::new(key.strip_prefix(FILE_PREFIX)?);
            let value = self.store.get(&key).filter(|_| path.parent() == Some(folder))?;
            let modified_ms = value.split_once(' ').and_then(|(ms, _)| ms.parse().ok());
            Some(ListedFile { path: path.to_owned(), modified: modified_ms.map(Duration::from_millis) })
        };
        Ok(self.store.keys().into_iter().filter_map(listed).collect())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.store.get(&key_of(path)).is_some()
    }

    fn is_read_only(&self, _: &Path) -> bool {
        false
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}
