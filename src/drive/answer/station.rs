//! The fields, wires, beams, hacked machines and set piece that the player perceives. A list that is empty is left out.

use serde::Serialize;

use super::{Detail, Place};
use crate::drive::aliases::Aliases;
use crate::math::Cell;
use crate::rules::Name;
use crate::sim::{Footprint, Id, View};
use crate::story::DeviceReach;
use crate::story::station_words::{device_words, field_words};

#[derive(Serialize)]
pub struct Station {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<Field>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wires: Vec<Wire>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    beams: Vec<Beam>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    devices: Vec<Device>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<Piece>,
}

#[derive(Serialize)]
struct Field {
    kind: Name,
    tiles: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

#[derive(Serialize)]
struct Wire {
    id: Id,
    /// Each end is `None` unless it is in sight or on the menu.
    trigger: Option<Id>,
    device: Option<Id>,
    live: bool,
    tiles: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct Beam {
    id: Option<Id>,
    from: Place,
    to: Place,
}

#[derive(Serialize)]
struct Device {
    id: Id,
    kind: Name,
    #[serde(flatten)]
    place: Place,
    ready_in_ticks: u16,
    in_reach: Vec<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

#[derive(Serialize)]
struct Piece {
    kind: Name,
    about: Name,
}

fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}

impl Station {
    pub fn of(view: &View, aliases: &Aliases, detail: Detail) -> Self {
        let rules = &view.rules;
        let known = |id: Id| (view.contact(id).is_some() || view.remote(id).is_some()).then_some(id);
        let fields = rules.field_kinds().filter_map(|kind| {
            let patches = view.fields.iter().filter(|(_, patch)| patch.kind == kind);
            let tiles = Vec::from_iter(patches.map(|&(cell, _)| pair(cell)));
            let about = || detail.only_in_full(|| field_words(kind, rules));
            (!tiles.is_empty()).then(|| Field { kind: rules[kind].id.clone(), tiles, about: about() })
        });
        let wires = view.wires.iter().map(|wire| Wire {
            id: wire.id,
            trigger: known(wire.trigger),
            device: known(wire.device),
            live: !wire.is_cut,
            tiles: wire.path.iter().copied().map(pair).collect(),
        });
        let beams = view.beams.iter().filter_map(|&(id, footprint)| {
            let Footprint::Lane { from, to, .. } = footprint else { return None };
            Some(Beam { id: known(id), from: Place::of(from, view), to: Place::of(to, view) })
        });
        let devices = view.devices.iter().map(|remote| {
            let crew = DeviceReach::of(remote, view).crew(view);
            let mut in_reach = Vec::from_iter(crew.iter().map(|droid| aliases.shown(droid.id)));
            in_reach.sort();
            Device {
                id: remote.id,
                kind: rules[remote.kind].id.clone(),
                place: Place::of(remote.pos, view),
                ready_in_ticks: remote.ready_in_ticks,
                in_reach,
                about: detail.only_in_full(|| device_words(remote.kind, true, rules)).flatten(),
            }
        });
        Self {
            fields: fields.collect(),
            wires: wires.collect(),
            beams: beams.collect(),
            devices: devices.collect(),
            piece: view
                .piece
                .map(|kind| Piece { kind: rules[kind].id.clone(), about: rules[kind].note.clone() }),
        }
    }
}
