//! Writing the card for a note, a crash or a recording that has gone wrong.

use std::sync::{Arc, OnceLock};

use super::waiting::Ending;
use super::{App, Screen};
use crate::jobs::Progress;
use crate::replay::{PlayOptions, Replay};
use crate::screens::input::events::Request;
use crate::screens::menus::ShareMenu;
use crate::share::card_file;

const DRAWING: &str = "DRAWING THE CARD";

/// The replay that a card is of.
struct Subject {
    replay: Replay,
    plain_file: OnceLock<Vec<u8>>,
}

impl Subject {
    fn new(replay: Replay) -> Arc<Self> {
        Arc::new(Self { replay, plain_file: OnceLock::new() })
    }

    fn plain_file(&self) -> &[u8] {
        self.plain_file.get_or_init(|| self.replay.to_bytes())
    }
}

async fn draw(subject: Arc<Subject>, progress: Progress) -> Result<Vec<u8>, String> {
    // A long run is slow to encode, so the job does that first, in case it is cancelled.
    subject.plain_file();
    card_file(&subject.replay, PlayOptions::TRUSTED, progress).await.map_err(|error| error.to_string())
}

impl App {
    /// The replay holds a note or a crash that is nowhere else, so cancelling gives up only the picture.
    pub(super) fn write_bug_card(&mut self, replay: Replay, title: &'static str, about: String) {
        let subject = Subject::new(replay);
        let drawn = Arc::clone(&subject);
        self.wait_for(
            DRAWING,
            |progress| draw(drawn, progress),
            move |app, card| app.save_card(&subject, card, title, about),
        );
    }

    /// Writes the card, and says where in the window and on standard error. If it was not drawn, as when
    /// drawing is what crashed, the plain replay is written instead.
    fn save_card(&mut self, subject: &Subject, card: Ending<Vec<u8>>, title: &'static str, about: String) {
        let (bytes, extension) = match card {
            Ending::Done(png) => (png, "png"),
            Ending::Failed(_) | Ending::Cancelled => (subject.plain_file().to_vec(), "stow"),
        };
        let place = self.hand_over(&subject.replay, "card", extension, bytes);
        self.requests
            .push(Request::Complain(format!("{about} {}", place.as_ref().unwrap_or_else(|why| why))));
        self.offer_sharing(ShareMenu::new(Arc::new(subject.replay.clone()), title, about));
        self.report_sharing(place);
    }

    /// A run goes no further, and can be continued from a little before. On any other screen the game ends.
    pub(super) fn report_panic(&mut self, message: &str) {
        self.has_crashed = true;
        let Screen::Play(play) = &self.screen else {
            self.is_running = false;
            return;
        };
        let tick = play.story.view.tick;
        let replay = play.recording.replay().opening_at(tick, message);
        self.go_to_title();
        let about = format!("It crashed after tick {tick}: {message}. Please attach the card to a bug.");
        self.write_bug_card(replay, "THE GAME HAS CRASHED", about);
    }

    /// Play may go on afterwards, though its recording will not be worth much.
    pub(super) fn report_audit_failure(&mut self) {
        // Its card would take the place of the job that the player is waiting for.
        if self.wait.is_some() {
            return;
        }
        let Screen::Play(play) = &mut self.screen else { return };
        let Some(failure) = play.recording.poll_audit() else { return };
        let mut replay = play.recording.replay();
        if failure.is_crash {
            replay = replay.crashing_in(failure.tick + 1);
        }
        let about =
            format!("After tick {}: {}. Please attach the card to a bug.", failure.tick, failure.problem);
        self.write_bug_card(
            replay.opening_at(failure.tick, &failure.problem),
            "THIS RUN HAS GONE WRONG",
            about,
        );
    }
}
