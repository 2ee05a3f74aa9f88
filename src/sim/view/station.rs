//! What a player senses of fields and wired machines.

use super::{Observer, View, Warning};
use crate::deck::{Tile, Zone};
use crate::math::{Cell, Vec2, ratio};
use crate::rules::{Device, DeviceWork, FixtureKind, PieceKind, Rules, Sensor};
use crate::sim::space::Through;
use crate::sim::{Footprint, Id, Kind, Patch, Wire, wiring};

/// A set piece is noticed from this many tiles off its floor, a door or a window.
const PIECE_NOTICE_TILES: i32 = 3;

/// One line of the menu that hacked terminals give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Remote {
    pub id: Id,
    pub kind: FixtureKind,
    pub pos: Vec2,
    /// Zero if it can be set off now.
    pub ready_in_ticks: u16,
}

impl Remote {
    pub fn device<'r>(&self, rules: &'r Rules) -> &'r Device {
        rules[self.kind].device.as_ref().expect("a wire ends at a device")
    }

    pub fn is_winding_up(&self, rules: &Rules) -> bool {
        self.ready_in_ticks > self.device(rules).rest_ms.ticks()
    }
}

impl View {
    pub fn remote(&self, id: Id) -> Option<&Remote> {
        self.devices.iter().find(|remote| remote.id == id)
    }

    pub fn wire(&self, id: Id) -> Option<&Wire> {
        self.wires.iter().find(|wire| wire.id == id)
    }

    /// Whether the player knows of a live wire from this trigger.
    pub fn is_wired(&self, trigger: Id) -> bool {
        self.wires.iter().any(|wire| wire.trigger == trigger && !wire.is_cut)
    }

    pub fn sees_a_wreck_at(&self, pos: Vec2) -> bool {
        self.contacts.iter().any(|wreck| matches!(wreck.kind, Kind::Wreck(_)) && wreck.body.pos == pos)
    }
}

impl Observer<'_> {
    pub(super) fn piece(&self) -> Option<PieceKind> {
        let (terrain, here) = (&self.space.terrain, self.me.pos.cell());
        let near = here.around(PIECE_NOTICE_TILES).filter(|&cell| self.pilot.chart.contains(cell));
        let shown = near.filter_map(|cell| {
            let square = terrain.square(cell);
            let Zone::Piece(kind, _) = square.zone else { return None };
            let is_opening = !matches!(square.tile, Tile::Wall | Tile::Hull | Tile::Void);
            (is_opening && terrain.has_sight(self.me.pos, cell.centre()))
                .then_some((cell.steps_to(here), kind))
        });
        shown.min_by_key(|&(steps, _)| steps).map(|(_, kind)| kind)
    }

    /// Whether optics or LIDAR show this tile. Smoke shows its near edge, and hides what lies behind that.
    fn senses_tile(&self, cell: Cell) -> bool {
        let (senses, terrain, eye, at) =
            (&self.rig.output.senses, &self.space.terrain, self.me.pos, cell.centre());
        let shows = |range, through| eye.is_within(range, at) && terrain.has_line(eye, at, through);
        let near_side = || at + (eye - at).capped(ratio(3, 4));
        (shows(senses.optical_range(terrain.square(cell).is_lit(), self.rules), Through::Glass)
            || shows(senses.shape_range(self.rules), Through::Air))
            && !self.space.is_hidden_from(senses, eye, near_side())
    }

    pub(super) fn fields(&self) -> Vec<(Cell, Patch)> {
        let range = self.rig.output.senses.sight(self.rules).ceil().to_num();
        let near = self.space.terrain.patches.near(self.me.pos.cell(), range);
        // Even a blind body feels what it stands in.
        near.filter(|&(cell, _)| cell == self.me.pos.cell() || self.senses_tile(cell)).collect()
    }

    /// All of a wire is known once any of it has been charted, as a person would follow it with their eye.
    pub(super) fn wires(&self) -> Vec<Wire> {
        let is_charted = |cell: Cell| self.pilot.chart[cell].is_some();
        let wires = self.deck.state.wiring.wires.iter();
        let known =
            wires.filter(|wire| wire.is_taken(self.space) || wire.exposed(self.space).any(is_charted));
        known.map(|wire| Wire { is_cut: !wire.is_live(self.space), ..wire.clone() }).collect()
    }

    /// The beams of live wires, of which the emitter or the middle shows.
    pub(super) fn beams(&self, is_contact: impl Fn(Id) -> bool) -> Vec<(Id, Footprint)> {
        let mut beams = Vec::from_iter(self.deck.state.wiring.wires.iter().filter_map(|wire| {
            let trigger = self.space.furniture.get(wire.trigger)?;
            let Sensor::Beam { range_cm } = wiring::sensor_of(trigger.kind, self.rules)? else { return None };
            let beam = wiring::beam_of(self.part(trigger.id)?, range_cm.tiles(), &self.space.terrain);
            let Footprint::Lane { from, to, .. } = beam else { return None };
            let is_seen = is_contact(trigger.id) || self.sees_flash_at(from + (to - from) * ratio(1, 2));
            (is_seen && self.is_armed(trigger.id)).then_some((trigger.id, beam))
        }));
        beams.sort_by_key(|&(id, _)| id);
        beams.dedup();
        beams
    }

    /// Whether tripping this sensor would set anything off.
    pub(super) fn is_armed(&self, sensor: Id) -> bool {
        let wiring = &self.deck.state.wiring;
        let mut wires = wiring.wires.iter().filter(|wire| wire.trigger == sensor);
        wires.any(|wire| wire.is_live(self.space) && !wiring.is_taken(wire.device, self.space))
    }

    /// In `Id` order.
    pub(super) fn devices(&self) -> Vec<Remote> {
        let wiring = &self.deck.state.wiring;
        let mut devices =
            Vec::from_iter(wiring.wires.iter().filter(|wire| wire.is_taken(self.space)).filter_map(|wire| {
                let device = self.space.furniture.get(wire.device)?;
                let Kind::Fixture(kind) = device.kind else { return None };
                let rest_ticks = self.rules[kind].device.as_ref()?.rest_ms.ticks();
                let ready_in_ticks = wiring.runs.get(&device.id).map_or(0, |run| {
                    run.ticks_left.saturating_add(if run.footprint.is_some() { rest_ticks } else { 0 })
                });
                Some(Remote { id: device.id, kind, pos: device.pos, ready_in_ticks })
            }));
        devices.sort_by_key(|device| device.id);
        devices.dedup();
        devices
    }

    pub(super) fn device_warnings(&self) -> impl Iterator<Item = Warning> {
        self.deck.state.wiring.runs.iter().filter_map(|(&source, run)| {
            let (footprint, device) = (run.footprint?, self.space.furniture.get(source)?);
            let spec = wiring::device_of(device.kind, self.rules)?;
            let is_on_me = match spec.work {
                DeviceWork::Arc => self.would_be_shocked_from(device.pos),
                _ => self.is_in_the_way_of(footprint),
            };
            let (is_attack, ticks) = (wiring::is_dangerous(&spec.work, self.rules), spec.wind_up_ms.ticks());
            // A guardian gives longer warning than a sensor does.
            let ticks = ticks.max(run.ticks_left);
            Some(Warning { source, footprint, is_attack, is_on_me, ticks, ticks_left: run.ticks_left })
        })
    }

    pub(super) fn would_be_shocked_from(&self, source: Vec2) -> bool {
        let (terrain, here) = (&self.space.terrain, self.me.pos.cell());
        !terrain.square(here).fields.is_clear()
            && !self.rig.output.handling.hovers()
            && terrain.pools_beside(source.cell(), self.rules).contains(&here)
    }
}
