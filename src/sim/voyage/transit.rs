//! Takes the players off one deck and puts them on another, between ticks.

use std::mem;
use std::sync::Arc;

use super::{Departure, HANGAR, Passage, Voyage};
use crate::rules::Rules;
use crate::sim::populate::Berth;
use crate::sim::progress::Alert;
use crate::sim::snapshot::State;
use crate::sim::things::Thing;
use crate::sim::{Body, Event, Happening};

impl State {
    pub(in crate::sim) fn depart(&mut self, departure: Departure, rules: &Rules) {
        let mut voyage = self.progress.voyage.take().expect("only a voyage has departures");
        let (deck, passage) = match departure {
            Departure::ToDeck(deck, passage) => (deck, passage),
            Departure::ToStation(station) => {
                voyage = Voyage::new(
                    station,
                    voyage.standing.is_endless,
                    self.progress.seed,
                    self.progress.handicap,
                    rules,
                );
                self.progress.alert = Alert::default();
                self.progress.stats.stations += 1;
                (HANGAR, Passage::Warp)
            }
        };
        let from = mem::replace(&mut voyage.standing.deck, deck);
        let kept = voyage.berths[usize::from(deck)].take().map(Arc::unwrap_or_clone);
        let is_first = kept.is_none();
        let mut berth = kept.unwrap_or_else(|| {
            let station = &voyage.standing.station;
            let mut berth = Berth::of_station(station, deck, rules);
            berth.hide_injector(self.players(), station.deck_seed(deck), rules);
            berth
        });
        if voyage.standing.escape_ticks.is_some() {
            berth.terrain.kill_all_lamps();
        }
        let way_back = berth.deck.ways.iter().find(|way| (way.deck, way.passage) == (from, passage));
        voyage.landing = way_back.map_or(berth.deck.entry, |way| way.cell);

        let left = self.exchange(berth);
        if passage != Passage::Warp {
            voyage.berths[usize::from(from)] = Some(Arc::new(left));
        }
        self.land(&voyage, Happening::Arrived { by: passage, is_first }, rules);
        voyage.departure = None;
        self.progress.voyage = Some(voyage);
    }

    fn players(&self) -> usize {
        self.things.partition_point(|(id, _)| id.is_player())
    }

    /// Puts `berth` round the players, and returns the one that was. Shots in flight are lost.
    fn exchange(&mut self, mut berth: Berth) -> Berth {
        mem::swap(&mut self.progress.deck, &mut berth.deck);
        mem::swap(&mut self.streams, &mut berth.streams);
        mem::swap(&mut self.terrain, &mut berth.terrain);
        mem::swap(&mut self.next_id, &mut berth.next_id);
        let mut left = self.things.split_off(self.players());
        left.retain(|(_, thing)| !matches!(thing, Thing::Shot(_)));
        let mut charts = mem::take(&mut berth.charts).into_iter();
        for (_, thing) in &mut self.things {
            if let Thing::Player(_, _, pilot) = thing {
                let chart = charts.next().unwrap_or_else(|| Arc::new(self.terrain.squares().like(None)));
                berth.charts.push(mem::replace(&mut pilot.chart, chart));
            }
        }
        self.things.extend(mem::replace(&mut berth.things, left));
        berth
    }

    /// Fallen cores come too, so that none is ever out of reach.
    fn land(&mut self, voyage: &Voyage, arrival: Happening, rules: &Rules) {
        let (at, heading) = (voyage.landing.centre(), self.terrain.longest_view(voyage.landing));
        // What happened on the other deck has no place on this one, unless it happened to a player.
        self.events.0.retain(|event| {
            event.subject.is_player()
                && !matches!(event.what, Happening::Impact { .. } | Happening::Pinged { .. })
        });
        self.events.0.iter_mut().for_each(|event| event.at = at);
        for (id, thing) in &mut self.things {
            if let Thing::Player(body, rig, pilot) = thing {
                *body = Body::at_rest(self.terrain.landing_spot(voyage.landing, *id), heading);
                (pilot.vote, pilot.ping) = (None, None);
                (pilot.lock, pilot.chore, pilot.charted_from, pilot.coherence.phantom) =
                    (None, None, None, None);
                self.events.0.push(Event { subject: *id, kind: rig.as_kind(), at: body.pos, what: arrival });
            }
        }
        self.terrain.wake_lamps(at, rules.tuning.lamps.wake_cm.tiles(), |_| {});
    }
}
