//! What the player must do, where they are in the run, and what a warp offers.

use serde::Serialize;

use super::items::Card;
use super::{Detail, Place};
use crate::math::Cell;
use crate::rules::{Aim, Name};
use crate::sim::{self, Outcome, View, VoyageStatus, centimetres};
use crate::story::Wayfinder;
use crate::story::voyage_words::top_bar_words;

#[derive(Serialize)]
pub struct Objective {
    text: String,
    /// `None` in a scenario that has none.
    aim: Option<&'static str>,
    met: bool,
    waypoint: Option<Place>,
    station: Option<Station>,
    #[serde(skip_serializing_if = "Option::is_none")]
    droids_left: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    revealed: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape_ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    purge_x_cm: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape: Option<Escape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guardian: Option<Guardian>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offers: Option<Offers>,
}

#[derive(Serialize)]
struct Escape {
    /// The corners of the way that the ★ follows.
    way: Vec<Place>,
    seals: Vec<[i32; 2]>,
    blazes: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct Guardian {
    kind: Name,
    phase: Option<Name>,
    advice: Option<Name>,
    shield_ticks: u16,
}

#[derive(Serialize)]
struct Station {
    number: u16,
    kind: Name,
    deck: u8,
    goal_deck: u8,
}

#[derive(Serialize)]
struct Offers {
    stations: Vec<Destination>,
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct Destination {
    kind: Name,
    aim: &'static str,
    cost_kj: u16,
    /// For the Charge that is lacking.
    cost_chassis: u16,
    decks: u8,
    size: u16,
    droids_per_deck: u16,
    about: String,
}

impl Objective {
    pub fn of(view: &View) -> Self {
        let status = view.voyage.as_ref();
        let [what, how] = top_bar_words(view);
        Self {
            text: if how.is_empty() { what } else { format!("{what}; {how}") },
            aim: status.map(|status| status.aim).or(view.deck_aim).map(Aim::name),
            met: view.outcome == Outcome::Won || status.is_some_and(|status| status.is_met),
            waypoint: view.waypoint.map(|pos| Place::of(pos, view)),
            station: status.map(|status| Station::of(status, view)),
            droids_left: view.is_clearing().then_some(view.crew_left),
            revealed: Place::nearest_first(view.revealed.iter().copied(), view),
            escape_ticks: status.and_then(|status| status.escape_ticks),
            escape: view.escape.as_ref().map(|escape| Escape::of(escape, view)),
            guardian: view.fight.map(|fight| Guardian::of(fight, view)),
            purge_x_cm: view.purge_front.map(centimetres),
            offers: view.warp_offers().map(|offers| Offers::of(offers, view)),
        }
    }
}

impl Escape {
    fn of(escape: &sim::EscapeView, view: &View) -> Self {
        let corners = Wayfinder::default().way(view).map(|way| way.corners).unwrap_or_default();
        let tiles = |cells: &[Cell]| cells.iter().map(|cell| [cell.x, cell.y]).collect();
        Self {
            way: corners.into_iter().map(|corner| Place::of(corner, view)).collect(),
            seals: tiles(&escape.seals),
            blazes: tiles(&escape.blazes),
        }
    }
}

impl Guardian {
    fn of(fight: sim::Fight, view: &View) -> Self {
        let phase = fight.phase_spec(&view.rules);
        Self {
            kind: view.rules[fight.kind].id.clone(),
            phase: phase.map(|phase| phase.id.clone()),
            advice: phase.map(|phase| phase.advice.clone()),
            shield_ticks: fight.shield_ticks,
        }
    }
}

impl Station {
    fn of(status: &VoyageStatus, view: &View) -> Self {
        Self {
            number: status.station.level + 1,
            kind: if status.is_tutorial() {
                "tutorial".into()
            } else {
                view.rules[status.station.kind].id.clone()
            },
            deck: status.deck,
            goal_deck: status.goal_deck(),
        }
    }
}

impl Offers {
    fn of(offers: &sim::Offers, view: &View) -> Self {
        let rules = &view.rules;
        let stations = offers.stations.iter().map(|station| Destination {
            kind: rules[station.kind].id.clone(),
            aim: station.aim.name(),
            cost_kj: station.cost_kj,
            cost_chassis: view.rig.warp_toll(station.cost_kj, rules),
            decks: station.decks,
            size: station.edge,
            droids_per_deck: station.crew_per_deck,
            about: rules[station.kind].note.to_string(),
        });
        let cards = offers.cards.iter().map(|&card| Card::of(card, rules, Detail::Full));
        Self { stations: stations.collect(), cards: cards.collect() }
    }
}
