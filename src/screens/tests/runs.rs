//! Whole runs: the warp screen, suspending and continuing, and what wins unlock.

use super::*;
use crate::replay::catch_crash;
use crate::sim::{Difficulty, Input, Mode, Outcome, Usable};

fn campaign(seed: &str) -> Setup {
    Setup { mode: Mode::Campaign, ..Setup::new(seed) }
}

impl Harness {
    /// Starts the game again. One that is killed closes nothing.
    pub(super) fn relaunched(self, is_killed: bool) -> Self {
        if is_killed {
            std::mem::forget(self.app);
            self.home.storage.end_all_holds();
        } else {
            _ = self.app.finish()
        }
        Self::launched(campaign("next"), self.home)
    }

    pub(super) fn walk(&mut self, frames: u32) -> &mut Self {
        self.send(UiEvent::KeyDown(Key::W)).frames(frames, 100).send(UiEvent::KeyUp(Key::W)).frames(2, 100)
    }

    fn with_wins(wins: u32) -> Self {
        let game = Self::at_title(campaign("1"));
        game.home.update_profile(|profile| profile.wins = wins);
        game.relaunched(false)
    }
}

#[test]
fn the_warp_screen_records_nothing_until_the_warp_and_takes_what_was_chosen() {
    let can_warp = |view: &View| {
        view.voyage.as_ref().unwrap().is_met && matches!(view.usables.first(), Some(Usable::Pad(_)))
    };
    let mut game = Harness::taking_over(campaign("1"), can_warp);
    let (tick, offers, rules) =
        (game.view().tick, game.view().voyage.clone().unwrap().offers, game.view().rules.clone());
    assert!(game.tap(Key::F).words().starts_with("WARP TO STATION 2 OF 5"), "{}", game.words());
    assert_eq!(game.choose("Not yet").frames(5, 100).view().tick, tick);
    game.tap(Key::F).tap(Key::Down).tap(Key::Enter).choose(&rules[offers.cards[2]].name).choose("Warp");
    assert_eq!(
        (game.view().voyage.as_ref().unwrap().station, game.view().cards.0.last()),
        (offers.stations[1], offers.cards.get(2))
    );
    assert_eq!(game.replay().ticks(), tick + 1);
}

#[test]
fn a_run_that_was_quit_or_killed_is_continued_and_is_one_replay() {
    let whole = {
        let mut game = Harness::at_title(campaign("1"));
        game.choose("New campaign").choose("Start").walk(10).walk(10);
        game.replay()
    };
    for is_killed in [false, true] {
        let mut game = Harness::at_title(campaign("1"));
        assert!(!game.words().contains("Continue"));
        let tick = game.choose("New campaign").choose("Start").walk(10).view().tick;
        let mut game = game.relaunched(is_killed);
        assert_eq!(game.choose("Continue").view().tick, tick);
        game.walk(10);
        assert_eq!(game.home.files(RECORDINGS).len(), 1);
        assert_eq!(game.replay(), whole);
    }
}

#[test]
fn a_run_that_crashed_goes_on_from_a_little_before_and_its_file_is_kept() {
    let mut recorder = recorder_of(&campaign("1"));
    for _ in 0..200 {
        recorder.step(&[Input::default()]);
    }
    // One input too many stands in for a bug.
    assert!(catch_crash(|| recorder.step(&[Input::default(); 2])).is_err());
    let game = Harness::at_title(campaign("1"));
    let crashed = game.home.suspend(&recorder.replay());
    let mut game = game.relaunched(false);
    assert_eq!(game.choose("Continue").view().tick, 111);
    assert!(game.home.suspended().is_some_and(|path| path != crashed));
    assert_eq!((game.home.replay(&crashed), game.replay().ticks()), (recorder.replay(), 111));
}

#[test]
fn a_save_that_is_damaged_is_left_alone_and_the_run_before_it_is_offered() {
    let mut game = Harness::at_title(campaign("1"));
    let tick = game.choose("New campaign").choose("Start").walk(3).view().tick;
    game.tap(Key::Escape)
        .choose("Suspend the run")
        .choose("Endless")
        .choose("Start")
        .walk(9)
        .tap(Key::Escape)
        .choose("Suspend the run");
    let latest = game.home.suspended().unwrap();
    game.home.write(&latest, "damaged");
    assert!(
        game.choose("Continue").words().replace(['\n', ' '], "").contains("cannotbecontinued"),
        "{}",
        game.words()
    );
    assert_eq!((game.choose("Continue").view().tick, game.home.bytes(latest)), (tick, b"damaged".to_vec()));
}

#[test]
fn a_damaged_profile_is_set_aside_with_a_message() {
    let game = Harness::at_title(campaign("1"));
    game.home.write("profile.ron", "(format: 1,\nwins: many)");
    let game = game.relaunched(false);
    assert!(game.words().replace('\n', "").contains("Your profile is damaged at line 2"), "{}", game.words());
    assert!(game.home.text("profile.ron.old-1").contains("many"));
}

#[test]
fn a_win_tells_its_story_counts_once_and_cannot_be_continued() {
    let won = golden("campaign_fighter");
    let game = Harness::at_title(campaign("1"));
    game.home.suspend(&won);
    let mut game = game.relaunched(false);
    assert_eq!(game.choose("Continue").frames(20, 100).view().outcome, Outcome::Won);
    let words = game.words();
    assert!(
        ["1. ", "5. ", "drained the core", "took the command core", "you can choose one trait"]
            .iter()
            .all(|part| words.contains(part)),
        "{words}"
    );
    assert!(!game.choose("Title screen").words().contains("Continue"));
    assert_eq!(game.relaunched(false).home.profile().wins, 1);
}

#[test]
fn wins_unlock_one_trait_then_all_then_skills_then_equipment_but_not_in_the_daily_run() {
    let rows = |game: &Harness| {
        ["Trait ", "Gunnery ", "Equipment "]
            .map(|row| game.words().lines().filter(|line| line.starts_with(row)).count())
    };
    let offered = [0, 1, 2, 3, 4].map(|wins| rows(Harness::with_wins(wins).choose("New campaign")));
    assert_eq!(offered, [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0], [2, 1, 1]]);
    let mut daily = Harness::with_wins(4);
    assert_eq!(rows(daily.choose("Daily run")), [0; 3]);
    daily.choose("Start");
    assert!(daily.home.files(RECORDINGS)[0].ends_with("20310405-060708-campaign-20310405.stow"));
    let setup = daily.replay().setup().clone();
    assert_eq!((setup.mode, &*setup.seed), (Mode::Campaign, "2031-04-05"));
}

#[test]
fn what_the_profile_gives_a_run_is_in_its_replay() {
    let mut game = Harness::with_wins(4);
    game.choose("New campaign")
        .choose("normal")
        .choose("random")
        .choose("random")
        .choose("from traits")
        .choose("Charge cell")
        .choose("Start");
    assert_eq!(game.walk(2).view().firmware.levels, [3, 1, 1, 1]);
    let setup = game.replay().setup().clone();
    assert_eq!((setup.difficulty, setup.loadouts[0].item.as_deref()), (Difficulty::Hard, Some("plating")));
    assert_eq!(setup.loadouts[0].traits, ["marksman", "cracker"]);
}
