//! WebAssembly cannot unwind, so a panic is the end of the game. Its hook hands the replay to the page first.

use std::rc::Rc;

use web_sys::HtmlAnchorElement;

use super::{dom, transfers};
use crate::replay::BlackBox;

thread_local! {
    pub static BLACK_BOX: Rc<BlackBox> = Rc::default();
}

/// `loader.js` shows what this leaves, when the trap reaches it.
pub fn install_hook() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        let message = panic.payload_as_str().unwrap_or("a panic without a message");
        dom::element::<web_sys::Element>("trouble-cause").set_text_content(Some(message));
        let replay = BLACK_BOX.with(|black_box| black_box.take());
        if let Some(address) = replay.and_then(|replay| transfers::address_of(&replay.to_bytes())) {
            let link: HtmlAnchorElement = dom::element("trouble-replay");
            link.set_href(&address);
            link.set_hidden(false);
        }
    }));
}
