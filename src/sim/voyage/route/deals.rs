//! Deals at a stop, and prizes. Each is tried on a copy of the player, so one that is refused has changed nothing.

use super::Layover;
use crate::rules::{Cost, Deal, Gain, Rules, TICKS_PER_SECOND};
use crate::sim::voyage::{Voyage, offers_at_the_pad};
use crate::sim::{
    Body, Events, Figure, Hand, Happening, HostExit, Item, LiveDeck, Pilot, Progress, Refusal, Rig, Stats,
    cargo, firmware, hosts,
};

/// How a price is paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Payment {
    pub scrap: u16,
    pub kj: u16,
}

impl Payment {
    /// Scrap goes first, for as long as a whole piece is owed. One more pays the rest, if Charge cannot.
    pub fn of(price_kj: u16, rig: &Rig, cargo: &[Item], rules: &Rules) -> Self {
        let (held, worth_kj) =
            (cargo.iter().filter(|&&item| item == Item::Scrap).count() as u16, rules.route.scrap_kj);
        let scrap = price_kj.checked_div(worth_kj).unwrap_or(0).min(held);
        let kj = price_kj - scrap * worth_kj;
        if u32::from(kj) > rig.charge_kj() && scrap < held && kj < worth_kj {
            return Self { scrap: scrap + 1, kj: 0 };
        }
        Self { scrap, kj }
    }
}

/// A copy of a player, and what has happened to it.
struct Customer<'r> {
    me: Figure,
    rig: Rig,
    pilot: Pilot,
    happenings: Vec<Happening>,
    rules: &'r Rules,
}

/// Whether this deal would be made, if the player were at the pad.
pub fn quote(me: Figure, slot: u8, layover: &Layover, deck: &LiveDeck, rules: &Rules) -> Result<(), Refusal> {
    try_deal(me, slot, layover, deck, rules).map(drop)
}

fn try_deal<'r>(
    me: Figure,
    slot: u8,
    layover: &Layover,
    deck: &LiveDeck,
    rules: &'r Rules,
) -> Result<Customer<'r>, Refusal> {
    let deal = layover.deals.get(usize::from(slot)).ok_or(Refusal::EmptySlot)?;
    if layover.is_closed(me.id, slot, rules) {
        return Err(Refusal::DealMade);
    }
    let mut customer = Customer::of(me, deck, rules);
    let kj_before = customer.rig.charge_kj();
    customer.pay_for(deal)?;
    let kj = (kj_before - customer.rig.charge_kj()) as u16;
    customer.happenings.insert(0, Happening::Dealt { stop: layover.stop, deal: slot, kj });
    for gain in &deal.gains {
        items_of(gain, rules).into_iter().try_for_each(|item| customer.take(item))?;
        customer.enjoy(gain)?;
    }
    Ok(customer)
}

pub fn make_deal(
    me: Figure,
    slot: u8,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let layover = layover_at_the_pad(me, deck, &progress.voyage, rules)?;
    try_deal(me, slot, layover, deck, rules)?.commit(deck, &mut progress.stats, events);
    let layover =
        progress.voyage.as_mut().and_then(|voyage| voyage.status.itinerary.as_mut()?.layover.as_mut());
    layover.expect("it was found above").made[me.id.0 as usize] |= 1 << slot;
    Ok(())
}

pub fn layover_at_the_pad<'v>(
    me: Figure,
    deck: &LiveDeck,
    voyage: &'v Option<Voyage>,
    rules: &Rules,
) -> Result<&'v Layover, Refusal> {
    let layover = voyage.as_ref().and_then(|voyage| voyage.status.layover()).ok_or(Refusal::NoStop)?;
    offers_at_the_pad(me, deck, voyage, rules).and(Ok(layover))
}

/// Each player gets it once. One who had fallen gets it on standing again.
pub fn award_prize(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    let status = progress.voyage.as_mut().map(|voyage| &mut voyage.status).filter(|status| status.is_met);
    let Some(itinerary) = status.and_then(|status| status.itinerary.as_mut()) else { return };
    for me in deck.standing_players() {
        let is_owed = !std::mem::replace(&mut itinerary.has_prize[me.id.0 as usize], true);
        if let Some(prize) = itinerary.here().prize.as_ref().filter(|_| is_owed) {
            events.push(me, Happening::PrizeWon);
            give(me, &prize.gains, deck, &mut progress.stats, events, rules);
        }
    }
}

/// For what cannot be refused. An item with no room is left on the floor, and spare firmware is paid in Charge.
pub(super) fn give(
    me: Figure,
    gains: &[Gain],
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    let (mut customer, mut left_over) = (Customer::of(me, deck, rules), Vec::new());
    for gain in gains {
        for item in items_of(gain, rules) {
            left_over.extend(customer.take(item).err().map(|_| item));
        }
        if customer.enjoy(gain).is_err() && matches!(gain, Gain::Firmware(_)) {
            customer.recharge(rules.route.spare_firmware_kj);
        }
    }
    customer.commit(deck, stats, events);
    cargo::leave_heap(me.pos, left_over, deck, rules);
}

fn items_of(gain: &Gain, rules: &Rules) -> Vec<Item> {
    match gain {
        Gain::Item(id) => Vec::from_iter(Item::named(id, rules)),
        &Gain::Scrap(count) => vec![Item::Scrap; count.into()],
        _ => Vec::new(),
    }
}

/// `have` less `cost`, if that leaves something.
fn short_of_the_last(have: u16, cost: u16) -> Result<u16, Refusal> {
    have.checked_sub(cost).filter(|&left| left > 0).ok_or(Refusal::CannotPay)
}

impl<'r> Customer<'r> {
    fn of(me: Figure, deck: &LiveDeck, rules: &'r Rules) -> Self {
        let (rig, pilot) = (deck.things.get::<Rig>(me.id).clone(), deck.things.get::<Pilot>(me.id).clone());
        Self { me, rig, pilot, happenings: Vec::new(), rules }
    }

    fn pay_for(&mut self, deal: &Deal) -> Result<(), Refusal> {
        let rules = self.rules;
        let is_named = deal.bodies.is_empty() || deal.bodies.contains(&rules[self.rig.kind].id);
        if !is_named || self.rig.output.class < deal.least_class {
            return Err(Refusal::WrongBody);
        }
        let payment = Payment::of(deal.price_kj, &self.rig, &self.pilot.cargo, rules);
        self.hand_over(Item::Scrap, payment.scrap)?;
        self.pay(Cost::Charge(payment.kj))?;
        deal.costs.iter().try_for_each(|&cost| self.pay(cost))
    }

    fn pay(&mut self, cost: Cost) -> Result<(), Refusal> {
        let (rig, rules) = (&mut self.rig, self.rules);
        match cost {
            Cost::Charge(kj) if rig.charge_kj() < u32::from(kj) => return Err(Refusal::CannotPay),
            Cost::Charge(kj) => rig.pay(kj, rules),
            Cost::Scrap(count) => self.hand_over(Item::Scrap, count.into())?,
            Cost::Cell => self.hand_over(Item::Cell, 1)?,
            Cost::Chassis(points) => rig.chassis = short_of_the_last(rig.chassis, points)?,
            Cost::Brain(points) => {
                let brain = rig.brain_mut(rules);
                brain.integrity = short_of_the_last(brain.integrity, points)?;
            }
            Cost::Clock(time) => {
                self.pilot.core.as_ref().ok_or(Refusal::NoHost)?;
                rig.stay_ticks(rules)
                    .filter(|&left| left > time.ticks() + TICKS_PER_SECOND)
                    .ok_or(Refusal::CannotPay)?;
                rig.worn_parts += time.ticks() * Rig::WORN_PARTS_PER_TICK;
            }
            Cost::Host => self.give_up_host()?,
            Cost::Weapon => rig.remove(rig.output.weapon.ok_or(Refusal::NoWeapon)?, rules),
            Cost::StrongestCard => self.give_up_strongest_card()?,
        }
        self.rig.refresh(rules);
        Ok(())
    }

    fn hand_over(&mut self, item: Item, count: u16) -> Result<(), Refusal> {
        for _ in 0..count {
            let slot = self.pilot.cargo.iter().rposition(|&held| held == item).ok_or(Refusal::CannotPay)?;
            self.pilot.cargo.remove(slot);
        }
        Ok(())
    }

    /// The body goes to the stop, so it is not left on the deck.
    fn give_up_host(&mut self) -> Result<(), Refusal> {
        let core = self.pilot.core.take().ok_or(Refusal::NoHost)?;
        let host = hosts::change_body(&mut self.rig, core, self.rules).kind;
        let id = self.pilot.host_id;
        self.happenings.push(Happening::LeftHost { id, new_id: None, host, how: HostExit::AtWill });
        Ok(())
    }

    fn give_up_strongest_card(&mut self) -> Result<(), Refusal> {
        let (cards, rules) = (&mut self.pilot.cards, self.rules);
        let place = cards.strongest(rules).ok_or(Refusal::CannotPay)?;
        let least = rules.open_duels().map_or(0, |open| open.least_cards);
        if cards.all(Hand::Duel, rules).count() + self.pilot.fatigue.resting.len() <= usize::from(least) {
            return Err(Refusal::TooFewCards);
        }
        cards.0.remove(place);
        Ok(())
    }

    fn take(&mut self, item: Item) -> Result<(), Refusal> {
        cargo::pocket(item, &mut self.pilot, self.rules)?;
        self.happenings.push(Happening::Took(item));
        Ok(())
    }

    fn recharge(&mut self, offered_kj: u16) {
        let kj = self.rig.recharge(offered_kj, self.rules);
        self.happenings.push(Happening::Charged { kj });
    }

    /// For every gain that is no item.
    fn enjoy(&mut self, gain: &Gain) -> Result<(), Refusal> {
        let rules = self.rules;
        match gain {
            &Gain::Charge(kj) => self.recharge(kj),
            Gain::Firmware(id) => {
                let (piece, mut events) =
                    (rules.firmware_named(id).expect("validation found each piece"), Events::default());
                if !firmware::install(self.me, piece, &mut self.pilot.firmware, &mut events) {
                    return Err(Refusal::AlreadyYours);
                }
                self.happenings.extend(events.all.into_iter().map(|event| event.what));
            }
            Gain::Repair => {
                for rig in self.pilot.core.iter_mut().chain([&mut self.rig]) {
                    rig.overhaul(rules);
                }
            }
            &Gain::Jobs(count) => self.pilot.free_jobs = self.pilot.free_jobs.saturating_add(count),
            &Gain::Skill(skill) => {
                let level = &mut self.pilot.firmware.levels[skill as usize];
                if *level < rules.firmware.most_level {
                    *level += 1;
                    self.happenings.push(Happening::SkillRose { skill, level: *level });
                }
            }
            Gain::Variant(id) => {
                self.pilot.core.as_ref().ok_or(Refusal::NoHost)?;
                let variant = rules.variant_named(id);
                if std::mem::replace(&mut self.rig.variant, variant) == variant {
                    return Err(Refusal::AlreadyYours);
                }
                self.rig.refresh(rules);
            }
            Gain::Body(id) => {
                let host = rules.droid_named(id).expect("validation found each body");
                // A bare core has none to give up.
                _ = self.give_up_host();
                self.pilot.core = Some(hosts::change_body(&mut self.rig, Rig::new(host, 0, rules), rules));
                // It was never on the deck, so it had no id of its own.
                self.pilot.host_id = self.me.id;
                self.happenings.push(Happening::TookHost { id: self.me.id, host, is_new: true });
            }
            Gain::Item(_) | Gain::Scrap(_) => {}
            Gain::AnyDuelCard | Gain::AnyUtilityCard | Gain::AnyModule | Gain::AnyFirmware => {
                unreachable!("wares are drawn before they are offered")
            }
        }
        Ok(())
    }

    fn commit(self, deck: &mut LiveDeck, stats: &mut Stats, events: &mut Events) {
        let (body, rig, pilot) = deck.things.player_mut(self.me.id);
        if self.rig.kind != rig.kind {
            // Any body fits the middle of a tile.
            *body = Body::at_rest(body.pos.cell().centre(), body.heading);
        }
        (*rig, *pilot) = (self.rig, self.pilot);
        let me = deck.index_droid(self.me.id);
        for happening in self.happenings {
            stats.hosts_taken += u32::from(matches!(happening, Happening::TookHost { .. }));
            events.push(me, happening);
        }
    }
}
