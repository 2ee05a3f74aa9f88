//! What the player has seen happen and has heard since the last answer.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;
use serde_json::{Map, Value};

use super::aliases::Aliases;
use crate::math::Angle;
use crate::sim::{Bearing, Event, EventName, Happening, Id, Kind, View};
use crate::story::Caption;

/// An answer holds the latest so many events.
pub const MAX_EVENTS: usize = 20_000;
/// A sound is given for as long as the tape would caption it.
const SOUND_TICKS: u32 = 36;
/// Sounds of one word from within one of these parts of a turn are given as one.
const SECTORS: u16 = 16;

#[derive(Default)]
pub struct News {
    pub events: VecDeque<Map<String, Value>>,
    pub events_dropped: u64,
    /// Sounds that came once, each with its tick.
    noises: VecDeque<(u32, Caption)>,
}

#[derive(Serialize)]
pub struct Sound {
    word: &'static str,
    bearing: u16,
    loud: bool,
}

impl News {
    /// Takes the view of a tick in which something happened.
    pub fn note(&mut self, view: &View, aliases: &Aliases) {
        for event in &view.events {
            if self.events.len() == MAX_EVENTS {
                self.events.pop_front();
                self.events_dropped += 1;
            }
            self.events.push_back(as_perceived(event, view, aliases));
        }
        self.noises.retain(|&(tick, _)| view.tick < tick + SOUND_TICKS);
        let noises = Caption::all_in(view).filter(|caption| !caption.is_lasting);
        self.noises.extend(noises.map(|caption| (view.tick, caption)));
    }

    /// The noises that are still fresh, and the hums and whirrs that `view` holds, clockwise from the front.
    pub fn sounds(&self, view: &View) -> Vec<Sound> {
        let fresh = self.noises.iter().filter(|&&(tick, _)| view.tick < tick + SOUND_TICKS);
        let lasting = Caption::all_in(view).filter(|caption| caption.is_lasting);
        let mut sounds = BTreeMap::new();
        for caption in fresh.map(|&(_, caption)| caption).chain(lasting).filter(|caption| caption.is_shown())
        {
            let (word, bearing) = (caption.word, bearing_from(view, caption.towards));
            let sector = bearing / (Bearing::STEPS / SECTORS);
            sounds.entry((sector, word)).or_insert(Sound { word, bearing, loud: false }).loud |=
                caption.is_loud();
        }
        sounds.into_values().collect()
    }
}

/// `towards` is on the map's axes.
fn bearing_from(view: &View, towards: Angle) -> u16 {
    Bearing::nearest(towards - view.body.heading).steps()
}

/// The typed event, less each key that the screen and the log do not give.
fn as_perceived(event: &Event, view: &View, aliases: &Aliases) -> Map<String, Value> {
    let mut object = event.to_json(&view.rules);
    let is_known = |key: &str| {
        let id = object.get(key).and_then(Value::as_u64).map(|id| Id(id as u32));
        id.is_some_and(|id| id == view.id || view.contact(id).is_some())
    };
    let mut hidden = hidden_of_subject(event, view, aliases).to_vec();
    if !is_known("target") {
        hidden.push("target");
    }
    if object.contains_key("instigator_id") && !is_known("instigator_id") {
        hidden.extend(["instigator", "instigator_id"]);
        // The log names whatever strikes the player, and the field or the device that strikes anyone in sight.
        if event.subject != view.id && !is_the_stations_blow(event, view) {
            hidden.extend(["cause", "weapon", "by"]);
        }
    }
    object.retain(|key, _| !hidden.contains(&key.as_str()));
    object.insert("tick".to_owned(), view.tick.into());
    if let Happening::Hit { towards, blame, .. } = event.what
        && event.subject == view.id
        && !matches!(blame.cause, Kind::Field(_))
    {
        object.insert("bearing".to_owned(), bearing_from(view, towards).into());
    }
    object
}

fn is_the_stations_blow(event: &Event, view: &View) -> bool {
    let (Happening::Hit { blame, .. } | Happening::Destroyed { blame: Some(blame), .. }) = event.what else {
        return false;
    };
    match blame.cause {
        Kind::Fixture(kind) => view.rules[kind].device.is_some(),
        cause => matches!(cause, Kind::Field(_)),
    }
}

fn hidden_of_subject(event: &Event, view: &View, aliases: &Aliases) -> &'static [&'static str] {
    use EventName::{Alarm, Destroyed, Exploded, FixtureDestroyed, Followed, Reinforced};
    let is_known_unseen = view.remote(event.subject).is_some() || view.wire(event.subject).is_some();
    if event.subject == view.id || event.subject == Id::NOBODY || is_known_unseen {
        return &[];
    }
    match (view.contact(event.subject), event.name()) {
        (Some(contact), _) if contact.is_identified => &[],
        (Some(_), _) => &["kind", "amount", "module", "integrity_pct"],
        // The log names these wherever they happen.
        (None, Alarm | Reinforced | Followed) => &["id", "x_cm", "y_cm"],
        (None, Destroyed) if !view.sees_a_wreck_at(event.at) => {
            &["id", "x_cm", "y_cm", "cause", "weapon", "by"]
        }
        (None, Destroyed | FixtureDestroyed | Exploded) if aliases.was_shown(event.subject, view) => &[],
        (None, Destroyed | FixtureDestroyed | Exploded) => &["id"],
        // Any other was seen by its flash alone.
        (None, _) => &["id", "kind"],
    }
}
