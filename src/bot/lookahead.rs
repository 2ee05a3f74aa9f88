//! Playing an open duel, by trying each line of play a few exchanges deep. It knows only the cards that show.

use crate::rules::{CardKind, Rules};
use crate::sim::{DuelResult, Position};

/// In exchanges.
pub const USUAL_DEPTH: u8 = 4;

/// What each point of the droid's firewall is worth, and of the bot's.
const THEIR_POINT: i32 = 10;
const MY_POINT: i32 = 4;
const WIN: i32 = 10_000;
const LOSS: i32 = -10_000;
/// What it costs to send a card to rest for one duel.
const REST: i32 = 8;

/// The slot of the best card, and whether even that loses the duel at once.
pub fn best_slot(position: &Position, depth: u8, rules: &Rules) -> (u8, bool) {
    let (_, slot) = best(position, depth, rules);
    let mut next = position.clone();
    next.play(slot, rules, &mut |_| {});
    (slot, next.board.result() == Some(DuelResult::Lost))
}

/// The value of the best line, and its first slot.
fn best(position: &Position, depth: u8, rules: &Rules) -> (i32, u8) {
    let lines = position.choices(rules).map(|(slot, card)| {
        let mut next = position.clone();
        next.play(slot, rules, &mut |_| {});
        let value = match next.board.result() {
            None if depth > 1 => best(&next, depth - 1, rules).0,
            result => value(&next, result, rules),
        };
        // Every exchange is a second in which the crew may come, so a quicker line is a little better.
        (value - REST * i32::from(rules[card].rests) - 1, slot)
    });
    lines.max().expect("the built-in card can always be played")
}

fn value(position: &Position, result: Option<DuelResult>, rules: &Rules) -> i32 {
    let board = &position.board;
    let firewalls = MY_POINT * i32::from(board.mine.left) - THEIR_POINT * i32::from(board.theirs.left);
    match result {
        Some(DuelResult::Won) => WIN + firewalls,
        Some(DuelResult::Lost) => LOSS + firewalls,
        Some(_) => firewalls,
        None => firewalls + promise(position, rules),
    }
}

/// A guess at what the exchanges beyond the search will bring.
fn promise(position: &Position, rules: &Rules) -> i32 {
    let (board, effects) = (&position.board, position.board.effects);
    let left = i32::from(board.exchanges_left);
    let attacks = (left + i32::from(board.is_attacking)) / 2;
    let counters = left - attacks;
    let strength = |(_, card): (u8, CardKind)| rules[card].exploit().map_or(0, |exploit| exploit.strength);
    let strongest = position.choices(rules).map(strength).max().unwrap_or(0);
    let each_attack = i32::from(strongest)
        + i32::from(effects.links)
        + i32::from(effects.empowered.into_iter().max().unwrap_or(0));
    let each_counter = 2 * i32::from(effects.infection) + i32::from(effects.thorns);
    THEIR_POINT * (attacks * each_attack + counters * each_counter) / 2
        + THEIR_POINT * attacks.min(1) * i32::from(effects.primed)
        + MY_POINT * (left * i32::from(effects.weakened) + counters.min(1) * i32::from(effects.shield) / 2)
}
