//! Players' commands are handed to the features that carry them out, in the players' order.

use super::cards::Job;
use super::reach::Reach;
use super::voyage::Vote;
use super::{
    Attempt, ChoreKind, Command, Figure, Happening, HostExit, Id, Input, Item, LiveDeck, Outbox, Progress,
    Refusal, Usable, actions, cards, cargo, charge, chores, combat, company, crew, duel, guardians, hosts,
    rigs, tech, tutorial, voyage, wiring,
};
use crate::rules::Rules;

pub fn obey(
    inputs: &[Input],
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    if inputs.iter().all(|input| input.command.is_none()) {
        return;
    }
    company::obey_comings_and_goings(inputs, deck, &mut progress.stats, outbox, rules);
    for (id, input) in Id::seats().zip(inputs) {
        // Each player is looked up at their turn, because an earlier one may have just rebooted them.
        if let (Some(command), Some(me)) = (input.command, deck.space.crowd.get(id))
            && let Err(refusal) = carry_out(me, command, deck, progress, outbox, rules)
        {
            outbox.events.push(me, Happening::Refused(refusal, Attempt::of(command)));
        }
    }
}

fn carry_out(
    me: Figure,
    command: Command,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    if !matches!(command, Command::Ping(_) | Command::Depart | Command::Return) {
        pilot.chore = None;
    }
    let events = &mut outbox.events;
    match command {
        // Depart and Return were obeyed before the other commands, so ignore them here.
        Command::Depart | Command::Return => Ok(()),
        Command::Ping(bearing) => {
            company::ping(me, bearing, progress.tick, deck, events, rules);
            Ok(())
        }
        Command::Play(slot) => duel::play_card(me, slot, &mut deck.things, outbox, rules),
        Command::Pick(slot) => duel::pick(me, slot, &mut deck.things, events, rules),
        Command::Disconnect => duel::disconnect(me, deck, &mut progress.stats, outbox, rules),
        Command::MoveIn => duel::move_in(me, deck, &mut progress.stats, outbox, rules),
        Command::Recruit => duel::recruit(me, deck, &mut progress.stats, events, rules),

        // A duellist can give only the commands above.
        _ if pilot.duel.is_some() => Err(Refusal::InDuel),
        Command::CancelAttack => combat::cancel_lock(me, pilot, events),

        // A stunned player can give only the commands above.
        _ if rig.stun_ticks > 0 => Err(Refusal::Stunned),
        Command::Attack(target) => combat::lock_on(me, target, deck, events, rules),
        Command::NextWeapon => rigs::next_weapon(me, rig, events, rules),
        Command::Switch(slot) => rigs::switch(me, slot, rig, events, rules),
        Command::Unequip(slot) => cargo::unequip(me, slot, rig, pilot, events, rules),
        Command::Equip(slot) => match pilot.cargo.get(usize::from(slot)) {
            Some(&Item::Module(module)) => cargo::fit(me, slot, module, &mut deck.things, events, rules),
            Some(Item::Cell) => cargo::use_cell(me, slot, rig, pilot, events, rules),
            Some(Item::Scrap) => cargo::weld(me, slot, deck, events, rules),
            Some(Item::Injector) => company::reboot_nearest(me, deck, events, rules),
            Some(Item::Card(_)) => unreachable!("a card is never in the cargo"),
            None => Err(Refusal::EmptySlot),
        },
        Command::Merge(slot) => cargo::merge(me, slot, &mut deck.things, events, rules),
        Command::Scrap(slot) => cargo::scrap(me, slot, pilot, events),
        Command::Drop(slot) => cargo::drop_item(me, slot, deck, events, rules),
        Command::Take(store, slot) => cargo::take_one(me, store, slot, deck, events, rules),
        Command::Put(store, slot) => cargo::put_in(me, store, slot, deck, events, rules),
        Command::Give(player, slot) => cargo::give(me, player, slot, deck, events, rules),
        Command::Reboot(player) => company::reboot(me, player, deck, events, rules),
        Command::Hack(droid) => duel::hack(me, droid, deck, &mut progress.stats, outbox, rules),
        Command::Leave => hosts::leave(me, HostExit::AtWill, None, deck, events, rules),
        Command::Order(recruit) => crew::order_recruit(me, recruit, deck, events),
        Command::Deploy(slot, bearing) => cards::deploy(me, slot, bearing, deck, progress, outbox, rules),
        Command::Act(bearing) => actions::act(me, bearing, deck, &mut progress.stats, outbox, rules),
        Command::Actuate(device) => wiring::actuate(me, device, deck, events, rules),
        Command::Tech => tech::fire(me, deck, &mut progress.voyage, outbox, rules),
        Command::Warp(station, card) => {
            voyage::vote(me, Vote { station, card }, deck, &progress.voyage, events, rules)
        }
        Command::Upgrade(place) | Command::RemoveCard(place) => {
            voyage::offers_at_the_pad(me, deck, &progress.voyage, rules)?;
            cards::rework(me, Job::of(command), place, deck.things.get_mut(me.id), events, rules)
        }
        Command::Route(station) => {
            voyage::route::vote_for_route(me, station, deck, &mut progress.voyage, events, rules)
        }
        Command::Deal(slot) => voyage::route::make_deal(me, slot, deck, progress, events, rules),
        Command::Use => {
            let nearest = Reach::of(me, deck, rules).usables().into_iter().next();
            operate(me, nearest.ok_or(Refusal::NothingInReach)?, deck, progress, outbox, rules)
        }
        Command::Operate(thing) => {
            let usables = Reach::of(me, deck, rules).usables();
            let named = usables.into_iter().find(|usable| usable.thing() == Some(thing));
            operate(me, named.ok_or(Refusal::OutOfReach)?, deck, progress, outbox, rules)
        }
    }
}

fn operate(
    me: Figure,
    usable: Usable,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let begin = |kind, deck: &mut LiveDeck| chores::begin(me, kind, usable, deck, rules);
    match usable {
        Usable::Droid(droid) | Usable::Vacant(droid) => {
            duel::hack(me, droid, deck, &mut progress.stats, outbox, rules)?
        }
        Usable::Door(cell) => outbox.queues.door_calls.push(me.id, cell),
        Usable::Store(store) => cargo::take_all(me, store, deck, &mut outbox.events, rules)?,
        Usable::Core(core) => charge::drain_core(me, core, deck, progress, &mut outbox.events, rules)?,
        Usable::LockedDoor(_) | Usable::WeldedDoor(_) | Usable::ClassDoor(_) | Usable::LockedStore(_) => {
            begin(ChoreKind::Force, deck)
        }
        Usable::Jammed(_) => begin(ChoreKind::Pick, deck),
        Usable::Barrier(_) => begin(ChoreKind::Clear, deck),
        Usable::Archive(archive) => {
            guardians::check_unguarded(archive, deck)?;
            begin(ChoreKind::Download, deck);
        }
        Usable::Way(way) => {
            voyage::way_that_fits(me, way, deck, rules)?;
            begin(ChoreKind::Ride, deck);
        }
        Usable::Pad(_) if progress.is_tutorial() => tutorial::finish(&mut progress.voyage, rules)?,
        Usable::Pad(_) => {
            // A warp takes a choice of station, so Use can only say what is missing.
            voyage::offers_at_the_pad(me, deck, &progress.voyage, rules)?;
            return Err(Refusal::NoDestination);
        }
        Usable::Fallen(player) => company::reboot(me, player, deck, &mut outbox.events, rules)?,
        Usable::Wire(_) => begin(ChoreKind::Snip, deck),
        Usable::Terminal(id) if deck.state.wiring.has_wires_from(id, &deck.space) => {
            begin(ChoreKind::Hack, deck)
        }
        Usable::Terminal(_) => return Err(Refusal::NeedsCard),
    }
    Ok(())
}
