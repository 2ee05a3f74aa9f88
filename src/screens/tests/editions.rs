//! The settings, profile and suspended run of each release open whole.

use std::fs;
use std::path::{Path, PathBuf};

use super::options::COSMETIC;
use super::*;
use crate::rules::NEWEST_EDITION;
use crate::sim::Mode;

/// Format 1 of the profile names its suspended runs by whole paths, and the sample's are under this.
const SAMPLE_HOME: &str = "/home/player/stowaway";
const SUSPENDED: &str = "recordings/suspended.stow";

fn sample(edition: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/editions/{edition}/home/{name}"))
}

#[test]
fn a_released_home_keeps_every_value_and_its_run_continues() {
    for edition in (1..).take_while(|&edition| edition == 1 || sample(edition, "").exists()) {
        let home = TestHome::default();
        home.write(SUSPENDED, fs::read(sample(edition, SUSPENDED)).unwrap());
        let [settings, profile] = ["settings.ron", "profile.ron"].map(|name| {
            let text = fs::read_to_string(sample(edition, name)).unwrap();
            (home.write(name, &text), text.replace(&format!("{SAMPLE_HOME}/"), ""))
        });
        assert_eq!(Settings::update(&*home.storage, &settings.0, |_| {}).message, None);
        home.update_profile(|_| {});
        for (path, then) in [settings, profile] {
            let now = home.text(path);
            let lost = then.lines().find(|line| !line.contains("format:") && !now.contains(line));
            assert_eq!(lost, None);
        }

        let suspended = Replay::read(sample(edition, SUSPENDED)).unwrap();
        let mut game = Harness::launched(Setup::new("1"), home);
        game.choose("Continue").tap(Key::W);
        assert_eq!(game.view().rules.edition(), edition);
        let continued = game.replay();
        assert!(continued.ticks() > suspended.ticks() && continued.edition() == edition);
        let hash = Recorder::branch(&continued, suspended.ticks()).unwrap().sim().hash();
        assert_eq!(hash, suspended.verify(PlayOptions::default()).unwrap().hash);
    }
}

#[test]
fn a_ghost_race_and_a_take_over_keep_the_replays_edition() {
    for edition in 1..=NEWEST_EDITION {
        let mut recorder =
            Recorder::with_edition(&Setup { droids: Some(0), ..Setup::new("1") }, "", edition).unwrap();
        for _ in 0..30 {
            recorder.step(&[Default::default()]);
        }
        for key in [Key::G, Key::T] {
            let mut game = Harness::watching(recorder.replay());
            game.tap(key).tap(Key::W);
            assert_eq!([game.view().rules.edition(), game.replay().edition()], [edition; 2]);
        }
    }
}

#[test]
#[ignore = "a step of scripts/freeze"]
fn freeze_a_home() {
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("1") };
    // A run that has ended leaves a best and a codex.
    let home = TestHome::default();
    Harness::with_a_score(home.clone()).abandon().frames(1, 0);
    let mut game = Harness::launched_under(Rules::newest(), setup, home);
    game.choose("New campaign").choose("Start").walk(20).nudge(&COSMETIC).set(&["Time always flows"]);
    game.tap(Key::Escape).choose("Options").choose("Keys").choose("M").tap(Key::Semicolon);
    let Harness { app, home, .. } = game;
    let recording = app.finish().remove(0).path.unwrap();
    home.update_profile(|profile| {
        (profile.is_welcomed, profile.is_taught, profile.wins, profile.deepest) = (true, true, 3, 7);
        profile.tips_shown.insert("vacuum".to_owned());
    });
    fs::create_dir_all(sample(NEWEST_EDITION, RECORDINGS)).unwrap();
    fs::write(sample(NEWEST_EDITION, SUSPENDED), home.bytes(&recording)).unwrap();
    for name in ["settings.ron", "profile.ron"] {
        let text = home.text(name);
        let text = text.replace(recording.strip_prefix(home.path()).unwrap().to_str().unwrap(), SUSPENDED);
        fs::write(sample(NEWEST_EDITION, name), text).unwrap();
    }
}
