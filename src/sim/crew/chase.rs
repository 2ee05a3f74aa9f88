//! Threat scores rise and fall, chases begin and end, and each droid chooses its target.

use super::{Loyalty, Mind, Task, Threat};
use crate::rules::{Rules, Tactic};
use crate::sim::{Events, Figure, Giveaway, Happening, Id, Kind, LiveDeck, Space};
use crate::work;

/// One tick of all of a droid's threats, from what its last look showed.
pub(super) fn weigh_threats(me: Figure, mind: &mut Mind, space: &Space, events: &mut Events, rules: &Rules) {
    let sides = &space.sides;
    // A droid in a duel forgets nothing, unless an intruder has gone.
    if mind.is_linked && mind.threats.iter().all(|threat| sides.intruder(threat.intruder).is_some()) {
        return;
    }
    for index in 0..mind.threats.len() {
        let threat = &mut mind.threats[index];
        let intruder = threat.intruder;
        match weigh(threat, space, rules) {
            Some(ChaseChange::Begins) => give_chase(me, mind, intruder, events, rules),
            Some(ChaseChange::Ends) => events.push(me, Happening::LostTrack { intruder }),
            None => {}
        }
    }
    if mind.loyalty.is_recruit() {
        work::count(work::Task::Scan, mind.threats.len() * sides.hunters.len());
        mind.threats.retain(|threat| {
            let is_hunter = sides.hunters.iter().any(|hunter| hunter.id == threat.intruder);
            is_hunter && (threat.chase_ticks > 0 || threat.exposure.is_some())
        });
    } else {
        mind.threats.retain(|threat| threat.score > 0 && sides.intruder(threat.intruder).is_some());
    }
    choose_target(mind, rules);
    if mind.target.is_none() && mind.loyalty == Loyalty::Hostile {
        doubt(me, mind, events, rules);
    }
}

/// A droid that has seen enough to wonder, and can leave its place, comes to check.
fn doubt(me: Figure, mind: &mut Mind, events: &mut Events, rules: &Rules) {
    let (Some(doubt_at), Kind::Droid(kind)) = (rules.tuning.threat.doubt_at, me.kind) else { return };
    let is_enough =
        |threat: &&mut Threat| threat.exposure.is_some() && threat.score >= Threat::parts(doubt_at);
    if !matches!(rules[kind].roused.tactic, Tactic::Crush | Tactic::Lash)
        && let Some(threat) = mind.threats.iter_mut().find(is_enough)
    {
        threat.is_doubt = true;
        (mind.target, mind.task) = (Some(threat.intruder), Task::Choosing);
        events.push(me, Happening::Doubted { intruder: threat.intruder });
    }
}

enum ChaseChange {
    Begins,
    Ends,
}

fn weigh(threat: &mut Threat, space: &Space, rules: &Rules) -> Option<ChaseChange> {
    let tuning = &rules.tuning.threat;
    let per_tick = |per_second: u16, percent: u16| u32::from(per_second) * u32::from(percent);
    let most = Threat::parts(tuning.most);
    if threat.chase_ticks > 0 {
        threat.last_known =
            space.crowd.get(threat.intruder).map_or(threat.last_known, |intruder| intruder.pos);
        threat.score = (threat.score + per_tick(tuning.chasing_per_s, 100)).min(most);
        threat.chase_ticks -= 1;
        (threat.chase_ticks == 0).then_some(ChaseChange::Ends)
    } else if let Some(exposure) = threat.exposure {
        threat.score = (threat.score + per_tick(tuning.seen_per_s, exposure.total_pct())).min(most);
        (threat.score >= Threat::parts(tuning.chase_at)).then_some(ChaseChange::Begins)
    } else {
        threat.score = threat.score.saturating_sub(per_tick(tuning.fading_per_s, 100));
        None
    }
}

/// Starts or restarts the chase of an intruder that the mind has an entry for. A civilian turns hostile.
fn give_chase(me: Figure, mind: &mut Mind, intruder: Id, events: &mut Events, rules: &Rules) {
    if let (Loyalty::Neutral, Kind::Droid(kind)) = (mind.loyalty, me.kind) {
        mind.loyalty = Loyalty::Hostile;
        mind.bears_alarm = rules[kind].roused.raises_alarm;
        events.push(me, Happening::TurnedHostile);
    }
    let Some(threat) = mind.threats.iter_mut().find(|threat| threat.intruder == intruder) else { return };
    threat.is_doubt = false;
    if threat.chase_ticks == 0 {
        mind.reaction_ticks = rules.tuning.combat.crew_reaction_ms.ticks();
        events.push(me, Happening::GaveChase { intruder, why: threat.cause });
    }
    threat.chase_ticks = rules.tuning.threat.chase_ms.draw_ticks(&mut mind.rng);
    mind.target = mind.target.or(Some(intruder));
    if !matches!(mind.task, Task::Hauling { .. }) {
        mind.task = Task::Choosing;
    }
}

fn choose_target(mind: &mut Mind, rules: &Rules) {
    let present = mind.target_threat();
    let to_beat = present.map_or(0, |threat| rules.tuning.threat.switch_target_pct.of(threat.score));
    let rivals = mind.threats.iter().filter(|threat| threat.chase_ticks > 0 && threat.score > to_beat);
    mind.target = rivals.max_by_key(|threat| threat.score).or(present).map(|threat| threat.intruder);
}

/// Sets one of the crew on an intruder. It does nothing to any other droid.
pub fn rouse(
    droid: Figure,
    intruder: Id,
    why: Giveaway,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    let Some(intruder) = deck.space.crowd.get(intruder) else { return };
    let Some(mind) = deck.things.find_mut::<Mind>(droid.id).filter(|mind| mind.loyalty.is_crew()) else {
        return;
    };
    mind.convince(intruder.id, intruder.pos, why, rules);
    give_chase(droid, mind, intruder.id, events, rules);
}
