//! A replay inside a page, in an element that browsers neither show nor run.

use super::fault::{Fault, ReadError};
use super::read_compact;
use crate::replay::model::Replay;

/// The `type` of a `script` that holds a replay's compact form.
pub const SCRIPT_TYPE: &str = "application/x-stowaway";
/// The `id` of the one that a page opens on. A page on many runs has none of that name.
pub const OWN_RUN_ID: &str = "run";

pub(super) fn is_page(words: &str) -> bool {
    let start = words.trim_start().as_bytes();
    start.get(..14).is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html"))
}

fn opening() -> String {
    format!("<script type=\"{SCRIPT_TYPE}\" id=\"{OWN_RUN_ID}\">")
}

/// The least page with this text in its element, which is read, or refused, just as the whole one would be.
#[cfg(feature = "web")]
pub fn around(text: &str) -> String {
    format!("<!doctype html>{}{text}", opening())
}

/// No title or note can pass for the element, since HTML escapes `<` in text and `"` in an attribute.
pub(super) fn read(html: &str) -> Result<Replay, ReadError> {
    let (_, rest) = html.split_once(&opening()).ok_or(Fault::NoneInPage)?;
    match read_compact(rest.split('<').next().unwrap_or_default()) {
        Err(ReadError(Fault::NotAReplay | Fault::Text { .. })) => Err(Fault::BrokenPage.into()),
        read => read,
    }
}
