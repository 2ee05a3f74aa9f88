//! Players vote at the pad, and warp together. One who is alone is a majority at once.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::sim::parts::{Pilot, Vote};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::voyage::{Departure, Offers, Station};
use crate::sim::{Happening, Id, Item, Refusal, Rig, Usable};

/// The pad waits for all who stand, until the meltdown begins. Then it waits for nobody, so that an idler dooms nobody.
pub fn count_votes(scene: &mut Scene<'_>) {
    let voyage = scene.progress.voyage.as_ref();
    let Some(voyage) = voyage.filter(|voyage| voyage.standing.is_met && voyage.departure.is_none()) else {
        return;
    };
    let votes = || scene.space.crowd.players().map(|player| scene.things.get::<Pilot>(player.id).vote);
    if voyage.standing.escape_ticks != Some(0) && votes().any(|vote| vote.is_none()) {
        return;
    }
    // The offers are in order of cost, so a tie goes to the cheaper.
    let tally = |station| votes().flatten().filter(|vote| vote.station == station).count();
    let chosen =
        votes().flatten().map(|vote| vote.station).max_by_key(|&station| (tally(station), Reverse(station)));
    if let Some(chosen) = chosen {
        let offers = Arc::clone(&voyage.standing.offers);
        scene.warp(offers.stations[usize::from(chosen)], &offers);
    }
}

impl Scene<'_> {
    pub(super) fn warp_offers(&self, me: Figure) -> Result<Arc<Offers>, Refusal> {
        let is_at_the_pad = self.reach(me).usables().iter().any(|usable| matches!(usable, Usable::Pad(_)));
        let voyage =
            self.progress.voyage.as_ref().filter(|voyage| is_at_the_pad && voyage.departure.is_none());
        let standing = &voyage.ok_or(Refusal::OutOfReach)?.standing;
        if standing.is_met { Ok(Arc::clone(&standing.offers)) } else { Err(Refusal::ObjectiveOpen) }
    }

    pub(super) fn vote(&mut self, me: Figure, vote: Vote) -> Result<(), Refusal> {
        let offers = self.warp_offers(me)?;
        let station = offers.stations.get(usize::from(vote.station)).ok_or(Refusal::NoDestination)?;
        self.things.get_mut::<Pilot>(me.id).vote = Some(vote);
        if Id::seats().any(|other| other != me.id && self.things.seat_state(other).is_some()) {
            self.tell(me, Happening::Voted { callsign: station.callsign });
        }
        Ok(())
    }

    /// Each player who stands pays, in chassis for what they lack in Charge, and gets the card that they chose.
    fn warp(&mut self, station: Station, offers: &Offers) {
        let rules = self.rules;
        self.for_each_player(|scene, me| {
            let rig: &mut Rig = scene.things.get_mut(me.id);
            let (kj, chassis) =
                (rig.charge_kj().min(station.cost_kj.into()) as u16, rig.warp_toll(station.cost_kj, rules));
            rig.chassis -= chassis;
            rig.pay(kj, rules);
            let gift_kj = rig.recharge(rules[station.kind].arrival_kj, rules);
            scene.tell(me, Happening::Paid { kj, chassis });
            if gift_kj > 0 {
                scene.tell(me, Happening::Charged { kj: gift_kj });
            }
            // A slot past the last takes no card, and nor does a full deck.
            let vote = scene.things.get_mut::<Pilot>(me.id).vote.take();
            if let Some(&card) = vote.and_then(|vote| offers.cards.get(usize::from(vote.card))) {
                _ = scene.receive(me, Item::Card(card));
            }
        });
        self.leave_by(Departure::ToStation(station));
    }
}
