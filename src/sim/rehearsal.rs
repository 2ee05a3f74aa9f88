//! Whether a command would be obeyed, without giving it. It mirrors `commands.rs`.
//!
//! A command that touches only its player is carried out on a copy of them. Any other goes through the check that
//! its feature makes first.

use super::cards::Job;
use super::cargo::Contents;
use super::crew::Mind;
use super::reach::Reach;
use super::{
    Command, Events, Figure, Hand, Id, Item, LiveDeck, Phase, Pilot, Position, Progress, Refusal, Rig, Sim,
    Usable, actions, cards, cargo, charge, combat, duel, guardians, rigs, tech, voyage, wiring,
};
use crate::rules::Rules;

impl Sim {
    /// Whether this player's command would be carried out in the next tick, with no refusal. Those that need
    /// another player never would, so this is for one who plays alone.
    pub(crate) fn would_obey(&self, player: Id, command: Command) -> bool {
        let (deck, progress, rules) = (&self.deck, &self.progress, &self.rules);
        let Some(me) = deck.space.crowd.get(player) else { return false };
        let (rig, pilot) = (deck.things.get(player), deck.things.get(player));
        Rehearsal { me, rig, pilot, deck, progress, rules }.command(command).is_ok()
    }
}

#[derive(Clone, Copy)]
struct Rehearsal<'a> {
    me: Figure,
    rig: &'a Rig,
    pilot: &'a Pilot,
    deck: &'a LiveDeck,
    progress: &'a Progress,
    rules: &'a Rules,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Rehearsal<'_> {
    fn command(self, command: Command) -> Result<(), Refusal> {
        let Self { me, rig, pilot, deck, progress, rules } = self;
        let events = &mut Events::default();
        let in_phase = |phase| duel::in_phase(&mut pilot.duel.clone(), phase).map(drop);
        let carries = |slot: u8| require(usize::from(slot) < pilot.cargo.len(), Refusal::EmptySlot);
        match command {
            Command::Depart | Command::Return | Command::Give(..) | Command::Reboot(_) => {
                Err(Refusal::NoTarget)
            }
            Command::Ping(_) => Ok(()),
            Command::Play(slot) => {
                in_phase(Phase::Choosing)?;
                let duel = pilot.duel.as_ref().ok_or(Refusal::NoLink)?;
                let position =
                    Position::of(&duel.board, &duel.their_cards, &pilot.cards, rig.output.class, rules);
                require(position.choices(rules).any(|(place, _)| place == slot), Refusal::EmptySlot)
            }
            Command::Pick(slot) => duel::check_pick(slot, pilot, rules).map(drop),
            Command::Disconnect => in_phase(Phase::Choosing),
            Command::MoveIn => in_phase(Phase::Won).and_then(|()| duel::check_wearable(me, &deck.things)),
            Command::Recruit => in_phase(Phase::Won),

            _ if pilot.duel.is_some() => Err(Refusal::InDuel),
            Command::CancelAttack => combat::cancel_lock(me, &mut pilot.clone(), events),

            _ if rig.stun_ticks > 0 => Err(Refusal::Stunned),
            Command::Attack(target) => combat::lock_target(me, target, deck, rules).map(drop),
            Command::NextWeapon => rigs::next_weapon(me, &mut rig.clone(), events, rules),
            Command::Switch(slot) => rigs::switch(me, slot, &mut rig.clone(), events, rules),
            Command::Unequip(slot) => {
                cargo::unequip(me, slot, &mut rig.clone(), &mut pilot.clone(), events, rules)
            }
            Command::Equip(slot) => match pilot.cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)? {
                &Item::Module(module) => rig.check_fit(module, rules),
                Item::Cell => cargo::use_cell(me, slot, &mut rig.clone(), &mut pilot.clone(), events, rules),
                Item::Scrap => cargo::weld_site(me, deck, rules).map(drop),
                Item::Injector | Item::Card(_) => Err(Refusal::NobodyFallen),
            },
            Command::Merge(slot) => {
                cargo::donor_and_twin(slot, &mut rig.modules.clone(), &mut pilot.cargo.clone(), rules)
                    .map(drop)
            }
            Command::Scrap(slot) => cargo::scrap(me, slot, &mut pilot.clone(), events),
            Command::Drop(slot) => carries(slot),
            Command::Take(store, slot) => {
                cargo::check_open(me, store, deck, rules)?;
                let item = deck.things.get::<Contents>(store).0.get(usize::from(slot));
                cargo::pocket(*item.ok_or(Refusal::EmptySlot)?, &mut pilot.clone(), rules)
            }
            Command::Put(store, slot) => cargo::check_room_in(me, store, deck, rules).and(carries(slot)),
            Command::Hack(droid) => duel::hack_target(me, droid, deck, rules).map(drop),
            Command::Leave => require(pilot.core.is_some(), Refusal::NoHost),
            Command::Order(recruit) => {
                let mind = deck.things.find::<Mind>(recruit);
                require(mind.is_some_and(|mind| mind.loyalty.is_recruit()), Refusal::NoTarget)
            }
            Command::Deploy(slot, _) => {
                let card = pilot.cards.hand(Hand::Utility, rules).nth(slot.into());
                let utility = card.and_then(|card| rules[card].utility()).ok_or(Refusal::EmptySlot)?;
                cards::target_for(me, utility, deck, rules).map(drop)
            }
            Command::Act(bearing) => actions::players_plan(me, bearing, deck, rules).map(drop),
            Command::Actuate(device) => wiring::check_actuation(me, device, deck, rules).map(drop),
            Command::Tech => tech::ready(me, deck, &progress.voyage, rules).map(drop),
            Command::Warp(station, _) => {
                let offers = voyage::offers_at_the_pad(me, deck, &progress.voyage, rules)?;
                require(usize::from(station) < offers.stations.len(), Refusal::NoDestination)?;
                voyage::check_course(station, &progress.voyage)
            }
            Command::Route(station) => {
                voyage::route::check_route(me, station, deck, &progress.voyage, rules).map(drop)
            }
            Command::Deal(slot) => {
                let layover = voyage::route::layover_at_the_pad(me, deck, &progress.voyage, rules)?;
                voyage::route::quote(me, slot, layover, deck, rules)
            }
            Command::Upgrade(place) | Command::RemoveCard(place) => {
                voyage::offers_at_the_pad(me, deck, &progress.voyage, rules)?;
                cards::rework(me, Job::of(command), place, &mut pilot.clone(), events, rules)
            }
            Command::Use => {
                let nearest = Reach::of(me, deck, rules).usables().into_iter().next();
                self.operation(nearest.ok_or(Refusal::NothingInReach)?)
            }
            Command::Operate(thing) => {
                let usables = Reach::of(me, deck, rules).usables();
                let named = usables.into_iter().find(|usable| usable.thing() == Some(thing));
                self.operation(named.ok_or(Refusal::OutOfReach)?)
            }
        }
    }

    fn operation(self, usable: Usable) -> Result<(), Refusal> {
        let Self { me, pilot, deck, progress, rules, .. } = self;
        match usable {
            Usable::Droid(droid) | Usable::Vacant(droid) => {
                duel::hack_target(me, droid, deck, rules).map(drop)
            }
            Usable::Store(store) => {
                let (Contents(items), mut pilot) = (deck.things.get(store), pilot.clone());
                require(!items.is_empty(), Refusal::EmptySlot)?;
                items.iter().try_for_each(|&item| cargo::pocket(item, &mut pilot, rules))
            }
            Usable::Core(core) => charge::drainable_core(core, deck, rules).map(drop),
            Usable::Way(way) => voyage::way_that_fits(me, way, deck, rules).map(drop),
            Usable::Pad(_) => {
                let is_met = progress.status().is_some_and(|status| status.is_met);
                require(progress.is_tutorial() && is_met, Refusal::NoDestination)
            }
            Usable::Fallen(_) => Err(Refusal::NobodyFallen),
            Usable::Terminal(id) => {
                require(deck.state.wiring.has_wires_from(id, &deck.space), Refusal::NeedsCard)
            }
            Usable::Door(_)
            | Usable::LockedDoor(_)
            | Usable::WeldedDoor(_)
            | Usable::ClassDoor(_)
            | Usable::LockedStore(_)
            | Usable::Jammed(_)
            | Usable::Barrier(_)
            | Usable::Wire(_) => Ok(()),
            Usable::Archive(archive) => guardians::check_unguarded(archive, deck),
        }
    }
}
