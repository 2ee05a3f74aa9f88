//! The actions that strike nobody: they work on minds, on doors, or on the body itself.

use super::plan::Plan;
use crate::math::{Cell, Fx, Vec2};
use crate::rules::Rules;
use crate::sim::crew::{self, Loyalty, Mind, Task};
use crate::sim::reach::Reach;
use crate::sim::{
    Body, Chore, ChoreKind, Events, Figure, Giveaway, Happening, Id, LiveDeck, Outbox, Pilot, Rig, Side,
    Stats, cargo, duel,
};

/// The body turns its shield to the mark.
pub(super) fn take_stance(plan: &Plan<'_>, ticks: u16, deck: &mut LiveDeck) {
    deck.things.get_mut::<Body>(plan.me.id).heading = plan.mark.direction;
    deck.things.get_mut::<Rig>(plan.me.id).exertion.stance_ticks = ticks;
}

pub(super) fn track(plan: &Plan<'_>, ticks: u16, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let me = plan.me;
    deck.things.get_mut::<Rig>(me.id).exertion.stance_ticks = ticks;
    let players = deck.standing_players().filter(|_| plan.side == Side::Crew);
    if let Some(quarry) = players.min_by_key(|player| (player.pos - me.pos).length_squared()) {
        crew::rouse(me, quarry.id, Giveaway::Tracked, deck, events, rules);
    }
}

pub(super) fn link(me: Figure, droid: Figure, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    if me.id.is_player() {
        duel::open(me, droid.id, true, deck, &mut outbox.events, rules);
    } else {
        outbox.queues.links.push(me.id, droid.id);
    }
}

/// A player's report is of nothing. That of one of the crew is of the intruder that it is after.
pub(super) fn report(plan: &Plan<'_>, guard: Figure, ticks: u16, deck: &mut LiveDeck, rules: &Rules) {
    let spot = plan.footprint.origin();
    let intruder = deck.things.find::<Mind>(plan.me.id).and_then(|mind| mind.target);
    let mind: &mut Mind = deck.things.get_mut(guard.id);
    mind.target = intruder;
    mind.task = match intruder {
        Some(intruder) => {
            mind.convince(intruder, spot, Giveaway::Alarm, rules);
            Task::Choosing
        }
        None => Task::Sent { site: spot.cell(), ticks },
    };
}

/// `earshot` is the centre and the radius within which the crew hear of it.
pub fn denounce(
    droid: Figure,
    earshot: (Vec2, Fx),
    ticks: u16,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    deck.things.get_mut::<Rig>(droid.id).give_away(Giveaway::Denounced, ticks);
    set_crew_on(
        droid.id,
        Giveaway::Denounced,
        earshot,
        |_, mind| mind.loyalty == Loyalty::Hostile,
        deck,
        events,
        rules,
    );
}

pub(super) fn rally(plan: &Plan<'_>, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let class = plan.me.kind.class(rules);
    if let Some(intruder) = deck.things.get::<Mind>(plan.me.id).target {
        set_crew_on(
            intruder,
            Giveaway::Alarm,
            (plan.me.pos, plan.action.range_cm.tiles()),
            |droid, _| droid.kind.class(rules) < class,
            deck,
            events,
            rules,
        );
    }
}

/// Those in range that `obey`, through walls too.
fn set_crew_on(
    intruder: Id,
    why: Giveaway,
    (centre, range): (Vec2, Fx),
    obey: impl Fn(&Figure, &Mind) -> bool,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    let hears = |droid: &Figure| {
        droid.id != intruder
            && droid.pos.is_within(range, centre)
            && deck.things.find(droid.id).is_some_and(|mind| obey(droid, mind))
    };
    let hearers: Vec<_> = deck.space.crowd.all().iter().copied().filter(hears).collect();
    for droid in hearers {
        crew::rouse(droid, intruder, why, deck, events, rules);
        // It turns even from another whom it was chasing.
        let mind: &mut Mind = deck.things.get_mut(droid.id);
        if let Some(present) = mind.target_threat().map(|threat| threat.score)
            && let Some(threat) = mind.threats.iter_mut().find(|threat| threat.intruder == intruder)
        {
            threat.score = threat.score.max(present);
            mind.target = Some(intruder);
        }
    }
}

pub fn press_into_service(
    me: Figure,
    droid: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    deck.state.crew_left -= 1;
    cargo::spill_hoard(droid, deck, rules);
    crew::enlist(me, droid, deck, stats, events, rules);
}

/// Each keeps its heading, and loses what it was in the middle of.
pub(super) fn swap(me: Figure, other: Figure, deck: &mut LiveDeck) {
    for (droid, place) in [(me, other.pos), (other, me.pos)] {
        let fits = deck.space.terrain.has_room(place, droid.radius);
        let body: &mut Body = deck.things.get_mut(droid.id);
        *body = Body::at_rest(if fits { place } else { place.cell().centre() }, body.heading);
        deck.things.get_mut::<Rig>(droid.id).exertion.settle();
        deck.index_droid(droid.id);
    }
}

pub(super) fn seal(plan: &Plan<'_>, deck: &mut LiveDeck, events: &mut Events) {
    for door in plan.sealable_doors(deck) {
        weld(door, deck, events);
    }
}

pub(super) fn tend_door(
    me: Figure,
    door: Cell,
    cut_ticks: u16,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    match Reach::of(me, deck, rules).usables().into_iter().find(|usable| usable.barred_door() == Some(door)) {
        Some(barred) => {
            let pilot: &mut Pilot = deck.things.get_mut(me.id);
            pilot.chore = Some(Chore::lasting(cut_ticks, ChoreKind::Cut, barred, &pilot.firmware, rules));
        }
        None => weld(door, deck, events),
    }
}

fn weld(door: Cell, deck: &mut LiveDeck, events: &mut Events) {
    deck.space.terrain.weld(door);
    events.push(deck.space.structure(door), Happening::Welded);
}
