//! Duels open, take their second for each exchange, and close.

use super::{
    Board, Duel, DuelResult, Exchange, Factor, Firewall, Odds, Outreach, Phase, Position, offer, side_effects,
};
use crate::rules::{CardDeed, Rules, Skill, Twist};
use crate::sim::crew::{self, Mind, News};
use crate::sim::reach::Reach;
use crate::sim::{
    Cards, Events, Figure, Giveaway, Hand, Happening, Id, Item, LiveDeck, Outbox, Pilot, Progress, Refusal,
    Rig, Stats, Things, cargo, firmware, hosts,
};

/// Runs the clock of each duel, and opens those that droids have asked for.
pub fn advance(deck: &mut LiveDeck, progress: &mut Progress, outbox: &mut Outbox, rules: &Rules) {
    for me in deck.standing_players() {
        run_clock(me, deck, &mut progress.stats, outbox, rules);
        if let (Some(open), Pilot { duel: None, fatigue, .. }) =
            (rules.open_duels(), deck.things.get_mut(me.id))
        {
            fatigue.mend(open);
        }
    }
    for (player, outreach) in outbox.queues.outreaches.drain() {
        if let Some(me) = deck.space.crowd.get(player) {
            side_effects::reach_out(me, outreach, deck, &mut progress.alert, &mut outbox.events, rules);
        }
    }
    for (droid, player) in outbox.queues.links.drain() {
        // Since the droid asked, it may have been turned or destroyed, and the player may have begun another duel.
        if deck.things.get::<Pilot>(player).duel.is_none()
            && deck.things.is_crew(droid)
            && let Some(player) = deck.space.crowd.get(player)
        {
            open(player, droid, false, deck, &mut outbox.events, rules);
        }
    }
}

/// The droid that a hack would reach: one of the crew that takes a link, or one that is already turned.
pub fn hack_target(me: Figure, id: Id, deck: &LiveDeck, rules: &Rules) -> Result<Figure, Refusal> {
    let droid = deck.space.crowd.get(id).ok_or(Refusal::NoTarget)?;
    Reach::of(me, deck, rules).linkable(&droid).ok_or(Refusal::OutOfReach)?;
    check_link(id, &deck.things).map(|()| droid)
}

/// Whether a droid that no player is in would take a link, if it were in range.
pub fn check_link(droid: Id, things: &Things) -> Result<(), Refusal> {
    let mind: &Mind = things.get(droid);
    match mind.loyalty.is_crew() {
        true if mind.blocks_link() => Err(Refusal::LinkBlocked),
        false if things.get::<Rig>(droid).is_raised => Err(Refusal::Raised),
        _ => Ok(()),
    }
}

/// Whether the player could move into the droid that they are linked with.
pub fn check_wearable(me: Figure, things: &Things) -> Result<(), Refusal> {
    let opponent =
        things.get::<Pilot>(me.id).duel.as_ref().and_then(|duel| things.find::<Rig>(duel.opponent));
    if opponent.is_some_and(|rig| rig.is_raised) { Err(Refusal::Raised) } else { Ok(()) }
}

pub fn hack(
    me: Figure,
    id: Id,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let droid = hack_target(me, id, deck, rules)?;
    if !deck.things.is_crew(id) {
        hosts::take(me, droid, deck, stats, outbox, rules);
    } else {
        open(me, id, true, deck, &mut outbox.events, rules);
    }
    Ok(())
}

/// The ladder counts only in a duel that the player opens.
pub fn open(
    me: Figure,
    opponent: Id,
    by_player: bool,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    let (things, fight) = (&mut deck.things, deck.state.fight);
    let theirs: &Rig = things.get(opponent);
    let class = if by_player {
        things.get::<Pilot>(me.id).hacking_class(things.get(me.id))
    } else {
        theirs.output.class
    };
    let (kind, mut odds) = (theirs.kind, Odds::of(me.id, class, theirs, things.get(opponent), rules));
    if by_player {
        odds = odds.with_firmware(&things.get::<Pilot>(me.id).firmware, class, theirs, rules);
    }
    things.get_mut::<Rig>(opponent).exertion.settle();
    let mind: &mut Mind = things.get_mut(opponent);
    let mut their_cards: Vec<_> = rules[kind].cards.iter().map(|id| rules.card(id)).collect();
    mind.rng.shuffle(&mut their_cards);
    mind.is_linked = true;

    let (_, rig, pilot) = things.player_mut(me.id);
    let skill_bonus = rules.firmware.firewall.saturating_mul(pilot.firmware.level(Skill::Hacking));
    let mine = pilot.fatigue.firewall(rig.output.firewall.saturating_add(skill_bonus), rules);
    let mut board = Board::new(kind, [mine, Firewall::new(odds.firewall)], by_player, rules);
    board.rule = fight.and_then(|fight| fight.duel_rule_of(opponent, rules)).or(board.rule);
    board.was_unaware = odds.is_unaware;
    board.effects.is_muted = by_player && odds.is_unaware && pilot.firmware.mutes_the_unaware(rules);
    super::open::bend_opening(&mut board);
    if odds.falls {
        (board.theirs.left, board.phase) = (0, Phase::Won);
        events.push(me, Happening::Overpowered { opponent, with: kind });
    } else {
        events.push(me, Happening::LinkOpened { opponent, with: kind, by_player });
    }
    pilot.duel = Some(Duel { opponent, board, their_cards, spent: Vec::new(), offer: Vec::new() });
    pilot.lock = None;
}

pub fn play_card(
    me: Figure,
    slot: u8,
    things: &mut Things,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (_, rig, Pilot { duel, cards, .. }) = things.player_mut(me.id);
    let duel = in_phase(duel, Phase::Choosing)?;
    let exchange = match rules.open_duels() {
        Some(_) => exchange_openly(me, slot, rig.output.class, duel, cards, outbox, rules),
        None => exchange_as_in_edition_1(slot, duel, cards, rules),
    };
    outbox.events.push(me, Happening::CardsMet(exchange.ok_or(Refusal::EmptySlot)?));
    duel.board.phase = Phase::Resolving;
    duel.board.phase_ticks_left = rules.tuning.hacking.exchange_ms.ticks();
    firmware::practise(me, Skill::Hacking, things, &mut outbox.events, rules);
    Ok(())
}

fn exchange_as_in_edition_1(slot: u8, duel: &mut Duel, cards: &mut Cards, rules: &Rules) -> Option<Exchange> {
    let tuning = &rules.tuning.hacking;
    let card = if slot == tuning.hand {
        rules.card(&tuning.built_in)
    } else {
        let card = cards.take(Hand::Duel, slot, rules)?;
        duel.spent.push(card);
        card
    };
    let exchange = duel.board.exchange(card, duel.their_cards[0], rules);
    duel.their_cards.rotate_left(1);
    if exchange.mine().exploit.twist == Some(Twist::Draw) {
        cards.draw_strongest(rules);
    }
    Some(exchange)
}

fn exchange_openly(
    me: Figure,
    slot: u8,
    class: u8,
    duel: &mut Duel,
    cards: &mut Cards,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Option<Exchange> {
    let mut position = Position::of(&duel.board, &duel.their_cards, cards, class, rules);
    let (held, mut factors) = (position.stack.len(), Vec::new());
    let exchange = position.play(slot, rules, &mut |factor| factors.push(factor))?;
    let card = exchange.mine().card;
    if position.stack.len() < held {
        duel.spent.push(card);
    }
    cards.restack(&position.stack, rules);
    (duel.board, duel.their_cards) = (position.board, position.their_cards);
    for factor in factors {
        if let Factor::Clause(clause) = factor
            && let CardDeed::Outside(_) = rules[card].does[clause].then
        {
            outbox
                .queues
                .outreaches
                .push(me.id, Outreach { card, clause: clause as u8, opponent: duel.opponent });
        }
    }
    Some(exchange)
}

pub fn disconnect(
    me: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    in_phase(&mut deck.things.get_mut::<Pilot>(me.id).duel, Phase::Choosing)?;
    end(me, DuelResult::Dropped, deck, stats, outbox, rules);
    Ok(())
}

pub fn move_in(
    me: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    check_wearable(me, &deck.things)?;
    let droid = claim_beaten_droid(me, deck, &mut outbox.events, rules)?;
    hosts::take(me, droid, deck, stats, outbox, rules);
    Ok(())
}

pub fn recruit(
    me: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let droid = claim_beaten_droid(me, deck, events, rules)?;
    crew::enlist(me, droid, deck, stats, events, rules);
    Ok(())
}

/// Closes a duel that is won: the droid leaves the crew. In edition 1 it gives up the card that it was about to play.
fn claim_beaten_droid(
    me: Figure,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<Figure, Refusal> {
    let duel = in_phase(&mut deck.things.get_mut::<Pilot>(me.id).duel, Phase::Won)?;
    let prize = duel.their_cards[0];
    let droid = deck.space.crowd.get(duel.opponent).ok_or(Refusal::NoTarget)?;
    close(me.id, &mut deck.things, rules);
    deck.state.crew_left -= 1;
    cargo::spill_hoard(droid, deck, rules);
    if rules.open_duels().is_none() {
        // A player who can hold no more cards leaves this one behind.
        _ = cargo::receive(me, Item::Card(prize), &mut deck.things, events, rules);
    }
    Ok(droid)
}

/// Ends the player's duel if its droid has been destroyed.
pub fn end_if_alone(me: Figure, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let duel = deck.things.get::<Pilot>(me.id).duel.as_ref();
    if duel.is_some_and(|duel| deck.space.crowd.get(duel.opponent).is_none()) {
        end(me, DuelResult::Broken, deck, stats, outbox, rules);
    }
}

/// A player who lets a choice run out plays the built-in exploit, or recruits the beaten droid.
fn run_clock(me: Figure, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    end_if_alone(me, deck, stats, outbox, rules);
    let Some(Duel { opponent, board, .. }) = &mut deck.things.get_mut::<Pilot>(me.id).duel else { return };
    board.phase_ticks_left -= 1;
    if board.phase_ticks_left > 0 {
        return;
    }
    let (tuning, events) = (&rules.tuning.hacking, &mut outbox.events);
    board.phase_ticks_left = tuning.choice_ms.ticks();
    match (board.phase, board.result()) {
        (Phase::Choosing, _) => {
            play_card(me, tuning.hand, &mut deck.things, outbox, rules)
                .expect("the built-in exploit can be played");
        }
        (Phase::Won, _) => recruit(me, deck, stats, events, rules).expect("the droid is beaten, and stands"),
        (Phase::Resolving, None) => board.phase = Phase::Choosing,
        (Phase::Resolving, Some(result @ DuelResult::Won)) => {
            board.phase = Phase::Won;
            stats.duels_won += 1;
            let (opponent, with, is_silenced) = (*opponent, board.kind, board.is_silenced);
            events.push(me, Happening::DuelEnded { opponent, with, result, is_silenced, was_won: false });
            offer::make(me, &mut deck.things, rules);
        }
        (Phase::Resolving, Some(result)) => end(me, result, deck, stats, outbox, rules),
    }
}

/// Ends the player's duel, if there is one, in any way but a win.
pub fn end(
    me: Figure,
    result: DuelResult,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let Some(Duel { opponent, board, .. }) = close(me.id, &mut deck.things, rules) else { return };
    let events = &mut outbox.events;
    let (with, is_silenced, was_won) = (board.kind, board.is_silenced, board.phase == Phase::Won);
    events.push(me, Happening::DuelEnded { opponent, with, result, is_silenced, was_won });
    if result == DuelResult::Lost {
        stats.duels_lost += 1;
        damage_brain(me, deck.things.get_mut(me.id), events, rules);
    }
    if !is_silenced && let Some(droid) = deck.space.crowd.get(opponent) {
        crew::rouse(droid, me.id, Giveaway::Hacked, deck, events, rules);
        if result == DuelResult::Lost {
            // The winner raises the alarm down the link, so it has none to carry to a terminal.
            deck.things.get_mut::<Mind>(opponent).bears_alarm = false;
            outbox.queues.news.push(opponent, News::Alarm { place: me.pos, intruder: me.id });
            events.push(droid, Happening::RaisedAlarm);
        }
    }
}

fn damage_brain(me: Figure, rig: &mut Rig, events: &mut Events, rules: &Rules) {
    let brain = rig.brain_mut(rules);
    let damage = rules.tuning.hacking.lost_brain_pct.of(rules[brain.kind].integrity);
    brain.integrity = u32::from(brain.integrity).saturating_sub(damage) as u16;
    events
        .push(me, Happening::ModuleDamaged { module: brain.kind, integrity_pct: brain.integrity_pct(rules) });
    rig.refresh(rules);
}

fn close(player: Id, things: &mut Things, rules: &Rules) -> Option<Duel> {
    let pilot: &mut Pilot = things.get_mut(player);
    let duel = pilot.duel.take()?;
    match rules.open_duels().filter(|_| !duel.board.exchanges.is_empty()) {
        Some(open) => pilot.fatigue.after_duel(duel.board.mine, &duel.spent, &mut pilot.cards, open, rules),
        None => pilot.cards.0.extend(&duel.spent),
    }
    if let Some(mind) = things.find_mut::<Mind>(duel.opponent) {
        mind.is_linked = false;
        mind.relink_ticks = rules.tuning.hacking.relink_ms.ticks();
    }
    Some(duel)
}

pub fn in_phase(duel: &mut Option<Duel>, phase: Phase) -> Result<&mut Duel, Refusal> {
    let duel = duel.as_mut().ok_or(Refusal::NoLink)?;
    if duel.board.phase == phase { Ok(duel) } else { Err(Refusal::NotYourTurn) }
}
