//! Coolant, oil, fire, smoke and vacuum, or whatever else the table in `fields.ron` has. Nothing here names one.
//!
//! `spreading` moves them from tile to tile, and `effects` is what they do to the things on those tiles.

mod effects;
mod spreading;
#[cfg(test)]
mod tests;

pub use self::effects::{conduct, drag_at, drag_on};
pub use self::spreading::{Spillage, ignite, lay, mop, spill};
use super::{LiveDeck, Outbox};
use crate::rules::Rules;

/// It runs before the tick's strikes land. A deck with no patch pays for two tests.
pub(super) fn advance(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    effects::trip_droids(deck, outbox, rules);
    if deck.space.terrain.patches.is_empty() {
        return;
    }
    // The deck's own clock, so that a field goes on where it left off when the players come back.
    let (tick, step_ticks) = (deck.state.ticks_aboard, u32::from(rules.fields.step_ms.ticks()));
    if tick.is_multiple_of(step_ticks * u32::from(rules.fields.steps_per_bite)) {
        effects::bite_droids(deck, outbox, rules);
        effects::bite_fixtures(deck, outbox, rules);
    }
    if tick.is_multiple_of(step_ticks) {
        effects::drag_loose_things(deck, rules);
        spreading::step(deck, outbox, rules);
    }
}

/// Lets loose what this tick's steps have queued. It runs after the strikes have landed.
pub(super) fn settle(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    for (_, spillage) in outbox.queues.spills.drain() {
        spill(spillage, &mut deck.space, &mut outbox.events, rules);
    }
    for (mopper, (cell, kind)) in outbox.queues.mops.drain() {
        mop(mopper, cell, kind, &mut deck.space, &mut outbox.events, rules);
    }
}
