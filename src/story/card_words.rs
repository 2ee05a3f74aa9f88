//! What cards do, in words that are made from the rules.

use super::duel_words::{changes_words, clauses_words};
use super::naming::counted;
use crate::rules::{CardEffect, CardKind, Centimetres, Exploit, Rules, Suit, TerminalOrder, Twist, Utility};
use crate::sim::{Exchange, Played};

pub fn suit_name(suit: Suit) -> &'static str {
    match suit {
        Suit::Spike => "spike",
        Suit::Worm => "worm",
        Suit::Flood => "flood",
    }
}

/// The symbol is for players who cannot tell the suits' colours apart.
pub fn suit_symbol(suit: Suit) -> &'static str {
    match suit {
        Suit::Spike => "▲",
        Suit::Worm => "◆",
        Suit::Flood => "●",
    }
}

/// Short enough to be printed on the card.
pub fn short_description(card: CardKind, rules: &Rules) -> String {
    match rules[card].face {
        CardEffect::Duel(Exploit { twist: Some(twist), .. }) => twist_words(twist).0,
        CardEffect::Duel(_) => clauses_words(&rules[card].does, rules),
        CardEffect::Utility(utility) => utility_words(utility).0,
    }
}

pub fn full_description(card: CardKind, rules: &Rules) -> String {
    match rules[card].face {
        CardEffect::Duel(Exploit { twist: Some(twist), .. }) => twist_words(twist).1,
        CardEffect::Duel(_) => {
            let rest =
                (rules[card].rests > 0).then(|| format!("Rests {}", counted(rules[card].rests, "duel")));
            let does = Some(clauses_words(&rules[card].does, rules)).filter(|words| !words.is_empty());
            does.into_iter().chain(rest).map(|words| words + ".").collect::<Vec<_>>().join(" ")
        }
        CardEffect::Utility(utility) => utility_words(utility).1,
    }
}

/// The short description and the full one.
fn twist_words(twist: Twist) -> (String, String) {
    let both = |brief: &str, full: &str| (brief.to_owned(), full.to_owned());
    match twist {
        Twist::Pierce => both("pierces", "As an attack, nothing blocks it."),
        Twist::Leech => both("leeches", "As an attack, what gets through mends your firewall."),
        Twist::Reflect => both("reflects", "As a counter, what it blocks strikes the attacker."),
        Twist::Wild => both("any suit", "As a counter, it matches any suit."),
        Twist::Stun => both("stuns", "The other side's next card counts for nothing."),
        Twist::Draw => both("draws best", "Brings the strongest card below your hand to the top."),
        Twist::Silence => {
            both("no alarm", "However the duel ends, the droid is not roused and no alarm sounds.")
        }
        Twist::Linger => both("+1 round", "Each side gets one more attack."),
        Twist::Mend(points) => (format!("mends {points}"), format!("Mends your firewall by {points}.")),
        Twist::Burn(points) => {
            (format!("costs you {points}"), format!("Costs you {points} firewall, but never the last point."))
        }
    }
}

/// The short description and the full one.
fn utility_words(utility: Utility) -> (String, String) {
    let both = |brief: &str, full: String| (brief.to_owned(), full);
    let metres = |length: Centimetres| f32::from(length.0) / 100.0;
    match utility {
        Utility::Key => {
            both("opens a lock", "Opens a locked door or locker, or takes a terminal's card.".to_owned())
        }
        Utility::Bomb { blast, .. } => both(
            "breaks walls",
            format!("Thrown. Breaks walls, and hurts everyone, within {} m.", metres(blast.radius_cm)),
        ),
        Utility::Pulse { radius_cm, stun_ms } => both(
            "stuns droids",
            format!(
                "Stuns the crew within {} m for {} s, so a hack finds them unaware.",
                metres(radius_cm),
                stun_ms.0 / 1000
            ),
        ),
        Utility::Decoy { .. } => {
            both("lures droids", "Thrown. Hostile droids go to look at where it lands.".to_owned())
        }
        Utility::Order(TerminalOrder::Map) => {
            both("shows the map", "At a terminal: maps the whole deck.".to_owned())
        }
        Utility::Order(TerminalOrder::OpenDoors) => {
            both("opens doors", "At a terminal: unlocks every door, for good.".to_owned())
        }
        Utility::Order(TerminalOrder::KillLamps { radius_cm }) => {
            both("kills lamps", format!("At a terminal: kills the lamps within {} m.", metres(radius_cm)))
        }
        Utility::Order(TerminalOrder::LowerAlert { .. }) => {
            both("lowers alert", "At a terminal: lowers the station's alert.".to_owned())
        }
    }
}

/// One exchange as a sum: who attacked with what, how much was blocked and why, and what got through.
pub fn exchange_words(exchange: &Exchange, rules: &Rules) -> String {
    let Exchange { attack, counter, blocked, through, reflected, .. } = *exchange;
    let (attacker, defender) = if exchange.player_attacked { ("Your", "its") } else { ("Its", "your") };
    let card = |Played { card, exploit }| {
        format!("{} {}{}", rules[card].name, suit_symbol(exploit.suit), exploit.strength)
    };
    let why = if attack.exploit.strength == 0 || counter.exploit.strength == 0 {
        "stunned"
    } else if attack.exploit.twist == Some(Twist::Pierce) {
        "pierced"
    } else if counter.exploit.matches(attack.exploit.suit) {
        "same suit"
    } else {
        "other suit"
    };
    if let Some(changes) = exchange.changes {
        return format!(
            "{attacker} {}, {defender} {} blocks {blocked}: {}.",
            card(attack),
            card(counter),
            changes_words(changes)
        );
    }
    let back = if reflected > 0 { format!(", {reflected} back") } else { String::new() };
    format!(
        "{attacker} {}, {defender} {} blocks {blocked} ({why}): {through} through{back}.",
        card(attack),
        card(counter)
    )
}
