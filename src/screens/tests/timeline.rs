//! The theatre's steps through typed events.

use super::*;

/// The player is refused in ticks 11 and 42, and again in the last.
const RUN: &str = "stowaway replay 1\nedition 1\nseed 1\nmode skirmish\nsize 24\ndroids 0\n\
                   10 wait\n1 leave\n30 wait\n1 hack:999\n1 ping:0\n56 wait\n1 leave\nend\n";

fn theatre() -> Harness {
    Harness::watching(Replay::from_bytes(RUN.as_bytes()).unwrap())
}

impl Harness {
    fn shows(&mut self, words: &str) -> bool {
        self.drawn_text().iter().any(|line| line.text.contains(words))
    }

    /// Clicks a button of the theatre's bar.
    fn click_label(&mut self, label: &str) -> &mut Self {
        let line = self.drawn_text().into_iter().find(|line| line.text == label).expect(label);
        self.click(Button::Left, line.area.centre())
    }
}

#[test]
fn the_keys_pick_a_kind_and_pause_on_each_of_it_either_way() {
    let mut game = theatre();
    let listed = game.tap(Key::F).words();
    assert!(listed.contains("refused                3") && !listed.contains("damaged"), "{listed}");
    game.choose("refused                3");
    assert!(game.shows("The next refused is at 0:00"));
    assert_eq!([Key::E; 4].map(|key| game.tap(key).shown_tick()), [11, 42, 100, 100]);
    assert_eq!([Key::Q; 3].map(|key| game.tap(key).shown_tick()), [42, 11, 11]);
    assert!(game.shows("refused command=leave"));

    // Closing the sheet keeps the kind, and its first button goes back to the marks.
    assert_eq!(game.tap(Key::F).tap(Key::Escape).tap(Key::F).tap(Key::F).tap(Key::E).shown_tick(), 42);
    assert_eq!(game.tap(Key::F).tap(Key::Up).tap(Key::Enter).tap(Key::Q).shown_tick(), 0);
}

#[test]
fn the_mouse_does_so_and_the_timeline_names_what_it_points_at() {
    let mut game = theatre();
    game.click_label("events").choose("pinged                 1");
    assert_eq!(game.click_label("event ▶").shown_tick(), 43);
    let line = game.app.parts().2.layout().timeline();
    game.send(UiEvent::PointerMoved(line.centre().with_x(line.x + line.width * 43 / 100)));
    assert!(game.shows("0:01 pinged"));
    game.click_label("events").choose("arrived                1");
    assert_eq!(game.click_label("◀ event").shown_tick(), 0);
}

#[test]
fn the_pad_does_so() {
    use PadButton::{A, Left, Right, Up};
    let mut game = theatre();
    for button in [Right, Right, Right, A, Up, Right, Right, A, Left, A, A] {
        game.push(button);
    }
    assert_eq!(game.shown_tick(), 42);
}
