//! A duel's board, and edition 1's rules for it. There are no dice: the result follows from the cards played.

use serde::{Deserialize, Serialize};

use super::Effects;
use crate::rules::{CardKind, DroidKind, DuelRule, Exploit, Rules, Twist};

/// All of a duel that the player can see.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pub kind: DroidKind,
    /// The droid's, even if a card has ended it.
    pub rule: Option<DuelRule>,
    pub was_unaware: bool,
    pub mine: Firewall,
    pub theirs: Firewall,
    /// Whether the player's next card is an attack.
    pub is_attacking: bool,
    pub exchanges_left: u8,
    pub exchanges: Vec<Exchange>,
    pub is_silenced: bool,
    /// Only an open duel has any.
    pub effects: Effects,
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
    /// In an open duel: all that the player's firewall and the droid's gained or lost.
    pub changes: Option<[i16; 2]>,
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

    pub(super) fn mend(&mut self, points: u8) {
        self.left = self.left.saturating_add(points).min(self.full);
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
            Some(Twist::Leech) => self.mend(dealt),
            Some(Twist::Mend(points)) => self.mend(points),
            Some(Twist::Burn(points)) => self.left = self.left.saturating_sub(points).max(1),
            Some(Twist::Stun) => other.is_stunned = true,
            _ => {}
        }
    }
}

impl Board {
    /// The firewalls are the player's and the droid's.
    pub fn new(kind: DroidKind, [mine, theirs]: [Firewall; 2], is_attacking: bool, rules: &Rules) -> Self {
        let tuning = &rules.tuning.hacking;
        Self {
            kind,
            rule: rules[kind].duel_rule,
            was_unaware: false,
            mine,
            theirs,
            is_attacking,
            exchanges_left: tuning.attacks_each.saturating_mul(2),
            exchanges: Vec::new(),
            is_silenced: false,
            effects: Effects::default(),
            phase: Phase::Choosing,
            phase_ticks_left: tuning.choice_ms.ticks(),
        }
    }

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
        let exchange = Exchange {
            player_attacked: self.is_attacking,
            attack,
            counter,
            blocked,
            through,
            reflected,
            changes: None,
        };
        self.exchanges.push(exchange);
        self.exchanges_left = self.exchanges_left.saturating_sub(1);
        self.is_attacking = !self.is_attacking;
        exchange
    }

    /// What is left of the player's and of the droid's.
    pub fn firewalls(&self) -> [u8; 2] {
        [self.mine.left, self.theirs.left]
    }

    /// Whether no exchange of an open duel has cost the player any firewall.
    pub fn is_flawless(&self) -> bool {
        self.exchanges.iter().all(|exchange| exchange.changes.is_some_and(|[mine, _]| mine >= 0))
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
    /// What it cost the player's firewall and the droid's. In edition 1, only what got through or was sent back counts.
    pub fn harm(&self) -> [u8; 2] {
        match self.changes {
            Some(changes) => changes.map(|change| change.min(0).unsigned_abs() as u8),
            None if self.player_attacked => [self.reflected, self.through],
            None => [self.through, self.reflected],
        }
    }

    pub fn mine(&self) -> Played {
        if self.player_attacked { self.attack } else { self.counter }
    }

    pub fn theirs(&self) -> Played {
        if self.player_attacked { self.counter } else { self.attack }
    }
}
