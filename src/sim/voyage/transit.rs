//! Takes the players off one deck and puts them on another, between ticks.

use std::mem;
use std::sync::Arc;

use super::{Departure, HANGAR, Passage, Voyage};
use crate::math::Cell;
use crate::rules::Rules;
use crate::sim::alert::Alert;
use crate::sim::decks::StoredDeck;
use crate::sim::snapshot::State;
use crate::sim::things::Thing;
use crate::sim::{Body, Event, Happening, score};

impl State {
    pub(in crate::sim) fn depart(&mut self, departure: Departure, rules: &Rules) {
        let progress = &mut self.progress;
        let mut voyage = progress.voyage.take().expect("only a voyage has departures");
        let (to, passage) = match departure {
            Departure::ToDeck(to, passage) => (to, passage),
            Departure::ToStation(station) => {
                let last = voyage.status;
                voyage = Voyage::new(station, last.is_endless, progress.seed, progress.handicap, rules);
                progress.alert = Alert::default();
                voyage.follow_on(&last, progress.tick, &mut progress.alert, rules);
                progress.stats.stations += 1;
                score::count_warp(progress, rules);
                self.events.announce(Happening::Boarded {
                    number: progress.stats.stations,
                    kind: Some(station.kind),
                });
                (HANGAR, Passage::Warp)
            }
        };
        let from = mem::replace(&mut voyage.status.deck, to);
        let visited = voyage.stored_decks[usize::from(to)].take().map(Arc::unwrap_or_clone);
        let is_first = visited.is_none();
        let mut next = visited.unwrap_or_else(|| {
            let station = &voyage.status.station;
            let mut deck = StoredDeck::of_station(station, to, rules);
            deck.hide_injector(self.players(), station.deck_seed(to), rules);
            if let Some(itinerary) = &voyage.status.itinerary {
                itinerary.prepare(&mut deck, self.players());
            }
            deck
        });
        if voyage.status.is_dark {
            next.terrain.kill_all_lamps();
        }
        let way_back = next
            .state
            .ways
            .iter()
            .find(|way| (way.deck, way.passage) == (from, voyage.status.lands_as(passage)));
        voyage.landing = way_back.map_or(next.state.entry, |way| way.cell);

        let left = self.move_players_to(next);
        if passage != Passage::Warp {
            voyage.stored_decks[usize::from(from)] = Some(Arc::new(left));
        }
        self.land(voyage.landing, Happening::Arrived { by: passage, is_first }, rules);
        voyage.departure = None;
        self.progress.voyage = Some(voyage);
    }

    fn players(&self) -> usize {
        self.deck.things.partition_point(|(id, _)| id.is_player())
    }

    /// Returns the deck that they leave, which keeps their charts of it. Shots in flight are lost.
    fn move_players_to(&mut self, mut next: StoredDeck) -> StoredDeck {
        let mut players: Vec<_> = self.deck.things.drain(..self.players()).collect();
        let mut charts = mem::take(&mut next.charts).into_iter();
        for (_, thing) in &mut players {
            if let Thing::Player(_, _, pilot) = thing {
                let chart = charts.next().unwrap_or_else(|| Arc::new(next.terrain.squares().like(None)));
                self.deck.charts.push(mem::replace(&mut pilot.chart, chart));
            }
        }
        next.things.splice(..0, players);
        self.deck.things.retain(|(_, thing)| !matches!(thing, Thing::Shot(_)));
        mem::replace(&mut self.deck, next)
    }

    /// Fallen cores come too, so that none is ever out of reach.
    fn land(&mut self, landing: Cell, arrival: Happening, rules: &Rules) {
        let (mut events, terrain) = (self.events.all.clone(), &mut self.deck.terrain);
        // What happened on the other deck has no place on this one, unless it happened to a player.
        events.retain(|event| match event.what {
            Happening::Boarded { .. } => true,
            Happening::Impact { .. } | Happening::Pinged { .. } => false,
            _ => event.subject.is_player(),
        });
        for event in &mut events {
            event.at = landing.centre();
        }
        for (id, thing) in &mut self.deck.things {
            if let Thing::Player(body, rig, pilot) = thing {
                *body = Body::at_rest(terrain.landing_spot(landing, *id), terrain.longest_view(landing));
                rig.exertion.settle();
                pilot.vote = None;
                pilot.ping = None;
                pilot.lock = None;
                pilot.chore = None;
                pilot.charted_from = None;
                pilot.coherence.phantom = None;
                let arrival = Event { subject: *id, kind: rig.as_kind(), at: body.pos, what: arrival };
                events.push(arrival);
                self.events.all.push(arrival);
            }
        }
        self.events.after_transit = Some(events);
        terrain.wake_lamps(landing.centre(), rules.tuning.lamps.wake_cm.tiles(), |_| {});
    }
}
