//! What well-formed rules must also satisfy before the simulation may rely on them.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::catalogue::{Rules, RulesError};
use super::check_campaign::{check_campaign, check_firmware};
use super::check_decks::{check_decks, check_rooms};
use super::module::{Drive, Part, Slot};
use super::units::{Centimetres, CentimetresPerSecond};
use super::{FixtureRole, MAX_LAMP_REACH, MAX_SLOTS, Name};

/// A body fits through a door, and its centre cannot cross a wall's face in one tick.
const RADII: std::ops::RangeInclusive<Centimetres> = Centimetres(22)..=Centimetres(45);
const TOP_SPEED: CentimetresPerSecond = CentimetresPerSecond(600);
/// The map's text form gives these to tiles, keys, lifts and spawn marks.
const RESERVED_GLYPHS: &str = "#%= .+Lk@>:";

pub(super) fn check(rules: &Rules) -> Result<(), RulesError> {
    let blame = |file| move |problem| RulesError { file, problem };
    check_chassis(rules).map_err(blame("chassis.ron"))?;
    check_modules(rules).map_err(blame("modules.ron"))?;
    check_fixtures(rules).map_err(blame("fixtures.ron"))?;
    check_droids(rules).map_err(blame("droids.ron"))?;
    known_droids(rules, &rules.decks.skirmish.crew).map_err(blame("decks.ron"))?;
    check_decks(rules).map_err(blame("decks.ron"))?;
    check_rooms(rules).map_err(blame("rooms.ron"))?;
    unique(rules.cards.iter().map(|card| &card.id)).map_err(blame("cards.ron"))?;
    check_campaign(rules).map_err(blame("campaign.ron"))?;
    check_firmware(rules).map_err(blame("firmware.ron"))?;
    check_tuning(rules).map_err(blame("tuning.ron"))
}

fn check_tuning(rules: &Rules) -> Result<(), String> {
    let (hacking, alert) = (&rules.tuning.hacking, &rules.tuning.alert);
    known_droids(rules, std::slice::from_ref(&rules.tuning.player.droid))?;
    alert.reinforcements.chunks(1).try_for_each(|id| known_droids(rules, id))?;
    hacking
        .deck
        .iter()
        .chain([&hacking.key])
        .try_for_each(|id| require(rules.card_named(id).is_some(), id, "is not in cards.ron"))?;
    duel_card(rules, &hacking.built_in)?;
    let rise = alert.levels.first().is_some_and(|first| first.from == 0)
        && alert.levels.is_sorted_by_key(|level| level.from);
    require(rise, "levels", "must rise from 0")?;
    require(
        rules.tuning.lamps.reach_tiles <= MAX_LAMP_REACH,
        "reach_tiles",
        format_args!("may be {MAX_LAMP_REACH} at most"),
    )
}

fn duel_card(rules: &Rules, id: &Name) -> Result<(), String> {
    require(
        rules.card_named(id).is_some_and(|card| rules[card].exploit().is_some()),
        id,
        "is not a duel card in cards.ron",
    )
}

pub(super) fn require(holds: bool, subject: impl Display, need: impl Display) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("`{subject}` {need}")) }
}

pub(super) fn unique<T: Ord + Display + Copy>(mut values: impl Iterator<Item = T>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    values.try_for_each(|value| require(seen.insert(value), value, "is used twice"))
}

fn check_size(id: &str, integrity: u16, radius: Centimetres) -> Result<(), String> {
    require(integrity > 0, id, "needs some integrity")?;
    let need = format_args!("needs a radius_cm from {} to {}", RADII.start().0, RADII.end().0);
    require(RADII.contains(&radius), id, need)
}

fn check_chassis(rules: &Rules) -> Result<(), String> {
    unique(rules.chassis.iter().map(|chassis| &chassis.id))?;
    rules.chassis.iter().try_for_each(|chassis| {
        check_size(&chassis.id, chassis.integrity, chassis.radius_cm)?;
        require(chassis.mass_kg > 0, &chassis.id, "needs some mass")?;
        require(chassis.slots <= MAX_SLOTS, &chassis.id, format_args!("may have {MAX_SLOTS} slots at most"))
    })
}

fn check_modules(rules: &Rules) -> Result<(), String> {
    unique(rules.modules.iter().map(|module| &module.id))?;
    rules.module_specs().iter().try_for_each(|module| {
        require(module.integrity > 0, &module.id, "needs some integrity")?;
        let Part::Drive(Drive { forward_cm_s, reverse_cm_s, sideways_cm_s, .. }) = module.part else {
            return Ok(());
        };
        let fastest = forward_cm_s.max(reverse_cm_s).max(sideways_cm_s);
        require(fastest <= TOP_SPEED, &module.id, format_args!("may go {} cm/s at most", TOP_SPEED.0))
    })
}

fn check_fixtures(rules: &Rules) -> Result<(), String> {
    unique(rules.fixtures.iter().map(|fixture| &fixture.id))?;
    for fixture in &rules.fixtures {
        require(
            fixture.boon.is_some() == (fixture.role == FixtureRole::Pickup),
            &fixture.id,
            "needs a boon if it is a pickup, and otherwise none",
        )?;
    }
    for role in FixtureRole::ALL {
        let filled = rules.fixtures.iter().any(|fixture| fixture.role == role && fixture.odds > 0);
        require(filled, format_args!("{role:?}"), "is the role of no fixture")?;
    }
    rules
        .fixtures
        .iter()
        .try_for_each(|fixture| check_size(&fixture.id, fixture.integrity, fixture.radius_cm))
}

fn check_droids(rules: &Rules) -> Result<(), String> {
    unique(rules.droids.iter().map(|droid| &droid.id))?;
    let glyphs = rules.droids.iter().map(|droid| droid.glyph);
    unique(glyphs.chain(rules.fixtures.iter().map(|fixture| fixture.glyph)).chain(RESERVED_GLYPHS.chars()))?;
    rules.droid_kinds().try_for_each(|kind| {
        let (id, build) = (&rules[kind].id, rules.build(kind));
        let specs = build.modules.iter().map(|&module| &rules[module]);
        let mass_kg: u32 = specs.clone().map(|spec| u32::from(spec.mass_kg)).sum();
        require(!rules[kind].cards.is_empty(), id, "needs some cards")?;
        rules[kind].cards.iter().try_for_each(|card| duel_card(rules, card))?;
        require(specs.len() <= usize::from(build.chassis.slots), id, "has more modules than slots")?;
        require(mass_kg <= u32::from(build.chassis.capacity_kg), id, "is too heavy for its chassis")?;
        require(specs.filter(|spec| spec.part.slot() == Slot::Brain).count() == 1, id, "needs one brain")
    })
}

pub(super) fn known_droids(rules: &Rules, ids: &[Name]) -> Result<(), String> {
    require(!ids.is_empty(), "crew", "names no droid")?;
    ids.iter().try_for_each(|id| require(rules.droid_named(id).is_some(), id, "is not in droids.ron"))
}

#[cfg(test)]
mod tests {
    use super::super::catalogue::{RuleFiles, Written};
    use super::super::edition::EDITION_1;
    use super::*;

    #[test]
    fn mistakes_are_named() {
        let refusal = |edit: fn(&mut Written)| Rules::current().edited(edit).unwrap_err().to_string();
        assert_eq!(
            refusal(|rules| rules.droids[0].modules[0].module = "warp_coil".into()),
            "droids.ron: `core` has the unknown module `warp_coil`"
        );
        assert_eq!(refusal(|rules| rules.droids[1].glyph = '#'), "droids.ron: `#` is used twice");
        assert_eq!(
            refusal(|rules| rules.chassis[0].capacity_kg = 1),
            "droids.ron: `core` is too heavy for its chassis"
        );
        assert_eq!(
            refusal(|rules| rules.chassis[0].radius_cm.0 = 60),
            "chassis.ron: `core_shell` needs a radius_cm from 22 to 45"
        );
    }

    #[test]
    fn a_misspelt_field_is_refused() {
        let chassis = EDITION_1.chassis.replacen("defence:", "defense:", 1);
        let error = Rules::parse(RuleFiles { chassis: &chassis, ..EDITION_1 }).unwrap_err().to_string();
        assert!(error.starts_with("chassis.ron: ") && error.contains("defense"), "{error}");
    }

    #[test]
    fn a_tweak_changes_one_droids_module_only() {
        let rules = Rules::current();
        let legs = |droid| {
            let build = rules.build(rules.droid_named(droid).unwrap());
            build.modules.iter().find_map(|&kind| match &rules[kind].part {
                Part::Drive(drive) => Some((rules[kind].id.clone(), drive.forward_cm_s)),
                _ => None,
            })
        };
        let ((standard, slow), (tweaked, fast)) = (legs("lancer").unwrap(), legs("reaver").unwrap());
        assert_eq!(standard, tweaked);
        assert!(fast > slow);
    }
}
