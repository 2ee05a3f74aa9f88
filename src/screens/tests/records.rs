//! Bests, the codex, unlocks, abandoning a run and typing a seed.

use super::*;
use crate::screens::home::profile::Unlock;
use crate::sim::Mode;

pub(super) fn campaign(seed: &str) -> Setup {
    Setup { mode: Mode::Campaign, ..Setup::new(seed) }
}

/// The sneak's run, as far as its first body.
fn scoring_run(rules: Rules) -> Recorder {
    let (mut recorder, mut bot) =
        (Recorder::with_rules(&campaign("1"), "", rules).unwrap(), Style::Sneak.bot(0));
    while recorder.sim().stats().hosts_taken == 0 {
        assert!(recorder.sim().tick() < 9000, "the sneak took no body");
        recorder.step(&[bot.act(&recorder.sim().view(0))]);
    }
    recorder
}

impl Harness {
    pub(super) fn newest(home: TestHome) -> Self {
        Self::launched_under(Rules::newest(), campaign("1"), home)
    }

    pub(super) fn with_a_score(home: TestHome) -> Self {
        let mut game = Self::newest(home);
        game.app.play(scoring_run(Rules::newest()));
        game.frames(1, 0);
        game
    }

    pub(super) fn abandon(&mut self) -> &mut Self {
        // A sheet may be open, and the first Esc then only closes that.
        if !self.tap(Key::Escape).words().starts_with("MENU") {
            self.tap(Key::Escape);
        }
        self.choose("Abandon the run").choose("Abandon it")
    }
}

#[test]
fn an_abandoned_run_keeps_its_score_tells_what_it_left_and_is_not_offered_again() {
    let mut game = Harness::with_a_score(TestHome::default());
    let score = game.view().total_score().unwrap();
    let words = game.abandon().words();
    for part in
        ["THE RUN IS ABANDONED", "Crew beaten", "is your first score", "New in the codex", "To choose one"]
    {
        assert!(words.contains(part), "{part} in {words}");
    }
    let (home, tick) = (game.home.clone(), game.view().tick);
    assert_eq!(game.tap(Key::W).view().tick, tick);
    assert_eq!(game.replay().verify(PlayOptions::default()).unwrap().score, Some(score));
    assert_eq!((home.profile().bests.runs["campaign, normal"].score, home.suspended()), (score, None));

    let words = Harness::with_a_score(home).abandon().words();
    assert!(words.contains("Your best is") && !words.contains("New in the codex"), "{words}");
}

#[test]
fn a_press_too_many_does_not_abandon_a_run() {
    let mut game = Harness::alone();
    game.tap(Key::W).tap(Key::Escape).choose("Abandon the run").tap(Key::Enter);
    assert!(game.words().is_empty() && game.home.suspended().is_some());
}

#[test]
fn modded_staged_and_taken_over_runs_set_no_record() {
    let tuning = crate::rules::RuleFiles::newest().tuning.replace("crew_class: ", "crew_class: 1");
    let files = [crate::rules::ModFile { name: "tuning.ron".into(), text: tuning }];
    let modded = scoring_run(Rules::modded(Rules::newest().edition(), &files).unwrap());
    let plain = scoring_run(Rules::newest()).replay();
    let games = [modded, Recorder::branch(&plain, plain.ticks()).unwrap()].map(|run| {
        let mut game = Harness::newest(TestHome::default());
        game.app.play(run);
        game
    });
    for mut game in games.into_iter().chain([Harness::staged("host cleaner")]) {
        assert!(game.frames(1, 0).abandon().words().contains("sets no record"));
        let profile = game.home.profile();
        assert_eq!((profile.bests, profile.codex), Default::default());
    }
}

#[test]
fn the_codex_shows_only_what_has_been_met_and_works_by_pad() {
    let mut game = Harness::newest(TestHome::default());
    assert!(!game.choose("Codex and bests").choose("Bodies").words().contains("Cleaner"));
    game.home.update_profile(|profile| _ = profile.codex.seen.insert("cleaner".to_owned()));
    let mut game = Harness::newest(game.home);
    game.choose("Codex and bests").push(PadButton::RightBumper);
    assert!(game.words().contains("You have met 1 of") && !game.words().contains("Lancer"));
    assert!(game.choose("Cleaner").words().contains("Cleaner · class 1"));
    assert!(game.push(PadButton::Right).words().contains("You have not met this yet"));
    assert!(game.push(PadButton::B).words().starts_with("STOWAWAY"));
}

#[test]
fn a_sixth_kind_of_body_unlocks_a_trait_with_no_win() {
    let home = TestHome::default();
    let run = scoring_run(Rules::newest());
    let view = run.sim().view(0);
    let others = view.rules.droid_kinds().filter(|&kind| kind != view.rig.kind).take(5);
    let others = Vec::from_iter(others.map(|kind| view.rules[kind].id.to_string()));
    home.update_profile(|profile| profile.codex.worn.extend(others));
    assert!(!home.profile().has(Unlock::FirstTrait));
    let mut game = Harness::newest(home);
    game.app.play(run);
    assert!(game.frames(1, 0).abandon().words().contains("From now on you can choose one trait"));
    assert!(game.choose("Title screen").choose("New campaign").words().contains("Trait"));
}

#[test]
fn a_released_profile_keeps_its_unlocks_through_a_scored_run() {
    let home = TestHome::default();
    home.write(
        "profile.ron",
        "(format: 1, is_welcomed: true, is_taught: true, wins: 3, deepest: 7, suspended: [])",
    );
    Harness::with_a_score(home.clone()).abandon();
    let profile = home.profile();
    assert_eq!((profile.wins, profile.deepest, profile.is_taught, profile.bests.runs.len()), (3, 7, true, 1));
    assert_eq!(Unlock::ALL.map(|unlock| profile.has(unlock)), [true, true, true, false]);
}

#[test]
fn a_seed_is_typed_pasted_or_spelt_with_a_pad() {
    let seed_after = |enter: fn(&mut Harness)| {
        let mut game = Harness::at_title(Setup { droids: Some(0), ..Setup::new("old") });
        assert!(game.choose("Skirmish").choose("old").app.takes_text());
        enter(&mut game);
        game.choose("Start").app.parts().0.unwrap().story.setup.seed.clone()
    };
    let typed = seed_after(|game| {
        for character in "sw é!".chars() {
            game.send(UiEvent::KeyDown(Key::S)).send(UiEvent::Text(character));
        }
        game.tap(Key::Backspace).tap(Key::Enter);
    });
    let pasted = seed_after(|game| {
        game.app.paste(&format!(" {}\n", "x".repeat(99)));
        game.tap(Key::Enter);
    });
    let spelt = seed_after(|game| {
        game.push(PadButton::Down).push(PadButton::A).push(PadButton::Down).push(PadButton::A);
        game.push(PadButton::Up).push(PadButton::Up).push(PadButton::A);
    });
    let kept = seed_after(|game| _ = game.send(UiEvent::Text('z')).tap(Key::Escape));
    assert_eq!([typed, pasted, spelt, kept], ["sw é", &"x".repeat(40), "1a", "old"]);
}

#[test]
fn the_daily_run_names_its_conduct_and_has_no_seed_to_change() {
    let mut game = Harness::newest(TestHome::default());
    let words = game.choose("Daily run").words();
    assert!(words.contains("Conduct of the day") && !words.contains("Seed"), "{words}");
    assert!(game.choose("Start").abandon().words().contains("% today"));
    assert_eq!(game.home.profile().bests.day, "2031-04-05");
}
