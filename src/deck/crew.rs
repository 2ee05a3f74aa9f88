//! Puts a crew on a furnished deck.

use super::density::is_posted;
use super::{Deck, Occupant, Tile};
use crate::math::{Cell, Rng};
use crate::rules::{DroidKind, Duty, Rules};
use crate::work::{self, Task};

/// How near a machine a guard's post is.
const POST_REACH: i32 = 2;
/// How many tiles of clear floor a hauler needs ahead of it.
const SHORTEST_LANE: i32 = 7;

/// Posts the finale's guard at its core, on the side from which an intruder comes.
pub(super) fn post_guard(deck: &mut Deck, rules: &Rules) -> Option<()> {
    let core = deck.cells_with(Occupant::Fixture(rules.finale_core())).next()?;
    let floor = deck.reachable_from(deck.entry()?, rules).into_iter();
    let posts = floor.filter(|&cell| deck.zones[cell] == deck.zones[core] && deck.can_be_filled(cell, rules));
    let post =
        posts.min_by_key(|cell| cell.steps_to(core)).filter(|post| post.steps_to(core) <= 2 * POST_REACH)?;
    deck.occupants[post] = Some(Occupant::Droid(rules.finale_guard()));
    Some(())
}

/// A droid takes one of the `spawns` if one suits it, and otherwise other floor. If the crew is too many, returns how many would fit.
pub(super) fn place_crew(
    deck: &mut Deck,
    crew: &[DroidKind],
    spawns: &[Cell],
    rules: &Rules,
    rng: &mut Rng,
) -> Result<(), usize> {
    let entry = deck.entry().expect("a valid deck has an entry");
    let mut sites = deck.reachable_from(entry, rules);
    let first_body = first_body(deck, crew, &sites, rules, rng);
    sites.retain(|&cell| {
        deck.is_bare(cell)
            && first_body.is_none_or(|(_, site)| cell != site)
            && cell.steps_to(entry) >= i32::from(rules.decks.skirmish.clear_steps)
    });
    if sites.len() < crew.len() {
        return Err(sites.len());
    }
    rng.shuffle(&mut sites);
    let mut is_spawn = deck.tiles.like(false);
    for &cell in spawns {
        is_spawn[cell] = true;
    }
    let (mut spawns, mut sites): (Vec<Cell>, Vec<Cell>) = sites.iter().partition(|&&cell| is_spawn[cell]);
    let density = rules.decks.density.as_ref();
    let is_near_a_landing =
        density.map(|density| deck.within_reach_of(&deck.landings(rules), density, rules));

    for (place, &kind) in crew.iter().enumerate() {
        if let Some((_, site)) = first_body.filter(|&(first, _)| first == place) {
            deck.occupants[site] = Some(Occupant::Droid(kind));
            continue;
        }
        let is_barred =
            |cell| is_posted(kind, rules) && is_near_a_landing.as_ref().is_some_and(|near| near[cell]);
        let suits = |&cell: &Cell| match rules[kind].duty {
            _ if is_barred(cell) => false,
            Duty::Guard => is_post(deck, cell, rules),
            Duty::Gate => is_gate(deck, cell, rules),
            Duty::Stand => deck.can_be_filled(cell, rules),
            Duty::Haul => is_lane(deck, cell, rules),
            _ => true,
        };
        let site = match spawns.iter().position(suits) {
            Some(chosen) => spawns.swap_remove(chosen),
            None if sites.is_empty() => spawns.swap_remove(0),
            None => sites.swap_remove(sites.iter().position(suits).unwrap_or(0)),
        };
        deck.occupants[site] = Some(Occupant::Droid(kind));
    }
    Ok(())
}

/// Where there is a ladder, its first rung is near at hand: that droid's place in `crew`, and its tile.
/// `floor` has the tiles nearest to the entry first.
fn first_body(
    deck: &Deck,
    crew: &[DroidKind],
    floor: &[Cell],
    rules: &Rules,
    rng: &mut Rng,
) -> Option<(usize, Cell)> {
    let steps = i32::from(rules.tuning.ladder.as_ref()?.first_body_steps);
    let is_a_first_body = |&place: &usize| rules[crew[place]].class == 1 && rules.can_move(crew[place]);
    let place = rng.pick((0..crew.len()).filter(is_a_first_body))?;
    let suits = |&cell: &Cell| deck.is_bare(cell) && cell.steps_to(floor[0]) >= steps;
    Some((place, floor.iter().copied().find(suits)?))
}

fn is_post(deck: &Deck, cell: Cell, rules: &Rules) -> bool {
    let watches_a_machine = |near: Cell| {
        matches!(deck.occupants.get(near), Some(Some(Occupant::Fixture(kind))) if rules[kind].role.is_machine())
            && deck.zones[near] == deck.zones[cell]
    };
    cell.around(POST_REACH).any(watches_a_machine) && deck.can_be_filled(cell, rules)
}

/// It faces a door from a step back, so that others can still get by.
fn is_gate(deck: &Deck, cell: Cell, rules: &Rules) -> bool {
    let faces_a_door =
        |step: Cell| deck.tile(cell + step) == Tile::Floor && deck.tile(cell + step * 2) == Tile::Door;
    Cell::SIDES.into_iter().any(faces_a_door) && deck.can_be_filled(cell, rules)
}

fn is_lane(deck: &Deck, cell: Cell, rules: &Rules) -> bool {
    work::count(Task::Site, 1);
    let is_clear = |cell| deck.tile(cell) == Tile::Floor && !deck.is_obstructed(cell, rules);
    Cell::SIDES.into_iter().any(|step| (1..=SHORTEST_LANE).all(|ahead| is_clear(cell + step * ahead)))
}
