//! Shots fly until they hit something or run out of range.

use legion::world::SubWorld;
use legion::{Query, system};

use crate::math::{Angle, Ray, ratio};
use crate::rules::{Delivery, Part, Rules, Weapon};
use crate::sim::parts::Shot;
use crate::sim::queues::{Change, Events, Queue, Queues, Strike};
use crate::sim::space::Space;
use crate::sim::{Event, Happening, Id};

#[system]
pub fn fly_shots(
    world: &mut SubWorld,
    shots: &mut Query<(&Id, &mut Shot)>,
    #[state] landings: &mut Queue<Landing>,
    #[resource] rules: &Rules,
    #[resource] space: &Space,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    shots.for_each_mut(world, |(&id, shot)| {
        if let Some(landing) = fly(shot, space, rules) {
            landings.push(id, landing);
        }
    });
    for (id, landing) in landings.drain() {
        queues.changes.push(id, Change::Remove(id));
        landing.report(queues, events);
    }
}

/// The end of a shot's flight.
pub struct Landing {
    shot: Shot,
    strike: Option<Strike>,
}

/// One tick of flight.
pub fn fly(shot: &mut Shot, space: &Space, rules: &Rules) -> Option<Landing> {
    let Part::Weapon(Weapon { delivery: Delivery::Shot { speed_cm_s, .. }, range_cm, stun_ms, .. }) =
        rules[shot.weapon].part
    else {
        unreachable!("only a weapon that shoots makes shots")
    };
    let range_left = range_cm.tiles() - shot.flown;
    let ray = Ray {
        origin: shot.pos(),
        direction: shot.direction,
        length: speed_cm_s.tiles_per_tick().min(range_left),
    };
    let hit = space.first_hit(&ray, shot.owner, shot.aimed_at);
    shot.flown += hit.map_or(ray.length, |(distance, _)| distance);
    let strike = hit.map(|(_, victim)| Strike {
        victim,
        attack: shot.attack,
        stun_ticks: stun_ms.map_or(0, |ms| ms.ticks()),
        by: shot.owner,
        by_kind: shot.owner_kind,
        towards: shot.direction.angle() + Angle::HALF,
    });
    (strike.is_some() || ray.length == range_left).then_some(Landing { shot: *shot, strike })
}

impl Landing {
    pub fn report(self, queues: &mut Queues, events: &mut Events) {
        let Self { shot, strike: Some(strike) } = self else { return };
        queues.strikes.push(shot.owner, strike);
        // Just short of the surface, so that the impact is in the open for sight and sound.
        let at = shot.pos() - shot.direction * ratio(1, 50);
        let what = Happening::Impact { weapon: shot.weapon, origin: shot.origin };
        events.0.push(Event { subject: shot.owner, kind: shot.owner_kind, at, what });
    }
}
