//! Gathers one player's view from the world.

use std::sync::Arc;

use legion::IntoQuery;
use legion::storage::Component;

use super::{DuelView, LockState, Observer, Tracer, View};
use crate::math::{Fx, Vec2};
use crate::rules::Sense;
use crate::sim::combat::Shot;
use crate::sim::crew::Mind;
use crate::sim::reach::Reach;
use crate::sim::voyage::route;
use crate::sim::{
    Activity, Event, Figure, HANGAR, Id, Passage, Progress, Refusal, Sim, VoyageStatus, encounters, tutorial,
};
use crate::work::{self, Task};

impl Sim {
    pub(crate) fn view(&self, player: u8) -> View {
        let (id, deck) = (Id(player.into()), &self.deck);
        let Some(pilot) = deck.things.find(id) else { panic!("there is no player {player}") };
        let (body, rig, space) = (deck.things.get(id), deck.things.get(id), &deck.space);
        let observer =
            Observer { me: Figure::droid(id, body, rig), body, rig, pilot, deck, space, rules: &self.rules };
        observer.view(&self.progress, self.outbox.events.on_this_deck())
    }
}

impl Observer<'_> {
    pub(super) fn part<T: Component>(&self, id: Id) -> Option<&T> {
        self.deck.things.find(id)
    }

    fn view(&self, progress: &Progress, events: &[Event]) -> View {
        let Self { me, body, rig, pilot, deck, space, rules } = *self;
        let (reach, square) = (Reach::of(me, deck, rules), space.terrain.square(me.pos.cell()));
        let usables = if rig.stands() { reach.usables() } else { Vec::new() };
        let company = self.company();
        let others =
            space.crowd.all().iter().chain(space.furniture.all()).filter(|figure| figure.id != me.id);
        let mut contacts: Vec<_> = others.filter_map(|figure| self.contact(figure, &usables)).collect();
        contacts.extend(pilot.coherence.phantom.and_then(|phantom| self.phantom_contact(phantom)));
        contacts.extend(company.iter().filter_map(|mate| self.fallen_contact(mate)));
        contacts.sort_unstable_by_key(|contact| contact.id);
        work::count(Task::Description, 1);
        work::count(Task::Contact, contacts.len() + events.len());
        let waypoint = self.waypoint(progress);
        let is_in_the_cordon = deck.cordon(rules).is_some_and(|ground| ground.covers(self.me.pos, Fx::ZERO));
        for contact in &mut contacts {
            contact.leads_to = deck.state.ways.iter().find(|way| way.id == contact.id).map(|way| way.deck);
            contact.is_prize =
                deck.state.prize == Some(contact.id) && progress.status().is_none_or(|status| !status.is_met);
            contact.is_waypoint = waypoint == Some(contact.body.pos);
        }

        let is_contact = |id| contacts.binary_search_by_key(&id, |contact| contact.id).is_ok();
        let on_radar = space.crowd.all().iter().filter(|droid| {
            droid.id != me.id && self.senses_at(Sense::Radar, droid.pos) && !is_contact(droid.id)
        });
        let revealed = space
            .crowd
            .all()
            .iter()
            .filter(|droid| deck.state.last_few_revealed && deck.things.is_crew(droid.id));
        View {
            rules: rules.clone(),
            tick: progress.tick,
            outcome: progress.outcome,
            ended_tick: progress.ending.map(|ending| ending.tick),
            stats: progress.stats,
            score: progress.score.as_ref().map(|keeper| keeper.score),
            deck_aim: progress.deck_aim,
            crew_in_all: deck.state.crew_in_all,
            crew_left: deck.state.crew_left,
            alert_level: progress.alert.level,
            alert_cause: progress.alert.cause,
            id: me.id,
            body: *body,
            rig: rig.clone(),
            core_chassis: pilot.core.as_ref().map(|core| core.chassis),
            coherence: pilot.coherence.points(),
            strain: pilot.coherence.strain,
            stay: self.stay(),
            recruit_clocks: self.recruit_clocks(),
            last_chance: pilot.last_chance,
            is_hidden: pilot.is_hidden(body, rig, square.is_lit(), rules),
            area: square.area,
            is_lit: square.is_lit(),
            giveaway: pilot.giveaway(rig, square.area, rules),
            is_hunted: self.is_hunted(),
            checked_within: progress.alert.checked_within(rig, is_in_the_cordon, rules),
            is_in_the_cordon,
            is_shut_out: reach.is_shut_out(),
            cargo: pilot.cargo.clone(),
            cards: pilot.cards.clone(),
            duel: self.duel(),
            fatigue: pilot.fatigue.clone(),
            jobs_done: pilot.jobs_counted(),
            free_jobs: pilot.free_jobs,
            lock: pilot.lock.map(|lock| LockState {
                target: lock.target,
                has_shot: self.has_shot(lock.target) == Some(true),
            }),
            usables,
            blips: on_radar.map(|droid| droid.pos).collect(),
            trails: self.trails(),
            warnings: self.warnings(is_contact),
            fields: self.fields(),
            is_fogged: square.fields.blinds() && !rig.output.senses.pierce_smoke,
            wires: self.wires(),
            beams: self.beams(is_contact),
            devices: self.devices(),
            piece: self.piece(),
            tracers: self.tracers(),
            sounds: self.hear(events),
            events: events
                .iter()
                .filter(|event| self.perceives(event, is_contact(event.subject)))
                .copied()
                .collect(),
            contacts,
            chart: Arc::clone(&pilot.chart),
            revealed: revealed.map(|droid| droid.pos).collect(),
            chore: pilot.chore,
            firmware: pilot.firmware.clone(),
            voyage: progress.status().cloned(),
            waypoint,
            fight: deck.state.fight,
            escape: self.escape(),
            encounter: deck.state.encounter,
            purge_front: encounters::purge_front(0, deck, rules),
            company,
            vote: pilot.vote.map(|vote| vote.station),
            deal_refusals: self.deal_refusals(progress),
            pings: self.pings(progress.tick),
        }
    }

    fn deal_refusals(&self, progress: &Progress) -> Vec<Option<Refusal>> {
        let Some(layover) = progress.status().and_then(VoyageStatus::layover) else { return Vec::new() };
        let refusal = |slot| route::quote(self.me, slot, layover, self.deck, self.rules).err();
        (0..layover.deals.len() as u8).map(refusal).collect()
    }

    fn is_hunted(&self) -> bool {
        <&Mind>::query()
            .iter(self.deck.things.world())
            .any(|mind| mind.target == Some(self.me.id) && mind.activity() == Activity::Hunting)
    }

    fn waypoint(&self, progress: &Progress) -> Option<Vec2> {
        let deck = &self.deck.state;
        let prize = || Some(self.space.figure(deck.prize?)?.pos);
        let Some(status) = progress.status() else { return prize() };
        if let Some(stop) = status.stop(self.rules) {
            let host = tutorial::next_host(stop, self.deck, self.rules);
            Some(host.map_or(stop.at.cell().centre(), |host| host.pos))
        } else if status.is_tutorial() {
            None
        } else if status.deck != status.goal_deck() {
            let next = if status.deck == HANGAR { status.goal_deck() } else { HANGAR };
            deck.ways
                .iter()
                .find(|way| (way.deck, way.passage) == (next, Passage::Lift))
                .map(|way| way.cell.centre())
        } else if status.is_met {
            Some(deck.entry.centre())
        } else {
            prize()
        }
    }

    fn duel(&self) -> Option<DuelView> {
        let duel = self.pilot.duel.as_ref()?;
        let has_scanner = self.rig.output.senses.has(Sense::Scanner);
        let shown = match self.rules.open_duels() {
            Some(_) if has_scanner || duel.board.effects.is_revealed => usize::MAX,
            Some(open) => open.shown_cards.into(),
            None => has_scanner.into(),
        };
        Some(DuelView {
            opponent: duel.opponent,
            board: duel.board.clone(),
            next_suit: self.rules[duel.their_cards[0]].exploit()?.suit,
            their_cards: duel.their_cards.iter().copied().take(shown).collect(),
            offer: duel.offer.clone(),
            spent: duel.spent.clone(),
        })
    }

    /// Whether waiting would get a shot off: the target is exposed, and the weapon can be brought to bear.
    fn has_shot(&self, target: Id) -> Option<bool> {
        let direction =
            self.space.smart_aim(&self.me, self.rig.weapon(self.rules)?.1, &self.space.figure(target)?)?;
        Some(
            !(self.rig.output.handling.turns_only_on_the_move
                && self.rig.must_turn_for(direction - self.body.heading, self.rules)),
        )
    }

    /// For what gives its own light: shots, sparks and blasts.
    pub(super) fn sees_flash_at(&self, point: Vec2) -> bool {
        self.me.pos.is_within(self.rig.output.senses.sight(self.rules), point)
            && self.space.terrain.has_sight(self.me.pos, point)
    }

    fn tracers(&self) -> Vec<Tracer> {
        let mut shots: Vec<_> = <(&Id, &Shot)>::query()
            .iter(self.deck.things.world())
            .filter(|(_, shot)| self.sees_flash_at(shot.pos()))
            .collect();
        shots.sort_unstable_by_key(|&(id, _)| *id);
        shots
            .into_iter()
            .map(|(_, shot)| Tracer { weapon: shot.weapon, origin: shot.origin, pos: shot.pos() })
            .collect()
    }
}
