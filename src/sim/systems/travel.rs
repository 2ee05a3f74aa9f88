//! Leaving a deck by lift, duct, recall or warp, and who follows. The players always go together.

use crate::math::{Angle, Fx};
use crate::rules::Tactic;
use crate::sim::parts::{Loyalty, Mind};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::voyage::{Departure, Follower, Way};
use crate::sim::{Body, HANGAR, Happening, Id, Outcome, Passage, Refusal, Rig, Verdict};

pub fn admit_followers(scene: &mut Scene<'_>) {
    scene.admit(scene.progress.tick);
}

/// The last step of a tick in which the players leave.
pub fn cast_off(scene: &mut Scene<'_>) {
    let Some(voyage) = &mut scene.progress.voyage else { return };
    voyage.departure = voyage.departure.filter(|_| scene.progress.outcome == Outcome::Playing);
    let Some(departure) = voyage.departure else { return };
    scene.for_each_player(|scene, me| scene.end_duel(me, Verdict::Broken));
    // Those still on the way are as good as here.
    scene.admit(u32::MAX);
    match departure {
        Departure::ToDeck(_, Passage::Recall) | Departure::ToStation(_) => {}
        Departure::ToDeck(_, passage) => scene.gather_followers(passage),
    }
}

impl Scene<'_> {
    pub(super) fn way_for(&self, me: Figure, id: Id) -> Result<Way, Refusal> {
        let way = *self.progress.deck.ways.iter().find(|way| way.id == id).ok_or(Refusal::NothingInReach)?;
        let fits = way.passage != Passage::Duct || self.things.get::<Rig>(me.id).fits_a_duct(self.rules);
        if fits { Ok(way) } else { Err(Refusal::TooBig) }
    }

    pub(super) fn ride(&mut self, me: Figure, id: Id) {
        match self.way_for(me, id) {
            Ok(way) => self.leave_by(Departure::ToDeck(way.deck, way.passage)),
            Err(refusal) => self.tell(me, Happening::Refused(refusal)),
        }
    }

    pub(super) fn recall(&mut self, me: Figure) {
        if self.progress.standing().is_some_and(|standing| standing.deck != HANGAR) {
            return self.leave_by(Departure::ToDeck(HANGAR, Passage::Recall));
        }
        let body: &mut Body = self.things.get_mut(me.id);
        *body = Body::at_rest(self.progress.deck.entry.centre(), body.heading);
        let me = self.refigure(me.id);
        self.tell(me, Happening::Arrived { by: Passage::Recall, is_first: false });
    }

    pub(super) fn leave_by(&mut self, departure: Departure) {
        if let Some(voyage) = &mut self.progress.voyage {
            voyage.departure.get_or_insert(departure);
        }
    }

    /// Takes off the deck the droids that will follow. One that is tied to a post, or too big, stays.
    fn gather_followers(&mut self, passage: Passage) {
        let (rules, figures) = (self.rules, &self.rules.campaign.travel);
        for droid in self.space.crowd.all().to_vec() {
            let (Some(mind), rig) = (self.things.find::<Mind>(droid.id), self.things.get::<Rig>(droid.id))
            else {
                continue;
            };
            let roused = rules[rig.kind].roused;
            let (player, is_recruit) = match mind.loyalty {
                Loyalty::Recruit { master, holds: None } => (Some(master), true),
                Loyalty::Hostile if roused.leash_cm.is_none() && roused.tactic != Tactic::Crush => {
                    (mind.target, false)
                }
                _ => continue,
            };
            let Some(player) = player.filter(|id| id.is_player()).and_then(|id| self.space.crowd.get(id))
            else {
                continue;
            };
            let can_come = rig.output.drive.is_some() && (passage == Passage::Lift || rig.fits_a_duct(rules));
            if can_come
                && droid.pos.is_within(figures.follow_cm.tiles(), player.pos)
                && self.progress.deck.prize != Some(droid.id)
            {
                let walk = (droid.pos - player.pos)
                    .length()
                    .checked_div(rig.output.handling.forward)
                    .unwrap_or(Fx::MAX);
                let due_tick = self.progress.tick + u32::from(figures.ride_ms.ticks()) + walk.to_num::<u32>();
                let follower = Follower { rig: rig.clone(), player: player.id, is_recruit, due_tick };
                self.progress.voyage.as_mut().expect("only a voyage has ways").followers.push(follower);
                self.progress.deck.crew_left -= u16::from(!is_recruit);
                self.progress.deck.crew_in_all -= u16::from(!is_recruit);
                self.remove(droid.id);
            }
        }
    }

    fn admit(&mut self, tick: u32) {
        let Some(voyage) = self.progress.voyage.as_mut().filter(|voyage| !voyage.followers.is_empty()) else {
            return;
        };
        let (landing, due): (_, Vec<_>) =
            (voyage.landing, voyage.followers.extract_if(.., |follower| follower.due_tick <= tick).collect());
        for Follower { rig, player, is_recruit, .. } in due {
            let droid = if is_recruit {
                self.stand(
                    Body::at_rest(landing.centre(), Angle::NORTH),
                    rig,
                    Loyalty::Recruit { master: player, holds: None },
                )
            } else {
                self.send_after(
                    Figure::droid(player, self.things.get(player), self.things.get(player)),
                    landing,
                    rig,
                )
            };
            self.tell(droid, Happening::Followed);
        }
    }
}
