//! What `route.ron` must satisfy.

use super::references::{check_each, known, known_droid, known_item, unique_ids};
use crate::rules::route::MAX_LANES;
use crate::rules::source::{Checked, require};
use crate::rules::{Deal, Gain, Name, Omen, Rules};

pub(super) fn check_route(rules: &Rules) -> Checked {
    let route = &rules.route;
    if !route.has_a_map() {
        return Ok(());
    }
    require(
        rules.campaign.offers.1 <= MAX_LANES,
        "campaign.offers",
        format_args!("the star map has room for {MAX_LANES} stations of a level"),
    )?;
    require(route.classes_per_danger > 0, "route.classes_per_danger", "expected 1 or more")?;
    unique_ids("route.crews", route.crews.iter().map(|crew| &*crew.id))?;
    for (row, crew) in route.crews.iter().enumerate() {
        check_crew(&format!("route.crews.{row}.kinds"), &crew.kinds, rules)?;
    }
    for (row, prize) in route.lesser_prizes.iter().enumerate() {
        check_gains(&format!("route.lesser_prizes.{row}.gains"), &prize.gains, rules)?;
    }
    check_omens("route.archive_omens", &route.archive_omens, rules)?;
    require(
        route.stop_odds.iter().any(|&(_, odds)| odds > 0),
        "route.stop_odds",
        "expected some odds above 0",
    )?;
    for (row, &(sort, _)) in route.stop_odds.iter().enumerate() {
        require(
            route.stops.iter().any(|stop| stop.sort == sort),
            format_args!("route.stop_odds.{row}"),
            format_args!("no stop is a {}", sort.name()),
        )?;
    }
    unique_ids("route.stops", route.stops.iter().map(|stop| &*stop.id))?;
    for (row, stop) in route.stops.iter().enumerate() {
        let path = format!("route.stops.{row}");
        check_gains(&format!("{path}.gifts"), &stop.gifts, rules)?;
        unique_ids(&format!("{path}.deals"), stop.deals.iter().map(|deal| &*deal.id))?;
        for (row, deal) in stop.deals.iter().enumerate() {
            check_deal(&format!("{path}.deals.{row}"), deal, rules)?;
        }
    }
    Ok(())
}

/// The first of each class takes the place of the body that opens that class's doors, so it must be able to get to them.
fn check_crew(path: &str, ids: &[Name], rules: &Rules) -> Checked {
    check_each(rules, path, ids, known_droid)?;
    let mut classes = Vec::new();
    for (place, kind) in ids.iter().filter_map(|id| rules.droid_named(id)).enumerate() {
        require(
            classes.contains(&rules[kind].class) || rules.can_move(kind),
            format_args!("{path}.{place}"),
            format_args!("`{}` cannot move, so it cannot be the first of its class", rules[kind].id),
        )?;
        classes.push(rules[kind].class);
    }
    Ok(())
}

fn check_deal(path: &str, deal: &Deal, rules: &Rules) -> Checked {
    check_each(rules, &format!("{path}.bodies"), &deal.bodies, known_droid)?;
    check_gains(&format!("{path}.gains"), &deal.gains, rules)?;
    require(!deal.gains.is_empty() || !deal.omens.is_empty(), path, "expected some `gains` or `omens`")?;
    check_omens(&format!("{path}.omens"), &deal.omens, rules)
}

fn check_omens(path: &str, omens: &[Omen], rules: &Rules) -> Checked {
    let levels = rules.tuning.alert.levels.len();
    for (place, omen) in omens.iter().enumerate() {
        let path = format!("{path}.{place}");
        match omen {
            Omen::Escort(id) => known_droid(rules, &path, id)?,
            &Omen::Alert(level) => {
                require(usize::from(level) <= levels, path, format_args!("the alert has {levels} levels"))?
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_gains(path: &str, gains: &[Gain], rules: &Rules) -> Checked {
    for (place, gain) in gains.iter().enumerate() {
        let path = format!("{path}.{place}");
        match gain {
            Gain::Item(id) => known_item(rules, &path, id)?,
            Gain::Body(id) => known_droid(rules, &path, id)?,
            Gain::Firmware(id) => {
                known(rules.firmware_named(id).is_some(), path, id, "a piece of firmware", "firmware.ron")?
            }
            Gain::Variant(id) => {
                known(rules.variant_named(id).is_some(), path, id, "a variant", "tuning.ron")?
            }
            _ => {}
        }
    }
    Ok(())
}
