//! The forms that a replay travels in, told apart by their content.

pub(super) mod binary;
pub(super) mod fault;
#[allow(clippy::disallowed_types, reason = "paths")]
pub(super) mod files;
mod link;
pub mod page;
pub mod picture;
pub mod text;
pub mod wrappers;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use self::binary::chunks::MAGIC;
use self::fault::{Fault, ReadError};
use self::wrappers::Wrapper;
use super::limits::MAX_UNPACKED_BYTES;
use super::model::Replay;

/// The start and the end of the compact form. Chat programs leave these, and base 64, alone.
const COMPACT: (&str, &str) = ("stowaway1:", ":end");
const TOO_LARGE: Fault = Fault::Limit("64 MiB for text, a card or unpacked content");
/// A `.gz` in a `.zip`, and no deeper. A `.tar.gz` counts as one.
const MOST_WRAPPINGS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Binary,
    Text,
    Compact,
    Card,
    Page,
    Link,
    /// Any of the others, in a `.gz`, a `.zip` or a `.tar`.
    Packed,
}

impl Replay {
    /// Reads a replay in any of its forms: a `.stow` file, text, a card, a page or a link, bare or in a `.gz`, a `.zip` or a `.tar`.
    /// One that is cut short gives what is whole of it, as an unfinished replay.
    ///
    /// # Errors
    /// If it is not a replay, is damaged, is past a limit, or needs a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(read(bytes)?.0)
    }

    /// The text form as one block, to paste into a chat.
    pub(crate) fn to_compact(&self) -> String {
        format!("{}{}{}", COMPACT.0, STANDARD_NO_PAD.encode(self.to_bytes()), COMPACT.1)
    }
}

pub fn read(bytes: &[u8]) -> Result<(Replay, Form), ReadError> {
    let mut room = MAX_UNPACKED_BYTES;
    read_wrapped(bytes, MOST_WRAPPINGS, &mut room)
}

/// `room` is what may still be unpacked, over all wrappings and entries.
fn read_wrapped(bytes: &[u8], wrappings_left: u8, room: &mut usize) -> Result<(Replay, Form), ReadError> {
    Ok(match bytes {
        _ if bytes.len() > MAX_UNPACKED_BYTES => return Err(TOO_LARGE.into()),
        _ if bytes.starts_with(&MAGIC[..5]) || MAGIC.starts_with(bytes) => {
            (Replay::from_binary(bytes)?, Form::Binary)
        }
        _ if picture::is_picture(bytes) => (Replay::from_binary(picture::extract(bytes)?)?, Form::Card),
        _ => match Wrapper::of(bytes) {
            Some(wrapper) => (wrapper.read(bytes, wrappings_left, room)?, Form::Packed),
            None => read_words(&encoding_rs::UTF_8.decode(bytes).0)?,
        },
    })
}

fn read_words(words: &str) -> Result<(Replay, Form), ReadError> {
    if page::is_page(words) {
        return Ok((page::read(words)?, Form::Page));
    }
    match text::read(words) {
        Err(Fault::NotAReplay) if words.contains(COMPACT.0) => Ok((read_compact(words)?, Form::Compact)),
        Err(Fault::NotAReplay) => Ok((link::read(words)?, Form::Link)),
        read => Ok((read?, Form::Text)),
    }
}

/// The compact form may stand among other words, and be wrapped or quoted.
fn read_compact(words: &str) -> Result<Replay, ReadError> {
    let (before, rest) = words.split_once(COMPACT.0).ok_or(Fault::NotAReplay)?;
    let problem = |problem: &str| Fault::Text {
        line: before.matches('\n').count() + 1,
        problem: format!("the pasted replay {problem}; ask for it again, or for its file"),
    };
    let block: String = rest.chars().filter(|&c| c.is_ascii_graphic() && c != '>').collect();
    let (block, _) = block
        .split_once(COMPACT.1)
        .ok_or_else(|| problem("is cut short, for it does not close with `:end`"))?;
    let replay =
        Replay::from_binary(&STANDARD_NO_PAD.decode(block).map_err(|_| problem("has been altered"))?)?;
    Ok(replay)
}
