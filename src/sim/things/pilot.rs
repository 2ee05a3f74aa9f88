//! What a player has besides a body. All of it travels from host to host.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{Area, Rules};
use crate::sim::coherence::Coherence;
use crate::sim::combat::Lock;
use crate::sim::duel::{Duel, Fatigue};
use crate::sim::senses::ChartSource;
use crate::sim::voyage::Vote;
use crate::sim::{Body, Cards, Chart, Chore, Firmware, Giveaway, Id, Item, Ping, Rig, Sink, WorldPart};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pilot {
    pub lock: Option<Lock>,
    pub chore: Option<Chore>,
    pub firmware: Firmware,
    pub cargo: Vec<Item>,
    pub cards: Cards,
    pub duel: Option<Duel>,
    pub fatigue: Fatigue,
    /// How many cards they have upgraded or removed on this station.
    pub jobs_done: u8,
    /// The player's own body, while it is inside a host. It holds the host's brain meanwhile.
    pub core: Option<Rig>,
    /// The id that the last host had before it was taken. Only events read it.
    pub host_id: Id,
    pub last_chance: Option<LastChance>,
    pub coherence: Coherence,
    pub vote: Option<Vote>,
    pub ping: Option<Ping>,
    /// Shared with views, and copied only if one is still held when it changes.
    pub chart: Arc<Chart>,
    pub charted_from: Option<ChartSource>,
}

/// The static that follows being thrown from a host, in which the crew lose the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastChance {
    /// It does not run out during a duel.
    pub ticks_left: u16,
    /// That of the body that was lost.
    pub class: u8,
}

impl Pilot {
    /// The class that a hack counts as coming from.
    pub fn hacking_class(&self, rig: &Rig) -> u8 {
        self.last_chance.map_or(rig.output.class, |chance| chance.class)
    }

    /// Cards that rest keep their room, as do those that are spent in an open duel.
    pub fn has_room_for_a_card(&self, rules: &Rules) -> bool {
        let spent =
            self.duel.as_ref().filter(|_| rules.open_duels().is_some()).map_or(0, |duel| duel.spent.len());
        self.cards.0.len() + self.fatigue.resting.len() + spent < usize::from(rules.tuning.hacking.most_cards)
    }

    /// Whether nothing can see this player.
    pub fn is_hidden(&self, body: &Body, rig: &Rig, is_lit: bool, rules: &Rules) -> bool {
        self.last_chance.is_some() || self.duel.is_none() && rig.is_lurking(body.is_moving(), is_lit, rules)
    }

    /// Why the crew would not take this player for one of their own; `None` while the cover holds.
    pub fn giveaway(&self, rig: &Rig, area: Area, rules: &Rules) -> Option<Giveaway> {
        if self.core.is_none() {
            Some(Giveaway::Bare)
        } else if rig.output.spoofer.is_none() {
            Some(Giveaway::NoSpoofer)
        } else if self.duel.is_some() || self.chore.is_some_and(Chore::is_suspicious) {
            Some(Giveaway::Hacking)
        } else if let Some((giveaway, _)) = rig.slip {
            Some(giveaway)
        } else if !rules[rig.kind].cover.contains(&area) {
            Some(Giveaway::Trespass)
        } else {
            None
        }
    }

    /// Edition 1 hashes these five features in one record. New state gets a record of its own.
    pub(super) fn project(&self, id: Id, sink: &mut impl Sink) {
        sink.id(id).other("lock", self.lock.map(|lock| lock.target));
        sink.put("coherence", self.coherence.parts);
        sink.put("chore_ticks", self.chore.map_or(0, |chore| chore.ticks_done));
        self.firmware.project(sink);
        if let Some(duel) = &self.duel {
            duel.project(sink);
        }
        sink.file(WorldPart::Minds, "player", 1);
        if let Some(duel) = &self.duel {
            duel.project_open(id, sink);
        }
        if self.fatigue != Fatigue::default() || self.jobs_done > 0 {
            self.fatigue.project(sink.id(id).put("jobs_done", self.jobs_done));
            sink.file(WorldPart::Minds, "fatigue", 1);
        }
        self.firmware.project_pieces(id, sink);
        if let Some(LastChance { ticks_left, class }) = self.last_chance {
            sink.id(id).put("ticks_left", ticks_left).put("class", class).file(WorldPart::Minds, "static", 1);
        }
    }
}
