//! Utility cards. A card is used up only if it does something.

use crate::deck::Tile;
use crate::math::{Cell, Fx};
use crate::rules::{CardKind, Rules, TerminalOrder, Utility};
use crate::sim::alert::Alert;
use crate::sim::cargo::{self, Contents};
use crate::sim::crew::{self, News, Noise};
use crate::sim::reach::Reach;
use crate::sim::{
    Bearing, Blame, Body, Events, Figure, Giveaway, Hand, Happening, Id, Kind, LiveDeck, Opener, Outbox,
    Pilot, Progress, Refusal, Rig, Stats, Usable, combat, fields, fixtures, senses, wiring,
};

pub fn deploy(
    me: Figure,
    slot: u8,
    bearing: Bearing,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let card = deck.things.get::<Pilot>(me.id).cards.hand(Hand::Utility, rules).nth(slot.into());
    let card = card.ok_or(Refusal::EmptySlot)?;
    let utility = rules[card].utility().expect("the hand holds utility cards");
    let target = target_for(me, utility, deck, rules)?;

    let (_, rig, pilot) = deck.things.player_mut(me.id);
    pilot.cards.take(Hand::Utility, slot, rules);
    progress.stats.cards_used += 1;
    outbox.events.push(me, Happening::Deployed { card });
    match target {
        Some(_) => rig.give_away(Giveaway::Hacking, rules.tuning.cover.sprinting_ms.ticks()),
        None => rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks()),
    }
    match target {
        Some(Usable::Terminal(terminal)) => {
            if let Utility::Order(order) = utility {
                give_order(me, order, deck, &mut progress.alert);
            }
            empty_terminal(me, terminal, deck, &mut outbox.events, rules);
        }
        Some(lock) => fixtures::unlock(me, lock, Opener::Card, deck, outbox),
        None => throw(me, card, bearing, deck, &mut progress.stats, outbox, rules),
    }
    Ok(())
}

/// The lock or the terminal that the card is played against; `None` for a card that covers an area.
pub fn target_for(
    me: Figure,
    utility: Utility,
    deck: &LiveDeck,
    rules: &Rules,
) -> Result<Option<Usable>, Refusal> {
    let usables = Reach::of(me, deck, rules).usables();
    let nearest = |suits: fn(&Usable) -> bool| usables.iter().copied().find(suits);
    let terminal = nearest(|usable| matches!(usable, Usable::Terminal(_)));
    let lock = nearest(|usable| matches!(usable, Usable::LockedDoor(_) | Usable::LockedStore(_)));
    let has_a_map = deck.things.get::<Rig>(me.id).keeps_a_map(rules);
    match utility {
        Utility::Key => lock.or(terminal).map(Some).ok_or(Refusal::NothingToUnlock),
        Utility::Order(TerminalOrder::Map) if !has_a_map => Err(Refusal::NeedsMapper),
        Utility::Order(_) => terminal.map(Some).ok_or(Refusal::NeedsTerminal),
        Utility::Bomb { .. } | Utility::Pulse { .. } | Utility::Decoy { .. } => Ok(None),
    }
}

fn give_order(me: Figure, order: TerminalOrder, deck: &mut LiveDeck, alert: &mut Alert) {
    let terrain = &mut deck.space.terrain;
    match order {
        TerminalOrder::Map => senses::map_the_deck(me.id, deck),
        TerminalOrder::OpenDoors => {
            let locks = terrain
                .squares()
                .iter()
                .filter(|(_, square)| square.tile == Tile::LockedDoor && !square.is_barricaded);
            let locks: Vec<Cell> = locks.map(|(cell, _)| cell).collect();
            for door in locks {
                terrain.unlock(door);
            }
            terrain.is_overridden = true;
        }
        TerminalOrder::KillLamps { radius_cm } => terrain.kill_lamps(me.pos, radius_cm.tiles()),
        TerminalOrder::LowerAlert { points } => alert.lower(points),
    }
}

fn empty_terminal(me: Figure, terminal: Id, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    wiring::hack_terminal(terminal, deck, events);
    // The hack stands even if the terminal is empty, or the player can hold no more cards.
    _ = cargo::take_all(me, terminal, deck, events, rules);
    deck.things.get_mut::<Contents>(terminal).0.clear();
}

fn throw(
    me: Figure,
    card: CardKind,
    bearing: Bearing,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let utility = rules[card].utility().expect("it is a utility card");
    let spread = utility.spread().expect("it covers an area");
    let direction = deck.things.get::<Body>(me.id).heading + bearing.angle();
    let (at, radius) =
        (deck.space.landing(&me, direction, spread.throw_cm.tiles()), spread.radius_cm.tiles());
    let source = Figure::fixed(Id::NOBODY, Kind::Card(card), at, Fx::ZERO);
    match utility {
        // A bomb's blast is its event.
        Utility::Bomb { blast, .. } => {
            return combat::bomb(source, blast, Blame::on_player(me), &mut deck.space, stats, outbox, rules);
        }
        Utility::Decoy { threat, .. } => {
            let noise = Noise { at, intruder: me.id, range: radius, threat, is_gunfire: false };
            outbox.queues.news.push(me.id, News::Noise(noise));
        }
        Utility::Pulse { stun_ms, .. } => {
            crew::stun_within(radius, at, stun_ms.ticks(), deck, &mut outbox.events);
            fields::conduct(at.cell(), Blame::on_player(me), Some(me.id), deck, outbox, rules);
        }
        Utility::Key | Utility::Order(_) => unreachable!("it is played against one thing"),
    }
    outbox.events.push(source, Happening::Spread { radius });
}
