//! The typed events of a run must have the keys that they declare, and add up to its `stats`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use crate::rules::Rules;
use crate::sim::report_tests::{paths_in, visit};
use crate::sim::{EventName, Shape, Sim, Stats};

pub struct Tally {
    shapes: BTreeMap<EventName, Shape>,
    stats: Stats,
    open_duels: u32,
}

impl Tally {
    pub fn new(rules: &Rules) -> Self {
        let shapes = EventName::ALL.iter().map(|&name| (name, name.shape(rules))).collect();
        Self { shapes, stats: Stats::default(), open_duels: 0 }
    }

    /// Call it at the start and after every tick.
    pub fn observe(&mut self, sim: &Sim) {
        for event in sim.events() {
            let (name, keys) = (event.name(), event.reading(sim.rules()).to_object());
            self.add(name, &keys, sim.rules());
            let (shape, mut seen) = (&self.shapes[&name], BTreeSet::new());
            visit(name.name(), &Value::Object(keys), shape, &mut seen);
            assert!(paths_in(name.name(), shape).iter().all(|path| seen.contains(path)), "{event:?}");
        }
        assert_eq!(self.stats, sim.stats(), "in tick {}", sim.tick());
    }

    /// As docs/events.md says that each figure is made up.
    fn add(&mut self, name: EventName, keys: &Map<String, Value>, rules: &Rules) {
        let stats = &mut self.stats;
        let is = |key: &str, word: &str| u32::from(keys[key] == word);
        let is_player = || u32::from(keys["id"].as_u64().is_some_and(|id| id < 4));
        match name {
            EventName::Destroyed if keys["crew"] == true => stats.kills += is("instigator", "player"),
            EventName::HostTaken => stats.hosts_taken += 1,
            // A scenario may start at a later station.
            EventName::Arrived => stats.stations = keys["station"].as_u64().unwrap() as u32,
            EventName::Fired => stats.shots_fired += is_player(),
            EventName::Damaged => stats.damage_taken += is_player() * keys["amount"].as_u64().unwrap() as u32,
            EventName::FixtureDestroyed => stats.fixtures_destroyed += is("instigator", "player"),
            EventName::WallDestroyed => {
                stats.walls_broken += is("instigator", "player");
                stats.walls_bombed += u32::from(rules.card_named(keys["cause"].as_str().unwrap()).is_some());
            }
            EventName::Alarm => stats.alarms += 1,
            EventName::Recruited => stats.recruits += 1,
            EventName::FirmwareActed => stats.recruits -= is("firmware", "understudy"),
            EventName::DuelOpened => self.open_duels += 1,
            EventName::DuelEnded => {
                self.open_duels = self.open_duels.checked_sub(1).expect("a duel ends once");
                stats.duels_won += u32::from(keys["won"] == true);
                stats.duels_lost += is("result", "lost");
            }
            EventName::CardUsed => stats.cards_used += 1,
            EventName::Fooled => stats.droids_fooled += 1,
            EventName::ObjectiveMet => stats.objectives_met += 1,
            EventName::PickedUp => stats.pickups += 1,
            EventName::Unlocked => stats.locks_forced += is("how", "force"),
            _ => {}
        }
    }
}
