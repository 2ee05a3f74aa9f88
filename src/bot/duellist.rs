//! Choosing a card, from what a duel shows.

use crate::rules::{Exploit, Twist};
use crate::sim::{Command, DuelView, Hand, Phase, View};

/// What it takes a card to be worth when only its suit shows.
const LIKELY_STRENGTH: u8 = 4;

/// `prize` is what to do with a beaten droid. `None` while an exchange plays out.
pub fn answer(duel: &DuelView, view: &View, prize: Command) -> Option<Command> {
    match duel.board.phase {
        Phase::Choosing => Some(Command::Play(choose(duel, view))),
        Phase::Resolving => None,
        Phase::Won => Some(prize),
    }
}

/// The slot of the best card to play now.
pub fn choose(duel: &DuelView, view: &View) -> u8 {
    let (rules, hacking) = (&view.rules, &view.rules.tuning.hacking);
    let guess = Exploit { suit: duel.next_suit, strength: LIKELY_STRENGTH, twist: None };
    let theirs =
        duel.board.theirs.counted(duel.next_card.and_then(|card| rules[card].exploit()).unwrap_or(guess));
    let cards =
        (0..).zip(view.cards.hand(Hand::Duel, rules)).chain([(hacking.hand, rules.card(&hacking.built_in))]);
    let worths = cards.filter_map(|(slot, card)| Some((worth(rules[card].exploit()?, theirs, duel), slot)));
    worths.max().map_or(hacking.hand, |(_, slot)| slot)
}

/// What a card would do now, less what is lost by not keeping it for an attack.
fn worth(card: Exploit, theirs: Exploit, duel: &DuelView) -> i32 {
    let (board, mine) = (&duel.board, duel.board.mine.counted(card));
    let is_last = board.exchanges_left <= if board.is_attacking { 2 } else { 1 };
    let keeping = if is_last { 0 } else { i32::from(card.strength) };
    let twist = match mine.twist {
        Some(Twist::Stun | Twist::Linger) => 20,
        Some(Twist::Mend(points)) => 4 * i32::from(points.min(board.mine.full - board.mine.left)),
        Some(Twist::Burn(points)) => -4 * i32::from(points),
        _ => 0,
    };
    if board.is_attacking {
        let through = mine.strength - theirs.blocks(mine);
        return if through >= board.theirs.left {
            1000 + i32::from(through)
        } else {
            10 * i32::from(through) + twist - keeping
        };
    }
    let blocked = mine.blocks(theirs);
    let reflected = if mine.twist == Some(Twist::Reflect) { blocked } else { 0 };
    let peril = if theirs.strength - blocked >= board.mine.left { 1000 } else { 0 };
    6 * i32::from(blocked) + 10 * i32::from(reflected) + twist - 4 * keeping - peril
}
