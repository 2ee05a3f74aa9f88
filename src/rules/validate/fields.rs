//! What `fields.ron` must satisfy, and the fields and machines that other files name.

use super::references::{check_each, known, known_droid, unique_ids};
use crate::rules::source::{Checked, require};
use crate::rules::{DeviceWork, Effect, FieldKind, FixtureRole, Layer, Rules, Spill};

pub(super) fn check_fields(rules: &Rules) -> Checked {
    let table = &rules.fields;
    unique_ids("fields.kinds", table.kinds.iter().map(|spec| &*spec.id))?;
    if !table.kinds.is_empty() {
        require(table.steps_per_bite > 0, "fields.steps_per_bite", "expected 1 or more")?;
    }
    check_spill(rules, "fields.blast", table.blast.as_ref())?;
    check_spill(rules, "fields.wreck", table.wreck.as_ref())?;
    if let Some(torch) = &table.torch {
        known_field(rules, "fields.torch", torch)?;
    }
    for (row, spec) in table.kinds.iter().enumerate() {
        let path = |field: &str| format!("fields.kinds.{row}.{field}");
        let is_taken = rules.droid_named(&spec.id).is_some() || rules.fixture_named(&spec.id).is_some();
        require(!is_taken, path("id"), format_args!("`{}` is already a droid or a fixture", spec.id))?;
        check_each(rules, &path("quenches"), &spec.quenches, known_field)?;
        check_each(rules, &path("feeds_on"), &spec.feeds_on, known_field)?;
        check_each(rules, &path("draws"), &spec.draws, known_droid)?;
        check_each(rules, &path("spares"), &spec.spares, known_droid)?;
        check_spill(rules, &path("leaves"), spec.leaves.as_ref())?;
        require(!spec.quenches.contains(&spec.id), path("quenches"), "a field cannot quench itself")?;
        let is_a_pool = spec.layer == Layer::Floor;
        require(
            is_a_pool || spec.conducts.is_none(),
            path("conducts"),
            "only a field on the Floor conducts",
        )?;
        require(is_a_pool || spec.slips.is_empty(), path("slips"), "only a field on the Floor is slippery")?;
        require(!is_a_pool || spec.drags.is_none(), path("drags"), "only a field in the Air drags")?;
    }
    for (row, kind) in rules.field_kinds().enumerate() {
        require(
            !leads_back_to_itself(kind, rules),
            format_args!("fields.kinds.{row}.id"),
            format_args!(
                "`{}` leads back to itself by `leaves` and `feeds_on`, so it would never end",
                rules[kind].id
            ),
        )?;
    }
    check_fixtures(rules)?;
    check_droids(rules)
}

fn leads_back_to_itself(start: FieldKind, rules: &Rules) -> bool {
    let turns_into = |from: FieldKind, to: FieldKind| {
        rules[from].leaves.as_ref().is_some_and(|left| left.field == rules[to].id)
            || rules.meetings(to).feeds_on.has(from)
    };
    let mut reached = vec![];
    let mut untried = vec![start];
    while let Some(from) = untried.pop() {
        for to in rules.field_kinds().filter(|&to| turns_into(from, to)) {
            if !reached.contains(&to) {
                reached.push(to);
                untried.push(to);
            }
        }
    }
    reached.contains(&start)
}

fn check_fixtures(rules: &Rules) -> Checked {
    for (row, fixture) in rules.fixtures.iter().enumerate() {
        let path = |field: &str| format!("fixtures.{row}.{field}");
        check_spill(rules, &path("spills"), fixture.spills.as_ref())?;
        if let Some(field) = &fixture.fuel_for {
            known_field(rules, &path("fuel_for"), field)?;
            let is_furniture = fixture.role == FixtureRole::Decoration;
            require(is_furniture, path("fuel_for"), "only a Decoration can be fuel")?;
        }
        let Some(device) = &fixture.device else { continue };
        require(
            fixture.trigger.is_none() && fixture.role != FixtureRole::Terminal,
            path("device"),
            "a trigger cannot be a device too, or a chain of wires might never end",
        )?;
        if let DeviceWork::Pour(spill) = &device.work {
            check_spill(rules, &path("device.work"), Some(spill))?;
        }
    }
    Ok(())
}

fn check_droids(rules: &Rules) -> Checked {
    for (row, droid) in rules.droids.iter().enumerate() {
        check_spill(rules, &format!("droids.{row}.leaks"), droid.leaks.as_ref())?;
        let Some(action) = &droid.action else { continue };
        let path = format!("droids.{row}.action.spill");
        check_spill(rules, &path, action.spill.as_ref())?;
        let is_idle = matches!(action.effect, Effect::Fog { .. }) && action.spill.is_none();
        require(!is_idle, path, "a Fog needs one, or it would do nothing")?;
    }
    Ok(())
}

fn check_spill(rules: &Rules, path: &str, spill: Option<&Spill>) -> Checked {
    spill.map_or(Ok(()), |spill| known_field(rules, &format!("{path}.field"), &spill.field))
}

pub(super) fn known_field(rules: &Rules, path: &str, id: &str) -> Checked {
    known(rules.field_named(id).is_some(), path, id, "a field", "fields.ron")
}
