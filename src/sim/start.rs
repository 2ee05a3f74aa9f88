//! The world at tick zero.

use std::sync::Arc;

use super::alert::Alert;
use super::coherence::Coherence;
use super::decks::StoredDeck;
use super::score::ScoreKeeper;
use super::snapshot::State;
use super::things::Thing;
use super::voyage::{HANGAR, Station, Voyage};
use super::{
    Body, Cards, Events, Fatigue, Happening, Id, Item, Loadout, Mode, Outcome, Pilot, Progress, Rig, Setup,
    SetupError, Stats, scenario, tutorial,
};
use crate::math::Rng;
use crate::rules::{Aim, CardKind, Name, Rules};

impl State {
    pub(super) fn start(setup: &Setup, rules: &Rules) -> Result<Self, SetupError> {
        setup.check(rules)?;
        let (seed, handicap) = (setup.seed_value(rules), setup.handicap(rules));
        let (mut deck, voyage) = match setup.mode {
            Mode::Skirmish => {
                let mut deck = StoredDeck::new(&setup.deck(rules)?, seed, rules);
                deck.vary_crew(rules.decks.skirmish.security, seed, rules);
                (deck, None)
            }
            Mode::Scenario => return scenario::start(setup, rules).map_err(SetupError::in_scenario),
            Mode::Tutorial => {
                let map = setup.deck(rules)?;
                (tutorial::deck(&map, seed, rules), Some(tutorial::voyage(&map, rules)))
            }
            Mode::Campaign | Mode::Endless => {
                let station = Station::opening(seed, handicap, rules);
                let voyage = Voyage::new(station, setup.mode == Mode::Endless, seed, handicap, rules);
                (StoredDeck::of_station(&station, HANGAR, rules), Some(voyage))
            }
        };
        if setup.mode != Mode::Tutorial {
            deck.hide_injector(setup.players.into(), seed, rules);
        }
        Ok(Self::aboard(deck, voyage, setup, rules))
    }

    /// The players of a valid set-up, at the entry of `deck`.
    pub(super) fn aboard(mut deck: StoredDeck, voyage: Option<Voyage>, setup: &Setup, rules: &Rules) -> Self {
        let (seed, entry) = (setup.seed_value(rules), deck.state.entry);
        let (mut rng, default_loadout) = (Rng::stream(seed, "players"), Loadout::default());
        deck.terrain.wake_lamps(entry.centre(), rules.tuning.lamps.wake_cm.tiles(), |_| {});
        let players = (0..setup.players).map(|seat| {
            let loadout = setup
                .mode
                .has_loadouts()
                .then(|| setup.loadouts.get(usize::from(seat)).unwrap_or(&default_loadout));
            (Id(seat.into()), player(&deck, seat, setup.mode, loadout, rng.fork(), rules))
        });
        let mut things: Vec<_> = players.collect();
        things.append(&mut deck.things);
        deck.things = things;
        let progress = Progress {
            seed,
            handicap: setup.handicap(rules),
            tick: 0,
            outcome: Outcome::Playing,
            ending: None,
            stats: Stats { stations: 1, ..Stats::default() },
            score: ScoreKeeper::new(setup, rules),
            alert: Alert::default(),
            deck_aim: (setup.mode == Mode::Skirmish).then_some(Aim::Clear),
            voyage: voyage.map(|voyage| Voyage { landing: entry, ..voyage }),
        };
        let status = progress.status().filter(|status| !status.is_tutorial());
        let mut events = Events::default();
        events.announce(Happening::Boarded { number: 1, kind: status.map(|status| status.station.kind) });
        Self { progress, events, deck }
    }
}

/// The tutorial's cards and a scenario's are not shuffled.
fn deal(mode: Mode, rng: &mut Rng, rules: &Rules) -> Vec<CardKind> {
    let cards = |ids: &[Name]| ids.iter().map(|id| rules.card(id)).collect::<Vec<_>>();
    if mode == Mode::Tutorial {
        return cards(&rules.tutorial.cards);
    }
    let mut cards = cards(&rules.tuning.hacking.deck);
    if mode != Mode::Scenario {
        rng.shuffle(&mut cards);
    }
    cards
}

/// With no loadout there are no traits, no skills and no equipment.
fn player(
    deck: &StoredDeck,
    seat: u8,
    mode: Mode,
    loadout: Option<&Loadout>,
    mut rng: Rng,
    rules: &Rules,
) -> Thing {
    let mut cards = deal(mode, &mut rng, rules);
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
        fatigue: Fatigue::default(),
        jobs_done: 0,
        core: None,
        host_id: Id(seat.into()),
        last_chance: None,
        firmware: loadout.map(|loadout| loadout.firmware(rules, rng.fork())).unwrap_or_default(),
        coherence: Coherence::new(rules.tuning.coherence.full, rng),
        vote: None,
        ping: None,
        chart: Arc::new(deck.terrain.squares().like(None)),
        charted_from: None,
    };
    let capacity_kj = rules.tuning.charge.capacity_kj;
    let charge_kj =
        if mode == Mode::Tutorial { rules.tutorial.charge_kj.min(capacity_kj) } else { capacity_kj };
    let (entry, rig) = (deck.state.entry, Rig::new(rules.player_droid(), charge_kj, rules));
    let pos = deck.terrain.landing_spot(entry, Id(seat.into()));
    Thing::Player(Body::at_rest(pos, deck.terrain.longest_view(entry)), rig, pilot)
}
