//! The tutorial moves its ★ on from stop to stop, and keeps its players in Charge.

use crate::deck::Tile;
use crate::math::Cell;
use crate::rules::{Exercise, Rules, Stop};
use crate::sim::parts::{Contents, Mind, Pilot};
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Space};
use crate::sim::{Id, Input, Kind, Refusal, Rig};

pub fn sustain(scene: &mut Scene<'_>) {
    if !scene.progress.is_tutorial() {
        return;
    }
    scene.for_each_player(|scene, me| {
        let rig: &mut Rig = scene.things.get_mut(me.id);
        let short_kj = u32::from(scene.rules.tutorial.least_charge_kj).saturating_sub(rig.charge_kj());
        if short_kj > 0 {
            rig.recharge(short_kj as u16, scene.rules);
        }
    });
}

pub fn follow_course(scene: &mut Scene<'_>) {
    let rules = scene.rules;
    while let Some(stop) = scene.progress.standing().and_then(|standing| standing.stop(rules))
        && scene.is_over(stop)
    {
        scene.leave_stop();
    }
}

/// The droid that a Hack is after: one of the crew or a host that was left, and failing those a recruit.
pub fn next_host<'m>(
    space: &Space,
    mind_of: impl Fn(Id) -> Option<&'m Mind>,
    rules: &Rules,
) -> Option<Figure> {
    let kind = Kind::Droid(rules.droid_named(&rules.tutorial.host)?);
    let hosts = space.crowd.all().iter().filter(|droid| droid.kind == kind);
    let hosts = hosts.filter_map(|&droid| Some((droid, mind_of(droid.id)?.loyalty.is_recruit())));
    hosts.min_by_key(|&(droid, is_recruit)| (is_recruit, droid.id)).map(|(droid, _)| droid)
}

impl Scene<'_> {
    /// There is no station to warp to, so the pad ends the course.
    pub(super) fn graduate(&mut self) -> Result<(), Refusal> {
        let voyage = self.progress.voyage.as_mut().filter(|voyage| voyage.standing.is_met);
        voyage.ok_or(Refusal::ObjectiveOpen)?.standing.stop_number =
            Some(self.rules.tutorial.stops.len() as u8);
        Ok(())
    }

    fn leave_stop(&mut self) {
        if let Some(number) =
            self.progress.voyage.as_mut().and_then(|voyage| voyage.standing.stop_number.as_mut())
        {
            *number += 1;
        }
    }

    fn is_over(&self, stop: &Stop) -> bool {
        let (rules, space, cell) = (self.rules, &*self.space, stop.at.cell());
        let is_met = self.progress.standing().is_some_and(|standing| standing.is_met);
        let guard = stop.guard.map(|post| self.guard_from(post.cell()));
        let players = || space.crowd.players();
        let pilots = || players().map(|player| self.things.get::<Pilot>(player.id));
        let has_arrived = players().any(|player| player.pos.is_within(stop.within_cm.tiles(), cell.centre()));
        let is_done = match stop.exercise {
            Exercise::Drain => return is_met,
            Exercise::Warp => return false,
            Exercise::Flee => has_arrived,
            // With the countdown running, there is no time for what came before it.
            _ if is_met => true,
            Exercise::Walk | Exercise::Hide | Exercise::Creep | Exercise::Pass => has_arrived,
            Exercise::Wait => players().any(|player| self.inputs.0[player.id.0 as usize] == Input::default()),
            Exercise::Shoot => space.terrain.square(cell).obstacle.is_none(),
            Exercise::Show => guard.flatten().is_some_and(|guard| {
                guard.threats.iter().any(|threat| threat.points() >= rules.tutorial.shown_threat)
            }),
            Exercise::Hack => {
                pilots().any(|pilot| pilot.core.is_some())
                    || next_host(space, |id| self.things.find(id), rules).is_none()
            }
            Exercise::Fetch => self.items_at(cell) == 0,
            Exercise::Unlock => space.terrain.square(cell).tile != Tile::LockedDoor,
            Exercise::Loot => self.items_at(cell) < rules.tutorial.treasure.len(),
            Exercise::Fit => {
                let mut fitted = players().flat_map(|player| &self.things.get::<Rig>(player.id).modules);
                has_arrived || fitted.any(|module| rules.tutorial.treasure.contains(&rules[module.kind].id))
            }
        };
        is_done || matches!(guard, Some(None)) || self.is_walked_past()
    }

    fn is_walked_past(&self) -> bool {
        let Some(voyage) = &self.progress.voyage else { return false };
        let first_stop = |player: &Figure| voyage.first_stops.as_ref()?.get(player.pos.cell());
        self.space.crowd.players().any(|player| first_stop(player) > voyage.standing.stop_number)
    }

    /// The one of the crew that started at `post`, while it still serves the station.
    fn guard_from(&self, post: Cell) -> Option<&Mind> {
        let mut minds = self.space.crowd.all().iter().filter_map(|droid| self.things.find::<Mind>(droid.id));
        minds.find(|mind| mind.post == post && mind.loyalty.is_crew())
    }

    fn items_at(&self, cell: Cell) -> usize {
        let stores = self.space.furniture.all().iter().filter(|thing| thing.pos == cell.centre());
        stores
            .filter_map(|store| self.things.find::<Contents>(store.id))
            .map(|contents| contents.0.len())
            .sum()
    }
}
