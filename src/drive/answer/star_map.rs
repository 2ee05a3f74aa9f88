//! The star map, and the stop that the course leads by.

use serde::Serialize;

use crate::rules::{Name, Rules};
use crate::sim::{self, Itinerary, Layover, Payment, Refusal, View};
use crate::story::naming::station_name;
use crate::story::route_words::{
    deal_costs, deal_gains, deal_label, gains_detail, need_words, omen_words, prize_words, stop_words,
};

#[derive(Serialize)]
pub struct StarMap {
    /// That of the player's station.
    lane: Option<u8>,
    omens: Vec<String>,
    stations: Vec<Site>,
}

#[derive(Serialize)]
struct Site {
    number: u16,
    lane: u8,
    name: String,
    kind: Name,
    aim: &'static str,
    cost_kj: u16,
    #[serde(flatten)]
    promise: Promise,
    routes: Vec<Route>,
}

/// What the map says of a station beyond what any warp does.
#[derive(Serialize)]
pub struct Promise {
    danger: u8,
    guardian: Option<Name>,
    prize: Option<String>,
    bodies: Vec<Name>,
}

#[derive(Serialize)]
pub struct Route {
    to_lane: u8,
    stop: Name,
    stop_sort: &'static str,
    stop_about: String,
}

#[derive(Serialize)]
pub struct Stop {
    kind: Name,
    sort: &'static str,
    text: String,
    /// What `warp` must be given as its station.
    course: u8,
    deals: Vec<Deal>,
}

#[derive(Serialize)]
struct Deal {
    kind: Name,
    label: String,
    needs: String,
    costs: String,
    price_scrap: u16,
    price_kj: u16,
    gives: String,
    about: Option<String>,
    refused: Option<Refusal>,
}

impl StarMap {
    pub fn of(itinerary: &Itinerary, rules: &Rules) -> Self {
        let levels = (itinerary.map.first_level..).zip(&itinerary.map.levels);
        let stations = levels.flat_map(|(level, sites)| {
            (0..).zip(sites).map(move |(lane, site)| Site {
                number: level + 1,
                lane,
                name: station_name(&site.station),
                kind: rules[site.station.kind].id.clone(),
                aim: site.station.aim.name(),
                cost_kj: site.station.cost_kj,
                promise: Promise::of(site, rules),
                routes: site.routes.iter().map(|&route| Route::of(route, rules)).collect(),
            })
        });
        Self {
            lane: itinerary.lane_at(itinerary.level()),
            omens: itinerary.omens.iter().map(|omen| omen_words(omen, rules)).collect(),
            stations: stations.collect(),
        }
    }
}

impl Promise {
    pub fn of(site: &sim::Site, rules: &Rules) -> Self {
        Self {
            danger: site.station.danger(rules),
            guardian: site.station.guardian(rules).map(|kind| rules[rules.guardian_droid(kind)].id.clone()),
            prize: site.prize.as_ref().map(|prize| prize_words(prize, rules)),
            bodies: site.station.bodies(rules).into_iter().map(|kind| rules[kind].id.clone()).collect(),
        }
    }
}

impl Route {
    pub fn of(route: sim::Route, rules: &Rules) -> Self {
        let spec = &rules[route.stop];
        Self {
            to_lane: route.to,
            stop: spec.id.clone(),
            stop_sort: spec.sort.name(),
            stop_about: stop_words(route.stop, rules),
        }
    }
}

impl Stop {
    pub fn of(layover: &Layover, view: &View) -> Self {
        let (rules, spec) = (&view.rules, &view.rules[layover.stop]);
        let deals = layover.deals.iter().zip(&view.deal_refusals).map(|(deal, &refused)| {
            let payment = Payment::of(deal.price_kj, &view.rig, &view.cargo, rules);
            Deal {
                kind: deal.id.clone(),
                label: deal_label(deal, rules),
                needs: need_words(deal, rules),
                costs: deal_costs(deal, view),
                price_scrap: payment.scrap,
                price_kj: payment.kj,
                gives: deal_gains(deal, rules),
                about: gains_detail(&deal.gains, rules),
                refused,
            }
        });
        Self {
            kind: spec.id.clone(),
            sort: spec.sort.name(),
            text: spec.text.join(" "),
            course: layover.course,
            deals: deals.collect(),
        }
    }
}
