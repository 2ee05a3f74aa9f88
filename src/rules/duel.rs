//! The open duel: its figures in `tuning.ron`, what its cards do in `cards.ron`, and each droid's rule in `droids.ron`.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::card::Suit;
use super::field::Spill;
use super::units::{Centimetres, Milliseconds, Percent};

rule_types! {
    /// Rules that have these play the open duel, and choose their cards. `tuning.ron` explains each.
    pub struct OpenDuels {
        // The screen has room for no more.
        shown_cards: u8 [1..=2],
        longest_chain: u8 [0..=5],
        unaware_pct: Percent [1..=100],
        least_firewall: u8 [1..=255],
        mend_ms: Milliseconds [ANY],
        // The screen has room for no more.
        offered_cards: u8 [0..=4],
        least_cards: u8 [BYTE],
        scrap_per_job: u8 [BYTE],
    }

    /// One thing that a card does.
    pub struct Clause {
        #[serde(default)]
        when: When,
        then: CardDeed,
    }

    /// How an upgraded card differs. What is left out stays as it was.
    pub struct Upgrade {
        #[serde(default)]
        strength: Option<u8> [BYTE],
        #[serde(default)]
        rests: Option<u8> [BYTE],
        #[serde(default)]
        does: Option<Vec<Clause>> [CLAUSES],
    }

    #[derive(Copy, Default, PartialEq, Eq)]
    pub enum When {
        #[default]
        Always,
        Attack,
        Counter,
        /// It is the player's first card of the duel.
        First,
        /// It is the player's last attack.
        Last,
        /// The player's last card was of another suit.
        Switched,
        /// The droid's card is of its suit.
        SameSuit,
        /// The player's firewall is at half or less.
        Hurt,
        /// It is an attack, and some of it got through.
        Through,
        /// The duel is won in this exchange.
        Wins,
    }

    #[derive(Copy, PartialEq, Eq)]
    pub enum Amount {
        Points(u8 [BYTE]),
        /// So much for each link of the chain.
        Links(u8 [BYTE]),
        /// The other cards of its suit in the hand.
        Kin,
        /// What the player's last card counted as.
        LastCard,
        /// What the droid's card counts as.
        ItsCard,
        /// What is missing from the player's firewall.
        Wounds,
        /// The class of the player's body.
        Class,
        /// The cards that the player has played before it.
        Played,
        Infection,
        Shield,
        /// What the player's counters have blocked before it.
        Blocked,
        /// What it has just blocked.
        Stopped,
        /// What it has just got through.
        Through,
    }

    pub enum CardDeed {
        // These five come before the cards meet.
        Add(Amount),
        Double,
        Pierce,
        /// It counters as if the suits matched.
        MatchAny,
        /// It takes the suit of the player's last card.
        KeepSuit,

        /// Takes this from the droid's firewall, past any block.
        Strike(Amount),
        Mend(Amount),
        /// Costs the player this much firewall, but never the last point.
        Burn(u8 [BYTE]),
        /// The droid loses this much more after each of its attacks.
        Infect(Amount),
        /// Strikes for so many times the infection, which ends.
        Rupture(u8 [BYTE]),
        /// It takes harm in place of the player's firewall.
        Shield(Amount),
        /// The player's next attack gains this much.
        Prime(Amount),
        /// The player's later cards of its suit gain this much.
        Empower(u8 [BYTE]),
        /// Each later counter that stops an attack whole strikes for this much.
        Thorns(u8 [BYTE]),
        /// The droid's later cards lose this much.
        Weaken(u8 [BYTE]),
        /// The droid's next card counts for nothing.
        Stun,
        /// The droid's next card goes to the back.
        Skip,
        /// The droid's next card takes this card's suit.
        Dye,
        /// The droid's rule ends.
        Mute,
        /// All of the droid's cards show.
        Reveal,
        /// Each side gets one more attack.
        Linger,
        /// The next exchange is the player's attack.
        Again,
        /// The strongest card below the hand comes to the top.
        Fetch,
        /// The hand goes to the bottom.
        Redraw,
        /// It stays in the hand.
        Stay,
        /// However the duel ends, the droid is not roused and no alarm sounds.
        Silence,
        Outside(SideEffect),
    }

    /// What a card does beyond the duel.
    pub enum SideEffect {
        /// Every resting card comes back.
        Wake,
        /// Kills the lamps round the player.
        Douse { radius_cm: Centimetres [DISTANCE] },
        /// The droid's weapon and action do not work for this long.
        Jam(Milliseconds [ANY]),
        /// Stuns the nearest other droid of the crew.
        Arc { range_cm: Centimetres [DISTANCE], stun_ms: Milliseconds [ANY] },
        Siphon { kj: u16 [ANY] },
        /// Mends the chassis of the player's body.
        Repair { points: u16 [INTEGRITY] },
        LowerAlert { points: u16 [ANY] },
        Spill(Spill),
    }

    /// How one kind of droid bends a duel.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum DuelRule {
        /// Attacks of this suit lose so much.
        Resists { suit: Suit, points: u8 [BYTE] },
        /// Each side has one attack fewer.
        Hurries,
        /// After each of its attacks.
        Mends(u8 [BYTE]),
        /// A change of suit costs the player so much, but never the last point.
        Zaps(u8 [BYTE]),
        /// Its attack is as strong as the player's last card.
        Reuses,
        /// Its cards gain this much for each attack that it has made.
        Accelerates(u8 [BYTE]),
        /// A card's printed strength counts as this, less that.
        Inverts(u8 [BYTE]),
        /// It attacks first, with so much more.
        Pounces(u8 [BYTE]),
        /// Its attack is doubled after one that got less than this through.
        Ambushes(u8 [BYTE]),
        /// The hand has only so many cards.
        Narrows(u8 [1..=8]),
        /// Only a counter of its suit blocks it at all.
        Pierces,
        /// It blocks double in the suit of the player's last card.
        Learns,
        /// Each attack that gets through makes the player lose this much more after each of their own.
        Scorches(u8 [BYTE]),
        /// An attack of this strength or more counts half.
        Audits(u8 [BYTE]),
        /// Once, its fallen firewall comes back with this much.
        Revives(u8 [1..=255]),
        /// Its attack gains half of what the player last got through.
        Rages,
        /// What it blocks strikes the player.
        Reflects,
        /// Its attack gains this much for each link of the chain.
        Tracks(u8 [BYTE]),
        /// A chain grows by changing suit, and ends by keeping it.
        Reverses,
        /// No attack gets more than this through.
        Caps(u8 [BYTE]),
        /// Its counters gain this much for each attack that has got through.
        Hardens(u8 [BYTE]),
        /// Its counter takes the suit of the player's last card.
        Mimics,
    }
}

impl When {
    /// Whether it can be told only once the cards have met.
    pub fn needs_the_result(self) -> bool {
        matches!(self, Self::Through | Self::Wins)
    }
}

impl CardDeed {
    pub fn amount(&self) -> Option<Amount> {
        match *self {
            Self::Add(amount)
            | Self::Strike(amount)
            | Self::Mend(amount)
            | Self::Infect(amount)
            | Self::Shield(amount)
            | Self::Prime(amount) => Some(amount),
            _ => None,
        }
    }

    /// Whether it changes the card itself, before the cards meet.
    pub fn comes_first(&self) -> bool {
        matches!(self, Self::Add(_) | Self::Double | Self::Pierce | Self::MatchAny | Self::KeepSuit)
    }
}
