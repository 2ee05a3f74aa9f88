//! The words for things, from the rules and `assets/text.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::deck::Tile;
use crate::math::Angle;
use crate::noise::scramble;
use crate::rules::{Area, Rules};
use crate::sim::{
    Activity, AlertCause, Contact, Event, Exposure, Giveaway, Hazard, Id, Item, Kind, Module, Station,
    Strain, View,
};

#[derive(Deserialize)]
pub struct Text {
    station_names: (Vec<String>, Vec<String>),
    sides: [String; 4],
    pub captions: HashMap<String, String>,
    notes: HashMap<String, String>,
    body_notes: HashMap<String, String>,
    pub lines: HashMap<String, String>,
}

pub static TEXT: LazyLock<Text> =
    LazyLock::new(|| assets::parse("text.ron", include_str!("../../assets/text.ron")));

/// No two on a star map are alike: each level that it shows has first words of its own, and each kind a second.
pub fn station_name(station: &Station) -> String {
    const LEVELS_SHOWN: usize = 5;
    let ((firsts, seconds), level) = (&TEXT.station_names, usize::from(station.level));
    let row = scramble([station.callsign, 0]) as usize % (firsts.len() / LEVELS_SHOWN);
    let second = (i64::from(station.kind) as usize + 2 * level) % seconds.len();
    format!("{} {}", firsts[row * LEVELS_SHOWN + level % LEVELS_SHOWN], seconds[second])
}

/// The name of that one of the stations on offer.
pub fn offer_name(callsign: u32, view: &View) -> Option<String> {
    view.voyage
        .as_ref()?
        .offers
        .stations
        .iter()
        .find(|station| station.callsign == callsign)
        .map(station_name)
}

pub fn skirmish_name(seed: u32) -> String {
    let word = |words: &'static [String], salt| &words[scramble([seed, salt]) as usize % words.len()];
    format!("{} {}", word(&TEXT.station_names.0, 0), word(&TEXT.station_names.1, 1))
}

/// Players are numbered from one on screen.
pub fn player_name(player: Id) -> String {
    format!("Player {}", player.0 + 1)
}

pub fn name_of(kind: Kind, rules: &Rules) -> String {
    match kind {
        Kind::Droid(kind) => rules[kind].name.to_string(),
        Kind::Wreck(Some(kind)) => format!("{} wreck", rules[kind].name),
        Kind::Wreck(None) => "Parts".to_owned(),
        Kind::Fixture(kind) => rules[kind].name.to_string(),
        Kind::Card(card) => rules[card].name.to_string(),
        Kind::Structure(Tile::Door | Tile::LockedDoor) => "Door".to_owned(),
        Kind::Field(kind) => rules[kind].name.to_string(),
        Kind::Wire => "Wire".to_owned(),
        Kind::Hazard(Hazard::Purge) => "Purge".to_owned(),
        Kind::Hazard(Hazard::Meltdown) => "Meltdown".to_owned(),
        Kind::Structure(Tile::Window) => "Window".to_owned(),
        Kind::Structure(_) => "Wall".to_owned(),
    }
}

/// Which quarter of the circle a bearing from the front lies in.
pub fn side_name(bearing: Angle) -> &'static str {
    // The top two bits of an angle are its quarter.
    &TEXT.sides[usize::from((bearing + Angle::from_degrees(45)).0 >> 14)]
}

/// What `assets/text.ron` says of a kind of thing.
pub fn note_on(kind: Kind, rules: &Rules) -> Option<&'static str> {
    let id = match kind {
        Kind::Droid(kind) => &rules[kind].id,
        Kind::Fixture(kind) => &rules[kind].id,
        Kind::Wreck(_)
        | Kind::Structure(_)
        | Kind::Card(_)
        | Kind::Hazard(_)
        | Kind::Field(_)
        | Kind::Wire => return None,
    };
    let as_a_body = kind.action(rules).and_then(|_| TEXT.body_notes.get(&**id));
    as_a_body.or_else(|| TEXT.notes.get(&**id)).map(String::as_str)
}

pub fn activity_words(activity: Activity) -> &'static str {
    match activity {
        Activity::AtWork => "at work",
        Activity::Suspicious => "suspicious",
        Activity::Hunting => "hunting you",
        Activity::Searching => "searching",
        Activity::RaisingAlarm => "raising alarm",
        Activity::Fooled => "takes you for crew",
        Activity::Duelling => "in a duel",
        Activity::Stunned => "stunned",
        Activity::Following => "following you",
        Activity::Holding => "holding its spot",
        Activity::Fighting => "fighting for you",
        Activity::Vacant => "vacant",
        Activity::Checking => "going to check",
        Activity::Feuding => "after one of its own",
    }
}

pub fn item_name(item: Item, rules: &Rules) -> String {
    match item {
        Item::Module(module) => rules[module.kind].name.to_string(),
        Item::Scrap => "Scrap".to_owned(),
        Item::Injector => "Reboot injector".to_owned(),
        Item::Cell => "Charge cell".to_owned(),
        Item::Card(card) => format!("{} card", rules[card].name),
    }
}

/// "1 droid" or "2 droids", for a noun whose plural ends in s.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// "a Sentry" or "an Overseer".
pub fn with_article(name: &str) -> String {
    let is_vowel = |letter: char| "aeiou".contains(letter.to_ascii_lowercase());
    format!("{} {name}", if name.starts_with(is_vowel) { "an" } else { "a" })
}

/// The singular and the plural.
pub fn area_names(area: Area) -> (&'static str, &'static str) {
    match area {
        Area::Corridor => ("corridor", "corridors"),
        Area::Store => ("storeroom", "storerooms"),
        Area::Control => ("terminal room", "terminal rooms"),
        Area::Reactor => ("core room", "core rooms"),
        Area::Vault => ("vault", "vaults"),
        Area::Common => ("common room", "common rooms"),
    }
}

/// Two wordings: for the player's status, and as a droid's reason for giving chase.
pub fn giveaway_words(giveaway: Giveaway) -> (&'static str, &'static str) {
    match giveaway {
        Giveaway::Bare => ("a bare core", "it saw a bare core"),
        Giveaway::NoSpoofer => ("no working spoofer", "you have no spoofer"),
        Giveaway::Firing => ("firing", "it saw you fire"),
        Giveaway::Sprinting => ("sprinting", "it saw you sprint"),
        Giveaway::Hacking => ("hacking", "it saw you hack"),
        Giveaway::Trespass => ("no business here", "you are out of bounds"),
        Giveaway::Checked => ("checked", "it checked you closely"),
        Giveaway::Noise => ("noise", "it heard you"),
        Giveaway::Alarm => ("the alarm", "the alarm sent it"),
        Giveaway::Hurt => ("a blow", "you hurt it"),
        Giveaway::Hacked => ("a hack", "you hacked it"),
        Giveaway::Denounced => ("denounced", "you were denounced"),
        Giveaway::Tracked => ("tracked", "it has your trail"),
    }
}

/// The factors that make the player easier or harder to notice than usual.
pub fn exposure_words(exposure: Exposure) -> String {
    let words = [
        Some(if exposure.light < 100 { "dark" } else { "lit" }),
        (exposure.distance >= 150).then_some("close"),
        (exposure.distance < 90).then_some("far"),
        (exposure.angle < 100).then_some("aside"),
        (exposure.speed >= 150).then_some("fast"),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn concern_words(concern: AlertCause) -> &'static str {
    match concern {
        AlertCause::Quiet => "quiet",
        AlertCause::Alarm => "an alarm",
        AlertCause::Wreck => "a wreck found",
        AlertCause::Gunfire => "gunfire",
        AlertCause::DrainedCore => "a drained core",
        AlertCause::ForcedLock => "a forced lock",
        AlertCause::Dawdling => "time aboard",
    }
}

pub fn strain_words(strain: Strain) -> &'static str {
    match strain {
        Strain::Darkness => "darkness",
        Strain::Hostiles => "hostiles near",
        Strain::Hiding => "hiding from a chase",
        Strain::Host => "a strong host",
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

/// A contact that has not been identified, which takes optics, gets a vague name.
pub fn contact_name(contact: &Contact, rules: &Rules) -> String {
    match (contact.kind, contact.contents.as_deref()) {
        (Kind::Droid(_), _) if !contact.is_identified => "Contact".to_owned(),
        _ if !contact.is_identified && !contact.is_prize && contact.leads_to.is_none() => "Shape".to_owned(),
        (Kind::Wreck(None), Some(&[only])) => item_name(only, rules),
        (kind, _) => name_of(kind, rules),
    }
}

/// The name of an event's subject, as vague as the player's sight of it.
pub(super) fn seen_name(event: &Event, view: &View) -> String {
    let contact = view.contact(event.subject);
    contact.map_or_else(|| name_of(event.kind, &view.rules), |contact| contact_name(contact, &view.rules))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::sim::{Mode, Setup, Sim};

    #[test]
    fn no_two_stations_of_a_star_map_have_one_name() {
        for seed in 0..12 {
            let sim = Sim::new(&Setup { mode: Mode::Campaign, ..Setup::new(seed.to_string()) }).unwrap();
            let map = sim.view(0).voyage.unwrap().itinerary.unwrap().map;
            let names = map.levels.iter().flatten().map(|site| station_name(&site.station));
            assert_eq!(BTreeSet::from_iter(names).len(), 12, "seed {seed}");
        }
    }
}
