//! Why something could not be read as a replay.

/// Why a file could not be read as a replay.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(#[from] pub(in crate::replay) Fault);

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no such file; check the path")]
    Missing,
    #[error("it cannot be read ({0}); check the path and its permissions")]
    Io(std::io::Error),
    #[error("the file is empty; get another copy")]
    Empty,
    #[error(
        "this is not a Stowaway replay; give a .stow file, a card, or text that starts with `stowaway replay 1`"
    )]
    NotAReplay,
    #[error(
        "this picture holds no replay; a card loses it when a site or an editor re-encodes it, so ask for the original file or its text"
    )]
    Stripped,
    #[error("the file is cut short before the end of its set-up; get another copy")]
    CutInSetup,
    #[error("the file is damaged at byte {offset}: {problem}; get another copy")]
    Damaged { offset: usize, problem: &'static str },
    #[error("line {line}: {problem}")]
    Text { line: usize, problem: String },
    #[error("it cannot be unpacked ({0}); get another copy")]
    Packing(String),
    #[error("it is {0}, which Stowaway does not read; unpack it, and give the replay inside")]
    Wrapped(&'static str),
    #[error("what this archive holds is not a Stowaway replay; check that it is the right one")]
    NoneInArchive,
    #[error("this page is not of one replay; if it lists several, open it, watch one and share that")]
    NoneInPage,
    #[error("the replay in this page is cut short or has been altered; get another copy")]
    BrokenPage,
    #[error("the link is cut short or has been altered; ask for it again, or for its file")]
    BrokenLink,
    #[error("the archive holds {0} replays; unpack it, and give one")]
    Several(usize),
    #[error("it uses {what}, which this build lacks; it needs {}", build_needed(.version))]
    Newer { what: String, version: String },
    #[error("it is past the limit of {0}")]
    Limit(&'static str),
}

/// A file that was written by hand may name no version, or this build's own.
fn build_needed(version: &str) -> String {
    match version {
        "" | env!("CARGO_PKG_VERSION") => "a later Stowaway".to_owned(),
        _ => format!("Stowaway {version:?} or later"),
    }
}

impl ReadError {
    pub(crate) fn is_unread_wrapper(&self) -> bool {
        matches!(self.0, Fault::Wrapped(_))
    }

    /// Whether the file is something else altogether, and not a replay with something wrong.
    pub(crate) fn is_foreign(&self) -> bool {
        matches!(
            self.0,
            Fault::NotAReplay
                | Fault::Stripped
                | Fault::Empty
                | Fault::Wrapped(_)
                | Fault::NoneInArchive
                | Fault::NoneInPage
        )
    }
}
