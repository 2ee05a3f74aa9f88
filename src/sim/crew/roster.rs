//! What other features do to droids: add them to the deck, give them orders and stun them.

use super::{Loyalty, Mind};
use crate::math::{Angle, Cell, Fx, Vec2};
use crate::rules::Rules;
use crate::sim::things::Thing;
use crate::sim::{Body, Events, Figure, Giveaway, Happening, Id, LiveDeck, Refusal, Rig, Stats};

/// Puts a droid on the deck, at rest and with a new mind.
pub fn spawn_droid(body: Body, mut rig: Rig, loyalty: Loyalty, deck: &mut LiveDeck, rules: &Rules) -> Figure {
    rig.exertion.settle();
    let mind = Mind::new(loyalty, body.pos.cell(), deck.streams.minds.fork());
    let id = deck.spawn(Thing::Crew(Body::at_rest(body.pos, body.heading), rig, mind), rules);
    deck.things.droid_figure(id)
}

/// Adds a droid to the crew.
pub fn spawn_crew(body: Body, rig: Rig, loyalty: Loyalty, deck: &mut LiveDeck, rules: &Rules) -> Figure {
    deck.state.crew_in_all += 1;
    deck.state.crew_left += 1;
    spawn_droid(body, rig, loyalty, deck, rules)
}

/// Adds a droid to the crew, already on its way to a player.
pub fn spawn_pursuer(player: Figure, from: Cell, rig: Rig, deck: &mut LiveDeck, rules: &Rules) -> Figure {
    let droid = spawn_crew(Body::at_rest(from.centre(), Angle::NORTH), rig, Loyalty::Hostile, deck, rules);
    let mind: &mut Mind = deck.things.get_mut(droid.id);
    mind.convince(player.id, player.pos, Giveaway::Alarm, rules);
    mind.target = Some(player.id);
    droid
}

/// Makes a player's recruit of a droid that is no longer counted among the crew.
pub fn enlist(
    me: Figure,
    droid: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    if let Some(ladder) = &rules.tuning.ladder {
        make_room_for_a_recruit(me, ladder.most_recruits.into(), deck, events);
    }
    let rig: &mut Rig = deck.things.get_mut(droid.id);
    rig.exertion.settle();
    let holds = if rig.output.drive.is_some() { None } else { Some(droid.pos.cell()) };
    deck.things.get_mut::<Mind>(droid.id).start_afresh(Loyalty::Recruit { master: me.id, holds });
    stats.recruits += 1;
    events.push(droid, Happening::Recruited);
}

/// Those that have served longest are let go. They stand vacant, and their clocks wait.
fn make_room_for_a_recruit(me: Figure, most: usize, deck: &mut LiveDeck, events: &mut Events) {
    let things = &mut deck.things;
    let is_mine = |droid: &Figure| matches!(things.find(droid.id), Some(&Mind { loyalty: Loyalty::Recruit { master, .. }, .. }) if master == me.id);
    let mut recruits: Vec<_> = deck.space.crowd.all().iter().copied().filter(is_mine).collect();
    recruits.sort_by_key(|recruit| things.get::<Rig>(recruit.id).worn_parts);
    for &recruit in recruits.iter().skip(most - 1) {
        things.get_mut::<Rig>(recruit.id).exertion.settle();
        things.get_mut::<Mind>(recruit.id).start_afresh(Loyalty::Vacant);
        events.push(recruit, Happening::Dismissed);
    }
}

/// A recruit that follows now holds its spot, and one that holds now follows this player.
pub fn order_recruit(me: Figure, id: Id, deck: &mut LiveDeck, events: &mut Events) -> Result<(), Refusal> {
    let recruit = deck.space.crowd.get(id).ok_or(Refusal::NoTarget)?;
    let mind = deck.things.find_mut::<Mind>(id).ok_or(Refusal::NoTarget)?;
    let Loyalty::Recruit { holds, .. } = mind.loyalty else { return Err(Refusal::NoTarget) };
    let must_hold = holds.is_none();
    mind.loyalty = Loyalty::Recruit { master: me.id, holds: must_hold.then_some(recruit.pos.cell()) };
    events.push(recruit, Happening::Ordered { holds: must_hold });
    Ok(())
}

/// Stuns the crew, through walls too.
pub fn stun_within(radius: Fx, centre: Vec2, ticks: u16, deck: &mut LiveDeck, events: &mut Events) {
    for &droid in deck.space.crowd.all() {
        if droid.pos.is_within(radius, centre) && deck.things.is_crew(droid.id) {
            deck.things.get_mut::<Rig>(droid.id).stun_ticks = ticks;
            events.push(droid, Happening::Stunned);
        }
    }
}
