//! The perks that work on the crew's minds and links.

use super::{Reaction, only_if};
use crate::math::Fx;
use crate::rules::{Percent, Sensor, Spill};
use crate::sim::crew::{self, Loyalty, Mind};
use crate::sim::fields::Spillage;
use crate::sim::{Blame, DuelResult, Event, Figure, Happening, Pilot, Rig, Side, actions, wiring};

impl Reaction<'_> {
    pub(super) fn flee_in_a_cloud(
        &mut self,
        event: Event,
        spill: &Spill,
        chassis_pct: Percent,
    ) -> Option<()> {
        let Happening::Hit { blame, .. } = event.what else { return None };
        let (me, rules) = (self.me, self.rules);
        let rig: &Rig = self.deck.things.get(me.id);
        let is_low = u32::from(rig.chassis) <= chassis_pct.of(rules.build(rig.kind).chassis.integrity);
        only_if(event.subject == me.id && blame.by() == Side::Crew && is_low)?;
        self.outbox
            .queues
            .spills
            .push(me.id, Spillage::new(spill, me.pos.cell(), Blame::on_player(me), rules));
        crew::lose_sight_of(me.id, self.deck, rules);
        Some(())
    }

    pub(super) fn stun_the_onlookers(&mut self, event: Event, radius: Fx, ticks: u16) -> Option<()> {
        let Happening::DuelEnded { opponent, result: DuelResult::Won, .. } = event.what else { return None };
        only_if(event.subject == self.me.id)?;
        let onlookers = self.crew_near(self.me, radius, |droid, _| droid.id != opponent);
        for &droid in &onlookers {
            let rig: &mut Rig = self.deck.things.get_mut(droid.id);
            rig.stun_ticks = rig.stun_ticks.max(ticks);
            self.outbox.events.push(droid, Happening::Stunned);
        }
        only_if(!onlookers.is_empty())
    }

    /// It keeps its rest for a chaser that has someone near to turn on it.
    pub(super) fn denounce_the_chaser(&mut self, event: Event, range: Fx, ticks: u16) -> Option<()> {
        let Happening::GaveChase { intruder, .. } = event.what else { return None };
        only_if(intruder == self.me.id && self.deck.things.is_crew(event.subject))?;
        let chaser = self.deck.space.crowd.get(event.subject)?;
        let is_a_guard =
            |droid: &Figure, mind: &Mind| droid.id != chaser.id && mind.loyalty == Loyalty::Hostile;
        only_if(!self.crew_near(chaser, range, is_a_guard).is_empty())?;
        actions::denounce(chaser, (chaser.pos, range), ticks, self.deck, &mut self.outbox.events, self.rules);
        Some(())
    }

    pub(super) fn turn_the_reinforcement(&mut self, event: Event) -> Option<()> {
        only_if(event.what == Happening::Reinforced && self.deck.things.is_crew(event.subject))?;
        let droid = self.deck.space.crowd.get(event.subject)?;
        let (stats, events) = (&mut self.progress.stats, &mut self.outbox.events);
        actions::press_into_service(self.me, droid, self.deck, stats, events, self.rules);
        Some(())
    }

    pub(super) fn note_a_far_hack(&self, event: Event) -> Option<()> {
        let (Happening::LinkOpened { opponent, by_player: true, .. }
        | Happening::Overpowered { opponent, .. }) = event.what
        else {
            return None;
        };
        let (things, droid) = (&self.deck.things, self.deck.space.crowd.get(opponent)?);
        let is_far = !droid.pos.is_within(things.get::<Rig>(self.me.id).hack_range(self.rules), self.me.pos);
        only_if(event.subject == self.me.id && is_far && things.get::<Rig>(opponent).stun_ticks > 0)
    }

    pub(super) fn note_a_pried_droid(&self, event: Event) -> Option<()> {
        let Happening::Overpowered { opponent, .. } = event.what else { return None };
        let things = &self.deck.things;
        let pilot: &Pilot = things.get(self.me.id);
        let class = pilot.hacking_class(things.get(self.me.id));
        only_if(
            event.subject == self.me.id
                && pilot.firmware.pries_open(class, things.find(opponent)?, self.rules),
        )
    }

    pub(super) fn note_a_turned_camera(&self, event: Event) -> Option<()> {
        let Happening::Tripped { by } = event.what else { return None };
        let is_a_camera = matches!(wiring::sensor_of(event.kind, self.rules), Some(Sensor::Camera { .. }));
        only_if(is_a_camera && self.deck.space.sides.hunters.iter().any(|hunter| hunter.id == by))
    }

    /// In `Id` order, and through walls too.
    fn crew_near(&self, centre: Figure, range: Fx, suits: impl Fn(&Figure, &Mind) -> bool) -> Vec<Figure> {
        let is_wanted = |droid: &Figure| {
            droid.pos.is_within(range, centre.pos)
                && self
                    .deck
                    .things
                    .find::<Mind>(droid.id)
                    .is_some_and(|mind| mind.loyalty.is_crew() && suits(droid, mind))
        };
        self.deck.space.crowd.all().iter().copied().filter(is_wanted).collect()
    }
}
