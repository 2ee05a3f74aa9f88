//! A tick's bookkeeping.

use crate::sim::scene::Scene;

pub fn begin_tick(scene: &mut Scene<'_>) {
    scene.progress.tick += 1;
    scene.progress.deck.ticks_aboard += 1;
    scene.events.0.clear();
}

/// The systems before this one emit events in query order; the steps after it, in the order of cause.
pub fn order_events(scene: &mut Scene<'_>) {
    scene.events.0.sort_by_key(|event| event.subject);
}

pub fn end_tick(scene: &mut Scene<'_>) {
    assert!(scene.queues.are_settled(), "an effect was queued after the step that applies it");
}
