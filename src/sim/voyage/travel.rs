//! Leaving a deck by lift, duct, recall or warp, and who follows. The players always go together.

use super::{Departure, Follower, HANGAR, Passage, Voyage, Way};
use crate::math::{Angle, Cell, Fx};
use crate::rules::{Effect, Rules, Tactic};
use crate::sim::crew::{self, Loyalty, Mind};
use crate::sim::{
    Attempt, Body, Command, DuelResult, Events, Figure, Happening, Id, LiveDeck, Outbox, Outcome, Progress,
    Refusal, Rig, cargo, duel,
};

pub fn way_that_fits(me: Figure, id: Id, deck: &LiveDeck, rules: &Rules) -> Result<Way, Refusal> {
    let way = *deck.state.ways.iter().find(|way| way.id == id).ok_or(Refusal::NothingInReach)?;
    let fits = way.passage != Passage::Duct || deck.things.get::<Rig>(me.id).fits_a_duct(rules);
    if fits { Ok(way) } else { Err(Refusal::TooBig) }
}

pub fn ride(
    me: Figure,
    id: Id,
    deck: &LiveDeck,
    voyage: &mut Option<Voyage>,
    events: &mut Events,
    rules: &Rules,
) {
    match way_that_fits(me, id, deck, rules) {
        Ok(way) => voyage.as_mut().expect("only a voyage has ways").leave_for(way.deck, way.passage),
        Err(refusal) => events.push(me, Happening::Refused(refusal, Attempt::of(Command::Operate(id)))),
    }
}

/// From another deck all go to the hangar. On the hangar's deck, or in a skirmish, this player goes to `site`, or with
/// none to the entry.
pub fn recall(
    me: Figure,
    site: Option<Cell>,
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    events: &mut Events,
) {
    if let Some(voyage) = voyage.as_mut().filter(|voyage| voyage.status.deck != HANGAR) {
        return voyage.leave_for(HANGAR, Passage::Recall);
    }
    let body: &mut Body = deck.things.get_mut(me.id);
    *body = Body::at_rest(site.unwrap_or(deck.state.entry).centre(), body.heading);
    events.push(deck.index_droid(me.id), Happening::Arrived { by: Passage::Recall, is_first: false });
}

impl Voyage {
    /// Of two departures in one tick, the first stands.
    fn leave_for(&mut self, deck: u8, passage: Passage) {
        self.departure.get_or_insert(Departure::ToDeck(deck, passage));
    }
}

/// Settles what cannot be left half done when the players go. They go once the tick is over.
pub fn prepare_departure(deck: &mut LiveDeck, progress: &mut Progress, outbox: &mut Outbox, rules: &Rules) {
    let Some(voyage) = &mut progress.voyage else { return };
    if progress.outcome != Outcome::Playing {
        voyage.departure = None;
    }
    let Some(departure) = voyage.departure else { return };
    for me in deck.standing_players() {
        duel::end(me, DuelResult::Broken, deck, &mut progress.stats, outbox, rules);
    }
    // Followers who are still on their way to this deck arrive now, or they would be lost.
    admit_those_due(u32::MAX, deck, voyage, &mut outbox.events, rules);
    if let Departure::ToDeck(_, passage @ (Passage::Lift | Passage::Duct)) = departure {
        for droid in deck.space.crowd.all().to_vec() {
            if let Some(follower) = as_follower(droid, passage, progress.tick, deck, rules) {
                if !follower.is_recruit {
                    deck.state.crew_left -= 1;
                    deck.state.crew_in_all -= 1;
                }
                cargo::spill_hoard(droid, deck, rules);
                deck.remove(droid.id);
                voyage.followers.push(follower);
            }
        }
    }
}

/// `None` for a droid that stays: one that is after no player, tied to a post, too big or too far off.
fn as_follower(
    droid: Figure,
    passage: Passage,
    tick: u32,
    deck: &LiveDeck,
    rules: &Rules,
) -> Option<Follower> {
    let (mind, rig) = (deck.things.find::<Mind>(droid.id)?, deck.things.get::<Rig>(droid.id));
    let (tuning, roused) = (&rules.campaign.travel, rules[rig.kind].roused);
    // A tracker follows from anywhere on the deck.
    let tracks = mind.loyalty.is_crew()
        && matches!(rig.action(rules).map(|action| action.effect), Some(Effect::Track { .. }));
    let player = match mind.loyalty {
        _ if tracks => deck.standing_players().next()?.id,
        Loyalty::Recruit { master, holds: None } => master,
        Loyalty::Hostile if roused.leash_cm.is_none() && roused.tactic != Tactic::Crush => mind.target?,
        _ => return None,
    };
    let player = deck.space.crowd.get(player).filter(|player| player.id.is_player())?;
    let can_come = rig.output.drive.is_some() && (passage == Passage::Lift || rig.fits_a_duct(rules));
    if !can_come
        || !tracks && !droid.pos.is_within(tuning.follow_cm.tiles(), player.pos)
        || deck.state.prize == Some(droid.id)
    {
        return None;
    }
    let walk_ticks =
        (droid.pos - player.pos).length().checked_div(rig.output.handling.forward).unwrap_or(Fx::MAX);
    let due_tick = tick + u32::from(tuning.ride_ms.ticks()) + walk_ticks.to_num::<u32>();
    Some(Follower { rig: rig.clone(), player: player.id, is_recruit: mind.loyalty.is_recruit(), due_tick })
}

pub fn admit_followers(
    tick: u32,
    deck: &mut LiveDeck,
    voyage: &mut Option<Voyage>,
    events: &mut Events,
    rules: &Rules,
) {
    if let Some(voyage) = voyage {
        admit_those_due(tick, deck, voyage, events, rules);
    }
}

fn admit_those_due(tick: u32, deck: &mut LiveDeck, voyage: &mut Voyage, events: &mut Events, rules: &Rules) {
    let landing = voyage.landing;
    for Follower { rig, player, is_recruit, .. } in
        voyage.followers.extract_if(.., |follower| follower.due_tick <= tick)
    {
        let droid = if is_recruit {
            let (body, loyalty) = (
                Body::at_rest(landing.centre(), Angle::NORTH),
                Loyalty::Recruit { master: player, holds: None },
            );
            crew::spawn_droid(body, rig, loyalty, deck, rules)
        } else {
            crew::spawn_pursuer(deck.things.droid_figure(player), landing, rig, deck, rules)
        };
        events.push(droid, Happening::Followed);
    }
}
