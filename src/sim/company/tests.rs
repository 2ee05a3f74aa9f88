//! The rules of company, but for the warp.

use crate::math::Rng;
use crate::sim::cargo::Contents;
use crate::sim::coherence::Coherence;
use crate::sim::spelling::{self, COMMANDS};
use crate::sim::tests::*;

/// Two players in one row, the second on the tile east of the first.
fn pair(row: &str, edit: impl FnOnce(&mut RuleValues)) -> Scenario {
    let (hull, setup) = ("%".repeat(row.len()), Setup { players: 2, ..Setup::new("company") });
    Scenario::set_up(&format!("{hull}\n{row}\n{hull}"), &setup, first_edition().edited(edit).unwrap())
}

fn state_of(scenario: &Scenario, player: Id) -> SeatState {
    scenario.rig(player).seat_state()
}

#[test]
fn players_start_apart_and_know_each_other_as_allies() {
    let view = pair("%@...%", |_| {}).view();
    let mate = view.contact(MATE).unwrap();
    assert_eq!((mate.body.pos, mate.allegiance), (Cell::new(2, 1).centre(), Some(Allegiance::Allied)));
    assert_eq!(view.seats().map(|seat| seat.id).collect::<Vec<_>>(), [PLAYER, MATE]);
}

#[test]
fn coherence_rises_near_another_player_who_stands() {
    let change = |arrange: fn(&mut Scenario)| {
        let mut scenario = pair("%@...#..%", |_| {});
        arrange(&mut scenario);
        scenario.change_pilot(|pilot, _| pilot.coherence.parts = Coherence::parts(60));
        i32::from(scenario.run(600, WAIT).view().coherence) - 60
    };
    let (near, apart) = (change(|_| {}), change(|scenario| scenario.teleport(MATE, 6, 1)));
    assert_eq!((near, apart), (-5, -15), "twenty seconds in the dark");
    assert_eq!(change(|scenario| _ = scenario.fell(MATE)), apart);
}

#[test]
fn an_item_is_handed_over_in_reach_if_there_is_room() {
    let mut scenario = pair("%@....%", |rules| rules.tuning.player.cargo_slots = 1);
    scenario.load(&[Item::Scrap]).teleport(MATE, 5, 1);
    assert_eq!(scenario.command(Command::Give(MATE, 0)).refused(Refusal::OutOfReach), 1);
    assert_eq!(scenario.command(Command::Give(PLAYER, 0)).refused(Refusal::NoTarget), 1);
    scenario.teleport(MATE, 2, 1);
    let mates = scenario.command(Command::Give(MATE, 0)).sim.view(1);
    assert_eq!((scenario.view().cargo, mates.cargo), (vec![], vec![Item::Scrap]));
    assert!(mates.events.iter().any(|event| event.what == Happening::Gave { to: MATE, item: Item::Scrap }));

    scenario.load(&[Item::Cell]).command(Command::Give(MATE, 0));
    assert_eq!((scenario.refused(Refusal::TheirCargoFull), scenario.view().cargo), (1, vec![Item::Cell]));
}

#[test]
fn a_ping_shows_and_sounds_through_walls_until_it_is_replaced_or_runs_out() {
    let mut scenario = pair("%..##@..c%", dormant_crew);
    scenario.teleport(MATE, 1, 1);
    let cleaner = scenario.id("cleaner");
    let view = scenario.command(Command::Ping(Bearing::AHEAD)).sim.view(1);
    let [(PLAYER, ping)] = view.pings[..] else { panic!("{:?}", view.pings) };
    assert_eq!((ping.pos, ping.on), (scenario.pos(cleaner), Some(scenario.rig(cleaner).as_kind())));
    assert!(view.contact(cleaner).is_none());
    assert!(view.sounds.iter().any(|heard| heard.variant.as_deref() == Some("ping") && heard.loudness == 1));

    let view = scenario.command(Command::Ping(Bearing::nearest(Angle::HALF))).sim.view(1);
    let [(PLAYER, ping)] = view.pings[..] else { panic!("{:?}", view.pings) };
    assert_eq!((ping.pos.cell(), ping.on), (Cell::new(5, 1), Some(Kind::Structure(crate::deck::Tile::Wall))));
    let ticks = u32::from(view.rules.tuning.company.ping_ms.ticks());
    assert_eq!(scenario.run(ticks - 1, WAIT).sim.view(1).pings.len(), 1);
    assert_eq!(scenario.run(1, WAIT).sim.view(1).pings.len(), 0);
}

#[test]
fn a_ping_finds_what_lies_on_the_floor() {
    let mut scenario = pair("%@....%", |_| {});
    scenario.teleport(PLAYER, 4, 1);
    scenario.load(&[Item::Scrap]).command(Command::Drop(0)).teleport(PLAYER, 1, 1);
    let (_, ping) = scenario.command(Command::Ping(Bearing::AHEAD)).view().pings[0];
    assert_eq!((ping.pos.cell(), ping.on), (Cell::new(4, 1), Some(Kind::Wreck(None))));
}

#[test]
fn shots_pass_through_another_player_who_cannot_be_locked_on_to() {
    let mut scenario = pair("%@..c%", |rules| {
        dormant_crew(rules);
        true_aim(rules);
    });
    scenario.until(firing(0), scenario.id("cleaner"), is!(Hit { .. }));
    assert!(scenario.hits_on(MATE).is_empty());
    assert_eq!(scenario.command(Command::Attack(MATE)).refused(Refusal::NoTarget), 1);
}

#[test]
fn a_fallen_player_leaves_a_core_and_can_do_nothing() {
    let mut scenario = pair("%@...%", |_| {});
    let (pos, events) = (scenario.fell(MATE).pos(MATE), scenario.events.len());
    scenario
        .step(MATE, Input { fire: Some(Bearing::AHEAD), ..moving(1, 0) })
        .by(MATE, Command::Ping(Bearing::AHEAD));
    assert_eq!((scenario.pos(MATE), scenario.events.len()), (pos, events));
    let view = scenario.view();
    assert!(matches!(view.contact(MATE).unwrap().kind, Kind::Wreck(Some(_))));
    assert_eq!((view.outcome, view.company[0].state), (Outcome::Playing, SeatState::Fallen));
    assert!(view.is_standing() && !scenario.sim.view(1).is_standing());
    assert_eq!(scenario.fell(PLAYER).sim.outcome(), Outcome::Lost);
}

#[test]
fn an_injector_is_spent_on_a_fallen_core_in_reach() {
    for command in [Command::Use, Command::Reboot(MATE), Command::Equip(0)] {
        let mut scenario = pair("%@....%", |_| {});
        assert_eq!(scenario.fell(MATE).command(Command::Reboot(MATE)).refused(Refusal::NoInjector), 1);
        scenario.load(&[Item::Injector]).teleport(PLAYER, 5, 1);
        assert_eq!(state_of(scenario.command(command), MATE), SeatState::Fallen);
        scenario.teleport(PLAYER, 1, 1);
        let rig = scenario.by(PLAYER, command).rig(MATE);
        assert_eq!(rig.chassis, scenario.rig(PLAYER).chassis / 2, "{command:?}");
        assert!(rig.charge_kj() > 100 && scenario.view().cargo.is_empty());
    }
}

#[test]
fn a_core_that_a_door_has_shut_on_is_rebooted_clear_of_it() {
    let mut scenario = pair("%@.+.%", |_| {});
    scenario.fell(MATE).teleport(MATE, 3, 1);
    scenario.teleport(PLAYER, 2, 1);
    scenario.load(&[Item::Injector]).by(PLAYER, Command::Reboot(MATE));
    assert_eq!(
        (state_of(&scenario, MATE), scenario.pos(MATE).cell()),
        (SeatState::Standing, Cell::new(1, 1))
    );
}

#[test]
fn injectors_are_rare_and_only_found_in_company() {
    let decks_with_one = |players| {
        let has_one = |seed: &u32| {
            let setup = Setup { players, mode: Mode::Campaign, ..Setup::new(seed.to_string()) };
            State::start(&setup, &first_edition()).unwrap().deck.things.iter().any(
                |(_, thing)| matches!(thing, Thing::Fixture(_, _, Contents(items)) if items.contains(&Item::Injector)),
            )
        };
        (0..24).filter(has_one).count()
    };
    assert_eq!(decks_with_one(1), 0);
    assert!((1..12).contains(&decks_with_one(2)));
}

#[test]
fn a_player_departs_even_from_a_duel_and_returns_beside_another_as_they_left() {
    let mut scenario = pair("%c@.......%", dormant_crew);
    scenario.teleport(MATE, 9, 1);
    let cleaner = scenario.id("cleaner");
    scenario.load(&[Item::Scrap]).command(Command::Hack(cleaner));
    assert!(scenario.sim.view(1).company[0].is_duelling);
    let rig = scenario.by(PLAYER, Command::Depart).rig(PLAYER);
    let view = scenario.sim.view(1);
    assert!(view.events.iter().any(|event| event.what == Happening::Departed));
    assert_eq!((view.company[0].state, view.company[0].is_duelling), (SeatState::Departed, false));

    scenario.run(90, firing(0)).by(PLAYER, Command::Depart).by(MATE, Command::Return);
    assert_eq!((scenario.rig(PLAYER), scenario.count(PLAYER, is!(Departed))), (rig.clone(), 1));
    let view = scenario.by(PLAYER, Command::Return).view();
    assert_eq!(
        (view.body.pos.cell(), view.rig.chassis, &view.cargo),
        (Cell::new(8, 1), rig.chassis, &vec![Item::Scrap])
    );
    assert!(view.is_standing() && scenario.count(MATE, is!(Returned)) == 0);
}

#[test]
fn departing_does_not_revive() {
    let mut scenario = pair("%@...%", |_| {});
    assert_eq!(state_of(scenario.fell(MATE).by(MATE, Command::Depart), MATE), SeatState::Departed);
    assert!(scenario.view().contact(MATE).is_none());
    assert_eq!(state_of(scenario.by(MATE, Command::Return), MATE), SeatState::Fallen);
    assert_eq!(scenario.by(PLAYER, Command::Depart).sim.outcome(), Outcome::Lost);
}

#[test]
fn the_last_player_cannot_depart() {
    let mut scenario = pair("%@...%", |_| {});
    assert!(scenario.by(MATE, Command::Depart).by(PLAYER, Command::Depart).view().is_standing());
    let hash = |first, second| Scenario::row("%@.%", |_| {}).run(1, first).run(1, second).sim.hash();
    assert_eq!(hash(order(Command::Depart), order(Command::Return)), hash(WAIT, WAIT));
}

#[test]
fn no_command_from_any_seat_in_any_state_breaks_the_world() {
    let setup = Setup { players: 4, mode: Mode::Campaign, ..Setup::new("company") };
    let mut scenario = Scenario::voyaging(Aim::Drain, &["%%%%%%\n%c..C%\n%.@.c%\n%%%%%%"], &setup, |_| {});
    scenario.load(&[Item::Injector, Item::Scrap]).fell(Id(3));
    let mut rng = Rng::stream(1, "commands");
    let mut input = || {
        let place = rng.below(COMMANDS.len() as u32) as usize;
        let numbers = [0, 0, 1, 1, 2, 3, 4, 5, 6, 255, u32::MAX];
        let arguments: Vec<_> =
            COMMANDS[place].1.iter().filter_map(|_| rng.pick(numbers.into_iter())).collect();
        Input { command: spelling::read(place, &arguments), ..WAIT }
    };
    let start = scenario.sim.snapshot();
    for _ in 0..10 {
        let mut sim = Sim::restore(&start);
        for _ in 0..150 {
            sim.step(&[input(), input(), input(), input()]);
            sim.check_invariants();
            assert_eq!(sim.view((sim.tick() % 4) as u8).company.len(), 3);
        }
    }
}
