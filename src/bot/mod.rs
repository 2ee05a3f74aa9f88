//! Autopilots. A bot gets a player's [`View`] and gives a player's [`Input`], and has nothing else.

pub mod duellist;
mod explorer;
mod fighter;
mod gunner;
mod monkey;
mod navigator;
mod sneak;
mod upkeep;

use self::fighter::Fighter;
use self::monkey::Monkey;
use self::sneak::Sneak;
use crate::math::Rng;
use crate::sim::{Input, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Explores the deck and attacks every droid.
    Fighter,
    /// Hacks every droid, and fights only when it is hunted.
    Sneak,
    /// Presses things at random.
    Monkey,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Fighter, Self::Sneak, Self::Monkey];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fighter => "fighter",
            Self::Sneak => "sneak",
            Self::Monkey => "monkey",
        }
    }

    /// The same style and seed always play alike.
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        let rng = Rng::stream(seed, self.name());
        match self {
            Self::Fighter => Box::new(Fighter::new(rng)),
            Self::Sneak => Box::new(Sneak::new(rng)),
            Self::Monkey => Box::new(Monkey::new(rng)),
        }
    }
}

pub trait Bot {
    /// What to do in the next tick.
    fn act(&mut self, view: &View) -> Input;
}
