//! Autopilots. A bot gets a player's [`View`] and gives a player's [`Input`], and has nothing else.

mod climber;
mod deckbuilder;
mod dodge;
pub mod duellist;
mod explorer;
mod fighter;
mod footwork;
mod guardians;
mod gunner;
mod havoc;
mod hazards;
mod lines;
pub mod lookahead;
mod monkey;
mod navigator;
mod routes;
mod saboteur;
mod sneak;
mod teamwork;
mod traps;
mod travel;
mod tricks;
mod tutorial;
mod upkeep;
mod victim;
mod wardrobe;

use self::climber::{Climber, Temper};
use self::deckbuilder::Deckbuilder;
use self::fighter::Fighter;
use self::monkey::Monkey;
pub use self::navigator::{Goal, Navigator, steer};
use self::sneak::Sneak;
use self::travel::Traveller;
use crate::math::Rng;
use crate::rules::{StationKind, Suit};
use crate::sim::{Input, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Attacks every droid that is a danger or in its way, and where there is a ladder takes bodies to do it with.
    Fighter,
    /// Hacks droids and passes as one, and fights only when it is hunted.
    Sneak,
    /// Presses things at random.
    Monkey,
    /// Fights as a bare core, and never hacks.
    Rusher,
    /// Turns the station on its crew. Where there is no ladder, it is the sneak.
    Saboteur,
}

impl Style {
    pub const ALL: [Self; 5] = [Self::Fighter, Self::Sneak, Self::Monkey, Self::Rusher, Self::Saboteur];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fighter => "fighter",
            Self::Sneak => "sneak",
            Self::Monkey => "monkey",
            Self::Rusher => "rusher",
            Self::Saboteur => "saboteur",
        }
    }

    /// What it builds its deck round.
    fn suit(self) -> Suit {
        match self {
            Self::Fighter => Suit::Spike,
            Self::Sneak => Suit::Worm,
            _ => Suit::Flood,
        }
    }

    /// The error lists the names.
    pub fn named(word: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|style| style.name() == word).ok_or_else(|| {
            format!("`{word}` is not a style of bot; they are {}", Self::ALL.map(Self::name).join(", "))
        })
    }

    /// The same style and seed always play alike. It takes a station of the `preferred` kind whenever one is on offer.
    pub fn driver(self, seed: u64, preferred: Option<StationKind>) -> Driver {
        Driver { bot: self.bot_preferring(seed, preferred), held: Input::default(), held_ticks: 0 }
    }

    #[cfg(test)]
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        self.bot_preferring(seed, None)
    }

    fn bot_preferring(self, seed: u64, kind: Option<StationKind>) -> Box<dyn Bot> {
        let (rng, traveller) = (
            Rng::stream(seed, self.name()),
            Traveller::new(Rng::stream(seed, "warps"), Deckbuilder { suit: self.suit() }, kind),
        );
        let climber = |temper| Climber::new(temper, rng.clone(), traveller.clone());
        match self {
            Self::Fighter => {
                Box::new(ByRules { climber: climber(Temper::Bold), plain: Fighter::new(rng, traveller) })
            }
            Self::Sneak => {
                Box::new(ByRules { climber: climber(Temper::Wary), plain: Sneak::new(rng, traveller) })
            }
            Self::Saboteur => {
                Box::new(ByRules { climber: climber(Temper::Sly), plain: Sneak::new(rng, traveller) })
            }
            Self::Rusher => Box::new(Fighter::new(rng, traveller)),
            Self::Monkey => Box::new(Monkey::new(rng)),
        }
    }
}

/// Each seat gets a seed of its own, or the bots of one run would dodge each other in step. The first seat keeps the run's seed.
pub fn seed_for_seat(seed: u64, seat: u8) -> u64 {
    seed ^ u64::from(seat).rotate_right(8)
}

pub trait Bot: Send {
    /// What to do in the next tick.
    fn act(&mut self, view: &View) -> Input;
}

/// A bot learns the rules from its views, so it is made ready for both sorts.
struct ByRules<Plain> {
    climber: Climber,
    plain: Plain,
}

impl<Plain: Bot> Bot for ByRules<Plain> {
    fn act(&mut self, view: &View) -> Input {
        let climbs = view.rules.tuning.ladder.is_some() && view.exercise().is_none();
        if climbs { self.climber.act(view) } else { self.plain.act(view) }
    }
}

/// Plays a bot. While that only moves in a straight line, its input is repeated for a few ticks with no new view,
/// which saves most of the cost of views.
pub struct Driver {
    bot: Box<dyn Bot>,
    held: Input,
    held_ticks: u8,
}

impl Driver {
    const TICKS_BETWEEN_LOOKS: u8 = 2;

    pub fn input(&mut self, look: impl FnOnce() -> View) -> Input {
        if self.held_ticks > 0 {
            self.held_ticks -= 1;
            return self.held;
        }
        let view = look();
        self.held = self.bot.act(&view);
        let only_moves = Input {
            forward: self.held.forward,
            strafe: self.held.strafe,
            gait: self.held.gait,
            ..Input::default()
        } == self.held;
        if only_moves && view.lock.is_none() && view.duel.is_none() && view.warnings.is_empty() {
            self.held_ticks = Self::TICKS_BETWEEN_LOOKS;
        }
        self.held
    }
}
