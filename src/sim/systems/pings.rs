//! A player points something out to the others.

use crate::math::{Fx, Ray, Vec2, ratio};
use crate::rules::FixtureRole;
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Sighting, Victim};
use crate::sim::{Bearing, Happening, Kind, Ping};

/// A ping on a wall stands this far off it, in the open.
const STAND_OFF: Fx = ratio(1, 10);

impl Scene<'_> {
    /// It reaches as far as the player sees, and names only what they can make out, so it is no sensor.
    pub(super) fn ping(&mut self, me: Figure, bearing: Bearing) {
        let (rules, space) = (self.rules, &*self.space);
        let (body, rig, pilot) = self.things.player(me.id);
        let senses = &rig.output.senses;
        let direction = Vec2::unit(body.heading + bearing.angle());
        let ray = Ray { origin: me.pos, direction, length: senses.sight(rules) };

        // A shot would pass over these. What is overhead or underfoot is on every bearing, or on none.
        let low = space.furniture.all().iter().filter(|thing| {
            thing.role(rules) != Some(FixtureRole::Lamp)
                && !me.pos.is_within(thing.radius + me.radius, thing.pos)
        });
        let low = low.filter(|thing| me.pos.is_within(ray.length, thing.pos));
        let hits = low
            .filter_map(|thing| Some((ray.enters_circle(thing.pos, thing.radius)?, Victim::Thing(thing.id))));
        let (pos, on) = match hits.chain(space.first_hit(&ray, me.id, None)).min() {
            Some((_, Victim::Thing(id))) => {
                let thing = space.figure(id).expect("the ray has just met it");
                let is_known = space.sighting(&thing, me.pos, senses, rules) == Some(Sighting::Whole);
                (thing.pos, is_known.then_some(thing.kind))
            }
            Some((distance, Victim::Tile(cell))) => (
                ray.at((distance - STAND_OFF).max(Fx::ZERO)),
                Some(Kind::Structure(space.terrain.square(cell).tile)),
            ),
            None => (ray.at(ray.length), None),
        };
        let end_tick = self.progress.tick + u32::from(rules.tuning.company.ping_ms.ticks());
        pilot.ping = Some(Ping { pos, on, end_tick });
        self.tell(Figure { pos, ..me }, Happening::Pinged { on });
    }
}
