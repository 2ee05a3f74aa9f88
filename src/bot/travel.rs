//! What the fighter and the sneak do about a station's objective, its lifts and its warp.

use crate::math::Rng;
use crate::rules::{CardEffect, CardKind, Exercise, Rules, StationKind, Tech, Utility};
use crate::sim::{Allegiance, Command, Contact, HANGAR, Kind, Usable, View, VoyageStatus};

use super::deckbuilder::Deckbuilder;
use super::gunner::is_hunting;
use super::routes;

/// With its objective met and less Charge than this, it goes on to drain the core.
const TOP_UP_BELOW_KJ: u32 = 330;
/// With less Charge than this, it drains the core even before its objective is met.
const DESPERATE_BELOW_KJ: u32 = 30;
/// It keeps this much in hand after firing a Tech module.
const RESERVE_KJ: u32 = 120;

#[derive(Clone)]
pub struct Traveller {
    rng: Rng,
    pub builder: Deckbuilder,
    /// The kind of station that it takes whenever one is on offer.
    preferred: Option<StationKind>,
    surveyed_deck: Option<(u16, u8)>,
}

pub fn is_escaping(view: &View) -> bool {
    view.voyage.as_ref().is_some_and(|status| status.escape_ticks.is_some())
}

/// Whether this droid must be destroyed or turned for the run to go on.
pub fn must_be_defeated(droid: &Contact, view: &View) -> bool {
    droid.is_prize
        || droid.is_waypoint && matches!(view.exercise(), Some(Exercise::Hack | Exercise::Climb))
        || droid.kind == Kind::Droid(view.rules.finale_guard())
        || view.fight.is_some_and(|fight| fight.guardian == droid.id)
        || view.voyage.as_ref().is_none_or(VoyageStatus::is_clearing)
}

pub fn wants_core(status: &VoyageStatus, view: &View) -> bool {
    view.rig.charge_kj() < if status.is_met { TOP_UP_BELOW_KJ } else { DESPERATE_BELOW_KJ }
}

impl Traveller {
    pub fn new(rng: Rng, builder: Deckbuilder, preferred: Option<StationKind>) -> Self {
        Self { rng, builder, preferred, surveyed_deck: None }
    }

    /// A command that takes the run forward, if one can be given from here.
    pub fn next_command(&mut self, view: &View) -> Option<Command> {
        let status = view.voyage.as_ref()?;
        let next_deck = if status.deck == HANGAR { status.goal_deck() } else { HANGAR };
        let is_guarded = view
            .contacts
            .iter()
            .any(|droid| droid.is_crew() && droid.kind == Kind::Droid(view.rules.finale_guard()));
        let operation = view.usables.iter().find_map(|&usable| {
            let thing = view.contact(usable.thing()?)?;
            let is_wanted = match usable {
                Usable::Pad(_) if status.offers_a_warp() && view.vote.is_none() => {
                    return self.settle_the_route(status, view);
                }
                Usable::Way(_) => {
                    let is_lift = view.waypoint == Some(thing.body.pos);
                    status.deck != status.goal_deck()
                        && thing.leads_to == Some(next_deck)
                        && (is_lift || view.rig.fits_a_duct(&view.rules))
                }
                Usable::Core(_) | Usable::Archive(_) if thing.is_prize && view.fight.is_some() => false,
                Usable::Core(_) => !is_guarded && (thing.is_prize || wants_core(status, view)),
                Usable::Archive(_) => !view.contacts.iter().any(is_hunting),
                _ => false,
            };
            is_wanted.then_some(Command::Operate(thing.id))
        });
        operation.or_else(|| self.use_tech(status, view))
    }

    /// `None` while it waits for the others to choose a route.
    fn settle_the_route(&mut self, status: &VoyageStatus, view: &View) -> Option<Command> {
        match &status.itinerary {
            Some(itinerary) if itinerary.layover.is_none() => {
                itinerary.votes[view.id.0 as usize].is_none().then(|| {
                    Command::Route(routes::choose_route(itinerary, self.preferred, view, &mut self.rng))
                })
            }
            _ => Some(
                routes::choose_deal(self.builder, view)
                    .or_else(|| self.builder.job(view))
                    .unwrap_or_else(|| self.warp(status, view)),
            ),
        }
    }

    fn warp(&mut self, status: &VoyageStatus, view: &View) -> Command {
        let (stations, cards) = ((0..).zip(&status.offers.stations), (0..).zip(&status.offers.cards));
        let preferred = stations.clone().find(|(_, station)| Some(station.kind) == self.preferred);
        let affordable =
            self.rng.pick(stations.filter(|(_, station)| u32::from(station.cost_kj) <= view.rig.charge_kj()));
        let card = match view.rules.open_duels() {
            Some(_) => self.builder.pick(&status.offers.cards, &[], view),
            None => cards.max_by_key(|&(_, &card)| card_value(card, &view.rules)).map_or(0, |(slot, _)| slot),
        };
        // If it can afford none, it takes the first station, which is the cheapest.
        let station = preferred.or(affordable).map_or(0, |(slot, _)| slot);
        Command::Warp(status.layover().map_or(station, |layover| layover.course), card)
    }

    fn use_tech(&mut self, status: &VoyageStatus, view: &View) -> Option<Command> {
        let (_, effect, cost_kj) = view.rig.tech(&view.rules)?;
        let spare_kj = view.rig.charge_kj().checked_sub(u32::from(cost_kj) + RESERVE_KJ)?;
        let is_hurt = view.rig.chassis * 2 < view.rules.build(view.rig.kind).chassis.integrity;
        let is_wanted = match effect {
            Tech::SmartBomb { radius_cm, .. } | Tech::Freeze { radius_cm, .. } => {
                let is_caught = |droid: &&Contact| {
                    is_hunting(droid)
                        && droid.allegiance == Some(Allegiance::Hostile)
                        && view.distance_to(droid.body.pos) < radius_cm.tiles()
                };
                view.contacts.iter().filter(is_caught).count() >= if is_hurt { 1 } else { 2 }
            }
            Tech::Recall => {
                let can_still_warp = status
                    .offers
                    .stations
                    .first()
                    .is_some_and(|station| spare_kj + RESERVE_KJ >= u32::from(station.cost_kj));
                status.is_met && status.deck != HANGAR && (can_still_warp || is_hurt)
            }
            Tech::Survey => {
                let is_useful =
                    view.rig.keeps_a_map(&view.rules) && !status.is_met && self.surveyed_deck != view.place();
                if is_useful {
                    self.surveyed_deck = view.place();
                }
                is_useful
            }
        };
        // A refused command wastes its tick, so the bot tries only in every tenth.
        (is_wanted && (matches!(effect, Tech::Survey) || view.tick.is_multiple_of(10)))
            .then_some(Command::Tech)
    }
}

fn card_value(card: CardKind, rules: &Rules) -> u8 {
    match rules[card].face {
        CardEffect::Duel(exploit) => exploit.strength,
        CardEffect::Utility(Utility::Pulse { .. }) => 5,
        CardEffect::Utility(_) => 0,
    }
}
