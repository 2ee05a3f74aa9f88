//! The screen under the newest rules, on staged decks: actions, marks, callouts, trades and the last chance.

use super::*;
use crate::render::palette;
use crate::sim::Phase;

/// A lit hall, with a core room behind its east door and a storeroom behind its south one.
const DECK: &str = r#"
row "%%%%%%%%%%%%%%%%%%%%%%"
row "%..*.....*...=...*...%"
row "%............#...C...%"
row "%............+.......%"
row "%..*@....*...#..*....%"
row "%............########%"
row "%.......#..*.........%"
row "%###+####............%"
row "%..*....#.....*......%"
row "%%%%%%%%%%%%%%%%%%%%%%"
objective drain
door 13,3 3
"#;

impl Harness {
    /// A scenario that has these lines, played to its end.
    pub(super) fn staged_run(lines: &str) -> Recorder {
        let text = format!("stowaway replay 1\nedition 2\nseed 1\nmode scenario{DECK}{lines}\nend\n");
        let replay = Replay::from_bytes(text.as_bytes()).unwrap();
        Recorder::branch(&replay, replay.ticks()).unwrap()
    }

    /// Takes over at the end of such a scenario.
    pub(super) fn staged(lines: &str) -> Self {
        let mut game = Self::launched_under(Rules::newest(), Setup::new("1"), TestHome::default());
        game.app.play(Self::staged_run(lines));
        game.frames(1, 0);
        game
    }

    /// Puts the cursor on the droid of this kind.
    pub(super) fn point_at(&mut self, id: &str) -> &mut Self {
        self.frames(1, 0);
        let view = self.view();
        let droid = view.contacts.iter().find(|droid| droid.kind.id(&view.rules) == id).expect(id);
        let at = self.app.parts().2.point_at(view.body.bearing_of(droid.body.pos), Some(droid.id));
        self.send(UiEvent::PointerMoved(at)).frames(1, 0)
    }

    fn picture(&mut self) -> Vec<u32> {
        self.frames(30, 100).app.parts().2.picture().pixels().to_vec()
    }

    #[track_caller]
    pub(super) fn says(&mut self, parts: &[&str]) -> &mut Self {
        let text = self.text().replace('\n', " ");
        assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text}");
        self
    }
}

const AHEAD: IVec2 = IVec2::new(SIZE.width / 2, 100);

#[test]
fn the_action_has_a_key_and_a_trigger_and_a_dash_plays_itself_out() {
    for event in [UiEvent::KeyDown(Key::Z), UiEvent::PadDown(PadButton::LeftTrigger)] {
        let mut game = Harness::staged("host hauler");
        let start = game.view().body.pos;
        let tick = game.send(UiEvent::PointerMoved(AHEAD)).send(event).frames(30, 100).view().tick;
        let range = game.view().action().unwrap().range_cm.tiles();
        assert!(game.view().distance_to(start) > range / 2 && game.view().rig.exertion.thrust.is_none());
        assert_eq!(
            game.tap(Key::Z).frames(10, 100).view().tick,
            tick,
            "it is recharging, and time has stopped"
        );
        game.replay();
    }
}

#[test]
fn the_preview_follows_the_cursor_only_while_the_action_is_ready() {
    for (lines, follows) in [("host lancer", true), ("host lancer\nrecharging 5", false)] {
        let mut game = Harness::staged(lines);
        let ahead = game.send(UiEvent::PointerMoved(AHEAD.with_y(170))).picture();
        assert_eq!(game.send(UiEvent::PointerMoved(IVec2::new(200, 170))).picture() != ahead, follows);
    }
}

#[test]
fn with_released_settings_the_action_is_in_the_radial_menu_and_keeps_its_aim() {
    let game = Harness::staged("host hauler");
    game.home.write("settings.ron", "(format: 1, bindings: (pad: {Actions: LeftTrigger, Modules: Y}))");
    let run = game.app.parts().0.unwrap().recording.replay();
    let mut game = game.relaunched(false);
    game.app.play(Recorder::branch(&run, 0).unwrap());
    let start = game.frames(1, 0).view().body.pos;
    game.tilt(Stick::Right, 100, 0).frames(1, 0).push(PadButton::RightStick).tilt(Stick::Right, 0, 100);
    let moved = game.frames(1, 0).push(PadButton::A).frames(30, 100).view().body.pos - start;
    assert!(moved.y > 2 && moved.x.abs() < 1, "{moved:?}");
}

#[test]
fn a_last_chance_stops_time_and_says_what_to_do() {
    let mut game = Harness::staged("host lancer\nclock 1");
    game.send(UiEvent::KeyDown(Key::W)).frames(60, 100).says(&[
        "LAST CHANCE",
        "[F] hack it, as class 3",
        "IN STATIC",
    ]);
}

#[test]
fn a_callout_gives_what_a_droid_knows_its_body_and_the_duel() {
    let mut game = Harness::staged("host cleaner\nput lancer 6,4\nstill\nfacing east\nvariant swift");
    let odds = game.view().contacts.iter().find_map(|droid| droid.odds).unwrap();
    let duel = format!("firewall {} + {} for its class", odds.firewall - odds.penalty, odds.penalty);
    game.point_at("lancer").says(&[
        "SWIFT LANCER",
        "unaware",
        "Has not seen you",
        "Body: Piercing bolt",
        &duel,
    ]);
    let mut game = Harness::staged("put lancer 7,4\nhunting\n1 wait");
    game.point_at("lancer").says(&["on its guard", "Hunting you", "HUNTED"]);
}

#[test]
fn the_gains_and_losses_show_before_moving_in() {
    let mut game = Harness::staged("host lancer\nput cleaner 6,4\nstill");
    game.says(&["a hack takes it at once"]).tap(Key::F);
    game.says(&[
        "NO DUEL",
        "3, with doors up to class 3 ↓ 1, with",
        "Piercing bolt ↔ Spray, swallow",
        "↑ everywhere",
    ]);
    game.tap(Key::Num1).says(&["vacant", "↑ Class   3, with doors", "↓ Cover", "[F] move in"]);
}

#[test]
fn of_two_bodies_in_reach_use_takes_the_one_that_is_pointed_at() {
    let mut game = Harness::staged("put cleaner 5,4\nstill\nput service 4,2\nstill");
    assert!(game.text().contains("[F] hack the cleaner"));
    assert!(game.point_at("service").text().contains("[F] hack the service"));
    let view = game.tap(Key::F).view();
    assert_eq!(&*view.rules[view.duel.as_ref().unwrap().board.kind].id, "service");
}

#[test]
fn a_raised_wreck_offers_only_recruiting() {
    let mut game = Harness::staged("host overseer\nput cleaner 6,4\nwrecked\nput mender 7,4");
    let is_raised = |game: &Harness| game.view().contacts.iter().any(|droid| droid.is_raised);
    game.send(UiEvent::KeyDown(Key::Space)).until(is_raised).send(UiEvent::KeyUp(Key::Space));
    let tick = game.tap(Key::F).says(&["cannot be worn", "RECRUIT"]).view().tick;
    assert_eq!(game.view().duel.as_ref().map(|duel| duel.board.phase), Some(Phase::Won));
    assert!(!game.text().contains("MOVE IN") && game.tap(Key::Num1).view().tick == tick);
    let middle = game.app.parts().2.layout().hand.centre();
    assert_eq!(game.click(Button::Left, middle).view().recruit_clocks.len(), 1);
}

#[test]
fn doors_and_the_objective_say_what_this_body_may_enter() {
    Harness::staged("at 10,3\nhost service\ncards survey\nput terminal 10,2\n1 deploy:0,0")
        .says(&["NEEDS CLASS 3", "behind a class 3 door, and you are class 1"]);
    Harness::staged("at 10,3\nhost lancer\n1 wait")
        .says(&["CORE ROOM: NO COVER", "class 3 door, which you open"]);
    Harness::staged("at 10,3\nhost sentry\n1 wait").says(&["✓ OPENS"]);
}

#[test]
fn a_wind_up_on_the_player_is_announced_and_marked_in_the_palettes_own_red() {
    let mut game = Harness::staged("put lancer 8,4\nhunting\nfacing west");
    let is_half_due =
        |game: &Harness| game.view().incoming().is_some_and(|attack| attack.ticks_left * 2 < attack.ticks);
    game.send(UiEvent::KeyDown(Key::Space)).until(is_half_due).send(UiEvent::KeyUp(Key::Space));
    game.says(&["LANCER ATTACKS"]).set(&["Palette"]);
    assert!(!game.picture().iter().any(|&pixel| pixel & 0xff_ffff == palette::RED.0));
}

#[test]
fn a_refusal_is_shown_outside_the_log_and_only_ailing_modules_are_listed() {
    let mut game = Harness::staged("host mender\ndamaged optics:1\nput lancer 2,8\nrecruited\nclock 70");
    let refusal = crate::story::refusal_words(crate::sim::Refusal::NoWreck);
    game.tap(Key::Z).says(&[&refusal, "■ Lancer 1:10", "The other modules are whole"]);
    let drawn = game.drawn_text();
    assert!(!drawn.iter().any(|line| line.text == "IFF"));
    let at = drawn.iter().find(|line| line.text == "Optics").unwrap().area.centre();
    assert!(!game.click(Button::Left, at).view().has(crate::rules::Sense::Optics));
}

#[test]
fn the_magnifier_lasts_while_its_key_is_held_and_changes_nothing_that_is_pointed_at() {
    let mut game = Harness::staged("put cleaner 11,4\nstill");
    let plain = game.point_at("cleaner").picture();
    let at = game.droid_on_screen();
    assert!(game.send(UiEvent::KeyDown(Key::B)).picture() != plain && game.droid_on_screen() == at);
    for corner in [IVec2::ZERO, IVec2::new(0, 30), IVec2::new(SIZE.width - 1, 150)] {
        game.send(UiEvent::PointerMoved(corner)).frames(1, 0);
    }
    assert!(game.point_at("cleaner").send(UiEvent::KeyUp(Key::B)).picture() == plain);
    assert_eq!(game.view().tick, 0);
}

#[test]
fn the_hand_and_the_map_leave_nothing_behind_when_they_change_places() {
    let mut game = Harness::staged("put cleaner 6,4\nstill");
    for key in [Key::F, Key::X] {
        let patched = game.tap(key).picture();
        game.app.resize_text(1);
        game.frames(1, 0).app.resize_text(-1);
        assert!(game.picture() == patched, "{key:?}");
    }
    assert!(game.view().contacts.iter().any(|droid| droid.blocks_link));
}

#[test]
fn use_and_the_menu_drain_an_objective_that_is_pointed_at_though_a_droid_is_ahead() {
    let stage = "pad\nput cleaner 16,3\nstill\nplayer 0\nat 16,2\nfacing south";
    let mut game = Harness::staged(stage);
    game.says(&["hack the cleaner"]).point_at("power_core").says(&["[F] drain"]).tap(Key::F);
    assert!(game.view().voyage.as_ref().unwrap().is_met && game.view().duel.is_none());
    game.point_at("power_core").says(&["It has been drained."]);

    let mut game = Harness::staged(stage);
    game.point_at("power_core").send(UiEvent::ButtonDown(Button::Right)).tap(Key::Enter);
    assert!(game.view().voyage.as_ref().unwrap().is_met);
}
