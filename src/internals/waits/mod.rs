//! The whole game on real threads and a real disk, for `benches/waits.rs`. It has no window: a frame is drawn,
//! and not shown.

mod clocks;

use std::path::Path;
use std::time::Duration;

use self::clocks::other_threads_cpu;
pub use self::clocks::{Lap, Stopwatch};
use crate::bot::Style;
use crate::cli::desktop_platform;
use crate::devices::Key;
use crate::render::Size;
use crate::replay::{MAX_TICKS, Recorder, Replay};
use crate::rules::{ModFile, RuleFiles, Rules};
use crate::screens::{App, Home, Launch, Profile, RonFile, UiEvent};
use crate::sim::{Mode, Outcome, Setup};
use crate::storage::{Disk, Overwrite, Storage};

/// The long run's mod is written against this one's text.
const EDITION: u32 = 1;
const SIZE: Size = Size { width: 1600, height: 900 };
const FRAME_TIME: Duration = Duration::from_millis(16);
/// Each step is followed for this many frames after its work has ended, since the screen that it opens costs too.
const FRAMES_AFTER: u32 = 30;
/// At 64 times the speed of play, these pass through lifts and warps.
const FRAMES_OF_PLAY: u32 = 600;

/// An endless run in which the player cannot be hurt, and presses keys all the time.
pub fn long_run(ticks: u32) -> Replay {
    let stock = RuleFiles::of(EDITION).expect("a released edition");
    let mut text = stock.tuning.to_owned();
    for (old, new) in [
        ("damage_taken_pct: 100", "damage_taken_pct: 0"),
        ("upkeep_kw: 1,", "upkeep_kw: 0,"),
        ("waste_point_ms: 2000", "waste_point_ms: 65000"),
    ] {
        text = text.replace(old, new);
    }
    let chassis = stock.chassis.replacen("integrity: 80", "integrity: 30000", 1);
    let files = [("tuning.ron", text), ("chassis.ron", chassis)]
        .map(|(name, text)| ModFile { name: name.into(), text });
    let rules = Rules::modded(EDITION, &files).expect("the mod is sound");
    let setup = Setup { mode: Mode::Endless, ..Setup::new("3") };
    let mut recorder = Recorder::with_rules(&setup, "", rules).expect("the set-up is sound");
    let mut bot = Style::Monkey.driver(0, None);
    for _ in 0..ticks {
        let input = bot.input(|| recorder.sim().view(0));
        recorder.step(&[input]);
    }
    assert_eq!(recorder.sim().outcome(), Outcome::Playing, "the mod no longer keeps the player alive");
    recorder.replay()
}

/// How long one step took.
pub struct Timing {
    pub name: &'static str,
    /// Until its work had ended.
    pub whole: Duration,
    /// The CPU time of the jobs meanwhile.
    pub work: Option<Duration>,
    /// The longest from an event or the start of a frame to the end of that frame.
    pub longest_wait: Lap,
}

/// Stores `run` as suspended in the empty folder `home`, and does each slow thing with it.
pub fn measure(run: &Replay, home: &Path, mut report: impl FnMut(Timing)) {
    let (home, file) = (Home(home.to_owned()), home.join("run.stow"));
    Disk.write(&file, &run.to_bytes(), Overwrite::Never).expect("the folder takes a file");
    Profile::update(&Disk, &home.profile(), |profile| profile.suspend(&Disk, &home, &file));
    let mut app = App::new(Launch {
        platform: desktop_platform(),
        setups: Box::new(|| Setup::new("1")),
        title: String::new(),
        rules: Rules::newest(),
        first_destination: None,
        rescue_folder: home.0.clone(),
        home,
        max_coop_ticks: MAX_TICKS,
    });
    app.prepare_first_frame();
    let mut step = |frames, name, start: &dyn Fn(&mut App)| report(time(name, frames, &mut app, start));
    step(FRAMES_AFTER, "Title", &|_| {});
    step(FRAMES_AFTER, "Continue", &|app| press(app, &[Key::Enter]));
    step(FRAMES_OF_PLAY, "Play", &|app| app.handle(UiEvent::KeyDown(Key::Space)));
    step(FRAMES_AFTER, "Note, cancelled", &|app| press(app, &[Key::Space, Key::F8, Key::Enter, Key::Escape]));
    step(FRAMES_AFTER, "Suspend", &|app| {
        press(app, &[Key::Enter, Key::Escape, Key::Up, Key::Up, Key::Enter]);
    });
    step(FRAMES_AFTER, "Open", &|app| app.open_file(&file));
    step(FRAMES_OF_PLAY, "Watch at 64x", &|app| press(app, &[Key::Up; 6]));
    step(FRAMES_AFTER, "Seek to the end", &|app| {
        press(app, &[Key::Space]);
        app.seek(run.ticks().saturating_sub(1));
    });
    step(FRAMES_AFTER, "Share (C)", &|app| press(app, &[Key::C]));
    step(FRAMES_AFTER, "Take over (T)", &|app| press(app, &[Key::Enter, Key::T]));
    let stopwatch = Stopwatch::start();
    let saved = app.finish();
    let lap = stopwatch.lap();
    assert_eq!(saved.len(), 2, "the run must be one player's, and not over");
    report(Timing { name: "Quit", whole: lap.clock, work: None, longest_wait: lap });
}

fn press(app: &mut App, keys: &[Key]) {
    for &key in keys {
        app.handle(UiEvent::KeyDown(key));
        app.handle(UiEvent::KeyUp(key));
    }
}

fn time(name: &'static str, frames_after: u32, app: &mut App, start: &dyn Fn(&mut App)) -> Timing {
    let (step, work_before) = (Stopwatch::start(), other_threads_cpu());
    let mut timing = Timing { name, whole: Duration::ZERO, work: None, longest_wait: Lap::default() };
    let mut frame = Stopwatch::start();
    let mut elapsed = FRAME_TIME;
    let mut idle_frames = 0;
    start(app);
    while idle_frames < frames_after {
        app.frame(elapsed, SIZE);
        let lap = frame.lap();
        timing.longest_wait = timing.longest_wait.max(lap);
        if idle_frames == 0 {
            timing.whole = step.lap().clock;
            timing.work = other_threads_cpu().zip(work_before).map(|(now, then)| now.saturating_sub(then));
        }
        idle_frames = if app.is_busy() { 0 } else { idle_frames + 1 };
        std::thread::sleep(FRAME_TIME.saturating_sub(lap.clock));
        elapsed = frame.lap().clock;
        frame = Stopwatch::start();
    }
    timing
}
