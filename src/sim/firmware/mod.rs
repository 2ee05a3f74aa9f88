//! A core's traits and skills: how they are chosen at the start, and how they improve with use.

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
