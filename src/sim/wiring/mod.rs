//! Wired machines: a trigger, a wire that can be cut, and a device.
//!
//! A wire leads only from a trigger to a device, no fixture is both, and a device rests after its work. So a chain ends.

mod devices;
mod sensors;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::devices::{Run, actuate, answer_to_a_sensor, check_actuation, device_of, is_dangerous, start};
pub use self::sensors::{beam_of, rig_tiles, sensor_of};
use super::{
    Blame, Events, Figure, Happening, Id, Kind, LiveDeck, Outbox, Sink, Space, WorldPart, fields, fixtures,
};
use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2};
use crate::rules::Rules;
use crate::work::{self, Task};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wire {
    /// It is numbered as a thing is, so that a command can name it.
    pub id: Id,
    pub trigger: Id,
    pub device: Id,
    /// From the trigger's tile to the device's.
    pub path: Arc<[Cell]>,
    pub is_cut: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wiring {
    /// In `Id` order.
    pub wires: Vec<Wire>,
    /// The devices that are winding up or resting.
    pub runs: BTreeMap<Id, Run>,
}

impl Wire {
    /// Whether it is whole, and so are both its ends.
    pub fn is_live(&self, space: &Space) -> bool {
        !self.is_cut
            && space.furniture.get(self.trigger).is_some()
            && space.furniture.get(self.device).is_some()
    }

    /// Whether it comes from a terminal that has been hacked.
    pub fn is_taken(&self, space: &Space) -> bool {
        space.furniture.spent.contains(&self.trigger) && self.is_live(space)
    }

    /// Its tiles that lie in the open.
    pub fn exposed<'a>(&'a self, space: &'a Space) -> impl Iterator<Item = Cell> + 'a {
        work::count(Task::Scan, 2 * self.path.len());
        self.path.iter().copied().filter(|&cell| space.terrain.square(cell).tile == Tile::Floor)
    }
}

impl Wiring {
    pub fn has_wires_from(&self, trigger: Id, space: &Space) -> bool {
        self.wires.iter().any(|wire| wire.trigger == trigger && wire.is_live(space))
    }

    /// Whether a hacked terminal commands this device.
    pub fn is_taken(&self, device: Id, space: &Space) -> bool {
        self.wires.iter().any(|wire| wire.device == device && wire.is_taken(space))
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        for wire in &self.wires {
            sink.id(wire.id)
                .put("trigger", wire.trigger.0)
                .put("device", wire.device.0)
                .put("cut", wire.is_cut);
            sink.file(WorldPart::Map, "wire", 1);
        }
        for (&id, run) in &self.runs {
            sink.id(id).put("winding_up", run.footprint.is_some()).put("ticks_left", run.ticks_left);
            sink.file(WorldPart::Things, "device", 1);
        }
    }
}

/// It runs before the tick's strikes land.
pub(super) fn advance(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    if deck.state.wiring.wires.is_empty() {
        return;
    }
    devices::advance(deck, outbox, rules);
    sensors::watch(deck, &mut outbox.events, rules);
}

/// Blasts and fields cut the wires that they reach. It runs after the strikes have landed.
pub(super) fn burn_wires(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    for (_, (centre, radius)) in outbox.queues.blasts.drain() {
        let is_reached = |cell: Cell, space: &Space| {
            cell.centre().is_within(radius / 2, centre) && space.terrain.has_sight(centre, cell.centre())
        };
        cut_where(is_reached, deck, &mut outbox.events);
    }
    let is_step = deck.state.ticks_aboard.is_multiple_of(rules.fields.step_ms.ticks().into());
    if is_step && !deck.space.terrain.patches.is_empty() {
        let burns = |cell, space: &Space| {
            space.terrain.square(cell).fields.kinds().any(|kind| rules[kind].cuts_wires)
        };
        cut_where(burns, deck, &mut outbox.events);
    }
}

fn cut_where(is_reached: impl Fn(Cell, &Space) -> bool, deck: &mut LiveDeck, events: &mut Events) {
    let space = &deck.space;
    for wire in deck.state.wiring.wires.iter_mut().filter(|wire| !wire.is_cut) {
        // The ends are inside their machines, or a burner would cut its own wire.
        let ends = (wire.path[0], wire.path[wire.path.len() - 1]);
        let is_clear_of_ends = |cell: &Cell| *cell != ends.0 && cell.steps_to(ends.1) > 2;
        let place = wire.exposed(space).filter(is_clear_of_ends).find(|&cell| is_reached(cell, space));
        if let Some(cell) = place {
            wire.is_cut = true;
            events.push(as_subject(wire.id, cell.centre()), Happening::WireCut);
        }
    }
}

fn as_subject(wire: Id, at: Vec2) -> Figure {
    Figure::fixed(wire, Kind::Wire, at, Fx::ZERO)
}

/// A wire that is cut in a pool shocks it.
pub fn cut_by_hand(me: Figure, id: Id, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let wire = deck.state.wiring.wires.iter_mut().find(|wire| wire.id == id).expect("it is in reach");
    wire.is_cut = true;
    let place = wire.exposed(&deck.space).min_by_key(|cell| (cell.centre() - me.pos).length_squared());
    let place = place.expect("it is in reach");
    outbox.events.push(as_subject(id, place.centre()), Happening::WireCut);
    if !deck.space.terrain.square(place).fields.is_clear() {
        fields::conduct(place, Blame::on_player(me), None, deck, outbox, rules);
    }
}

/// From now on, whatever is wired to it answers to the players.
pub fn hack_terminal(terminal: Id, deck: &mut LiveDeck, events: &mut Events) {
    fixtures::spend(terminal, deck);
    if deck.state.wiring.has_wires_from(terminal, &deck.space) {
        events.push(deck.space.furniture.get(terminal).expect("it is in reach"), Happening::TerminalHacked);
    }
}
