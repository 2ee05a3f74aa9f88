//! Brotli for the page's loader. With gzip, which is all that every browser unpacks, the game would not fit in 4 MB.

use std::cell::RefCell;

thread_local! {
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the packed bytes.
#[unsafe(no_mangle)]
pub extern "C" fn make_room(length: usize) {
    BYTES.set(vec![0; length]);
}

/// Where the bytes are: the packed ones, and after [`unpack`] the others.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Returns their new length. It traps if they are damaged.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> usize {
    let packed = BYTES.take();
    BYTES.with_borrow_mut(|bytes| {
        brotli_decompressor::BrotliDecompress(&mut &packed[..], bytes).expect("the page is whole");
        bytes.len()
    })
}
