//! What the players carry from one station to the next: their trail, and what their deals and a stolen archive do to it.

use std::sync::Arc;

use super::{Itinerary, Layover};
use crate::rules::{Aim, Omen, Rules};
use crate::sim::alert::Alert;
use crate::sim::decks::StoredDeck;
use crate::sim::voyage::{Follower, Voyage, VoyageStatus};
use crate::sim::{Id, Known, Rig, Sink};

impl Layover {
    /// Each with the first player who made its deal. A deal counts once, however many have made it.
    pub fn omens(&self) -> impl Iterator<Item = (Id, &Omen)> {
        (0..).zip(self.deals.iter()).flat_map(move |(slot, deal)| {
            let maker = Id::seats().find(|&player| self.has_made(player, slot));
            maker.into_iter().flat_map(|maker| deal.omens.iter().map(move |omen| (maker, omen)))
        })
    }
}

impl VoyageStatus {
    /// All that this station and its stop do to the next, each with the player whose doing it is.
    fn omens_earned<'a>(&'a self, rules: &'a Rules) -> Vec<(Id, &'a Omen)> {
        let mut omens = Vec::from_iter(self.layover().into_iter().flat_map(Layover::omens));
        let from_the_archive = rules.route.archive_omens.iter().filter(|_| self.aim == Aim::Steal);
        for omen in from_the_archive {
            if omens.iter().all(|&(_, dealt)| dealt != omen) {
                omens.push((Id(0), omen));
            }
        }
        omens
    }
}

impl Voyage {
    /// Call it on a new station's voyage, before any of its decks is built.
    pub(in crate::sim::voyage) fn follow_on(
        &mut self,
        last: &VoyageStatus,
        tick: u32,
        alert: &mut Alert,
        rules: &Rules,
    ) {
        let (Some(itinerary), Some(trail)) = (&mut self.status.itinerary, &last.itinerary) else { return };
        for (level, lane) in (itinerary.map.first_level..).zip(&mut itinerary.lanes) {
            *lane = trail.lane_at(level).unwrap_or(*lane);
        }
        let omens = last.omens_earned(rules);
        itinerary.omens = Arc::new(omens.iter().map(|&(_, omen)| omen.clone()).collect());
        for (player, omen) in omens {
            match omen {
                &Omen::Alert(level) => alert.keep_at_least(level - 1, rules),
                Omen::Expected(time) => alert.ticks_aboard += time.ticks(),
                Omen::NoPursuer => alert.has_sent_pursuer = true,
                Omen::CrewPct(share) => {
                    let crew = &mut self.status.station.crew_per_deck;
                    // A deck that had a crew keeps one, since clearing it may be the objective.
                    *crew = share.of(*crew).max((*crew).min(1).into()).min(rules.campaign.most_crew.into())
                        as u16;
                }
                Omen::Escort(id) => {
                    let kind = rules.droid_named(id).expect("validation found each escort");
                    let rig = Rig::new(kind, 0, rules);
                    self.followers.push(Follower { rig, player, is_recruit: true, due_tick: tick });
                }
                Omen::Dark | Omen::OpenDoors | Omen::Charted => {}
            }
        }
    }
}

impl Itinerary {
    /// Call it on each deck of this station, as it is first entered.
    pub(in crate::sim::voyage) fn prepare(&self, deck: &mut StoredDeck, players: usize) {
        let terrain = &mut deck.terrain;
        if self.omens.contains(&Omen::Dark) {
            terrain.kill_all_lamps();
        }
        if self.omens.contains(&Omen::OpenDoors) {
            for door in terrain.class_doors.clone() {
                terrain.set_door_class(door, 0);
            }
        }
        if self.omens.contains(&Omen::Charted) {
            let chart = Arc::new(terrain.squares().map(|_, square| Some(square.charted(Known::Mapped))));
            deck.charts = vec![chart; players];
        }
    }
}

pub(super) fn project(omen: &Omen, sink: &mut impl Sink) {
    let (sort, figure) = match *omen {
        Omen::Alert(level) => (0, level.into()),
        Omen::Expected(time) => (1, time.0),
        Omen::NoPursuer => (2, 0),
        Omen::CrewPct(share) => (3, share.0),
        Omen::Dark => (4, 0),
        Omen::OpenDoors => (5, 0),
        Omen::Charted => (6, 0),
        // The droid is hashed where it is.
        Omen::Escort(_) => (7, 0),
    };
    sink.put("omen", sort).put("omen_figure", figure);
}
