//! The crew look for intruders, and each keeps a threat score for each.

use legion::system;

use super::exposure::expose;
use crate::math::Ray;
use crate::rules::Rules;
use crate::sim::parts::{Loyalty, Mind, Task, Threat};
use crate::sim::progress::Progress;
use crate::sim::queues::{Events, News, Queues};
use crate::sim::space::{Figure, Presence, Space, Victim};
use crate::sim::{Body, Giveaway, Happening, Id, Rig};

/// A droid looks once in this many ticks, and droids take turns.
const TICKS_PER_LOOK: u32 = 5;
/// It looks for wrecks less often.
const TICKS_PER_WRECK_LOOK: u32 = 30;
/// A droid that has been fooled is not counted again until it has looked away for this long.
const FOOLED_TICKS: u16 = 90;

#[system(for_each)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn perceive(
    id: &Id,
    body: &Body,
    rig: &Rig,
    mind: &mut Mind,
    #[resource] rules: &Rules,
    #[resource] progress: &mut Progress,
    #[resource] space: &Space,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    let (me, turn) = (Figure::droid(*id, body, rig), progress.tick + id.0);
    mind.fooled_ticks = mind.fooled_ticks.saturating_sub(1);
    if turn.is_multiple_of(TICKS_PER_LOOK) {
        for threat in &mut mind.threats {
            (threat.exposure, threat.in_line_of_fire) = (None, false);
        }
        let mut eye = Eye { me, body, rig, mind, space, rules };
        match eye.mind.loyalty {
            _ if rig.stun_ticks > 0 || eye.mind.is_linked => {}
            Loyalty::Hostile => {
                space.roll.intruders.iter().for_each(|intruder| eye.watch(intruder, progress, events))
            }
            Loyalty::Recruit { .. } if rig.output.weapon.is_some() => eye.pick_out_hunters(),
            _ => {}
        }
        if turn.is_multiple_of(TICKS_PER_WRECK_LOOK) && mind.loyalty.is_crew() {
            look_for_wrecks(&me, space, rules, queues);
        }
    }
    if mind.threats.is_empty() {
        mind.target = None;
        return;
    }
    // A duellist looks at nothing, and forgets nothing.
    if mind.is_linked && mind.threats.iter().all(|threat| space.roll.presence(threat.intruder).is_some()) {
        return;
    }
    for index in 0..mind.threats.len() {
        let threat = &mut mind.threats[index];
        let intruder = threat.intruder;
        match weigh(threat, space, rules) {
            Some(Turning::Convinced) => give_chase(me, mind, intruder, rules, events),
            Some(Turning::LostTrack) => events.push(me, Happening::LostTrack { intruder }),
            None => {}
        }
    }
    let is_recruit = mind.loyalty.is_recruit();
    mind.threats.retain(|threat| match is_recruit {
        true => {
            space.roll.hunters.iter().any(|hunter| hunter.id == threat.intruder)
                && (threat.chase_ticks > 0 || threat.exposure.is_some())
        }
        false => threat.score > 0 && space.roll.presence(threat.intruder).is_some(),
    });
    choose_target(mind, rules);
}

/// One droid's look round.
struct Eye<'a> {
    me: Figure,
    body: &'a Body,
    rig: &'a Rig,
    mind: &'a mut Mind,
    space: &'a Space,
    rules: &'a Rules,
}

impl Eye<'_> {
    fn watch(&mut self, intruder: &Presence, progress: &mut Progress, events: &mut Events) {
        let Some(exposure) = expose(intruder, self.body, &self.rig.output.senses, self.space, self.rules)
        else {
            return;
        };
        let Figure { id, pos, .. } = intruder.figure;
        let known =
            self.mind.threat(id).filter(|_| self.mind.is_aware_of(id, self.rules)).map(|threat| threat.cause);
        let checked = self.me.pos.is_within(intruder.checked_within, pos).then_some(Giveaway::Checked);
        match intruder.giveaway.or(checked).or(known) {
            Some(cause) => self.sight(&intruder.figure, cause).exposure = Some(exposure),
            None if id.is_player() => {
                let is_news = std::mem::replace(&mut self.mind.fooled_ticks, FOOLED_TICKS) == 0;
                if is_news {
                    progress.stats.droids_fooled += 1;
                    events.push(self.me, Happening::Fooled { intruder: id });
                }
            }
            None => {}
        }
    }

    /// A recruit takes on any of the crew that it sees hunting, and leaves the rest in peace.
    fn pick_out_hunters(&mut self) {
        for &figure in &self.space.roll.hunters {
            let hunter = Presence {
                figure,
                speed: Default::default(),
                is_lit: true,
                stealth_pct: 100,
                giveaway: None,
                checked_within: Default::default(),
            };
            if let Some(exposure) =
                expose(&hunter, self.body, &self.rig.output.senses, self.space, self.rules)
            {
                self.sight(&figure, Giveaway::Firing).exposure = Some(exposure);
                self.mind.convince(figure.id, figure.pos, Giveaway::Firing, self.rules);
            }
        }
    }

    /// Each sighting restarts a running chase's timer.
    fn sight(&mut self, seen: &Figure, cause: Giveaway) -> &mut Threat {
        let timer = self.rules.tuning.threat.chase_ms.draw_ticks(&mut self.mind.rng);
        let first_hit = self.space.first_hit(&Ray::between(self.me.pos, seen.pos), self.me.id, None);
        let threat = self.mind.note(seen.id, seen.pos, cause);
        threat.in_line_of_fire = first_hit.is_none_or(|(_, victim)| victim == Victim::Thing(seen.id));
        if threat.chase_ticks > 0 {
            threat.chase_ticks = timer;
        }
        threat
    }
}

fn look_for_wrecks(me: &Figure, space: &Space, rules: &Rules, queues: &mut Queues) {
    let range = rules.tuning.threat.wreck_sight_cm.tiles();
    for wreck in space.furniture.unfound.iter().filter_map(|&id| space.furniture.get(id)) {
        if me.pos.is_within(range, wreck.pos) && space.terrain.has_sight(me.pos, wreck.pos) {
            queues.news.push(me.id, News::Wreck(wreck.id));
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
    } else if let Some(exposure) = threat.exposure {
        threat.score = (threat.score + per_tick(tuning.seen_per_s, exposure.total_pct())).min(most);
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
