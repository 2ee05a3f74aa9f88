//! What goes in and out of the tab: downloads, dropped files and the clipboard.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, Clipboard, DataTransfer, HtmlAnchorElement, Url};

use super::{dom, with_game};
use crate::replay::MAX_UNPACKED_BYTES;

/// An address from which these bytes can be downloaded, for as long as the page lives.
pub fn address_of(bytes: &[u8]) -> Option<String> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options);
    Url::create_object_url_with_blob(&blob.ok()?).ok()
}

pub fn download(name: &str, bytes: &[u8]) -> Option<()> {
    let link: HtmlAnchorElement = dom::document().create_element("a").ok()?.unchecked_into();
    link.set_href(&address_of(bytes)?);
    link.set_download(name);
    link.click();
    Some(())
}

/// A page that is served without TLS has none.
fn clipboard() -> Option<Clipboard> {
    Some(dom::window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined())
}

pub fn copy(text: &str) {
    let writing = clipboard().map(|clipboard| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async {
        if async { writing?.await.ok() }.await.is_none() {
            with_game(|game| game.app.report_failed_copy());
        }
    });
}

pub fn paste() {
    let reading = clipboard().map(|clipboard| JsFuture::from(clipboard.read_text()));
    spawn_local(async {
        let text = async { reading?.await.ok()?.as_string() }.await;
        with_game(|game| match text {
            Some(text) => game.app.paste(&text),
            None => game.app.tell("This browser gives its clipboard only for Ctrl+V, or ⌘V"),
        });
    });
}

/// Opens what has been dropped or pasted: its first file, or else its text.
pub fn receive(data: Option<DataTransfer>) {
    let Some(data) = data else { return };
    let Some(file) = data.files().and_then(|files| files.get(0)) else {
        return with_game(|game| game.app.paste(&data.get_data("text/plain").unwrap_or_default()));
    };
    spawn_local(async move {
        // One byte past the limit is enough to refuse the file, however large it is.
        let start = file.slice_with_i32_and_i32(0, MAX_UNPACKED_BYTES as i32 + 1);
        let buffer = async { JsFuture::from(start.ok()?.array_buffer()).await.ok() }.await;
        with_game(|game| match buffer {
            Some(buffer) => game.app.open_named(&file.name(), Uint8Array::new(&buffer).to_vec(), None),
            None => game.app.tell(&format!("{} cannot be read; drop a file, not a folder", file.name())),
        });
    });
}
