//! What `density` and `hazards` in `decks.ron` must satisfy before a deck is fitted out by them.

use super::fields::known_field;
use super::references::{check_each, known, known_droid};
use crate::rules::fixture::FixtureSpec;
use crate::rules::source::{Checked, require};
use crate::rules::{Density, FixtureRole, Hazard, Hazards, Layer, Rules};

pub(super) fn check_fitting_out(rules: &Rules) -> Checked {
    rules.decks.density.iter().try_for_each(|density| check_density(density, rules))?;
    rules.decks.hazards.iter().try_for_each(|hazards| check_hazards(hazards, rules))
}

fn known_fixture(
    rules: &Rules,
    path: &str,
    id: &str,
    what: &str,
    is_one: fn(&FixtureSpec) -> bool,
) -> Checked {
    known(rules.fixture_named(id).is_some_and(|kind| is_one(&rules[kind])), path, id, what, "fixtures.ron")
}

/// Anything else would be counted as a lift, a machine or loot.
fn is_a_fitting(fixture: &FixtureSpec) -> bool {
    matches!(fixture.role, FixtureRole::Decoration | FixtureRole::Mounted)
}

fn check_density(density: &Density, rules: &Rules) -> Checked {
    known_droid(rules, "decks.density.guard", &density.guard)?;
    for (place, (id, _)) in density.stand_ins.iter().enumerate() {
        let path = format!("decks.density.stand_ins.{place}");
        known_fixture(rules, &path, id, "a decoration", |fixture| fixture.role == FixtureRole::Decoration)?;
    }
    Ok(())
}

fn check_hazards(hazards: &Hazards, rules: &Rules) -> Checked {
    for (list, rows, is_wired) in [("strewn", &hazards.strewn, false), ("wired", &hazards.wired, true)] {
        for (row, hazard) in rows.iter().enumerate() {
            check_hazard(&format!("decks.hazards.{list}.{row}"), hazard, is_wired, rules)?;
        }
    }
    for (row, watch) in hazards.watches.iter().enumerate() {
        let path = |field| format!("decks.hazards.watches.{row}.{field}");
        known_fixture(rules, &path("trigger"), &watch.trigger, "a camera, a beam or a plate", |fixture| {
            is_a_fitting(fixture) && fixture.trigger.is_some()
        })?;
        known_fixture(rules, &path("device"), &watch.device, "a device", |fixture| {
            is_a_fitting(fixture) && fixture.device.is_some()
        })?;
    }
    Ok(())
}

fn check_hazard(path: &str, hazard: &Hazard, is_wired: bool, rules: &Rules) -> Checked {
    let fitting = |rules: &Rules, path: &str, id: &str| {
        known_fixture(rules, path, id, "a decoration or a mounted fixture", is_a_fitting)
    };
    check_each(rules, &format!("{path}.by_walls"), &hazard.by_walls, fitting)?;
    check_each(rules, &format!("{path}.in_the_open"), &hazard.in_the_open, fitting)?;

    let ids = hazard.by_walls.iter().chain(&hazard.in_the_open);
    let fixtures: Vec<_> = ids.filter_map(|id| Some(&rules[rules.fixture_named(id)?])).collect();
    let require = |holds, field: &str, fault: &str| {
        require(holds, format_args!("{path}{field}"), fault)
            .map_err(|mistake| mistake.or_caused_by(&["fixtures.ron", "fields.ron"]))
    };
    require(!fixtures.is_empty(), "", "a hazard needs a fixture in `by_walls` or `in_the_open`")?;
    let has_a_device = fixtures.iter().any(|fixture| fixture.device.is_some());
    require(has_a_device || !is_wired, "", "a wired hazard needs a device, for the wire to end at")?;
    require(is_wired || !has_a_device, "", "nothing would set off its device; move it to `wired`")?;
    let Some(pool) = &hazard.pool else { return Ok(()) };
    known_field(rules, &format!("{path}.pool"), pool)?;
    require(rules[rules.field(pool)].layer == Layer::Floor, ".pool", "a pool must be a field of the floor")?;
    require(
        !fixtures[0].role.blocks(),
        ".pool",
        "the first fixture stands in the pool, so it must be a mounted one",
    )
}

#[cfg(test)]
mod tests {
    use crate::rules::{ModFile, NEWEST_EDITION, RuleFiles, Rules};

    #[test]
    fn bad_wiring_and_bad_hazards_are_refused_with_their_line_and_cause() {
        let sound = RuleFiles::newest().decks;
        for (good, bad, refusal) in [
            (r#"guard: "sentry""#, r#"guard: "dog""#, "`dog` is not a droid"),
            (r#"[("drum", "#, r#"[("crate", "#, "`crate` is not a decoration"),
            (
                r#"["pipe", "junction"]"#,
                r#"["pipe", "lift"]"#,
                "`lift` is not a decoration or a mounted fixture",
            ),
            (r#"by_walls: ["port"]"#, "by_walls: []", "a hazard needs a fixture"),
            (r#"by_walls: ["port"]"#, r#"by_walls: ["airlock"]"#, "nothing would set off its device"),
            (r#"["crusher"]"#, r#"["drum"]"#, "a wired hazard needs a device"),
            (r#"pool: "oil""#, r#"pool: "tea""#, "`tea` is not a field"),
            (r#"pool: "oil""#, r#"pool: "fire""#, "a pool must be a field of the floor"),
            (r#"["junction"], pool"#, r#"["tank"], pool"#, "it must be a mounted one"),
            (r#"trigger: "beam""#, r#"trigger: "turret""#, "`turret` is not a camera, a beam or a plate"),
            (r#"device: "siren""#, r#"device: "camera""#, "`camera` is not a device"),
        ] {
            let line = 1 + sound.lines().position(|line| line.contains(good)).expect(good);
            let file = ModFile { name: "decks.ron".into(), text: sound.replacen(good, bad, 1) };
            let message = Rules::modded(NEWEST_EDITION, &[file]).unwrap_err().to_string();
            assert!(
                message.starts_with(&format!("decks.ron:{line}: ")) && message.contains(refusal),
                "{message}"
            );
        }
    }
}
