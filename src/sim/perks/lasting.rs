//! Rests run out, a sprint leaves its trail, and the perks that hold for a while are told of as they begin to matter.

use crate::rules::{Effect, Perk, Rules};
use crate::sim::fields::{self, Spillage};
use crate::sim::{Blame, Body, ChoreKind, Events, Gait, LiveDeck, Pilot, Rig, Space, Square};

pub(super) fn advance(deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    for me in deck.standing_players() {
        let square = deck.space.terrain.square(me.pos.cell());
        let (body, rig, pilot) = deck.things.player_mut(me.id);
        pilot.firmware.count_down();
        let at_work =
            pilot.firmware.ready(rules).filter(|(_, perk)| matters(perk, body, rig, pilot, square, rules));
        let (behind, at_work) = (body.last_pos.cell(), Vec::from_iter(at_work));
        for (routine, perk) in at_work {
            pilot.firmware.take_effect(me, routine, events, rules);
            if let Perk::SprintSpills { spill } = perk {
                lay_quietly(
                    Spillage::new(spill, behind, Blame::on_player(me), rules),
                    &mut deck.space,
                    rules,
                );
            }
        }
    }
}

/// A trail is told of once, and not tile by tile.
fn lay_quietly(spillage: Spillage, space: &mut Space, rules: &Rules) {
    fields::spill(spillage, space, &mut Events::default(), rules);
}

/// Whether the perk is making a difference in this tick.
fn matters(perk: &Perk, body: &Body, rig: &Rig, pilot: &Pilot, square: Square, rules: &Rules) -> bool {
    let has_cover = || pilot.giveaway(rig, square.area, rules).is_none();
    match perk {
        Perk::SprintSpills { .. } => rig.gait == Gait::Sprint && body.last_pos.cell() != body.pos.cell(),
        Perk::DuelsKeepCover => pilot.duel.is_some() && has_cover(),
        Perk::CreepsAnywhere => !rules[rig.kind].cover.contains(&square.area) && has_cover(),
        Perk::CoreLurks => {
            pilot.core.is_none()
                && pilot.last_chance.is_none()
                && pilot.is_hidden(body, rig, square.is_lit(), rules)
        }
        Perk::SensorsChangeSides => square.is_rigged,
        Perk::ForcesQuietly => {
            let is_own_action = || {
                rig.exertion.recharge_ticks > 0
                    && matches!(rig.action(rules).map(|action| action.effect), Some(Effect::Tend { .. }))
            };
            pilot.chore.is_some_and(|chore| chore.kind == ChoreKind::Cut) && !is_own_action()
        }
        _ => false,
    }
}
