//! Each later rule is explained once.

use super::*;

/// A pool is in sight, and nothing else that has a tip.
fn beside_a_pool(home: TestHome) -> Harness {
    let rows = "row \"%%%%%%\"\nrow \"%@*..%\"\nrow \"%%%%%%\"";
    let text =
        format!("stowaway replay 1\nedition 2\nseed 1\nmode scenario\n{rows}\nfield coolant 4,1\nend\n");
    let mut game = Harness::newest(home);
    game.app.play(Recorder::branch(&Replay::from_bytes(text.as_bytes()).unwrap(), 0).unwrap());
    game.frames(2, 0);
    game
}

fn has_the_tip(game: &mut Harness) -> bool {
    game.text().contains("new to you")
}

#[test]
fn a_tip_waits_for_its_reader_and_is_not_shown_again_until_it_is_reset() {
    let mut game = beside_a_pool(TestHome::default());
    assert!(has_the_tip(game.frames(12, 1000).says(&["A shock to a pool"])));
    game.send(UiEvent::KeyDown(Key::Space)).frames(100, 100).send(UiEvent::KeyUp(Key::Space));
    assert!(!has_the_tip(&mut game));

    let mut game = beside_a_pool(game.home);
    assert!(!has_the_tip(&mut game));
    assert!(has_the_tip(game.set(&["Show the tips again"])));
}

#[test]
fn silenced_tips_are_neither_shown_nor_used_up() {
    let mut game = Harness::newest(TestHome::default());
    game.choose("Options").choose("Tips");
    let mut game = beside_a_pool(game.home);
    assert!(!has_the_tip(&mut game) && game.home.profile().tips_shown.is_empty());
    assert!(has_the_tip(game.set(&["Tips"])));
}
