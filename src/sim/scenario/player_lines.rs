//! The lines about what only a player has.

use super::drawing::check_floor;
use super::kinds::Staged;
use super::stage::Player;
use super::values::{items, named, number, place, spelt};
use crate::rules::Rules;
use crate::sim::coherence::Coherence;
use crate::sim::{Body, Item, Rig, hosts};

pub fn at(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    let cell = place(values)?;
    let square = player.terrain.square(cell);
    check_floor(cell, square.tile)?;
    if let Some(obstacle) = square.obstacle {
        return Err(format!("{} is filled by the {}", spelt(cell), rules[obstacle].id));
    }
    *player.body = Body::at_rest(cell.centre(), player.body.heading);
    Ok(())
}

pub fn host(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    let kind = named(values[0], "a droid", rules.droid_kinds().map(|kind| (&*rules[kind].id, kind)))?;
    if player.pilot.core.is_some() {
        return Err("`host` is given twice".to_owned());
    }
    player.pilot.core = Some(hosts::change_body(player.rig, Rig::new(kind, 0, rules), rules));
    Ok(())
}

pub fn cards(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    let most = rules.tuning.hacking.most_cards;
    if values.len() > usize::from(most) {
        return Err(format!("there is room for {most} cards, not {}", values.len()));
    }
    let card =
        |id: &&str| named(id, "a card", rules.cards_and_upgrades().map(|kind| (&*rules[kind].id, kind)));
    player.pilot.cards.0 = values.iter().map(card).collect::<Result<_, _>>()?;
    Ok(())
}

pub fn cargo(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    let cargo = items(values, rules)?;
    if let Some(slot) = cargo.iter().position(|item| matches!(item, Item::Card(_))) {
        return Err(format!("`{}` is a card, so it goes in `cards`", values[slot]));
    }
    player.pilot.cargo = cargo;
    Ok(())
}

pub fn add_trait(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    let kind = named(values[0], "a trait", rules.trait_kinds().map(|kind| (&*rules[kind].id, kind)))?;
    let (firmware, tuning) = (&mut player.pilot.firmware, &rules.firmware);
    if firmware.traits.contains(&kind) || firmware.traits.len() >= usize::from(tuning.traits_each) {
        return Err(format!("a core has up to {} traits, all different", tuning.traits_each));
    }
    firmware.traits.push(kind);
    for (level, given) in firmware.levels.iter_mut().zip(rules[kind].levels) {
        *level = level.saturating_add(given).min(tuning.most_level);
    }
    Ok(())
}

pub fn firmware(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    for id in values {
        let piece =
            named(id, "a piece of firmware", rules.firmware_kinds().map(|kind| (&*rules[kind].id, kind)))?;
        if player.pilot.firmware.installed.contains(&piece) {
            return Err(format!("`{id}` is installed twice"));
        }
        player.pilot.firmware.installed.push(piece);
    }
    Ok(())
}

pub fn skills(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    for (level, value) in player.pilot.firmware.levels.iter_mut().zip(values) {
        *level = number(value, 0..=rules.firmware.most_level)?;
    }
    Ok(())
}

pub fn coherence(player: Player<'_>, values: &[&str], rules: &Rules) -> Staged {
    player.pilot.coherence.parts = Coherence::parts(number(values[0], 0..=rules.tuning.coherence.full)?);
    Ok(())
}

pub fn worn(player: Player<'_>, values: &[&str], _: &Rules) -> Staged {
    player.pilot.fatigue.worn = number(values[0], 0..=u8::MAX)?;
    Ok(())
}
