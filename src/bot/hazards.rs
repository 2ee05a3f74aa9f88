//! What a bot remembers of this deck's fields and machines, and how much it minds each tile.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{Flood, has_line_of_fire, is_open};
use super::victim::Victim;
use crate::math::{Cell, Fx, Vec2, cells_between, ratio};
use crate::rules::{DeviceWork, FieldKind, FixtureKind, Layer, Rules, Sensor};
use crate::sim::{Footprint, Id, Kind, Patch, View, Warning, Wire};

/// A thing that does not show from this near is not there.
const IN_PLAIN_SIGHT: Fx = ratio(3, 1);
/// It follows a pool this far.
const LONGEST_POOL_STEPS: u8 = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peril {
    None,
    /// Safe at a creep.
    Slippery,
    /// A plate or a beam that this body would trip.
    Rigged,
    /// Harm that will not end by itself, so waiting is no use.
    Lasting,
    /// Harm that is there or on its way, and will end.
    Passing,
}

impl Peril {
    /// How many steps it would add to a walk, to go round one such tile.
    pub fn toll(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Slippery => 2,
            Self::Passing => 6,
            Self::Rigged => 30,
            Self::Lasting => 60,
        }
    }
}

/// Something that breaks to some effect, or is wired.
#[derive(Clone, Copy)]
pub struct Machine {
    pub id: Id,
    pub kind: FixtureKind,
    pub pos: Vec2,
}

#[derive(Default)]
pub struct Hazards {
    place: Option<(u16, u8)>,
    /// Each with the tick at which it will end, if it will.
    patches: BTreeMap<(Cell, Layer), (Patch, Option<u32>)>,
    machines: BTreeMap<Id, Machine>,
    /// The tiles of each plate and beam.
    watched: BTreeMap<Id, Vec<Cell>>,
    /// For the body that it is in now.
    perils: BTreeMap<Cell, Peril>,
}

/// Edition 1 has none, and its bots must play as they always have.
pub fn has_fields(rules: &Rules) -> bool {
    !rules.fields.kinds.is_empty()
}

impl Hazards {
    /// Call it with every view.
    pub fn observe(&mut self, view: &View) {
        if !has_fields(&view.rules) {
            return;
        }
        if self.place != view.place() {
            *self = Self { place: view.place(), ..Self::default() };
        }
        self.remember_patches(view);
        self.remember_machines(view);
        self.perils = self.judge(view);
    }

    pub fn peril(&self, cell: Cell) -> Peril {
        self.perils.get(&cell).copied().unwrap_or(Peril::None)
    }

    pub fn has(&self, peril: Peril) -> bool {
        self.perils.values().any(|&known| known == peril)
    }

    /// The worst on a straight line, after its first tile.
    pub fn peril_between(&self, from: Vec2, to: Vec2) -> Peril {
        if self.perils.is_empty() {
            return Peril::None;
        }
        cells_between(from, to).skip(1).map(|cell| self.peril(cell)).fold(Peril::None, Peril::max)
    }

    pub fn field(&self, cell: Cell, layer: Layer) -> Option<FieldKind> {
        self.patches.get(&(cell, layer)).map(|(patch, _)| patch.kind)
    }

    pub fn machines(&self) -> impl Iterator<Item = Machine> {
        self.machines.values().copied()
    }

    pub fn machine(&self, id: Id) -> Option<Machine> {
        self.machines.get(&id).copied()
    }

    pub fn forget(&mut self, machine: Id) {
        self.machines.remove(&machine);
    }

    /// The floor's patches that `suit`, and join up with one of `starts`.
    pub fn pool(&self, starts: impl Iterator<Item = Cell>, suits: impl Fn(FieldKind) -> bool) -> Flood {
        let is_wet = |cell| self.field(cell, Layer::Floor).is_some_and(&suits);
        Flood::new(starts.filter(|&cell| is_wet(cell)), LONGEST_POOL_STEPS, is_wet)
    }

    /// What a shock at `cell` would reach.
    pub fn pools_beside(&self, cell: Cell, rules: &Rules) -> Flood {
        self.pool(cell.around(1), |kind| rules[kind].conducts.is_some())
    }

    /// The tiles on which `victim` would trip this wire. There are none if it is cut, or its device is taken.
    pub fn trip_tiles(&self, wire: &Wire, victim: &Victim, view: &View) -> &[Cell] {
        if wire.is_cut || view.devices.iter().any(|device| device.id == wire.device) {
            return &[];
        }
        let trips = match self.machine(wire.trigger).and_then(|sensor| view.rules[sensor.kind].trigger) {
            Some(Sensor::Plate { least_kg }) => !victim.hovers() && victim.mass_kg >= least_kg,
            _ => true,
        };
        self.watched.get(&wire.trigger).filter(|_| trips).map_or(&[], Vec::as_slice)
    }

    fn remember_patches(&mut self, view: &View) {
        self.patches.retain(|(cell, _), (_, ends)| {
            ends.is_none_or(|ends| view.tick < ends) && !would_show(cell.centre(), view)
        });
        let step_ticks = u32::from(view.rules.fields.step_ms.ticks());
        for &(cell, patch) in &view.fields {
            let ends = patch.steps_left.map(|steps| view.tick + u32::from(steps) * step_ticks);
            self.patches.insert((cell, view.rules[patch.kind].layer), (patch, ends));
        }
    }

    fn remember_machines(&mut self, view: &View) {
        self.machines.retain(|_, machine| {
            let is_cleared = view.rules[machine.kind].role.blocks()
                && view.chart[machine.pos.cell()].is_some_and(|charted| charted.obstacle.is_none());
            !is_cleared && !would_show(machine.pos, view)
        });
        for contact in &view.contacts {
            let Kind::Fixture(kind) = contact.kind else { continue };
            let (spec, id, pos) = (&view.rules[kind], contact.id, contact.body.pos);
            let breaks = spec.blast.is_some() && !contact.is_spent || spec.spills.is_some() || spec.arcs;
            if breaks || spec.trigger.is_some() || spec.device.is_some() {
                self.machines.insert(id, Machine { id, kind, pos });
            }
            if let Some(Sensor::Plate { .. }) = spec.trigger {
                self.watched.entry(id).or_insert_with(|| vec![pos.cell()]);
            }
        }
        for &(emitter, beam) in &view.beams {
            if let Footprint::Lane { from, to, .. } = beam {
                self.watched.insert(emitter, cells_between(from, to).collect());
            }
        }
    }

    fn judge(&self, view: &View) -> BTreeMap<Cell, Peril> {
        let (rules, me) = (&view.rules, Victim::player(view));
        let mut perils = BTreeMap::new();
        let mut mark = |cell, peril: Peril| {
            perils.entry(cell).and_modify(|worst: &mut Peril| *worst = peril.max(*worst)).or_insert(peril);
        };
        // By the kind and the steps that they can still spread.
        let mut spreading: BTreeMap<(FieldKind, u8), Vec<Cell>> = BTreeMap::new();
        let minded = Vec::from_iter(rules.field_kinds().filter(|&kind| {
            me.is_harmed_by(kind, rules) || me.slips_on(kind, rules) || rules[kind].drags.is_some()
        }));
        for (&(cell, _), &(patch, ends)) in
            self.patches.iter().filter(|(_, (patch, _))| minded.contains(&patch.kind))
        {
            if me.is_harmed_by(patch.kind, rules) || patch.is_source && rules[patch.kind].drags.is_some() {
                mark(cell, if ends.is_some() { Peril::Passing } else { Peril::Lasting });
            } else if me.slips_on(patch.kind, rules) {
                mark(cell, Peril::Slippery);
            }
            if ends.is_some() && me.is_harmed_by(patch.kind, rules) {
                spreading.entry((patch.kind, patch.level - 1)).or_default().push(cell);
            }
        }
        for ((kind, steps), cells) in spreading {
            let is_new =
                |cell| is_open(&view.chart, cell) && self.field(cell, rules[kind].layer) != Some(kind);
            let spread = Flood::new(cells, steps, is_new);
            let fuel = self
                .pool(spread.cells().flat_map(Cell::sides), |fuel| rules.meetings(kind).feeds_on.has(fuel));
            spread.cells().chain(fuel.cells()).for_each(|cell| mark(cell, Peril::Passing));
        }
        for &cell in view.escape.iter().flat_map(|escape| &escape.blazes) {
            mark(cell, Peril::Lasting);
        }
        for wire in view.wires.iter().filter(|wire| self.is_a_threat(wire.device, view)) {
            self.trip_tiles(wire, &me, view).iter().for_each(|&cell| mark(cell, Peril::Rigged));
        }
        for warning in view.warnings.iter().filter(|warning| warning.is_attack) {
            self.tiles_under(warning, view).into_iter().for_each(|cell| mark(cell, Peril::Passing));
        }
        perils
    }

    /// Whether tripping it would hurt, bar the way or raise the alarm. One that it has not seen might.
    fn is_a_threat(&self, device: Id, view: &View) -> bool {
        let rules = &view.rules;
        match self
            .machine(device)
            .and_then(|device| rules[device.kind].device.as_ref())
            .map(|spec| &spec.work)
        {
            Some(DeviceWork::Pour(spill)) => {
                Victim::player(view).is_harmed_by(rules.field(&spill.field), rules)
            }
            _ => true,
        }
    }

    /// For a wind-up that is too wide to step aside from: a spill, a crusher's, or a shock through a pool.
    fn tiles_under(&self, warning: &Warning, view: &View) -> BTreeSet<Cell> {
        let (rules, here) = (&view.rules, view.body.pos);
        let Footprint::Disc { centre, radius } = warning.footprint else { return BTreeSet::new() };
        let work = self.machine(warning.source).and_then(|device| rules[device.kind].device.as_ref());
        let shocks_me = warning.is_on_me && !warning.footprint.covers(here, view.rig.output.radius);
        let me = Victim::player(view);
        let reach = match work.map(|spec| &spec.work) {
            _ if shocks_me => self.pools_beside(here.cell(), rules),
            // The station's own fire, which is to come on all the floor that it marks.
            None if warning.source == Id::NOBODY => Flood::new([centre.cell()], u8::MAX, |cell| {
                is_open(&view.chart, cell) && cell.centre().is_within(radius, centre)
            }),
            Some(DeviceWork::Arc) if !me.hovers() => self.pools_beside(centre.cell(), rules),
            Some(DeviceWork::Pour(spill)) if me.is_harmed_by(rules.field(&spill.field), rules) => {
                Flood::new([centre.cell()], spill.reach, |cell| is_open(&view.chart, cell))
            }
            Some(DeviceWork::Crush { .. }) => Flood::new([centre.cell()], u8::MAX, |cell| {
                is_open(&view.chart, cell) && cell.centre().is_within(radius + Fx::ONE, centre)
            }),
            _ => return BTreeSet::new(),
        };
        reach.cells().collect()
    }
}

fn would_show(point: Vec2, view: &View) -> bool {
    let here = view.body.pos;
    let is_smoky = || view.fields.iter().any(|(_, patch)| view.rules[patch.kind].blinds);
    point.cell() == here.cell()
        || here.is_within(IN_PLAIN_SIGHT, point) && has_line_of_fire(&view.chart, here, point) && !is_smoky()
}
