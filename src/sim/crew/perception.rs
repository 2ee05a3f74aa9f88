//! The crew look for intruders and wrecks, and recruits for those who hunt.

use super::chase::weigh_threats;
use super::exposure::expose;
use super::{Loyalty, Mind, News, Threat};
use crate::math::{Fx, Ray, Vec2};
use crate::rules::Rules;
use crate::sim::space::{Presence, Victim};
use crate::sim::things::Stride;
use crate::sim::{Body, Events, Figure, Giveaway, Happening, Queues, Rig, Side, Space, Stats};
use crate::work::{self, Task};

/// A droid looks once in this many ticks, so a long stride misses no look.
const TICKS_PER_LOOK: u32 = Stride::LONG_TICKS as u32;
/// It looks for wrecks less often.
const TICKS_PER_WRECK_LOOK: u32 = 30;
/// A droid that has been fooled is not counted again until it has looked away for this long.
const FOOLED_TICKS: u16 = 90;

/// One droid looking round.
pub struct Eye<'a> {
    pub me: Figure,
    pub body: &'a Body,
    pub rig: &'a Rig,
    pub mind: &'a mut Mind,
    pub space: &'a Space,
    pub rules: &'a Rules,
}

impl Eye<'_> {
    #[inline]
    pub fn perceive(&mut self, turn: u32, stats: &mut Stats, queues: &mut Queues, events: &mut Events) {
        self.mind.fooled_ticks = self.mind.fooled_ticks.saturating_sub(1);
        if turn.is_multiple_of(TICKS_PER_LOOK) {
            self.look_round(stats, events);
            if turn.is_multiple_of(TICKS_PER_WRECK_LOOK) && self.mind.loyalty.is_crew() {
                look_for_wrecks(&self.me, self.space, self.rules, queues);
            }
        }
        if self.mind.threats.is_empty() {
            self.mind.target = None;
        } else {
            weigh_threats(self.me, self.mind, self.space, events, self.rules);
        }
    }

    fn look_round(&mut self, stats: &mut Stats, events: &mut Events) {
        for threat in &mut self.mind.threats {
            threat.exposure = None;
            threat.in_line_of_fire = false;
        }
        if self.rig.stun_ticks > 0 || self.mind.is_linked {
            return;
        }
        match self.mind.loyalty {
            _ if self.mind.keeps_watch(self.rig.kind, self.rules) => {
                work::count(Task::Scan, 2 * self.space.sides.intruders.len());
                let (my_id, intruders) = (self.me.id, self.space.sides.intruders.iter());
                for intruder in
                    intruders.filter(|intruder| !intruder.is_hidden && intruder.figure.id != my_id)
                {
                    self.watch(intruder, stats, events);
                }
            }
            Loyalty::Recruit { .. } if self.rig.output.weapon.is_some() => self.pick_out_hunters(),
            _ => {}
        }
    }

    fn watch(&mut self, intruder: &Presence, stats: &mut Stats, events: &mut Events) {
        let Some(exposure) = expose(intruder, self.body, &self.rig.output.senses, self.space, self.rules)
        else {
            return;
        };
        let Figure { id, pos, .. } = intruder.figure;
        let known =
            self.mind.threat(id).filter(|_| self.mind.recognises(id, self.rules)).map(|threat| threat.cause);
        let inspects_within =
            if id.is_player() { self.rules[self.rig.kind].checks_cm.tiles() } else { Fx::ZERO };
        let is_checked = self.me.pos.is_within(intruder.checked_within.max(inspects_within), pos);
        let checked = is_checked.then_some(Giveaway::Checked);
        match intruder.giveaway.or(checked).or(known) {
            Some(cause) => self.sight(&intruder.figure, cause).exposure = Some(exposure),
            None if id.is_player() => {
                if self.mind.fooled_ticks == 0 {
                    stats.droids_fooled += 1;
                    events.push(self.me, Happening::Fooled { intruder: id });
                }
                self.mind.fooled_ticks = FOOLED_TICKS;
                if inspects_within > 0 && self.mind.target.is_none() {
                    self.mind.task = super::Task::Going { site: pos.cell() };
                }
            }
            None => {}
        }
    }

    /// A recruit takes on any of the crew that it sees hunting, and leaves the rest in peace.
    fn pick_out_hunters(&mut self) {
        work::count(Task::Scan, 2 * self.space.sides.hunters.len());
        for &figure in &self.space.sides.hunters {
            let hunter = Presence {
                figure,
                side: Side::Crew,
                velocity: Vec2::ZERO,
                is_hidden: false,
                is_lit: true,
                stealth_pct: 100,
                giveaway: None,
                checked_within: Fx::ZERO,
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
        if me.pos.is_within(range, wreck.pos)
            && space.terrain.has_sight(me.pos, wreck.pos)
            && !space.terrain.is_obscured(me.pos, wreck.pos)
        {
            queues.news.push(me.id, News::Wreck(wreck.id));
        }
    }
}
