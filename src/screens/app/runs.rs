//! Starting and leaving runs, and keeping the profile in step with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::waiting::Ending;
use super::{App, Saved, Screen};
use crate::render::paint_textures;
use crate::replay::{Author, Destination, LiveRecording, Recorder};
use crate::screens::home;
use crate::screens::home::bests::ScoredRun;
use crate::screens::home::profile::Profile;
use crate::screens::home::ron_file::RonFile;
use crate::screens::menus::ShareMenu;
use crate::screens::play::Play;
use crate::screens::title::run_choices::RunChoices;
use crate::sim::{Mode, Outcome, Setup};
use crate::storage::cause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunState {
    Suspended,
    Over,
}

impl App {
    pub(super) fn start_run(&mut self, setup: Setup) {
        let title = self.launch.title.clone();
        let rules = self.launch.rules.clone();
        self.wait_for(
            "STARTING THE RUN",
            |_| async move {
                let recorder =
                    Recorder::with_rules(&setup, &title, rules).map_err(|error| error.to_string())?;
                paint_textures(&setup, &recorder.sim().view(0));
                Ok(recorder)
            },
            |app, ending| match ending {
                Ending::Done(recorder) => app.play(recorder),
                Ending::Failed(why) => app.tell(&why),
                Ending::Cancelled => {}
            },
        );
    }

    pub(super) fn start_tutorial(&mut self) {
        self.start_run(Setup { mode: Mode::Tutorial, ..Setup::new("tutorial") });
    }

    /// Goes straight into a run that has been started.
    pub fn play(&mut self, mut recorder: Recorder) {
        recorder.hand_to(Author::Player);
        let play = Play::new(self.record(recorder));
        self.go_to(Screen::Play(Box::new(play)));
    }

    /// Records where the launch asked for the first run to go, or else with the other recordings.
    pub(super) fn record(&mut self, recorder: Recorder) -> LiveRecording {
        match self.launch.first_destination.take() {
            Some(destination) => self.record_to(destination, recorder),
            None => self.record_in_home(recorder),
        }
    }

    pub(super) fn record_in_home(&self, recorder: Recorder) -> LiveRecording {
        let now = (self.launch.platform.now_utc)();
        self.record_to(
            home::destination(self.launch.home.recordings(), recorder.replay().setup(), now),
            recorder,
        )
    }

    pub(super) fn record_to(&self, destination: Destination, recorder: Recorder) -> LiveRecording {
        let platform = &self.launch.platform;
        LiveRecording::new(recorder, Arc::clone(&platform.storage), destination)
            .audited(Arc::clone(&platform.jobs))
    }

    pub(super) fn offer_new_run(&mut self, mode: Mode, is_daily: bool) {
        let given = (self.launch.setups)();
        let seed =
            if is_daily { home::daily_seed((self.launch.platform.now_utc)()) } else { given.seed.clone() };
        let plain = Setup { mode, difficulty: given.difficulty, ..Setup::new(seed) };
        let setup = match mode {
            _ if is_daily => plain,
            Mode::Skirmish => Setup { mode, loadouts: Vec::new(), ..given },
            _ => Setup { loadouts: given.loadouts, ..plain },
        };
        self.run_choices = Some(RunChoices::new(setup, is_daily));
        self.show_run_choices();
    }

    /// A tutorial that is skipped is not offered to be continued.
    pub(super) fn leave_tutorial(&mut self) {
        self.leave_run();
        if let Some(path) = self.saved.last().and_then(|saved| saved.path.clone()) {
            self.forget_run(&path);
        }
        self.update_profile(|profile| profile.is_taught = true);
        self.go_to_title();
        self.offer_new_run(Mode::Campaign, false);
    }

    pub(super) fn choose_seed(&mut self, seed: String) {
        self.menu = None;
        if let Some(run_choices) = &mut self.run_choices {
            run_choices.set_seed(seed);
        }
        self.show_run_choices();
    }

    pub(super) fn show_run_choices(&mut self) {
        if let (Screen::Title(title), Some(run_choices)) = (&mut self.screen, &self.run_choices) {
            title.show(run_choices.sheet(&self.profile, &self.launch.rules));
        }
    }

    /// A change that cannot be saved still lasts until the game is closed.
    pub(super) fn update_profile(&mut self, change: impl Fn(&mut Profile)) {
        let updated = Profile::update(&*self.launch.platform.storage, &self.launch.home.profile(), &change);
        self.is_profile_saved = updated.saved.is_some();
        match updated.saved {
            Some(profile) => self.profile = profile,
            None => change(&mut self.profile),
        }
        if let Some(message) = updated.message {
            self.tell_once(message);
        }
    }

    /// Takes in what other games have stored.
    pub(super) fn reread_profile(&mut self) {
        if !self.is_profile_saved {
            return;
        }
        match Profile::read(&*self.launch.platform.storage, &self.launch.home.profile()) {
            Ok(profile) => self.profile = profile,
            Err(error) => self.tell_once(error.message),
        }
    }

    /// Stops offering to continue this recording.
    pub(super) fn forget_run(&mut self, path: &Path) {
        let (storage, home) = (Arc::clone(&self.launch.platform.storage), self.launch.home.clone());
        self.update_profile(|profile| profile.forget(&*storage, &home, path));
        self.refresh_title();
    }

    /// The profile lists a run as suspended from its first saved tick until it is over. So after a crash or
    /// a kill it can be continued, with nothing left to write.
    pub(super) fn sync_profile(&mut self) {
        self.fill_codex();
        let Screen::Play(play) = &self.screen else { return };
        let view = &play.story.view;
        let state = if play.is_over() {
            Some(RunState::Over)
        } else if view.tick > 0 && play.recording.path().is_some() {
            Some(RunState::Suspended)
        } else {
            None
        };
        let path = play.recording.path().map(Path::to_owned);
        // A run moves to a new file if it cannot go on in its own.
        let has_moved = state == Some(RunState::Suspended) && self.run_path != path;
        if self.run_state == state && !has_moved {
            return;
        }
        self.run_state = state;
        self.run_path.clone_from(&path);
        let (storage, home) = (Arc::clone(&self.launch.platform.storage), self.launch.home.clone());
        let earns_unlocks = play.sets_records();
        let mode = play.story.setup.mode;
        let is_won = view.outcome == Outcome::Won;
        let stations = view.stats.stations;
        let scored = ScoredRun::of(&play.story.setup, view);
        // What another game has earned is not this run's reward.
        self.reread_profile();
        let before = self.profile.clone();
        self.update_profile(|profile| {
            if let (Some(RunState::Suspended), Some(path)) = (state, &path) {
                return profile.suspend(&*storage, &home, path);
            }
            if let Some(path) = &path {
                profile.forget(&*storage, &home, path);
            }
            if earns_unlocks {
                profile.count_run(mode, is_won, stations, scored.as_ref());
            }
        });
        if let Screen::Play(play) = &mut self.screen
            && state == Some(RunState::Over)
        {
            play.tell_gains(if earns_unlocks {
                self.profile.gains_since(&before, scored.as_ref())
            } else {
                Vec::from_iter(
                    scored.map(|_| "A modded, staged or taken-over run sets no record.".to_owned()),
                )
            });
        }
    }

    /// A browser has no other folder to fall back on, so the player is offered the download.
    pub(super) fn offer_unstored_run(&mut self) {
        if let (Some(why), Some(replay)) = (self.unstored.take(), &self.last_replay) {
            let about =
                format!("It cannot be kept here ({why}). Download its file, or it ends with this tab.");
            self.offer_sharing(ShareMenu::new(Arc::clone(replay), "THE RUN IS NOT SAVED", about));
        }
    }

    /// Closes the recording of any run in play, elsewhere if need be, and tells the profile where it is.
    pub(super) fn leave_run(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        if play.is_left {
            return;
        }
        play.is_left = true;
        let recording = &mut play.recording;
        let replay = self.last_replay.insert(Arc::new(recording.replay()));
        let mut trouble = None;
        let closed = recording.close();
        if let (Err(error), Some(_)) = (&closed, self.launch.platform.tab()) {
            self.unstored = Some(cause(error)).filter(|_| replay.ticks() > 0);
        } else if let Err(error) = closed {
            let place = recording.place().display();
            trouble = Some(format!("{place}: the replay cannot be written there ({})", cause(&error)));
            let now = (self.launch.platform.now_utc)();
            recording.divert(home::destination(self.launch.rescue_folder.clone(), replay.setup(), now));
        }
        let path = recording.close().ok().and(recording.path()).map(PathBuf::from);
        self.saved.push(Saved { path, trouble });
        self.sync_profile();
    }
}
