//! What a replay may ask of the machine that opens it.

use crate::rules::TICKS_PER_SECOND;

pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
/// The longest title, seed, note or expectation.
pub const MAX_TEXT_BYTES: usize = 4 << 10;
pub const MAX_EXPECTATIONS: usize = 256;
/// In one condition.
pub const MAX_COMPARISONS: usize = 32;
/// Droids × ticks, which is checked before a replay is played: about a minute of CPU.
pub const MAX_WORK: u64 = 200_000_000;
/// What may be counted while it is played. It is short of a minute, since costs are estimates and a tick is never cut short.
pub const MAX_COUNTED_MS: u32 = 50_000;

pub const MAX_BOOKMARKS: usize = 256;
/// For the text form, a card, and whatever comes out of a `.gz`, a `.zip` or a `.tar`.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;
pub const MAX_ARCHIVE_ENTRIES: usize = 1000;
/// A change takes more bytes in memory than in a file. One player cannot make this many in [`MAX_TICKS`].
pub const MAX_INPUT_CHANGES: usize = 4_000_000;
pub const MAX_OPTIONAL_CHUNKS: usize = 1 << 16;
/// For a mod's files, the loadouts, and the traits of each.
pub const MAX_SETUP_ENTRIES: usize = 255;
/// For a line of the text form. A longer quotation goes on in lines that start with `+`.
pub const MAX_LINE_BYTES: usize = 2 << 20;
/// For the lines of the text form, apart from blank ones and comments. The inputs take one for each tick at most.
pub const MAX_LINES: usize = 4_000_000;
/// For those of them that follow `end`, such as a mail's signature and the thread that it quotes.
pub const MAX_LINES_AFTER_THE_END: usize = 100_000;
