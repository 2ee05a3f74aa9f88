//! A page's check of the replay that it shows.

use std::sync::Arc;

use super::waiting::Ending;
use super::{App, Screen};
use crate::jobs::JobHandle;
use crate::render::{Colour, palette};
use crate::replay::{Checkup, Replay};
use crate::screens::theatre::Assurance;
use crate::story::score_words::grouped;

pub(super) enum Check {
    Running(JobHandle<Checkup>),
    /// An error says why the replay was not opened, or could not be checked.
    Done(Result<Checkup, String>),
}

impl App {
    /// Calls `then` once it is safe to play `replay` here, with any checkup that it took to know.
    pub(super) fn when_safe(
        &mut self,
        replay: &Arc<Replay>,
        then: impl FnOnce(&mut Self, Result<Option<Checkup>, String>) + 'static,
    ) {
        let Some(tab) = self.launch.platform.tab().filter(|_| replay.may_hang_or_crash()) else {
            return then(self, Ok(None));
        };
        let handle = tab.checker.check(replay);
        self.wait_on("CHECKING THE REPLAY", handle, Ok, |app, ending| match ending {
            Ending::Done(checkup) => then(app, Ok(Some(checkup))),
            Ending::Failed(why) => then(app, Err(why)),
            Ending::Cancelled => {}
        });
    }

    /// Call it when the theatre has opened, before any of its jobs has had a step.
    pub(super) fn start_check(&mut self, replay: &Replay, known: Option<Checkup>) {
        let running = || Some(Check::Running(self.launch.platform.tab()?.checker.check(replay)));
        self.check = known.map(|checkup| Check::Done(Ok(checkup))).or_else(running);
        self.poll_check();
    }

    pub(super) fn poll_check(&mut self) {
        if let Some(Check::Running(job)) = &mut self.check
            && let Some(result) = job.take_result()
        {
            self.check = Some(Check::Done(result));
        }
        let (Some(check), Screen::Theatre(theatre)) = (&self.check, &mut self.screen) else { return };
        let (badge, problem) = match check {
            Check::Running(job) => ((format!("Checking this run: {}%", job.percent()), palette::DIM), None),
            Check::Done(Err(why)) => (("Not checked".to_owned(), palette::YELLOW), Some(why.clone())),
            Check::Done(Ok(checkup)) => {
                if let Some(crash) = &checkup.crash {
                    theatre.playhead.stop_before(crash);
                }
                (badge(checkup), checkup.problems.first().cloned())
            }
        };
        theatre.assurance = Some(Assurance { badge, problem });
    }

    /// Of the replay that was last opened, once it is known.
    #[cfg(any(test, feature = "web"))]
    pub fn checkup(&self) -> Option<&Result<Checkup, String>> {
        if let Some(Check::Done(result)) = &self.check { Some(result) } else { None }
    }
}

fn badge(checkup: &Checkup) -> (String, Colour) {
    if checkup.problems.is_empty() {
        let score = checkup.score.map_or_else(String::new, |score| format!(", score {}", grouped(score)));
        (format!("✓ Checked: it plays as recorded{score}"), palette::GREEN)
    } else {
        (format!("✗ Checked: {}", checkup.status), palette::YELLOW)
    }
}
