use std::collections::BTreeSet;

use crate::math::ratio;
use crate::sim::tests::*;

/// The player is walled in at the left, out of the crew's way.
fn workshop(middle_row: &str) -> Scenario {
    Scenario::new(&format!(
        "%%%%%%%%%%%%%%\n%@%..........%\n%%%{middle_row}%\n%%%..........%\n%%%%%%%%%%%%%%"
    ))
}

/// The tiles that a droid passes through in this many seconds.
fn tiles_visited(scenario: &mut Scenario, id: Id, seconds: u32) -> BTreeSet<Cell> {
    (0..seconds * 30).map(|_| scenario.run(1, WAIT).pos(id).cell()).collect()
}

#[test]
fn a_combat_droid_patrols_and_a_sentry_keeps_its_post() {
    let mut scenario = workshop("l.........");
    let lancer = scenario.id("lancer");
    assert!(tiles_visited(&mut scenario, lancer, 90).len() > 12);
    let mut scenario = workshop("....s.....");
    let sentry = scenario.id("sentry");
    assert_eq!(tiles_visited(&mut scenario, sentry, 30).len(), 1);
}

#[test]
fn a_cleaner_sweeps_the_whole_floor() {
    let mut scenario = workshop("c.........");
    let cleaner = scenario.id("cleaner");
    assert_eq!(tiles_visited(&mut scenario, cleaner, 90).len(), 30);
}

#[test]
fn a_messenger_goes_from_terminal_to_terminal() {
    let mut scenario = workshop("T...m....T");
    let messenger = scenario.id("messenger");
    let sides = [(); 4].map(|()| {
        scenario.until(WAIT, messenger, is!(Worked));
        scenario.pos(messenger).x > 8
    });
    assert!(sides.windows(2).all(|pair| pair[0] != pair[1]), "{sides:?}");
}

#[test]
fn a_service_droid_mends_a_damaged_machine() {
    let mut scenario = Scenario::new("%%%%%%%%%\n%@.T...v%\n%%%%%%%%%");
    let terminal = scenario.id("terminal");
    scenario.run(1, firing(0)).until(WAIT, terminal, is!(Hit { .. }));
    let integrity = |scenario: &Scenario| scenario.view().contact(terminal).unwrap().integrity.unwrap().0;
    assert_eq!(integrity(&scenario), 20);
    assert_eq!(integrity(scenario.run(600, WAIT)), 30);
}

#[test]
fn civilians_are_neutral_until_harmed_and_then_fight() {
    for (glyph, name) in [('m', "messenger"), ('v', "service"), ('c', "cleaner")] {
        let mut scenario = Scenario::new(&format!("%%%%%%%\n%@...{glyph}%\n%%%%%%%"));
        let civilian = scenario.id(name);
        assert_eq!(
            scenario.run(300, WAIT).view().contact(civilian).unwrap().allegiance,
            Some(Allegiance::Neutral)
        );
        assert_eq!(scenario.count(civilian, is!(Fired { .. })), 0);
        scenario.command(Command::Attack(civilian)).until(WAIT, civilian, is!(TurnedHostile));
        scenario.command(Command::CancelAttack).until(WAIT, PLAYER, is!(Hit { .. }));
        assert_eq!(
            scenario.view().contact(civilian).unwrap().allegiance,
            Some(Allegiance::Hostile),
            "{name}"
        );
    }
}

#[test]
fn a_hurt_messenger_raises_the_alarm_and_a_combat_droid_comes() {
    let map = "
        %%%%%%%%%%%%%
        %@.m......T.%
        %.%%%%%%%%%%%
        %.+.......s.%
        %%%%%%%%%%%%%";
    let mut scenario = Scenario::with_rules(map, |rules| {
        rules.droids.iter_mut().for_each(|droid| droid.roused.leash_cm = None)
    });
    let (messenger, sentry) = (scenario.id("messenger"), scenario.id("sentry"));
    scenario.run(1, firing(0)).until(WAIT, messenger, is!(RaisedAlarm));
    assert!(scenario.pos(messenger).x > 9);
    scenario.until(WAIT, sentry, is!(GaveChase { .. }));
}

#[test]
fn a_chaser_gets_round_a_corner_and_round_a_window() {
    for barrier in ['#', '='] {
        let map = "
            %%%%%%%%%
            %@..|..l%
            %.*.|.*.%
            %...|...%
            %.......%
            %%%%%%%%%";
        let mut scenario = Scenario::new(&map.replace('|', &barrier.to_string()));
        let lancer = scenario.id("lancer");
        scenario.teleport(PLAYER, 5, 1);
        scenario.until(WAIT, lancer, is!(GaveChase { .. }));
        scenario.teleport(PLAYER, 3, 1);
        let start = scenario.sim.tick();
        assert!(scenario.until(WAIT, PLAYER, is!(Hit { .. })) < start + 240, "{barrier}");
        assert_eq!(scenario.hits_on(Id::NOBODY).len(), 0, "it shot at the {barrier}");
    }
}

#[test]
fn a_sentry_fires_keeps_to_its_leash_and_returns_to_its_post() {
    let mut scenario = Scenario::new("%%%%%%%%%%%%%%%%%%%%\n%.%...........@.*.s%\n%%%%%%%%%%%%%%%%%%%%");
    let sentry = scenario.id("sentry");
    scenario.until(WAIT, PLAYER, is!(Hit { .. }));
    scenario.teleport(PLAYER, 3, 1);
    assert!(scenario.run(120, WAIT).pos(sentry).x < 16);
    assert!(scenario.pos(sentry).x > ratio(1440, 100));
    scenario.teleport(PLAYER, 1, 1);
    assert_eq!(scenario.run(900, WAIT).pos(sentry).cell(), Cell::new(18, 1));
}

#[test]
fn two_droids_pass_each_other_at_a_door() {
    let mut scenario =
        Scenario::new("%%%%%%%%%%%%%%%\n%@%T.m.#....T.%\n%%%....+......%\n%%%....#.m....%\n%%%%%%%%%%%%%%%");
    let first = scenario.id("messenger");
    scenario.run(30 * 120, WAIT);
    for messenger in [first, Id(first.0 + 2)] {
        assert!(scenario.count(messenger, is!(Worked)) >= 8, "{}", scenario.count(messenger, is!(Worked)));
    }
}

#[test]
fn a_hauler_bounces_along_its_lane_and_once_harmed_crushes_what_is_in_it() {
    let mut scenario = workshop("h.........");
    let hauler = scenario.id("hauler");
    let tiles = tiles_visited(&mut scenario, hauler, 30);
    assert!(tiles.len() == 10 && tiles.iter().all(|cell| cell.y == 2), "{tiles:?}");

    let hits_from_row = |y| {
        let mut scenario = workshop("h.........");
        scenario.teleport(PLAYER, 9, y);
        scenario.command(Command::Attack(hauler)).until(WAIT, hauler, is!(TurnedHostile));
        scenario.command(Command::CancelAttack).run(150, WAIT).hits_on(PLAYER)
    };
    assert_eq!((hits_from_row(2).first(), hits_from_row(1).first()), (Some(&26), None));
}

#[test]
fn a_glitch_drone_steps_at_random_and_a_stalker_wanders() {
    for (row, name) in [("....g.....", "glitch"), ("....p.....", "prowler"), ("....u.....", "lurker")] {
        let mut scenario = workshop(row);
        let droid = scenario.id(name);
        assert!(tiles_visited(&mut scenario, droid, 90).len() > 12, "{name}");
    }
}

#[test]
fn a_shock_post_stands_still_and_strikes_and_stuns_what_is_adjacent() {
    let mut scenario = Scenario::row("%@...z%", |_| {});
    let post = scenario.id("shock_post");
    scenario.until(WAIT, post, is!(GaveChase { .. }));
    assert_eq!((tiles_visited(&mut scenario, post, 5).len(), scenario.hits_on(PLAYER).len()), (1, 0));
    scenario.until(moving(1, 0), PLAYER, is!(Stunned));
    let pos = scenario.pos(PLAYER);
    assert_eq!(scenario.run(10, moving(-1, 0)).pos(PLAYER), pos);
}

#[test]
fn a_stalker_makes_for_where_it_last_saw_you_along_walls_and_round_windows() {
    for (glyph, name) in [("p", "prowler"), ("u", "lurker")] {
        for barrier in ["#", "="] {
            let map = "
                %%%%%%%%%%%%%
                %@%...|....?%
                %%%...|.....%
                %%%...|.....%
                %%%.........%
                %%%%%%%%%%%%%";
            for goal in [Cell::new(4, 1), Cell::new(3, 4)] {
                let mut scenario = Scenario::new(&map.replace('|', barrier).replace('?', glyph));
                let stalker = scenario.id(name);
                scenario.change_mind(stalker, |mind| {
                    mind.convince(PLAYER, goal.centre(), Giveaway::Bare, &first_edition());
                    (mind.target, mind.threats[0].chase_ticks) = (Some(PLAYER), 270);
                });
                assert!(
                    tiles_visited(&mut scenario, stalker, 9).contains(&goal),
                    "{name} past {barrier} to {goal:?}"
                );
            }
        }
    }
}
