//! Long work: its progress plate, cancelling it, and keys that are pressed meanwhile.

use super::*;
use crate::sim::Input;
use crate::sim::tests::moving;

/// A suspended run of 200 ticks, on an empty deck.
fn suspended_run(players: u8) -> Replay {
    let mut recorder = recorder_of(&Setup { droids: Some(0), players, ..Setup::new("1") });
    for _ in 0..200 {
        recorder.step(&vec![Input::default(); players.into()]);
    }
    recorder.replay()
}

impl Harness {
    fn offering(run: &Replay) -> Self {
        let home = TestHome::default();
        home.suspend(run);
        Self::launched(Setup::new("1"), home)
    }

    fn pause_jobs(&mut self) -> &mut Self {
        self.are_jobs_paused = true;
        self
    }

    fn resume_jobs(&mut self) -> &mut Self {
        self.are_jobs_paused = false;
        self.finish_waiting()
    }

    /// Lets the delay before a plate pass, and checks its title.
    #[track_caller]
    fn plate(&mut self, title: &str) -> &mut Self {
        assert!(self.frames(3, 100).words().starts_with(title), "{}", self.words());
        self
    }

    /// Whether any job goes on, after each has had a turn in which to find that it is cancelled.
    fn has_jobs(&self) -> bool {
        self.jobs.advance(5);
        !self.jobs.is_idle()
    }
}

#[test]
fn continue_shows_its_progress_after_a_delay_and_cancelling_it_loses_nothing() {
    let run = suspended_run(1);
    let mut game = Harness::offering(&run);
    assert!(game.pause_jobs().choose("Continue").words().starts_with("STOWAWAY"));
    game.jobs.advance(50);
    assert!(game.plate("CONTINUING THE RUN").words().contains("25%"), "{}", game.words());
    assert!(game.tap(Key::Escape).words().starts_with("STOWAWAY") && !game.has_jobs());
    assert_eq!(game.home.replay(game.home.suspended().unwrap()), run);
    assert_eq!(game.resume_jobs().choose("Continue").view().tick, 200);
}

#[test]
fn each_wait_in_the_theatre_is_cancelled_by_esc_by_b_or_by_its_button_and_leaves_nothing() {
    let mut game = Harness::watching(golden("win"));
    game.tap(Key::Right).jobs.advance(u32::MAX);
    game.pause_jobs().tap(Key::C).plate("MAKING THE FILE").choose("Cancel [Esc]").choose("Close");
    game.tap(Key::T).plate("TAKING OVER").push(PadButton::B);
    // Esc comes before the plate does.
    game.tap(Key::G).tap(Key::Escape).frames(3, 100);
    assert_eq!((game.words(), game.shown_tick(), game.has_jobs()), (String::new(), 150, false));
    assert_eq!((game.home.files("cards"), game.home.files(RECORDINGS)), (vec![], vec![]));
    assert!(matches!(game.app.take_requests()[..], [crate::screens::Request::Copy(_)]));
}

#[test]
fn cancelling_the_resumption_of_a_coop_run_leads_back_to_the_form() {
    let mut game = Harness::offering(&suspended_run(2));
    game.choose("Continue").pause_jobs().choose("Open the lobby").plate("PREPARING THE RUN");
    assert!(game.tap(Key::Escape).words().contains("Going on with") && !game.has_jobs());
}

#[test]
fn a_note_is_kept_without_its_picture_if_the_player_cancels_or_quits() {
    for interruption in [UiEvent::KeyDown(Key::Escape), UiEvent::Quit] {
        let mut game = Harness::alone();
        game.tap(Key::W)
            .tap(Key::F8)
            .type_in("a hole")
            .pause_jobs()
            .tap(Key::Enter)
            .plate("DRAWING THE CARD");
        let card = game.send(interruption).frames(1, 0).home.card();
        assert_eq!(card.extension().unwrap(), "stow");
        assert_eq!(game.home.replay(card).opening().unwrap().note, "a hole");
    }
}

#[test]
fn keys_that_are_pressed_during_a_wait_reach_what_it_opens() {
    let mut game = Harness::offering(&suspended_run(1));
    game.pause_jobs().choose("Continue").plate("CONTINUING THE RUN").send(UiEvent::KeyDown(Key::W));
    game.click(Button::Left, IVec2::new(SIZE.width / 2, 60));
    assert!(game.resume_jobs().frames(5, 100).view().tick > 210);
    assert_eq!(game.view().stats.shots_fired, 0, "a click beside the plate is no shot");

    let mut game = Harness::at_title(Setup::new("1"));
    game.pause_jobs().choose("Tutorial").send(UiEvent::KeyDown(Key::Escape));
    assert!(game.resume_jobs().words().starts_with("MENU"), "{}", game.words());
}

#[test]
fn a_browsers_card_a_survey_and_an_audit_each_end_with_their_screen() {
    let mut game = Harness::offering(&suspended_run(1));
    game.home.write("recordings/long.stow", golden("campaign_sneak").to_bytes());
    assert!(game.choose("Replays").has_jobs());
    assert!(!game.tap(Key::Escape).has_jobs());

    game.app.open_file(&game.home.files(RECORDINGS)[0]);
    assert!(game.finish_waiting().has_jobs());
    assert!(!game.tap(Key::Escape).has_jobs());

    // The audit's first check finds nothing new, and its second has this walk.
    game.send(UiEvent::KeyDown(Key::Enter)).pause_jobs().walk(10).jobs.advance(5);
    assert!(game.frames(1, 0).has_jobs());
    assert!(!game.tap(Key::Escape).choose("Suspend the run").has_jobs());
}

#[test]
fn a_slow_card_does_not_hold_up_the_next_rows() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.home.write("recordings/older.stow", suspended_run(1).to_bytes());
    game.home.write("recordings/newer.stow", golden("campaign_sneak").to_bytes());
    assert!(!game.choose("Replays").words().contains("[picture]"));
    assert!(game.tap(Key::Down).words().contains("[picture]") && !game.has_jobs());
}

#[test]
fn a_recording_that_would_not_play_back_stops_the_run_with_a_card() {
    let mut recorder = recorder_of(&Setup { droids: Some(0), ..Setup::new("1") });
    for _ in 0..30 {
        recorder.step_astray(&[Input::default()], &[moving(1, 0)]);
    }
    let mut game = Harness::at_title(Setup::new("1"));
    game.app.play(recorder);
    assert!(game.frames(3, 50).words().starts_with("THIS RUN HAS GONE WRONG"), "{}", game.words());
    assert_eq!(game.home.replay(game.home.card()).opening().unwrap().tick, 29);
}

#[test]
fn opening_at_a_far_time_shows_a_plate_and_cancelling_it_stays_in_the_theatre() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.pause_jobs()
        .app
        .watch(Playback::new(golden("campaign_death"), PlayOptions::default()).unwrap(), Some(2000));
    game.jobs.advance(700);
    assert!(game.plate("SEEKING").words().contains("35%"), "{}", game.words());
    assert_eq!((game.tap(Key::Escape).words(), game.shown_tick()), (String::new(), 0));
}
