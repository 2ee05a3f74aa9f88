//! What `fixtures.ron` must satisfy, and the glyphs that fixtures and droids have on a map.

use std::collections::BTreeMap;

use super::references::unique_ids;
use crate::rules::source::{Checked, Mistake, require};
use crate::rules::{FixtureRole, Rules};

/// The map's text form gives these to tiles, keys, lifts and spawn points.
const RESERVED_GLYPHS: &str = "#%= .+Lk@>:";

pub(super) fn check_fixtures(rules: &Rules) -> Checked {
    unique_ids("fixtures", rules.fixtures.iter().map(|fixture| &*fixture.id))?;
    for (row, fixture) in rules.fixtures.iter().enumerate() {
        require(
            fixture.boon.is_some() == (fixture.role == FixtureRole::Pickup),
            format_args!("fixtures.{row}.boon"),
            "a pickup needs one, and nothing else may have one",
        )?;
    }
    for role in FixtureRole::NEEDED {
        let first_row = rules.fixtures.iter().position(|fixture| fixture.role == role);
        let path = first_row.map_or("fixtures.role".into(), |row| format!("fixtures.{row}.odds"));
        require(
            rules.fixtures.iter().any(|fixture| fixture.role == role && fixture.odds > 0),
            path,
            format_args!("some fixture with the role {role:?} needs odds above 0"),
        )?;
    }
    Ok(())
}

pub(super) fn check_unique_glyphs(rules: &Rules) -> Checked {
    let mut owners: BTreeMap<_, _> = RESERVED_GLYPHS.chars().map(|glyph| (glyph, "the map itself")).collect();
    let fixtures = rules.fixtures.iter().map(|fixture| ("fixtures", fixture.glyph, &*fixture.id)).enumerate();
    let droids = rules.droids.iter().map(|droid| ("droids", droid.glyph, &*droid.id)).enumerate();
    for (row, (stem, glyph, id)) in fixtures.chain(droids) {
        if let Some(owner) = owners.insert(glyph, id) {
            let problem = format_args!("`{glyph}` is already the glyph of {owner}");
            return Err(
                Mistake::new(format_args!("{stem}.{row}.glyph"), problem).or_caused_by(&["fixtures.ron"])
            );
        }
    }
    Ok(())
}
