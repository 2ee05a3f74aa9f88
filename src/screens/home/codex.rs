//! What the player has met, by its id in the rules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::story::Discovery;
use crate::story::naming::counted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Codex {
    pub seen: BTreeSet<String>,
    pub worn: BTreeSet<String>,
    pub cards: BTreeSet<String>,
    pub firmware: BTreeSet<String>,
}

fn id_of(discovery: Discovery, rules: &Rules) -> &str {
    match discovery {
        Discovery::Seen(kind) | Discovery::Worn(kind) => &rules[kind].id,
        Discovery::Card(kind) => &rules[kind].id,
        Discovery::Firmware(routine) => routine.id(rules),
    }
}

impl Codex {
    pub fn has(&self, discovery: Discovery, rules: &Rules) -> bool {
        let shelf = match discovery {
            Discovery::Seen(_) => &self.seen,
            Discovery::Worn(_) => &self.worn,
            Discovery::Card(_) => &self.cards,
            Discovery::Firmware(_) => &self.firmware,
        };
        shelf.contains(id_of(discovery, rules))
    }

    /// Returns whether it is new.
    pub fn add(&mut self, discovery: Discovery, rules: &Rules) -> bool {
        let shelf = match discovery {
            Discovery::Seen(_) => &mut self.seen,
            Discovery::Worn(_) => &mut self.worn,
            Discovery::Card(_) => &mut self.cards,
            Discovery::Firmware(_) => &mut self.firmware,
        };
        shelf.insert(id_of(discovery, rules).to_owned())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self {
            seen: &self.seen - &other.seen,
            worn: &self.worn - &other.worn,
            cards: &self.cards - &other.cards,
            firmware: &self.firmware - &other.firmware,
        }
    }

    /// Such as `3 droids seen, 1 worn, 7 cards`, or `None` if it is empty.
    pub fn tally(&self) -> Option<String> {
        let parts = [
            (&self.seen, format!("{} seen", counted(self.seen.len(), "droid"))),
            (&self.worn, format!("{} worn", self.worn.len())),
            (&self.cards, counted(self.cards.len(), "card")),
            (&self.firmware, format!("{} of firmware", counted(self.firmware.len(), "piece"))),
        ];
        let parts = parts.into_iter().filter(|(shelf, _)| !shelf.is_empty()).map(|(_, words)| words);
        Some(Vec::from_iter(parts).join(", ")).filter(|words| !words.is_empty())
    }
}
