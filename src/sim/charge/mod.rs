//! Charge as food: with none the chassis wastes, and with plenty the bare core heals. Cores refill it.

#[cfg(test)]
mod tests;

use super::{
    AlertCause, Events, Figure, Giveaway, Happening, Id, Kind, LiveDeck, Outbox, Progress, Refusal, Rig,
    Stats, combat, escape, fixtures, guardians, voyage,
};
use crate::rules::{Rules, TICKS_PER_SECOND};

pub(super) fn waste_or_heal(
    tick: u32,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let tuning = &rules.tuning.charge;
    let is_waste_due = tick.is_multiple_of(tuning.waste_point_ms.ticks().into());
    let is_heal_due = tick.is_multiple_of(tuning.heal_point_ms.ticks().into());
    if !is_waste_due && !is_heal_due {
        return;
    }
    for me in deck.standing_players() {
        let (_, rig, pilot) = deck.things.player_mut(me.id);
        let has_spare = rig.charge_kj() > u32::from(tuning.heal_above_kj) + u32::from(tuning.heal_point_kj);
        if is_waste_due && rig.charge == 0 {
            rig.chassis -= 1;
            outbox.events.push(me, Happening::Wasted);
            if rig.is_destroyed() {
                combat::destroy_player(me, None, deck, stats, outbox, rules);
            }
        } else if is_heal_due && pilot.core.is_none() && rig.is_hurt(rules) && has_spare {
            rig.chassis += 1;
            rig.charge -= u32::from(tuning.heal_point_kj) * TICKS_PER_SECOND;
        }
    }
}

/// The command core cannot be drained while its guard serves the station.
pub(super) fn drainable_core(id: Id, deck: &LiveDeck, rules: &Rules) -> Result<Figure, Refusal> {
    let core = deck.space.furniture.get(id).ok_or(Refusal::OutOfReach)?;
    guardians::check_unguarded(id, deck)?;
    let is_guard =
        |droid: &Figure| droid.kind == Kind::Droid(rules.finale_guard()) && deck.things.is_crew(droid.id);
    if core.kind == Kind::Fixture(rules.finale_core()) && deck.space.crowd.all().iter().any(is_guard) {
        return Err(Refusal::Guarded);
    }
    Ok(core)
}

pub(super) fn drain_core(
    me: Figure,
    id: Id,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let core = drainable_core(id, deck, rules)?;
    let is_command_core = core.kind == Kind::Fixture(rules.finale_core());
    let tuning = &rules.tuning;
    let rig: &mut Rig = deck.things.get_mut(me.id);
    let kj = rig.recharge(tuning.charge.core_kj, rules);
    rig.give_away(Giveaway::Hacking, tuning.cover.firing_ms.ticks());
    fixtures::spend(id, deck);
    deck.space.terrain.kill_lamps(core.pos, tuning.charge.core_feeds_cm.tiles());
    progress.alert.raise(tuning.alert.drained_core, AlertCause::DrainedCore, rules);
    events.push(core, Happening::Drained);
    events.push(me, Happening::Charged { kj });
    // A skirmish has nowhere to escape to, and the command core ends the run.
    if !is_command_core && let Some(voyage) = &mut progress.voyage {
        // The objective's core starts the collapse, which sets its own time.
        if deck.state.prize == Some(id) && escape::figures(&voyage.status, rules).is_some() {
            voyage::cut_power(&mut voyage.status, &mut deck.space.terrain);
        } else {
            voyage::begin_escape(&mut voyage.status, &mut deck.space.terrain, events, rules);
        }
    }
    Ok(())
}
