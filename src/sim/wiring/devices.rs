//! A device winds up where all can see it, does its work, and rests.

use serde::{Deserialize, Serialize};

use crate::deck::Tile;
use crate::math::{Cell, Fx, Ray, Vec2, ratio};
use crate::rules::{Device, DeviceWork, Rules};
use crate::sim::combat::Strike;
use crate::sim::crew::{News, Noise};
use crate::sim::fields::{self, Spillage};
use crate::sim::space::{Through, Victim};
use crate::sim::{
    Blame, Events, Figure, Footprint, Happening, Id, Kind, LiveDeck, Opener, Outbox, Refusal, Side, Space,
};

const SHOT_HALF_WIDTH: Fx = ratio(1, 10);
/// The footprint of a device that does nothing to the floor round it.
const OWN_SPOT: Fx = ratio(1, 2);

/// What a device is in the middle of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Run {
    /// What it is winding up over; `None` while it rests.
    pub footprint: Option<Footprint>,
    pub ticks_left: u16,
    /// The player who set it off from a terminal, or else whoever tripped it.
    set_off_by: Id,
    is_by_hand: bool,
}

pub fn device_of(kind: Kind, rules: &Rules) -> Option<&Device> {
    if let Kind::Fixture(kind) = kind { rules[kind].device.as_ref() } else { None }
}

/// Whether it can hurt whoever is under it.
pub fn is_dangerous(work: &DeviceWork, rules: &Rules) -> bool {
    match work {
        DeviceWork::Shoot { .. } | DeviceWork::Crush { .. } | DeviceWork::Arc => true,
        DeviceWork::Pour(spill) => {
            let field = &rules[rules.field(&spill.field)];
            field.attack > 0 || field.drags.is_some()
        }
        DeviceWork::Gate | DeviceWork::Wail { .. } => false,
    }
}

fn doors_beside(device: Figure, tile: Tile, space: &Space) -> impl Iterator<Item = Cell> {
    device.pos.cell().ring().into_iter().filter(move |&cell| space.terrain.square(cell).tile == tile)
}

/// `None` if it shoots, and none of `targets` is in its line.
fn aim(device: Figure, spec: &Device, targets: &[Figure], space: &Space) -> Option<Footprint> {
    let disc = |radius| Some(Footprint::Disc { centre: device.pos, radius });
    match &spec.work {
        DeviceWork::Shoot { range_cm, .. } => {
            let in_line = targets.iter().filter(|target| {
                device.pos.is_within(range_cm.tiles(), target.pos)
                    && space.terrain.has_line(device.pos, target.pos, Through::Air)
            });
            let target = in_line.min_by_key(|target| (target.pos - device.pos).length_squared())?;
            let direction = Vec2::unit((target.pos - device.pos).angle());
            let ray = Ray { origin: device.pos, direction, length: range_cm.tiles() };
            let to = ray.at(space.terrain.clear_length(&ray, Through::Air));
            Some(Footprint::Lane { from: device.pos, to, half_width: SHOT_HALF_WIDTH })
        }
        DeviceWork::Pour(spill) => disc(Fx::from_num(spill.reach) + OWN_SPOT),
        DeviceWork::Crush { radius_cm, .. } => disc(radius_cm.tiles()),
        DeviceWork::Gate | DeviceWork::Wail { .. } | DeviceWork::Arc => disc(OWN_SPOT),
    }
}

/// `None` if it has nothing to do about `tripper`.
pub fn answer_to_a_sensor(device: Figure, tripper: Figure, deck: &LiveDeck, rules: &Rules) -> Option<Run> {
    let spec = device_of(device.kind, rules)?;
    let is_idle = match spec.work {
        DeviceWork::Gate => doors_beside(device, Tile::Door, &deck.space).next().is_none(),
        DeviceWork::Wail { .. } => deck.things.is_crew(tripper.id),
        _ => false,
    };
    let footprint = aim(device, spec, &[tripper], &deck.space).filter(|_| !is_idle)?;
    let ticks_left = spec.wind_up_ms.ticks();
    Some(Run { footprint: Some(footprint), ticks_left, set_off_by: tripper.id, is_by_hand: false })
}

/// What the device would begin, if this player set it off from a terminal's menu.
pub fn check_actuation(me: Figure, id: Id, deck: &LiveDeck, rules: &Rules) -> Result<(Figure, Run), Refusal> {
    let (wiring, space) = (&deck.state.wiring, &deck.space);
    let device = space.furniture.get(id).filter(|_| wiring.is_taken(id, space)).ok_or(Refusal::NotWired)?;
    let spec = device_of(device.kind, rules).expect("a wire ends at a device");
    if wiring.runs.contains_key(&id) {
        return Err(Refusal::Recharging);
    }
    let crew =
        Vec::from_iter(space.crowd.all().iter().copied().filter(|droid| deck.things.is_crew(droid.id)));
    let footprint = Some(aim(device, spec, &crew, space).ok_or(Refusal::NoTarget)?);
    Ok((device, Run { footprint, ticks_left: spec.wind_up_ms.ticks(), set_off_by: me.id, is_by_hand: true }))
}

pub fn actuate(
    me: Figure,
    id: Id,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (device, run) = check_actuation(me, id, deck, rules)?;
    start(device, run, deck, events);
    Ok(())
}

pub fn start(device: Figure, run: Run, deck: &mut LiveDeck, events: &mut Events) {
    deck.state.wiring.runs.insert(device.id, run);
    events.push(device, Happening::WoundUp { weapon: None, ticks: run.ticks_left });
}

pub(super) fn advance(deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    // The list is taken out so that the deck can change while it is gone through.
    let mut runs = std::mem::take(&mut deck.state.wiring.runs);
    runs.retain(|&id, run| {
        let Some(device) = deck.space.furniture.get(id) else { return false };
        run.ticks_left -= 1;
        if run.ticks_left == 0
            && let Some(footprint) = run.footprint.take()
        {
            let spec = device_of(device.kind, rules).expect("only a device runs");
            work(device, spec, footprint, run, deck, outbox, rules);
            run.ticks_left = spec.rest_ms.ticks();
        }
        run.ticks_left > 0
    });
    deck.state.wiring.runs = runs;
}

fn work(
    device: Figure,
    spec: &Device,
    footprint: Footprint,
    run: &Run,
    deck: &mut LiveDeck,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let (station, by) = (Blame::on_the_station(device.kind), run.set_off_by);
    let blame =
        if run.is_by_hand { Blame { instigator: by, side: Side::Player, ..station } } else { station };
    outbox.events.push(device, Happening::Actuated { side: blame.side, footprint });
    let strike = |victim, at: Vec2, attack| Strike {
        victim,
        attack,
        stun_ticks: 0,
        blame,
        towards: (device.pos - at).angle(),
    };
    let space = &deck.space;
    match (&spec.work, footprint) {
        (&DeviceWork::Shoot { attack, .. }, Footprint::Lane { from, to, .. }) => {
            let line = Ray::between(from, to);
            let muzzle = line.at(device.radius + SHOT_HALF_WIDTH);
            if let Some((_, victim)) = space.first_hit(&Ray { origin: muzzle, ..line }, device.id, None) {
                outbox.queues.ordered_strikes.push_back(strike(victim, to, attack));
            }
        }
        (&DeviceWork::Shoot { attack, .. } | &DeviceWork::Crush { attack, .. }, _) => {
            for victim in space.droids_under(footprint, &device, Through::Air) {
                outbox.queues.ordered_strikes.push_back(strike(Victim::Thing(victim.id), victim.pos, attack));
            }
        }
        (DeviceWork::Pour(spill), _) => {
            outbox.queues.spills.push(device.id, Spillage::new(spill, device.pos.cell(), blame, rules))
        }
        (DeviceWork::Arc, _) => fields::conduct(device.pos.cell(), blame, None, deck, outbox, rules),
        (DeviceWork::Gate, _) => work_a_gate(device, run.is_by_hand, &mut deck.space, &mut outbox.events),
        (&DeviceWork::Wail { threat }, _) if run.is_by_hand => {
            let range = spec.sound.range_cm.tiles();
            let noise = Noise { at: device.pos, intruder: by, range, threat, is_gunfire: false };
            outbox.queues.news.push(device.id, News::Noise(noise));
        }
        (DeviceWork::Wail { .. }, _) => {
            // In a vacuum, nobody hears it.
            if let Some(intruder) = space.crowd.get(by)
                && !space.terrain.square(device.pos.cell()).fields.silences()
            {
                outbox.queues.news.push(device.id, News::Alarm { place: intruder.pos, intruder: by });
                outbox.events.push(device, Happening::RaisedAlarm);
            }
        }
    }
}

/// It does not shut on anyone.
fn work_a_gate(device: Figure, may_open: bool, space: &mut Space, events: &mut Events) {
    let shut = Vec::from_iter(doors_beside(device, Tile::LockedDoor, space).filter(|_| may_open));
    let open =
        Vec::from_iter(doors_beside(device, Tile::Door, space).filter(|&door| !space.crowd.occupies(door)));
    for &door in &shut {
        events.push(space.structure(door), Happening::Unlocked(Opener::Terminal));
        space.terrain.unlock(door);
    }
    for door in open.into_iter().filter(|_| shut.is_empty()) {
        space.terrain.weld(door);
        events.push(space.structure(door), Happening::Welded);
    }
}
