//! Verifies a replay inside WebAssembly. `scripts/cross` builds it, and `wasm.mjs` drives it.

#![expect(unsafe_code, reason = "an export needs its own name")]

use std::cell::RefCell;

use stowaway::{PlayOptions, Replay, Status};

thread_local! {
    static FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a file, and returns where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn stowaway_make_room(bytes: usize) -> *mut u8 {
    FILE.with_borrow_mut(|file| {
        *file = vec![0; bytes];
        file.as_mut_ptr()
    })
}

/// The hash of that file's final world, or zero unless its status is `ok`.
#[unsafe(no_mangle)]
pub extern "C" fn stowaway_verify() -> u64 {
    let replay = FILE.with_borrow(|file| Replay::from_bytes(file)).ok();
    let verdict = replay.and_then(|replay| replay.verify(PlayOptions::default()).ok());
    verdict.filter(|verdict| verdict.status == Status::Ok).map_or(0, |verdict| verdict.hash)
}
