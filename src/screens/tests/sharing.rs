//! The browser, cards, notes and crashes.

use super::*;

#[test]
fn the_browser_lists_outcome_length_seed_and_card_and_flags_a_bad_file_among_the_good() {
    let mut game = Harness::at_title(Setup::new("1"));
    let replay = golden("civilians");
    game.home.write("recordings/bad.stow", &replay.to_bytes()[..20]);
    for number in 0..15 {
        game.home.write(format!("recordings/good {number}.stow"), replay.to_bytes());
    }
    assert!(
        game.choose("Replays").words().contains("lost         0:22 long  skirmish  seed 186"),
        "{}",
        game.words()
    );
    game.until(|game| game.words().contains("[picture]"));
    assert!(
        game.choose("Older").words().contains("page 2 of 2") && game.words().contains("unreadable  bad.stow"),
        "{}",
        game.words()
    );
    assert!(game.choose("⚠ unreadable  bad.stow").words().contains("cut short"), "{}", game.words());
    game.choose("Close").choose("lost           at 0:22  skirmish  seed 186");
    assert_eq!(**game.app.theatre().replay(), replay);
    assert!(game.tap(Key::Escape).words().starts_with("REPLAYS"));
}

#[test]
fn the_browser_gives_the_time_of_the_outcome_once_it_has_played_the_file() {
    let mut game = Harness::at_title(Setup::new("1"));
    let text = "stowaway replay 1\nseed 14\nmode skirmish\nsize 32\ndroids 40\n900 wait\nend\n";
    game.home.write("recordings/wait.txt", text);
    game.choose("Replays").until(|game| game.words().contains("[picture]"));
    assert!(game.words().contains("lost           at 0:23"), "{}", game.words());
}

#[test]
fn a_file_dropped_during_play_is_watched_and_the_run_can_be_continued() {
    let mut game = Harness::alone();
    let tick = game.tap(Key::W).view().tick;
    let dropped = game.home.write("dropped", golden("bomb").to_text());
    game.app.open_file(&dropped);
    assert!(game.frames(10, 100).shown_tick() > 20);
    assert_eq!(game.tap(Key::Escape).choose("Continue").view().tick, tick);
}

#[test]
fn one_key_on_the_end_screen_writes_a_card_and_copies_text_that_opens_from_the_clipboard() {
    let mut game = Harness { size: Size::LEAST, ..Harness::in_a_crowd() };
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.words().contains("Share it")).tap(Key::C);
    let Some(Request::Copy(text)) = game.app.take_requests().into_iter().next() else {
        panic!("nothing was copied")
    };
    let card = game.home.replay(game.home.card());
    assert_eq!(game.choose("Close").choose("Title screen").tap(Key::V).app.take_requests(), [Request::Paste]);
    game.app.open_bytes(text.as_bytes());
    assert_eq!(**game.finish_waiting().app.theatre().replay(), card);
    assert_eq!(game.replay(), card);
}

#[test]
fn f8_in_play_or_in_the_theatre_takes_a_note_into_a_card_that_opens_at_that_moment() {
    for is_in_play in [true, false] {
        let mut game = if is_in_play { Harness::alone() } else { Harness::watching(golden("bomb")) };
        game.send(UiEvent::KeyDown(Key::Right)).frames(5, 100);
        let tick = if is_in_play { game.view().tick } else { game.shown_tick() };
        assert!(game.send(UiEvent::KeyDown(Key::F8)).app.takes_text());
        game.type_in("the ../wall is wrongg");
        assert!(
            game.tap(Key::Space)
                .tap(Key::S)
                .tap(Key::Backspace)
                .tap(Key::Enter)
                .words()
                .starts_with("NOTE TAKEN")
        );
        game.app.open_file(&game.home.card());
        let opened = game.frames(10, 100).app.theatre().replay().opening().unwrap().clone();
        assert_eq!((game.shown_tick(), opened.tick, &*opened.note), (tick, tick, "the ../wall is wrong"));
    }
}

#[test]
fn a_panic_writes_a_card_of_the_last_good_tick_and_says_where() {
    // A second player, whom the screen gives no input, stands in for a bug.
    let mut recorder = recorder_of(&Setup { players: 2, ..Setup::new("1") });
    for _ in 0..40 {
        recorder.step(&[Default::default(); 2]);
    }
    let mut game = Harness::at_title(Setup::new("1"));
    game.app.play(recorder);
    assert!(game.tap(Key::W).words().starts_with("THE GAME HAS CRASHED") && game.app.has_crashed());
    let (card, place) = (game.home.replay(game.home.card()), game.home.card().display().to_string());
    assert!(
        matches!(&game.app.take_requests()[..], [Request::Complain(said)] if said.ends_with(&place) && place.ends_with(".png"))
    );
    assert_eq!((card.ended_in_a_crash(), card.ticks(), card.opening().unwrap().tick), (true, 41, 40));
    assert!(game.choose("Close").words().contains("Continue"));
}

#[test]
fn the_browser_says_why_a_row_has_no_card() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.home.write("recordings/long.stow", golden("campaign_sneak").to_bytes());
    assert!(game.choose("Replays").frames(2, 0).words().contains("Drawing the card: "), "{}", game.words());

    let mut game = Harness::at_title(Setup::new("1"));
    let text = "stowaway replay 1\nseed 1\nmode skirmish\nsize 256\ndroids 2000\n200000 wait\nend\n";
    game.home.write("recordings/heavy.txt", text);
    game.choose("Replays").until(|game| game.words().contains("No card: "));
}
