//! A tick's bookkeeping.

use legion::system;

use crate::sim::progress::Progress;
use crate::sim::queues::Events;

#[system]
pub fn begin_tick(#[resource] progress: &mut Progress, #[resource] events: &mut Events) {
    progress.tick += 1;
    events.0.clear();
}

/// The systems before this one emit events in query order.
#[system]
pub fn order_events(#[resource] events: &mut Events) {
    events.0.sort_by_key(|event| event.subject);
}
