//! Offering a suspended run, and going on with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::waiting::Ending;
use super::{App, Screen};
use crate::jobs::Progress;
use crate::render::paint_textures;
use crate::replay::{Destination, Recorder, Replay, clock};
use crate::rules::TICKS_PER_SECOND;
use crate::screens::play::Play;
use crate::screens::play::ghost::GhostRun;
use crate::screens::title::offer::Offer;
use crate::screens::widgets::modal::Modal;
use crate::sim::Mode;
use crate::storage::{Hold, Overwrite, Storage};
use crate::story::Recap;

/// The log and the marks on the walls are rebuilt from this much of a run's end. It costs several times
/// as much as playing it.
const WATCHED_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// A suspended run that has been loaded.
enum Loaded {
    Alone(Box<LoneRun>),
    /// It is played again only once the player hosts it.
    Coop(Box<Replay>),
}

struct LoneRun {
    recorder: Recorder,
    recap: Recap,
    ghost: Option<GhostRun>,
    ended_in_a_crash: bool,
}

impl App {
    /// Offers the latest suspended run, or an earlier one while that is known to be open in another game.
    pub(super) fn refresh_offer(&mut self) {
        let runs = self.profile.suspended(&*self.launch.platform.storage, &self.launch.home);
        let path = runs.iter().find(|&path| !self.held_elsewhere.contains(path)).or(runs.first());
        self.offer = path.map(|path| Offer::new(path.clone(), &self.launch.platform));
    }

    /// The recording is the save. One that cannot be continued is left as it is, and is not offered again.
    pub(super) fn continue_run(&mut self) {
        let Some(path) = self.run_to_continue() else {
            self.go_to_title();
            return self.tell("That run is no longer suspended");
        };
        let storage = Arc::clone(&self.launch.platform.storage);
        // It is held before it is read, so that no other game adds to it in between.
        let Ok(hold) = storage.hold(&path) else {
            self.held_elsewhere.push(path.clone());
            self.refresh_title();
            let advice = "Another game is playing this run. Suspend it or quit there, and it can go on here.";
            return self.show_modal(Modal::message(
                "THE RUN IS OPEN ELSEWHERE",
                &[advice, &path.display().to_string()],
            ));
        };
        let file = path.clone();
        self.wait_for(
            "CONTINUING THE RUN",
            |progress| load(storage, file, progress),
            move |app, ending| match ending {
                Ending::Done(Loaded::Coop(replay)) => app.open_coop_menu(Some(*replay), None),
                Ending::Done(Loaded::Alone(run)) => app.go_on_with(*run, hold),
                Ending::Failed(why) => {
                    app.forget_run(&path);
                    app.tell(&format!("{} cannot be continued: {why}", path.display()));
                }
                Ending::Cancelled => {}
            },
        );
    }

    /// The co-op run that has just stopped, or the one on offer unless another game has since ended it.
    fn run_to_continue(&mut self) -> Option<PathBuf> {
        if let Screen::Play(play) = &self.screen {
            return play.recording.path().map(Path::to_owned);
        }
        self.reread_profile();
        let runs = self.profile.suspended(&*self.launch.platform.storage, &self.launch.home);
        runs.into_iter().find(|path| self.offer.as_ref().is_some_and(|offer| offer.path == *path))
    }

    fn go_on_with(&mut self, run: LoneRun, hold: Hold) {
        let LoneRun { recorder, recap, ghost, ended_in_a_crash } = run;
        let story = recap.into_story();
        let is_read_only = self.launch.platform.storage.is_read_only(hold.path());
        // A run that crashed goes on in a new file, so that the old one still shows the crash.
        let recording = if ended_in_a_crash || is_read_only {
            self.forget_run(hold.path());
            self.record_in_home(recorder)
        } else {
            self.record_to(Destination::File(hold, Overwrite::Allowed), recorder)
        };
        let time = clock(story.view.tick);
        let mut play = Play::resumed(story, recording);
        play.ghost = ghost;
        self.go_to(Screen::Play(Box::new(play)));
        if is_read_only {
            self.tell(&format!("The recording is read-only, so the run goes on from {time} in a new file"));
        }
    }
}

/// Reads a suspended run. A lone player's is played again to its end, and so is its ghost.
async fn load(storage: Arc<dyn Storage>, path: PathBuf, progress: Progress) -> Result<Loaded, String> {
    let replay = Replay::read_from(&*storage, &path).map_err(|error| error.to_string())?;
    if replay.setup().players > 1 {
        return Ok(Loaded::Coop(Box::new(replay)));
    }
    // The tutorial's coach has to see all of it.
    let is_tutorial = replay.setup().mode == Mode::Tutorial;
    let first_watched_tick = if is_tutorial { 0 } else { replay.ticks().saturating_sub(WATCHED_TICKS) };
    let mut recap = Recap::new(replay.setup(), first_watched_tick);
    let resumed = Recorder::resume(&replay, |sim| recap.observe(sim), progress.clone()).await;
    let recorder = resumed.map_err(|error| error.to_string())?;
    let ghost = GhostRun::of_race(&replay, recorder.sim().tick(), progress).await;
    paint_textures(replay.setup(), &recorder.sim().view(0));
    let ended_in_a_crash = replay.ended_in_a_crash();
    Ok(Loaded::Alone(Box::new(LoneRun { recorder, recap, ghost, ended_in_a_crash })))
}
