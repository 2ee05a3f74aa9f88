use super::*;
use crate::math::{Fx, ratio};

const HALL: &str = "
    %%%%%%%%%%%%
    %..........%
    %@.........%
    %..........%
    %%%%%%%%%%%%";

#[track_caller]
fn assert_near(found: Fx, expected_cm: i32) {
    assert!((found - ratio(expected_cm, 100)).abs() < ratio(2, 100), "{found} is not {expected_cm} cm");
}

#[test]
fn thirty_ticks_are_one_second_of_travel() {
    let mut scenario = Scenario::new(HALL);
    assert_near(scenario.run(30, moving(1, 0)).pos(PLAYER).x, 150 + 330);
    scenario.run(30, Input { turn: Axis::new(4), ..WAIT });
    assert_eq!(scenario.view().body.heading.degrees(), 180);
}

#[test]
fn a_diagonal_is_no_faster_and_slides_along_the_wall() {
    let pos = Scenario::new(HALL).run(60, moving(1, 1)).pos(PLAYER);
    assert_near(pos.x, 150 + 467);
    assert_near(pos.y, 400 - 24);
}

#[test]
fn walls_windows_locked_doors_and_fixtures_stop_a_body() {
    for (obstacle, stops_at_cm) in [('#', 276), ('=', 276), ('L', 276), ('X', 288)] {
        let map = format!("%%%%%%\n%@.{obstacle}.%\n%%%%%%");
        assert_near(Scenario::new(&map).run(60, moving(1, 0)).pos(PLAYER).x, stops_at_cm);
    }
}

#[test]
fn a_heavy_droid_stops_a_light_one() {
    let mut scenario = Scenario::with_rules("%%%%%%%%%\n%@..s...%\n%%%%%%%%%", blind_crew);
    let sentry = scenario.id("sentry");
    scenario.run(45, moving(1, 0));
    assert!(scenario.pos(sentry).x - scenario.pos(PLAYER).x > ratio(50, 100));
    assert!(scenario.pos(sentry).x < 5);
}

#[test]
fn a_door_slides_open_for_a_body_and_shuts_behind_it() {
    let mut scenario = Scenario::new("%%%%%%%%%\n%@..+...%\n%%%%%%%%%");
    assert_near(scenario.run(45, moving(1, 0)).pos(PLAYER).x, 150 + 495);
    assert_eq!(scenario.count(Id::NOBODY, is!(DoorMoved { opening: true })), 1);
    scenario.until(WAIT, Id::NOBODY, is!(DoorMoved { opening: false }));
    assert_eq!(scenario.run(12, WAIT).sim.report()["map"]["open_doors"], serde_json::json!([]));
}

#[test]
fn a_door_does_not_shut_on_a_body() {
    let mut scenario = Scenario::new("%%%%%%%%%\n%@..+...%\n%%%%%%%%%");
    scenario.run(27, moving(1, 0)).run(300, WAIT);
    assert_eq!(scenario.pos(PLAYER).cell(), Cell::new(4, 1));
    assert_eq!(scenario.count(Id::NOBODY, is!(DoorMoved { opening: false })), 0);
}

#[test]
fn use_opens_a_door_in_reach_only() {
    let mut scenario = Scenario::new("%%%%%%%\n%@..+.%\n%%%%%%%");
    assert_eq!(scenario.command(Command::Use).count(PLAYER, is!(Refused(Refusal::NothingInReach))), 1);
    scenario.teleport(PLAYER, 3, 1);
    assert_eq!(scenario.command(Command::Use).count(Id::NOBODY, is!(DoorMoved { opening: true })), 1);
}
