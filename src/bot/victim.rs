//! What each field would do to one body.

use crate::math::Vec2;
use crate::rules::{DroidKind, FieldKind, Footing, Layer, Part, Rules};
use crate::sim::{Contact, Kind, View};

/// How many bites a droid takes before it is out of a fire, and at a breach before the shutter closes.
const BITES_IN_FLIGHT: u16 = 2;
const BITES_AT_A_BREACH: u16 = 8;

/// A body, as far as the station cares.
#[derive(Clone, Copy)]
pub struct Victim {
    pub kind: DroidKind,
    pub pos: Vec2,
    pub mass_kg: u16,
    footing: Option<Footing>,
}

impl Victim {
    pub fn player(view: &View) -> Self {
        let output = &view.rig.output;
        Self {
            kind: view.rig.kind,
            pos: view.body.pos,
            mass_kg: output.mass_kg,
            footing: output.handling.footing,
        }
    }

    /// It is taken to be as it was built.
    pub fn of(droid: &Contact, rules: &Rules) -> Option<Self> {
        let Kind::Droid(kind) = droid.kind else { return None };
        let build = rules.build(kind);
        let modules = build.modules.iter().map(|&module| &rules[module]);
        let mass_kg =
            modules.clone().map(|module| module.mass_kg).fold(build.chassis.mass_kg, u16::saturating_add);
        let footing = modules.into_iter().find_map(|module| match &module.part {
            Part::Drive(drive) => drive.footing,
            _ => None,
        });
        Some(Self { kind, pos: droid.body.pos, mass_kg, footing })
    }

    pub fn at(self, pos: Vec2) -> Self {
        Self { pos, ..self }
    }

    pub fn hovers(&self) -> bool {
        self.footing == Some(Footing::Hover)
    }

    pub fn is_touched_by(&self, field: FieldKind, rules: &Rules) -> bool {
        !(rules[field].layer == Layer::Floor && self.hovers()
            || rules[field].spares.contains(&rules[self.kind].id))
    }

    pub fn slips_on(&self, field: FieldKind, rules: &Rules) -> bool {
        rules[field].slips.iter().any(|slip| Some(slip.footing) == self.footing)
            && self.is_touched_by(field, rules)
    }

    pub fn is_harmed_by(&self, field: FieldKind, rules: &Rules) -> bool {
        self.harm_in(field, rules) > 0
    }

    pub fn harm_in(&self, field: FieldKind, rules: &Rules) -> u16 {
        let drag = rules[field].drags.filter(|drag| self.mass_kg <= drag.most_kg);
        let mauling = drag.map_or(0, |drag| drag.attack.saturating_mul(BITES_AT_A_BREACH));
        let harm = rules[field].attack.saturating_mul(BITES_IN_FLIGHT).saturating_add(mauling);
        if harm > 0 && self.is_touched_by(field, rules) { harm } else { 0 }
    }
}
