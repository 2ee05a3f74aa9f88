//! What the cards of an open duel do beyond it.

use crate::rules::{CardDeed, CardKind, Rules, SideEffect};
use crate::sim::alert::Alert;
use crate::sim::fields::{self, Spillage};
use crate::sim::{Blame, Events, Figure, Happening, Id, LiveDeck, Pilot, Rig};

/// A clause of a card that has just been played against `opponent`.
#[derive(Clone, Copy)]
pub struct Outreach {
    pub card: CardKind,
    pub clause: u8,
    pub opponent: Id,
}

pub(super) fn reach_out(
    me: Figure,
    Outreach { card, clause, opponent }: Outreach,
    deck: &mut LiveDeck,
    alert: &mut Alert,
    events: &mut Events,
    rules: &Rules,
) {
    let CardDeed::Outside(effect) = &rules[card].does[usize::from(clause)].then else { return };
    let Some(droid) = deck.space.crowd.get(opponent) else { return };
    events.push(me, Happening::ReachedOut { card, clause });
    match *effect {
        SideEffect::Wake => {
            let Pilot { fatigue, cards, .. } = deck.things.get_mut(me.id);
            fatigue.wake(cards);
        }
        SideEffect::Douse { radius_cm } => deck.space.terrain.kill_lamps(me.pos, radius_cm.tiles()),
        SideEffect::Jam(time) => {
            let rig: &mut Rig = deck.things.get_mut(opponent);
            rig.reload_ticks = rig.reload_ticks.max(time.ticks());
            rig.exertion.recharge_ticks = rig.exertion.recharge_ticks.max(time.ticks());
        }
        SideEffect::Arc { range_cm, stun_ms } => {
            let others = deck.space.crowd.all().iter().filter(|other| {
                other.id != opponent
                    && other.pos.is_within(range_cm.tiles(), droid.pos)
                    && deck.things.is_crew(other.id)
            });
            if let Some(&next) = others.min_by_key(|other| ((other.pos - droid.pos).length(), other.id)) {
                let rig: &mut Rig = deck.things.get_mut(next.id);
                rig.stun_ticks = rig.stun_ticks.max(stun_ms.ticks());
                events.push(next, Happening::Stunned);
            }
        }
        SideEffect::Siphon { kj } => {
            let kj = deck.things.get_mut::<Rig>(me.id).recharge(kj, rules);
            if kj > 0 {
                events.push(me, Happening::Charged { kj });
            }
        }
        SideEffect::Repair { points } => deck.things.get_mut::<Rig>(me.id).mend(points, rules),
        SideEffect::LowerAlert { points } => alert.lower(points),
        SideEffect::Spill(ref spill) => {
            let spillage = Spillage::new(spill, me.pos.cell(), Blame::on_player(me), rules);
            fields::spill(spillage, &mut deck.space, events, rules);
        }
    }
}
