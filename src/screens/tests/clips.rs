//! Clips, best moments, pages and links.

use super::*;
use crate::storage::Storage;

fn shared(game: &Harness, extension: &str) -> Vec<u8> {
    let files = game.home.storage.list(&game.home.path().join("shared")).unwrap();
    let file = files.iter().find(|file| file.path.extension().unwrap() == extension).unwrap();
    game.home.storage.read(&file.path, usize::MAX).unwrap()
}

#[test]
fn a_clip_is_marked_from_either_end_and_its_page_plays_that_stretch() {
    let mut game = Harness::watching(golden("bomb"));
    game.tap(Key::Right).tap(Key::L).tap(Key::Comma).tap(Key::Comma).tap(Key::Comma);
    assert!(game.tap(Key::L).words().contains("From 0:04 to 0:05."), "{}", game.words());
    assert!(game.choose("Video").words().contains("No encoder."));
    game.choose("GIF").choose("Page");
    assert!(shared(&game, "gif").starts_with(b"GIF89a"));

    game.app.open_bytes(&shared(&game, "html"));
    assert_eq!(game.finish_waiting().app.theatre().replay().clip(), Some(147..150));
    assert_eq!(game.until(|game| game.words().starts_with("THE CLIP ENDS")).shown_tick(), 150);
    game.choose("Watch on").until(|game| game.shown_tick() > 160);
    assert!(game.tap(Key::C).words().starts_with("SHARE THIS RUN"));
}

#[test]
fn a_run_that_is_taken_over_from_a_clip_is_no_clip() {
    let clip = golden("bomb").with_clip(Some(10..20));
    assert_eq!(Recorder::branch(&clip, 30).unwrap().replay().clip(), None);
}

#[test]
fn the_end_screen_offers_the_best_moments_and_the_page() {
    let mut game = Harness { size: Size::LEAST, ..Harness::in_a_crowd() };
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.words().contains("Best moments"));
    let ticks = game.choose("Save as a page").choose("Close").view().tick;
    assert_eq!(Replay::from_bytes(&shared(&game, "html")).unwrap().ticks(), ticks);
    assert!(game.choose("Best moments").words().contains("The end"), "{}", game.words());
    assert_eq!(
        game.tap(Key::Up).tap(Key::Up).tap(Key::Enter).app.theatre().replay().clip().unwrap().end,
        ticks
    );
}

#[test]
fn a_row_of_the_browser_is_copied_as_a_link_once_the_settings_name_a_page() {
    let home = TestHome::default();
    home.write("settings.ron", r#"(format: 2, page_address: "https://example.org/play#t=1")"#);
    home.write("recordings/run.stow", golden("bomb").to_bytes());
    let mut game = Harness::launched(Setup::new("1"), home);
    let [Request::Copy(link)] =
        &game.choose("Replays").choose("share").choose("Link").app.take_requests()[..]
    else {
        panic!("nothing was copied")
    };
    assert!(link.starts_with("https://example.org/play#r="));
    assert_eq!(Replay::from_bytes(format!("Look: <{link}&t=0:01>!").as_bytes()).unwrap(), golden("bomb"));
    let cut = Replay::from_bytes(&link.as_bytes()[..link.find('=').unwrap() + 402]).unwrap_err();
    assert!(cut.to_string().starts_with("the link is cut short"), "{cut}");
}
