//! Work that takes time: forcing, picking, clearing, downloading and riding. Moving or firing breaks it off.

use serde::{Deserialize, Serialize};

use super::cargo::{self, Contents};
use super::crew::{News, Noise};
use super::fixtures::{self, Fixture};
use super::reach::Reach;
use super::{
    AlertCause, Events, Figure, Firmware, Happening, Id, Input, Item, LiveDeck, Opener, Outbox, Pilot,
    Progress, Queues, Rig, Usable, firmware, voyage, wiring,
};
use crate::rules::{FixtureRole, Rules, Skill, TICKS_PER_SECOND};

/// Work that goes on for as long as the player keeps still.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Chore {
    pub kind: ChoreKind,
    pub target: Usable,
    pub ticks_done: u16,
    pub ticks: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChoreKind {
    Force,
    Clear,
    Pick,
    Download,
    Ride,
    /// Quieter than forcing, and it raises no alert.
    Cut,
    /// Cutting a wire.
    Snip,
    /// Taking a terminal that has wires.
    Hack,
}

impl Chore {
    /// Whether it blows the player's cover.
    pub fn is_suspicious(self) -> bool {
        !matches!(self.kind, ChoreKind::Clear | ChoreKind::Ride)
    }

    /// What this player would begin. `classes_short` is how far a class door is above their body.
    pub(super) fn planned(
        kind: ChoreKind,
        target: Usable,
        classes_short: u8,
        firmware: &Firmware,
        rules: &Rules,
    ) -> Self {
        let kind =
            if kind == ChoreKind::Force && firmware.forces_quietly(rules) { ChoreKind::Cut } else { kind };
        let tuning = &rules.tuning.chores;
        let ticks = match kind {
            ChoreKind::Force | ChoreKind::Cut => match (target, &rules.tuning.ladder) {
                (Usable::ClassDoor(_), Some(ladder)) => {
                    ladder.force_ms_per_class.ticks() * u16::from(classes_short)
                }
                _ => tuning.force_ms.ticks(),
            },
            ChoreKind::Clear => tuning.clear_ms.ticks(),
            ChoreKind::Pick => tuning.pin_ms.ticks(),
            ChoreKind::Download => tuning.download_ms.ticks(),
            ChoreKind::Ride => tuning.ride_ms.ticks(),
            ChoreKind::Snip => tuning.snip_ms.ticks(),
            ChoreKind::Hack => tuning.hack_ms.ticks(),
        };
        Self::lasting(ticks, kind, target, firmware, rules)
    }

    /// Tinkering shortens the `ticks`.
    pub(super) fn lasting(
        ticks: u16,
        kind: ChoreKind,
        target: Usable,
        firmware: &Firmware,
        rules: &Rules,
    ) -> Self {
        let pace_pct = if kind == ChoreKind::Ride { 100 } else { firmware.tinkered(100, rules) };
        let ticks = (u32::from(ticks) * 100 / u32::from(pace_pct)) as u16;
        Self { kind, target, ticks_done: 0, ticks }
    }
}

pub(super) fn begin(me: Figure, kind: ChoreKind, target: Usable, deck: &mut LiveDeck, rules: &Rules) {
    let door_class = target.barred_door().map_or(0, |door| deck.space.terrain.square(door).class);
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    let classes_short = door_class.saturating_sub(rig.door_class());
    pilot.chore = Some(Chore::planned(kind, target, classes_short, &pilot.firmware, rules));
}

pub(super) fn work(
    inputs: &[Input],
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    for me in deck.standing_players() {
        let pilot: &mut Pilot = deck.things.get_mut(me.id);
        let Some(mut chore) = pilot.chore.take() else { continue };
        let Input { forward, strafe, fire, .. } = inputs[me.id.0 as usize];
        let has_stirred =
            chore.ticks_done > 0 && (forward.steps() != 0 || strafe.steps() != 0 || fire.is_some());
        if has_stirred || pilot.duel.is_some() || deck.things.get::<Rig>(me.id).stun_ticks > 0 {
            outbox.events.push(me, Happening::ChoreBroken);
            continue;
        }
        if u32::from(chore.ticks_done).is_multiple_of(TICKS_PER_SECOND) {
            outbox
                .events
                .push(me, Happening::AtChore { kind: chore.kind, has_just_begun: chore.ticks_done == 0 });
            if chore.kind == ChoreKind::Force {
                clang(me, &mut outbox.queues, rules);
            }
        }
        // At its end the alarm would cost nothing, since the objective behind the door starts the escape anyway.
        if let Chore { kind: ChoreKind::Force, target: Usable::ClassDoor(door), ticks_done: 0, .. } = chore {
            outbox.queues.news.push(me.id, News::Alarm { place: me.pos, intruder: me.id });
            outbox.events.push(deck.space.structure(door), Happening::RaisedAlarm);
        }
        chore.ticks_done += 1;
        if chore.ticks_done < chore.ticks {
            deck.things.get_mut::<Pilot>(me.id).chore = Some(chore);
        } else if Reach::of(me, deck, rules).usables().contains(&chore.target) {
            finish(me, chore, deck, progress, outbox, rules);
        } else {
            outbox.events.push(me, Happening::ChoreBroken);
        }
    }
}

fn finish(
    me: Figure,
    chore: Chore,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    match chore.target {
        // Riding practises no skill.
        Usable::Way(id) => {
            return voyage::ride(me, id, deck, &mut progress.voyage, &mut outbox.events, rules);
        }
        Usable::Jammed(id) => try_a_pin(me, id, deck, outbox, rules),
        Usable::Barrier(id) => clear_barrier(id, deck, &mut outbox.events, rules),
        Usable::Wire(id) => wiring::cut_by_hand(me, id, deck, outbox, rules),
        Usable::Terminal(id) => wiring::hack_terminal(id, deck, &mut outbox.events),
        Usable::Archive(id) => fixtures::spend(id, deck),
        door if chore.kind == ChoreKind::Cut => fixtures::unlock(me, door, Opener::Torch, deck, outbox),
        lock => {
            fixtures::unlock(me, lock, Opener::Force, deck, outbox);
            progress.stats.locks_forced += 1;
            progress.alert.raise(rules.tuning.chores.force_alert, AlertCause::ForcedLock, rules);
        }
    }
    firmware::practise(me, Skill::Tinkering, &mut deck.things, &mut outbox.events, rules);
}

fn try_a_pin(me: Figure, id: Id, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let odds_pct = deck.things.get::<Pilot>(me.id).firmware.tinkered(rules.tuning.chores.pin_pct.0, rules);
    if !deck.streams.luck.chance(odds_pct) {
        clang(me, &mut outbox.queues, rules);
        return outbox.events.push(me, Happening::PinSlipped);
    }
    let pins = &mut deck.things.get_mut::<Fixture>(id).pins;
    *pins -= 1;
    match *pins {
        0 => fixtures::unlock(me, Usable::LockedStore(id), Opener::Pick, deck, outbox),
        pins_left => outbox.events.push(me, Happening::PinSet { pins_left }),
    }
}

/// A barricade that is taken down gives its scrap back.
fn clear_barrier(id: Id, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let barrier = deck.space.furniture.get(id).expect("it is in reach");
    let Contents(mut items) = std::mem::take(deck.things.get_mut(id));
    if barrier.role(rules) == Some(FixtureRole::Barricade) {
        items.push(Item::Scrap);
    }
    deck.remove(id);
    deck.space.terrain.clear(barrier.pos.cell());
    events.push(barrier, Happening::Cleared);
    cargo::leave_heap(barrier.pos, items, deck, rules);
}

fn clang(me: Figure, queues: &mut Queues, rules: &Rules) {
    let (range, threat) = (rules.tuning.sounds.force.range_cm.tiles(), rules.tuning.chores.force_threat);
    queues
        .news
        .push(me.id, News::Noise(Noise { at: me.pos, intruder: me.id, range, threat, is_gunfire: false }));
}
