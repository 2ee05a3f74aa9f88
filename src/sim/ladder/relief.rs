//! When a bare core can reach no body of class 1, the crew send for one.

use crate::deck::Tile;
use crate::math::{Angle, Grid};
use crate::rules::{MAX_DROIDS, Rules};
use crate::sim::crew::{self, Loyalty, Mind, Task};
use crate::sim::space::Terrain;
use crate::sim::{Body, Events, Figure, Happening, LiveDeck, Outcome, Pilot, Progress, Rig, alert};

pub fn send_relief(deck: &mut LiveDeck, progress: &Progress, events: &mut Events, rules: &Rules) {
    let Some(ladder) = &rules.tuning.ladder else { return };
    let is_due = deck.state.ticks_aboard.is_multiple_of(ladder.relief_ms.ticks().into());
    // A deck that is to be cleared must not fill again once it is, and the tutorial has its own course.
    let is_wanted = progress.outcome == Outcome::Playing
        && !progress.is_tutorial()
        && (deck.state.crew_left > 0 || progress.voyage.is_some() && !progress.is_clearing());
    if !is_due || !is_wanted || deck.state.crew_in_all >= MAX_DROIDS {
        return;
    }
    for me in deck.standing_players() {
        if deck.things.get::<Pilot>(me.id).core.is_some() {
            continue;
        }
        let floor = open_to_a_core(me, &deck.space.terrain);
        if !deck.space.crowd.all().iter().any(|droid| floor[droid.pos.cell()] && is_a_first_body(droid, deck))
            && let Some(lift) = alert::nearest_clear_lift(me, &deck.space, |&lift| floor[lift], rules)
            && let Some(kind) = rules.droid_named(&ladder.relief)
        {
            let (body, rig) = (Body::at_rest(lift.centre(), Angle::NORTH), Rig::new(kind, 0, rules));
            let relief = crew::spawn_crew(body, rig, Loyalty::of_crew(kind, rules), deck, rules);
            deck.things.get_mut::<Mind>(relief.id).task = Task::Going { site: me.pos.cell() };
            events.push(relief, Happening::ReliefCame);
        }
    }
}

fn is_a_first_body(droid: &Figure, deck: &LiveDeck) -> bool {
    let rig: &Rig = deck.things.get(droid.id);
    !droid.id.is_player() && rig.output.class == 1 && rig.output.drive.is_some() && !rig.is_raised
}

/// The tiles that a bare core can walk to without forcing anything. One with a fixture counts, and leads nowhere.
fn open_to_a_core(me: Figure, terrain: &Terrain) -> Grid<bool> {
    let (start, mut floor) = (me.pos.cell(), terrain.squares().like(false));
    floor.flood(start, |cell, is_reached| {
        let square = terrain.square(cell);
        let is_open = square.tile == Tile::Floor || square.tile == Tile::Door && square.class == 0;
        let is_new = (is_open || cell == start) && !std::mem::replace(is_reached, true);
        is_new && (square.obstacle.is_none() || square.is_barricaded || cell == start)
    });
    floor
}
