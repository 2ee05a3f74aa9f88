//! The last word on where a bot steps: out of fire and vacuum, short of plates and beams, and slowly on to pools.

use super::dodge::{dodge, keys_of, velocity, with_keys};
use super::guardians::{way_to_fall_back, weave};
use super::havoc::{Havoc, is_rash};
use super::hazards::{Hazards, Peril};
use super::lines::Flood;
use super::navigator::{Navigator, has_clear_run, is_walkable, steer};
use super::victim::Victim;
use crate::math::{Angle, Cell, Fx, Vec2, cells_between, ratio};
use crate::rules::Layer;
use crate::sim::{Command, Gait, Input, Usable, View};

/// A [`super::Driver`] holds an input for three ticks, and this allows for one more.
const FORESIGHT_TICKS: i32 = 4;
const LONGEST_FLIGHT_STEPS: u8 = 12;
/// It flees by a straight line to a tile of the way out that is this near.
const FLIGHT_LOOKAHEAD: Fx = ratio(5, 2);

/// `input`, changed as the attacks that are being wound up and the floor demand.
pub fn tread(input: Input, navigator: &Navigator, view: &View) -> Input {
    if let Some(way) = view.fight_at_hand().and_then(|fight| way_to_fall_back(fight, view)) {
        return run(way, input, view);
    }
    let input = match (flee_a_blast(&navigator.hazards, view), view.fight_at_hand()) {
        (Some(way), _) => run(way, input, view),
        (None, Some(fight)) => weave(input, fight, &navigator.hazards, view),
        (None, None) => dodge(input, view),
    };
    mind_the_floor(input, navigator, view)
}

/// The way out of reach of a bottle that an attack is about to strike.
fn flee_a_blast(hazards: &Hazards, view: &View) -> Option<Angle> {
    let attacks = view.warnings.iter().filter(|warning| warning.is_attack);
    let mut havocs = attacks.map(|warning| Havoc::of_strays(warning.footprint, hazards, view));
    let (havoc, me) = (havocs.find(|havoc| is_rash(havoc, view))?, Victim::player(view));
    way_out(
        |cell| hazards.peril(cell) < Peril::Rigged && havoc.harm_to(&me.at(cell.centre()), view) == 0,
        view,
    )
}

fn run(way: Angle, input: Input, view: &View) -> Input {
    let flight = steer(view, Some(way), Some(way));
    let gait = if flight.gait == Gait::Walk { Gait::Sprint } else { flight.gait };
    // A command could begin a duel or a chore here. An action may be the way out.
    Input { gait, command: input.command.filter(|command| matches!(command, Command::Act(_))), ..flight }
}

/// `input`, changed as the floor alone demands.
pub fn mind_the_floor(input: Input, navigator: &Navigator, view: &View) -> Input {
    let hazards = &navigator.hazards;
    let must_leave = match hazards.peril(view.body.pos.cell()) {
        Peril::Passing => true,
        Peril::Lasting => !navigator.is_under_way(view),
        _ => false,
    };
    if must_leave && let Some(way) = way_out(|cell| hazards.peril(cell) < Peril::Rigged, view) {
        return creep_on_to_pools(run(way, input, view), hazards, view);
    }
    let input = keep_out(input, navigator, view);
    creep_on_to_pools(
        Input { command: input.command.or_else(|| cut_a_wire(navigator, view)), ..input },
        hazards,
        view,
    )
}

fn way_out(is_safe: impl Fn(Cell) -> bool, view: &View) -> Option<Angle> {
    let (chart, pos) = (&*view.chart, view.body.pos);
    let is_passable = |cell| {
        is_walkable(chart, cell) && chart[cell].is_some_and(|it| !it.is_barrier && it.class <= view.class())
    };
    let near = Flood::new([pos.cell()], LONGEST_FLIGHT_STEPS, is_passable);
    let refuge = near.cells().skip(1).find(|&cell| is_safe(cell))?;
    let next = near.way_back(refuge, pos.cell()).map(Cell::centre).find(|&point| {
        point.cell().steps_to(pos.cell()) == 1
            || pos.is_within(FLIGHT_LOOKAHEAD, point)
                && has_clear_run(chart, pos, point, view.rig.output.radius)
    })?;
    Some((next - pos).angle())
}

fn end_of_stride(keys: Cell, view: &View) -> Vec2 {
    view.body.pos + velocity(keys, view) * Fx::from_num(FORESIGHT_TICKS)
}

/// It waits for harm that will pass, and crosses the rest only where its plan has found no better way.
fn keep_out(input: Input, navigator: &Navigator, view: &View) -> Input {
    let (hazards, pos, wanted) = (&navigator.hazards, view.body.pos, keys_of(input));
    let is_barred = |cell: Cell| match hazards.peril(cell) {
        Peril::None | Peril::Slippery => false,
        peril if peril <= hazards.peril(pos.cell()) => false,
        Peril::Passing => true,
        Peril::Rigged | Peril::Lasting => !navigator.is_under_way(view) || !navigator.goes_by(cell),
    };
    let is_safe = |keys: Cell| !cells_between(pos, end_of_stride(keys, view)).any(is_barred);
    if wanted == Cell::default() || is_safe(wanted) {
        return input;
    }
    let handling = view.rig.output.handling;
    let beside = Cell::RING.into_iter().filter(|keys| handling.sideways > 0 && keys.steps_to(wanted) == 1);
    let back = Some(Cell::WEST).filter(|_| handling.turns_only_on_the_move && input.turn.steps() != 0);
    let keys = beside.chain(back).find(|&keys| is_safe(keys));
    Input { turn: input.turn, ..with_keys(input, keys.unwrap_or_default()) }
}

fn creep_on_to_pools(input: Input, hazards: &Hazards, view: &View) -> Input {
    let (pos, me) = (view.body.pos, Victim::player(view));
    let pool = |cell| hazards.field(cell, Layer::Floor).filter(|&field| me.slips_on(field, &view.rules));
    // A body that turns, or is jostled, does not go quite where it points.
    let stride = end_of_stride(keys_of(input), view) - pos;
    let aside = stride.right() * ratio(1, 2);
    let meets_one = [stride, stride + aside, stride - aside].into_iter().any(|stride| {
        let pools = Vec::from_iter(cells_between(pos, pos + stride * ratio(3, 2)).map(pool));
        pools.windows(2).any(|pair| pair[1].is_some() && pair[1] != pair[0])
    });
    // A slip is judged in the tick after the step, too.
    let has_just_entered = pool(pos.cell()).is_some() && pool(view.body.last_pos.cell()) != pool(pos.cell());
    if meets_one || has_just_entered { Input { gait: Gait::Creep, ..input } } else { input }
}

/// The wire of a plate or a beam that it must cross, if that is in reach and there is a quiet second to do it in.
fn cut_a_wire(navigator: &Navigator, view: &View) -> Option<Command> {
    let hazards = &navigator.hazards;
    let mut in_reach = view.wires.iter().filter(|wire| view.usables.contains(&Usable::Wire(wire.id)));
    let wire = in_reach.find(|wire| {
        let tiles = hazards.trip_tiles(wire, &Victim::player(view), view);
        tiles.iter().any(|&cell| hazards.peril(cell) == Peril::Rigged && navigator.goes_by(cell))
    })?;
    let would_be_shocked = || is_rash(&Havoc::of_shock(view.body.pos.cell(), hazards, &view.rules), view);
    let is_free =
        navigator.is_under_way(view) && view.chore.is_none() && view.warnings.is_empty() && !view.is_hunted;
    (is_free && !would_be_shocked()).then_some(Command::Operate(wire.id))
}
