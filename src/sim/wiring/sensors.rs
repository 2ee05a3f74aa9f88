//! Cameras, beams and plates, and what trips each.

use super::devices;
use crate::math::{Angle, Fx, Ray, Vec2, ratio};
use crate::rules::{Rules, Sensor};
use crate::sim::crew::Mind;
use crate::sim::space::{Presence, Terrain, Through};
use crate::sim::{Body, Events, Figure, Footprint, Happening, Id, Kind, LiveDeck, Pilot, Rig, Space};
use crate::work::{self, Task};

/// No drive takes the narrowest body across a beam in less.
const TICKS_PER_LOOK: u32 = 2;
const HALF_A_TILE: Fx = ratio(1, 2);
const BEAM_HALF_WIDTH: Fx = ratio(1, 20);

pub fn sensor_of(kind: Kind, rules: &Rules) -> Option<Sensor> {
    if let Kind::Fixture(kind) = kind { rules[kind].trigger } else { None }
}

/// It starts at the wall behind its tile.
fn beam_ray(body: &Body, range: Fx, terrain: &Terrain) -> Ray {
    let direction = Vec2::unit(body.heading);
    let length = terrain.clear_length(&Ray { origin: body.pos, direction, length: range }, Through::Glass);
    Ray { origin: body.pos - direction * ratio(9, 20), direction, length: length + ratio(2, 5) }
}

pub fn beam_of(body: &Body, range: Fx, terrain: &Terrain) -> Footprint {
    let ray = beam_ray(body, range, terrain);
    Footprint::Lane { from: ray.origin, to: ray.at(ray.length), half_width: BEAM_HALF_WIDTH }
}

/// Marks the tiles on which this trigger would be tripped by anyone, so that the crew go round them.
pub fn rig_tiles(body: &Body, sensor: Option<Sensor>, terrain: &mut Terrain) {
    match sensor {
        Some(Sensor::Plate { .. }) => terrain.rig(body.pos.cell()),
        Some(Sensor::Beam { range_cm }) => {
            for (cell, _) in beam_ray(body, range_cm.tiles(), terrain).cells() {
                terrain.rig(cell);
            }
        }
        Some(Sensor::Camera { .. }) | None => {}
    }
}

pub(super) fn watch(deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    if !deck.state.ticks_aboard.is_multiple_of(TICKS_PER_LOOK) {
        return;
    }
    let Space { sides, crowd, terrain, .. } = &mut deck.space;
    // Only these can trip a plate or a beam, and mostly there are none.
    sides.treaders.clear();
    sides.treaders.extend(crowd.all().iter().filter(|droid| terrain.square(droid.pos.cell()).is_rigged));
    let is_exposed = |one: &Presence| one.giveaway.is_some() && !one.is_hidden;
    if sides.treaders.is_empty() && sides.hunters.is_empty() && !sides.intruders.iter().any(is_exposed) {
        return;
    }
    work::count(Task::Scan, deck.state.wiring.wires.len() * (1 + sides.treaders.len()));
    for place in 0..deck.state.wiring.wires.len() {
        let (wiring, space) = (&deck.state.wiring, &deck.space);
        let wire = &wiring.wires[place];
        if !wire.is_cut
            && let Some(trigger) = space.furniture.get(wire.trigger)
            && let Some(sensor) = sensor_of(trigger.kind, rules)
            && let Some(tripper) = tripped_by(trigger, sensor, deck, rules)
            && !wiring.runs.contains_key(&wire.device)
            && !wiring.is_taken(wire.device, space)
            && let Some(device) = space.furniture.get(wire.device)
            && let Some(run) = devices::answer_to_a_sensor(device, tripper, deck, rules)
        {
            events.push(trigger, Happening::Tripped { by: tripper.id });
            devices::start(device, run, deck, events);
        }
    }
}

/// Of several, the one with the lowest id.
fn tripped_by(trigger: Figure, sensor: Sensor, deck: &LiveDeck, rules: &Rules) -> Option<Figure> {
    let (space, terrain) = (&deck.space, &deck.space.terrain);
    let first_near = |reach: Fx, trips: &dyn Fn(&Figure) -> bool| {
        let mut near =
            space.sides.treaders.iter().filter(|droid| droid.pos.is_within(reach + Fx::ONE, trigger.pos));
        near.find(|droid| trips(droid) && !is_an_insider(droid.id, deck, rules)).copied()
    };
    let is_dashing = |rig: &Rig| rig.exertion.thrust.is_some_and(|thrust| thrust.dash_to.is_some());
    match sensor {
        Sensor::Plate { least_kg } => first_near(HALF_A_TILE, &|droid| {
            droid.pos.cell() == trigger.pos.cell()
                && droid.mass_kg >= least_kg
                && !deck.things.get::<Rig>(droid.id).output.handling.hovers()
        }),
        Sensor::Beam { range_cm } => first_near(range_cm.tiles(), &|droid| {
            let ray = beam_ray(deck.things.get(trigger.id), range_cm.tiles(), terrain);
            let (from, to) = (ray.origin, ray.at(ray.length));
            Footprint::Lane { from, to, half_width: BEAM_HALF_WIDTH }.covers(droid.pos, droid.radius)
                && !is_dashing(deck.things.get(droid.id))
                && !terrain.is_obscured(from, to)
        }),
        Sensor::Camera { range_cm, half_angle_deg } => {
            let sees = |pos: Vec2, is_lit: bool| {
                let range = if is_lit { range_cm } else { range_cm.min(rules.tuning.threat.dark_sight_cm) };
                let bearing = || deck.things.get::<Body>(trigger.id).bearing_of(pos);
                trigger.pos.is_within(range.tiles(), pos)
                    && Angle(0).is_within(half_angle_deg.angle(), bearing())
                    && terrain.has_sight(trigger.pos, pos)
                    && !terrain.is_obscured(trigger.pos, pos)
            };
            let mut exposed =
                space.sides.intruders.iter().filter(|one| one.giveaway.is_some() && !one.is_hidden);
            let seen = exposed
                .find(|one| sees(one.figure.pos, one.is_lit) && !is_an_insider(one.figure.id, deck, rules));
            let hunter = || {
                space.sides.hunters.iter().find(|hunter| {
                    hunts_an_insider(hunter.id, deck, rules)
                        && sees(hunter.pos, terrain.square(hunter.pos.cell()).is_lit())
                })
            };
            space.crowd.get(seen.map(|one| &one.figure).or_else(hunter)?.id)
        }
    }
}

/// Whether it is a player whose firmware has the sensors on its side.
fn is_an_insider(id: Id, deck: &LiveDeck, rules: &Rules) -> bool {
    id.is_player() && deck.things.get::<Pilot>(id).firmware.turns_sensors(rules)
}

fn hunts_an_insider(hunter: Id, deck: &LiveDeck, rules: &Rules) -> bool {
    let target = deck.things.find::<Mind>(hunter).and_then(|mind| mind.target);
    target.is_some_and(|target| is_an_insider(target, deck, rules))
}
