//! Autopilots. A bot gets a player's [`View`] and gives a player's [`Input`], and has nothing else.

mod fighter;
mod monkey;
mod navigator;
mod upkeep;

use self::fighter::Fighter;
use self::monkey::Monkey;
use crate::math::Rng;
use crate::sim::{Input, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Explores the deck and attacks every droid.
    Fighter,
    /// Presses things at random.
    Monkey,
}

impl Style {
    pub const ALL: [Self; 2] = [Self::Fighter, Self::Monkey];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fighter => "fighter",
            Self::Monkey => "monkey",
        }
    }

    /// The same style and seed always play alike.
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        let rng = Rng::stream(seed, self.name());
        match self {
            Self::Fighter => Box::new(Fighter::new(rng)),
            Self::Monkey => Box::new(Monkey::new(rng)),
        }
    }
}

pub trait Bot {
    /// What to do in the next tick.
    fn act(&mut self, view: &View) -> Input;
}
