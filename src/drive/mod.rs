//! A run that another program plays: a line goes in, and an answer comes out. docs/drive.md describes both.

mod aliases;
mod answer;
mod legal;
mod line;
mod news;
mod saves;
mod session;
#[cfg(test)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod tests;

pub use self::legal::legal;
pub use self::line::MAX_LINE_BYTES;
pub use self::session::Session;
