//! What `benches/` and `examples/` need from inside the crate. It is no part of the public interface.

#[allow(clippy::disallowed_macros, clippy::disallowed_methods)]
pub mod balance;
pub mod bench;
pub mod decks;
pub mod fuzz;
#[allow(clippy::disallowed_methods)]
pub mod waits;
