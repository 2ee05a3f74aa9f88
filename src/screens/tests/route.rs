//! The star map, stops and the story, as a player meets them.

use super::*;
use crate::sim::{Item, Mode};
use crate::story::naming::station_name;

impl Harness {
    /// Takes over at the end of a scenario in one lit room, which has these lines.
    pub(super) fn in_a_hangar(lines: &str) -> Self {
        let rows =
            "row \"%%%%%%%%%\"\nrow \"%..*....%\"\nrow \"%..@....%\"\nrow \"%.......%\"\nrow \"%%%%%%%%%\"";
        let text = format!("stowaway replay 1\nedition 2\nseed 1\nmode scenario\n{rows}\n{lines}\nend\n");
        let replay = Replay::from_bytes(text.as_bytes()).unwrap();
        Self::running(Recorder::branch(&replay, replay.ticks()).unwrap())
    }

    pub(super) fn at_the_start_of(mode: Mode) -> Self {
        Self::running(Recorder::with_edition(&Setup { mode, ..Setup::new("1") }, "", 2).unwrap())
    }

    fn running(recorder: Recorder) -> Self {
        let mut game = Self::launched_under(Rules::newest(), Setup::new("1"), TestHome::default());
        game.app.play(recorder);
        game.frames(1, 0);
        game
    }

    fn offer_name(&self, course: usize) -> String {
        station_name(&self.view().voyage.as_ref().unwrap().offers.stations[course])
    }

    /// The whole log, with the newest line last.
    fn log(&mut self) -> String {
        let printed = self.frames(50, 100).app.parts().0.unwrap().story.teletype.printed(true);
        printed.fold(String::new(), |later, (line, _)| format!("{line}\n{later}"))
    }
}

#[test]
fn the_map_opens_by_its_key_the_menu_and_the_radial_menu_and_sets_no_course_from_afar() {
    let mut game = Harness::at_the_start_of(Mode::Campaign);
    let words = game.tap(Key::N).words();
    assert!(words.starts_with("STAR MAP: STATION 1 OF 5") && words.contains("You are here."), "{words}");
    assert!(words.matches('★').count() == 11 && !words.contains("Set course"), "{words}");
    assert!(game.tap(Key::Right).words().contains("By way of"));
    assert!(game.tap(Key::N).words().is_empty());
    assert_eq!(game.tap(Key::Escape).choose("Star map").words(), words);
    game.tap(Key::Escape).push(PadButton::RightStick).push(PadButton::Left).push(PadButton::A);
    assert_eq!((game.words(), game.view().tick), (words, 0));
    assert!(Harness::alone().tap(Key::N).words().is_empty());
}

#[test]
fn a_mouse_chooses_a_route_buys_at_its_market_and_takes_no_card() {
    let mut game = Harness::in_a_hangar("pad 2\nstop market\ncargo scrap scrap scrap scrap scrap");
    let (name, cards) = (game.offer_name(1), game.view().cards.0.len());
    game.tap(Key::F).choose(&name).choose(&format!("Set course for {name}"));
    assert!(game.words().starts_with(&format!("MARKET, ON THE WAY TO {name}")), "{}", game.words());
    let tick = game.choose("Charge cell").view().tick;
    assert!(game.words().contains("bought") && game.view().cargo.contains(&Item::Cell));
    assert_eq!(game.choose("Charge cell").view().tick, tick, "a deal that is closed takes no time");
    game.choose("Not yet").tap(Key::F).choose("Star map").choose("Back").choose("Warp");
    let station = game.view().voyage.as_ref().unwrap().station;
    assert_eq!((station_name(&station), game.view().cards.0.len()), (name, cards));
    assert!(game.tap(Key::N).words().contains("STATION 3 OF 5"));
    game.replay();
}

#[test]
fn the_marked_card_stays_marked_through_the_workshop_and_the_map_until_the_warp() {
    let mut game = Harness::in_a_hangar("pad\nstop workshop");
    let (name, card) = (game.offer_name(0), game.view().voyage.as_ref().unwrap().offers.cards[1]);
    let (card_name, had) = (game.view().rules[card].name.to_string(), game.view().cards.count(card));
    game.tap(Key::F).choose(&format!("Set course for {name}")).choose(&card_name);
    game.choose("Upgrade or remove a card: free (2 extra jobs left)").choose("Back");
    game.choose("Star map").choose("Back").choose("Not yet").tap(Key::F).tap(Key::Enter).choose("Warp");
    assert_eq!(game.view().cards.count(card), had + 1);
}

#[test]
fn a_pad_answers_a_signal_and_takes_a_card() {
    let mut game = Harness::in_a_hangar("pad\nstop lifeboat");
    let card = game.view().voyage.as_ref().unwrap().offers.cards[2];
    game.push(PadButton::A).push(PadButton::A).push(PadButton::A);
    assert!(game.words().contains("Needs a Mender or a Service."), "{}", game.words());
    game.push(PadButton::Up).push(PadButton::A);
    for _ in 0..3 {
        game.push(PadButton::Up);
    }
    assert!(game.push(PadButton::A).words().contains("The beacon stops."), "{}", game.words());
    for _ in 0..6 {
        game.push(PadButton::Down);
    }
    game.push(PadButton::A);
    assert!(game.view().cards.0.contains(&card) && game.view().alert_level == 1);
    assert!(game.log().contains("the alert here stays at 2 or more"));
    game.replay();
}

#[test]
fn the_log_says_why_you_came_and_each_terminal_gives_the_next_fragment_once() {
    assert!(Harness::at_the_start_of(Mode::Campaign).log().starts_with("You are a message"));
    assert!(Harness::at_the_start_of(Mode::Endless).log().contains("The address has worn off."));
    assert!(!Harness::at_the_start_of(Mode::Skirmish).log().contains("message"));
    let mut game = Harness::in_a_hangar("put terminal 3,3\nput terminal 7,1\npad 3");
    let log = game.tap(Key::Space).tap(Key::Space).log();
    assert!(
        log.matches("SORTING LOG").count() == 1 && !log.contains("SUGGESTION BOX") && !log.contains('×'),
        "{log}"
    );
    assert!(game.send(UiEvent::KeyDown(Key::W)).log().contains("SUGGESTION BOX"));
}

#[test]
fn a_win_ends_as_the_body_would_have_it_in_the_log_and_on_the_end_screen() {
    for (host, ending) in [("host sentry", "You are relieved."), ("", "You came as you were posted")] {
        let mut game = Harness::in_a_hangar(&format!(
            "put power_core 5,2\nobjective drain\npad 5\nplayer 0\n{host}\nat 6,2"
        ));
        assert!(game.tap(Key::F).log().contains(ending));
        assert!(
            game.words().contains("The core signs.") && game.words().replace(" \n", " ").contains(ending),
            "{}",
            game.words()
        );
    }
}
