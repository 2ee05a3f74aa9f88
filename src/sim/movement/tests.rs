use crate::math::{Fx, ratio};
use crate::sim::tests::*;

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
    assert_eq!(scenario.command(Command::Use).count(PLAYER, is!(Refused(Refusal::NothingInReach, _))), 1);
    scenario.teleport(PLAYER, 3, 1);
    assert_eq!(scenario.command(Command::Use).count(Id::NOBODY, is!(DoorMoved { opening: true })), 1);
}

#[test]
fn the_four_drives_handle_differently() {
    // Centimetres in half a second forward, back and sideways, and degrees turned at rest and on the move.
    let handling = |drive: &str| {
        let after = |input: Input| {
            let mut scenario = Scenario::new(HALL);
            scenario.refit(&["hover"], &[drive]).teleport(PLAYER, 5, 1);
            let body = scenario.run(15, input).view().body;
            (
                ((body.pos - Cell::new(5, 1).centre()).length() * 100).round().to_num::<u16>(),
                body.heading.degrees(),
            )
        };
        let turning = |input| after(Input { turn: Axis::new(4), ..input }).1;
        [
            after(moving(1, 0)).0,
            after(moving(-1, 0)).0,
            after(moving(0, 1)).0,
            turning(WAIT),
            turning(moving(1, 0)),
        ]
    };
    assert_eq!(handling("hover"), [165, 165, 165, 90, 90]);
    assert_eq!(handling("legs"), [140, 65, 40, 100, 100]);
    assert_eq!(handling("wheels"), [220, 150, 0, 0, 110]);
    assert_eq!(handling("tracks"), [105, 85, 0, 85, 85]);
}

#[test]
fn creeping_is_slow_and_sprinting_is_fast_and_costs_charge() {
    let second = |gait, charge: u32| {
        let mut scenario = Scenario::new(HALL);
        scenario.change(PLAYER, |_, rig| rig.charge = charge);
        scenario.run(30, Input { gait, ..moving(1, 0) });
        (
            ((scenario.pos(PLAYER).x - ratio(3, 2)) * 100).round().to_num::<i32>(),
            (charge - scenario.rig(PLAYER).charge) / 30,
        )
    };
    assert_eq!(
        [Gait::Creep, Gait::Walk, Gait::Sprint].map(|gait| second(gait, 3000)),
        [(165, 1), (330, 1), (462, 11)]
    );
    assert_eq!(second(Gait::Sprint, 0), (330, 0));
}
