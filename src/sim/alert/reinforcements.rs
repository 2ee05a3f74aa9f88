//! At a high alert, droids come by lift, until the rules' list of them runs out. One more comes for players who dawdle.

use super::Alert;
use crate::math::Cell;
use crate::rules::{DroidKind, MAX_DROIDS, Rules, TICKS_PER_SECOND};
use crate::sim::{Events, Figure, Happening, LiveDeck, Rig, Space, crew};

pub fn send_next(alert: &mut Alert, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let next = rules.tuning.alert.reinforcements.get(usize::from(alert.reinforcements));
    if let Some(kind) = next.and_then(|id| rules.droid_named(id))
        && let Some(droid) = send(kind, deck, rules)
    {
        alert.reinforcements += 1;
        events.push(droid, Happening::Reinforced);
    }
}

pub fn send_pursuer(alert: &mut Alert, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    if let Some(pursuer) = &rules.tuning.alert.pursuer
        && !alert.has_sent_pursuer
        && alert.ticks_aboard >= pursuer.after_s.ticks()
        && alert.ticks_aboard.is_multiple_of(TICKS_PER_SECOND)
        && let Some(droid) = rules.droid_named(&pursuer.droid).and_then(|kind| send(kind, deck, rules))
    {
        alert.has_sent_pursuer = true;
        events.push(droid, Happening::PursuerCame);
    }
}

fn send(kind: DroidKind, deck: &mut LiveDeck, rules: &Rules) -> Option<Figure> {
    let player = deck.standing_players().next().filter(|_| deck.state.crew_in_all < MAX_DROIDS)?;
    let lift = nearest_clear_lift(player, &deck.space, |_| true, rules)?;
    Some(crew::spawn_pursuer(player, lift, Rig::new(kind, 0, rules), deck, rules))
}

/// A lift is clear while no player is beside it.
pub fn nearest_clear_lift(
    player: Figure,
    space: &Space,
    suits: impl Fn(&Cell) -> bool,
    rules: &Rules,
) -> Option<Cell> {
    let beside = rules.tuning.alert.lift_clear_cm.tiles();
    let is_clear =
        |lift: &Cell| !space.crowd.players().any(|player| player.pos.is_within(beside, lift.centre()));
    let lifts = space.terrain.squares().iter().filter(|(_, square)| square.is_lift).map(|(cell, _)| cell);
    lifts.filter(is_clear).filter(suits).min_by_key(|lift| lift.steps_to(player.pos.cell()))
}
