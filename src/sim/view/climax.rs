//! What a player is told of a guardian's fight and of an escape.

use super::{Observer, View, Warning};
use crate::deck::Tile;
use crate::math::Cell;
use crate::rules::DroidKind;
use crate::sim::eruptions::Erupts;
use crate::sim::{Fight, Kind};

/// This deck's part of an escape. The station broadcasts it, so it is known through any wall.
#[derive(Clone, Debug)]
pub struct EscapeView {
    /// The time that the players have spent on it.
    pub ticks: u32,
    /// The doors that are sealed or about to be, less those that have been forced.
    pub seals: Vec<Cell>,
    /// The tiles of the blazes that stand or are about to, less those that have been put out.
    pub blazes: Vec<Cell>,
}

impl View {
    /// The guardian that still holds this deck's objective.
    pub fn guardian(&self) -> Option<DroidKind> {
        Some(self.rules.guardian_droid(self.fight?.kind))
    }

    /// The fight, if it has begun and this player is in the room or sees the guardian.
    pub fn fight_at_hand(&self) -> Option<Fight> {
        self.fight.filter(|fight| {
            fight.phase.is_some()
                && (fight.is_in_the_room(self.body.pos.cell(), &self.rules)
                    || self.contact(fight.guardian).is_some())
        })
    }
}

impl Observer<'_> {
    pub(super) fn escape(&self) -> Option<EscapeView> {
        let (state, terrain, rules) = (&self.deck.state, &self.space.terrain, self.rules);
        let (leg, figures) = (state.escape.as_ref()?, rules.campaign.escape.collapse.as_ref()?);
        let is_sealed = |door: &Cell| {
            let square = terrain.square(*door);
            square.tile == Tile::LockedDoor || square.class > 0 || leg.open_seals.contains(door)
        };
        let field = rules.field(&figures.blaze.field);
        let is_coming =
            state.eruptions.iter().any(|eruption| matches!(eruption.outcome, Erupts::Pool { .. }));
        let burns = |cell: &Cell| is_coming || terrain.square(*cell).fields.kinds().any(|kind| kind == field);
        Some(EscapeView {
            ticks: leg.ticks,
            seals: leg.route.seals.iter().copied().filter(is_sealed).collect(),
            blazes: leg.route.blazes.iter().flatten().copied().filter(burns).collect(),
        })
    }

    /// Those that are in sight, or at the player's feet.
    pub(super) fn eruption_warnings(&self) -> impl Iterator<Item = Warning> {
        let is_in_the_room =
            self.deck.state.fight.is_some_and(|fight| fight.is_in_the_room(self.me.pos.cell(), self.rules));
        self.deck.state.eruptions.iter().filter_map(move |eruption| {
            let footprint = eruption.footprint;
            let is_spared = matches!(eruption.kind(), Kind::Field(field)
                if self.rules[field].spares.contains(&self.rules[self.rig.kind].id));
            let is_near = footprint.covers(self.me.pos, self.me.radius * 4);
            (is_near || is_in_the_room || self.sees_flash_at(footprint.origin())).then(|| Warning {
                source: eruption.source(),
                footprint,
                is_attack: eruption.is_harmful(self.rules) && !is_spared,
                is_on_me: self.is_in_the_way_of(footprint),
                ticks: eruption.ticks,
                ticks_left: eruption.ticks_left,
            })
        })
    }
}
