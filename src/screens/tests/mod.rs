//! The screens, driven by events. Their files are in memory, their clock is made up, and their jobs get
//! a slice of each frame and no thread.

mod bodies;
mod clips;
mod coop;
mod duels;
mod editions;
mod home;
mod honesty;
mod jobs;
mod keeping;
mod layouts;
mod machines;
mod options;
mod pad;
mod play;
mod records;
mod route;
mod runs;
mod sharing;
mod tab;
mod theatre;
mod threads;
mod timeline;
mod tips;
mod tutorial;

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use self::home::TestHome;
use super::app::Saved;
use super::*;
use crate::bot::Style;
use crate::devices::{Key, PadButton};
use crate::jobs::Slices;
use crate::render::text_log::{DrawnText, TextLog};
use crate::render::{Overlay, Size};
use crate::replay::{PlayOptions, Playback, Recorder, Replay, Status};
use crate::rules::Rules;
use crate::sim::{Outcome, Setup, View};

const JOB_STEPS_A_FRAME: u32 = 300;
const RECORDINGS: &str = "recordings";
const SIZE: Size = Size { width: 640, height: 360 };

/// The tests rely on what seeds deal and on the rules' figures, which never change in a released edition.
const EDITION: u32 = 1;

fn rules() -> Rules {
    Rules::of_edition(EDITION).unwrap()
}

fn recorder_of(setup: &Setup) -> Recorder {
    Recorder::with_edition(setup, "", EDITION).unwrap()
}

fn golden(name: &str) -> Replay {
    let folder = format!("{}/replays/editions/{EDITION}/runs", env!("CARGO_MANIFEST_DIR"));
    Replay::read(format!("{folder}/{name}.stow")).unwrap()
}

fn card_key(slot: usize) -> Key {
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6][slot]
}

struct Harness {
    app: App,
    text_log: TextLog,
    size: Size,
    home: TestHome,
    jobs: Arc<Slices>,
    /// Jobs then move only when the test moves them.
    are_jobs_paused: bool,
}

impl Harness {
    fn at_title(setup: Setup) -> Self {
        Self::launched(setup, TestHome::default())
    }

    fn launched(setup: Setup, home: TestHome) -> Self {
        Self::launched_under(rules(), setup, home)
    }

    fn launched_under(rules: Rules, setup: Setup, home: TestHome) -> Self {
        let venue =
            Venue::Desktop { encode_video: |_| Box::pin(async { Err(std::io::Error::other("no encoder")) }) };
        Self::launched_in(venue, rules, setup, home)
    }

    fn launched_in(venue: Venue, rules: Rules, setup: Setup, home: TestHome) -> Self {
        let jobs = Arc::new(Slices::default());
        let launch = Launch {
            platform: Platform {
                storage: home.storage.clone(),
                jobs: jobs.clone(),
                now_utc: || jiff::civil::datetime(2031, 4, 5, 6, 7, 8, 0),
                uptime: Duration::default,
                template: || Ok(crate::share::Template::hollow()),
                venue,
            },
            setups: Box::new(move || setup.clone()),
            title: String::new(),
            rules,
            first_destination: None,
            home: Home(home.path().to_owned()),
            rescue_folder: home.path().to_owned(),
            max_coop_ticks: crate::replay::MAX_TICKS,
        };
        let text_log = TextLog::default();
        let app = App::with_renderer(launch, text_log.renderer());
        let mut harness = Self { app, text_log, size: SIZE, home, jobs, are_jobs_paused: false };
        harness.frames(1, 0);
        harness
    }

    fn playing(setup: Setup) -> Self {
        let mut harness = Self::at_title(setup);
        harness.choose("Skirmish").choose("Start");
        harness
    }

    fn alone() -> Self {
        Self::playing(Setup { droids: Some(0), ..Setup::new("1") })
    }

    /// In a crowd, with a droid in sight.
    fn in_a_crowd() -> Self {
        let mut harness = Self::playing(Setup { size: Some(30), droids: Some(40), ..Setup::new("2") });
        harness.send(UiEvent::KeyDown(Key::Space));
        harness.until(|harness| harness.droid_on_screen().is_some());
        harness.send(UiEvent::KeyUp(Key::Space)).frames(2, 100);
        harness
    }

    /// Takes over from the sneak, as soon as it has brought about what is wanted.
    fn taking_over(setup: Setup, is_ready: impl Fn(&View) -> bool) -> Self {
        let (mut recorder, mut bot) = (recorder_of(&setup), Style::Sneak.bot(0));
        let mut view = recorder.sim().view(0);
        while !is_ready(&view) {
            assert!(view.tick < 30_000 && view.outcome == Outcome::Playing, "the sneak never got there");
            recorder.step(&[bot.act(&view)]);
            view = recorder.sim().view(0);
        }
        let mut harness = Self::at_title(setup);
        harness.app.play(recorder);
        harness.frames(1, 0);
        harness
    }

    /// Takes over from a golden run, at the first tick that suits.
    fn inside(name: &str, suits: impl Fn(&View) -> bool) -> Self {
        let mut playback = Playback::new(golden(name), PlayOptions::default()).unwrap();
        while !suits(&playback.sim().view(0)) {
            assert!(playback.step(), "{name} never gets there");
        }
        let mut harness = Self::at_title(Setup::new("1"));
        harness.app.play(Recorder::branch(playback.replay(), playback.tick()).unwrap());
        harness.frames(1, 0);
        harness
    }

    /// In the theatre, paused at its start.
    fn watching(replay: Replay) -> Self {
        let mut game = Self::at_title(Setup::new("1"));
        game.app.open_bytes(&replay.to_bytes());
        game.finish_waiting().send(UiEvent::KeyDown(Key::Space)).frames(1, 0);
        game
    }

    /// The text of a fresh frame's overlay or, without one, of the whole frame.
    fn drawn_text(&mut self) -> Vec<DrawnText> {
        self.app.redraw();
        self.text_log.clear();
        self.frames(1, 0);
        self.text_log.lines_on(self.app.parts().2.picture())
    }

    fn shown_tick(&self) -> u32 {
        self.app.theatre().playhead.viewer.tick()
    }

    fn send(&mut self, event: UiEvent) -> &mut Self {
        self.app.handle(event);
        self.finish_waiting()
    }

    /// Ends any job that the player would wait for, in no time.
    fn finish_waiting(&mut self) -> &mut Self {
        while self.app.is_waiting() && !self.are_jobs_paused {
            self.jobs.advance(JOB_STEPS_A_FRAME);
            self.app.poll_wait(Duration::ZERO);
        }
        self
    }

    fn frames(&mut self, count: u32, ms: u64) -> &mut Self {
        for _ in 0..count {
            if !self.are_jobs_paused {
                self.jobs.advance(JOB_STEPS_A_FRAME);
            }
            self.app.frame(Duration::from_millis(ms), self.size);
            self.finish_waiting();
        }
        self
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        assert!(
            (0..1200).any(|_| holds(self) || holds(self.frames(1, 100))),
            "it did not happen in two minutes"
        );
        self
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.send(UiEvent::KeyDown(key)).send(UiEvent::KeyUp(key)).frames(2, 50)
    }

    fn push(&mut self, button: PadButton) -> &mut Self {
        self.send(UiEvent::PadDown(button)).send(UiEvent::PadUp(button)).frames(2, 50)
    }

    /// In hundredths of the stick's travel, right and up.
    fn tilt(&mut self, stick: Stick, right: i32, up: i32) -> &mut Self {
        self.send(UiEvent::Tilted(stick, IVec2::new(right, -up) * i32::from(i16::MAX) / 100))
    }

    /// Goes through the options, as a player would, and comes back.
    fn set(&mut self, options: &[&str]) -> &mut Self {
        self.tap(Key::Escape).choose("Options");
        options.iter().fold(self, |game, option| game.choose(option)).tap(Key::Escape).tap(Key::Escape)
    }

    fn click(&mut self, button: Button, at: IVec2) -> &mut Self {
        self.send(UiEvent::PointerMoved(at))
            .send(UiEvent::ButtonDown(button))
            .send(UiEvent::ButtonUp(button))
            .frames(2, 50)
    }

    /// Clicks the first button of the open sheet that has this label.
    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        let Some(Overlay::Sheet(content) | Overlay::Cover(content, _)) = self.app.parts().1 else {
            panic!("no sheet is open")
        };
        // A radio button has a mark in front, and Continue names its run.
        let is_wanted = |found: &str| {
            found.trim_matches(['○', '◉', '█', ' ']) == label
                || label == "Continue" && found.starts_with(label)
        };
        let place = content.labels().position(is_wanted);
        let place = place.unwrap_or_else(|| panic!("there is no `{label}` in {}", content.words()));
        let at = content.buttons(self.app.parts().2.layout())[place].0.centre();
        self.click(Button::Left, at)
    }

    fn words(&self) -> String {
        match self.app.parts().1 {
            Some(Overlay::Sheet(content) | Overlay::Cover(content, _)) => content.words(),
            _ => String::new(),
        }
    }

    fn view(&self) -> &View {
        &self.app.parts().0.expect("a run").story.view
    }

    fn droid_on_screen(&self) -> Option<IVec2> {
        let renderer = self.app.parts().2;
        let is_droid = |point: &IVec2| {
            renderer.pick(*point).and_then(|id| self.view().contact(id)?.allegiance).is_some()
        };
        (0..self.size.width).map(|x| renderer.layout().panorama.centre().with_x(x)).find(is_droid)
    }

    /// Quits, and returns the one recording, which must verify.
    fn replay(self) -> Replay {
        let [Saved { path: Some(path), trouble: None }] = &self.app.finish()[..] else {
            panic!("one file should have been saved")
        };
        assert!(path.starts_with(self.home.path()));
        let replay = self.home.replay(path);
        assert_eq!(replay.verify(PlayOptions::default()).unwrap().status, Status::Ok);
        replay
    }
}
