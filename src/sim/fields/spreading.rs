//! How patches come, spread, meet and end.
//!
//! A patch passes on its own time and a lower level, so a spill is bounded in both. Only fuel and `leaves` start
//! afresh: fuel is used up, and validation lets no field lead back to itself.

use crate::math::{Angle, Cell, Fx};
use crate::rules::{FieldKind, Layer, Rules, Spill};
use crate::sim::combat::Strike;
use crate::sim::space::{Patch, Terrain, Victim};
use crate::sim::{Blame, Events, Figure, Happening, Id, Kind, LiveDeck, Outbox, Side, Space, Square};

/// A spill, with its place and whose doing it is.
#[derive(Clone, Copy)]
pub struct Spillage {
    cell: Cell,
    patch: Patch,
}

impl Spillage {
    pub fn new(spill: &Spill, cell: Cell, blame: Blame, rules: &Rules) -> Self {
        Self::of(rules.field(&spill.field), spill.reach, cell, blame, rules)
    }

    pub fn of(field: FieldKind, reach: u8, cell: Cell, blame: Blame, rules: &Rules) -> Self {
        let patch = Patch::fresh(field, reach, blame.instigator, blame.side, rules);
        Self { cell, patch: Patch { is_source: true, ..patch } }
    }
}

impl Patch {
    pub fn fresh(kind: FieldKind, reach: u8, instigator: Id, side: Side, rules: &Rules) -> Self {
        Self {
            kind,
            level: reach + 1,
            steps_left: Some(Self::steps_in_all(kind, rules)),
            is_source: false,
            instigator,
            side,
        }
    }

    /// How many steps a fresh one lasts.
    pub fn steps_in_all(kind: FieldKind, rules: &Rules) -> u16 {
        rules[kind].lasts_s.ticks().div_ceil(rules.fields.step_ms.ticks().into()) as u16
    }

    pub(super) fn blame(self) -> Blame {
        Blame { instigator: self.instigator, side: self.side, cause: Kind::Field(self.kind), weapon: None }
    }
}

/// A field on a tile, as the subject of an event.
pub(super) fn as_subject(kind: FieldKind, cell: Cell) -> Figure {
    Figure::fixed(Id::NOBODY, Kind::Field(kind), cell.centre(), Fx::ZERO)
}

pub fn spill(Spillage { cell, patch }: Spillage, space: &mut Space, events: &mut Events, rules: &Rules) {
    let mut flow = Flow::new(&mut space.terrain, events, rules);
    if flow.enter(cell, patch) {
        events.push(as_subject(patch.kind, cell), Happening::Spilled { field: patch.kind });
    }
}

/// Lays standing patches, wherever nothing keeps them out.
pub fn lay(field: FieldKind, cells: &[Cell], space: &mut Space, events: &mut Events, rules: &Rules) {
    let mut flow = Flow::new(&mut space.terrain, events, rules);
    let mut laid = Vec::new();
    for &cell in cells {
        // It takes the place of a passing patch of its kind, whose time it would otherwise keep.
        if flow.terrain.square(cell).fields.kind(rules[field].layer) == Some(field) {
            flow.terrain.set_patch(cell, rules[field].layer, None, rules);
        }
        if flow.enter(cell, Patch::standing(field)) {
            laid.push(cell);
        }
    }
    if let Some(&middle) = laid.get(laid.len() / 2) {
        events.push(as_subject(field, middle), Happening::Spilled { field });
    }
}

/// A torch has struck at `cell`, and starts its field there if there is fuel.
pub fn ignite(cell: Cell, blame: Blame, space: &mut Space, events: &mut Events, rules: &Rules) {
    let Some(kind) = rules.fields.torch.as_ref().map(|id| rules.field(id)) else { return };
    let spark = Patch::fresh(kind, 0, blame.instigator, blame.side, rules);
    Flow::new(&mut space.terrain, events, rules).feed_on_fields(cell, spark);
}

pub fn mop(mopper: Id, cell: Cell, kind: FieldKind, space: &mut Space, events: &mut Events, rules: &Rules) {
    let layer = rules[kind].layer;
    if let Some(mopper) = space.crowd.get(mopper)
        && space.terrain.square(cell).fields.kind(layer) == Some(kind)
    {
        space.terrain.set_patch(cell, layer, None, rules);
        // What is left round it would otherwise flow back.
        for side in cell.sides() {
            if let Some(patch) = space.terrain.patches.get(side, layer).filter(|patch| patch.kind == kind) {
                space.terrain.set_patch(side, layer, Some(Patch { level: 1, ..patch }), rules);
            }
        }
        events.push(mopper, Happening::Mopped { field: kind });
    }
}

/// Each patch that there was at the start of the step ends or spreads, so the order favours no direction by more than a tile.
pub(super) fn step(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let Space { terrain, furniture, .. } = &mut deck.space;
    let aged = &mut outbox.queues.aged_patches;
    terrain.patches.age(aged);
    let mut flow = Flow::new(terrain, &mut outbox.events, rules);
    // All that end go first, or one could flow back over a neighbour that had just ended.
    for &(cell, patch) in aged.iter().filter(|(_, patch)| patch.steps_left == Some(0)) {
        flow.terrain.set_patch(cell, rules[patch.kind].layer, None, rules);
    }
    for (cell, patch) in aged.drain(..) {
        if patch.steps_left == Some(0) {
            flow.leave_remains(cell, patch);
            continue;
        }
        let is_hungry = !rules.meetings(patch.kind).feeds_on.is_empty();
        let is_there = || flow.terrain.square(cell).fields.kind(rules[patch.kind].layer) == Some(patch.kind);
        if patch.level == 1 && !is_hungry || !is_there() || flow.terrain.square(cell).is_solid() {
            continue;
        }
        if patch.level > 1 {
            for side in cell.sides() {
                flow.enter(side, Patch { level: patch.level - 1, is_source: false, ..patch });
            }
        }
        if is_hungry {
            let flame = Patch::fresh(patch.kind, 0, patch.instigator, patch.side, rules);
            for near in [cell].into_iter().chain(cell.sides()) {
                let square = flow.terrain.square(near);
                if !square.fields.is_clear() {
                    flow.feed_on_fields(near, flame);
                }
                if is_fuel(square, patch.kind, rules)
                    && flow.catch(near, flame)
                    && let Some(fixture) = furniture.fixture_at(near)
                {
                    let (victim, blame) = (Victim::Thing(fixture.id), patch.blame());
                    let attack = square
                        .obstacle
                        .map_or(0, |kind| rules[kind].integrity.saturating_add(rules[kind].defence));
                    let strike = Strike { victim, attack, stun_ticks: 0, blame, towards: Angle(0) };
                    outbox.queues.ordered_strikes.push_back(strike);
                }
            }
        }
    }
}

fn is_fuel(square: Square, kind: FieldKind, rules: &Rules) -> bool {
    square.obstacle.is_some_and(|fixture| rules[fixture].fuel_for.as_ref() == Some(&rules[kind].id))
}

/// One spill or one step. It tells of the first catching and the first quenching, and not of each tile's.
struct Flow<'a> {
    terrain: &'a mut Terrain,
    events: &'a mut Events,
    rules: &'a Rules,
    has_caught: bool,
    has_quenched: bool,
}

impl<'a> Flow<'a> {
    fn new(terrain: &'a mut Terrain, events: &'a mut Events, rules: &'a Rules) -> Self {
        Self { terrain, events, rules, has_caught: false, has_quenched: false }
    }

    /// Returns whether the patch now lies there.
    fn enter(&mut self, cell: Cell, patch: Patch) -> bool {
        let (square, layer) = (self.terrain.square(cell), self.rules[patch.kind].layer);
        let is_as_deep =
            square.fields.kind(layer) == Some(patch.kind) && square.fields.level(layer) >= patch.level;
        // A second spill on one spot renews the first.
        (patch.is_source || !is_as_deep) && self.put(cell, square, patch)
    }

    fn put(&mut self, cell: Cell, square: Square, mut patch: Patch) -> bool {
        let (rules, fields) = (self.rules, square.fields);
        let (layer, meetings) = (rules[patch.kind].layer, rules.meetings(patch.kind));
        if square.is_solid() || fields.kinds().any(|there| rules.meetings(there).quenches.has(patch.kind)) {
            return false;
        }
        match self.terrain.patches.get(cell, layer).filter(|_| fields.kind(layer).is_some()) {
            None if self.terrain.patches.len() >= usize::from(rules.fields.most_patches) => return false,
            None => {}
            Some(old) if old.kind != patch.kind => {
                let replaces_it = meetings.quenches.has(old.kind) || meetings.feeds_on.has(old.kind);
                if !replaces_it {
                    return false;
                }
            }
            Some(Patch { steps_left: None, .. }) => return false,
            Some(old) => {
                patch.steps_left = patch.steps_left.max(old.steps_left);
                patch.level = patch.level.max(old.level);
                patch.is_source |= old.is_source;
            }
        }
        let quenched = Layer::ALL.map(|layer| {
            fields.kind(layer).filter(|&there| meetings.quenches.has(there))?;
            let old = self.terrain.patches.get(cell, layer);
            self.terrain.set_patch(cell, layer, None, rules);
            old
        });
        self.terrain.set_patch(cell, layer, Some(patch), rules);
        for old in quenched.into_iter().flatten() {
            // A field that takes the place of its own remains has put nothing out.
            let is_own_remains =
                rules[patch.kind].leaves.as_ref().is_some_and(|left| left.field == rules[old.kind].id);
            if !is_own_remains && !std::mem::replace(&mut self.has_quenched, true) {
                self.events.push(as_subject(patch.kind, cell), Happening::Quenched { field: old.kind });
            }
            self.leave_remains(cell, Patch { is_source: false, ..old });
        }
        true
    }

    fn feed_on_fields(&mut self, cell: Cell, flame: Patch) {
        let (rules, diet) = (self.rules, self.rules.meetings(flame.kind).feeds_on);
        let Some(fuel) = self.terrain.square(cell).fields.kinds().find(|&there| diet.has(there)) else {
            return;
        };
        if self.catch(cell, flame) && rules[fuel].layer != rules[flame.kind].layer {
            self.terrain.set_patch(cell, rules[fuel].layer, None, rules);
        }
    }

    fn catch(&mut self, cell: Cell, flame: Patch) -> bool {
        let is_alight = self.put(cell, self.terrain.square(cell), flame);
        if is_alight && !std::mem::replace(&mut self.has_caught, true) {
            self.events.push(as_subject(flame.kind, cell), Happening::Caught { field: flame.kind });
        }
        is_alight
    }

    /// For a patch that has just been taken off `cell`.
    fn leave_remains(&mut self, cell: Cell, ended: Patch) {
        let (rules, spec) = (self.rules, &self.rules[ended.kind]);
        if ended.is_source && spec.drags.is_some() {
            self.events.push(as_subject(ended.kind, cell), Happening::Shuttered);
        }
        if let Some(left) = &spec.leaves {
            self.enter(
                cell,
                Patch::fresh(rules.field(&left.field), left.reach, ended.instigator, ended.side, rules),
            );
        }
    }
}
