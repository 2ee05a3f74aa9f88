//! Browsing replays, opening them, and playing on from them.

use std::path::Path;
use std::sync::Arc;

use super::checking::Check;
use super::waiting::Ending;
use super::{App, Screen};
use crate::render::paint_textures;
use crate::replay::{Bookmark, PlayOptions, Playback, ReadError, Recorder, Replay};
use crate::screens::play::Play;
use crate::screens::play::ghost::GhostRun;
use crate::screens::theatre::Theatre;
use crate::screens::title::browser::Browser;
use crate::screens::widgets::modal::Modal;
use crate::sim::Mode;
use crate::story::{Lesson, Story};

const LISTING: &str = "READING THE REPLAYS";
const OPENING: &str = "OPENING THE REPLAY";
const PASTE_ADVICE: &str = "A picture, such as a card, cannot be pasted, and a very long text may not get through. \
    Save it as a file, and drop that on this window.";

/// Where a replay that is being opened is from.
struct Source {
    name: String,
    /// What to do if it cannot be opened.
    advice: Option<&'static str>,
    paused_at: Option<u32>,
}

/// A playback at tick zero, whose first station's textures have been painted.
fn ready_to_show(replay: Arc<Replay>, options: PlayOptions) -> Result<Playback, String> {
    let playback = Playback::new(replay, options).map_err(|error| error.to_string())?;
    paint_textures(playback.replay().setup(), &playback.sim().view(0));
    Ok(playback)
}

impl App {
    pub(super) fn browse(&mut self) {
        let storage = Arc::clone(&self.launch.platform.storage);
        let home = self.launch.home.clone();
        self.wait_for(
            LISTING,
            |progress| async move {
                let files = Browser::list(&*storage, &home, &progress).await;
                Ok(Browser::at_page(storage, files, 0, progress).await)
            },
            Self::show_browser,
        );
    }

    pub(super) fn turn_browser_to(&mut self, page: usize) {
        let Some(files) = self.browser().map(Browser::files) else { return };
        let storage = Arc::clone(&self.launch.platform.storage);
        self.wait_for(
            LISTING,
            |progress| async move { Ok(Browser::at_page(storage, files, page, progress).await) },
            Self::show_browser,
        );
    }

    fn show_browser(&mut self, ending: Ending<Browser>) {
        match ending {
            Ending::Done(browser) => {
                if !matches!(self.screen, Screen::Title(_)) {
                    self.go_to_title();
                }
                if let Screen::Title(title) = &mut self.screen {
                    title.show_browser(browser);
                }
            }
            Ending::Failed(why) => self.tell(&why),
            Ending::Cancelled => {}
        }
    }

    pub(super) fn browser(&self) -> Option<&Browser> {
        match &self.screen {
            Screen::Title(title) => title.browser.as_ref(),
            _ => None,
        }
    }

    /// Goes to the theatre, at `tick` if one is given. Any run in play is suspended first.
    pub fn watch(&mut self, playback: Playback, tick: Option<u32>) {
        let replay = Arc::clone(playback.replay());
        let theatre = Theatre::new(playback, tick, Arc::clone(&self.launch.platform.jobs));
        self.go_to(Screen::Theatre(Box::new(theatre)));
        self.last_replay = Some(replay);
    }

    /// Moves the theatre to `tick`, as a click on its timeline does.
    pub fn seek(&mut self, tick: u32) {
        if let Screen::Theatre(theatre) = &mut self.screen {
            theatre.playhead.seek(tick);
        }
    }

    /// Whether the player is waiting for a job or for a seek.
    pub fn is_busy(&self) -> bool {
        self.is_waiting() || matches!(&self.screen, Screen::Theatre(theatre) if theatre.playhead.is_seeking())
    }

    pub fn open_file(&mut self, path: &Path) {
        let storage = Arc::clone(&self.launch.platform.storage);
        let file = path.to_owned();
        let source = Source { name: path.display().to_string(), advice: None, paused_at: None };
        self.open(source, move || Replay::read_from(&*storage, &file));
    }

    pub(super) fn open_pasted(&mut self, text: &str) {
        if text.trim().is_empty() {
            let paragraphs = ["The clipboard holds no text that the game can read.", PASTE_ADVICE];
            return self.show_modal(Modal::message("NOTHING TO PASTE", &paragraphs));
        }
        self.open_bytes(text.as_bytes());
    }

    /// Opens what was on the clipboard.
    pub fn open_bytes(&mut self, bytes: &[u8]) {
        let bytes = bytes.to_vec();
        let advice = Some("Copy a replay's whole text and try again, or drop its file on this window.");
        let source = Source { name: "The clipboard".to_owned(), advice, paused_at: None };
        self.open(source, move || Replay::from_bytes(&bytes));
    }

    /// Opens what a page holds or was given. `name` says where that is from.
    #[cfg(any(test, feature = "web"))]
    pub fn open_named(&mut self, name: &str, bytes: Vec<u8>, paused_at: Option<u32>) {
        self.open(Source { name: name.to_owned(), advice: None, paused_at }, move || {
            Replay::from_bytes(&bytes)
        });
    }

    fn open(&mut self, source: Source, read: impl FnOnce() -> Result<Replay, ReadError> + Send + 'static) {
        self.wait_for(
            OPENING,
            |_| async move { read().map(Arc::new).map_err(|error| error.to_string()) },
            move |app, ending| match ending {
                Ending::Done(replay) => app.start_watching(replay, PlayOptions::default(), source, |_| {}),
                Ending::Failed(why) => app.refuse(&source, why),
                Ending::Cancelled => {}
            },
        );
    }

    /// `prepare` is given the theatre before its first frame.
    fn start_watching(
        &mut self,
        replay: Arc<Replay>,
        options: PlayOptions,
        source: Source,
        prepare: impl FnOnce(&mut Theatre) + 'static,
    ) {
        self.when_safe(&Arc::clone(&replay), move |app, checkup| match checkup {
            Err(why) => app.refuse(&source, why),
            Ok(checkup) => app.wait_for(
                OPENING,
                |_| async move { ready_to_show(replay, options) },
                move |app, ending| match ending {
                    Ending::Done(playback) => {
                        let replay = Arc::clone(playback.replay());
                        app.watch(playback, source.paused_at);
                        if let Screen::Theatre(theatre) = &mut app.screen {
                            prepare(theatre);
                        }
                        app.start_check(&replay, checkup);
                    }
                    Ending::Failed(why) => app.refuse(&source, why),
                    Ending::Cancelled => {}
                },
            ),
        });
    }

    fn refuse(&mut self, source: &Source, why: String) {
        let paragraphs: Vec<&str> = [&*source.name, &*why].into_iter().chain(source.advice).collect();
        self.show_modal(Modal::message("IT CANNOT BE OPENED", &paragraphs));
        if !matches!(self.screen, Screen::Theatre(_)) {
            self.check = Some(Check::Done(Err(why)));
        }
    }

    /// Watches the run in play, or else the last one that was played or watched.
    pub(super) fn watch_last(&mut self) {
        match (&self.screen, &self.last_replay) {
            (Screen::Play(play), _) => {
                self.watch_known(Arc::new(play.recording.replay()), play.story.setup.mode == Mode::Tutorial)
            }
            (_, Some(replay)) => self.watch_known(Arc::clone(replay), false),
            (_, None) => {}
        }
    }

    /// For a run that this game has played or opened before.
    pub(super) fn watch_known(&mut self, replay: Arc<Replay>, is_lesson: bool) {
        let source = Source { name: "The replay".to_owned(), advice: None, paused_at: None };
        self.start_watching(replay, PlayOptions::TRUSTED, source, move |theatre| {
            theatre.lesson = is_lesson.then(Lesson::on_replays)
        });
    }

    /// The replay on screen, and the tick that it is at.
    pub(super) fn on_screen(&self) -> Option<(Replay, u32)> {
        match &self.screen {
            Screen::Title(_) => None,
            Screen::Play(play) => Some((play.recording.replay(), play.story.view.tick)),
            Screen::Theatre(theatre) => Some((theatre.replay_with_clip(), theatre.playhead.viewer.tick())),
        }
    }

    /// A note stays with the run or the replay on screen, so that whatever is made from that has it too.
    pub(super) fn keep_note(&mut self, noted: &Replay, note: &Bookmark) {
        match &mut self.screen {
            Screen::Title(_) => {}
            Screen::Play(play) => play.mark(note),
            Screen::Theatre(theatre) => {
                let noted = self.last_replay.insert(Arc::new(noted.clone()));
                theatre.add_note(Arc::clone(noted), note.tick);
            }
        }
    }

    /// Plays on from the theatre's tick, in a branch.
    pub(super) fn take_over(&mut self) {
        if !self.check_lone_player() {
            return;
        }
        let Screen::Theatre(theatre) = &self.screen else { return };
        let replay = Arc::clone(theatre.replay());
        let tick = theatre.playhead.viewer.tick();
        let memory = theatre.playhead.viewer.story.snapshot();
        self.wait_for(
            "TAKING OVER",
            |progress| async move {
                let recorder = Recorder::take_over(&replay, tick, progress.clone())
                    .await
                    .map_err(|error| error.to_string())?;
                let story = Story::restored(replay.setup(), recorder.sim().view(0), memory);
                Ok((recorder, story, GhostRun::of_race(&replay, tick, progress).await))
            },
            |app, ending| match ending {
                Ending::Done((recorder, story, ghost)) => {
                    let mut play = Play::resumed(story, app.record_in_home(recorder));
                    play.ghost = ghost;
                    app.play_from_theatre(play, "You have taken over, in a branch that earns no unlocks");
                }
                Ending::Failed(why) => app.tell(&why),
                Ending::Cancelled => {}
            },
        );
    }

    /// Plays the theatre's run from its start, against its ghost.
    pub(super) fn race(&mut self) {
        if !self.check_lone_player() {
            return;
        }
        let Screen::Theatre(theatre) = &self.screen else { return };
        let replay = Arc::clone(theatre.replay());
        self.wait_for(
            "STARTING THE RACE",
            |progress| async move {
                let recorder = Recorder::for_race(&replay).map_err(|error| error.to_string())?;
                progress.report(1, 2).await;
                Ok((recorder, ready_to_show(replay, PlayOptions::TRUSTED)?))
            },
            |app, ending| match ending {
                Ending::Done((recorder, playback)) => {
                    let mut play = Play::new(app.record_in_home(recorder));
                    play.ghost = Some(GhostRun::new(playback));
                    app.play_from_theatre(play, "The ghost moves when you do");
                }
                Ending::Failed(why) => app.tell(&why),
                Ending::Cancelled => {}
            },
        );
    }

    /// Returns whether the run on screen has one player, and says so if it has more.
    fn check_lone_player(&mut self) -> bool {
        let is_alone = self.story().is_some_and(|story| story.setup.players == 1);
        if !is_alone {
            self.tell("That takes a replay of one player");
        }
        is_alone
    }

    fn play_from_theatre(&mut self, play: Play, notice: &str) {
        if play.is_over() {
            return self.tell("The run is over here: go back a little first");
        }
        self.go_to(Screen::Play(Box::new(play)));
        self.tell(notice);
    }
}
