//! The two encounters that move: the purge and the nanites. Debris and the jammed vault are chores.

use crate::math::Angle;
use crate::rules::{Encounter, FixtureRole};
use crate::sim::parts::{Contents, Fixture};
use crate::sim::queues::Strike;
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Victim};
use crate::sim::things::Thing;
use crate::sim::{Body, Happening, Hazard, Id, Item, Kind};

pub fn unfold(scene: &mut Scene<'_>) {
    match scene.progress.deck.encounter {
        Some(Encounter::Purge) => scene.sweep(),
        Some(Encounter::Nanites) => scene.fester(),
        _ => {}
    }
}

impl Scene<'_> {
    /// A blow that nobody answers for.
    pub(super) fn afflict(&mut self, victim: Figure, attack: u16, by_kind: Kind, towards: Angle) {
        self.queues.blows.push_back(Strike {
            victim: Victim::Thing(victim.id),
            attack,
            stun_ticks: 0,
            by: Id::NOBODY,
            by_kind,
            towards,
        });
    }

    /// The front strikes each player that it crosses, unless they pass as crew, or shelter in a doorway or on a lift.
    fn sweep(&mut self) {
        let front_at =
            |ago| self.progress.deck.purge_front(ago, self.space.terrain.squares().width(), self.rules);
        let (Some(front), before) = (front_at(0), front_at(1)) else { return };
        let Some(before) = before else { return self.announce(Happening::PurgeBegan) };
        self.for_each_player(|scene, me| {
            let body: &Body = scene.things.get(me.id);
            if (body.last_pos.x > before) == (body.pos.x > front) {
                return;
            }
            let square = scene.space.terrain.square(me.pos.cell());
            let has_cover =
                scene.space.roll.presence(me.id).is_some_and(|presence| presence.giveaway.is_none());
            if has_cover || square.is_lift || square.tile.is_door() {
                scene.tell(me, Happening::Spared);
            } else {
                scene.afflict(
                    me,
                    scene.rules.campaign.encounters.purge_attack,
                    Kind::Hazard(Hazard::Purge),
                    Angle::HALF,
                );
            }
        });
    }

    fn nanites(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.space
            .furniture
            .all()
            .iter()
            .filter(|figure| figure.role(self.rules) == Some(FixtureRole::Growth))
    }

    /// They eat players, and know the crew.
    fn fester(&mut self) {
        let (figures, ticks) = (&self.rules.campaign.encounters, self.progress.deck.ticks_aboard);
        if ticks.is_multiple_of(figures.nanite_bite_ms.ticks().into()) {
            self.for_each_player(|scene, me| {
                if let Some(patch) = scene
                    .space
                    .furniture
                    .fixture_at(me.pos.cell())
                    .filter(|patch| patch.role(scene.rules) == Some(FixtureRole::Growth))
                {
                    scene.afflict(me, figures.nanite_attack, patch.kind, (patch.pos - me.pos).angle());
                }
            });
        }
        if ticks.is_multiple_of(figures.nanite_spread_ms.ticks().into())
            && self.nanites().count() < usize::from(figures.nanite_most)
        {
            let edge: Vec<_> = self
                .nanites()
                .flat_map(|patch| patch.pos.cell().sides())
                .filter(|&cell| self.space.is_bare(cell))
                .collect();
            if let Some(cell) = self.streams.luck.pick(edge.into_iter()) {
                let (kind, heading) = (
                    self.rules.fixture_for(FixtureRole::Growth),
                    Angle(self.streams.luck.below(1 << 16) as u16),
                );
                self.spawn(Thing::Fixture(
                    Body::at_rest(cell.centre(), heading),
                    Fixture::new(kind, self.rules),
                    Contents::default(),
                ));
            }
        }
    }

    /// The last patch leaves what the growth had hoarded.
    pub(super) fn lose_nanites(&mut self, patch: Figure) {
        if self.nanites().next().is_none() {
            self.heap(patch.pos, vec![Item::Cell, Item::Cell, Item::Scrap]);
            self.announce(Happening::NanitesGone);
        }
    }
}
