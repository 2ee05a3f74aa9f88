//! The rules of a duel. There are no dice: the result follows from the cards played.

use serde::{Deserialize, Serialize};

use crate::rules::{CardKind, DroidKind, Exploit, Rules, Twist};

/// All of a duel that the player can see.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pub kind: DroidKind,
    pub was_unaware: bool,
    pub mine: Firewall,
    pub theirs: Firewall,
    /// Whether the player's next card is an attack.
    pub is_attacking: bool,
    pub exchanges_left: u8,
    pub exchanges: Vec<Exchange>,
    pub is_silenced: bool,
    pub phase: Phase,
    pub phase_ticks_left: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// It waits for the player's card.
    Choosing,
    /// The last two cards are face to face.
    Resolving,
    /// It waits for the player to move in or recruit.
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Firewall {
    pub left: u8,
    pub full: u8,
    /// This side's next card counts for nothing.
    pub is_stunned: bool,
}

/// One attack and its counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exchange {
    pub player_attacked: bool,
    pub attack: Played,
    pub counter: Played,
    pub blocked: u8,
    pub through: u8,
    pub reflected: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Played {
    pub card: CardKind,
    /// As it counted, which for a stunned side is not as it is printed.
    pub exploit: Exploit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelResult {
    Won,
    Lost,
    /// The attacks ran out, or the player pulled out.
    Dropped,
    /// One of the two bodies was destroyed.
    Broken,
}

impl Firewall {
    pub fn new(full: u8) -> Self {
        Self { left: full, full, is_stunned: false }
    }

    /// What `exploit` would count as if this side played it now.
    pub fn counted(self, exploit: Exploit) -> Exploit {
        if self.is_stunned { exploit.stunned() } else { exploit }
    }

    fn play(&mut self, card: CardKind, rules: &Rules) -> Played {
        let exploit = self.counted(rules[card].exploit().expect("only duel cards are dealt"));
        self.is_stunned = false;
        Played { card, exploit }
    }

    /// `dealt` is what this side's card got through.
    fn apply_twist(&mut self, twist: Option<Twist>, dealt: u8, other: &mut Self) {
        match twist {
            Some(Twist::Leech) => self.left = self.left.saturating_add(dealt).min(self.full),
            Some(Twist::Mend(points)) => self.left = self.left.saturating_add(points).min(self.full),
            Some(Twist::Burn(points)) => self.left = self.left.saturating_sub(points).max(1),
            Some(Twist::Stun) => other.is_stunned = true,
            _ => {}
        }
    }
}

impl Board {
    pub fn exchange(&mut self, mine: CardKind, theirs: CardKind, rules: &Rules) -> Exchange {
        let (mine, theirs) = (self.mine.play(mine, rules), self.theirs.play(theirs, rules));
        let (attack, counter, attacker, defender) = if self.is_attacking {
            (mine, theirs, &mut self.mine, &mut self.theirs)
        } else {
            (theirs, mine, &mut self.theirs, &mut self.mine)
        };
        let blocked = counter.exploit.blocks(attack.exploit);
        let through = attack.exploit.strength - blocked;
        defender.left = defender.left.saturating_sub(through);

        // The first at zero loses, so no twist can save a firewall that is down.
        let reflects = defender.left > 0 && counter.exploit.twist == Some(Twist::Reflect);
        let reflected = if reflects { blocked } else { 0 };
        attacker.left = attacker.left.saturating_sub(reflected);
        if attacker.left > 0 && defender.left > 0 {
            attacker.apply_twist(attack.exploit.twist, through, defender);
            defender.apply_twist(counter.exploit.twist, 0, attacker);
        }
        // These two twists do nothing for a droid, which needs no more time and no silence.
        match mine.exploit.twist {
            Some(Twist::Linger) => self.exchanges_left = self.exchanges_left.saturating_add(2),
            Some(Twist::Silence) => self.is_silenced = true,
            _ => {}
        }
        let exchange =
            Exchange { player_attacked: self.is_attacking, attack, counter, blocked, through, reflected };
        self.exchanges.push(exchange);
        self.exchanges_left = self.exchanges_left.saturating_sub(1);
        self.is_attacking = !self.is_attacking;
        exchange
    }

    pub fn result(&self) -> Option<DuelResult> {
        match (self.mine.left, self.theirs.left, self.exchanges_left) {
            (_, 0, _) => Some(DuelResult::Won),
            (0, ..) => Some(DuelResult::Lost),
            (.., 0) => Some(DuelResult::Dropped),
            _ => None,
        }
    }
}

impl Exchange {
    pub fn mine(&self) -> Played {
        if self.player_attacked { self.attack } else { self.counter }
    }

    pub fn theirs(&self) -> Played {
        if self.player_attacked { self.counter } else { self.attack }
    }
}
