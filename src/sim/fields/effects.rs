//! What fields do to droids, fixtures and loose things: they bite, trip, drag and conduct.

use super::spreading::as_subject;
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Drag, FieldKind, Layer, Rules};
use crate::sim::combat::Strike;
use crate::sim::rigs::Thrust;
use crate::sim::space::{Patch, Terrain, Victim};
use crate::sim::{Blame, Body, Events, Figure, Gait, Happening, Id, Kind, LiveDeck, Outbox, Rig};

/// In tiles a tick.
const SLIDE_SPEED: Fx = ratio(3, 20);

fn blow(victim: Id, attack: u16, stun_ticks: u16, blame: Blame) -> Strike {
    Strike { victim: Victim::Thing(victim), attack, stun_ticks, blame, towards: Angle(0) }
}

/// The attack of one bite.
fn bite_of(patch: Patch, rules: &Rules) -> u16 {
    let spec = &rules[patch.kind];
    spec.attack.saturating_add(spec.drags.filter(|_| patch.is_source).map_or(0, |drag| drag.attack))
}

fn is_spared(rig: &Rig, field: FieldKind, rules: &Rules) -> bool {
    rules[field].layer == Layer::Floor && rig.output.handling.hovers()
        || rules[field].spares.contains(&rules[rig.kind].id)
}

pub(super) fn trip_droids(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let LiveDeck { things, space, .. } = deck;
    for droid in outbox.queues.wadings.drain().filter_map(|(id, ())| space.crowd.get(id)) {
        let body = *things.get::<Body>(droid.id);
        let rig: &mut Rig = things.get_mut(droid.id);
        let last_fields = space.terrain.square(body.last_pos.cell()).fields;
        for kind in space.terrain.square(droid.pos.cell()).fields.kinds() {
            if last_fields.kind(rules[kind].layer) != Some(kind) && !is_spared(rig, kind, rules) {
                slip(droid, &body, rig, kind, &mut outbox.events, rules);
            }
        }
    }
}

pub(super) fn bite_droids(deck: &LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let terrain = &deck.space.terrain;
    for &droid in deck.space.crowd.all() {
        for kind in terrain.square(droid.pos.cell()).fields.kinds() {
            let patch = terrain.patches.get(droid.pos.cell(), rules[kind].layer);
            let Some(patch) = patch.filter(|_| !is_spared(deck.things.get(droid.id), kind, rules)) else {
                continue;
            };
            match bite_of(patch, rules) {
                0 if rules[kind].drags.is_some_and(|drag| droid.mass_kg <= drag.most_kg) => {
                    outbox.events.push(droid, Happening::Dragged)
                }
                0 => {}
                attack => outbox.queues.ordered_strikes.push_back(blow(droid.id, attack, 0, patch.blame())),
            }
        }
    }
}

/// For a body that has just come on to a pool.
fn slip(droid: Figure, body: &Body, rig: &mut Rig, field: FieldKind, events: &mut Events, rules: &Rules) {
    let slips = rules[field].slips.iter().find(|slip| Some(slip.footing) == rig.output.handling.footing);
    let is_careless = rig.gait != Gait::Creep && rig.exertion.thrust.is_none();
    let Some(slip) = slips.filter(|_| is_careless) else { return };
    rig.exertion.settle();
    rig.exertion.thrust = Some(Thrust::over(body.velocity().with_length(slip.slide_cm.tiles()), SLIDE_SPEED));
    rig.stun_ticks = rig.stun_ticks.max(slip.stun_ms.map_or(0, |ms| ms.ticks()));
    events.push(droid, Happening::Slipped { field });
}

/// Only those that stand on the floor.
pub(super) fn bite_fixtures(deck: &LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let space = &deck.space;
    for (cell, patch) in space.terrain.patches.iter() {
        let attack = rules[patch.kind].attack;
        if attack > 0
            && space.terrain.square(cell).obstacle.is_some()
            && let Some(fixture) = space.furniture.fixture_at(cell)
        {
            outbox.queues.ordered_strikes.push_back(blow(fixture.id, attack, 0, patch.blame()));
        }
    }
}

/// `None` unless the body is in a field that drags, and light enough.
pub fn drag_at(body: &Figure, terrain: &Terrain, rules: &Rules) -> Option<Drag> {
    let kind = terrain.square(body.pos.cell()).fields.kind(Layer::Air)?;
    rules[kind].drags.filter(|drag| body.mass_kg <= drag.most_kg)
}

/// How far a body is dragged in one tick.
pub fn drag_on(body: &Figure, terrain: &Terrain, rules: &Rules) -> Vec2 {
    let Some(drag) = drag_at(body, terrain, rules) else { return Vec2::ZERO };
    let cell = body.pos.cell();
    let next = cell + terrain.drag(cell).unwrap_or_default();
    (next.centre() - body.pos).capped(drag.speed_cm_s.tiles_per_tick())
}

/// Wrecks and heaps go a step's worth at once.
pub(super) fn drag_loose_things(deck: &mut LiveDeck, rules: &Rules) {
    let (space, ticks) = (&mut deck.space, rules.fields.step_ms.ticks());
    if !space.terrain.patches.iter().any(|(_, patch)| patch.is_source && rules[patch.kind].drags.is_some()) {
        return;
    }
    let is_caught = |thing: &&Figure| {
        matches!(thing.kind, Kind::Wreck(_)) && space.terrain.square(thing.pos.cell()).fields.drags()
    };
    for mut thing in Vec::from_iter(space.furniture.all().iter().filter(is_caught).copied()) {
        for _ in 0..ticks {
            thing.pos += drag_on(&thing, &space.terrain, rules);
        }
        space.furniture.shift(thing.id, thing.pos);
        let body: &mut Body = deck.things.get_mut(thing.id);
        *body = Body::at_rest(thing.pos, body.heading);
    }
}

/// A shock at `cell` strikes all who stand in the pools beside it, but the droid that is `spared`.
pub fn conduct(
    cell: Cell,
    trigger: Blame,
    spared: Option<Id>,
    deck: &LiveDeck,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let terrain = &deck.space.terrain;
    let pool = terrain.pools_beside(cell, rules);
    let field_at = |cell| terrain.square(cell).fields.kind(Layer::Floor);
    let Some(&nearest) = pool.iter().min_by_key(|wet| wet.steps_to(cell)) else { return };
    outbox.events.push(as_subject(field_at(nearest).expect("it is wet"), nearest), Happening::Conducted);
    for droid in deck.space.crowd.all().iter().filter(|droid| pool.contains(&droid.pos.cell())) {
        let field = field_at(droid.pos.cell()).expect("it is wet");
        let (jolt, rig) = (rules[field].conducts.expect("it conducts"), deck.things.get::<Rig>(droid.id));
        if Some(droid.id) != spared && !is_spared(rig, field, rules) {
            let blame = trigger.passed_to(Kind::Field(field));
            outbox.queues.ordered_strikes.push_back(blow(droid.id, jolt.attack, jolt.stun_ms.ticks(), blame));
        }
    }
}
