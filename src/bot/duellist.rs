//! Choosing a card, from what a duel shows.

use super::deckbuilder::Deckbuilder;
use super::lookahead;
use crate::rules::{Exploit, Twist};
use crate::sim::{Command, DuelView, Hand, Phase, View};

/// The strength that the bot assumes for a card of which only the suit shows.
const LIKELY_STRENGTH: u8 = 4;

/// The bot's move in a duel, or `None` while an exchange plays out. `on_winning` is what to do with a beaten droid.
pub fn answer(duel: &DuelView, view: &View, builder: Deckbuilder, on_winning: Command) -> Option<Command> {
    match duel.board.phase {
        Phase::Choosing => Some(match view.position(duel) {
            Some(position) => match lookahead::best_slot(&position, lookahead::USUAL_DEPTH, &view.rules) {
                (_, true) => Command::Disconnect,
                (slot, false) => Command::Play(slot),
            },
            None => Command::Play(choose(duel, view)),
        }),
        Phase::Resolving => None,
        Phase::Won if !duel.offer.is_empty() => {
            Some(Command::Pick(builder.pick(&duel.offer, &duel.spent, view)))
        }
        Phase::Won => Some(on_winning),
    }
}

/// The slot of the best card to play now, in edition 1's duel.
pub fn choose(duel: &DuelView, view: &View) -> u8 {
    let (rules, hacking) = (&view.rules, &view.rules.tuning.hacking);
    let guess = Exploit { suit: duel.next_suit, strength: LIKELY_STRENGTH, twist: None };
    let theirs = duel
        .board
        .theirs
        .counted(duel.their_cards.first().and_then(|&card| rules[card].exploit()).unwrap_or(guess));
    let cards =
        (0..).zip(view.cards.hand(Hand::Duel, rules)).chain([(hacking.hand, rules.card(&hacking.built_in))]);
    let values =
        cards.filter_map(|(slot, card)| Some((card_value(rules[card].exploit()?, theirs, duel), slot)));
    values.max().map_or(hacking.hand, |(_, slot)| slot)
}

/// What a card would do now, less what is lost by not keeping it for an attack.
fn card_value(card: Exploit, theirs: Exploit, duel: &DuelView) -> i32 {
    let (board, mine) = (&duel.board, duel.board.mine.counted(card));
    let is_last = board.exchanges_left <= if board.is_attacking { 2 } else { 1 };
    let value_if_kept = if is_last { 0 } else { i32::from(card.strength) };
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
            10 * i32::from(through) + twist - value_if_kept
        };
    }
    let blocked = mine.blocks(theirs);
    let reflected = if mine.twist == Some(Twist::Reflect) { blocked } else { 0 };
    let peril = if theirs.strength - blocked >= board.mine.left { 1000 } else { 0 };
    6 * i32::from(blocked) + 10 * i32::from(reflected) + twist - 4 * value_if_kept - peril
}
