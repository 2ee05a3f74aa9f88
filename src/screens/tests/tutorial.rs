//! The way into the tutorial, and the ways out.

use super::*;
use crate::rules::Exercise;
use crate::sim::{Mode, Outcome, Usable};

fn first_button(game: &Harness) -> &str {
    let Some(Overlay::Cover(content, _)) = game.app.parts().1 else { panic!("this is not the title") };
    content.labels().next().unwrap()
}

#[test]
fn the_first_launch_leads_into_it_and_skipping_leads_to_a_campaign() {
    let mut game = Harness::at_title(Setup::new("1"));
    assert_eq!(first_button(&game), "Tutorial");
    game.app.welcome();
    assert!(game.finish_waiting().frames(1, 0).text().contains("[W A S D]"));
    assert!(game.push(PadButton::B).text().contains("[left"), "{}", game.text());
    game.tap(Key::Escape).choose("Skip the tutorial").choose("Start");
    assert_eq!(game.app.parts().0.unwrap().story.setup.mode, Mode::Campaign);
    assert_eq!(first_button(&game.relaunched(false)), "New campaign");
}

#[test]
fn it_ends_with_a_lesson_in_the_theatre() {
    let mut game = Harness::at_title(Setup::new("1"));
    let run = golden("tutorial");
    // A branch earns nothing, so the run is played again from its inputs.
    let (mut playback, mut recorder) =
        (Playback::new(run.clone(), PlayOptions::default()).unwrap(), recorder_of(run.setup()));
    while playback.tick() + 1 < run.ticks() && playback.step() {
        recorder.step(&playback.inputs()[..1]);
    }
    game.app.play(recorder);
    assert!(matches!(game.frames(1, 0).view().usables[0], Usable::Pad(_)));
    assert_eq!(game.tap(Key::F).view().outcome, Outcome::Won);
    assert!(game.frames(20, 100).tap(Key::Enter).text().contains("YOUR REPLAY"));
    assert_eq!(first_button(game.tap(Key::Escape)), "New campaign");
}

#[test]
fn waiting_stops_when_the_lesson_moves_on() {
    let is_shown = |view: &View| {
        view.exercise() == Some(Exercise::Show)
            && view.contacts.iter().any(|droid| droid.suspicion.is_some_and(|threat| threat.points > 8))
    };
    let mut game = Harness::inside("tutorial", is_shown);
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.view().exercise() == Some(Exercise::Hide));
    let tick = game.view().tick;
    assert_eq!(game.frames(20, 100).view().tick, tick);
}

#[test]
fn one_press_too_many_at_a_cache_puts_nothing_back() {
    let is_at_the_cache = |view: &View| {
        view.exercise() == Some(Exercise::Loot) && matches!(view.usables.first(), Some(Usable::Store(_)))
    };
    let mut game = Harness::inside("tutorial", is_at_the_cache);
    game.tap(Key::F).tap(Key::Enter).tap(Key::Enter);
    assert_eq!(
        (game.view().cargo.len(), game.view().exercise(), game.words()),
        (2, Some(Exercise::Fit), String::new())
    );
}
