//! The lines about the deck as a whole, and those that choose what the next lines are about.

use std::collections::BTreeSet;

use super::kinds::Staged;
use super::stage::{Stage, cell_of, kind_of};
use super::values::{named, number, place, spelt};
use crate::deck::Tile;
use crate::rules::{Aim, Encounter, FixtureRole, MAX_CLASS};
use crate::sim::things::Thing;
use crate::sim::voyage::{HANGAR, Station, Voyage};

/// In place of a kind, it stands for every droid that is no player.
const CREW: &str = "crew";

pub fn alert(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (levels, state) = (&stage.rules.tuning.alert.levels, &mut stage.state);
    let level = number(values[0], 1..=levels.len())? - 1;
    state.progress.alert.level = level as u8;
    state.progress.alert.points = levels[level].from;
    state.deck.terrain.is_locked_down = levels[level].locks_doors;
    Ok(())
}

pub fn encounter(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let encounters = [("purge", Encounter::Purge), ("nanites", Encounter::Nanites)];
    stage.state.deck.state.encounter = Some(named(values[0], "an encounter", encounters)?);
    Ok(())
}

pub fn objective(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let aims = [Aim::Clear, Aim::Destroy, Aim::Drain, Aim::Steal];
    let aim = named(values[0], "an objective", aims.map(|aim| (aim.name(), aim)))?;
    let deck = &mut stage.state.deck;
    deck.state.prize = deck.find_prize(aim, stage.rules);
    let (is_there, needed) = match aim {
        Aim::Clear => (deck.state.crew_in_all > 0, "droid"),
        Aim::Destroy => (deck.state.prize.is_some(), &*stage.rules.campaign.target),
        Aim::Drain | Aim::Command => (deck.state.prize.is_some(), "power core"),
        Aim::Steal => (deck.state.prize.is_some(), "archive"),
    };
    if !is_there {
        return Err(format!("the deck has no {needed} for this objective"));
    }
    stage.state.progress.deck_aim = Some(aim);
    Ok(())
}

/// Makes the deck a run's first station, with its pad at the entry.
pub fn escape(stage: &mut Stage<'_>, _: &[&str]) -> Staged {
    let (progress, deck, rules) = (&mut stage.state.progress, &mut stage.state.deck, stage.rules);
    let aim =
        progress.deck_aim.take().ok_or("an escape needs an `objective` line above it, and is given once")?;
    let mut station = Station::opening(progress.seed, progress.handicap, rules);
    (station.aim, station.decks, station.aim_deck) = (aim, 1, HANGAR);
    let voyage = Voyage::new(station, false, progress.seed, progress.handicap, rules);
    progress.voyage = Some(Voyage { landing: deck.state.entry, ..voyage });
    deck.add_fixture(rules.fixture_for(FixtureRole::Pad), deck.state.entry, rules);
    Ok(())
}

pub fn door(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let (cell, terrain) = (place(&values[..2])?, &mut stage.state.deck.terrain);
    if stage.rules.tuning.ladder.is_none() {
        return Err("doors have no classes in these rules".to_owned());
    }
    if terrain.square(cell).tile != Tile::Door {
        return Err(format!("there is no `+` at {}", spelt(cell)));
    }
    terrain.set_door_class(cell, number(values[2], 1..=MAX_CLASS)?);
    Ok(())
}

pub fn choose_player(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let players = stage.state.deck.things.partition_point(|(id, _)| id.is_player());
    let seat = number(values[0], 0..=players - 1).map_err(|problem| {
        format!("{problem}; `players` says how many there are, and their ids start at 0")
    })?;
    stage.subjects = vec![seat];
    Ok(())
}

/// Chooses every thing of a kind, or the one at a place.
pub fn choose_things(stage: &mut Stage<'_>, values: &[&str]) -> Staged {
    let wanted = values[0];
    let cell = if values.len() > 1 { Some(place(&values[1..])?) } else { None };
    let mut kinds_there = BTreeSet::new();
    stage.subjects.clear();
    for (index, (id, thing)) in stage.state.deck.things.iter_mut().enumerate() {
        if id.is_player() || cell.is_some_and(|cell| cell != cell_of(thing)) {
            continue;
        }
        let kind = kind_of(thing, stage.rules);
        if kind == wanted || wanted == CREW && matches!(thing, Thing::Crew(..)) {
            stage.subjects.push(index);
        }
        kinds_there.insert(kind);
    }
    if !stage.subjects.is_empty() {
        return Ok(());
    }
    let place = cell.map_or("the deck".to_owned(), spelt);
    let found = if kinds_there.is_empty() { vec!["nothing"] } else { Vec::from_iter(kinds_there) };
    Err(format!("{place} has no `{wanted}`; it has {}", found.join(", ")))
}
