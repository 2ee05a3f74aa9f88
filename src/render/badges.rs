//! The symbols and colours that tell contacts, players and suits apart.

use super::paint::{Colour, palette};
use crate::rules::{FixtureRole, Rules, Suit};
use crate::sim::{Allegiance, Contact, Id, Kind, MAX_PLAYERS};
use crate::story::naming::{contact_name, name_of};

/// How a contact is labelled.
pub struct Badge {
    pub symbol: &'static str,
    pub name: String,
    pub colour: Colour,
    /// A droid's rung of the ladder, if it has one and optics show it.
    pub class: Option<u8>,
    /// Whether it is labelled even when the player is not pointing at it.
    pub stands_out: bool,
}

/// An allegiance's symbol and colour. The symbol is for players who cannot tell the colours apart.
pub fn allegiance_look(allegiance: Allegiance) -> (&'static str, Colour) {
    match allegiance {
        Allegiance::Hostile => ("▲", palette::RED),
        Allegiance::Neutral => ("●", palette::YELLOW),
        Allegiance::Allied => ("■", palette::GREEN),
        Allegiance::Unknown => ("◇", palette::TEXT),
    }
}

/// A player's symbol and colour. The symbol includes their number, so that it shows at any distance.
pub fn player_look(player: Id, has_fallen: bool) -> (&'static str, Colour) {
    const STANDING: [&str; MAX_PLAYERS as usize] = ["■ P1", "■ P2", "■ P3", "■ P4"];
    const FALLEN: [&str; MAX_PLAYERS as usize] = ["✚ P1", "✚ P2", "✚ P3", "✚ P4"];
    let seat = player.0 as usize;
    if has_fallen { (FALLEN[seat], palette::YELLOW) } else { (STANDING[seat], palette::GREEN) }
}

/// In an open duel green and red tell good from bad, so only a shape tells the suit.
pub fn suit_colour(suit: Suit, rules: &Rules) -> Colour {
    match suit {
        _ if rules.open_duels().is_some() => palette::CYAN,
        Suit::Spike => palette::RED,
        Suit::Worm => palette::GREEN,
        Suit::Flood => palette::CYAN,
    }
}

pub fn badge(contact: &Contact, rules: &Rules) -> Badge {
    let class = Some(contact.kind.class(rules)).filter(|&class| class > 0 && contact.is_identified);
    if contact.id.is_player() {
        let has_fallen = matches!(contact.kind, Kind::Wreck(_));
        let (symbol, colour) = player_look(contact.id, has_fallen);
        let name = if has_fallen { "FALLEN".to_owned() } else { name_of(contact.kind, rules).to_uppercase() };
        return Badge { symbol, name, colour, class, stands_out: true };
    }
    let is_useful = contact.is_identified && is_useful(contact, rules);
    let (symbol, colour) = match contact.allegiance {
        Some(allegiance) => allegiance_look(allegiance),
        None if contact.is_waypoint => ("★", palette::VIOLET),
        None => ("", if is_useful { palette::CYAN } else { palette::DIM }),
    };
    let star = if contact.is_prize && contact.allegiance.is_some() { " ★" } else { "" };
    let qualities = [
        contact.is_denounced.then_some("denounced"),
        contact.is_raised.then_some("raised"),
        contact.variant.map(|variant| &*rules[variant].name),
    ];
    let qualities: String = qualities.into_iter().flatten().flat_map(|quality| [quality, " "]).collect();
    Badge {
        symbol,
        name: format!("{qualities}{}{star}", contact_name(contact, rules)).to_uppercase(),
        colour,
        class,
        stands_out: is_useful || contact.allegiance.is_some() || contact.is_prize,
    }
}

/// Whether the player could still get something from a thing, or do something with it.
fn is_useful(contact: &Contact, rules: &Rules) -> bool {
    let is_empty = contact.contents.as_ref().is_some_and(Vec::is_empty);
    let Kind::Fixture(kind) = contact.kind else { return !is_empty };
    let role = rules[kind].role;
    if role.is_machine() {
        return !contact.is_spent;
    }
    role.is_container() && !is_empty
        || role.is_barrier()
        || role == FixtureRole::Growth
        || !role.can_be_hurt()
}
