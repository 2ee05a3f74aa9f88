//! What `campaign.ron` and `firmware.ron` must satisfy.

use super::catalogue::Rules;
use super::check::{known_droids, require, unique};
use super::{CELL_ID, MAX_DECKS};

pub(super) fn check_campaign(rules: &Rules) -> Result<(), String> {
    let campaign = &rules.campaign;
    unique(campaign.kinds.iter().map(|kind| &kind.id))?;
    require(!campaign.levels.is_empty(), "levels", "needs a level")?;
    campaign.levels.iter().try_for_each(|level| known_droids(rules, &level.crew))?;
    known_droids(rules, std::slice::from_ref(&campaign.target))?;
    for kind in &campaign.kinds {
        require(!kind.aims.is_empty(), &kind.id, "needs an aim")?;
        require(
            1 <= kind.decks.0 && kind.decks.1 <= MAX_DECKS,
            &kind.id,
            format_args!("needs 1 to {MAX_DECKS} decks"),
        )?;
    }
    for is_finale in [false, true] {
        require(
            campaign.kinds.iter().any(|kind| kind.is_finale() == is_finale),
            "kinds",
            "needs one with the aim Command, and one without",
        )?;
    }
    require(!campaign.opening.is_empty(), "opening", "names no kind of station")?;
    campaign.opening.iter().try_for_each(|id| {
        require(campaign.kinds.iter().any(|kind| kind.id == *id), id, "is not a kind of station")
    })
}

pub(super) fn check_firmware(rules: &Rules) -> Result<(), String> {
    let firmware = &rules.firmware;
    unique(firmware.traits.iter().map(|spec| &spec.id))?;
    require(firmware.points_per_level > 0, "points_per_level", "must be above 0")?;
    for spec in &firmware.traits {
        let levels: u32 = spec.levels.map(u32::from).iter().sum();
        require(
            levels == u32::from(firmware.levels_per_trait),
            &spec.id,
            "needs levels that add up to levels_per_trait",
        )?;
    }
    firmware.kit.iter().try_for_each(|id| {
        require(
            **id == *CELL_ID || rules.module_named(id).is_some() || rules.card_named(id).is_some(),
            id,
            "is not a cell, a module or a card",
        )
    })
}
