//! A line's values as numbers, places and the rules' kinds. Each error says what would be right.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::math::Cell;
use crate::rules::{CELL_ID, MAX_DECK_EDGE, Rules, Slot};
use crate::sim::{Item, Module};

pub fn number<T: FromStr + PartialOrd + Display>(value: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{value}` is not a whole number from {} to {}", range.start(), range.end()))
}

pub fn place(values: &[&str]) -> Result<Cell, String> {
    let [x, y] = values else { return Err("a place is its column and its row, such as 3,1".to_owned()) };
    let last = i32::from(MAX_DECK_EDGE) - 1;
    Ok(Cell::new(number(x, 0..=last)?, number(y, 0..=last)?))
}

/// A place as a scenario writes it.
pub fn spelt(cell: Cell) -> String {
    format!("{},{}", cell.x, cell.y)
}

/// The first of `choices` that has this name. `what` is their sort, with its article.
pub fn named<'a, T>(
    value: &str,
    what: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name == value {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(format!("`{value}` is not {what}; choose from {}", names.join(", ")))
}

/// Splits `lance:10` into an id and an integrity.
pub fn with_integrity(value: &str) -> (&str, Option<&str>) {
    value.split_once(':').map_or((value, None), |(id, points)| (id, Some(points)))
}

/// Every standard module but the brain, which never leaves a body.
fn spare_modules(rules: &Rules) -> impl Iterator<Item = (&str, Module)> {
    let kinds = rules.standard_modules().filter(|&kind| rules[kind].part.slot() != Slot::Brain);
    kinds.map(|kind| (&*rules[kind].id, Module::new(kind, rules)))
}

fn worn_to(points: Option<&str>, module: Module) -> Result<Module, String> {
    let Some(points) = points else { return Ok(module) };
    Ok(Module { integrity: number(points, 0..=module.integrity)?, ..module })
}

pub fn module(value: &str, rules: &Rules) -> Result<Module, String> {
    let (id, points) = with_integrity(value);
    worn_to(points, named(id, "a spare module", spare_modules(rules))?)
}

fn item(value: &str, rules: &Rules) -> Result<Item, String> {
    let (id, points) = with_integrity(value);
    let plain = [(CELL_ID, Item::Cell), ("scrap", Item::Scrap), ("injector", Item::Injector)];
    let modules = spare_modules(rules).map(|(id, module)| (id, Item::Module(module)));
    let cards = rules.card_kinds().map(|kind| (&*rules[kind].id, Item::Card(kind)));
    match named(id, "an item", plain.into_iter().chain(modules).chain(cards))? {
        Item::Module(module) => Ok(Item::Module(worn_to(points, module)?)),
        _ if points.is_some() => Err(format!("`{id}` is not a module, so it has no integrity")),
        item => Ok(item),
    }
}

/// A cargo, or what a container holds.
pub fn items(values: &[&str], rules: &Rules) -> Result<Vec<Item>, String> {
    let slots = rules.tuning.player.cargo_slots;
    if values.len() > usize::from(slots) {
        return Err(format!("there is room for {slots} items, not {}", values.len()));
    }
    values.iter().map(|value| item(value, rules)).collect()
}
