//! The firmware that answers to what has just happened, or works for as long as something holds.
//!
//! A perk that bends another feature's rule is asked by that feature: see `firmware/hooks.rs` and `combat/reprieves.rs`.

mod bodies;
mod duels;
mod fights;
mod lasting;
mod ruses;

use super::space::Victim;
use super::{
    Blame, Event, Figure, Happening, Kind, LiveDeck, Outbox, Pilot, Progress, Routine, combat, crew, duel,
    fields, wiring,
};
use crate::math::{Fx, Vec2};
use crate::rules::{Blast, DroidKind, Perk, Rules};
use crate::work::{self, Task};

/// No core is thrown further from the wreck of its host.
const WRECK_RANGE: Fx = Fx::const_from_int(4);

/// One player's firmware at work, and all that it can change.
struct Reaction<'a> {
    me: Figure,
    deck: &'a mut LiveDeck,
    progress: &'a mut Progress,
    outbox: &'a mut Outbox,
    rules: &'a Rules,
}

/// One answer can set off another. The chain ends, because each link uses up a droid, a wreck, fuel or a rest.
pub(super) fn run(deck: &mut LiveDeck, progress: &mut Progress, outbox: &mut Outbox, rules: &Rules) {
    if Routine::all(rules).next().is_none() {
        return;
    }
    lasting::advance(deck, &mut outbox.events, rules);
    let mut next = 0;
    while let Some(&event) = outbox.events.all.get(next) {
        next += 1;
        if can_set_off_a_perk(event.what) && answer(event, deck, progress, outbox, rules) {
            combat::land_strikes(deck, progress, outbox, rules);
            fields::settle(deck, outbox, rules);
            wiring::burn_wires(deck, outbox, rules);
            for me in deck.standing_players() {
                duel::end_if_alone(me, deck, &mut progress.stats, outbox, rules);
            }
            crew::spread_news(deck, &mut progress.alert, &mut progress.stats, outbox, rules);
        }
    }
}

fn can_set_off_a_perk(what: Happening) -> bool {
    use Happening::*;
    matches!(
        what,
        Hit { .. }
            | Destroyed { .. }
            | TookHost { .. }
            | LeftHost { .. }
            | SwappedHost { .. }
            | LinkOpened { .. }
            | Overpowered { .. }
            | DuelEnded { .. }
            | GaveChase { .. }
            | Reinforced
            | Tripped { .. }
            | Charged { .. }
    )
}

/// Players answer in their order, and each one's routines in theirs. Returns whether any took effect.
fn answer(
    event: Event,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) -> bool {
    let mut has_acted = false;
    for player in deck.standing_players() {
        let ready: Vec<_> = deck.things.get::<Pilot>(player.id).firmware.ready(rules).collect();
        work::count(Task::Scan, ready.len());
        for (routine, perk) in ready {
            // An earlier routine may have moved the player into another body.
            let me = deck.things.droid_figure(player.id);
            if (Reaction { me, deck, progress, outbox, rules }).apply(perk, event).is_some() {
                let me = deck.things.droid_figure(player.id);
                deck.things.get_mut::<Pilot>(me.id).firmware.take_effect(
                    me,
                    routine,
                    &mut outbox.events,
                    rules,
                );
                has_acted = true;
            }
        }
    }
    has_acted
}

/// Lets a reaction give up, with `?`, unless something holds.
fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Reaction<'_> {
    /// `None` if the perk has nothing to do about the event.
    fn apply(&mut self, perk: &Perk, event: Event) -> Option<()> {
        match *perk {
            Perk::HostExplodes { blast } => self.blow_up_the_host(event, blast),
            Perk::HostFollows => self.enlist_the_old_host(event),
            Perk::CoreKeepsAction => self.remember_the_action(event),
            Perk::KeepsDoorClass => self.remember_the_class(event),
            Perk::ThrownIntoAlly { range_cm } => self.land_in_an_ally(event, range_cm.tiles()),
            Perk::NewHostUnseen => self.shake_off_the_crew(event),
            Perk::SeniorHostLowersAlert { least_class } => self.stand_the_alert_down(event, least_class),
            Perk::NewHostHacksTerminals { range_cm } => self.take_the_terminals(event, range_cm.tiles()),
            Perk::ChargeMends { kj_per_point } => self.mend_with_charge(event, kj_per_point),

            Perk::ShotsInterrupt { stun_ms } => self.interrupt(event, stun_ms.ticks()),
            Perk::ShotsShockPools => self.shock_the_pool(event),
            Perk::ShotsIgnite => self.light_the_fuel(event),
            Perk::VictimsExplode { blast } => self.blow_up_the_victim(event, blast),
            Perk::StationVictimsRise { range_cm, chassis_pct } => {
                self.raise_the_victim(event, range_cm.tiles(), chassis_pct)
            }
            Perk::KillsLeaveNoTrace => self.hide_the_kill(event),
            Perk::KillsReadyAction => self.ready_the_action(event),

            Perk::WoundSpills { ref spill, chassis_pct } => self.flee_in_a_cloud(event, spill, chassis_pct),
            Perk::WinStuns { radius_cm, stun_ms } => {
                self.stun_the_onlookers(event, radius_cm.tiles(), stun_ms.ticks())
            }
            Perk::ChaserDenounced { range_cm, for_ms } => {
                self.denounce_the_chaser(event, range_cm.tiles(), for_ms.ticks())
            }
            Perk::ReinforcementJoins => self.turn_the_reinforcement(event),

            Perk::ChainCarriesOver => self.carry_the_chain(event),
            Perk::FlawlessWinWakesCards => self.wake_the_cards(event),
            Perk::FieldsInfect { points } => self.infect_through_the_field(event, points),

            // Hooks apply these four, and they are only told of here.
            Perk::UnawareLoseTheirRule => self.note_a_muted_rule(event),
            Perk::HacksTheStunned { .. } => self.note_a_far_hack(event),
            Perk::DamagedFall { .. } => self.note_a_pried_droid(event),
            Perk::SensorsChangeSides => self.note_a_turned_camera(event),
            _ => None,
        }
    }

    /// The newest wreck of this kind near `at`.
    fn fresh_wreck(&self, kind: DroidKind, at: Vec2) -> Option<Figure> {
        let wrecks = self.deck.space.furniture.within(WRECK_RANGE, at);
        wrecks.filter(|thing| thing.kind == Kind::Wreck(Some(kind))).last()
    }

    /// It starts no fire, which would burn the player that it spares.
    fn burst(&mut self, source: Figure, blast: Blast) {
        let blame = Blame::on_player(self.me);
        combat::burst(source, blast, blame, &self.deck.space, self.outbox, self.rules);
        self.spare_the_players();
    }

    fn spare_the_players(&mut self) {
        let strikes = &mut self.outbox.queues.ordered_strikes;
        strikes.retain(|strike| !matches!(strike.victim, Victim::Thing(id) if id.is_player()));
    }
}
