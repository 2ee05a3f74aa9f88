//! What the pieces of `firmware.ron`, and the perks of its traits, must satisfy.

use super::fields::known_field;
use super::references::unique_ids;
use crate::rules::source::{Checked, require};
use crate::rules::{Perk, Rules};

pub(super) fn check_perks(rules: &Rules) -> Checked {
    let firmware = &rules.firmware;
    unique_ids("firmware.pieces", firmware.pieces.iter().map(|spec| &*spec.id))?;
    for (row, spec) in firmware.pieces.iter().enumerate() {
        let path = format!("firmware.pieces.{row}");
        let is_taken = firmware.traits.iter().any(|other| other.id == spec.id);
        require(!is_taken, format_args!("{path}.id"), format_args!("`{}` is already a trait", spec.id))?;
        check_perk(&spec.perk, spec.rest_s.is_some(), &path, rules)?;
    }
    for (row, spec) in firmware.traits.iter().enumerate() {
        let path = format!("firmware.traits.{row}");
        match &spec.perk {
            Some(perk) => check_perk(perk, spec.rest_s.is_some(), &path, rules)?,
            None => {
                require(spec.rest_s.is_none(), format_args!("{path}.rest_s"), "there is no `perk` to rest")?
            }
        }
    }
    Ok(())
}

fn check_perk(perk: &Perk, rests: bool, path: &str, rules: &Rules) -> Checked {
    let (at_perk, at_rest) = (format!("{path}.perk"), format!("{path}.rest_s"));
    require(!(rests && perk.is_lasting()), &at_rest, "this perk holds all the time, so it cannot rest")?;
    match perk {
        Perk::FieldMends { field, .. } => known_field(rules, &at_perk, field),
        Perk::SprintSpills { spill } | Perk::WoundSpills { spill, .. } => {
            known_field(rules, &at_perk, &spill.field)
        }
        Perk::ActsOnTheClock { .. } | Perk::HostOutlastsBlows { .. } | Perk::CoreSurvives { .. } => {
            require(rules.tuning.ladder.is_some(), &at_perk, "this perk needs the `ladder` of tuning.ron")
                .map_err(|mistake| mistake.or_caused_by(&["tuning.ron"]))
        }
        Perk::ChainCarriesOver
        | Perk::FlawlessWinWakesCards
        | Perk::FieldsInfect { .. }
        | Perk::UnawareLoseTheirRule => {
            require(rules.open_duels().is_some(), &at_perk, "this perk needs the `open` duels of tuning.ron")
                .map_err(|mistake| mistake.or_caused_by(&["tuning.ron"]))
        }
        _ => Ok(()),
    }
}
