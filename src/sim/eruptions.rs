//! What the station does to a spot of its own floor. Each is shown for a while first, as any attack is.

use serde::{Deserialize, Serialize};

use super::combat::Strike;
use super::fields::{self, Spillage};
use super::space::Through;
use super::{
    Blame, Body, Events, Figure, Footprint, Happening, Hazard, Id, Kind, LiveDeck, Outbox, Sink, WorldPart,
};
use crate::math::{Angle, Cell, Fx};
use crate::rules::{FieldKind, Milliseconds, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Eruption {
    pub footprint: Footprint,
    pub ticks: u16,
    pub ticks_left: u16,
    pub outcome: Erupts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Erupts {
    /// From the middle of the footprint.
    Spill { field: FieldKind, reach: u8 },
    /// These patches stand until something ends them.
    Pool { field: FieldKind, cells: Vec<Cell> },
    /// It spares the guardian that calls it down.
    Blow { by: Id, cause: Kind, attack: u16, stun_ticks: u16, spill: Option<(FieldKind, u8)> },
}

impl Eruption {
    /// What it is called in events and warnings.
    pub fn kind(&self) -> Kind {
        match self.outcome {
            Erupts::Spill { field, .. } | Erupts::Pool { field, .. } => Kind::Field(field),
            Erupts::Blow { cause, .. } => cause,
        }
    }

    pub fn is_harmful(&self, rules: &Rules) -> bool {
        !matches!(self.kind(), Kind::Field(field) if rules[field].attack == 0 && rules[field].drags.is_none())
    }

    /// The guardian behind it, if there is one.
    pub fn source(&self) -> Id {
        if let Erupts::Blow { by, .. } = self.outcome { by } else { Id::NOBODY }
    }

    fn as_subject(&self) -> Figure {
        Figure::fixed(Id::NOBODY, self.kind(), self.footprint.origin(), Fx::ZERO)
    }
}

pub fn begin(
    footprint: Footprint,
    warning: Milliseconds,
    outcome: Erupts,
    deck: &mut LiveDeck,
    events: &mut Events,
) {
    let eruption = Eruption { footprint, ticks: warning.ticks(), ticks_left: warning.ticks(), outcome };
    events.push(eruption.as_subject(), Happening::Rumbled { ticks: eruption.ticks });
    deck.state.eruptions.push(eruption);
}

/// It runs before the tick's strikes land.
pub(super) fn advance(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    if deck.state.eruptions.is_empty() {
        return;
    }
    for eruption in &mut deck.state.eruptions {
        eruption.ticks_left -= 1;
    }
    for eruption in Vec::from_iter(deck.state.eruptions.extract_if(.., |eruption| eruption.ticks_left == 0)) {
        erupt(&eruption, deck, outbox, rules);
    }
}

fn erupt(eruption: &Eruption, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let (subject, footprint) = (eruption.as_subject(), eruption.footprint);
    let spill = match eruption.outcome {
        Erupts::Spill { field, reach } => Some((field, reach)),
        Erupts::Pool { field, ref cells } => {
            return fields::lay(field, cells, &mut deck.space, &mut outbox.events, rules);
        }
        Erupts::Blow { by, cause, attack, stun_ticks, spill } => {
            outbox.events.push(subject, Happening::Bombarded(footprint));
            for victim in deck.space.droids_under(footprint, &Figure { id: by, ..subject }, Through::Air) {
                // It comes from overhead, so no front armour faces it.
                let behind = deck.things.get::<Body>(victim.id).heading + Angle::HALF;
                let strike = Strike::by_the_station(victim.id, attack, cause, behind);
                outbox.queues.ordered_strikes.push_back(Strike { stun_ticks, ..strike });
            }
            spill
        }
    };
    if let Some((field, reach)) = spill {
        let blame = Blame::on_the_station(Kind::Hazard(Hazard::Meltdown));
        outbox.queues.spills.push(Id::NOBODY, Spillage::of(field, reach, subject.pos.cell(), blame, rules));
    }
}

pub(super) fn project(eruptions: &[Eruption], sink: &mut impl Sink) {
    for eruption in eruptions {
        sink.point(eruption.footprint.origin()).put("ticks_left", eruption.ticks_left);
        sink.file(WorldPart::Map, "eruption", 3);
    }
}
