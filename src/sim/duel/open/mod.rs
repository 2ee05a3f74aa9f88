//! The open duel's rules. They are a pure function of a [`Position`], so a preview is the exchange itself, on a copy.
//!
//! `clauses` has what the player's cards do, and `droid_rules` how each kind of droid bends the duel.

mod clauses;
mod droid_rules;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::droid_rules::bend_opening;
use super::{Board, Exchange, Played};
use crate::rules::{CardKind, DuelRule, Exploit, Rules, Suit, Twist};
use crate::sim::Sink;

/// What the exchanges so far have left in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effects {
    /// What the player's last card gained from the chain.
    pub links: u8,
    pub primed: u8,
    /// The suit of a chain that firmware has carried over from the last duel, until a card is played.
    pub carried: Option<Suit>,
    pub shield: u8,
    pub thorns: u8,
    /// In the order of [`Suit::ALL`].
    pub empowered: [u8; 3],
    /// The player loses this much after each of their attacks.
    pub burning: u8,
    /// The droid loses this much after each of its attacks.
    pub infection: u8,
    pub weakened: u8,
    /// The suit that the droid's next card has been given.
    pub dyed: Option<Suit>,
    pub is_muted: bool,
    pub is_revealed: bool,
    pub has_revived: bool,
}

/// All that an exchange reads and changes.
#[derive(Clone, Debug)]
pub struct Position {
    pub board: Board,
    /// The player's duel cards, from the top.
    pub stack: Vec<CardKind>,
    /// The droid plays the first, which then goes to the back.
    pub their_cards: Vec<CardKind>,
    pub built_in: CardKind,
    /// Of the player's body.
    pub class: u8,
}

/// Something that had a part in an exchange, besides the two cards' printed strengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    Chain(u8),
    Primed(u8),
    Empowered(u8),
    /// The clause at this place on the player's card.
    Clause(usize),
    Rule,
    Shield(u8),
    Thorns(u8),
    Infection(u8),
    Burning(u8),
}

/// An exchange as it is worked out.
struct Clash<'a> {
    position: &'a mut Position,
    rules: &'a Rules,
    note: &'a mut dyn FnMut(Factor),
    slot: u8,
    card: CardKind,
    is_attack: bool,
    /// Both as they count so far. Theirs is plain, and mine may have gained `Pierce` or `Wild`.
    mine: Exploit,
    theirs: Exploit,
    links: u8,
    blocked: u8,
    through: u8,
    attacks_again: bool,
    has_stayed: bool,
    /// How many other cards of its printed suit were in the hand with it.
    kin: u8,
}

impl Position {
    /// `None` if the droid has none, or a card has ended it.
    pub fn rule(&self) -> Option<DuelRule> {
        self.board.rule.filter(|_| !self.board.effects.is_muted)
    }

    pub fn hand(&self, rules: &Rules) -> &[CardKind] {
        let size = match self.rule() {
            Some(DuelRule::Narrows(size)) => size.min(rules.tuning.hacking.hand),
            _ => rules.tuning.hacking.hand,
        };
        &self.stack[..self.stack.len().min(size.into())]
    }

    /// Each slot that can be played, and its card. The built-in one is last.
    pub fn choices(&self, rules: &Rules) -> impl Iterator<Item = (u8, CardKind)> {
        (0..).zip(self.hand(rules).iter().copied()).chain([(rules.tuning.hacking.hand, self.built_in)])
    }

    /// What the droid's next card counts as.
    pub fn their_card(&self, rules: &Rules) -> Exploit {
        let (printed, effects) = (printed(self.their_cards[0], rules), self.board.effects);
        let strength = droid_rules::own_strength(self, printed.strength).saturating_sub(effects.weakened);
        self.board.theirs.counted(Exploit {
            suit: effects.dyed.unwrap_or_else(|| droid_rules::own_suit(self, printed.suit)),
            strength,
            twist: None,
        })
    }

    /// The player's last card, as it counted.
    fn last_card(&self) -> Option<Exploit> {
        self.board.exchanges.last().map(|exchange| exchange.mine().exploit)
    }

    /// Plays the card in this slot, and tells `note` of each factor. `None` if the slot is empty.
    pub fn play(&mut self, slot: u8, rules: &Rules, note: &mut dyn FnMut(Factor)) -> Option<Exchange> {
        let (_, card) = self.choices(rules).find(|&(place, _)| place == slot)?;
        let (theirs, their_card) = (self.their_card(rules), self.their_cards[0]);
        let (is_attack, before) = (self.board.is_attacking, self.board.firewalls());
        let is_kin = |&(place, &other): &(u8, _)| {
            place != slot && printed(other, rules).suit == printed(card, rules).suit
        };
        let kin = (0..).zip(self.hand(rules)).filter(is_kin).count() as u8;
        let mut clash = Clash {
            position: self,
            rules,
            note,
            slot,
            card,
            is_attack,
            mine: printed(card, rules),
            theirs,
            links: 0,
            blocked: 0,
            through: 0,
            attacks_again: false,
            has_stayed: false,
            kin,
        };
        clash.count_my_card();
        clash.spend_the_cards();
        clash.meet();
        clash.settle();
        let Clash { mine, links, blocked, through, attacks_again, .. } = clash;

        let (mine, theirs) = (Played { card, exploit: mine }, Played { card: their_card, exploit: theirs });
        let (attack, counter) = if is_attack { (mine, theirs) } else { (theirs, mine) };
        let (after, board) = (self.board.firewalls(), &mut self.board);
        let changes = [0, 1].map(|side| i16::from(after[side]) - i16::from(before[side]));
        let exchange = Exchange {
            player_attacked: is_attack,
            attack,
            counter,
            blocked,
            through,
            reflected: 0,
            changes: Some(changes),
        };
        board.exchanges.push(exchange);
        board.effects.links = links;
        board.effects.carried = None;
        board.exchanges_left = board.exchanges_left.saturating_sub(1);
        board.is_attacking = attacks_again || !is_attack;
        Some(exchange)
    }
}

fn printed(card: CardKind, rules: &Rules) -> Exploit {
    rules[card].exploit().expect("only duel cards are dealt")
}

impl Clash<'_> {
    fn effects(&mut self) -> &mut Effects {
        &mut self.position.board.effects
    }

    fn gain(&mut self, points: u8, factor: fn(u8) -> Factor) {
        if points > 0 {
            self.mine.strength = self.mine.strength.saturating_add(points);
            (self.note)(factor(points));
        }
    }

    fn count_my_card(&mut self) {
        self.take_suit();
        self.bend_printed_strength();
        let effects = *self.effects();
        if self.continues_the_chain() {
            let longest = self.rules.open_duels().map_or(0, |open| open.longest_chain);
            self.links = (effects.links + 1).min(longest);
        }
        self.gain(self.links, Factor::Chain);
        self.gain(effects.empowered[self.mine.suit as usize], Factor::Empowered);
        if self.is_attack {
            self.gain(effects.primed, Factor::Primed);
            self.effects().primed = 0;
        }
        self.change_the_card();
        self.bend_attack();
    }

    fn spend_the_cards(&mut self) {
        if self.slot != self.rules.tuning.hacking.hand {
            self.position.stack.remove(self.slot.into());
        }
        self.position.their_cards.rotate_left(1);
        self.position.board.theirs.is_stunned = false;
        self.effects().dyed = None;
    }

    fn meet(&mut self) {
        let (attack, counter) =
            if self.is_attack { (self.mine, self.theirs) } else { (self.theirs, self.mine) };
        let guard = match attack.twist {
            Some(Twist::Pierce) => 0,
            _ if counter.matches(attack.suit) => counter.strength,
            _ => counter.strength / 2,
        };
        self.blocked = self.bend_guard(guard).min(attack.strength);
        self.through = self.bend_through(attack.strength - self.blocked);
        if self.is_attack { self.strike(self.through) } else { self.suffer(self.through) }
    }

    /// All that follows the meeting. The first firewall at zero loses, so nothing follows the fall of the player's.
    fn settle(&mut self) {
        if self.position.board.mine.left == 0 {
            return;
        }
        let thorns = self.effects().thorns;
        if !self.is_attack && self.through == 0 && thorns > 0 {
            self.strike(thorns);
            (self.note)(Factor::Thorns(thorns));
        }
        self.do_deeds();
        let Effects { infection, burning, .. } = *self.effects();
        if !self.is_attack && infection > 0 {
            self.strike(infection);
            (self.note)(Factor::Infection(infection));
        }
        self.bend_aftermath();
        if self.position.board.theirs.left == 0 {
            self.do_winning_deeds();
        } else if self.is_attack && burning > 0 {
            self.suffer(burning);
            (self.note)(Factor::Burning(burning));
        }
    }

    fn strike(&mut self, points: u8) {
        let theirs = &mut self.position.board.theirs;
        theirs.left = theirs.left.saturating_sub(points);
    }

    fn suffer(&mut self, points: u8) {
        let shielded = self.effects().shield.min(points);
        if shielded > 0 {
            self.effects().shield -= shielded;
            (self.note)(Factor::Shield(shielded));
        }
        let mine = &mut self.position.board.mine;
        mine.left = mine.left.saturating_sub(points - shielded);
    }

    /// A cost that no shield takes, and that leaves the last point.
    fn pay(&mut self, points: u8) {
        let mine = &mut self.position.board.mine;
        mine.left = mine.left.saturating_sub(points).max(1);
    }
}

impl Effects {
    pub(super) fn project(self, sink: &mut impl Sink) {
        sink.put("links", self.links).put("primed", self.primed).put("shield", self.shield);
        sink.put("thorns", self.thorns).put("burning", self.burning).put("infection", self.infection);
        sink.put("weakened", self.weakened).put("dyed", self.dyed.map_or(-1, |suit| suit as i8));
        sink.put("muted", self.is_muted).put("revealed", self.is_revealed).put("revived", self.has_revived);
        if let Some(suit) = self.carried {
            sink.put("carried", suit as u8);
        }
        for points in self.empowered {
            sink.put("empowered", points);
        }
    }
}
