//! The theatre: seeking, its controls, branches and ghosts.

use super::*;
use crate::math::Rng;
use crate::render::Moment;
use crate::replay::{Playback, Probe, Vocabulary};
use crate::screens::theatre::playhead::Playhead;
use crate::sim::{Event, Happening, Outcome, Usable};
use crate::viewer::ReplayViewer;

fn playback(replay: &Replay) -> Playback {
    Playback::new(replay.clone(), PlayOptions::default()).unwrap()
}

fn surveyed(replay: &Replay, budget_bytes: usize) -> Playhead {
    let jobs = Arc::new(Slices::default());
    let mut playhead = Playhead::new(playback(replay), budget_bytes, jobs.clone());
    playhead.is_playing = false;
    jobs.advance(u32::MAX);
    assert_eq!(playhead.survey.results().tick, replay.ticks());
    playhead
}

/// Returns how many ticks it took.
fn seek(playhead: &mut Playhead, tick: u32) -> u32 {
    playhead.seek(tick);
    std::iter::from_fn(|| playhead.is_seeking().then(|| playhead.update(Duration::ZERO, &|| true))).sum()
}

fn log(viewer: &ReplayViewer) -> Vec<String> {
    viewer.story.teletype.printed(false).map(|(line, _)| line.to_owned()).collect()
}

#[test]
fn in_each_mode_any_seek_gives_the_world_and_the_log_of_straight_playback_within_300_ticks() {
    for name in ["brawl", "campaign_death", "endless"] {
        let (replay, mut rng) = (golden(name), Rng::stream(1, name));
        let mut ticks: Vec<u32> =
            (0..25).map(|_| rng.below(replay.ticks())).chain([0, 299, 300, 301, replay.ticks()]).collect();
        ticks.sort_unstable();
        let mut straight = ReplayViewer::starting_at(playback(&replay), 0);
        let mut expected: Vec<_> = ticks
            .into_iter()
            .map(|tick| {
                while straight.tick() < tick && straight.play_tick() {}
                (tick, straight.playback.sim().snapshot(), log(&straight))
            })
            .collect();
        rng.shuffle(&mut expected);
        let mut playhead = surveyed(&replay, 100 << 20);
        for (tick, world, lines) in expected {
            assert!(seek(&mut playhead, tick) <= 300, "{name} at {tick}");
            assert!(playhead.viewer.playback.sim().snapshot() == world, "{name} at {tick}");
            assert_eq!(log(&playhead.viewer), lines, "{name} at {tick}");
        }
        assert_eq!(playhead.viewer.playback.desync(), None);
    }
}

#[test]
fn a_far_seek_plays_nothing_in_the_frame_until_the_survey_has_come_near() {
    let jobs = Arc::new(Slices::default());
    let mut playhead = Playhead::new(playback(&golden("campaign_death")), 100 << 20, jobs.clone());
    playhead.seek(2350);
    jobs.advance(1000);
    assert_eq!((playhead.update(Duration::ZERO, &|| true), playhead.viewer.tick()), (0, 0));
    jobs.advance(1000);
    assert_eq!((playhead.update(Duration::ZERO, &|| true), playhead.viewer.tick()), (550, 2350));
}

#[test]
fn keyframes_thin_out_to_keep_within_their_budget_and_seeks_stay_true() {
    let (replay, budget_bytes) = (golden("campaign_death"), 150_000);
    let mut playhead = surveyed(&replay, budget_bytes);
    assert!((budget_bytes / 3..=budget_bytes).contains(&playhead.survey.results().keyframes.bytes()));
    assert!(seek(&mut playhead, 2350) > 300);
    assert!(
        playhead.viewer.playback.sim().snapshot()
            == ReplayViewer::starting_at(playback(&replay), 2350).playback.sim().snapshot()
    );
}

#[test]
fn takeovers_alarms_kills_warps_and_death_are_marked() {
    let moments = |name| {
        surveyed(&golden(name), 100 << 20)
            .survey
            .results()
            .marks
            .iter()
            .map(|mark| mark.moment)
            .collect::<Vec<_>>()
    };
    let death = moments("campaign_death");
    assert!(
        death.contains(&Moment::Kill)
            && death.contains(&Moment::Warp)
            && death.last() == Some(&Moment::Death),
        "{death:?}"
    );
    assert!(moments("takeover").contains(&Moment::Takeover) && moments("lost_duel").contains(&Moment::Alarm));
}

#[test]
fn it_steps_either_way_plays_backwards_and_runs_from_a_quarter_to_64_times_the_speed() {
    let mut game = Harness::watching(golden("win"));
    assert_eq!(
        game.frames(5, 100).tap(Key::Right).tap(Key::Period).tap(Key::Period).tap(Key::Comma).shown_tick(),
        151
    );
    let ticks_in_a_second = |game: &mut Harness, start: Key| {
        let before = game.send(UiEvent::KeyDown(start)).frames(1, 0).shown_tick();
        let after = game.frames(10, 100).shown_tick();
        game.send(UiEvent::KeyDown(Key::Space));
        i64::from(after) - i64::from(before)
    };
    let mut rates = vec![ticks_in_a_second(&mut game, Key::Space), ticks_in_a_second(&mut game, Key::R)];
    for key in [Key::Down, Key::Up] {
        for _ in 0..9 {
            game.tap(key);
        }
        rates.push(ticks_in_a_second(&mut game, Key::Space));
    }
    assert!(
        rates.iter().zip([30, -30, 7, 1920]).all(|(rate, expected)| rate.abs_diff(expected) <= 1),
        "{rates:?}"
    );
}

#[test]
fn dragging_the_timeline_scrubs_and_the_marks_can_be_jumped_to() {
    let replay = golden("takeover");
    let mut game = Harness::watching(replay.clone());
    let line = game.app.parts().2.layout().timeline();
    game.send(UiEvent::PointerMoved(line.centre())).send(UiEvent::ButtonDown(Button::Left)).frames(2, 50);
    assert!(game.shown_tick().abs_diff(replay.ticks() / 2) <= 2);
    assert_eq!(
        game.send(UiEvent::PointerMoved(IVec2::ZERO))
            .send(UiEvent::ButtonUp(Button::Left))
            .frames(2, 50)
            .shown_tick(),
        0
    );
    game.until(|game| game.app.theatre().playhead.survey.results().tick == replay.ticks());
    let first = game.app.theatre().playhead.survey.results().marks[0].tick;
    assert_eq!((game.tap(Key::E).shown_tick(), game.tap(Key::Q).shown_tick()), (first - 60, 0));
}

#[test]
fn it_holds_on_each_card_of_a_duel() {
    let replay = golden("takeover");
    let mut playhead = Playhead::new(playback(&replay), 100 << 20, Arc::new(Slices::default()));
    let frames = std::iter::from_fn(|| {
        playhead.is_playing.then(|| playhead.update(Duration::from_millis(100), &|| true))
    });
    let held = frames.filter(|&ticks| ticks == 0).count();
    let mut viewer = ReplayViewer::starting_at(playback(&replay), 0);
    let is_a_card =
        |event: &&Event| matches!(event.what, Happening::LinkOpened { .. } | Happening::CardsMet(_));
    let cards: usize = std::iter::from_fn(|| {
        viewer.play_tick().then(|| viewer.story.view.events.iter().filter(is_a_card).count().min(1))
    })
    .sum();
    assert!(cards >= 2 && (9 * (cards - 1)..=9 * cards).contains(&held), "{held} frames for {cards} cards");
}

#[test]
fn the_overview_and_the_inspector_draw_what_the_player_could_not_see() {
    let mut game = Harness::watching(golden("brawl"));
    let picture = |game: &Harness| game.app.parts().2.picture().to_png();
    let middle = game.app.parts().2.layout().panorama.centre();
    let plain = picture(game.frames(60, 100));
    let overview = picture(game.tap(Key::V).tap(Key::I));
    assert!(overview != plain && picture(game.send(UiEvent::PointerMoved(middle)).frames(1, 0)) != overview);
    let sim = game.app.theatre().playhead.viewer.playback.sim();
    let unseen = sim
        .overview()
        .into_iter()
        .find(|spot| {
            spot.allegiance.is_some() && !spot.id.is_player() && sim.view(0).contact(spot.id).is_none()
        })
        .unwrap();
    let (path, fields) = sim.inspect(unseen.id).unwrap();
    let probe = Probe::new(&format!("{path}.chassis"), &Vocabulary::of(sim)).unwrap();
    assert_eq!(probe.value(sim).as_ref(), Some(&fields["chassis"]));
}

#[test]
fn taking_over_plays_on_into_a_branch_that_earns_no_unlocks() {
    let replay = golden("campaign_fighter");
    let mut game = Harness::at_title(Setup::new("1"));
    game.app.watch(playback(&replay), Some(replay.ticks() - 1));
    game.until(|game| game.shown_tick() == replay.ticks() - 1);
    assert_eq!(game.tap(Key::T).view().tick, replay.ticks() - 1);
    // It is standing at the command core.
    let core = game
        .view()
        .usables
        .iter()
        .find(|usable| matches!(usable, Usable::Core(_)))
        .and_then(|core| core.thing());
    let renderer = game.app.parts().2;
    let mut row = (0..SIZE.width).map(|x| renderer.layout().panorama.centre().with_x(x));
    let at = row.find(|&point| renderer.pick(point) == core).unwrap();
    assert_eq!(game.click(Button::Right, at).choose("Drain").frames(20, 100).view().outcome, Outcome::Won);
    assert_eq!(game.home.profile().wins, 0);
    assert_eq!(game.replay().branch_tick(), Some(replay.ticks() - 1));
}

#[test]
fn a_ghost_is_drawn_and_never_touches_the_run() {
    let wait = |game: &mut Harness| {
        game.send(UiEvent::KeyDown(Key::Space))
            .frames(6, 100)
            .send(UiEvent::KeyUp(Key::Space))
            .frames(80, 100);
        game.app.parts().2.picture().to_png()
    };
    let replay = golden("win");
    let (mut racing, mut alone) =
        (Harness::watching(replay.clone()), Harness::playing(replay.setup().clone()));
    assert!(wait(racing.tap(Key::G)) != wait(&mut alone));
    let [raced, alone] = [racing, alone].map(Harness::replay);
    assert_eq!(raced.ghost().unwrap().ticks(), replay.ticks());
    let checks = |replay: Replay| replay.to_text().split_once("\n\nversion").unwrap().1.to_owned();
    assert_eq!(checks(raced), checks(alone));
}

#[test]
fn a_frame_that_is_out_of_time_plays_one_tick_of_a_seek_or_of_fast_playback() {
    let mut playhead = surveyed(&golden("win"), 100 << 20);
    playhead.seek(2);
    let frames = [(); 3].map(|()| playhead.update(Duration::from_millis(100), &|| false));
    assert_eq!(frames, [1, 1, 0]);
    playhead.change_speed(6);
    playhead.is_playing = true;
    assert_eq!(playhead.update(Duration::from_millis(100), &|| false), 1);
}

#[test]
fn an_unusual_replays_tick_is_played_in_a_job_until_the_survey_has_found_it_quick() {
    let (replay, jobs) = (golden("brawl"), Arc::new(Slices::default()));
    let mut playhead = Playhead::new(playback(&replay), 100 << 20, jobs.clone());
    let mut straight = ReplayViewer::starting_at(playback(&replay), 0);
    playhead.seek(60);
    assert_eq!([(); 2].map(|()| playhead.update(Duration::ZERO, &|| true)), [0, 0]);
    // The survey and the tick's job take turns, so the survey is never ahead.
    while straight.tick() < 60 && straight.play_tick() {
        jobs.advance(2);
        assert_eq!(playhead.update(Duration::ZERO, &|| true), 1);
        assert_eq!(playhead.viewer.story.view.events, straight.story.view.events);
    }
    assert!(playhead.viewer.playback.sim().snapshot() == straight.playback.sim().snapshot());
    jobs.advance(100);
    assert_eq!(seek(&mut playhead, 150), 90);
}

#[test]
fn a_tick_that_the_survey_found_slow_is_played_in_a_job() {
    let text =
        "stowaway replay 1\nseed 1\nmode skirmish\nsize 256\ndroids 2000\ngenerator scatter\n1 wait\nend\n";
    // Restoring so large a world makes its tick slow.
    let options = PlayOptions { paranoid: true, ..PlayOptions::default() };
    let playback = Playback::new(Replay::from_bytes(text.as_bytes()).unwrap(), options).unwrap();
    let jobs = Arc::new(Slices::default());
    let mut playhead = Playhead::new(playback, 100 << 20, jobs.clone());
    jobs.advance(u32::MAX);
    playhead.seek(1);
    assert_eq!(playhead.update(Duration::ZERO, &|| true), 0);
    jobs.advance(1);
    assert_eq!(playhead.update(Duration::ZERO, &|| true), 1);
}
