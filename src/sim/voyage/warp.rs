//! Players vote at the pad, and warp together. One who is alone is a majority at once.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Departure, Offers, Station, Voyage};
use crate::rules::Rules;
use crate::sim::reach::Reach;
use crate::sim::{Events, Figure, Happening, Item, LiveDeck, Pilot, Refusal, Things, Usable, cargo};

/// Places among a warp's offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub station: u8,
    /// The voter gets this card, whichever station wins.
    pub card: u8,
}

pub fn offers_at_the_pad<'v>(
    me: Figure,
    deck: &LiveDeck,
    voyage: &'v Option<Voyage>,
    rules: &Rules,
) -> Result<&'v Offers, Refusal> {
    let is_at_the_pad =
        Reach::of(me, deck, rules).usables().iter().any(|usable| matches!(usable, Usable::Pad(_)));
    let voyage = voyage.as_ref().filter(|voyage| is_at_the_pad && voyage.departure.is_none());
    let status = &voyage.ok_or(Refusal::OutOfReach)?.status;
    if status.is_met { Ok(&status.offers) } else { Err(Refusal::ObjectiveOpen) }
}

pub fn vote(
    me: Figure,
    vote: Vote,
    deck: &mut LiveDeck,
    voyage: &Option<Voyage>,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let offers = offers_at_the_pad(me, deck, voyage, rules)?;
    let station = offers.stations.get(usize::from(vote.station)).ok_or(Refusal::NoDestination)?;
    check_course(vote.station, voyage)?;
    deck.things.get_mut::<Pilot>(me.id).vote = Some(vote);
    if deck.things.pilots().count() > 1 {
        events.push(me, Happening::Voted { callsign: station.callsign });
    }
    Ok(())
}

/// Once a course is set, a warp can only follow it.
pub fn check_course(station: u8, voyage: &Option<Voyage>) -> Result<(), Refusal> {
    let layover = voyage.as_ref().and_then(|voyage| voyage.status.layover());
    if layover.is_none_or(|layover| layover.course == station) { Ok(()) } else { Err(Refusal::CourseSet) }
}

/// The pad waits for all who stand, until the meltdown begins. Then it waits for nobody, so that an idler dooms nobody.
pub fn count_votes(deck: &mut LiveDeck, voyage: &mut Option<Voyage>, events: &mut Events, rules: &Rules) {
    let Some(voyage) = voyage.as_mut().filter(|voyage| voyage.status.is_met && voyage.departure.is_none())
    else {
        return;
    };
    let votes =
        || deck.space.crowd.players().map(|player| Some(deck.things.get::<Pilot>(player.id).vote?.station));
    // This runs in every tick of an escape, so it lists the votes only once there is one.
    if votes().all(|vote| vote.is_none()) {
        return;
    }
    let Some(chosen) = most_voted(&Vec::from_iter(votes()), voyage.status.escape_ticks == Some(0)) else {
        return;
    };
    let offers = &voyage.status.offers;
    let station = offers.stations[usize::from(chosen)];
    for me in deck.standing_players() {
        if voyage.status.layover().is_none() {
            pay_fare(me, station, &mut deck.things, events, rules);
        }
        collect(me, station, offers, &mut deck.things, events, rules);
    }
    voyage.departure = Some(Departure::ToStation(station));
}

/// `votes` has one for each player who stands. `None` while the pad waits.
pub(super) fn most_voted(votes: &[Option<u8>], is_melting: bool) -> Option<u8> {
    if !is_melting && votes.contains(&None) {
        return None;
    }
    let tally = |station| votes.iter().filter(|&&other| other == Some(station)).count();
    // The offers are in order of cost, so a tie goes to the cheaper.
    votes.iter().flatten().copied().max_by_key(|&station| (tally(station), Reverse(station)))
}

/// The player pays in chassis for what they lack in Charge.
pub(super) fn pay_fare(
    me: Figure,
    station: Station,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) {
    let (_, rig, _) = things.player_mut(me.id);
    let kj = rig.charge_kj().min(station.cost_kj.into()) as u16;
    let chassis = rig.warp_toll(station.cost_kj, rules);
    rig.chassis -= chassis;
    rig.pay(kj, rules);
    events.push(me, Happening::Paid { kj, chassis });
}

/// The player gets the station's gift of Charge, and the card that they chose. Their fatigue ends.
fn collect(
    me: Figure,
    station: Station,
    offers: &Offers,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) {
    let (_, rig, pilot) = things.player_mut(me.id);
    let gift_kj = rig.recharge(rules[station.kind].arrival_kj, rules);
    if gift_kj > 0 {
        events.push(me, Happening::Charged { kj: gift_kj });
    }
    (pilot.fatigue.worn, pilot.jobs_done, pilot.free_jobs) = (0, 0, 0);
    pilot.fatigue.wake(&mut pilot.cards);
    // A slot past the last gives no card, and a player who can hold no more gets none.
    if let Some(&card) = pilot.vote.take().and_then(|vote| offers.cards.get(usize::from(vote.card))) {
        _ = cargo::receive(me, Item::Card(card), things, events, rules);
    }
}
