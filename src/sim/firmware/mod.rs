//! A core's traits, skills and installed pieces: how they are chosen, how skills improve, and which rules they bend.

mod hooks;
mod loadout;
mod practice;
mod routines;
mod skills;
#[cfg(test)]
mod tests;

pub use loadout::Loadout;
pub use practice::{practise, practise_stealth};
pub use routines::{Routine, install};
pub use skills::Firmware;
