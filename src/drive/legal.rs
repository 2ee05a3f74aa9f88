//! The commands that would be obeyed now. The view says which there are to try, and the simulation which would do.

use crate::rules::{DeviceWork, Effect, Tech};
use crate::sim::{
    Activity, Allegiance, Bearing, Command, Contact, Hand, Kind, Remote, Sim, Usable, View, duel_deck,
};
use crate::story::DeviceReach;

/// One that takes a bearing is given for straight ahead, and an action for each droid in sight too. Those on things come in the order of `contacts`.
pub fn legal(sim: &Sim, view: &View, contacts: &[&Contact]) -> Vec<Command> {
    let mut commands = candidates(view, contacts);
    commands.retain(|&command| sim.would_obey(view.id, command));
    commands
}

fn slots(count: usize) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).take(count)
}

fn candidates(view: &View, contacts: &[&Contact]) -> Vec<Command> {
    use Command::*;
    let (rules, ahead) = (&view.rules, Bearing::new(0));
    if let Some(duel) = &view.duel {
        let cards = (0..=rules.tuning.hacking.hand).map(Play).chain(slots(duel.offer.len() + 1).map(Pick));
        return cards.chain([Disconnect, MoveIn, Recruit, Ping(ahead)]).collect();
    }
    let mut commands = vec![Use];
    for contact in contacts.iter().filter(|contact| contact.activity.is_some()) {
        commands.extend([Hack(contact.id), Order(contact.id)]);
    }
    for &usable in &view.usables {
        if let Usable::Wire(id) = usable {
            commands.extend(view.wire(id).map(|_| Operate(id)));
        }
        let Some(thing) = usable.thing().and_then(|id| view.contact(id)) else { continue };
        commands.push(Operate(thing.id));
        if let Usable::Store(store) = usable {
            commands.extend(slots(thing.contents.as_ref().map_or(0, Vec::len)).map(|slot| Take(store, slot)));
            commands.extend(slots(view.cargo.len()).map(|slot| Put(store, slot)));
        }
    }
    if let Some(offers) = view.warp_offers() {
        // With open duels the screen also offers no card.
        let choices = offers.cards.len() + usize::from(rules.open_duels().is_some());
        for station in slots(offers.stations.len()) {
            commands.extend(slots(choices.max(1)).map(|card| Warp(station, card)));
        }
        for job in [Upgrade, RemoveCard] {
            commands.extend(slots(duel_deck(&view.cards, &view.fatigue, rules).len()).map(job));
        }
        commands.extend(slots(offers.stations.len()).map(Route));
        commands.extend(slots(view.deal_refusals.len()).map(Deal));
    }
    commands.extend(contacts.iter().map(|contact| Attack(contact.id)));
    if view.action().is_some() {
        commands.extend(action_bearings(view, contacts).into_iter().map(Act));
    }
    let devices = view.devices.iter().filter(|remote| !actuation_would_tell(remote, view));
    commands.extend(devices.map(|remote| Actuate(remote.id)));
    commands.extend([CancelAttack, NextWeapon, Leave]);
    if !tech_would_tell(view) {
        commands.push(Tech);
    }
    commands.extend(slots(view.cards.hand(Hand::Utility, rules).count()).map(|slot| Deploy(slot, ahead)));
    for on_cargo in [Equip, Merge, Scrap, Drop] {
        commands.extend(slots(view.cargo.len()).map(on_cargo));
    }
    for on_module in [Switch, Unequip] {
        commands.extend(slots(view.rig.modules.len()).map(on_module));
    }
    commands.push(Ping(ahead));
    commands
}

/// At each droid in sight, and straight ahead. An action that picks a droid out would tell of one in smoke ahead,
/// or tell a phantom apart.
pub(super) fn action_bearings(view: &View, contacts: &[&Contact]) -> Vec<Bearing> {
    let picks_a_droid = view.action().is_some_and(|action| {
        matches!(action.effect, Effect::Link | Effect::Denounce { .. } | Effect::Command | Effect::Swap)
    });
    if picks_a_droid && may_see_a_phantom(view) || action_would_tell(view) {
        return Vec::new();
    }
    let droids = contacts.iter().filter(|contact| contact.activity.is_some());
    let mut bearings: Vec<_> =
        droids.map(|droid| Bearing::nearest(view.body.bearing_of(droid.body.pos))).collect();
    if !picks_a_droid {
        bearings.push(Bearing::new(0));
    }
    bearings.sort_by_key(|bearing| bearing.steps());
    bearings.dedup();
    bearings
}

/// A report needs a guard, and a raising a wreck. To say that either would work with none in sight is to tell of one.
fn action_would_tell(view: &View) -> bool {
    let Some(action) = view.action() else { return false };
    let is_in_range =
        |contact: &&Contact| view.distance_to(contact.body.pos) <= action.range_cm.tiles() + contact.radius;
    let mut in_range = view.contacts.iter().filter(is_in_range);
    match action.effect {
        Effect::Report { .. } => may_see_a_phantom(view) || !in_range.any(is_a_free_guard),
        Effect::Raise { .. } => !in_range.any(|contact| matches!(contact.kind, Kind::Wreck(_))),
        _ => false,
    }
}

fn is_a_free_guard(contact: &Contact) -> bool {
    contact.allegiance == Some(Allegiance::Hostile)
        && !matches!(contact.activity, Some(Activity::Hunting | Activity::RaisingAlarm | Activity::Duelling))
}

fn may_see_a_phantom(view: &View) -> bool {
    view.coherence < view.rules.tuning.coherence.phantoms_below
}

/// A smart bomb fires only at a real hostile droid. To say that it would is to tell of one that the player does not
/// know for hostile, and to say that it would not is to tell a phantom apart.
pub(super) fn tech_would_tell(view: &View) -> bool {
    let Some((_, Tech::SmartBomb { radius_cm, .. }, _)) = view.rig.tech(&view.rules) else { return false };
    let is_target = |contact: &Contact| {
        contact.allegiance == Some(Allegiance::Hostile)
            && view.distance_to(contact.body.pos) <= radius_cm.tiles()
    };
    may_see_a_phantom(view) || !view.contacts.iter().any(is_target)
}

/// A turret fires only if one of the crew is in its line, so it tells of droids as a smart bomb does.
pub(super) fn actuation_would_tell(remote: &Remote, view: &View) -> bool {
    matches!(remote.device(&view.rules).work, DeviceWork::Shoot { .. })
        && (may_see_a_phantom(view) || DeviceReach::of(remote, view).crew(view).is_empty())
}
