//! Modules, cargo and cards, wherever they are listed.

use serde::Serialize;

use super::Detail;
use crate::rules::{CardKind, Name, Rules};
use crate::sim::{self, Module};
use crate::story::card_words::{full_description, short_description, suit_name};
use crate::story::item_words::item_figures;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Item {
    Card(Card),
    Part(Part),
}

/// Any item but a card.
#[derive(Serialize)]
pub struct Part {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    integrity_pct: Option<u8>,
    /// Why a fitted module does not work.
    #[serde(skip_serializing_if = "Option::is_none")]
    idle: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mass_kg: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_kw: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

#[derive(Serialize)]
pub struct Card {
    /// What `play` takes for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<u8>,
    kind: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    suit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    #[serde(skip_serializing_if = "String::is_empty")]
    about: String,
}

impl Item {
    pub fn list(items: &[sim::Item], rules: &Rules, detail: Detail) -> Vec<Self> {
        let describe = |&item| match item {
            sim::Item::Card(card) => Self::Card(Card::of(card, rules, detail)),
            _ => Self::Part(Part::of(item, rules, detail)),
        };
        items.iter().map(describe).collect()
    }
}

impl Part {
    fn of(item: sim::Item, rules: &Rules, detail: Detail) -> Self {
        let module = if let sim::Item::Module(module) = item { Some(module) } else { None };
        let spec = module.filter(|_| detail == Detail::Full).map(|module| &rules[module.kind]);
        Self {
            kind: item.id(rules).to_owned(),
            integrity_pct: module.map(|module| module.integrity_pct(rules)),
            idle: None,
            mass_kg: spec.map(|spec| spec.mass_kg),
            draw_kw: spec.map(|spec| spec.draw_kw),
            about: detail.only_in_full(|| item_figures(item, rules)),
        }
    }

    pub fn fitted(module: Module, rules: &Rules, detail: Detail) -> Self {
        let idle = match module {
            Module { integrity: 0, .. } => Some("dead"),
            Module { on: false, .. } => Some("off"),
            Module { browned_out: true, .. } => Some("no_power"),
            _ => None,
        };
        Self { idle, ..Self::of(sim::Item::Module(module), rules, detail) }
    }

    /// Another droid's module, of which a scan does not say whether it is on.
    pub fn scanned(module: Module, rules: &Rules) -> Self {
        Self::of(sim::Item::Module(module), rules, Detail::Full)
    }
}

impl Card {
    pub fn of(card: CardKind, rules: &Rules, detail: Detail) -> Self {
        let exploit = rules[card].exploit();
        Self {
            slot: None,
            kind: rules[card].id.clone(),
            suit: exploit.map(|exploit| suit_name(exploit.suit)),
            strength: exploit.map(|exploit| exploit.strength),
            about: match detail {
                Detail::Brief => short_description(card, rules),
                Detail::Full => full_description(card, rules),
            },
        }
    }

    pub fn in_slot(self, slot: u8) -> Self {
        Self { slot: Some(slot), ..self }
    }
}
