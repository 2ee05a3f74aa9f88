//! What containers and terminals hold at the start.

use super::parts::{Contents, Item, Module};
use crate::math::Rng;
use crate::rules::{Find, Rules, Stock};

pub(super) fn draw(stock: &Stock, rules: &Rules, rng: &mut Rng) -> Contents {
    let count = stock.count.draw(rng);
    Contents((0..count).filter_map(|_| draw_one(stock, rules, rng)).collect())
}

fn draw_one(stock: &Stock, rules: &Rules, rng: &mut Rng) -> Option<Item> {
    match rng.pick_weighted(stock.odds.iter().map(|&(find, odds)| (find, odds.into())))? {
        Find::Cell => Some(Item::Cell),
        Find::Card => {
            rng.pick_weighted(rules.card_kinds().map(|kind| (kind, rules[kind].loot.into()))).map(Item::Card)
        }
        Find::Module => {
            let kind =
                rng.pick_weighted(rules.standard_modules().map(|kind| (kind, rules[kind].loot.into())))?;
            Some(Item::Module(Module::new(kind, rules)))
        }
    }
}
