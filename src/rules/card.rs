//! Exploit cards: `cards.ron`.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::duel::{Clause, Upgrade};
use super::fixture::Blast;
use super::units::{Centimetres, Milliseconds, Name};

rule_types! {
    pub struct CardSpec {
        id: Name,
        name: Name,
        #[serde(default)]
        loot: u16 [ANY],
        /// What the card does.
        face: CardEffect,
        /// In an open duel, these take the place of a twist.
        #[serde(default)]
        does: Vec<Clause> [CLAUSES],
        /// For how many duels it is out of the deck after it is played.
        #[serde(default)]
        rests: u8 [BYTE],
        #[serde(default)]
        upgrade: Option<Upgrade>,
    }

    #[derive(Copy)]
    pub enum CardEffect {
        Duel(Exploit),
        /// Played outside a duel, which uses it up.
        Utility(Utility),
    }

    /// What a duel card does, as an attack or as a counter.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct Exploit {
        suit: Suit,
        strength: u8 [BYTE],
        #[serde(default)]
        twist: Option<Twist>,
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum Suit {
        Spike,
        Worm,
        Flood,
    }

    /// How a card bends the rules of edition 1's duel.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum Twist {
        /// As an attack, nothing blocks it.
        Pierce,
        /// As an attack, what gets through mends its own side's firewall.
        Leech,
        /// As a counter, what it blocks strikes the attacker.
        Reflect,
        /// As a counter, it matches any suit.
        Wild,
        /// The other side's next card has no strength and no twist.
        Stun,
        /// The strongest card below the hand comes to the top of the card stack.
        Draw,
        /// However the duel ends, the droid is not roused and no alarm sounds.
        Silence,
        /// Each side gets one more attack.
        Linger,
        /// It mends its own side's firewall by this much.
        Mend(u8 [BYTE]),
        /// It costs its own side this much firewall, but never the last point.
        Burn(u8 [BYTE]),
    }

    #[derive(Copy)]
    pub enum Utility {
        /// Opens a locked door or container in reach, or takes a terminal's card.
        Key,
        /// Thrown. It breaks every inner wall, window and door in its radius.
        Bomb { throw_cm: Centimetres [DISTANCE], blast: Blast },
        /// Stuns the crew round the player, through walls.
        Pulse { radius_cm: Centimetres [DISTANCE], stun_ms: Milliseconds [ANY] },
        /// Thrown, and makes a noise where it lands.
        Decoy { throw_cm: Centimetres [DISTANCE], radius_cm: Centimetres [DISTANCE], threat: u16 [ANY] },
        /// Played on a terminal in reach.
        Order(TerminalOrder),
    }

    #[derive(Copy)]
    pub enum TerminalOrder {
        Map,
        OpenDoors,
        KillLamps { radius_cm: Centimetres [DISTANCE] },
        LowerAlert { points: u16 [ANY] },
    }
}

/// How far a card is thrown, and the radius that it covers there.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub throw_cm: Centimetres,
    pub radius_cm: Centimetres,
}

impl CardSpec {
    /// The card that its upgrade makes, whose id ends in `_plus`.
    pub(super) fn upgraded(&self) -> Option<Self> {
        let (upgrade, exploit) = (self.upgrade.clone()?, self.exploit()?);
        Some(Self {
            id: format!("{}_plus", self.id).into(),
            name: format!("{}+", self.name).into(),
            loot: 0,
            face: CardEffect::Duel(Exploit {
                strength: upgrade.strength.unwrap_or(exploit.strength),
                ..exploit
            }),
            does: upgrade.does.unwrap_or_else(|| self.does.clone()),
            rests: upgrade.rests.unwrap_or(self.rests),
            upgrade: None,
        })
    }

    pub fn exploit(&self) -> Option<Exploit> {
        match self.face {
            CardEffect::Duel(exploit) => Some(exploit),
            CardEffect::Utility(_) => None,
        }
    }

    pub fn utility(&self) -> Option<Utility> {
        match self.face {
            CardEffect::Duel(_) => None,
            CardEffect::Utility(utility) => Some(utility),
        }
    }
}

impl Suit {
    pub const ALL: [Self; 3] = [Self::Spike, Self::Worm, Self::Flood];
}

impl Exploit {
    /// Whether this, as a counter, has its whole strength against that suit.
    pub fn matches(self, attack: Suit) -> bool {
        self.suit == attack || self.twist == Some(Twist::Wild)
    }

    /// How much of `attack` this stops as a counter.
    pub fn blocks(self, attack: Self) -> u8 {
        let guard = if self.matches(attack.suit) { self.strength } else { self.strength / 2 };
        if attack.twist == Some(Twist::Pierce) { 0 } else { guard.min(attack.strength) }
    }

    pub fn stunned(self) -> Self {
        Self { strength: 0, twist: None, ..self }
    }
}

impl Utility {
    /// The area that it covers; `None` for a card that acts on one thing.
    pub fn spread(self) -> Option<Spread> {
        let (throw_cm, radius_cm) = match self {
            Self::Bomb { throw_cm, blast, .. } => (throw_cm, blast.radius_cm),
            Self::Decoy { throw_cm, radius_cm, .. } => (throw_cm, radius_cm),
            Self::Pulse { radius_cm, .. } | Self::Order(TerminalOrder::KillLamps { radius_cm }) => {
                (Centimetres(0), radius_cm)
            }
            Self::Key | Self::Order(_) => return None,
        };
        Some(Spread { throw_cm, radius_cm })
    }
}
