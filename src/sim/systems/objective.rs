//! A skirmish is won when the crew are destroyed or turned, and lost when the players are destroyed.

use crate::math::Cell;
use crate::sim::scene::Scene;
use crate::sim::{Happening, Outcome};

pub fn judge(scene: &mut Scene<'_>) {
    let Scene { rules, space, progress, events, .. } = scene;
    if progress.outcome != Outcome::Playing {
        return;
    }
    // A deck that never had a crew is for looking round, and cannot be won.
    if space.crowd.players().next().is_none() {
        progress.outcome = Outcome::Lost;
    } else if progress.crew_left == 0 && progress.crew_in_all > 0 {
        progress.outcome = Outcome::Won;
    }
    let are_few = (1..=rules.decks.skirmish.reveal_last).contains(&progress.crew_left);
    let news = match progress.outcome {
        Outcome::Playing if are_few && !progress.last_few_revealed => Happening::LastFewRevealed,
        Outcome::Playing => return,
        outcome => Happening::Ended(outcome),
    };
    progress.last_few_revealed |= are_few;
    events.push(space.structure(Cell::default()), news);
}
