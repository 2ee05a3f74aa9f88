//! Playing on a pad.

use super::*;
use crate::bot::duellist;
use crate::devices::Control;
use crate::sim::{Gait, Phase, Usable};

#[test]
fn the_stick_moves_creeps_at_a_light_tilt_and_sprints_after_a_click() {
    let mut game = Harness::alone();
    assert_eq!(game.tilt(Stick::Left, 10, 15).frames(5, 50).view().tick, 0, "a worn stick at rest");
    assert_eq!(game.tilt(Stick::Left, 0, 40).frames(3, 50).view().rig.gait, Gait::Creep);
    assert_eq!(game.tilt(Stick::Left, 0, 100).frames(3, 50).view().rig.gait, Gait::Walk);
    assert_eq!(game.push(PadButton::LeftStick).frames(3, 50).view().rig.gait, Gait::Sprint);
    assert_eq!(
        game.tilt(Stick::Left, 0, 0).frames(1, 50).tilt(Stick::Left, 0, -100).frames(3, 50).view().rig.gait,
        Gait::Walk
    );
    game.replay();
}

#[test]
fn the_right_stick_aims_and_snaps_to_a_droid() {
    let mut game = Harness::alone();
    let shot = game
        .tilt(Stick::Right, 100, 0)
        .frames(1, 0)
        .push(PadButton::RightTrigger)
        .until(|game| !game.view().tracers.is_empty())
        .view()
        .tracers[0];
    assert!((76..=104).contains(&game.view().body.bearing_of(shot.pos).degrees()));

    let mut game = Harness::in_a_crowd();
    let at = game.droid_on_screen().unwrap();
    let way =
        glam::Vec2::from_angle((at.x as f32 / SIZE.width as f32 - 0.5) * std::f32::consts::TAU - 0.1) * 100.0;
    game.tilt(Stick::Right, way.y as i32, way.x as i32).frames(1, 0).push(PadButton::Y);
    assert!(game.words().contains("Attack") && game.words().contains("Hack"), "{}", game.words());
    assert!(game.push(PadButton::A).view().lock.is_some());
}

#[test]
fn a_duel_is_played_and_its_host_left_by_the_pad() {
    let is_soft = |view: &View| matches!(view.usables.first(), Some(&Usable::Droid(id)) if view.contact(id).is_some_and(|droid| droid.firewall().is_some_and(|(now, _)| now <= 5)));
    let mut game = Harness::taking_over(Setup::new("1"), is_soft);
    assert!(game.push(PadButton::Right).text().contains("[A] hack"));
    game.push(PadButton::A);
    while let Some(duel) = game.view().duel.clone().filter(|duel| duel.board.phase == Phase::Choosing) {
        for _ in 0..duellist::choose(&duel, game.view()) {
            game.push(PadButton::Right);
        }
        game.push(PadButton::X).frames(20, 100);
    }
    assert!(game.push(PadButton::X).view().is_in_a_host());
    let tick = game.push(PadButton::RightStick).tilt(Stick::Left, 0, -100).view().tick;
    assert!(!game.push(PadButton::A).view().is_in_a_host());
    assert_eq!(game.frames(10, 50).view().tick, tick + 1, "the stick that chose does not also move");
    game.replay();
}

#[test]
fn menus_options_and_the_theatre_work_by_the_pad_alone() {
    let mut game = Harness::alone();
    game.send(UiEvent::PadDown(PadButton::B)).frames(100, 100).send(UiEvent::PadUp(PadButton::B));
    game.push(PadButton::Start)
        .push(PadButton::Down)
        .tilt(Stick::Left, 0, -100)
        .tilt(Stick::Left, 0, 0)
        .push(PadButton::A);
    game.push(PadButton::Down)
        .send(UiEvent::PadDown(PadButton::Left))
        .frames(13, 50)
        .send(UiEvent::PadUp(PadButton::Left));
    assert!(game.words().contains("Master volume ◂     70%"), "a held direction repeats: {}", game.words());
    game.push(PadButton::LeftBumper)
        .push(PadButton::Down)
        .push(PadButton::A)
        .push(PadButton::Y)
        .push(PadButton::B)
        .push(PadButton::B);
    assert_eq!(game.home.settings().bindings.button(Control::Actions), Some(PadButton::LeftBumper));

    let mut game = Harness::watching(game.replay());
    assert_eq!(game.push(PadButton::RightBumper).shown_tick(), 150);
    assert_eq!(game.push(PadButton::Right).push(PadButton::A).shown_tick(), 151);
    assert!(game.push(PadButton::B).words().starts_with("STOWAWAY"));
}
