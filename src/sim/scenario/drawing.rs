//! A scenario's `row`, `piece` and `put` lines as a deck. Of all that the validator checks, only the hull matters here.

use super::kinds::{PUT, Staged};
use super::script::{Mistake, Script, ScriptLine};
use super::values::{named, place, spelt};
use crate::deck::{Deck, Occupant, Tile};
use crate::math::Cell;
use crate::rules::{MAX_DROIDS, Rules};

/// Droids, fixtures and keys together.
const MAX_THINGS: usize = 10_000;

/// The script must have a row or a piece.
pub fn draw(script: &Script, rules: &Rules) -> Result<Deck, Mistake> {
    let mut census = Census::default();
    let mut deck = match script.piece() {
        Some(line) => draw_piece(line, &mut census, rules).map_err(|problem| line.mistake(problem))?,
        None => draw_rows(script, &mut census, rules)?,
    };
    for line in script.lines().iter().filter(|line| line.keyword() == PUT) {
        put(line, &mut deck, &mut census, rules).map_err(|problem| line.mistake(problem))?;
    }
    Ok(deck)
}

fn draw_piece(line: &ScriptLine, census: &mut Census, rules: &Rules) -> Result<Deck, String> {
    if let Some(guardian) = rules.guardian_kinds().find(|&kind| *rules[kind].id == *line.values()[0]) {
        let deck = Deck::of_lair(guardian, rules);
        deck.occupied().try_for_each(|(_, occupant)| census.count(occupant))?;
        return Ok(deck);
    }
    if rules.pieces.is_empty() {
        return Err("these rules have no set pieces".to_owned());
    }
    let pieces = rules.piece_kinds().map(|kind| (&*rules[kind].id, kind));
    let deck = Deck::of_piece(named(line.values()[0], "a set piece", pieces)?, rules);
    deck.occupied().try_for_each(|(_, occupant)| census.count(occupant))?;
    Ok(deck)
}

fn draw_rows(script: &Script, census: &mut Census, rules: &Rules) -> Result<Deck, Mistake> {
    let rows: Vec<_> = script.rows().collect();
    let in_row = |cell: Cell, problem: String| rows[cell.y as usize].mistake(problem);
    let tiles: Vec<_> = rows.iter().map(|row| row.words()[0].clone()).collect();
    let deck = Deck::from_rows(&tiles, rules)
        .map_err(|(cell, glyph)| in_row(cell, unknown_glyph(cell, glyph, rules)))?;

    let entries: Vec<_> = deck.cells_with(Occupant::Entry).take(2).collect();
    match entries[..] {
        [] => return Err(rows[0].mistake("no row has an `@`, which is where the player starts")),
        [_, second] => {
            let advice = "another player is placed by `player 1` and then `at X,Y`";
            return Err(in_row(second, format!("there is a second `@` at {}; {advice}", spelt(second))));
        }
        _ => {}
    }
    if let Some((cell, _)) = deck.tiles.iter().find(|&(cell, _)| deck.is_open_to_space(cell)) {
        let rule = "only `%` may touch the void or the map's edge, even at a corner";
        return Err(in_row(cell, format!("the hull has a hole at {}: {rule}", spelt(cell))));
    }

    for (cell, occupant) in deck.occupied() {
        census.count(occupant).map_err(|problem| in_row(cell, problem))?;
    }
    Ok(deck)
}

fn unknown_glyph(cell: Cell, glyph: char, rules: &Rules) -> String {
    let what = match glyph {
        '\t' => "a tab".to_owned(),
        '!'..='~' => format!("`{glyph}`"),
        _ => format!("`{glyph}` (U+{:04X})", u32::from(glyph)),
    };
    let known: String = Deck::glyphs(rules).filter(|&known| known != ' ').collect();
    format!(
        "{what}, in column {} of the row (at {}), is none of the map's characters, which are the space and {known}",
        cell.x + 1,
        spelt(cell)
    )
}

fn put(line: &ScriptLine, deck: &mut Deck, census: &mut Census, rules: &Rules) -> Staged {
    let values = line.values();
    let droids = rules.droid_kinds().map(|kind| (&*rules[kind].id, Occupant::Droid(kind)));
    let fixtures = rules.fixture_kinds().map(|kind| (&*rules[kind].id, Occupant::Fixture(kind)));
    let occupant = named(values[0], "a droid or a fixture", droids.chain(fixtures))?;
    let cell = place(&values[1..])?;
    check_floor(cell, deck.tile(cell))?;
    if deck.occupants[cell].is_some() {
        return Err(format!(
            "{} is taken by `{}`; a tile has one thing",
            spelt(cell),
            deck.glyph(cell, rules)
        ));
    }
    deck.occupants[cell] = Some(occupant);
    census.count(occupant)
}

/// `tile` is the one at `cell`.
pub(super) fn check_floor(cell: Cell, tile: Tile) -> Staged {
    let what = match tile {
        Tile::Floor => return Ok(()),
        Tile::Void => "outside the hull",
        Tile::Wall => "in a wall",
        Tile::Hull => "in the hull",
        Tile::Window => "in a window",
        Tile::Door | Tile::LockedDoor => "in a door",
    };
    Err(format!("{} is {what}; give a floor tile, counting from 0,0 at the top left", spelt(cell)))
}

#[derive(Default)]
struct Census {
    droids: usize,
    things: usize,
}

impl Census {
    fn count(&mut self, occupant: Occupant) -> Staged {
        self.droids += usize::from(matches!(occupant, Occupant::Droid(_)));
        self.things += usize::from(!matches!(occupant, Occupant::Entry | Occupant::Exit));
        if self.droids > usize::from(MAX_DROIDS) {
            Err(format!("it is past the limit of {MAX_DROIDS} droids"))
        } else if self.things > MAX_THINGS {
            Err(format!("it is past the limit of {MAX_THINGS} things on a scenario's deck"))
        } else {
            Ok(())
        }
    }
}
