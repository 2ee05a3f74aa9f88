//! Alarms, noises, found wrecks and changes of host reach the crew.

use crate::math::Vec2;
use crate::sim::parts::{Loyalty, Mind, Task, Threat, Wreck};
use crate::sim::queues::{News, Noise};
use crate::sim::scene::Scene;
use crate::sim::{Concern, Giveaway, Happening, Id};

pub fn spread(scene: &mut Scene<'_>) {
    scene.drain(
        |queues| &mut queues.news,
        |scene, source, news| match news {
            News::Alarm { place, intruder } => scene.sound_alarm(place, intruder),
            News::Noise(noise) => scene.make_noise(noise),
            News::NewFace(player) => scene.forget_face(player),
            News::Wreck(wreck) => scene.report_wreck(source, wreck),
        },
    );
}

impl Scene<'_> {
    /// Sends the hostile droids in range that are not busy to where the intruder was.
    fn sound_alarm(&mut self, place: Vec2, intruder: Id) {
        let rules = self.rules;
        self.progress.stats.alarms += 1;
        self.progress.alert.raise(rules.tuning.alert.alarm, Concern::Alarm, rules);
        for droid in self
            .space
            .crowd
            .all()
            .iter()
            .filter(|droid| droid.pos.is_within(rules.tuning.threat.alarm_range_cm.tiles(), place))
        {
            if let Some(mind @ Mind { loyalty: Loyalty::Hostile, target: None, .. }) =
                self.things.find_mut(droid.id)
            {
                mind.convince(intruder, place, Giveaway::Alarm, rules);
                (mind.target, mind.task) = (Some(intruder), Task::Choosing);
            }
        }
    }

    /// Adds threat at the noise's source, and draws those for whom it outweighs their target.
    fn make_noise(&mut self, noise: Noise) {
        let (rules, tuning, mut is_heard) = (self.rules, &self.rules.tuning.threat, false);
        for droid in self.space.crowd.all().iter().filter(|droid| !droid.id.is_player()) {
            let Some((loudness, _)) = self.space.terrain.carry(noise.at, droid.pos, noise.range, rules)
            else {
                continue;
            };
            let mind: &mut Mind = self.things.get_mut(droid.id);
            is_heard |= mind.loyalty.is_crew();
            if mind.loyalty != Loyalty::Hostile || mind.is_linked {
                continue;
            }
            let to_beat = match mind.target_threat() {
                Some(present) => tuning.switch_target_pct.of(present.score) + 1,
                None => Threat::parts(tuning.drawn_at),
            };
            // What it sees is a better reason than what it hears.
            let seen = mind
                .threat(noise.intruder)
                .filter(|threat| threat.exposure.is_some())
                .map(|threat| threat.cause);
            let threat = mind.note(noise.intruder, noise.at, seen.unwrap_or(Giveaway::Noise));
            let added = (u64::from(Threat::parts(noise.threat)) * loudness.to_bits() as u64) >> 16;
            threat.score = (threat.score + added as u32).min(Threat::parts(tuning.most));
            if threat.score >= to_beat && mind.target != Some(noise.intruder) {
                self.events.push(*droid, Happening::Drawn { intruder: noise.intruder });
                mind.target = Some(noise.intruder);
            }
            if mind.target == Some(noise.intruder) && matches!(mind.task, Task::Staying { .. }) {
                mind.task = Task::Choosing;
            }
        }
        if is_heard && noise.is_gunfire {
            self.progress.alert.raise(rules.tuning.alert.gunfire, Concern::Gunfire, rules);
        }
    }

    /// Those who did not see a player change hosts are looking for the wrong body.
    fn forget_face(&mut self, player: Id) {
        let most = Threat::parts(self.rules.tuning.cover.new_face_threat);
        for droid in self.space.crowd.all() {
            let threats =
                self.things.find_mut::<Mind>(droid.id).into_iter().flat_map(|mind| &mut mind.threats);
            for threat in threats.filter(|threat| threat.intruder == player && threat.exposure.is_none()) {
                (threat.score, threat.chase_ticks) = (threat.score.min(most), 0);
            }
        }
    }

    fn report_wreck(&mut self, finder: Id, wreck: Id) {
        if let Some(finder) = self.space.crowd.get(finder)
            && self.space.furniture.unfound.remove(&wreck)
        {
            self.things.get_mut::<Wreck>(wreck).is_unfound = false;
            self.progress.alert.raise(self.rules.tuning.alert.wreck, Concern::Wreck, self.rules);
            self.tell(finder, Happening::FoundWreck);
        }
    }
}
