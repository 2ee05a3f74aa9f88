//! A run of stations: which one the players are on, what they must do there, and the decks that they have left.
//!
//! Only the players' deck is in the world. The others wait here, exactly as they were left.

mod escape;
mod objective;
mod station;
#[cfg(test)]
mod tests;
mod transit;
mod travel;
mod warp;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::escape::{begin_escape, count_down, cut_power};
pub use self::objective::judge_run;
pub use self::station::{Offers, Station};
pub use self::travel::{admit_followers, prepare_departure, recall, ride, way_that_fits};
pub use self::warp::{Vote, count_votes, offers_at_the_pad, vote};
use super::decks::StoredDeck;
use super::{Id, Rig, Sink, Things, WorldPart};
use crate::math::{Cell, Grid};
use crate::rules::{Aim, Handicap, Rules, Stop};

/// The deck with the warp pad. The one above is next, and then the one below.
pub const HANGAR: u8 = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Voyage {
    pub status: VoyageStatus,
    /// By deck. The players' own is `None`, as is one that they have yet to enter.
    pub stored_decks: Vec<Option<Arc<StoredDeck>>>,
    /// Where the players came on to this deck, and so where those who follow them will.
    pub landing: Cell,
    /// In the order in which they set out.
    pub followers: Vec<Follower>,
    /// It is carried out once the tick is over.
    pub departure: Option<Departure>,
    /// In the tutorial: for each tile, the number of the first stop in its room, or else zero.
    pub first_stops: Option<Arc<Grid<u8>>>,
}

/// All of a voyage that the players know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VoyageStatus {
    pub is_endless: bool,
    pub station: Station,
    pub deck: u8,
    /// The station's own, unless that has been ruined.
    pub aim: Aim,
    pub is_met: bool,
    /// The time until the meltdown, once the core is drained or the collapse has begun.
    pub escape_ticks: Option<u32>,
    /// A drained core has killed the lamps of every deck.
    pub is_dark: bool,
    pub is_collapsing: bool,
    pub offers: Arc<Offers>,
    /// In the tutorial: how many stops of its course are over.
    pub stop_number: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Follower {
    pub rig: Rig,
    /// The player that it is after, or belongs to.
    pub player: Id,
    pub is_recruit: bool,
    pub due_tick: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Departure {
    ToDeck(u8, Passage),
    ToStation(Station),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Lift,
    Duct,
    Recall,
    Warp,
}

/// A lift or a duct, and the deck that it leads to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Way {
    pub id: Id,
    pub cell: Cell,
    pub passage: Passage,
    pub deck: u8,
}

impl Voyage {
    pub fn new(station: Station, is_endless: bool, seed: u64, handicap: Handicap, rules: &Rules) -> Self {
        Self::with_offers(
            station,
            is_endless,
            Offers::for_level(station.level + 1, is_endless, seed, handicap, rules),
        )
    }

    pub fn with_offers(station: Station, is_endless: bool, offers: Offers) -> Self {
        Self {
            status: VoyageStatus {
                is_endless,
                station,
                deck: HANGAR,
                aim: station.aim,
                is_met: false,
                escape_ticks: None,
                is_dark: false,
                is_collapsing: false,
                offers: Arc::new(offers),
                stop_number: None,
            },
            stored_decks: vec![None; station.decks.into()],
            landing: Cell::default(),
            followers: Vec::new(),
            departure: None,
            first_stops: None,
        }
    }
}

impl VoyageStatus {
    pub fn is_tutorial(&self) -> bool {
        self.stop_number.is_some()
    }

    /// Whether the pad has stations to choose from. The tutorial's has none, and Use is enough.
    pub fn offers_a_warp(&self) -> bool {
        self.is_met && !self.is_tutorial()
    }

    /// The stop that the tutorial is at, until it is over.
    pub fn stop<'r>(&self, rules: &'r Rules) -> Option<&'r Stop> {
        rules.tutorial.stops.get(usize::from(self.stop_number?))
    }

    /// The passage whose landing a traveller comes to. In a collapse, Recall gets no further than the hangar's lift.
    fn lands_as(&self, passage: Passage) -> Passage {
        if passage == Passage::Recall && self.is_collapsing { Passage::Lift } else { passage }
    }

    /// The deck that the players must get to next.
    pub fn goal_deck(&self) -> u8 {
        if self.is_met { HANGAR } else { self.station.aim_deck }
    }

    /// Whether this deck's crew is what stands between the players and the warp.
    pub fn is_clearing(&self) -> bool {
        self.aim == Aim::Clear && !self.is_met && self.deck == self.station.aim_deck
    }
}

pub(super) fn project(voyage: &Voyage, things: &Things, sink: &mut impl Sink) {
    let status = &voyage.status;
    sink.put("level", status.station.level).put("kind", status.station.kind).put("deck", status.deck);
    sink.put("aim", status.aim as u8).put("met", status.is_met);
    sink.put("escape_ticks", status.escape_ticks.map_or(-1, i64::from)).file(WorldPart::Things, "station", 0);
    if status.is_collapsing {
        sink.put("dark", status.is_dark).file(WorldPart::Things, "collapse", 0);
    }
    for follower in &voyage.followers {
        follower.rig.project(sink.put("due_tick", follower.due_tick));
        sink.file(WorldPart::Modules, "follower", 1);
    }
    for (id, pilot) in things.pilots() {
        if let Some(vote) = pilot.vote {
            sink.id(id).put("station", vote.station).put("card", vote.card).file(WorldPart::Minds, "vote", 1);
        }
    }
}
