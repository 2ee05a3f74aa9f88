//! The words for things, from the rules and `assets/text.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::noise::scramble;
use super::paint::{Colour, palette};
use crate::assets;
use crate::deck::Tile;
use crate::rules::Rules;
use crate::sim::{Activity, Allegiance, Contact, Kind, Module, Setup};

#[derive(Deserialize)]
pub struct Text {
    station_names: (Vec<String>, Vec<String>),
    pub sides: [String; 4],
    pub captions: HashMap<String, String>,
    notes: HashMap<String, String>,
    pub lines: HashMap<String, String>,
}

pub static TEXT: LazyLock<Text> =
    LazyLock::new(|| assets::parse("text.ron", include_str!("../../assets/text.ron")));

pub fn station_name(setup: &Setup) -> String {
    let seed = setup.seed_value();
    let word = |words: &'static [String], salt| {
        &words[scramble([seed as u32, (seed >> 32) as u32, salt]) as usize % words.len()]
    };
    format!("{} {}", word(&TEXT.station_names.0, 0), word(&TEXT.station_names.1, 1))
}

pub fn name_of(kind: Kind, rules: &Rules) -> String {
    match kind {
        Kind::Droid(kind) => rules[kind].name.to_string(),
        Kind::Wreck(Some(kind)) => format!("{} wreck", rules[kind].name),
        Kind::Wreck(None) => "Parts".to_owned(),
        Kind::Fixture(kind) => rules[kind].name.to_string(),
        Kind::Structure(Tile::Door | Tile::LockedDoor) => "Door".to_owned(),
        Kind::Structure(Tile::Window) => "Window".to_owned(),
        Kind::Structure(_) => "Wall".to_owned(),
    }
}

/// What a scan says of a kind of thing.
pub fn note_on(kind: Kind, rules: &Rules) -> Option<&'static str> {
    let id = match kind {
        Kind::Droid(kind) => &rules[kind].id,
        Kind::Fixture(kind) => &rules[kind].id,
        Kind::Wreck(_) | Kind::Structure(_) => return None,
    };
    TEXT.notes.get(&**id).map(String::as_str)
}

pub fn doing(activity: Activity) -> &'static str {
    match activity {
        Activity::AtWork => "at work",
        Activity::Suspicious => "suspicious",
        Activity::Hunting => "hunting you",
        Activity::Searching => "searching",
        Activity::RaisingAlarm => "raising alarm",
    }
}

/// A module's power balance, or why it has none.
pub fn power_state(module: &Module, rules: &Rules) -> String {
    match module {
        Module { integrity: 0, .. } => "dead".to_owned(),
        Module { on: false, .. } => "off".to_owned(),
        Module { browned_out: true, .. } => "no kW".to_owned(),
        _ => format!("{:+}", module.net_kw(rules)),
    }
}

/// How a contact is marked.
pub struct Badge {
    pub symbol: &'static str,
    pub name: String,
    pub colour: Colour,
    /// Whether it is marked even when nothing points at it.
    pub stands_out: bool,
}

/// Allegiance shows by shape as well as by colour.
pub fn badge(contact: &Contact, rules: &Rules) -> Badge {
    let is_useful = match contact.kind {
        Kind::Fixture(kind) => rules[kind].role.is_machine(),
        _ => !contact.modules.is_empty(),
    };
    let (symbol, colour) = match contact.allegiance {
        Some(Allegiance::Hostile) => ("▲", palette::RED),
        Some(Allegiance::Neutral) => ("●", palette::YELLOW),
        Some(Allegiance::Allied) => ("■", palette::GREEN),
        None => ("", if is_useful { palette::CYAN } else { palette::DIM }),
    };
    let stands_out = is_useful || contact.allegiance.is_some();
    Badge { symbol, name: name_of(contact.kind, rules).to_uppercase(), colour, stands_out }
}
