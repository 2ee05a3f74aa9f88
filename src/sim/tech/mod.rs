//! Tech modules, which are paid for in Charge. One that would do nothing costs nothing.

#[cfg(test)]
mod tests;

use super::combat::Strike;
use super::crew::{self, Loyalty, Mind};
use super::space::{Through, Victim};
use super::voyage::{self, Voyage};
use super::{Blame, Figure, Giveaway, Happening, LiveDeck, Outbox, Queues, Refusal, Rig, escape, senses};
use crate::math::Fx;
use crate::rules::{ModuleKind, Rules, Tech};

/// The module that would fire, with its effect and its cost.
pub(super) fn ready(
    me: Figure,
    deck: &LiveDeck,
    voyage: &Option<Voyage>,
    rules: &Rules,
) -> Result<(ModuleKind, Tech, u16), Refusal> {
    let rig: &Rig = deck.things.get(me.id);
    let (module, effect, cost_kj) = rig.tech(rules).ok_or(Refusal::NoTech)?;
    match effect {
        _ if rig.charge_kj() < u32::from(cost_kj) => Err(Refusal::NeedsCharge),
        Tech::Survey if !rig.keeps_a_map(rules) => Err(Refusal::NeedsMapper),
        Tech::SmartBomb { radius_cm, .. }
            if hostiles_in_sight(me, radius_cm.tiles(), deck).next().is_none() =>
        {
            Err(Refusal::NoTarget)
        }
        Tech::Recall => escape::recall_site(me, deck, voyage, rules).map(|_| (module, effect, cost_kj)),
        _ => Ok((module, effect, cost_kj)),
    }
}

pub(super) fn fire(
    me: Figure,
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (module, effect, cost_kj) = ready(me, deck, voyage, rules)?;
    let events = &mut outbox.events;
    let attack_radius = match effect {
        Tech::Survey => {
            senses::map_the_deck(me.id, deck);
            None
        }
        Tech::Recall => {
            voyage::recall(me, escape::recall_site(me, deck, voyage, rules)?, deck, voyage, events);
            None
        }
        Tech::SmartBomb { attack, radius_cm } => {
            strike_hostiles_in_sight(me, module, attack, radius_cm.tiles(), deck, &mut outbox.queues);
            Some(radius_cm.tiles())
        }
        Tech::Freeze { radius_cm, stun_ms } => {
            crew::stun_within(radius_cm.tiles(), me.pos, stun_ms.ticks(), deck, events);
            Some(radius_cm.tiles())
        }
    };
    let rig: &mut Rig = deck.things.get_mut(me.id);
    rig.pay(cost_kj, rules);
    if let Some(radius) = attack_radius {
        rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
        events.push(me, Happening::Spread { radius });
    }
    events.push(me, Happening::TechFired { module });
    Ok(())
}

fn hostiles_in_sight(me: Figure, radius: Fx, deck: &LiveDeck) -> impl Iterator<Item = &Figure> {
    deck.space.crowd.all().iter().filter(move |droid| {
        let is_hostile =
            deck.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty == Loyalty::Hostile);
        is_hostile && deck.space.shows(droid, me.pos, radius, Through::Air)
    })
}

fn strike_hostiles_in_sight(
    me: Figure,
    module: ModuleKind,
    attack: u16,
    radius: Fx,
    deck: &LiveDeck,
    queues: &mut Queues,
) {
    for droid in hostiles_in_sight(me, radius, deck) {
        let (victim, towards) = (Victim::Thing(droid.id), (me.pos - droid.pos).angle());
        queues.ordered_strikes.push_back(Strike {
            victim,
            attack,
            stun_ticks: 0,
            blame: Blame { weapon: Some(module), ..Blame::on_player(me) },
            towards,
        });
    }
}
