//! A player moves into a droid's body, and out again.
//!
//! The player's entity stays, and takes the host's place and rig. Brain, Charge and boons are moved across.

use std::mem;

use crate::math::{Angle, Vec2};
use crate::rules::Rules;
use crate::sim::parts::{Coherence, Loyalty, Mind};
use crate::sim::queues::News;
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Through};
use crate::sim::things::Thing;
use crate::sim::{Body, Giveaway, Happening, Parting, Refusal, Rig};

impl Scene<'_> {
    /// Any host that the player is in is left where it stands.
    pub(super) fn take_host(&mut self, me: Figure, droid: Figure) {
        let rules = self.rules;
        let (place, host) = (*self.things.get::<Body>(droid.id), self.things.get::<Rig>(droid.id).clone());
        let is_new = self.things.get::<Mind>(droid.id).loyalty != Loyalty::Vacant;
        self.remove(droid.id);

        let (body, rig, pilot) = self.things.player(me.id);
        let left = pilot.core.take().map(|core| (*body, change_body(rig, core, rules)));
        let kind = host.kind;
        pilot.core = Some(change_body(rig, host, rules));
        (*body, pilot.lock) = (Body::at_rest(place.pos, place.heading), None);
        if let Some((body, rig)) = left {
            self.stand(body, rig, Loyalty::Vacant);
        }
        let me = self.refigure(me.id);
        self.progress.stats.hosts_taken += u32::from(is_new);
        self.queues.news.push(me.id, News::NewFace(me.id));
        self.tell(me, Happening::TookHost { host: kind });
    }

    /// The core comes out in the direction given, or else behind the host, if there is room.
    pub(super) fn leave_host(
        &mut self,
        me: Figure,
        how: Parting,
        direction: Option<Angle>,
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let (body, rig, pilot) = self.things.player(me.id);
        let host = change_body(rig, pilot.core.take().ok_or(Refusal::NoHost)?, rules);
        let (place, kind, terrain) = (*body, host.kind, &self.space.terrain);

        let first = direction.unwrap_or(place.heading + Angle::HALF);
        let turns = [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| first + Angle::from_degrees(45 * eighths));
        let distances = [rules.tuning.combat.thrown_cm.tiles(), me.radius + rig.output.radius];
        let mut spots =
            distances.into_iter().flat_map(|distance| turns.map(|turn| me.pos + Vec2::unit(turn) * distance));
        let spot = spots.find(|&spot| {
            terrain.has_room(spot, rig.output.radius) && terrain.has_line(me.pos, spot, Through::Air)
        });
        (*body, pilot.lock) = (Body::at_rest(spot.unwrap_or(me.pos), place.heading), None);
        if how == Parting::Ejected {
            pilot.coherence.parts = Coherence::parts(rules.tuning.coherence.after_ejection);
        }
        let me = self.refigure(me.id);
        self.tell(me, Happening::LeftHost { host: kind, how });

        match how {
            Parting::AtWill => _ = self.stand(place, host, Loyalty::Vacant),
            Parting::ThrownClear => self.leave_wreck(&place, &host),
            Parting::Ejected => {
                let woken = self.stand(place, host, Loyalty::Hostile);
                self.progress.deck.crew_left += 1;
                self.rouse(woken, me.id, Giveaway::Hacked);
            }
        }
        Ok(())
    }

    /// Puts a droid in the world, with a new mind.
    pub(super) fn stand(&mut self, body: Body, rig: Rig, loyalty: Loyalty) -> Figure {
        let mind = Mind::new(loyalty, body.pos.cell(), self.streams.minds.fork());
        let id = self.spawn(Thing::Crew(Body::at_rest(body.pos, body.heading), rig, mind));
        self.space.crowd.get(id).expect("it has just been spawned")
    }
}

/// Makes `next` the player's rig, and returns the one that was.
fn change_body(rig: &mut Rig, mut next: Rig, rules: &Rules) -> Rig {
    mem::swap(rig.brain_mut(rules), next.brain_mut(rules));
    mem::swap(&mut rig.charge, &mut next.charge);
    mem::swap(&mut rig.boons, &mut next.boons);
    mem::swap(rig, &mut next);
    for rig in [&mut *rig, &mut next] {
        (rig.stun_ticks, rig.slip, rig.gait) = (0, None, Default::default());
        rig.refresh(rules);
    }
    next
}
