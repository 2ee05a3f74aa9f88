//! What the screens say of a run is true, and leaves out nothing that decides it.

use super::*;
use crate::rules::{ModFile, RuleFiles};
use crate::sim::tests::{WAIT, order};
use crate::sim::{Command, Event, Happening, Kind, Loadout, Mode, SeatState};
use crate::story::naming::{counted, with_article};
use crate::story::{Narrator, Recap, Story};
use crate::viewer::ReplayViewer;

fn dated_run(loadouts: Vec<Loadout>) -> Replay {
    let setup = Setup { mode: Mode::Campaign, loadouts, ..Setup::new("2031-04-05") };
    recorder_of(&setup).replay()
}

fn shown(game: &mut Harness) -> String {
    game.drawn_text().into_iter().map(|drawn| drawn.text).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_browser_and_the_theatre_tell_the_daily_run_from_a_branch_with_a_loadout() {
    let chosen = dated_run(vec![Loadout { item: Some("plating".to_owned()), ..Loadout::default() }]);
    let branch = Recorder::branch(&chosen, 0).unwrap().replay();
    let mut game = Harness::at_title(Setup::new("1"));
    game.home.write("recordings/daily.stow", dated_run(Vec::new()).to_bytes());
    game.home.write("recordings/chosen.stow", branch.to_bytes());
    let (words, circumstances) = (game.choose("Replays").words(), "a branch · chosen loadout");
    for part in ["daily     seed 2031", "campaign  branch loadout seed", circumstances] {
        assert!(words.contains(part), "{words}");
    }
    let text = shown(&mut Harness::watching(branch));
    assert!(text.contains(circumstances), "{text}");
}

#[test]
fn sharing_a_recorded_run_adds_no_row_to_the_browser() {
    let mut game = Harness::alone();
    game.walk(3).tap(Key::Escape).choose("Suspend the run").choose("Watch the last run");
    game.tap(Key::Space).tap(Key::C).choose("Close").tap(Key::C).choose("Close").tap(Key::Escape);
    assert_eq!(game.home.files("cards").len(), 2);
    assert_eq!(game.choose("Replays").words().matches("seed 1").count(), 1, "{}", game.words());
    assert!(game.words().contains("undecided"), "only a file that was cut short is unfinished");
}

#[test]
fn cover_is_not_said_to_hold_during_a_hunt() {
    let mut game = Harness::inside("campaign_sneak", |view| view.is_hunted && view.giveaway.is_none());
    let text = shown(&mut game);
    assert!(text.contains("HUNTED") && !text.contains("COVER HOLDS"), "{text}");
}

#[test]
fn a_shock_post_that_hears_much_gets_one_line_and_goes_nowhere() {
    let setup = Setup::new("1");
    let mut playback = Playback::new(golden("win"), PlayOptions::default()).unwrap();
    while playback.sim().events().is_empty() {
        playback.step();
    }
    let (mut view, mut event) = (playback.sim().view(0), playback.sim().events()[0]);
    let post = view.rules.droid_kinds().find(|&kind| &*view.rules[kind].id == "shock_post").unwrap();
    event.kind = Kind::Droid(post);
    event.subject = crate::sim::Id(9999);
    event.what = Happening::Drawn { intruder: view.id };
    view.events = vec![event];
    let mut narrator = Narrator::new(&setup, &view.rules);
    let mut lines = Vec::new();
    for _ in 0..15 {
        view.tick += 100;
        lines.extend(narrator.narrate(&view).into_iter().map(|line| line.clean));
    }
    assert_eq!(lines, ["Shock post has heard something."]);
}

#[test]
fn counts_and_articles_agree_with_their_nouns() {
    assert_eq!([0, 1, 2].map(|count| counted(count, "hit")), ["0 hits", "1 hit", "2 hits"]);
    assert_eq!(["Overseer", "Sentry"].map(with_article), ["an Overseer", "a Sentry"]);
}

/// The head of the sheet that ends `replay`, for one of its seats.
fn ending(replay: &Replay, seat: u8) -> String {
    let playback = Playback::new(replay.clone(), PlayOptions::default()).unwrap();
    sheets::result(&ReplayViewer::of_seat(playback, seat, replay.ticks()).story, replay).content.words()
}

#[test]
fn the_ending_gives_the_time_of_the_outcome_and_what_decided_it() {
    let text = "stowaway replay 1\nseed 14\nmode skirmish\nsize 32\ndroids 40\n900 wait\nend\n";
    let words = ending(&Replay::from_bytes(text.as_bytes()).unwrap(), 0);
    assert!(words.contains("0:23") && !words.contains("0:30"), "{words}");
    assert!(words.contains("The last blow came from the") && words.contains("14 (skirmish)"), "{words}");

    let chosen = dated_run(vec![Loadout { item: Some("plating".to_owned()), ..Loadout::default() }]);
    assert!(ending(&chosen, 0).contains("chosen loadout") && !ending(&chosen, 0).contains("daily"));
    assert!(ending(&dated_run(Vec::new()), 0).contains("daily run"));
    let text = RuleFiles::of(EDITION).unwrap().tuning.replace("upkeep_kw: 1,", "upkeep_kw: 0,");
    let rules = Rules::modded(EDITION, &[ModFile { name: "tuning.ron".into(), text }]).unwrap();
    let modded = Recorder::with_rules(&Setup::new("1"), "", rules).unwrap().replay();
    assert!(ending(&modded, 0).contains("modded"));
}

#[test]
fn a_run_that_was_taken_over_says_so_at_its_end() {
    let last_tick = golden("loss").ticks() - 1;
    let mut game = Harness::inside("loss", |view| view.tick == last_tick);
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.words().starts_with("YOU ARE DESTROYED"));
    assert!(game.words().contains("a branch"), "{}", game.words());
}

#[test]
fn the_last_player_standing_who_leaves_is_not_said_to_be_destroyed() {
    let setup = Setup { size: Some(32), droids: Some(40), players: 2, ..Setup::new("14") };
    let mut recorder = recorder_of(&setup);
    let fallen = loop {
        recorder.step(&[WAIT; 2]);
        let view = recorder.sim().view(0);
        assert!(view.outcome == Outcome::Playing && view.tick < 9000, "one must fall before the other");
        if let Some(seat) = view.seats().find(|seat| seat.state == SeatState::Fallen) {
            break seat.id.0 as u8;
        }
    };
    recorder.step(&[0, 1].map(|seat| if seat == fallen { WAIT } else { order(Command::Depart) }));
    let replay = recorder.replay();
    assert_eq!(replay.verify(PlayOptions::default()).unwrap().cause.as_deref(), Some("departed"));
    let words = ending(&replay, 1 - fallen);
    assert!(words.starts_with("THE RUN IS LOST") && words.contains("You had left"), "{words}");
    let words = ending(&replay, fallen);
    assert!(words.starts_with("YOU ARE DESTROYED") && words.contains("The last blow came from"), "{words}");
}

#[test]
fn the_ending_blames_no_blow_that_struck_a_player_who_was_only_watched() {
    let setup = Setup { size: Some(32), droids: Some(40), players: 2, ..Setup::new("14") };
    let mut recorder = recorder_of(&setup);
    let mut story = Story::new(&setup, recorder.sim().view(0));
    while recorder.sim().outcome() == Outcome::Playing {
        recorder.step(&[WAIT; 2]);
        story.observe(recorder.sim().view(1));
    }
    story.look_through(recorder.sim().view(0));
    let words = sheets::result(&story, &recorder.replay()).content.words();
    assert!(words.contains("You fell, aboard"), "{words}");
}

#[test]
fn a_recap_ends_with_the_summary_and_the_station_of_a_story_that_saw_every_tick() {
    let replay = golden("campaign_death");
    let mut playback = Playback::new(replay.clone(), PlayOptions::default()).unwrap();
    let mut whole = Story::new(replay.setup(), playback.sim().view(0));
    let mut recap = Recap::new(replay.setup(), replay.ticks() - 10);
    recap.observe(playback.sim());
    while playback.step() {
        whole.observe(playback.sim().view(0));
        recap.observe(playback.sim());
    }
    let told = |story: Story| {
        let visits = story.summary.visits.iter();
        let visits: Vec<_> =
            visits.map(|visit| (visit.arrival_tick, visit.words(&story.view.rules))).collect();
        (visits, story.narrator.station)
    };
    assert!(whole.summary.visits.len() > 1);
    assert_eq!(told(recap.into_story()), told(whole));
}

#[test]
fn a_clipboard_without_a_replay_gets_a_message_that_says_what_to_do() {
    let mut game = Harness::at_title(Setup::new("1"));
    for (text, title) in [("", "NOTHING TO PASTE"), ("caf\u{fffd}", "IT CANNOT BE OPENED")] {
        game.app.paste(text);
        let words = game.frames(1, 0).words().replace('\n', " ");
        assert!(words.starts_with(title) && words.contains("drop"), "{words}");
        game.choose("Close");
    }
    game.choose("Co-op").choose("Join").app.paste("");
    assert!(game.words().contains("The clipboard holds no address"), "{}", game.words());
}

#[test]
fn a_host_is_named_with_its_own_article() {
    let mut playback = Playback::new(golden("takeover"), PlayOptions::default()).unwrap();
    let is_taking = |event: &Event| matches!(event.what, Happening::TookHost { .. });
    while !playback.sim().events().iter().any(is_taking) {
        assert!(playback.step());
    }
    let mut view = playback.sim().view(0);
    let overseer = view.rules.droid_named("overseer").unwrap();
    for event in &mut view.events {
        if let Happening::TookHost { host, .. } = &mut event.what {
            *host = overseer;
        }
    }
    let lines = Narrator::new(playback.replay().setup(), &view.rules).narrate(&view);
    assert!(lines.iter().any(|line| line.clean.contains(" an Overseer now")));
}
