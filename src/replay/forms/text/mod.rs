//! The text form. docs/replay-format.md describes it.
//!
//! It is written in short ASCII lines, so that no editor or mail program has a reason to change it.

mod draft;
mod inputs;
mod reader;
mod script;
mod words;
mod writer;

pub use self::inputs::{describe, input_of};
pub(in crate::replay) use self::reader::read;
use self::words::Word;
pub use self::words::words_of;
pub use self::writer::{with_new_checks, with_new_run};

/// The first words of the first line, before the format's number.
const TITLE: [&str; 2] = ["stowaway", "replay"];

/// The format's number, if `line` is the title.
fn format_in_title(line: &str) -> Option<u32> {
    match words::starting_with(TITLE[0], line)?.as_slice() {
        [_, Word::Bare(form), Word::Bare(format)] if form == TITLE[1] => format.parse().ok(),
        _ => None,
    }
}
