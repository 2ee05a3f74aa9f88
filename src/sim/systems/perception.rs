//! The crew look for intruders, and each keeps a threat score for each.

use legion::system;

use crate::math::{Fx, Ray};
use crate::rules::Rules;
use crate::sim::parts::{Mind, Task, Threat};
use crate::sim::progress::Progress;
use crate::sim::queues::Events;
use crate::sim::space::{Figure, Space, Victim};
use crate::sim::{Body, Happening, Id, Rig};

/// A droid looks once in this many ticks, and droids take turns.
const TICKS_PER_LOOK: u32 = 5;

#[system(for_each)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn perceive(
    id: &Id,
    body: &Body,
    rig: &Rig,
    mind: &mut Mind,
    #[resource] rules: &Rules,
    #[resource] progress: &Progress,
    #[resource] space: &Space,
    #[resource] events: &mut Events,
) {
    if mind.hostile && (progress.tick + id.0).is_multiple_of(TICKS_PER_LOOK) {
        look(&Figure::droid(*id, body, rig), mind, space, rules);
    }
    if mind.threats.is_empty() {
        return;
    }
    let me = Figure::droid(*id, body, rig);
    for index in 0..mind.threats.len() {
        let threat = &mut mind.threats[index];
        let intruder = threat.intruder;
        match weigh(threat, space, rules) {
            Some(Turning::Convinced) => give_chase(me, mind, intruder, rules, events),
            Some(Turning::LostTrack) => events.push(me, Happening::LostTrack { intruder }),
            None => {}
        }
    }
    mind.threats.retain(|threat| threat.score > 0 && space.crowd.get(threat.intruder).is_some());
    choose_target(mind, rules);
}

fn look(me: &Figure, mind: &mut Mind, space: &Space, rules: &Rules) {
    let tuning = &rules.tuning.threat;
    let sight = tuning.sight_cm.tiles();
    for threat in &mut mind.threats {
        (threat.exposure_pct, threat.in_line_of_fire) = (0, false);
    }
    for intruder in space.crowd.players().filter(|intruder| space.shows(intruder, me.pos, sight)) {
        let ray = Ray::between(me.pos, intruder.pos);
        let timer = tuning.chase_ms.draw_ticks(&mut mind.rng);
        let threat = mind.note(intruder.id, intruder.pos);
        let exposure = (ray.length / sight).lerp(tuning.point_blank_pct.fraction(), Fx::ONE);
        threat.exposure_pct = (exposure * 100).round().to_num();
        threat.in_line_of_fire =
            space.first_hit(&ray, me.id, None).is_none_or(|(_, victim)| victim == Victim::Thing(intruder.id));
        if threat.chase_ticks > 0 {
            threat.chase_ticks = timer;
        }
    }
}

enum Turning {
    Convinced,
    LostTrack,
}

/// One tick of one threat, from what the last look showed.
fn weigh(threat: &mut Threat, space: &Space, rules: &Rules) -> Option<Turning> {
    let tuning = &rules.tuning.threat;
    let per_tick = |per_second: u16, percent: u16| u32::from(per_second) * u32::from(percent);
    let most = Threat::parts(tuning.most);
    if threat.chase_ticks > 0 {
        threat.last_known =
            space.crowd.get(threat.intruder).map_or(threat.last_known, |intruder| intruder.pos);
        threat.score = (threat.score + per_tick(tuning.chasing_per_s, 100)).min(most);
        threat.chase_ticks -= 1;
        (threat.chase_ticks == 0).then_some(Turning::LostTrack)
    } else if threat.exposure_pct > 0 {
        threat.score = (threat.score + per_tick(tuning.seen_per_s, threat.exposure_pct)).min(most);
        (threat.score >= Threat::parts(tuning.chase_at)).then_some(Turning::Convinced)
    } else {
        threat.score = threat.score.saturating_sub(per_tick(tuning.fading_per_s, 100));
        None
    }
}

/// Starts or restarts the chase of an intruder that the mind has an entry for.
pub fn give_chase(me: Figure, mind: &mut Mind, intruder: Id, rules: &Rules, events: &mut Events) {
    let Some(threat) = mind.threats.iter_mut().find(|threat| threat.intruder == intruder) else { return };
    if threat.chase_ticks == 0 {
        mind.reaction_ticks = rules.tuning.combat.crew_reaction_ms.ticks();
        events.push(me, Happening::GaveChase { intruder });
    }
    threat.chase_ticks = rules.tuning.threat.chase_ms.draw_ticks(&mut mind.rng);
    mind.target = mind.target.or(Some(intruder));
    mind.task = Task::Choosing;
}

fn choose_target(mind: &mut Mind, rules: &Rules) {
    let present = mind.target_threat();
    let to_beat = present.map_or(0, |threat| rules.tuning.threat.switch_target_pct.of(threat.score));
    let rivals = mind.threats.iter().filter(|threat| threat.chase_ticks > 0 && threat.score > to_beat);
    mind.target = rivals.max_by_key(|threat| threat.score).or(present).map(|threat| threat.intruder);
}
