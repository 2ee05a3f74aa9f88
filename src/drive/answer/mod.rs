//! What the player's screen gives, as JSON. Programs rely on these keys, so they are only added to.
//!
//! All but `hash` and the test of each command in `legal` comes from the view.

mod contacts;
mod duel;
mod items;
mod map;
mod objective;
mod station;
mod warnings;
mod you;

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Map, Value};

use self::contacts::Contact;
use self::duel::Duel;
use self::objective::Objective;
use self::station::Station;
use self::warnings::{ClassDoor, Warning};
use self::you::You;
use super::aliases::Aliases;
use super::legal::legal;
use super::news::{News, Sound};
use crate::math::Vec2;
use crate::replay::text;
use crate::rules::Name;
use crate::sim::{self, AlertCause, Bearing, Conduct, Input, Outcome, Score, Sim, View, centimetres};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What the play screen shows.
    Brief,
    /// Also what the player can open at no cost in time: the full map, the inventory, the deck and scans.
    Full,
}

#[derive(Serialize)]
pub struct Answer {
    tick: u32,
    outcome: Outcome,
    hash: String,
    score: Option<u64>,
    conducts: Vec<&'static str>,
    events: VecDeque<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events_dropped: Option<u64>,
    legal: Vec<String>,
    you: You,
    contacts: Vec<Contact>,
    sounds: Vec<Sound>,
    radar: Vec<Place>,
    shots: Vec<Place>,
    warnings: Vec<Warning>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trails: Vec<Trail>,
    class_doors: Vec<ClassDoor>,
    #[serde(flatten)]
    station: Station,
    alert: Alert,
    objective: Objective,
    duel: Option<Duel>,
    map_origin: [i32; 2],
    map: Vec<String>,
}

#[derive(Serialize)]
struct Trail {
    kind: Name,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Alert {
    level: u8,
    cause: AlertCause,
}

/// A spot on the deck, and the way to it.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    distance_cm: i64,
    bearing: u16,
    x_cm: i64,
    y_cm: i64,
}

impl Place {
    fn of(pos: Vec2, view: &View) -> Self {
        Self {
            distance_cm: centimetres(view.distance_to(pos)),
            bearing: Bearing::nearest(view.body.bearing_of(pos)).steps(),
            x_cm: centimetres(pos.x),
            y_cm: centimetres(pos.y),
        }
    }

    /// The view's own order is that of ids, which the player does not know.
    fn nearest_first(spots: impl Iterator<Item = Vec2>, view: &View) -> Vec<Self> {
        let mut places: Vec<_> = spots.map(|pos| Self::of(pos, view)).collect();
        places.sort_unstable();
        places
    }
}

impl Trail {
    fn all(view: &View) -> Vec<Self> {
        let trail = |trail: &sim::Trail| Self {
            kind: view.rules[trail.kind].id.clone(),
            place: Place::of(trail.pos, view),
        };
        let mut trails: Vec<_> = view.trails.iter().map(trail).collect();
        trails.sort_by(|one, other| one.place.cmp(&other.place));
        trails
    }
}

impl Detail {
    /// For a key that only a full answer has.
    fn only_in_full<T>(self, value: impl FnOnce() -> T) -> Option<T> {
        (self == Self::Full).then(value)
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Answer {
    pub fn new(sim: &Sim, view: &View, news: News, aliases: &Aliases, detail: Detail) -> Self {
        let mut contacts: Vec<_> = view.contacts.iter().collect();
        contacts.sort_by_key(|contact| (contact.body.pos - view.body.pos).length_squared());
        let word = |command| {
            text::describe(&Input { command: Some(aliases.disguised(command)), ..Input::default() })
        };
        let (origin, map) = map::rows(view, &contacts, detail);
        Self {
            tick: view.tick,
            outcome: view.outcome,
            hash: format!("{:016x}", sim.hash()),
            score: view.total_score(),
            conducts: view.score.iter().flat_map(Score::kept).map(Conduct::name).collect(),
            legal: legal(sim, view, &contacts).into_iter().map(word).collect(),
            you: You::of(view, detail),
            contacts: contacts
                .iter()
                .map(|seen| Contact::of(seen, aliases.shown(seen.id), view, detail))
                .collect(),
            sounds: news.sounds(view),
            radar: Place::nearest_first(view.blips.iter().copied(), view),
            shots: Place::nearest_first(view.tracers.iter().map(|tracer| tracer.pos), view),
            warnings: view.warnings.iter().map(|warning| Warning::of(warning, view)).collect(),
            trails: Trail::all(view),
            class_doors: ClassDoor::on(&map, origin, view),
            station: Station::of(view, aliases, detail),
            alert: Alert { level: view.alert_level + 1, cause: view.alert_cause },
            objective: Objective::of(view),
            duel: view.duel.as_ref().map(|duel| Duel::of(duel, view, detail)),
            map_origin: [origin.x, origin.y],
            map,
            events_dropped: Some(news.events_dropped).filter(|&count| count > 0),
            events: news.events,
        }
    }
}
