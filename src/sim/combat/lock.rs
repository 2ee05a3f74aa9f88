//! A player locks on to a target, and keeps firing at it.

use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::sim::{Events, Figure, Happening, Id, LiveDeck, LockEnd, Pilot, Refusal, Rig, Space};

/// An attack that goes on by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lock {
    pub target: Id,
    pub unseen_ticks: u16,
}

impl Lock {
    /// Keeps it up to date for one tick, and says if it has ended.
    pub fn follow(&mut self, me: &Figure, rig: &Rig, space: &Space, rules: &Rules) -> Option<LockEnd> {
        let Some(target) = space.figure(self.target) else { return Some(LockEnd::Destroyed) };
        if rig.output.weapon.is_none() {
            return Some(LockEnd::Unarmed);
        }
        let is_seen = space.sighting(&target, me.pos, &rig.output.senses, rules).is_some();
        self.unseen_ticks = if is_seen { 0 } else { self.unseen_ticks + 1 };
        (self.unseen_ticks >= rules.tuning.player.lock_lost_ms.ticks()).then_some(LockEnd::Lost)
    }
}

/// What a lock on `id` would hold: nothing, if it is the player's phantom.
pub fn lock_target(me: Figure, id: Id, deck: &LiveDeck, rules: &Rules) -> Result<Option<Figure>, Refusal> {
    let (rig, pilot) = (deck.things.get::<Rig>(me.id), deck.things.get::<Pilot>(me.id));
    if rig.output.weapon.is_none() {
        return Err(Refusal::NoWeapon);
    }
    if pilot.coherence.phantom.is_some_and(|phantom| phantom.id == id) {
        return Ok(None);
    }
    let target = deck.space.figure(id).ok_or(Refusal::NoTarget)?;
    let is_seen = deck.space.sighting(&target, me.pos, &rig.output.senses, rules).is_some();
    if id.is_player() || !target.kind.can_be_hurt(rules) || !is_seen {
        return Err(Refusal::NoTarget);
    }
    Ok(Some(target))
}

pub fn lock_on(
    me: Figure,
    id: Id,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let target = lock_target(me, id, deck, rules)?;
    let pilot: &mut Pilot = deck.things.get_mut(me.id);
    let Some(target) = target else {
        pilot.coherence.phantom = None;
        events.push(me, Happening::PhantomFaded);
        return Ok(());
    };
    pilot.lock = Some(Lock { target: id, unseen_ticks: 0 });
    events.push(me, Happening::Locked { target: target.kind });
    Ok(())
}

pub fn cancel_lock(me: Figure, pilot: &mut Pilot, events: &mut Events) -> Result<(), Refusal> {
    pilot.lock.take().ok_or(Refusal::NoTarget)?;
    events.push(me, Happening::LockEnded(LockEnd::Cancelled));
    Ok(())
}
