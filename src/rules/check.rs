//! What well-formed rules must also satisfy before the simulation may rely on them.
//!
//! Each figure is already within its own limits. These checks are of one against another.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::catalogue::{DroidKind, Rules};
use super::check_campaign::{check_campaign, check_firmware};
use super::check_decks::{check_decks, check_rooms};
use super::check_limits::check_limits_at;
use super::check_tutorial::check_tutorial;
use super::limits::MAX_SHOTS_IN_FLIGHT;
use super::mistake::{Checked, Mistake, require, unique_ids};
use super::module::{Delivery, Part, Slot, Weapon};
use super::{CELL_ID, FixtureRole, Name};

/// The map's text form gives these to tiles, keys, lifts and spawn marks.
const RESERVED_GLYPHS: &str = "#%= .+Lk@>:";

pub(super) fn check(rules: &Rules) -> Checked {
    unique_ids("chassis", rules.chassis.iter().map(|chassis| &*chassis.id))?;
    unique_ids("cards", rules.cards.iter().map(|card| &*card.id))?;
    unique_ids("droids", rules.droids.iter().map(|droid| &*droid.id))?;
    check_modules(rules)?;
    check_fixtures(rules)?;
    check_glyphs(rules)?;
    rules.droid_kinds().try_for_each(|kind| check_droid(kind, rules))?;
    check_decks(rules)?;
    check_rooms(rules)?;
    check_campaign(rules)?;
    check_firmware(rules)?;
    check_tuning(rules)?;
    check_tutorial(rules)
}

fn check_tuning(rules: &Rules) -> Checked {
    let tuning = &rules.tuning;
    let (hacking, levels) = (&tuning.hacking, &tuning.alert.levels);
    known_droid(rules, "tuning.player.droid", &tuning.player.droid)?;
    each(rules, "tuning.alert.reinforcements", &tuning.alert.reinforcements, known_droid)?;
    each(rules, "tuning.hacking.deck", &hacking.deck, known_card)?;
    known_card(rules, "tuning.hacking.key", &hacking.key)?;
    duel_card(rules, "tuning.hacking.built_in", &hacking.built_in)?;
    for (row, level) in levels.iter().enumerate() {
        let rises = if row == 0 { level.from == 0 } else { level.from >= levels[row - 1].from };
        require(rises, format_args!("tuning.alert.levels.{row}.from"), "the levels must rise from 0")?;
    }
    [
        ("threat.chase_at", tuning.threat.chase_at, "most", tuning.threat.most),
        ("coherence.after_ejection", tuning.coherence.after_ejection, "full", tuning.coherence.full),
    ]
    .into_iter()
    .try_for_each(|(path, value, ceiling, most)| {
        require(
            value <= most,
            format_args!("tuning.{path}"),
            format_args!("it is above `{ceiling}`, which is {most}"),
        )
    })
}

fn check_modules(rules: &Rules) -> Checked {
    unique_ids("modules", rules.modules.iter().map(|module| &*module.id))?;
    let mut brain_kg = None;
    rules.modules.iter().enumerate().try_for_each(|(row, module)| match module.part {
        // A takeover swaps brains, whatever the chassis can carry.
        Part::Brain { .. } => require(
            *brain_kg.get_or_insert(module.mass_kg) == module.mass_kg,
            format_args!("modules.{row}.mass_kg"),
            "every brain must weigh the same",
        ),
        Part::Weapon(Weapon {
            delivery: Delivery::Shot { speed_cm_s, pellets, .. },
            range_cm,
            reload_ms,
            ..
        }) => {
            let flight_ticks = range_cm.tiles().to_bits() / speed_cm_s.tiles_per_tick().to_bits();
            let shots = u32::from(pellets) * flight_ticks as u32 / u32::from(reload_ms.ticks());
            require(
                shots <= MAX_SHOTS_IN_FLIGHT,
                format_args!("modules.{row}.part.reload_ms"),
                format_args!(
                    "it would keep {shots} shots in flight, and {MAX_SHOTS_IN_FLIGHT} is the most; \
                     reload more slowly, or fire fewer, faster or shorter shots"
                ),
            )
        }
        _ => Ok(()),
    })
}

fn check_fixtures(rules: &Rules) -> Checked {
    unique_ids("fixtures", rules.fixtures.iter().map(|fixture| &*fixture.id))?;
    for (row, fixture) in rules.fixtures.iter().enumerate() {
        require(
            fixture.boon.is_some() == (fixture.role == FixtureRole::Pickup),
            format_args!("fixtures.{row}.boon"),
            "a pickup needs one, and nothing else may have one",
        )?;
    }
    FixtureRole::ALL.into_iter().try_for_each(|role| {
        let mut holders = rules.fixtures.iter().enumerate().filter(|(_, fixture)| fixture.role == role);
        let path =
            holders.clone().next().map_or("fixtures.role".into(), |(row, _)| format!("fixtures.{row}.odds"));
        let need = format_args!("some fixture with the role {role:?} needs odds above 0");
        require(holders.any(|(_, fixture)| fixture.odds > 0), path, need)
    })
}

fn check_glyphs(rules: &Rules) -> Checked {
    let mut owners: BTreeMap<_, _> = RESERVED_GLYPHS.chars().map(|glyph| (glyph, "the map itself")).collect();
    let fixtures = rules.fixtures.iter().map(|fixture| ("fixtures", fixture.glyph, &*fixture.id)).enumerate();
    let droids = rules.droids.iter().map(|droid| ("droids", droid.glyph, &*droid.id)).enumerate();
    fixtures.chain(droids).try_for_each(|(row, (stem, glyph, id))| {
        let Some(owner) = owners.insert(glyph, id) else { return Ok(()) };
        let problem = format_args!("`{glyph}` is already the glyph of {owner}");
        Err(Mistake::new(format_args!("{stem}.{row}.glyph"), problem).against(&["fixtures.ron"]))
    })
}

fn check_droid(kind: DroidKind, rules: &Rules) -> Checked {
    let (path, id, build) = (format!("droids.{}", i64::from(kind)), &rules[kind].id, rules.build(kind));
    each(rules, &format!("{path}.cards"), &rules[kind].cards, duel_card)?;
    let specs = build.modules.iter().map(|&module| &rules[module]);
    for (slot, spec) in specs.clone().enumerate() {
        check_limits_at("modules.part", &spec.part).map_err(|past| {
            let field = past.path.rsplit('.').next().unwrap_or_default();
            let problem = format_args!("it takes `{field}` of `{}` too far; {}", spec.id, past.problem);
            Mistake::new(format_args!("{path}.modules.{slot}.strength_pct"), problem)
                .against(&["modules.ron"])
        })?;
    }
    let (count, slots, capacity_kg) = (specs.len(), build.chassis.slots, build.chassis.capacity_kg);
    let mass_kg: u32 = specs.clone().map(|spec| u32::from(spec.mass_kg)).sum();
    let brains = specs.filter(|spec| spec.part.slot() == Slot::Brain).count();
    let (problem, rivals): (_, &[_]) = if count > usize::from(slots) {
        (format!("`{id}` has {count}, and its chassis has slots for {slots}"), &["chassis.ron"])
    } else if mass_kg > u32::from(capacity_kg) {
        (
            format!("`{id}` has {mass_kg} kg, and its chassis carries {capacity_kg}"),
            &["modules.ron", "chassis.ron"],
        )
    } else if brains != 1 {
        (format!("`{id}` needs one brain, not {brains}"), &["modules.ron"])
    } else {
        return Ok(());
    };
    Err(Mistake::new(format_args!("{path}.modules"), problem).against(rivals))
}

/// Checks each name in the list at `path`.
pub(super) fn each(
    rules: &Rules,
    path: &str,
    ids: &[Name],
    check: fn(&Rules, &str, &str) -> Checked,
) -> Checked {
    ids.iter().enumerate().try_for_each(|(place, id)| check(rules, &format!("{path}.{place}"), id))
}

pub(super) fn known(is_known: bool, path: impl Display, id: &str, what: &str, file: &'static str) -> Checked {
    if is_known { Ok(()) } else { Err(Mistake::unknown(path, id, what, file)) }
}

pub(super) fn known_droid(rules: &Rules, path: &str, id: &str) -> Checked {
    known(rules.droid_named(id).is_some(), path, id, "a droid", "droids.ron")
}

pub(super) fn known_card(rules: &Rules, path: &str, id: &str) -> Checked {
    known(rules.card_named(id).is_some(), path, id, "a card", "cards.ron")
}

pub(super) fn known_item(rules: &Rules, path: &str, id: &str) -> Checked {
    let is_known = id == CELL_ID || rules.module_named(id).is_some() || rules.card_named(id).is_some();
    require(is_known, path, format_args!("`{id}` is not `{CELL_ID}`, a module or a card"))
        .map_err(|mistake| mistake.against(&["modules.ron", "cards.ron"]))
}

fn duel_card(rules: &Rules, path: &str, id: &str) -> Checked {
    let duels = rules.card_named(id).is_some_and(|card| rules[card].exploit().is_some());
    known(duels, path, id, "a duel card", "cards.ron")
}

#[cfg(test)]
mod tests {
    use super::*;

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
