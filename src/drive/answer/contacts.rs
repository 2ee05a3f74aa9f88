//! One thing in sight. A key that does not apply to it, or that the sensors cannot give, is left out.

use serde::Serialize;

use super::items::{Item, Part};
use super::you::area_name;
use super::{Detail, Place, is_false};
use crate::rules::Name;
use crate::sim::{self, Activity, Allegiance, Giveaway, Id, Kind, View};
use crate::story::station_words::description;

#[derive(Serialize)]
pub struct Contact {
    id: Id,
    /// `None` for a bare shape.
    kind: Option<String>,
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    droid: Option<Droid>,
    /// A whole fixture's is left out of a brief answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    integrity: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contents: Option<Vec<Item>>,
    #[serde(skip_serializing_if = "is_false")]
    locked: bool,
    #[serde(skip_serializing_if = "is_false")]
    spent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pins: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_deck: Option<u8>,
    #[serde(skip_serializing_if = "is_false")]
    objective: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

#[derive(Serialize)]
struct Droid {
    allegiance: &'static str,
    heading_deg: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ticks: Option<u32>,
    #[serde(skip_serializing_if = "is_false")]
    raised: bool,
    #[serde(skip_serializing_if = "is_false")]
    unaware: bool,
    /// A hack would take it with no duel.
    #[serde(skip_serializing_if = "is_false")]
    falls: bool,
    activity: Option<Activity>,
    threat: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    threat_cause: Option<Giveaway>,
    #[serde(skip_serializing_if = "Option::is_none")]
    firewall: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "is_false")]
    blocks_link: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    may_go: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modules: Option<Vec<Part>>,
}

impl Contact {
    /// `id` is the one that the program knows it by.
    pub fn of(seen: &sim::Contact, id: Id, view: &View, detail: Detail) -> Self {
        let (rules, is_droid) = (&view.rules, seen.allegiance.is_some());
        // The objective and the ways off the deck are labelled even as shapes.
        let is_named = seen.is_identified || !is_droid && (seen.is_prize || seen.leads_to.is_some());
        let integrity =
            seen.integrity.filter(|(left, full)| is_droid || left < full || detail == Detail::Full);
        let is_store = !matches!(seen.kind, Kind::Fixture(kind) if rules[kind].stock.is_none());
        let contents = seen.contents.as_ref().filter(|items| is_store || !items.is_empty());
        Self {
            id,
            kind: is_named.then(|| seen.kind.id(rules).to_owned()),
            place: Place::of(seen.body.pos, view),
            droid: seen.allegiance.map(|allegiance| Droid::of(seen, allegiance, view, detail)),
            integrity: integrity.map(<[u16; 2]>::from),
            contents: contents.map(|items| Item::list(items, rules, detail)),
            locked: seen.is_locked,
            spent: seen.is_spent,
            pins: Some(seen.pins).filter(|&pins| pins > 0),
            to_deck: seen.leads_to,
            objective: seen.is_prize,
            about: detail.only_in_full(|| description(seen, view)).flatten(),
        }
    }
}

impl Droid {
    fn of(seen: &sim::Contact, allegiance: Allegiance, view: &View, detail: Detail) -> Self {
        let rules = &view.rules;
        let may_go = match seen.kind {
            Kind::Droid(kind) if seen.is_identified => {
                detail.only_in_full(|| rules[kind].cover.iter().copied().map(area_name).collect())
            }
            _ => None,
        };
        let scanned = seen.modules.as_ref().filter(|_| detail == Detail::Full);
        Self {
            allegiance: match allegiance {
                Allegiance::Hostile => "hostile",
                Allegiance::Neutral => "neutral",
                Allegiance::Allied => "allied",
                Allegiance::Unknown => "unknown",
            },
            heading_deg: seen.body.heading.degrees(),
            class: seen.is_identified.then(|| seen.kind.class(rules)).filter(|&class| class > 0),
            variant: seen.variant.map(|variant| rules[variant].id.clone()),
            clock_ticks: seen.stay_ticks.filter(|_| seen.is_identified),
            raised: seen.is_raised,
            unaware: seen.odds.is_some_and(|odds| odds.is_unaware),
            falls: seen.odds.is_some_and(|odds| odds.falls),
            activity: seen.activity,
            threat: seen.suspicion.map_or(0, |suspicion| suspicion.points),
            threat_cause: seen.suspicion.map(|suspicion| suspicion.cause),
            firewall: seen.firewall().map(<[u8; 2]>::from),
            blocks_link: seen.blocks_link,
            may_go,
            modules: scanned
                .map(|modules| modules.iter().map(|&module| Part::scanned(module, rules)).collect()),
        }
    }
}
