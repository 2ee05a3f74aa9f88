//! The open duel and the deck, by mouse, keys and pad.

use super::*;
use crate::sim::Phase;

/// A Messenger has 4 firewall, and plays only cards of 3.
pub(super) const MESSENGER: &str =
    "put messenger 5,4\nstill\nfacing east\nplayer 0\ncards nail borer_plus rupture volley shatter";

impl Harness {
    pub(super) fn point_at_card(&mut self, slot: usize, slots: usize) -> IVec2 {
        self.frames(1, 0);
        let at = self.app.parts().2.layout().hand_slot(slot, slots).centre();
        self.send(UiEvent::PointerMoved(at)).frames(1, 0);
        at
    }

    fn holds(&self, card: &str) -> bool {
        self.view().cards.0.contains(&self.view().rules.card(card))
    }
}

#[test]
fn pointing_at_a_card_shows_its_result_and_a_click_takes_a_prize() {
    let mut game = Harness::staged(MESSENGER);
    game.point_at("messenger").says(&["It cuts the link a round early"]).tap(Key::F);
    let at = game.point_at_card(1, 6);
    game.says(&["You attack with 7", "4 −4 = 0", "Its rule: It cuts the link"])
        .click(Button::Left, at)
        .frames(20, 100);
    let at = game.says(&["take a card, or none", "HUSH+", "TAKE NONE"]).point_at_card(0, 4);
    assert!(game.click(Button::Left, at).holds("hush_plus"));
    assert!(game.says(&["MOVE IN"]).tap(Key::Num1).view().is_in_a_host());
    game.replay();
}

#[test]
fn the_keys_and_the_pad_can_take_no_card() {
    let by_keys = |game: &mut Harness| _ = game.tap(Key::Num2).frames(20, 100).tap(Key::Num4);
    let by_pad = |game: &mut Harness| {
        game.push(PadButton::Right).says(&["You attack with 7"]).push(PadButton::X).frames(20, 100);
        game.push(PadButton::Left).push(PadButton::X);
    };
    for win_and_decline in [&by_keys as &dyn Fn(&mut Harness), &by_pad] {
        let mut game = Harness::staged(MESSENGER);
        win_and_decline(game.tap(Key::F));
        let duel = game.view().duel.clone().unwrap();
        assert_eq!((duel.board.phase, duel.offer.len(), game.view().cards.0.len()), (Phase::Won, 0, 4));
    }
}

#[test]
fn a_card_past_the_pouchs_panel_is_played_from_the_decks_sheet() {
    let mut game = Harness::staged("cards key key survey bomb override blackout all_clear pulse");
    game.says(&["2 more", "×2"]).tap(Key::K).choose("Pulse      ×1").says(&["Stuns the crew"]);
    assert!(game.holds("pulse"), "it is only armed");
    assert!(!game.tap(Key::F).holds("pulse"));
    game.replay();
}

#[test]
fn harm_from_outside_shows_beside_the_exchanges() {
    let mut game = Harness::staged(&format!("{MESSENGER}\nhost hauler\nput sentry 1,4\nhunting"));
    game.point_at("messenger").tap(Key::F).tap(Key::Num6).frames(20, 100);
    game.tap(Key::Num6).frames(20, 100).says(&["Your Ping", "by Sentry: 7 damage. ×2"]);
}
