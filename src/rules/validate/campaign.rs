//! What `campaign.ron` and `firmware.ron` must satisfy.

use super::fields::known_field;
use super::references::{check_each, known_droid, known_item, known_station, unique_ids};
use crate::rules::source::{Checked, require};
use crate::rules::{Rules, Skill};

pub(super) fn check_campaign(rules: &Rules) -> Checked {
    let campaign = &rules.campaign;
    unique_ids("campaign.kinds", campaign.kinds.iter().map(|kind| &*kind.id))?;
    for (row, level) in campaign.levels.iter().enumerate() {
        check_each(rules, &format!("campaign.levels.{row}.crew"), &level.crew, known_droid)?;
    }
    known_droid(rules, "campaign.target", &campaign.target)?;
    let finales = campaign.kinds.iter().filter(|kind| kind.is_finale()).count();
    let need = "expected one with the aim Command, and one without";
    require((1..campaign.kinds.len()).contains(&finales), "campaign.kinds", need)?;
    check_each(rules, "campaign.opening", &campaign.opening, known_station)
}

pub(super) fn check_collapse(rules: &Rules) -> Checked {
    let Some(collapse) = &rules.campaign.escape.collapse else { return Ok(()) };
    let path = "campaign.escape.collapse";
    known_field(rules, &format!("{path}.blaze.field"), &collapse.blaze.field)?;
    known_field(rules, &format!("{path}.fire.field"), &collapse.fire.field)?;
    require(
        u16::from(collapse.blaze.reach) + 2 <= collapse.clear_steps,
        format_args!("{path}.clear_steps"),
        "expected at least 2 more than the blaze's `reach`, or it could be lit on a player or a lift",
    )?;
    for (row, pursuer) in collapse.pursuers.iter().enumerate() {
        known_droid(rules, &format!("{path}.pursuers.{row}.droid"), &pursuer.droid)?;
    }
    Ok(())
}

pub(super) fn check_firmware(rules: &Rules) -> Checked {
    let firmware = &rules.firmware;
    let per_trait = u32::from(firmware.levels_per_trait);
    unique_ids("firmware.traits", firmware.traits.iter().map(|spec| &*spec.id))?;
    for (row, spec) in firmware.traits.iter().enumerate() {
        require(
            spec.levels.map(u32::from).iter().sum::<u32>() == per_trait,
            format_args!("firmware.traits.{row}.levels"),
            format_args!("they must add up to `levels_per_trait`, which is {per_trait}"),
        )?;
    }
    let even_share = (u32::from(firmware.traits_each) * per_trait).div_ceil(Skill::ALL.len() as u32);
    require(
        u32::from(firmware.most_chosen_level) >= even_share,
        "firmware.most_chosen_level",
        format_args!("expected {even_share} or more, or the traits' levels cannot be shared out"),
    )?;
    check_each(rules, "firmware.kit", &firmware.kit, known_item)
}
