//! The perks that answer to a hit or a kill.

use super::{Reaction, only_if};
use crate::math::Fx;
use crate::rules::{Blast, DroidKind, Layer, Percent};
use crate::sim::fixtures::Wreck;
use crate::sim::{Blame, Event, Figure, Giveaway, Happening, Kind, Rig, Side, actions, fields};

/// The kind of one of the crew that has been destroyed, and the blow that did it.
fn crew_loss(event: Event) -> Option<(DroidKind, Blame)> {
    match (event.kind, event.what) {
        (Kind::Droid(kind), Happening::Destroyed { blame: Some(blame), was_crew: true }) => {
            Some((kind, blame))
        }
        _ => None,
    }
}

impl Reaction<'_> {
    /// A hit by the player's weapon, on anything.
    fn own_hit(&self, event: Event) -> Option<Blame> {
        let Happening::Hit { blame, .. } = event.what else { return None };
        (blame.instigator == self.me.id && blame.weapon.is_some()).then_some(blame)
    }

    fn own_kill(&self, event: Event) -> Option<(DroidKind, Blame)> {
        crew_loss(event).filter(|(_, blame)| blame.instigator == self.me.id)
    }

    pub(super) fn interrupt(&mut self, event: Event, stun_ticks: u16) -> Option<()> {
        self.own_hit(event)?;
        let droid =
            self.deck.space.crowd.get(event.subject).filter(|droid| self.deck.things.is_crew(droid.id))?;
        let rig: &mut Rig = self.deck.things.get_mut(droid.id);
        rig.exertion.wind_up.take()?;
        rig.stun_ticks = rig.stun_ticks.max(stun_ticks);
        self.outbox.events.push(droid, Happening::Stunned);
        Some(())
    }

    pub(super) fn shock_the_pool(&mut self, event: Event) -> Option<()> {
        let (blame, cell) = (self.own_hit(event)?, event.at.cell());
        let pool = self.deck.space.terrain.square(cell).fields.kind(Layer::Floor)?;
        only_if(matches!(event.kind, Kind::Droid(_)) && self.rules[pool].conducts.is_some())?;
        fields::conduct(cell, blame, None, self.deck, self.outbox, self.rules);
        self.spare_the_players();
        Some(())
    }

    /// Every wreck leaks, so a shot that destroys a droid lights nothing, or each kill would burn its own loot.
    pub(super) fn light_the_fuel(&mut self, event: Event) -> Option<()> {
        let blame = self.own_hit(event)?;
        only_if(!matches!(event.kind, Kind::Droid(_)) || self.deck.space.crowd.get(event.subject).is_some())?;
        let events = &mut self.outbox.events;
        let told_before = events.all.len();
        fields::ignite(event.at.cell(), blame, &mut self.deck.space, events, self.rules);
        only_if(events.all.len() > told_before)
    }

    pub(super) fn blow_up_the_victim(&mut self, event: Event, blast: Blast) -> Option<()> {
        self.own_kill(event).filter(|(_, blame)| blame.weapon.is_none())?;
        self.burst(Figure::fixed(event.subject, event.kind, event.at, Fx::ZERO), blast);
        Some(())
    }

    pub(super) fn raise_the_victim(&mut self, event: Event, range: Fx, chassis_pct: Percent) -> Option<()> {
        let (kind, blame) = crew_loss(event)?;
        only_if(blame.by() == Side::Station && event.at.is_within(range, self.me.pos))?;
        let wreck = self.fresh_wreck(kind, event.at).filter(|wreck| wreck.pos == event.at)?;
        only_if(!self.deck.space.furniture.spent.contains(&wreck.id))?;
        let (stats, events) = (&mut self.progress.stats, &mut self.outbox.events);
        actions::raise(self.me, wreck, chassis_pct, self.deck, stats, events, self.rules);
        Some(())
    }

    pub(super) fn hide_the_kill(&mut self, event: Event) -> Option<()> {
        let (kind, _) = self.own_kill(event)?;
        if let Some(wreck) = self.fresh_wreck(kind, event.at).filter(|wreck| wreck.pos == event.at) {
            self.deck.space.furniture.unfound.remove(&wreck.id);
            self.deck.things.get_mut::<Wreck>(wreck.id).is_unfound = false;
        }
        self.deck.things.get_mut::<Rig>(self.me.id).slip.take_if(|(why, _)| *why == Giveaway::Firing);
        Some(())
    }

    pub(super) fn ready_the_action(&mut self, event: Event) -> Option<()> {
        self.own_kill(event)?;
        let exertion = &mut self.deck.things.get_mut::<Rig>(self.me.id).exertion;
        only_if(std::mem::take(&mut exertion.recharge_ticks) > 0)
    }
}
