//! One tab's hold on a file. Tabs have no lock that can be taken without waiting, so a hold is a record that runs out.
//!
//! A tab that the browser has put to sleep can lose its lease. So a write also checks that the file is still as
//! this tab knew it, and nothing that another has written is ever replaced.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64;

use super::KeyValueStore;
use crate::storage::Refusal;

pub const LEASE_MS: u64 = 5000;

pub struct Lease {
    store: Arc<dyn KeyValueStore>,
    tab: u64,
    file_key: String,
    /// Under it stand the holder's tab, a space, and the time in ms at which the lease ends.
    key: String,
    known_fingerprint: AtomicU64,
}

fn fingerprint(value: Option<&str>) -> u64 {
    xxh3_64(value.unwrap_or_default().as_bytes())
}

impl Lease {
    pub fn take(store: Arc<dyn KeyValueStore>, tab: u64, file_key: String) -> Result<Self, Refusal> {
        let known_fingerprint = fingerprint(store.get(&file_key).as_deref()).into();
        let lease = Self { key: format!("lease/{file_key}"), store, tab, file_key, known_fingerprint };
        if lease.is_anothers() {
            return Err(Refusal::Held);
        }
        lease.renew();
        Ok(lease)
    }

    fn is_anothers(&self) -> bool {
        let record = self.store.get(&self.key).unwrap_or_default();
        record.split_once(' ').is_some_and(|(tab, end_ms)| {
            tab != self.tab.to_string()
                && end_ms.parse().is_ok_and(|end_ms: u64| self.store.now_ms() < end_ms)
        })
    }

    fn is_lost(&self) -> bool {
        let found = fingerprint(self.store.get(&self.file_key).as_deref());
        self.is_anothers() || found != self.known_fingerprint.load(Ordering::Relaxed)
    }

    pub fn renew(&self) {
        if !self.is_lost() {
            // A store with no room for this has none for the file, whose write says so.
            _ = self.store.set(&self.key, &format!("{} {}", self.tab, self.store.now_ms() + LEASE_MS));
        }
    }

    pub fn write(&self, value: &str) -> io::Result<()> {
        if self.is_lost() {
            return Err(Refusal::Held.into());
        }
        self.store.set(&self.file_key, value)?;
        self.known_fingerprint.store(fingerprint(Some(value)), Ordering::Relaxed);
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if !self.is_anothers() {
            self.store.remove(&self.key);
        }
    }
}
