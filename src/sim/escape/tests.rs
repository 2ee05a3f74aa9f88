//! The proof of an escape, checked afresh on generated stations. `replays/scenarios/escape` has each rule.

use std::collections::VecDeque;

use crate::deck::{Generator, Tile};
use crate::math::Grid;
use crate::sim::space::Terrain;
use crate::sim::tests::*;

/// A lone player in the body `host`, beside the objective of a generated station with no crew and no wires.
fn at_the_objective(generator: Generator, seed: u64, host: Option<&str>) -> Scenario {
    let rules = Rules::newest();
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("escape") };
    let handicap = setup.difficulty.handicap(&rules);
    let level = 1 + seed as u16 % 3;
    let offers =
        (0..).flat_map(|draw| Offers::for_level(level, true, seed * 1000 + draw, handicap, &rules).stations);
    let mut stations = offers.filter(|it| rules[it.kind].generator == generator && it.aim != Aim::Clear);
    let station = stations.next().unwrap();
    let empty = |number| {
        let mut deck = StoredDeck::of_station(&station, number, &rules);
        let prize = deck.things.iter().find_map(|(id, thing)| match thing {
            Thing::Crew(body, ..) | Thing::Fixture(body, ..) if Some(*id) == deck.state.prize => {
                Some(body.pos.cell())
            }
            _ => None,
        });
        deck.things.retain(|(_, thing)| !matches!(thing, Thing::Crew(..)));
        (deck.state.crew_left, deck.state.fight, deck.state.encounter) = (0, None, None);
        deck.state.wiring.wires.clear();
        (deck, prize)
    };
    let mut voyage = Voyage::new(station, true, seed, handicap, &rules);
    (voyage.status.deck, voyage.status.is_met) = (station.aim_deck, true);
    if station.aim_deck != HANGAR {
        voyage.stored_decks[0] = Some(Arc::new(empty(HANGAR).0));
    }
    let (deck, prize) = empty(station.aim_deck);
    let is_free = |cell: &Cell| {
        deck.terrain.square(*cell).tile == Tile::Floor && deck.terrain.square(*cell).is_walkable()
    };
    let start = prize.unwrap().sides().into_iter().find(is_free).unwrap();
    let mut state = State::aboard(deck, Some(voyage), &setup, &rules);
    let Thing::Player(body, rig, pilot) = &mut state.deck.things[0].1 else { panic!("the player is first") };
    *body = Body::at_rest(start.centre(), Angle(0));
    if let Some(host) = host {
        let host = Rig::new(rules.droid_named(host).unwrap(), 0, &rules);
        pilot.core = Some(crate::sim::hosts::change_body(rig, host, &rules));
    }
    Scenario { sim: Sim::from_state(state, rules), events: Vec::new(), players: 1 }
}

/// The steps to `exit` for a bare core that forces nothing and keeps out of standing fire. It may clear debris.
fn steps_to(exit: Cell, terrain: &Terrain, rules: &Rules) -> Grid<Option<u32>> {
    let (mut steps, mut queue) = (terrain.squares().like(None), VecDeque::from([(exit, 0)]));
    while let Some((cell, count)) = queue.pop_front() {
        let square = terrain.square(cell);
        let is_open = square.tile.is_walkable()
            && square.class == 0
            && (square.obstacle.is_none() || square.is_barricaded);
        if is_open && square.fields.kinds().all(|field| rules[field].attack == 0) && steps[cell].is_none() {
            steps[cell] = Some(count);
            queue.extend(cell.sides().map(|side| (side, count + 1)));
        }
    }
    steps
}

#[test]
fn every_generator_leaves_a_bare_core_a_way_in_time_and_most_cut_the_way_in() {
    let seeds = 12;
    for generator in Generator::ALL {
        let mut cut = 0;
        for seed in 0..seeds {
            let mut run = at_the_objective(generator, seed, None);
            let given = run.run(1, WAIT).status().escape_ticks.unwrap();
            let (mut steps, mut is_cut) = (0, false);
            loop {
                run.run(60, WAIT);
                let (deck, rules) = (&run.sim.deck, &run.sim.rules);
                let (route, exit) = (deck.state.escape.clone().unwrap().route, deck.state.entry);
                let walk = steps_to(exit, &deck.space.terrain, rules)[run.pos(PLAYER).cell()];
                steps += walk.unwrap_or_else(|| panic!("{generator:?} {seed} has no way"));
                assert!(
                    route.way.iter().all(|&cell| run.view().chart[cell].is_some()),
                    "the way is on the map"
                );
                is_cut |= !route.seals.is_empty() || !route.blazes.is_empty();
                if run.status().deck == HANGAR {
                    break;
                }
                run.teleport(PLAYER, exit.x, exit.y);
                run.operate("lift");
                assert_eq!(run.status().deck, HANGAR, "{generator:?} {seed}: {:?}", run.sim.loss_cause());
            }
            let speed = run.rig(PLAYER).output.handling.forward;
            assert!(
                speed * given as i32 > steps * 6 / 5,
                "{generator:?} {seed}: {steps} steps in {given} ticks"
            );
            assert_eq!(run.count(PLAYER, is!(Hit { .. })), 0, "{generator:?} {seed}");
            cut += u64::from(is_cut);
        }
        assert!(cut * 3 >= seeds * 2, "{generator:?} cuts only {cut} of {seeds}");
    }
}

/// Walks each deck's way a tile at a time, and rides the lift. It turns on the spot, and never sprints.
fn walk_to_the_pad(run: &mut Scenario) {
    loop {
        let way = run.run(1, WAIT).sim.deck.state.escape.clone().unwrap().route.way.clone();
        for (step, next) in way.iter().enumerate() {
            if let Some(debris) = run
                .sim
                .deck
                .space
                .furniture
                .fixture_at(*next)
                .filter(|_| run.sim.deck.space.terrain.square(*next).is_barricaded)
            {
                run.command(Command::Operate(debris.id)).finish_chore();
            }
            while !run.pos(PLAYER).is_within(crate::math::ratio(1, 2), next.centre()) {
                assert!(run.status().escape_ticks > Some(0), "time ran out at step {step} of {}", way.len());
                let error = run.part::<Body>(PLAYER).bearing_of(next.centre()).signed()
                    / i32::from(Angle::from_degrees(6).0);
                run.run(1, Input { turn: Axis::new(error * 2), ..moving(i32::from(error.abs() < 9), 0) });
            }
        }
        if run.status().deck == HANGAR {
            return;
        }
        run.operate("lift");
    }
}

#[test]
fn the_slowest_and_widest_body_walks_the_way_in_the_time_given() {
    for (generator, seed) in Generator::ALL.into_iter().zip(0..) {
        let mut run = at_the_objective(generator, seed, Some("bulwark"));
        walk_to_the_pad(&mut run);
        assert!(run.view().usables.iter().any(|usable| matches!(usable, Usable::Pad(_))), "{generator:?}");
    }
}

#[test]
fn recall_from_another_deck_lands_at_the_hangars_lift_and_the_lamps_stay_lit() {
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("escape") };
    let mut run =
        Scenario::voyaging_under(Rules::newest(), Aim::Steal, &["%@........*...>%", "%@D%"], &setup);
    run.teleport(PLAYER, 14, 1);
    run.operate("lift")
        .operate("archive")
        .refit(&[], &["recall"])
        .run(1, WAIT)
        .command(Command::Tech)
        .run(9, WAIT);
    assert_eq!((run.status().deck, run.pos(PLAYER).cell()), (HANGAR, Cell::new(14, 1)));
    assert!(run.view().escape.is_some() && run.view().is_lit);
}

#[test]
fn in_co_op_every_player_has_a_way() {
    let setup = Setup { mode: Mode::Campaign, players: 2, ..Setup::new("escape") };
    let mut run = Scenario::voyaging_under(Rules::newest(), Aim::Drain, &["%..L..@.....+..C%"], &setup);
    run.teleport(MATE, 1, 1);
    run.teleport(PLAYER, 14, 1);
    run.operate("power_core");
    let (terrain, rules) = (&run.sim.deck.space.terrain, &run.sim.rules);
    let steps = steps_to(Cell::new(6, 1), terrain, rules);
    assert_eq!([1, 14].map(|x| steps[Cell::new(x, 1)]), [Some(5), Some(8)]);
}
