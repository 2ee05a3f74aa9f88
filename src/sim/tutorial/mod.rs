//! The tutorial moves its ★ on from stop to stop, and keeps its players in Charge.

mod start;

pub use self::start::{deck, voyage};
use super::cargo::Contents;
use super::crew::{self, Mind};
use super::voyage::Voyage;
use super::{
    Event, Events, Figure, Giveaway, Happening, Input, Kind, LiveDeck, Pilot, Progress, Refusal, Rig, Side,
    Sink, WorldPart,
};
use crate::deck::Tile;
use crate::math::Cell;
use crate::rules::{Exercise, Rules, Stop};

pub(super) fn top_up_charge(deck: &mut LiveDeck, progress: &Progress, rules: &Rules) {
    if !progress.is_tutorial() {
        return;
    }
    for me in deck.standing_players() {
        let rig: &mut Rig = deck.things.get_mut(me.id);
        let short_kj = u32::from(rules.tutorial.least_charge_kj).saturating_sub(rig.charge_kj());
        if short_kj > 0 {
            rig.recharge(short_kj as u16, rules);
        }
    }
}

pub(super) fn follow_course(
    inputs: &[Input],
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    events: &mut Events,
    rules: &Rules,
) {
    let Some(voyage) = voyage else { return };
    while let Some(stop) = voyage.status.stop(rules)
        && is_over(stop, inputs, deck, voyage, events, rules)
    {
        voyage.status.stop_number = voyage.status.stop_number.map(|number| number + 1);
    }
    // The guard of a Dodge attacks whatever body the player is in.
    if let Some(stop) = voyage.status.stop(rules).filter(|stop| stop.exercise == Exercise::Dodge)
        && let Some(guard) = guard_of(stop, deck)
        && let Some(me) = deck.standing_players().next()
        && !deck.things.get::<Mind>(guard.id).is_hunting()
    {
        crew::rouse(guard, me.id, Giveaway::Alarm, deck, events, rules);
    }
}

/// There is no station to warp to, so using the pad ends the course.
pub(super) fn finish(voyage: &mut Option<Voyage>, rules: &Rules) -> Result<(), Refusal> {
    let voyage = voyage.as_mut().filter(|voyage| voyage.status.is_met).ok_or(Refusal::ObjectiveOpen)?;
    voyage.status.stop_number = Some(rules.tutorial.stops.len() as u8);
    Ok(())
}

/// The droid that a Hack or a Climb is after: one of the crew or a host that was left, and failing those a recruit.
pub(super) fn next_host(stop: &Stop, deck: &LiveDeck, rules: &Rules) -> Option<Figure> {
    let kind = Kind::Droid(rules.droid_named(rules.tutorial.host_of(stop)?)?);
    let hosts = deck.space.crowd.all().iter().filter(|droid| droid.kind == kind);
    let hosts =
        hosts.filter_map(|&droid| Some((droid, deck.things.find::<Mind>(droid.id)?.loyalty.is_recruit())));
    hosts.min_by_key(|&(droid, is_recruit)| (is_recruit, droid.id)).map(|(droid, _)| droid)
}

fn is_over(
    stop: &Stop,
    inputs: &[Input],
    deck: &LiveDeck,
    voyage: &Voyage,
    events: &Events,
    rules: &Rules,
) -> bool {
    let (LiveDeck { things, space, .. }, cell) = (deck, stop.at.cell());
    let guard = guard_of(stop, deck);
    let is_guard_gone = stop.guard.is_some() && guard.is_none();
    let players = || space.crowd.players();
    let has_arrived = players().any(|player| player.pos.is_within(stop.within_cm.tiles(), cell.centre()));
    let is_anyone_hosted = || players().any(|player| things.get::<Pilot>(player.id).core.is_some());
    let is_done = match stop.exercise {
        Exercise::Drain => return voyage.status.is_met,
        Exercise::Warp => return false,
        Exercise::Flee => has_arrived,
        // With the countdown running, there is no time for the earlier exercises.
        _ if voyage.status.is_met => true,
        Exercise::Walk | Exercise::Hide | Exercise::Creep | Exercise::Pass => has_arrived,
        Exercise::Go | Exercise::Skirt | Exercise::Knock | Exercise::Enter => has_arrived,
        Exercise::Wear => has_arrived || !is_anyone_hosted(),
        Exercise::Act => {
            let has_acted = |event: &Event| matches!(event.what, Happening::Acted { side: Side::Player, .. });
            events.all.iter().any(has_acted) || !is_anyone_hosted()
        }
        Exercise::Climb => next_host(stop, deck, rules)
            .is_none_or(|host| players().any(|player| player.kind.class(rules) >= host.kind.class(rules))),
        Exercise::Dodge => events.all.iter().any(|event| {
            guard.is_some_and(|guard| guard.id == event.subject)
                && matches!(event.what, Happening::Fired { .. } | Happening::Acted { .. })
        }),
        Exercise::Shock if players().all(|player| things.get::<Rig>(player.id).output.weapon.is_none()) => {
            true
        }
        Exercise::Shock => !space
            .furniture
            .all()
            .iter()
            .any(|thing| thing.pos == cell.centre() && matches!(thing.kind, Kind::Fixture(_))),
        Exercise::Wait => players().any(|player| inputs[player.id.0 as usize] == Input::default()),
        Exercise::Shoot => space.terrain.square(cell).obstacle.is_none(),
        Exercise::Show => guard.is_some_and(|guard| {
            things
                .get::<Mind>(guard.id)
                .threats
                .iter()
                .any(|threat| threat.points() >= rules.tutorial.shown_threat)
        }),
        Exercise::Hack => is_anyone_hosted() || next_host(stop, deck, rules).is_none(),
        Exercise::Fetch => items_at(cell, deck) == 0,
        Exercise::Unlock => space.terrain.square(cell).tile != Tile::LockedDoor,
        Exercise::Loot => items_at(cell, deck) < rules.tutorial.treasure.len(),
        Exercise::Fit => {
            let mut fitted = players().flat_map(|player| &things.get::<Rig>(player.id).modules);
            has_arrived || fitted.any(|module| rules.tutorial.treasure.contains(&rules[module.kind].id))
        }
    };
    is_done || is_guard_gone || players().any(|player| is_in_a_later_room(player, voyage))
}

fn is_in_a_later_room(player: &Figure, voyage: &Voyage) -> bool {
    let first_stop_here = voyage.first_stops.as_ref().and_then(|stops| stops.get(player.pos.cell()));
    first_stop_here > voyage.status.stop_number
}

/// The droid that started at the stop's `guard`, while it still serves the station.
fn guard_of(stop: &Stop, deck: &LiveDeck) -> Option<Figure> {
    let post = stop.guard?.cell();
    let is_the_guard = |mind: &Mind| mind.post == post && mind.loyalty.is_crew();
    deck.space.crowd.all().iter().copied().find(|droid| deck.things.find(droid.id).is_some_and(is_the_guard))
}

fn items_at(cell: Cell, deck: &LiveDeck) -> usize {
    let stores = deck.space.furniture.all().iter().filter(|thing| thing.pos == cell.centre());
    stores.filter_map(|store| deck.things.find::<Contents>(store.id)).map(|contents| contents.0.len()).sum()
}

pub(super) fn project(voyage: &Voyage, sink: &mut impl Sink) {
    if let Some(number) = voyage.status.stop_number {
        sink.put("stop", number).file(WorldPart::Things, "tutorial", 0);
    }
}
