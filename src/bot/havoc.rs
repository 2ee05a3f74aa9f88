//! What a broken fixture, a device or a spill would do, and to whom, as far as a player can foresee.

use std::collections::BTreeSet;

use super::hazards::{Hazards, Machine};
use super::lines::{Flood, has_line, has_line_of_fire, is_open};
use super::victim::Victim;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{Blast, DeviceWork, FieldKind, Layer, Rules, Spill};
use crate::sim::{Footprint, Id, View};

/// A shot may stray this far from its line.
const STRAY: Fx = ratio(1, 4);

enum Harm {
    Blast(Vec2, Blast),
    Field(FieldKind, Flood),
    Shock(FieldKind, Flood),
    Blow(Footprint, u16),
}

/// All the harm of one deed, with what that sets off in turn.
#[derive(Default)]
pub struct Havoc {
    harms: Vec<Harm>,
    broken: BTreeSet<Id>,
}

impl Havoc {
    pub fn of_breaking(machine: Machine, hazards: &Hazards, view: &View) -> Self {
        let mut havoc = Self::default();
        havoc.break_one(machine, hazards, view);
        havoc
    }

    /// A turret is taken to hit whoever is in its range and line.
    pub fn of_device(work: &DeviceWork, pos: Vec2, hazards: &Hazards, view: &View) -> Self {
        let mut havoc = Self::default();
        let disc = |radius| Footprint::Disc { centre: pos, radius };
        match *work {
            DeviceWork::Shoot { attack, range_cm: reach }
            | DeviceWork::Crush { attack, radius_cm: reach } => {
                havoc.harms.push(Harm::Blow(disc(reach.tiles()), attack))
            }
            DeviceWork::Pour(ref spill) => havoc.spill(spill, pos.cell(), hazards, view),
            DeviceWork::Arc => havoc.shock(pos.cell(), hazards, &view.rules),
            DeviceWork::Gate | DeviceWork::Wail { .. } => {}
        }
        havoc
    }

    pub fn of_spill(spill: &Spill, cell: Cell, hazards: &Hazards, view: &View) -> Self {
        let mut havoc = Self::default();
        havoc.spill(spill, cell, hazards, view);
        havoc
    }

    pub fn of_shock(cell: Cell, hazards: &Hazards, rules: &Rules) -> Self {
        let mut havoc = Self::default();
        havoc.shock(cell, hazards, rules);
        havoc
    }

    /// Of a shock through the pool that `spill` would make at `cell`. It is nothing unless that conducts.
    pub fn of_shock_after(spill: &Spill, cell: Cell, view: &View) -> Option<Self> {
        let kind = view.rules.field(&spill.field);
        view.rules[kind].conducts?;
        let pool = Flood::new([cell], spill.reach, |cell| is_open(&view.chart, cell));
        Some(Self { harms: vec![Harm::Shock(kind, pool)], ..Self::default() })
    }

    pub fn of_blast(centre: Vec2, blast: Blast, hazards: &Hazards, view: &View) -> Self {
        let mut havoc = Self::default();
        havoc.blast(centre, blast, hazards, view);
        havoc
    }

    /// Of what stands under an attack, or so near that it might be struck.
    pub fn of_strays(footprint: Footprint, hazards: &Hazards, view: &View) -> Self {
        let mut havoc = Self::default();
        for machine in hazards.machines() {
            let spec = &view.rules[machine.kind];
            if spec.role.blocks()
                && footprint.covers(machine.pos, spec.radius_cm.tiles() + STRAY)
                && has_line(&view.chart, footprint.origin(), machine.pos)
            {
                havoc.break_one(machine, hazards, view);
            }
        }
        havoc
    }

    pub fn is_empty(&self) -> bool {
        self.harms.is_empty()
    }

    pub fn first_blast(&self) -> Option<Vec2> {
        self.harms
            .iter()
            .find_map(|harm| if let Harm::Blast(centre, _) = *harm { Some(centre) } else { None })
    }

    /// Whether a shock at `cell` would be carried by one of its pools.
    pub fn is_wet_beside(&self, cell: Cell) -> bool {
        self.harms
            .iter()
            .any(|harm| matches!(harm, Harm::Shock(_, pool) if cell.around(1).any(|near| pool.covers(near))))
    }

    /// Whether a fixture there would be damaged.
    pub fn wrecks(&self, pos: Vec2, rules: &Rules) -> bool {
        self.harms.iter().any(|harm| match harm {
            Harm::Blast(centre, blast) => centre.is_within(blast.radius_cm.tiles(), pos),
            Harm::Field(kind, reach) => rules[*kind].attack > 0 && reach.covers(pos.cell()),
            Harm::Shock(..) | Harm::Blow(..) => false,
        })
    }

    /// The sum of the attacks.
    pub fn harm_to(&self, victim: &Victim, view: &View) -> u16 {
        let (rules, cell) = (&view.rules, victim.pos.cell());
        let of = |harm: &Harm| match *harm {
            Harm::Blast(centre, blast) => blast_at(victim.pos, centre, blast, view),
            Harm::Field(kind, ref reach) if reach.covers(cell) => victim.harm_in(kind, rules),
            Harm::Shock(kind, ref pool) if pool.covers(cell) && victim.is_touched_by(kind, rules) => {
                rules[kind].conducts.map_or(0, |jolt| jolt.attack)
            }
            Harm::Blow(footprint, attack)
                if footprint.covers(victim.pos, Fx::ZERO)
                    && has_line_of_fire(&view.chart, footprint.origin(), victim.pos) =>
            {
                attack
            }
            _ => 0,
        };
        self.harms.iter().map(of).fold(0, u16::saturating_add)
    }

    fn break_one(&mut self, machine: Machine, hazards: &Hazards, view: &View) {
        if !self.broken.insert(machine.id) {
            return;
        }
        let spec = &view.rules[machine.kind];
        if let Some(blast) = spec.blast {
            self.blast(machine.pos, blast, hazards, view);
        }
        if let Some(spill) = &spec.spills {
            self.spill(spill, machine.pos.cell(), hazards, view);
        }
        if spec.arcs {
            self.shock(machine.pos.cell(), hazards, &view.rules);
        }
    }

    fn blast(&mut self, centre: Vec2, blast: Blast, hazards: &Hazards, view: &View) {
        self.harms.push(Harm::Blast(centre, blast));
        if let Some(spill) = &view.rules.fields.blast {
            self.spill(spill, centre.cell(), hazards, view);
        }
        for machine in hazards.machines() {
            let spec = &view.rules[machine.kind];
            if blast_at(machine.pos, centre, blast, view) >= spec.integrity.saturating_add(spec.defence) {
                self.break_one(machine, hazards, view);
            }
        }
    }

    /// Fuel that is spilt by a fire catches, so it counts as that fire.
    fn spill(&mut self, spill: &Spill, cell: Cell, hazards: &Hazards, view: &View) {
        let (rules, spilt) = (&view.rules, view.rules.field(&spill.field));
        let reach = Flood::new([cell], spill.reach, |cell| is_open(&view.chart, cell));
        let earlier = self.harms.iter().filter_map(|harm| match harm {
            Harm::Field(kind, flames) if flames.cells().any(|cell| reach.covers(cell)) => Some(*kind),
            _ => None,
        });
        let mut beside = reach.cells().filter_map(|cell| hazards.field(cell, Layer::Air)).chain(earlier);
        let kind = beside.find(|&kind| rules.meetings(kind).feeds_on.has(spilt)).unwrap_or(spilt);
        drop(beside);
        if rules[kind].attack == 0 && rules[kind].drags.is_none() {
            return;
        }
        let fuel =
            hazards.pool(reach.cells().flat_map(Cell::sides), |fuel| rules.meetings(kind).feeds_on.has(fuel));
        let reach = Flood::new(BTreeSet::from_iter(reach.cells().chain(fuel.cells())), 0, |_| false);
        let is_burnt = |machine: &Machine| {
            rules[kind].attack > 0 && rules[machine.kind].role.blocks() && reach.covers(machine.pos.cell())
        };
        let burnt = Vec::from_iter(hazards.machines().filter(is_burnt));
        self.harms.push(Harm::Field(kind, reach));
        burnt.into_iter().for_each(|machine| self.break_one(machine, hazards, view));
    }

    fn shock(&mut self, cell: Cell, hazards: &Hazards, rules: &Rules) {
        let pool = hazards.pools_beside(cell, rules);
        let kind = pool.cells().find_map(|wet| hazards.field(wet, Layer::Floor));
        self.harms.extend(kind.map(|kind| Harm::Shock(kind, pool)));
    }
}

fn blast_at(pos: Vec2, centre: Vec2, blast: Blast, view: &View) -> u16 {
    let radius = blast.radius_cm.tiles();
    if !centre.is_within(radius, pos) || !has_line(&view.chart, centre, pos) {
        return 0;
    }
    let pct = ((Fx::ONE - (pos - centre).length() / radius) * 100).to_num::<i32>().max(0);
    (i32::from(blast.attack) * pct / 100) as u16
}

/// Whether this would cost the player more than a scratch, where they stand.
pub fn is_rash(havoc: &Havoc, view: &View) -> bool {
    havoc.harm_to(&Victim::player(view), view) > view.rig.chassis / 6
}
