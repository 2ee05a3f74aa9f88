//! Alarms, noises, found wrecks and changes of host reach the crew.

use super::{Loyalty, Mind, Task, Threat};
use crate::math::{Fx, Vec2};
use crate::rules::Rules;
use crate::sim::alert::Alert;
use crate::sim::fixtures::Wreck;
use crate::sim::{AlertCause, Events, Giveaway, Happening, Id, Kind, LiveDeck, Outbox, Stats};

/// Something that the crew may come to know of.
#[derive(Clone, Copy)]
pub enum News {
    Alarm {
        place: Vec2,
        intruder: Id,
    },
    Noise(Noise),
    /// This player has moved into another body.
    ChangedHost(Id),
    /// The droid that it is filed under has come upon this wreck.
    Wreck(Id),
}

#[derive(Clone, Copy)]
pub struct Noise {
    pub at: Vec2,
    pub intruder: Id,
    pub range: Fx,
    /// The threat that it adds at its source.
    pub threat: u16,
    /// Whether hearing it raises the station's alert.
    pub is_gunfire: bool,
}

pub fn spread_news(
    deck: &mut LiveDeck,
    alert: &mut Alert,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let (tuning, events) = (&rules.tuning.alert, &mut outbox.events);
    for (source, news) in outbox.queues.news.drain() {
        match news {
            News::Alarm { place, intruder } => {
                stats.alarms += 1;
                alert.raise(tuning.alarm, AlertCause::Alarm, rules);
                answer_alarm(place, intruder, deck, rules);
            }
            News::Noise(noise) => {
                let is_heard = hear(noise, deck, events, rules);
                if is_heard && noise.is_gunfire {
                    alert.raise(tuning.gunfire, AlertCause::Gunfire, rules);
                }
            }
            News::ChangedHost(player) => lose_the_trail(player, deck, rules),
            News::Wreck(wreck) => {
                if let Some(finder) = deck.space.crowd.get(source)
                    && deck.space.furniture.unfound.remove(&wreck)
                {
                    deck.things.get_mut::<Wreck>(wreck).is_unfound = false;
                    alert.raise(tuning.wreck, AlertCause::Wreck, rules);
                    events.push(finder, Happening::FoundWreck);
                }
            }
        }
    }
}

/// Sends the hostile droids in range that have no target to where the intruder was.
fn answer_alarm(place: Vec2, intruder: Id, deck: &mut LiveDeck, rules: &Rules) {
    let range = rules.tuning.threat.alarm_range_cm.tiles();
    for droid in deck.space.crowd.all().iter().filter(|droid| droid.pos.is_within(range, place)) {
        if let Some(mind @ Mind { loyalty: Loyalty::Hostile, target: None, .. }) =
            deck.things.find_mut(droid.id)
        {
            mind.convince(intruder, place, Giveaway::Alarm, rules);
            mind.target = Some(intruder);
            mind.task = Task::Choosing;
        }
    }
}

/// Adds threat at the noise's source, and draws those for whom it outweighs their target.
/// Returns whether any of the crew heard it.
fn hear(noise: Noise, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) -> bool {
    let (tuning, mut is_heard) = (&rules.tuning.threat, false);
    for droid in deck.space.crowd.all().iter().filter(|droid| !droid.id.is_player()) {
        let keenness = if let Kind::Droid(kind) = droid.kind { rules[kind].hearing_pct } else { None };
        let range = keenness.map_or(noise.range, |keenness| noise.range * keenness.fraction());
        let Some((loudness, _)) = deck.space.terrain.carry(noise.at, droid.pos, range, rules) else {
            continue;
        };
        let mind: &mut Mind = deck.things.get_mut(droid.id);
        is_heard |= mind.loyalty.is_crew();
        if mind.loyalty != Loyalty::Hostile || mind.is_linked {
            continue;
        }
        let to_beat = match mind.target_threat() {
            Some(present) => tuning.switch_target_pct.of(present.score) + 1,
            None => Threat::parts(tuning.drawn_at),
        };
        // A droid that sees the intruder keeps that as its reason, and not the noise.
        let seen = mind.threat(noise.intruder).filter(|threat| threat.exposure.is_some());
        let cause = seen.map_or(Giveaway::Noise, |threat| threat.cause);
        let was_its_target = mind.target == Some(noise.intruder);
        let threat = mind.note(noise.intruder, noise.at, cause);
        let added = (u64::from(Threat::parts(noise.threat)) * loudness.to_bits() as u64) >> Fx::FRAC_NBITS;
        threat.score = (threat.score + added as u32).min(Threat::parts(tuning.most));
        if threat.score >= to_beat && !was_its_target {
            threat.is_doubt = tuning.doubt_at.is_some() && threat.chase_ticks == 0;
            events.push(*droid, Happening::Drawn { intruder: noise.intruder });
            mind.target = Some(noise.intruder);
        }
        if mind.target == Some(noise.intruder) && matches!(mind.task, Task::Staying { .. }) {
            mind.task = Task::Choosing;
        }
    }
    is_heard
}

/// Those who did not see a player change hosts are looking for the wrong body.
fn lose_the_trail(player: Id, deck: &mut LiveDeck, rules: &Rules) {
    let most = Threat::parts(rules.tuning.cover.new_face_threat);
    deck.things.for_each_mind(|_, _, _, mind, _| {
        for threat in &mut mind.threats {
            if threat.intruder == player && threat.exposure.is_none() {
                threat.score = threat.score.min(most);
                threat.chase_ticks = 0;
                threat.is_doubt = rules.tuning.threat.doubt_at.is_some();
            }
        }
    });
}

/// Even those who were looking at this player lose them, and an alarm about them is not carried on.
pub fn lose_sight_of(player: Id, deck: &mut LiveDeck, rules: &Rules) {
    deck.things.for_each_mind(|_, _, _, mind, _| {
        if mind.target.take_if(|target| *target == player).is_some() {
            mind.bears_alarm = false;
        }
        for threat in mind.threats.iter_mut().filter(|threat| threat.intruder == player) {
            threat.exposure = None;
        }
    });
    lose_the_trail(player, deck, rules);
}
