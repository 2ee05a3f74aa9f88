//! Shots fly until they hit something or run out of range.

use serde::{Deserialize, Serialize};

use super::Strike;
use crate::math::{Angle, Fx, Ray, Vec2, ratio};
use crate::rules::{Delivery, ModuleKind, Part, Rules, Weapon};
use crate::sim::outbox::Queue;
use crate::sim::things::Thing;
use crate::sim::{Blame, Event, Events, Happening, Id, Kind, LiveDeck, Outbox, Queues, Side, Space};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub owner: Id,
    pub owner_kind: Kind,
    pub owner_side: Side,
    pub weapon: ModuleKind,
    pub attack: u16,
    pub origin: Vec2,
    /// One tile long.
    pub direction: Vec2,
    pub flown: Fx,
    /// The thing that it was locked on to, which it can hit even overhead.
    pub aimed_at: Option<Id>,
}

/// The end of a shot's flight.
pub struct Landing {
    shot: Shot,
    /// `None` if it ran out of range.
    strike: Option<Strike>,
}

/// A shot that is to enter the world, or to leave it.
pub enum ShotChange {
    Launch(Shot),
    Remove(Id),
}

pub fn fly_shots(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let Queues { landings, shot_changes, strikes, .. } = &mut outbox.queues;
    deck.things.for_each_shot(|id, shot| {
        if let Some(landing) = shot.fly(&deck.space, rules) {
            landings.push(id, landing);
        }
    });
    for (id, landing) in landings.drain() {
        shot_changes.push(id, ShotChange::Remove(id));
        landing.report(strikes, &mut outbox.events);
    }
}

/// The shots that were fired in this tick enter the world, and those that landed leave it.
pub fn update_shots(deck: &mut LiveDeck, queues: &mut Queues, rules: &Rules) {
    for (_, change) in queues.shot_changes.drain() {
        match change {
            ShotChange::Launch(shot) => _ = deck.spawn(Thing::Shot(shot), rules),
            ShotChange::Remove(id) => deck.remove(id),
        }
    }
}

impl Shot {
    pub fn pos(&self) -> Vec2 {
        self.origin + self.direction * self.flown
    }

    /// One tick of flight.
    pub(super) fn fly(&mut self, space: &Space, rules: &Rules) -> Option<Landing> {
        let Part::Weapon(Weapon { delivery: Delivery::Shot { speed_cm_s, .. }, range_cm, stun_ms, .. }) =
            rules[self.weapon].part
        else {
            unreachable!("only a weapon that shoots makes shots")
        };
        let range_left = range_cm.tiles() - self.flown;
        let length = speed_cm_s.tiles_per_tick().min(range_left);
        let ray = Ray { origin: self.pos(), direction: self.direction, length };
        let hit = space.first_hit(&ray, self.owner, self.aimed_at);
        self.flown += hit.map_or(length, |(distance, _)| distance);
        let strike = hit.map(|(_, victim)| Strike {
            victim,
            attack: self.attack,
            stun_ticks: stun_ms.map_or(0, |ms| ms.ticks()),
            blame: Blame {
                instigator: self.owner,
                side: self.owner_side,
                cause: self.owner_kind,
                weapon: Some(self.weapon),
            },
            towards: self.direction.angle() + Angle::HALF,
        });
        (strike.is_some() || length == range_left).then_some(Landing { shot: *self, strike })
    }
}

impl Landing {
    pub(super) fn report(self, strikes: &mut Queue<Strike>, events: &mut Events) {
        let Self { shot, strike: Some(strike) } = self else { return };
        strikes.push(shot.owner, strike);
        // Just short of the surface, so that the impact is in the open for sight and sound.
        let at = shot.pos() - shot.direction * ratio(1, 50);
        let what = Happening::Impact { weapon: shot.weapon, origin: shot.origin };
        events.all.push(Event { subject: shot.owner, kind: shot.owner_kind, at, what });
    }
}
