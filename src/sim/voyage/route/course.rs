//! Players vote for a route at the pad. Once it is chosen they have paid its fare, and are at its stop.

use std::sync::Arc;

use super::wares::Wares;
use super::{Layover, deals};
use crate::rules::Rules;
use crate::sim::voyage::warp::{most_voted, pay_fare};
use crate::sim::voyage::{Voyage, offers_at_the_pad};
use crate::sim::{Events, Figure, Happening, LiveDeck, Pilot, Progress, Refusal};

/// Gives the callsign of the station that the route leads to.
pub fn check_route(
    me: Figure,
    station: u8,
    deck: &LiveDeck,
    voyage: &Option<Voyage>,
    rules: &Rules,
) -> Result<u32, Refusal> {
    let itinerary = voyage.as_ref().and_then(|voyage| voyage.status.itinerary.as_ref());
    let itinerary = itinerary.ok_or(Refusal::NoStarMap)?;
    let offers = offers_at_the_pad(me, deck, voyage, rules)?;
    if itinerary.layover.is_some() {
        return Err(Refusal::CourseSet);
    }
    Ok(offers.stations.get(usize::from(station)).ok_or(Refusal::NoDestination)?.callsign)
}

pub fn vote_for_route(
    me: Figure,
    station: u8,
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let callsign = check_route(me, station, deck, voyage, rules)?;
    let itinerary = voyage.as_mut().and_then(|voyage| voyage.status.itinerary.as_mut());
    itinerary.expect("the check found it").votes[me.id.0 as usize] = Some(station);
    deck.things.get_mut::<Pilot>(me.id).vote = None;
    if deck.things.pilots().count() > 1 {
        events.push(me, Happening::Voted { callsign });
    }
    Ok(())
}

/// They are counted as a warp's are. A vote to warp counts as one for that route, and then for the route that wins.
pub fn count_route_votes(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    let Some(voyage) = progress.voyage.as_mut().filter(|voyage| voyage.departure.is_none()) else { return };
    let is_melting = voyage.status.escape_ticks == Some(0);
    let Some(itinerary) = &mut voyage.status.itinerary else { return };
    if deck.space.crowd.players().all(|player| itinerary.votes[player.id.0 as usize].is_none()) {
        return;
    }
    let votes = deck.space.crowd.players().map(|player| {
        let to_warp = deck.things.get::<Pilot>(player.id).vote.map(|vote| vote.station);
        to_warp.or(itinerary.votes[player.id.0 as usize])
    });
    let Some(course) = most_voted(&Vec::from_iter(votes), is_melting) else { return };
    let (route, site) = itinerary.ways_on().nth(course.into()).expect("each offer has its route");
    let station = site.station;
    let mut wares = Wares::of_stop(itinerary.level(), progress.seed, rules);
    let (deals, gifts) = (Arc::new(wares.deals(route.stop)), wares.draw(&rules[route.stop].gifts));
    itinerary.layover = Some(Layover { course, stop: route.stop, deals, made: Default::default() });
    itinerary.votes = Default::default();
    for me in deck.standing_players() {
        events.push(me, Happening::CourseSet { callsign: station.callsign, stop: route.stop });
        pay_fare(me, station, &mut deck.things, events, rules);
        deals::give(me, &gifts, deck, &mut progress.stats, events, rules);
        if let Some(vote) = &mut deck.things.get_mut::<Pilot>(me.id).vote {
            vote.station = course;
        }
    }
}
