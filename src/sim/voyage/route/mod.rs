//! The way through a run, where the rules have a star map: its routes, the stop on each, and the stations' prizes.
//!
//! A stop is settled at the pad. `Route` sets the course and pays the fare, `Deal` trades at the stop, and `Warp`
//! leaves. A `Warp` with no course set passes the stop by.

mod course;
mod crews;
mod deals;
mod omens;
mod star_map;
#[cfg(test)]
mod tests;
mod wares;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::course::{check_route, count_route_votes, vote_for_route};
pub use self::deals::{Payment, award_prize, layover_at_the_pad, make_deal, quote};
pub use self::star_map::{Prize, Route, Site, StarMap};
use super::{Offers, Station};
use crate::rules::{Deal, Handicap, Omen, Rules, StopKind, StopSort};
use crate::sim::{Id, MAX_PLAYERS, Sink, WorldPart};

const SEATS: usize = MAX_PLAYERS as usize;

/// Where the players are on the star map, and what they have settled there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Itinerary {
    pub map: Arc<StarMap>,
    /// The lane of each station of the map that they have been on, from its first level up to this one.
    pub lanes: Vec<u8>,
    /// By seat: a place among the warp's offers. They are cleared when the course is set.
    pub votes: [Option<u8>; SEATS],
    pub layover: Option<Layover>,
    /// What the last stop's deals and the last station's archive have done to this station.
    pub omens: Arc<Vec<Omen>>,
    /// By seat.
    pub has_prize: [bool; SEATS],
}

/// The stop on the route that has been chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layover {
    /// The place among the warp's offers of the station beyond it.
    pub course: u8,
    pub stop: StopKind,
    /// The stop's own, with their prices and wares drawn.
    pub deals: Arc<Vec<Deal>>,
    /// By seat: a bit for each deal that has been made.
    made: [u16; SEATS],
}

impl Itinerary {
    /// `None` in rules with no star map. It leaves in `offers` only the stations that a route leads to.
    pub(super) fn new(
        station: &Station,
        offers: &mut Offers,
        is_endless: bool,
        seed: u64,
        handicap: Handicap,
        rules: &Rules,
    ) -> Option<Self> {
        if !rules.route.has_a_map() {
            return None;
        }
        let map = StarMap::around(station.level, is_endless, seed, handicap, rules);
        let lane = map.sites(station.level).iter().position(|site| site.station.callsign == station.callsign);
        let mut lanes = vec![0; usize::from(station.level - map.first_level)];
        lanes.push(lane.unwrap_or(0) as u8);
        let itinerary = Self {
            map: Arc::new(map),
            lanes,
            votes: Default::default(),
            layover: None,
            omens: Arc::default(),
            has_prize: Default::default(),
        };
        offers.stations = itinerary.ways_on().map(|(_, site)| site.station).collect();
        Some(itinerary)
    }

    pub fn level(&self) -> u16 {
        self.map.first_level + self.lanes.len() as u16 - 1
    }

    /// `None` for a level that the players have not reached, or that the map has left behind.
    pub fn lane_at(&self, level: u16) -> Option<u8> {
        self.lanes.get(usize::from(level.checked_sub(self.map.first_level)?)).copied()
    }

    pub fn here(&self) -> &Site {
        &self.map.sites(self.level())[usize::from(self.lanes[self.lanes.len() - 1])]
    }

    /// The routes from here and their ends, in the order of the warp's offers.
    pub fn ways_on(&self) -> impl Iterator<Item = (Route, &Site)> + Clone {
        let next = self.map.sites(self.level() + 1);
        self.here().routes.iter().map(move |&route| (route, &next[usize::from(route.to)]))
    }

    /// Puts one stop on every route from here, for a scenario.
    pub(in crate::sim) fn stage_stop(&mut self, stop: StopKind) {
        let (column, lane) = (self.lanes.len() - 1, self.lanes[self.lanes.len() - 1]);
        for route in &mut Arc::make_mut(&mut self.map).levels[column][usize::from(lane)].routes {
            route.stop = stop;
        }
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("lane", self.lanes[self.lanes.len() - 1]);
        for (vote, has_prize) in self.votes.into_iter().zip(self.has_prize) {
            sink.put("vote", vote.map_or(-1, i64::from)).put("has_prize", has_prize);
        }
        for omen in self.omens.iter() {
            omens::project(omen, sink);
        }
        if let Some(layover) = &self.layover {
            sink.put("course", layover.course).put("stop", layover.stop);
            for made in layover.made {
                sink.put("deals_made", made);
            }
        }
        sink.file(WorldPart::Things, "route", 0);
    }
}

impl Layover {
    pub fn has_made(&self, player: Id, slot: u8) -> bool {
        self.made[player.0 as usize].checked_shr(slot.into()).is_some_and(|bits| bits & 1 == 1)
    }

    /// Whether this deal is closed to the player by one that they have made.
    fn is_closed(&self, player: Id, slot: u8, rules: &Rules) -> bool {
        match rules[self.stop].sort {
            StopSort::Signal => self.made[player.0 as usize] != 0,
            StopSort::Market | StopSort::Workshop => self.has_made(player, slot),
        }
    }
}
