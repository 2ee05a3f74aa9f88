//! The droids that drop in behind the players, and are told where they are.

use super::Leg;
use crate::deck::Tile;
use crate::math::Cell;
use crate::rules::{Collapse, MAX_DROIDS, Rules, TICKS_PER_SECOND};
use crate::sim::{Events, Figure, Giveaway, Happening, LiveDeck, Pilot, Rig, crew};

const TICKS_PER_REPORT: u32 = 3 * TICKS_PER_SECOND;

pub(super) fn advance(
    leg: &mut Leg,
    level: u16,
    figures: &Collapse,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    if !leg.ticks.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    // They are after whoever is last, and lose a player who is in the static of a last chance.
    let traced = deck.standing_players().filter(|me| deck.things.get::<Pilot>(me.id).last_chance.is_none());
    let Some(quarry) = traced.min_by_key(|me| leg.progress_at(me.pos.cell())) else { return };
    if leg.ticks.is_multiple_of(TICKS_PER_REPORT) {
        for droid in Vec::from_iter(leg.pursuers.iter().filter_map(|&id| deck.space.crowd.get(id))) {
            crew::rouse(droid, quarry.id, Giveaway::Tracked, deck, events, rules);
        }
    }
    while let Some(next) = figures.pursuers.get(usize::from(leg.pursuers_due)) {
        if (next.least_level..=next.most_level.unwrap_or(u16::MAX)).contains(&level) {
            let is_due = leg.ticks >= next.after_s.ticks() && deck.state.crew_in_all < MAX_DROIDS;
            let Some(site) = drop_site(leg, quarry, figures, deck, rules).filter(|_| is_due) else { return };
            let kind = rules.droid_named(&next.droid).expect("validation found each pursuer");
            let droid = crew::spawn_pursuer(quarry, site, Rig::new(kind, 0, rules), deck, rules);
            events.push(droid, Happening::DroppedIn);
            leg.pursuers.push(droid.id);
        }
        leg.pursuers_due += 1;
    }
}

/// The nearest tile of the way behind the quarry that will do, or else the nearest ahead.
fn drop_site(leg: &Leg, quarry: Figure, figures: &Collapse, deck: &LiveDeck, rules: &Rules) -> Option<Cell> {
    let (behind, ahead) = leg.route.way.split_at(leg.progress_at(quarry.pos.cell()));
    behind.iter().rev().chain(ahead).copied().find(|&cell| {
        let square = deck.space.terrain.square(cell);
        square.tile == Tile::Floor
            && square.obstacle.is_none()
            && square.fields.kinds().all(|field| rules[field].attack == 0)
            && !deck.space.crowd.occupies(cell)
            && deck.standing_players().all(|me| me.pos.cell().steps_to(cell) >= i32::from(figures.drop_steps))
    })
}
