//! A deck of a station, with all that is on it: live while the players are there, and otherwise stored.

mod live;
mod stocking;
mod stored;

use serde::{Deserialize, Serialize};

pub use self::live::LiveDeck;
pub use self::stored::StoredDeck;
use super::eruptions::Eruption;
use super::escape::Leg;
use super::guardians::Fight;
use super::score::OwnCrew;
use super::voyage::Way;
use super::wiring::Wiring;
use super::{Id, Sink, WorldPart};
use crate::math::{Cell, Rng};
use crate::rules::Encounter;

/// What belongs to the deck as a whole, and stays with it when the players leave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeckState {
    pub entry: Cell,
    /// The crew that it has had, with those who came later and without those who left by a lift or a duct.
    pub crew_in_all: u16,
    /// Those neither destroyed nor turned.
    pub crew_left: u16,
    pub last_few_revealed: bool,
    /// Those of the crew who count toward the score.
    pub own_crew: OwnCrew,
    pub ways: Vec<Way>,
    /// The thing that the station's aim is about, if it is on this deck.
    pub prize: Option<Id>,
    pub encounter: Option<Encounter>,
    /// The time that players have spent on it.
    pub ticks_aboard: u32,
    pub wiring: Wiring,
    /// In the order in which they began.
    pub eruptions: Vec<Eruption>,
    /// `None` unless the deck has a guardian that is not yet beaten.
    pub fight: Option<Fight>,
    /// `None` unless the station is collapsing, and the way to the pad leads over this deck.
    pub escape: Option<Leg>,
}

/// The random streams that entities share, so draws from them go in `Id` order. Each mind has its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Streams {
    pub aim: Rng,
    pub damage: Rng,
    /// Seeds the minds of droids that come later.
    pub minds: Rng,
    /// For picking locks, and for where nanites spread.
    pub luck: Rng,
}

impl Streams {
    fn new(seed: u64) -> Self {
        let stream = |purpose| Rng::stream(seed, purpose);
        Self { aim: stream("aim"), damage: stream("damage"), minds: stream("minds"), luck: stream("luck") }
    }

    /// `minds` is covered only through the minds that it seeds.
    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("aim", self.aim.peek()).put("damage", self.damage.peek()).put("luck", self.luck.peek());
        sink.file(WorldPart::Random, "streams", 0);
    }
}
