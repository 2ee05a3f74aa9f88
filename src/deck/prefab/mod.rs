//! The prefab generator: rooms from text templates, on a grid, joined by wide passages.

mod slots;
#[cfg(test)]
mod tests;

use self::slots::{Layout, Room};
use super::furnish::pick_fixture;
use super::outfit::outfit;
use super::pieces::{Ground, site_pieces};
use super::text::read_glyph;
use super::{Deck, DeckOrder, Occupant, Tile, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{FixtureRole, PASSAGE_WIDTH, Plan, Purpose, RoomTemplate, Rules, SPAWN_GLYPH};
use crate::work::{self, Task};

/// A door is one tile wide, so it hangs in a bulkhead across its passage.
const BULKHEAD: [Tile; PASSAGE_WIDTH as usize] = [Tile::Wall, Tile::Door, Tile::Wall, Tile::Window];
const VAULT_BULKHEAD: [Tile; PASSAGE_WIDTH as usize] = [Tile::Hull, Tile::LockedDoor, Tile::Hull, Tile::Hull];

/// A template in its chosen orientation, and where it stands on the deck.
struct Placed {
    plan: Plan,
    corner: Cell,
}

/// Returns the deck and its spawn points, or `None` for a layout that is rejected.
pub(super) fn build(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<(Deck, Vec<Cell>)> {
    let (edge, figures) = (order.edge.into(), &rules.decks.prefab);
    let layout = Layout::draw(edge, order.is_finale, order.pieces.count, figures, rng)?;
    let mut deck = Deck::bare(Grid::new(edge, edge, Tile::Void));
    let mut templates = Templates::new(rules);
    let mut spawns = Vec::new();
    let mut placed = Vec::new();
    for (room, number) in layout.rooms.iter().zip(0..) {
        let (template, plan) = templates.pick(room, rng)?;
        let slack = room.size - plan.size();
        let corner = room.corner + Cell::new(slack.x / 2, slack.y / 2);
        for (cell, glyph) in plan.glyphs.iter().map(|(cell, glyph)| (corner + cell, glyph)) {
            let (tile, occupant) = read_glyph(glyph, rules).unwrap_or((Tile::Floor, None));
            deck.tiles[cell] = tile;
            deck.zones[cell] = Zone::Room(number, template.look);
            deck.occupants[cell] =
                occupant.filter(|&occupant| occupant != Occupant::Exit || order.exits != Some(0));
            if glyph == SPAWN_GLYPH {
                spawns.push(cell);
            }
        }
        placed.push(Placed { plan, corner });
    }
    for link in &layout.links {
        let bulkhead = match layout.rooms[link.to].purpose {
            Purpose::Vault => Some(VAULT_BULKHEAD),
            Purpose::Boss => Some(BULKHEAD),
            _ => rng.chance(figures.doors_pct.0).then_some(BULKHEAD),
        };
        let lamp = pick_fixture(FixtureRole::Lamp, rules, rng);
        cut_passage(&mut deck, [&placed[link.from], &placed[link.to]], link.step, bulkhead, lamp);
    }
    // The hull closes round everything, which also gives each passage its sides.
    deck.tiles = deck.tiles.map(|cell, tile| {
        let is_inside = |&near: &Cell| !matches!(deck.tile(near), Tile::Void | Tile::Hull);
        if tile == Tile::Void && cell.ring().iter().any(is_inside) { Tile::Hull } else { tile }
    });
    let entry = deck.entry()?;
    site_pieces(&mut deck, &order.pieces, Ground::Void, entry, rules, rng);
    outfit(&mut deck, order, &figures.outfit, rules, rng)?;
    Some((deck, spawns))
}

fn cut_passage(
    deck: &mut Deck,
    [from, to]: [&Placed; 2],
    step: Cell,
    bulkhead: Option<[Tile; PASSAGE_WIDTH as usize]>,
    lamp: Option<Occupant>,
) {
    let lanes = from.plan.mouth(step).zip(to.plan.mouth(-step));
    for (lane, (start, end)) in lanes.enumerate() {
        let (start, end) = (from.corner + start, to.corner + end);
        let steps = start.steps_to(end);
        for ahead in 1..steps {
            deck.tiles[start + step * ahead] = Tile::Floor;
        }
        let middle = start + step * (steps / 2);
        deck.tiles[middle] = bulkhead.map_or(Tile::Floor, |tiles| tiles[lane]);
        if BULKHEAD[lane].is_door() {
            deck.occupants[if bulkhead.is_some() { middle - step } else { middle }] = lamp;
        }
    }
}

/// Every template in every orientation, and how often each has been used.
struct Templates<'a>(Vec<(&'a RoomTemplate, Vec<Plan>, u32)>);

impl<'a> Templates<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self(
            rules
                .rooms
                .iter()
                .map(|template| (template, template.plan().orientations().collect(), 0))
                .collect(),
        )
    }

    /// Favours the templates that fill the slot, and those that this deck has used least.
    fn pick(&mut self, room: &Room, rng: &mut Rng) -> Option<(&'a RoomTemplate, Plan)> {
        work::count(Task::Site, self.0.len());
        let fits = |plan: &&Plan| {
            plan.size().x <= room.size.x
                && plan.size().y <= room.size.y
                && room.exits.iter().all(|&side| plan.has_exit(side))
        };
        let suitable =
            self.0.iter().enumerate().filter(|(_, (template, ..))| template.purpose == room.purpose);
        let weights = suitable.filter_map(|(at, (_, plans, uses))| {
            let size = plans.iter().find(fits)?.size();
            let fill_pct = (100 * size.x * size.y / (room.size.x * room.size.y)) as u32;
            Some((at, 1 + fill_pct.pow(3) / (1 + 3 * uses).pow(2)))
        });
        let chosen = rng.pick_weighted(weights.collect::<Vec<_>>().into_iter())?;
        let (template, plans, uses) = &mut self.0[chosen];
        *uses += 1;
        Some((template, rng.pick(plans.iter().filter(fits))?.clone()))
    }
}
