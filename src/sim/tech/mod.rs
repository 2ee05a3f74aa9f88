//! Tech modules, which are paid for in Charge. One that would do nothing costs nothing.

#[cfg(test)]
mod tests;

use super::combat::Strike;
use super::crew::{self, Loyalty, Mind};
use super::space::{Through, Victim};
use super::voyage::{self, Voyage};
use super::{Blame, Figure, Giveaway, Happening, LiveDeck, Outbox, Queues, Refusal, Rig, senses};
use crate::math::Fx;
use crate::rules::{ModuleKind, Rules, Sense, Tech};

pub(super) fn fire(
    me: Figure,
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (rig, events) = (deck.things.get::<Rig>(me.id), &mut outbox.events);
    let (module, effect, cost_kj) = rig.tech(rules).ok_or(Refusal::NoTech)?;
    if rig.charge_kj() < u32::from(cost_kj) {
        return Err(Refusal::NeedsCharge);
    }
    let attack_radius = match effect {
        Tech::Survey if !rig.output.senses.has(Sense::Mapper) => return Err(Refusal::NeedsMapper),
        Tech::Survey => {
            senses::map_the_deck(me.id, deck);
            None
        }
        Tech::Recall => {
            voyage::recall(me, deck, voyage, events);
            None
        }
        Tech::SmartBomb { attack, radius_cm } => {
            strike_hostiles_in_sight(me, module, attack, radius_cm.tiles(), deck, &mut outbox.queues)?;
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

fn strike_hostiles_in_sight(
    me: Figure,
    module: ModuleKind,
    attack: u16,
    radius: Fx,
    deck: &LiveDeck,
    queues: &mut Queues,
) -> Result<(), Refusal> {
    let mut result = Err(Refusal::NoTarget);
    for droid in deck.space.crowd.all() {
        let is_hostile =
            deck.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty == Loyalty::Hostile);
        if is_hostile && deck.space.shows(droid, me.pos, radius, Through::Air) {
            let (victim, towards) = (Victim::Thing(droid.id), (me.pos - droid.pos).angle());
            queues.ordered_strikes.push_back(Strike {
                victim,
                attack,
                stun_ticks: 0,
                blame: Blame { weapon: Some(module), ..Blame::on_player(me) },
                towards,
            });
            result = Ok(());
        }
    }
    result
}
