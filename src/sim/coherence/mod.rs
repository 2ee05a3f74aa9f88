//! Coherence rises and falls with a player's surroundings. Low, it brings phantoms; at zero, a host wakes.

mod phantoms;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::phantoms::Phantom;
use super::crew::{Loyalty, Mind};
use super::space::Through;
use super::{Events, Figure, HostExit, LiveDeck, Pilot, Rig, hosts};
use crate::math::Rng;
use crate::rules::{Rules, TICKS_PER_SECOND};

const TICKS_PER_CHECK: u16 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coherence {
    /// See [`Coherence::PARTS_PER_POINT`].
    pub parts: u32,
    /// What costs the most, while it falls.
    pub strain: Option<Strain>,
    pub phantom: Option<Phantom>,
    /// Until a phantom comes, or the present one goes.
    pub phantom_ticks: u16,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Strain {
    Darkness,
    Hostiles,
    Hiding,
    Host,
}

impl Coherence {
    /// Chosen so that a rate in points a minute is the same number of parts a tick.
    pub const PARTS_PER_POINT: u32 = 60 * TICKS_PER_SECOND;

    pub fn new(points: u16, rng: Rng) -> Self {
        Self { parts: Self::parts(points), strain: None, phantom: None, phantom_ticks: 0, rng }
    }

    pub fn parts(points: u16) -> u32 {
        u32::from(points) * Self::PARTS_PER_POINT
    }

    /// Rounded up, so that it reads zero only at zero.
    pub fn points(&self) -> u16 {
        self.parts.div_ceil(Self::PARTS_PER_POINT) as u16
    }
}

pub(super) fn update(tick: u32, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    if !tick.is_multiple_of(TICKS_PER_CHECK.into()) {
        return;
    }
    let full = Coherence::parts(rules.tuning.coherence.full);
    for me in deck.standing_players() {
        // With a ladder, coherence is what is left of the host's clock.
        if rules.tuning.ladder.is_some() {
            let coherence = &mut deck.things.get_mut::<Pilot>(me.id).coherence;
            phantoms::update(me, coherence, &deck.space.terrain, events, rules);
            continue;
        }
        let (per_min, strain) = rate_of_change(me, deck, rules);
        let pilot: &mut Pilot = deck.things.get_mut(me.id);
        let coherence = &mut pilot.coherence;
        coherence.parts =
            coherence.parts.saturating_add_signed(per_min * i32::from(TICKS_PER_CHECK)).min(full);
        coherence.strain = strain;
        if coherence.parts == 0 && pilot.core.is_some() && pilot.duel.is_none() {
            hosts::leave(me, HostExit::Ejected, None, deck, events, rules).expect("the player is in a host");
        } else {
            phantoms::update(me, coherence, &deck.space.terrain, events, rules);
        }
    }
}

/// The net change a minute, and the greatest cost if it is a fall.
fn rate_of_change(me: Figure, deck: &LiveDeck, rules: &Rules) -> (i32, Option<Strain>) {
    let (LiveDeck { things, space, .. }, tuning) = (deck, &rules.tuning.coherence);
    let (near, mut has_ally, mut has_hostile) = (tuning.near_cm.tiles(), false, false);
    space.crowd.for_each_near(me.pos, near, |other| {
        if other.id != me.id && space.shows(other, me.pos, near, Through::Air) {
            let loyalty = things.find::<Mind>(other.id).map(|mind| mind.loyalty);
            has_ally |= loyalty.is_none_or(Loyalty::is_recruit);
            has_hostile |= loyalty == Some(Loyalty::Hostile);
        }
    });
    let is_in_a_host = things.get::<Pilot>(me.id).core.is_some();
    let is_lit = space.terrain.square(me.pos.cell()).is_lit();

    let when = |holds: bool, per_min: u16| if holds { i32::from(per_min) } else { 0 };
    let costs = [
        (when(!is_lit, tuning.dark_per_min), Strain::Darkness),
        (when(has_hostile, tuning.hostile_per_min), Strain::Hostiles),
        (when(is_hiding(me, deck), tuning.hiding_per_min), Strain::Hiding),
        (when(is_in_a_host, rules[things.get::<Rig>(me.id).kind].strain_per_min), Strain::Host),
    ];
    let gain = when(is_lit, tuning.light_per_min) + when(has_ally, tuning.ally_per_min);
    let net = gain - costs.iter().map(|(cost, _)| cost).sum::<i32>();
    let greatest = costs.into_iter().max_by_key(|&(cost, _)| cost).map(|(_, strain)| strain);
    (net, greatest.filter(|_| net < 0))
}

/// Whether the player is being chased, by droids none of which sees them.
fn is_hiding(me: Figure, deck: &LiveDeck) -> bool {
    let threats = deck
        .space
        .sides
        .hunters
        .iter()
        .filter_map(|hunter| deck.things.find::<Mind>(hunter.id)?.threat(me.id));
    let mut chases = threats.filter(|threat| threat.chase_ticks > 0).peekable();
    chases.peek().is_some() && chases.all(|threat| threat.exposure.is_none())
}
