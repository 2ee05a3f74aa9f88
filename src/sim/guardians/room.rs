//! What a guardian's room does in a phase: it lays fields, works its devices, and strikes where each player stands.

use super::Fight;
use crate::math::{Cell, Vec2, ratio};
use crate::rules::{DeviceWork, PhaseSpec, Pool, Rules};
use crate::sim::eruptions::{self, Erupts};
use crate::sim::space::Through;
use crate::sim::{Events, Figure, Footprint, Id, Kind, LiveDeck, Rig, wiring};

fn cells_of(pool: &Pool, fight: Fight) -> impl Iterator<Item = Cell> + use<> {
    pool.cells().map(move |cell| fight.origin + cell)
}

/// A lane along the longer side of the pool's rectangle.
fn footprint_of(pool: &Pool, fight: Fight) -> Footprint {
    let first = (fight.origin + pool.from.cell()).corner();
    let size = (pool.to.cell() - pool.from.cell() + Cell::new(1, 1)).corner();
    let half = size * ratio(1, 2);
    let (start, end, half_width) = if size.x >= size.y {
        (Vec2 { x: first.x, y: first.y + half.y }, Vec2 { x: first.x + size.x, y: first.y + half.y }, half.y)
    } else {
        (Vec2 { x: first.x + half.x, y: first.y }, Vec2 { x: first.x + half.x, y: first.y + size.y }, half.x)
    };
    Footprint::Lane { from: start, to: end, half_width }
}

pub(super) fn lay_fields(fight: Fight, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let Some(phase) = fight.phase_spec(rules) else { return };
    for pool in &phase.lays {
        let outcome =
            Erupts::Pool { field: rules.field(&pool.field), cells: cells_of(pool, fight).collect() };
        eruptions::begin(footprint_of(pool, fight), phase.warning_ms, outcome, deck, events);
    }
}

/// Takes away what the present phase has laid, and what it was about to do.
pub(super) fn calm(fight: Fight, deck: &mut LiveDeck, rules: &Rules) {
    let Some(phase) = fight.phase_spec(rules) else { return };
    deck.state.eruptions.clear();
    let terrain = &mut deck.space.terrain;
    for pool in &phase.lays {
        let field = rules.field(&pool.field);
        for cell in cells_of(pool, fight) {
            if terrain.square(cell).fields.kind(rules[field].layer) == Some(field) {
                terrain.set_patch(cell, rules[field].layer, None, rules);
            }
        }
    }
}

/// Calls off the blows that this guardian has called down.
pub(super) fn hold_fire(guardian: Id, deck: &mut LiveDeck) {
    deck.state.eruptions.retain(|eruption| eruption.source() != guardian);
}

pub(super) fn work(
    fight: Fight,
    guardian: Figure,
    targets: &[Figure],
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    let Some(phase) = fight.phase_spec(rules) else { return };
    let barrage = &phase.barrage;
    if fight.working_ticks.is_multiple_of(barrage.every_ms.ticks().into()) {
        for target in targets {
            let blow = Erupts::Blow {
                by: guardian.id,
                cause: guardian.kind,
                attack: barrage.attack,
                stun_ticks: barrage.stun_ms.ticks(),
                spill: barrage.spill.as_ref().map(|spill| (rules.field(&spill.field), spill.reach)),
            };
            let footprint = Footprint::Disc { centre: target.pos, radius: barrage.radius_cm.tiles() };
            eruptions::begin(footprint, phase.warning_ms, blow, deck, events);
        }
    }
    // Half a turn out of step with the barrage, so that both do not come at once.
    let turn = u32::from(phase.works_ms.ticks());
    if fight.working_ticks % turn == turn / 2 {
        work_a_device(fight, phase, guardian, targets, deck, events, rules);
    }
}

/// The nearest that would catch a player and not the guardian. One whose wire is cut or taken is lost to it.
fn work_a_device(
    fight: Fight,
    phase: &PhaseSpec,
    guardian: Figure,
    targets: &[Figure],
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    let (machines, space) = (&deck.state.wiring, &deck.space);
    let is_its_own = |device: &Figure| {
        fight.is_in_the_room(device.pos.cell(), rules)
            && matches!(device.kind, Kind::Fixture(kind) if phase.works.contains(&rules[kind].id))
            && !machines.is_taken(device.id, space)
            && !machines.runs.contains_key(&device.id)
    };
    let live = machines.wires.iter().filter(|wire| wire.is_live(space));
    let devices = live.filter_map(|wire| space.furniture.get(wire.device)).filter(is_its_own);
    let aimed = devices.filter_map(|device| {
        let catches = |footprint, droid: &Figure| would_catch(device, footprint, droid, deck, rules);
        targets.iter().find_map(|target| {
            let run = wiring::answer_to_a_sensor(device, *target, deck, rules)?;
            let suits = catches(run.footprint?, target) && !catches(run.footprint?, &guardian);
            suits.then_some((device, run, (target.pos - device.pos).length_squared()))
        })
    });
    if let Some((device, mut run, _)) = aimed.min_by_key(|&(.., distance)| distance) {
        run.ticks_left = run.ticks_left.max(phase.warning_ms.ticks());
        wiring::start(device, run, deck, events);
    }
}

fn would_catch(device: Figure, footprint: Footprint, droid: &Figure, deck: &LiveDeck, rules: &Rules) -> bool {
    let is_under = || deck.space.is_under(footprint, droid, Through::Air);
    match wiring::device_of(device.kind, rules).map(|spec| &spec.work) {
        Some(DeviceWork::Arc) => {
            !deck.things.get::<Rig>(droid.id).output.handling.hovers()
                && deck.space.terrain.pools_beside(device.pos.cell(), rules).contains(&droid.pos.cell())
        }
        Some(DeviceWork::Pour(spill)) => {
            let spared = &rules[rules.field(&spill.field)].spares;
            !spared.iter().any(|id| **id == *droid.kind.id(rules)) && is_under()
        }
        _ => is_under(),
    }
}
