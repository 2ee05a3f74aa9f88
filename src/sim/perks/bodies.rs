//! The perks that answer to a change of body.

use super::{Reaction, only_if};
use crate::math::Fx;
use crate::rules::{Blast, DroidKind, FixtureRole};
use crate::sim::crew::{self, Loyalty, Mind};
use crate::sim::{
    Blame, Event, Figure, Happening, HostExit, Id, Kind, Pilot, Rig, Stats, combat, hosts, wiring,
};

impl Reaction<'_> {
    /// The host that the player has just come out of, in any way.
    fn last_host(&self, event: Event) -> Option<DroidKind> {
        let (Happening::LeftHost { host, .. } | Happening::SwappedHost { host, .. }) = event.what else {
            return None;
        };
        (event.subject == self.me.id).then_some(host)
    }

    /// The body that the player has just taken, if no player has worn it before.
    fn new_host(&self, event: Event) -> Option<DroidKind> {
        let Happening::TookHost { host, is_new: true, .. } = event.what else { return None };
        (event.subject == self.me.id).then_some(host)
    }

    pub(super) fn blow_up_the_host(&mut self, event: Event, blast: Blast) -> Option<()> {
        let host = self.last_host(event)?;
        let source = match event.what {
            Happening::LeftHost { how: HostExit::AtWill, new_id, .. } => {
                let body = self.deck.space.crowd.get(new_id?)?;
                let blame = Blame::on_player(self.me);
                combat::destroy_droid(
                    body,
                    blame,
                    self.deck,
                    &mut self.progress.stats,
                    self.outbox,
                    self.rules,
                );
                body
            }
            Happening::LeftHost { how: HostExit::ThrownClear | HostExit::BurntOut, .. } => {
                Figure { id: self.me.id, kind: Kind::Droid(host), ..self.fresh_wreck(host, event.at)? }
            }
            _ => return None,
        };
        self.burst(source, blast);
        Some(())
    }

    pub(super) fn enlist_the_old_host(&mut self, event: Event) -> Option<()> {
        let Happening::SwappedHost { new_id, .. } = event.what else { return None };
        let body = self.deck.space.crowd.get(new_id).filter(|_| event.subject == self.me.id)?;
        // It counts neither as a recruit now nor as a new host later, or swapping to and fro would count for ever.
        crew::enlist(self.me, body, self.deck, &mut Stats::default(), &mut self.outbox.events, self.rules);
        self.deck.things.get_mut::<Mind>(body.id).was_worn = true;
        Some(())
    }

    pub(super) fn remember_the_action(&mut self, event: Event) -> Option<()> {
        let host = self.last_host(event)?;
        let (_, rig, pilot) = self.deck.things.player_mut(self.me.id);
        rig.habits.action_of = Some(host);
        only_if(pilot.core.is_none() && self.rules[host].action.is_some())
    }

    pub(super) fn remember_the_class(&mut self, event: Event) -> Option<()> {
        let class = self.rules[self.last_host(event)?].class;
        let rig: &mut Rig = self.deck.things.get_mut(self.me.id);
        rig.habits.door_class = class;
        only_if(class > rig.output.class)
    }

    /// A duel that is under way goes on from the bare core, so it keeps the player where they are.
    pub(super) fn land_in_an_ally(&mut self, event: Event, range: Fx) -> Option<()> {
        let Happening::LeftHost { how: HostExit::ThrownClear | HostExit::BurntOut, .. } = event.what else {
            return None;
        };
        let (me, things) = (self.me, &self.deck.things);
        let pilot: &Pilot = things.get(me.id);
        only_if(event.subject == me.id && pilot.core.is_none() && pilot.duel.is_none())?;
        let is_spare = |droid: &&Figure| {
            let is_free = match things.find::<Mind>(droid.id).map(|mind| mind.loyalty) {
                Some(Loyalty::Recruit { master, .. }) => master == me.id,
                loyalty => loyalty == Some(Loyalty::Vacant),
            };
            is_free && droid.pos.is_within(range, me.pos) && !things.get::<Rig>(droid.id).is_raised
        };
        let spares = self.deck.space.crowd.all().iter().filter(is_spare);
        let spare = *spares.min_by_key(|droid| (droid.pos - me.pos).length_squared())?;
        hosts::take(me, spare, self.deck, &mut self.progress.stats, self.outbox, self.rules);
        Some(())
    }

    pub(super) fn shake_off_the_crew(&mut self, event: Event) -> Option<()> {
        self.new_host(event)?;
        let knows = |droid: &Figure| {
            self.deck.things.find::<Mind>(droid.id).is_some_and(|mind| mind.target == Some(self.me.id))
        };
        let was_followed = self.deck.space.crowd.all().iter().any(knows);
        crew::lose_sight_of(self.me.id, self.deck, self.rules);
        only_if(was_followed)
    }

    /// The alert never falls during a meltdown.
    pub(super) fn stand_the_alert_down(&mut self, event: Event, least_class: u8) -> Option<()> {
        only_if(self.rules[self.new_host(event)?].class >= least_class)?;
        only_if(self.progress.status().is_none_or(|status| status.escape_ticks.is_none()))?;
        let alert = &mut self.progress.alert;
        let foot = self.rules.tuning.alert.levels[usize::from(alert.level.checked_sub(1)?)].from;
        alert.lower(alert.points.saturating_sub(foot));
        Some(())
    }

    pub(super) fn take_the_terminals(&mut self, event: Event, range: Fx) -> Option<()> {
        self.new_host(event)?;
        let (space, wires) = (&self.deck.space, &self.deck.state.wiring);
        let can_be_taken = |thing: &Figure| {
            thing.role(self.rules) == Some(FixtureRole::Terminal)
                && !space.furniture.spent.contains(&thing.id)
                && wires.has_wires_from(thing.id, space)
        };
        let terminals: Vec<Id> =
            space.furniture.within(range, self.me.pos).filter(can_be_taken).map(|thing| thing.id).collect();
        for &terminal in &terminals {
            wiring::hack_terminal(terminal, self.deck, &mut self.outbox.events);
        }
        only_if(!terminals.is_empty())
    }

    pub(super) fn mend_with_charge(&mut self, event: Event, kj_per_point: u16) -> Option<()> {
        let Happening::Charged { kj } = event.what else { return None };
        let rig: &mut Rig = self.deck.things.get_mut(self.me.id);
        only_if(event.subject == self.me.id && kj >= kj_per_point && rig.is_hurt(self.rules))?;
        rig.mend(kj / kj_per_point, self.rules);
        Some(())
    }
}
