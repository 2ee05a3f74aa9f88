//! What containers and terminals hold at the start.

use super::{Contents, Item};
use crate::math::Rng;
use crate::rules::{CELL_ID, CardKind, Find, Rules, Stock};
use crate::sim::Module;

/// A cell, a module or a card, by its id.
pub fn named(id: &str, rules: &Rules) -> Option<Item> {
    if id == CELL_ID {
        Some(Item::Cell)
    } else if let Some(kind) = rules.module_named(id) {
        Some(Item::Module(Module::new(kind, rules)))
    } else {
        rules.card_named(id).map(Item::Card)
    }
}

pub fn draw(stock: &Stock, rules: &Rules, rng: &mut Rng) -> Contents {
    let count = stock.count.draw(rng);
    Contents((0..count).filter_map(|_| draw_from(&stock.odds, rules, rng)).collect())
}

pub fn draw_from(odds: &[(Find, u16)], rules: &Rules, rng: &mut Rng) -> Option<Item> {
    draw_one(rng.pick_weighted(odds.iter().map(|&(find, odds)| (find, odds.into())))?, rules, rng)
}

pub fn draw_one(find: Find, rules: &Rules, rng: &mut Rng) -> Option<Item> {
    match find {
        Find::Cell => Some(Item::Cell),
        Find::Scrap => Some(Item::Scrap),
        Find::Card => {
            // With open duels, a duel card is only ever chosen.
            let is_allowed = |card: CardKind| rules.open_duels().is_none() || rules[card].utility().is_some();
            draw_card(rules, rng, is_allowed).map(Item::Card)
        }
        Find::Module => {
            let kind =
                rng.pick_weighted(rules.standard_modules().map(|kind| (kind, rules[kind].loot.into())))?;
            Some(Item::Module(Module::new(kind, rules)))
        }
    }
}

/// Up to `count` different cards to choose from, which start with `first`. With open duels they are all duel cards.
pub fn draw_choice(first: Option<CardKind>, count: usize, rules: &Rules, rng: &mut Rng) -> Vec<CardKind> {
    let mut cards: Vec<_> = first.into_iter().take(count).collect();
    for _ in cards.len()..count {
        let suits = |card: CardKind| rules.open_duels().is_none() || rules[card].exploit().is_some();
        let card = draw_card(rules, rng, |card| suits(card) && !cards.contains(&card));
        cards.extend(card);
    }
    cards
}

pub fn draw_card(rules: &Rules, rng: &mut Rng, is_allowed: impl Fn(CardKind) -> bool) -> Option<CardKind> {
    rng.pick_weighted(
        rules.card_kinds().filter(|&kind| is_allowed(kind)).map(|kind| (kind, rules[kind].loot.into())),
    )
}
