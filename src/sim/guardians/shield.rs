//! No blow and no duel takes a guardian past more than one phase.

use super::Fight;
use crate::rules::Rules;
use crate::sim::{DuelResult, Figure, Id, LiveDeck, Outbox, Phase, Pilot, Rig, Stats, duel};

pub fn is_shielded(droid: Id, fight: Option<Fight>) -> bool {
    fight.is_some_and(|fight| fight.guardian == droid && fight.shield_ticks > 0)
}

/// The least chassis that a blow can leave this droid. It is zero for any but a guardian with a phase to come.
pub fn chassis_floor(droid: Id, fight: Option<Fight>, rules: &Rules) -> u16 {
    let fight = fight.filter(|fight| fight.guardian == droid);
    fight.and_then(|fight| fight.chassis_at(fight.next_phase(), rules)).unwrap_or(0)
}

/// A guardian that loses a duel with a phase to come throws the winner off, and pays with the rest of this phase.
pub(super) fn break_a_won_link(
    fight: Fight,
    guardian: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let Some(chassis) = fight.chassis_at(fight.next_phase(), rules) else { return };
    for me in deck.standing_players() {
        let duel = deck.things.get::<Pilot>(me.id).duel.as_ref();
        if duel.is_some_and(|duel| duel.opponent == guardian.id && duel.board.phase == Phase::Won) {
            duel::end(me, DuelResult::Broken, deck, stats, outbox, rules);
            let rig: &mut Rig = deck.things.get_mut(guardian.id);
            rig.chassis = rig.chassis.min(chassis);
        }
    }
}
