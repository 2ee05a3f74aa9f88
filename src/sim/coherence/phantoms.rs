//! A player with low coherence sees droids that are not there.

use serde::{Deserialize, Serialize};

use super::{Coherence, TICKS_PER_CHECK};
use crate::math::{Angle, Fx, Rng, Vec2, ratio};
use crate::rules::{DroidKind, Rules};
use crate::sim::space::{Terrain, Through};
use crate::sim::{Body, Events, Figure, Happening, Id};

/// A droid that only this player sees.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Phantom {
    /// No real thing has this id.
    pub id: Id,
    pub kind: DroidKind,
    pub body: Body,
}

/// Phantoms' ids are drawn from this many, just below that of the deck itself.
const PHANTOM_IDS: u32 = 1 << 16;

impl Id {
    pub(crate) fn is_phantom(self) -> bool {
        (Self::NOBODY.0 - PHANTOM_IDS..Self::NOBODY.0).contains(&self.0)
    }
}

pub fn update(me: Figure, coherence: &mut Coherence, terrain: &Terrain, events: &mut Events, rules: &Rules) {
    let tuning = &rules.tuning.coherence;
    let is_low = coherence.points() < tuning.phantoms_below;
    coherence.phantom_ticks = coherence.phantom_ticks.saturating_sub(TICKS_PER_CHECK);
    let is_due = coherence.phantom_ticks == 0;

    if let Some(phantom) = coherence.phantom {
        let is_approached = me.pos.is_within(tuning.phantom_fades_cm.tiles(), phantom.body.pos);
        if is_approached {
            events.push(me, Happening::PhantomFaded);
        }
        if is_approached || is_due || !is_low {
            coherence.phantom = None;
            coherence.phantom_ticks = tuning.phantom_gap_ms.draw_ticks(&mut coherence.rng);
        }
    } else if is_low
        && is_due
        && let Some(phantom) = draw_phantom(me, &mut coherence.rng, terrain, rules)
    {
        coherence.phantom = Some(phantom);
        coherence.phantom_ticks = tuning.phantom_ms.draw_ticks(&mut coherence.rng);
    }
}

/// `None` if the draw lands out of sight, in which case the next check draws again.
fn draw_phantom(me: Figure, rng: &mut Rng, terrain: &Terrain, rules: &Rules) -> Option<Phantom> {
    let direction = Angle(rng.below(1 << 16) as u16);
    let pos = me.pos + Vec2::unit(direction) * ratio(rules.tuning.coherence.phantom_cm.draw(rng), 100);
    let kind =
        rng.pick(rules.droid_kinds().filter(|&kind| !rules[kind].civilian && kind != rules.player_droid()))?;
    if !terrain.has_room(pos, Fx::ONE / 3) || !terrain.has_line(me.pos, pos, Through::Air) {
        return None;
    }
    let id = Id(Id::NOBODY.0 - 1 - rng.below(PHANTOM_IDS));
    Some(Phantom { id, kind, body: Body::at_rest(pos, direction + Angle::HALF) })
}
