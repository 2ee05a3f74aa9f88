//! The whole game as the window sees it: events and time go in, pixels and sounds come out.

use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;

use super::events::UiEvent;
use super::home;
use super::play::Play;
use super::sheets::Action;
use super::title::Title;
use super::watch::Watch;
use crate::audio::Soundscape;
use crate::render::{Renderer, Size};
use crate::replay::{LiveRecording, PlayOptions, Playback, Recorder, Replay};
use crate::sim::Setup;

/// How long a notice stands in for the objective.
const NOTICE: Duration = Duration::from_secs(5);

/// What the runs that are started from menus are like.
pub struct Launch {
    /// Gives the set-up of each.
    pub setups: Box<dyn FnMut() -> Setup>,
    pub title: String,
    pub recordings: PathBuf,
    /// Where a replay goes if its own place will not take it.
    pub rescues: PathBuf,
}

/// What became of a run's replay.
pub struct Saved {
    pub path: Option<PathBuf>,
    /// Why it is not where it was meant to be.
    pub trouble: Option<String>,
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
    /// A run that is ready to start, in place of the next from `launch`.
    prepared: Option<LiveRecording>,
    last_replay: Option<Replay>,
    notice: Option<(String, Duration)>,
    saved: Vec<Saved>,
    is_running: bool,
}

impl App {
    /// At the title screen.
    pub fn new(launch: Launch, prepared: Option<LiveRecording>) -> Self {
        Self {
            launch,
            screen: Screen::Title(Box::new(Title::new(false, None))),
            renderer: Renderer::new(Size::LEAST),
            pointer: IVec2::NEG_ONE,
            prepared,
            last_replay: None,
            notice: None,
            saved: Vec::new(),
            is_running: true,
        }
    }

    pub fn start_run(&mut self) {
        let recording = self.prepared.take().map_or_else(
            || {
                let setup = (self.launch.setups)();
                let destination = home::destination(self.launch.recordings.clone(), &setup);
                Recorder::new(&setup, &self.launch.title)
                    .map(|recorder| LiveRecording::new(recorder, destination))
            },
            Ok,
        );
        match recording {
            Ok(recording) => self.go_to(Screen::Play(Box::new(Play::new(recording)))),
            Err(error) => self.tell(&error.to_string()),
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
        let has_replay = self.last_replay.is_some() || matches!(self.screen, Screen::Play(_));
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        self.go_to(Screen::Title(Box::new(Title::new(has_replay, notice))));
    }

    fn go_to(&mut self, screen: Screen) {
        if let Screen::Play(play) = std::mem::replace(&mut self.screen, screen) {
            self.put_away(play.recording);
        }
        self.renderer.forget();
    }

    fn put_away(&mut self, mut recording: LiveRecording) {
        let replay = self.last_replay.insert(recording.replay());
        let trouble = recording.close().err().map(|error| {
            let trouble = format!(
                "{}: the replay cannot be written there ({})",
                recording.place().display(),
                error.kind()
            );
            recording.divert(home::destination(self.launch.rescues.clone(), replay.setup()));
            trouble
        });
        let path = recording.close().ok().and(recording.path()).map(PathBuf::from);
        self.saved.push(Saved { path, trouble });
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
            Some(Action::PlayAgain) => self.start_run(),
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
        self.go_to_title();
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
