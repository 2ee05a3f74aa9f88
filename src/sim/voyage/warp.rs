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
    deck.things.get_mut::<Pilot>(me.id).vote = Some(vote);
    if deck.things.pilots().count() > 1 {
        events.push(me, Happening::Voted { callsign: station.callsign });
    }
    Ok(())
}

/// The pad waits for all who stand, until the meltdown begins. Then it waits for nobody, so that an idler dooms nobody.
pub fn count_votes(deck: &mut LiveDeck, voyage: &mut Option<Voyage>, events: &mut Events, rules: &Rules) {
    let Some(voyage) = voyage.as_mut().filter(|voyage| voyage.status.is_met && voyage.departure.is_none())
    else {
        return;
    };
    let votes = || deck.space.crowd.players().map(|player| deck.things.get::<Pilot>(player.id).vote);
    let is_melting = voyage.status.escape_ticks == Some(0);
    if !is_melting && votes().any(|vote| vote.is_none()) {
        return;
    }
    let stations = || votes().flatten().map(|vote| vote.station);
    let tally = |station| stations().filter(|&other| other == station).count();
    // The offers are in order of cost, so a tie goes to the cheaper.
    let Some(chosen) = stations().max_by_key(|&station| (tally(station), Reverse(station))) else { return };
    let offers = &voyage.status.offers;
    let station = offers.stations[usize::from(chosen)];
    for me in deck.standing_players() {
        pay_and_collect(me, station, offers, &mut deck.things, events, rules);
    }
    voyage.departure = Some(Departure::ToStation(station));
}

/// The player pays in chassis for what they lack in Charge, and gets the card that they chose. Their fatigue ends.
fn pay_and_collect(
    me: Figure,
    station: Station,
    offers: &Offers,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) {
    let (_, rig, pilot) = things.player_mut(me.id);
    let kj = rig.charge_kj().min(station.cost_kj.into()) as u16;
    let chassis = rig.warp_toll(station.cost_kj, rules);
    rig.chassis -= chassis;
    rig.pay(kj, rules);
    events.push(me, Happening::Paid { kj, chassis });
    let gift_kj = rig.recharge(rules[station.kind].arrival_kj, rules);
    if gift_kj > 0 {
        events.push(me, Happening::Charged { kj: gift_kj });
    }
    (pilot.fatigue.worn, pilot.jobs_done) = (0, 0);
    pilot.fatigue.wake(&mut pilot.cards);
    // A slot past the last gives no card, and a player who can hold no more gets none.
    if let Some(&card) = pilot.vote.take().and_then(|vote| offers.cards.get(usize::from(vote.card))) {
        _ = cargo::receive(me, Item::Card(card), things, events, rules);
    }
}
