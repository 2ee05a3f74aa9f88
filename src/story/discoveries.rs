//! The bodies, cards and firmware that a view shows, for the codex.

use crate::rules::{CardKind, DroidKind};
use crate::sim::{Happening, Kind, Routine, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Discovery {
    /// Optics have shown one.
    Seen(DroidKind),
    Worn(DroidKind),
    Card(CardKind),
    Firmware(Routine),
}

impl Discovery {
    /// The same one may come more than once.
    pub fn all_in(view: &View) -> impl Iterator<Item = Self> {
        let identified = view.contacts.iter().filter(|contact| contact.is_identified);
        let seen = identified.filter_map(|contact| match contact.kind {
            Kind::Droid(kind) if kind != view.rules.player_droid() => Some(kind),
            _ => None,
        });
        let worn = view.is_in_a_host().then_some(view.rig.kind);
        let played = view.events.iter().filter_map(|event| match event.what {
            Happening::CardsMet(exchange) => Some([exchange.attack.card, exchange.counter.card]),
            _ => None,
        });
        let shown = view.duel.iter().flat_map(|duel| duel.their_cards.iter().chain(&duel.offer));
        let offered = view.warp_offers().into_iter().flat_map(|offers| &offers.cards);
        let cards = view.cards.0.iter().chain(shown).chain(offered).copied().chain(played.flatten());
        let cards = cards.map(|card| view.rules.plain_card(card));
        let bodies = seen.chain(worn).map(Self::Seen).chain(worn.map(Self::Worn));
        bodies.chain(cards.map(Self::Card)).chain(view.firmware.routines().map(Self::Firmware))
    }
}
