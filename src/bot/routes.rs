//! Which route a bot takes where there is a star map, and what it does at the stop. Every worth is in kilojoules.

use super::deckbuilder::Deckbuilder;
use crate::math::Rng;
use crate::rules::{Cost, Deal, Gain, Omen, Slot, StationKind, StopSort, TICKS_PER_SECOND};
use crate::sim::{Command, Item, Itinerary, Payment, Route, Site, View};

/// It spends no Charge at a stop that would leave it less than this, counting its cells.
const RESERVE_KJ: i32 = 260;
const FIRMWARE_KJ: i32 = 330;
const DANGER_KJ: i32 = 70;
/// Each route's worth is moved by up to this much, so that bots see all of the map.
const WHIM_KJ: i32 = 60;

pub fn choose_route(itinerary: &Itinerary, preferred: Option<StationKind>, view: &View, rng: &mut Rng) -> u8 {
    let ways = (0..).zip(itinerary.ways_on()).map(|(course, (route, site))| {
        let worth = route_worth(route, site, view) + rng.range(-WHIM_KJ..=WHIM_KJ);
        ((Some(site.station.kind) == preferred, worth), course)
    });
    ways.max().map_or(0, |(_, course)| course)
}

fn route_worth(route: Route, site: &Site, view: &View) -> i32 {
    let (rules, station) = (&view.rules, &site.station);
    let fare_kj = i32::from(station.cost_kj);
    let stop = match rules[route.stop].sort {
        StopSort::Market => ((funds_kj(view) - fare_kj - RESERVE_KJ) / 3).clamp(0, 100),
        StopSort::Workshop => gains_worth(&rules[route.stop].gifts, view),
        StopSort::Signal => 80,
    };
    let prize = site.prize.as_ref().map_or(0, |prize| gains_worth(&prize.gains, view));
    let toll = chassis_worth(view.rig.warp_toll(station.cost_kj, rules), view);
    stop + prize + i32::from(rules[station.kind].arrival_kj) / 2
        - fare_kj
        - toll
        - DANGER_KJ * i32::from(station.danger(rules))
}

/// The best deal that can be made, if any is worth making.
pub fn choose_deal(builder: Deckbuilder, view: &View) -> Option<Command> {
    let deals = (0..).zip(view.voyage.as_ref()?.layover()?.deals.iter()).zip(&view.deal_refusals);
    let open = deals.filter(|(_, refusal)| refusal.is_none());
    let (worth, slot) = open
        .map(|((slot, deal), _)| (deal_worth(deal, view) + cards_worth(deal, builder, view), slot))
        .max()?;
    (worth > 0).then_some(Command::Deal(slot))
}

fn deal_worth(deal: &Deal, view: &View) -> i32 {
    let Payment { scrap, kj } = Payment::of(deal.price_kj, &view.rig, &view.cargo, &view.rules);
    let price = [Cost::Scrap(scrap as u8), Cost::Charge(kj)];
    let costs: i32 = price.iter().chain(&deal.costs).map(|&cost| cost_worth(cost, view)).sum();
    gains_worth(&deal.gains, view) + deal.omens.iter().map(omen_worth).sum::<i32>() - costs
}

/// A duel card is worth having only if it suits the deck that is being built, and any other weakens it.
fn cards_worth(deal: &Deal, builder: Deckbuilder, view: &View) -> i32 {
    let cards = deal.gains.iter().filter_map(|gain| match gain {
        Gain::Item(id) => view.rules.card_named(id).filter(|&card| view.rules[card].utility().is_none()),
        _ => None,
    });
    let is_wanted = |card| view.rules.open_duels().is_none() || builder.pick(&[card], &[], view) == 0;
    cards.map(|card| if is_wanted(card) { 110 } else { -50 }).sum()
}

fn funds_kj(view: &View) -> i32 {
    let cells = view.cargo.iter().filter(|&&item| item == Item::Cell).count() as i32;
    view.rig.charge_kj() as i32 + cells * i32::from(view.rules.tuning.charge.cell_kj)
}

/// Points are dearer the fewer are left, and dearest in the core.
fn chassis_worth(points: u16, view: &View) -> i32 {
    i32::from(points) * if view.is_in_a_host() { 300 } else { 600 } / i32::from(view.rig.chassis.max(1))
}

fn body_worth(class: u8, stay_ticks: u32) -> i32 {
    (40 + 40 * i32::from(class)) * (stay_ticks / TICKS_PER_SECOND).min(120) as i32 / 100
}

fn host_worth(view: &View) -> i32 {
    let stay_ticks = view.rig.stay_ticks(&view.rules).filter(|_| view.is_in_a_host());
    body_worth(view.rig.output.class, stay_ticks.unwrap_or(0))
}

fn cost_worth(cost: Cost, view: &View) -> i32 {
    match cost {
        Cost::Charge(kj @ 1..) if funds_kj(view) - i32::from(kj) < RESERVE_KJ => 5 * i32::from(kj),
        Cost::Charge(kj) => kj.into(),
        Cost::Scrap(count) => 10 * i32::from(count),
        Cost::Cell => cost_worth(Cost::Charge(view.rules.tuning.charge.cell_kj), view),
        Cost::Chassis(points) => chassis_worth(points, view),
        Cost::Brain(points) => i32::from(points) * 1800 / i32::from(view.rig.brain_pct(&view.rules).max(1)),
        Cost::Clock(time) => time.0.into(),
        Cost::Host => host_worth(view) + 40,
        Cost::Weapon => 250,
        Cost::StrongestCard => 160,
    }
}

fn gains_worth(gains: &[Gain], view: &View) -> i32 {
    gains.iter().map(|gain| gain_worth(gain, view)).sum()
}

fn gain_worth(gain: &Gain, view: &View) -> i32 {
    let (rules, rig) = (&view.rules, &view.rig);
    match gain {
        &Gain::Charge(kj) => {
            u32::from(rig.output.capacity_kj).saturating_sub(rig.charge_kj()).min(kj.into()) as i32
        }
        &Gain::Scrap(count) => 10 * i32::from(count),
        Gain::Item(id) => match Item::named(id, rules) {
            Some(Item::Cell) => i32::from(rules.tuning.charge.cell_kj) * 9 / 10,
            Some(Item::Card(card)) if rules[card].utility().is_none() => 0,
            Some(Item::Module(module)) if module.slot(rules) == Slot::Armour => 70,
            _ => 20,
        },
        Gain::Firmware(_) | Gain::AnyFirmware => FIRMWARE_KJ,
        Gain::AnyDuelCard | Gain::AnyUtilityCard | Gain::AnyModule => 30,
        Gain::Repair => {
            let lost = rules.build(rig.kind).chassis.integrity - rig.chassis;
            chassis_worth(lost, view).min(200) + 3 * (100 - i32::from(rig.brain_pct(rules)))
        }
        &Gain::Jobs(count) => 50 * i32::from(count),
        Gain::Skill(_) => 100,
        Gain::Variant(_) => host_worth(view) / 4,
        Gain::Body(id) => {
            let class = rules.droid_named(id).map_or(0, |kind| rules[kind].class);
            body_worth(class, u32::MAX) - host_worth(view)
        }
    }
}

fn omen_worth(omen: &Omen) -> i32 {
    match *omen {
        Omen::Alert(level) => -130 * (i32::from(level) - 1),
        Omen::Expected(time) => -2 * i32::from(time.0),
        Omen::CrewPct(share) => 8 * (100 - i32::from(share.0)),
        Omen::NoPursuer | Omen::OpenDoors => 170,
        Omen::Escort(_) | Omen::Charted => 110,
        // The dark hides a body, but wears it out.
        Omen::Dark => -40,
    }
}
