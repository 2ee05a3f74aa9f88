//! The lines that make a scenario's deck a station of a campaign, with a warp pad and a stop beyond it.

use super::kinds::Staged;
use super::stage::Stage;
use super::values::{named, number};
use crate::rules::{Aim, FixtureRole};
use crate::sim::Happening;
use crate::sim::voyage::route::StarMap;
use crate::sim::voyage::{HANGAR, Voyage};

pub fn pad(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (rules, progress, deck) = (stage.rules, &mut stage.state.progress, &mut stage.state.deck);
    if !rules.route.has_a_map() {
        return Err("these rules have no star map".to_owned());
    }
    if progress.voyage.is_some() {
        return Err("the deck is a station already".to_owned());
    }
    let last = u16::from(rules.campaign.stations);
    let number = values.first().map_or(Ok(1), |value| number(value, 1..=last))?;
    let map = StarMap::around(number - 1, false, progress.seed, progress.handicap, rules);
    let aim = match progress.deck_aim.take() {
        aim if number < last => aim,
        Some(Aim::Drain) => Some(Aim::Command),
        _ => return Err("the last station needs `objective drain` above it, for its command core".to_owned()),
    };
    let mut station = map.sites(number - 1)[0].station;
    (station.decks, station.aim_deck, station.aim) = (1, HANGAR, aim.unwrap_or(Aim::Drain));
    let mut voyage = Voyage::new(station, false, progress.seed, progress.handicap, rules);
    if let (None, Some(itinerary)) = (aim, &mut voyage.status.itinerary) {
        voyage.status.is_met = true;
        itinerary.has_prize.fill(true);
    }
    voyage.landing = deck.state.entry;
    progress.voyage = Some(voyage);
    progress.stats.stations = number.into();
    deck.add_fixture(rules.fixture_for(FixtureRole::Pad), deck.state.entry, rules);
    stage.state.events.clear();
    stage.state.events.announce(Happening::Boarded { number: number.into(), kind: None });
    Ok(())
}

pub fn stop(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (rules, voyage) = (stage.rules, stage.state.progress.voyage.as_mut());
    let itinerary = voyage.and_then(|voyage| voyage.status.itinerary.as_mut());
    let itinerary = itinerary.ok_or("a stop lies beyond a `pad`, so that line comes first")?;
    itinerary.stage_stop(named(
        values[0],
        "a stop",
        rules.stop_kinds().map(|kind| (&*rules[kind].id, kind)),
    )?);
    Ok(())
}
