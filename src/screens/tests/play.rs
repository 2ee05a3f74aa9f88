//! Playing: time, the controls and the sheets.

use super::*;
use crate::audio::Mixer;
use crate::bot::duellist;
use crate::sim::{Hand, Outcome, Phase, Usable};

#[test]
fn time_moves_only_while_the_player_acts() {
    let mut game = Harness::alone();
    game.send(UiEvent::PointerMoved(IVec2::new(90, 90))).frames(30, 50);
    assert_eq!(game.view().tick, 0);
    assert_eq!(game.tap(Key::W).frames(30, 50).view().tick, 1, "a press within one frame still counts");
    game.set(&["Time always flows"]).frames(10, 100);
    assert!(game.view().tick > 30);
}

#[test]
fn a_game_second_is_a_real_second_at_any_frame_rate_and_a_slow_machine_skips_nothing() {
    let run = |frames, ms, size| {
        let mut game = Harness { size, ..Harness::alone() };
        game.send(UiEvent::KeyDown(Key::W)).frames(1, 0).frames(frames, ms);
        game.replay()
    };
    let steady = run(20, 50, SIZE);
    assert_eq!(steady.ticks(), 31);
    assert_eq!(
        [run(125, 8, Size::LEAST), run(10, 100, SIZE), run(10, 900, SIZE)],
        [steady.clone(), steady.clone(), steady]
    );
}

#[test]
fn losing_focus_releases_everything() {
    let mut game = Harness::alone();
    game.send(UiEvent::KeyDown(Key::W))
        .send(UiEvent::PointerMoved(IVec2::new(90, 90)))
        .send(UiEvent::ButtonDown(Button::Left));
    let tick = game.frames(5, 50).send(UiEvent::FocusLost).view().tick;
    assert_eq!((game.frames(20, 50).view().tick, tick > 0), (tick, true));
}

#[test]
fn a_key_that_is_held_as_a_menu_closes_takes_effect() {
    let mut game = Harness::alone();
    assert_eq!(game.tap(Key::M).send(UiEvent::KeyDown(Key::W)).frames(5, 100).view().tick, 0);
    let tick = game.tap(Key::M).frames(5, 100).view().tick;
    assert!(tick >= 15);
    assert_eq!(game.tap(Key::M).send(UiEvent::KeyUp(Key::W)).tap(Key::M).frames(5, 100).view().tick, tick);
}

#[test]
fn a_replay_that_cannot_be_written_is_rescued_and_the_cause_is_given() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.home.write(RECORDINGS, "in the way");
    assert_eq!(game.choose("Skirmish").choose("Start").tap(Key::W).view().tick, 1);
    let [Saved { path: Some(path), trouble: Some(trouble) }] = &game.app.finish()[..] else {
        panic!("no rescue")
    };
    assert!(trouble.contains(RECORDINGS), "{trouble}");
    assert_eq!(game.home.replay(path).ticks(), 1);
}

#[test]
fn the_world_does_not_move_under_any_menu_even_during_an_attack() {
    let mut game = Harness::in_a_crowd();
    let droid = game.droid_on_screen().unwrap();
    game.click(Button::Right, droid).choose("Scan");
    assert!(game.words().contains("Chassis") && game.words().contains("Firewall"), "{}", game.words());
    game.tap(Key::Escape).click(Button::Right, droid).choose("Attack");
    assert!(game.view().lock.is_some());
    for key in [Key::Tab, Key::M, Key::F1, Key::Escape] {
        let tick = game.send(UiEvent::KeyDown(Key::Space)).send(UiEvent::KeyDown(key)).view().tick;
        assert_eq!(game.frames(10, 50).send(UiEvent::KeyDown(key)).view().tick, tick, "{key:?}");
        assert!(game.app.parts().1.is_none());
    }
    let cancel = game.app.parts().2.layout().cancel_button().centre();
    assert_eq!(game.click(Button::Left, cancel).view().lock, None);
    game.replay();
}

#[test]
fn each_click_fires_once_at_the_cursors_bearing() {
    let mut game = Harness::alone();
    let right = IVec2::new(SIZE.width * 17 / 32, 100);
    let aim = game.click(Button::Left, right).view().tracers[0];
    assert!((9..=13).contains(&game.view().body.bearing_of(aim.pos).degrees()));
    game.click(Button::Left, right).frames(40, 50);
    assert_eq!((game.view().stats.shots_fired, game.view().tick), (2, 13));
}

#[test]
fn modules_are_switched_removed_and_fitted_from_their_sheet_at_a_tick_each() {
    let mut game = Harness::alone();
    let fitted = game.view().rig.modules.len();
    game.tap(Key::Tab).choose("Switch on").choose("Remove");
    assert_eq!((game.view().rig.modules.len(), game.view().cargo.len()), (fitted - 1, 1));
    game.choose("Fit");
    assert!(game.view().rig.modules.iter().all(|module| module.on));
    assert_eq!(game.replay().ticks(), 3);
}

#[test]
fn after_a_drop_the_next_item_is_chosen_or_the_previous_if_it_was_last() {
    let mut game = Harness::alone();
    game.tap(Key::Tab).choose("Remove").choose("Remove").choose("Remove").choose("Remove").tap(Key::Tab);
    let (items, tick) = (game.view().cargo.clone(), game.view().tick);
    assert_eq!(game.send(UiEvent::Wheel(2)).frames(2, 50).view().tick, tick);
    assert_eq!(game.tap(Key::G).view().cargo, [items[0], items[1], items[3]]);
    assert_eq!(game.tap(Key::G).view().cargo, [items[0], items[1]]);
    assert_eq!(game.tap(Key::C).view().cargo, [items[0]]);
    game.replay();
}

#[test]
fn the_full_map_pans_and_zooms_at_no_cost_in_time() {
    let window = |game: &Harness| match game.app.parts().1 {
        Some(Overlay::Map(window)) => window,
        _ => panic!("the map is not open"),
    };
    let mut game = Harness::alone();
    let opening = window(game.tap(Key::M));
    assert_ne!(window(game.send(UiEvent::Wheel(1))), opening);
    assert_eq!(window(game.tap(Key::E)), opening);
    let panned = window(game.tap(Key::A));
    assert_eq!((window(game.tap(Key::D)), panned == opening), (opening, false));
    game.send(UiEvent::PointerMoved(IVec2::new(100, 100))).send(UiEvent::ButtonDown(Button::Left));
    assert_eq!(window(game.send(UiEvent::PointerMoved(IVec2::new(172, 100)))), panned);
    game.tap(Key::M);
    assert_eq!(game.replay().ticks(), 0);
}

#[test]
fn a_lost_run_ends_on_a_screen_that_leads_to_its_replay() {
    let mut game = Harness { size: Size::LEAST, ..Harness::in_a_crowd() };
    game.send(UiEvent::KeyDown(Key::Space));
    game.until(|game| game.view().outcome != Outcome::Playing);
    let ticks = game.view().tick;
    assert!(
        game.frames(20, 100).words().starts_with("YOU ARE DESTROYED\nThe last blow came from the "),
        "{}",
        game.words()
    );
    assert!(game.words().contains("The replay is saved as"));
    assert!(
        game.choose("Watch the replay")
            .frames(ticks / 3 + 200, 100)
            .words()
            .contains("It played back exactly.")
    );
    assert!(game.choose("Leave [Esc]").words().contains("Watch the last run"));
    assert_eq!(game.replay().ticks(), ticks);
}

#[test]
fn the_file_is_up_to_date_whenever_time_stops_and_never_a_second_behind() {
    let mut game = Harness::alone();
    let on_disk =
        |game: &Harness| game.home.replay(game.app.parts().0.unwrap().recording.path().unwrap()).ticks();
    game.send(UiEvent::KeyDown(Key::W));
    for _ in 0..80 {
        assert!(game.frames(1, 40).view().tick - on_disk(&game) < 30);
    }
    game.send(UiEvent::KeyUp(Key::W)).frames(2, 40);
    assert_eq!(game.view().tick, on_disk(&game));
}

#[test]
fn a_seed_never_becomes_a_path() {
    let seed = "../../\u{1b}[2J\nC:\\x";
    assert_eq!(Harness::playing(Setup::new(seed)).replay().setup().seed, seed);
}

#[test]
fn frozen_time_draws_nothing() {
    let mut game = Harness::in_a_crowd();
    game.send(UiEvent::KeyDown(Key::Space)).frames(40, 100);
    assert_eq!(game.send(UiEvent::KeyUp(Key::Space)).frames(60, 100).app.parts().2.changed_areas(), []);
}

#[test]
fn every_screen_draws_at_the_extremes_of_size() {
    let (least, most) = (Size::LEAST, Size::MOST);
    for size in [
        least,
        Size { width: most.width, ..least },
        Size { height: most.height, ..least },
        Size { width: 1023, height: 601 },
    ] {
        let mut game = Harness { size, ..Harness::in_a_crowd() };
        for key in [Key::Tab, Key::M, Key::F1, Key::Escape] {
            assert_eq!(game.tap(key).tap(key).app.parts().2.picture().size(), size);
        }
    }
}

#[test]
fn a_duel_waits_for_each_card_and_ends_in_a_host_that_a_held_key_leaves() {
    let is_soft = |view: &View| matches!(view.usables.first(), Some(&Usable::Droid(id)) if view.contact(id).is_some_and(|droid| droid.firewall().is_some_and(|(now, _)| now <= 5)));
    let mut game = Harness::taking_over(Setup::new("1"), is_soft);
    let tick = game.tap(Key::F).view().tick;
    assert_eq!(game.tap(Key::W).frames(20, 100).view().tick, tick, "the choice of a card costs no time");
    for _ in 0..6 {
        let Some(duel) = game.view().duel.clone().filter(|duel| duel.board.phase == Phase::Choosing) else {
            break;
        };
        let (slot, tick) = (duellist::choose(&duel, game.view()), game.view().tick);
        assert_eq!(game.tap(card_key(slot.into())).frames(20, 100).view().tick, tick + 30);
    }
    let move_in = game.app.parts().2.layout().hand_slot(0, 2).centre();
    assert!(game.click(Button::Left, move_in).view().is_in_a_host());
    assert!(game.tap(Key::X).frames(10, 100).view().is_in_a_host(), "a tap is not enough");
    assert!(!game.send(UiEvent::KeyDown(Key::X)).frames(10, 100).view().is_in_a_host());
    game.replay();
}

#[test]
fn a_card_with_an_area_shows_it_first_and_can_be_put_back() {
    let mut game = Harness::alone();
    let rules = game.view().rules.clone();
    let slot =
        game.view().cards.hand(Hand::Utility, &rules).position(|card| card == rules.card("bomb")).unwrap();
    let (key, ahead) = (card_key(slot), IVec2::new(SIZE.width / 2, 100));
    let picture = |game: &Harness| game.app.parts().2.picture().to_png();
    let before = picture(game.send(UiEvent::PointerMoved(ahead)).frames(60, 100));
    assert!(picture(game.tap(key)) != before);
    assert!(picture(game.tap(Key::Escape)) == before && game.view().tick == 0);
    assert_eq!(game.tap(key).click(Button::Left, ahead).view().stats.cards_used, 1);
    assert_eq!(game.replay().ticks(), 1);
}

#[test]
fn a_container_is_filled_and_emptied_from_its_sheet() {
    let is_at_a_crate = |view: &View| matches!(view.usables.first(), Some(&Usable::Store(id)) if view.contact(id).is_some_and(|store| store.integrity.is_some()));
    let mut game = Harness::taking_over(Setup { droids: Some(0), ..Setup::new("1") }, is_at_a_crate);
    let items = game.tap(Key::Tab).choose("Remove").tap(Key::Tab).view().cargo.len();
    assert_eq!(game.tap(Key::F).choose("Put in").view().cargo.len(), items - 1);
    let held = |game: &Harness| game.view().cargo.len() + game.view().cards.0.len();
    let before = held(&game);
    assert_eq!(held(game.choose("Take")), before + 1);
    game.replay();
}

/// The size of a minute in which the cursor never rests.
fn bytes_for_a_restless_minute(is_firing: bool) -> usize {
    let mut game = Harness { size: Size::LEAST, ..Harness::alone() };
    game.frames(1, 0).send(UiEvent::KeyDown(Key::Space)).send(UiEvent::PointerMoved(IVec2::new(90, 40)));
    if is_firing {
        game.send(UiEvent::ButtonDown(Button::Left));
    }
    for frame in 0.. {
        let x = 160.0 + 90.0 * (frame as f32 / 17.0).sin() + 30.0 * (frame as f32 / 5.0).sin();
        // It strafes from side to side as well.
        let (down, up) = if frame / 15 % 2 == 0 { (Key::A, Key::D) } else { (Key::D, Key::A) };
        if is_firing {
            game.send(UiEvent::KeyDown(down)).send(UiEvent::KeyUp(up));
        }
        if game.send(UiEvent::PointerMoved(IVec2::new(x as i32, 40))).frames(1, 33).view().tick >= 1800 {
            break;
        }
    }
    game.replay().to_bytes().len()
}

#[test]
fn moving_the_cursor_adds_nothing_to_a_replay_and_constant_aimed_fire_little() {
    let mut still = recorder_of(&Setup { droids: Some(0), ..Setup::new("1") });
    still.hand_to(crate::replay::Author::Player);
    for _ in 0..1800 {
        still.step(&[Default::default()]);
    }
    assert_eq!(bytes_for_a_restless_minute(false), still.replay().to_bytes().len());
    let firing = bytes_for_a_restless_minute(true);
    assert!(firing <= 2500, "{firing}");
}

#[test]
fn a_muted_an_audible_and_a_windowless_run_end_in_one_hash() {
    let hashes = [false, true].map(|is_audible| {
        let (mut game, mut mixer, mut peak) = (Harness::in_a_crowd(), Mixer::new(), 0);
        game.send(UiEvent::KeyDown(Key::W));
        for _ in 0..30 {
            game.frames(1, 100);
            if is_audible {
                let mut samples = [0; 4410];
                mixer.hear(&game.app.take_sounds());
                mixer.mix(&mut samples);
                peak = samples.into_iter().fold(peak, i16::max);
            }
        }
        assert_eq!(peak > 0, is_audible);
        game.replay().verify(PlayOptions::default()).unwrap().hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn cancelling_each_prompt_records_nothing() {
    let mut game = Harness::in_a_crowd();
    let (tick, droid) = (game.view().tick, game.droid_on_screen().unwrap());
    let rules = game.view().rules.clone();
    let bomb =
        game.view().cards.hand(Hand::Utility, &rules).position(|card| card == rules.card("bomb")).unwrap();
    for key in [Key::Tab, Key::K, Key::M, Key::F1, Key::Escape, Key::F8, card_key(bomb)] {
        assert!(game.tap(key).tap(Key::Escape).app.parts().1.is_none(), "{key:?}");
    }
    game.click(Button::Right, droid).tap(Key::Escape);
    assert_eq!(game.replay().ticks(), tick);
}
