//! The lines about fields and wires.

use super::kinds::Staged;
use super::stage::Stage;
use super::values::{named, number, place, spelt};
use crate::math::{Cell, path_through};
use crate::rules::{FieldKind, FixtureRole, Rules};
use crate::sim::space::Patch;
use crate::sim::things::Thing;
use crate::sim::{Id, Side};

const MAX_WIRES: usize = 200;
const MAX_WIRE_CORNERS: usize = 16;

fn kind_of_field(value: &str, rules: &Rules) -> Result<FieldKind, String> {
    if rules.fields.kinds.is_empty() {
        return Err("these rules have no fields".to_owned());
    }
    named(value, "a field", rules.field_kinds().map(|kind| (&*rules[kind].id, kind)))
}

/// Whatever of `cells` is solid is passed over.
fn lay(patch: Patch, cells: impl Iterator<Item = Cell>, stage: &mut Stage<'_>) -> Staged {
    let (terrain, rules) = (&mut stage.state.deck.terrain, stage.rules);
    let open = Vec::from_iter(cells.filter(|&cell| !terrain.square(cell).is_solid()));
    if open.is_empty() {
        return Err("there is no floor there; count from 0,0 at the top left".to_owned());
    }
    let most = rules.fields.most_patches;
    if terrain.patches.len() + open.len() > usize::from(most) {
        return Err(format!("it is past the limit of {most} patches on a deck"));
    }
    for cell in open {
        terrain.set_patch(cell, rules[patch.kind].layer, Some(patch), rules);
    }
    Ok(())
}

pub fn field(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (kind, first) = (kind_of_field(values[0], stage.rules)?, place(&values[1..3])?);
    let last = if values.len() > 3 { place(&values[3..])? } else { first };
    let least = Cell::new(first.x.min(last.x), first.y.min(last.y));
    lay(Patch::standing(kind), least.through(first + last - least), stage)
}

pub fn spill(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (kind, cell) = (kind_of_field(values[0], stage.rules)?, place(&values[1..3])?);
    let patch = Patch::fresh(kind, number(values[3], 0..=12)?, Id::NOBODY, Side::Station, stage.rules);
    lay(Patch { is_source: true, ..patch }, std::iter::once(cell), stage)
}

pub fn wire(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let deck = &mut stage.state.deck;
    if deck.state.wiring.wires.len() == MAX_WIRES || values.len() > 2 * MAX_WIRE_CORNERS {
        return Err(format!("it is past the limit of {MAX_WIRES} wires, each of {MAX_WIRE_CORNERS} corners"));
    }
    let corners = values.chunks(2).map(place).collect::<Result<Vec<_>, _>>()?;
    if let Some(&corner) = corners.iter().find(|&&corner| !deck.terrain.squares().contains(corner)) {
        return Err(format!("{} is off the map", spelt(corner)));
    }
    Ok(deck.add_wire(&path_through(&corners), stage.rules)?)
}

pub fn hacked(thing: &mut Thing, _: &[&str], rules: &Rules) -> Staged {
    match thing {
        Thing::Fixture(_, fixture, _) if rules[fixture.kind].role == FixtureRole::Terminal => {
            fixture.is_spent = true;
            Ok(())
        }
        _ => Err("`hacked` is for a terminal".to_owned()),
    }
}
