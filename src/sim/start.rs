//! The world at tick zero.

use std::sync::Arc;

use super::parts::{Cards, Coherence, Pilot};
use super::populate::Berth;
use super::progress::{Alert, Progress};
use super::queues::Events;
use super::snapshot::State;
use super::things::Thing;
use super::voyage::{HANGAR, Station, Voyage};
use super::{Body, Id, Item, Loadout, Mode, Outcome, Rig, Setup, SetupError, Stats};
use crate::math::Rng;
use crate::rules::Rules;

impl State {
    pub(super) fn start(setup: &Setup, rules: &Rules) -> Result<Self, SetupError> {
        setup.check(rules)?;
        let (seed, handicap) = (setup.seed_value(), setup.difficulty.handicap(rules));
        if setup.mode == Mode::Skirmish {
            return Ok(Self::aboard(Berth::new(&setup.deck(rules)?, seed, rules), None, setup, rules));
        }
        let station = Station::opening(seed, handicap, rules);
        let voyage = Voyage::new(station, setup.mode == Mode::Endless, seed, handicap, rules);
        Ok(Self::aboard(Berth::of_station(&station, HANGAR, rules), Some(voyage), setup, rules))
    }

    /// The players of a valid set-up, at the entry of `berth`.
    pub(super) fn aboard(mut berth: Berth, voyage: Option<Voyage>, setup: &Setup, rules: &Rules) -> Self {
        let (seed, entry) = (setup.seed_value(), berth.deck.entry);
        let (mut rng, none) = (Rng::stream(seed, "players"), Loadout::default());
        berth.terrain.wake_lamps(entry.centre(), rules.tuning.lamps.wake_cm.tiles(), |_| {});
        let players = (0..setup.players).map(|seat| {
            let loadout = voyage.is_some().then(|| setup.loadouts.get(usize::from(seat)).unwrap_or(&none));
            (Id(seat.into()), player(&berth, loadout, rng.fork(), rules))
        });
        let mut things: Vec<_> = players.collect();
        things.append(&mut berth.things);
        let Berth { deck, streams, terrain, next_id, .. } = berth;
        let progress = Progress {
            seed,
            handicap: setup.difficulty.handicap(rules),
            tick: 0,
            outcome: Outcome::Playing,
            stats: Stats { stations: 1, ..Stats::default() },
            alert: Alert::default(),
            deck,
            voyage: voyage.map(|voyage| Voyage { landing: entry, ..voyage }),
        };
        Self { progress, streams, terrain, events: Events::default(), next_id, things }
    }
}

/// A skirmish has no loadout: no traits, no skills and no equipment.
fn player(berth: &Berth, loadout: Option<&Loadout>, mut rng: Rng, rules: &Rules) -> Thing {
    let mut cards: Vec<_> = rules.tuning.hacking.deck.iter().map(|id| rules.card(id)).collect();
    rng.shuffle(&mut cards);
    let mut cargo = Vec::new();
    match loadout.and_then(|loadout| loadout.equipment(rules)) {
        Some(Item::Card(card)) => cards.insert(0, card),
        item => cargo.extend(item),
    }
    let pilot = Pilot {
        lock: None,
        chore: None,
        cargo,
        cards: Cards(cards),
        duel: None,
        core: None,
        firmware: loadout.map(|loadout| loadout.firmware(rules, rng.fork())).unwrap_or_default(),
        coherence: Coherence::new(rules.tuning.coherence.full, rng),
        chart: Arc::new(berth.terrain.squares().like(None)),
        charted_from: None,
    };
    let (entry, rig) =
        (berth.deck.entry, Rig::new(rules.player_droid(), rules.tuning.charge.capacity_kj, rules));
    Thing::Player(Body::at_rest(entry.centre(), berth.terrain.longest_view(entry)), rig, pilot)
}
