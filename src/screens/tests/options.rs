//! The options, the help, and the files that keep them.

use super::*;
use crate::audio::{Blip, Mood};
use crate::devices::{Control, KeyLabels};

pub(super) const COSMETIC: [&str; 13] = [
    "Master volume",
    "Effects",
    "Ambience",
    "Music",
    "Mute",
    "Text size",
    "Full screen",
    "Reduced flashing",
    "Clean log",
    "Palette",
    "North up",
    "Tips",
    "Game speed",
];

impl Harness {
    /// All the text of a fresh frame.
    pub(super) fn text(&mut self) -> String {
        self.drawn_text().iter().map(|line| line.text.clone() + "\n").collect()
    }

    /// Moves each of these options one step from its default, by the keys.
    pub(super) fn nudge(&mut self, options: &[&str]) -> &mut Self {
        self.tap(Key::Escape).choose("Options");
        for option in options {
            // A click in the middle steps up, which a full volume cannot.
            if self
                .choose(option)
                .words()
                .lines()
                .any(|line| line.starts_with(option) && line.contains("100%"))
            {
                self.tap(Key::Left);
            }
        }
        self.tap(Key::Escape).tap(Key::Escape)
    }
}

#[test]
fn every_option_window_size_and_frame_rate_ends_in_one_hash() {
    let hash = |options: &[&str], size, frame_ms| {
        let mut game = Harness {
            size,
            ..Harness::playing(Setup { size: Some(30), droids: Some(40), ..Setup::new("2") })
        };
        let is_changed = game.frames(1, 0).nudge(options).home.settings() != Settings::default();
        assert_eq!(is_changed, !options.is_empty(), "{options:?}");
        game.send(UiEvent::KeyDown(Key::W)).send(UiEvent::KeyDown(Key::E));
        while game.view().tick < 90 {
            game.frames(1, frame_ms).app.take_sounds();
        }
        Recorder::branch(&game.replay(), 90).unwrap().sim().hash()
    };
    let plain = hash(&[], Size::LEAST, 100);
    for option in COSMETIC {
        assert_eq!(hash(&[option], Size::LEAST, 100), plain, "{option}");
    }
    assert_eq!([hash(&COSMETIC, SIZE, 90), hash(&[], Size { width: 701, height: 200 }, 13)], [plain; 2]);
}

#[test]
fn every_option_is_remembered() {
    let mut game = Harness::alone();
    game.nudge(&COSMETIC).set(&["Time always flows"]);
    let page = game.tap(Key::Escape).choose("Options").words();
    assert!(
        !page.contains("100%") && page.matches(" off ").count() == 1 && !page.contains("standard"),
        "{page}"
    );
    let mut game = game.relaunched(false);
    assert_eq!(game.choose("Options").words(), page);
    assert!(game.app.wants_full_screen() && !game.tap(Key::F11).app.wants_full_screen());
}

#[test]
fn the_game_speed_sets_the_ticks_of_a_real_second() {
    let mut game = Harness::alone();
    game.set(&["Game speed"; 4]).send(UiEvent::KeyDown(Key::Space)).frames(1, 0);
    assert_eq!(game.frames(20, 50).view().tick, 1 + 60);
}

#[test]
fn a_rebound_key_works_and_hints_name_it_by_its_label() {
    let mut game = Harness::alone();
    assert!(game.text().contains("[M] full map"));
    game.tap(Key::Escape).choose("Options").choose("Keys").choose("M").tap(Key::F8).tap(Key::Semicolon);
    game.choose("W").tap(Key::Escape).tap(Key::Escape).tap(Key::Escape);
    assert_eq!(game.home.settings().bindings.key(Control::Forward), Some(Key::W), "Esc cancels");
    assert!(game.tap(Key::M).app.parts().1.is_none() && game.text().contains("[;] full map"));

    let azerty = [(Key::W, 'z'), (Key::A, 'q'), (Key::Q, 'a'), (Key::Semicolon, 'm')];
    game.app.relabel_keys(KeyLabels::new(|key| Some(azerty.iter().find(|typed| typed.0 == key)?.1)));
    assert!(game.tap(Key::Semicolon).text().contains("[Z Q S D] pan  [A E] zoom  [M] close"));
    assert!(game.tap(Key::Semicolon).tap(Key::F1).words().contains("[Z Q S D] [A E] move; turn"));
    assert_eq!(game.tap(Key::F1).tap(Key::W).view().tick, 1, "bindings go by position");
}

#[test]
fn a_damaged_settings_file_is_set_aside_whole_with_its_cause() {
    for (text, why) in [
        ("(format: 1,\nmusic_pct: 300)", "is damaged at line 2 (300 is not from 0 to 100)"),
        ("(format: 1, bindings: (keys: {Use: J, Map: J}))", "(J is given to both Use and Map)"),
        ("(format: 3, haptics: true)", "is from a later version"),
        ("\0\0\0", "is damaged at line 1"),
        ("\n", "is empty"),
        ("# Mine\n(format: 1)", "line 1 (a comment starts with `//`, not `#`)"),
        ("(format: 1, // #1\nmusic_pct: 30, # quiet\n)", "line 2 (a comment starts with `//`, not `#`)"),
    ] {
        let game = Harness::at_title(Setup::new("1"));
        game.home.write("settings.ron", text);
        let mut game = game.relaunched(false);
        let [Request::Complain(complaint)] = &game.app.take_requests()[..] else { panic!("no complaint") };
        assert!(complaint.contains(why) && game.words().contains("Your settings file is"), "{complaint}");
        game.choose("Options").choose("Mute");
        assert_eq!(game.home.text("settings.ron.old-1"), text);
        assert!(game.home.settings().is_muted);
    }
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_not_written_over() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.home.write("settings.ron", "(music");
    assert!(game.choose("Options").choose("Mute").choose("Close").words().contains("Your settings file is"));
    assert_eq!(game.home.text("settings.ron.old-1"), "(music");
}

#[test]
fn the_help_starts_with_its_summary_and_only_a_first_launch_starts_the_tutorial() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.app.welcome();
    let words = game.finish_waiting().frames(1, 0).tap(Key::F1).words();
    assert!(words.lines().nth(3).unwrap().starts_with("You are a small core"), "{words}");
    assert!(words.contains("[W A S D]") && !words.contains('{'), "{words}");
    let mut game = game.relaunched(false);
    game.app.welcome();
    assert!(game.finish_waiting().words().starts_with("STOWAWAY"));
}

#[test]
fn the_manual_lists_the_droids_modules_and_cards_of_the_rules_in_play() {
    let rules = rules().edited(|rules| {
        rules.tuning.threat.chase_at = 41;
        rules.cards[0].name = "Zither".into();
    });
    let (rules, mut game) = (rules.unwrap(), Harness::at_title(Setup::new("1")));
    game.app.play(Recorder::with_rules(&Setup::new("1"), "", rules.clone()).unwrap());
    game.tap(Key::F1);
    let manual: String = (0..12).map(|_| game.tap(Key::E).words()).collect();
    let names = rules.droids.iter().skip(1).map(|droid| &droid.name);
    for name in names
        .chain(rules.modules.iter().map(|module| &module.name))
        .chain(rules.cards.iter().map(|card| &card.name))
    {
        assert!(manual.contains(&format!("{name} ")), "{name}");
    }
    assert!(manual.contains("gives chase at 41") && !manual.contains('{'));
}

#[test]
fn the_title_runs_a_replay_and_says_what_is_new() {
    let mut game = Harness::at_title(Setup::new("1"));
    let picture = |game: &mut Harness| game.frames(10, 100).app.parts().2.picture().pixels().to_vec();
    assert!(picture(&mut game) != picture(&mut game));
    assert!(game.text().contains("NEW IN VERSION"));
}

#[test]
fn the_clean_log_has_no_garble() {
    let mut game = Harness::inside("lost_duel", |view| view.stats.duels_lost == 1);
    let mut paper = |options| game.set(options).frames(50, 100).text();
    let (garbled, clean) = (paper(&[]), paper(&["Clean log"]));
    let noise = |text: &str| text.chars().filter(|character| "#&\\_?░▒▓".contains(*character)).count();
    assert!(noise(&garbled) > 0 && noise(&clean) == 0, "{garbled}{clean}");
}

#[test]
fn mute_silences_the_music_and_menus_answer_in_sound() {
    let mut game = Harness::at_title(Setup::new("1"));
    let heard = game.tap(Key::Down).choose("Options").app.take_sounds();
    assert_eq!(
        (&heard.blips[..], heard.mood, heard.volumes.master_pct),
        (&[Blip::Move, Blip::Choose][..], Mood::Title, 100)
    );
    assert_eq!(game.choose("Mute").app.take_sounds().volumes.master_pct, 0);
}
