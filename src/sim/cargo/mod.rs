//! Items: finding, carrying, fitting and crafting them.

mod crafting;
pub mod loot;
mod refit;
#[cfg(test)]
mod tests;
mod transfers;

use legion::IntoQuery;
use serde::{Deserialize, Serialize};

pub use self::crafting::{donor_and_twin, door_in_reach, merge, scrap, weld, weld_site};
pub use self::refit::{fit, unequip, use_cell};
pub use self::transfers::{
    check_open, check_room_in, drop_item, give, leave_heap, leave_wreck, pocket, put_in, receive,
    spill_hoard, take_all, take_one, wreck_of,
};
use super::crew::Mind;
use super::{Body, Id, Module, Sink, Things, WorldPart};
use crate::rules::{CELL_ID, CardKind, Rules};

/// Something that can lie in a container. A card that is taken joins the player's cards, never the cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Item {
    Module(Module),
    /// Refills Charge.
    Cell,
    Card(CardKind),
    /// For welding.
    Scrap,
    /// Reboots a fallen player.
    Injector,
}

impl Item {
    /// A cell, a module or a card, by its id.
    pub fn named(id: &str, rules: &Rules) -> Option<Self> {
        loot::named(id, rules)
    }

    /// Its name in JSON.
    pub fn id(self, rules: &Rules) -> &str {
        match self {
            Self::Module(module) => &rules[module.kind].id,
            Self::Card(card) => &rules[card].id,
            Self::Cell => CELL_ID,
            Self::Scrap => "scrap",
            Self::Injector => "injector",
        }
    }
}

/// What a fixture or a wreck holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents(pub Vec<Item>);

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    for (id, pilot) in things.pilots() {
        project_items(&pilot.cargo, sink.id(id));
        for &card in &pilot.cards.0 {
            sink.put("card", card);
        }
        sink.file(WorldPart::Things, "player", 1);
    }
    <(&Id, &Body, &Contents)>::query().for_each(things.world(), |(&id, body, contents)| {
        project_items(&contents.0, sink.id(id).point(body.pos));
        sink.file(WorldPart::Things, "contents", 1);
    });
    <(&Id, &Mind)>::query().for_each(things.world(), |(&id, mind)| {
        if !mind.hoard.is_empty() {
            project_items(&mind.hoard, sink.id(id));
            sink.file(WorldPart::Things, "hoard", 1);
        }
    });
}

fn project_items(items: &[Item], sink: &mut impl Sink) {
    for item in items {
        match item {
            Item::Module(module) => module.project(sink.put("item", 0)),
            Item::Cell => _ = sink.put("item", 1),
            Item::Card(card) => _ = sink.put("item", 2).put("card", *card),
            Item::Scrap => _ = sink.put("item", 3),
            Item::Injector => _ = sink.put("item", 4),
        }
    }
}
