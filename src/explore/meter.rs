//! Counts the memory of things that many moments share.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Default)]
pub struct Meter(Arc<AtomicUsize>);

/// Its bytes count for as long as it lives.
pub struct Metered {
    meter: Meter,
    bytes: usize,
}

impl Meter {
    pub fn count(&self, bytes: usize) -> Metered {
        self.0.fetch_add(bytes, Relaxed);
        Metered { meter: self.clone(), bytes }
    }

    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(self.bytes, Relaxed);
    }
}
