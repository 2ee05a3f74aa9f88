//! The open duel in words, made from the rules: what cards do, each droid's rule, and what is in force.

use super::card_words::{suit_name, suit_symbol};
use crate::rules::{Amount, CardDeed, CardKind, Clause, DuelRule, Rules, SideEffect, Suit, When};
use crate::sim::{Board, Factor};

/// As one sentence, and empty for a plain card.
pub fn clauses_words(clauses: &[Clause], rules: &Rules) -> String {
    let mut words = String::new();
    for (place, clause) in clauses.iter().enumerate() {
        let is_new_case = place == 0 || clauses[place - 1].when != clause.when;
        let deed = deed_words(&clause.then, rules);
        words += &match (is_new_case, when_words(clause.when)) {
            (false, _) => format!(", {deed}"),
            (true, None) => format!("{}{}", if place == 0 { "" } else { ". " }, capitalised(&deed)),
            (true, Some(when)) => format!("{}{when}: {deed}", if place == 0 { "" } else { ". " }),
        };
    }
    words
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn when_words(when: When) -> Option<&'static str> {
    Some(match when {
        When::Always => return None,
        When::Attack => "Attack",
        When::Counter => "Counter",
        When::First => "First card",
        When::Last => "Last attack",
        When::Switched => "After another suit",
        When::SameSuit => "Against this suit",
        When::Hurt => "At half firewall",
        When::Through => "On a hit",
        When::Wins => "On a win",
    })
}

fn amount_words(amount: Amount) -> String {
    match amount {
        Amount::Points(points) => return points.to_string(),
        Amount::Links(each) => return format!("{each} per link"),
        Amount::Kin => "1 per card of this suit in hand",
        Amount::LastCard => "your last card's strength",
        Amount::ItsCard => "the foe's card's strength",
        Amount::Wounds => "your missing firewall",
        Amount::Class => "your body's class",
        Amount::Played => "1 per card played",
        Amount::Infection => "the foe's infection",
        Amount::Shield => "your shield",
        Amount::Blocked => "all you have blocked",
        Amount::Stopped => "what it blocks",
        Amount::Through => "what gets through",
    }
    .to_owned()
}

pub fn deed_words(deed: &CardDeed, rules: &Rules) -> String {
    let amount = deed.amount().map(amount_words).unwrap_or_default();
    match *deed {
        CardDeed::Add(_) => format!("gains {amount}"),
        CardDeed::Double => "counts double".to_owned(),
        CardDeed::Pierce => "cannot be blocked".to_owned(),
        CardDeed::MatchAny => "blocks any suit in full".to_owned(),
        CardDeed::KeepSuit => "takes your last card's suit".to_owned(),
        CardDeed::Strike(_) => format!("strikes for {amount}"),
        CardDeed::Mend(_) => format!("mends {amount}"),
        CardDeed::Burn(points) => format!("costs you {points}"),
        CardDeed::Infect(Amount::Infection) => "doubles the infection".to_owned(),
        CardDeed::Infect(_) => format!("infects by {amount}"),
        CardDeed::Rupture(times) => format!("spends the infection to strike for {times}× it"),
        CardDeed::Shield(_) => format!("shields for {amount}"),
        CardDeed::Prime(_) => format!("next attack gains {amount}"),
        CardDeed::Empower(points) => format!("later cards of this suit gain {points}"),
        CardDeed::Thorns(points) => format!("later full blocks strike for {points}"),
        CardDeed::Weaken(points) => format!("the foe's cards lose {points}"),
        CardDeed::Stun => "the foe's next card counts 0".to_owned(),
        CardDeed::Skip => "the foe skips its next card".to_owned(),
        CardDeed::Dye => "the foe's next card takes this suit".to_owned(),
        CardDeed::Mute => "ends the foe's rule".to_owned(),
        CardDeed::Reveal => "shows all the foe's cards".to_owned(),
        CardDeed::Linger => "one more round".to_owned(),
        CardDeed::Again => "you attack next".to_owned(),
        CardDeed::Fetch => "draws your strongest card".to_owned(),
        CardDeed::Redraw => "draws a new hand".to_owned(),
        CardDeed::Stay => "stays in your hand".to_owned(),
        CardDeed::Silence => "no alarm if you fail".to_owned(),
        CardDeed::Outside(ref effect) => side_effect_words(effect, rules),
    }
}

fn side_effect_words(effect: &SideEffect, rules: &Rules) -> String {
    match *effect {
        SideEffect::Wake => "wakes your resting cards".to_owned(),
        SideEffect::Douse { radius_cm } => format!("kills the lamps within {} m", radius_cm.0 / 100),
        SideEffect::Jam(time) => format!("jams the foe's arms for {} s", time.0 / 1000),
        SideEffect::Arc { stun_ms, .. } => format!("stuns the next droid along for {} s", stun_ms.0 / 1000),
        SideEffect::Siphon { kj } => format!("takes {kj} Charge"),
        SideEffect::Repair { points } => format!("repairs {points} chassis"),
        SideEffect::LowerAlert { .. } => "lowers the alert".to_owned(),
        SideEffect::Spill(ref spill) => {
            format!("spills {} round you", rules[rules.field(&spill.field)].name.to_lowercase())
        }
    }
}

pub fn rule_words(rule: DuelRule) -> String {
    match rule {
        DuelRule::Resists { suit, points } => format!("Your {} attacks lose {points}.", suit_name(suit)),
        DuelRule::Hurries => "It cuts the link a round early.".to_owned(),
        DuelRule::Mends(points) => format!("It mends {points} after each of its attacks."),
        DuelRule::Zaps(points) => format!("Each change of suit costs you {points}."),
        DuelRule::Reuses => "It attacks as hard as your last card.".to_owned(),
        DuelRule::Accelerates(points) => format!("Its cards gain {points} with each of its attacks."),
        DuelRule::Inverts(whole) => {
            format!("Weak is strong: a card from your deck counts {whole} minus its number.")
        }
        DuelRule::Pounces(points) => format!("It attacks first, with {points} more."),
        DuelRule::Ambushes(least) => format!("It attacks double if you get under {least} through."),
        DuelRule::Narrows(cards) => format!("You can play only your top {cards} cards."),
        DuelRule::Pierces => "Only its own suit blocks its attacks.".to_owned(),
        DuelRule::Learns => "It blocks double in the suit that you last played.".to_owned(),
        DuelRule::Scorches(points) => format!("Each hit burns you for {points} whenever you attack."),
        DuelRule::Audits(least) => format!("Your attacks of {least} or more count half."),
        DuelRule::Revives(points) => format!("Once, its firewall comes back with {points}."),
        DuelRule::Rages => "Its attack gains half of what you got through.".to_owned(),
        DuelRule::Reflects => "What it blocks strikes you.".to_owned(),
        DuelRule::Tracks(points) => format!("Its attack gains {points} for each link of your chain."),
        DuelRule::Reverses => "Your chain grows only by changing suit.".to_owned(),
        DuelRule::Caps(most) => format!("No attack gets more than {most} through."),
        DuelRule::Hardens(points) => format!("Its counters gain {points} for each hit that it takes."),
        DuelRule::Mimics => "It counters in the suit that you last played.".to_owned(),
    }
}

/// What is in force on the player, and on the droid. Each has whether it is good for the player.
pub fn effects_words(board: &Board, rules: &Rules) -> [Vec<(String, bool)>; 2] {
    let effects = board.effects;
    let counted =
        |label: &str, points: u8, is_good| (points > 0).then(|| (format!("{label}{points}"), is_good));
    let last_suit = board.exchanges.last().map(|last| last.mine().exploit.suit).or(effects.carried);
    let chain = last_suit.zip(rules.open_duels()).map(|(last, open)| {
        let is_reversed = board.rule == Some(DuelRule::Reverses) && !effects.is_muted;
        let (suit, links) = (suit_symbol(last), (effects.links + 1).min(open.longest_chain));
        (format!("chain: {} {suit} +{links}", if is_reversed { "not" } else { "next" }), true)
    });
    let empowered = Suit::ALL.map(|suit| {
        counted(&format!("{} cards +", suit_symbol(suit)), effects.empowered[suit as usize], true)
    });
    let mine = [
        chain,
        counted("next attack +", effects.primed, true),
        counted("shield ", effects.shield, true),
        counted("full blocks strike ", effects.thorns, true),
        counted("burning ", effects.burning, false),
    ];
    let theirs = [
        counted("infected ", effects.infection, true),
        counted("its cards −", effects.weakened, true),
        board.theirs.is_stunned.then(|| ("next card 0".to_owned(), true)),
        effects.has_revived.then(|| ("has come back".to_owned(), true)),
    ];
    [mine.into_iter().chain(empowered).flatten().collect(), theirs.into_iter().flatten().collect()]
}

/// One factor of an exchange in which `card` was played.
pub fn factor_words(factor: Factor, card: CardKind, rules: &Rules) -> String {
    match factor {
        Factor::Chain(points) => format!("chain +{points}"),
        Factor::Primed(points) => format!("set up +{points}"),
        Factor::Empowered(points) => format!("its suit +{points}"),
        Factor::Clause(place) => deed_words(&rules[card].does[place].then, rules),
        Factor::Rule => "the foe's rule".to_owned(),
        Factor::Shield(points) => format!("shield takes {points}"),
        Factor::Thorns(points) => format!("full block strikes {points}"),
        Factor::Infection(points) => format!("infection takes {points}"),
        Factor::Burning(points) => format!("you burn for {points}"),
    }
}

/// What an exchange does to the two firewalls.
pub fn changes_words([mine, theirs]: [i16; 2]) -> String {
    let part = |who: &str, change: i16| (change != 0).then(|| format!("{who} {}", signed(change)));
    let parts: Vec<_> = [part("foe", theirs), part("you", mine)].into_iter().flatten().collect();
    if parts.is_empty() { "foe 0 · you 0".to_owned() } else { parts.join(" · ") }
}

pub fn signed(change: i16) -> String {
    format!("{}{}", if change < 0 { '−' } else { '+' }, change.abs())
}
