//! The whole game as the window sees it: events and time go in, pixels and sounds come out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::IVec2;

use super::events::UiEvent;
use super::home::{self, Home};
use super::outfitting::Outfitting;
use super::play::Play;
use super::profile::Profile;
use super::sheets::Action;
use super::title::Title;
use super::watch::Watch;
use crate::audio::Soundscape;
use crate::render::{Renderer, Size, Stage};
use crate::replay::{
    Destination, LiveRecording, Overwrite, PlayOptions, Playback, Recorder, Replay, catch_crash,
};
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::{Mode, Outcome, Setup};

/// How long a notice stands in for the objective.
const NOTICE: Duration = Duration::from_secs(5);

/// What the runs that are started from menus are like.
pub struct Launch {
    /// Gives each one's seed, and what its choices start from.
    pub setups: Box<dyn FnMut() -> Setup>,
    pub title: String,
    pub rules: Rules,
    /// Where the first is recorded, if not with the others.
    pub first_destination: Option<Destination>,
    pub home: Home,
    /// Where a replay goes if its own place will not take it.
    pub rescues: PathBuf,
}

/// What became of a run's replay.
pub struct Saved {
    pub path: Option<PathBuf>,
    /// Why it is not where it was meant to be.
    pub trouble: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Suspended,
    Over,
}

enum Screen {
    Title(Box<Title>),
    Play(Box<Play>),
    Watch(Box<Watch>),
}

pub struct App {
    launch: Launch,
    screen: Screen,
    renderer: Renderer,
    pointer: IVec2,
    profile: Profile,
    /// What the profile has last been told of the run in play.
    noted: Option<Note>,
    outfitting: Option<Outfitting>,
    last_replay: Option<Replay>,
    notice: Option<(String, Duration)>,
    saved: Vec<Saved>,
    is_running: bool,
}

impl App {
    /// At the title screen.
    pub fn new(launch: Launch) -> Self {
        let (profile, trouble) = Profile::read(&launch.home.profile())
            .map_or_else(|trouble| (Profile::default(), Some(trouble)), |profile| (profile, None));
        Self {
            launch,
            screen: Screen::Title(Box::new(Title::new(
                profile.suspended().is_some(),
                false,
                trouble.as_deref(),
            ))),
            renderer: Renderer::new(Size::LEAST),
            pointer: IVec2::NEG_ONE,
            profile,
            noted: None,
            outfitting: None,
            last_replay: None,
            notice: trouble.map(|trouble| (trouble, NOTICE)),
            saved: Vec::new(),
            is_running: true,
        }
    }

    pub fn start_run(&mut self, setup: &Setup) {
        match Recorder::with_rules(setup, &self.launch.title, self.launch.rules.clone()) {
            Ok(recorder) => self.play(recorder),
            Err(error) => self.tell(&error.to_string()),
        }
    }

    pub(super) fn play(&mut self, recorder: Recorder) {
        let destination =
            self.launch.first_destination.take().unwrap_or_else(|| {
                home::destination(self.launch.home.recordings(), recorder.replay().setup())
            });
        self.go_to(Screen::Play(Box::new(Play::new(LiveRecording::new(recorder, destination)))));
    }

    /// The recording is the save. One that cannot be continued is left as it is, and is not offered again.
    fn continue_run(&mut self) {
        let Some(path) = self.profile.suspended().map(PathBuf::from) else { return self.go_to_title() };
        let resumed = catch_crash(|| resume(&path, &self.launch.home)).flatten();
        if !resumed.as_ref().is_ok_and(|play| play.recording.place() == path) {
            self.update_profile(|profile| profile.forget(&path));
        }
        match resumed {
            Ok(play) => self.go_to(Screen::Play(Box::new(play))),
            Err(why) => self.tell(&format!("{} cannot be continued: {why}", path.display())),
        }
    }

    fn outfit(&mut self, mode: Mode, is_daily: bool) {
        let given = (self.launch.setups)();
        let plain = Setup {
            mode,
            difficulty: given.difficulty,
            ..Setup::new(if is_daily { home::daily_seed() } else { given.seed.clone() })
        };
        let setup = match mode {
            _ if is_daily => plain,
            Mode::Skirmish => Setup { mode, loadouts: Vec::new(), ..given },
            _ => Setup { loadouts: given.loadouts, ..plain },
        };
        self.outfitting = Some(Outfitting::new(setup, is_daily));
        self.show_outfitting();
    }

    fn show_outfitting(&mut self) {
        if let (Screen::Title(title), Some(outfitting)) = (&mut self.screen, &self.outfitting) {
            title.show(outfitting.sheet(&self.profile, &self.launch.rules));
        }
    }

    fn update_profile(&mut self, change: impl FnOnce(&mut Profile)) {
        match Profile::update(&self.launch.home.profile(), change) {
            Ok(profile) => self.profile = profile,
            Err(trouble) => self.tell(&trouble),
        }
    }

    /// A run can be continued from its first tick on disk until it is over, so that a crash needs no last words.
    fn keep_profile(&mut self) {
        let Screen::Play(play) = &self.screen else { return };
        let (view, path) = (&play.stage.view, play.recording.path().map(PathBuf::from));
        let note = if play.is_over() {
            Some(Note::Over)
        } else {
            (view.tick > 0 && path.is_some()).then_some(Note::Suspended)
        };
        if std::mem::replace(&mut self.noted, note) == note {
            return;
        }
        let mode = Some(play.stage.setup.mode).filter(|_| view.rules.mod_files().is_empty());
        let (is_won, stations, before) =
            (view.outcome == Outcome::Won, view.stats.stations, self.profile.clone());
        self.update_profile(|profile| match (note, &path) {
            (Some(Note::Suspended), Some(path)) => profile.suspend(path),
            _ => {
                path.iter().for_each(|path| profile.forget(path));
                profile.wins = profile.wins.saturating_add((is_won && mode == Some(Mode::Campaign)).into());
                profile.deepest = profile.deepest.max(if mode == Some(Mode::Endless) { stations } else { 0 });
            }
        });
        if let Screen::Play(play) = &mut self.screen {
            play.reward = self.profile.gain_since(&before);
        }
    }

    pub fn start_watching(&mut self, watch: Watch) {
        let replay = watch.playback().replay().clone();
        self.go_to(Screen::Watch(Box::new(watch)));
        self.last_replay = Some(replay);
    }

    /// Shows a line to the player for a few seconds.
    pub fn tell(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), NOTICE));
        if let Screen::Title(_) = self.screen {
            self.go_to_title();
        }
    }

    fn go_to_title(&mut self) {
        self.leave_run();
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        let title = Title::new(self.profile.suspended().is_some(), self.last_replay.is_some(), notice);
        self.go_to(Screen::Title(Box::new(title)));
    }

    fn go_to(&mut self, screen: Screen) {
        self.leave_run();
        (self.screen, self.noted) = (screen, None);
        self.renderer.forget();
    }

    /// Closes the recording of any run in play, elsewhere if need be, and tells the profile where it is.
    fn leave_run(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        if std::mem::replace(&mut play.is_left, true) {
            return;
        }
        let recording = &mut play.recording;
        let replay = self.last_replay.insert(recording.replay());
        let trouble = recording.close().err().map(|error| {
            let trouble = format!(
                "{}: the replay cannot be written there ({})",
                recording.place().display(),
                error.kind()
            );
            recording.divert(home::destination(self.launch.rescues.clone(), replay.setup()));
            self.noted = self.noted.filter(|&note| note == Note::Over);
            trouble
        });
        let path = recording.close().ok().and(recording.path()).map(PathBuf::from);
        self.saved.push(Saved { path, trouble });
        self.keep_profile();
    }

    pub fn handle(&mut self, event: UiEvent) {
        if let UiEvent::PointerMoved(pointer) = event {
            self.pointer = pointer;
        }
        let action = match &mut self.screen {
            _ if event == UiEvent::Quit => Some(Action::Quit),
            Screen::Title(title) => title.handle(event, self.pointer, &self.renderer),
            Screen::Play(play) => play.handle(event, self.pointer, &self.renderer),
            Screen::Watch(watch) => watch.handle(event, self.pointer, &self.renderer),
        };
        match action {
            Some(Action::Quit) => self.is_running = false,
            Some(Action::PlayAgain) => {
                if let Screen::Play(play) = &self.screen {
                    let setup = Setup { seed: (self.launch.setups)().seed, ..play.stage.setup.clone() };
                    self.start_run(&setup);
                }
            }
            Some(Action::Continue) => self.continue_run(),
            Some(Action::Outfit(mode)) => self.outfit(mode, false),
            Some(Action::OutfitDaily) => self.outfit(Mode::Campaign, true),
            Some(Action::Choose(choice)) => {
                self.outfitting
                    .iter_mut()
                    .for_each(|outfitting| outfitting.choose(choice, &self.launch.rules));
                self.show_outfitting();
            }
            Some(Action::Start) => {
                if let Some(setup) = self.outfitting.as_ref().map(Outfitting::setup) {
                    self.start_run(&setup);
                }
            }
            Some(Action::ToTitle) => self.go_to_title(),
            Some(Action::WatchReplay) => self.watch_last(),
            _ => {}
        }
    }

    fn watch_last(&mut self) {
        self.go_to_title();
        let options = PlayOptions { no_work_limit: true, ..PlayOptions::default() };
        if let Some(Ok(playback)) = self.last_replay.clone().map(|replay| Playback::new(replay, options)) {
            self.start_watching(Watch::starting_at(playback, 0));
        }
    }

    /// Lets `elapsed` pass, and draws a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, size: Size) -> &Renderer {
        if size != self.renderer.size() {
            self.renderer = Renderer::new(size);
        }
        self.notice = self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        match &mut self.screen {
            Screen::Title(title) => title.draw(&mut self.renderer),
            Screen::Play(play) => {
                play.update(elapsed, self.pointer, &self.renderer);
                play.draw(&mut self.renderer, self.pointer, notice);
            }
            Screen::Watch(watch) => {
                watch.update(elapsed);
                watch.draw(&mut self.renderer, self.pointer, notice);
            }
        }
        self.keep_profile();
        &self.renderer
    }

    /// The sounds that began since the last call, and those that go on. Machines hum even while time is frozen.
    pub fn take_sounds(&mut self) -> Soundscape {
        let (is_flowing, view, fresh) = match &mut self.screen {
            Screen::Title(_) => return Soundscape::default(),
            Screen::Play(play) => (play.is_flowing(), &play.stage.view, &mut play.fresh_sounds),
            Screen::Watch(watch) => (watch.is_flowing(), &watch.stage.view, &mut watch.fresh_sounds),
        };
        let lasting =
            view.sounds.iter().filter(|heard| heard.lasting && (is_flowing || heard.source != view.id));
        Soundscape { sounds: fresh.drain(..).chain(lasting.cloned()).collect() }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Closes any run, and says what became of each run's replay.
    pub fn finish(mut self) -> Vec<Saved> {
        self.leave_run();
        self.saved
    }

    #[cfg(test)]
    pub(super) fn parts(&self) -> (Option<&Play>, Option<crate::render::Overlay<'_>>, &Renderer) {
        match &self.screen {
            Screen::Title(title) => (None, Some(title.overlay()), &self.renderer),
            Screen::Play(play) => (Some(play), play.overlay(), &self.renderer),
            Screen::Watch(watch) => (None, watch.overlay(), &self.renderer),
        }
    }
}

/// A run that crashed goes on in a new file, so that the old one still shows the crash.
fn resume(path: &Path, home: &Home) -> Result<Play, String> {
    let replay = Replay::read(path).map_err(|error| error.to_string())?;
    let mut stage = None::<Stage>;
    let recorder = Recorder::resume(&replay, |sim| match &mut stage {
        Some(stage) => {
            stage.advance(1000 / TICKS_PER_SECOND);
            stage.observe(sim.view(0))
        }
        None => stage = Some(Stage::new(replay.setup(), sim.view(0))),
    });
    let destination = match replay.ended_in_a_crash() {
        true => home::destination(home.recordings(), replay.setup()),
        false => Destination::File(path.to_owned(), Overwrite::Allowed),
    };
    let recording = LiveRecording::new(recorder.map_err(|error| error.to_string())?, destination);
    Ok(Play::resumed(stage.expect("tick zero has been watched"), recording))
}
