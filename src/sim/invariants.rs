//! What must be true of every world between ticks. `soak` and `--paranoid` check it.

use legion::IntoQuery;

use super::coherence::Coherence;
use super::crew::{Loyalty, Mind, Threat};
use super::fixtures::{Fixture, Wreck};
use super::things::{Intent, Stride};
use super::{Body, Figure, Id, Item, Pilot, Rig, Sim, Space};
use crate::math::{Fx, Vec2, ratio};
use crate::work::{self, Task};

/// Rounding may leave a body this far inside a corner.
const SLACK: Fx = ratio(1, 1000);

impl Sim {
    /// # Panics
    /// If the world is one that no run should reach.
    pub(crate) fn check_invariants(&self) {
        let (space, rules, world) = (&self.deck.space, &self.rules, self.deck.things.world());
        <(&Id, &Body, &Rig, &Intent)>::query().for_each(world, |(&id, body, rig, intent)| {
            let figure = rig.stands().then(|| Figure::droid(id, body, rig));
            assert_eq!(space.crowd.get(id), figure, "the crowd has lost track of {id:?}");
            // The rest is dear, and whatever is wrong with a resting droid will still be so at its next stride.
            if intent.stride == Stride::Rest {
                return;
            }
            self.check_rig(id, rig);
            if let Some(figure) = &figure {
                check_clear_of_walls(figure, space);
            }
        });
        assert!(space.terrain.disturbed.is_empty(), "a snapshot would miss tiles that are not yet charted");
        self.check_fields_and_wires();
        let (mut crew, mut linked, mut opponents) = (0, Vec::new(), Vec::new());
        <(&Id, &Mind)>::query().for_each(world, |(id, mind)| {
            let most = Threat::parts(rules.tuning.threat.most);
            assert!(mind.threats.iter().all(|threat| threat.score <= most), "{id:?} has too much threat");
            let is_peaceful = matches!(mind.loyalty, Loyalty::Neutral | Loyalty::Vacant);
            assert!(!is_peaceful || mind.target.is_none(), "{id:?} is at peace and has a target");
            assert!(mind.loyalty.is_crew() || !mind.is_linked, "{id:?} is turned and still in a duel");
            crew += u16::from(mind.loyalty.is_crew());
            if mind.is_linked {
                linked.push(*id);
            }
        });
        assert_eq!(self.deck.state.crew_left, crew, "the crew are miscounted");
        <(&Id, &Pilot)>::query().for_each(world, |(id, pilot)| {
            assert!(
                pilot.cargo.len() <= usize::from(rules.tuning.player.cargo_slots),
                "{id:?} has too much cargo"
            );
            assert!(
                !pilot.cargo.iter().any(|item| matches!(item, Item::Card(_))),
                "{id:?} has a card in the cargo"
            );
            assert!(
                pilot.coherence.parts <= Coherence::parts(rules.tuning.coherence.full),
                "{id:?} is too coherent"
            );
            if let Some(core) = &pilot.core {
                assert!(
                    !core.is_destroyed() && core.charge == 0,
                    "{id:?} has a dead core, or left its Charge in it"
                );
                self.check_rig(*id, core);
            }
            let is_busy = pilot.duel.is_some() || pilot.vote.is_some() || pilot.chore.is_some();
            assert!(!is_busy || space.crowd.get(*id).is_some(), "{id:?} does not stand, and is busy");
            if let Some(duel) = &pilot.duel {
                opponents.push(duel.opponent);
            }
        });
        linked.sort_unstable();
        opponents.sort_unstable();
        assert_eq!(linked, opponents, "a duel has only one side");
        <(&Id, &Fixture)>::query().for_each(world, |(id, fixture)| {
            let full = rules[fixture.kind].integrity;
            assert!((1..=full).contains(&fixture.integrity), "{id:?} has an impossible integrity");
            assert_eq!(space.furniture.damaged.contains(id), fixture.integrity < full, "{id:?} is misfiled");
        });
        <(&Id, &Wreck)>::query().for_each(world, |(id, wreck)| {
            assert_eq!(space.furniture.unfound.contains(id), wreck.is_unfound, "{id:?} is misfiled");
        });
    }

    fn check_fields_and_wires(&self) {
        let (terrain, rules) = (&self.deck.space.terrain, &self.rules);
        for (cell, patch) in terrain.patches.iter() {
            let (square, layer) = (terrain.square(cell), rules[patch.kind].layer);
            let filed = (square.fields.kind(layer), square.fields.level(layer));
            assert_eq!(
                filed,
                (Some(patch.kind), patch.level),
                "the tile at {cell:?} has lost track of its patch"
            );
            assert!(square.tile.is_door() || !square.is_solid(), "there is a patch in the wall at {cell:?}");
            assert_ne!(patch.steps_left, Some(0), "the patch at {cell:?} has outlived its time");
        }
        let wiring = &self.deck.state.wiring;
        for device in wiring.runs.keys() {
            assert!(wiring.wires.iter().any(|wire| wire.device == *device), "{device:?} runs with no wire");
        }
    }

    fn check_rig(&self, id: Id, rig: &Rig) {
        work::count(Task::Thing, 2);
        let (rules, chassis) = (&self.rules, &self.rules.build(rig.kind).chassis);
        let is_overbuilt = rig.chassis > chassis.integrity
            || rig.modules.len() > usize::from(chassis.slots)
            || rig.modules_mass_kg(rules) > chassis.capacity_kg
            || rig.modules.iter().any(|module| module.integrity > rules[module.kind].integrity);
        assert!(!is_overbuilt, "{id:?} is past the limits of its chassis or a module");
        assert!(
            !id.is_player() || !rig.is_raised && rig.exertion.wind_up.is_none(),
            "{id:?} is as no player can be"
        );
        let mut refreshed = rig.clone();
        refreshed.refresh(rules);
        assert_eq!(*rig, refreshed, "{id:?} was changed without a refresh");
    }
}

fn check_clear_of_walls(body: &Figure, space: &Space) {
    for cell in body.pos.cell().around(1).filter(|&cell| space.terrain.square(cell).is_solid()) {
        let nearest = |at: Fx, edge: i32| at.clamp(Fx::from_num(edge), Fx::from_num(edge + 1));
        let nearest = Vec2::new(nearest(body.pos.x, cell.x), nearest(body.pos.y, cell.y));
        assert!(
            !body.pos.is_within(body.radius - SLACK, nearest),
            "{:?} is in the wall at {cell:?}",
            body.id
        );
    }
}
