//! The screens as a browser's shell runs them.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::jobs::{JobHandle, OutsideJob};
use crate::replay::{BlackBox, Checkup};
use crate::screens::platform::{Checker, Tab};

/// Its checks end only when the test ends them.
#[derive(Default)]
struct Worker(RefCell<Vec<(Replay, OutsideJob<Checkup>)>>);

impl Checker for Worker {
    fn check(&self, replay: &Replay) -> JobHandle<Checkup> {
        let (job, handle) = OutsideJob::new();
        self.0.borrow_mut().push((replay.clone(), job));
        handle
    }
}

fn in_a_tab() -> (Harness, Rc<Worker>, Rc<BlackBox>) {
    let (worker, black_box) = (Rc::<Worker>::default(), Rc::<BlackBox>::default());
    let tab = Tab { checker: worker.clone(), black_box: black_box.clone(), address: None };
    let setup = Setup { droids: Some(0), ..Setup::new("1") };
    (Harness::launched_in(Venue::Browser(tab), rules(), setup, TestHome::default()), worker, black_box)
}

fn shows(game: &mut Harness, words: &str) -> bool {
    game.drawn_text().iter().any(|line| line.text.contains(words))
}

#[test]
fn a_plain_run_plays_while_it_is_checked_and_leaving_cancels_the_check() {
    let (mut game, worker, _) = in_a_tab();
    game.app.open_named("it", golden("campaign_sneak").to_bytes(), None);
    let (_, job) = game
        .finish_waiting()
        .frames(3, 100)
        .app
        .checkup()
        .is_none()
        .then(|| worker.0.take().remove(0))
        .unwrap();
    job.report(40);
    assert!(shows(&mut game, "Checking this run: 40%") && game.shown_tick() > 0);
    assert!(!job.is_cancelled());
    game.tap(Key::Escape);
    assert!(job.is_cancelled());
}

#[test]
fn a_run_that_may_crash_waits_for_its_check_and_then_stops_short_of_that_tick() {
    let (mut game, worker, _) = in_a_tab();
    game.are_jobs_paused = true;
    game.app.open_named("it", golden("bomb").crashing_in(40).to_bytes(), Some(40));
    game.jobs.advance(9);
    assert!(game.frames(5, 100).words().starts_with("CHECKING THE REPLAY"));
    worker.0.take()[0].1.finish(Ok(Checkup::of_crash(40, "a bug".to_owned())));
    game.are_jobs_paused = false;
    assert_eq!(game.frames(5, 100).shown_tick(), 39);
    assert!(shows(&mut game, "It crashes in tick 40: a bug"));
}

#[test]
fn a_checkup_has_the_verdicts_hash_and_problems() {
    let text = golden("bomb").to_text().replacen("forward", "back", 1);
    let forged = Replay::from_bytes(text.as_bytes()).unwrap();
    let (checkup, verdict) =
        (Checkup::of(&forged, |_| {}).unwrap(), forged.verify(PlayOptions::default()).unwrap());
    assert_eq!((&*checkup.status, checkup.hash), ("desync", Some(format!("{:016x}", verdict.hash))));
    assert!(checkup.problems[0].starts_with("it first differs in second"));
}

#[test]
fn ctrl_works_nothing_the_black_box_has_every_tick_and_a_recording_can_be_removed() {
    let (mut game, _, black_box) = in_a_tab();
    assert!(!game.words().contains("Quit"));
    game.choose("Skirmish").choose("Start").send(UiEvent::KeyDown(Key::V)).send(UiEvent::KeyDown(Key::W));
    let tick = game.frames(15, 100).view().tick;
    let kept = black_box.take().unwrap();
    assert!(kept.to_text().contains("creep") && kept.ticks() == tick && tick > 30);
    assert_eq!(kept.verify(PlayOptions::default()).unwrap().status, Status::Ok);

    game.tap(Key::Escape).choose("Suspend the run").choose("Replays").choose("share").choose("Remove");
    assert!(game.words().contains("Choose Remove again"));
    assert!(
        !game.choose("Remove").words().contains("share")
            && !game.tap(Key::Escape).words().contains("Continue")
    );
}

#[test]
fn on_a_phone_each_of_the_theatres_buttons_is_a_fingers_size_whatever_the_run_shows() {
    for (width, height) in [(780, 1688), (1688, 780), (640, 1136), (1136, 640), (1536, 2048)] {
        let mut game = Harness { size: Size { width, height }, ..Harness::watching(golden("civilians")) };
        game.app.set_finger_px(Some(88));
        let layout = *game.frames(2, 0).app.parts().2.layout();
        for button in (0..10).map(|place| layout.theatre_button(place)) {
            assert!(
                button.width.min(button.height) >= 76 && button.bottom() <= height,
                "{button:?} at {width}"
            );
        }
        assert!(shows(&mut game, "leave") && !shows(&mut game, "take over"));
        for _ in 0..4 {
            game.tap(Key::Right);
        }
        game.click(Button::Left, layout.theatre_button(8).centre());
        assert!(game.words().starts_with("SHARE THIS RUN"), "{}", game.words());
    }
}
