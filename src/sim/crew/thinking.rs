//! Each mind looks round and decides. One that no player could notice does so less often, and takes longer strides.

use super::perception::Eye;
use super::steering::Crewman;
use super::{Mind, Task};
use crate::math::Vec2;
use crate::rules::Rules;
use crate::sim::alert::Alert;
use crate::sim::things::{Intent, Stride};
use crate::sim::{Figure, LiveDeck, Outbox, Rig, Space, Stats};

pub fn think(
    tick: u32,
    deck: &mut LiveDeck,
    alert: &Alert,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let LiveDeck { things, space, routes, .. } = deck;
    let (alert, Outbox { queues, events }) = (alert.measures(rules), outbox);
    things.for_each_mind(|id, body, rig, mind, intent| {
        // Droids take turns, so that no tick does all the work.
        let turn = tick + id.0;
        let stride = match is_unobserved(body.pos, space, rules) && is_at_peace(body.pos, rig, mind, space) {
            false => Stride::Tick,
            true if turn.is_multiple_of(Stride::LONG_TICKS.into()) => Stride::Long,
            true => Stride::Rest,
        };
        *intent = Intent { stride, ..Intent::default() };
        if stride != Stride::Rest {
            let me = Figure::droid(id, body, rig);
            Eye { me, body, rig, mind, space, rules }.perceive(turn, stats, queues, events);
            Crewman { me, body, rig, mind, intent, rules, space, routes, queues, events, tick, alert }
                .behave();
        }
    });
}

fn is_unobserved(pos: Vec2, space: &Space, rules: &Rules) -> bool {
    let Some(beyond) = rules.tuning.work.strides_beyond_cm else { return false };
    let intruders = space.sides.intruders.iter().map(|intruder| &intruder.figure);
    intruders.take_while(|one| one.id.is_player()).all(|player| !pos.is_within(beyond.tiles(), player.pos))
}

/// Whether it is at its usual work, with nothing on its mind or under its feet that is timed to the tick.
fn is_at_peace(pos: Vec2, rig: &Rig, mind: &Mind, space: &Space) -> bool {
    mind.loyalty.is_crew()
        && mind.threats.is_empty()
        && mind.target.is_none()
        && !mind.is_linked
        && !matches!(mind.task, Task::Sent { .. } | Task::Mopping { .. })
        && [mind.fooled_ticks, mind.reaction_ticks, mind.relink_ticks, rig.stun_ticks] == [0; 4]
        && !rig.exertion.is_committed()
        && space.terrain.square(pos.cell()).fields.is_clear()
}
