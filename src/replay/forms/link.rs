//! A replay in the fragment of an address, which no server is sent.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::fault::{Fault, ReadError};
use crate::replay::model::Replay;

impl Replay {
    /// `address` is that of any hosted copy of the page.
    pub(crate) fn to_link(&self, address: &str) -> String {
        let page = address.trim().split('#').next().unwrap_or_default();
        format!("{page}#r={}", URL_SAFE_NO_PAD.encode(self.to_bytes()))
    }
}

/// The link may stand among other words.
pub(super) fn read(words: &str) -> Result<Replay, ReadError> {
    let fragments = words.split_whitespace().filter_map(|word| Some(word.split_once('#')?.1));
    let value = fragments.flat_map(|fragment| fragment.split('&')).find_map(|part| part.strip_prefix("r="));
    let mut letters =
        value.ok_or(Fault::NotAReplay)?.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let bytes = URL_SAFE_NO_PAD.decode(letters.next().unwrap_or_default());
    // A comment in some other file may look like a link, so only the magic number makes it a damaged one.
    match bytes {
        Ok(bytes) if !bytes.is_empty() => Replay::from_binary(&bytes),
        Err(_) if value.is_some_and(starts_as_a_replay) => Err(Fault::BrokenLink.into()),
        _ => Err(Fault::NotAReplay.into()),
    }
}

fn starts_as_a_replay(value: &str) -> bool {
    value.starts_with(&URL_SAFE_NO_PAD.encode(&super::MAGIC[..3]))
}
