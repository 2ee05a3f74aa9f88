//! Once its objective is met a station collapses: the way in is cut, fire follows the players, and pursuers drop in.
//!
//! `route` chooses the cuts and proves a way round them, for this deck and for the hangar's, and the time is made from
//! those ways. The countdown and the meltdown are in `voyage`.

mod pursuit;
mod route;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::route::Route;
use super::eruptions::{self, Erupts};
use super::space::Terrain;
use super::voyage::Voyage;
use super::{
    Events, Figure, Footprint, HANGAR, Happening, Id, Known, LiveDeck, Outcome, Pilot, Progress, Refusal,
    Rig, Sink, VoyageStatus, WorldPart,
};
use crate::deck::Tile;
use crate::math::{Cell, Fx, ratio};
use crate::rules::{Collapse, Rules, TICKS_PER_SECOND};

/// The fire bursts out at every so manyth tile of the way.
const STEPS_PER_BURST: usize = 2;
/// How far a warning reaches past the middle of the furthest tile that it is for.
const TILE_MARGIN: Fx = ratio(1, 2);

/// One deck's part of an escape.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leg {
    pub route: Arc<Route>,
    /// The time that the players have spent on it.
    pub ticks: u32,
    /// The pace that the countdown allows, which is the fire's.
    ticks_per_step: u32,
    /// The seals that have yet to shut, because someone stands in the doorway.
    pub open_seals: Vec<Cell>,
    /// How many of the rules' pursuers have been sent or passed over, and the ids of those that were sent.
    pursuers_due: u8,
    pursuers: Vec<Id>,
}

/// `None` where an objective starts no escape: in rules without one, and in the tutorial.
pub fn figures<'r>(status: &VoyageStatus, rules: &'r Rules) -> Option<&'r Collapse> {
    rules.campaign.escape.collapse.as_ref().filter(|_| !status.is_tutorial())
}

/// It runs after the objective has been judged, and queues nothing.
pub(super) fn advance(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    let Some(voyage) = progress.voyage.as_mut().filter(|voyage| voyage.status.is_met) else { return };
    let Some(figures) = figures(&voyage.status, rules).filter(|_| progress.outcome == Outcome::Playing)
    else {
        return;
    };
    if !voyage.status.is_collapsing {
        begin(deck, voyage, figures, events, rules);
    }
    let Some(mut leg) = deck.state.escape.take() else { return };
    if leg.ticks == 0 {
        open_the_way(&leg.route, figures, deck, events, rules);
    }
    shut_seals(&mut leg, figures, deck, events);
    spread_fire(&leg, figures, deck, events, rules);
    pursuit::advance(&mut leg, voyage.status.station.level, figures, deck, events, rules);
    leg.ticks += 1;
    deck.state.escape = Some(leg);
}

/// The countdown starts afresh, even if a drained core had started one.
fn begin(deck: &mut LiveDeck, voyage: &mut Voyage, figures: &Collapse, events: &mut Events, rules: &Rules) {
    let pace = deck.standing_players().map(|me| slowest_pace(me, deck, rules)).max().unwrap_or(Fx::ONE);
    let mut ticks = figures.spare_s.ticks();
    let mut plan = |starts: &[Cell], exit: Cell, terrain: &Terrain| {
        let route = Route::plan(starts, exit, terrain, figures, rules)?;
        ticks += figures.time_pct.of(route.walk_ticks(pace));
        Some(Leg {
            ticks: 0,
            ticks_per_step: (pace * figures.time_pct.fraction()).ceil().to_num(),
            open_seals: route.seals.clone(),
            pursuers_due: 0,
            pursuers: Vec::new(),
            route: Arc::new(route),
        })
    };
    let starts = Vec::from_iter(deck.standing_players().map(|me| me.pos.cell()));
    deck.state.escape = plan(&starts, deck.state.entry, &deck.space.terrain);
    if let Some(hangar) = voyage.stored_decks[usize::from(HANGAR)].as_mut().map(Arc::make_mut) {
        // The lift comes before the duct, so the cuts are made on the way from the lift.
        let landings = hangar.state.ways.iter().filter(|way| way.deck == voyage.status.deck);
        let starts = Vec::from_iter(landings.map(|way| way.cell));
        hangar.state.escape = plan(&starts, hangar.state.entry, &hangar.terrain);
    }
    let seconds = ticks.div_ceil(TICKS_PER_SECOND).min(u16::MAX.into());
    (voyage.status.is_collapsing, voyage.status.escape_ticks) = (true, Some(seconds * TICKS_PER_SECOND));
    events.announce(Happening::EscapeBegan { seconds: seconds as u16 });
}

/// The ticks that a tile takes the slower of this player's body and their core. A body with no drive is left behind.
fn slowest_pace(me: Figure, deck: &LiveDeck, rules: &Rules) -> Fx {
    let (rig, core) = (deck.things.get::<Rig>(me.id), deck.things.get::<Pilot>(me.id).core.as_ref());
    // A core inside a host has no Charge, which would brown out its drive.
    let freed = core.map(|core| {
        let mut core = Rig { charge: rig.charge, ..core.clone() };
        core.refresh(rules);
        core
    });
    let host = Some(rig).filter(|rig| core.is_none() || rig.output.drive.is_some());
    let speed = host.into_iter().chain(&freed).map(|rig| rig.output.handling.forward).min();
    Fx::ONE / speed.expect("a player has a body").max(ratio(1, 100))
}

/// What happens on a deck as its leg begins. No lockdown holds the doors from now on.
fn open_the_way(route: &Route, figures: &Collapse, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    (deck.space.terrain.is_overridden, deck.space.terrain.is_locked_down) = (true, false);
    for &cell in &route.openings {
        if deck.space.terrain.square(cell).tile.is_door() {
            deck.space.terrain.unlock(cell);
            deck.space.terrain.set_door_class(cell, 0);
        } else {
            events.push(deck.space.structure(cell), Happening::BlewOut);
            deck.space.terrain.clear(cell);
        }
    }
    let field = rules.field(&figures.blaze.field);
    for blaze in &route.blazes {
        let radius = Fx::from_num(figures.blaze.reach) + TILE_MARGIN;
        let footprint = Footprint::Disc { centre: blaze[0].centre(), radius };
        eruptions::begin(
            footprint,
            figures.warning_ms,
            Erupts::Pool { field, cells: blaze.clone() },
            deck,
            events,
        );
    }
    let shown = route.way.iter().chain(&route.side_ways).chain(route.blazes.iter().flatten());
    chart(shown.copied(), deck);
}

fn shut_seals(leg: &mut Leg, figures: &Collapse, deck: &mut LiveDeck, events: &mut Events) {
    for door in Vec::from_iter(leg.open_seals.extract_if(.., |door| !deck.space.crowd.occupies(*door))) {
        // It may have been broken down meanwhile.
        if deck.space.terrain.square(door).tile.is_door() {
            deck.space.terrain.weld(door);
            deck.space.terrain.set_door_class(door, figures.seal_class);
            events.push(deck.space.structure(door), Happening::Sealed);
            chart(std::iter::once(door), deck);
        }
    }
}

/// The station's plan of evacuation puts these tiles, and those round them, on every player's map.
fn chart(cells: impl Iterator<Item = Cell> + Clone, deck: &mut LiveDeck) {
    let terrain = &deck.space.terrain;
    deck.things.for_each_player(|_, _, _, pilot, _| {
        let chart = Arc::make_mut(&mut pilot.chart);
        for cell in
            cells.clone().flat_map(|cell| cell.around(1)).filter(|&cell| terrain.squares().contains(cell))
        {
            chart[cell] = Some(terrain.square(cell).charted(Known::Mapped));
        }
    });
}

/// It stops short of the way off the deck, and passes over whatever would blow up or burst.
fn spread_fire(leg: &Leg, figures: &Collapse, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let Some(ticks) = leg.ticks.checked_sub(figures.fire_after_s.ticks()) else { return };
    let (way, step) = (&leg.route.way, (ticks / leg.ticks_per_step) as usize);
    if !ticks.is_multiple_of(leg.ticks_per_step * STEPS_PER_BURST as u32) || step >= way.len() {
        return;
    }
    let (cell, reach, terrain) = (way[step], figures.fire.reach, &deck.space.terrain);
    if terrain.square(cell).tile == Tile::Floor
        && cell.steps_to(deck.state.entry) > i32::from(figures.clear_steps)
        && route::is_safe_to_burn(cell, reach, terrain, rules)
    {
        let footprint = Footprint::Disc { centre: cell.centre(), radius: Fx::from_num(reach) + TILE_MARGIN };
        let outcome = Erupts::Spill { field: rules.field(&figures.fire.field), reach };
        eruptions::begin(footprint, figures.warning_ms, outcome, deck, events);
    }
}

impl Leg {
    /// The place in the way of the tile that is nearest to `cell`.
    fn progress_at(&self, cell: Cell) -> usize {
        let way = &self.route.way;
        (0..way.len()).min_by_key(|&step| way[step].steps_to(cell)).expect("a way has its start")
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("ticks", self.ticks).put("steps", self.route.way.len() as u32);
        sink.put("ticks_per_step", self.ticks_per_step).put("pursuers", self.pursuers_due);
        for &door in &self.route.seals {
            sink.cell(door).put("open", self.open_seals.contains(&door));
        }
        sink.file(WorldPart::Map, "escape", 0);
    }
}

/// In a collapse, where Recall lands a player who is on the pad's deck; `None` where it goes to the pad or off the deck.
pub fn recall_site(
    me: Figure,
    deck: &LiveDeck,
    voyage: &Option<Voyage>,
    rules: &Rules,
) -> Result<Option<Cell>, Refusal> {
    let status = voyage.as_ref().map(|voyage| &voyage.status).filter(|status| status.deck == HANGAR);
    let (Some(figures), Some(leg)) = (status.and_then(|status| figures(status, rules)), &deck.state.escape)
    else {
        return Ok(None);
    };
    let way = &leg.route.way;
    let furthest = figures.recall_pct.of(way.len() as u32 - 1) as usize;
    let is_clear = |&&cell: &&Cell| {
        let square = deck.space.terrain.square(cell);
        square.tile == Tile::Floor
            && square.obstacle.is_none()
            && square.fields.kinds().all(|field| rules[field].attack == 0)
    };
    let ahead = way.get(leg.progress_at(me.pos.cell()) + 1..=furthest).unwrap_or_default();
    ahead.iter().rfind(is_clear).map(|&cell| Some(cell)).ok_or(Refusal::Jammed)
}
